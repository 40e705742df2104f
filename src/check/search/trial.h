// Tries one input on both programs: each outcome of AFTER must be an outcome of BEFORE.
#pragma once
#include "check/search/compare.h"

typedef struct {
  double deadline;              // by seconds_now
  const atomic_bool *cancelled; // may be NULL
} TimeLimit;

bool time_is_up(TimeLimit limit);
// This share of the time that is left.
TimeLimit time_share(TimeLimit limit, double share);

typedef enum {
  TRIAL_REFINES,
  TRIAL_REFUTES,
  TRIAL_EXCUSED,    // they differ, as a licence allows
  TRIAL_UNJUDGED,   // they differ, and it cannot be told whether one does
  TRIAL_OVERFLOWS,  // AFTER overflows in arithmetic that MLIR takes not to, and of which BEFORE has some too
  TRIAL_TOO_OPEN,   // no difference was found, but the choices could not be exhausted
  TRIAL_UNFINISHED, // a run reached a limit
} TrialResult;

// Judges an input that refutes once more, under the licences.
typedef struct {
  TrialResult (*judge)(void *state, const Input *input);
  void *state;
} Appeal;

// Zero it and start it. It belongs to one thread, and must not move.
typedef struct {
  Runner before, after;
  TimeLimit limit;
  bool hasty; // tries fewer of AFTER's choices, since no proof depends on it
  uint32_t runs_left;
  Appeal appeal;     // optional
  bool was_appealed; // the last input
  bool defined;      // BEFORE ended with no undefined behaviour, with the interpreter's own choices
  Comparer comparer; // has the difference, when it refutes
} Trial;

void trial_start(Trial *trial, const Pair *pair, TimeLimit limit);
void trial_free(Trial *trial);
TrialResult trial_run(Trial *trial, const Input *input);
// These two follow a trial that refuted. The second fills in all but the input.
bool trial_needed_choices(const Trial *trial);
void trial_describe(Arena *arena, const Trial *trial, Counterexample *found);
