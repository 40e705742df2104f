// Removes an unrealized_conversion_cast that changes no type, or that undoes another.
#include "dialect/ops.h"
#include "rewrite/rewriter.h"

// Replaces `cast` by the operands of `source` if they have the types of its results.
static bool replace_by_inputs(Rewriter *rewriter, Op cast, Op source) {
  const Body *body = rewriter_body(rewriter);
  uint32_t count = op_result_count(body, cast);
  if (count != op_operand_count(body, source)) return false;
  for (uint32_t i = 0; i < count; i++)
    if (op_operand_type(body, source, i) != op_result_type(body, cast, i) ||
        value_op(body, op_operand(body, source, i)) == cast)
      return false;
  rewriter_replace(rewriter, cast, op_stored_operands(body, source));
  return true;
}

static bool cast_to_same_types(Rewriter *rewriter, Op cast) { return replace_by_inputs(rewriter, cast, cast); }

static bool cast_round_trip(Rewriter *rewriter, Op cast) {
  const Body *body = rewriter_body(rewriter);
  uint32_t count = op_operand_count(body, cast);
  Op inner = count ? op_operand(body, cast, 0) : 0;
  if (op_kind(body, inner) != op_kind(body, cast) || op_result_count(body, inner) != count) return false;
  for (uint32_t i = 0; i < count; i++)
    if (op_operand(body, cast, i) != op_result(inner, i)) return false;
  return replace_by_inputs(rewriter, cast, inner);
}

const Pattern builtin_patterns[] = {
    {OP_BUILTIN_UNREALIZED_CONVERSION_CAST, "cast_to_same_types", cast_to_same_types},
    {OP_BUILTIN_UNREALIZED_CONVERSION_CAST, "cast_round_trip", cast_round_trip},
    {0},
};
