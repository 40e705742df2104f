// The grounds that a library function gives.
#include "check/licence/bounds.h"
#include "check/licence/probe.h"

enum { TRIAL_SAMPLES = 32, MOST_FOLDED_CALLS = 4 };

// One that is mostly wrong is another function, and no approximation with a fault.
static bool is_mostly_right(Arena *arena, const Cut *cut) {
  Evaluation evaluation = evaluation_new(arena, cut, NULL);
  Drawer drawer = drawer_new(arena, &evaluation, 0);
  uint32_t right = 0, wrong = 0;
  for (uint32_t i = 0; i < TRIAL_SAMPLES; i++) {
    draw_leaves(&drawer, i % 2 ? DRAW_POSITIVE : DRAW_MODERATE);
    evaluation_run(&evaluation);
    Outcome outcome = outcome_of(&evaluation, cut->before, cut->after, cut->scale, GROUND_APPROXIMATION);
    if (*outcome.before & TAG_POISON || !float_is_finite(outcome.format, float_in_lane(outcome.format, outcome.before)))
      continue;
    bool is_close =
        !(*outcome.after & TAG_POISON) && (keeps_half_the_bits(outcome) || licence_covers(GROUND_LIBRARY, outcome));
    *(is_close ? &right : &wrong) += 1;
  }
  return 2 * right >= wrong;
}

static bool saw_moderate_arguments(Arena *arena, const Cut *cut) {
  Evaluation evaluation = evaluation_new(arena, cut, NULL);
  Drawer drawer = drawer_new(arena, &evaluation, 0);
  for (uint32_t i = 0; i < TRIAL_SAMPLES; i++) {
    draw_leaves(&drawer, DRAW_MODERATE);
    evaluation_run(&evaluation);
    if (outcome_of(&evaluation, cut->before, cut->after, cut->scale, GROUND_APPROXIMATION).has_moderate_arguments)
      return true;
  }
  return false;
}

Ruling rule_on_function(Arena *arena, const Cut *cut, Ground ground) {
  if (cut_has_leaf_of_its_own(cut, AFTER) || !is_mostly_right(arena, cut)) return (Ruling){0};
  Ruling ruling = {.ground = ground, .flags = ground == GROUND_APPROXIMATION ? FLAG_AFN : 0};
  probe(arena, cut, &ruling);
  if (ground == GROUND_APPROXIMATION && !ruling.doubt && !saw_moderate_arguments(arena, cut))
    ruling.doubt = "no sample gave it arguments of moderate size";
  return ruling;
}

// Folds

static bool is_folded_call(const Step *step) {
  return step->sides == FOR_BEFORE && meaning_has(step_meaning(step), LIBRARY_FUNCTION);
}

// `offsets` has a digit for each call.
static bool agrees_with_offsets(Evaluation *evaluation, uint32_t offsets) {
  const Cut *cut = evaluation->cut;
  for (uint32_t i = 0; i < cut->count; i++) {
    evaluation_run_step(evaluation, i);
    if (!is_folded_call(&cut->steps[i])) continue;
    const FloatFormat *format = cut->steps[i].op->type.format;
    int64_t offset = (int64_t)(offsets % (2 * LIBRARY_ULPS + 1)) - LIBRARY_ULPS;
    lane_set_float_bits(evaluation_lane(evaluation, i) + 1, format->width,
                        float_stepped(format, evaluation_float(evaluation, i), offset));
    offsets /= 2 * LIBRARY_ULPS + 1;
  }
  size_t size = lane_cells(cut->steps[cut->before].op->type) * sizeof(uint64_t);
  return memcmp(evaluation_lane(evaluation, cut->before), evaluation_lane(evaluation, cut->after), size) == 0;
}

Ruling rule_on_fold(Arena *arena, const Cut *cut) {
  uint32_t calls = 0, combinations = 1;
  for (uint32_t i = 0; i < cut->count; i++) calls += is_folded_call(&cut->steps[i]);
  if (!calls || calls > MOST_FOLDED_CALLS) return (Ruling){0};
  while (calls--) combinations *= 2 * LIBRARY_ULPS + 1;
  Evaluation evaluation = evaluation_new(arena, cut, NULL);
  Ruling ruling = {.saw_difference = true};
  while (combinations-- && !ruling.ground)
    if (agrees_with_offsets(&evaluation, combinations)) ruling.ground = GROUND_FOLD;
  if (ruling.ground && cut->steps[cut->before].op->type.format) probe(arena, cut, &ruling);
  return ruling;
}
