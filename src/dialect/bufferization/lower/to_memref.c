// Lowers what the bufferization dialect does to buffers, and gives each empty tensor a buffer of its own.
#include "dialect/bufferization/lower/ownership.h"
#include "dialect/lowerings.h"
#include "dialect/memref/lower/views.h"

static ValueList addresses_of(Builder *builder, ValueList memrefs) {
  ValueList addresses = new_value_list(builder, memrefs.count);
  for (uint32_t i = 0; i < memrefs.count; i++)
    addresses.items[i] =
        BUILD_VALUE(builder, OP_MEMREF_EXTRACT_ALIGNED_POINTER_AS_INDEX, view_root(builder->body, memrefs.items[i]));
  return addresses;
}

static Value unless_among(Builder *builder, Value condition, Value address, ValueList others) {
  for (uint32_t i = 0; i < others.count; i++)
    condition = build_both(builder, condition, build_compare(builder, CMPI_NE, address, others.items[i]));
  return condition;
}

ValueList build_conditional_frees(Builder *builder, ValueList memrefs, ValueList conditions, ValueList retained) {
  unrolled_count(builder, (int64_t)memrefs.count * (memrefs.count + retained.count));
  bool compares = memrefs.count > 1 || (memrefs.count && retained.count);
  ValueList freed = addresses_of(builder, compares ? memrefs : NO_VALUES),
            kept = addresses_of(builder, compares ? retained : NO_VALUES);
  ValueList flags = new_value_list(builder, retained.count);
  for (uint32_t j = 0; j < retained.count; j++) {
    for (uint32_t i = 0; i < memrefs.count; i++) {
      Value is_handed_on =
          build_both(builder, conditions.items[i], build_compare(builder, CMPI_EQ, freed.items[i], kept.items[j]));
      flags.items[j] = i ? build_binary(builder, OP_ARITH_ORI, 0, flags.items[j], is_handed_on) : is_handed_on;
    }
    if (!memrefs.count) flags.items[j] = bool_constant(builder, false);
  }
  for (uint32_t i = 0; i < memrefs.count; i++) {
    Value condition = conditions.items[i];
    if (compares)
      condition = unless_among(builder, condition, freed.items[i],
                               values_joined(builder, kept, values_in(freed, (Range){0, i})));
    Builder owner = builder_under(builder, condition);
    BUILD_VALUE(&owner, OP_MEMREF_DEALLOC, memrefs.items[i]);
  }
  return flags;
}

static bool lower_dealloc(Builder *builder, Op op) {
  return replace_op(builder->body, op,
                    build_conditional_frees(builder, op_group_operands(builder, op, "memrefs"),
                                            op_group_operands(builder, op, "conditions"),
                                            op_group_operands(builder, op, "retained")));
}

static bool lower_clone(Builder *builder, Op op) {
  Body *body = builder->body;
  Value source = op_operand(body, op, 0);
  Type from = value_type(body, source), to = value_type(body, op);
  if (from->type != to->type || !type_shapes_compatible(from, to) ||
      (type_rank(from) == UNRANKED) != (type_rank(to) == UNRANKED) ||
      (type_rank(to) != UNRANKED && !layout_of(builder->scratch, to).strides))
    return false;
  Value copy = build_buffer_like(builder, source, to, 0);
  BUILD_VALUE(builder, OP_MEMREF_COPY, source, copy);
  return replace_with_value(body, op, copy);
}

const Pattern bufferization_to_memref[] = {
    PATTERN(OP_BUFFERIZATION_CLONE, "clone_to_copy", lower_clone),
    PATTERN(OP_BUFFERIZATION_DEALLOC, "dealloc_to_comparisons", lower_dealloc),
    {0},
};

static bool allocate_empty(Builder *builder, Op op) {
  return REPLACE(builder, op, OP_BUFFERIZATION_ALLOC_TENSOR, .operands = {op_operands(builder, op)});
}

const Pattern empty_to_alloc_tensor[] = {PATTERN(OP_TENSOR_EMPTY, "empty_to_alloc_tensor", allocate_empty), {0}};
