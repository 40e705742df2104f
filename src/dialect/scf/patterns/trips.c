// Works out the distance between the bounds, in the width and signedness of the counter.
#include "dialect/scf/patterns/trips.h"
#include "ir/edit.h"

// A bound as an unsigned number. With `bias` set to the sign bit, signed numbers keep their order and distances.
static bool known_bound(const Body *body, Bound bound, uint64_t mask, uint64_t bias, uint64_t *bits) {
  if (bound.value && !value_integer(body, bound.value, &bound.number)) return false;
  *bits = ((uint64_t)bound.number & mask) ^ bias;
  return true;
}

// How far the upper bound is above the lower one; 0 if it is not.
static bool known_span(const Body *body, Bound lower, Bound upper, uint64_t mask, uint64_t bias, uint64_t *span) {
  uint64_t from = bias, to;
  Op sum = upper.value ? defining_op(body, upper.value, OP_ARITH_ADDI) : 0;
  if (sum && op_operand(body, sum, 0) == lower.value && op_flags(body, sum) & (bias ? FLAG_NSW : FLAG_NUW))
    upper.value = op_operand(body, sum, 1);
  else if (!known_bound(body, lower, mask, bias, &from))
    return false;
  if (!known_bound(body, upper, mask, bias, &to)) return false;
  *span = to > from ? to - from : 0;
  return true;
}

Trips count_trips(const Body *body, const Bound bounds[LOOP_BOUNDS], Type type, bool is_unsigned) {
  if (bounds[LOOP_LOWER].value && bounds[LOOP_LOWER].value == bounds[LOOP_UPPER].value) return TRIPS_NONE;
  uint32_t width = type->lane.width;
  if (width > 64) return TRIPS_UNKNOWN;
  uint64_t sign = (uint64_t)1 << (width - 1), mask = sign | (sign - 1), bias = is_unsigned ? 0 : sign, span, step;
  if (!known_span(body, bounds[LOOP_LOWER], bounds[LOOP_UPPER], mask, bias, &span)) return TRIPS_UNKNOWN;
  if (!span) return TRIPS_NONE;
  if (!known_bound(body, bounds[LOOP_STEP], mask, 0, &step) || !step || step & bias) return TRIPS_UNKNOWN;
  return span <= step ? TRIPS_ONE : TRIPS_SEVERAL;
}
