// Names every distinct function that an elementwise op computes on one lane. An op's row names its meaning, and the
// constant folder, the rule language and the interpreter all go by it; lane.h evaluates it.
//
// Each row is X(NAME, name as text, operand count, result count, traits). Operands are a, b, c, d and w is a's width.
// Operands and results have a's type unless the row says otherwise. Integer results wrap. Flags in brackets are read.
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
  SIGNED_DIVISION = 1 << 0, // a zero divisor is UB, and so is the minimum over -1
  UNSIGNED_DIVISION = 1 << 1,
  INTEGER_POWER = 1 << 2,
  SHIFT = 1 << 3,
  BIT_FIELD = 1 << 4,
  TEST = 1 << 5,            // gives an i1
  STRICT_DIVISION = 1 << 6, // of floats, where a zero divisor is poison
  KEEPS_NANS = 1 << 7,      // only moves a NaN's bits about
  TAKES_EXPONENT = 1 << 8,  // its second operand is an integer
  LIBRARY_FUNCTION = 1 << 9,
  ON_FLOATS = 1 << 10, // these two follow from the list that it is in
  EXTENDED = 1 << 11,
} MeaningTrait;

// clang-format off
#define INTEGER_MEANINGS(X)                                                                                            \
  X(ADD, "add", 2, 1, 0)                            /* [nsw nuw] */                                                    \
  X(SUB, "sub", 2, 1, 0)                            /* [nsw nuw] */                                                    \
  X(MUL, "mul", 2, 1, 0)                            /* [nsw nuw] */                                                    \
  X(NEG, "neg", 1, 1, 0)                                                                                               \
  X(ABS, "abs", 1, 1, 0)                                                                                               \
  /* A zero divisor is UB, and so is the signed minimum over -1. */                                                    \
  X(DIVS, "divs", 2, 1, SIGNED_DIVISION)            /* [exact] */                                                      \
  X(DIVU, "divu", 2, 1, UNSIGNED_DIVISION)          /* [exact] */                                                      \
  X(CEILDIVS, "ceildivs", 2, 1, SIGNED_DIVISION)                                                                       \
  X(CEILDIVU, "ceildivu", 2, 1, UNSIGNED_DIVISION)                                                                     \
  X(FLOORDIVS, "floordivs", 2, 1, SIGNED_DIVISION)                                                                     \
  X(REMS, "rems", 2, 1, SIGNED_DIVISION)            /* a's sign; the minimum over -1 is 0 with LANE_FOLDABLE_UB */     \
  X(REMS_STRICT, "rems_strict", 2, 1, SIGNED_DIVISION) /* spirv.SRem: that case is plain UB */                         \
  X(MODS, "mods", 2, 1, SIGNED_DIVISION)            /* spirv.SMod: b's sign */                                         \
  X(REMU, "remu", 2, 1, UNSIGNED_DIVISION)                                                                             \
  X(POWI, "powi", 2, 1, INTEGER_POWER)              /* math.ipowi: b is signed; 0 to a negative power is UB */         \
  X(AND, "and", 2, 1, 0)                                                                                               \
  X(OR, "or", 2, 1, 0)                                                                                                 \
  X(XOR, "xor", 2, 1, 0)                                                                                               \
  X(NOT, "not", 1, 1, 0)                                                                                               \
  /* The amount is unsigned and has any width; w or more is poison. */                                                 \
  X(SHL, "shl", 2, 1, SHIFT)                        /* [nsw nuw] */                                                    \
  X(SHRS, "shrs", 2, 1, SHIFT)                      /* [exact] */                                                      \
  X(SHRU, "shru", 2, 1, SHIFT)                      /* [exact] */                                                      \
  X(MAXS, "maxs", 2, 1, 0)                                                                                             \
  X(MAXU, "maxu", 2, 1, 0)                                                                                             \
  X(MINS, "mins", 2, 1, 0)                                                                                             \
  X(MINU, "minu", 2, 1, 0)                                                                                             \
  X(CMPI, "cmpi", 2, 1, TEST)                       /* [mode: IntPredicate] gives i1 */                                \
  X(ADD_CARRY, "add_carry", 2, 2, 0)                /* the sum, and a carry of 0 or 1 in any width */                  \
  X(SUB_BORROW, "sub_borrow", 2, 2, 0)              /* the difference, and a borrow likewise */                        \
  X(MULS_EXTENDED, "muls_extended", 2, 2, 0)        /* the low and high halves */                                      \
  X(MULU_EXTENDED, "mulu_extended", 2, 2, 0)                                                                           \
  X(CTLZ, "ctlz", 1, 1, 0)                          /* w for 0 */                                                      \
  X(CTTZ, "cttz", 1, 1, 0)                          /* w for 0 */                                                      \
  X(CTPOP, "ctpop", 1, 1, 0)                                                                                           \
  X(BIT_REVERSE, "bit_reverse", 1, 1, 0)                                                                               \
  /* The last two operands are an offset and a count, unsigned and of any width; a sum over w is poison. */            \
  X(FIELD_INSERT, "field_insert", 4, 1, BIT_FIELD)  /* b's low bits into a */                                          \
  X(FIELD_EXTRACTS, "field_extracts", 3, 1, BIT_FIELD)                                                                 \
  X(FIELD_EXTRACTU, "field_extractu", 3, 1, BIT_FIELD)                                                                 \
  X(CASTS, "casts", 1, 1, 0)                        /* to any width, by sign extension or truncation */                \
  X(CASTU, "castu", 1, 1, 0)                        /* [nneg] to any width, by zero extension or truncation */         \
  X(TRUNCI, "trunci", 1, 1, 0)                      /* [nsw nuw] to a smaller width */                                 \
  /* These two move bits, and take floats too. */                                                                      \
  X(BITCAST, "bitcast", 1, 1, 0)                    /* to any type of the same width */                                \
  X(SELECT, "select", 3, 1, 0)                      /* a ? b : c, where a is i1 */

// All read nnan, ninf and nsz. [mode] is a rounding mode, and nearest-even if none is given.
#define FLOAT_MEANINGS(X)                                                                                              \
  X(ADDF, "addf", 2, 1, 0)                          /* [mode] */                                                       \
  X(SUBF, "subf", 2, 1, 0)                          /* [mode] */                                                       \
  X(MULF, "mulf", 2, 1, 0)                          /* [mode] */                                                       \
  X(DIVF, "divf", 2, 1, 0)                          /* [mode] */                                                       \
  X(REMF, "remf", 2, 1, 0)                          /* C's fmod: a's sign */                                           \
  X(DIVF_STRICT, "divf_strict", 2, 1, STRICT_DIVISION) /* spirv.FDiv: a zero divisor is poison */                      \
  X(REMF_STRICT, "remf_strict", 2, 1, STRICT_DIVISION) /* spirv.FRem: likewise */                                      \
  X(MODF, "modf", 2, 1, STRICT_DIVISION)            /* spirv.FMod: likewise, with b's sign */                          \
  X(FMA, "fma", 3, 1, 0)                            /* [mode] */                                                       \
  X(NEGF, "negf", 1, 1, KEEPS_NANS)                                                                                    \
  X(ABSF, "absf", 1, 1, KEEPS_NANS)                                                                                    \
  X(COPYSIGN, "copysign", 2, 1, KEEPS_NANS)                                                                            \
  X(FLUSH_DENORMALS, "flush_denormals", 1, 1, KEEPS_NANS)                                                              \
  X(MAXIMUMF, "maximumf", 2, 1, 0)                                                                                     \
  X(MINIMUMF, "minimumf", 2, 1, 0)                                                                                     \
  X(MAXNUMF, "maxnumf", 2, 1, 0)                    /* a choice on zeros of opposite sign and on a signalling NaN */   \
  X(MINNUMF, "minnumf", 2, 1, 0)                                                                                       \
  X(MAXIMUMNUMF, "maximumnumf", 2, 1, 0)                                                                               \
  X(MINIMUMNUMF, "minimumnumf", 2, 1, 0)                                                                               \
  X(CLAMPF, "clampf", 3, 1, 0)                      /* maximumf(minimumf(a, c), b); poison if b > c */                 \
  X(CEIL, "ceil", 1, 1, 0)                                                                                             \
  X(FLOOR, "floor", 1, 1, 0)                                                                                           \
  X(ROUND, "round", 1, 1, 0)                                                                                           \
  X(ROUNDEVEN, "roundeven", 1, 1, 0)                                                                                   \
  X(TRUNC, "trunc", 1, 1, 0)                        /* math.trunc: toward zero, to an integral value */                \
  X(SQRT, "sqrt", 1, 1, 0)                                                                                             \
  /* These give i1. */                                                                                                 \
  X(CMPF, "cmpf", 2, 1, TEST)                       /* [mode: FloatPredicate] */                                       \
  X(ISNAN, "isnan", 1, 1, TEST)                                                                                        \
  X(ISINF, "isinf", 1, 1, TEST)                                                                                        \
  X(ISFINITE, "isfinite", 1, 1, TEST)                                                                                  \
  X(ISNORMAL, "isnormal", 1, 1, TEST)                                                                                  \
  /* Conversions; each type is free. */                                                                                \
  X(CONVERTF, "convertf", 1, 1, 0)                  /* [mode] also extf, truncf and spirv.FConvert */                  \
  X(SITOFP, "sitofp", 1, 1, 0)                                                                                         \
  X(UITOFP, "uitofp", 1, 1, 0)                      /* [nneg] */                                                       \
  X(FPTOSI, "fptosi", 1, 1, 0)                      /* toward zero; NaN or out of range is poison */                   \
  X(FPTOUI, "fptoui", 1, 1, 0)                                                                                         \
  X(SCALING_EXTF, "scaling_extf", 2, 1, 0)          /* a * b in the result type, with b first rounded to f8E8M0FNU */  \
  X(SCALING_TRUNCF, "scaling_truncf", 2, 1, 0)      /* [mode] a / b in a's type, with b likewise; then converted */    \
  /* Library functions, correctly rounded but for fpowi. */                                                            \
  /* b is a signed integer; binary powering, each step rounded */                                                      \
  X(FPOWI, "fpowi", 2, 1, TAKES_EXPONENT | LIBRARY_FUNCTION)                                                           \
  X(POWF, "powf", 2, 1, LIBRARY_FUNCTION)                                                                              \
  X(ATAN2, "atan2", 2, 1, LIBRARY_FUNCTION)                                                                            \
  X(SINCOS, "sincos", 1, 2, LIBRARY_FUNCTION)                                                                          \
  X(SIN, "sin", 1, 1, LIBRARY_FUNCTION)                                                                                \
  X(COS, "cos", 1, 1, LIBRARY_FUNCTION)                                                                                \
  X(TAN, "tan", 1, 1, LIBRARY_FUNCTION)                                                                                \
  X(ASIN, "asin", 1, 1, LIBRARY_FUNCTION)                                                                              \
  X(ACOS, "acos", 1, 1, LIBRARY_FUNCTION)                                                                              \
  X(ATAN, "atan", 1, 1, LIBRARY_FUNCTION)                                                                              \
  X(SINH, "sinh", 1, 1, LIBRARY_FUNCTION)                                                                              \
  X(COSH, "cosh", 1, 1, LIBRARY_FUNCTION)                                                                              \
  X(TANH, "tanh", 1, 1, LIBRARY_FUNCTION)                                                                              \
  X(ASINH, "asinh", 1, 1, LIBRARY_FUNCTION)                                                                            \
  X(ACOSH, "acosh", 1, 1, LIBRARY_FUNCTION)                                                                            \
  X(ATANH, "atanh", 1, 1, LIBRARY_FUNCTION)                                                                            \
  X(EXP, "exp", 1, 1, LIBRARY_FUNCTION)                                                                                \
  X(EXP2, "exp2", 1, 1, LIBRARY_FUNCTION)                                                                              \
  X(EXPM1, "expm1", 1, 1, LIBRARY_FUNCTION)                                                                            \
  X(LOG, "log", 1, 1, LIBRARY_FUNCTION)                                                                                \
  X(LOG2, "log2", 1, 1, LIBRARY_FUNCTION)                                                                              \
  X(LOG10, "log10", 1, 1, LIBRARY_FUNCTION)                                                                            \
  X(LOG1P, "log1p", 1, 1, LIBRARY_FUNCTION)                                                                            \
  X(ERF, "erf", 1, 1, LIBRARY_FUNCTION)                                                                                \
  X(ERFC, "erfc", 1, 1, LIBRARY_FUNCTION)                                                                              \
  X(CBRT, "cbrt", 1, 1, LIBRARY_FUNCTION)                                                                              \
  X(RSQRT, "rsqrt", 1, 1, LIBRARY_FUNCTION)

// Floats again, for SPIR-V: correctly rounded, and reading no flags. n is a signed integer of at most 64 bits.
#define EXTENDED_MEANINGS(X)                                                                                           \
  X(EXP10, "exp10", 1, 1, LIBRARY_FUNCTION)                                                                            \
  X(HYPOT, "hypot", 2, 1, LIBRARY_FUNCTION)                                                                            \
  X(LDEXP, "ldexp", 2, 1, TAKES_EXPONENT)           /* a * 2^n, where b is n */                                        \
  X(POWN, "pown", 2, 1, TAKES_EXPONENT | LIBRARY_FUNCTION) /* a^n */                                                   \
  X(ROOTN, "rootn", 2, 1, TAKES_EXPONENT | LIBRARY_FUNCTION) /* a^(1/n) */                                             \
  /* a fraction in [1/2, 1) and n; a and 0 for zero, infinity and NaN */                                               \
  X(FREXP, "frexp", 1, 2, 0)                                                                                           \
  X(EITHER, "either", 2, 1, KEEPS_NANS)             /* a; a choice if b has other bits, for then b is allowed too */

#define MEANINGS(X) INTEGER_MEANINGS(X) FLOAT_MEANINGS(X) EXTENDED_MEANINGS(X)

typedef enum {
  MEANING_NONE = 0,
#define X(NAME, text, operands, results, traits) MEANING_##NAME,
  MEANINGS(X)
#undef X
  MEANING_COUNT
} Meaning;
// clang-format on

typedef struct {
  const char *name;
  uint8_t operand_count;
  uint8_t result_count;
  uint16_t traits;
} MeaningInfo;

extern const MeaningInfo meaning_info[MEANING_COUNT];

static inline bool meaning_has(Meaning meaning, unsigned traits) {
  return (meaning_info[meaning].traits & traits) != 0;
}
static inline bool meaning_is_division(Meaning meaning) {
  return meaning_has(meaning, SIGNED_DIVISION | UNSIGNED_DIVISION);
}
static inline bool meaning_may_be_ub(Meaning meaning) {
  return meaning_is_division(meaning) || meaning_has(meaning, INTEGER_POWER);
}
static inline bool meaning_makes_nans(Meaning meaning) {
  return meaning_has(meaning, ON_FLOATS) && !meaning_has(meaning, KEEPS_NANS);
}

// Whether the sign of a zero in this operand can show in a result that is not zero.
static inline bool meaning_shows_zero_sign(Meaning meaning, unsigned index) {
  switch (meaning) {
  case MEANING_DIVF:
  case MEANING_COPYSIGN: return index == 1;
  case MEANING_POWF:
  case MEANING_FPOWI:
  case MEANING_RSQRT: return index == 0;
  default: return meaning == MEANING_ATAN2;
  }
}
