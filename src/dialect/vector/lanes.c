// Verifies the vector ops that only move lanes. Once one passes, every static position that it has is in range or is
// POISON_POSITION, and its types agree with it.
#include "dialect/common/index_list.h"
#include "dialect/vector/hooks.h"

// Casts

void vector_verify_broadcast(Verifier *verifier, const Body *body, Op op) {
  Type from = op_operand_type(body, op, 0), to = value_type(body, op);
  if (from->kind != TYPE_VECTOR) {
    vector_require_type(verifier, "a vector, or a source", from, to->type);
    return;
  }
  vector_require_same_element(verifier, from, to);
  REQUIRE(verifier, vector_broadcasts_to(from, to), "cannot stretch %s to %s", verify_text(verifier, from),
          verify_text(verifier, to));
}

void vector_verify_shape_cast(Verifier *verifier, const Body *body, Op op) {
  Type from = op_operand_type(body, op, 0), to = value_type(body, op);
  vector_require_same_element(verifier, from, to);
  REQUIRE(verifier, type_element_count(from) == type_element_count(to) && scalable_count(from) == scalable_count(to),
          "needs as many lanes in %s as in %s", verify_text(verifier, to), verify_text(verifier, from));
}

void vector_verify_bitcast(Verifier *verifier, const Body *body, Op op) {
  Type from = op_operand_type(body, op, 0), to = value_type(body, op);
  int64_t rank = type_rank(from);
  bool alike = rank == type_rank(to) && scalable_count(from) == scalable_count(to);
  for (int64_t i = 0; alike && i + 1 < rank; i++) alike = same_dimension(from, i, to, i);
  REQUIRE(verifier, alike, "may change only the size of the last dimension");
  REQUIRE(verifier, minor_bits(from) == minor_bits(to), "needs as many bits in %s as in %s", verify_text(verifier, to),
          verify_text(verifier, from));
}

// One position

// Returns the type of what stands there.
static Type verify_position(Verifier *verifier, const Body *body, Op op, Type vector) {
  Attr position = op_property(body, op, "static_position");
  uint32_t length = attr_length(position);
  REQUIRE(verifier, length <= type_rank(vector), "has %u positions for %s", length, verify_text(verifier, vector));
  for (uint32_t i = 0; i < length; i++) {
    int64_t at = attr_int64_at(position, i);
    REQUIRE(verifier, at == DYNAMIC || (at >= POISON_POSITION && at < type_sizes(vector)[i]),
            "has position %lld, outside dimension %u of %s", (long long)at, i, verify_text(verifier, vector));
  }
  verify_index_list(verifier, op_index_list(body, op, "dynamic_position", "static_position"), "positions");
  if (length == type_rank(vector)) return vector->type;
  return type_vector(body->context, vector->type, type_rank(vector) - length, type_sizes(vector) + length,
                     vector_scalable(vector) + length);
}

void vector_verify_extract(Verifier *verifier, const Body *body, Op op) {
  Type part = verify_position(verifier, body, op, op_operand_type(body, op, 0)), result = value_type(body, op);
  // A scalar and a vector of that one lane may stand for each other.
  Type vector = result->kind == TYPE_VECTOR ? result : part, scalar = result->kind == TYPE_VECTOR ? part : result;
  if (vector->kind == TYPE_VECTOR && vector->type == scalar && type_rank(vector) == 1 && type_sizes(vector)[0] == 1 &&
      !type_is_scalable(vector))
    return;
  vector_require_type(verifier, "a result", result, part);
}

void vector_verify_insert(Verifier *verifier, const Body *body, Op op) {
  Type part = verify_position(verifier, body, op, value_type(body, op));
  vector_require_type(verifier, "a value", op_operand_type(body, op, 0), part);
}

static void verify_scalable_position(Verifier *verifier, Attr position, Type part, Type whole) {
  vector_require_same_element(verifier, part, whole);
  REQUIRE(verifier, attr_int64(position) >= 0 && attr_int64(position) % type_sizes(part)[0] == 0,
          "needs a position that is a multiple of the length of %s", verify_text(verifier, part));
}

void vector_verify_scalable_extract(Verifier *verifier, const Body *body, Op op) {
  verify_scalable_position(verifier, op_property(body, op, "pos"), value_type(body, op), op_operand_type(body, op, 0));
}

void vector_verify_scalable_insert(Verifier *verifier, const Body *body, Op op) {
  verify_scalable_position(verifier, op_property(body, op, "pos"), op_operand_type(body, op, 0), value_type(body, op));
}

// Every lane

static void verify_lane_count(Verifier *verifier, uint32_t count, Type vector) {
  REQUIRE(verifier, count == type_element_count(vector), "has %u elements for %s", count,
          verify_text(verifier, vector));
}

void vector_verify_from_elements(Verifier *verifier, const Body *body, Op op) {
  verify_lane_count(verifier, op_operand_count(body, op), value_type(body, op));
}

void vector_verify_to_elements(Verifier *verifier, const Body *body, Op op) {
  verify_lane_count(verifier, op_result_count(body, op), op_operand_type(body, op, 0));
}

// The vector that a directive's first part has read.
static Type parsed_vector(const OpState *state, const ParsedPart parts[]) {
  Type type = parts[0].types->items[0];
  if (type->kind != TYPE_VECTOR) fail_at(state->position, "'%s' op needs a vector operand", state->schema->row->name);
  return type;
}

void vector_infer_element_types(Parser *parser, OpState *state, ParsedPart parts[]) {
  enum { MOST_RESULTS = 1 << 20 }; // or a short type could ask for any amount of memory
  Type vector = parsed_vector(state, parts);
  int64_t count = type_element_count(vector);
  if (count > MOST_RESULTS) fail_at(state->position, "'vector.to_elements' op has over %d results", MOST_RESULTS);
  for (int64_t i = 0; i < count; i++) VEC_PUSH(parser->arena, *parts[1].types, vector->type);
}

// Reordering

// `rows` rows like those of `vector`.
static Type with_rows(Context *context, Arena *arena, Type vector, int64_t rows) {
  VectorShape shape = {.arena = arena};
  shape_add(&shape, rows, false);
  shape_add_from(&shape, vector, 1, type_rank(vector));
  return shape_vector(context, &shape, vector->type);
}

void vector_infer_shuffled_type(Parser *parser, OpState *state, ParsedPart parts[]) {
  Attr mask = parts[1].attr;
  if (mask->kind != ATTR_DENSE_ARRAY || attr_length(mask) == 0)
    fail_at(state->position, "'vector.shuffle' op needs a mask of one position or more");
  Type type = with_rows(parser->context, parser->arena, parsed_vector(state, parts), attr_length(mask));
  VEC_PUSH(parser->arena, *parts[2].types, type);
}

static uint64_t row_count(Type vector) { return type_rank(vector) ? (uint64_t)type_sizes(vector)[0] : 1; }

void vector_verify_shuffle(Verifier *verifier, const Body *body, Op op) {
  Type first = op_operand_type(body, op, 0), second = op_operand_type(body, op, 1);
  Attr mask = op_property(body, op, "mask");
  REQUIRE(verifier, attr_length(mask), "needs a mask of one position or more");
  Type result = with_rows(body->context, verify_arena(verifier), first, attr_length(mask));
  vector_require_type(verifier, "a result", value_type(body, op), result);
  REQUIRE(verifier,
          type_rank(first) == type_rank(second) &&
              with_rows(body->context, verify_arena(verifier), second, attr_length(mask)) == result,
          "needs operands that differ only in their first dimension");
  for (uint32_t i = 0; i < attr_length(mask); i++) {
    int64_t at = attr_int64_at(mask, i);
    REQUIRE(verifier, at == POISON_POSITION || (at >= 0 && (uint64_t)at < row_count(first) + row_count(second)),
            "has position %lld, outside both operands", (long long)at);
  }
}

void vector_verify_transpose(Verifier *verifier, const Body *body, Op op) {
  Type source = op_operand_type(body, op, 0);
  Attr permutation = op_property(body, op, "permutation");
  uint32_t rank = attr_length(permutation);
  REQUIRE(verifier, rank == type_rank(source), "permutes %u dimensions of %s", rank, verify_text(verifier, source));
  VectorShape shape = {.arena = verify_arena(verifier)};
  bool *seen = ARENA_NEW(shape.arena, bool, rank);
  for (uint32_t i = 0; i < rank; i++) {
    int64_t from = attr_int64_at(permutation, i);
    REQUIRE(verifier, from >= 0 && from < rank && !seen[from], "needs each dimension once in its permutation");
    seen[from] = true;
    shape_add_from(&shape, source, from, from + 1);
  }
  vector_require_type(verifier, "a result", value_type(body, op), shape_vector(body->context, &shape, source->type));
}

// Slices

static void verify_unit_strides(Verifier *verifier, const Body *body, Op op, int64_t count) {
  Attr strides = op_property(body, op, "strides");
  REQUIRE(verifier, strides->count == count, "needs %lld strides, but has %u", (long long)count, strides->count);
  for (uint32_t i = 0; i < strides->count; i++) REQUIRE(verifier, attr_int64_at(strides, i) == 1, "needs strides of 1");
}

static void verify_span(Verifier *verifier, Type vector, uint32_t dimension, int64_t offset, int64_t size) {
  REQUIRE(verifier, offset >= 0 && size >= 1 && size <= type_sizes(vector)[dimension] - offset,
          "has a slice of %lld at %lld, outside dimension %u of %s", (long long)size, (long long)offset, dimension,
          verify_text(verifier, vector));
}

void vector_verify_extract_slice(Verifier *verifier, const Body *body, Op op) {
  Type source = op_operand_type(body, op, 0);
  Attr offsets = op_property(body, op, "offsets"), sizes = op_property(body, op, "sizes");
  REQUIRE(verifier, offsets->count <= type_rank(source), "has %u offsets for %s", offsets->count,
          verify_text(verifier, source));
  REQUIRE(verifier, sizes->count == offsets->count, "needs as many sizes as offsets");
  verify_unit_strides(verifier, body, op, offsets->count);
  VectorShape shape = {.arena = verify_arena(verifier)};
  for (uint32_t i = 0; i < offsets->count; i++) {
    int64_t size = attr_int64_at(sizes, i);
    bool scalable = vector_scalable(source)[i];
    verify_span(verifier, source, i, attr_int64_at(offsets, i), size);
    REQUIRE(verifier, !scalable || size == type_sizes(source)[i], "must take the whole of a scalable dimension");
    shape_add(&shape, size, scalable);
  }
  shape_add_from(&shape, source, offsets->count, type_rank(source));
  vector_require_type(verifier, "a result", value_type(body, op), shape_vector(body->context, &shape, source->type));
}

void vector_verify_insert_slice(Verifier *verifier, const Body *body, Op op) {
  Type part = op_operand_type(body, op, 0), whole = value_type(body, op);
  Attr offsets = op_property(body, op, "offsets");
  vector_require_same_element(verifier, part, whole);
  REQUIRE(verifier, offsets->count == type_rank(whole), "has %u offsets for %s", offsets->count,
          verify_text(verifier, whole));
  int64_t added = type_rank(whole) - type_rank(part);
  REQUIRE(verifier, added >= 0, "cannot insert a vector into one of lower rank");
  verify_unit_strides(verifier, body, op, type_rank(part));
  for (uint32_t i = 0; i < offsets->count; i++) {
    verify_span(verifier, whole, i, attr_int64_at(offsets, i), i < added ? 1 : type_sizes(part)[i - added]);
    if (i >= added && (vector_scalable(whole)[i] || vector_scalable(part)[i - added]))
      REQUIRE(verifier, same_dimension(part, i - added, whole, i), "must fill the whole of a scalable dimension");
  }
}
