// Runs a cut in its own formats, to see how far its roots come apart and whether a ground always covers that.
#pragma once
#include "check/licence/licence.h"
#include "check/symbolic/draw.h"

// Of the last run.
Outcome outcome_of(const Evaluation *evaluation, uint32_t before, uint32_t after, uint32_t scale, Ground ground);
// Fills in the ruling, whose ground is set.
void probe(Arena *arena, const Cut *cut, Ruling *ruling);
