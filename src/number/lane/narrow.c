// Integer kernels for widths of 1 to 64 bits. One evaluator is specialized for each meaning, so a kernel does no
// dispatch of its own. The helpers compute in a whole word and the evaluator cuts the result to its width.
#include "number/cpu.h"
#include "number/lane/kernels.h"

__extension__ typedef __int128 SignedPair;
__extension__ typedef unsigned __int128 UnsignedPair;

// A result before it is cut to its width.
typedef struct {
  uint64_t word;
  LaneStatus status;
} Outcome;

static inline Outcome defined(uint64_t word) { return (Outcome){word, 0}; }
static inline Outcome no_value(LaneStatus status) { return (Outcome){0, status}; }

// Checks nsw and nuw against the true result of the signed and of the unsigned reading.
static inline Outcome wrapped(const LaneOp *op, SignedPair as_signed, UnsignedPair as_unsigned) {
  uint32_t width = op->results[0].width;
  uint64_t word = (uint64_t)as_unsigned;
  if (!(op->flags & (FLAG_NSW | FLAG_NUW))) return defined(word);
  return (Outcome){word, flag_status(op, FLAG_NSW, as_signed != word_signed(word, width)) |
                             flag_status(op, FLAG_NUW, as_unsigned > word_mask(width))};
}

SPECIALIZED Outcome divide_unsigned(Meaning meaning, const LaneOp *op, uint64_t a, uint64_t b) {
  if (b == 0) return no_value(LANE_UB);
  switch (meaning) {
  case MEANING_DIVU: return (Outcome){a / b, flag_status(op, FLAG_EXACT, a % b != 0)};
  case MEANING_CEILDIVU: return defined(a / b + (a % b != 0));
  default: return defined(a % b);
  }
}

SPECIALIZED Outcome divide_signed(Meaning meaning, const LaneOp *op, int64_t a, int64_t b) {
  if (b == 0) return no_value(LANE_UB);
  if (b == -1 && (uint64_t)a == ~word_mask(op->operands[0].width - 1))
    return (Outcome){0, division_overflow_status(meaning)};
  int64_t quotient = a / b;
  int64_t remainder = a % b;
  bool rounded_up = remainder != 0 && (a < 0) != (b < 0);
  switch (meaning) {
  case MEANING_DIVS: return (Outcome){(uint64_t)quotient, flag_status(op, FLAG_EXACT, remainder != 0)};
  case MEANING_CEILDIVS: return defined((uint64_t)(quotient + (remainder != 0 && !rounded_up)));
  case MEANING_FLOORDIVS: return defined((uint64_t)(quotient - rounded_up));
  case MEANING_MODS: return defined((uint64_t)(rounded_up ? remainder + b : remainder));
  default: return defined((uint64_t)remainder);
  }
}

static Outcome power(int64_t base, int64_t exponent) {
  if (exponent < 0 && base == 0) return no_value(LANE_UB);
  if (exponent < 0 && base != 1 && base != -1) return defined(0);
  // A negative exponent is left only with 1 and -1, where nothing but its parity counts.
  uint64_t result = 1;
  uint64_t square = (uint64_t)base;
  for (uint64_t bits = (uint64_t)exponent; bits; bits >>= 1, square *= square)
    if (bits & 1) result *= square;
  return defined(result);
}

SPECIALIZED Outcome shift(Meaning meaning, const LaneOp *op, uint64_t a, uint64_t amount) {
  uint32_t width = op->operands[0].width;
  if (amount >= width) return no_value(LANE_POISON);
  int64_t signed_a = word_signed(a, width);
  if (meaning == MEANING_SHL) return wrapped(op, signed_a * ((SignedPair)1 << amount), (UnsignedPair)a << amount);
  return (Outcome){meaning == MEANING_SHRS ? (uint64_t)(signed_a >> amount) : a >> amount,
                   flag_status(op, FLAG_EXACT, (a & word_mask((uint32_t)amount)) != 0)};
}

static inline bool compare(IntPredicate predicate, uint64_t a, uint64_t b, uint32_t width) {
  // Flipping the sign bit turns the signed order into the unsigned one.
  uint64_t flip = (uint64_t)int_predicate_is_signed(predicate) << (width - 1);
  return int_predicate_holds(predicate, ((a ^ flip) > (b ^ flip)) - ((a ^ flip) < (b ^ flip)));
}

static inline uint64_t reverse_word(uint64_t word) {
  word = (word >> 1 & 0x5555555555555555) | (word & 0x5555555555555555) << 1;
  word = (word >> 2 & 0x3333333333333333) | (word & 0x3333333333333333) << 2;
  word = (word >> 4 & 0x0F0F0F0F0F0F0F0F) | (word & 0x0F0F0F0F0F0F0F0F) << 4;
  return __builtin_bswap64(word);
}

SPECIALIZED Outcome bit_field(Meaning meaning, const uint64_t *const operands[], uint32_t width) {
  unsigned last = meaning == MEANING_FIELD_INSERT ? 3 : 2;
  uint64_t a = *operands[0];
  uint64_t offset = *operands[last - 1];
  uint64_t count = *operands[last];
  if (offset > width || count > width - offset) return no_value(LANE_POISON);
  if (count == 0) return defined(meaning == MEANING_FIELD_INSERT ? a : 0);
  uint64_t field = word_mask((uint32_t)count) << offset;
  switch (meaning) {
  case MEANING_FIELD_INSERT: return defined((a & ~field) | (*operands[1] << offset & field));
  case MEANING_FIELD_EXTRACTS: return defined((uint64_t)word_signed(a >> offset, (uint32_t)count));
  default: return defined((a & field) >> offset);
  }
}

SPECIALIZED Outcome unary(Meaning meaning, const LaneOp *op, uint64_t a) {
  uint32_t width = op->operands[0].width;
  int64_t signed_a = word_signed(a, width);
  switch (meaning) {
  case MEANING_NEG: return defined(0 - a);
  case MEANING_ABS: return defined(signed_a < 0 ? 0 - a : a);
  case MEANING_NOT: return defined(~a);
  case MEANING_CTLZ: return defined(a ? (uint64_t)__builtin_clzll(a << (64 - width)) : width);
  case MEANING_CTTZ: return defined(a ? (uint64_t)__builtin_ctzll(a) : width);
  case MEANING_CTPOP: return defined((uint64_t)__builtin_popcountll(a));
  case MEANING_BIT_REVERSE: return defined(reverse_word(a) >> (64 - width));
  case MEANING_CASTS: return defined((uint64_t)signed_a);
  case MEANING_CASTU: return (Outcome){a, flag_status(op, FLAG_NNEG, signed_a < 0)};
  case MEANING_TRUNCI: return wrapped(op, signed_a, a);
  default: return defined(a);
  }
}

SPECIALIZED Outcome binary(Meaning meaning, const LaneOp *op, uint64_t a, uint64_t b) {
  uint32_t width = op->operands[0].width;
  int64_t signed_a = word_signed(a, width);
  int64_t signed_b = word_signed(b, width);
  switch (meaning) {
  case MEANING_ADD: return wrapped(op, (SignedPair)signed_a + signed_b, (UnsignedPair)a + b);
  case MEANING_SUB: return wrapped(op, (SignedPair)signed_a - signed_b, (UnsignedPair)a - b);
  case MEANING_MUL: return wrapped(op, (SignedPair)signed_a * signed_b, (UnsignedPair)a * b);
  case MEANING_DIVU:
  case MEANING_CEILDIVU:
  case MEANING_REMU: return divide_unsigned(meaning, op, a, b);
  case MEANING_POWI: return power(signed_a, signed_b);
  case MEANING_AND: return defined(a & b);
  case MEANING_OR: return defined(a | b);
  case MEANING_XOR: return defined(a ^ b);
  case MEANING_SHL:
  case MEANING_SHRS:
  case MEANING_SHRU: return shift(meaning, op, a, b);
  case MEANING_MAXS: return defined(signed_a > signed_b ? a : b);
  case MEANING_MAXU: return defined(a > b ? a : b);
  case MEANING_MINS: return defined(signed_a < signed_b ? a : b);
  case MEANING_MINU: return defined(a < b ? a : b);
  case MEANING_CMPI: return defined(compare((IntPredicate)flags_mode(op->flags), a, b, width));
  default: return divide_signed(meaning, op, signed_a, signed_b);
  }
}

// The result at twice the width. A borrow shows as a high half of 1, like a carry.
SPECIALIZED UnsignedPair extended(Meaning meaning, uint64_t a, uint64_t b, uint32_t width) {
  switch (meaning) {
  case MEANING_ADD_CARRY: return (UnsignedPair)a + b;
  case MEANING_SUB_BORROW: return (UnsignedPair)(a < b) << width | ((a - b) & word_mask(width));
  case MEANING_MULS_EXTENDED: return (UnsignedPair)((SignedPair)word_signed(a, width) * word_signed(b, width));
  default: return (UnsignedPair)a * b;
  }
}

SPECIALIZED LaneStatus evaluate(Meaning meaning, unsigned operand_count, unsigned result_count, const LaneOp *op,
                                const uint64_t *const operands[], uint64_t *const results[]) {
  uint32_t width = op->operands[0].width;
  Outcome outcome;
  if (result_count == 2) {
    UnsignedPair both = extended(meaning, *operands[0], *operands[1], width);
    *results[1] = (uint64_t)(both >> width) & word_mask(width);
    outcome = defined((uint64_t)both);
  } else if (operand_count == 1) {
    outcome = unary(meaning, op, *operands[0]);
  } else if (operand_count == 2) {
    outcome = binary(meaning, op, *operands[0], *operands[1]);
  } else if (meaning == MEANING_SELECT) {
    outcome = defined(*operands[*operands[0] ? 1 : 2]);
  } else {
    outcome = bit_field(meaning, operands, width);
  }
  *results[0] = outcome.word & word_mask(op->results[0].width);
  return outcome.status;
}

#define KERNEL(NAME, text, operand_count, result_count, traits)                                                        \
  static LaneStatus narrow_##NAME(const LaneOp *op, const uint64_t *const operands[], uint64_t *const results[]) {     \
    return evaluate(MEANING_##NAME, operand_count, result_count, op, operands, results);                               \
  }
INTEGER_MEANINGS(KERNEL)

#define ENTRY(NAME, ...) [MEANING_##NAME] = narrow_##NAME,

LaneKernel *lane_narrow_kernel(Meaning meaning) {
  static LaneKernel *const kernels[MEANING_COUNT] = {INTEGER_MEANINGS(ENTRY)};
  return kernels[meaning];
}
