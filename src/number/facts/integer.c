// How the integer meanings pass facts on. Each function narrows a result that starts unknown. Intervals hold true
// results, before they wrap, so an op's endpoints bound it only where it is monotonic over the integers.
#include "number/facts/parts.h"

__extension__ typedef unsigned __int128 Product;

static const Interval NO_VALUES = {(Bound)1 << 126, -((Bound)1 << 126)};

static Interval including(Interval interval, Bound value) {
  return (Interval){bound_min(interval.min, value), bound_max(interval.max, value)};
}

static Interval magnitudes(const Facts *a) {
  Bound min = a->signed_min, max = a->signed_max;
  return (Interval){bound_max(0, bound_max(min, -max)), bound_max(-min, max)};
}

static uint32_t bit_length(uint64_t word) { return word ? 64 - (uint32_t)__builtin_clzll(word) : 0; }

static void know_bits(Facts *result, uint64_t known, uint64_t value) {
  result->zeros |= known & ~value;
  result->ones |= known & value;
}

static void copy_bits(Facts *result, const Facts *from, uint64_t which) {
  know_bits(result, (from->zeros | from->ones) & which, from->ones);
}

// The result is a member of `exact`, wrapped to the width.
static void narrow_wrapped(Facts *result, uint32_t width, Interval exact) {
  uint64_t mask = word_mask(width), min = (uint64_t)exact.min & mask, max = (uint64_t)exact.max & mask;
  if (exact.max - exact.min > mask) return;
  if (min <= max) facts_narrow(result, (Interval){min, max}, false);
  Interval as_signed = {word_signed(min, width), word_signed(max, width)};
  if (as_signed.min <= as_signed.max) facts_narrow(result, as_signed, true);
}

// The true result, with the operands read as signed or as unsigned, is in `exact`.
static void narrow_exact(Facts *result, uint32_t width, OpFlags flags, Interval exact, bool is_signed) {
  if (flags & (is_signed ? FLAG_NSW : FLAG_NUW))
    facts_narrow(result, exact, is_signed);
  else
    narrow_wrapped(result, width, exact);
}

// Sums and products

static Interval sum_interval(const Facts *a, const Facts *b, bool subtract, bool is_signed) {
  Interval x = facts_interval(a, is_signed), y = facts_interval(b, is_signed);
  return subtract ? (Interval){x.min - y.max, x.max - y.min} : (Interval){x.min + y.min, x.max + y.max};
}

static void sum(Facts *result, uint32_t width, OpFlags flags, const Facts *a, const Facts *b, bool subtract) {
  // Where both operands' bits are known, and the least and the greatest sum agree, so does the carry.
  uint64_t least = subtract ? a->ones - ~b->zeros : a->ones + b->ones;
  uint64_t greatest = subtract ? ~a->zeros - b->ones : ~a->zeros + ~b->zeros;
  know_bits(result, (a->zeros | a->ones) & (b->zeros | b->ones) & ~(least ^ greatest), least);
  narrow_exact(result, width, flags, sum_interval(a, b, subtract, false), false);
  narrow_exact(result, width, flags, sum_interval(a, b, subtract, true), true);
}

static void carry(Facts *result, uint32_t width, const Facts *a, const Facts *b, bool subtract) {
  Interval exact = sum_interval(a, b, subtract, false);
  Bound limit = word_mask(width);
  facts_narrow(result, (Interval){exact.max < 0 || exact.min > limit, exact.min < 0 || exact.max > limit}, false);
}

static Interval signed_product(Interval x, Interval y) {
  Interval straight = including(including(NO_VALUES, x.min * y.min), x.max * y.max);
  return including(including(straight, x.min * y.max), x.max * y.min);
}

// A product too large for a Bound gives an interval that is out of range, and too wide to say anything once wrapped.
static Interval unsigned_product(Interval x, Interval y) {
  const Product huge = (Product)1 << 100;
  Product min = (Product)x.min * (Product)y.min, max = (Product)x.max * (Product)y.max;
  return (Interval){(Bound)(min < huge ? min : huge), (Bound)(max < huge ? max : 2 * huge)};
}

static void product(Facts *result, uint32_t width, OpFlags flags, const Facts *a, const Facts *b) {
  // An operand's first unknown bit first shows as far up as the other has trailing zeros.
  uint32_t by_a = low_ones(a->zeros | a->ones) + low_ones(b->zeros);
  uint32_t by_b = low_ones(b->zeros | b->ones) + low_ones(a->zeros);
  know_bits(result, word_mask(by_a < by_b ? by_a : by_b) & word_mask(width), a->ones * b->ones);
  narrow_exact(result, width, flags, unsigned_product(facts_interval(a, false), facts_interval(b, false)), false);
  narrow_exact(result, width, flags, signed_product(facts_interval(a, true), facts_interval(b, true)), true);
}

static void high_product(Facts *result, uint32_t width, const Facts *a, const Facts *b, bool is_signed) {
  Interval high;
  if (is_signed) {
    Interval whole = signed_product(facts_interval(a, true), facts_interval(b, true));
    high = (Interval){whole.min >> width, whole.max >> width};
  } else {
    high = (Interval){(Bound)((Product)a->unsigned_min * b->unsigned_min >> width),
                      (Bound)((Product)a->unsigned_max * b->unsigned_max >> width)};
  }
  facts_narrow(result, high, is_signed);
}

// Division

static Bound divide(Bound a, Bound b, Rounding rounding) {
  Bound quotient = a / b;
  if (quotient * b == a) return quotient;
  bool negative = (a < 0) != (b < 0);
  return quotient + (rounding == ROUND_UPWARD && !negative) - (rounding == ROUND_DOWNWARD && negative);
}

static void quotient(Facts *result, const Facts *a, const Facts *b, bool is_signed, Rounding rounding) {
  Interval x = facts_interval(a, is_signed), y = facts_interval(b, is_signed), all = NO_VALUES;
  const Bound divisors[] = {y.min, -1, 1, y.max};
  for (unsigned i = 0; i < 4; i++) {
    if (!divisors[i] || divisors[i] < y.min || divisors[i] > y.max) continue;
    all = including(including(all, divide(x.min, divisors[i], rounding)), divide(x.max, divisors[i], rounding));
  }
  facts_narrow(result, all, is_signed);
}

// A multiple of `b` has been taken away, which leaves the bits below its lowest one.
static void remainder_bits(Facts *result, const Facts *a, const Facts *b) {
  copy_bits(result, a, word_mask(low_ones(b->zeros)));
}

static void truncated_remainder(Facts *result, const Facts *a, const Facts *b, bool is_signed) {
  Interval x = facts_interval(a, is_signed), y = is_signed ? magnitudes(b) : facts_interval(b, false);
  remainder_bits(result, a, b);
  if (y.min > 0 && x.min > -y.min && x.max < y.min)
    *result = *a;
  else if (y.min > 0 && y.min == y.max && x.min / y.min == x.max / y.min)
    facts_narrow(result, (Interval){x.min % y.min, x.max % y.min}, is_signed);
  else
    facts_narrow(result,
                 (Interval){bound_max(bound_min(x.min, 0), 1 - y.max), bound_min(bound_max(x.max, 0), y.max - 1)},
                 is_signed);
}

static void floored_remainder(Facts *result, const Facts *a, const Facts *b) {
  Interval y = facts_interval(b, true);
  remainder_bits(result, a, b);
  facts_narrow(result, (Interval){bound_min(0, y.min + 1), bound_max(0, y.max - 1)}, true);
}

// Bits

static uint64_t shifted(Meaning meaning, uint64_t word, uint32_t amount, uint32_t width) {
  if (meaning == MEANING_SHRU) return word >> amount;
  return (meaning == MEANING_SHL ? word << amount : (uint64_t)(word_signed(word, width) >> amount)) & word_mask(width);
}

static void shift(Facts *result, const LaneOp *op, const Facts *a, const Facts *amount) {
  uint32_t width = op->results[0].width;
  if (amount->unsigned_min >= width) return;
  uint32_t least = (uint32_t)amount->unsigned_min, most = (uint32_t)bound_min(amount->unsigned_max, width - 1);
  uint64_t mask = word_mask(width), may_be_one = 0, ones = mask;
  for (uint32_t by = least; by <= most && (ones || may_be_one != mask); by++) {
    if (by & amount->zeros || ~(uint64_t)by & amount->ones) continue;
    may_be_one |= shifted(op->meaning, ~a->zeros & mask, by, width);
    ones &= shifted(op->meaning, a->ones, by, width);
  }
  result->zeros = ~may_be_one & mask;
  result->ones = ones;
  if (op->meaning == MEANING_SHL) {
    Interval factor = {(Bound)1 << least, (Bound)1 << most};
    narrow_exact(result, width, op->flags, unsigned_product(facts_interval(a, false), factor), false);
    narrow_exact(result, width, op->flags, signed_product(facts_interval(a, true), factor), true);
    return;
  }
  bool is_signed = op->meaning == MEANING_SHRS;
  Interval x = facts_interval(a, is_signed);
  facts_narrow(result, (Interval){x.min >> (x.min < 0 ? least : most), x.max >> (x.max < 0 ? most : least)}, is_signed);
}

static void bitwise(Facts *result, Meaning meaning, const Facts *a, const Facts *b) {
  Interval x = facts_interval(a, false), y = facts_interval(b, false);
  if (meaning == MEANING_AND) {
    result->zeros = a->zeros | b->zeros;
    result->ones = a->ones & b->ones;
    facts_narrow(result, (Interval){0, bound_min(x.max, y.max)}, false);
  } else if (meaning == MEANING_OR) {
    result->zeros = a->zeros & b->zeros;
    result->ones = a->ones | b->ones;
    facts_narrow(result, (Interval){bound_max(x.min, y.min), x.max + y.max}, false);
  } else {
    know_bits(result, (a->zeros | a->ones) & (b->zeros | b->ones), a->ones ^ b->ones);
  }
}

static void bit_count(Facts *result, Meaning meaning, uint32_t width, const Facts *a) {
  Interval count;
  if (meaning == MEANING_CTLZ)
    count = (Interval){width - bit_length(a->unsigned_max), width - bit_length(a->unsigned_min)};
  else if (meaning == MEANING_CTTZ)
    count = (Interval){low_ones(a->zeros),
                       bound_min(low_ones(~a->ones), a->unsigned_min ? bit_length(a->unsigned_max) - 1 : width)};
  else
    count = (Interval){bound_max(__builtin_popcountll(a->ones), a->unsigned_min > 0),
                       __builtin_popcountll(~a->zeros & word_mask(width))};
  facts_narrow(result, count, false);
}

static void reverse_bits(Facts *result, uint32_t width, const Facts *a) {
  for (uint32_t i = 0; i < width; i++) {
    result->zeros |= (a->zeros >> i & 1) << (width - 1 - i);
    result->ones |= (a->ones >> i & 1) << (width - 1 - i);
  }
}

static void insert_field(Facts *result, uint32_t width, const Facts operands[]) {
  const Facts *field = &operands[1], *offset = &operands[2], *count = &operands[3];
  if (offset->unsigned_min >= width) return;
  uint32_t start = (uint32_t)offset->unsigned_min;
  uint32_t end = (uint32_t)bound_min((Bound)offset->unsigned_max + count->unsigned_max, width);
  copy_bits(result, &operands[0], word_mask(start) | ~word_mask(end));
  if (offset->unsigned_max != start) return;
  uint64_t known = (field->zeros | field->ones) & word_mask((uint32_t)bound_min(count->unsigned_min, width - start));
  know_bits(result, known << start, field->ones << start);
}

static void extract_field(Facts *result, uint32_t width, const Facts operands[], bool is_signed) {
  const Facts *a = &operands[0], *offset = &operands[1], *count = &operands[2];
  Bound values = (Bound)1 << bound_min(count->unsigned_max, width);
  facts_narrow(result, is_signed ? (Interval){-(values / 2), (values - 1) / 2} : (Interval){0, values - 1}, is_signed);
  if (offset->unsigned_min != offset->unsigned_max || offset->unsigned_min >= width) return;
  uint64_t taken = word_mask((uint32_t)bound_min(count->unsigned_min, width));
  know_bits(result, (a->zeros | a->ones) >> offset->unsigned_min & taken, a->ones >> offset->unsigned_min);
}

// Order and casts

static void extremum(Facts *result, LaneType type, const Facts *a, const Facts *b, bool is_max, bool is_signed) {
  Interval x = facts_interval(a, is_signed), y = facts_interval(b, is_signed);
  if (x.max <= y.min || y.max <= x.min) {
    *result = (x.max <= y.min) == is_max ? *b : *a;
    return;
  }
  *result = facts_join(type, a, b);
  Bound (*pick)(Bound, Bound) = is_max ? bound_max : bound_min;
  facts_narrow(result, (Interval){pick(x.min, y.min), pick(x.max, y.max)}, is_signed);
}

static void compare(Facts *result, unsigned predicate, const Facts *a, const Facts *b) {
  enum { LT = MAY_BE_LESS, EQ = MAY_BE_EQUAL, GT = MAY_BE_GREATER };
  static const uint8_t accepted[INT_PREDICATE_COUNT] = {EQ,      LT | GT, LT,      LT | EQ, GT,
                                                        GT | EQ, LT,      LT | EQ, GT,      GT | EQ};
  Interval x = facts_interval(a, !int_predicate_is_unsigned(predicate)),
           y = facts_interval(b, !int_predicate_is_unsigned(predicate));
  bool differ = a->zeros & b->ones || a->ones & b->zeros || a->unsigned_max < b->unsigned_min ||
                b->unsigned_max < a->unsigned_min || a->signed_max < b->signed_min || b->signed_max < a->signed_min;
  facts_decide(result, (x.min < y.max ? LT : 0U) | (differ ? 0U : EQ) | (x.max > y.min ? GT : 0U), accepted[predicate]);
}

static void cast(Facts *result, const LaneOp *op, const Facts *operand) {
  uint32_t from = op->operands[0].width, to = op->results[0].width;
  OpFlags flags = op->meaning == MEANING_TRUNCI ? op->flags : 0;
  Facts a = *operand;
  if (op->meaning == MEANING_CASTU && op->flags & FLAG_NNEG) {
    facts_narrow(&a, (Interval){0, INT64_MAX}, true);
    facts_sharpen(&a, from);
  }
  copy_bits(result, &a, word_mask(to));
  if (to <= from || op->meaning == MEANING_CASTS) narrow_exact(result, to, flags, facts_interval(&a, true), true);
  if (to <= from || op->meaning == MEANING_CASTU) narrow_exact(result, to, flags, facts_interval(&a, false), false);
}

void integer_transfer(const LaneOp *op, const Facts operands[], Facts results[]) {
  const Facts *a = &operands[0], *b = &operands[1];
  Meaning meaning = op->meaning;
  LaneType type = op->operands[0];
  uint32_t width = type.width;
  switch (meaning) {
  case MEANING_ADD:
  case MEANING_SUB: sum(results, width, op->flags, a, b, meaning == MEANING_SUB); break;
  case MEANING_NEG:
  case MEANING_NOT: {
    Facts minuend = facts_of_constant(type, &(uint64_t){meaning == MEANING_NOT ? word_mask(width) : 0});
    sum(results, width, 0, &minuend, a, true);
    break;
  }
  case MEANING_ADD_CARRY:
  case MEANING_SUB_BORROW:
    sum(results, width, 0, a, b, meaning == MEANING_SUB_BORROW);
    carry(&results[1], width, a, b, meaning == MEANING_SUB_BORROW);
    break;
  case MEANING_MUL: product(results, width, op->flags, a, b); break;
  case MEANING_MULS_EXTENDED:
  case MEANING_MULU_EXTENDED:
    product(results, width, 0, a, b);
    high_product(&results[1], width, a, b, meaning == MEANING_MULS_EXTENDED);
    break;
  case MEANING_ABS:
    copy_bits(results, a, word_mask(low_ones(a->zeros) + 1));
    facts_narrow(results, magnitudes(a), false);
    break;
  case MEANING_DIVS:
  case MEANING_DIVU: quotient(results, a, b, meaning == MEANING_DIVS, ROUND_TOWARD_ZERO); break;
  case MEANING_CEILDIVS:
  case MEANING_CEILDIVU: quotient(results, a, b, meaning == MEANING_CEILDIVS, ROUND_UPWARD); break;
  case MEANING_FLOORDIVS: quotient(results, a, b, true, ROUND_DOWNWARD); break;
  case MEANING_REMS:
  case MEANING_REMS_STRICT:
  case MEANING_REMU: truncated_remainder(results, a, b, meaning != MEANING_REMU); break;
  case MEANING_MODS: floored_remainder(results, a, b); break;
  case MEANING_AND:
  case MEANING_OR:
  case MEANING_XOR: bitwise(results, meaning, a, b); break;
  case MEANING_SHL:
  case MEANING_SHRS:
  case MEANING_SHRU: shift(results, op, a, b); break;
  case MEANING_MAXS:
  case MEANING_MAXU: extremum(results, type, a, b, true, meaning == MEANING_MAXS); break;
  case MEANING_MINS:
  case MEANING_MINU: extremum(results, type, a, b, false, meaning == MEANING_MINS); break;
  case MEANING_CMPI: compare(results, flags_mode(op->flags), a, b); break;
  case MEANING_CTLZ:
  case MEANING_CTTZ:
  case MEANING_CTPOP: bit_count(results, meaning, width, a); break;
  case MEANING_BIT_REVERSE: reverse_bits(results, width, a); break;
  case MEANING_FIELD_INSERT: insert_field(results, width, operands); break;
  case MEANING_FIELD_EXTRACTS:
  case MEANING_FIELD_EXTRACTU: extract_field(results, width, operands, meaning == MEANING_FIELD_EXTRACTS); break;
  case MEANING_CASTS:
  case MEANING_CASTU:
  case MEANING_TRUNCI: cast(results, op, a); break;
  default: break;
  }
}
