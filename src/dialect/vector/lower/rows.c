// Builds the ops that take vectors apart and put them together.
#include "dialect/vector/lower/rows.h"

static GivenProperty static_position(const Builder *builder, const int64_t *position, uint32_t count) {
  return PROPERTY("static_position", attr_integer_array(builder->body->context, 64, position, count));
}

Value vector_part(Builder *builder, Value vector, const int64_t *position, uint32_t count) {
  Type type = value_type(builder->body, vector);
  if (type->kind != TYPE_VECTOR || (!count && type_rank(type))) return vector;
  VectorShape shape = {.arena = builder->scratch};
  shape_add_from(&shape, type, count, type_rank(type));
  return BUILD(builder, OP_VECTOR_EXTRACT, .operands = {VALUES(vector)},
               .properties = {static_position(builder, position, count)},
               .types = TYPES(shape_vector_or_scalar(builder->body->context, &shape, type->type)));
}

Value vector_with_part(Builder *builder, Value vector, const int64_t *position, uint32_t count, Value part) {
  if (!count) return vector_broadcast(builder, part, value_type(builder->body, vector));
  return BUILD(builder, OP_VECTOR_INSERT, .operands = {VALUES(part, vector)},
               .properties = {static_position(builder, position, count)});
}

Value vector_broadcast(Builder *builder, Value value, Type type) {
  return value_type(builder->body, value) == type ? value : build_cast(builder, OP_VECTOR_BROADCAST, value, type);
}

Value vector_transposed(Builder *builder, Value vector, const int64_t *order) {
  Context *context = builder->body->context;
  Type type = value_type(builder->body, vector);
  VectorShape shape = {.arena = builder->scratch};
  bool moves = false;
  for (int64_t i = 0; i < rank_of(type); i++) {
    shape_add_from(&shape, type, order[i], order[i] + 1);
    moves |= order[i] != i;
  }
  if (!moves) return vector;
  return BUILD(builder, OP_VECTOR_TRANSPOSE, .operands = {VALUES(vector)},
               .types = TYPES(shape_vector(context, &shape, type->type)),
               .properties = {PROPERTY("permutation", attr_integer_array(context, 64, order, shape.sizes.count))});
}

Type vector_row_type(Context *context, Type vector, Type element) {
  int64_t last = type_rank(vector) - 1;
  return type_vector(context, element, 1, type_sizes(vector) + last, vector_scalable(vector) + last);
}

bool vector_can_unroll(Type vector, int64_t count) {
  for (int64_t i = 0; i < count; i++)
    if (vector_scalable(vector)[i]) return false;
  return true;
}

bool next_point(int64_t *point, const int64_t *sizes, uint32_t count) {
  while (count--) {
    if (++point[count] < sizes[count]) return true;
    point[count] = 0;
  }
  return false;
}
