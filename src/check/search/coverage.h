// Which ops no input has reached.
#pragma once
#include "check/search/batch.h"

// Zero it.
typedef struct {
  bool **marked[SIDE_COUNT]; // by function and instruction, as in MachineHooks.reached
} Coverage;

// Adds what the crew's runs have reached, which its release would forget.
void add_coverage(Arena *arena, const Crew *crew, Coverage *coverage);
void name_unreached_ops(Arena *arena, const Pair *pair, const Coverage *coverage, Answer *answer);
