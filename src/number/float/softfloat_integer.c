// Rounds floats to integral values, and converts between floats and integers of any width.
#include "number/float/parts.h"

#include <string.h>

static FloatParts integral_parts(FloatParts x, Rounding rounding, unsigned *status) {
  if (x.kind != FLOAT_NORMAL || parts_scale(x) >= 0) return x;
  Word integer = x.exponent < 0 ? 0 : x.significand >> -parts_scale(x);
  Word fraction =
      x.exponent < 0 ? word_shift_sticky(x.significand, -1 - x.exponent) : x.significand << (x.exponent + 1);
  if (fraction) *status |= FLOAT_INEXACT;
  return parts_of_integer(x.negative, integer + rounds_up(rounding, x.negative, integer & 1, fraction), 0);
}

FloatBits float_round_to_integral(const FloatFormat *format, FloatBits a, Rounding rounding, unsigned *status) {
  return pack(format, integral_parts(unpack(format, a), rounding, status), rounding, status);
}

static uint32_t limb_count(uint32_t width) { return (width + 63) / 64; }

// The bits of word `index` that lie below `width`.
static uint64_t bits_below(uint32_t width, uint32_t index) {
  if (index >= limb_count(width)) return 0;
  return index < width / 64 ? UINT64_MAX : (UINT64_C(1) << width % 64) - 1;
}

FloatBits float_from_integer(const FloatFormat *format, const uint64_t *words, uint32_t width, bool is_signed,
                             Rounding rounding, unsigned *status) {
  bool negative = is_signed && width && words[(width - 1) / 64] >> (width - 1) % 64 & 1;
  // Negate on the fly, and keep the highest word that is not 0 with the two below it, which are `recent`.
  uint64_t carry = negative;
  Word recent = 0;
  bool lost = false;
  FloatParts x = parts_of_kind(FLOAT_ZERO, false);
  for (uint32_t index = 0; index < limb_count(width); index++) {
    uint64_t word = ((negative ? ~words[index] : words[index]) + carry) & bits_below(width, index);
    carry &= word == 0;
    if (word) {
      x = parts_of_scaled(negative, word, (int32_t)index * 64);
      x.significand |= word_shift_sticky(recent, word_length(word)) | lost;
    }
    lost |= (uint64_t)recent != 0;
    recent = recent >> 64 | (Word)word << 64;
  }
  return pack(format, x, rounding, status);
}

// `x` is an integer other than 0, or infinite.
static bool fits_integer(FloatParts x, uint32_t width, bool is_signed) {
  if (x.kind == FLOAT_INFINITE || (x.negative && !is_signed)) return false;
  int64_t magnitude_bits = (int64_t)width - is_signed;
  return x.exponent < magnitude_bits || (x.negative && x.exponent == magnitude_bits && x.significand == word_top_bit());
}

static void write_saturated(uint64_t *words, uint32_t width, bool is_signed, bool negative) {
  for (uint32_t index = 0; index < limb_count(width); index++) {
    uint64_t greatest = bits_below(width - is_signed, index);
    uint64_t least = bits_below(width, index) & ~greatest;
    words[index] = negative ? least : greatest;
  }
}

static void write_integer(uint64_t *words, uint32_t width, FloatParts x) {
  uint64_t carry = x.negative;
  for (uint32_t index = 0; index < limb_count(width); index++) {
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
    memset(words, 0, limb_count(width) * sizeof *words);
  else if (valid)
    write_integer(words, width, x);
  else
    write_saturated(words, width, is_signed, x.negative);
}
