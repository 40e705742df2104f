// Leaves are drawn in the format that the evaluation computes in.
#include "check/symbolic/draw.h"
#include "check/search/space.h"

enum { MOST_WILD_LEAVES = 3 };

Drawer drawer_new(Arena *arena, Evaluation *evaluation, uint64_t seed) {
  Drawer drawer = {.evaluation = evaluation, .dice = dice_for(seed, 0)};
  for (uint32_t i = 0; i < evaluation->cut->count; i++) {
    const Step *step = &evaluation->cut->steps[i];
    if (step->is_leaf) VEC_PUSH(arena, drawer.leaves, i);
    if (step->op->kind == SYM_CONSTANT) VEC_PUSH(arena, drawer.constants, i);
  }
  return drawer;
}

static void draw_scaled(const FloatFormat *format, Dice *dice, int32_t low, int32_t high, bool is_signed,
                        uint64_t *words) {
  double fraction = 1 + (double)(dice_word(dice) >> 12) * 0x1p-52;
  if (is_signed && format->has_sign && dice_below(dice, 2)) fraction = -fraction;
  unsigned status = 0;
  FloatBits bits = float_from_double(format, fraction, ROUND_TOWARD_ZERO, &status);
  int64_t exponent = low + (int64_t)dice_below(dice, (uint32_t)(high - low));
  lane_set_float_bits(words, format->width, float_ldexp(format, bits, exponent, ROUND_TOWARD_ZERO, &status));
}

static Sample pick(Drawer *drawer, StepList list) {
  uint32_t step = list.items[dice_below(&drawer->dice, list.count)];
  return (Sample){evaluation_type(drawer->evaluation, step), evaluation_lane(drawer->evaluation, step) + 1};
}

// Besides a constant's neighbours: its bits, and a point between two of them.
static void draw_near_constant(Drawer *drawer, LaneType type, uint64_t *words) {
  Sample a = pick(drawer, drawer->constants), b = pick(drawer, drawer->constants);
  uint32_t recipe = dice_below(&drawer->dice, 3);
  if (recipe == 0 && type.format && !a.type.format && a.type.width == type.width) {
    set_valid_float(type.format, lane_float_bits(a.words, type.width), words);
  } else if (recipe == 1 && type.format && a.type.format && b.type.format) {
    double from = float_to_double(a.type.format, lane_float_bits(a.words, a.type.width));
    double to = float_to_double(b.type.format, lane_float_bits(b.words, b.type.width));
    double between = from + (to - from) * (double)(dice_word(&drawer->dice) >> 11) * 0x1p-53;
    lane_set_float_bits(words, type.width, float_from_double(type.format, between, ROUND_NEAREST_EVEN, &(unsigned){0}));
  } else {
    sample_near(type, a, b, &drawer->dice, words);
  }
}

static void draw_wild(Drawer *drawer, uint32_t step, LaneType type, uint64_t *lane) {
  Dice *dice = &drawer->dice;
  uint32_t recipe = dice_below(dice, 16);
  Sample other = pick(drawer, drawer->leaves);
  if (recipe == 0 && operator_may_give_poison(drawer->evaluation->cut->steps[step].op))
    *lane = TAG_POISON;
  else if (recipe < 4)
    sample_edge(type, dice_below(dice, dice_below(dice, edge_count(type)) + 1), lane + 1);
  else if (recipe < 8 && drawer->constants.count)
    draw_near_constant(drawer, type, lane + 1);
  else if (recipe == 8 && other.words != lane + 1)
    sample_near(type, other, other, dice, lane + 1);
  else if (recipe < 13 && type.format)
    draw_scaled(type.format, dice, -12, 12, true, lane + 1);
  else if (recipe < 11)
    sample_small(type, dice, lane + 1);
  else
    sample_random(type, dice, lane + 1);
}

static void draw_vast(Drawer *drawer, uint32_t step, LaneType type, uint64_t *words) {
  const FloatFormat *own = drawer->evaluation->cut->steps[step].op->type.format;
  uint32_t recipe = dice_below(&drawer->dice, 4);
  if (recipe == 0 && drawer->constants.count)
    draw_near_constant(drawer, type, words);
  else if (recipe == 1)
    draw_scaled(type.format, &drawer->dice, -4, 3, true, words);
  else
    draw_scaled(type.format, &drawer->dice, recipe == 2 ? own->min_exponent : own->max_exponent / 2,
                own->max_exponent + 1, true, words);
}

void draw_leaf(Drawer *drawer, uint32_t step, Draw draw) {
  LaneType type = evaluation_type(drawer->evaluation, step);
  uint64_t *lane = evaluation_lane(drawer->evaluation, step);
  Dice *dice = &drawer->dice;
  *lane = 0;
  if (draw == DRAW_ANY)
    draw_wild(drawer, step, type, lane);
  else if (!type.format)
    (draw == DRAW_POSITIVE || (type.width > 1 && dice_below(dice, 2)) ? sample_small : sample_random)(type, dice,
                                                                                                      lane + 1);
  else if (draw == DRAW_VAST)
    draw_vast(drawer, step, type, lane + 1);
  else if (draw != DRAW_SPREAD)
    draw_scaled(type.format, dice, -4, 3, draw == DRAW_MODERATE, lane + 1);
  else if (dice_below(dice, 4))
    draw_scaled(type.format, dice, -40, 40, true, lane + 1);
  else
    sample_whole(type, 0, lane + 1);
  narrow_leaf(drawer, step);
}

void narrow_leaf(Drawer *drawer, uint32_t step) {
  LaneType type = evaluation_type(drawer->evaluation, step);
  uint64_t *lane = evaluation_lane(drawer->evaluation, step);
  if (drawer->evaluation->cut->steps[step].op->lane.meaning == MEANING_ABSF)
    lane_set_float_bits(lane + 1, type.width, float_abs(type.format, lane_float_bits(lane + 1, type.width)));
}

void draw_leaves(Drawer *drawer, Draw draw) {
  StepList leaves = drawer->leaves;
  bool is_tamed = draw == DRAW_ANY && leaves.count > MOST_WILD_LEAVES && dice_below(&drawer->dice, 4);
  for (uint32_t i = 0; i < leaves.count; i++) draw_leaf(drawer, leaves.items[i], is_tamed ? DRAW_MODERATE : draw);
  for (uint32_t i = 0; is_tamed && i < MOST_WILD_LEAVES; i++)
    draw_leaf(drawer, leaves.items[dice_below(&drawer->dice, leaves.count)], DRAW_ANY);
}

static uint64_t value_count(const Drawer *drawer, uint32_t step) {
  const Operator *op = drawer->evaluation->cut->steps[step].op;
  return op->type.width >= 32 ? UINT64_MAX : ((uint64_t)1 << op->type.width) + operator_may_give_poison(op);
}

uint64_t leaf_space(const Drawer *drawer) {
  uint64_t size = 1;
  for (uint32_t i = 0; i < drawer->leaves.count; i++)
    size = saturated_product(size, value_count(drawer, drawer->leaves.items[i]));
  return size;
}

void set_leaves_to(Drawer *drawer, uint64_t index) {
  for (uint32_t i = 0; i < drawer->leaves.count; i++) {
    uint32_t step = drawer->leaves.items[i], width = evaluation_type(drawer->evaluation, step).width;
    uint64_t count = value_count(drawer, step), *lane = evaluation_lane(drawer->evaluation, step);
    lane[0] = index % count >> width ? TAG_POISON : 0;
    lane[1] = index % count & word_mask(width);
    index /= count;
  }
}
