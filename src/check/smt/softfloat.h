// Float arithmetic as functions on bit-vectors, for any format's descriptor. No solver's theory of floats is used: they
// lack most formats, and z3 4.8.12 is wrong on some fused multiply-adds and on conversions from wide integers.
#pragma once
#include "check/smt/lane.h"

// Calls the function that gives this type of result for a meaning. Floats go in and come out as values (smt_decode).
// The result is poison if its type lacks the value. MEANING_ROUND rounds to an integer in any mode.
// Library functions, but for those of one narrow operand, and remainders of wide range are left without a body.
SmtLane smt_float_step(Terms *terms, Meaning meaning, Rounding rounding, LaneType type,
                       const Smt operands[SMT_MAX_PARAMETERS]);
