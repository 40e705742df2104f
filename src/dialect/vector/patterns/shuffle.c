// Simplifies vector.shuffle.
#include "dialect/vector/patterns/moves.h"
#include "ir/term/dense.h"

static bool counts_from(Attr mask, int64_t first) {
  for (uint32_t i = 0; i < attr_length(mask); i++)
    if (attr_int64_at(mask, i) != first + i) return false;
  return true;
}

static bool shuffle_one_operand(Builder *builder, Op shuffle) {
  Body *body = builder->body;
  Attr mask = op_property(body, shuffle, "mask");
  Type first = op_operand_type(body, shuffle, 0);
  for (uint32_t i = 0; i < 2; i++) {
    Value operand = op_operand(body, shuffle, i);
    if (type_rank(first) == 0 && attr_length(mask) == 1 && counts_from(mask, i))
      return replace_with_unary(builder, shuffle, OP_VECTOR_BROADCAST, operand);
    if (value_type(body, operand) == value_type(body, shuffle) && counts_from(mask, i * type_sizes(first)[0]))
      return replace_with_value(body, shuffle, operand);
  }
  return false;
}

// A lane that would be poison takes the first element there is, so that the result is a constant.
static bool shuffle_of_constants(Builder *builder, Op shuffle) {
  const Body *body = builder->body;
  Attr sources[2], filler = NULL;
  for (uint32_t i = 2; i-- > 0;) {
    sources[i] = value_constant(body, op_operand(body, shuffle, i));
    if (!sources[i] || (sources[i]->kind != ATTR_DENSE && !attr_is_poison(sources[i]))) return false;
    if (sources[i]->kind == ATTR_DENSE) filler = sources[i];
  }
  Type first = op_operand_type(body, shuffle, 0);
  if (!filler || type_rank(first) != 1 || !type_is_scalar_number(first->type)) return false;
  Attr mask = op_property(body, shuffle, "mask");
  size_t size = dense_element_size(first->type);
  DenseDraft *draft = dense_begin(body->context, value_type(body, shuffle), attr_length(mask));
  for (uint32_t i = 0; i < attr_length(mask); i++) {
    int64_t lane = attr_int64_at(mask, i), split = type_sizes(first)[0];
    Attr source = sources[lane >= split];
    bool is_poison = lane == POISON_POSITION || attr_is_poison(source);
    size_t index = (size_t)(lane >= split ? lane - split : lane);
    memcpy(dense_bytes(draft) + i * size,
           is_poison ? dense_element_bytes(filler, 0) : dense_element_bytes(source, index), size);
  }
  return replace_with_constant(builder, shuffle, dense_end(body->context, draft));
}

static bool shuffle_of_splats(Builder *builder, Op shuffle) {
  const Body *body = builder->body;
  Value scalar = splat_source(body, op_operand(body, shuffle, 0));
  return scalar && scalar == splat_source(body, op_operand(body, shuffle, 1)) &&
         replace_with_unary(builder, shuffle, OP_VECTOR_BROADCAST, scalar);
}

static bool shuffle_as_interleave(Builder *builder, Op shuffle) {
  const Body *body = builder->body;
  Type first = op_operand_type(body, shuffle, 0);
  Attr mask = op_property(body, shuffle, "mask");
  int64_t half = attr_length(mask) / 2;
  if (type_rank(first) > 1 || first != op_operand_type(body, shuffle, 1) || attr_length(mask) % 2 ||
      half != type_element_count(first))
    return false;
  for (uint32_t i = 0; i < attr_length(mask); i++)
    if (attr_int64_at(mask, i) != i / 2 + i % 2 * half) return false;
  return REPLACE(builder, shuffle, OP_VECTOR_INTERLEAVE, .operands = {op_operands(builder, shuffle)});
}

const Pattern vector_shuffle_patterns[] = {
    PATTERN(OP_VECTOR_SHUFFLE, "shuffle_one_operand", shuffle_one_operand),
    PATTERN(OP_VECTOR_SHUFFLE, "shuffle_of_constants", shuffle_of_constants),
    PATTERN(OP_VECTOR_SHUFFLE, "shuffle_of_splats", shuffle_of_splats),
    PATTERN(OP_VECTOR_SHUFFLE, "shuffle_as_interleave", shuffle_as_interleave),
    {0},
};
