// Simplifies vector.extract_strided_slice and insert_strided_slice. Their strides are all 1.
#include "dialect/vector/patterns/moves.h"

static Attr integer_list(const Builder *builder, const int64_t *numbers, uint32_t count) {
  Context *context = builder->body->context;
  Attr *items = ARENA_NEW(builder->scratch, Attr, count);
  for (uint32_t i = 0; i < count; i++)
    items[i] = attr_integer(context, type_signless(context, 64), numbers ? numbers[i] : 1);
  return attr_array(context, items, count);
}

static uint32_t listed_dimensions(const Body *body, Op slice) {
  return attr_length(op_property(body, slice, "offsets"));
}

// The op lists the first `listed` dimensions of the box, and the box has the whole of the others.
static Value build_slice(Builder *builder, Value vector, LaneBox box, uint32_t listed) {
  Type whole = value_type(builder->body, vector);
  Type part = type_vector(builder->body->context, whole->type, box.rank, box.sizes, vector_scalable(whole));
  return BUILD(builder, OP_VECTOR_EXTRACT_STRIDED_SLICE, .operands = {VALUES(vector)}, .types = TYPES(part),
               .properties = {PROPERTY("offsets", integer_list(builder, box.offsets, listed)),
                              PROPERTY("sizes", integer_list(builder, box.sizes, listed)),
                              PROPERTY("strides", integer_list(builder, NULL, listed))});
}

static bool slice_of_inserted_slice(Builder *builder, Op slice) {
  Body *body = builder->body;
  if (!operand_op(body, slice, 0, OP_VECTOR_INSERT_STRIDED_SLICE)) return false;
  LaneBox box = slice_box(builder, slice);
  Value source = inserted_slice_holding(builder, op_operand(body, slice, 0), box, box.rank);
  return source && replace_with_value(body, slice, build_slice(builder, source, box, listed_dimensions(body, slice)));
}

static bool slice_of_broadcast(Builder *builder, Op slice) {
  const Body *body = builder->body;
  Op broadcast = operand_op(body, slice, 0, OP_VECTOR_BROADCAST);
  if (!broadcast) return false;
  Value source = op_operand(body, broadcast, 0);
  Type from = value_type(body, source);
  if (!vector_broadcasts_to(from, value_type(body, slice))) {
    LaneBox box = slice_box(builder, slice);
    uint32_t added = (uint32_t)(box.rank - type_rank(from));
    box = (LaneBox){box.offsets + added, box.sizes + added, type_rank(from)};
    for (int64_t i = 0; i < box.rank; i++) {
      if (!is_unit_dimension(from, i)) continue;
      box.offsets[i] = 0;
      box.sizes[i] = 1;
    }
    source = build_slice(builder, source, box, listed_dimensions(body, slice) - added);
  }
  return replace_with_unary(builder, slice, OP_VECTOR_BROADCAST, source);
}

// A slice that is one whole row, plane or the like becomes an extract and a shape_cast.
static bool slice_as_extract(Builder *builder, Op slice) {
  const Body *body = builder->body;
  Type whole = op_operand_type(body, slice, 0);
  LaneBox box = slice_box(builder, slice);
  int64_t length = box.rank;
  while (length > 0 && box.sizes[length - 1] == type_sizes(whole)[length - 1]) length--;
  if (type_is_scalable(whole) || length == 0 || length == box.rank) return false;
  for (int64_t i = 0; i < length; i++)
    if (box.sizes[i] != 1) return false;
  while (length + 1 < listed_dimensions(body, slice) && box.sizes[length] == 1) length++;
  LanePosition position = new_position(builder, length);
  position.numbers = box.offsets;
  return replace_with_unary(builder, slice, OP_VECTOR_SHAPE_CAST,
                            build_subvector(builder, op_operand(body, slice, 0), position));
}

// The destination has those lanes already.
static bool insert_slice_unchanged(Builder *builder, Op insert) {
  Body *body = builder->body;
  Value part = op_operand(body, insert, INSERTED), dest = op_operand(body, insert, INSERT_DEST);
  bool same_splat = splat_source(body, part) && splat_source(body, part) == splat_source(body, dest);
  bool taken_there = defining_op(body, part, OP_VECTOR_EXTRACT_STRIDED_SLICE) && op_operand(body, part, 0) == dest &&
                     op_property(body, part, "offsets") == op_property(body, insert, "offsets");
  return (same_splat || taken_there) && replace_with_value(body, insert, dest);
}

const Pattern vector_strided_patterns[] = {
    PATTERN(OP_VECTOR_EXTRACT_STRIDED_SLICE, "strided_slice_whole", drop_if_same_type),
    PATTERN(OP_VECTOR_EXTRACT_STRIDED_SLICE, "strided_slice_of_inserted", slice_of_inserted_slice, LOOKS_FAR),
    PATTERN(OP_VECTOR_EXTRACT_STRIDED_SLICE, "strided_slice_of_broadcast", slice_of_broadcast),
    PATTERN(OP_VECTOR_EXTRACT_STRIDED_SLICE, "strided_slice_as_extract", slice_as_extract),
    PATTERN(OP_VECTOR_INSERT_STRIDED_SLICE, "insert_strided_whole", drop_if_same_type),
    PATTERN(OP_VECTOR_INSERT_STRIDED_SLICE, "insert_strided_unchanged", insert_slice_unchanged),
    {0},
};
