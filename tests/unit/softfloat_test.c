// Soft-float arithmetic against MPFR: every operand pair up to 8 bits, and seeded edge and random values above.
#include "float_judge.h"

#include <string.h>

#define FOR_EACH_ROUNDING(NAME) for (Rounding NAME = ROUND_NEAREST_EVEN; (NAME) <= ROUND_NEAREST_AWAY; (NAME)++)

typedef struct {
  const FloatFormat *format;
  FloatBits a, b;
  mpfr_srcptr x, y;
  uint64_t *seed;
} Pair;

static void for_each_pair(void (*check)(const Pair *)) {
  MPFR_DECL_INIT(x, JUDGE_PRECISION);
  MPFR_DECL_INIT(y, JUDGE_PRECISION);
  uint64_t seed = 1;
  FOR_EACH_FORMAT (format) {
    unsigned count = sample_count(format, 128);
    for (unsigned index = 0; index < count * count; index++) {
      Pair pair = {.format = format, .a = sample(format, index / count, &seed), .x = x, .y = y, .seed = &seed};
      pair.b = sample(format, index % count, &seed);
      judge_decode(x, format, pair.a);
      judge_decode(y, format, pair.b);
      check(&pair);
    }
  }
}

// Calls `check` with the first operand alone.
static void for_each_value(void (*check)(const Pair *)) {
  MPFR_DECL_INIT(x, JUDGE_PRECISION);
  uint64_t seed = 2;
  FOR_EACH_FORMAT (format) {
    for (unsigned index = 0; index < sample_count(format, 1500); index++) {
      Pair pair = {.format = format, .a = sample(format, index, &seed), .x = x, .seed = &seed};
      judge_decode(x, format, pair.a);
      check(&pair);
    }
  }
}

static void check_arithmetic(const Pair *pair) {
  static const struct {
    const char *name;
    FloatBits (*ours)(const FloatFormat *, FloatBits, FloatBits, Rounding, unsigned *);
    int (*judge)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
    Rounding last_rounding;
  } operations[] = {
      {"add", float_add, mpfr_add, ROUND_NEAREST_AWAY},
      {"sub", float_sub, mpfr_sub, ROUND_NEAREST_AWAY},
      {"mul", float_mul, mpfr_mul, ROUND_NEAREST_AWAY},
      {"div", float_div, mpfr_div, ROUND_NEAREST_AWAY},
      {"fmod", float_fmod, mpfr_fmod, ROUND_NEAREST_EVEN},
      {"remainder", float_remainder, mpfr_remainder, ROUND_NEAREST_EVEN},
  };
  MPFR_DECL_INIT(value, JUDGE_PRECISION);
  for (size_t op = 0; op < sizeof operations / sizeof *operations; op++) {
    judge_make_odd(value, operations[op].judge(value, pair->x, pair->y, MPFR_RNDZ));
    for (Rounding rounding = ROUND_NEAREST_EVEN; rounding <= operations[op].last_rounding; rounding++) {
      if (mpfr_zero_p(value))
        operations[op].judge(value, pair->x, pair->y, rounding == ROUND_DOWNWARD ? MPFR_RNDD : MPFR_RNDZ);
      unsigned status = 0;
      FloatBits result = operations[op].ours(pair->format, pair->a, pair->b, rounding, &status);
      bool invalid = status & FLOAT_INVALID;
      if (!judge_accepts(pair->format, value, rounding, result, status) ||
          (!mpfr_unordered_p(pair->x, pair->y) && invalid != mpfr_nan_p(value)))
        fail_on(operations[op].name, pair->format, pair->a, pair->b, rounding);
    }
  }
}

// Half of the addends nearly cancel the product.
static void check_fma(const Pair *pair) {
  const FloatFormat *format = pair->format;
  unsigned status = 0;
  FloatBits c = random_word(pair->seed) & 1
                    ? random_float(format, pair->seed)
                    : float_neg(format, float_mul(format, pair->a, pair->b, ROUND_UPWARD, &status), &status);
  Rounding rounding = (Rounding)(random_word(pair->seed) % ROUNDING_COUNT);
  MPFR_DECL_INIT(z, JUDGE_PRECISION);
  MPFR_DECL_INIT(value, JUDGE_PRECISION);
  judge_decode(z, format, c);
  judge_make_odd(value, mpfr_fma(value, pair->x, pair->y, z, MPFR_RNDZ));
  if (mpfr_zero_p(value) && rounding == ROUND_DOWNWARD) mpfr_fma(value, pair->x, pair->y, z, MPFR_RNDD);
  status = 0;
  FloatBits result = float_fma(format, pair->a, pair->b, c, rounding, &status);
  if (!judge_accepts(format, value, rounding, result, status)) fail_on("fma", format, pair->a, pair->b, rounding);
}

static bool decodes_to(const FloatFormat *format, FloatBits bits, mpfr_srcptr value) {
  return judge_accepts(format, value, ROUND_NEAREST_EVEN, bits, 0);
}

static void check_order(const Pair *pair) {
  const FloatFormat *format = pair->format;
  bool unordered = mpfr_unordered_p(pair->x, pair->y);
  int order =
      unordered ? FLOAT_UNORDERED : FLOAT_EQUAL + mpfr_greater_p(pair->x, pair->y) - mpfr_less_p(pair->x, pair->y);
  assert_int_equal(float_compare(format, pair->a, pair->b), order);
  bool signals = float_is_signalling(format, pair->a) || float_is_signalling(format, pair->b);
  MPFR_DECL_INIT(nan, JUDGE_PRECISION);
  MPFR_DECL_INIT(value, JUDGE_PRECISION);
  mpfr_min(value, pair->x, pair->y, MPFR_RNDN);
  assert_true(decodes_to(format, float_minimum(format, pair->a, pair->b), unordered ? nan : value));
  assert_true(decodes_to(format, float_minnum(format, pair->a, pair->b), signals ? nan : value));
  assert_true(decodes_to(format, float_minimumnum(format, pair->a, pair->b), value));
  mpfr_max(value, pair->x, pair->y, MPFR_RNDN);
  assert_true(decodes_to(format, float_maximum(format, pair->a, pair->b), unordered ? nan : value));
  assert_true(decodes_to(format, float_maxnum(format, pair->a, pair->b), signals ? nan : value));
  assert_true(decodes_to(format, float_maximumnum(format, pair->a, pair->b), value));
}

static FloatClass class_of(const FloatFormat *format, mpfr_srcptr x) {
  if (!mpfr_number_p(x)) return mpfr_nan_p(x) ? FLOAT_NAN : FLOAT_INFINITE;
  if (mpfr_zero_p(x)) return FLOAT_ZERO;
  return mpfr_get_exp(x) - 1 < format->min_exponent ? FLOAT_DENORMAL : FLOAT_NORMAL;
}

static void check_exact_operations(const Pair *pair) {
  const FloatFormat *format = pair->format;
  FloatClass kind = class_of(format, pair->x);
  assert_int_equal(float_classify(format, pair->a), kind);
  if (mpfr_regular_p(pair->x)) assert_int_equal(float_exponent(format, pair->a), mpfr_get_exp(pair->x) - 1);
  MPFR_DECL_INIT(value, JUDGE_PRECISION);
  unsigned status = 0;
  FloatBits negated = float_neg(format, pair->a, &status);
  mpfr_neg(value, pair->x, MPFR_RNDN);
  assert_true(judge_accepts(format, value, ROUND_NEAREST_EVEN, negated, status));
  assert_true(float_copysign(format, negated, pair->a) == pair->a);
  mpfr_abs(value, pair->x, MPFR_RNDN);
  assert_true(decodes_to(format, float_abs(format, pair->a), value));
  mpfr_mul_ui(value, pair->x, kind != FLOAT_DENORMAL, MPFR_RNDN);
  assert_true(decodes_to(format, float_flush_denormals(format, pair->a), value));
}

static void check_unary_operations(const Pair *pair) {
  const FloatFormat *format = pair->format;
  MPFR_DECL_INIT(value, JUDGE_PRECISION);
  FOR_EACH_ROUNDING (rounding) {
    unsigned status = 0;
    FloatBits result = float_sqrt(format, pair->a, rounding, &status);
    judge_make_odd(value, mpfr_sqrt(value, pair->x, MPFR_RNDZ));
    if (!judge_accepts(format, value, rounding, result, status)) fail_on("sqrt", format, pair->a, 0, rounding);

    status = 0;
    long step = (long)random_word(pair->seed) >> (44 + random_word(pair->seed) % 20);
    result = float_ldexp(format, pair->a, step, rounding, &status);
    mpfr_mul_2si(value, pair->x, step, MPFR_RNDN);
    if (!judge_accepts(format, value, rounding, result, status))
      fail_on("ldexp", format, pair->a, (uint64_t)step, rounding);

    status = 0;
    result = float_round_to_integral(format, pair->a, rounding, &status);
    if (judge_round_to_integer(value, pair->x, rounding) && !(status & FLOAT_OVERFLOW)) status ^= FLOAT_INEXACT;
    if (!judge_accepts(format, value, rounding, result, status)) fail_on("integral", format, pair->a, 0, rounding);
  }
}

static void check_conversions(const Pair *pair) {
  FOR_EACH_FORMAT (to) {
    FOR_EACH_ROUNDING (rounding) {
      unsigned status = 0;
      FloatBits result = float_convert(pair->format, to, pair->a, rounding, &status);
      if (!judge_accepts(to, pair->x, rounding, result, status)) fail_on(to->name, pair->format, pair->a, 0, rounding);
    }
  }
}

enum { INTEGER_WORDS = 5 };

static uint32_t random_width(uint64_t *seed) {
  static const uint32_t widths[] = {1, 2, 7, 8, 16, 32, 63, 64, 65, 128, 129, 192, 300, INTEGER_WORDS * 64};
  return widths[random_word(seed) % (sizeof widths / sizeof *widths)];
}

static void read_integer(mpz_ptr integer, const uint64_t *words, uint32_t width, bool is_signed) {
  mpz_import(integer, (width + 63) / 64, -1, sizeof *words, 0, 0, words);
  if (is_signed && mpz_tstbit(integer, width - 1))
    mpz_cdiv_r_2exp(integer, integer, width);
  else
    mpz_fdiv_r_2exp(integer, integer, width);
}

static void check_from_integer(const Pair *pair) {
  MPFR_DECL_INIT(value, JUDGE_PRECISION);
  mpz_t integer;
  mpz_init(integer);
  FOR_EACH_ROUNDING (rounding) {
    uint64_t words[INTEGER_WORDS];
    for (int index = 0; index < INTEGER_WORDS; index++) {
      uint64_t word = random_word(pair->seed);
      const uint64_t choices[] = {0, 0, UINT64_MAX, word, word >> word % 64, UINT64_C(1) << word % 64, 1, word << 60};
      words[index] = choices[random_word(pair->seed) % 8];
    }
    uint32_t width = random_width(pair->seed);
    bool is_signed = random_word(pair->seed) & 1;
    read_integer(integer, words, width, is_signed);
    judge_make_odd(value, mpfr_set_z(value, integer, MPFR_RNDZ));
    unsigned status = 0;
    FloatBits result = float_from_integer(pair->format, words, width, is_signed, rounding, &status);
    if (!judge_accepts(pair->format, value, rounding, result, status))
      fail_on("from integer", pair->format, words[0], width, rounding);
  }
  mpz_clear(integer);
}

// Returns whether `value` was out of range.
static bool saturate(mpfr_ptr value, uint32_t width, bool is_signed) {
  MPFR_DECL_INIT(least, JUDGE_PRECISION);
  MPFR_DECL_INIT(greatest, INTEGER_WORDS * 64L);
  mpfr_set_si_2exp(least, -is_signed, width - 1, MPFR_RNDN);
  mpfr_set_ui_2exp(greatest, 1, width - is_signed, MPFR_RNDN);
  mpfr_sub_ui(greatest, greatest, 1, MPFR_RNDN);
  bool inside = mpfr_lessequal_p(least, value) && mpfr_lessequal_p(value, greatest);
  if (mpfr_nan_p(value)) mpfr_set_zero(value, 1);
  mpfr_max(value, value, least, MPFR_RNDN);
  mpfr_min(value, value, greatest, MPFR_RNDN);
  return !inside;
}

static void check_to_integer(const Pair *pair) {
  MPFR_DECL_INIT(value, INTEGER_WORDS * 64L);
  mpz_t integer;
  mpz_init(integer);
  FOR_EACH_ROUNDING (rounding) {
    uint32_t width = random_width(pair->seed);
    bool is_signed = random_word(pair->seed) & 1;
    unsigned expected = judge_round_to_integer(value, pair->x, rounding) ? FLOAT_INEXACT : 0;
    if (saturate(value, width, is_signed)) expected = FLOAT_INVALID;
    uint64_t words[INTEGER_WORDS];
    memset(words, 0xA5, sizeof words);
    unsigned status = 0;
    float_to_integer(pair->format, pair->a, words, width, is_signed, rounding, &status);
    read_integer(integer, words, width, is_signed);
    if (status != expected || mpfr_cmp_z(value, integer) || (width % 64 && words[width / 64] >> width % 64))
      fail_on("to integer", pair->format, pair->a, width, rounding);
  }
  mpz_clear(integer);
}

static void test_descriptors_and_constants(void **state) {
  (void)state;
  MPFR_DECL_INIT(value, JUDGE_PRECISION);
  FOR_EACH_FORMAT (format) {
    assert_ptr_equal(float_format_named(format->name, strlen(format->name)), format);
    int sign = format->has_sign ? -1 : 1;
    mpfr_set_si(value, sign, MPFR_RNDN);
    assert_true(decodes_to(format, float_one(format, sign < 0), value));
    mpfr_set_si_2exp(value, sign, format->min_exponent, MPFR_RNDN);
    assert_true(decodes_to(format, float_least_normal(format, sign < 0), value));
    mpfr_set_si_2exp(value, sign, format->min_exponent - format->precision + 1, MPFR_RNDN);
    assert_true(decodes_to(format, float_least(format, sign < 0), value));
    mpfr_set_si_2exp(value, sign, format->max_exponent + 1, MPFR_RNDN);
    assert_true(judge_accepts(format, value, ROUND_TOWARD_ZERO, float_largest(format, sign < 0),
                              FLOAT_OVERFLOW | FLOAT_INEXACT));
    assert_int_equal(float_is_nan(format, float_nan(format)), format->has_nan);
    assert_int_equal(float_is_infinite(format, float_infinity(format, true)), format->has_infinity);
    assert_int_equal(float_is_negative(format, float_zero(format, true)), format->has_negative_zero);
  }
  assert_null(float_format_named("f8E4M3F", 7));
  assert_true(float_to_double(&float_formats[FLOAT_F8E4M3FN], 0x7E) == 448);
  assert_true(float_to_double(&float_formats[FLOAT_F8E5M3FNU], 0xFE) == 114688);
  unsigned status = 0;
  assert_true(float_from_double(&float_formats[FLOAT_F16], 0.1, ROUND_NEAREST_EVEN, &status) == 0x2E66);
}

static void test_embedding_means_no_value_is_lost(void **state) {
  (void)state;
  uint64_t seed = 3;
  FOR_EACH_FORMAT (narrow) {
    FOR_EACH_FORMAT (wide) {
      unsigned lost = 0;
      for (unsigned index = 0; index < sample_count(narrow, 2000); index++) {
        FloatBits a = sample(narrow, index, &seed);
        unsigned status = 0;
        float_convert(narrow, wide, a, ROUND_NEAREST_EVEN, &status);
        lost |= float_is_nan(narrow, a) ? status & FLOAT_UNREPRESENTABLE : status;
      }
      if (float_embeds(narrow, wide) == (lost != 0)) fail_msg("%s in %s", narrow->name, wide->name);
    }
  }
}

static void test_nan_bits(void **state) {
  (void)state;
  static const struct {
    FloatFormatIndex from, to;
    uint32_t a, expected;
    unsigned status;
  } conversions[] = {
      {FLOAT_F8E4M3FN, FLOAT_F32, 0x7F, 0x7FF00000, 0},
      {FLOAT_F8E4M3FNUZ, FLOAT_F32, 0x80, 0x7FC00000, 0},
      {FLOAT_F8E8M0FNU, FLOAT_BF16, 0xFF, 0x7FC0, 0},
      {FLOAT_F32, FLOAT_F16, 0xFFC02000, 0xFE01, 0},
      {FLOAT_F32, FLOAT_F16, 0x7FC00001, 0x7E00, FLOAT_LOST_NAN},
      {FLOAT_F16, FLOAT_F32, 0x7C01, 0x7FC02000, FLOAT_LOST_NAN | FLOAT_INVALID},
      {FLOAT_F32, FLOAT_F8E4M3FN, 0xFFC00000, 0xFF, FLOAT_LOST_NAN},
      {FLOAT_F32, FLOAT_F8E4M3FN, 0xFF800000, 0xFF, FLOAT_INEXACT},
      {FLOAT_F32, FLOAT_F8E5M2FNUZ, 0x80000000, 0, FLOAT_LOST_ZERO_SIGN},
  };
  for (size_t index = 0; index < sizeof conversions / sizeof *conversions; index++) {
    unsigned status = 0;
    FloatBits result = float_convert(&float_formats[conversions[index].from], &float_formats[conversions[index].to],
                                     conversions[index].a, ROUND_NEAREST_EVEN, &status);
    assert_int_equal((uint64_t)result, conversions[index].expected);
    assert_int_equal(status, conversions[index].status);
  }
  const FloatFormat *f32 = &float_formats[FLOAT_F32];
  unsigned status = 0;
  assert_true(float_sub(f32, 0x3F800000, 0xFFC00123, ROUND_NEAREST_EVEN, &status) == 0xFFC00123 && !status);
  assert_true(float_add(f32, 0x7FC00001, 0x7F800002, ROUND_NEAREST_EVEN, &status) == 0x7FC00001 &&
              status == FLOAT_INVALID);
  assert_true(float_mul(f32, 0x80000000, 0x7F800000, ROUND_NEAREST_EVEN, &status) == 0x7FC00000);
  assert_true(float_minnum(f32, 0x7FC00001, 0x7FC00002) == 0x7FC00002);
  assert_true(float_maxnum(f32, 0x7FC00001, 0x7F800002) == 0x7FC00002);
  assert_true(float_neg(f32, 0x7F800001, &status) == 0xFF800001);
}

static void test_irregular_f80_patterns(void **state) {
  (void)state;
  const FloatFormat *f80 = &float_formats[FLOAT_F80];
  assert_true(float_nan(f80) == (FloatBits)0x7FFFC << 60);
  assert_true(float_is_nan(f80, (FloatBits)0x3FFF4 << 60));
  assert_true(float_is_nan(f80, (FloatBits)0x7FFF0 << 60));
  assert_int_equal(float_compare(f80, (FloatBits)0x00008 << 60, float_least_normal(f80, false)), FLOAT_EQUAL);
}

static void test_arithmetic(void **state) {
  (void)state;
  for_each_pair(check_arithmetic);
}

static void test_fma(void **state) {
  (void)state;
  for_each_pair(check_fma);
}

static void test_order(void **state) {
  (void)state;
  for_each_pair(check_order);
}

static void test_exact_operations(void **state) {
  (void)state;
  for_each_value(check_exact_operations);
}

static void test_unary_operations(void **state) {
  (void)state;
  for_each_value(check_unary_operations);
}

static void test_conversions(void **state) {
  (void)state;
  for_each_value(check_conversions);
}

static void test_from_integer(void **state) {
  (void)state;
  for_each_value(check_from_integer);
}

static void test_to_integer(void **state) {
  (void)state;
  for_each_value(check_to_integer);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(test_descriptors_and_constants),
      cmocka_unit_test(test_embedding_means_no_value_is_lost),
      cmocka_unit_test(test_nan_bits),
      cmocka_unit_test(test_irregular_f80_patterns),
      cmocka_unit_test(test_arithmetic),
      cmocka_unit_test(test_fma),
      cmocka_unit_test(test_order),
      cmocka_unit_test(test_exact_operations),
      cmocka_unit_test(test_unary_operations),
      cmocka_unit_test(test_conversions),
      cmocka_unit_test(test_from_integer),
      cmocka_unit_test(test_to_integer),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
