// Values as a person writes and reads them: `-5`, `true`, `1.5`, `nan`, `poison`, `0x7FC00000` for a bit pattern,
// `(1.0, 2.0)` for a complex number, and `[[1, 2], [3, 4]]` for anything else with members. What is printed reads back.
#pragma once
#include "exec/machine.h"

// Writes the value that `text` gives into its place in a frame, or fails saying what is wrong with the text. One item
// may stand for a list of equal ones. A descriptor gets a new buffer, so the machine has been reset.
void parse_value(Machine *machine, Place place, uint64_t *frame, Slice text);

typedef struct {
  bool bits;          // floats as their bit patterns
  uint64_t max_lanes; // after which lists end in `...`; 0 for no limit
  bool integer_bits;  // likewise integers, other than i1 and index
} ValueStyle;

void put_value(Buffer *out, const Machine *machine, Place place, const uint64_t *frame, ValueStyle style);
// `type` is the run type of a number, and `lane` begins with its tag.
void put_lane(Buffer *out, Type type, const uint64_t *lane, bool bits);
