// The operations whose speed matters, written once over the Word of parts.h. softfloat.c compiles them for 64
// bits, and hands a format that needs more to the `wide_` functions, which softfloat_wide.c compiles for 128.
#pragma once

#include "number/float/parts.h"

// What an extremum does with one NaN operand.
typedef enum { NAN_WINS, SIGNALLING_NAN_WINS, NAN_LOSES } NanRule;

FloatClass wide_classify(const FloatFormat *format, FloatBits a);
FloatOrder wide_compare(const FloatFormat *format, FloatBits a, FloatBits b);
FloatBits wide_extremum(const FloatFormat *format, FloatBits a, FloatBits b, bool greatest, NanRule rule);
FloatBits wide_add(const FloatFormat *format, FloatBits a, FloatBits b, bool subtract, Rounding rounding,
                   unsigned *status);
FloatBits wide_mul(const FloatFormat *format, FloatBits a, FloatBits b, Rounding rounding, unsigned *status);
FloatBits wide_div(const FloatFormat *format, FloatBits a, FloatBits b, Rounding rounding, unsigned *status);
FloatBits wide_fma(const FloatFormat *format, FloatBits a, FloatBits b, FloatBits c, Rounding rounding,
                   unsigned *status);
FloatBits wide_convert(const FloatFormat *from, const FloatFormat *to, FloatBits a, Rounding rounding,
                       unsigned *status);

typedef struct {
  Word high, low;
} DoubleWord;

SPECIALIZED DoubleWord word_multiply(Word a, Word b) {
#if FLOAT_WORD_BITS == 64
  FloatBits product = (FloatBits)a * b;
  return (DoubleWord){(Word)(product >> 64), (Word)product};
#else
  Word half = UINT64_MAX;
  Word low = (a & half) * (b & half);
  Word inner = (a >> 64) * (b & half) + (low >> 64);
  Word outer = (a & half) * (b >> 64) + (inner & half);
  return (DoubleWord){(a >> 64) * (b >> 64) + (inner >> 64) + (outer >> 64), outer << 64 | (low & half)};
#endif
}

// Whether a Word holds a whole product, or a quotient from one division, with guard bits to spare.
SPECIALIZED bool word_holds_product(const FloatFormat *format) { return 2 * format->precision + 4 <= FLOAT_WORD_BITS; }

SPECIALIZED FloatClass classify_bits(const FloatFormat *format, Word a) {
  FloatParts x = unpack(format, a);
  return x.kind == FLOAT_NORMAL && x.exponent < format->min_exponent ? FLOAT_DENORMAL : x.kind;
}

// Maps patterns other than NaN to unsigned numbers in the order of their values, with -0 just below +0.
SPECIALIZED Word order_key(const FloatFormat *format, Word a) {
  Word magnitude = magnitude_of(format, a);
  Word negative = -(Word)(magnitude != a);
  // A denormal with its stored leading bit set is another spelling of a value in the first binade.
  if (stores_leading_bit(format) && magnitude >> (format->precision - 1) == 1) magnitude |= word_bit(format->precision);
  return (magnitude | word_top_bit()) ^ negative;
}

SPECIALIZED FloatOrder compare_bits(const FloatFormat *format, Word a, Word b) {
  if (is_nan_bits(format, a) || is_nan_bits(format, b)) return FLOAT_UNORDERED;
  if (format->has_zero && !magnitude_of(format, a | b)) return FLOAT_EQUAL;
  Word x = order_key(format, a);
  Word y = order_key(format, b);
  return (FloatOrder)(FLOAT_EQUAL + (x > y) - (x < y));
}

SPECIALIZED Word extremum_with_nan(const FloatFormat *format, Word a, Word b, NanRule rule) {
  FloatParts x = unpack(format, a);
  FloatParts y = unpack(format, b);
  unsigned ignored = 0;
  if (rule == NAN_WINS) return pack_first_nan(format, x, y, &ignored);
  if (rule == SIGNALLING_NAN_WINS && (parts_signal(x) || parts_signal(y)))
    return pack_first_nan(format, parts_signal(x) ? x : y, y, &ignored);
  if (x.kind != FLOAT_NAN) return a;
  return y.kind != FLOAT_NAN ? b : pack_first_nan(format, y, y, &ignored);
}

SPECIALIZED Word extremum_bits(const FloatFormat *format, Word a, Word b, bool greatest, NanRule rule) {
  if (__builtin_expect(is_nan_bits(format, a) || is_nan_bits(format, b), 0))
    return extremum_with_nan(format, a, b, rule);
  return (order_key(format, a) < order_key(format, b)) == greatest ? b : a;
}

SPECIALIZED bool both_numbers(FloatParts x, FloatParts y) {
  return __builtin_expect(x.kind == FLOAT_NORMAL && y.kind == FLOAT_NORMAL, 1);
}
SPECIALIZED bool either_is(FloatClass kind, FloatParts x, FloatParts y) { return x.kind == kind || y.kind == kind; }

// The two lowest bits of each significand are clear. Which operand is larger, and whether the signs agree, are
// unpredictable, so neither is a branch.
SPECIALIZED FloatParts add_numbers(FloatParts x, FloatParts y, Rounding rounding) {
  int32_t exponent = x.exponent > y.exponent ? x.exponent : y.exponent;
  Word left = word_shift_sticky(x.significand, exponent - x.exponent + 2);
  Word right = word_shift_sticky(y.significand, exponent - y.exponent + 2);
  Word opposed = -(Word)(x.negative != y.negative);
  Word sum = left + ((right ^ opposed) - opposed);
  if (!sum) return parts_of_kind(FLOAT_ZERO, rounding == ROUND_DOWNWARD);
  Word flipped = sum >> (FLOAT_WORD_BITS - 1);
  return parts_of_scaled(x.negative != flipped, (sum ^ -flipped) + flipped, exponent - (FLOAT_WORD_BITS - 3));
}

// Neither operand is NaN.
SPECIALIZED Word add_parts(const FloatFormat *format, FloatParts x, FloatParts y, Rounding rounding, unsigned *status) {
  FloatParts sum = x;
  if (both_numbers(x, y))
    sum = add_numbers(x, y, rounding);
  else if (x.kind != y.kind)
    sum = x.kind == FLOAT_INFINITE || y.kind == FLOAT_ZERO ? x : y;
  else if (x.negative != y.negative && x.kind == FLOAT_INFINITE)
    return pack_invalid(format, status);
  else if (x.negative != y.negative)
    sum.negative = rounding == ROUND_DOWNWARD;
  return pack(format, sum, rounding, status);
}

SPECIALIZED Word add_bits(const FloatFormat *format, Word a, Word b, bool subtract, Rounding rounding,
                          unsigned *status) {
  FloatParts x = unpack(format, a);
  FloatParts y = unpack(format, b);
  if (either_is(FLOAT_NAN, x, y)) return pack_first_nan(format, x, y, status);
  y.negative ^= subtract;
  return add_parts(format, x, y, rounding, status);
}

SPECIALIZED bool is_invalid_product(FloatParts x, FloatParts y) {
  return either_is(FLOAT_ZERO, x, y) && either_is(FLOAT_INFINITE, x, y);
}

// Neither operand is NaN, and the product is valid.
SPECIALIZED FloatParts multiply_parts(FloatParts x, FloatParts y) {
  bool negative = x.negative != y.negative;
  if (!both_numbers(x, y)) return parts_of_kind(x.kind == FLOAT_NORMAL ? y.kind : x.kind, negative);
  DoubleWord product = word_multiply(x.significand, y.significand);
  return parts_of_scaled(negative, product.high | (product.low != 0),
                         parts_scale(x) + parts_scale(y) + FLOAT_WORD_BITS);
}

SPECIALIZED Word mul_bits(const FloatFormat *format, Word a, Word b, Rounding rounding, unsigned *status) {
  FloatParts x = unpack(format, a);
  FloatParts y = unpack(format, b);
  if (either_is(FLOAT_NAN, x, y)) return pack_first_nan(format, x, y, status);
  if (is_invalid_product(x, y)) return pack_invalid(format, status);
  return pack(format, multiply_parts(x, y), rounding, status);
}

// Long division, with as many bits at a step as a Word has to spare.
SPECIALIZED FloatParts divide_numbers(const FloatFormat *format, FloatParts x, FloatParts y) {
  int spare = FLOAT_WORD_BITS - format->precision;
  Word divisor = y.significand >> spare;
  Word quotient = x.significand / divisor;
  Word remainder = x.significand % divisor;
  int places = spare;
  while (places < format->precision + 3) {
    int step = format->precision + 3 - places < spare ? format->precision + 3 - places : spare;
    quotient = quotient << step | (remainder << step) / divisor;
    remainder = (remainder << step) % divisor;
    places += step;
  }
  return parts_of_scaled(x.negative != y.negative, quotient | (remainder != 0), x.exponent - y.exponent - places);
}

SPECIALIZED Word div_bits(const FloatFormat *format, Word a, Word b, Rounding rounding, unsigned *status) {
  FloatParts x = unpack(format, a);
  FloatParts y = unpack(format, b);
  if (both_numbers(x, y)) return pack_number(format, divide_numbers(format, x, y), rounding, status);
  if (either_is(FLOAT_NAN, x, y)) return pack_first_nan(format, x, y, status);
  if (x.kind == y.kind) return pack_invalid(format, status);
  if (x.kind == FLOAT_ZERO || y.kind == FLOAT_INFINITE) return pack_zero(format, x.negative != y.negative, status);
  return pack_infinity(format, x.negative != y.negative, status);
}

// Right if a Word holds the product, or if an operand is zero, infinite or NaN.
SPECIALIZED Word fma_parts(const FloatFormat *format, FloatParts x, FloatParts y, FloatParts z, Rounding rounding,
                           unsigned *status) {
  if (parts_signal(z)) *status |= FLOAT_INVALID;
  if (either_is(FLOAT_NAN, x, y)) return pack_first_nan(format, x, y, status);
  if (is_invalid_product(x, y)) return pack_invalid(format, status);
  if (z.kind == FLOAT_NAN) return pack_first_nan(format, z, z, status);
  return add_parts(format, multiply_parts(x, y), z, rounding, status);
}

SPECIALIZED bool keeps_nan(const FloatFormat *from, const FloatFormat *to, FloatParts nan) {
  if (parts_signal(nan)) return false;
  if (to->nan_encoding != NAN_IEEE) return from->nan_encoding != NAN_IEEE;
  return !(nan.significand << (to->precision - 1));
}

SPECIALIZED Word convert_bits(const FloatFormat *from, const FloatFormat *to, Word a, Rounding rounding,
                              unsigned *status) {
  FloatParts x = unpack(from, a);
  if (x.kind == FLOAT_NAN && !keeps_nan(from, to, x)) *status |= FLOAT_LOST_NAN;
  if (x.kind == FLOAT_ZERO && x.negative && !to->has_negative_zero) *status |= FLOAT_LOST_ZERO_SIGN;
  return pack(to, x, rounding, status);
}
