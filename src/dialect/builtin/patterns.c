// Removes an unrealized_conversion_cast that changes no type, or that undoes another.
#include "dialect/common/build.h"
#include "rewrite/pattern.h"

// Replaces `cast` by the operands of `source` if they have the types of its results.
static bool replace_by_inputs(Builder *builder, Op cast, Op source) {
  Body *body = builder->body;
  if (op_result_count(body, cast) != op_operand_count(body, source)) return false;
  for (uint32_t i = 0; i < op_result_count(body, cast); i++)
    if (op_operand_type(body, source, i) != op_result_type(body, cast, i)) return false;
  return replace_op(body, cast, op_operands(builder, source));
}

static bool cast_to_same_types(Builder *builder, Op cast) { return replace_by_inputs(builder, cast, cast); }

static bool cast_round_trip(Builder *builder, Op cast) {
  const Body *body = builder->body;
  Op inner = op_operand_count(body, cast) ? operand_op(body, cast, 0, OP_BUILTIN_UNREALIZED_CONVERSION_CAST) : 0;
  return inner && op_result_count(body, inner) == op_operand_count(body, cast) &&
         values_equal(op_operands(builder, cast), op_results(builder, inner)) &&
         replace_by_inputs(builder, cast, inner);
}

const Pattern builtin_patterns[] = {
    PATTERN(OP_BUILTIN_UNREALIZED_CONVERSION_CAST, "cast_to_same_types", cast_to_same_types),
    PATTERN(OP_BUILTIN_UNREALIZED_CONVERSION_CAST, "cast_round_trip", cast_round_trip),
    {0},
};
