// Encodes each op twice: on constants, which the kernels fold, and on variables in their place.
#include "check/smt/known_answers.h"
#include "check/smt/lane.h"

// No two values have the same Gray code.
static Smt gray_code(Terms *terms, Smt a) {
  return smt_apply(terms, "bvxor", a, smt_apply(terms, "bvlshr", a, smt_number(terms, a->sort.width, 1)));
}

Smt smt_disguise(Terms *terms, Smt constant) {
  Smt variable = smt_variable(terms, constant->sort.width);
  variable->fact = smt_equal(terms, gray_code(terms, variable), gray_code(terms, constant));
  return variable;
}

enum { NARROW = 5, WIDE = 68 };

static const struct {
  Meaning meaning;
  uint32_t width;
  IntPredicate predicate;
} ops[] = {
    {MEANING_MUL, NARROW, 0},  {MEANING_DIVU, NARROW, 0},        {MEANING_FLOORDIVS, NARROW, 0},
    {MEANING_MODS, NARROW, 0}, {MEANING_SHL, NARROW, 0},         {MEANING_SHRS, NARROW, 0},
    {MEANING_ABS, NARROW, 0},  {MEANING_BIT_REVERSE, NARROW, 0}, {MEANING_CMPI, NARROW, CMPI_SLT},
    {MEANING_OR, NARROW, 0},   {MEANING_CMPI, NARROW, CMPI_ULT}, {MEANING_SUB, WIDE, 0},
};

static Smt result_of(Terms *terms, size_t index, Smt a, Smt b) {
  LaneType type = lane_integer(ops[index].width);
  LaneOp op = {ops[index].meaning, flags_with_mode(0, ops[index].predicate), {type, type}, {type}};
  if (op.meaning == MEANING_CMPI) op.results[0] = lane_integer(1);
  SmtLane operands[LANE_MAX_OPERANDS] = {{terms->no, smt_resize(terms, a, type.width, true)},
                                         {terms->no, smt_resize(terms, b, type.width, false)}};
  SmtLane results[LANE_MAX_RESULTS];
  smt_lane(&(Encoder){.terms = terms}, &op, operands, results);
  return results[0].bits;
}

KnownAnswers smt_known_answers(Terms *terms, bool with_functions) {
  Smt *asked = ARENA_NEW(terms->arena, Smt, COUNT_OF(ops) + 1),
      *answers = ARENA_NEW(terms->arena, Smt, COUNT_OF(ops) + 1);
  Smt a = smt_number(terms, NARROW, -13), b = smt_number(terms, NARROW, 3);
  Smt x = smt_disguise(terms, a), y = smt_disguise(terms, b);
  KnownAnswers known = {{terms, terms->yes, asked, COUNT_OF(ops)}, answers};
  for (size_t i = 0; i < COUNT_OF(ops); i++) {
    asked[i] = result_of(terms, i, x, y);
    answers[i] = result_of(terms, i, a, b);
  }
  if (!with_functions) return known;
  // f(x) = b and f(y) = a, so f(a) = b.
  known.query.goal = smt_equal(terms, smt_uninterpreted(terms, "f", a->sort, x, NULL), b);
  known.query.goal =
      smt_and(terms, known.query.goal, smt_equal(terms, smt_uninterpreted(terms, "f", a->sort, y, NULL), a));
  asked[COUNT_OF(ops)] = smt_uninterpreted(terms, "f", a->sort, a, NULL);
  answers[known.query.asked_count++] = b;
  return known;
}

bool smt_answers_are_right(const KnownAnswers *known, const uint64_t *const *values) {
  for (uint32_t i = 0; i < known->query.asked_count; i++)
    if (integer_compare(values[i], known->answers[i]->words, known->answers[i]->sort.width, false)) return false;
  return true;
}
