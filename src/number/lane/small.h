// Converts eight lanes between f32 and any format of at most 8 bits, on AVX2, to nearest-even. All that differs between
// formats is a few constants drawn from the descriptor, so there is no table to build. Private to bulk_float.c, which
// sets the control register.
#pragma once

#include "number/cpu.h"
#include "number/float/format.h"

#include <immintrin.h>

enum {
  SMALL_MAX_BITS = 8,
  SINGLE_FRACTION_BITS = 23,
  SINGLE_BIAS = 127,
  SINGLE_INFINITY = 0x7F800000,
  SINGLE_NAN = 0x7FC00000,
};

// Each field has the same number in every lane. A pattern is the small format's.
typedef struct {
  __m256i sign_bit, magnitude_mask;
  __m256i sign_shift, fraction_shift; // from their places in a pattern to those in an f32
  __m256i rebias;                     // the difference of the biases, as an f32's exponent field
  __m256i least_normal, largest;      // patterns
  __m256i negative_zero_nan;          // the NaN that stands where -0 would, or no pattern
  __m256i infinity;                   // or no pattern
  __m256i overflow;                   // the pattern for a magnitude that is too large
  __m256i drops_zero_sign;            // all ones if there is no -0
  __m256i under_half;                 // just under half the last place of a normal value, in an f32's last places
  __m256 denormal_unit;               // the last place of a denormal; NaN if there is no zero
  __m256 denormal_rounder;            // the power of two that has that last place as an f32
  __m256 low, high;                   // small_narrow takes the values between these
} SmallFormat;

TARGET_AVX2 SPECIALIZED __m256 singles_of_bits(int32_t bits) { return _mm256_castsi256_ps(_mm256_set1_epi32(bits)); }

static inline int32_t single_power_of_two(int32_t exponent) { return (exponent + SINGLE_BIAS) << SINGLE_FRACTION_BITS; }

TARGET_AVX2 SPECIALIZED SmallFormat small_format(const FloatFormat *format) {
  enum { NO_PATTERN = -1 };
  int32_t sign_bit = (int32_t)format->sign_bit;
  int32_t largest = (int32_t)format->largest;
  int32_t shift = SINGLE_FRACTION_BITS - format->fraction_bits;
  int32_t last_place = format->min_exponent - format->fraction_bits;
  // What is left out has no value in the format, or is below f32's normal range in a format without a zero.
  int32_t high = format->has_nan ? SINGLE_INFINITY : SINGLE_INFINITY - 1;
  int32_t least = format->has_zero ? 0 : single_power_of_two(1 - SINGLE_BIAS);
  return (SmallFormat){
      .sign_bit = _mm256_set1_epi32(sign_bit),
      .magnitude_mask = _mm256_set1_epi32((1 << (format->width - format->has_sign)) - 1),
      .sign_shift = _mm256_set1_epi32(32 - format->width),
      .fraction_shift = _mm256_set1_epi32(shift),
      .rebias = _mm256_set1_epi32(single_power_of_two(-format->bias)),
      .least_normal = _mm256_set1_epi32(1 << format->fraction_bits),
      .largest = _mm256_set1_epi32(largest),
      .negative_zero_nan = _mm256_set1_epi32(format->nan_encoding == NAN_NEGATIVE_ZERO ? sign_bit : NO_PATTERN),
      .infinity = _mm256_set1_epi32(format->has_infinity ? largest + 1 : NO_PATTERN),
      // Infinity follows the largest value, or else NaN does, in each of its encodings. A format with neither
      // saturates.
      .overflow = _mm256_set1_epi32(largest + format->has_nan),
      .drops_zero_sign = _mm256_set1_epi32(format->has_negative_zero ? 0 : -1),
      .under_half = _mm256_set1_epi32((1 << (shift - 1)) - 1),
      .denormal_unit = singles_of_bits(format->has_zero ? single_power_of_two(last_place) : SINGLE_NAN),
      .denormal_rounder = singles_of_bits(single_power_of_two(last_place + SINGLE_FRACTION_BITS)),
      .low = singles_of_bits(format->has_sign ? INT32_MIN | high : least),
      .high = singles_of_bits(high),
  };
}

// The values of eight patterns. Each NaN gives some NaN, and so does the least value of a format without a zero.
TARGET_AVX2 SPECIALIZED __m256 small_widen(const SmallFormat *format, __m256i patterns) {
  __m256i sign = _mm256_and_si256(patterns, format->sign_bit);
  __m256i magnitude = _mm256_and_si256(patterns, format->magnitude_mask);
  __m256i normal = _mm256_add_epi32(_mm256_sllv_epi32(magnitude, format->fraction_shift), format->rebias);
  __m256i denormal = _mm256_castps_si256(_mm256_mul_ps(_mm256_cvtepi32_ps(magnitude), format->denormal_unit));
  __m256i bits = _mm256_blendv_epi8(normal, denormal, _mm256_cmpgt_epi32(format->least_normal, magnitude));
  // All ones is a NaN, and clearing its sign and fraction leaves infinity.
  bits = _mm256_or_si256(bits, _mm256_cmpgt_epi32(magnitude, format->largest));
  bits = _mm256_or_si256(bits, _mm256_cmpeq_epi32(_mm256_or_si256(sign, magnitude), format->negative_zero_nan));
  __m256i infinite = _mm256_cmpeq_epi32(magnitude, format->infinity);
  bits = _mm256_xor_si256(bits, _mm256_and_si256(infinite, _mm256_set1_epi32(~SINGLE_INFINITY)));
  return _mm256_castsi256_ps(_mm256_or_si256(bits, _mm256_sllv_epi32(sign, format->sign_shift)));
}

// Whether small_narrow takes all eight values. It takes no NaN.
TARGET_AVX2 SPECIALIZED bool small_takes(const SmallFormat *format, __m256 singles) {
  return !_mm256_movemask_ps(
      _mm256_or_ps(_mm256_cmp_ps(singles, format->low, _CMP_NGE_UQ), _mm256_cmp_ps(singles, format->high, _CMP_GT_OQ)));
}

TARGET_AVX2 SPECIALIZED __m256i small_narrow(const SmallFormat *format, __m256 singles) {
  __m256i bits = _mm256_and_si256(_mm256_castps_si256(singles), _mm256_set1_epi32(INT32_MAX));
  __m256i rebiased = _mm256_sub_epi32(bits, format->rebias);
  // With no fraction bits, the last bit kept is the leading one.
  __m256i significand = _mm256_or_si256(bits, _mm256_set1_epi32(1 << SINGLE_FRACTION_BITS));
  __m256i odd = _mm256_and_si256(_mm256_srlv_epi32(significand, format->fraction_shift), _mm256_set1_epi32(1));
  __m256i rounded = _mm256_add_epi32(_mm256_add_epi32(rebiased, format->under_half), odd);
  __m256i normal = _mm256_srlv_epi32(rounded, format->fraction_shift);
  // The addition rounds a denormal and leaves it in the low bits.
  __m256 sum = _mm256_add_ps(_mm256_castsi256_ps(bits), format->denormal_rounder);
  __m256i denormal = _mm256_sub_epi32(_mm256_castps_si256(sum), _mm256_castps_si256(format->denormal_rounder));
  __m256i is_denormal = _mm256_cmpgt_epi32(_mm256_set1_epi32(1 << SINGLE_FRACTION_BITS), rebiased);
  __m256i magnitude = _mm256_min_epi32(_mm256_blendv_epi8(normal, denormal, is_denormal), format->overflow);
  __m256i sign = _mm256_and_si256(_mm256_srai_epi32(_mm256_castps_si256(singles), 31), format->sign_bit);
  __m256i signless = _mm256_and_si256(_mm256_cmpeq_epi32(magnitude, _mm256_setzero_si256()), format->drops_zero_sign);
  return _mm256_or_si256(magnitude, _mm256_andnot_si256(signless, sign));
}
