// What is known about a lane whatever the input, and how each meaning passes that on. A fact speaks only of values that
// are not poison, so flags that add poison make facts sharper. Nothing is known of an integer wider than 64 bits.
#pragma once
#include "number/lane/lane.h"

// The classes that a float may be in.
typedef enum {
  MAY_BE_NAN = 1 << 0,
  MAY_BE_NEGATIVE_INFINITY = 1 << 1,
  MAY_BE_NEGATIVE_NORMAL = 1 << 2,
  MAY_BE_NEGATIVE_DENORMAL = 1 << 3,
  MAY_BE_NEGATIVE_ZERO = 1 << 4,
  MAY_BE_POSITIVE_ZERO = 1 << 5,
  MAY_BE_POSITIVE_DENORMAL = 1 << 6,
  MAY_BE_POSITIVE_NORMAL = 1 << 7,
  MAY_BE_POSITIVE_INFINITY = 1 << 8,
} FloatClasses;

typedef struct {
  uint64_t zeros, ones; // bits known to be so
  uint64_t unsigned_min, unsigned_max;
  int64_t signed_min, signed_max;
  uint16_t classes; // of a float, for which the rest says nothing
} Facts;

Facts facts_unknown(LaneType type);
Facts facts_of_constant(LaneType type, const uint64_t *words);
// Of a lane that has these words, but for the bits of the first that are `open`, which may be anything.
Facts facts_of_bits(LaneType type, const uint64_t *words, uint64_t open);
// What holds of a lane that is either one.
Facts facts_join(LaneType type, const Facts *a, const Facts *b);
bool facts_admit(LaneType type, const Facts *facts, const uint64_t *words);
// Whether just one value is left; if so, writes it.
bool facts_single_value(LaneType type, const Facts *facts, uint64_t *words);

// A join for the head of a loop: whatever `next` loosens is given up at once, so that few rounds reach a fixed point.
Facts facts_widen(LaneType type, const Facts *previous, const Facts *next);
bool facts_equal(const Facts *a, const Facts *b);
// Of a counter that goes up from `lower` by a positive `step`, and stays below `upper`.
Facts facts_of_counter(LaneType type, const Facts *lower, const Facts *upper, const Facts *step, bool is_unsigned);
// Of an integer of 1 to 64 bits whose signed value is within these bounds.
Facts facts_of_range(LaneType type, int64_t min, int64_t max);

// The facts of each result, for every choice that the meaning leaves. A comparison that is decided has a single value.
void facts_transfer(const LaneOp *op, const Facts operands[], Facts results[]);
// Of an integer that is cut, or sign-extended, to another width.
Facts facts_resized(const Facts *facts, uint32_t from, uint32_t to);
// Of an integer of `width` bits, below 64, from those of its extension with its sign to 64. Those of a single value
// that is no such extension are cut.
Facts facts_unextended(const Facts *extended, uint32_t width);
