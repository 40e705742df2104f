// Unpacks, normalizes and rounds floats as terms. All that differs between formats is here and in float_bits.c.
#include "check/smt/float_parts.h"
#include "check/smt/float_bits.h"

// Exponents

static uint32_t wider(Smt a, Smt b) { return a->sort.width > b->sort.width ? a->sort.width : b->sort.width; }

static uint32_t bits_to_hold(uint64_t value) { return integer_active_bits(&value, 64); }

Smt exponent_number(Terms *terms, int64_t value) {
  return smt_number(terms, bits_to_hold((uint64_t)(value < 0 ? ~value : value)) + 1, value);
}

static Smt widened(Terms *terms, const char *name, Smt a, Smt b) {
  uint32_t width = wider(a, b) + 1;
  return smt_apply(terms, name, smt_resize(terms, a, width, true), smt_resize(terms, b, width, true));
}

Smt exponent_plus(Terms *terms, Smt a, Smt b) { return widened(terms, "bvadd", a, b); }
Smt exponent_minus(Terms *terms, Smt a, Smt b) { return widened(terms, "bvsub", a, b); }

Smt exponent_less(Terms *terms, Smt a, Smt b) {
  return smt_holds(terms, "bvslt", smt_resize(terms, a, wider(a, b), true), smt_resize(terms, b, wider(a, b), true));
}

Smt exponent_if(Terms *terms, Smt condition, Smt a, Smt b) {
  return smt_if(terms, condition, smt_resize(terms, a, wider(a, b), true), smt_resize(terms, b, wider(a, b), true));
}

static Smt as_exponent(Terms *terms, Smt natural) { return smt_resize(terms, natural, natural->sort.width + 1, false); }

// Significands

Smt significand_resize(Terms *terms, Smt a, uint32_t width) {
  uint32_t old = a->sort.width;
  if (width >= old) return width == old ? a : smt_concat(terms, a, smt_number(terms, width - old, 0));
  Smt sticky = smt_not(terms, smt_is(terms, smt_extract(terms, a, 0, old - width + 1), 0));
  return width == 1 ? sticky : smt_concat(terms, smt_extract(terms, a, old - width + 1, width - 1), sticky);
}

static Smt shifted_right(Terms *terms, Smt a, uint32_t count) {
  uint32_t width = a->sort.width;
  return smt_resize(terms, significand_resize(terms, a, count < width ? width - count : 1), width, false);
}

Smt significand_shift(Terms *terms, Smt a, Smt amount) {
  uint32_t stage = 0;
  for (; stage < amount->sort.width && 1U << stage < a->sort.width; stage++)
    a = smt_if(terms, smt_extract(terms, amount, stage, 1), shifted_right(terms, a, 1U << stage), a);
  if (stage == amount->sort.width) return a;
  Smt stays = smt_is(terms, smt_extract(terms, amount, stage, amount->sort.width - stage), 0);
  return smt_if(terms, stays, a, shifted_right(terms, a, a->sort.width));
}

static Smt rounds_toward_zero(Terms *terms, Rounding rounding, Smt negative) {
  if (rounding == ROUND_UPWARD) return negative;
  if (rounding == ROUND_DOWNWARD) return smt_not(terms, negative);
  return rounding == ROUND_TOWARD_ZERO ? terms->yes : terms->no;
}

Smt significand_rounds_up(Terms *terms, Smt a, Rounding rounding, Smt negative) {
  Smt odd = smt_extract(terms, a, 2, 1), half = smt_extract(terms, a, 1, 1), sticky = smt_extract(terms, a, 0, 1);
  if (rounding == ROUND_NEAREST_EVEN) return smt_and(terms, half, smt_or(terms, odd, sticky));
  if (rounding == ROUND_NEAREST_AWAY) return half;
  return smt_and(terms, smt_or(terms, half, sticky), smt_not(terms, rounds_toward_zero(terms, rounding, negative)));
}

// Unpacking

SmtParts smt_unpack(Terms *terms, Smt bits, const FloatFormat *format) {
  Smt field = smt_exponent_field(terms, bits, format);
  Smt lowest = format->has_zero ? smt_is(terms, field, 0) : terms->no, significand = smt_not(terms, lowest);
  if (format->stores_leading_bit)
    significand = smt_extract(terms, bits, 0, format->precision);
  else if (format->fraction_bits)
    significand = smt_concat(terms, significand, smt_extract(terms, bits, 0, format->fraction_bits));
  field = smt_or(terms, field, smt_resize(terms, lowest, format->exponent_bits, false));
  Smt exponent = exponent_minus(terms, as_exponent(terms, field), exponent_number(terms, format->bias));
  return (SmtParts){.nan = smt_is_nan(terms, bits, format),
                    .infinite = smt_is_infinite(terms, bits, format),
                    .zero = smt_is_zero(terms, bits, format),
                    .negative = format->has_sign ? smt_sign(terms, bits) : terms->no,
                    .significand = significand,
                    .exponent = smt_resize(terms, exponent, format->exponent_bits + 1U, true),
                    .slack = format->precision - 1U,
                    .least_exponent = format->min_exponent};
}

// Shifts out leading zeros, and returns how many: no more than `room`, if that is given, and none if it is negative.
static Smt shift_left(Terms *terms, Smt *significand, uint32_t slack, Smt room) {
  uint32_t width = (*significand)->sort.width, stages = bits_to_hold(slack);
  Smt count = terms->no, allowed = room ? smt_not(terms, smt_sign(terms, room)) : terms->yes, roomy = terms->yes;
  if (room) {
    room = smt_resize(terms, room, room->sort.width + stages, true);
    roomy = smt_not(terms, smt_is(terms, smt_extract(terms, room, stages, room->sort.width - stages), 0));
  }
  // `roomy` says that the count so far is below the same bits of `room`.
  for (uint32_t stage = stages; stage--;) {
    uint32_t step = 1U << stage;
    Smt digit = room ? smt_extract(terms, room, stage, 1) : terms->yes;
    Smt moves = smt_is(terms, smt_extract(terms, *significand, width - step, step), 0);
    moves = smt_and(terms, moves, smt_and(terms, allowed, smt_or(terms, roomy, digit)));
    roomy = smt_or(terms, roomy, smt_and(terms, digit, smt_not(terms, moves)));
    Smt moved = significand_resize(terms, smt_extract(terms, *significand, 0, width - step), width);
    *significand = smt_if(terms, moves, moved, *significand);
    count = smt_concat(terms, count, moves);
  }
  return count;
}

SmtParts smt_normalize(Terms *terms, SmtParts a) {
  if (a.slack) a.exponent = exponent_minus(terms, a.exponent, shift_left(terms, &a.significand, a.slack, NULL));
  a.least_exponent -= a.slack;
  a.slack = 0;
  return a;
}

// Packing

// A magnitude whose leading bit is implicit, with an exponent field that is wide enough for any overflow. A denormal is
// never normalized on the way, since a solver finds it hard to see that one shift undoes another.
static Smt rounded_magnitude(Terms *terms, SmtParts a, const FloatFormat *format, Rounding rounding) {
  Smt room = exponent_minus(terms, a.exponent, exponent_number(terms, format->min_exponent));
  Smt count = shift_left(terms, &a.significand, a.slack, room);
  Smt kept = significand_resize(terms, a.significand, format->precision + 2U);
  if (a.least_exponent < format->min_exponent) {
    Smt lack = smt_apply(terms, "bvneg", room, NULL);
    kept = smt_if(terms, smt_sign(terms, room), significand_shift(terms, kept, lack), kept);
  }
  Smt normal = smt_sign(terms, kept), field = exponent_minus(terms, room, count);
  if (format->has_zero) field = exponent_plus(terms, field, exponent_number(terms, 1));
  if (field->sort.width <= format->exponent_bits) field = smt_resize(terms, field, format->exponent_bits + 1U, true);
  field = smt_if(terms, normal, field, smt_number(terms, field->sort.width, 0));
  Smt whole = smt_concat(terms, field, smt_extract(terms, kept, 0, format->precision + 1U));
  Smt magnitude = smt_extract(terms, whole, 2, whole->sort.width - 2);
  Smt up = significand_rounds_up(terms, kept, rounding, a.negative);
  if (!format->has_zero) up = smt_and(terms, up, normal);
  return smt_apply(terms, "bvadd", magnitude, smt_resize(terms, up, magnitude->sort.width, false));
}

// Drops the spare bits, and makes room for a leading bit that is stored.
static Smt spelled_magnitude(Terms *terms, Smt magnitude, const FloatFormat *format) {
  uint32_t fraction_bits = format->precision - 1U;
  if (!format->stores_leading_bit) return smt_extract(terms, magnitude, 0, format->exponent_bits + fraction_bits);
  Smt field = smt_extract(terms, magnitude, fraction_bits, format->exponent_bits);
  Smt high = smt_concat(terms, field, smt_not(terms, smt_is(terms, field, 0)));
  return smt_concat(terms, high, smt_extract(terms, magnitude, 0, fraction_bits));
}

static Smt magnitude_constant(Terms *terms, const FloatFormat *format, FloatBits bits) {
  return smt_extract(terms, smt_float_constant(terms, format, bits), 0, format->width - (uint32_t)format->has_sign);
}

static Smt unrepresentable(Terms *terms, SmtParts a, const FloatFormat *format) {
  Smt special = smt_or(terms, a.nan, a.infinite), zero = smt_and(terms, a.zero, smt_not(terms, special));
  Smt poison = format->has_nan ? terms->no : special;
  if (!format->has_zero) poison = smt_or(terms, poison, zero);
  if (format->has_sign) return poison;
  return smt_or(terms, poison, smt_and(terms, a.negative, smt_not(terms, smt_or(terms, a.nan, zero))));
}

SmtLane smt_pack(Terms *terms, SmtParts a, const FloatFormat *format, Rounding rounding) {
  Smt rounded = rounded_magnitude(terms, a, format, rounding), magnitude = spelled_magnitude(terms, rounded, format);
  Smt largest = magnitude_constant(terms, format, format->largest);
  uint32_t used = format->exponent_bits + format->precision - 1U;
  Smt overflows = smt_not(terms, smt_is(terms, smt_extract(terms, rounded, used, rounded->sort.width - used), 0));
  overflows = smt_or(terms, overflows, smt_holds(terms, "bvult", largest, magnitude));
  magnitude = smt_if(terms, overflows, largest, magnitude);
  magnitude = smt_if(terms, a.zero, magnitude_constant(terms, format, 0), magnitude);

  Smt saturates = format->has_nan ? rounds_toward_zero(terms, rounding, a.negative) : terms->yes;
  Smt infinite = smt_or(terms, a.infinite, smt_and(terms, overflows, smt_not(terms, smt_or(terms, saturates, a.zero))));
  if (format->has_infinity)
    magnitude = smt_if(terms, infinite, magnitude_constant(terms, format, float_infinity(format, false)), magnitude);
  Smt bits = smt_with_sign(terms, smt_resize(terms, magnitude, format->width, false), format, a.negative);
  Smt nan = format->has_infinity ? a.nan : smt_or(terms, a.nan, infinite);
  bits = smt_if(terms, nan, smt_float_constant(terms, format, float_nan(format)), bits);
  return (SmtLane){unrepresentable(terms, a, format), bits};
}
