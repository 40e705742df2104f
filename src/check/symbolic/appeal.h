// Judges an input on which the interpreter saw a difference once more, with BEFORE taking AFTER's value wherever a
// licence covers it on that input.
#pragma once
#include "check/symbolic/findings.h"

// Zero it, and set the first three. It serves one thread.
typedef struct {
  Arena *arena; // for `licences` and `why_unjudged`
  const Space *space;
  TimeLimit limit;
  NumberTable hearings; // by the shape of an input
  VEC(struct Hearing *) all;
  Arena scratch;
  uint64_t nodes; // of them all
  Licences licences;
  const char *why_unjudged; // of the last input that was neither excused nor refuted
} Court;

// For an Appeal, whose state is the court.
TrialResult court_judge(void *state, const Input *input);
void court_free(Court *court);
