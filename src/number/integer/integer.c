// Predicates, resizing and comparison of integers of any width. Every result is zero above its width.
#include "number/integer/integer.h"

#include "number/integer/mpz.h"

#include <string.h>

static size_t top_word(uint32_t width) { return integer_words(width) - 1; }
static uint64_t top_mask(uint32_t width) { return word_mask(width - (uint32_t)top_word(width) * 64); }
static uint64_t top_sign(uint32_t width) { return top_mask(width) ^ (top_mask(width) >> 1); }

// Whether the top word is `top` and all below it are `rest`.
static bool has_words(const uint64_t *a, uint32_t width, uint64_t top, uint64_t rest) {
  for (size_t i = 0; i < top_word(width); i++)
    if (a[i] != rest) return false;
  return a[top_word(width)] == top;
}

static void set_words(uint64_t *result, uint32_t width, uint64_t top, uint64_t rest) {
  for (size_t i = 0; i < top_word(width); i++) result[i] = rest;
  result[top_word(width)] = top;
}

bool integer_is_zero(const uint64_t *a, uint32_t width) { return has_words(a, width, 0, 0); }
bool integer_is_one(const uint64_t *a, uint32_t width) { return a[0] == 1 && integer_active_bits(a, width) == 1; }
bool integer_is_all_ones(const uint64_t *a, uint32_t width) { return has_words(a, width, top_mask(width), UINT64_MAX); }
bool integer_is_signed_min(const uint64_t *a, uint32_t width) { return has_words(a, width, top_sign(width), 0); }

bool integer_is_signed_max(const uint64_t *a, uint32_t width) {
  return has_words(a, width, top_mask(width) >> 1, UINT64_MAX);
}

bool integer_is_power_of_two(const uint64_t *a, uint32_t width) { return integer_count_ones(a, width) == 1; }

uint32_t integer_active_bits(const uint64_t *a, uint32_t width) {
  for (size_t i = integer_words(width); i > 0; i--)
    if (a[i - 1]) return (uint32_t)i * 64 - (uint32_t)__builtin_clzll(a[i - 1]);
  return 0;
}

uint32_t integer_trailing_zeros(const uint64_t *a, uint32_t width) {
  for (size_t i = 0; i < integer_words(width); i++)
    if (a[i]) return (uint32_t)i * 64 + (uint32_t)__builtin_ctzll(a[i]);
  return width;
}

uint32_t integer_count_ones(const uint64_t *a, uint32_t width) {
  uint32_t count = 0;
  for (size_t i = 0; i < integer_words(width); i++) count += (uint32_t)__builtin_popcountll(a[i]);
  return count;
}

void integer_set_int64(uint64_t *result, uint32_t width, int64_t value) {
  uint64_t word = (uint64_t)value;
  integer_resize(result, width, &word, 64, true);
}

void integer_set_uint64(uint64_t *result, uint32_t width, uint64_t value) {
  integer_resize(result, width, &value, 64, false);
}

void integer_set_signed_min(uint64_t *result, uint32_t width) { set_words(result, width, top_sign(width), 0); }

void integer_set_signed_max(uint64_t *result, uint32_t width) {
  set_words(result, width, top_mask(width) >> 1, UINT64_MAX);
}

void integer_resize(uint64_t *result, uint32_t result_width, const uint64_t *a, uint32_t width, bool is_signed) {
  uint64_t fill = is_signed && integer_is_negative(a, width) ? UINT64_MAX : 0;
  size_t top = top_word(width);
  uint64_t extended_top = a[top] | (fill & ~top_mask(width));
  for (size_t i = 0; i < integer_words(result_width); i++) {
    if (i < top)
      result[i] = a[i];
    else
      result[i] = i == top ? extended_top : fill;
  }
  result[top_word(result_width)] &= top_mask(result_width);
}

void integer_negate(uint64_t *a, uint32_t width) {
  bool carry = true;
  for (size_t i = 0; i < integer_words(width); i++) {
    a[i] = ~a[i] + carry;
    carry = carry && a[i] == 0;
  }
  a[top_word(width)] &= top_mask(width);
}

int integer_compare(const uint64_t *a, const uint64_t *b, uint32_t width, bool is_signed) {
  if (is_signed && integer_is_negative(a, width) != integer_is_negative(b, width))
    return integer_is_negative(a, width) ? -1 : 1;
  for (size_t i = integer_words(width); i-- > 0;)
    if (a[i] != b[i]) return a[i] < b[i] ? -1 : 1;
  return 0;
}

bool integer_to_int64(const uint64_t *a, uint32_t width, bool is_signed, int64_t *value) {
  if (!is_signed || !integer_is_negative(a, width)) {
    if (integer_active_bits(a, width) > 63) return false;
    *value = (int64_t)a[0];
    return true;
  }
  if (width > 64 && !(integer_bit(a, 63) && integer_is_all_ones(a + 1, width - 64))) return false;
  *value = word_signed(a[0], width < 64 ? width : 64);
  return true;
}

bool integer_to_uint64(const uint64_t *a, uint32_t width, uint64_t *value) {
  if (width > 64 && !integer_is_zero(a + 1, width - 64)) return false;
  *value = a[0];
  return true;
}

void integer_to_mpz(mpz_t result, const uint64_t *a, uint32_t width, bool is_signed) {
  mpz_import(result, integer_words(width), -1, sizeof *a, 0, 0, a);
  // Rounding the quotient up leaves the remainder a - 2^width.
  if (is_signed && integer_is_negative(a, width)) mpz_cdiv_r_2exp(result, result, width);
}

void integer_from_mpz(uint64_t *result, uint32_t width, mpz_t value) {
  mpz_fdiv_r_2exp(value, value, width);
  memset(result, 0, integer_words(width) * sizeof *result);
  mpz_export(result, NULL, -1, sizeof *result, 0, 0, value);
}
