// Correctly rounded arithmetic on bit patterns of any FloatFormat. It needs only libc, allocates nothing and never
// reads the host's floating-point state.
//
// An operation ORs FloatStatus bits into `*status`, which is never NULL. Operands have no bits above the format's
// width. A NaN operand gives the first NaN operand, quieted; an invalid operation gives the default NaN. A format
// without infinity gives NaN in its place, and one with neither overflows to its largest value.
#pragma once

#include "number/float/format.h"

// In the order of MLIR's `roundingmode` attribute.
typedef enum { ROUND_NEAREST_EVEN, ROUND_DOWNWARD, ROUND_UPWARD, ROUND_TOWARD_ZERO, ROUND_NEAREST_AWAY } Rounding;
enum { ROUNDING_COUNT = ROUND_NEAREST_AWAY + 1 };

typedef enum {
  FLOAT_INEXACT = 1,  // the result is not the true value; also set when NaN stands for infinity
  FLOAT_OVERFLOW = 2, // the rounded value is beyond the largest; comes with FLOAT_INEXACT
  FLOAT_INVALID = 4,  // no real result, a signalling NaN operand, or an integer out of range
  // Infinity or NaN in a format with neither, or a negative value or zero in a format without them. The result is
  // poison, and its bits are only a stand-in: those of the magnitude, or zero bits.
  FLOAT_UNREPRESENTABLE = 8,
  FLOAT_LOST_NAN = 16,       // a conversion dropped payload bits of a NaN, or quieted it
  FLOAT_LOST_ZERO_SIGN = 32, // a conversion turned -0 into +0
} FloatStatus;

typedef enum { FLOAT_ZERO, FLOAT_DENORMAL, FLOAT_NORMAL, FLOAT_INFINITE, FLOAT_NAN } FloatClass;

// Numbered as APFloat's comparison results.
typedef enum { FLOAT_LESS, FLOAT_EQUAL, FLOAT_GREATER, FLOAT_UNORDERED } FloatOrder;

// Constants. A format that lacks the value gives what converting it would.
FloatBits float_zero(const FloatFormat *format, bool negative);
FloatBits float_one(const FloatFormat *format, bool negative);
FloatBits float_infinity(const FloatFormat *format, bool negative);
FloatBits float_nan(const FloatFormat *format); // the default NaN: quiet and positive
FloatBits float_largest(const FloatFormat *format, bool negative);
FloatBits float_least(const FloatFormat *format, bool negative); // the least magnitude above zero
FloatBits float_least_normal(const FloatFormat *format, bool negative);

// Classification.
FloatClass float_classify(const FloatFormat *format, FloatBits a);
bool float_is_negative(const FloatFormat *format, FloatBits a); // the sign, also of -0 and of a NaN that has one
bool float_is_signalling(const FloatFormat *format, FloatBits a);
static inline bool float_is_nan(const FloatFormat *format, FloatBits a) {
  return float_classify(format, a) == FLOAT_NAN;
}
static inline bool float_is_infinite(const FloatFormat *format, FloatBits a) {
  return float_classify(format, a) == FLOAT_INFINITE;
}
static inline bool float_is_finite(const FloatFormat *format, FloatBits a) {
  FloatClass kind = float_classify(format, a);
  return kind == FLOAT_ZERO || kind == FLOAT_DENORMAL || kind == FLOAT_NORMAL;
}
static inline bool float_is_zero(const FloatFormat *format, FloatBits a) {
  return float_classify(format, a) == FLOAT_ZERO;
}
FloatOrder float_compare(const FloatFormat *format, FloatBits a, FloatBits b);
// floor(log2 |a|) of a finite value that is not zero; INT32_MIN for zero, INT32_MAX for infinity and NaN.
int32_t float_exponent(const FloatFormat *format, FloatBits a);

// Exact operations, which quiet no NaN. A negative result in an unsigned format is FLOAT_UNREPRESENTABLE.
FloatBits float_neg(const FloatFormat *format, FloatBits a, unsigned *status);
FloatBits float_abs(const FloatFormat *format, FloatBits a);
FloatBits float_copysign(const FloatFormat *format, FloatBits magnitude, FloatBits sign);
FloatBits float_flush_denormals(const FloatFormat *format, FloatBits a);

// Extrema; in all of them -0 is below +0.
// Any NaN wins (arith.minimumf).
FloatBits float_minimum(const FloatFormat *format, FloatBits a, FloatBits b);
FloatBits float_maximum(const FloatFormat *format, FloatBits a, FloatBits b);
// A signalling NaN wins, quieted, and a quiet one loses (arith.minnumf).
FloatBits float_minnum(const FloatFormat *format, FloatBits a, FloatBits b);
FloatBits float_maxnum(const FloatFormat *format, FloatBits a, FloatBits b);
// Any NaN loses (arith.minimumnumf).
FloatBits float_minimumnum(const FloatFormat *format, FloatBits a, FloatBits b);
FloatBits float_maximumnum(const FloatFormat *format, FloatBits a, FloatBits b);

// Arithmetic.
FloatBits float_add(const FloatFormat *format, FloatBits a, FloatBits b, Rounding rounding, unsigned *status);
FloatBits float_sub(const FloatFormat *format, FloatBits a, FloatBits b, Rounding rounding, unsigned *status);
FloatBits float_mul(const FloatFormat *format, FloatBits a, FloatBits b, Rounding rounding, unsigned *status);
FloatBits float_div(const FloatFormat *format, FloatBits a, FloatBits b, Rounding rounding, unsigned *status);
// The quotient is truncated (C's fmod, arith.remf), or rounded to nearest (IEEE 754's remainder). Both are exact, and
// take a rounding mode only to share the signature above.
FloatBits float_fmod(const FloatFormat *format, FloatBits a, FloatBits b, Rounding rounding, unsigned *status);
FloatBits float_remainder(const FloatFormat *format, FloatBits a, FloatBits b, Rounding rounding, unsigned *status);
FloatBits float_fma(const FloatFormat *format, FloatBits a, FloatBits b, FloatBits c, Rounding rounding,
                    unsigned *status);
FloatBits float_sqrt(const FloatFormat *format, FloatBits a, Rounding rounding, unsigned *status);
// The modes give roundeven, floor, ceil, trunc and round.
FloatBits float_round_to_integral(const FloatFormat *format, FloatBits a, Rounding rounding, unsigned *status);
FloatBits float_ldexp(const FloatFormat *format, FloatBits a, int64_t exponent, Rounding rounding, unsigned *status);

// Conversion. It lost nothing exactly when it sets no status bit.
FloatBits float_convert(const FloatFormat *from, const FloatFormat *to, FloatBits a, Rounding rounding,
                        unsigned *status);
FloatBits float_from_double(const FloatFormat *format, double value, Rounding rounding, unsigned *status);
double float_to_double(const FloatFormat *format, FloatBits a); // to nearest; exact for up to 64 bits

// An integer is ceil(width / 64) little-endian words. Bits above `width` are ignored on input and zero on output.
FloatBits float_from_integer(const FloatFormat *format, const uint64_t *words, uint32_t width, bool is_signed,
                             Rounding rounding, unsigned *status);
// A value out of range saturates and NaN gives 0; both are FLOAT_INVALID.
void float_to_integer(const FloatFormat *format, FloatBits a, uint64_t *words, uint32_t width, bool is_signed,
                      Rounding rounding, unsigned *status);
