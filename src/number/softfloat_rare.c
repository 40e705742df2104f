// The operations of softfloat.h that have no 64-bit path: remainders, square root, scaling, and all that involves
// integers.
#include "number/float_parts.h"

#include <string.h>

// The one copy of the rounding code in this file.
static FloatBits round_parts(const FloatFormat *format, FloatParts x, Rounding rounding, unsigned *status) {
  return pack(format, x, rounding, status);
}

static FloatParts parts_of_integer(bool negative, Word integer, int32_t scale) {
  return integer ? parts_of_scaled(negative, integer, scale) : parts_of_kind(FLOAT_ZERO, negative);
}

static FloatParts reduce_numbers(const FloatFormat *format, FloatParts x, FloatParts y, bool to_nearest) {
  if (x.exponent < y.exponent - 1) return x;
  // Count in halves of y's last place, which also measure an x one binade below y.
  int spare = FLOAT_WORD_BITS - format->precision;
  Word divisor = y.significand >> (spare - 1);
  Word remainder = x.significand >> spare;
  bool odd = false;
  for (int32_t places = x.exponent - y.exponent + 1; places > 0;) {
    int32_t step = places < spare - 1 ? places : spare - 1;
    odd = (remainder << step) / divisor & 1;
    remainder = (remainder << step) % divisor;
    places -= step;
  }
  bool passes = to_nearest && 2 * remainder + odd > divisor;
  return parts_of_integer(x.negative != passes, passes ? divisor - remainder : remainder,
                          y.exponent - format->precision);
}

static FloatBits reduce(const FloatFormat *format, FloatBits a, FloatBits b, bool to_nearest, Rounding rounding,
                        unsigned *status) {
  FloatParts x = unpack(format, a);
  FloatParts y = unpack(format, b);
  if (x.kind == FLOAT_NAN || y.kind == FLOAT_NAN) return pack_first_nan(format, x, y, status);
  if (x.kind == FLOAT_INFINITE || y.kind == FLOAT_ZERO) return pack_invalid(format, status);
  if (x.kind == FLOAT_ZERO || y.kind == FLOAT_INFINITE) return a;
  return round_parts(format, reduce_numbers(format, x, y, to_nearest), rounding, status);
}

FloatBits float_fmod(const FloatFormat *format, FloatBits a, FloatBits b, Rounding rounding, unsigned *status) {
  return reduce(format, a, b, false, rounding, status);
}

FloatBits float_remainder(const FloatFormat *format, FloatBits a, FloatBits b, Rounding rounding, unsigned *status) {
  return reduce(format, a, b, true, rounding, status);
}

// Each step brings down two bits of the radicand and settles one of the root.
static FloatParts root_of_number(const FloatFormat *format, FloatParts x) {
  int32_t odd = (int32_t)((uint32_t)x.exponent & 1);
  Word radicand = x.significand >> (1 - odd);
  Word root = 0;
  Word remainder = 0;
  int places = format->precision + 1;
  for (int step = 0; step <= places; step++, radicand <<= 2) {
    remainder = remainder << 2 | radicand >> (FLOAT_WORD_BITS - 2);
    Word trial = root << 2 | 1;
    Word fits = remainder >= trial;
    remainder -= trial & -fits;
    root = root << 1 | fits;
  }
  return parts_of_scaled(false, root | (remainder != 0), (x.exponent - odd) / 2 - places);
}

FloatBits float_sqrt(const FloatFormat *format, FloatBits a, Rounding rounding, unsigned *status) {
  FloatParts x = unpack(format, a);
  if (x.negative && (x.kind == FLOAT_NORMAL || x.kind == FLOAT_INFINITE)) return pack_invalid(format, status);
  return round_parts(format, x.kind == FLOAT_NORMAL ? root_of_number(format, x) : x, rounding, status);
}

FloatBits float_ldexp(const FloatFormat *format, FloatBits a, int64_t exponent, Rounding rounding, unsigned *status) {
  // A step this long leaves the range from anywhere in it.
  int32_t limit = format->max_exponent - format->min_exponent + format->precision + 2;
  FloatParts x = unpack(format, a);
  if (exponent < -limit) exponent = -limit;
  x.exponent += exponent > limit ? limit : (int32_t)exponent;
  return round_parts(format, x, rounding, status);
}

static FloatParts integral_parts(FloatParts x, Rounding rounding, unsigned *status) {
  if (x.kind != FLOAT_NORMAL || parts_scale(x) >= 0) return x;
  Word integer = x.exponent < 0 ? 0 : x.significand >> -parts_scale(x);
  Word fraction =
      x.exponent < 0 ? word_shift_sticky(x.significand, -1 - x.exponent) : x.significand << (x.exponent + 1);
  if (fraction) *status |= FLOAT_INEXACT;
  return parts_of_integer(x.negative, integer + rounds_up(rounding, x.negative, integer & 1, fraction), 0);
}

FloatBits float_round_to_integral(const FloatFormat *format, FloatBits a, Rounding rounding, unsigned *status) {
  return round_parts(format, integral_parts(unpack(format, a), rounding, status), rounding, status);
}

static uint32_t word_count(uint32_t width) { return (width + 63) / 64; }

// The bits of word `index` that lie below `width`.
static uint64_t bits_below(uint32_t width, uint32_t index) {
  if (index >= word_count(width)) return 0;
  return index < width / 64 ? UINT64_MAX : (UINT64_C(1) << width % 64) - 1;
}

FloatBits float_from_integer(const FloatFormat *format, const uint64_t *words, uint32_t width, bool is_signed,
                             Rounding rounding, unsigned *status) {
  bool negative = is_signed && width && words[(width - 1) / 64] >> (width - 1) % 64 & 1;
  // Negate on the fly, and keep the highest word that is not 0 with the two below it.
  uint64_t carry = negative;
  Word recent = 0;
  bool lost = false;
  FloatParts x = parts_of_kind(FLOAT_ZERO, false);
  for (uint32_t index = 0; index < word_count(width); index++) {
    uint64_t word = ((negative ? ~words[index] : words[index]) + carry) & bits_below(width, index);
    carry &= word == 0;
    if (word) {
      x = parts_of_scaled(negative, word, (int32_t)index * 64);
      x.significand |= word_shift_sticky(recent, word_length(word)) | lost;
    }
    lost |= (uint64_t)recent != 0;
    recent = recent >> 64 | (Word)word << 64;
  }
  return round_parts(format, x, rounding, status);
}

// `x` is an integer other than 0, or infinite.
static bool fits_integer(FloatParts x, uint32_t width, bool is_signed) {
  if (x.kind == FLOAT_INFINITE || (x.negative && !is_signed)) return false;
  int64_t magnitude_bits = (int64_t)width - is_signed;
  return x.exponent < magnitude_bits || (x.negative && x.exponent == magnitude_bits && x.significand == word_top_bit());
}

static void write_saturated(uint64_t *words, uint32_t width, bool is_signed, bool negative) {
  for (uint32_t index = 0; index < word_count(width); index++) {
    uint64_t greatest = bits_below(width - is_signed, index);
    uint64_t least = bits_below(width, index) & ~greatest;
    words[index] = negative ? least : greatest;
  }
}

static void write_integer(uint64_t *words, uint32_t width, FloatParts x) {
  uint64_t carry = x.negative;
  for (uint32_t index = 0; index < word_count(width); index++) {
    int64_t below = (int64_t)index * 64 - parts_scale(x); // significand bits below this word
    uint64_t word = 0;
    if (below > -64 && below < FLOAT_WORD_BITS)
      word = (uint64_t)(below < 0 ? x.significand << -below : x.significand >> below);
    words[index] = ((x.negative ? ~word : word) + carry) & bits_below(width, index);
    carry &= word == 0;
  }
}

void float_to_integer(const FloatFormat *format, FloatBits a, uint64_t *words, uint32_t width, bool is_signed,
                      Rounding rounding, unsigned *status) {
  unsigned rounded = 0;
  FloatParts x = integral_parts(unpack(format, a), rounding, &rounded);
  bool valid = x.kind == FLOAT_ZERO || (x.kind != FLOAT_NAN && fits_integer(x, width, is_signed));
  *status |= valid ? rounded : FLOAT_INVALID;
  if (x.kind == FLOAT_ZERO || x.kind == FLOAT_NAN)
    memset(words, 0, word_count(width) * sizeof *words);
  else if (valid)
    write_integer(words, width, x);
  else
    write_saturated(words, width, is_signed, x.negative);
}
