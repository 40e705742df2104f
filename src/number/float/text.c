// Converts between floats and decimal text. Everything rests on one exact step, floor(n * 2^a * 5^b), done in 128 bits
// when that is enough and otherwise with GMP's limb functions on the stack.
#include "number/float/text.h"

#include "number/float/parts.h"
#include "support/ascii.h"

#include <gmp.h>
#include <string.h>

_Static_assert(GMP_NUMB_BITS == 64, "limbs are 64-bit words");

enum {
  LIMB_FIVES = 27, // the greatest powers of 5 and 10 that fit a limb
  LIMB_TENS = 19,
  // No value of any format, nor a midpoint of two, has more significant digits; later ones matter only if not 0.
  DECIDING_DIGITS = 11600,
  BIG_LIMBS = 640, // holds that many digits, and the least value scaled to an integer
  SHORT_DIGITS = 6,
};

static const uint64_t powers_of_five[LIMB_FIVES + 1] = {1,
                                                        5,
                                                        25,
                                                        125,
                                                        625,
                                                        3125,
                                                        15625,
                                                        78125,
                                                        390625,
                                                        1953125,
                                                        9765625,
                                                        48828125,
                                                        244140625,
                                                        1220703125,
                                                        6103515625,
                                                        30517578125,
                                                        152587890625,
                                                        762939453125,
                                                        3814697265625,
                                                        19073486328125,
                                                        95367431640625,
                                                        476837158203125,
                                                        2384185791015625,
                                                        11920928955078125,
                                                        59604644775390625,
                                                        298023223876953125,
                                                        1490116119384765625,
                                                        7450580596923828125};

// `count` is at most 38.
static Word power_of_ten(int count) {
  return (Word)powers_of_five[count / 2] * powers_of_five[count - count / 2] << count;
}

// floor(count * log2(5)), exactly, for any count that a format can need.
static int32_t log2_of_fives(int32_t count) { return (int32_t)((count * INT64_C(2552986939188)) >> 40); }

typedef struct {
  mp_size_t size; // at least 1
  mp_limb_t limbs[BIG_LIMBS];
} Big;

// A quotient rounded down.
typedef struct {
  Word floor;
  bool inexact;
} Scaled;

static void big_set(Big *n, Word value) {
  n->limbs[0] = (mp_limb_t)value;
  n->limbs[1] = (mp_limb_t)(value >> 64);
  n->size = n->limbs[1] ? 2 : 1;
}

static void big_push(Big *n, mp_limb_t carry) {
  if (carry) n->limbs[n->size++] = carry;
}

static void big_multiply(Big *n, mp_limb_t factor) { big_push(n, mpn_mul_1(n->limbs, n->limbs, n->size, factor)); }

// Returns whether there is a remainder.
static bool big_divide(Big *n, mp_limb_t divisor) {
  bool inexact = mpn_divrem_1(n->limbs, 0, n->limbs, n->size, divisor) != 0;
  n->size -= n->size > 1 && !n->limbs[n->size - 1];
  return inexact;
}

static void big_shift_left(Big *n, int32_t count) {
  big_multiply(n, (mp_limb_t)1 << count % 64);
  mp_size_t limbs = count / 64;
  memmove(n->limbs + limbs, n->limbs, (size_t)n->size * sizeof *n->limbs);
  memset(n->limbs, 0, (size_t)limbs * sizeof *n->limbs);
  n->size += limbs;
}

static Word big_limb(const Big *n, mp_size_t index) { return index < n->size ? n->limbs[index] : 0; }

// n / 2^count, which must fit a Word.
static Scaled big_shift_right(const Big *n, int32_t count) {
  mp_size_t first = count / 64;
  int bits = count % 64;
  Scaled result = {big_limb(n, first) >> bits | (big_limb(n, first + 2) << 64 | big_limb(n, first + 1)) << (64 - bits),
                   (big_limb(n, first) & word_mask(bits)) != 0};
  for (mp_size_t index = 0; index < first && !result.inexact; index++) result.inexact = big_limb(n, index) != 0;
  return result;
}

static uint64_t limb_of_fives(int32_t count) { return powers_of_five[count < LIMB_FIVES ? count : LIMB_FIVES]; }

// n * 2^twos * 5^fives, which must fit a Word. It spoils `n`.
static Scaled big_scale(Big *n, int32_t twos, int32_t fives) {
  for (int32_t left = fives; left > 0; left -= LIMB_FIVES) big_multiply(n, limb_of_fives(left));
  if (twos > 0) big_shift_left(n, twos);
  bool inexact = false;
  for (int32_t left = -fives; left > 0; left -= LIMB_FIVES) inexact |= big_divide(n, limb_of_fives(left));
  Scaled result = big_shift_right(n, twos < 0 ? -twos : 0);
  result.inexact |= inexact;
  return result;
}

__attribute__((noinline)) static Scaled scale_in_limbs(Word n, int32_t twos, int32_t fives) {
  Big big;
  big_set(&big, n);
  return big_scale(&big, twos, fives);
}

// The same for a number that fits a Word.
static Scaled scale(Word n, int32_t twos, int32_t fives) {
  int32_t growth = (twos > 0 ? twos : 0) + (fives > 0 ? log2_of_fives(fives) + 1 : 0);
  if (word_length(n) + growth > FLOAT_WORD_BITS || twos <= -FLOAT_WORD_BITS || fives < -LIMB_FIVES)
    return scale_in_limbs(n, twos, fives);
  for (int32_t left = fives; left > 0; left -= LIMB_FIVES) n *= limb_of_fives(left);
  Scaled result = {twos > 0 ? n << twos : n >> -twos, twos < 0 && (n & word_mask(-twos))};
  if (fives >= 0) return result;
  uint64_t divisor = powers_of_five[-fives];
  Word quotient = result.floor >> 64 ? result.floor / divisor : (uint64_t)result.floor / divisor;
  return (Scaled){quotient, result.inexact || quotient * divisor != result.floor};
}

// The value digits * 10^exponent.
typedef struct {
  Word digits;
  int32_t exponent;
} Decimal;

// The power of two that gives n * 5^fives, for an n of `length` bits, a few more bits than the format keeps.
static int32_t twos_for_rounding(const FloatFormat *format, int32_t length, int32_t fives) {
  return format->precision + 3 - length - log2_of_fives(fives);
}

static FloatBits round_scaled(const FloatFormat *format, bool negative, Scaled n, int32_t exponent, unsigned *status) {
  return pack_number(format, parts_of_scaled(negative, n.floor | n.inexact, exponent), ROUND_NEAREST_EVEN, status);
}

// `decimal` is not 0.
static FloatBits round_decimal(const FloatFormat *format, bool negative, Decimal decimal, unsigned *status) {
  int32_t twos = twos_for_rounding(format, word_length(decimal.digits), decimal.exponent);
  return round_scaled(format, negative, scale(decimal.digits, twos, decimal.exponent), decimal.exponent - twos, status);
}

// A scanned literal: `count` significant digits, which may have the point among them, times 10^exponent.
typedef struct {
  const char *digits;
  int64_t count;
  int64_t exponent;
  bool negative;
} Literal;

static const char *skip_digits(const char *at, const char *end) {
  while (at < end && ascii_is_digit(*at)) at++;
  return at;
}

static const char *scan_sign(const char *at, const char *end, bool *negative) {
  *negative = at < end && *at == '-';
  return at + (at < end && (*at == '-' || *at == '+'));
}

// Reads all that follows the digits.
static bool scan_exponent(const char *at, const char *end, int64_t *exponent) {
  *exponent = 0;
  if (at == end) return true;
  if (*at != 'e' && *at != 'E') return false;
  bool negative = false;
  at = scan_sign(at + 1, end, &negative);
  if (at == end || skip_digits(at, end) != end) return false;
  // No run of digits that fits in memory can offset an exponent cut off here.
  for (; at < end && *exponent < INT64_MAX / 100; at++) *exponent = *exponent * 10 + (*at - '0');
  if (negative) *exponent = -*exponent;
  return true;
}

static bool scan_literal(const char *at, const char *end, Literal *literal) {
  const char *first = scan_sign(at, end, &literal->negative);
  const char *point = skip_digits(first, end);
  bool has_point = point < end && *point == '.';
  const char *last = skip_digits(point + has_point, end);
  if (last - first == has_point || !scan_exponent(last, end, &literal->exponent)) return false;
  while (first < last && (*first == '0' || *first == '.')) first++;
  while (first < last && (last[-1] == '0' || last[-1] == '.')) last--;
  literal->digits = first;
  literal->count = last - first - (first < point && point < last);
  literal->exponent += point - last + (point < last);
  return true;
}

// Reads `count` digits, at most LIMB_TENS, and steps past them.
static uint64_t take_digits(const char **at, int count) {
  uint64_t value = 0;
  const char *digit = *at;
  for (; count > 0; count--, digit++) {
    digit += *digit == '.';
    value = value * 10 + (uint64_t)(*digit - '0');
  }
  *at = digit;
  return value;
}

__attribute__((noinline)) static FloatBits round_long_literal(const FloatFormat *format, Literal literal,
                                                              unsigned *status) {
  int32_t count = literal.count < DECIDING_DIGITS ? (int32_t)literal.count : DECIDING_DIGITS;
  int32_t exponent = (int32_t)(literal.exponent + literal.count - count);
  Big n;
  big_set(&n, 0);
  for (int32_t left = count; left > 0; left -= LIMB_TENS) {
    int step = left < LIMB_TENS ? left : LIMB_TENS;
    big_multiply(&n, (mp_limb_t)power_of_ten(step));
    big_push(&n, mpn_add_1(n.limbs, n.limbs, n.size, take_digits(&literal.digits, step)));
  }
  int32_t twos = twos_for_rounding(format, (int32_t)mpn_sizeinbase(n.limbs, n.size, 2), exponent);
  Scaled scaled = big_scale(&n, twos, exponent);
  scaled.inexact |= count < literal.count; // the last digit is never 0
  return round_scaled(format, literal.negative, scaled, exponent - twos, status);
}

// An upper bound of exponent * log10(2), for an exponent that is not negative.
static int32_t decades_above(int32_t exponent) { return exponent * 30103 / 100000 + 1; }

static FloatBits round_literal(const FloatFormat *format, Literal literal, unsigned *status) {
  if (!literal.count) {
    if (literal.negative && !format->has_negative_zero) *status |= FLOAT_LOST_ZERO_SIGN;
    return pack_zero(format, literal.negative, status);
  }
  // Far out of range, any value of the same side will do; this bounds the size of all numbers below.
  int32_t beyond = format->precision + 2 +
                   (format->max_exponent > -format->min_exponent ? format->max_exponent : -format->min_exponent);
  int64_t decade = literal.exponent + literal.count;
  if (decade > decades_above(beyond) || decade < -decades_above(beyond))
    return round_scaled(format, literal.negative, (Scaled){1, false}, decade > 0 ? beyond : -beyond, status);
  if (literal.count > LIMB_TENS) return round_long_literal(format, literal, status);
  Decimal decimal = {take_digits(&literal.digits, (int)literal.count), (int32_t)literal.exponent};
  return round_decimal(format, literal.negative, decimal, status);
}

bool float_parse(const FloatFormat *format, const char *text, size_t length, FloatBits *result, unsigned *status) {
  Literal literal;
  if (!scan_literal(text, text + length, &literal)) return false;
  *result = round_literal(format, literal, status);
  return true;
}

static int digit_count(Word n) {
  int estimate = word_length(n) * 1233 >> 12;
  return estimate + (n >= power_of_ten(estimate));
}

// Removes the last digit and returns it. Dividing a Word is slow, and seldom needed.
static int pop_digit(Decimal *decimal) {
  Word rest = decimal->digits >> 64 ? decimal->digits / 10 : (uint64_t)decimal->digits / 10;
  int digit = (int)(decimal->digits - rest * 10);
  *decimal = (Decimal){rest, decimal->exponent + 1};
  return digit;
}

// `decimal` is not 0.
static Decimal without_trailing_zeros(Decimal decimal) {
  for (Decimal shorter = decimal; pop_digit(&shorter) == 0;) decimal = shorter;
  return decimal;
}

// A magnitude as odd * 2^twos, with the bit length of the integer that its whole decimal expansion spells.
typedef struct {
  Word odd;
  int32_t twos;
  int32_t expansion_length;
} Dyadic;

static Dyadic dyadic_of(FloatParts x) {
  int zeros = word_length(x.significand & -x.significand) - 1;
  Dyadic value = {x.significand >> zeros, parts_scale(x) + zeros, x.exponent + 1};
  if (value.twos >= 0) return value;
  int32_t at_least = FLOAT_WORD_BITS - zeros + log2_of_fives(-value.twos);
  value.expansion_length = at_least + (int32_t)scale(value.odd, -at_least, -value.twos).floor;
  return value;
}

// At most `count` digits, chosen as LLVM does: it first cuts the expansion to about that length, and rounds half up
// only what is left over. So it sometimes truncates where printf would round.
static Decimal llvm_digits(Dyadic value, int count) {
  int32_t excess_bits = value.expansion_length - (196 * count + 58) / 59;
  int32_t exponent = (value.twos < 0 ? value.twos : 0) + (excess_bits > 0 ? 59 * excess_bits / 196 : 0);
  Decimal decimal = {scale(value.odd, value.twos - exponent, -exponent).floor, exponent};
  int dropped = 0;
  for (Word limit = power_of_ten(count); decimal.digits >= limit;) dropped = pop_digit(&decimal);
  decimal.digits += dropped >= 5;
  return without_trailing_zeros(decimal);
}

static bool reads_back(const FloatFormat *format, Decimal decimal, FloatBits magnitude) {
  unsigned status = 0;
  FloatBits read = round_decimal(format, false, decimal, &status);
  return !(status & FLOAT_OVERFLOW) && float_compare(format, read, magnitude) == FLOAT_EQUAL;
}

static char *write_text(char *out, const char *text) {
  while (*text) *out++ = *text++;
  return out;
}

// Writes exactly `count` digits, with leading zeros if need be.
static char *write_digits(char *out, Word digits, int count) {
  char *at = out + count;
  for (; digits >> 64; digits /= 10) *--at = (char)('0' + (int)(digits % 10));
  for (uint64_t rest = (uint64_t)digits; at > out; rest /= 10) *--at = (char)('0' + rest % 10);
  return out + count;
}

// d.ddd, with zeros up to `least_places`; then `mark`, a sign, and an exponent of at least `least_width` digits.
static char *write_scientific(char *out, Decimal decimal, int least_places, char mark, int least_width) {
  int count = digit_count(decimal.digits);
  char *at = write_digits(out + 1, decimal.digits, count);
  out[0] = out[1];
  out[1] = '.';
  if (count <= least_places) at = write_digits(at, 0, least_places + 1 - count);
  int32_t exponent = decimal.exponent + count - 1;
  *at++ = mark;
  *at++ = exponent < 0 ? '-' : '+';
  uint32_t size = (uint32_t)(exponent < 0 ? -exponent : exponent);
  int width = 1 + (size > 9) + (size > 99) + (size > 999);
  return write_digits(at, size, width > least_width ? width : least_width);
}

static char *write_positional(char *out, Decimal decimal) {
  int count = digit_count(decimal.digits);
  if (decimal.exponent >= 0)
    return write_text(write_digits(write_digits(out, decimal.digits, count), 0, decimal.exponent), ".0");
  int whole = count + decimal.exponent > 0 ? count + decimal.exponent : 1;
  char *end = write_digits(out + 1, decimal.digits, whole - decimal.exponent);
  for (int index = 0; index < whole; index++) out[index] = out[index + 1];
  out[whole] = '.';
  return end;
}

static char *write_hex(char *out, FloatBits bits) {
  out = write_text(out, "0x");
  char *end = out + (word_length(bits | 1) + 3) / 4;
  for (char *at = end; at > out; bits >>= 4) *--at = "0123456789ABCDEF"[(unsigned)bits & 15];
  return end;
}

static char *write_sign(char *out, bool negative) { return negative ? write_text(out, "-") : out; }

// So many digits tell any two values of the format apart.
static int distinguishing_digits(const FloatFormat *format) { return 2 + 59 * format->precision / 196; }

static char *write_attribute(char *out, const FloatFormat *format, FloatBits a) {
  FloatParts x = unpack(format, a);
  if (x.kind == FLOAT_ZERO) return write_text(write_sign(out, x.negative), "0.000000e+00");
  // A pattern that is NaN for its clear leading bit prints with the exponent of any other NaN.
  if (x.kind != FLOAT_NORMAL) return write_hex(out, format->stores_leading_bit ? a | (format->largest + 1) : a);
  Dyadic value = dyadic_of(x);
  Decimal decimal = llvm_digits(value, SHORT_DIGITS);
  if (reads_back(format, decimal, magnitude_of(format, a)))
    return write_scientific(write_sign(out, x.negative), decimal, SHORT_DIGITS, 'e', 2);
  int most = distinguishing_digits(format);
  decimal = llvm_digits(value, most);
  int32_t whole = digit_count(decimal.digits) + decimal.exponent;
  if (decimal.exponent > 3 || whole > most || whole < -2)
    return write_scientific(write_sign(out, x.negative), decimal, 1, 'E', 1);
  return decimal.exponent < 0 ? write_positional(write_sign(out, x.negative), decimal) : write_hex(out, a);
}

size_t float_print(const FloatFormat *format, FloatBits a, char out[FLOAT_TEXT_MAX]) {
  return (size_t)(write_attribute(out, format, a) - out);
}

// Tries the two neighbours of the value on ever finer decimal grids, the nearer one first.
static Decimal shortest_digits(const FloatFormat *format, FloatParts x, FloatBits magnitude) {
  int32_t exponent = x.exponent < 0 ? 1 - decades_above(-x.exponent) : decades_above(x.exponent);
  for (;; exponent--) {
    Scaled halves = scale(x.significand, parts_scale(x) + 1 - exponent, -exponent);
    Word below = halves.floor >> 1;
    if (!below) continue;
    bool up = (halves.floor & 1) && (halves.inexact || (below & 1));
    Decimal nearer = {below + up, exponent};
    Decimal farther = {below + !up, exponent};
    if (reads_back(format, nearer, magnitude)) return without_trailing_zeros(nearer);
    if (reads_back(format, farther, magnitude)) return without_trailing_zeros(farther);
  }
}

static char *write_shortest(char *out, const FloatFormat *format, FloatBits a) {
  FloatParts x = unpack(format, a);
  if (x.kind == FLOAT_NAN) return write_text(out, "nan");
  out = write_sign(out, x.negative);
  if (x.kind != FLOAT_NORMAL) return write_text(out, x.kind == FLOAT_ZERO ? "0.0" : "inf");
  Decimal decimal = shortest_digits(format, x, magnitude_of(format, a));
  int32_t whole = digit_count(decimal.digits) + decimal.exponent;
  return whole < -3 || whole > 16 ? write_scientific(out, decimal, 1, 'e', 2) : write_positional(out, decimal);
}

size_t float_print_shortest(const FloatFormat *format, FloatBits a, char out[FLOAT_TEXT_MAX]) {
  return (size_t)(write_shortest(out, format, a) - out);
}
