// The table of float formats, and the questions that need only descriptors.
#include "number/float_format.h"

#include <string.h>

#define FORMAT(NAME, WIDTH, PRECISION, EXPONENT_BITS, BIAS, MIN, MAX, NUMBER, ...)                                     \
  {                                                                                                                    \
    .name = #NAME, .name_length = sizeof #NAME - 1, .width = (WIDTH), .precision = (PRECISION),                        \
    .exponent_bits = (EXPONENT_BITS), .bias = (BIAS), .min_exponent = (MIN), .max_exponent = (MAX),                    \
    .apfloat_number = (NUMBER), __VA_ARGS__                                                                            \
  }
#define SIGNED(FRACTION_BITS) .fraction_bits = (FRACTION_BITS), .has_sign = true, .has_zero = true
#define WITH_NAN(ENCODING) .has_nan = true, .nan_encoding = (ENCODING)

// The kinds of format, each given the width of its fraction field.
#define FINITE(BITS) SIGNED(BITS), .has_negative_zero = true
#define IEEE(BITS) FINITE(BITS), WITH_NAN(NAN_IEEE), .has_infinity = true
#define FINITE_OR_NAN(BITS) FINITE(BITS), WITH_NAN(NAN_ALL_ONES)
#define UNSIGNED_ZERO(BITS) SIGNED(BITS), WITH_NAN(NAN_NEGATIVE_ZERO)
#define UNSIGNED(BITS) .fraction_bits = (BITS), WITH_NAN(NAN_ALL_ONES)

// Name, width, precision, exponent bits, bias, least and greatest exponent, APFloat number, kind.
const FloatFormat float_formats[FLOAT_FORMAT_COUNT] = {
    [FLOAT_F16] = FORMAT(f16, 16, 11, 5, 15, -14, 15, 0, IEEE(10)),
    [FLOAT_BF16] = FORMAT(bf16, 16, 8, 8, 127, -126, 127, 1, IEEE(7)),
    [FLOAT_TF32] = FORMAT(tf32, 19, 11, 8, 127, -126, 127, 14, IEEE(10)),
    [FLOAT_F32] = FORMAT(f32, 32, 24, 8, 127, -126, 127, 2, IEEE(23)),
    [FLOAT_F64] = FORMAT(f64, 64, 53, 11, 1023, -1022, 1023, 3, IEEE(52)),
    [FLOAT_F80] = FORMAT(f80, 80, 64, 15, 16383, -16382, 16383, 19, IEEE(64), .stores_leading_bit = true),
    [FLOAT_F128] = FORMAT(f128, 128, 113, 15, 16383, -16382, 16383, 4, IEEE(112)),
    [FLOAT_F8E5M2] = FORMAT(f8E5M2, 8, 3, 5, 15, -14, 15, 7, IEEE(2)),
    [FLOAT_F8E5M2FNUZ] = FORMAT(f8E5M2FNUZ, 8, 3, 5, 16, -15, 15, 8, UNSIGNED_ZERO(2)),
    [FLOAT_F8E4M3] = FORMAT(f8E4M3, 8, 4, 4, 7, -6, 7, 9, IEEE(3)),
    [FLOAT_F8E4M3FN] = FORMAT(f8E4M3FN, 8, 4, 4, 7, -6, 8, 10, FINITE_OR_NAN(3)),
    [FLOAT_F8E4M3FNUZ] = FORMAT(f8E4M3FNUZ, 8, 4, 4, 8, -7, 7, 11, UNSIGNED_ZERO(3)),
    [FLOAT_F8E4M3B11FNUZ] = FORMAT(f8E4M3B11FNUZ, 8, 4, 4, 11, -10, 4, 12, UNSIGNED_ZERO(3)),
    [FLOAT_F8E3M4] = FORMAT(f8E3M4, 8, 5, 3, 3, -2, 3, 13, IEEE(4)),
    [FLOAT_F8E8M0FNU] = FORMAT(f8E8M0FNU, 8, 1, 8, 127, -127, 127, 15, UNSIGNED(0)),
    [FLOAT_F6E3M2FN] = FORMAT(f6E3M2FN, 6, 3, 3, 3, -2, 4, 16, FINITE(2)),
    [FLOAT_F6E2M3FN] = FORMAT(f6E2M3FN, 6, 4, 2, 1, 0, 2, 17, FINITE(3)),
    [FLOAT_F4E2M1FN] = FORMAT(f4E2M1FN, 4, 2, 2, 1, 0, 2, 18, FINITE(1)),
    [FLOAT_F8E5M3FNU] = FORMAT(f8E5M3FNU, 8, 4, 5, 15, -14, 16, 20, UNSIGNED(3), .has_zero = true),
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
