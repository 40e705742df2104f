// Describes the binary floating-point formats. A value is laid out as sign (if any), exponent field, fraction field.
// Code reads a descriptor's fields; it asks for a format by identity only in a fast path.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The bit pattern of a value, zero-extended.
__extension__ typedef unsigned __int128 FloatBits __attribute__((aligned(8))); // as an arena's memory is

typedef enum {
  NAN_NONE,          // every pattern is a number
  NAN_IEEE,          // the top exponent with a fraction that is not 0; quiet if the fraction's top bit is set
  NAN_ALL_ONES,      // exponent and fraction all ones, with either sign
  NAN_NEGATIVE_ZERO, // the pattern that would be -0
} NanEncoding;

typedef struct FloatFormat {
  FloatBits sign_bit; // 0 in an unsigned format
  FloatBits largest;  // the pattern of the largest finite value
  const char *name;   // as MLIR spells the type
  uint8_t name_length;
  uint8_t width;
  uint8_t precision; // significand bits, counting the leading one
  uint8_t exponent_bits;
  uint8_t fraction_bits;  // the whole field: precision - 1, or precision if the leading bit is stored
  uint8_t apfloat_number; // in LLVM 22's APFloat::Semantics; a format that 22 lacks follows its last
  NanEncoding nan_encoding;
  int32_t bias;
  int32_t min_exponent; // a normal value is 1.f * 2^e with min_exponent <= e <= max_exponent
  int32_t max_exponent;
  bool has_sign;
  bool has_zero; // and so denormals: without a zero, exponent field 0 is an ordinary binade
  bool has_negative_zero;
  bool has_infinity;
  bool has_nan;
  bool stores_leading_bit;
} FloatFormat;

typedef enum {
  FLOAT_F16,
  FLOAT_BF16,
  FLOAT_TF32,
  FLOAT_F32,
  FLOAT_F64,
  FLOAT_F80,
  FLOAT_F128,
  FLOAT_F8E5M2,
  FLOAT_F8E5M2FNUZ,
  FLOAT_F8E4M3,
  FLOAT_F8E4M3FN,
  FLOAT_F8E4M3FNUZ,
  FLOAT_F8E4M3B11FNUZ,
  FLOAT_F8E3M4,
  FLOAT_F8E8M0FNU,
  FLOAT_F6E3M2FN,
  FLOAT_F6E2M3FN,
  FLOAT_F4E2M1FN,
  FLOAT_F8E5M3FNU,
  FLOAT_FORMAT_COUNT
} FloatFormatIndex;

extern const FloatFormat float_formats[FLOAT_FORMAT_COUNT];

static inline FloatFormatIndex float_format_index(const FloatFormat *format) {
  return (FloatFormatIndex)(format - float_formats);
}

// The format with this name, or NULL. The name need not end in a NUL.
const FloatFormat *float_format_named(const char *name, size_t length);

static inline bool float_has_denormals(const FloatFormat *format) { return format->has_zero && format->precision > 1; }

// Whether `wide` has every value of `narrow`: its range and precision, and its sign, zero, -0, infinity and NaN.
bool float_embeds(const FloatFormat *narrow, const FloatFormat *wide);
