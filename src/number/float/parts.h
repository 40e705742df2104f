// Takes a bit pattern apart, and rounds parts back into one. All that differs between formats is here.
//
// The code is written over a Word of FLOAT_WORD_BITS, which a source file may set to 64 before including it; it then
// serves formats of up to 64 bits. A Word has at least 11 bits to spare below any precision it serves, and its lowest
// bit is sticky: it is set when anything was lost below it.
#pragma once

#include "number/cpu.h"
#include "number/float/softfloat.h"

#ifndef FLOAT_WORD_BITS
#define FLOAT_WORD_BITS 128
#endif

#if FLOAT_WORD_BITS == 64
typedef uint64_t Word;
#define RARE_CASE SPECIALIZED
#else
typedef FloatBits Word;
// At 128 bits, a copy of these in each operation would be most of its code.
#define RARE_CASE static __attribute__((noinline, unused))
#endif

// A value that is finite and not zero is FLOAT_NORMAL here, whatever its size: the top bit of `significand` is set
// and weighs 2^exponent. A NaN has its payload there instead, with the quiet bit on top.
typedef struct {
  Word significand;
  int32_t exponent;
  FloatClass kind;
  bool negative;
} FloatParts;

SPECIALIZED Word word_bit(int position) { return (Word)1 << position; }
SPECIALIZED Word word_mask(int count) { return word_bit(count) - 1; }
SPECIALIZED Word word_top_bit(void) { return word_bit(FLOAT_WORD_BITS - 1); }

// `word` is not 0.
SPECIALIZED int word_leading_zeros(Word word) {
#if FLOAT_WORD_BITS == 64
  return __builtin_clzll(word);
#else
  uint64_t high = (uint64_t)(word >> 64);
  return high ? __builtin_clzll(high) : 64 + __builtin_clzll((uint64_t)word);
#endif
}

SPECIALIZED int word_length(Word word) { return word ? FLOAT_WORD_BITS - word_leading_zeros(word) : 0; }

SPECIALIZED Word word_shift_sticky(Word word, int32_t count) {
  count = count < FLOAT_WORD_BITS - 1 ? count : FLOAT_WORD_BITS - 1;
  Word kept = word >> count;
  return kept | (kept << count != word);
}

SPECIALIZED bool stores_leading_bit(const FloatFormat *format) {
  return FLOAT_WORD_BITS > 64 && format->stores_leading_bit;
}
SPECIALIZED Word sign_if(const FloatFormat *format, bool negative) { return (Word)format->sign_bit & -(Word)negative; }
SPECIALIZED Word magnitude_of(const FloatFormat *format, Word bits) { return bits & ~(Word)format->sign_bit; }
SPECIALIZED Word leading_bit(const FloatFormat *format) { return word_bit(format->precision - 1); }

// For a format that has infinity.
SPECIALIZED Word infinity_bits(const FloatFormat *format) {
  return ((Word)format->largest + 1) | (stores_leading_bit(format) ? leading_bit(format) : 0);
}

SPECIALIZED bool is_nan_bits(const FloatFormat *format, Word bits) {
  Word magnitude = magnitude_of(format, bits);
  if (stores_leading_bit(format) && magnitude >> format->fraction_bits && !(bits & leading_bit(format))) return true;
  if (format->nan_encoding == NAN_NEGATIVE_ZERO) return bits == (Word)format->sign_bit;
  return magnitude > (format->has_infinity ? infinity_bits(format) : (Word)format->largest);
}

SPECIALIZED FloatParts parts_of_kind(FloatClass kind, bool negative) {
  return (FloatParts){.kind = kind, .negative = negative};
}

// The value `integer` * 2^scale, where `integer` is not 0.
SPECIALIZED FloatParts parts_of_scaled(bool negative, Word integer, int32_t scale) {
  int zeros = word_leading_zeros(integer);
  return (FloatParts){integer << zeros, scale + FLOAT_WORD_BITS - 1 - zeros, FLOAT_NORMAL, negative};
}

// The same for any `integer`.
SPECIALIZED FloatParts parts_of_integer(bool negative, Word integer, int32_t scale) {
  return integer ? parts_of_scaled(negative, integer, scale) : parts_of_kind(FLOAT_ZERO, negative);
}

// The weight of the significand's lowest bit is 2^parts_scale.
SPECIALIZED int32_t parts_scale(FloatParts parts) { return parts.exponent - (FLOAT_WORD_BITS - 1); }

SPECIALIZED FloatParts unpack_nan(const FloatFormat *format, Word bits) {
  FloatParts nan = parts_of_kind(FLOAT_NAN, format->has_negative_zero && (bits & (Word)format->sign_bit));
  nan.significand = bits << (FLOAT_WORD_BITS - format->precision) << 1;
  if (format->nan_encoding != NAN_IEEE) nan.significand |= word_top_bit();
  return nan;
}

SPECIALIZED FloatParts unpack(const FloatFormat *format, Word bits) {
  Word magnitude = magnitude_of(format, bits);
  bool negative = magnitude != bits;
  int32_t field = (int32_t)(magnitude >> format->fraction_bits);
  Word fraction = magnitude << (FLOAT_WORD_BITS - format->precision);
  if (__builtin_expect(!field || magnitude > (Word)format->largest || stores_leading_bit(format), 0)) {
    if (is_nan_bits(format, bits)) return unpack_nan(format, bits);
    if (magnitude > (Word)format->largest) return parts_of_kind(FLOAT_INFINITE, negative);
    if (!magnitude && format->has_zero) return parts_of_kind(FLOAT_ZERO, negative);
    if (!field && format->has_zero)
      return parts_of_scaled(negative, fraction, format->min_exponent - (FLOAT_WORD_BITS - 1));
  }
  return (FloatParts){fraction | word_top_bit(), field - format->bias, FLOAT_NORMAL, negative};
}

SPECIALIZED bool parts_signal(FloatParts parts) {
  return parts.kind == FLOAT_NAN && !(parts.significand & word_top_bit());
}

// A quiet NaN with as much of the sign and payload as the format keeps.
RARE_CASE Word pack_nan(const FloatFormat *format, bool negative, Word payload, unsigned *status) {
  if (format->nan_encoding == NAN_IEEE)
    return sign_if(format, negative) | infinity_bits(format) |
           (payload | word_top_bit()) >> (FLOAT_WORD_BITS - format->precision + 1);
  if (format->nan_encoding == NAN_ALL_ONES) return sign_if(format, negative) | ((Word)format->largest + 1);
  if (format->nan_encoding == NAN_NEGATIVE_ZERO) return (Word)format->sign_bit;
  *status |= FLOAT_UNREPRESENTABLE;
  return sign_if(format, negative);
}

RARE_CASE Word pack_invalid(const FloatFormat *format, unsigned *status) {
  *status |= FLOAT_INVALID;
  return pack_nan(format, false, 0, status);
}

// The result of an operation on two operands, of which one or both are NaN.
RARE_CASE Word pack_first_nan(const FloatFormat *format, FloatParts a, FloatParts b, unsigned *status) {
  if (parts_signal(a) || parts_signal(b)) *status |= FLOAT_INVALID;
  FloatParts nan = a.kind == FLOAT_NAN ? a : b;
  return pack_nan(format, nan.negative, nan.significand, status);
}

RARE_CASE Word pack_infinity(const FloatFormat *format, bool negative, unsigned *status) {
  if (format->has_infinity) return sign_if(format, negative) | infinity_bits(format);
  *status |= FLOAT_INEXACT | (negative && !format->has_sign ? FLOAT_UNREPRESENTABLE : 0U);
  return pack_nan(format, negative, 0, status);
}

SPECIALIZED Word pack_zero(const FloatFormat *format, bool negative, unsigned *status) {
  if (!format->has_zero) *status |= FLOAT_UNREPRESENTABLE;
  return sign_if(format, negative & format->has_negative_zero);
}

SPECIALIZED bool rounds_toward_zero(Rounding rounding, bool negative) {
  return rounding == ROUND_TOWARD_ZERO || rounding == (negative ? ROUND_UPWARD : ROUND_DOWNWARD);
}

// Whether to add one to a magnitude whose dropped bits, moved to the top of a Word, are `dropped`.
SPECIALIZED bool rounds_up(Rounding rounding, bool negative, bool odd, Word dropped) {
  if (__builtin_expect(rounding == ROUND_NEAREST_EVEN, 1)) return (dropped | odd) > word_top_bit();
  if (rounding == ROUND_NEAREST_AWAY) return dropped >= word_top_bit();
  return dropped && !rounds_toward_zero(rounding, negative);
}

RARE_CASE Word pack_overflow(const FloatFormat *format, bool negative, Rounding rounding, unsigned *status) {
  *status |= FLOAT_OVERFLOW | FLOAT_INEXACT;
  if (!format->has_nan || rounds_toward_zero(rounding, negative))
    return sign_if(format, negative) | (Word)format->largest;
  return pack_infinity(format, negative, status);
}

// Makes room for the leading bit in a magnitude that leaves it implicit.
SPECIALIZED Word with_leading_bit(const FloatFormat *format, Word magnitude) {
  Word field = magnitude >> (format->precision - 1);
  return field << format->precision | (field ? leading_bit(format) : 0) | (magnitude & (leading_bit(format) - 1));
}

// The leading `precision` bits of the significand, rounded; they may carry into one more.
SPECIALIZED Word round_significand(const FloatFormat *format, FloatParts a, Rounding rounding, unsigned *status) {
  // NOLINTNEXTLINE(clang-analyzer-core.UndefinedBinaryOperatorResult): no format has a precision of 0
  Word kept = a.significand >> (FLOAT_WORD_BITS - format->precision);
  Word dropped = a.significand << format->precision;
  *status |= dropped ? FLOAT_INEXACT : 0U;
  return kept + rounds_up(rounding, a.negative, kept & 1, dropped);
}

RARE_CASE Word pack_underflow(const FloatFormat *format, FloatParts a, Rounding rounding, unsigned *status) {
  if (!format->has_zero) {
    *status |= FLOAT_INEXACT;
    return sign_if(format, a.negative);
  }
  a.significand = word_shift_sticky(a.significand, format->min_exponent - a.exponent);
  Word magnitude = round_significand(format, a, rounding, status);
  if (stores_leading_bit(format)) magnitude = with_leading_bit(format, magnitude);
  return magnitude | sign_if(format, a.negative & (format->has_negative_zero | (magnitude != 0)));
}

// Rounds a value that is finite and not zero.
SPECIALIZED Word pack_number(const FloatFormat *format, FloatParts a, Rounding rounding, unsigned *status) {
  if (__builtin_expect(!format->has_sign, 0) && a.negative) *status |= FLOAT_UNREPRESENTABLE;
  if (a.exponent < format->min_exponent) return pack_underflow(format, a, rounding, status);
  if (a.exponent > format->max_exponent) return pack_overflow(format, a.negative, rounding, status);
  // The leading bit, and any carry out of it, count toward the exponent field.
  Word magnitude = (Word)(a.exponent + format->bias - 1) << (format->precision - 1);
  magnitude += round_significand(format, a, rounding, status);
  if (stores_leading_bit(format)) magnitude = with_leading_bit(format, magnitude);
  if (magnitude > (Word)format->largest) return pack_overflow(format, a.negative, rounding, status);
  return magnitude | sign_if(format, a.negative);
}

SPECIALIZED Word pack(const FloatFormat *format, FloatParts a, Rounding rounding, unsigned *status) {
  if (a.kind == FLOAT_NORMAL) return pack_number(format, a, rounding, status);
  if (a.kind == FLOAT_ZERO) return pack_zero(format, a.negative, status);
  if (a.kind == FLOAT_INFINITE) return pack_infinity(format, a.negative, status);
  return pack_first_nan(format, a, a, status);
}
