// The classes, signs and order of floats, as terms over their bits.
#include "check/smt/float_bits.h"

Smt smt_float_constant(Terms *terms, const FloatFormat *format, FloatBits bits) {
  uint64_t words[2];
  lane_set_float_bits(words, format->width, bits);
  return smt_constant(terms, format->width, words);
}

Smt smt_exponent_field(Terms *terms, Smt a, const FloatFormat *format) {
  return smt_extract(terms, a, format->fraction_bits, format->exponent_bits);
}

static Smt magnitude(Terms *terms, Smt a, const FloatFormat *format) {
  return smt_extract(terms, a, 0, format->width - (uint32_t)format->has_sign);
}

static Smt all_ones(Terms *terms, Smt a) { return smt_equal(terms, a, smt_number(terms, a->sort.width, -1)); }
static Smt any_ones(Terms *terms, Smt a) { return smt_not(terms, smt_is(terms, a, 0)); }
static Smt stored_leading_bit(Terms *terms, Smt a, const FloatFormat *format) {
  return smt_extract(terms, a, format->precision - 1U, 1);
}

Smt smt_is_nan(Terms *terms, Smt a, const FloatFormat *format) {
  if (format->nan_encoding == NAN_NONE) return terms->no;
  if (format->nan_encoding == NAN_ALL_ONES) return all_ones(terms, magnitude(terms, a, format));
  if (format->nan_encoding == NAN_NEGATIVE_ZERO) return smt_equal(terms, a, smt_sign_mask(terms, format->width));
  Smt field = smt_exponent_field(terms, a, format), on_top = all_ones(terms, field);
  Smt nan = smt_and(terms, on_top, any_ones(terms, smt_extract(terms, a, 0, format->precision - 1U)));
  if (!format->stores_leading_bit) return nan;
  Smt lacks_leading_bit = smt_not(terms, stored_leading_bit(terms, a, format));
  return smt_or(terms, nan, smt_and(terms, lacks_leading_bit, any_ones(terms, field)));
}

Smt smt_is_signalling(Terms *terms, Smt a, const FloatFormat *format) {
  if (format->nan_encoding != NAN_IEEE) return terms->no;
  Smt loud = smt_not(terms, smt_extract(terms, a, format->precision - 2U, 1));
  return smt_and(terms, smt_is_nan(terms, a, format), loud);
}

Smt smt_is_infinite(Terms *terms, Smt a, const FloatFormat *format) {
  if (!format->has_infinity) return terms->no;
  Smt infinity = magnitude(terms, smt_float_constant(terms, format, float_infinity(format, false)), format);
  return smt_equal(terms, magnitude(terms, a, format), infinity);
}

Smt smt_is_zero(Terms *terms, Smt a, const FloatFormat *format) {
  if (!format->has_zero) return terms->no;
  return smt_is(terms, format->has_negative_zero ? magnitude(terms, a, format) : a, 0);
}

Smt smt_is_tiny(Terms *terms, Smt a, const FloatFormat *format) {
  if (!format->has_zero) return terms->no;
  Smt tiny = smt_is(terms, smt_exponent_field(terms, a, format), 0);
  if (format->stores_leading_bit) return smt_and(terms, tiny, smt_not(terms, stored_leading_bit(terms, a, format)));
  return format->nan_encoding == NAN_NEGATIVE_ZERO ? smt_and(terms, tiny, smt_not(terms, smt_is_nan(terms, a, format)))
                                                   : tiny;
}

// Without -0, neither zero nor NaN has a sign.
static Smt carries_sign(Terms *terms, Smt a, const FloatFormat *format) {
  return format->has_negative_zero ? terms->yes : any_ones(terms, magnitude(terms, a, format));
}

Smt smt_is_negative(Terms *terms, Smt a, const FloatFormat *format) {
  if (!format->has_sign) return terms->no;
  Smt sign = smt_sign(terms, a);
  return smt_and(terms, sign, carries_sign(terms, a, format));
}

Smt smt_with_sign(Terms *terms, Smt a, const FloatFormat *format, Smt negative) {
  if (!format->has_sign) return a;
  Smt old = smt_sign(terms, a), sign = smt_if(terms, carries_sign(terms, a, format), negative, old);
  return smt_concat(terms, sign, magnitude(terms, a, format));
}

// The magnitude, as a number that grows with it. A denormal with its stored leading bit set is another spelling of a
// value in the first binade.
static Smt rank(Terms *terms, Smt a, const FloatFormat *format) {
  if (!format->stores_leading_bit) return magnitude(terms, a, format);
  Smt field = smt_exponent_field(terms, a, format);
  Smt first = smt_resize(terms, stored_leading_bit(terms, a, format), format->exponent_bits, false);
  field = smt_if(terms, smt_is(terms, field, 0), first, field);
  return smt_concat(terms, field, smt_extract(terms, a, 0, format->fraction_bits));
}

Smt smt_is_below(Terms *terms, Smt a, Smt b, const FloatFormat *format) {
  Smt x = rank(terms, a, format), y = rank(terms, b, format), less = smt_holds(terms, "bvult", x, y);
  if (!format->has_sign) return less;
  Smt greater = smt_holds(terms, "bvult", y, x), a_negative = smt_sign(terms, a), b_negative = smt_sign(terms, b);
  Smt if_negative = smt_if(terms, b_negative, greater, terms->yes);
  return smt_if(terms, a_negative, if_negative, smt_if(terms, b_negative, terms->no, less));
}

Smt smt_numbers_equal(Terms *terms, Smt a, Smt b, const FloatFormat *format) {
  Smt x = rank(terms, a, format), same_size = smt_equal(terms, x, rank(terms, b, format));
  if (!format->has_sign) return same_size;
  Smt sign = smt_sign(terms, a), same_sign = smt_equal(terms, sign, smt_sign(terms, b));
  Smt zeros = smt_is(terms, x, 0);
  zeros = smt_and(terms, zeros, smt_is(terms, rank(terms, b, format), 0));
  return smt_or(terms, zeros, smt_and(terms, same_size, same_sign));
}

static bool has_several_nans(const FloatFormat *format) { return format->has_nan && format->has_negative_zero; }

Smt smt_with_one_nan(Terms *terms, Smt a, const FloatFormat *format) {
  if (!has_several_nans(format)) return a;
  Smt nan = smt_float_constant(terms, format, float_nan(format));
  return smt_if(terms, smt_is_nan(terms, a, format), nan, a);
}

Smt smt_with_any_nan(Terms *terms, Smt a, const FloatFormat *format) {
  if (!has_several_nans(format)) return a;
  Smt any = smt_variable(terms, format->width), is_one = smt_is_nan(terms, any, format);
  return smt_if(terms, smt_and(terms, is_one, smt_is_nan(terms, a, format)), any, a);
}
