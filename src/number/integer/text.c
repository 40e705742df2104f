// Integers to and from text. A value that fits a word never reaches GMP, and a longer one takes less than quadratic
// time.
#include "number/hex.h"
#include "number/integer/mpz.h"

#include <string.h>

enum { WORD_DIGITS = 19 }; // so many decimal digits always fit a word

static bool is_decimal(const char *digits, size_t length) {
  for (size_t i = 0; i < length; i++)
    if (digits[i] < '0' || digits[i] > '9') return false;
  return length > 0;
}

static size_t count_leading_zeros(const char *digits, size_t length) {
  size_t count = 0;
  while (count + 1 < length && digits[count] == '0') count++;
  return count;
}

static uint64_t decimal_to_word(const char *digits, size_t length) {
  uint64_t value = 0;
  for (size_t i = 0; i < length; i++) value = value * 10 + (uint64_t)(digits[i] - '0');
  return value;
}

// GMP's own reader wants a NUL after the digits. Halving the text keeps the depth logarithmic.
static void decimal_to_mpz(mpz_t result, const char *digits, size_t length) {
  if (length <= WORD_DIGITS) {
    uint64_t word = decimal_to_word(digits, length);
    integer_to_mpz(result, &word, 64, false);
    return;
  }
  size_t low_length = length / 2;
  mpz_t part;
  mpz_init(part);
  decimal_to_mpz(result, digits, length - low_length);
  mpz_ui_pow_ui(part, 10, low_length);
  mpz_mul(result, result, part);
  decimal_to_mpz(part, digits + length - low_length, low_length);
  mpz_add(result, result, part);
  mpz_clear(part);
}

static bool from_long_decimal(uint64_t *result, uint32_t width, const char *digits, size_t length) {
  size_t zeros = count_leading_zeros(digits, length);
  if (length - zeros > width / 3 + 1) return false; // each digit after the first adds over three bits
  mpz_t value;
  mpz_init(value);
  decimal_to_mpz(value, digits + zeros, length - zeros);
  bool fits = mpz_sgn(value) == 0 || mpz_sizeinbase(value, 2) <= width;
  integer_from_mpz(result, width, value);
  mpz_clear(value);
  return fits;
}

bool integer_from_decimal(uint64_t *result, uint32_t width, const char *digits, size_t length) {
  if (!is_decimal(digits, length)) return false;
  if (length > WORD_DIGITS + 1) return from_long_decimal(result, width, digits, length);
  uint64_t value = decimal_to_word(digits, length - 1);
  if (__builtin_mul_overflow(value, 10, &value) || __builtin_add_overflow(value, digits[length - 1] - '0', &value))
    return from_long_decimal(result, width, digits, length);
  if (width > 64)
    integer_set_uint64(result, width, value);
  else
    result[0] = value;
  return value <= word_mask(width);
}

bool integer_from_hex(uint64_t *result, uint32_t width, const char *digits, size_t length) {
  size_t words = integer_words(width);
  size_t count = length - count_leading_zeros(digits, length);
  if (count == 0 || count > words * 16) return false;
  memset(result, 0, words * sizeof *result);
  for (size_t i = 0; i < count; i++) {
    int digit = hex_digit_value(digits[length - 1 - i]);
    if (digit < 0) return false;
    result[i / 16] |= (uint64_t)digit << (i % 16 * 4);
  }
  return integer_active_bits(result, width) <= width;
}

static size_t count_digits(uint64_t value) {
  size_t count = 1;
  for (; value >= 10000; value /= 10000) count += 4;
  return count + (value >= 10) + (value >= 100) + (value >= 1000);
}

size_t uint64_to_decimal(uint64_t value, char *out) {
  static const char pairs[] = "00010203040506070809101112131415161718192021222324252627282930313233343536373839"
                              "40414243444546474849505152535455565758596061626364656667686970717273747576777879"
                              "8081828384858687888990919293949596979899";
  size_t length = count_digits(value);
  size_t left = length;
  for (; left >= 2; left -= 2, value /= 100) memcpy(out + left - 2, pairs + value % 100 * 2, 2);
  if (left) out[0] = (char)('0' + value);
  return length;
}

size_t int64_to_decimal(int64_t value, char *out) {
  if (value >= 0) return uint64_to_decimal((uint64_t)value, out);
  out[0] = '-';
  return 1 + uint64_to_decimal(0 - (uint64_t)value, out + 1);
}

size_t integer_to_decimal(const uint64_t *a, uint32_t width, bool is_signed, char *out) {
  if (width <= 64) return is_signed ? int64_to_decimal(word_signed(a[0], width), out) : uint64_to_decimal(a[0], out);
  mpz_t value;
  mpz_init(value);
  integer_to_mpz(value, a, width, is_signed);
  mpz_get_str(out, 10, value);
  mpz_clear(value);
  return strlen(out);
}
