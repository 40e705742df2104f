// A guess comes from a node's place under a duty, as far down as the two sides have the same ops, or from its values
// on a few samples.
#include "check/symbolic/likeness.h"
#include "check/symbolic/draw.h"
#include <math.h>
#include <stdlib.h>

enum { KEYS = 4, MOST_SAMPLES = 32, SAMPLED_STEPS = 1 << 20, MOST_NEIGHBOURS = 16, MOST_STEPS = 1 << 22 };
static const float rounding_slack = 0x1p-40F;

typedef struct {
  double keys[KEYS]; // sums of its values
  float slack;       // how far those of its counterpart may lie from them
  uint32_t hint;     // a step, counted from 1
  bool is_root;
} Signature;

typedef struct {
  double key;
  uint32_t step;
} Entry;

struct Likeness {
  Cut cut;
  Signature *signatures; // by step
  VEC(Entry) entries;    // AFTER's, by rising key
  uint32_t *steps;       // by Sym, counted from 1
  uint32_t sym_count;
};

// Places

static void hint(Likeness *likeness, uint32_t before, uint32_t after) {
  if (before != after && !likeness->signatures[before].hint) likeness->signatures[before].hint = after + 1;
}

static void pass_hints_down(Likeness *likeness) {
  for (uint32_t i = likeness->cut.count; i-- > 0;) {
    if (!likeness->signatures[i].hint) continue;
    const Step *before = &likeness->cut.steps[i], *after = &likeness->cut.steps[likeness->signatures[i].hint - 1];
    if (before->op->bare != after->op->bare) continue;
    // Operands that commute are in the order of their age, which need not be the same on both sides.
    bool is_crossed = before->op->count > 1 && (before->in[0] == after->in[1] || before->in[1] == after->in[0]);
    for (uint32_t j = 0; j < before->op->count; j++)
      hint(likeness, before->in[j], after->in[is_crossed && j < 2 ? 1 - j : j]);
  }
}

// Values

static double number_for(const Evaluation *evaluation, uint32_t step) {
  LaneType type = evaluation_type(evaluation, step);
  const uint64_t *lane = evaluation_lane(evaluation, step);
  if (*lane & TAG_POISON) return -0x1.3p20;
  if (!type.format) return (double)(hash_mix(lane[1] + 1, type.width) >> 20);
  double value = float_to_double(type.format, evaluation_float(evaluation, step));
  return isnan(value) ? 0x1.7p20 : fabs(value) > 0x1p300 ? copysign(0x1.5p20, value) : value;
}

// Unwritten bits have one value, so that what the two sides make of theirs is alike.
static void sample(Likeness *likeness, Arena *arena, bool loosely) {
  const Cut *cut = &likeness->cut;
  Evaluation evaluation = evaluation_new(arena, cut, loosely ? &float_formats[FLOAT_F64] : NULL);
  for (uint32_t i = 0; !loosely && i < cut->count; i++) evaluation.ops[i] = evaluation.ops[i]->bare;
  Drawer drawer = drawer_new(arena, &evaluation, 0);
  for (uint32_t round = 0; round < KEYS || (round < MOST_SAMPLES && round < SAMPLED_STEPS / cut->count); round++) {
    for (uint32_t i = 0; i < drawer.leaves.count; i++)
      if (operator_is_input(cut->steps[drawer.leaves.items[i]].op))
        draw_leaf(&drawer, drawer.leaves.items[i], round % KEYS ? DRAW_MODERATE : DRAW_POSITIVE);
    evaluation_run(&evaluation);
    uint32_t weight = 1 + round / KEYS;
    for (uint32_t i = 0; i < cut->count; i++)
      likeness->signatures[i].keys[round % KEYS] += weight * number_for(&evaluation, i);
  }
}

// Merged constants and library functions are off by a few ULPs, and an approximation by half the bits.
static float own_slack(const Cut *cut, const Step *step) {
  int precision = step->op->type.format->precision;
  if (step->licences & FLAG_AFN) return ldexpf(1, 3 - precision / 2);
  bool is_rough = meaning_has(step_meaning(step), LIBRARY_FUNCTION) || step_meaning(step) == MEANING_CONVERTF;
  for (uint32_t j = 0; j < step_operand_count(step); j++) {
    const Operator *op = cut->steps[step->in[j]].op;
    const uint64_t *words = sym_words(cut->graph, cut->syms[step->in[j]]);
    is_rough |= words && op->type.format && !float_is_zero(op->type.format, lane_float_bits(words, op->type.width));
  }
  return is_rough ? fmaxf(ldexpf(1, 6 - precision), rounding_slack) : rounding_slack;
}

static void set_slacks(Likeness *likeness) {
  for (uint32_t i = 0; i < likeness->cut.count; i++) {
    const Step *step = &likeness->cut.steps[i];
    if (!step->op->type.format) continue;
    float *slack = &likeness->signatures[i].slack;
    *slack = own_slack(&likeness->cut, step);
    for (uint32_t j = 0; j < step_operand_count(step); j++)
      *slack = fmaxf(*slack, likeness->signatures[step->in[j]].slack);
  }
}

static int compare_entries(const void *a, const void *b) {
  const Entry *x = a, *y = b;
  return x->key != y->key ? (x->key < y->key ? -1 : 1) : x->step < y->step ? -1 : 1;
}

static void index_steps(Likeness *likeness, Arena *arena) {
  const Cut *cut = &likeness->cut;
  likeness->sym_count = cut->graph->nodes.count;
  likeness->steps = ARENA_NEW(arena, uint32_t, likeness->sym_count);
  for (uint32_t i = 0; i < cut->count; i++) {
    likeness->steps[cut->syms[i]] = i + 1;
    if (cut->steps[i].sides & FOR_AFTER)
      VEC_PUSH(arena, likeness->entries, (Entry){likeness->signatures[i].keys[0], i});
  }
  if (likeness->entries.count) qsort(likeness->entries.items, likeness->entries.count, sizeof(Entry), compare_entries);
}

Likeness *likeness_of(Cutter *cutter, Arena *arena, Duties duties, StagedList conditions, bool loosely) {
  Likeness *likeness = ARENA_NEW(arena, Likeness, 1);
  SymList roots[SIDE_COUNT] = {0};
  for (const Duty *duty = duties.items; duty < duties.items + duties.count; duty++) {
    if (duty->before == duty->after) continue;
    VEC_PUSH(arena, roots[BEFORE], duty->before);
    VEC_PUSH(arena, roots[AFTER], duty->after);
  }
  for (uint32_t i = 0; i < conditions.count; i++) VEC_PUSH(arena, roots[BEFORE], conditions.items[i].sym);
  if (!roots[AFTER].count || !cut_make(cutter, arena, roots, TO_INPUTS, MOST_STEPS, &likeness->cut)) return likeness;
  likeness->signatures = ARENA_NEW(arena, Signature, likeness->cut.count);
  for (uint32_t i = 0; i < roots[AFTER].count; i++) {
    hint(likeness, roots[BEFORE].items[i], roots[AFTER].items[i]);
    likeness->signatures[roots[BEFORE].items[i]].is_root = true;
  }
  pass_hints_down(likeness);
  sample(likeness, arena, loosely);
  if (loosely) set_slacks(likeness);
  index_steps(likeness, arena);
  return likeness;
}

// Guessing

static bool are_close(double a, double b, float slack) { return fabs(a - b) <= slack * (fabs(a) + 1); }

static bool are_alike(const Likeness *likeness, uint32_t before, uint32_t after) {
  const Signature *own = &likeness->signatures[before];
  for (uint32_t i = 0; i < KEYS; i++)
    if (!are_close(own->keys[i], likeness->signatures[after].keys[i], own->slack)) return false;
  return true;
}

static uint32_t first_not_below(const Likeness *likeness, double key) {
  uint32_t low = 0, high = likeness->entries.count;
  while (low < high) {
    uint32_t middle = (low + high) / 2;
    if (likeness->entries.items[middle].key < key)
      low = middle + 1;
    else
      high = middle;
  }
  return low;
}

// Values are no guide to a root, to unwritten bits, or after an approximation.
static bool trusts_hint(const Likeness *likeness, uint32_t step) {
  const Signature *own = &likeness->signatures[step];
  return own->is_root || own->slack > rounding_slack || likeness->cut.steps[step].is_leaf ||
         are_alike(likeness, step, own->hint - 1);
}

uint32_t list_guesses(const Likeness *likeness, Sym sym, Sym guesses[MAX_GUESSES]) {
  if (sym >= likeness->sym_count || !likeness->steps[sym]) return 0;
  const Cut *cut = &likeness->cut;
  uint32_t step = likeness->steps[sym] - 1, count = 0;
  const Signature *own = &likeness->signatures[step];
  const Entry *entries = likeness->entries.items;
  LaneType type = cut->steps[step].op->type;
  if (own->hint && trusts_hint(likeness, step) && lane_types_equal(type, cut->steps[own->hint - 1].op->type))
    guesses[count++] = cut->syms[own->hint - 1];
  uint32_t above = first_not_below(likeness, own->keys[0]), below = above;
  for (uint32_t tried = 0; tried < MOST_NEIGHBOURS && count < MAX_GUESSES && (below || above < likeness->entries.count);
       tried++) {
    bool goes_up = !below || (above < likeness->entries.count &&
                              entries[above].key - own->keys[0] <= own->keys[0] - entries[below - 1].key);
    Entry entry = entries[goes_up ? above++ : --below];
    if (!are_close(own->keys[0], entry.key, own->slack)) break;
    if (entry.step + 1 != own->hint && lane_types_equal(type, cut->steps[entry.step].op->type) &&
        are_alike(likeness, step, entry.step))
      guesses[count++] = cut->syms[entry.step];
  }
  return count;
}
