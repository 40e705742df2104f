// The integer meanings in the theory of bit-vectors. Only a power with a variable exponent is uninterpreted.
#include "check/smt/lane.h"

static Smt number_like(Terms *terms, Smt a, int64_t value) { return smt_number(terms, a->sort.width, value); }

// Operands in a fixed order make a * b and b * a one term.
static Smt commuted(Terms *terms, const char *name, Smt a, Smt b) {
  return a->id < b->id ? smt_apply(terms, name, a, b) : smt_apply(terms, name, b, a);
}

static Smt arithmetic(Terms *terms, Meaning meaning, Smt a, Smt b) {
  if (meaning == MEANING_SUB) return smt_apply(terms, "bvsub", a, b);
  return commuted(terms, meaning == MEANING_ADD ? "bvadd" : "bvmul", a, b);
}

// The result with no wrapping.
static Smt widened(const LaneTerms *lane, Meaning meaning, bool is_signed) {
  Terms *terms = lane->terms;
  uint32_t width = lane->in[0]->sort.width;
  width += meaning == MEANING_MUL ? width : 1;
  return arithmetic(terms, meaning, smt_resize(terms, lane->in[0], width, is_signed),
                    smt_resize(terms, lane->in[1], width, is_signed));
}

static Smt does_not_fit(Terms *terms, Smt a, uint32_t width, bool is_signed) {
  return smt_differ(terms, a, smt_resize(terms, smt_extract(terms, a, 0, width), a->sort.width, is_signed));
}

static void check_wrapping(LaneTerms *lane) {
  const LaneOp *op = lane->op;
  for (int is_signed = 0; is_signed < 2; is_signed++) {
    if (!(op->flags & (is_signed ? FLAG_NSW : FLAG_NUW))) continue;
    Smt exact = op->meaning == MEANING_TRUNCI ? lane->in[0] : widened(lane, op->meaning, is_signed);
    smt_poison_if(lane, does_not_fit(lane->terms, exact, op->results[0].width, is_signed));
  }
}

static Smt add_bit(Terms *terms, const char *name, Smt a, Smt bit) {
  return smt_apply(terms, name, a, smt_resize(terms, bit, a->sort.width, false));
}

static Smt divide(LaneTerms *lane, Smt a, Smt b) {
  Terms *terms = lane->terms;
  Meaning meaning = lane->op->meaning;
  bool is_signed = meaning_has(meaning, SIGNED_DIVISION);
  Smt overflows = smt_and(terms, smt_equal(terms, a, smt_sign_mask(terms, a->sort.width)),
                          smt_equal(terms, b, number_like(terms, b, -1)));
  lane->undefined = smt_or(terms, smt_is(terms, b, 0), is_signed ? overflows : terms->no);
  Smt quotient = smt_apply(terms, is_signed ? "bvsdiv" : "bvudiv", a, b);
  Smt remainder = smt_apply(terms, is_signed ? "bvsrem" : "bvurem", a, b);
  Smt inexact = smt_not(terms, smt_is(terms, remainder, 0));
  Smt positive = is_signed ? smt_equal(terms, smt_sign(terms, a), smt_sign(terms, b)) : terms->yes;
  switch (meaning) {
  case MEANING_DIVS:
  case MEANING_DIVU:
    if (lane->op->flags & FLAG_EXACT) smt_poison_if(lane, inexact);
    return quotient;
  case MEANING_CEILDIVS:
  case MEANING_CEILDIVU: return add_bit(terms, "bvadd", quotient, smt_and(terms, inexact, positive));
  case MEANING_FLOORDIVS: return add_bit(terms, "bvsub", quotient, smt_and(terms, inexact, smt_not(terms, positive)));
  case MEANING_MODS: return smt_apply(terms, "bvsmod", a, b);
  default: return remainder;
  }
}

static Smt power(LaneTerms *lane, Smt base, Smt exponent) {
  Terms *terms = lane->terms;
  Smt negative = smt_sign(terms, exponent), one = number_like(terms, base, 1), result = one, square = base;
  lane->undefined = smt_and(terms, negative, smt_is(terms, base, 0));
  if (!exponent->words) return smt_uninterpreted(terms, "powi", base->sort, base, exponent);
  if (negative == terms->yes) {
    Smt unit = smt_or(terms, smt_is(terms, base, 1), smt_equal(terms, base, number_like(terms, base, -1)));
    return smt_if(terms, unit, exponent->words[0] & 1 ? base : one, number_like(terms, base, 0));
  }
  for (uint32_t i = 0, bits = integer_active_bits(exponent->words, exponent->sort.width); i < bits; i++) {
    if (i) square = commuted(terms, "bvmul", square, square);
    if (integer_bit(exponent->words, i)) result = result == one ? square : commuted(terms, "bvmul", result, square);
  }
  return result;
}

static Smt shift(LaneTerms *lane, Smt a, Smt given) {
  Terms *terms = lane->terms;
  const LaneOp *op = lane->op;
  smt_poison_if(lane, smt_exceeds(terms, given, a->sort.width - 1));
  Smt amount = smt_resize(terms, given, a->sort.width, false);
  bool left = op->meaning == MEANING_SHL;
  Smt result = smt_apply(terms, left ? "bvshl" : op->meaning == MEANING_SHRS ? "bvashr" : "bvlshr", a, amount);
  // Each flag promises that some shift undoes this one.
  static const struct {
    OpFlags flag;
    const char *undo;
  } promises[] = {{FLAG_NSW, "bvashr"}, {FLAG_NUW, "bvlshr"}, {FLAG_EXACT, "bvshl"}};
  for (size_t i = 0; i < COUNT_OF(promises); i++)
    if (op->flags & promises[i].flag && left == (promises[i].flag != FLAG_EXACT))
      smt_poison_if(lane, smt_differ(terms, a, smt_apply(terms, promises[i].undo, result, amount)));
  return result;
}

// Every order is written with "less than", so that a comparison, its mirror and its negation share a term.
static Smt compare(Terms *terms, IntPredicate predicate, Smt a, Smt b) {
  const char *less = int_predicate_is_signed(predicate) ? "bvslt" : "bvult";
  switch (predicate) {
  case CMPI_EQ: return smt_equal(terms, a, b);
  case CMPI_NE: return smt_differ(terms, a, b);
  case CMPI_SLT:
  case CMPI_ULT: return smt_holds(terms, less, a, b);
  case CMPI_SGT:
  case CMPI_UGT: return smt_holds(terms, less, b, a);
  case CMPI_SLE:
  case CMPI_ULE: return smt_not(terms, smt_holds(terms, less, b, a));
  default: return smt_not(terms, smt_holds(terms, less, a, b));
  }
}

static Smt over_bits(Terms *terms, Meaning meaning, Smt a) {
  uint32_t width = a->sort.width;
  Smt result = NULL;
  for (uint32_t i = 0; i < width; i++) {
    Smt bit = smt_extract(terms, a, meaning == MEANING_CTTZ ? width - 1 - i : i, 1);
    if (meaning == MEANING_BIT_REVERSE)
      result = result ? smt_concat(terms, result, bit) : bit;
    else if (meaning == MEANING_CTPOP)
      result = result ? add_bit(terms, "bvadd", result, bit) : smt_resize(terms, bit, width, false);
    else
      result = smt_if(terms, bit, number_like(terms, a, width - 1 - i), result ? result : number_like(terms, a, width));
  }
  return result;
}

static Smt bit_field(LaneTerms *lane) {
  Terms *terms = lane->terms;
  Meaning meaning = lane->op->meaning;
  const Smt *bounds = lane->in + (meaning == MEANING_FIELD_INSERT ? 2 : 1);
  Smt a = lane->in[0];
  uint32_t width = a->sort.width;
  Smt end = smt_apply(terms, "bvadd", smt_resize(terms, bounds[0], 32, false), smt_resize(terms, bounds[1], 32, false));
  smt_poison_if(lane, smt_or(terms, smt_exceeds(terms, bounds[0], width), smt_exceeds(terms, bounds[1], width)));
  smt_poison_if(lane, smt_exceeds(terms, end, width));
  Smt offset = smt_resize(terms, bounds[0], width, false), count = smt_resize(terms, bounds[1], width, false);
  Smt mask = smt_not(terms, smt_apply(terms, "bvshl", number_like(terms, a, -1), count));
  if (meaning == MEANING_FIELD_INSERT)
    return smt_or(terms, smt_and(terms, a, smt_not(terms, smt_apply(terms, "bvshl", mask, offset))),
                  smt_apply(terms, "bvshl", smt_and(terms, lane->in[1], mask), offset));
  Smt field = smt_and(terms, smt_apply(terms, "bvlshr", a, offset), mask);
  if (meaning == MEANING_FIELD_EXTRACTU) return field;
  Smt spare = smt_apply(terms, "bvsub", number_like(terms, a, width), count);
  return smt_apply(terms, "bvashr", smt_apply(terms, "bvshl", field, spare), spare);
}

static Smt extended(LaneTerms *lane, Meaning plain, bool is_signed) {
  Terms *terms = lane->terms;
  uint32_t width = lane->in[0]->sort.width;
  Smt both = widened(lane, plain, is_signed);
  Smt high = smt_extract(terms, both, width, both->sort.width - width);
  lane->out[1] = smt_resize(terms, high, lane->op->results[1].width, false);
  return arithmetic(terms, plain, lane->in[0], lane->in[1]);
}

static Smt first_result(LaneTerms *lane, Smt a, Smt b) {
  Terms *terms = lane->terms;
  const LaneOp *op = lane->op;
  if (meaning_is_division(op->meaning)) return divide(lane, a, b);
  switch (op->meaning) {
  case MEANING_ADD:
  case MEANING_SUB:
  case MEANING_MUL: check_wrapping(lane); return arithmetic(terms, op->meaning, a, b);
  case MEANING_NEG: return smt_apply(terms, "bvneg", a, NULL);
  case MEANING_ABS: return smt_if(terms, smt_sign(terms, a), smt_apply(terms, "bvneg", a, NULL), a);
  case MEANING_POWI: return power(lane, a, b);
  case MEANING_AND: return smt_and(terms, a, b);
  case MEANING_OR: return smt_or(terms, a, b);
  case MEANING_XOR: return commuted(terms, "bvxor", a, b);
  case MEANING_NOT: return smt_not(terms, a);
  case MEANING_SHL:
  case MEANING_SHRS:
  case MEANING_SHRU: return shift(lane, a, b);
  case MEANING_MAXS: return smt_if(terms, compare(terms, CMPI_SGT, a, b), a, b);
  case MEANING_MAXU: return smt_if(terms, compare(terms, CMPI_UGT, a, b), a, b);
  case MEANING_MINS: return smt_if(terms, compare(terms, CMPI_SLT, a, b), a, b);
  case MEANING_MINU: return smt_if(terms, compare(terms, CMPI_ULT, a, b), a, b);
  case MEANING_CMPI: return compare(terms, (IntPredicate)flags_mode(op->flags), a, b);
  case MEANING_ADD_CARRY: return extended(lane, MEANING_ADD, false);
  case MEANING_SUB_BORROW: return extended(lane, MEANING_SUB, false);
  case MEANING_MULS_EXTENDED: return extended(lane, MEANING_MUL, true);
  case MEANING_MULU_EXTENDED: return extended(lane, MEANING_MUL, false);
  case MEANING_CTLZ:
  case MEANING_CTTZ:
  case MEANING_CTPOP:
  case MEANING_BIT_REVERSE: return over_bits(terms, op->meaning, a);
  case MEANING_FIELD_INSERT:
  case MEANING_FIELD_EXTRACTS:
  case MEANING_FIELD_EXTRACTU: return bit_field(lane);
  case MEANING_CASTS: return smt_resize(terms, a, op->results[0].width, true);
  case MEANING_CASTU:
    if (op->flags & FLAG_NNEG) smt_poison_if(lane, smt_sign(terms, a));
    return smt_resize(terms, a, op->results[0].width, false);
  case MEANING_TRUNCI: check_wrapping(lane); return smt_resize(terms, a, op->results[0].width, false);
  case MEANING_BITCAST: return a;
  default:
    fail_as(FAILURE_UNSUPPORTED, NO_POSITION, "the solver has no encoding of %s", meaning_info[op->meaning].name);
  }
}

void smt_integer_lane(LaneTerms *lane) { lane->out[0] = first_result(lane, lane->in[0], lane->in[1]); }
