// Removes the unrealized_conversion_casts that lowerings have left between one another.
#include "dialect/common/lowering.h"
#include "dialect/lowerings.h"

static bool gives_types_of(const Builder *builder, ValueList values, Op cast) {
  bool same = values.count == op_result_count(builder->body, cast);
  for (uint32_t i = 0; same && i < values.count; i++)
    same = value_type(builder->body, values.items[i]) == op_result_type(builder->body, cast, i);
  return same;
}

// The cast whose results are just these values; else 0.
static Op cast_giving(const Builder *builder, ValueList values) {
  Op cast = values.count ? defining_op(builder->body, values.items[0], OP_BUILTIN_UNREALIZED_CONVERSION_CAST) : 0;
  return cast && values_equal(values, op_results(builder, cast)) ? cast : 0;
}

static void erase_unused_casts(const Builder *builder, Op cast) {
  while (cast && op_is_unused(builder->body, cast)) {
    Op earlier = cast_giving(builder, op_operands(builder, cast));
    op_erase(builder->body, cast);
    cast = earlier;
  }
}

// A graph region may have a cycle of casts, so the search is bounded.
static bool reconcile(Builder *builder, Op cast) {
  enum { LONGEST_CHAIN = 64 };
  Body *body = builder->body;
  Op link = cast;
  for (int passed = 0; link && passed < LONGEST_CHAIN && !op_is_unused(body, cast); passed++) {
    ValueList inputs = op_operands(builder, link);
    for (uint32_t i = 0; i < inputs.count && gives_types_of(builder, inputs, cast); i++)
      value_replace(body, op_result(cast, i), inputs.items[i]);
    link = cast_giving(builder, inputs);
  }
  erase_unused_casts(builder, cast);
  return op_is_erased(body, cast);
}

const Pattern cast_reconciliations[] = {PATTERN(OP_BUILTIN_UNREALIZED_CONVERSION_CAST, "reconcile_cast", reconcile),
                                        {0}};
