// How far apart two floats are.
#pragma once
#include "check/licence/licence.h"
#include "check/symbolic/evaluate.h"

enum { LIBRARY_ULPS = 4 };

static inline FloatBits float_in_lane(const FloatFormat *format, const uint64_t *lane) {
  return lane_float_bits(lane + 1, format->width);
}
// Of finite results, in units of the last place of BEFORE's or of the scale, whichever is larger.
double ulps_apart(Outcome outcome);
// Of an op whose result on these operands is infinite.
bool barely_overflows(const Operator *op, const uint64_t *const operands[]);
// In relative or absolute error.
bool keeps_half_the_bits(Outcome outcome);
// The float that is `steps` further from zero, as far as the finite values of its sign go.
FloatBits float_stepped(const FloatFormat *format, FloatBits value, int64_t steps);
