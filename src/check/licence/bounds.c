// Distances are taken in f128, which holds every other format.
#include "check/licence/bounds.h"
#include <math.h>

static const FloatFormat *const wide = &float_formats[FLOAT_F128];

static FloatBits widened(const FloatFormat *format, const uint64_t *lane) {
  return float_convert(format, wide, float_in_lane(format, lane), ROUND_NEAREST_EVEN, &(unsigned){0});
}

static int32_t exponent_of(const FloatFormat *format, const uint64_t *lane, int32_t least) {
  FloatBits bits = float_in_lane(format, lane);
  if (*lane & TAG_POISON || !float_is_finite(format, bits)) return least;
  return float_exponent(format, bits) > least ? float_exponent(format, bits) : least;
}

static int32_t size_exponent(Outcome outcome, int32_t least) {
  return exponent_of(outcome.format, outcome.before, exponent_of(outcome.format, outcome.scale, least));
}

static double distance_in(Outcome outcome, int32_t unit_exponent) {
  unsigned status = 0;
  FloatBits gap = float_sub(wide, widened(outcome.format, outcome.before), widened(outcome.format, outcome.after),
                            ROUND_NEAREST_EVEN, &status);
  return fabs(float_to_double(wide, float_ldexp(wide, gap, -unit_exponent, ROUND_NEAREST_EVEN, &status)));
}

double ulps_apart(Outcome outcome) {
  return distance_in(outcome, size_exponent(outcome, outcome.format->min_exponent) - outcome.format->precision + 1);
}

static bool are_both_finite(Outcome outcome) {
  return float_is_finite(outcome.format, float_in_lane(outcome.format, outcome.before)) &&
         float_is_finite(outcome.format, float_in_lane(outcome.format, outcome.after));
}

bool keeps_half_the_bits(Outcome outcome) {
  if (!float_is_finite(outcome.format, float_in_lane(outcome.format, outcome.before)) ||
      float_is_infinite(outcome.format, float_in_lane(outcome.format, outcome.scale)))
    return true;
  return are_both_finite(outcome) &&
         distance_in(outcome, size_exponent(outcome, 0) - outcome.format->precision / 2 + 1) <= 1;
}

// For rounding, infinity is the value after the largest.
static bool is_near_infinity(const FloatFormat *format, FloatBits value, FloatBits infinity) {
  FloatBits largest = float_largest(format, float_is_negative(format, infinity));
  return float_is_infinite(format, infinity) && value <= largest && largest - value < LIBRARY_ULPS;
}

static bool is_within_library_bound(Outcome outcome) {
  const FloatFormat *format = outcome.format;
  FloatBits before = float_in_lane(format, outcome.before), after = float_in_lane(format, outcome.after);
  if (float_is_nan(format, before)) return float_is_nan(format, after);
  if (is_near_infinity(format, before, after) || (outcome.barely_overflows && is_near_infinity(format, after, before)))
    return true;
  if (!are_both_finite(outcome) || (float_is_zero(format, before) && float_is_zero(format, after)))
    return before == after;
  return ulps_apart(outcome) <= LIBRARY_ULPS;
}

bool barely_overflows(const Operator *op, const uint64_t *const operands[]) {
  const FloatFormat *format = op->type.format;
  FloatBits size = float_ldexp(wide, float_abs(wide, evaluate_in_format(op, wide, operands)), -format->max_exponent - 1,
                               ROUND_NEAREST_EVEN, &(unsigned){0});
  return float_to_double(wide, size) <= 1 + ldexp(LIBRARY_ULPS, -format->precision);
}

bool licence_covers(Ground ground, Outcome outcome) {
  if (*outcome.before & TAG_POISON) return true;
  if (*outcome.after & TAG_POISON) return outcome.overflowed && ground != GROUND_LIBRARY;
  if (ground == GROUND_LIBRARY) return is_within_library_bound(outcome);
  return ground != GROUND_APPROXIMATION || !outcome.has_moderate_arguments || keeps_half_the_bits(outcome) ||
         is_within_library_bound(outcome);
}

FloatBits float_stepped(const FloatFormat *format, FloatBits value, int64_t steps) {
  if (!float_is_finite(format, value)) return value;
  FloatBits size = value & ~format->sign_bit, moved = steps < 0 ? size - (uint64_t)-steps : size + (uint64_t)steps;
  bool keeps_exponent =
      !format->stores_leading_bit || moved >> (format->fraction_bits - 1) == size >> (format->fraction_bits - 1);
  return moved <= format->largest && keeps_exponent && float_is_finite(format, moved | (value & format->sign_bit))
             ? moved | (value & format->sign_bit)
             : value;
}
