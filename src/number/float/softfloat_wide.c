// The common operations in 128-bit arithmetic, which serves every format.
#include "number/float/arithmetic.h"

FloatClass wide_classify(const FloatFormat *format, FloatBits a) { return classify_bits(format, a); }

FloatOrder wide_compare(const FloatFormat *format, FloatBits a, FloatBits b) { return compare_bits(format, a, b); }

FloatBits wide_extremum(const FloatFormat *format, FloatBits a, FloatBits b, bool greatest, NanRule rule) {
  return extremum_bits(format, a, b, greatest, rule);
}

FloatBits wide_add(const FloatFormat *format, FloatBits a, FloatBits b, bool subtract, Rounding rounding,
                   unsigned *status) {
  return add_bits(format, a, b, subtract, rounding, status);
}

FloatBits wide_mul(const FloatFormat *format, FloatBits a, FloatBits b, Rounding rounding, unsigned *status) {
  return mul_bits(format, a, b, rounding, status);
}

FloatBits wide_div(const FloatFormat *format, FloatBits a, FloatBits b, Rounding rounding, unsigned *status) {
  return div_bits(format, a, b, rounding, status);
}

FloatBits wide_convert(const FloatFormat *from, const FloatFormat *to, FloatBits a, Rounding rounding,
                       unsigned *status) {
  return convert_bits(from, to, a, rounding, status);
}

// `count` is above 0.
static DoubleWord double_shift_sticky(DoubleWord a, int32_t count) {
  if (count >= FLOAT_WORD_BITS)
    return (DoubleWord){0, word_shift_sticky(a.high, count - FLOAT_WORD_BITS) | (a.low != 0)};
  return (DoubleWord){a.high >> count, a.high << (FLOAT_WORD_BITS - count) | word_shift_sticky(a.low, count)};
}

static DoubleWord double_negate(DoubleWord a) { return (DoubleWord){~a.high + (a.low == 0), -a.low}; }

static DoubleWord double_add(DoubleWord a, DoubleWord b) {
  Word low = a.low + b.low;
  return (DoubleWord){a.high + b.high + (low < a.low), low};
}

static FloatParts parts_of_double_word(bool negative, DoubleWord a, int32_t scale) {
  if (!a.high) return parts_of_scaled(negative, a.low, scale);
  int32_t excess = word_length(a.high);
  return parts_of_scaled(negative, double_shift_sticky(a, excess).low, scale + excess);
}

// x * y + z, where the product needs two Words. Both terms leave two bits on top for the carry and the sign.
static FloatParts fuse_numbers(FloatParts x, FloatParts y, FloatParts z, Rounding rounding) {
  int32_t product_scale = parts_scale(x) + parts_scale(y);
  int32_t addend_scale = parts_scale(z) - FLOAT_WORD_BITS;
  int32_t scale = (product_scale > addend_scale ? product_scale : addend_scale) + 2;
  DoubleWord product = double_shift_sticky(word_multiply(x.significand, y.significand), scale - product_scale);
  DoubleWord addend = double_shift_sticky((DoubleWord){z.significand, 0}, scale - addend_scale);
  DoubleWord sum = double_add(x.negative != y.negative ? double_negate(product) : product,
                              z.negative ? double_negate(addend) : addend);
  if (!sum.high && !sum.low) return parts_of_kind(FLOAT_ZERO, rounding == ROUND_DOWNWARD);
  bool negative = sum.high >= word_top_bit();
  return parts_of_double_word(negative, negative ? double_negate(sum) : sum, scale);
}

FloatBits wide_fma(const FloatFormat *format, FloatBits a, FloatBits b, FloatBits c, Rounding rounding,
                   unsigned *status) {
  FloatParts x = unpack(format, a);
  FloatParts y = unpack(format, b);
  FloatParts z = unpack(format, c);
  if (word_holds_product(format) || !both_numbers(x, y) || z.kind != FLOAT_NORMAL)
    return fma_parts(format, x, y, z, rounding, status);
  return pack(format, fuse_numbers(x, y, z, rounding), rounding, status);
}
