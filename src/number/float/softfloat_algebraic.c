// Remainders, square root and scaling, in 128-bit arithmetic for every format.
#include "number/float/parts.h"

static FloatParts reduce_numbers(const FloatFormat *format, FloatParts x, FloatParts y, bool to_nearest) {
  if (x.exponent < y.exponent - 1) return x;
  // Count in halves of y's last place, which also measure an x one binade below y.
  int spare = FLOAT_WORD_BITS - format->precision;
  Word divisor = y.significand >> (spare - 1);
  Word remainder = x.significand >> spare;
  bool odd = false;
  for (int32_t places = x.exponent - y.exponent + 1; places > 0;) {
    int32_t step = places < spare - 1 ? places : spare - 1;
    odd = (remainder << step) / divisor & 1;
    remainder = (remainder << step) % divisor;
    places -= step;
  }
  bool passes = to_nearest && 2 * remainder + odd > divisor;
  return parts_of_integer(x.negative != passes, passes ? divisor - remainder : remainder,
                          y.exponent - format->precision);
}

static FloatBits reduce(const FloatFormat *format, FloatBits a, FloatBits b, bool to_nearest, Rounding rounding,
                        unsigned *status) {
  FloatParts x = unpack(format, a);
  FloatParts y = unpack(format, b);
  if (x.kind == FLOAT_NAN || y.kind == FLOAT_NAN) return pack_first_nan(format, x, y, status);
  if (x.kind == FLOAT_INFINITE || y.kind == FLOAT_ZERO) return pack_invalid(format, status);
  if (x.kind == FLOAT_ZERO || y.kind == FLOAT_INFINITE) return a;
  return pack(format, reduce_numbers(format, x, y, to_nearest), rounding, status);
}

FloatBits float_fmod(const FloatFormat *format, FloatBits a, FloatBits b, Rounding rounding, unsigned *status) {
  return reduce(format, a, b, false, rounding, status);
}

FloatBits float_remainder(const FloatFormat *format, FloatBits a, FloatBits b, Rounding rounding, unsigned *status) {
  return reduce(format, a, b, true, rounding, status);
}

// Each step brings down two bits of the radicand and settles one of the root.
static FloatParts root_of_number(const FloatFormat *format, FloatParts x) {
  int32_t odd = (int32_t)((uint32_t)x.exponent & 1);
  Word radicand = x.significand >> (1 - odd);
  Word root = 0;
  Word remainder = 0;
  int places = format->precision + 1;
  for (int step = 0; step <= places; step++, radicand <<= 2) {
    remainder = remainder << 2 | radicand >> (FLOAT_WORD_BITS - 2);
    Word trial = root << 2 | 1;
    Word fits = remainder >= trial;
    remainder -= trial & -fits;
    root = root << 1 | fits;
  }
  return parts_of_scaled(false, root | (remainder != 0), (x.exponent - odd) / 2 - places);
}

FloatBits float_sqrt(const FloatFormat *format, FloatBits a, Rounding rounding, unsigned *status) {
  FloatParts x = unpack(format, a);
  if (x.negative && (x.kind == FLOAT_NORMAL || x.kind == FLOAT_INFINITE)) return pack_invalid(format, status);
  return pack(format, x.kind == FLOAT_NORMAL ? root_of_number(format, x) : x, rounding, status);
}

FloatBits float_ldexp(const FloatFormat *format, FloatBits a, int64_t exponent, Rounding rounding, unsigned *status) {
  // A step this long leaves the range from anywhere in it.
  int32_t limit = format->max_exponent - format->min_exponent + format->precision + 2;
  FloatParts x = unpack(format, a);
  if (exponent < -limit) exponent = -limit;
  x.exponent += exponent > limit ? limit : (int32_t)exponent;
  return pack(format, x, rounding, status);
}
