// Integers for tests as GMP numbers, converted bit by bit so that nothing of the code under test is called.
#pragma once

#include "float_judge.h"

#include <string.h>

enum { JUDGE_WORDS = 4 };

// Widths on both sides of each word boundary.
static const uint32_t sampled_widths[] = {8, 13, 16, 31, 32, 33, 63, 64, 65, 100, 127, 128, 129, 192, 200};
enum { SAMPLED_WIDTH_COUNT = sizeof sampled_widths / sizeof *sampled_widths };

// Two's complement, cut to the width.
static inline void judge_words(uint64_t words[JUDGE_WORDS], uint32_t width, const mpz_t value) {
  memset(words, 0, JUDGE_WORDS * sizeof *words);
  for (uint32_t i = 0; i < width; i++) words[i / 64] |= (uint64_t)mpz_tstbit(value, i) << (i % 64);
}

static inline void judge_wrap(mpz_t result, const mpz_t value, uint32_t width, bool is_signed) {
  mpz_t modulus;
  mpz_init(modulus);
  mpz_setbit(modulus, width);
  mpz_mod(result, value, modulus);
  if (is_signed && mpz_tstbit(result, width - 1)) mpz_sub(result, result, modulus);
  mpz_clear(modulus);
}

static inline bool judge_fits(const mpz_t value, uint32_t width, bool is_signed) {
  mpz_t wrapped;
  mpz_init(wrapped);
  judge_wrap(wrapped, value, width, is_signed);
  bool fits = mpz_cmp(wrapped, value) == 0;
  mpz_clear(wrapped);
  return fits;
}

// An unsigned value that favours the limits, powers of two and their neighbours, and plausible shift amounts.
static inline void random_integer(mpz_t value, uint32_t width, uint64_t *seed) {
  uint32_t some_bits = (uint32_t)(random_word(seed) % width);
  uint64_t kind = random_word(seed) % 8;
  mpz_set_ui(value, kind == 0 ? some_bits : 0);
  if (kind == 1) mpz_setbit(value, width - 1);
  if (kind == 2) mpz_setbit(value, some_bits);
  if (kind == 3) mpz_set_ui(value, some_bits / 2);
  for (uint32_t i = 0; kind >= 6 && i < (kind == 6 ? some_bits : width); i++)
    if (random_word(seed) & 1) mpz_setbit(value, i);
  mpz_add_ui(value, value, random_word(seed) % 3);
  mpz_sub_ui(value, value, 1);
  if (random_word(seed) % 4 == 0) mpz_neg(value, value);
  judge_wrap(value, value, width, false);
}
