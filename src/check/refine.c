// The order of the search: a few samples, every input if they are few enough, more samples, the solver. A proof by
// enumeration needs every input to have been decided.
#include "check/refine.h"
#include "check/search/batch.h"
#include "check/search/simplest.h"
#include "check/smt/solver.h"
#include "support/os/clock.h"
#include <math.h>

enum {
  FEW_STEPS = 1 << 16,
  MANY_STEPS = 1 << 24, // for a pair of which no run ends within the few
  LONG_RUNS = 4,
  FIRST_SAMPLES = 64,
  SMALL_SPACE = 1024, // is enumerated without samples first
  MAX_UNFINISHED = 128,
  USUAL_LANES = 16, // past which an input counts as several samples
  USUAL_TRIPS = 16,
  QUICK_INSTRUCTIONS = 1 << 25, // about a tenth of a second
};

static const double least_seconds_to_shrink = 0.25, solver_share_before_enumeration = 0.2;

typedef struct {
  Arena *arena;
  const Effort *effort;
  Pair pair;
  Space space;
  Crew crew;
  Trial replay;
  Tally tally;
  uint64_t samples_tried;
  double deadline;
  Answer answer;
} Search;

static void refute(Search *search, const Input *input) {
  Counterexample found = {.input = copy_input(search->arena, input)};
  Trial *trial = &search->replay;
  if (!trial->before.machine) trial_start(trial, &search->pair, (TimeLimit){0});
  trial->limit = (TimeLimit){INFINITY, search->effort->cancelled};
  if (trial_run(trial, &found.input) != TRIAL_REFUTES) return;
  trial_describe(search->arena, trial, &found);
  double least = seconds_now() + least_seconds_to_shrink;
  trial->limit.deadline = search->deadline > least ? search->deadline : least;
  simplify_counterexample(search->arena, trial, &found);
  search->answer = (Answer){.verdict = VERDICT_REFUTED, .counterexample = found};
}

static bool is_settled(const Search *search) { return search->answer.verdict != VERDICT_TESTED; }

// Rounds grow, so that an early counterexample starts no thread, and loops that do not end are noticed.
static void sample_up_to(Search *search, uint64_t total) {
  while (!is_settled(search) && search->samples_tried < total) {
    uint64_t first = search->samples_tried, count = first ? 3 * first : FIRST_SAMPLES;
    if (count > total - first) count = total - first;
    Series series = search->tally.unfinished ? SMALL_SAMPLES : SAMPLES;
    const Input *input = crew_try(&search->crew, series, first, count, &search->tally);
    search->samples_tried += count;
    if (input) refute(search, input);
    if (search->tally.unfinished > MAX_UNFINISHED || time_is_up(search->crew.limit)) return;
  }
}

// Returns whether every input was tried, and sampling can add nothing.
static bool enumerate(Search *search) {
  Tally tally = {0};
  const Input *input = crew_try(&search->crew, IN_ORDER, 0, search->space.size, &tally);
  if (tally.inputs >= search->tally.inputs || tally.inputs == search->space.size) search->tally = tally;
  if (input) refute(search, input);
  if (input || tally.inputs != search->space.size || tally.answered) return false;
  if (!tally.too_open && !tally.unfinished && !search->space.limitation)
    search->answer = (Answer){.verdict = VERDICT_PROVED, .proof = BY_ENUMERATION};
  return true;
}

static uint64_t samples_wanted(const Search *search) {
  uint64_t samples = search->effort->samples, weight = search->space.lane_count / USUAL_LANES;
  if (weight < 2 || samples <= FIRST_SAMPLES) return samples;
  return samples / weight > FIRST_SAMPLES ? samples / weight : FIRST_SAMPLES;
}

static bool none_finished(const Search *search) {
  return search->tally.unfinished && search->tally.unfinished == search->tally.inputs;
}

// Gives it this share of the time that is left.
static void ask_solver(Search *search, double share) {
  const Effort *effort = search->effort;
  double seconds = (search->deadline - seconds_now()) * share;
  if (seconds <= 0 || atomic_load(effort->cancelled)) {
    search->answer.note = "time ran out";
    return;
  }
  SolverAnswer said = solver_ask(effort->solver, search->arena, search->pair.question, seconds, effort->cancelled);
  if (said.outcome == SOLVER_PROVED) {
    search->answer = (Answer){.verdict = VERDICT_PROVED, .proof = BY_SOLVER};
  } else if (said.outcome == SOLVER_SUSPECTS) {
    search->answer.note = "the solver suspected an input, on which the interpreter finds no fault";
    refute(search, &said.input);
  } else if (!search->tally.unfinished && !search->space.limitation) {
    search->answer.note = said.why;
  }
}

// Judged by the programs' size and not by the clock, so that a question is always taken the same way.
static bool is_slow_to_enumerate(const Search *search) {
  uint64_t instructions = 1;
  const Survey *sides[] = {&search->pair.before, &search->pair.after};
  for (size_t side = 0; side < COUNT_OF(sides); side++)
    for (uint32_t i = 0; i < sides[side]->program->function_count; i++)
      instructions += (uint64_t)sides[side]->program->functions[i]->code_size * (sides[side]->loops ? USUAL_TRIPS : 1);
  return search->space.size > SMALL_SPACE && search->space.size > QUICK_INSTRUCTIONS / instructions;
}

// Time may run out before a slow enumeration ends, so the samples and a brief turn for the solver come first.
static void precede_enumeration(Search *search, uint64_t samples) {
  if (!is_slow_to_enumerate(search)) {
    if (search->space.size > SMALL_SPACE) sample_up_to(search, samples < SMALL_SPACE / 4 ? samples : SMALL_SPACE / 4);
    return;
  }
  sample_up_to(search, samples < search->space.size / 16 ? samples : search->space.size / 16);
  if (!is_settled(search) && search->effort->solver) ask_solver(search, solver_share_before_enumeration);
}

static void run_inputs(Search *search) {
  uint64_t size = search->space.size, samples = samples_wanted(search);
  bool exhausted = false;
  if (size != UINT64_MAX && size <= search->effort->most_enumerated) {
    precede_enumeration(search, samples);
    if (!is_settled(search) && !search->tally.unfinished) exhausted = enumerate(search);
  }
  if (!exhausted) sample_up_to(search, samples);
  if (is_settled(search) || !none_finished(search) || time_is_up(search->crew.limit)) return;
  crew_release(&search->crew);
  search->pair.max_steps = MANY_STEPS;
  search->tally = (Tally){0};
  search->samples_tried = 0;
  if (size != 1 || !enumerate(search)) sample_up_to(search, LONG_RUNS);
}

static const char *why_only_tested(const Search *search) {
  if (search->tally.unfinished) return "some runs reached the limit on steps or memory";
  if (search->space.limitation) return search->space.limitation;
  if (search->tally.too_open && search->space.size <= search->effort->most_enumerated)
    return "some inputs leave too many choices to try, such as the bits of a NaN";
  if (time_is_up(search->crew.limit)) return "time ran out";
  return "there are too many inputs to try them all, and no solver was used";
}

static void decide(void *argument) {
  Search *search = argument;
  run_inputs(search);
  if (is_settled(search)) return;
  search->answer.note = why_only_tested(search);
  if (search->effort->solver) ask_solver(search, 1);
  if (is_settled(search) || search->tally.unfinished != search->tally.inputs) return;
  search->answer.verdict = VERDICT_UNKNOWN;
  if (search->tally.inputs) search->answer.note = "no run ended within the limits on steps and memory";
}

Answer refine(Arena *arena, const Question *question, const Effort *effort) {
  double start = seconds_now();
  Search search = {.arena = arena, .effort = effort, .deadline = start + effort->seconds};
  search.answer.verdict = VERDICT_TESTED;
  search.pair = pair_of(arena, question, FEW_STEPS);
  search.space = space_of(arena, &search.pair, effort->seed, effort->assumed_away);
  if (search.space.refusal) return (Answer){.verdict = VERDICT_UNKNOWN, .note = search.space.refusal};
  // The solver gets its share of the time, unless enumeration may yet give the proof.
  bool shares = effort->solver && search.space.size > effort->most_enumerated;
  search.crew.space = &search.space;
  search.crew.threads = effort->threads;
  search.crew.limit = (TimeLimit){shares ? start + effort->seconds / 2 : search.deadline, effort->cancelled};
  Failure failure;
  bool done = attempt(decide, &search, &failure);
  crew_release(&search.crew);
  trial_free(&search.replay);
  if (!done) fail_again(&failure);
  search.answer.inputs = search.tally.inputs;
  search.answer.defined_inputs = search.tally.defined;
  return search.answer;
}

typedef struct {
  Arena *arena;
  Pair pair;
  Trial trial;
  const Input *input;
  Counterexample *found;
  bool refutes;
} Replay;

static void replay(void *argument) {
  Replay *job = argument;
  trial_start(&job->trial, &job->pair, (TimeLimit){.deadline = INFINITY});
  job->refutes = trial_run(&job->trial, job->input) == TRIAL_REFUTES;
  if (!job->refutes) return;
  job->found->input = copy_input(job->arena, job->input);
  trial_describe(job->arena, &job->trial, job->found);
}

bool refutes(Arena *arena, const Question *question, const Input *input, Counterexample *found) {
  Replay job = {.arena = arena, .pair = pair_of(arena, question, MANY_STEPS), .input = input, .found = found};
  Failure failure;
  bool done = attempt(replay, &job, &failure);
  trial_free(&job.trial);
  if (!done) fail_again(&failure);
  return job.refutes;
}
