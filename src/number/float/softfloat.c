// The common operations of softfloat.h, in 64-bit arithmetic for every format that fits it.
#define FLOAT_WORD_BITS 64
#include "number/float/arithmetic.h"

#include <string.h>

static bool is_wide(const FloatFormat *format) { return __builtin_expect(format->width > FLOAT_WORD_BITS, 0); }

FloatClass float_classify(const FloatFormat *format, FloatBits a) {
  return is_wide(format) ? wide_classify(format, a) : classify_bits(format, (Word)a);
}

FloatOrder float_compare(const FloatFormat *format, FloatBits a, FloatBits b) {
  return is_wide(format) ? wide_compare(format, a, b) : compare_bits(format, (Word)a, (Word)b);
}

SPECIALIZED FloatBits extremum(const FloatFormat *format, FloatBits a, FloatBits b, bool greatest, NanRule rule) {
  if (is_wide(format)) return wide_extremum(format, a, b, greatest, rule);
  return extremum_bits(format, (Word)a, (Word)b, greatest, rule);
}

FloatBits float_minimum(const FloatFormat *format, FloatBits a, FloatBits b) {
  return extremum(format, a, b, false, NAN_WINS);
}

FloatBits float_maximum(const FloatFormat *format, FloatBits a, FloatBits b) {
  return extremum(format, a, b, true, NAN_WINS);
}

FloatBits float_minnum(const FloatFormat *format, FloatBits a, FloatBits b) {
  return extremum(format, a, b, false, SIGNALLING_NAN_WINS);
}

FloatBits float_maxnum(const FloatFormat *format, FloatBits a, FloatBits b) {
  return extremum(format, a, b, true, SIGNALLING_NAN_WINS);
}

FloatBits float_minimumnum(const FloatFormat *format, FloatBits a, FloatBits b) {
  return extremum(format, a, b, false, NAN_LOSES);
}

FloatBits float_maximumnum(const FloatFormat *format, FloatBits a, FloatBits b) {
  return extremum(format, a, b, true, NAN_LOSES);
}

FloatBits float_add(const FloatFormat *format, FloatBits a, FloatBits b, Rounding rounding, unsigned *status) {
  if (is_wide(format)) return wide_add(format, a, b, false, rounding, status);
  return add_bits(format, (Word)a, (Word)b, false, rounding, status);
}

FloatBits float_sub(const FloatFormat *format, FloatBits a, FloatBits b, Rounding rounding, unsigned *status) {
  if (is_wide(format)) return wide_add(format, a, b, true, rounding, status);
  return add_bits(format, (Word)a, (Word)b, true, rounding, status);
}

FloatBits float_mul(const FloatFormat *format, FloatBits a, FloatBits b, Rounding rounding, unsigned *status) {
  if (is_wide(format)) return wide_mul(format, a, b, rounding, status);
  return mul_bits(format, (Word)a, (Word)b, rounding, status);
}

FloatBits float_div(const FloatFormat *format, FloatBits a, FloatBits b, Rounding rounding, unsigned *status) {
  if (!word_holds_product(format)) return wide_div(format, a, b, rounding, status);
  return div_bits(format, (Word)a, (Word)b, rounding, status);
}

FloatBits float_fma(const FloatFormat *format, FloatBits a, FloatBits b, FloatBits c, Rounding rounding,
                    unsigned *status) {
  if (!word_holds_product(format)) return wide_fma(format, a, b, c, rounding, status);
  return fma_parts(format, unpack(format, (Word)a), unpack(format, (Word)b), unpack(format, (Word)c), rounding, status);
}

FloatBits float_convert(const FloatFormat *from, const FloatFormat *to, FloatBits a, Rounding rounding,
                        unsigned *status) {
  if (is_wide(from) || is_wide(to)) return wide_convert(from, to, a, rounding, status);
  return convert_bits(from, to, (Word)a, rounding, status);
}

FloatBits float_from_double(const FloatFormat *format, double value, Rounding rounding, unsigned *status) {
  uint64_t bits = 0;
  memcpy(&bits, &value, sizeof bits);
  return float_convert(&float_formats[FLOAT_F64], format, bits, rounding, status);
}

double float_to_double(const FloatFormat *format, FloatBits a) {
  unsigned ignored = 0;
  uint64_t bits = (uint64_t)float_convert(format, &float_formats[FLOAT_F64], a, ROUND_NEAREST_EVEN, &ignored);
  double value = 0;
  memcpy(&value, &bits, sizeof value);
  return value;
}
