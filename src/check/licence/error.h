// Measures, in floating point, how far the two sides of a pair differ, and holds them to what a ground allows.
#pragma once
#include "check/licence/tape.h"
#include "check/question.h"

enum { LIBRARY_ULPS = 4 };

// Under each, AFTER adds no UB, and no poison but from an overflow.
typedef enum {
  ANY_ERROR,
  SAME_SPECIALS, // NaN, infinity and the sign of zero stay, unless a step left the normal range
  WITHIN_BOUND,  // they stay, and the rest is within LIBRARY_ULPS
} Tolerance;

// Returns NULL and fills in the errors of `licence`, or else says what went beyond the tolerance. Text is in `arena`.
const char *measure_error(Arena *arena, Pair *pair, Tolerance tolerance, uint64_t seed, Licence *licence);
