// Converts between bit patterns and MPFR numbers. The caller's MPFR exponent range must cover the format's.
#pragma once

#include "number/float/softfloat.h"

#include <mpfr.h>

// Exact if `result` has at least the format's precision. A NaN loses its payload.
void float_to_mpfr(mpfr_ptr result, const FloatFormat *format, FloatBits a);

// Rounds `value` once. If `truncated`, the true value lies a little further from zero than `value`, which then has at
// least one bit more than the format, or is a zero that stands for an underflow.
FloatBits float_from_mpfr(const FloatFormat *format, mpfr_srcptr value, bool truncated, Rounding rounding,
                          unsigned *status);
