// The software floats that code lowered by --convert-arith-to-apfloat and --convert-math-to-apfloat calls: all of
// MLIR's libmlir_apfloat_wrappers, and the entry points that the ops' true meanings need besides.
//
// `format` is a number of LLVM 22's APFloat::Semantics, of at most 64 bits; any other aborts the program.
// A float is its bit pattern, zero-extended. `rounding` is numbered as arith's rounding modes; without it, results are
// rounded to nearest-even. Where the format lacks the result (poison), the bits are unspecified.
#pragma once
#include <stdbool.h>
#include <stdint.h>

// NOLINTBEGIN(bugprone-reserved-identifier): MLIR chose the names.
#pragma GCC visibility push(default)

uint64_t _mlir_apfloat_add(int32_t format, uint64_t a, uint64_t b);
uint64_t _mlir_apfloat_subtract(int32_t format, uint64_t a, uint64_t b);
uint64_t _mlir_apfloat_multiply(int32_t format, uint64_t a, uint64_t b);
uint64_t _mlir_apfloat_divide(int32_t format, uint64_t a, uint64_t b);
// IEEE 754's remainder, whose quotient is rounded to nearest.
int64_t _mlir_apfloat_remainder(int32_t format, uint64_t a, uint64_t b);
uint64_t _mlir_apfloat_fused_multiply_add(int32_t format, uint64_t a, uint64_t b, uint64_t c);
uint64_t _mlir_apfloat_neg(int32_t format, uint64_t a);
uint64_t _mlir_apfloat_abs(int32_t format, uint64_t a);
uint64_t _mlir_apfloat_flush_denormals(int32_t format, uint64_t a);
uint64_t _mlir_apfloat_minimum(int32_t format, uint64_t a, uint64_t b);
uint64_t _mlir_apfloat_maximum(int32_t format, uint64_t a, uint64_t b);
uint64_t _mlir_apfloat_minnum(int32_t format, uint64_t a, uint64_t b);
uint64_t _mlir_apfloat_maxnum(int32_t format, uint64_t a, uint64_t b);
// 0 for less, 1 for equal, 2 for greater, 3 for unordered.
int8_t _mlir_apfloat_compare(int32_t format, uint64_t a, uint64_t b);
bool _mlir_apfloat_isnan(int32_t format, uint64_t a);
bool _mlir_apfloat_isinfinite(int32_t format, uint64_t a);
bool _mlir_apfloat_isfinite(int32_t format, uint64_t a);
bool _mlir_apfloat_isnormal(int32_t format, uint64_t a);
uint64_t _mlir_apfloat_convert(int32_t from, int32_t to, uint64_t a);
// Saturates, and gives 0 for a NaN. The result has `width` bits, from 1 to 64, and is zero-extended.
uint64_t _mlir_apfloat_convert_to_int(int32_t format, int32_t width, bool is_unsigned, uint64_t a);
uint64_t _mlir_apfloat_convert_from_int(int32_t format, int32_t width, bool is_unsigned, uint64_t a);
// As a double, in %g format, to stdout.
void printApFloat(int32_t format, uint64_t a);

// MLIR's library lacks the rest.

// arith.remf, whose quotient is truncated.
uint64_t _mlir_apfloat_fmod(int32_t format, uint64_t a, uint64_t b);
uint64_t _mlir_apfloat_minimumnum(int32_t format, uint64_t a, uint64_t b);
uint64_t _mlir_apfloat_maximumnum(int32_t format, uint64_t a, uint64_t b);
// arith.fptosi and arith.fptoui. Out of range, the result is unspecified.
uint64_t _mlir_apfloat_truncate_to_int(int32_t format, int32_t width, bool is_unsigned, uint64_t a);
uint64_t _mlir_apfloat_add_rounded(int32_t format, uint64_t a, uint64_t b, int32_t rounding);
uint64_t _mlir_apfloat_subtract_rounded(int32_t format, uint64_t a, uint64_t b, int32_t rounding);
uint64_t _mlir_apfloat_multiply_rounded(int32_t format, uint64_t a, uint64_t b, int32_t rounding);
uint64_t _mlir_apfloat_divide_rounded(int32_t format, uint64_t a, uint64_t b, int32_t rounding);
uint64_t _mlir_apfloat_fused_multiply_add_rounded(int32_t format, uint64_t a, uint64_t b, uint64_t c, int32_t rounding);
uint64_t _mlir_apfloat_convert_rounded(int32_t from, int32_t to, uint64_t a, int32_t rounding);

#pragma GCC visibility pop
// NOLINTEND(bugprone-reserved-identifier)
