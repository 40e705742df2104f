// Integers of any width and their text, against GMP.
#include "number/integer/integer.h"

#include "integer_judge.h"

#include <stdlib.h>

typedef struct {
  uint32_t width;
  mpz_t values[2]; // read as unsigned, and as signed
  uint64_t words[JUDGE_WORDS];
} Sample;

static void draw(Sample *sample, uint32_t width, uint64_t *seed) {
  sample->width = width;
  random_integer(sample->values[0], width, seed);
  judge_wrap(sample->values[1], sample->values[0], width, true);
  judge_words(sample->words, width, sample->values[0]);
}

static void for_samples(void (*check)(const Sample *, const Sample *)) {
  uint64_t seed = 1;
  Sample a;
  Sample b;
  mpz_inits(a.values[0], a.values[1], b.values[0], b.values[1], NULL);
  for (uint32_t width = 1; width <= 200; width++) {
    for (int i = 0; i < 100; i++) {
      draw(&a, width, &seed);
      draw(&b, i % 2 ? width : 1 + (uint32_t)(random_word(&seed) % 200), &seed);
      check(&a, &b);
    }
  }
  mpz_clears(a.values[0], a.values[1], b.values[0], b.values[1], NULL);
}

static void assert_words(const uint64_t *words, uint32_t width, const mpz_t value) {
  uint64_t expected[JUDGE_WORDS];
  judge_words(expected, width, value);
  assert_memory_equal(words, expected, integer_words(width) * sizeof *words);
}

static void check_predicates(const Sample *a, const Sample *b) {
  uint32_t width = a->width;
  mp_bitcnt_t ones = mpz_popcount(a->values[0]);
  bool negative = mpz_sgn(a->values[1]) < 0;
  assert_int_equal(integer_is_zero(a->words, width), ones == 0);
  assert_int_equal(integer_is_one(a->words, width), mpz_cmp_ui(a->values[0], 1) == 0);
  assert_int_equal(integer_is_all_ones(a->words, width), ones == width);
  assert_int_equal(integer_is_negative(a->words, width), negative);
  assert_int_equal(integer_is_signed_min(a->words, width), negative && ones == 1);
  assert_int_equal(integer_is_signed_max(a->words, width), !negative && ones == width - 1);
  assert_int_equal(integer_is_power_of_two(a->words, width), ones == 1);
  assert_int_equal(integer_count_ones(a->words, width), ones);
  assert_int_equal(integer_active_bits(a->words, width), ones ? mpz_sizeinbase(a->values[0], 2) : 0);
  assert_int_equal(integer_trailing_zeros(a->words, width), ones ? mpz_scan1(a->values[0], 0) : width);
  for (int is_signed = 0; is_signed < 2 && b->width == width; is_signed++) {
    int order = mpz_cmp(a->values[is_signed], b->values[is_signed]);
    assert_int_equal(integer_compare(a->words, b->words, width, is_signed), (order > 0) - (order < 0));
  }
}

static void check_conversions(const Sample *a, const Sample *b) {
  uint64_t words[JUDGE_WORDS];
  for (int is_signed = 0; is_signed < 2; is_signed++) {
    memcpy(words, a->words, sizeof words);
    integer_resize(words, b->width, words, a->width, is_signed);
    assert_words(words, b->width, a->values[is_signed]);
    int64_t small = 0;
    bool fits = integer_to_int64(a->words, a->width, is_signed, &small);
    assert_int_equal(fits, judge_fits(a->values[is_signed], 64, true));
    if (!fits) continue;
    assert_int_equal(small, mpz_get_si(a->values[is_signed]));
    integer_set_int64(words, b->width, small);
    assert_words(words, b->width, a->values[is_signed]);
  }
  uint64_t word = 0;
  bool fits = integer_to_uint64(a->words, a->width, &word);
  assert_int_equal(fits, judge_fits(a->values[0], 64, false));
  integer_set_uint64(words, b->width, word);
  if (fits) assert_words(words, b->width, a->values[0]);
}

static void check_limits_and_negation(const Sample *a, const Sample *b) {
  uint64_t words[JUDGE_WORDS];
  mpz_t value;
  mpz_init(value);
  mpz_setbit(value, b->width - 1);
  integer_set_signed_min(words, b->width);
  assert_words(words, b->width, value);
  mpz_sub_ui(value, value, 1);
  integer_set_signed_max(words, b->width);
  assert_words(words, b->width, value);
  mpz_neg(value, a->values[0]);
  memcpy(words, a->words, sizeof words);
  integer_negate(words, a->width);
  assert_words(words, a->width, value);
  mpz_clear(value);
}

static void check_text(const Sample *a, const Sample *b) {
  char expected[128];
  for (int is_signed = 0; is_signed < 2; is_signed++) {
    char *text = malloc(integer_text_max(a->width));
    size_t length = integer_to_decimal(a->words, a->width, is_signed, text);
    assert_int_equal(length, gmp_snprintf(expected, sizeof expected, "%Zd", a->values[is_signed]));
    assert_memory_equal(text, expected, length);
    free(text);
  }
  static const char *const spellings[] = {"%Zd", "%030Zd", "%Zx", "%070ZX"};
  bool fits = judge_fits(a->values[0], b->width, false);
  for (int i = 0; i < 4; i++) {
    uint64_t words[JUDGE_WORDS];
    size_t length = (size_t)gmp_snprintf(expected, sizeof expected, spellings[i], a->values[0]);
    expected[length] = '7'; // the text has no terminator
    assert_int_equal((i < 2 ? integer_from_decimal : integer_from_hex)(words, b->width, expected, length), fits);
    if (fits) assert_words(words, b->width, a->values[0]);
  }
}

static void values_agree_with_gmp(void **state) {
  (void)state;
  for_samples(check_predicates);
  for_samples(check_conversions);
  for_samples(check_limits_and_negation);
}

static void text_agrees_with_gmp(void **state) {
  (void)state;
  for_samples(check_text);
}

static void bad_text_is_refused(void **state) {
  (void)state;
  static const char *const texts[] = {"", "-1", "+1", "1 ", "0x1", "1g", "1:", "/1", "00000000000000000000000000z"};
  uint64_t words[2];
  for (size_t i = 0; i < sizeof texts / sizeof *texts; i++) {
    assert_false(integer_from_decimal(words, 128, texts[i], strlen(texts[i])));
    assert_false(integer_from_hex(words, 128, texts[i], strlen(texts[i])));
  }
  assert_false(integer_from_decimal(words, 128, "a", 1));
}

static void width_zero_holds_only_zero(void **state) {
  (void)state;
  uint64_t word = 1;
  char text[WORD_TEXT_MAX];
  assert_false(integer_from_decimal(&word, 0, "1", 1));
  assert_false(integer_from_hex(&word, 0, "1", 1));
  assert_true(integer_from_decimal(&word, 0, "0", 1));
  integer_set_int64(&word, 0, -1);
  assert_true(integer_is_zero(&word, 0));
  assert_int_equal(integer_to_decimal(&word, 0, true, text), 1);
  assert_int_equal(text[0], '0');
}

static void huge_values_read_back(void **state) {
  (void)state;
  enum { WIDTH = 500001 };
  uint64_t *words = malloc(integer_words(WIDTH) * sizeof *words);
  char *text = malloc(integer_text_max(WIDTH));
  integer_set_int64(words, WIDTH, -1);
  size_t length = integer_to_decimal(words, WIDTH, false, text);
  assert_false(integer_from_decimal(words, WIDTH - 1, text, length));
  assert_true(integer_from_decimal(words, WIDTH, text, length));
  assert_true(integer_is_all_ones(words, WIDTH));
  free(text);
  free(words);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(values_agree_with_gmp), cmocka_unit_test(text_agrees_with_gmp),
      cmocka_unit_test(bad_text_is_refused),   cmocka_unit_test(width_zero_holds_only_zero),
      cmocka_unit_test(huge_values_read_back),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
