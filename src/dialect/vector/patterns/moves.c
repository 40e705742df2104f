// Shapes, positions and boxes of lanes, for the patterns of the ops that move them.
#include "dialect/vector/patterns/moves.h"

// Shapes

bool same_last_dimensions(Type a, Type b, int64_t count) {
  if (count > rank_of(a) || count > rank_of(b)) return false;
  for (int64_t i = 1; i <= count; i++)
    if (!same_dimension(a, type_rank(a) - i, b, type_rank(b) - i)) return false;
  return true;
}

bool same_lane_count(Type a, Type b) {
  return a->kind == TYPE_VECTOR && b->kind == TYPE_VECTOR && type_element_count(a) == type_element_count(b) &&
         type_element_count(a) != INT64_MAX && scalable_count(a) == scalable_count(b);
}

int64_t *lane_strides(const Builder *builder, Type vector) {
  int64_t *strides = ARENA_NEW(builder->scratch, int64_t, type_rank(vector));
  uint64_t stride = 1;
  for (int64_t i = type_rank(vector); i-- > 0; stride *= (uint64_t)type_sizes(vector)[i]) strides[i] = (int64_t)stride;
  return strides;
}

int64_t strided_lane(Type vector, int64_t lane, const int64_t *strides) {
  int64_t sum = 0;
  for (int64_t i = type_rank(vector); i-- > 0; lane /= type_sizes(vector)[i])
    sum += lane % type_sizes(vector)[i] * strides[i];
  return sum;
}

// Values

Value broadcast_source(const Body *body, Value value) {
  if (defining_op(body, value, OP_VECTOR_BROADCAST)) return op_operand(body, value, 0);
  if (!defining_op(body, value, OP_VECTOR_SHAPE_CAST)) return 0;
  Type from = op_operand_type(body, value, 0);
  return same_last_dimensions(from, value_type(body, value), type_rank(from)) ? op_operand(body, value, 0) : 0;
}

Value splat_source(const Body *body, Value value) {
  Value source = broadcast_source(body, value);
  return source && value_type(body, source)->kind != TYPE_VECTOR ? source : 0;
}

bool drop_if_same_type(Builder *builder, Op op) {
  Body *body = builder->body;
  return op_operand_type(body, op, 0) == value_type(body, op) && replace_with_value(body, op, op_operand(body, op, 0));
}

Op build_to_elements(Builder *builder, Value vector) {
  Type type = value_type(builder->body, vector);
  TypeList types = {0};
  for (int64_t i = type_element_count(type); i > 0; i--) VEC_PUSH(builder->scratch, types, type->type);
  return BUILD(builder, OP_VECTOR_TO_ELEMENTS, .operands = {VALUES(vector)}, .types = types);
}

// Positions

LanePosition new_position(const Builder *builder, int64_t length) {
  return (LanePosition){ARENA_NEW(builder->scratch, int64_t, length), ARENA_NEW(builder->scratch, Value, length),
                        (uint32_t)length};
}

LanePosition op_lane_position(const Builder *builder, Op op) {
  const Body *body = builder->body;
  Attr numbers = op_property(body, op, "static_position");
  LanePosition position = new_position(builder, attr_length(numbers));
  for (uint32_t i = position.length, operand = op_operand_count(body, op); i-- > 0;) {
    position.numbers[i] = attr_int64_at(numbers, i);
    if (position.numbers[i] == DYNAMIC) position.values[i] = op_operand(body, op, --operand);
  }
  return position;
}

bool position_is_known(LanePosition position) {
  for (uint32_t i = 0; i < position.length; i++)
    if (position.numbers[i] < 0) return false;
  return true;
}

bool fold_position(const Body *body, LanePosition position, Type vector) {
  bool folded = false;
  for (uint32_t i = 0; i < position.length; i++) {
    int64_t at;
    if (!position.values[i] || !value_integer(body, position.values[i], &at) || at < 0 || at >= type_sizes(vector)[i])
      continue;
    position.numbers[i] = at;
    position.values[i] = 0;
    folded = true;
  }
  return folded;
}

int64_t position_lane(LanePosition position, Type vector) {
  int64_t lane = 0;
  for (int64_t i = 0; i < type_rank(vector); i++)
    lane = lane * type_sizes(vector)[i] + (i < position.length ? position.numbers[i] : 0);
  return lane;
}

ValueList position_operands(const Builder *builder, LanePosition position) {
  ValueList operands = {0};
  for (uint32_t i = 0; i < position.length; i++)
    if (position.values[i]) VEC_PUSH(builder->scratch, operands, position.values[i]);
  return operands;
}

Value build_subvector(Builder *builder, Value vector, LanePosition position) {
  if (!position.length) return vector;
  Type whole = value_type(builder->body, vector);
  Type part = type_vector(builder->body->context, whole->type, type_rank(whole) - position.length,
                          type_sizes(whole) + position.length, vector_scalable(whole) + position.length);
  return BUILD(builder, OP_VECTOR_EXTRACT, .operands = {VALUES(vector)}, .types = TYPES(part),
               .properties = {position_property(builder, position)});
}

// Boxes

// At the origin, with the sizes of `part` in its last dimensions.
static LaneBox box_of_part(const Builder *builder, int64_t rank, const int64_t *part_sizes, int64_t part_rank) {
  LaneBox box = {ARENA_NEW(builder->scratch, int64_t, rank), ARENA_NEW(builder->scratch, int64_t, rank), rank};
  for (int64_t i = 0, added = rank - part_rank; i < rank; i++) box.sizes[i] = i < added ? 1 : part_sizes[i - added];
  return box;
}

LaneBox position_box(const Builder *builder, LanePosition position, Type vector) {
  int64_t rank = type_rank(vector);
  LaneBox box = box_of_part(builder, rank, type_sizes(vector) + position.length, rank - position.length);
  for (uint32_t i = 0; i < position.length; i++) box.offsets[i] = position.numbers[i];
  return box;
}

LaneBox slice_box(const Builder *builder, Op slice) {
  const Body *body = builder->body;
  Type result = value_type(body, slice);
  Type part = op_kind(body, slice) == OP_VECTOR_INSERT_STRIDED_SLICE ? op_operand_type(body, slice, INSERTED) : result;
  LaneBox box = box_of_part(builder, type_rank(result), type_sizes(part), type_rank(part));
  Attr offsets = op_property(body, slice, "offsets");
  for (uint32_t i = 0; i < attr_length(offsets); i++) box.offsets[i] = attr_int64_at(offsets, i);
  return box;
}

Value inserted_slice_holding(const Builder *builder, Value vector, LaneBox box, int64_t least_rank) {
  const Body *body = builder->body;
  for (int step = 0; step < MOST_STEPS && defining_op(body, vector, OP_VECTOR_INSERT_STRIDED_SLICE); step++) {
    if (type_rank(op_operand_type(body, vector, INSERTED)) < least_rank) return 0;
    LaneBox filled = slice_box(builder, vector);
    bool apart = false, within = true;
    for (int64_t i = 0; i < box.rank; i++) {
      int64_t start = box.offsets[i] - filled.offsets[i], end = start + box.sizes[i];
      apart |= end <= 0 || start >= filled.sizes[i];
      within &= start >= 0 && end <= filled.sizes[i];
    }
    if (within) {
      for (int64_t i = 0; i < box.rank; i++) box.offsets[i] -= filled.offsets[i];
      return op_operand(body, vector, INSERTED);
    }
    if (!apart) return 0;
    vector = op_operand(body, vector, INSERT_DEST);
  }
  return 0;
}
