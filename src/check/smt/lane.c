// What all meanings share: folding constants through the kernels, poison operands, and choices.
#include "check/smt/lane.h"
#include "check/smt/float_bits.h"

// AFTER's choices for the ops that are about one term, in order, and how many of them this run has met.
typedef struct {
  VEC(Smt) made;
  uint32_t run, met;
} Choices;

static Choices *choices_about(Encoder *encoder, Smt about) {
  Arena *arena = encoder->terms->arena;
  TableValue *slot = number_table_slot(arena, &encoder->choices, (uint64_t)about->id + 1);
  if (!slot->pointer) slot->pointer = ARENA_NEW(arena, Choices, 1);
  return slot->pointer;
}

static Smt add_choice(Terms *terms, Choices *choices, Smt choice) {
  VEC_PUSH(terms->arena, choices->made, choice);
  return choice;
}

static Smt follow(const Encoder *encoder, Choices *choices) {
  if (choices->run != encoder->run) choices->met = 0;
  choices->run = encoder->run;
  if (choices->met < choices->made.count) choices->met++;
  return choices->made.items[choices->met - 1];
}

Smt smt_choose(Encoder *encoder, Smt about) {
  Terms *terms = encoder->terms;
  Choices *choices = choices_about(encoder, about);
  if (!encoder->run) return add_choice(terms, choices, smt_variable(terms, 1));
  if (choices->made.count) return follow(encoder, choices);
  uint32_t later = encoder->unmatched_in_all - ++encoder->unmatched;
  return encoder->strategy >> (later < STRATEGY_BITS ? later : STRATEGY_BITS - 1) & 1 ? terms->yes : terms->no;
}

// With nothing to follow, BEFORE's NaN is a variable too: what holds for each NaN holds for some.
Smt smt_encode(Encoder *encoder, Smt value) {
  Terms *terms = encoder->terms;
  Choices *choices = choices_about(encoder, value);
  if (encoder->run && choices->made.count) return follow(encoder, choices);
  const FloatFormat *format = value->sort.format;
  Smt bits = smt_with_any_nan(terms, smt_cast(terms, value, lane_integer(format->width)), format);
  if (!bits->words) bits->as_float = value;
  return add_choice(terms, choices, bits);
}

static bool fold(LaneTerms *lane) {
  const LaneOp *op = lane->op;
  const MeaningInfo *info = &meaning_info[op->meaning];
  const uint64_t *operands[LANE_MAX_OPERANDS] = {0};
  for (unsigned i = 0; i < info->operand_count; i++) {
    operands[i] = lane->in[i]->words;
    if (!operands[i]) return false;
  }
  uint64_t words[LANE_MAX_RESULTS][LANE_MAX_WORDS];
  LaneStatus status = lane_eval(op, operands, (uint64_t *const[]){words[0], words[1]});
  bool has_value = !(status & LANE_NO_VALUE);
  LaneType type = op->results[0];
  if (status & (LANE_CHOICE | LANE_UNSUPPORTED)) return false;
  if (has_value && type.format && meaning_makes_nans(op->meaning) &&
      float_is_nan(type.format, lane_float_bits(words[0], type.width)))
    return false;
  Terms *terms = lane->terms;
  if (status & (LANE_UB | LANE_FOLDABLE_UB)) lane->undefined = terms->yes;
  if (status & (LANE_POISON | LANE_FLAG_POISON)) lane->poison = terms->yes;
  for (unsigned i = 0; i < info->result_count && i < LANE_MAX_RESULTS; i++) {
    uint32_t width = op->results[i].width;
    lane->out[i] = has_value ? smt_constant(terms, width, words[i]) : smt_number(terms, width, 0);
  }
  return true;
}

static Smt undefined_with_poison(Terms *terms, Meaning meaning, const SmtLane *operands) {
  if (meaning == MEANING_POWI)
    return smt_and(terms, smt_or(terms, operands[0].poison, smt_is(terms, operands[0].bits, 0)),
                   smt_or(terms, operands[1].poison, smt_sign(terms, operands[1].bits)));
  if (!meaning_is_division(meaning)) return terms->no;
  Smt undefined = smt_or(terms, operands[1].poison, smt_is(terms, operands[1].bits, 0));
  if (!meaning_has(meaning, SIGNED_DIVISION)) return undefined;
  return smt_or(terms, undefined, smt_is(terms, smt_not(terms, operands[1].bits), 0));
}

static SmtLane select_lane(Terms *terms, const SmtLane *in) {
  return (SmtLane){smt_or(terms, in[0].poison, smt_if(terms, in[0].bits, in[1].poison, in[2].poison)),
                   smt_if(terms, in[0].bits, in[1].bits, in[2].bits)};
}

Smt smt_lane(Encoder *encoder, const LaneOp *op, const SmtLane *operands, SmtLane *results) {
  Terms *terms = encoder->terms;
  if (op->meaning == MEANING_SELECT) {
    results[0] = select_lane(terms, operands);
    return terms->no;
  }
  const MeaningInfo *info = &meaning_info[op->meaning];
  LaneTerms lane = {.encoder = encoder, .terms = terms, .op = op, .poison = terms->no, .undefined = terms->no};
  Smt given_poison = terms->no;
  for (unsigned i = 0; i < info->operand_count; i++) {
    lane.in[i] = operands[i].bits;
    given_poison = smt_or(terms, given_poison, operands[i].poison);
  }
  if (!fold(&lane)) (meaning_has(op->meaning, ON_FLOATS) ? smt_float_lane : smt_integer_lane)(&lane);
  for (unsigned i = 0; i < info->result_count; i++)
    results[i] = (SmtLane){smt_or(terms, given_poison, lane.poison), lane.out[i]};
  return smt_if(terms, given_poison, undefined_with_poison(terms, op->meaning, operands), lane.undefined);
}
