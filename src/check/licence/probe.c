// Errors hide where an expression changes its ways: at a comparison, a clamp, an overflow. So where two samples go
// different ways the border between them is sought, and a choice that never went both ways is a doubt.
#include "check/licence/probe.h"
#include "check/licence/bounds.h"
#include "number/float/text.h"
#include <inttypes.h>

enum {
  LEAST_SAMPLES = 24,
  ALGEBRA_STEPS = 1 << 14,
  FUNCTION_STEPS = 1 << 18,
  MOST_SAMPLES = 6000,
  MOST_BORDERS = 64,
  ENUMERATED_STEPS = 1 << 23,
  MOST_SHOWN = 6
};
typedef enum { FINITE, INFINITE, NOT_A_NUMBER, CLASS_COUNT } Class;

typedef struct {
  Arena *arena;
  const Cut *cut;
  Ruling *ruling;
  Evaluation evaluation;
  Drawer drawer;
  uint8_t *ways; // by step, a bit for each way that it has gone
  bool shown[CLASS_COUNT][CLASS_COUNT];
  NumberTable borders; // that have been sought
} Probe;

static Class class_of(const FloatFormat *format, const uint64_t *lane) {
  FloatBits bits = float_in_lane(format, lane);
  return float_is_nan(format, bits) ? NOT_A_NUMBER : float_is_infinite(format, bits) ? INFINITE : FINITE;
}

// Algebra is established over the reals, so its samples only serve the report and the search for poison.
static bool rests_on_samples(const Ruling *ruling) {
  return ruling->ground != GROUND_ALGEBRA && ruling->ground != GROUND_POWER;
}

// Text

static const char *step_text(const Probe *probe, uint32_t step) {
  LaneType type = evaluation_type(&probe->evaluation, step);
  const uint64_t *lane = evaluation_lane(&probe->evaluation, step);
  if (*lane & TAG_POISON) return "poison";
  if (!type.format)
    return arena_format(probe->arena, "%" PRId64, word_signed(lane[1], type.width < 64 ? type.width : 64));
  char text[FLOAT_TEXT_MAX];
  return arena_format(probe->arena, "%.*s",
                      (int)float_print_shortest(type.format, float_in_lane(type.format, lane), text), text);
}

// BEFORE's last step: "inf / inf", "sinh(1.0)". That of a formula would say nothing.
static const char *root_text(const Probe *probe) {
  static const char *const signs[MEANING_COUNT] = {
      [MEANING_ADDF] = "+", [MEANING_SUBF] = "-", [MEANING_MULF] = "*", [MEANING_DIVF] = "/"};
  const Step *root = &probe->cut->steps[probe->cut->before];
  if (step_only_moves(root) || step_meaning(root) == MEANING_CONVERTF) return "the result";
  const char *sign = signs[step_meaning(root)], *text = step_text(probe, root->in[0]);
  if (sign) return arena_format(probe->arena, "%s %s %s", text, sign, step_text(probe, root->in[1]));
  for (uint32_t i = 1; i < root->op->count; i++)
    text = arena_format(probe->arena, "%s, %s", text, step_text(probe, root->in[i]));
  return arena_format(probe->arena, "%s(%s)", meaning_info[step_meaning(root)].name, text);
}

// "at 89.0, 89.0: inf / inf, a NaN, became 1.0"
static const char *case_text(const Probe *probe) {
  const char *place = "", *before = step_text(probe, probe->cut->before);
  for (uint32_t i = 0; i < probe->drawer.leaves.count && i <= MOST_SHOWN; i++)
    place = arena_format(probe->arena, "%s%s%s", place, i ? ", " : "at ",
                         i < MOST_SHOWN ? step_text(probe, probe->drawer.leaves.items[i]) : "...");
  bool is_nan = strcmp(before, "nan") == 0;
  return arena_format(probe->arena, "%s%s%s, %s%s, became %s", place, *place ? ": " : "", root_text(probe),
                      is_nan ? "a " : "which is ", is_nan ? "NaN" : before, step_text(probe, probe->cut->after));
}

// One sample

static bool step_is_moderate(const Evaluation *evaluation, uint32_t step) {
  const FloatFormat *format = evaluation_type(evaluation, step).format;
  return !format || evaluation->cut->steps[step].op->kind == SYM_CONSTANT ||
         is_moderate(float_to_double(format, evaluation_float(evaluation, step)));
}

// The arguments of a formula are not known, so the leaves stand for them.
static bool has_moderate_arguments(const Evaluation *evaluation, uint32_t root) {
  const Step *steps = evaluation->cut->steps;
  bool is_function =
      meaning_has(step_meaning(&steps[root]), LIBRARY_FUNCTION) || step_meaning(&steps[root]) == MEANING_SQRT;
  for (uint32_t i = 0; i < (is_function ? steps[root].op->count : root); i++)
    if ((is_function || steps[i].is_leaf) && !step_is_moderate(evaluation, is_function ? steps[root].in[i] : i))
      return false;
  return true;
}

static bool only_just_overflows(const Evaluation *evaluation, uint32_t before, uint32_t after) {
  const Step *root = &evaluation->cut->steps[before];
  const FloatFormat *format = root->op->type.format;
  if (class_of(format, evaluation_lane(evaluation, before)) != INFINITE ||
      class_of(format, evaluation_lane(evaluation, after)) != FINITE)
    return false;
  const uint64_t *operands[LANE_MAX_OPERANDS];
  for (uint32_t i = 0; i < LANE_MAX_OPERANDS; i++) operands[i] = evaluation_lane(evaluation, root->in[i]);
  return barely_overflows(root->op, operands);
}

Outcome outcome_of(const Evaluation *evaluation, uint32_t before, uint32_t after, uint32_t scale, Ground ground) {
  return (Outcome){.format = evaluation_type(evaluation, before).format,
                   .before = evaluation_lane(evaluation, before),
                   .after = evaluation_lane(evaluation, after),
                   .scale = evaluation_lane(evaluation, scale),
                   .has_moderate_arguments =
                       ground == GROUND_APPROXIMATION && has_moderate_arguments(evaluation, before),
                   .overflowed = evaluation->overflowed,
                   .barely_overflows = ground == GROUND_LIBRARY && only_just_overflows(evaluation, before, after)};
}

static void note_difference(Probe *probe, Outcome outcome) {
  const FloatFormat *format = outcome.format;
  Licence *report = &probe->ruling->report;
  if (*outcome.before & TAG_POISON) return;
  Class from = class_of(format, outcome.before),
        to = *outcome.after & TAG_POISON ? INFINITE : class_of(format, outcome.after);
  if (from == to &&
      (from == NOT_A_NUMBER || float_in_lane(format, outcome.before) == float_in_lane(format, outcome.after)))
    return;
  probe->ruling->saw_difference = true;
  if (from != FINITE || to != FINITE) {
    if (!probe->shown[from][to]) VEC_PUSH(probe->arena, report->class_changes, case_text(probe));
    probe->shown[from][to] = true;
  } else if (!report->worst_case || ulps_apart(outcome) > report->worst_ulps) {
    report->worst_ulps = ulps_apart(outcome);
    report->worst_case = case_text(probe);
  }
}

static void note_witness(Probe *probe) {
  Ruling *ruling = probe->ruling;
  ruling->doubt = arena_format(probe->arena, "it would not hold %s%s", probe->drawer.leaves.count ? "" : "where ",
                               case_text(probe));
  ruling->witness = ARENA_NEW(probe->arena, const uint64_t *, probe->cut->count);
  for (uint32_t i = 0; i < probe->drawer.leaves.count; i++) {
    uint32_t step = probe->drawer.leaves.items[i];
    size_t size = lane_cells(probe->cut->steps[step].op->type) * sizeof(uint64_t);
    ruling->witness[step] = arena_copy(probe->arena, evaluation_lane(&probe->evaluation, step), size);
  }
}

// Which of two ways the step went; -1 if it has no two.
static int way_of(const Evaluation *evaluation, uint32_t index) {
  const Step *step = &evaluation->cut->steps[index];
  const uint64_t *lane = evaluation_lane(evaluation, index);
  if (step->sides != FOR_AFTER || !step_operand_count(step)) return -1;
  switch (step_meaning(step)) {
  case MEANING_ABSF:
  case MEANING_MAXIMUMF:
  case MEANING_MINIMUMF:
  case MEANING_MAXNUMF:
  case MEANING_MINNUMF:
  case MEANING_MAXIMUMNUMF:
  case MEANING_MINIMUMNUMF:
  case MEANING_CLAMPF:
  case MEANING_MAXS:
  case MEANING_MAXU:
  case MEANING_MINS:
  case MEANING_MINU:
    return memcmp(lane + 1, evaluation_lane(evaluation, step->in[0]) + 1,
                  integer_words(step->op->type.width) * sizeof *lane) == 0;
  default: return step->op->type.width == 1 ? (int)(lane[1] & 1) : -1;
  }
}

// Returns a hash of the ways that the run went.
static uint64_t try_leaves(Probe *probe) {
  const Cut *cut = probe->cut;
  evaluation_run(&probe->evaluation);
  Outcome outcome = outcome_of(&probe->evaluation, cut->before, cut->after, cut->scale, probe->ruling->ground);
  ENSURE(outcome.format);
  if (licence_covers(probe->ruling->ground, outcome))
    note_difference(probe, outcome);
  else if (!probe->ruling->witness)
    note_witness(probe);
  uint64_t hash = class_of(outcome.format, outcome.before) * CLASS_COUNT + class_of(outcome.format, outcome.after) + 1;
  hash = hash_mix(hash, float_is_zero(outcome.format, float_in_lane(outcome.format, outcome.after)));
  for (uint32_t i = 0; i < cut->count; i++) {
    int way = way_of(&probe->evaluation, i);
    if (way < 0) continue;
    probe->ways[i] |= (uint8_t)(1 << way);
    hash = hash_mix(hash + 1, (uint64_t)way);
  }
  return hash;
}

// Borders

// The leaf has just been drawn again, from `other`, and the run went another way. Patterns of one sign are in order.
static void seek_border(Probe *probe, uint32_t leaf, const FloatFormat *format, FloatBits other, uint64_t ways) {
  uint64_t *lane = evaluation_lane(&probe->evaluation, leaf);
  FloatBits own = float_in_lane(format, lane);
  if ((own ^ other) & format->sign_bit) other = own & format->sign_bit;
  *lane = 0;
  while ((own > other ? own - other : other - own) > 1) {
    FloatBits middle = own / 2 + other / 2 + (own & other & 1);
    set_valid_float(format, middle, lane + 1);
    *(try_leaves(probe) == ways ? &own : &other) = middle;
  }
}

static void try_pair_of_samples(Probe *probe, Draw draw) {
  Drawer *drawer = &probe->drawer;
  draw_leaves(drawer, draw);
  uint64_t first = try_leaves(probe);
  uint32_t leaf = drawer->leaves.items[dice_below(&drawer->dice, drawer->leaves.count)];
  const FloatFormat *format = evaluation_type(&probe->evaluation, leaf).format;
  FloatBits other = format ? evaluation_float(&probe->evaluation, leaf) : 0;
  draw_leaf(drawer, leaf, DRAW_ANY);
  uint64_t second = try_leaves(probe);
  if (!format || first == second || !rests_on_samples(probe->ruling) || probe->borders.count == MOST_BORDERS) return;
  bool is_negative = float_is_negative(format, evaluation_float(&probe->evaluation, leaf));
  TableValue *sought =
      number_table_slot(probe->arena, &probe->borders, hash_mix(hash_mix(first, second), is_negative) | 1);
  if (!sought->number++) seek_border(probe, leaf, format, other, second);
}

// All samples

// Edges come first, so that the examples in a report are simple ones.
static void try_edges(Probe *probe, uint32_t most) {
  StepList leaves = probe->drawer.leaves;
  for (uint32_t index = 0, rest = 0; index < most && !rest; index++) {
    rest = index;
    for (uint32_t i = 0, edge = 0; i < leaves.count; i++) {
      LaneType type = evaluation_type(&probe->evaluation, leaves.items[i]);
      edge = (edge + rest) % edge_count(type);
      rest /= edge_count(type);
      sample_edge(type, edge, evaluation_lane(&probe->evaluation, leaves.items[i]) + 1);
      narrow_leaf(&probe->drawer, leaves.items[i]);
    }
    try_leaves(probe);
  }
}

static void try_samples(Probe *probe) {
  uint32_t count = (rests_on_samples(probe->ruling) ? FUNCTION_STEPS : ALGEBRA_STEPS) / probe->cut->count;
  count = count < LEAST_SAMPLES ? LEAST_SAMPLES : count > MOST_SAMPLES ? MOST_SAMPLES : count;
  try_edges(probe, count / 4);
  for (uint32_t i = 0; i < count / 2 && !probe->ruling->witness; i++)
    try_pair_of_samples(probe, i % 3 ? DRAW_ANY : DRAW_MODERATE);
  for (uint32_t i = 0; i < probe->cut->count && !probe->ruling->doubt; i++)
    if (probe->ways[i] && probe->ways[i] != 3)
      probe->ruling->doubt = arena_format(probe->arena, "no sample made a %s in AFTER go both ways",
                                          meaning_info[step_meaning(&probe->cut->steps[i])].name);
}

void probe(Arena *arena, const Cut *cut, Ruling *ruling) {
  Probe probe = {.arena = arena,
                 .cut = cut,
                 .ruling = ruling,
                 .evaluation = evaluation_new(arena, cut, NULL),
                 .ways = ARENA_NEW(arena, uint8_t, cut->count)};
  probe.drawer = drawer_new(arena, &probe.evaluation, 0);
  uint64_t size = leaf_space(&probe.drawer);
  if (size > (rests_on_samples(ruling) ? ENUMERATED_STEPS : FUNCTION_STEPS) / cut->count || size > UINT16_MAX + 2) {
    try_samples(&probe);
    return;
  }
  for (uint64_t i = 0; i < size && !ruling->witness; i++) {
    set_leaves_to(&probe.drawer, i);
    for (uint32_t j = 0; j < probe.drawer.leaves.count; j++) narrow_leaf(&probe.drawer, probe.drawer.leaves.items[j]);
    try_leaves(&probe);
  }
}
