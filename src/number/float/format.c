// The table of float formats, and the questions that need only descriptors.
#include "number/float/format.h"

#include <string.h>

#define BIT(N) ((FloatBits)1 << (N))

// SIGN and NAN_IN_TOP_BINADE count: the sign bits, and the patterns that NaN takes from the top of the last binade.
#define LAYOUT(NAME, WIDTH, PRECISION, EXPONENT_BITS, BIAS, MIN, MAX, NUMBER, SIGN, NAN_IN_TOP_BINADE)                 \
  .name = #NAME, .name_length = sizeof #NAME - 1, .width = (WIDTH), .precision = (PRECISION),                          \
  .exponent_bits = (EXPONENT_BITS), .fraction_bits = (WIDTH) - (SIGN) - (EXPONENT_BITS),                               \
  .stores_leading_bit = (WIDTH) - (SIGN) - (EXPONENT_BITS) == (PRECISION), .bias = (BIAS), .min_exponent = (MIN),      \
  .max_exponent = (MAX), .apfloat_number = (NUMBER), .has_sign = (SIGN), .sign_bit = (SIGN)*BIT((WIDTH)-1),            \
  .has_zero = (MIN) + (BIAS) > 0,                                                                                      \
  .largest = ((MAX) + (BIAS) + 1) * BIT((WIDTH) - (SIGN) - (EXPONENT_BITS)) - 1 - (NAN_IN_TOP_BINADE)
#define WITH_NAN(ENCODING) .has_nan = true, .nan_encoding = (ENCODING)

// The kinds of format.
#define IEEE(...)                                                                                                      \
  { LAYOUT(__VA_ARGS__, 1, 0), WITH_NAN(NAN_IEEE), .has_negative_zero = true, .has_infinity = true }
#define FINITE(...)                                                                                                    \
  { LAYOUT(__VA_ARGS__, 1, 0), .has_negative_zero = true }
#define FINITE_OR_NAN(...)                                                                                             \
  { LAYOUT(__VA_ARGS__, 1, 1), WITH_NAN(NAN_ALL_ONES), .has_negative_zero = true }
#define UNSIGNED_ZERO(...)                                                                                             \
  { LAYOUT(__VA_ARGS__, 1, 0), WITH_NAN(NAN_NEGATIVE_ZERO) }
#define UNSIGNED(...)                                                                                                  \
  { LAYOUT(__VA_ARGS__, 0, 1), WITH_NAN(NAN_ALL_ONES) }
#define POWERS_OF_TWO(...)                                                                                             \
  { LAYOUT(__VA_ARGS__, 0, 0), WITH_NAN(NAN_ALL_ONES) }

// Name, width, precision, exponent bits, bias, least and greatest exponent, APFloat number.
const FloatFormat float_formats[FLOAT_FORMAT_COUNT] = {
    [FLOAT_F16] = IEEE(f16, 16, 11, 5, 15, -14, 15, 0),
    [FLOAT_BF16] = IEEE(bf16, 16, 8, 8, 127, -126, 127, 1),
    [FLOAT_TF32] = IEEE(tf32, 19, 11, 8, 127, -126, 127, 14),
    [FLOAT_F32] = IEEE(f32, 32, 24, 8, 127, -126, 127, 2),
    [FLOAT_F64] = IEEE(f64, 64, 53, 11, 1023, -1022, 1023, 3),
    [FLOAT_F80] = IEEE(f80, 80, 64, 15, 16383, -16382, 16383, 19),
    [FLOAT_F128] = IEEE(f128, 128, 113, 15, 16383, -16382, 16383, 4),
    [FLOAT_F8E5M2] = IEEE(f8E5M2, 8, 3, 5, 15, -14, 15, 7),
    [FLOAT_F8E5M2FNUZ] = UNSIGNED_ZERO(f8E5M2FNUZ, 8, 3, 5, 16, -15, 15, 8),
    [FLOAT_F8E4M3] = IEEE(f8E4M3, 8, 4, 4, 7, -6, 7, 9),
    [FLOAT_F8E4M3FN] = FINITE_OR_NAN(f8E4M3FN, 8, 4, 4, 7, -6, 8, 10),
    [FLOAT_F8E4M3FNUZ] = UNSIGNED_ZERO(f8E4M3FNUZ, 8, 4, 4, 8, -7, 7, 11),
    [FLOAT_F8E4M3B11FNUZ] = UNSIGNED_ZERO(f8E4M3B11FNUZ, 8, 4, 4, 11, -10, 4, 12),
    [FLOAT_F8E3M4] = IEEE(f8E3M4, 8, 5, 3, 3, -2, 3, 13),
    [FLOAT_F8E8M0FNU] = POWERS_OF_TWO(f8E8M0FNU, 8, 1, 8, 127, -127, 127, 15),
    [FLOAT_F6E3M2FN] = FINITE(f6E3M2FN, 6, 3, 3, 3, -2, 4, 16),
    [FLOAT_F6E2M3FN] = FINITE(f6E2M3FN, 6, 4, 2, 1, 0, 2, 17),
    [FLOAT_F4E2M1FN] = FINITE(f4E2M1FN, 4, 2, 2, 1, 0, 2, 18),
    [FLOAT_F8E5M3FNU] = UNSIGNED(f8E5M3FNU, 8, 4, 5, 15, -14, 16, 20),
};

const FloatFormat *float_format_named(const char *name, size_t length) {
  for (const FloatFormat *format = float_formats; format < float_formats + FLOAT_FORMAT_COUNT; format++)
    if (format->name_length == length && memcmp(format->name, name, length) == 0) return format;
  return NULL;
}

// The weight of the last place of the smallest values.
static int32_t least_exponent(const FloatFormat *format) { return format->min_exponent - format->precision + 1; }

// How many leading ones the largest value's significand has: NaN may have taken the pattern with all of them.
static int largest_ones(const FloatFormat *format) {
  return format->precision - (format->nan_encoding == NAN_ALL_ONES && format->precision > 1);
}

static bool embeds_magnitudes(const FloatFormat *narrow, const FloatFormat *wide) {
  if (narrow->precision > wide->precision || least_exponent(narrow) < least_exponent(wide)) return false;
  if (narrow->max_exponent != wide->max_exponent) return narrow->max_exponent < wide->max_exponent;
  return largest_ones(narrow) <= largest_ones(wide);
}

bool float_embeds(const FloatFormat *narrow, const FloatFormat *wide) {
  return embeds_magnitudes(narrow, wide) && narrow->has_sign <= wide->has_sign && narrow->has_zero <= wide->has_zero &&
         narrow->has_negative_zero <= wide->has_negative_zero && narrow->has_infinity <= wide->has_infinity &&
         narrow->has_nan <= wide->has_nan;
}
