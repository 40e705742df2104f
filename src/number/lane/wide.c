// Integer kernels at any width, on GMP. Each computes its true result over the integers, which is then wrapped.
#include "number/integer/mpz.h"
#include "number/lane/kernels.h"

typedef struct {
  const LaneOp *op;
  const uint64_t *const *operands;
  uint32_t width; // of the first operand
  mpz_t a, b;     // the first two operands as last loaded, then scratch
  mpz_t value;    // the first result
  mpz_t high;     // the second result, if there is one; else scratch
} Wide;

static void load(Wide *wide, bool is_signed) {
  integer_to_mpz(wide->a, wide->operands[0], wide->width, is_signed);
  if (meaning_info[wide->op->meaning].operand_count > 1)
    integer_to_mpz(wide->b, wide->operands[1], wide->op->operands[1].width, is_signed);
}

// An operand that counts bits. One too large for any width becomes LANE_MAX_BITS + 1.
static uint32_t bit_count(const Wide *wide, unsigned index) {
  uint64_t count = 0;
  bool fits = integer_to_uint64(wide->operands[index], wide->op->operands[index].width, &count);
  return fits && count <= LANE_MAX_BITS ? (uint32_t)count : LANE_MAX_BITS + 1;
}

// Whether the value fits the first result: what lies above its bits must only repeat the sign.
static bool value_fits(Wide *wide, bool is_signed) {
  mpz_fdiv_q_2exp(wide->high, wide->value, wide->op->results[0].width - is_signed);
  return mpz_sgn(wide->high) == 0 || (is_signed && mpz_cmp_si(wide->high, -1) == 0);
}

static void ring_operation(Wide *wide, bool is_signed) {
  load(wide, is_signed);
  switch (wide->op->meaning) {
  case MEANING_ADD:
  case MEANING_ADD_CARRY: mpz_add(wide->value, wide->a, wide->b); break;
  case MEANING_SUB:
  case MEANING_SUB_BORROW: mpz_sub(wide->value, wide->a, wide->b); break;
  case MEANING_SHL: mpz_mul_2exp(wide->value, wide->a, bit_count(wide, 1)); break;
  case MEANING_TRUNCI: mpz_set(wide->value, wide->a); break;
  default: mpz_mul(wide->value, wide->a, wide->b); break;
  }
}

static LaneStatus wrapping(Wide *wide) {
  LaneStatus status = 0;
  if (wide->op->flags & FLAG_NSW) {
    ring_operation(wide, true);
    status = flag_status(wide->op, FLAG_NSW, !value_fits(wide, true));
  }
  ring_operation(wide, false);
  return status | flag_status(wide->op, FLAG_NUW, !value_fits(wide, false));
}

static LaneStatus extended(Wide *wide) {
  ring_operation(wide, wide->op->meaning == MEANING_MULS_EXTENDED);
  mpz_fdiv_q_2exp(wide->high, wide->value, wide->width);
  if (wide->op->meaning == MEANING_SUB_BORROW) mpz_neg(wide->high, wide->high);
  return 0;
}

static LaneStatus divide(Wide *wide, bool is_signed) {
  if (integer_is_zero(wide->operands[1], wide->width)) return LANE_UB;
  if (is_signed && integer_is_signed_min(wide->operands[0], wide->width) &&
      integer_is_all_ones(wide->operands[1], wide->width))
    return division_overflow_status(wide->op->meaning);
  load(wide, is_signed);
  switch (wide->op->meaning) {
  case MEANING_DIVS:
  case MEANING_DIVU:
    mpz_tdiv_qr(wide->value, wide->high, wide->a, wide->b);
    return flag_status(wide->op, FLAG_EXACT, mpz_sgn(wide->high) != 0);
  case MEANING_CEILDIVS:
  case MEANING_CEILDIVU: mpz_cdiv_q(wide->value, wide->a, wide->b); return 0;
  case MEANING_FLOORDIVS: mpz_fdiv_q(wide->value, wide->a, wide->b); return 0;
  case MEANING_MODS: mpz_fdiv_r(wide->value, wide->a, wide->b); return 0;
  default: mpz_tdiv_r(wide->value, wide->a, wide->b); return 0;
  }
}

static LaneStatus power(Wide *wide) {
  load(wide, true);
  if (mpz_sgn(wide->b) < 0) {
    if (mpz_sgn(wide->a) == 0) return LANE_UB;
    if (mpz_cmpabs_ui(wide->a, 1) == 0) mpz_set_si(wide->value, mpz_odd_p(wide->b) ? mpz_sgn(wide->a) : 1);
    return 0;
  }
  mpz_setbit(wide->high, wide->width);
  mpz_powm(wide->value, wide->a, wide->b, wide->high);
  return 0;
}

static LaneStatus shift(Wide *wide) {
  uint32_t amount = bit_count(wide, 1);
  if (amount >= wide->width) return LANE_POISON;
  if (wide->op->meaning == MEANING_SHL) return wrapping(wide);
  load(wide, wide->op->meaning == MEANING_SHRS);
  mpz_fdiv_q_2exp(wide->value, wide->a, amount);
  return flag_status(wide->op, FLAG_EXACT, !mpz_divisible_2exp_p(wide->a, amount));
}

static LaneStatus bit_field(Wide *wide) {
  Meaning meaning = wide->op->meaning;
  unsigned last = meaning_info[meaning].operand_count - 1U;
  uint32_t offset = bit_count(wide, last - 1);
  uint32_t count = bit_count(wide, last);
  if (offset + count > wide->width) return LANE_POISON;
  load(wide, false);
  mpz_fdiv_q_2exp(wide->value, wide->a, offset);
  if (meaning == MEANING_FIELD_INSERT) mpz_xor(wide->value, wide->value, wide->b);
  mpz_fdiv_r_2exp(wide->value, wide->value, count);
  if (meaning == MEANING_FIELD_INSERT) {
    // The value marks the bits of the field that must change.
    mpz_mul_2exp(wide->value, wide->value, offset);
    mpz_xor(wide->value, wide->value, wide->a);
  } else if (meaning == MEANING_FIELD_EXTRACTS && count > 0 && mpz_tstbit(wide->value, count - 1)) {
    mpz_cdiv_r_2exp(wide->value, wide->value, count);
  }
  return 0;
}

static bool compare(const Wide *wide, IntPredicate predicate) {
  bool is_signed = int_predicate_is_signed(predicate);
  return int_predicate_holds(predicate, integer_compare(wide->operands[0], wide->operands[1], wide->width, is_signed));
}

static void reverse_bits(Wide *wide) {
  for (uint32_t i = 0; i < wide->width; i++)
    if (integer_bit(wide->operands[0], i)) mpz_setbit(wide->value, wide->width - 1 - i);
}

// The meanings that read no flag and are defined everywhere.
static void total_operation(Wide *wide) {
  const uint64_t *words = wide->operands[0];
  load(wide, true);
  switch (wide->op->meaning) {
  case MEANING_NEG: mpz_neg(wide->value, wide->a); break;
  case MEANING_ABS: mpz_abs(wide->value, wide->a); break;
  case MEANING_AND: mpz_and(wide->value, wide->a, wide->b); break;
  case MEANING_OR: mpz_ior(wide->value, wide->a, wide->b); break;
  case MEANING_XOR: mpz_xor(wide->value, wide->a, wide->b); break;
  case MEANING_NOT: mpz_com(wide->value, wide->a); break;
  case MEANING_MAXS: mpz_set(wide->value, compare(wide, CMPI_SGT) ? wide->a : wide->b); break;
  case MEANING_MAXU: mpz_set(wide->value, compare(wide, CMPI_UGT) ? wide->a : wide->b); break;
  case MEANING_MINS: mpz_set(wide->value, compare(wide, CMPI_SLT) ? wide->a : wide->b); break;
  case MEANING_MINU: mpz_set(wide->value, compare(wide, CMPI_ULT) ? wide->a : wide->b); break;
  case MEANING_CMPI: mpz_set_ui(wide->value, compare(wide, (IntPredicate)flags_mode(wide->op->flags))); break;
  case MEANING_CTLZ: mpz_set_ui(wide->value, wide->width - integer_active_bits(words, wide->width)); break;
  case MEANING_CTTZ: mpz_set_ui(wide->value, integer_trailing_zeros(words, wide->width)); break;
  case MEANING_CTPOP: mpz_set_ui(wide->value, integer_count_ones(words, wide->width)); break;
  case MEANING_BIT_REVERSE: reverse_bits(wide); break;
  case MEANING_SELECT:
    integer_to_mpz(wide->value, wide->operands[words[0] ? 1 : 2], wide->op->results[0].width, false);
    break;
  default: mpz_set(wide->value, wide->a); break;
  }
}

static LaneStatus evaluate(Wide *wide) {
  switch (wide->op->meaning) {
  case MEANING_ADD:
  case MEANING_SUB:
  case MEANING_MUL:
  case MEANING_TRUNCI: return wrapping(wide);
  case MEANING_ADD_CARRY:
  case MEANING_SUB_BORROW:
  case MEANING_MULS_EXTENDED:
  case MEANING_MULU_EXTENDED: return extended(wide);
  case MEANING_DIVU:
  case MEANING_CEILDIVU:
  case MEANING_REMU: return divide(wide, false);
  case MEANING_DIVS:
  case MEANING_CEILDIVS:
  case MEANING_FLOORDIVS:
  case MEANING_REMS:
  case MEANING_REMS_STRICT:
  case MEANING_MODS: return divide(wide, true);
  case MEANING_POWI: return power(wide);
  case MEANING_SHL:
  case MEANING_SHRS:
  case MEANING_SHRU: return shift(wide);
  case MEANING_FIELD_INSERT:
  case MEANING_FIELD_EXTRACTS:
  case MEANING_FIELD_EXTRACTU: return bit_field(wide);
  case MEANING_CASTU:
    integer_to_mpz(wide->value, wide->operands[0], wide->width, false);
    return flag_status(wide->op, FLAG_NNEG, integer_is_negative(wide->operands[0], wide->width));
  default: total_operation(wide); return 0;
  }
}

LaneStatus lane_wide_kernel(const LaneOp *op, const uint64_t *const operands[], uint64_t *const results[]) {
  Wide wide = {.op = op, .operands = operands, .width = op->operands[0].width};
  mpz_inits(wide.a, wide.b, wide.value, wide.high, NULL);
  LaneStatus status = evaluate(&wide);
  integer_from_mpz(results[0], op->results[0].width, wide.value);
  if (meaning_info[op->meaning].result_count == 2) integer_from_mpz(results[1], op->results[1].width, wide.high);
  mpz_clears(wide.a, wide.b, wide.value, wide.high, NULL);
  return status;
}
