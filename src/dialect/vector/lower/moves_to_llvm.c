// Lowers the ops that move lanes. In the llvm dialect a vector is arrays of rows, and one of rank 0 is a row of one
// lane.
#include "dialect/llvm/build.h"
#include "dialect/vector/lower/rows.h"

static Type result_type(const Builder *builder, Op op) {
  return converted_type(builder, value_type(builder->body, op));
}
static bool replace_with_one(Builder *builder, Op op, Value value) {
  return replace_converted(builder, op, VALUES(value));
}

// Any lanes, from any rows

typedef struct {
  Value row; // 0 for poison
  int64_t lane;
} LaneSource;

// Puts the lanes that come from the same row as lane `first` into the result, and clears them in `sources`.
static Value take_from_row(Builder *builder, Value result, LaneSource *sources, uint32_t count, uint32_t first) {
  Value row = sources[first].row;
  int64_t *taken = ARENA_NEW(builder->scratch, int64_t, 2 * (size_t)count), *blend = taken + count;
  uint32_t lanes = 0, in_place = 0;
  for (uint32_t i = 0; i < count; i++) {
    bool takes = sources[i].row == row;
    taken[i] = takes ? sources[i].lane : -1;
    blend[i] = takes ? count + i : i;
    lanes += takes, in_place += taken[i] == i;
    if (takes) sources[i].row = 0;
  }
  if (in_place == count && value_type(builder->body, row) == value_type(builder->body, result)) return row;
  if (type_is_scalable(value_type(builder->body, row)) || type_is_scalable(value_type(builder->body, result)))
    fail_as(FAILURE_UNSUPPORTED, builder->position, "LLVM cannot move the lanes of a scalable vector in this way");
  if (lanes == 1) {
    Value lane = llvm_lane(builder, row, llvm_index(builder, taken[first]));
    return llvm_with_lane(builder, result, llvm_index(builder, first), lane);
  }
  Value placed = llvm_shuffle(builder, row, row, taken, count);
  return op_kind(builder->body, result) == OP_LLVM_POISON ? placed
                                                          : llvm_shuffle(builder, result, placed, blend, count);
}

static Value gather_row(Builder *builder, Type type, LaneSource *sources, uint32_t count) {
  bool is_splat = sources[0].row && !type_is_scalable(value_type(builder->body, sources[0].row)) &&
                  (count > 1 || type_is_scalable(type));
  for (uint32_t i = 1; i < count; i++)
    is_splat &= sources[i].row == sources[0].row && sources[i].lane == sources[0].lane;
  if (is_splat)
    return llvm_splat(builder, type, llvm_lane(builder, sources[0].row, llvm_index(builder, sources[0].lane)));
  Value result = llvm_poison(builder, type);
  for (uint32_t i = 0; i < count; i++)
    if (sources[i].row) result = take_from_row(builder, result, sources, count, i);
  return result;
}

typedef struct {
  const Body *body;
  Op op;
  uint32_t result;
  Type type;      // of that result
  Attr list;      // the op's offsets, order or mask
  int64_t *point; // of a lane in the result
  int64_t number; // of the same, in row-major order
  int64_t *from;  // to be set to the point in an operand
} Move;

enum { NOWHERE = -1 };

static int shape_cast_source(const Move *move) {
  Type source = op_operand_type(move->body, move->op, 0);
  for (int64_t i = type_rank(source), rest = move->number; i--; rest /= type_sizes(source)[i])
    move->from[i] = rest % type_sizes(source)[i];
  return 0;
}

static int inserted_slice_source(const Move *move) {
  Type part = op_operand_type(move->body, move->op, INSERTED);
  int64_t rank = type_rank(move->type), leading = rank - type_rank(part);
  for (int64_t i = 0; i < rank; i++) {
    int64_t inside = move->point[i] - attr_int64_at(move->list, (uint32_t)i);
    if (inside < 0 || inside >= (i < leading ? 1 : type_sizes(part)[i - leading])) {
      memcpy(move->from, move->point, (size_t)rank * sizeof *move->from);
      return INSERT_DEST;
    }
    if (i >= leading) move->from[i - leading] = inside;
  }
  return INSERTED;
}

// Returns which operand the lane comes from.
static int source_of(const Move *move) {
  Type source = op_operand_type(move->body, move->op, 0);
  int64_t rank = type_rank(move->type), last = rank - 1, *from = move->from;
  const int64_t *point = move->point;
  memcpy(from, point, (size_t)rank * sizeof *from);
  switch (op_kind(move->body, move->op)) {
  case OP_VECTOR_SHAPE_CAST: return shape_cast_source(move);
  case OP_VECTOR_INSERT_STRIDED_SLICE: return inserted_slice_source(move);
  case OP_VECTOR_BROADCAST:
    for (int64_t i = 0; i < type_rank(source); i++)
      from[i] = type_sizes(source)[i] == 1 ? 0 : point[rank - type_rank(source) + i];
    return 0;
  case OP_VECTOR_TRANSPOSE:
    for (uint32_t i = 0; i < rank; i++) from[attr_int64_at(move->list, i)] = point[i];
    return 0;
  case OP_VECTOR_EXTRACT_STRIDED_SLICE:
    for (uint32_t i = 0; i < attr_length(move->list); i++) from[i] += attr_int64_at(move->list, i);
    return 0;
  case OP_VECTOR_INTERLEAVE: from[last] /= 2; return (int)(point[last] % 2);
  case OP_VECTOR_DEINTERLEAVE: from[last] = 2 * point[last] + move->result; return 0;
  default: {
    int64_t taken = attr_int64_at(move->list, (uint32_t)point[0]),
            first = type_rank(source) ? type_sizes(source)[0] : 1;
    from[0] = taken < first ? taken : taken - first;
    return taken == POISON_POSITION ? NOWHERE : taken >= first;
  }
  }
}

static LaneSource lane_source(const Move *move, const ValueList *operands) {
  int operand = source_of(move);
  if (operand == NOWHERE) return (LaneSource){0};
  Type type = op_operand_type(move->body, move->op, (uint32_t)operand);
  ENSURE(operands[operand].items);
  int64_t row = 0, rank = type_rank(type);
  for (int64_t i = 0; i + 1 < rank; i++) row = row * type_sizes(type)[i] + move->from[i];
  return (LaneSource){operands[operand].items[row], rank ? move->from[rank - 1] : 0};
}

static Value move_into_result(Builder *builder, Move move, const ValueList *operands) {
  Type whole = converted_type(builder, move.type), type = llvm_row_type(whole);
  uint32_t length = (uint32_t)type_sizes(type)[0];
  ValueList rows = new_value_list(builder, unrolled_count(builder, type_element_count(move.type)) / length);
  LaneSource *sources = ARENA_NEW(builder->scratch, LaneSource, length);
  move.point = ARENA_NEW(builder->scratch, int64_t, type_rank(move.type) + 1);
  move.from = ARENA_NEW(builder->scratch, int64_t,
                        type_rank(move.type) + type_rank(op_operand_type(move.body, move.op, 0)) + 1);
  for (uint32_t row = 0; row < rows.count; row++) {
    for (uint32_t i = 0; i < length; i++, move.number++) {
      sources[i] = lane_source(&move, operands);
      next_point(move.point, type_sizes(move.type), (uint32_t)type_rank(move.type));
    }
    rows.items[row] = gather_row(builder, type, sources, length);
  }
  return llvm_from_leaves(builder, whole, rows);
}

static bool lower_move(Builder *builder, Op op) {
  const Body *body = builder->body;
  OpKind kind = op_kind(body, op);
  ValueList operands[2] = {{0}}, results = op_results(builder, op);
  for (uint32_t i = 0; i < op_operand_count(body, op); i++)
    operands[i] = llvm_leaves(builder, converted_operand(builder, op, i));
  Attr list = op_property(body, op,
                          kind == OP_VECTOR_TRANSPOSE ? "permutation"
                          : kind == OP_VECTOR_SHUFFLE ? "mask"
                                                      : "offsets");
  for (uint32_t i = 0; i < results.count; i++)
    results.items[i] =
        move_into_result(builder, (Move){body, op, i, op_result_type(body, op, i), .list = list}, operands);
  return replace_converted(builder, op, results);
}

// Scalars

static Value splat_rows(Builder *builder, Type type, Value scalar) {
  ValueList rows = new_value_list(builder, llvm_leaf_types(builder, type).count);
  for (uint32_t i = 0; i < rows.count; i++)
    rows.items[i] = i ? rows.items[0] : llvm_splat(builder, llvm_row_type(type), scalar);
  return llvm_from_leaves(builder, type, rows);
}

static bool lower_splat(Builder *builder, Op op) {
  return op_operand_type(builder->body, op, 0)->kind != TYPE_VECTOR &&
         replace_with_one(builder, op,
                          splat_rows(builder, result_type(builder, op), converted_operand(builder, op, 0)));
}

static bool lower_from_elements(Builder *builder, Op op) {
  Type type = result_type(builder, op), row = llvm_row_type(type);
  uint32_t length = (uint32_t)type_sizes(row)[0];
  ValueList lanes = converted_values(builder, op_operands(builder, op)),
            rows = new_value_list(builder, lanes.count / length);
  for (uint32_t i = 0; i < lanes.count; i++) {
    Value *filled = &rows.items[i / length], position = llvm_index(builder, i % length);
    *filled = llvm_with_lane(builder, *filled ? *filled : llvm_poison(builder, row), position, lanes.items[i]);
  }
  return replace_with_one(builder, op, llvm_from_leaves(builder, type, rows));
}

static bool lower_to_elements(Builder *builder, Op op) {
  ValueList rows = llvm_leaves(builder, converted_operand(builder, op, 0)), lanes = op_results(builder, op);
  uint32_t length = lanes.count / rows.count;
  for (uint32_t i = 0; i < lanes.count; i++)
    lanes.items[i] = llvm_lane(builder, rows.items[i / length], llvm_index(builder, i % length));
  return replace_converted(builder, op, lanes);
}

// Positions

// A vector of one lane may stand for that lane, and the other way round.
static Value as_type(Builder *builder, Value value, Type type) {
  if (value_type(builder->body, value) == type) return value;
  Value lane = llvm_leaves(builder, value).items[0];
  if (value_type(builder->body, lane)->kind == TYPE_VECTOR) lane = llvm_lane(builder, lane, llvm_index(builder, 0));
  return llvm_row_type(type)->kind == TYPE_VECTOR ? splat_rows(builder, type, lane) : lane;
}

static LanePosition position_from(LanePosition position, uint32_t first) {
  return (LanePosition){position.numbers + first, position.values + first, position.length - first};
}

// Returns the part of `whole` at the position; or, given a `part`, `whole` with that in its place. Arrays take only
// constant indices, so any other chooses among all of their members.
static Value reach(Builder *builder, Value whole, LanePosition position, Value part) {
  Type type = value_type(builder->body, whole);
  if (!position.length) return part ? as_type(builder, part, type) : whole;
  Value index = position.values[0] ? converted(builder, position.values[0]) : 0;
  if (type->kind == TYPE_VECTOR) {
    if (!index) index = llvm_index(builder, position.numbers[0]);
    return part ? llvm_with_lane(builder, whole, index, as_type(builder, part, type->type))
                : llvm_lane(builder, whole, index);
  }
  Member member = {whole, position.numbers, 0};
  for (Type inner = type;
       member.depth < position.length && !position.values[member.depth] && inner->kind != TYPE_VECTOR;
       inner = inner->type)
    member.depth++;
  if (member.depth) {
    Value inside = reach(builder, llvm_member_at(builder, member), position_from(position, member.depth), part);
    return part ? llvm_with_member(builder, member, inside) : inside;
  }
  Value result = part ? whole : 0;
  for (int64_t i = 0; i < unrolled_count(builder, type->number); i++) {
    Value old = llvm_member(builder, whole, i), inside = reach(builder, old, position_from(position, 1), part);
    Value is_here = llvm_compare(builder, CMPI_EQ, index, llvm_index(builder, i));
    if (part)
      result = llvm_with_member(builder, (Member){result, &i, 1}, llvm_select(builder, is_here, inside, old));
    else
      result = i ? llvm_select(builder, is_here, inside, result) : inside;
  }
  return result;
}

static bool lower_position(Builder *builder, Op op) {
  LanePosition position = op_lane_position(builder, op);
  Type type = result_type(builder, op);
  for (uint32_t i = 0; i < position.length; i++)
    if (position.numbers[i] == POISON_POSITION) return replace_with_one(builder, op, llvm_poison(builder, type));
  bool inserts = op_kind(builder->body, op) == OP_VECTOR_INSERT;
  Value whole = converted_operand(builder, op, inserts), part = inserts ? converted_operand(builder, op, INSERTED) : 0;
  return replace_with_one(builder, op, as_type(builder, reach(builder, whole, position, part), type));
}

// Scalable vectors

static bool lower_scalable_part(Builder *builder, Op op) {
  bool inserts = op_kind(builder->body, op) == OP_VECTOR_SCALABLE_INSERT;
  ValueList operands = converted_values(builder, op_operands(builder, op));
  return replace_with_one(builder, op,
                          BUILD(builder, inserts ? OP_LLVM_VECTOR_INSERT : OP_LLVM_VECTOR_EXTRACT, .like = op,
                                .types = TYPES(result_type(builder, op)),
                                .operands = {inserts ? VALUES(operands.items[1], operands.items[0]) : operands}));
}

static void interleave_row(Builder *builder, Op op, ValueList operands, TypeList types, Value *results) {
  if (op_kind(builder->body, op) == OP_VECTOR_INTERLEAVE) {
    results[0] = build_lanes(builder, OP_LLVM_INTERLEAVE2, 0, types.items[0], operands);
    return;
  }
  Value pair =
      build_lanes(builder, OP_LLVM_DEINTERLEAVE2, 0, llvm_struct(builder->body->context, types.items, 2), operands);
  for (int64_t i = 0; i < 2; i++) results[i] = llvm_member(builder, pair, i);
}

static bool lower_interleaving(Builder *builder, Op op) {
  return type_is_scalable(value_type(builder->body, op)) ? llvm_replace_by_rows(builder, op, interleave_row)
                                                         : lower_move(builder, op);
}

const Pattern vector_moves_to_llvm[] = {
    PATTERN(OP_VECTOR_BROADCAST, "splat_to_llvm", lower_splat),
    PATTERN(OP_VECTOR_BROADCAST, "move_to_shuffles", lower_move),
    PATTERN(OP_VECTOR_SHAPE_CAST, "move_to_shuffles", lower_move),
    PATTERN(OP_VECTOR_TRANSPOSE, "move_to_shuffles", lower_move),
    PATTERN(OP_VECTOR_SHUFFLE, "move_to_shuffles", lower_move),
    PATTERN(OP_VECTOR_EXTRACT_STRIDED_SLICE, "move_to_shuffles", lower_move),
    PATTERN(OP_VECTOR_INSERT_STRIDED_SLICE, "move_to_shuffles", lower_move),
    PATTERN(OP_VECTOR_INTERLEAVE, "move_to_shuffles", lower_interleaving),
    PATTERN(OP_VECTOR_DEINTERLEAVE, "move_to_shuffles", lower_interleaving),
    PATTERN(OP_VECTOR_FROM_ELEMENTS, "elements_to_llvm", lower_from_elements),
    PATTERN(OP_VECTOR_TO_ELEMENTS, "elements_to_llvm", lower_to_elements),
    PATTERN(OP_VECTOR_EXTRACT, "position_to_llvm", lower_position),
    PATTERN(OP_VECTOR_INSERT, "position_to_llvm", lower_position),
    PATTERN(OP_VECTOR_SCALABLE_EXTRACT, "scalable_part_to_llvm", lower_scalable_part),
    PATTERN(OP_VECTOR_SCALABLE_INSERT, "scalable_part_to_llvm", lower_scalable_part),
    {0},
};
