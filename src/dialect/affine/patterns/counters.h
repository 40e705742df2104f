// Simplifies maps by what is known of the counters of affine.for among their operands: their ranges and their divisors.
#pragma once
#include "dialect/affine/compose.h"

// Takes away the divisions and remainders whose outcome is known.
Attr simplify_divisions(const Builder *builder, AppliedMap applied);
// Takes away the results that cannot be the greatest, or else the least.
Attr drop_outdone_results(const Builder *builder, AppliedMap applied, bool is_max);
bool is_never_negative(const Builder *builder, Value value);
