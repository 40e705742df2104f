// An exact answer is sought before a licence, except from the solver, which is slow on floats.
#include "check/symbolic/relate.h"

enum { MOST_STEPS = 1 << 17, MOST_STEPS_TO_INPUTS = 256, MOST_SOLVED_STEPS = 2048, GROUND_COUNT = GROUND_FOLD + 1 };
static const double solver_share = 0.25;

typedef struct {
  bool has_fit, has_asked_solver;
  Fit fit;
  const Ruling *rulings[GROUND_COUNT];
} Answers;

typedef struct {
  Relater *relater;
  Sym before, after;
  Subject subject;
} Pairing;

static bool cut_at(const Pairing *pairing, Depth depth, Sym scale, Cut *cut) {
  Relater *relater = pairing->relater;
  uint32_t most = depth == TO_INPUTS ? MOST_STEPS_TO_INPUTS : MOST_STEPS;
  bool is_whole =
      cut_between(&relater->cutter, &relater->scratch, pairing->before, pairing->after, scale, depth, most, cut);
  relater->was_cut_short |= !is_whole && depth != TO_INPUTS;
  return is_whole;
}

// The roots are part of the question too.
static Answers *answers_to(Relater *relater, const Cut *cut) {
  Slice steps = cut_question(cut);
  uint32_t roots[] = {cut->before, cut->after, cut->scale};
  char *words = arena_alloc(&relater->scratch, steps.size + sizeof roots);
  memcpy(words, roots, sizeof roots);
  memcpy(words + sizeof roots, steps.data, steps.size);
  Slice question = {words, steps.size + sizeof roots};
  Answers *answers = name_table_get(&relater->answers, question).pointer;
  if (answers) return answers;
  question.data = arena_copy(relater->arena, question.data, question.size);
  return name_table_slot(relater->arena, &relater->answers, question)->pointer = ARENA_NEW(relater->arena, Answers, 1);
}

// Exactly

// A choice that other terms depend on must be made once for all, and so not here.
static bool has_common_choice(const Cut *cut, Subject subject) {
  for (uint32_t i = 0; i < cut->count; i++)
    if (cut->steps[i].sides & FOR_BEFORE && !cut->steps[i].is_leaf && cut->steps[i].op->chooses &&
        (i != cut->before || !subject.chooses_freely))
      return true;
  return false;
}

static Fit fit_of(const Pairing *pairing, const Cut *cut, bool asks_solver) {
  Relater *relater = pairing->relater;
  const Means *means = &relater->means;
  Answers *answers = answers_to(relater, cut);
  if (!answers->has_fit) answers->fit = fit_without_solver(&relater->scratch, cut, means->ignores_nan_bits);
  answers->has_fit = true;
  if (answers->fit != FIT_DIFFERS && has_common_choice(cut, pairing->subject)) return FIT_UNDECIDED;
  if (answers->fit != FIT_UNDECIDED || !asks_solver || answers->has_asked_solver || cut->count > MOST_SOLVED_STEPS)
    return answers->fit;
  TimeLimit limit = time_share(means->limit, solver_share);
  answers->has_asked_solver = true;
  answers->fit = fit_by_solver(means->solver, &relater->scratch, cut, means->ignores_nan_bits, limit);
  relater->used_solver |= answers->fit == FIT_HOLDS;
  return answers->fit;
}

static bool ends_above_inputs(const Cut *cut) {
  for (uint32_t i = 0; i < cut->count; i++)
    if (cut->steps[i].is_leaf && cut->steps[i].op->count) return true;
  return false;
}

// Shared terms are taken as free at first, and are looked into if that shows a difference.
static Relation relate_exactly(const Pairing *pairing, bool asks_solver) {
  Relation relation = {0};
  if (!cut_at(pairing, TO_SHARED, 0, &relation.cut)) return relation;
  Fit fit = fit_of(pairing, &relation.cut, asks_solver);
  if (fit == FIT_DIFFERS && ends_above_inputs(&relation.cut) && cut_at(pairing, TO_INPUTS, 0, &relation.cut))
    fit = fit_of(pairing, &relation.cut, asks_solver);
  relation.standing = fit == FIT_HOLDS ? REFINED : fit == FIT_UNDECIDED ? PRESUMED : UNRELATED;
  return relation;
}

// Under a licence

static const Ruling *ruling_on(Relater *relater, const Cut *cut, Ground ground) {
  Answers *answers = answers_to(relater, cut);
  if (answers->rulings[ground]) return answers->rulings[ground];
  Ruling ruling = ground == GROUND_FOLD                                ? rule_on_fold(relater->arena, cut)
                  : ground == GROUND_ALGEBRA || ground == GROUND_POWER ? rule_on_algebra(relater->arena, cut, ground)
                                                                       : rule_on_function(relater->arena, cut, ground);
  return answers->rulings[ground] = arena_copy(relater->arena, &ruling, sizeof ruling);
}

// An approximation may give anything for some arguments, which would hide a change in what computes them.
static bool takes_strict_op_apart(const Cut *cut) {
  for (uint32_t i = 0; i < cut->count; i++) {
    const Step *step = &cut->steps[i];
    if (step->sides == FOR_BEFORE && meaning_has(step_meaning(step), ON_FLOATS) && !step_only_moves(step) &&
        !step->licences && !sym_node(cut->graph, cut->syms[i])->origins[BEFORE].licences)
      return true;
  }
  return false;
}

// Keeps the first ruling that is granted, unless a later one is in less doubt. Returns whether one is in none.
static bool try_ground(const Pairing *pairing, Ground ground, Depth depth, Relation *best) {
  Cut cut;
  if (!cut_at(pairing, depth, ground == GROUND_ALGEBRA || ground == GROUND_POWER ? 0 : pairing->subject.other_part,
              &cut))
    return false;
  if (ground == GROUND_FOLD && (cut_has_leaf_of_its_own(&cut, BEFORE) || cut_has_leaf_of_its_own(&cut, AFTER)))
    return false;
  if (ground == GROUND_APPROXIMATION && takes_strict_op_apart(&cut)) return false;
  const Ruling *ruling = ruling_on(pairing->relater, &cut, ground);
  if (ruling->ground && (!best->ruling || !ruling->doubt || (best->ruling->witness && !ruling->witness)))
    *best = (Relation){LICENSED, cut, ruling};
  return ruling->ground && !ruling->doubt;
}

static bool try_function(const Pairing *pairing, Ground ground, Relation *best) {
  return try_ground(pairing, ground, TO_SHARED, best) || try_ground(pairing, ground, TO_INPUTS, best);
}

static Relation relate_by_licence(const Pairing *pairing) {
  const Cutter *cutter = &pairing->relater->cutter;
  const Operator *op = sym_op(cutter->graph, pairing->before);
  const LibraryCall *call = pairing->subject.call;
  OpFlags licences = cutter->licences(cutter->state, pairing->before), flags = licences | (call ? call->flags : 0);
  bool is_library = call || meaning_has(op->lane.meaning, LIBRARY_FUNCTION),
       is_float = op->kind == SYM_APPLY && op->type.format;
  Relation best = {0};
  if (is_float && (licences || only_moves(op, sym_node(cutter->graph, pairing->before)->in)) &&
      (try_ground(pairing, GROUND_ALGEBRA, LICENSED_TO_SHARED, &best) ||
       try_ground(pairing, GROUND_ALGEBRA, ALL_LICENSED, &best)))
    return best;
  bool is_power = op->lane.meaning == MEANING_FPOWI || (call && call->is_power);
  if (is_float && is_power && (try_function(pairing, GROUND_POWER, &best) || best.ruling)) return best;
  if (is_float && is_library && !(flags & FLAG_AFN) && try_function(pairing, GROUND_LIBRARY, &best)) return best;
  if (is_float && flags & FLAG_AFN &&
      (try_function(pairing, GROUND_APPROXIMATION, &best) ||
       (is_library && !best.ruling && try_function(pairing, GROUND_LIBRARY, &best))))
    return best;
  if (!best.ruling && sym_words(cutter->graph, pairing->after)) try_ground(pairing, GROUND_FOLD, TO_INPUTS, &best);
  return best;
}

Relation relate(Relater *relater, Sym before, Sym after, Subject subject) {
  Pairing pairing = {relater, before, after, subject};
  arena_reset(&relater->scratch);
  Relation exact = relate_exactly(&pairing, false), licensed = {0};
  if (exact.standing == REFINED) return exact;
  if (relater->means.licenses) licensed = relate_by_licence(&pairing);
  if (licensed.ruling && (!licensed.ruling->doubt || exact.standing == UNRELATED)) return licensed;
  if (exact.standing == PRESUMED && relater->means.solver) exact = relate_exactly(&pairing, true);
  return exact.standing != REFINED && licensed.ruling ? licensed : exact;
}
