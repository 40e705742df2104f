// The bodies of the float functions. Each finds its result exactly, or with a sticky bit below enough others, so that
// the one rounding of smt_pack is right.
#include "check/smt/softfloat.h"
#include "check/smt/float_bits.h"
#include "check/smt/float_parts.h"

enum { MAX_TABLE_BITS = 8, MAX_REMAINDER_BITS = 48 };

static uint32_t precision_of(SmtParts a) { return a.significand->sort.width; }
static Smt either(Terms *terms, Smt a, Smt b, Smt c) { return smt_or(terms, smt_or(terms, a, b), c); }
static Smt offset(Terms *terms, Smt exponent, int64_t by) {
  return exponent_plus(terms, exponent, exponent_number(terms, by));
}
static Smt is_nonzero(Terms *terms, Smt a) { return smt_not(terms, smt_is(terms, a, 0)); }

// Sums and products

// The significands are as wide, and the larger has slack only if the exponents are equal.
static SmtParts add(Terms *terms, SmtParts x, SmtParts y, Rounding rounding) {
  Smt lower = exponent_less(terms, x.exponent, y.exponent), higher = exponent_less(terms, y.exponent, x.exponent);
  Smt smaller = smt_and(terms, smt_not(terms, higher), smt_holds(terms, "bvult", x.significand, y.significand));
  Smt swap = smt_or(terms, x.zero, smt_and(terms, smt_not(terms, y.zero), smt_or(terms, lower, smaller)));
  Smt exponent = exponent_if(terms, swap, y.exponent, x.exponent);
  Smt distance = exponent_minus(terms, exponent, exponent_if(terms, swap, x.exponent, y.exponent));
  uint32_t width = precision_of(x) + 3;
  Smt large = significand_resize(terms, smt_if(terms, swap, y.significand, x.significand), width);
  Smt small = significand_resize(terms, smt_if(terms, swap, x.significand, y.significand), width);
  large = smt_resize(terms, large, width + 1, false);
  small = smt_resize(terms, significand_shift(terms, small, distance), width + 1, false);
  Smt opposed = smt_differ(terms, x.negative, y.negative);
  // One adder serves both signs: the bits appended below carry 1 into it when it subtracts.
  small = smt_apply(terms, "bvxor", small, smt_resize(terms, opposed, width + 1, true));
  Smt sum = smt_apply(terms, "bvadd", smt_concat(terms, large, terms->yes), smt_concat(terms, small, opposed));
  sum = smt_extract(terms, sum, 1, width + 1);
  Smt zero = smt_is(terms, sum, 0), negative = smt_if(terms, swap, y.negative, x.negative);
  negative =
      smt_if(terms, smt_and(terms, zero, opposed), rounding == ROUND_DOWNWARD ? terms->yes : terms->no, negative);
  return (SmtParts){.nan = either(terms, x.nan, y.nan, smt_and(terms, opposed, smt_and(terms, x.infinite, y.infinite))),
                    .infinite = smt_or(terms, x.infinite, y.infinite),
                    .zero = zero,
                    .negative = smt_if(terms, x.infinite, x.negative, smt_if(terms, y.infinite, y.negative, negative)),
                    .significand = sum,
                    .exponent = offset(terms, exponent, 1),
                    .slack = width,
                    .least_exponent = x.least_exponent < y.least_exponent ? x.least_exponent : y.least_exponent};
}

static SmtParts multiply(Terms *terms, SmtParts x, SmtParts y) {
  uint32_t width = 2 * precision_of(x);
  Smt left = smt_resize(terms, x.significand, width, false), right = smt_resize(terms, y.significand, width, false);
  Smt zero = smt_or(terms, x.zero, y.zero), infinite = smt_or(terms, x.infinite, y.infinite);
  return (SmtParts){.nan = either(terms, x.nan, y.nan, smt_and(terms, zero, infinite)),
                    .infinite = infinite,
                    .zero = zero,
                    .negative = smt_differ(terms, x.negative, y.negative),
                    .significand = smt_apply(terms, "bvmul", left, right),
                    .exponent = offset(terms, exponent_plus(terms, x.exponent, y.exponent), 1),
                    .slack = x.slack + y.slack + 1,
                    .least_exponent = x.least_exponent + y.least_exponent};
}

static SmtParts fuse(Terms *terms, SmtParts x, SmtParts y, SmtParts z, Rounding rounding) {
  SmtParts product = smt_normalize(terms, multiply(terms, x, y));
  z = smt_normalize(terms, z);
  z.significand = significand_resize(terms, z.significand, precision_of(product));
  return add(terms, product, z, rounding);
}

// Quotients and roots

// Takes `trial` from the remainder if it fits, and says whether it did. Both are of one width.
static Smt take_if_fits(Terms *terms, Smt *remainder, Smt trial) {
  uint32_t width = trial->sort.width;
  Smt wide = smt_resize(terms, *remainder, width + 1, false);
  Smt difference = smt_apply(terms, "bvsub", wide, smt_resize(terms, trial, width + 1, false));
  Smt fits = smt_not(terms, smt_sign(terms, difference));
  *remainder = smt_if(terms, fits, smt_extract(terms, difference, 0, width), *remainder);
  return fits;
}

static SmtParts divide(Terms *terms, SmtParts x, SmtParts y) {
  x = smt_normalize(terms, x);
  y = smt_normalize(terms, y);
  uint32_t precision = precision_of(x);
  Smt remainder = x.significand, quotient = take_if_fits(terms, &remainder, y.significand);
  Smt divisor = smt_resize(terms, y.significand, precision + 1, false);
  for (uint32_t i = 0; i <= precision; i++) {
    remainder = smt_concat(terms, smt_extract(terms, remainder, 0, precision), terms->no);
    quotient = smt_concat(terms, quotient, take_if_fits(terms, &remainder, divisor));
  }
  Smt zero = smt_or(terms, x.zero, y.infinite), infinite = smt_or(terms, x.infinite, y.zero);
  return (SmtParts){.nan = either(terms, x.nan, y.nan, smt_and(terms, zero, infinite)),
                    .infinite = infinite,
                    .zero = zero,
                    .negative = smt_differ(terms, x.negative, y.negative),
                    .significand = smt_concat(terms, quotient, is_nonzero(terms, remainder)),
                    .exponent = exponent_minus(terms, x.exponent, y.exponent),
                    .slack = 1,
                    .least_exponent = ANY_EXPONENT};
}

// Each step brings down two bits of the radicand and settles one of the root.
static SmtParts square_root(Terms *terms, SmtParts x) {
  x = smt_normalize(terms, x);
  uint32_t steps = precision_of(x) + 1;
  Smt radicand = significand_resize(terms, x.significand, 2 * steps);
  radicand =
      smt_if(terms, smt_extract(terms, x.exponent, 0, 1), radicand, significand_shift(terms, radicand, terms->yes));
  Smt root = terms->no, remainder = terms->no;
  for (uint32_t i = 0; i < steps; i++) {
    Smt next = smt_extract(terms, radicand, 2 * (steps - 1 - i), 2);
    remainder = smt_concat(terms, smt_extract(terms, remainder, 0, i + 1), next);
    Smt trial = smt_concat(terms, root, smt_number(terms, 2, 1));
    root = smt_concat(terms, root, take_if_fits(terms, &remainder, trial));
  }
  x.nan = smt_or(terms, x.nan, smt_and(terms, x.negative, smt_not(terms, x.zero)));
  x.significand = smt_concat(terms, smt_extract(terms, root, 0, steps), is_nonzero(terms, remainder));
  x.exponent = smt_extract(terms, x.exponent, 1, x.exponent->sort.width - 1);
  x.least_exponent = x.least_exponent / 2 - 1;
  return x;
}

// How many bits an integer needs to count every value of the format in units of the least.
static uint32_t fixed_point_bits(const FloatFormat *format) {
  return (uint32_t)(format->max_exponent - format->min_exponent) + format->precision;
}

static Smt fixed_point(Terms *terms, SmtParts x, const FloatFormat *format) {
  uint32_t width = fixed_point_bits(format);
  Smt places = smt_resize(terms, offset(terms, x.exponent, -format->min_exponent), width, false);
  return smt_apply(terms, "bvshl", smt_resize(terms, x.significand, width, false), places);
}

static SmtParts remainder_of(Terms *terms, SmtParts x, SmtParts y, const FloatFormat *format) {
  Smt dividend = fixed_point(terms, x, format);
  Smt remainder =
      smt_if(terms, y.infinite, dividend, smt_apply(terms, "bvurem", dividend, fixed_point(terms, y, format)));
  return (SmtParts){.nan = either(terms, x.nan, y.nan, smt_or(terms, x.infinite, y.zero)),
                    .infinite = terms->no,
                    .zero = smt_is(terms, remainder, 0),
                    .negative = x.negative,
                    .significand = remainder,
                    .exponent = exponent_number(terms, format->max_exponent),
                    .slack = remainder->sort.width - 1,
                    .least_exponent = format->max_exponent};
}

// Integers

static Smt meets(Terms *terms, Smt a, Smt mask) { return is_nonzero(terms, smt_and(terms, a, mask)); }

// The significand is rounded where it lies, so that a whole number plainly stays as it is.
static SmtParts integral(Terms *terms, SmtParts x, Rounding rounding) {
  uint32_t width = precision_of(x) + 2, wide = width + x.exponent->sort.width;
  // Below one, the top bit is made to weigh one.
  Smt small = smt_sign(terms, x.exponent), exponent = exponent_if(terms, small, exponent_number(terms, 0), x.exponent);
  Smt lack = smt_apply(terms, "bvneg", x.exponent, NULL);
  Smt lowered = significand_shift(terms, significand_resize(terms, x.significand, 3), lack);
  Smt padded =
      smt_if(terms, small, significand_resize(terms, lowered, width), significand_resize(terms, x.significand, width));
  Smt fraction = smt_resize(terms, smt_number(terms, width - 1, -1), wide, false);
  fraction =
      smt_extract(terms, smt_apply(terms, "bvlshr", fraction, smt_resize(terms, exponent, wide, false)), 0, width);
  Smt rest = smt_resize(terms, smt_extract(terms, fraction, 1, width - 1), width, false),
      whole = smt_not(terms, fraction);
  Smt unit = smt_and(terms, whole, smt_concat(terms, smt_extract(terms, fraction, 0, width - 1), terms->yes));
  Smt ending = smt_concat(terms, meets(terms, padded, unit),
                          meets(terms, padded, smt_and(terms, fraction, smt_not(terms, rest))));
  Smt up = significand_rounds_up(terms, smt_concat(terms, ending, meets(terms, padded, rest)), rounding, x.negative);
  Smt kept = smt_resize(terms, smt_and(terms, padded, whole), width + 1, false);
  x.significand = smt_if(terms, up, smt_apply(terms, "bvadd", kept, smt_resize(terms, unit, width + 1, false)), kept);
  x.zero = smt_is(terms, x.significand, 0);
  x.exponent = offset(terms, exponent, 1);
  x.slack = 1;
  x.least_exponent = 1;
  return x;
}

static Smt negated_if(Terms *terms, Smt negative, Smt a) {
  return smt_if(terms, negative, smt_apply(terms, "bvneg", a, NULL), a);
}

static SmtParts from_integer(Terms *terms, Smt a, bool is_signed) {
  Smt negative = is_signed ? smt_sign(terms, a) : terms->no;
  return (SmtParts){.nan = terms->no,
                    .infinite = terms->no,
                    .zero = smt_is(terms, a, 0),
                    .negative = negative,
                    .significand = negated_if(terms, negative, a),
                    .exponent = exponent_number(terms, a->sort.width - 1),
                    .slack = a->sort.width - 1,
                    .least_exponent = a->sort.width - 1};
}

static SmtLane to_integer(Terms *terms, SmtParts x, uint32_t width, bool is_signed) {
  uint32_t precision = precision_of(x), both = precision + width;
  Smt places = smt_resize(terms, offset(terms, x.exponent, 1), both, false);
  Smt shifted = smt_apply(terms, "bvshl", smt_resize(terms, x.significand, both, false), places);
  Smt magnitude = smt_if(terms, smt_sign(terms, x.exponent), smt_number(terms, width, 0),
                         smt_extract(terms, shifted, precision, width));
  Smt bits = negated_if(terms, x.negative, magnitude),
      negative = smt_and(terms, x.negative, is_nonzero(terms, magnitude));
  Smt wraps = is_signed ? smt_differ(terms, negative, smt_sign(terms, bits)) : negative;
  wraps = smt_or(terms, wraps, exponent_less(terms, exponent_number(terms, width - 1), x.exponent));
  return (SmtLane){either(terms, x.nan, x.infinite, wraps), bits};
}

static SmtLane split(Terms *terms, SmtParts x, LaneType type) {
  x = smt_normalize(terms, x);
  Smt exponent = smt_resize(terms, offset(terms, x.exponent, 1), type.width, true);
  x.exponent = exponent_number(terms, -1);
  x.least_exponent = -1;
  if (type.format) return smt_pack(terms, x, type.format, ROUND_NEAREST_EVEN);
  return (SmtLane){terms->no,
                   smt_if(terms, either(terms, x.nan, x.infinite, x.zero), smt_number(terms, type.width, 0), exponent)};
}

// Library functions

// The kernel's results on the `1 << bits` patterns from `first` on, picked by the low bits of `a`.
static SmtLane table(Terms *terms, const LaneOp *op, Smt a, uint64_t first, uint32_t bits) {
  if (bits--) {
    SmtLane low = table(terms, op, a, first, bits), high = table(terms, op, a, first | (uint64_t)1 << bits, bits);
    Smt bit = smt_extract(terms, a, bits, 1);
    return (SmtLane){smt_if(terms, bit, high.poison, low.poison), smt_if(terms, bit, high.bits, low.bits)};
  }
  const FloatFormat *format = op->results[0].format;
  uint64_t result = 0;
  bool poison = lane_eval(op, (const uint64_t *const[]){&first}, (uint64_t *const[]){&result}) & LANE_NO_VALUE;
  return (SmtLane){poison ? terms->yes : terms->no,
                   smt_float_constant(terms, format, float_is_nan(format, result) ? float_nan(format) : result)};
}

// The functions

typedef struct {
  Meaning meaning;
  Rounding rounding;
  LaneType type;
  const FloatFormat *format; // of the first operand, if that is a float
} Step;

static bool has_body(Step step) {
  if (step.meaning == MEANING_REMF) return step.format && fixed_point_bits(step.format) <= MAX_REMAINDER_BITS;
  if (!meaning_has(step.meaning, LIBRARY_FUNCTION)) return true;
  return meaning_info[step.meaning].operand_count == 1 && step.type.width <= MAX_TABLE_BITS;
}

static SmtParts before_rounding(Terms *terms, Step step, const Smt *in) {
  if (!step.format) return from_integer(terms, in[0], step.meaning == MEANING_SITOFP);
  SmtParts x = smt_unpack(terms, in[0], step.format);
  switch (step.meaning) {
  case MEANING_CONVERTF: return x;
  case MEANING_ROUND: return integral(terms, x, step.rounding);
  case MEANING_SQRT: return square_root(terms, x);
  case MEANING_LDEXP:
    x.exponent = exponent_plus(terms, x.exponent, in[1]);
    x.least_exponent = ANY_EXPONENT;
    return x;
  default: break;
  }
  SmtParts y = smt_unpack(terms, in[1], step.format);
  switch (step.meaning) {
  case MEANING_SUBF: y.negative = smt_not(terms, y.negative); return add(terms, x, y, step.rounding);
  case MEANING_ADDF: return add(terms, x, y, step.rounding);
  case MEANING_MULF: return multiply(terms, x, y);
  case MEANING_DIVF: return divide(terms, x, y);
  case MEANING_REMF: return remainder_of(terms, x, y, step.format);
  case MEANING_FMA: return fuse(terms, x, y, smt_unpack(terms, in[2], step.format), step.rounding);
  default:
    fail_as(FAILURE_UNSUPPORTED, NO_POSITION, "the solver has no encoding of %s", meaning_info[step.meaning].name);
  }
}

static SmtLane body_of(Terms *terms, Step step, const Smt *in) {
  if (meaning_has(step.meaning, LIBRARY_FUNCTION))
    return table(terms, &(LaneOp){step.meaning, 0, {step.type}, {step.type}}, in[0], 0, step.type.width);
  if (step.meaning == MEANING_FREXP) return split(terms, smt_unpack(terms, in[0], step.format), step.type);
  if (step.type.format) return smt_pack(terms, before_rounding(terms, step, in), step.type.format, step.rounding);
  return to_integer(terms, smt_unpack(terms, in[0], step.format), step.type.width, step.meaning == MEANING_FPTOSI);
}

static bool may_be_poison(Step step) {
  const FloatFormat *format = step.type.format;
  return format ? !format->has_nan || !format->has_sign || !format->has_zero : step.meaning != MEANING_FREXP;
}

static Smt call(Terms *terms, Step step, const Smt *operands, bool for_poison) {
  const char *name = smt_pattern(terms, "%s %d %s%s", meaning_info[step.meaning].name, step.rounding,
                                 step.type.format ? step.type.format->name : smt_pattern(terms, "%u", step.type.width),
                                 for_poison ? " poison" : "");
  SmtFunction *function = smt_function(terms, name, lane_integer(for_poison ? 1 : step.type.width), operands);
  if (!function->body && has_body(step)) {
    SmtLane body = body_of(terms, step, function->parameters);
    function->body = for_poison ? body.poison : body.bits;
  }
  return smt_call(terms, function, operands);
}

SmtLane smt_float_step(Terms *terms, Meaning meaning, Rounding rounding, LaneType type,
                       const Smt operands[SMT_MAX_PARAMETERS]) {
  Step step = {meaning, rounding, type, operands[0]->sort.format};
  Smt result = call(terms, step, operands, false);
  // A body gives only the default NaN.
  result = has_body(step) ? smt_cast(terms, result, type) : smt_decode(terms, result, type.format);
  return (SmtLane){may_be_poison(step) ? call(terms, step, operands, true) : terms->no, result};
}
