// Lowers vector.mask: an access to memory takes the mask itself, and a reduction skips the lanes that it clears.
#include "dialect/vector/lower/rows.h"

// 0 if the region holds only its yield.
static Op masked_op(const Builder *builder, Op masking) {
  const Block *block = entry_of(builder, masking, 0);
  return block_is_trivial(block) ? 0 : block->first;
}

static bool mask_access(Builder *builder, Op masking, Op op) {
  Body *body = builder->body;
  Value outer = op_operand(body, masking, 0), own = op_named_value(body, op, "mask"),
        otherwise = op_named_value(body, masking, "passthru");
  Value both = build_both(builder, outer, own);
  OpParts parts = op_parts(builder, op);
  parts.operands[schema_slot(op_schema(body, op), SLICE("mask"))] = (ValueList){&both, 1, 1};
  Op access = build_op(builder, op_kind(body, op), &parts);
  bool is_gather = op_kind(body, op) == OP_VECTOR_GATHER;
  if (is_gather && !otherwise) {
    Type type = value_type(body, op);
    otherwise = lane_constant(builder, type, ARENA_NEW(builder->scratch, uint64_t, integer_words(type->lane.width)));
  }
  if (!otherwise) return replace_with_op(body, masking, access);
  return replace_with_value(
      body, masking,
      build_select(builder, is_gather ? outer : mask_in_vector_order(builder, op, outer), access, otherwise));
}

static bool lower_mask(Builder *builder, Op masking) {
  Body *body = builder->body;
  Op op = masked_op(builder, masking);
  Value mask = op_operand(body, masking, 0), chosen = vector_selected_value(body, masking);
  if (chosen)
    return replace_with_value(body, masking,
                              build_select(builder, mask, chosen, op_named_value(body, masking, "passthru")));
  if (!op) return replace_with_block(builder, masking, entry_of(builder, masking, 0), NO_VALUES);
  if (schema_slot(op_schema(body, op), SLICE("mask")) != NO_SLOT) return mask_access(builder, masking, op);
  Value result =
      op_kind(body, op) != OP_UNREGISTERED && op_property(body, op, "kind") ? unroll_reduction(builder, op, mask) : 0;
  return result && replace_with_value(body, masking, result);
}

const Pattern mask_lowerings[] = {PATTERN(OP_VECTOR_MASK, "lower_mask", lower_mask), {0}};

static bool lower_mask_on_tensor(Builder *builder, Op masking) {
  Op op = masked_op(builder, masking);
  for (uint32_t i = 0; op && i < op_operand_count(builder->body, op); i++)
    if (op_operand_type(builder->body, op, i)->kind == TYPE_TENSOR) return lower_mask(builder, masking);
  return false;
}

const Pattern masks_on_tensors[] = {PATTERN(OP_VECTOR_MASK, "lower_mask", lower_mask_on_tensor), {0}};
