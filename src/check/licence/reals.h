// Runs a pair of expressions over the real numbers, in high precision. A cast between floats is the identity there.
#pragma once
#include "check/licence/tape.h"

// Whether the two sides agree wherever both are defined, and that was so on enough samples. Each constant that AFTER
// may have rounded is allowed what those roundings could cost. If a constant NaN or infinity leaves a side undefined,
// they must agree for any number in its place.
bool agree_over_reals(Pair *pair, uint64_t seed);
// Whether, on the lanes as they are now, one part of BEFORE is truly within `ulps` of its format's largest value.
bool is_near_overflow(Pair *pair, uint32_t part, double ulps);
// |a - b| in ULPs of `scale`. All three are finite.
double ulps_between(const FloatFormat *format, FloatBits a, FloatBits b, FloatBits scale);
