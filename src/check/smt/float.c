// The float meanings, in every format. A lane stays its bits, and each computed one remembers its value, so the choice
// of a NaN reaches the solver only if something looks at it. What rounds is a call of a function from softfloat.h.
#include "check/smt/float_bits.h"
#include "check/smt/lane.h"
#include "check/smt/softfloat.h"

static Smt operand(const LaneTerms *lane, unsigned index) {
  return smt_decode(lane->terms, lane->in[index], lane->op->operands[index].format);
}

// A value's class is plainer in its spelling.
static Smt is_nan(Terms *terms, Smt a) { return smt_is_nan(terms, smt_spelling(a), a->sort.format); }
static Smt is_infinite(Terms *terms, Smt a) { return smt_is_infinite(terms, smt_spelling(a), a->sort.format); }
static Smt is_zero(Terms *terms, Smt a) { return smt_is_zero(terms, smt_spelling(a), a->sort.format); }
// These three are not for NaNs.
static Smt is_negative(Terms *terms, Smt a) { return smt_is_negative(terms, smt_spelling(a), a->sort.format); }
static Smt is_below(Terms *terms, Smt a, Smt b) {
  return smt_is_below(terms, smt_spelling(a), smt_spelling(b), a->sort.format);
}
static Smt are_equal(Terms *terms, Smt a, Smt b) {
  return smt_numbers_equal(terms, smt_spelling(a), smt_spelling(b), a->sort.format);
}
static Smt is_finite(Terms *terms, Smt a) {
  return smt_not(terms, smt_or(terms, is_nan(terms, a), is_infinite(terms, a)));
}
static Smt are_zeros(Terms *terms, Smt a, Smt b) { return smt_and(terms, is_zero(terms, a), is_zero(terms, b)); }

static Smt signed_value(Terms *terms, Smt a, Smt negative) {
  return smt_decode(terms, smt_with_sign(terms, smt_spelling(a), a->sort.format, negative), a->sort.format);
}

static Smt negated_value(Terms *terms, Smt a) { return signed_value(terms, a, smt_not(terms, is_negative(terms, a))); }

// An order of operands that a change of sign leaves as it is, so that a * b and b * -a share a multiplier.
static bool comes_after(Terms *terms, Smt a, Smt b) {
  uint32_t width = a->sort.width - 1, left = smt_extract(terms, smt_spelling(a), 0, width)->id;
  uint32_t right = smt_extract(terms, smt_spelling(b), 0, width)->id;
  return left == right ? a->id > b->id : left > right;
}

// One result of a meaning on these operands. A value that its format lacks makes the lane poison.
static Smt step(LaneTerms *lane, Meaning meaning, Rounding rounding, LaneType type, Smt a, Smt b, Smt c) {
  bool commutes = meaning == MEANING_ADDF || meaning == MEANING_MULF || meaning == MEANING_FMA;
  bool swap = commutes && b && comes_after(lane->terms, a, b);
  Smt operands[SMT_MAX_PARAMETERS] = {swap ? b : a, swap ? a : b, c};
  for (unsigned i = meaning_info[meaning].operand_count; i < SMT_MAX_PARAMETERS; i++) operands[i] = NULL;
  SmtLane result = smt_float_step(lane->terms, meaning, rounding, type, operands);
  smt_poison_if(lane, result.poison);
  return result.bits;
}

static Smt arithmetic(LaneTerms *lane, Meaning meaning, Smt a, Smt b) {
  return step(lane, meaning, ROUND_NEAREST_EVEN, a->sort, a, b, NULL);
}

// Tells the choices of this op on these operands from all others. It never reaches the solver.
static Smt choose(const LaneTerms *lane, const char *purpose) {
  Smt about[3] = {0};
  Meaning meaning = lane->op->meaning;
  for (unsigned i = 0; i < meaning_info[meaning].operand_count && i < COUNT_OF(about); i++) about[i] = operand(lane, i);
  const char *pattern = smt_pattern(lane->terms, "%s of %s", purpose, meaning_info[meaning].name);
  return smt_choose(lane->encoder, smt_make(lane->terms, lane_integer(1), pattern, about[0], about[1], about[2], 0));
}

// Moving bits

static Smt with_sign(Terms *terms, Smt bits, const FloatFormat *format, Smt negative, Smt value_negative) {
  Smt result = smt_with_sign(terms, bits, format, negative);
  if (bits->as_float && !result->as_float && !result->words)
    result->as_float = signed_value(terms, smt_decode(terms, bits, format), value_negative);
  return result;
}

static Smt flip_sign(Terms *terms, Smt bits, const FloatFormat *format) {
  return with_sign(terms, bits, format, smt_not(terms, smt_is_negative(terms, bits, format)),
                   smt_not(terms, is_negative(terms, smt_decode(terms, bits, format))));
}

static Smt negate(LaneTerms *lane, Smt a) {
  Terms *terms = lane->terms;
  if (!a->sort.format->has_sign)
    smt_poison_if(lane, smt_and(terms, is_finite(terms, a), smt_not(terms, is_zero(terms, a))));
  return flip_sign(terms, lane->in[0], a->sort.format);
}

static Smt copy_sign(const LaneTerms *lane, Smt negative) {
  return with_sign(lane->terms, lane->in[0], lane->op->operands[0].format, negative, negative);
}

static Smt flush_denormals(const LaneTerms *lane, Smt a) {
  Terms *terms = lane->terms;
  const FloatFormat *format = a->sort.format;
  Smt zero = smt_with_sign(terms, smt_number(terms, format->width, 0), format, is_negative(terms, a));
  return smt_if(terms, smt_is_tiny(terms, a, format), zero, lane->in[0]);
}

// Comparing

// Of two numbers.
static Smt is_less(Terms *terms, Smt a, Smt b) {
  return smt_and(terms, is_below(terms, a, b), smt_not(terms, are_zeros(terms, a, b)));
}

// The predicates after CMPF_ORD are those before it, or unordered.
static Smt compare(Terms *terms, FloatPredicate predicate, Smt a, Smt b) {
  Smt unordered = smt_or(terms, is_nan(terms, a), is_nan(terms, b)), ordered = smt_not(terms, unordered);
  switch (predicate) {
  case CMPF_FALSE: return terms->no;
  case CMPF_OEQ: return smt_and(terms, ordered, are_equal(terms, a, b));
  case CMPF_OGT: return compare(terms, CMPF_OLT, b, a);
  case CMPF_OGE: return compare(terms, CMPF_OLE, b, a);
  case CMPF_OLT: return smt_and(terms, ordered, is_less(terms, a, b));
  case CMPF_OLE: return smt_and(terms, ordered, smt_not(terms, is_less(terms, b, a)));
  case CMPF_ONE: return smt_and(terms, ordered, smt_not(terms, are_equal(terms, a, b)));
  case CMPF_ORD: return ordered;
  case CMPF_UNO: return unordered;
  case CMPF_TRUE: return terms->yes;
  default: return smt_or(terms, unordered, compare(terms, (FloatPredicate)(predicate - CMPF_ORD), a, b));
  }
}

static Smt extremum(Terms *terms, bool greatest, bool nan_wins, Smt a, Smt b) {
  Smt below = is_below(terms, a, b);
  Smt number = greatest ? smt_if(terms, below, b, a) : smt_if(terms, below, a, b);
  return smt_if(terms, is_nan(terms, a), nan_wins ? a : b, smt_if(terms, is_nan(terms, b), nan_wins ? b : a, number));
}

static Smt signals(const LaneTerms *lane, unsigned index) {
  return smt_is_signalling(lane->terms, lane->in[index], lane->op->operands[index].format);
}

static Smt loose_extremum(const LaneTerms *lane, bool greatest, Smt a, Smt b) {
  Terms *terms = lane->terms;
  Smt other = choose(lane, "result"), zeros = are_zeros(terms, a, b);
  Smt number = smt_if(terms, smt_and(terms, zeros, other), extremum(terms, !greatest, false, a, b),
                      extremum(terms, greatest, false, a, b));
  Smt nan_wins = smt_and(terms, smt_or(terms, signals(lane, 0), signals(lane, 1)), smt_not(terms, other));
  return smt_if(terms, nan_wins, smt_if(terms, is_nan(terms, a), a, b), number);
}

// Computing

static Smt convert(LaneTerms *lane, Smt a, LaneType to, Rounding rounding) {
  return step(lane, MEANING_CONVERTF, rounding, to, a, NULL, NULL);
}

// The scale of a scaling cast is a power of two, whatever type it comes in.
static Smt scale_in(LaneTerms *lane, Smt scale, LaneType type) {
  const FloatFormat *powers = &float_formats[FLOAT_F8E8M0FNU];
  if (scale->sort.format != powers) scale = convert(lane, scale, lane_float(powers), ROUND_NEAREST_EVEN);
  return convert(lane, scale, type, ROUND_NEAREST_EVEN);
}

static Smt modulo(LaneTerms *lane, Smt a, Smt b) {
  Terms *terms = lane->terms;
  Smt remainder = arithmetic(lane, MEANING_REMF, a, b), negative = is_negative(terms, b);
  Smt zero = signed_value(terms, remainder, smt_differ(terms, negative, choose(lane, "result")));
  Smt same_sign = smt_equal(terms, is_negative(terms, remainder), negative);
  return smt_if(terms, is_zero(terms, remainder), zero,
                smt_if(terms, same_sign, remainder, arithmetic(lane, MEANING_ADDF, remainder, b)));
}

static Smt integer_power(LaneTerms *lane, Smt square, Smt exponent) {
  if (!exponent->words) return arithmetic(lane, MEANING_FPOWI, square, exponent);
  const FloatFormat *format = square->sort.format;
  uint32_t width = exponent->sort.width;
  uint64_t magnitude[LANE_MAX_WORDS];
  integer_resize(magnitude, width, exponent->words, width, false);
  bool negative = integer_is_negative(magnitude, width);
  if (negative) integer_negate(magnitude, width);
  Smt one = smt_decode(lane->terms, smt_float_constant(lane->terms, format, float_one(format, false)), format);
  Smt result = one;
  for (uint32_t i = 0, bits = integer_active_bits(magnitude, width); i < bits; i++) {
    if (i) square = arithmetic(lane, MEANING_MULF, square, square);
    if (!integer_bit(magnitude, i)) continue;
    // A product with one changes only a value that has two spellings.
    result = result == one && !format->stores_leading_bit ? square : arithmetic(lane, MEANING_MULF, result, square);
  }
  return negative ? arithmetic(lane, MEANING_DIVF, one, result) : result;
}

static Smt integral(LaneTerms *lane, Smt a, Rounding rounding) {
  return step(lane, MEANING_ROUND, rounding, a->sort, a, NULL, NULL);
}

// A library function of two is given bits, in case a NaN's kind decides whether it is passed on.
static Smt library_function(LaneTerms *lane, Smt a) {
  return step(lane, lane->op->meaning, ROUND_NEAREST_EVEN, a->sort,
              lane->in[1] ? smt_cast(lane->terms, lane->in[0], a->sort) : a, lane->in[1], NULL);
}

static Smt compute(LaneTerms *lane, Smt a, Smt b, Smt c) {
  Terms *terms = lane->terms;
  Meaning meaning = lane->op->meaning;
  LaneType type = lane->op->results[0];
  Rounding rounding = flags_rounding(lane->op->flags);
  if (meaning_has(meaning, STRICT_DIVISION)) smt_poison_if(lane, is_zero(terms, b));
  switch (meaning) {
  case MEANING_SUBF:
    if (!type.format->has_negative_zero) return step(lane, meaning, rounding, type, a, b, NULL);
    return step(lane, MEANING_ADDF, rounding, type, a, negated_value(terms, b), NULL);
  case MEANING_ADDF:
  case MEANING_MULF:
  case MEANING_DIVF:
  case MEANING_FMA:
  case MEANING_CONVERTF: return step(lane, meaning, rounding, type, a, b, c);
  case MEANING_DIVF_STRICT: return arithmetic(lane, MEANING_DIVF, a, b);
  case MEANING_REMF:
  case MEANING_REMF_STRICT: return arithmetic(lane, MEANING_REMF, a, b);
  case MEANING_MODF: return modulo(lane, a, b);
  case MEANING_MAXIMUMF:
  case MEANING_MINIMUMF: return extremum(terms, meaning == MEANING_MAXIMUMF, true, a, b);
  case MEANING_MAXNUMF:
  case MEANING_MINNUMF: return loose_extremum(lane, meaning == MEANING_MAXNUMF, a, b);
  case MEANING_MAXIMUMNUMF:
  case MEANING_MINIMUMNUMF: return extremum(terms, meaning == MEANING_MAXIMUMNUMF, false, a, b);
  case MEANING_CLAMPF:
    smt_poison_if(lane, compare(terms, CMPF_OLT, c, b));
    return extremum(terms, true, true, extremum(terms, false, true, a, c), b);
  case MEANING_CEIL: return integral(lane, a, ROUND_UPWARD);
  case MEANING_FLOOR: return integral(lane, a, ROUND_DOWNWARD);
  case MEANING_ROUND: return integral(lane, a, ROUND_NEAREST_AWAY);
  case MEANING_ROUNDEVEN: return integral(lane, a, ROUND_NEAREST_EVEN);
  case MEANING_TRUNC: return integral(lane, a, ROUND_TOWARD_ZERO);
  case MEANING_SQRT:
  case MEANING_LDEXP: return arithmetic(lane, meaning, a, b);
  case MEANING_SITOFP:
  case MEANING_UITOFP:
    if (meaning == MEANING_UITOFP && lane->op->flags & FLAG_NNEG) smt_poison_if(lane, smt_sign(terms, a));
    return step(lane, meaning, ROUND_NEAREST_EVEN, type, a, NULL, NULL);
  case MEANING_SCALING_EXTF:
    a = convert(lane, a, type, ROUND_NEAREST_EVEN);
    return arithmetic(lane, MEANING_MULF, a, scale_in(lane, b, type));
  case MEANING_SCALING_TRUNCF:
    return convert(lane, arithmetic(lane, MEANING_DIVF, a, scale_in(lane, b, a->sort)), type, rounding);
  case MEANING_FPOWI: return integer_power(lane, a, b);
  case MEANING_SINCOS:
    lane->out[1] = smt_encode(lane->encoder, arithmetic(lane, MEANING_COS, a, NULL));
    return arithmetic(lane, MEANING_SIN, a, NULL);
  case MEANING_FREXP:
    lane->out[1] = step(lane, meaning, ROUND_NEAREST_EVEN, lane->op->results[1], a, NULL, NULL);
    return arithmetic(lane, meaning, a, NULL);
  default: return library_function(lane, a);
  }
}

static Smt first_result(LaneTerms *lane) {
  Terms *terms = lane->terms;
  const LaneOp *op = lane->op;
  const FloatFormat *format = op->operands[0].format;
  unsigned count = meaning_info[op->meaning].operand_count;
  Smt a = operand(lane, 0), b = count > 1 ? operand(lane, 1) : terms->no, c = count > 2 ? operand(lane, 2) : terms->no;
  switch (op->meaning) {
  case MEANING_NEGF: return negate(lane, a);
  case MEANING_ABSF: return copy_sign(lane, terms->no);
  case MEANING_COPYSIGN: return copy_sign(lane, smt_is_negative(terms, lane->in[1], format));
  case MEANING_FLUSH_DENORMALS: return flush_denormals(lane, a);
  case MEANING_EITHER: return smt_if(terms, choose(lane, "result"), lane->in[1], lane->in[0]);
  case MEANING_CMPF: return compare(terms, (FloatPredicate)flags_mode(op->flags), a, b);
  case MEANING_ISNAN: return is_nan(terms, a);
  case MEANING_ISINF: return is_infinite(terms, a);
  case MEANING_ISFINITE: return is_finite(terms, a);
  case MEANING_ISNORMAL: return smt_and(terms, is_finite(terms, a), smt_not(terms, smt_is_tiny(terms, a, format)));
  case MEANING_FPTOSI:
  case MEANING_FPTOUI: return step(lane, op->meaning, ROUND_TOWARD_ZERO, op->results[0], a, NULL, NULL);
  default: return smt_encode(lane->encoder, compute(lane, a, b, c));
  }
}

// Applies the fast-math flags to an operand or a result. `zero` names the choice of its sign, if it has one.
static Smt under_flags(LaneTerms *lane, LaneType type, Smt bits, const char *zero) {
  Terms *terms = lane->terms;
  OpFlags flags = meaning_has(lane->op->meaning, EXTENDED) ? 0 : lane->op->flags;
  if (!(flags & (FLAG_NNAN | FLAG_NINF | FLAG_NSZ))) return bits;
  Smt value = smt_decode(terms, bits, type.format);
  if (!value->sort.format) return bits;
  if (flags & FLAG_NNAN) smt_poison_if(lane, is_nan(terms, value));
  if (flags & FLAG_NINF) smt_poison_if(lane, is_infinite(terms, value));
  if (!(flags & FLAG_NSZ) || !zero) return bits;
  Smt flipped = smt_and(terms, is_zero(terms, value), choose(lane, zero));
  return smt_if(terms, flipped, flip_sign(terms, bits, type.format), bits);
}

void smt_float_lane(LaneTerms *lane) {
  const LaneOp *op = lane->op;
  const MeaningInfo *info = &meaning_info[op->meaning];
  for (unsigned i = 0; i < info->operand_count; i++) {
    const char *zero = !meaning_shows_zero_sign(op->meaning, i) ? NULL : i ? "second operand" : "first operand";
    lane->in[i] = under_flags(lane, op->operands[i], lane->in[i], zero);
  }
  lane->out[0] = first_result(lane);
  for (unsigned i = 0; i < info->result_count; i++)
    lane->out[i] = under_flags(lane, op->results[i], lane->out[i], i ? "second zero" : "first zero");
}
