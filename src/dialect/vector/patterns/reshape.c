// Simplifies the ops that give the lanes of one vector another shape: broadcast, shape_cast, transpose and bitcast.
#include "dialect/vector/patterns/moves.h"

// cast(cast(x)) => cast(x), for two of one kind.
static bool cast_twice(Builder *builder, Op cast) {
  const Body *body = builder->body;
  Op inner = operand_op(body, cast, 0, op_kind(body, cast));
  return inner && op_operand(body, inner, 0) != inner && replace_operands(builder, cast, op_operands(builder, inner));
}

// Whether the transpose moves only dimensions of one lane, and so is a shape_cast.
static bool keeps_lane_order(const Body *body, Op transpose) {
  Attr permutation = op_property(body, transpose, "permutation");
  int64_t last = 0;
  for (uint32_t i = 0; i < attr_length(permutation); i++) {
    if (is_unit_dimension(value_type(body, transpose), i)) continue;
    if (attr_int64_at(permutation, i) < last) return false;
    last = attr_int64_at(permutation, i);
  }
  return true;
}

// broadcast

static bool broadcast_of_shape_cast(Builder *builder, Op broadcast) {
  const Body *body = builder->body;
  Op cast = operand_op(body, broadcast, 0, OP_VECTOR_SHAPE_CAST);
  if (!cast) return false;
  Type from = op_operand_type(body, cast, 0), to = value_type(body, cast);
  return same_last_dimensions(from, to, type_rank(from) < type_rank(to) ? type_rank(from) : type_rank(to)) &&
         vector_broadcasts_to(from, value_type(body, broadcast)) &&
         replace_operands(builder, broadcast, op_operands(builder, cast));
}

// shape_cast

static bool shape_cast_of_transpose(Builder *builder, Op cast) {
  Op transpose = operand_op(builder->body, cast, 0, OP_VECTOR_TRANSPOSE);
  return transpose && keeps_lane_order(builder->body, transpose) &&
         replace_operands(builder, cast, op_operands(builder, transpose));
}

// Whether broadcasts of `source` to both types list the same lanes: each dimension that varies has the same stride.
static bool broadcasts_alike(const Builder *builder, Type source, Type a, Type b) {
  const int64_t *a_strides = lane_strides(builder, a), *b_strides = lane_strides(builder, b);
  int64_t extra_scalable = 0;
  for (int64_t i = 1; i <= rank_of(source); i++) {
    int64_t in_a = type_rank(a) - i, in_b = type_rank(b) - i;
    if (!is_unit_dimension(source, type_rank(source) - i) && (extra_scalable || a_strides[in_a] != b_strides[in_b]))
      return false;
    extra_scalable += vector_scalable(a)[in_a] - vector_scalable(b)[in_b];
  }
  return true;
}

static bool shape_cast_of_broadcast(Builder *builder, Op cast) {
  const Body *body = builder->body;
  Op broadcast = operand_op(body, cast, 0, OP_VECTOR_BROADCAST);
  if (!broadcast) return false;
  Value source = op_operand(body, broadcast, 0);
  Type from = value_type(body, source), to = value_type(body, cast);
  if (same_lane_count(from, to)) return replace_with_unary(builder, cast, OP_VECTOR_SHAPE_CAST, source);
  return vector_broadcasts_to(from, to) && broadcasts_alike(builder, from, value_type(body, broadcast), to) &&
         replace_with_unary(builder, cast, OP_VECTOR_BROADCAST, source);
}

// transpose

static bool transpose_nothing(Builder *builder, Op transpose) {
  return keeps_lane_order(builder->body, transpose) && drop_if_same_type(builder, transpose);
}

static bool transpose_of_shape_cast(Builder *builder, Op transpose) {
  const Body *body = builder->body;
  Op cast = operand_op(body, transpose, 0, OP_VECTOR_SHAPE_CAST);
  return cast && keeps_lane_order(body, transpose) &&
         replace_with_unary(builder, transpose, OP_VECTOR_SHAPE_CAST, op_operand(body, cast, 0));
}

static bool transpose_twice(Builder *builder, Op outer) {
  const Body *body = builder->body;
  Op inner = operand_op(body, outer, 0, OP_VECTOR_TRANSPOSE);
  if (!inner || op_operand(body, inner, 0) == inner) return false;
  Attr first = op_property(body, inner, "permutation"), second = op_property(body, outer, "permutation");
  uint32_t rank = attr_length(first);
  int64_t *both = ARENA_NEW(builder->scratch, int64_t, rank);
  for (uint32_t i = 0; i < rank; i++) both[i] = attr_int64_at(first, (uint32_t)attr_int64_at(second, i));
  return REPLACE(builder, outer, OP_VECTOR_TRANSPOSE, .operands = {op_operands(builder, inner)},
                 .properties = {PROPERTY("permutation", attr_integer_array(body->context, 64, both, rank))});
}

static bool transpose_of_from_elements(Builder *builder, Op transpose) {
  const Body *body = builder->body;
  Op elements = operand_op(body, transpose, 0, OP_VECTOR_FROM_ELEMENTS);
  if (!elements) return false;
  Type type = value_type(body, transpose);
  Attr permutation = op_property(body, transpose, "permutation");
  int64_t *before = lane_strides(builder, value_type(body, elements)), *strides = lane_strides(builder, type);
  for (uint32_t i = 0; i < type_rank(type); i++) strides[i] = before[attr_int64_at(permutation, i)];
  ValueList moved = op_operands(builder, elements);
  for (uint32_t i = 0; i < moved.count; i++)
    moved.items[i] = op_operand(body, elements, (uint32_t)strided_lane(type, i, strides));
  return REPLACE(builder, transpose, OP_VECTOR_FROM_ELEMENTS, .operands = {moved});
}

// The dimensions along which the source varies must stay, and no other may cross them.
static bool transpose_of_broadcast(Builder *builder, Op transpose) {
  const Body *body = builder->body;
  Op broadcast = operand_op(body, transpose, 0, OP_VECTOR_BROADCAST);
  if (!broadcast) return false;
  Type source = op_operand_type(body, broadcast, 0);
  Attr permutation = op_property(body, transpose, "permutation");
  int64_t added = attr_length(permutation) - rank_of(source), greatest = -1;
  for (uint32_t i = 0; i < attr_length(permutation); i++) {
    int64_t from = attr_int64_at(permutation, i);
    if (i >= added && !is_unit_dimension(source, i - added) && (from != i || greatest > i)) return false;
    if (from > greatest) greatest = from;
  }
  return replace_with_unary(builder, transpose, OP_VECTOR_BROADCAST, op_operand(body, broadcast, 0));
}

// bitcast

static bool is_float_of(Type type, FloatFormatIndex format) { return type->lane.format == &float_formats[format]; }

// As in MLIR: from integers to wider ones, and from f16 to f32.
static bool bitcast_of_splat(Builder *builder, Op cast) {
  Context *context = builder->body->context;
  Type from = op_operand_type(builder->body, cast, 0), to = value_type(builder->body, cast);
  const uint64_t *lane = value_lane(builder->body, op_operand(builder->body, cast, 0));
  uint32_t narrow = from->lane.width, wide = to->lane.width;
  bool integers = from->type->kind == TYPE_INTEGER && to->type->kind == TYPE_INTEGER;
  if (!lane || !narrow || narrow >= wide || wide % narrow || wide > LANE_MAX_BITS ||
      !(integers || (is_float_of(from, FLOAT_F16) && is_float_of(to, FLOAT_F32))))
    return false;
  uint64_t words[LANE_MAX_WORDS] = {0};
  for (uint32_t bit = 0; bit < wide; bit++)
    words[bit / 64] |= (lane[bit % narrow / 64] >> (bit % narrow % 64) & 1) << (bit % 64);
  return replace_with_constant(builder, cast, attr_of_lane(context, to, words));
}

const Pattern vector_reshape_patterns[] = {
    PATTERN(OP_VECTOR_BROADCAST, "broadcast_nothing", drop_if_same_type),
    PATTERN(OP_VECTOR_BROADCAST, "broadcast_of_shape_cast", broadcast_of_shape_cast),
    PATTERN(OP_VECTOR_BROADCAST, "broadcast_twice", cast_twice),
    PATTERN(OP_VECTOR_SHAPE_CAST, "shape_cast_nothing", drop_if_same_type),
    PATTERN(OP_VECTOR_SHAPE_CAST, "shape_cast_twice", cast_twice),
    PATTERN(OP_VECTOR_SHAPE_CAST, "shape_cast_of_transpose", shape_cast_of_transpose),
    PATTERN(OP_VECTOR_SHAPE_CAST, "shape_cast_of_broadcast", shape_cast_of_broadcast),
    PATTERN(OP_VECTOR_TRANSPOSE, "transpose_nothing", transpose_nothing),
    PATTERN(OP_VECTOR_TRANSPOSE, "transpose_of_shape_cast", transpose_of_shape_cast),
    PATTERN(OP_VECTOR_TRANSPOSE, "transpose_twice", transpose_twice),
    PATTERN(OP_VECTOR_TRANSPOSE, "transpose_of_from_elements", transpose_of_from_elements),
    PATTERN(OP_VECTOR_TRANSPOSE, "transpose_of_broadcast", transpose_of_broadcast),
    PATTERN(OP_VECTOR_BITCAST, "vector_bitcast_nothing", drop_if_same_type),
    PATTERN(OP_VECTOR_BITCAST, "vector_bitcast_twice", cast_twice),
    PATTERN(OP_VECTOR_BITCAST, "vector_bitcast_of_splat", bitcast_of_splat),
    {0},
};
