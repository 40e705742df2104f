// Converts between bit patterns and MPFR numbers, through the integer significands of both.
#include "number/float/mpfr.h"

#include "number/float/parts.h"

// Far outside every format.
enum { EXPONENT_LIMIT = 1 << 20 };

void float_to_mpfr(mpfr_ptr result, const FloatFormat *format, FloatBits a) {
  FloatParts x = unpack(format, a);
  int sign = x.negative ? -1 : 1;
  if (x.kind == FLOAT_NAN) {
    mpfr_set_nan(result);
  } else if (x.kind == FLOAT_INFINITE) {
    mpfr_set_inf(result, sign);
  } else if (x.kind == FLOAT_ZERO) {
    mpfr_set_zero(result, sign);
  } else {
    const mp_limb_t limbs[] = {(mp_limb_t)x.significand, (mp_limb_t)(x.significand >> 64)};
    mpz_t integer;
    mpfr_set_z_2exp(result, mpz_roinit_n(integer, limbs, (mp_size_t)sign * 2), parts_scale(x), MPFR_RNDN);
  }
}

static FloatParts parts_of_regular(mpfr_srcptr value, bool negative) {
  mpz_t integer;
  mpz_init(integer);
  mpfr_exp_t scale = mpfr_get_z_2exp(integer, value);
  size_t length = mpz_sizeinbase(integer, 2);
  size_t excess = length > FLOAT_WORD_BITS ? length - FLOAT_WORD_BITS : 0;
  bool lost = mpz_scan1(integer, 0) < excess;
  mpz_tdiv_q_2exp(integer, integer, excess);
  Word top = (Word)mpz_getlimbn(integer, 1) << 64 | mpz_getlimbn(integer, 0) | lost;
  mpz_clear(integer);
  scale += (mpfr_exp_t)excess;
  if (scale < -EXPONENT_LIMIT) scale = -EXPONENT_LIMIT;
  return parts_of_scaled(negative, top, scale > EXPONENT_LIMIT ? EXPONENT_LIMIT : (int32_t)scale);
}

FloatBits float_from_mpfr(const FloatFormat *format, mpfr_srcptr value, bool truncated, Rounding rounding,
                          unsigned *status) {
  if (mpfr_nan_p(value)) return pack_nan(format, false, 0, status);
  bool negative = mpfr_signbit(value);
  if (mpfr_inf_p(value)) return pack_infinity(format, negative, status);
  if (mpfr_zero_p(value) && !truncated) return pack_zero(format, negative, status);
  FloatParts x = mpfr_zero_p(value) ? parts_of_scaled(negative, 1, -EXPONENT_LIMIT) : parts_of_regular(value, negative);
  x.significand |= truncated;
  return pack_number(format, x, rounding, status);
}
