// A float taken apart, as terms, and rounded back into bits. It follows number/float/parts.h.
#pragma once
#include "check/smt/lane.h"

#define ANY_EXPONENT INT32_MIN

// At most one of `nan`, `infinite` and `zero` counts, in that order. The significand of a zero is 0.
typedef struct {
  Smt nan, infinite, zero, negative;
  Smt significand; // its top bit weighs 2^exponent; its lowest may be sticky
  Smt exponent;
  uint32_t slack;         // the most leading zeros that a number's significand can have
  int64_t least_exponent; // that a number can have
} SmtParts;

// Exponents are signed, and each result is wide enough not to wrap.
Smt exponent_number(Terms *terms, int64_t value);
Smt exponent_plus(Terms *terms, Smt a, Smt b);
Smt exponent_minus(Terms *terms, Smt a, Smt b);
Smt exponent_less(Terms *terms, Smt a, Smt b);
Smt exponent_if(Terms *terms, Smt condition, Smt a, Smt b);

// Appends zeros below, or folds the bits that it drops into the lowest.
Smt significand_resize(Terms *terms, Smt a, uint32_t width);
// To the right, by an unsigned amount of any width. The lowest bit is sticky.
Smt significand_shift(Terms *terms, Smt a, Smt amount);
// Whether to add one to a magnitude that ends in its last place, the bit that weighs half of that, and a sticky bit.
Smt significand_rounds_up(Terms *terms, Smt a, Rounding rounding, Smt negative);

SmtParts smt_unpack(Terms *terms, Smt bits, const FloatFormat *format);
// Leaves no slack.
SmtParts smt_normalize(Terms *terms, SmtParts a);
// Any NaN becomes the default one. What the format lacks is poison.
SmtLane smt_pack(Terms *terms, SmtParts a, const FloatFormat *format, Rounding rounding);
