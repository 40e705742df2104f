// The hunt goes in rounds. A round tries some batches of functions side by side, and then shrinks their suspects in
// waves. What is known changes only between these steps, whose sizes are fixed, so no result depends on the threads.
#include "hunt/hunt.h"
#include "hunt/generate/generate.h"
#include "hunt/shrink/function.h"
#include "hunt/trial.h"
#include "number/float/math.h"
#include "support/os/clock.h"
#include "support/os/threads.h"
#include <math.h>

enum {
  // Rounds grow from the first sizes to the last, so that a frequent fault is known before it has cost much.
  FIRST_BATCHES = 2,
  MOST_BATCHES = 32,
  FIRST_BATCH_SIZE = 64,
  MOST_BATCH_SIZE = 1024,
  WAVE = 8,
  // Of a round's suspects that look like a known group, these many are shrunk anyway, lest it hide another fault.
  SECOND_LOOKS = 4,
  QUICK_INPUTS = 256,
  // A group that spoils calls is avoided once it has done so this often, and for one function in so many.
  FREQUENT_HITS = 4,
  FREQUENT_ONE_IN = 10000,
};

// While a hang is narrowed down, a call gets this time, plus a multiple of what an empty module takes.
static const double brief_seconds = 0.5, brief_startups = 10;

typedef struct {
  Fate fate;
  Cause cause;
  uint64_t hits;
  bool avoided; // functions that look like it are not sent
} Group;

typedef struct {
  uint64_t number;
  const char *function;
  Fate fate;
  Cause ops;
} Suspect;

typedef struct {
  Bench bench;
  Arena arena; // holds the suspects
  uint64_t first, count;
  uint64_t fates[FATE_HUNG + 1], changed;
  VEC(Suspect) suspects;
} Batch;

// A suspect that is being shrunk.
typedef struct {
  Bench bench;
  const Suspect *suspect;
  Fate fate; // when it was tried alone
  pleat_finding finding;
} Inquiry;

typedef struct {
  const pleat_hunt_options *options;
  pleat_hunt_totals *totals;
  Effort quick, thorough;
  uint32_t threads;
  Optimizer optimizer;
  double deadline;
  bool stopped; // by the listener
  Bench home;   // of the generator and the groups
  const Generator *generator;
  VEC(Group) groups;
  bool avoids_any;
  Batch batches[MOST_BATCHES];
  Inquiry inquiries[WAVE];
  uint32_t inquiry_count;
} Hunt;

static bool is_stopped(const Hunt *hunt) { return hunt->stopped || atomic_load(hunt->quick.cancelled); }
static bool is_over(const Hunt *hunt) { return is_stopped(hunt) || seconds_now() > hunt->deadline; }

static void open_bench(Hunt *hunt, Bench *bench) {
  *bench = (Bench){.optimizer = &hunt->optimizer, .effort = hunt->quick};
  bench_open(bench);
}

static void side_by_side(Hunt *hunt, uint32_t count, bool (*turn)(void *, uint32_t, uint64_t)) {
  parallel_for(&(ParallelFor){.count = count,
                              .threads = hunt->threads,
                              .turn = turn,
                              .state = hunt,
                              .release_thread = float_math_release_thread});
}

static void show_progress(const Hunt *hunt) {
  if (hunt->options->on_progress) hunt->options->on_progress(hunt->options->state, hunt->totals);
}

// Batches

static bool is_avoided(const Hunt *hunt, Bench *bench, const char *function) {
  if (!hunt->avoids_any) return false;
  Cause ops = cause_ops(bench->context, &bench->arena, slice_of(function));
  for (uint32_t i = 0; i < hunt->groups.count; i++)
    if (hunt->groups.items[i].avoided && cause_contains(&ops, &hunt->groups.items[i].cause)) return true;
  return false;
}

static const char *keep_text(Arena *arena, const char *text) { return arena_copy(arena, text, strlen(text) + 1); }

static bool try_batch(void *state, uint32_t worker, uint64_t index) {
  (void)worker;
  Hunt *hunt = state;
  if (is_over(hunt)) return false;
  Batch *batch = &hunt->batches[index];
  Bench *bench = &batch->bench;
  open_bench(hunt, bench);
  const char **functions = ARENA_NEW(&bench->arena, const char *, batch->count);
  uint64_t *numbers = ARENA_NEW(&bench->arena, uint64_t, batch->count);
  uint32_t count = 0;
  for (uint64_t number = batch->first; number < batch->first + batch->count; number++) {
    arena_reset(&bench->verdict);
    bench->input.size = 0;
    generate_function(hunt->generator, &bench->verdict, number, &bench->input);
    functions[count] = buffer_keep(&bench->input, &bench->arena);
    numbers[count] = number;
    if (!is_avoided(hunt, bench, functions[count])) count++;
  }
  Fate *fates = ARENA_NEW(&bench->arena, Fate, count);
  batch->changed = try_functions(bench, functions, count, fates);
  batch->fates[FATE_SKIPPED] = batch->count - count;
  for (uint32_t i = 0; i < count; i++) {
    batch->fates[fates[i]]++;
    if (!is_finding(fates[i])) continue;
    const char *function = keep_text(&batch->arena, functions[i]);
    Cause ops = cause_ops(bench->context, &batch->arena, slice_of(function));
    VEC_PUSH(&batch->arena, batch->suspects, (Suspect){numbers[i], function, fates[i], ops});
  }
  bench_close(bench);
  return true;
}

static void count_batch(Hunt *hunt, const Batch *batch) {
  pleat_hunt_totals *totals = hunt->totals;
  totals->proved += batch->fates[FATE_PROVED];
  totals->licensed += batch->fates[FATE_LICENSED];
  totals->tested += batch->fates[FATE_TESTED];
  totals->unknown += batch->fates[FATE_UNKNOWN];
  if (!is_stopped(hunt)) totals->skipped += batch->fates[FATE_SKIPPED];
  totals->changed += batch->changed;
  totals->suspect += batch->suspects.count;
  totals->functions =
      totals->proved + totals->licensed + totals->tested + totals->unknown + totals->skipped + totals->suspect;
}

static void release_batches(Hunt *hunt) {
  for (Batch *batch = hunt->batches; batch < hunt->batches + MOST_BATCHES; batch++) {
    bench_close(&batch->bench);
    arena_free(&batch->arena);
    *batch = (Batch){0};
  }
}

// Shrinking and grouping

static bool inquire(void *state, uint32_t worker, uint64_t index) {
  (void)worker;
  Hunt *hunt = state;
  Inquiry *inquiry = &hunt->inquiries[index];
  Bench *bench = &inquiry->bench;
  open_bench(hunt, bench);
  const char *function = inquiry->suspect->function;
  for (;;) {
    FunctionTexts smaller = shrink_function(bench->context, &bench->arena, slice_of(function), "f");
    uint32_t first = first_with_fate(bench, smaller.items, smaller.count, inquiry->suspect->fate);
    if (first == smaller.count) break;
    function = smaller.items[first];
  }
  if (is_stopped(hunt)) return false;
  bench->effort = hunt->thorough;
  inquiry->fate = try_alone(bench, renamed_function(&bench->arena, function, "f"), &inquiry->finding);
  return true;
}

static void count_hit(Hunt *hunt, Group *group) {
  group->hits++;
  bool frequent = group->hits >= FREQUENT_HITS && group->hits * FREQUENT_ONE_IN > hunt->totals->functions;
  if (group->fate == FATE_HUNG || (spoils_call(group->fate) && frequent)) group->avoided = hunt->avoids_any = true;
}

static void conclude(Hunt *hunt, Inquiry *inquiry) {
  if (!is_finding(inquiry->fate)) {
    hunt->totals->unconfirmed += !is_stopped(hunt);
    return;
  }
  pleat_finding *finding = &inquiry->finding;
  Arena *arena = &hunt->home.arena;
  Slice errors = slice_of(spoils_call(inquiry->fate) ? finding->evidence : "");
  Cause cause = cause_of_finding(hunt->home.context, arena, slice_of(finding->input), finding->kind, errors);
  uint32_t group = 0;
  while (group < hunt->groups.count && strcmp(hunt->groups.items[group].cause.name, cause.name) != 0) group++;
  if (group == hunt->groups.count) {
    VEC_PUSH(arena, hunt->groups, (Group){.fate = inquiry->fate, .cause = cause});
    hunt->totals->findings++;
    finding->cause = cause.name;
    finding->number = inquiry->suspect->number;
    hunt->stopped = !hunt->options->on_finding(hunt->options->state, finding);
  }
  count_hit(hunt, &hunt->groups.items[group]);
}

static void release_inquiries(Hunt *hunt) {
  for (uint32_t i = 0; i < hunt->inquiry_count; i++) bench_close(&hunt->inquiries[i].bench);
  hunt->inquiry_count = 0;
}

static void run_wave(Hunt *hunt) {
  side_by_side(hunt, hunt->inquiry_count, inquire);
  for (uint32_t i = 0; i < hunt->inquiry_count && !hunt->stopped; i++) conclude(hunt, &hunt->inquiries[i]);
  release_inquiries(hunt);
  show_progress(hunt);
}

static Group *likely_group(Hunt *hunt, const Suspect *suspect) {
  for (uint32_t i = 0; i < hunt->groups.count; i++) {
    Group *group = &hunt->groups.items[i];
    if (group->fate == suspect->fate && cause_contains(&suspect->ops, &group->cause)) return group;
  }
  return NULL;
}

// When time is up, suspects are still taken until one is confirmed, so that a hunt that met a fault says so.
static void examine_suspects(Hunt *hunt) {
  uint32_t second_looks = 0;
  for (const Batch *batch = hunt->batches; batch < hunt->batches + MOST_BATCHES; batch++)
    for (uint32_t i = 0; i < batch->suspects.count; i++) {
      if (hunt->groups.count ? is_over(hunt) : is_stopped(hunt)) break;
      const Suspect *suspect = &batch->suspects.items[i];
      Group *group = likely_group(hunt, suspect);
      if (group && (group->avoided || second_looks++ >= SECOND_LOOKS)) {
        count_hit(hunt, group);
        continue;
      }
      hunt->inquiries[hunt->inquiry_count++] = (Inquiry){.suspect = suspect};
      if (hunt->inquiry_count == WAVE || suspect->fate == FATE_HUNG) run_wave(hunt);
    }
  run_wave(hunt);
}

// Rounds

// Returns the number of the next round's first function.
static uint64_t run_round(Hunt *hunt, uint64_t next, uint32_t batches, uint64_t size) {
  uint64_t end = hunt->options->count;
  uint32_t count = 0;
  for (; count < batches && next < end; count++) {
    hunt->batches[count] = (Batch){.first = next, .count = end - next < size ? end - next : size};
    next += hunt->batches[count].count;
  }
  side_by_side(hunt, count, try_batch);
  for (uint32_t i = 0; i < count; i++) count_batch(hunt, &hunt->batches[i]);
  show_progress(hunt);
  examine_suspects(hunt);
  release_batches(hunt);
  return next;
}

static void run_rounds(void *argument) {
  Hunt *hunt = argument;
  const pleat_hunt_options *options = hunt->options;
  open_bench(hunt, &hunt->home);
  hunt->generator = generator_new(&hunt->home.arena, hunt->home.context,
                                  &(GeneratorOptions){.seed = hunt->quick.seed,
                                                      .dialects = options->dialects,
                                                      .types = options->types,
                                                      .newer = options->flags & PLEAT_HUNT_NEWER});
  double startup = try_empty_module(&hunt->home);
  hunt->optimizer.brief_seconds = fmin(options->call_seconds, brief_seconds + brief_startups * startup);
  uint32_t batches = FIRST_BATCHES;
  for (uint64_t next = 0, size = FIRST_BATCH_SIZE; next < options->count && !is_over(hunt);) {
    next = run_round(hunt, next, batches, size);
    if (batches < MOST_BATCHES) batches *= 2;
    if (size < MOST_BATCH_SIZE) size *= 2;
  }
}

void hunt(const pleat_hunt_options *options, const Effort *effort, pleat_hunt_totals *totals) {
  Hunt state = {.options = options,
                .totals = totals,
                .thorough = *effort,
                .threads = effort->threads,
                .optimizer = {.run = options->optimizer, .state = options->state, .seconds = options->call_seconds},
                .deadline = options->seconds > 0 ? seconds_now() + options->seconds : INFINITY};
  state.thorough.solver = NULL;
  state.thorough.threads = 1;
  state.quick = state.thorough;
  state.quick.only_short_runs = true;
  state.quick.samples = state.quick.most_enumerated = QUICK_INPUTS;
  Failure failure;
  bool done = attempt(run_rounds, &state, &failure);
  release_inquiries(&state);
  release_batches(&state);
  bench_close(&state.home);
  if (!done) fail_again(&failure);
}
