// The runtime's entry points, each a thin call of number/float/softfloat.h. It needs libc alone.
#include "apfloat.h"
#include "number/float/softfloat.h"
#include <stdio.h>
#include <stdlib.h>

// The interface has no way to return an error, and a wrong number must not become a wrong result.
static _Noreturn void refuse(const char *what, int32_t number) {
  (void)fprintf(stderr, "libpleat_apfloat: unsupported %s %d\n", what, number);
  abort();
}

// By APFloat's numbers, which FloatFormat.apfloat_number gives in the other direction. NULL where it is too wide.
#define F(name) &float_formats[FLOAT_##name]
static const FloatFormat *const formats[] = {F(F16),       F(BF16),       F(F32),           F(F64),        NULL,
                                             NULL,         NULL,          F(F8E5M2),        F(F8E5M2FNUZ), F(F8E4M3),
                                             F(F8E4M3FN),  F(F8E4M3FNUZ), F(F8E4M3B11FNUZ), F(F8E3M4),     F(TF32),
                                             F(F8E8M0FNU), F(F6E3M2FN),   F(F6E2M3FN),      F(F4E2M1FN),   NULL,
                                             F(F8E5M3FNU)};

static inline const FloatFormat *format_of(int32_t number) {
  if ((uint32_t)number >= sizeof formats / sizeof formats[0] || !formats[number]) refuse("float format", number);
  return formats[number];
}

static inline Rounding rounding_of(int32_t number) {
  if ((uint32_t)number >= ROUNDING_COUNT) refuse("rounding mode", number);
  return (Rounding)number;
}

static uint32_t width_of(int32_t number) {
  if (number < 1 || number > 64) refuse("integer width", number);
  return (uint32_t)number;
}

#define NO_STATUS (&(unsigned){0})

// NOLINTBEGIN(bugprone-reserved-identifier): MLIR chose the names.

#define ARITHMETIC(name, function)                                                                                     \
  uint64_t _mlir_apfloat_##name(int32_t format, uint64_t a, uint64_t b) {                                              \
    return (uint64_t)function(format_of(format), a, b, ROUND_NEAREST_EVEN, NO_STATUS);                                 \
  }
#define ROUNDED_ARITHMETIC(name, function)                                                                             \
  ARITHMETIC(name, function)                                                                                           \
  uint64_t _mlir_apfloat_##name##_rounded(int32_t format, uint64_t a, uint64_t b, int32_t rounding) {                  \
    return (uint64_t)function(format_of(format), a, b, rounding_of(rounding), NO_STATUS);                              \
  }
#define EXTREMUM(name)                                                                                                 \
  uint64_t _mlir_apfloat_##name(int32_t format, uint64_t a, uint64_t b) {                                              \
    return (uint64_t)float_##name(format_of(format), a, b);                                                            \
  }

ROUNDED_ARITHMETIC(add, float_add)
ROUNDED_ARITHMETIC(subtract, float_sub)
ROUNDED_ARITHMETIC(multiply, float_mul)
ROUNDED_ARITHMETIC(divide, float_div)
ARITHMETIC(fmod, float_fmod)
EXTREMUM(minimum)
EXTREMUM(maximum)
EXTREMUM(minnum)
EXTREMUM(maxnum)
EXTREMUM(minimumnum)
EXTREMUM(maximumnum)

int64_t _mlir_apfloat_remainder(int32_t format, uint64_t a, uint64_t b) {
  return (int64_t)(uint64_t)float_remainder(format_of(format), a, b, ROUND_NEAREST_EVEN, NO_STATUS);
}

uint64_t _mlir_apfloat_fused_multiply_add_rounded(int32_t format, uint64_t a, uint64_t b, uint64_t c,
                                                  int32_t rounding) {
  return (uint64_t)float_fma(format_of(format), a, b, c, rounding_of(rounding), NO_STATUS);
}

uint64_t _mlir_apfloat_fused_multiply_add(int32_t format, uint64_t a, uint64_t b, uint64_t c) {
  return _mlir_apfloat_fused_multiply_add_rounded(format, a, b, c, ROUND_NEAREST_EVEN);
}

uint64_t _mlir_apfloat_neg(int32_t format, uint64_t a) { return (uint64_t)float_neg(format_of(format), a, NO_STATUS); }
uint64_t _mlir_apfloat_abs(int32_t format, uint64_t a) { return (uint64_t)float_abs(format_of(format), a); }

uint64_t _mlir_apfloat_flush_denormals(int32_t format, uint64_t a) {
  return (uint64_t)float_flush_denormals(format_of(format), a);
}

int8_t _mlir_apfloat_compare(int32_t format, uint64_t a, uint64_t b) {
  return (int8_t)float_compare(format_of(format), a, b);
}

bool _mlir_apfloat_isnan(int32_t format, uint64_t a) { return float_is_nan(format_of(format), a); }
bool _mlir_apfloat_isinfinite(int32_t format, uint64_t a) { return float_is_infinite(format_of(format), a); }
bool _mlir_apfloat_isfinite(int32_t format, uint64_t a) { return float_is_finite(format_of(format), a); }
bool _mlir_apfloat_isnormal(int32_t format, uint64_t a) { return float_classify(format_of(format), a) == FLOAT_NORMAL; }

uint64_t _mlir_apfloat_convert_rounded(int32_t from, int32_t to, uint64_t a, int32_t rounding) {
  return (uint64_t)float_convert(format_of(from), format_of(to), a, rounding_of(rounding), NO_STATUS);
}

uint64_t _mlir_apfloat_convert(int32_t from, int32_t to, uint64_t a) {
  return _mlir_apfloat_convert_rounded(from, to, a, ROUND_NEAREST_EVEN);
}

static uint64_t to_integer(int32_t format, int32_t width, bool is_unsigned, uint64_t a, Rounding rounding) {
  uint64_t result = 0;
  float_to_integer(format_of(format), a, &result, width_of(width), !is_unsigned, rounding, NO_STATUS);
  return result;
}

uint64_t _mlir_apfloat_convert_to_int(int32_t format, int32_t width, bool is_unsigned, uint64_t a) {
  return to_integer(format, width, is_unsigned, a, ROUND_NEAREST_EVEN);
}

uint64_t _mlir_apfloat_truncate_to_int(int32_t format, int32_t width, bool is_unsigned, uint64_t a) {
  return to_integer(format, width, is_unsigned, a, ROUND_TOWARD_ZERO);
}

uint64_t _mlir_apfloat_convert_from_int(int32_t format, int32_t width, bool is_unsigned, uint64_t a) {
  return (uint64_t)float_from_integer(format_of(format), &a, width_of(width), !is_unsigned, ROUND_NEAREST_EVEN,
                                      NO_STATUS);
}

// NOLINTEND(bugprone-reserved-identifier)

void printApFloat(int32_t format, uint64_t a) { printf("%g", float_to_double(format_of(format), a)); }
