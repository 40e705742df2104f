// Tries one input on both programs: each outcome of AFTER must be an outcome of BEFORE.
#pragma once
#include "check/search/compare.h"

typedef struct {
  double deadline;              // by seconds_now
  const atomic_bool *cancelled; // may be NULL
} TimeLimit;

bool time_is_up(TimeLimit limit);

// A question with what is known of its programs. Threads share it.
typedef struct {
  const Question *question;
  Survey before, after;
  uint64_t max_steps;
} Pair;

Pair pair_of(Arena *arena, const Question *question, uint64_t max_steps);

typedef enum {
  TRIAL_REFINES,
  TRIAL_REFUTES,
  TRIAL_TOO_OPEN,   // no difference was found, but the choices could not be exhausted
  TRIAL_UNFINISHED, // a run reached a limit
} TrialResult;

// Zero it and start it. It belongs to one thread, and must not move.
typedef struct {
  Runner before, after;
  TimeLimit limit;
  bool hasty;     // tries fewer of AFTER's choices, since no proof depends on it
  uint32_t slack; // the question's
  uint32_t runs_left;
  bool defined;          // BEFORE returned, with the interpreter's own choices
  Difference difference; // when it refutes
} Trial;

void trial_start(Trial *trial, const Pair *pair, TimeLimit limit);
void trial_free(Trial *trial);
TrialResult trial_run(Trial *trial, const Input *input);
// These two follow a trial that refuted. The second fills in all but the input.
bool trial_needed_choices(const Trial *trial);
void trial_describe(Arena *arena, const Trial *trial, Counterexample *found);
