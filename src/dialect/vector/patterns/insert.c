// Simplifies vector.insert.
#include "dialect/vector/patterns/moves.h"
#include "ir/users.h"

// A longer vector is not taken apart into its lanes.
enum { MOST_LANES_SPLIT = 1024 };

static bool insert_at_constant(Builder *builder, Op insert) {
  const Body *body = builder->body;
  if (op_operand_count(body, insert) == INSERT_DEST + 1) return false;
  LanePosition position = op_lane_position(builder, insert);
  return fold_position(body, position, value_type(body, insert)) &&
         REPLACE(builder, insert, OP_VECTOR_INSERT,
                 .operands = {VALUES(op_operand(body, insert, INSERTED), op_operand(body, insert, INSERT_DEST)),
                              position_operands(builder, position)},
                 .properties = {position_property(builder, position)}, .attributes = op_attributes(body, insert));
}

static bool insert_over_insert(Builder *builder, Op insert) {
  Body *body = builder->body;
  Op earlier = operand_op(body, insert, INSERT_DEST, OP_VECTOR_INSERT);
  if (!earlier || op_property(body, earlier, "static_position") != op_property(body, insert, "static_position"))
    return false;
  ValueList operands = op_operands(builder, insert), others = op_operands(builder, earlier);
  if (!values_equal(values_from(operands, INSERT_DEST + 1), values_from(others, INSERT_DEST + 1))) return false;
  operands.items[INSERT_DEST] = others.items[INSERT_DEST];
  return others.items[INSERT_DEST] != earlier && replace_operands(builder, insert, operands);
}

static bool insert_as_broadcast(Builder *builder, Op insert) {
  const Body *body = builder->body;
  return same_lane_count(op_operand_type(body, insert, INSERTED), value_type(body, insert)) &&
         replace_with_unary(builder, insert, OP_VECTOR_BROADCAST, op_operand(body, insert, INSERTED));
}

static bool insert_splat_in_splat(Builder *builder, Op insert) {
  const Body *body = builder->body;
  Value scalar = splat_source(body, op_operand(body, insert, INSERTED));
  return scalar && scalar == splat_source(body, op_operand(body, insert, INSERT_DEST)) &&
         replace_with_unary(builder, insert, OP_VECTOR_BROADCAST, scalar);
}

typedef struct {
  Value value;
  int64_t first_lane, lane_count;
} Piece;
typedef VEC(Piece) PieceList;

// What the chain that ends at `last` inserts, latest first. None if it goes on, or if a link is shared or dynamic.
static PieceList chain_pieces(const Builder *builder, Op last) {
  Body *body = builder->body;
  PieceList pieces = {0};
  FOR_EACH_USE (use, body, last)
    if (op_kind(body, use.user) == OP_VECTOR_INSERT && use.index == INSERT_DEST) return pieces;
  for (Op link = last; link; link = operand_op(body, link, INSERT_DEST, OP_VECTOR_INSERT)) {
    LanePosition position = op_lane_position(builder, link);
    Piece piece = {op_operand(body, link, INSERTED), 0, type_element_count(op_operand_type(body, link, INSERTED))};
    if (!position_is_known(position) || (link != last && value_uses(body, link) != 1) ||
        piece.lane_count > MOST_LANES_SPLIT)
      return (PieceList){0};
    piece.first_lane = position_lane(position, value_type(body, last));
    VEC_PUSH(builder->scratch, pieces, piece);
  }
  return pieces;
}

// How many of the pieces it takes to fill every lane; 0 if they do not.
static uint32_t pieces_to_fill(const Builder *builder, PieceList pieces, int64_t lane_count) {
  int64_t offered = 0, empty = lane_count;
  for (uint32_t i = 0; i < pieces.count; i++) offered += pieces.items[i].lane_count;
  if (offered < lane_count) return 0;
  bool *filled = ARENA_NEW(builder->scratch, bool, lane_count);
  for (uint32_t i = 0; i < pieces.count; i++) {
    for (int64_t j = 0; j < pieces.items[i].lane_count; j++) {
      empty -= !filled[pieces.items[i].first_lane + j];
      filled[pieces.items[i].first_lane + j] = true;
    }
    if (!empty) return i + 1;
  }
  return 0;
}

static bool inserts_as_from_elements(Builder *builder, Op last) {
  Type type = value_type(builder->body, last);
  int64_t count = type_element_count(type);
  if (type_is_scalable(type) || count > INT32_MAX) return false;
  PieceList pieces = chain_pieces(builder, last);
  uint32_t needed = pieces.count ? pieces_to_fill(builder, pieces, count) : 0;
  if (!needed) return false;
  ValueList elements = {ARENA_NEW(builder->scratch, Value, count), (uint32_t)count, (uint32_t)count};
  while (needed-- > 0) {
    Piece piece = pieces.items[needed];
    bool is_vector = value_type(builder->body, piece.value)->kind == TYPE_VECTOR;
    Value first = is_vector ? build_to_elements(builder, piece.value) : piece.value;
    for (uint32_t i = 0; i < piece.lane_count; i++) elements.items[piece.first_lane + i] = op_result(first, i);
  }
  return REPLACE(builder, last, OP_VECTOR_FROM_ELEMENTS, .operands = {elements});
}

const Pattern vector_insert_patterns[] = {
    PATTERN(OP_VECTOR_INSERT, "insert_whole", drop_if_same_type),
    PATTERN(OP_VECTOR_INSERT, "insert_at_constant", insert_at_constant),
    PATTERN(OP_VECTOR_INSERT, "insert_over_insert", insert_over_insert),
    PATTERN(OP_VECTOR_INSERT, "insert_as_broadcast", insert_as_broadcast),
    PATTERN(OP_VECTOR_INSERT, "insert_splat_in_splat", insert_splat_in_splat),
    PATTERN(OP_VECTOR_INSERT, "inserts_as_from_elements", inserts_as_from_elements, LOOKS_FAR | COVERS_RUN),
    {0},
};
