// Edge values, random values of many kinds, and values near others.
#include "check/search/sample.h"
#include "check/refine.h"

enum { INTEGER_EDGES = 24, FLOAT_EDGES = 36 };

// Integers

static void add_small(uint64_t *words, uint32_t width, int64_t amount) {
  size_t count = integer_words(width);
  bool carry = __builtin_add_overflow(words[0], (uint64_t)amount, &words[0]);
  for (size_t i = 1; i < count && carry != (amount < 0); i++) {
    words[i] += amount < 0 ? UINT64_MAX : 1;
    carry = amount < 0 ? words[i] != UINT64_MAX : !words[i];
  }
  integer_resize(words, width, words, (uint32_t)count * 64, false);
}

static void set_near_power(uint64_t *words, uint32_t width, uint32_t bit, int64_t offset) {
  integer_set_uint64(words, width, 0);
  if (bit < width) words[bit / 64] = (uint64_t)1 << bit % 64;
  add_small(words, width, offset);
}

static void integer_edge(uint32_t width, uint32_t index, uint64_t *words) {
  uint32_t top = width - 1, half = width / 2;
  // Each is 2^bit + offset, wrapped.
  const struct {
    uint32_t bit;
    int64_t offset;
  } edges[INTEGER_EDGES] = {{width, 0},  {width, 1},    {width, -1}, {width, 2}, {top, 0},      {top, -1},
                            {width, -2}, {width, 3},    {top, 1},    {top, -2},  {width, top},  {width, width},
                            {width, 4},  {width, -3},   {width, 7},  {width, 8}, {top - 1, 0},  {half, 0},
                            {half, -1},  {half - 1, 0}, {7, 0},      {8, -1},    {width, -128}, {width, width + 1}};
  set_near_power(words, width, edges[index].bit, edges[index].offset);
}

static void random_integer(uint32_t width, Dice *dice, uint64_t *words) {
  uint32_t recipe = dice_below(dice, 8), count = (uint32_t)integer_words(width);
  for (uint32_t i = 0; i < count; i++) words[i] = dice_word(dice);
  integer_resize(words, width, words, count * 64, false);
  if (recipe < 2) return;
  uint32_t bit = dice_below(dice, width);
  if (recipe < 4) {
    integer_resize(words, bit + 1, words, width, false);
    integer_resize(words, width, words, bit + 1, false);
  } else if (recipe < 6) {
    set_near_power(words, width, bit, (int64_t)dice_below(dice, 3) - 1);
  } else if (recipe == 6) {
    integer_set_uint64(words, width, bit);
  } else {
    // Just off halfway between two floats of some precision, where rounding twice shows.
    uint32_t formats = dice_below(dice, 2) ? FLOAT_F80 : FLOAT_FORMAT_COUNT;
    uint32_t precision = float_formats[dice_below(dice, formats)].precision;
    if (dice_below(dice, 2)) bit = width - 1 - dice_below(dice, width / 8 + 1);
    uint32_t lower = bit >= precision ? bit - precision : dice_below(dice, bit + 1);
    set_near_power(words, width, lower, (int64_t)dice_below(dice, 3) - 1);
    words[bit / 64] |= (uint64_t)1 << bit % 64;
  }
  if (!dice_below(dice, 3)) integer_negate(words, width);
}

static void vary_integer(uint32_t width, const uint64_t *other, Dice *dice, uint64_t *words) {
  uint64_t value = words[0], ones = word_mask(width), recipe = dice_below(dice, width <= 64 ? 16 : 7);
  uint64_t limit = dice_below(dice, 2) ? ones : ones >> 1;
  switch (recipe) {
  case 5:
  case 6: integer_negate(words, width); break;
  case 7: words[0] = value + *other; break;
  case 8: words[0] = value - *other; break;
  case 9: words[0] = value * *other; break;
  case 10: words[0] = value ^ *other; break;
  case 11: words[0] = limit - value; break;
  case 12: words[0] = value ? limit / value : 0; break;
  case 13: words[0] = (uint64_t)1 << value % width; break;
  case 14: words[0] = value * dice_below(dice, 8); break;
  case 15: words[0] = *other ? value / *other : value / 2; break;
  default: break;
  }
  add_small(words, width, dice_below(dice, 2) ? 0 : (int64_t)dice_below(dice, 2) * 2 - 1);
}

// Floats

static FloatBits low_bits(uint32_t count) { return count >= 128 ? ~(FloatBits)0 : ((FloatBits)1 << count) - 1; }

void set_valid_float(const FloatFormat *format, FloatBits bits, uint64_t *words) {
  bits &= low_bits(format->width);
  if (format->stores_leading_bit) {
    FloatBits leading = (FloatBits)1 << (format->fraction_bits - 1);
    bits = (bits & ~format->sign_bit) >> format->fraction_bits ? bits | leading : bits & ~leading;
  }
  lane_set_float_bits(words, format->width, bits);
}

static FloatBits rounded(const FloatFormat *format, double value) {
  unsigned status = 0;
  return float_from_double(format, value, ROUND_NEAREST_EVEN, &status);
}

static FloatBits power_of_two(const FloatFormat *format, int64_t exponent) {
  unsigned status = 0;
  return float_ldexp(format, float_one(format, false), exponent, ROUND_NEAREST_EVEN, &status);
}

static FloatBits float_edge(const FloatFormat *format, uint32_t index) {
  static const double plain[] = {2, 0.5, 3, -2, -0.5, 1.5, 2.5, -1.5, 0.1, 10, 100, -100, 0x1p31, -0x1p31, 0x1p63};
  bool negative = index & 1;
  switch (index) {
  case 0: return float_zero(format, false);
  case 1: return float_one(format, false);
  case 2: return float_one(format, true);
  case 3: return float_zero(format, true);
  case 4:
  case 5: return float_infinity(format, negative);
  case 6: return float_nan(format);
  case 7: return float_nan(format) | format->sign_bit;
  case 8:
  case 9: return float_largest(format, negative);
  case 10:
  case 11: return float_least(format, negative);
  case 12:
  case 13: return float_least_normal(format, negative);
  case 14: return float_one(format, false) + 1;
  case 15: return float_one(format, false) - 1;
  case 16: return rounded(format, 0.5) - 1;
  case 17: return power_of_two(format, format->precision - 1) + 1;
  case 18: return power_of_two(format, format->precision);
  case 19: return float_least_normal(format, false) - 1;
  case 20: return float_infinity(format, false) | 1;
  default: return rounded(format, plain[index - (FLOAT_EDGES - COUNT_OF(plain))]);
  }
}

// Where a library function has a zero, a pole or a plateau, or begins to overflow or underflow.
static FloatBits landmark(const FloatFormat *format, Dice *dice) {
  static const double quarter_pi = 0.7853981633974483, ln2 = 0.6931471805599453;
  const int32_t exponents[] = {format->max_exponent + 1, format->min_exponent, format->precision, 1,
                               format->min_exponent - format->precision};
  double exponent = exponents[dice_below(dice, COUNT_OF(exponents))], value = quarter_pi * (1 + dice_below(dice, 8));
  if (dice_below(dice, 2)) value = dice_below(dice, 2) ? exponent : exponent * ln2;
  return rounded(format, dice_below(dice, 4) ? value : -value);
}

static FloatBits random_float(const FloatFormat *format, Dice *dice) {
  FloatBits bits = (FloatBits)dice_word(dice) << 64;
  bits |= dice_word(dice);
  uint32_t recipe = dice_below(dice, 8), fraction_bits = format->fraction_bits;
  if (recipe == 0) return bits;
  if (recipe == 1 && dice_below(dice, 2)) return landmark(format, dice);
  if (recipe == 1) return rounded(format, ((double)dice_below(dice, 129) - 64) / 4);
  FloatBits fraction = bits & low_bits(fraction_bits), exponent = bits >> fraction_bits;
  // Few significant bits, or just off that: exact results and ties.
  if (recipe >= 5) fraction = (fraction & ~low_bits(dice_below(dice, fraction_bits + 1))) + dice_below(dice, 3) - 1;
  uint32_t reach = dice_below(dice, 2) ? 4 : 4U << dice_below(dice, 6);
  if (recipe != 7) exponent = (uint32_t)format->bias + dice_below(dice, 2 * reach + 1) - reach;
  return (bits & format->sign_bit) | (exponent & low_bits(format->exponent_bits)) << fraction_bits |
         (fraction & low_bits(fraction_bits));
}

static FloatBits vary_float(const FloatFormat *format, FloatBits value, FloatBits other, Dice *dice) {
  unsigned status = 0;
  switch (dice_below(dice, 12)) {
  case 0:
  case 1: value ^= format->sign_bit; break;
  case 2: value = float_add(format, value, other, ROUND_NEAREST_EVEN, &status); break;
  case 3: value = float_sub(format, value, other, ROUND_NEAREST_EVEN, &status); break;
  case 4: value = float_mul(format, value, other, ROUND_NEAREST_EVEN, &status); break;
  case 5: value = float_div(format, value, other, ROUND_NEAREST_EVEN, &status); break;
  case 6: value = float_div(format, format->largest, value, ROUND_NEAREST_EVEN, &status); break;
  default: break;
  }
  return dice_below(dice, 2) ? value : value + (FloatBits)dice_below(dice, 2) * 2 - 1;
}

// Either kind

uint32_t edge_count(LaneType type) {
  return type.width < 5 ? 1U << type.width : type.format ? FLOAT_EDGES : INTEGER_EDGES;
}

void sample_edge(LaneType type, uint32_t index, uint64_t *words) {
  if (type.width < 5)
    words[0] = index;
  else if (type.format)
    set_valid_float(type.format, float_edge(type.format, index), words);
  else
    integer_edge(type.width, index, words);
}

void sample_random(LaneType type, Dice *dice, uint64_t *words) {
  if (type.format)
    set_valid_float(type.format, random_float(type.format, dice), words);
  else
    random_integer(type.width, dice, words);
}

void sample_whole(LaneType type, int64_t value, uint64_t *words) {
  if (type.format)
    set_valid_float(type.format, rounded(type.format, (double)value), words);
  else
    integer_set_int64(words, type.width, value);
}

void sample_largest(LaneType type, uint64_t *words) {
  if (type.format)
    set_valid_float(type.format, float_largest(type.format, false), words);
  else
    set_near_power(words, type.width, type.width - 1, -1);
}

void sample_small(LaneType type, Dice *dice, uint64_t *words) {
  sample_whole(type, dice_below(dice, 2) ? dice_below(dice, 4) : (int64_t)dice_below(dice, 20) - 2, words);
}

// By value, or between a float and an integer of one width sometimes by bits.
static void convert(LaneType type, Sample source, Dice *dice, uint64_t *words) {
  const FloatFormat *from = source.type.format, *to = type.format;
  bool is_signed = dice_below(dice, 4) != 0;
  unsigned status = 0;
  FloatBits bits = lane_float_bits(source.words, source.type.width);
  if (from == to || (type.width == source.type.width && dice_below(dice, 2)))
    integer_resize(words, type.width, source.words, source.type.width, is_signed);
  else if (!to)
    float_to_integer(from, bits, words, type.width, is_signed, ROUND_TOWARD_ZERO, &status);
  else if (from)
    lane_set_float_bits(words, type.width, float_convert(from, to, bits, ROUND_NEAREST_EVEN, &status));
  else
    lane_set_float_bits(
        words, type.width,
        float_from_integer(to, source.words, source.type.width, is_signed, ROUND_NEAREST_EVEN, &status));
  if (to) set_valid_float(to, lane_float_bits(words, type.width), words);
}

void sample_near(LaneType type, Sample source, Sample other, Dice *dice, uint64_t *words) {
  uint64_t second[2] = {0};
  convert(type, source, dice, words);
  if (type.format || type.width <= 64) convert(type, other, dice, second);
  if (!type.format) {
    vary_integer(type.width, second, dice, words);
    return;
  }
  FloatBits value = lane_float_bits(words, type.width);
  set_valid_float(type.format, vary_float(type.format, value, lane_float_bits(second, type.width), dice), words);
}

void sample_lane(LaneType type, uint64_t seed, uint64_t index, uint64_t *words) {
  Dice dice = dice_for(seed, index);
  if (index < edge_count(type))
    sample_edge(type, (uint32_t)index, words);
  else
    sample_random(type, &dice, words);
}
