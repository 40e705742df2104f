// The constants of softfloat.h, and its operations on a value's sign and exponent. None of them rounds.
#include "number/float/parts.h"

FloatBits float_zero(const FloatFormat *format, bool negative) {
  unsigned ignored = 0;
  return pack_zero(format, negative, &ignored);
}

FloatBits float_infinity(const FloatFormat *format, bool negative) {
  unsigned ignored = 0;
  return pack_infinity(format, negative, &ignored);
}

FloatBits float_nan(const FloatFormat *format) {
  unsigned ignored = 0;
  return pack_nan(format, false, 0, &ignored);
}

static FloatBits normal_power_of_two(const FloatFormat *format, bool negative, int32_t exponent) {
  int32_t field = exponent + format->bias;
  return sign_if(format, negative) | (FloatBits)field << format->fraction_bits |
         (format->stores_leading_bit ? leading_bit(format) : 0);
}

FloatBits float_one(const FloatFormat *format, bool negative) { return normal_power_of_two(format, negative, 0); }

FloatBits float_least_normal(const FloatFormat *format, bool negative) {
  return normal_power_of_two(format, negative, format->min_exponent);
}

FloatBits float_least(const FloatFormat *format, bool negative) { return sign_if(format, negative) | format->has_zero; }

FloatBits float_largest(const FloatFormat *format, bool negative) {
  return sign_if(format, negative) | format->largest;
}

// Without -0, neither zero nor NaN has a sign.
static bool carries_sign(const FloatFormat *format, FloatBits a) {
  return format->has_negative_zero || magnitude_of(format, a);
}

bool float_is_negative(const FloatFormat *format, FloatBits a) {
  return (a & format->sign_bit) && carries_sign(format, a);
}

bool float_is_signalling(const FloatFormat *format, FloatBits a) { return parts_signal(unpack(format, a)); }

int32_t float_exponent(const FloatFormat *format, FloatBits a) {
  FloatParts x = unpack(format, a);
  if (x.kind == FLOAT_NORMAL) return x.exponent;
  return x.kind == FLOAT_ZERO ? INT32_MIN : INT32_MAX;
}

static FloatBits with_sign(const FloatFormat *format, FloatBits a, bool negative) {
  return carries_sign(format, a) ? magnitude_of(format, a) | sign_if(format, negative) : a;
}

FloatBits float_neg(const FloatFormat *format, FloatBits a, unsigned *status) {
  if (!format->has_sign && unpack(format, a).kind == FLOAT_NORMAL) *status |= FLOAT_UNREPRESENTABLE;
  return with_sign(format, a, !(a & format->sign_bit));
}

FloatBits float_abs(const FloatFormat *format, FloatBits a) { return with_sign(format, a, false); }

FloatBits float_copysign(const FloatFormat *format, FloatBits magnitude, FloatBits sign) {
  return with_sign(format, magnitude, float_is_negative(format, sign));
}

FloatBits float_flush_denormals(const FloatFormat *format, FloatBits a) {
  return float_classify(format, a) == FLOAT_DENORMAL ? float_zero(format, float_is_negative(format, a)) : a;
}
