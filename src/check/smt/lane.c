// What all meanings share: folding constants through the kernels, poison operands, and choices.
#include "check/smt/lane.h"

// AFTER's variables for the ops that are about one term, in order, and how many of them this run has met.
typedef struct {
  VEC(Smt) variables;
  uint32_t run, met;
} Choices;

static Choices *choices_about(Encoder *encoder, Smt about) {
  Arena *arena = encoder->terms->arena;
  TableValue *slot = number_table_slot(arena, &encoder->choices, (uint64_t)about->id + 1);
  if (!slot->pointer) slot->pointer = ARENA_NEW(arena, Choices, 1);
  return slot->pointer;
}

static Smt add_choice(Terms *terms, Choices *choices, uint32_t width) {
  Smt variable = smt_variable(terms, width);
  VEC_PUSH(terms->arena, choices->variables, variable);
  return variable;
}

static Smt follow(const Encoder *encoder, Choices *choices) {
  if (choices->run != encoder->run) choices->met = 0;
  choices->run = encoder->run;
  if (choices->met < choices->variables.count) choices->met++;
  return choices->variables.items[choices->met - 1];
}

Smt smt_choose(Encoder *encoder, Smt about) {
  Terms *terms = encoder->terms;
  Choices *choices = choices_about(encoder, about);
  if (!encoder->run) return add_choice(terms, choices, 1);
  if (choices->variables.count) return follow(encoder, choices);
  uint32_t later = encoder->unmatched_in_all - ++encoder->unmatched;
  return encoder->strategy >> (later < STRATEGY_BITS ? later : STRATEGY_BITS - 1) & 1 ? terms->yes : terms->no;
}

// With nothing to follow, BEFORE's NaN is a variable too: what holds for each NaN holds for some.
Smt smt_encode(Encoder *encoder, Smt value) {
  Terms *terms = encoder->terms;
  Choices *choices = choices_about(encoder, value);
  if (encoder->run && choices->variables.count) return follow(encoder, choices);
  const FloatFormat *format = value->sort.format;
  Smt bits = add_choice(terms, choices, format->width);
  bits->fact = smt_equal(terms, smt_decode(terms, bits, format), value);
  bits->as_float = value;
  return bits;
}

// Narrower formats can be enumerated, and z3 refuses arithmetic whose exponent is wider than its significand.
bool smt_has_format(const FloatFormat *format) {
  return format->nan_encoding == NAN_IEEE && !format->stores_leading_bit && format->width >= 16;
}

static void require_formats(const LaneType *types, unsigned count) {
  for (unsigned i = 0; i < count; i++)
    if (types[i].format && !smt_has_format(types[i].format))
      fail_as(FAILURE_UNSUPPORTED, NO_POSITION, "the solver has no theory of %s", types[i].format->name);
}

static void encode_meaning(LaneTerms *lane) {
  const LaneOp *op = lane->op;
  if (!meaning_has(op->meaning, ON_FLOATS)) {
    smt_integer_lane(lane);
    return;
  }
  require_formats(op->operands, meaning_info[op->meaning].operand_count);
  require_formats(op->results, meaning_info[op->meaning].result_count);
  smt_float_lane(lane);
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
  if (!fold(&lane)) encode_meaning(&lane);
  for (unsigned i = 0; i < info->result_count; i++)
    results[i] = (SmtLane){smt_or(terms, given_poison, lane.poison), lane.out[i]};
  return smt_if(terms, given_poison, undefined_with_poison(terms, op->meaning, operands), lane.undefined);
}
