// Lowers arith to the llvm dialect where types change. What each op then becomes is in rules/convert_llvm.rules.
#include "dialect/arith/lower/to_llvm.h"
#include "ir/term/dense.h"

static void copy_on_row(Builder *builder, Op op, ValueList operands, TypeList types, Value *results) {
  Op copy = build_copy(builder, op, operands, types);
  for (uint32_t i = 0; i < types.count; i++) results[i] = op_result(copy, i);
}

bool retype_elementwise(Builder *builder, Op op) {
  const Body *body = builder->body;
  uint32_t inputs = op_operand_count(body, op);
  bool changes = false;
  for (uint32_t i = 0; i < inputs + op_result_count(body, op); i++) {
    Type type = i < inputs ? op_operand_type(body, op, i) : op_result_type(body, op, i - inputs);
    if (!type->lane.width || !llvm_has_lanes_of(type)) return false;
    changes |= converted_type(builder, type) != type;
  }
  return changes && llvm_replace_by_rows(builder, op, copy_on_row);
}

static void resize_row(Builder *builder, Op op, ValueList operands, TypeList types, Value *results) {
  results[0] =
      llvm_resized(builder, operands.items[0], types.items[0], op_row(builder->body, op)->meaning == MEANING_CASTS);
}

bool lower_index_cast(Builder *builder, Op op) {
  return value_type(builder->body, op)->kind != TYPE_MEMREF && llvm_replace_by_rows(builder, op, resize_row);
}

static void bitcast_row(Builder *builder, Op op, ValueList operands, TypeList types, Value *results) {
  (void)op;
  Value bits = operands.items[0];
  results[0] = value_type(builder->body, bits) == types.items[0]
                   ? bits
                   : build_cast(builder, OP_LLVM_BITCAST, bits, types.items[0]);
}

static bool lower_bitcast(Builder *builder, Op op) { return llvm_replace_by_rows(builder, op, bitcast_row); }

static void select_row(Builder *builder, Op op, ValueList operands, TypeList types, Value *results) {
  (void)op, (void)types;
  results[0] = llvm_select(builder, operands.items[0], operands.items[1], operands.items[2]);
}

static bool lower_select(Builder *builder, Op op) { return llvm_replace_by_rows(builder, op, select_row); }

static Attr row_of(Context *context, Attr dense, uint32_t row) {
  if (attr_lane(dense) || type_rank(dense->type) == 1) return dense;
  const int64_t *length = type_sizes(dense->type) + type_rank(dense->type) - 1;
  DenseDraft *draft = dense_begin(context, type_vector(context, dense->type->type, 1, length, NULL), (size_t)*length);
  memcpy(dense_bytes(draft), dense_element_bytes(dense, row * (size_t)*length),
         (size_t)*length * dense_element_size(dense->type->type));
  return dense_end(context, draft);
}

bool lower_constant(Builder *builder, Op op) {
  Body *body = builder->body;
  Type type = converted_type(builder, value_type(body, op));
  Attr value = llvm_spelled_out(body->module, value_constant(body, op), builder->position);
  if (attr_is_poison(value)) return replace_converted(builder, op, VALUES(llvm_poison(builder, type)));
  if ((!attr_lane(value) && value->kind != ATTR_DENSE) || !value->type->lane.width ||
      value->type->lane.width > LANE_MAX_BITS)
    return false;
  ValueList rows = new_value_list(builder, llvm_leaf_types(builder, type).count);
  for (uint32_t i = 0; i < rows.count; i++)
    rows.items[i] = llvm_constant(builder, llvm_row_type(type), row_of(body->context, value, i));
  return replace_converted(builder, op, VALUES(llvm_from_leaves(builder, type, rows)));
}

static bool is_arith(const OpRow *row) {
  return row->meaning && slice_starts_with(slice_of(row->name), SLICE("arith."));
}

const Pattern arith_to_llvm[] = {
    PATTERN(OP_ARITH_CONSTANT, "constant_to_llvm", lower_constant),
    PATTERN(OP_ARITH_INDEX_CAST, "index_cast_to_llvm", lower_index_cast),
    PATTERN(OP_ARITH_INDEX_CASTUI, "index_cast_to_llvm", lower_index_cast),
    PATTERN(OP_ARITH_BITCAST, "bitcast_to_llvm", lower_bitcast),
    PATTERN(OP_ARITH_SELECT, "select_to_llvm", lower_select),
    FAMILY_PATTERN(is_arith, "retype_elementwise", retype_elementwise),
    {0},
};
