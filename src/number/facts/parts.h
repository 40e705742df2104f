// What the files behind facts.h share. Widths here are 1 to 64.
//
// Integer facts are built by starting from integer_unknown, narrowing, and calling facts_sharpen last. Narrowing may
// leave no value, when the op is always poison; sharpening then gives unknown facts, so callers never see an empty set.
#pragma once
#include "number/facts/facts.h"

__extension__ typedef __int128 Bound;

typedef struct {
  Bound min, max;
} Interval;

static inline Bound bound_min(Bound a, Bound b) { return a < b ? a : b; }
static inline Bound bound_max(Bound a, Bound b) { return a > b ? a : b; }

static inline bool is_tracked_integer(LaneType type) { return !type.format && type.width >= 1 && type.width <= 64; }

static inline Facts integer_unknown(uint32_t width) {
  int64_t greatest = (int64_t)(word_mask(width) >> 1);
  return (Facts){.unsigned_max = word_mask(width), .signed_min = -greatest - 1, .signed_max = greatest};
}

static inline Interval facts_interval(const Facts *facts, bool is_signed) {
  return is_signed ? (Interval){facts->signed_min, facts->signed_max}
                   : (Interval){facts->unsigned_min, facts->unsigned_max};
}

static inline uint32_t low_ones(uint64_t word) { return ~word ? (uint32_t)__builtin_ctzll(~word) : 64; }

// The value, read as signed or as unsigned, is within the interval.
void facts_narrow(Facts *facts, Interval within, bool is_signed);
// Makes the bits and the two ranges as tight as each other allow.
void facts_sharpen(Facts *facts, uint32_t width);

// `results` come in unknown. The first is for the integer meanings but bitcast and select, on tracked integers.
void integer_transfer(const LaneOp *op, const Facts operands[], Facts results[]);
void float_transfer(const LaneOp *op, const Facts operands[], Facts results[]);

unsigned format_classes(const FloatFormat *format);
unsigned class_of_float(const FloatFormat *format, FloatBits bits);

// The outcomes that a comparison may have, as a set.
enum { MAY_BE_LESS = 1, MAY_BE_EQUAL = 2, MAY_BE_GREATER = 4, MAY_BE_UNORDERED = 8 };

// Decides an i1 that is true on the members of `accepted`, if it can.
static inline void facts_decide(Facts *result, unsigned possible, unsigned accepted) {
  if (!(possible & accepted))
    result->zeros = 1;
  else if (!(possible & ~accepted))
    result->ones = 1;
}
