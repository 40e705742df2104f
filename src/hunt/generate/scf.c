// Writes scf's if, for and while around short chains. Every loop ends within a few trips, and its counter never wraps.
#include "hunt/generate/draft.h"

enum { MOST_TRIPS = 4 };

// Returns what to hand to `leave`.
static uint32_t enter(Draft *draft) {
  draft->depth++;
  return draft->visible.count;
}

static void leave(Draft *draft, uint32_t mark) {
  draft->depth--;
  draft->visible.count = mark;
}

static Item *reveal(Draft *draft, Item *item) {
  VEC_PUSH(draft->arena, draft->visible, item);
  return item;
}

// A few ops that keep the type, one of which may have regions itself.
static Item *write_inner_chain(Draft *draft, Item *subject) {
  for (uint32_t steps = dice_below(&draft->dice, 3); steps--;) {
    bool nests = draft->depth == 1 && chance(draft, 10);
    Item *result = nests ? draft_control_flow(draft, subject) : extend_chain(draft, subject, subject->type);
    if (result) subject = result;
  }
  return subject;
}

// Starts from the carried value, or from one that no trip changes.
static Item *write_loop_body(Draft *draft, Item *carried, Item *outer) {
  Item *start = chance(draft, 65) ? carried : outer;
  Item *next = chance(draft, 75) ? extend_chain(draft, start, start->type) : NULL;
  return write_inner_chain(draft, next ? next : start);
}

static void write_branch(Draft *draft, Item *subject, Item *condition) {
  uint32_t mark = enter(draft);
  if (condition->type == subject->type) reveal(draft, condition);
  Item *value = write_inner_chain(draft, subject);
  draft_text(draft, "%>scf.yield %v : %t\n", value, value->type);
  leave(draft, mark);
}

static Item *write_if(Draft *draft, Item *subject) {
  Type type = subject->type;
  Item *other = chance(draft, 35) ? draw_constant(draft, type, NULL, 0) : draw_variable(draft, type);
  Item *condition = draw_condition(draft, subject), *result = draft_item(draft, type);
  bool swapped = chance(draft, 50);
  draft_text(draft, "%>%d = scf.if %v -> (%t) {\n", result, condition, type);
  write_branch(draft, swapped ? other : subject, condition);
  draft_text(draft, "%>} else {\n");
  write_branch(draft, swapped ? subject : other, condition);
  draft_text(draft, "%>}\n");
  return result;
}

typedef struct {
  Item *lower, *upper, *step;
  bool is_unsigned;
} Bounds;

// Works on distances from the type's least value, which order signed and unsigned counters alike.
static Bounds draw_bounds(Draft *draft, Type type) {
  if (!type_is_scalar_number(type) || type->lane.format || type->lane.width < 4 || type->lane.width > 64)
    type = type_index(draft->generator->context);
  Dice *dice = &draft->dice;
  bool is_unsigned = chance(draft, 35);
  uint64_t top = word_mask(type->lane.width), half = top / 2 + 1, bias = is_unsigned ? 0 : half;
  uint64_t trips = dice_below(dice, MOST_TRIPS + 1);
  uint64_t step = chance(draft, 70) ? 1 + dice_below(dice, 3) : 1 + dice_word(dice) % (top / (trips < 2 ? 2 : trips));
  uint64_t room = top - trips * step;
  uint64_t starts[] = {bias, bias, bias + 1, 0, room, half - step, dice_word(dice) & top};
  uint64_t lower = starts[dice_below(dice, COUNT_OF(starts))];
  if (lower > room) lower = room;
  uint64_t upper = lower + trips * step, slack = chance(draft, 50) ? 0 : dice_word(dice) % (trips ? step : half);
  if (slack <= upper) upper -= slack;
  Bounds bounds = {.lower = draft_integer(draft, type, lower ^ bias), .is_unsigned = is_unsigned};
  bounds.upper = draft_integer(draft, type, upper ^ bias);
  bounds.step = draft_integer(draft, type, step);
  return bounds;
}

static Item *write_for(Draft *draft, Item *subject) {
  Type type = subject->type;
  Bounds bounds = draw_bounds(draft, type);
  Item *counter = draft_item(draft, bounds.step->type), *carried = draft_item(draft, type),
       *result = draft_item(draft, type);
  draft_text(draft, "%>%d = scf.for %s%d = %v to %v step %v iter_args(%d = %v) -> (%t)", result,
             bounds.is_unsigned ? "unsigned " : "", counter, bounds.lower, bounds.upper, bounds.step, carried, subject,
             type);
  draft_text(draft, counter->type->kind == TYPE_INDEX ? " {\n" : " : %t {\n", counter->type);
  uint32_t mark = enter(draft);
  reveal(draft, counter);
  Item *next =
      write_loop_body(draft, reveal(draft, carried), counter->type == type && chance(draft, 40) ? counter : subject);
  draft_text(draft, "%>scf.yield %v : %t\n", next, type);
  leave(draft, mark);
  draft_text(draft, "%>}\n");
  return result;
}

static Item *write_while(Draft *draft, Item *subject) {
  Type type = subject->type;
  Bounds bounds = draw_bounds(draft, type);
  Type count = bounds.step->type;
  Item *tested = draft_item(draft, count), *held = draft_item(draft, type), *goes_on = draft_item(draft, NULL);
  Item *last = draft_item(draft, count), *result = draft_item(draft, type);
  draft_text(draft, "%>%d, %d = scf.while (%d = %v, %d = %v) : (%t, %t) -> (%t, %t) {\n", last, result, tested,
             bounds.lower, held, subject, count, type, count, type);
  draft_text(draft, "%>  %d = arith.cmpi %s, %v, %v : %t\n", goes_on, bounds.is_unsigned ? "ult" : "slt", tested,
             bounds.upper, count);
  draft_text(draft, "%>  scf.condition(%v) %v, %v : %t, %t\n", goes_on, tested, chance(draft, 85) ? held : subject,
             count, type);
  Item *counter = draft_item(draft, count), *carried = draft_item(draft, type), *stepped = draft_item(draft, count);
  draft_text(draft, "%>} do {\n%>^bb0(%d: %t, %d: %t):\n", counter, count, carried, type);
  uint32_t mark = enter(draft);
  reveal(draft, counter);
  Item *next = write_loop_body(draft, reveal(draft, carried), subject);
  draft_text(draft, "%>%d = arith.addi %v, %v : %t\n", stepped, counter, bounds.step, count);
  draft_text(draft, "%>scf.yield %v, %v : %t, %t\n", stepped, next, count, type);
  leave(draft, mark);
  draft_text(draft, "%>}\n");
  if (!draft->depth && chance(draft, 40)) reveal(draft, last);
  return result;
}

Item *draft_control_flow(Draft *draft, Item *subject) {
  uint32_t roll = dice_below(&draft->dice, 5);
  draft->op_count++;
  return reveal(draft, roll < 2   ? write_if(draft, subject)
                       : roll < 4 ? write_for(draft, subject)
                                  : write_while(draft, subject));
}
