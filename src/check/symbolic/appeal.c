// The programs are swept once for each shape of input. Then each input is one evaluation of the terms as they ran.
#include "check/symbolic/appeal.h"
#include "check/licence/probe.h"
#include <stdlib.h>

enum { MOST_HEARINGS = 256, MOST_NODES = 1 << 22 };

// What a step of BEFORE's follows from.
enum { FROM_UNCOVERED_RESULT = 1, FROM_UNWRITTEN_BITS = 2 };

typedef struct Hearing {
  Court *court;
  Scenario scenario;
  Runs runs;
  const char *failure;
  bool has_open_control, has_unfounded_grant, reads_integers;
  Sweep sweep;
  Cut cut;
  Evaluation evaluation;
  uint32_t *steps; // by Sym, counted from 1
  InputLanes lanes;
  uint8_t *taints; // by step
} Hearing;

// Preparing

static int compare_grants(const void *a, const void *b) {
  const Grant *x = a, *y = b;
  return x->before != y->before ? (x->before < y->before ? -1 : 1) : (x->after > y->after) - (x->after < y->after);
}

static void make_cut(Hearing *hearing) {
  Runs *runs = &hearing->runs;
  Arena *arena = &runs->arena;
  SymList roots[SIDE_COUNT] = {0};
  for (const Duty *duty = runs->duties.items; duty < runs->duties.items + runs->duties.count; duty++) {
    VEC_PUSH(arena, roots[BEFORE], duty->before);
    VEC_PUSH(arena, roots[BEFORE], duty->when);
    VEC_PUSH(arena, roots[AFTER], duty->after);
  }
  for (uint32_t i = 0; i < runs->traces[BEFORE].undefined.count; i++)
    VEC_PUSH(arena, roots[BEFORE], runs->traces[BEFORE].undefined.items[i].sym);
  for (uint32_t i = 0; i < hearing->sweep.grants.count; i++)
    VEC_PUSH(arena, roots[BEFORE], hearing->sweep.grants.items[i].scale);
  cut_make(&(Cutter){.graph = &runs->graph}, arena, roots, TO_INPUTS, UINT32_MAX, &hearing->cut);
  hearing->steps = ARENA_NEW(arena, uint32_t, runs->graph.nodes.count);
  for (uint32_t i = 0; i < hearing->cut.count; i++) {
    hearing->steps[hearing->cut.syms[i]] = i + 1;
    hearing->reads_integers |= operator_is_input(hearing->cut.steps[i].op) && !hearing->cut.steps[i].op->type.format;
  }
}

static void prepare(void *argument) {
  Hearing *hearing = argument;
  Runs *runs = &hearing->runs;
  run_both_sides(runs, hearing->scenario);
  bool ignores_nan_bits = runs->scenario.space->assumed_away & CALLER_SEES_NAN_BITS && !runs->graph.nans_choose;
  hearing->sweep =
      sweep_terms(runs, (Means){.licenses = true, .ignores_nan_bits = ignores_nan_bits}, hearing->scenario.limit);
  if (hearing->sweep.was_cut_short && hearing->sweep.open.count)
    fail_as(FAILURE_OVER_LIMIT, NO_POSITION, "the terms that differ are too many");
  if (hearing->sweep.grants.count)
    qsort(hearing->sweep.grants.items, hearing->sweep.grants.count, sizeof(Grant), compare_grants);
  for (uint32_t i = 0; i < hearing->sweep.grants.count; i++)
    hearing->has_unfounded_grant |= hearing->sweep.grants.items[i].ruling->is_unfounded;
  make_cut(hearing);
  hearing->evaluation = evaluation_new(&runs->arena, &hearing->cut, NULL);
  hearing->lanes = all_input_lanes(&runs->arena, &runs->input);
  hearing->taints = ARENA_NEW(&runs->arena, uint8_t, hearing->cut.count);
  report_licences(hearing->court->arena, runs, &hearing->sweep, &hearing->court->licences);
}

static uint64_t hash_words(uint64_t hash, const void *words, size_t size) {
  return hash_mix(hash + 1, slice_hash((Slice){words, size}));
}

static uint64_t hash_given(uint64_t hash, const Given *given) {
  size_t dimensions = given->sizes ? (size_t)type_rank(given->type) * sizeof(int64_t) : 0;
  const Placement *at = given->placement;
  hash = hash_mix(hash + 1, (uintptr_t)given->type);
  if (dimensions) hash = hash_words(hash, given->sizes, dimensions);
  if (!at) return hash;
  if (at->strides && dimensions) hash = hash_words(hash, at->strides, dimensions);
  return hash_words(hash, (int64_t[]){at->offset, at->spare, at->host_kind, at->host, at->start}, 5 * sizeof(int64_t));
}

// Of all that a symbolic input keeps of this one.
static uint64_t hash_shape(Arena *scratch, const Space *space, const Input *input, Fixed fixed) {
  const GivenList lists[] = {input->globals, input->arguments, input->answers};
  uint64_t hash = fixed;
  for (size_t list = 0; list < COUNT_OF(lists); list++)
    for (uint32_t i = 0; i < lists[list].count; i++) hash = hash_given(hash + list, &lists[list].items[i]);
  for (uint32_t i = 0; fixed == FIX_STEERING && i < input->arguments.count; i++)
    if (space->steers[i])
      hash = hash_words(hash, input->arguments.items[i].words, input->arguments.items[i].size * sizeof(uint64_t));
  InputLanes lanes = fixed == FIX_INTEGERS ? all_input_lanes(scratch, input) : (InputLanes){0};
  for (const InputLane *lane = lanes.items; lane < lanes.items + lanes.count; lane++)
    if (!lane->type.format) hash = hash_words(hash, lane->words, lane_cells(lane->type) * sizeof(uint64_t));
  return hash | 1;
}

// NULL once the court has heard enough.
static Hearing *hearing_for(Court *court, const Input *input, Fixed fixed) {
  uint64_t shape = hash_shape(&court->scratch, court->space, input, fixed);
  Hearing *hearing = number_table_get(&court->hearings, shape).pointer;
  if (hearing || court->all.count == MOST_HEARINGS || court->nodes > MOST_NODES) return hearing;
  hearing = number_table_slot(court->arena, &court->hearings, shape)->pointer = ARENA_NEW(court->arena, Hearing, 1);
  VEC_PUSH(court->arena, court->all, hearing);
  *hearing = (Hearing){.court = court,
                       .scenario = {.space = court->space, .like = input, .fixed = fixed, .limit = court->limit}};
  Failure failure;
  if (!attempt(prepare, hearing, &failure)) {
    fail_again_if_fatal(&failure);
    hearing->failure = arena_format(court->arena, "%s", failure.message);
    hearing->has_open_control = hearing->runs.traces[BEFORE].open_control || hearing->runs.traces[AFTER].open_control;
  }
  court->nodes += hearing->runs.graph.nodes.count;
  return hearing;
}

// Judging

static uint32_t step_of(const Hearing *hearing, Sym sym) { return hearing->steps[sym] - 1; }
static uint64_t *lane_of(const Hearing *hearing, Sym sym) {
  return evaluation_lane(&hearing->evaluation, step_of(hearing, sym));
}
static bool is_true(const Hearing *hearing, Sym sym) {
  return !(*lane_of(hearing, sym) & TAG_POISON) && lane_of(hearing, sym)[1];
}

static void set_inputs(Hearing *hearing, InputLanes given) {
  for (uint32_t i = 0; i < given.count; i++) {
    uint64_t tag = *hearing->lanes.items[i].words;
    if (tag_is_symbolic(tag) && hearing->steps[sym_of_tag(tag)])
      evaluation_set(&hearing->evaluation, step_of(hearing, sym_of_tag(tag)), given.items[i].words);
  }
}

static uint8_t taints_of(const Hearing *hearing, const Step *step) {
  if (step_meaning(step) == MEANING_SELECT)
    return hearing->taints[step->in[0]] |
           hearing->taints[step->in[evaluation_lane(&hearing->evaluation, step->in[0])[1] ? 1 : 2]];
  uint8_t taints = step->op->kind == SYM_ARBITRARY ? FROM_UNWRITTEN_BITS : 0;
  for (uint32_t i = 0; i < step_operand_count(step); i++) taints |= hearing->taints[step->in[i]];
  return taints;
}

static bool is_covered(const Hearing *hearing, const Grant *grant) {
  uint32_t before = step_of(hearing, grant->before);
  Ground ground = grant->ruling->ground;
  if (hearing->taints[before] & FROM_UNCOVERED_RESULT) return false;
  if (!hearing->cut.steps[before].op->type.format) return true;
  return licence_covers(ground, outcome_of(&hearing->evaluation, before, step_of(hearing, grant->after),
                                           step_of(hearing, grant->scale), ground));
}

static void apply_grant(Hearing *hearing, const Grant *grant) {
  uint64_t *before = lane_of(hearing, grant->before), *after = lane_of(hearing, grant->after);
  size_t size = lane_cells(sym_type(&hearing->runs.graph, grant->before)) * sizeof *after;
  bool is_off = memcmp(before, after, size) != 0 && !is_covered(hearing, grant);
  uint8_t *taints = &hearing->taints[step_of(hearing, grant->before)];
  *taints = (*taints & FROM_UNWRITTEN_BITS) | (is_off ? FROM_UNCOVERED_RESULT : 0);
  if (!is_off) memcpy(before, after, size);
}

// The first run gives the other part of each complex result, which may come after the part that is judged.
static void evaluate_with_licences(Hearing *hearing) {
  const Grant *grant = hearing->sweep.grants.items, *end = grant + hearing->sweep.grants.count;
  evaluation_run(&hearing->evaluation);
  for (uint32_t i = 0; i < hearing->cut.count; i++) {
    if (hearing->cut.steps[i].sides != FOR_BEFORE) continue;
    evaluation_run_step(&hearing->evaluation, i);
    hearing->taints[i] = taints_of(hearing, &hearing->cut.steps[i]);
    for (; grant != end && grant->before <= hearing->cut.syms[i]; grant++)
      if (grant->before == hearing->cut.syms[i] && !grant->is_of_one_duty) apply_grant(hearing, grant);
  }
}

static bool has_own_grant(const Hearing *hearing, const Duty *duty) {
  Grant key = {.before = duty->before, .after = duty->after};
  const Grant *grant =
      bsearch(&key, hearing->sweep.grants.items, hearing->sweep.grants.count, sizeof key, compare_grants);
  return grant && is_covered(hearing, grant);
}

static TrialResult judge_duties(const Hearing *hearing) {
  const Runs *runs = &hearing->runs;
  TrialResult result = hearing->has_unfounded_grant ? TRIAL_TOO_OPEN : TRIAL_EXCUSED;
  uint32_t undefined_from = UINT32_MAX;
  for (uint32_t i = runs->traces[BEFORE].undefined.count; i-- > 0;)
    if (is_true(hearing, runs->traces[BEFORE].undefined.items[i].sym))
      undefined_from = runs->traces[BEFORE].undefined.items[i].calls;
  Comparer comparer = concrete_comparer(runs->scenario.space->assumed_away);
  for (const Duty *duty = runs->duties.items; duty < runs->duties.items + runs->duties.count; duty++) {
    if (duty->calls >= undefined_from || duty->before == duty->after || !is_true(hearing, duty->when)) continue;
    if (comparer.allows(&comparer, sym_type(&runs->graph, duty->before), lane_of(hearing, duty->before),
                        lane_of(hearing, duty->after)) ||
        has_own_grant(hearing, duty))
      continue;
    if (!(hearing->taints[step_of(hearing, duty->before)] & FROM_UNWRITTEN_BITS)) return TRIAL_REFUTES;
    result = TRIAL_TOO_OPEN;
  }
  return result;
}

static TrialResult judge_at(Court *court, Hearing *hearing, const Input *input) {
  if (!hearing || hearing->failure) {
    court->why_unjudged = hearing ? hearing->failure : "they have too many shapes";
    return TRIAL_UNJUDGED;
  }
  if (!hearing->sweep.grants.count) return TRIAL_REFUTES;
  set_inputs(hearing, all_input_lanes(&court->scratch, input));
  evaluate_with_licences(hearing);
  TrialResult result = judge_duties(hearing);
  return hearing->evaluation.is_open && (result == TRIAL_REFUTES || hearing->sweep.open.count) ? TRIAL_TOO_OPEN
                                                                                               : result;
}

// Where the two sides branch differently, a term may have its counterpart only along one path. So the input's own
// integers get a hearing too before it refutes, though what is granted to those alone proves nothing.
TrialResult court_judge(void *state, const Input *input) {
  Court *court = state;
  arena_reset(&court->scratch);
  Hearing *hearing = hearing_for(court, input, FIX_NOTHING);
  for (Fixed fixed = FIX_STEERING; hearing && hearing->has_open_control && fixed <= FIX_INTEGERS; fixed++)
    hearing = hearing_for(court, input, fixed);
  TrialResult result = judge_at(court, hearing, input);
  if (result != TRIAL_REFUTES || !hearing || !hearing->reads_integers) return result;
  result = judge_at(court, hearing_for(court, input, FIX_INTEGERS), input);
  return result == TRIAL_EXCUSED ? TRIAL_TOO_OPEN : result;
}

void court_free(Court *court) {
  for (uint32_t i = 0; i < court->all.count; i++) runs_free(&court->all.items[i]->runs);
  arena_free(&court->scratch);
}
