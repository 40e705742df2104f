// The float meanings in the FP theory. A lane stays its bits, since the theory has only one NaN; each computed one
// remembers its float, so the bits reach the solver only if something looks at them. Library functions and the
// remainder are uninterpreted.
#include "check/smt/lane.h"

static const char *const rounding_names[ROUNDING_COUNT] = {"RNE", "RTN", "RTP", "RTZ", "RNA"};

static Smt operand(const LaneTerms *lane, unsigned index) {
  return smt_decode(lane->terms, lane->in[index], lane->op->operands[index].format);
}

static Smt is_nan(Terms *terms, Smt a) { return smt_holds(terms, "fp.isNaN", a, NULL); }
static Smt is_infinite(Terms *terms, Smt a) { return smt_holds(terms, "fp.isInfinite", a, NULL); }
static Smt is_zero(Terms *terms, Smt a) { return smt_holds(terms, "fp.isZero", a, NULL); }
static Smt is_negative(Terms *terms, Smt a) { return smt_holds(terms, "fp.isNegative", a, NULL); }
static Smt is_less(Terms *terms, Smt a, Smt b) { return smt_holds(terms, "fp.lt", a, b); }
static Smt negated(Terms *terms, Smt a) { return smt_apply(terms, "fp.neg", a, NULL); }

static Smt constant(Terms *terms, const FloatFormat *format, FloatBits bits) {
  uint64_t words[2];
  lane_set_float_bits(words, format->width, bits);
  return smt_decode(terms, smt_constant(terms, format->width, words), format);
}

static Smt rounded(Terms *terms, const char *name, Rounding rounding, Smt a, Smt b) {
  return smt_apply(terms, smt_pattern(terms, "fp.%s %s", name, rounding_names[rounding]), a, b);
}

static Smt commuted(Terms *terms, const char *name, Rounding rounding, Smt a, Smt b) {
  return a->id < b->id ? rounded(terms, name, rounding, a, b) : rounded(terms, name, rounding, b, a);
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

static Smt with_sign(Terms *terms, Smt bits, const FloatFormat *format, Smt sign, Smt value) {
  Smt result = smt_concat(terms, sign, smt_extract(terms, bits, 0, format->width - 1U));
  if (bits->as_float && !result->as_float && !result->words) result->as_float = value;
  return result;
}

static Smt flip_sign(Terms *terms, Smt bits, const FloatFormat *format) {
  Smt value = negated(terms, smt_decode(terms, bits, format));
  return with_sign(terms, bits, format, smt_not(terms, smt_sign(terms, bits)), value);
}

static Smt copy_sign(const LaneTerms *lane, Smt sign) {
  Terms *terms = lane->terms;
  Smt magnitude = smt_apply(terms, "fp.abs", operand(lane, 0), NULL);
  Smt value = smt_if(terms, sign, negated(terms, magnitude), magnitude);
  return with_sign(terms, lane->in[0], lane->op->operands[0].format, sign, value);
}

static Smt flush_denormals(const LaneTerms *lane) {
  Terms *terms = lane->terms;
  Smt bits = lane->in[0], zero = smt_and(terms, bits, smt_sign_mask(terms, bits->sort.width));
  return smt_if(terms, smt_holds(terms, "fp.isSubnormal", operand(lane, 0), NULL), zero, bits);
}

// Comparing

// The predicates after CMPF_ORD are those before it, or unordered.
static Smt compare(Terms *terms, FloatPredicate predicate, Smt a, Smt b) {
  Smt unordered = smt_or(terms, is_nan(terms, a), is_nan(terms, b));
  switch (predicate) {
  case CMPF_FALSE: return terms->no;
  case CMPF_OEQ: return smt_holds(terms, "fp.eq", a, b);
  case CMPF_OGT: return is_less(terms, b, a);
  case CMPF_OGE: return smt_holds(terms, "fp.leq", b, a);
  case CMPF_OLT: return is_less(terms, a, b);
  case CMPF_OLE: return smt_holds(terms, "fp.leq", a, b);
  case CMPF_ONE: return smt_or(terms, is_less(terms, a, b), is_less(terms, b, a));
  case CMPF_ORD: return smt_not(terms, unordered);
  case CMPF_UNO: return unordered;
  case CMPF_TRUE: return terms->yes;
  default: return smt_or(terms, unordered, compare(terms, (FloatPredicate)(predicate - CMPF_ORD), a, b));
  }
}

// -0 is below +0.
static Smt extremum(Terms *terms, bool greatest, bool nan_wins, Smt a, Smt b) {
  Smt zeros = smt_and(terms, is_zero(terms, a), is_zero(terms, b));
  Smt below = smt_if(terms, zeros, is_negative(terms, a), is_less(terms, a, b));
  Smt number = greatest ? smt_if(terms, below, b, a) : smt_if(terms, below, a, b);
  return smt_if(terms, is_nan(terms, a), nan_wins ? a : b, smt_if(terms, is_nan(terms, b), nan_wins ? b : a, number));
}

static Smt signals(const LaneTerms *lane, unsigned index) {
  Terms *terms = lane->terms;
  Smt bits = lane->in[index];
  Smt quiet = smt_extract(terms, bits, lane->op->operands[index].format->fraction_bits - 1U, 1);
  return smt_and(terms, is_nan(terms, operand(lane, index)), smt_not(terms, quiet));
}

static Smt loose_extremum(const LaneTerms *lane, bool greatest, Smt a, Smt b) {
  Terms *terms = lane->terms;
  Smt other = choose(lane, "result"), zeros = smt_and(terms, is_zero(terms, a), is_zero(terms, b));
  Smt number = smt_if(terms, smt_and(terms, zeros, other), extremum(terms, !greatest, false, a, b),
                      extremum(terms, greatest, false, a, b));
  Smt nan_wins = smt_and(terms, smt_or(terms, signals(lane, 0), signals(lane, 1)), smt_not(terms, other));
  return smt_if(terms, nan_wins, smt_if(terms, is_nan(terms, a), a, b), number);
}

// Converting

static Smt to_float(const LaneTerms *lane, const char *name, Rounding rounding, Smt a) {
  const FloatFormat *to = lane->op->results[0].format;
  const char *pattern = smt_pattern(lane->terms, "((_ %s %u %u) %s $0)", name, to->exponent_bits, to->precision,
                                    rounding_names[rounding]);
  return smt_make(lane->terms, lane_float(to), pattern, a, 0, 0, 0);
}

// The integer at one end of the result's range, rounded toward zero.
static Smt integer_bound(const LaneTerms *lane, bool is_signed, bool greatest) {
  const FloatFormat *format = lane->op->operands[0].format;
  uint32_t width = lane->op->results[0].width;
  uint64_t words[LANE_MAX_WORDS];
  if (is_signed)
    (greatest ? integer_set_signed_max : integer_set_signed_min)(words, width);
  else
    integer_set_int64(words, width, greatest ? -1 : 0);
  unsigned status = 0;
  return constant(lane->terms, format, float_from_integer(format, words, width, is_signed, ROUND_TOWARD_ZERO, &status));
}

static Smt to_integer(LaneTerms *lane, bool is_signed) {
  Terms *terms = lane->terms;
  Smt whole = rounded(terms, "roundToIntegral", ROUND_TOWARD_ZERO, operand(lane, 0), NULL);
  smt_poison_if(lane, compare(terms, CMPF_ULT, whole, integer_bound(lane, is_signed, false)));
  smt_poison_if(lane, compare(terms, CMPF_UGT, whole, integer_bound(lane, is_signed, true)));
  LaneType type = lane->op->results[0];
  const char *pattern = smt_pattern(terms, "((_ fp.to_%cbv %u) RTZ $0)", is_signed ? 's' : 'u', type.width);
  return smt_make(terms, type, pattern, operand(lane, 0), 0, 0, 0);
}

// Computing

// A function of two is given bits, in case a NaN's kind decides whether it is passed on.
static Smt uninterpreted(const LaneTerms *lane, Meaning meaning, unsigned result) {
  const LaneOp *op = lane->op;
  const char *name = smt_pattern(lane->terms, "%s %s", meaning_info[meaning].name, op->operands[0].format->name);
  return smt_uninterpreted(lane->terms, name, op->results[result],
                           meaning_info[meaning].operand_count == 2 ? lane->in[0] : operand(lane, 0), lane->in[1]);
}

static Smt modulo(const LaneTerms *lane, Smt b) {
  Terms *terms = lane->terms;
  Smt remainder = uninterpreted(lane, MEANING_REMF, 0);
  Smt same_sign = smt_equal(terms, is_negative(terms, remainder), is_negative(terms, b));
  Smt zero = smt_if(terms, smt_differ(terms, same_sign, choose(lane, "result")), remainder, negated(terms, remainder));
  return smt_if(terms, is_zero(terms, remainder), zero,
                smt_if(terms, same_sign, remainder, commuted(terms, "add", ROUND_NEAREST_EVEN, remainder, b)));
}

static Smt integer_power(const LaneTerms *lane, Smt square, Smt exponent) {
  if (!exponent->words) return uninterpreted(lane, MEANING_FPOWI, 0);
  Terms *terms = lane->terms;
  uint32_t width = exponent->sort.width;
  uint64_t magnitude[LANE_MAX_WORDS];
  integer_resize(magnitude, width, exponent->words, width, false);
  bool negative = integer_is_negative(magnitude, width);
  if (negative) integer_negate(magnitude, width);
  Smt one = constant(terms, square->sort.format, float_one(square->sort.format, false)), result = one;
  for (uint32_t i = 0, bits = integer_active_bits(magnitude, width); i < bits; i++) {
    if (i) square = commuted(terms, "mul", ROUND_NEAREST_EVEN, square, square);
    if (!integer_bit(magnitude, i)) continue;
    result = result == one ? square : commuted(terms, "mul", ROUND_NEAREST_EVEN, result, square);
  }
  return negative ? rounded(terms, "div", ROUND_NEAREST_EVEN, one, result) : result;
}

static Smt compute(LaneTerms *lane, Smt a, Smt b, Smt c) {
  Terms *terms = lane->terms;
  Meaning meaning = lane->op->meaning;
  Rounding rounding = flags_rounding(lane->op->flags);
  if (meaning_has(meaning, STRICT_DIVISION)) smt_poison_if(lane, is_zero(terms, b));
  switch (meaning) {
  case MEANING_ADDF: return commuted(terms, "add", rounding, a, b);
  case MEANING_SUBF: return rounded(terms, "sub", rounding, a, b);
  case MEANING_MULF: return commuted(terms, "mul", rounding, a, b);
  case MEANING_DIVF: return rounded(terms, "div", rounding, a, b);
  case MEANING_DIVF_STRICT: return rounded(terms, "div", ROUND_NEAREST_EVEN, a, b);
  case MEANING_REMF_STRICT: return uninterpreted(lane, MEANING_REMF, 0);
  case MEANING_MODF: return modulo(lane, b);
  case MEANING_FMA:
    return smt_make(terms, a->sort, smt_pattern(terms, "(fp.fma %s $0 $1 $2)", rounding_names[rounding]), a, b, c, 0);
  case MEANING_MAXIMUMF:
  case MEANING_MINIMUMF: return extremum(terms, meaning == MEANING_MAXIMUMF, true, a, b);
  case MEANING_MAXNUMF:
  case MEANING_MINNUMF: return loose_extremum(lane, meaning == MEANING_MAXNUMF, a, b);
  case MEANING_MAXIMUMNUMF:
  case MEANING_MINIMUMNUMF: return extremum(terms, meaning == MEANING_MAXIMUMNUMF, false, a, b);
  case MEANING_CLAMPF:
    smt_poison_if(lane, is_less(terms, c, b));
    return extremum(terms, true, true, extremum(terms, false, true, a, c), b);
  case MEANING_CEIL: return rounded(terms, "roundToIntegral", ROUND_UPWARD, a, NULL);
  case MEANING_FLOOR: return rounded(terms, "roundToIntegral", ROUND_DOWNWARD, a, NULL);
  case MEANING_ROUND: return rounded(terms, "roundToIntegral", ROUND_NEAREST_AWAY, a, NULL);
  case MEANING_ROUNDEVEN: return rounded(terms, "roundToIntegral", ROUND_NEAREST_EVEN, a, NULL);
  case MEANING_TRUNC: return rounded(terms, "roundToIntegral", ROUND_TOWARD_ZERO, a, NULL);
  case MEANING_SQRT: return rounded(terms, "sqrt", ROUND_NEAREST_EVEN, a, NULL);
  case MEANING_CONVERTF: return to_float(lane, "to_fp", rounding, a);
  case MEANING_SITOFP: return to_float(lane, "to_fp", ROUND_NEAREST_EVEN, a);
  case MEANING_UITOFP:
    if (lane->op->flags & FLAG_NNEG) smt_poison_if(lane, smt_sign(terms, a));
    return to_float(lane, "to_fp_unsigned", ROUND_NEAREST_EVEN, a);
  case MEANING_FPOWI: return integer_power(lane, a, b);
  case MEANING_SINCOS:
    lane->out[1] = smt_encode(lane->encoder, uninterpreted(lane, MEANING_COS, 1));
    return uninterpreted(lane, MEANING_SIN, 0);
  case MEANING_FREXP: lane->out[1] = uninterpreted(lane, meaning, 1); return uninterpreted(lane, meaning, 0);
  case MEANING_SCALING_EXTF:
  case MEANING_SCALING_TRUNCF:
    fail_as(FAILURE_UNSUPPORTED, NO_POSITION, "the solver has no encoding of %s", meaning_info[meaning].name);
  default: return uninterpreted(lane, meaning, 0);
  }
}

static Smt first_result(LaneTerms *lane) {
  Terms *terms = lane->terms;
  const LaneOp *op = lane->op;
  Smt in[3] = {terms->no, terms->no, terms->no};
  for (unsigned i = 0; i < COUNT_OF(in) && i < meaning_info[op->meaning].operand_count; i++) in[i] = operand(lane, i);
  switch (op->meaning) {
  case MEANING_NEGF: return flip_sign(terms, lane->in[0], op->operands[0].format);
  case MEANING_ABSF: return copy_sign(lane, terms->no);
  case MEANING_COPYSIGN: return copy_sign(lane, smt_sign(terms, lane->in[1]));
  case MEANING_FLUSH_DENORMALS: return flush_denormals(lane);
  case MEANING_EITHER: return smt_if(terms, choose(lane, "result"), lane->in[1], lane->in[0]);
  case MEANING_CMPF: return compare(terms, (FloatPredicate)flags_mode(op->flags), in[0], in[1]);
  case MEANING_ISNAN: return is_nan(terms, in[0]);
  case MEANING_ISINF: return is_infinite(terms, in[0]);
  case MEANING_ISFINITE: return smt_not(terms, smt_or(terms, is_nan(terms, in[0]), is_infinite(terms, in[0])));
  case MEANING_ISNORMAL: return smt_holds(terms, "fp.isNormal", in[0], NULL);
  case MEANING_FPTOSI:
  case MEANING_FPTOUI: return to_integer(lane, op->meaning == MEANING_FPTOSI);
  default: return smt_encode(lane->encoder, compute(lane, in[0], in[1], in[2]));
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
