// How the float meanings pass classes on. Each is worked out as if the format had infinities and both zeros, and then
// fitted to the real one. Apart from NaN, the classes' bits are in the order of their values.
#include "number/facts/parts.h"

enum {
  NOT_A_NUMBER = MAY_BE_NAN,
  ZERO = MAY_BE_NEGATIVE_ZERO | MAY_BE_POSITIVE_ZERO,
  DENORMAL = MAY_BE_NEGATIVE_DENORMAL | MAY_BE_POSITIVE_DENORMAL,
  NORMAL = MAY_BE_NEGATIVE_NORMAL | MAY_BE_POSITIVE_NORMAL,
  INFINITE = MAY_BE_NEGATIVE_INFINITY | MAY_BE_POSITIVE_INFINITY,
  PROPER = DENORMAL | NORMAL,
  FINITE = ZERO | PROPER,
  NUMBER = FINITE | INFINITE,
  ANY = NUMBER | NOT_A_NUMBER,
  NEGATIVE = MAY_BE_NEGATIVE_INFINITY | MAY_BE_NEGATIVE_NORMAL | MAY_BE_NEGATIVE_DENORMAL | MAY_BE_NEGATIVE_ZERO,
  POSITIVE = NUMBER & ~NEGATIVE,
  BELOW_ZERO = NEGATIVE & ~ZERO,
};

typedef unsigned Classes;

static Classes when(bool condition, Classes classes) { return condition ? classes : 0; }

Classes format_classes(const FloatFormat *format) {
  Classes classes = NORMAL | when(format->has_nan, NOT_A_NUMBER) | when(format->has_infinity, INFINITE) |
                    when(float_has_denormals(format), DENORMAL) | when(format->has_zero, MAY_BE_POSITIVE_ZERO) |
                    when(format->has_negative_zero, MAY_BE_NEGATIVE_ZERO);
  return classes & ~when(!format->has_sign, NEGATIVE);
}

Classes class_of_float(const FloatFormat *format, FloatBits bits) {
  static const uint16_t of_kind[] = {ZERO, DENORMAL, NORMAL, INFINITE, NOT_A_NUMBER};
  return of_kind[float_classify(format, bits)] &
         ((float_is_negative(format, bits) ? NEGATIVE : POSITIVE) | NOT_A_NUMBER);
}

// Sets of classes

// Reverses the order of the numbers' bits.
static Classes negated(Classes a) {
  static const uint8_t reversed[16] = {0, 8, 4, 12, 2, 10, 6, 14, 1, 9, 5, 13, 3, 11, 7, 15};
  return (a & NOT_A_NUMBER) | (Classes)reversed[a >> 1 & 15] << 5 | (Classes)reversed[a >> 5 & 15] << 1;
}

static Classes either_sign(Classes a) { return a | negated(a); }
static Classes either_zero(Classes a) { return a | when(a & ZERO, ZERO); }
static Classes signs_of(Classes a) { return when(a & NEGATIVE, NEGATIVE) | when(a & POSITIVE, POSITIVE); }
static Classes nan_if(bool condition) { return when(condition, NOT_A_NUMBER); }
// The members of `a` in `from` become any of `to`, and keep their sign.
static Classes turn(Classes a, Classes from, Classes to) { return (a & ~from) | (signs_of(a & from) & to); }

static Classes lowest(Classes a) { return a & NUMBER & -(a & NUMBER); }
static Classes highest(Classes a) { return a & NUMBER ? 1U << (31 - __builtin_clz(a)) : 0; }
// The classes from the lowest of `a` to its highest.
static Classes hull(Classes a) { return when(a & NUMBER, 2 * highest(a) - lowest(a)); }

static Classes fitted(const FloatFormat *format, Classes a) {
  if (!format->has_sign || !format->has_zero) return format_classes(format);
  if (!format->has_infinity) a = turn(a, INFINITE, NORMAL) | nan_if(a & INFINITE);
  if (!format->has_negative_zero) a = either_zero(a);
  return a & format_classes(format);
}

// Arithmetic

// The results of a sum that are not zero and have this sign.
static Classes signed_sum(Classes a, Classes b, Classes sign) {
  bool overflows = a & sign & PROPER && b & sign & PROPER;
  return sign & (when((a | b) & sign & PROPER, PROPER) | when(overflows || (a | b) & sign & INFINITE, INFINITE));
}

static Classes sum(Classes a, Classes b, Rounding rounding) {
  Classes opposed = negated(b);
  bool cancels = a & opposed & FINITE;
  return nan_if((a | b) & NOT_A_NUMBER || a & opposed & INFINITE) | signed_sum(a, b, POSITIVE) |
         signed_sum(a, b, NEGATIVE) | (a & b & ZERO) |
         when(cancels, rounding == ROUND_DOWNWARD ? MAY_BE_NEGATIVE_ZERO : MAY_BE_POSITIVE_ZERO);
}

static Classes product(Classes a, Classes b) {
  Classes sizes =
      when(a & PROPER && b & PROPER, NUMBER) | ((a | b) & ZERO ? ZERO : 0) | when((a | b) & INFINITE, INFINITE);
  Classes signs = when(signs_of(a) & b, POSITIVE) | when(signs_of(a) & negated(b), NEGATIVE);
  return (sizes & signs) | nan_if((a | b) & NOT_A_NUMBER || (a & ZERO && b & INFINITE) || (a & INFINITE && b & ZERO));
}

static Classes reciprocal(Classes a) {
  return (a & NOT_A_NUMBER) | (signs_of(a & ZERO) & INFINITE) | (signs_of(a & INFINITE) & ZERO) |
         (signs_of(a & PROPER) & PROPER);
}

static Classes remainder_of(Classes a, Classes b) {
  return turn(a & FINITE, PROPER, FINITE) | nan_if((a | b) & NOT_A_NUMBER || a & INFINITE || b & ZERO);
}

static Classes greater(Classes a, Classes b) { return ((a & -lowest(b)) | (b & -lowest(a))) & NUMBER; }

static Classes maximum(Classes a, Classes b) { return greater(a, b) | ((a | b) & NOT_A_NUMBER); }

static Classes maximum_number(Classes a, Classes b) {
  return greater(a, b) | when(a & NOT_A_NUMBER, b) | when(b & NOT_A_NUMBER, a);
}

// A signalling NaN may win, and so may either zero.
static Classes loose_maximum(Classes a, Classes b) {
  return maximum_number(a, b) | ((a | b) & NOT_A_NUMBER) | when(a & negated(b) & ZERO, ZERO);
}

static Classes mirrored(Classes (*extremum)(Classes, Classes), Classes a, Classes b) {
  return negated(extremum(negated(a), negated(b)));
}

static Classes arithmetic(const LaneOp *op, Classes a, Classes b, Classes c) {
  Classes nan = a & NOT_A_NUMBER;
  switch (op->meaning) {
  case MEANING_ADDF: return sum(a, b, flags_rounding(op->flags));
  case MEANING_SUBF: return sum(a, negated(b), flags_rounding(op->flags));
  case MEANING_MULF: return product(a, b);
  case MEANING_DIVF:
  case MEANING_DIVF_STRICT: return product(a, reciprocal(b));
  case MEANING_FMA: return turn(sum(product(a, b), c, flags_rounding(op->flags)), PROPER, FINITE);
  case MEANING_REMF:
  case MEANING_REMF_STRICT: return remainder_of(a, b);
  case MEANING_NEGF: return negated(a);
  case MEANING_ABSF: return either_sign(a) & ~(Classes)NEGATIVE;
  case MEANING_COPYSIGN: return nan | (either_sign(a) & (b & NOT_A_NUMBER ? NUMBER : signs_of(b)));
  case MEANING_FLUSH_DENORMALS: return turn(a, DENORMAL, ZERO);
  case MEANING_MAXIMUMF: return maximum(a, b);
  case MEANING_MINIMUMF: return mirrored(maximum, a, b);
  case MEANING_MAXIMUMNUMF: return maximum_number(a, b);
  case MEANING_MINIMUMNUMF: return mirrored(maximum_number, a, b);
  case MEANING_MAXNUMF: return loose_maximum(a, b);
  case MEANING_MINNUMF: return mirrored(loose_maximum, a, b);
  case MEANING_CLAMPF: return maximum(mirrored(maximum, a, c), b);
  case MEANING_EITHER: return a | b;
  case MEANING_CEIL:
  case MEANING_FLOOR:
  case MEANING_ROUND:
  case MEANING_ROUNDEVEN:
  case MEANING_TRUNC: {
    const FloatFormat *format = op->results[0].format;
    bool largest_is_whole = format->max_exponent >= format->precision - 1;
    return turn(a, PROPER, ZERO | NORMAL | when(!largest_is_whole, INFINITE));
  }
  case MEANING_SQRT: return (turn(a, PROPER, PROPER) & ~(Classes)BELOW_ZERO) | nan_if(a & BELOW_ZERO);
  case MEANING_RSQRT: return (turn(reciprocal(a & ~(Classes)BELOW_ZERO), PROPER, NUMBER)) | nan_if(a & BELOW_ZERO);
  case MEANING_EXP:
  case MEANING_EXP2:
  case MEANING_EXP10: return nan | (POSITIVE & (a & POSITIVE & ~(Classes)ZERO ? NUMBER : FINITE));
  case MEANING_COSH: return nan | (POSITIVE & (NORMAL | INFINITE));
  case MEANING_ERFC: return nan | (POSITIVE & FINITE);
  case MEANING_TANH:
  case MEANING_ATAN:
  case MEANING_ERF: return turn(a, PROPER | INFINITE, FINITE);
  case MEANING_CBRT:
  case MEANING_ASINH: return turn(a, PROPER, FINITE);
  case MEANING_SINH:
  case MEANING_EXPM1: return turn(a, PROPER | INFINITE, NUMBER);
  case MEANING_SIN:
  case MEANING_COS:
  case MEANING_SINCOS: return nan | FINITE | nan_if(a & INFINITE);
  case MEANING_ASIN:
  case MEANING_ACOS: return NOT_A_NUMBER | FINITE;
  case MEANING_ATAN2: return nan | (b & NOT_A_NUMBER) | (signs_of(a) & FINITE);
  case MEANING_LOG:
  case MEANING_LOG2:
  case MEANING_LOG10:
  case MEANING_LOG1P: return nan | NUMBER | nan_if(a & BELOW_ZERO);
  case MEANING_HYPOT: return nan | (b & NOT_A_NUMBER) | POSITIVE;
  default: return ANY;
  }
}

// Conversions are monotonic, so the ends of an interval of one sign bound it.

// A NaN that a number became stands for infinity.
static Classes class_of_converted(const FloatFormat *format, FloatBits bits, Classes sign) {
  Classes found = class_of_float(format, bits);
  return either_sign(found == NOT_A_NUMBER ? INFINITE : found) & sign;
}

static Classes converted(const LaneOp *op, Classes a) {
  const FloatFormat *from = op->operands[0].format, *to = op->results[0].format;
  Rounding rounding = flags_rounding(op->flags);
  Classes result = a & ~(Classes)PROPER;
  unsigned status = 0;
  for (Classes rest = a & PROPER; rest; rest &= rest - 1) {
    Classes one = lowest(rest), sign = signs_of(one);
    bool negative = sign == NEGATIVE;
    FloatBits normal = float_least_normal(from, negative);
    FloatBits ends[] = {one & NORMAL ? normal : float_least(from, negative),
                        one & NORMAL ? float_largest(from, negative) : normal};
    result |= hull(class_of_converted(to, float_convert(from, to, ends[0], rounding, &status), sign) |
                   class_of_converted(to, float_convert(from, to, ends[1], rounding, &status), sign));
  }
  return result;
}

static Classes class_of_magnitude(const FloatFormat *format, Bound magnitude, Classes sign) {
  unsigned status = 0;
  uint64_t word = (uint64_t)magnitude;
  return class_of_converted(format, float_from_integer(format, &word, 64, false, ROUND_NEAREST_EVEN, &status), sign);
}

static Classes from_integer(const LaneOp *op, const Facts *a) {
  const FloatFormat *format = op->results[0].format;
  bool is_signed = op->meaning == MEANING_SITOFP;
  if (!is_tracked_integer(op->operands[0]))
    return MAY_BE_POSITIVE_ZERO | ((NORMAL | INFINITE) & (is_signed ? NUMBER : POSITIVE));
  Interval x = facts_interval(a, is_signed);
  return when(!a->unsigned_min, MAY_BE_POSITIVE_ZERO) |
         (x.max > 0 ? MAY_BE_POSITIVE_NORMAL | class_of_magnitude(format, x.max, POSITIVE) : 0) |
         (x.min < 0 ? MAY_BE_NEGATIVE_NORMAL | class_of_magnitude(format, -x.min, NEGATIVE) : 0);
}

// Every denormal is below 1, and every finite value below twice the top binade.
static void to_integer(Facts *result, const LaneOp *op, Classes a) {
  if (!is_tracked_integer(op->results[0])) return;
  Bound limit = ((Bound)2 << bound_min(op->operands[0].format->max_exponent, 64)) - 1;
  Interval values = {a & MAY_BE_NEGATIVE_NORMAL ? -limit : 0, a & MAY_BE_POSITIVE_NORMAL ? limit : 0};
  facts_narrow(result, values, op->meaning == MEANING_FPTOSI);
}

// Comparisons

static bool may_be_less(Classes a, Classes b) {
  Classes low = lowest(either_zero(a)), high = highest(b);
  return low && high && !(low & ZERO && high & ZERO) && (low < high || (low == high && low & PROPER));
}

static void compare(Facts *result, unsigned predicate, Classes a, Classes b) {
  enum { LT = MAY_BE_LESS, EQ = MAY_BE_EQUAL, GT = MAY_BE_GREATER, UN = MAY_BE_UNORDERED };
  static const uint8_t accepted[FLOAT_PREDICATE_COUNT] = {
      0,       EQ,      GT,           GT | EQ, LT,           LT | EQ,      LT | GT, LT | EQ | GT,
      UN | EQ, UN | GT, UN | GT | EQ, UN | LT, UN | LT | EQ, UN | LT | GT, UN,      UN | LT | EQ | GT};
  unsigned possible = when(may_be_less(a, b), LT) | when(may_be_less(b, a), GT) |
                      when(either_zero(a) & b & NUMBER, EQ) | when((a | b) & NOT_A_NUMBER, UN);
  facts_decide(result, possible, accepted[predicate]);
}

// What an operand or a result may be, given the fast-math flags.
static Classes under_flags(const LaneOp *op, Classes a) {
  if (meaning_has(op->meaning, EXTENDED)) return a;
  if (op->flags & FLAG_NSZ) a = either_zero(a);
  return a & ~(nan_if(op->flags & FLAG_NNAN) | when(op->flags & FLAG_NINF, INFINITE));
}

static void set_classes(const LaneOp *op, Facts results[], Classes ideal) {
  for (unsigned i = 0; i < meaning_info[op->meaning].result_count; i++) {
    const FloatFormat *format = op->results[i].format;
    Classes classes = format ? under_flags(op, fitted(format, ideal)) & format_classes(format) : 0;
    if (classes) results[i].classes = (uint16_t)classes;
  }
}

void float_transfer(const LaneOp *op, const Facts operands[], Facts results[]) {
  Classes in[LANE_MAX_OPERANDS] = {0};
  for (unsigned i = 0; i < meaning_info[op->meaning].operand_count; i++) in[i] = under_flags(op, operands[i].classes);
  switch (op->meaning) {
  case MEANING_CMPF: compare(results, flags_mode(op->flags), in[0], in[1]); break;
  case MEANING_ISNAN: facts_decide(results, in[0], NOT_A_NUMBER); break;
  case MEANING_ISINF: facts_decide(results, in[0], INFINITE); break;
  case MEANING_ISFINITE: facts_decide(results, in[0], FINITE); break;
  case MEANING_ISNORMAL: facts_decide(results, in[0], NORMAL); break;
  case MEANING_FPTOSI:
  case MEANING_FPTOUI: to_integer(results, op, in[0]); break;
  case MEANING_SITOFP:
  case MEANING_UITOFP: set_classes(op, results, from_integer(op, &operands[0])); break;
  case MEANING_CONVERTF: set_classes(op, results, converted(op, in[0])); break;
  default: set_classes(op, results, arithmetic(op, in[0], in[1], in[2])); break;
  }
}
