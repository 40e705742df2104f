// For each way that AFTER may choose, looks for a way of BEFORE's that allows it. Only a search that has seen all of
// BEFORE's ways refutes, and only one that has seen all of AFTER's says that the input refines.
#include "check/search/trial.h"
#include "support/os/clock.h"

enum { MAX_AFTER_RUNS = 256, HASTY_AFTER_RUNS = 16, MAX_BEFORE_RUNS = 8192, RUNS_BETWEEN_CLOCKS = 16 };

bool time_is_up(TimeLimit limit) {
  return (limit.cancelled && atomic_load(limit.cancelled)) || seconds_now() > limit.deadline;
}

Pair pair_of(Arena *arena, const Question *question, uint64_t max_steps) {
  Pair pair = {question, survey_program(arena, question->before), survey_program(arena, question->after), max_steps};
  pair.before.plain = pair.after.plain = pair.before.plain && pair.after.plain;
  return pair;
}

void trial_start(Trial *trial, const Pair *pair, TimeLimit limit) {
  trial->limit = limit;
  trial->before.deadline = trial->after.deadline = limit.deadline;
  trial->slack = pair->question->slack;
  trial->after.chooser.is_after = true;
  runner_start(&trial->before, &pair->before, pair->max_steps);
  runner_start(&trial->after, &pair->after, pair->max_steps);
}

void trial_free(Trial *trial) {
  runner_free(&trial->before);
  runner_free(&trial->after);
}

static inline bool finished(Ending ending) { return ending == RAN_TO_RETURN || ending == RAN_INTO_UB; }

// Of the last run of each.
static inline bool allows(Trial *trial, Difference *difference) {
  if (trial->before.ending != RAN_TO_RETURN) return trial->before.ending == RAN_INTO_UB;
  if (trial->after.ending == RAN_TO_RETURN)
    return run_allows(&trial->before, &trial->after, difference) ||
           (trial->slack && results_are_near(&trial->before, &trial->after, trial->slack));
  difference->fault = FAULT_NEW_UB;
  return false;
}

static bool may_run_again(Trial *trial) {
  if (trial->runs_left && --trial->runs_left % RUNS_BETWEEN_CLOCKS == 0 && time_is_up(trial->limit))
    trial->runs_left = 0;
  return trial->runs_left != 0;
}

// The difference that is kept is the one from the interpreter's own choices.
static TrialResult search_before(Trial *trial, const Input *input) {
  Chooser *chooser = &trial->before.chooser;
  Difference other;
  // Programs that are alike mostly agree when they choose alike.
  if (trial->after.chooser.planned && chooser->count) {
    chooser_plan(chooser, trial->after.chooser.taken, trial->after.chooser.count);
    runner_run(&trial->before, input);
    if (allows(trial, &other)) return TRIAL_REFINES;
  }
  TrialResult result = TRIAL_REFUTES;
  chooser->planned = 0;
  do {
    if (!may_run_again(trial)) return TRIAL_TOO_OPEN;
    if (!finished(runner_run(&trial->before, input))) return TRIAL_UNFINISHED;
    if (allows(trial, chooser->planned ? &other : &trial->difference)) return TRIAL_REFINES;
    if (chooser->partial) result = TRIAL_TOO_OPEN;
  } while (chooser_advance(chooser));
  return result;
}

static TrialResult search_after(Trial *trial, const Input *input) {
  TrialResult result = TRIAL_REFINES;
  trial->runs_left = MAX_BEFORE_RUNS;
  for (uint32_t runs = 1;; runs++) {
    TrialResult found = allows(trial, &trial->difference) ? TRIAL_REFINES : search_before(trial, input);
    if (found == TRIAL_REFUTES || found == TRIAL_UNFINISHED) return found;
    if (trial->before.ending == RAN_INTO_UB) return TRIAL_REFINES;
    if (found == TRIAL_TOO_OPEN || trial->after.chooser.partial) result = TRIAL_TOO_OPEN;
    if (!chooser_advance(&trial->after.chooser)) return result;
    if (runs == (trial->hasty ? HASTY_AFTER_RUNS : MAX_AFTER_RUNS) || !may_run_again(trial)) return TRIAL_TOO_OPEN;
    if (!finished(runner_run(&trial->after, input))) return TRIAL_UNFINISHED;
  }
}

TrialResult trial_run(Trial *trial, const Input *input) {
  trial->before.chooser.planned = trial->after.chooser.planned = 0;
  Ending ending = runner_run(&trial->before, input);
  trial->defined = ending == RAN_TO_RETURN;
  if (!trial->defined) return ending == RAN_INTO_UB ? TRIAL_REFINES : TRIAL_UNFINISHED;
  if (!finished(runner_run(&trial->after, input))) return TRIAL_UNFINISHED;
  const Chooser *chooser = &trial->after.chooser;
  if (LIKELY(!chooser->count && !chooser->partial && allows(trial, &trial->difference))) return TRIAL_REFINES;
  return search_after(trial, input);
}

bool trial_needed_choices(const Trial *trial) { return trial->after.chooser.planned != 0; }

void trial_describe(Arena *arena, const Trial *trial, Counterexample *found) {
  found->fault = trial->difference.fault;
  found->where =
      found->fault == FAULT_NEW_UB ? machine_reason(trial->after.machine) : difference_place(arena, &trial->difference);
  memset(&found->after_choices, 0, sizeof found->after_choices);
  for (uint32_t i = 0; i < trial->after.chooser.planned; i++)
    VEC_PUSH(arena, found->after_choices, trial->after.chooser.taken[i]);
}
