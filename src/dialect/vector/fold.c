// Folds constants through the vector ops that move lanes. A splat stays one, unless an insertion changes a short one.
#include "dialect/vector/hooks.h"
#include "ir/term/dense.h"

enum { MOST_EXPANDED_LANES = 256 };

static bool is_poison(Attr constant) { return constant && attr_is_poison(constant); }
static bool is_scalar(Attr constant) { return constant->kind == ATTR_INTEGER || constant->kind == ATTR_FLOAT; }
// A resource, a sparse constant and poison have no lanes to read.
static bool has_lanes(Attr constant) { return constant && (is_scalar(constant) || constant->kind == ATTR_DENSE); }
static bool is_uniform(Attr constant) { return constant && attr_lane(constant); }

static bool give(Attr *results, Attr value) {
  results[0] = value;
  return true;
}

// Writes the first `count` lanes of a constant, packed.
static void copy_lanes(uint8_t *to, Attr constant, size_t count) {
  size_t stride = dense_element_size(type_element(constant->type));
  if (!is_scalar(constant) && !dense_is_splat(constant)) {
    memcpy(to, constant->data, count * stride);
    return;
  }
  for (size_t i = 0; i < count; i++) lane_store(to + i * stride, attr_lane(constant), constant->type->lane.width);
}

// The lanes from `first` on, as a `type`.
static Attr lanes_as(Context *context, Attr dense, size_t first, Type type) {
  if (is_uniform(dense)) return attr_of_lane(context, type, attr_lane(dense));
  if (type->kind != TYPE_VECTOR) return dense_element(context, dense, first);
  size_t count = (size_t)type_element_count(type);
  DenseDraft *draft = dense_begin(context, type, count);
  memcpy(dense_bytes(draft), dense_element_bytes(dense, first), count * dense_element_size(type->type));
  return dense_end(context, draft);
}

bool vector_evaluate_broadcast(Context *context, const Body *body, Op op, const Attr *operands, Attr *results) {
  if (is_poison(operands[0])) return give(results, operands[0]);
  return is_uniform(operands[0]) && give(results, lanes_as(context, operands[0], 0, value_type(body, op)));
}

bool vector_evaluate_shape_cast(Context *context, const Body *body, Op op, const Attr *operands, Attr *results) {
  if (is_poison(operands[0])) return give(results, operands[0]);
  return has_lanes(operands[0]) && give(results, lanes_as(context, operands[0], 0, value_type(body, op)));
}

bool vector_evaluate_from_elements(Context *context, const Body *body, Op op, const Attr *operands, Attr *results) {
  uint32_t count = op_operand_count(body, op), poisons = 0, scalars = 0;
  for (uint32_t i = 0; i < count && operands[i]; i++) {
    poisons += is_poison(operands[i]);
    scalars += is_scalar(operands[i]);
  }
  if (poisons == count) return give(results, operands[0]);
  if (scalars != count) return false;
  Type type = value_type(body, op);
  DenseDraft *draft = dense_begin(context, type, count);
  for (uint32_t i = 0; i < count; i++)
    copy_lanes(dense_bytes(draft) + i * dense_element_size(type->type), operands[i], 1);
  return give(results, dense_end(context, draft));
}

typedef enum { PLACE_KNOWN, PLACE_UNKNOWN, PLACE_POISON } Place;

// Where an op's position leads in `vector`, given the constants among its dynamic positions. If that is known, `first`
// is the first lane there.
static Place locate(const Body *body, Op op, Type vector, const Attr *dynamic, size_t *first) {
  Attr position = op_property(body, op, "static_position");
  Place place = PLACE_KNOWN;
  *first = 0;
  for (uint32_t i = 0; i < type_rank(vector); i++) {
    int64_t at = i < attr_length(position) ? attr_int64_at(position, i) : 0, size = type_sizes(vector)[i];
    if (at == DYNAMIC) {
      Attr given = *dynamic++;
      if (given && given->kind == ATTR_INTEGER) at = attr_int64(given);
    }
    if (at == POISON_POSITION) return PLACE_POISON;
    if (at < 0 || at >= size) place = PLACE_UNKNOWN;
    *first = *first * (size_t)size + (size_t)at;
  }
  return place;
}

bool vector_evaluate_extract(Context *context, const Body *body, Op op, const Attr *operands, Attr *results) {
  Attr source = operands[0];
  size_t first = 0;
  Place place = locate(body, op, op_operand_type(body, op, 0), operands + 1, &first);
  if (place == PLACE_POISON || is_poison(source)) return give(results, attr_poison(context));
  if (!has_lanes(source) || (place == PLACE_UNKNOWN && !is_uniform(source))) return false;
  return give(results, lanes_as(context, source, first, value_type(body, op)));
}

bool vector_evaluate_insert(Context *context, const Body *body, Op op, const Attr *operands, Attr *results) {
  Attr part = operands[0], whole = operands[1];
  Type type = value_type(body, op);
  size_t first = 0, count = (size_t)type_element_count(type);
  Place place = locate(body, op, type, operands + 2, &first);
  if (place == PLACE_POISON) return give(results, attr_poison(context));
  if (place == PLACE_UNKNOWN || !has_lanes(part) || !has_lanes(whole) || type_is_scalable(type)) return false;
  // Past the limit, only data that is already spelled out is copied, and only along a chain.
  if (count > MOST_EXPANDED_LANES && (is_uniform(whole) || value_uses(body, op) != 1)) return false;
  DenseDraft *draft = dense_begin(context, type, count);
  copy_lanes(dense_bytes(draft), whole, count);
  copy_lanes(dense_bytes(draft) + first * dense_element_size(type->type), part, (size_t)type_element_count(part->type));
  return give(results, dense_end(context, draft));
}
