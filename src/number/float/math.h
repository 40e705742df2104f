// Library functions, correctly rounded to nearest-even in every format, with the special cases of C99 and IEEE 754.
// They are thread-safe and leave MPFR's exponent range and flags as they were. Status bits are as in softfloat.h.
// A domain error gives the NaN that MLIR folds to with glibc on x86-64: positive for asin and acos, else negative.
#pragma once

#include "number/float/softfloat.h"

typedef enum {
  FLOAT_SIN,
  FLOAT_COS,
  FLOAT_TAN,
  FLOAT_ASIN,
  FLOAT_ACOS,
  FLOAT_ATAN,
  FLOAT_SINH,
  FLOAT_COSH,
  FLOAT_TANH,
  FLOAT_ASINH,
  FLOAT_ACOSH,
  FLOAT_ATANH,
  FLOAT_EXP,
  FLOAT_EXP2,
  FLOAT_EXP10,
  FLOAT_EXPM1,
  FLOAT_LOG,
  FLOAT_LOG2,
  FLOAT_LOG10,
  FLOAT_LOG1P,
  FLOAT_ERF,
  FLOAT_ERFC,
  FLOAT_CBRT,
  FLOAT_RSQRT,
  FLOAT_UNARY_FUNCTION_COUNT
} FloatUnaryFunction;

typedef enum { FLOAT_POW, FLOAT_ATAN2, FLOAT_HYPOT, FLOAT_BINARY_FUNCTION_COUNT } FloatBinaryFunction;

// a^n and a^(1/n).
typedef enum { FLOAT_POWN, FLOAT_ROOTN } FloatIntegerFunction;

FloatBits float_math_unary(const FloatFormat *format, FloatUnaryFunction function, FloatBits a, unsigned *status);
FloatBits float_math_binary(const FloatFormat *format, FloatBinaryFunction function, FloatBits a, FloatBits b,
                            unsigned *status);
FloatBits float_math_integer(const FloatFormat *format, FloatIntegerFunction function, FloatBits a, int64_t n,
                             unsigned *status);

// Frees the constants and results that are cached for the calling thread. A thread that used the functions above calls
// it before it ends.
void float_math_release_thread(void);
