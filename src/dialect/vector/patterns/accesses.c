// Simplifies the vector ops that load and store, other than transfers: constant masks, consecutive indices and casts.
#include "dialect/common/casts.h"
#include "dialect/vector/hooks.h"
#include "dialect/vector/patterns/masks.h"
#include "ir/term/dense.h"
#include "rewrite/pattern.h"

// The value to store, or the pass-through.
static Value last_operand(const Body *body, Op op) { return op_operand(body, op, op_operand_count(body, op) - 1); }

// With every lane clear, a load gives its pass-through, and a store does nothing.
static bool no_lanes(Builder *builder, Op op) {
  Body *body = builder->body;
  if (!mask_is_all(body, op_named_value(body, op, "mask"), false)) return false;
  if (!op_result_count(body, op)) return replace_op(body, op, NO_VALUES);
  return replace_with_value(body, op,
                            op_kind(body, op) == OP_VECTOR_SCATTER ? op_operand(body, op, 0) : last_operand(body, op));
}

// With every lane set, it is a plain load or store.
static bool all_lanes(Builder *builder, Op op) {
  const Body *body = builder->body;
  Value base = op_operand(body, op, 0), moved = last_operand(body, op);
  if (!mask_is_all(body, op_named_value(body, op, "mask"), true) ||
      type_rank(value_type(body, moved)) > type_rank(value_type(body, base)) ||
      !vector_has_unit_last_stride(builder->scratch, value_type(body, base)))
    return false;
  ValueList indices = op_group_operands(builder, op, "indices");
  if (op_result_count(body, op)) return REPLACE(builder, op, OP_VECTOR_LOAD, .operands = {VALUES(base), indices});
  return REPLACE(builder, op, OP_VECTOR_STORE, .operands = {VALUES(moved, base), indices});
}

// Whether its lanes, read as signed, are 0, 1, 2 and so on.
static bool counts_up(const Body *body, Value indices) {
  Type type = value_type(body, indices);
  if (type_rank(type) != 1 || type_is_scalable(type)) return false;
  if (defining_op(body, indices, OP_VECTOR_STEP)) return true;
  Attr constant = value_constant(body, indices);
  uint32_t width = type->lane.width;
  if (!constant || constant->kind != ATTR_DENSE || width == 0 || width > INDEX_WIDTH) return false;
  for (int64_t i = 0; i < type_sizes(type)[0]; i++)
    if (word_signed(*attr_lane(dense_element(body->context, constant, (size_t)i)), width) != i) return false;
  return true;
}

// A gather or scatter of consecutive elements => maskedload or maskedstore. Its indices may run on into the next row,
// so the rows must lie end to end.
static bool consecutive_lanes(Builder *builder, Op op) {
  const Body *body = builder->body;
  Type base = op_operand_type(body, op, 0);
  if (base->kind != TYPE_MEMREF || !type_rank(base) || (type_rank(base) > 1 && memref_layout(base)) ||
      !vector_has_unit_last_stride(builder->scratch, base) || !counts_up(body, op_named_value(body, op, "indices")))
    return false;
  return REPLACE(builder, op, op_result_count(body, op) ? OP_VECTOR_MASKEDLOAD : OP_VECTOR_MASKEDSTORE,
                 .operands = {VALUES(op_operand(body, op, 0)), op_group_operands(builder, op, "offsets"),
                              VALUES(op_named_value(body, op, "mask"), last_operand(body, op))});
}

// A cast stays if it is what says that the last stride is 1.
static bool cast_base(Builder *builder, Op op) {
  const Body *body = builder->body;
  Op cast = defining_op(body, op_named_value(body, op, "base"), OP_MEMREF_CAST);
  return cast && vector_has_unit_last_stride(builder->scratch, op_operand_type(body, cast, 0)) &&
         absorb_memref_casts(builder, op);
}

const Pattern vector_access_patterns[] = {
    PATTERN(OP_VECTOR_LOAD, "vector_load_of_cast", cast_base),
    PATTERN(OP_VECTOR_STORE, "vector_store_to_cast", cast_base),
    PATTERN(OP_VECTOR_MASKEDLOAD, "maskedload_of_cast", cast_base),
    PATTERN(OP_VECTOR_MASKEDLOAD, "maskedload_no_lanes", no_lanes),
    PATTERN(OP_VECTOR_MASKEDLOAD, "maskedload_all_lanes", all_lanes),
    PATTERN(OP_VECTOR_MASKEDSTORE, "maskedstore_to_cast", cast_base),
    PATTERN(OP_VECTOR_MASKEDSTORE, "maskedstore_no_lanes", no_lanes),
    PATTERN(OP_VECTOR_MASKEDSTORE, "maskedstore_all_lanes", all_lanes),
    PATTERN(OP_VECTOR_EXPANDLOAD, "expandload_no_lanes", no_lanes),
    PATTERN(OP_VECTOR_EXPANDLOAD, "expandload_all_lanes", all_lanes),
    PATTERN(OP_VECTOR_COMPRESSSTORE, "compressstore_no_lanes", no_lanes),
    PATTERN(OP_VECTOR_COMPRESSSTORE, "compressstore_all_lanes", all_lanes),
    PATTERN(OP_VECTOR_GATHER, "gather_no_lanes", no_lanes),
    PATTERN(OP_VECTOR_GATHER, "gather_consecutive", consecutive_lanes),
    PATTERN(OP_VECTOR_SCATTER, "scatter_no_lanes", no_lanes),
    PATTERN(OP_VECTOR_SCATTER, "scatter_consecutive", consecutive_lanes),
    {0},
};
