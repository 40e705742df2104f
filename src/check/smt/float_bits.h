// What a float's bits say without arithmetic: its class, its sign and its order, by the format's descriptor.
#pragma once
#include "check/smt/term.h"

Smt smt_float_constant(Terms *terms, const FloatFormat *format, FloatBits bits);
Smt smt_exponent_field(Terms *terms, Smt a, const FloatFormat *format);

Smt smt_is_nan(Terms *terms, Smt a, const FloatFormat *format);
Smt smt_is_signalling(Terms *terms, Smt a, const FloatFormat *format);
Smt smt_is_infinite(Terms *terms, Smt a, const FloatFormat *format);
Smt smt_is_zero(Terms *terms, Smt a, const FloatFormat *format);
// Zero or denormal.
Smt smt_is_tiny(Terms *terms, Smt a, const FloatFormat *format);
// The sign, also of -0 and of a NaN that has one.
Smt smt_is_negative(Terms *terms, Smt a, const FloatFormat *format);
// What has no sign stays as it is.
Smt smt_with_sign(Terms *terms, Smt a, const FloatFormat *format, Smt negative);

// Neither operand is NaN. -0 is below +0, and yet equal to it.
Smt smt_is_below(Terms *terms, Smt a, Smt b, const FloatFormat *format);
Smt smt_numbers_equal(Terms *terms, Smt a, Smt b, const FloatFormat *format);

// In place of a NaN these give the default one, and one that the solver picks.
Smt smt_with_one_nan(Terms *terms, Smt a, const FloatFormat *format);
Smt smt_with_any_nan(Terms *terms, Smt a, const FloatFormat *format);
