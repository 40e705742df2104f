// Simplifies vector.extract, above all by following its lanes back through the ops that only move them.
#include "dialect/vector/patterns/moves.h"

// Where the lanes of an extract's result are to be found.
typedef struct {
  Value source;
  LanePosition position;
  Type result;
  int steps_left;
} Trace;

// An extract may give a scalar for a vector of one lane, or the reverse. Such ops are left alone.
static bool gives_what_is_there(const Body *body, Op extract) {
  uint32_t length = attr_length(op_property(body, extract, "static_position"));
  return length + rank_of(value_type(body, extract)) == type_rank(op_operand_type(body, extract, 0));
}

static bool move_to(Trace *trace, Value source, LanePosition position) {
  trace->source = source;
  trace->position = position;
  return true;
}

// Each of these moves the trace to an operand of the op that gives its source, if it can.

static bool through_extract(const Builder *builder, Trace *trace) {
  LanePosition outer = op_lane_position(builder, trace->source), inner = trace->position;
  if (!position_is_known(outer) || !gives_what_is_there(builder->body, trace->source)) return false;
  LanePosition joined = new_position(builder, outer.length + inner.length);
  for (uint32_t i = 0; i < joined.length; i++)
    joined.numbers[i] = i < outer.length ? outer.numbers[i] : inner.numbers[i - outer.length];
  return move_to(trace, op_operand(builder->body, trace->source, 0), joined);
}

// `at` has an item for each dimension: a position, or -1 - i for dimension i of the result.
static bool move_if_in_order(const Builder *builder, Trace *trace, Value source, const int64_t *at) {
  int64_t kept = rank_of(trace->result), length = rank_of(value_type(builder->body, source)) - kept;
  if (length < 0 || source == trace->source) return false;
  for (int64_t i = 0; i < kept; i++)
    if (at[length + i] != -1 - i) return false;
  LanePosition position = new_position(builder, length);
  for (int64_t i = 0; i < length; i++) position.numbers[i] = at[i];
  return move_to(trace, source, position);
}

// These go together, since one transpose may undo what another does to the dimensions of the result.
static bool through_inserts_and_transposes(const Builder *builder, Trace *trace) {
  const Body *body = builder->body;
  Value source = trace->source;
  int64_t rank = type_rank(value_type(body, source)), length = trace->position.length;
  int64_t *at = ARENA_NEW(builder->scratch, int64_t, rank);
  for (int64_t i = 0; i < rank; i++) at[i] = i < length ? trace->position.numbers[i] : length - 1 - i;
  for (; trace->steps_left > 0; trace->steps_left--) {
    if (defining_op(body, source, OP_VECTOR_TRANSPOSE)) {
      Attr permutation = op_property(body, source, "permutation");
      int64_t *before = ARENA_NEW(builder->scratch, int64_t, rank);
      for (uint32_t i = 0; i < rank; i++) before[attr_int64_at(permutation, i)] = at[i];
      at = before;
      source = op_operand(body, source, 0);
      continue;
    }
    if (!defining_op(body, source, OP_VECTOR_INSERT)) return move_if_in_order(builder, trace, source, at);
    Attr filled = op_property(body, source, "static_position");
    bool apart = false, within = true;
    for (uint32_t i = 0; i < attr_length(filled) && !apart; i++) {
      int64_t number = attr_int64_at(filled, i);
      within &= number >= 0 && number == at[i];
      apart = number >= 0 && at[i] >= 0 && number != at[i];
    }
    if (!apart)
      return within && move_if_in_order(builder, trace, op_operand(body, source, INSERTED), at + attr_length(filled));
    source = op_operand(body, source, INSERT_DEST);
  }
  return false;
}

static bool through_broadcast(const Builder *builder, Trace *trace) {
  Value source = broadcast_source(builder->body, trace->source);
  if (!source) return false;
  Type from = value_type(builder->body, source);
  if (!same_last_dimensions(from, trace->result, rank_of(trace->result))) return false;
  LanePosition position = new_position(builder, rank_of(from) - rank_of(trace->result));
  for (uint32_t i = 0, added = trace->position.length - position.length; i < position.length; i++) {
    if (is_unit_dimension(from, i)) continue;
    position.numbers[i] = trace->position.numbers[added + i];
    position.values[i] = trace->position.values[added + i];
  }
  return move_to(trace, source, position);
}

static bool through_shuffle(const Builder *builder, Trace *trace) {
  const Body *body = builder->body;
  Type first = op_operand_type(body, trace->source, 0);
  if (type_rank(first) != 1) return false;
  int64_t lane = attr_int64_at(op_property(body, trace->source, "mask"), (uint32_t)trace->position.numbers[0]);
  bool in_second = lane >= type_sizes(first)[0];
  LanePosition position = new_position(builder, 1);
  position.numbers[0] = in_second ? lane - type_sizes(first)[0] : lane;
  return move_to(trace, op_operand(body, trace->source, in_second), position);
}

static bool through_shape_cast(const Builder *builder, Trace *trace) {
  const Body *body = builder->body;
  Type from = op_operand_type(body, trace->source, 0), to = value_type(body, trace->source);
  int64_t kept = rank_of(trace->result);
  if (!same_last_dimensions(from, to, kept) || type_element_count(to) == INT64_MAX) return false;
  LanePosition position = new_position(builder, type_rank(from) - kept);
  int64_t item = position_lane(trace->position, to) / type_element_count(trace->result);
  // Only the size of the first dimension has no bearing on where a lane is.
  for (uint32_t i = 1; i < trace->position.length; i++)
    if (vector_scalable(to)[i]) return false;
  for (uint32_t i = position.length; i-- > 0; item /= type_sizes(from)[i]) {
    if (i && vector_scalable(from)[i]) return false;
    position.numbers[i] = item % type_sizes(from)[i];
  }
  return move_to(trace, op_operand(body, trace->source, 0), position);
}

static bool through_slice(const Builder *builder, Trace *trace) {
  Value source = op_operand(builder->body, trace->source, 0);
  if (!same_last_dimensions(value_type(builder->body, source), trace->result, rank_of(trace->result))) return false;
  LanePosition position = new_position(builder, trace->position.length);
  LaneBox box = slice_box(builder, trace->source);
  for (uint32_t i = 0; i < position.length; i++) position.numbers[i] = box.offsets[i] + trace->position.numbers[i];
  return move_to(trace, source, position);
}

static bool through_inserted_slices(const Builder *builder, Trace *trace) {
  LaneBox box = position_box(builder, trace->position, value_type(builder->body, trace->source));
  Value source = inserted_slice_holding(builder, trace->source, box, rank_of(trace->result));
  if (!source) return false;
  int64_t rank = type_rank(value_type(builder->body, source));
  LanePosition position = new_position(builder, rank - rank_of(trace->result));
  position.numbers = box.offsets + box.rank - rank;
  return move_to(trace, source, position);
}

static bool through_from_elements(const Builder *builder, Trace *trace) {
  if (trace->result->kind == TYPE_VECTOR) return false;
  int64_t lane = position_lane(trace->position, value_type(builder->body, trace->source));
  return move_to(trace, op_operand(builder->body, trace->source, (uint32_t)lane), new_position(builder, 0));
}

static bool has_arrived(const Body *body, const Trace *trace) {
  return value_type(body, trace->source) == trace->result;
}

static bool step_back(const Builder *builder, Trace *trace) {
  if (has_arrived(builder->body, trace)) return false;
  // It has come through a shuffle's poison lane, and the extract that it leaves will fold.
  if (trace->position.length && trace->position.numbers[0] == POISON_POSITION) return false;
  if (through_broadcast(builder, trace)) return true;
  if (!position_is_known(trace->position)) return false;
  switch (op_kind(builder->body, trace->source)) {
  case OP_VECTOR_EXTRACT: return through_extract(builder, trace);
  case OP_VECTOR_INSERT:
  case OP_VECTOR_TRANSPOSE: return through_inserts_and_transposes(builder, trace);
  case OP_VECTOR_SHUFFLE: return through_shuffle(builder, trace);
  case OP_VECTOR_SHAPE_CAST: return through_shape_cast(builder, trace);
  case OP_VECTOR_EXTRACT_STRIDED_SLICE: return through_slice(builder, trace);
  case OP_VECTOR_INSERT_STRIDED_SLICE: return through_inserted_slices(builder, trace);
  case OP_VECTOR_FROM_ELEMENTS: return through_from_elements(builder, trace);
  default: return false;
  }
}

static bool replace_with_extract(Builder *builder, Op extract, Value source, LanePosition position) {
  return REPLACE(
      builder, extract, OP_VECTOR_EXTRACT, .operands = {VALUES(source), position_operands(builder, position)},
      .properties = {position_property(builder, position)}, .attributes = op_attributes(builder->body, extract));
}

static bool extract_at_constant(Builder *builder, Op extract) {
  const Body *body = builder->body;
  if (op_operand_count(body, extract) == 1) return false;
  LanePosition position = op_lane_position(builder, extract);
  return fold_position(body, position, op_operand_type(body, extract, 0)) &&
         replace_with_extract(builder, extract, op_operand(body, extract, 0), position);
}

// A trace that does not end is not followed in part: the next try would go on with it, even round a cycle.
static bool extract_from_origin(Builder *builder, Op extract) {
  Body *body = builder->body;
  Value source = op_operand(body, extract, 0);
  if (!gives_what_is_there(body, extract)) return false;
  Trace trace = {source, op_lane_position(builder, extract), value_type(body, extract), MOST_STEPS};
  while (step_back(builder, &trace))
    if (--trace.steps_left <= 0) return false;
  if (has_arrived(body, &trace)) return replace_with_value(body, extract, trace.source);
  return trace.source != source && replace_with_extract(builder, extract, trace.source, trace.position);
}

static bool extract_of_broadcast(Builder *builder, Op extract) {
  const Body *body = builder->body;
  Value source = broadcast_source(body, op_operand(body, extract, 0));
  return source && gives_what_is_there(body, extract) && value_type(body, extract)->kind == TYPE_VECTOR &&
         vector_broadcasts_to(value_type(body, source), value_type(body, extract)) &&
         replace_with_unary(builder, extract, OP_VECTOR_BROADCAST, source);
}

static bool extract_all_of_shape_cast(Builder *builder, Op extract) {
  const Body *body = builder->body;
  Op cast = operand_op(body, extract, 0, OP_VECTOR_SHAPE_CAST);
  return cast && same_lane_count(value_type(body, cast), value_type(body, extract)) &&
         replace_with_unary(builder, extract, OP_VECTOR_SHAPE_CAST, op_operand(body, cast, 0));
}

static bool extract_of_from_elements(Builder *builder, Op extract) {
  const Body *body = builder->body;
  Op elements = operand_op(body, extract, 0, OP_VECTOR_FROM_ELEMENTS);
  if (!elements || value_type(body, extract)->kind != TYPE_VECTOR) return false;
  LanePosition position = op_lane_position(builder, extract);
  if (!position_is_known(position)) return false;
  ValueList taken = {0};
  int64_t first = position_lane(position, value_type(body, elements));
  for (int64_t i = 0, count = type_element_count(value_type(body, extract)); i < count; i++)
    VEC_PUSH(builder->scratch, taken, op_operand(body, elements, (uint32_t)(first + i)));
  return REPLACE(builder, extract, OP_VECTOR_FROM_ELEMENTS, .operands = {taken});
}

const Pattern vector_extract_patterns[] = {
    PATTERN(OP_VECTOR_EXTRACT, "extract_at_constant", extract_at_constant),
    PATTERN(OP_VECTOR_EXTRACT, "extract_from_origin", extract_from_origin, LOOKS_FAR),
    PATTERN(OP_VECTOR_EXTRACT, "extract_of_broadcast", extract_of_broadcast),
    PATTERN(OP_VECTOR_EXTRACT, "extract_all_of_shape_cast", extract_all_of_shape_cast),
    PATTERN(OP_VECTOR_EXTRACT, "extract_of_from_elements", extract_of_from_elements),
    {0},
};
