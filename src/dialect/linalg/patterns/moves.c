// Simplifies the structured ops that only move elements: copies, transposes and broadcasts.
#include "dialect/common/casts.h"
#include "dialect/linalg/structured.h"
#include "dialect/tensor/patterns/patterns.h"

// Whether every operand is indexed alike, by each loop once.
static bool is_pointwise(const Builder *builder, Structured view) {
  if (!view.maps->count) return false;
  Attr map = view.maps->children[0];
  for (uint32_t i = 1; i < view.maps->count; i++)
    if (view.maps->children[i] != map) return false;
  return is_projected_permutation(builder->scratch, map);
}

// An op that yields elements of its operands where it finds them.
static bool forward_identity(Builder *builder, Op op) {
  Body *body = builder->body;
  const Block *block = op_region(body, op, 0)->first;
  if (!block_is_trivial(block)) return false;
  Structured view = structured_view(builder->scratch, body, op);
  if (!is_pointwise(builder, view)) return false;
  ValueList sources = op_operands(builder, block->last);
  for (uint32_t i = 0; i < sources.count; i++) {
    if (!value_is_argument_of(body, sources.items[i], block)) return false;
    sources.items[i] = op_operand(body, op, value_index(body, sources.items[i]));
  }
  if (!op_result_count(body, op))
    return view.inputs.count == 1 && view.outputs.count == 1 && op_operand(body, op, 0) == op_operand(body, op, 1) &&
           replace_op(body, op, NO_VALUES);
  for (uint32_t i = 0; i < sources.count; i++) {
    Type from = value_type(body, sources.items[i]), to = op_result_type(body, op, i);
    if (!types_can_be_cast(builder->scratch, from, to) || tensor_encoding(from) != tensor_encoding(to)) return false;
  }
  for (uint32_t i = 0; i < sources.count; i++)
    sources.items[i] = build_shape_cast(builder, sources.items[i], op_result_type(body, op, i));
  return replace_op(body, op, sources);
}

static bool copy_onto_itself(Builder *builder, Op copy) {
  Body *body = builder->body;
  Value source = op_operand(body, copy, 0);
  return source == op_operand(body, copy, 1) &&
         replace_op(body, copy, op_result_count(body, copy) ? VALUES(source) : NO_VALUES);
}

// Builds a transpose or a broadcast of tensors.
static Op build_move(Builder *builder, OpKind kind, Value input, Value init, const int64_t *list, uint32_t count) {
  Attr numbers = attr_integer_array(builder->body->context, 64, list, count);
  Op move = BUILD(builder, kind, .operands = {VALUES(input, init)},
                  .properties = {PROPERTY(kind == OP_LINALG_TRANSPOSE ? "permutation" : "dimensions", numbers)});
  Type element = value_type(builder->body, input)->type;
  Block *block = build_block(builder, op_region(builder->body, move, 0), TYPES(element, element));
  Builder inside = builder_at_end(builder, block);
  BUILD_VALUE(&inside, OP_LINALG_YIELD, block->arguments.items[0]);
  return move;
}

static bool join_transposes(Builder *builder, Op op) {
  Body *body = builder->body;
  Op first = operand_op(body, op, 0, OP_LINALG_TRANSPOSE);
  if (!first || first == op) return false;
  Attr inner = op_property(body, first, "permutation"), outer = op_property(body, op, "permutation");
  uint32_t rank = attr_length(outer);
  int64_t *joined = ARENA_NEW(builder->scratch, int64_t, rank);
  for (uint32_t i = 0; i < rank; i++) joined[i] = attr_int64_at(inner, (uint32_t)attr_int64_at(outer, i));
  return replace_with_op(
      body, op,
      build_move(builder, OP_LINALG_TRANSPOSE, op_operand(body, first, 0), op_operand(body, op, 1), joined, rank));
}

enum { ADDED = -1 };

// For each dimension of a broadcast's result, that of its input, or ADDED.
static int64_t *broadcast_origins(const Builder *builder, Op broadcast) {
  Attr added = op_property(builder->body, broadcast, "dimensions");
  int64_t rank = type_rank(value_type(builder->body, broadcast)), *origins = ARENA_NEW(builder->scratch, int64_t, rank);
  for (uint32_t i = 0; i < attr_length(added); i++) origins[attr_int64_at(added, i)] = ADDED;
  for (int64_t i = 0, next = 0; i < rank; i++)
    if (origins[i] != ADDED) origins[i] = next++;
  return origins;
}

static bool join_broadcasts(Builder *builder, Op op) {
  Body *body = builder->body;
  Op first = operand_op(body, op, 0, OP_LINALG_BROADCAST);
  if (!first || first == op) return false;
  const int64_t *inner = broadcast_origins(builder, first), *outer = broadcast_origins(builder, op);
  int64_t rank = type_rank(value_type(body, op)), *added = ARENA_NEW(builder->scratch, int64_t, rank);
  uint32_t count = 0;
  for (int64_t i = 0; i < rank; i++)
    if (outer[i] == ADDED || inner[outer[i]] == ADDED) added[count++] = i;
  return replace_with_op(
      body, op,
      build_move(builder, OP_LINALG_BROADCAST, op_operand(body, first, 0), op_operand(body, op, 1), added, count));
}

// It is cheaper to transpose the smaller tensor.
static bool transpose_before_broadcast(Builder *builder, Op op) {
  Body *body = builder->body;
  Op broadcast = operand_op(body, op, 0, OP_LINALG_BROADCAST);
  if (!broadcast || value_uses(body, broadcast) != 1) return false;
  Attr permutation = op_property(body, op, "permutation"), dimensions = op_property(body, broadcast, "dimensions");
  uint32_t rank = attr_length(permutation);
  const int64_t *origins = broadcast_origins(builder, broadcast);
  int64_t *order = ARENA_NEW(builder->scratch, int64_t, rank), *moved_to = ARENA_NEW(builder->scratch, int64_t, rank);
  int64_t *added = ARENA_NEW(builder->scratch, int64_t, rank);
  Value input = op_operand(body, broadcast, 0);
  IndexItems sizes = build_dims(builder, input), permuted = {0};
  for (uint32_t i = 0; i < rank; i++) {
    int64_t from = attr_int64_at(permutation, i);
    moved_to[from] = i;
    if (origins[from] == ADDED) continue;
    order[permuted.count] = origins[from];
    VEC_PUSH(builder->scratch, permuted, sizes.items[origins[from]]);
  }
  for (uint32_t i = 0; i < attr_length(dimensions); i++) added[i] = moved_to[attr_int64_at(dimensions, i)];
  Value init = build_empty_tensor(builder, value_type(body, input), permuted);
  Value transposed = build_move(builder, OP_LINALG_TRANSPOSE, input, init, order, permuted.count);
  return replace_with_op(
      body, op,
      build_move(builder, OP_LINALG_BROADCAST, transposed, op_operand(body, op, 1), added, attr_length(dimensions)));
}

static bool identity_transpose(Builder *builder, Op op) {
  return op_result_count(builder->body, op) && forward_identity(builder, op);
}

const Pattern linalg_move_patterns[] = {
    PATTERN(OP_LINALG_GENERIC, "identity_generic", forward_identity),
    PATTERN(OP_LINALG_COPY, "linalg_copy_onto_itself", copy_onto_itself),
    PATTERN(OP_LINALG_TRANSPOSE, "identity_linalg_transpose", identity_transpose),
    PATTERN(OP_LINALG_TRANSPOSE, "join_linalg_transposes", join_transposes),
    PATTERN(OP_LINALG_TRANSPOSE, "linalg_transpose_before_broadcast", transpose_before_broadcast),
    PATTERN(OP_LINALG_BROADCAST, "identity_linalg_broadcast", forward_identity),
    PATTERN(OP_LINALG_BROADCAST, "join_linalg_broadcasts", join_broadcasts),
    {0},
};
