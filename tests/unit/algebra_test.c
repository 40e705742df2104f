// The normal forms must see the identities that they promise, and must never equate what differs.
#include "check/algebra/form.h"
#include "number/integer/integer.h"
#include <setjmp.h>
#include <stdarg.h>

#include <cmocka.h>

enum { AMPLE = 1 << 24 };

static Form apply(Forms *forms, Meaning meaning, Form a, Form b) { return form_apply(forms, meaning, (Form[]){a, b}); }

static void polynomials_collect_their_terms(void **state) {
  Ring ring = {.arena = *state, .budget = AMPLE};
  Polynomial x = polynomial_variable(&ring, 7), y = polynomial_variable(&ring, 0);
  Polynomial product = polynomial_multiply(&ring, polynomial_add(&ring, x, y), polynomial_subtract(&ring, x, y));
  Polynomial squares = polynomial_subtract(&ring, polynomial_multiply(&ring, x, x), polynomial_multiply(&ring, y, y));
  assert_true(polynomials_are_equal(product, squares));
  assert_false(polynomials_are_equal(product, polynomial_multiply(&ring, x, x)));
  assert_int_equal(product.count, 2);
  assert_int_equal(monomial_factors(&ring, (Monomial)product.terms[0].monomial).count, 2);
}

static void coefficients_wrap_only_at_a_width(void **state) {
  const uint32_t widths[] = {8, 64, 65, EVERY_WIDTH};
  for (size_t i = 0; i < COUNT_OF(widths); i++) {
    Ring ring = {.arena = *state, .width = widths[i], .budget = AMPLE};
    Polynomial factor = polynomial_constant(&ring, (int64_t)1 << 32);
    Polynomial square = polynomial_multiply(&ring, factor, factor);
    assert_int_equal(factor.count, i != 0);
    assert_int_equal(square.is_lost, i >= 2);
    assert_int_equal(polynomials_are_equal(square, polynomial_constant(&ring, 0)), i < 2);
  }
}

static void the_budget_ends_a_blow_up(void **state) {
  Forms forms = forms_new(*state, 64, 10000);
  Form product = form_constant(&forms, 1), matches = form_constant(&forms, 0), x[64];
  for (int i = 0; i < 64; i++) x[i] = form_variable(&forms);
  for (int i = 0; i < 32; i++) {
    matches = apply(&forms, MEANING_OR, matches, apply(&forms, MEANING_AND, x[i], x[32 + i]));
    product = apply(&forms, MEANING_MUL, product, apply(&forms, MEANING_ADD, x[i], x[32 + i]));
  }
  assert_int_equal(product, FORM_LOST);
  assert_int_equal(matches, FORM_LOST);
  assert_false(forms_are_equal(product, matches));
}

static void long_reductions_agree_in_either_order(void **state) {
  enum { COUNT = 200 };
  const Meaning meanings[] = {MEANING_ADD, MEANING_MUL, MEANING_AND, MEANING_OR, MEANING_XOR};
  for (size_t m = 0; m < COUNT_OF(meanings); m++) {
    Forms forms = forms_new(*state, 32, AMPLE);
    Form x[COUNT];
    for (int i = 0; i < COUNT; i++) x[i] = form_variable(&forms);
    Form up = x[0], down = x[COUNT - 1];
    for (int i = 1; i < COUNT; i++) {
      assert_false(forms_are_equal(up, down));
      up = apply(&forms, meanings[m], up, x[i]);
      down = apply(&forms, meanings[m], x[COUNT - 1 - i], down);
    }
    assert_true(forms_are_equal(up, down));
    assert_int_equal(forms_are_equal(up, form_sum(&forms, x, COUNT)), meanings[m] == MEANING_ADD);
  }
}

static void sums_meet_bitwise_ops(void **state) {
  Forms forms = forms_new(*state, EVERY_WIDTH, AMPLE), *f = &forms;
  Form x = form_variable(f), y = form_variable(f), ones = form_constant(f, -1);
  Form sum = apply(f, MEANING_ADD, x, y), both = apply(f, MEANING_AND, x, y);
  assert_true(forms_are_equal(sum, apply(f, MEANING_ADD, both, apply(f, MEANING_OR, x, y))));
  assert_true(forms_are_equal(apply(f, MEANING_XOR, sum, ones), apply(f, MEANING_SUB, ones, sum)));
  assert_true(forms_are_equal(apply(f, MEANING_AND, sum, apply(f, MEANING_SUB, ones, sum)), form_constant(f, 0)));
  assert_false(forms_are_equal(sum, apply(f, MEANING_XOR, x, y)));
}

static uint64_t next_random(uint64_t *seed) { return *seed = hash_mix(*seed, 0x1234567); }

static uint64_t computed(Meaning meaning, uint64_t a, uint64_t b) {
  const uint64_t results[MEANING_COUNT] = {
      [MEANING_ADD] = a + b, [MEANING_SUB] = a - b, [MEANING_MUL] = a * b, [MEANING_NEG] = -a,
      [MEANING_AND] = a & b, [MEANING_OR] = a | b,  [MEANING_XOR] = a ^ b, [MEANING_NOT] = ~a};
  return results[meaning];
}

// Returns how many of some random expressions have the form of an earlier one.
static uint32_t check_random_expressions(Arena *arena, uint32_t width, uint64_t *seed) {
  enum { VARIABLES = 3, LEAVES = 6, COUNT = 40 };
  const Meaning meanings[] = {MEANING_ADD, MEANING_SUB, MEANING_MUL, MEANING_NEG,
                              MEANING_AND, MEANING_OR,  MEANING_XOR, MEANING_NOT};
  Forms forms = forms_new(arena, width, 1 << 14);
  Form made[COUNT];
  uint64_t values[COUNT], mask = word_mask(width ? width : 64);
  uint32_t repeats = 0;
  for (uint32_t i = 0; i < LEAVES; i++) {
    values[i] = i < VARIABLES ? next_random(seed) : (uint64_t)i - VARIABLES - 1;
    made[i] = i < VARIABLES ? form_variable(&forms) : form_constant(&forms, (int64_t)values[i]);
  }
  for (uint32_t i = LEAVES; i < COUNT; i++) {
    Meaning meaning = meanings[next_random(seed) % COUNT_OF(meanings)];
    uint64_t a = next_random(seed) % i, b = next_random(seed) % i;
    values[i] = computed(meaning, values[a], values[b]);
    made[i] = apply(&forms, meaning, made[a], made[b]);
    for (uint32_t j = 0; j < i; j++) {
      if (!forms_are_equal(made[i], made[j])) continue;
      assert_int_equal(values[i] & mask, values[j] & mask);
      repeats++;
    }
  }
  return repeats;
}

static void equal_forms_have_equal_values(void **state) {
  const uint32_t widths[] = {EVERY_WIDTH, 1, 2, 8, 64};
  uint64_t seed = 1, repeats = 0;
  for (uint32_t i = 0; i < 2000; i++) {
    repeats += check_random_expressions(*state, widths[i % COUNT_OF(widths)], &seed);
    arena_reset(*state);
  }
  assert_true(repeats > 2000);
}

int main(void) {
  Arena arena = {0};
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_prestate(polynomials_collect_their_terms, &arena),
      cmocka_unit_test_prestate(coefficients_wrap_only_at_a_width, &arena),
      cmocka_unit_test_prestate(the_budget_ends_a_blow_up, &arena),
      cmocka_unit_test_prestate(long_reductions_agree_in_either_order, &arena),
      cmocka_unit_test_prestate(sums_meet_bitwise_ops, &arena),
      cmocka_unit_test_prestate(equal_forms_have_equal_values, &arena),
  };
  int failures = cmocka_run_group_tests(tests, NULL, NULL);
  arena_free(&arena);
  return failures;
}
