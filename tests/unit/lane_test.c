// Every integer meaning with every flag, against a plain statement of it over GMP's integers: on all operands at widths
// 1 to 5, and on seeded ones above. The wide kernel is tried at the narrow widths too.
#include "number/lane/kernels.h"

#include "integer_judge.h"

typedef struct {
  LaneOp op;
  uint32_t width;
  mpz_t u[LANE_MAX_OPERANDS]; // the operands, unsigned
  mpz_t s[LANE_MAX_OPERANDS]; // and signed
  mpz_t r[LANE_MAX_RESULTS];  // the results, not yet wrapped
  mpz_t t;
  OpFlags broken; // the flags that would make the result poison
} Judge;

typedef void Operation(mpz_ptr, mpz_srcptr, mpz_srcptr);

static void shift_left(mpz_ptr r, mpz_srcptr a, mpz_srcptr b) { mpz_mul_2exp(r, a, mpz_get_ui(b)); }
static void shift_right(mpz_ptr r, mpz_srcptr a, mpz_srcptr b) { mpz_fdiv_q_2exp(r, a, mpz_get_ui(b)); }

static LaneStatus judge_wrapping(Judge *j, Operation *operation, mpz_srcptr signed_b) {
  operation(j->t, j->s[0], signed_b);
  operation(j->r[0], j->u[0], j->u[1]);
  if (!judge_fits(j->t, j->width, true)) j->broken |= FLAG_NSW;
  if (!judge_fits(j->r[0], j->width, false)) j->broken |= FLAG_NUW;
  return 0;
}

static LaneStatus judge_division(Judge *j, Operation *operation, mpz_t *operands) {
  if (mpz_sgn(operands[1]) == 0) return LANE_UB;
  operation(j->r[0], operands[0], operands[1]);
  if (operation == mpz_tdiv_q && !mpz_divisible_p(operands[0], operands[1])) j->broken = FLAG_EXACT;
  mpz_tdiv_q(j->t, operands[0], operands[1]);
  if (judge_fits(j->t, j->width, operands == j->s)) return 0;
  return j->op.meaning == MEANING_REMS ? LANE_FOLDABLE_UB : LANE_UB;
}

static LaneStatus judge_shift(Judge *j, mpz_srcptr a) {
  if (mpz_cmp_ui(j->u[1], j->width) >= 0) return LANE_POISON;
  if (j->op.meaning == MEANING_SHL) return judge_wrapping(j, shift_left, j->u[1]);
  shift_right(j->r[0], a, j->u[1]);
  shift_left(j->t, j->r[0], j->u[1]);
  if (mpz_cmp(j->t, a) != 0) j->broken = FLAG_EXACT;
  return 0;
}

static LaneStatus judge_power(Judge *j) {
  bool negative = mpz_sgn(j->s[1]) < 0;
  if (negative && mpz_sgn(j->s[0]) == 0) return LANE_UB;
  if (negative && mpz_cmpabs_ui(j->s[0], 1) > 0) return 0;
  mpz_abs(j->t, j->s[1]);
  mpz_set_ui(j->r[0], 1);
  for (uint32_t i = j->width; i-- > 0;) {
    mpz_mul(j->r[0], j->r[0], j->r[0]);
    if (mpz_tstbit(j->t, i)) mpz_mul(j->r[0], j->r[0], j->s[0]);
    mpz_fdiv_r_2exp(j->r[0], j->r[0], j->width);
  }
  return 0;
}

static LaneStatus judge_field(Judge *j) {
  bool inserts = j->op.meaning == MEANING_FIELD_INSERT;
  mpz_add(j->t, j->u[1 + inserts], j->u[2 + inserts]);
  if (mpz_cmp_ui(j->t, j->width) > 0) return LANE_POISON;
  unsigned long offset = mpz_get_ui(j->u[1 + inserts]);
  unsigned long count = mpz_get_ui(j->u[2 + inserts]);
  for (unsigned long i = 0; i < j->width; i++) {
    int bit = 0;
    if (inserts)
      bit = i >= offset && i < offset + count ? mpz_tstbit(j->u[1], i - offset) : mpz_tstbit(j->u[0], i);
    else if (i < count)
      bit = mpz_tstbit(j->u[0], offset + i);
    else if (j->op.meaning == MEANING_FIELD_EXTRACTS && count > 0)
      bit = mpz_tstbit(j->u[0], offset + count - 1);
    if (bit) mpz_setbit(j->r[0], i);
  }
  return 0;
}

static LaneStatus judge_bits(Judge *j) {
  uint32_t leading = j->width;
  uint32_t trailing = j->width;
  uint32_t ones = 0;
  for (uint32_t i = 0; i < j->width; i++) {
    if (!mpz_tstbit(j->u[0], i)) continue;
    if (ones++ == 0) trailing = i;
    leading = j->width - 1 - i;
    mpz_setbit(j->r[0], leading);
  }
  if (j->op.meaning == MEANING_CTLZ) mpz_set_ui(j->r[0], leading);
  if (j->op.meaning == MEANING_CTTZ) mpz_set_ui(j->r[0], trailing);
  if (j->op.meaning == MEANING_CTPOP) mpz_set_ui(j->r[0], ones);
  return 0;
}

static LaneStatus judge_extended(Judge *j, Operation *operation, mpz_t *operands) {
  operation(j->r[0], operands[0], operands[1]);
  if (operation == mpz_mul)
    mpz_fdiv_q_2exp(j->r[1], j->r[0], j->width);
  else
    mpz_set_ui(j->r[1], !judge_fits(j->r[0], j->width, false));
  return 0;
}

// The meanings that are one line; all are defined everywhere.
static LaneStatus judge_simple(Judge *j) {
  int s = mpz_cmp(j->s[0], j->s[1]);
  int u = mpz_cmp(j->u[0], j->u[1]);
  const bool holds[] = {u == 0, u != 0, (s < 0), s <= 0, (s > 0), s >= 0, (u < 0), u <= 0, (u > 0), u >= 0};
  mpz_ptr r = j->r[0];
  switch (j->op.meaning) {
  case MEANING_NEG: mpz_neg(r, j->u[0]); break;
  case MEANING_ABS: mpz_abs(r, j->s[0]); break;
  case MEANING_AND: mpz_and(r, j->u[0], j->u[1]); break;
  case MEANING_OR: mpz_ior(r, j->u[0], j->u[1]); break;
  case MEANING_XOR: mpz_xor(r, j->u[0], j->u[1]); break;
  case MEANING_NOT: mpz_com(r, j->u[0]); break;
  case MEANING_MAXS: mpz_set(r, j->u[s < 0]); break;
  case MEANING_MAXU: mpz_set(r, j->u[u < 0]); break;
  case MEANING_MINS: mpz_set(r, j->u[s > 0]); break;
  case MEANING_MINU: mpz_set(r, j->u[u > 0]); break;
  case MEANING_CMPI: mpz_set_ui(r, holds[flags_mode(j->op.flags)]); break;
  case MEANING_SELECT: mpz_set(r, j->u[mpz_sgn(j->u[0]) ? 1 : 2]); break;
  case MEANING_CASTS: mpz_set(r, j->s[0]); break;
  case MEANING_CASTU:
  case MEANING_TRUNCI:
  case MEANING_BITCAST: mpz_set(r, j->u[0]); break;
  default: fail_msg("%s has no judge", meaning_info[j->op.meaning].name);
  }
  if (j->op.meaning == MEANING_CASTU && mpz_sgn(j->s[0]) < 0) j->broken = FLAG_NNEG;
  if (j->op.meaning == MEANING_TRUNCI && !judge_fits(j->s[0], j->op.results[0].width, true)) j->broken |= FLAG_NSW;
  if (j->op.meaning == MEANING_TRUNCI && !judge_fits(j->u[0], j->op.results[0].width, false)) j->broken |= FLAG_NUW;
  return 0;
}

static LaneStatus judge(Judge *j) {
  j->broken = 0;
  mpz_set_ui(j->r[0], 0);
  switch (j->op.meaning) {
  case MEANING_ADD: return judge_wrapping(j, mpz_add, j->s[1]);
  case MEANING_SUB: return judge_wrapping(j, mpz_sub, j->s[1]);
  case MEANING_MUL: return judge_wrapping(j, mpz_mul, j->s[1]);
  case MEANING_DIVS: return judge_division(j, mpz_tdiv_q, j->s);
  case MEANING_DIVU: return judge_division(j, mpz_tdiv_q, j->u);
  case MEANING_CEILDIVS: return judge_division(j, mpz_cdiv_q, j->s);
  case MEANING_CEILDIVU: return judge_division(j, mpz_cdiv_q, j->u);
  case MEANING_FLOORDIVS: return judge_division(j, mpz_fdiv_q, j->s);
  case MEANING_REMS:
  case MEANING_REMS_STRICT: return judge_division(j, mpz_tdiv_r, j->s);
  case MEANING_MODS: return judge_division(j, mpz_fdiv_r, j->s);
  case MEANING_REMU: return judge_division(j, mpz_tdiv_r, j->u);
  case MEANING_POWI: return judge_power(j);
  case MEANING_SHL:
  case MEANING_SHRU: return judge_shift(j, j->u[0]);
  case MEANING_SHRS: return judge_shift(j, j->s[0]);
  case MEANING_ADD_CARRY: return judge_extended(j, mpz_add, j->u);
  case MEANING_SUB_BORROW: return judge_extended(j, mpz_sub, j->u);
  case MEANING_MULS_EXTENDED: return judge_extended(j, mpz_mul, j->s);
  case MEANING_MULU_EXTENDED: return judge_extended(j, mpz_mul, j->u);
  case MEANING_CTLZ:
  case MEANING_CTTZ:
  case MEANING_CTPOP:
  case MEANING_BIT_REVERSE: return judge_bits(j);
  case MEANING_FIELD_INSERT:
  case MEANING_FIELD_EXTRACTS:
  case MEANING_FIELD_EXTRACTU: return judge_field(j);
  default: return judge_simple(j);
  }
}

// Runs the op, by lane_eval and by the wide kernel, under each flag.
static void check(Judge *j) {
  static const OpFlags flag_sets[] = {0, FLAG_NSW, FLAG_NUW, FLAG_EXACT, FLAG_NNEG, FLAG_NSW | FLAG_NUW | FLAGS_FAST};
  const MeaningInfo *info = &meaning_info[j->op.meaning];
  uint64_t in[LANE_MAX_OPERANDS][JUDGE_WORDS] = {0};
  uint64_t expected[LANE_MAX_RESULTS][JUDGE_WORDS];
  for (unsigned i = 0; i < info->operand_count; i++) {
    judge_wrap(j->s[i], j->u[i], j->op.operands[i].width, true);
    judge_words(in[i], j->op.operands[i].width, j->u[i]);
  }
  LaneStatus plain_status = judge(j);
  for (unsigned i = 0; i < info->result_count; i++) judge_words(expected[i], j->op.results[i].width, j->r[i]);

  for (size_t run = 0; run < 2 * (sizeof flag_sets / sizeof *flag_sets); run++) {
    LaneOp op = j->op;
    op.flags |= flag_sets[run / 2];
    uint64_t out[LANE_MAX_RESULTS][JUDGE_WORDS];
    memset(out, 0xA5, sizeof out);
    LaneStatus status = (run % 2 ? lane_wide_kernel : lane_eval)(&op, (const uint64_t *[]){in[0], in[1], in[2], in[3]},
                                                                 (uint64_t *[]){out[0], out[1]});
    bool right = status == (plain_status | (op.flags & j->broken ? LANE_FLAG_POISON : 0));
    for (unsigned i = 0; i < info->result_count && !(status & LANE_NO_VALUE); i++)
      right = right && memcmp(out[i], expected[i], integer_words(op.results[i].width) * sizeof(uint64_t)) == 0;
    if (right) continue;
    gmp_fprintf(stderr, "operands %Zd %Zd %Zd %Zd, expected %Zd\n", j->u[0], j->u[1], j->u[2], j->u[3], j->r[0]);
    fail_msg("%s at i%u, flags %#x, run %zu: status %#x", info->name, j->width, op.flags, run, status);
  }
}

// Gives the op `other` wherever its meaning leaves a width free. Returns false if that makes no valid op.
static bool set_types(Judge *j, uint32_t width, uint32_t other) {
  LaneOp *op = &j->op;
  LaneType same = lane_integer(width);
  *op = (LaneOp){op->meaning, op->flags, {same, same, same, same}, {same, same}};
  j->width = width;
  switch (op->meaning) {
  case MEANING_CMPI: op->results[0].width = 1; return width == other;
  case MEANING_SELECT: op->operands[0].width = 1; return width == other;
  case MEANING_SHL:
  case MEANING_SHRS:
  case MEANING_SHRU: op->operands[1].width = other; return true;
  case MEANING_FIELD_INSERT: op->operands[2].width = op->operands[3].width = other; return true;
  case MEANING_FIELD_EXTRACTS:
  case MEANING_FIELD_EXTRACTU: op->operands[1].width = op->operands[2].width = other; return true;
  case MEANING_ADD_CARRY:
  case MEANING_SUB_BORROW: op->results[1].width = other; return true;
  case MEANING_CASTS:
  case MEANING_CASTU: op->results[0].width = other; return true;
  case MEANING_TRUNCI: op->results[0].width = other; return other < width;
  default: return width == other;
  }
}

static void check_small_widths(Judge *j) {
  unsigned count = meaning_info[j->op.meaning].operand_count;
  for (uint32_t width = 1; width <= 5; width++) {
    // Three bits of offset and count reach past every width here.
    for (uint32_t other = 1; other <= (count > 2 && j->op.meaning != MEANING_SELECT ? 3U : 5U); other++) {
      if (!set_types(j, width, other)) continue;
      for (uint64_t all = 0;; all++) {
        uint64_t rest = all;
        for (unsigned i = 0; i < count; rest >>= j->op.operands[i++].width)
          mpz_set_ui(j->u[i], rest & word_mask(j->op.operands[i].width));
        if (rest) break;
        check(j);
      }
    }
  }
}

static void check_large_widths(Judge *j) {
  uint64_t seed = j->op.meaning;
  for (unsigned i = 0; i < SAMPLED_WIDTH_COUNT * 300; i++) {
    uint32_t width = sampled_widths[i % SAMPLED_WIDTH_COUNT];
    if (!set_types(j, width, sampled_widths[random_word(&seed) % SAMPLED_WIDTH_COUNT]) && !set_types(j, width, width))
      continue;
    for (unsigned k = 0; k < meaning_info[j->op.meaning].operand_count; k++)
      random_integer(j->u[k], j->op.operands[k].width, &seed);
    check(j);
  }
}

#define LISTED(NAME, ...) MEANING_##NAME,

static void for_integer_meanings(void (*check_meaning)(Judge *)) {
  static const Meaning meanings[] = {INTEGER_MEANINGS(LISTED)};
  Judge j;
  mpz_inits(j.u[0], j.u[1], j.u[2], j.u[3], j.s[0], j.s[1], j.s[2], j.s[3], j.r[0], j.r[1], j.t, NULL);
  for (size_t i = 0; i < sizeof meanings / sizeof *meanings; i++) {
    for (unsigned mode = 0; mode < (meanings[i] == MEANING_CMPI ? INT_PREDICATE_COUNT : 1); mode++) {
      j.op = (LaneOp){.meaning = meanings[i], .flags = flags_with_mode(0, mode)};
      check_meaning(&j);
    }
  }
  mpz_clears(j.u[0], j.u[1], j.u[2], j.u[3], j.s[0], j.s[1], j.s[2], j.s[3], j.r[0], j.r[1], j.t, NULL);
}

static void all_operands_at_small_widths(void **state) {
  (void)state;
  for_integer_meanings(check_small_widths);
}

static void seeded_operands_at_large_widths(void **state) {
  (void)state;
  for_integer_meanings(check_large_widths);
}

static LaneOp multiplication(uint32_t width) {
  LaneType type = lane_integer(width);
  return (LaneOp){MEANING_MUL, FLAG_NUW, {type, type}, {type}};
}

static void kernels_end_at_the_width_limit(void **state) {
  (void)state;
  uint64_t ones[LANE_MAX_WORDS];
  uint64_t product[LANE_MAX_WORDS];
  const uint64_t *const operands[] = {ones, ones};
  uint64_t *const results[] = {product};
  integer_set_int64(ones, LANE_MAX_BITS, -1);
  LaneOp op = multiplication(LANE_MAX_BITS);
  assert_int_equal(lane_eval(&op, operands, results), LANE_FLAG_POISON);
  assert_true(integer_is_one(product, LANE_MAX_BITS));
  const LaneOp refused[] = {multiplication(LANE_MAX_BITS + 1), multiplication(0), {.meaning = MEANING_NONE}};
  for (size_t i = 0; i < 3; i++) assert_int_equal(lane_eval(&refused[i], operands, results), LANE_UNSUPPORTED);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(all_operands_at_small_widths),
      cmocka_unit_test(seeded_operands_at_large_widths),
      cmocka_unit_test(kernels_end_at_the_width_limit),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
