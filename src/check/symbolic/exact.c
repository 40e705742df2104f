// The cheapest way first.
#include "check/symbolic/exact.h"
#include "check/algebra/form.h"
#include "check/symbolic/draw.h"

enum {
  LEAST_SAMPLES = 8,
  MOST_SAMPLES = 128,
  SAMPLED_STEPS = 1 << 13,
  ENUMERATED_STEPS = 1 << 21,
  FORM_BUDGET = 1 << 20
};

// Running

// What a choice or unwritten bits had a part in decides nothing.
static Fit fit_at(Evaluation *evaluation, bool ignores_nan_bits) {
  const Cut *cut = evaluation->cut;
  Comparer comparer = concrete_comparer(ignores_nan_bits ? CALLER_SEES_NAN_BITS : 0);
  evaluation_run(evaluation);
  if (evaluation->is_open) return FIT_UNDECIDED;
  bool allows = comparer.allows(&comparer, cut->steps[cut->before].op->type, evaluation_lane(evaluation, cut->before),
                                evaluation_lane(evaluation, cut->after));
  return allows ? FIT_HOLDS : FIT_DIFFERS;
}

static bool samples_differ(Drawer *drawer, bool ignores_nan_bits) {
  uint32_t affordable = SAMPLED_STEPS / drawer->evaluation->cut->count;
  for (uint32_t i = 0; i < LEAST_SAMPLES || (i < MOST_SAMPLES && i < affordable); i++) {
    draw_leaves(drawer, i % 4 ? DRAW_ANY : DRAW_MODERATE);
    if (fit_at(drawer->evaluation, ignores_nan_bits) == FIT_DIFFERS) return true;
  }
  return false;
}

static Fit enumerate(Drawer *drawer, uint64_t size, bool ignores_nan_bits) {
  Fit fit = FIT_HOLDS;
  for (uint64_t i = 0; i < size && fit == FIT_HOLDS; i++) {
    set_leaves_to(drawer, i);
    fit = fit_at(drawer->evaluation, ignores_nan_bits);
  }
  return fit;
}

// Normal forms

// The power of two that the step multiplies by; 0 if it is no such shift.
static int64_t shift_factor(const Cut *cut, const Step *step) {
  const uint64_t *amount = step_meaning(step) == MEANING_SHL ? sym_words(cut->graph, cut->syms[step->in[1]]) : NULL;
  bool is_short =
      amount && cut->steps[step->in[1]].op->type.width <= 64 && *amount < step->op->type.width && *amount < 63;
  return is_short ? (int64_t)1 << *amount : 0;
}

// Every op of a form passes poison on, so AFTER adds none if it has no flag and no leaf of its own.
static bool is_formula(const Cut *cut) {
  LaneType type = cut->steps[cut->before].op->type;
  for (const Step *step = cut->steps; step < cut->steps + cut->count; step++) {
    bool is_afters = step->sides == FOR_AFTER;
    if (type.format || type.width > 64 || !lane_types_equal(type, step->op->type)) return false;
    if (step->is_leaf ? is_afters && operator_may_give_poison(step->op) : is_afters && step->op->lane.flags)
      return false;
    if (!step->is_leaf && step->op->kind != SYM_CONSTANT && !form_has_meaning(step_meaning(step)) &&
        !shift_factor(cut, step))
      return false;
  }
  return true;
}

static bool forms_agree(Arena *arena, const Cut *cut) {
  if (!is_formula(cut)) return false;
  uint32_t width = cut->steps[cut->before].op->type.width;
  Forms forms = forms_new(arena, width, FORM_BUDGET);
  Form *of = ARENA_NEW(arena, Form, cut->count);
  for (uint32_t i = 0; i < cut->count; i++) {
    const Step *step = &cut->steps[i];
    int64_t factor = shift_factor(cut, step);
    if (step->is_leaf)
      of[i] = form_variable(&forms);
    else if (step->op->kind == SYM_CONSTANT)
      of[i] = form_constant(&forms, word_signed(*sym_words(cut->graph, cut->syms[i]), width));
    else if (factor)
      of[i] = form_apply(&forms, MEANING_MUL, (Form[]){of[step->in[0]], form_constant(&forms, factor)});
    else
      of[i] = form_apply(&forms, step_meaning(step), (Form[]){of[step->in[0]], of[step->in[1]]});
  }
  return forms_are_equal(of[cut->before], of[cut->after]);
}

Fit fit_without_solver(Arena *arena, const Cut *cut, bool ignores_nan_bits) {
  Evaluation evaluation = evaluation_new(arena, cut, NULL);
  Drawer drawer = drawer_new(arena, &evaluation, 0);
  if (drawer.leaves.count && samples_differ(&drawer, ignores_nan_bits)) return FIT_DIFFERS;
  if (forms_agree(arena, cut)) return FIT_HOLDS;
  uint64_t size = leaf_space(&drawer);
  return size <= ENUMERATED_STEPS / cut->count ? enumerate(&drawer, size, ignores_nan_bits) : FIT_UNDECIDED;
}

Fit fit_by_solver(Solver *solver, Arena *arena, const Cut *cut, bool ignores_nan_bits, TimeLimit limit) {
  Duty duty = {.before = cut->before, .after = cut->after, .when = ALWAYS};
  Query query = {.cut = cut, .duties = {&duty, 1, 1}, .ignores_nan_bits = ignores_nan_bits};
  return ask_solver(solver, arena, &query, limit).outcome == SOLVER_UNSAT ? FIT_HOLDS : FIT_UNDECIDED;
}
