// One lane of an op as terms, with poison and undefined behaviour as the machine has them. What cannot be encoded
// fails (failure.h) with the reason.
//
// Each choice of AFTER's, which is encoded first, is a variable of its own. A proof may make BEFORE's choices as it
// likes: an op follows AFTER's op on the same operands, if there is one, and otherwise does as `strategy` says.
#pragma once
#include "check/smt/term.h"

typedef struct {
  Smt poison, bits;
} SmtLane;

enum { STRATEGY_BITS = 3 };

typedef struct {
  Terms *terms;
  NumberTable choices; // by the term that a choice is about
  uint32_t run;        // 0 for AFTER, and then one for each strategy of BEFORE's
  // The last choices that follow nothing have a bit of `strategy` each, and those before them share the top one.
  uint32_t strategy, unmatched, unmatched_in_all;
} Encoder;

// One lane being encoded.
typedef struct {
  Encoder *encoder;
  Terms *terms;
  const LaneOp *op;
  Smt in[LANE_MAX_OPERANDS], out[LANE_MAX_RESULTS];
  Smt poison, undefined; // when no operand is poison
} LaneTerms;

// Returns the condition for undefined behaviour.
Smt smt_lane(Encoder *encoder, const LaneOp *op, const SmtLane *operands, SmtLane *results);

// For the files that encode meanings.
void smt_integer_lane(LaneTerms *lane);
void smt_float_lane(LaneTerms *lane);
// A choice between two ways. `about` tells it from others, and is not a float.
Smt smt_choose(Encoder *encoder, Smt about);
// The bits of a computed float: any NaN, if it is a NaN.
Smt smt_encode(Encoder *encoder, Smt value);

static inline void smt_poison_if(LaneTerms *lane, Smt condition) {
  lane->poison = smt_or(lane->terms, lane->poison, condition);
}
