// Names every distinct function that an elementwise op computes on one lane. An op's row names its meaning, and the
// constant folder, the rule language and the interpreter all go by it; lane.h evaluates it.
//
// Each row is X(NAME, name as text, operand count, result count). Operands are a, b, c, d and w is a's width. Operands
// and results have a's type unless the row says otherwise. Integer results wrap. Flags in brackets are read.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// clang-format off
#define INTEGER_MEANINGS(X)                                                                                            \
  X(ADD, "add", 2, 1)                       /* [nsw nuw] */                                                            \
  X(SUB, "sub", 2, 1)                       /* [nsw nuw] */                                                            \
  X(MUL, "mul", 2, 1)                       /* [nsw nuw] */                                                            \
  X(NEG, "neg", 1, 1)                                                                                                  \
  X(ABS, "abs", 1, 1)                                                                                                  \
  /* A zero divisor is UB, and so is the signed minimum over -1. */                                                    \
  X(DIVS, "divs", 2, 1)                     /* [exact] */                                                              \
  X(DIVU, "divu", 2, 1)                     /* [exact] */                                                              \
  X(CEILDIVS, "ceildivs", 2, 1)                                                                                        \
  X(CEILDIVU, "ceildivu", 2, 1)                                                                                        \
  X(FLOORDIVS, "floordivs", 2, 1)                                                                                      \
  X(REMS, "rems", 2, 1)                     /* a's sign; the minimum over -1 is 0 with LANE_FOLDABLE_UB */             \
  X(REMS_STRICT, "rems_strict", 2, 1)       /* spirv.SRem: that case is plain UB */                                    \
  X(MODS, "mods", 2, 1)                     /* spirv.SMod: b's sign */                                                 \
  X(REMU, "remu", 2, 1)                                                                                                \
  X(POWI, "powi", 2, 1)                     /* math.ipowi: b is signed; 0 to a negative power is UB */                 \
  X(AND, "and", 2, 1)                                                                                                  \
  X(OR, "or", 2, 1)                                                                                                    \
  X(XOR, "xor", 2, 1)                                                                                                  \
  X(NOT, "not", 1, 1)                                                                                                  \
  /* The amount is unsigned and has any width; w or more is poison. */                                                 \
  X(SHL, "shl", 2, 1)                       /* [nsw nuw] */                                                            \
  X(SHRS, "shrs", 2, 1)                     /* [exact] */                                                              \
  X(SHRU, "shru", 2, 1)                     /* [exact] */                                                              \
  X(MAXS, "maxs", 2, 1)                                                                                                \
  X(MAXU, "maxu", 2, 1)                                                                                                \
  X(MINS, "mins", 2, 1)                                                                                                \
  X(MINU, "minu", 2, 1)                                                                                                \
  X(CMPI, "cmpi", 2, 1)                     /* [mode: IntPredicate] gives i1 */                                        \
  X(ADD_CARRY, "add_carry", 2, 2)           /* the sum, and a carry of 0 or 1 in any width */                          \
  X(SUB_BORROW, "sub_borrow", 2, 2)         /* the difference, and a borrow likewise */                                \
  X(MULS_EXTENDED, "muls_extended", 2, 2)   /* the low and high halves */                                              \
  X(MULU_EXTENDED, "mulu_extended", 2, 2)                                                                              \
  X(CTLZ, "ctlz", 1, 1)                     /* w for 0 */                                                              \
  X(CTTZ, "cttz", 1, 1)                     /* w for 0 */                                                              \
  X(CTPOP, "ctpop", 1, 1)                                                                                              \
  X(BIT_REVERSE, "bit_reverse", 1, 1)                                                                                  \
  /* The last two operands are an offset and a count, unsigned and of any width; a sum over w is poison. */            \
  X(FIELD_INSERT, "field_insert", 4, 1)     /* b's low bits into a */                                                  \
  X(FIELD_EXTRACTS, "field_extracts", 3, 1)                                                                            \
  X(FIELD_EXTRACTU, "field_extractu", 3, 1)                                                                            \
  X(CASTS, "casts", 1, 1)                   /* to any width, by sign extension or truncation */                        \
  X(CASTU, "castu", 1, 1)                   /* [nneg] to any width, by zero extension or truncation */                 \
  X(TRUNCI, "trunci", 1, 1)                 /* [nsw nuw] to a smaller width */                                         \
  /* These two move bits, and take floats too. */                                                                      \
  X(BITCAST, "bitcast", 1, 1)               /* to any type of the same width */                                        \
  X(SELECT, "select", 3, 1)                 /* a ? b : c, where a is i1 */

// All read nnan, ninf and nsz. [mode] is a rounding mode, and nearest-even if none is given.
#define FLOAT_MEANINGS(X)                                                                                              \
  X(ADDF, "addf", 2, 1)                     /* [mode] */                                                               \
  X(SUBF, "subf", 2, 1)                     /* [mode] */                                                               \
  X(MULF, "mulf", 2, 1)                     /* [mode] */                                                               \
  X(DIVF, "divf", 2, 1)                     /* [mode] */                                                               \
  X(REMF, "remf", 2, 1)                     /* C's fmod: a's sign */                                                   \
  X(DIVF_STRICT, "divf_strict", 2, 1)       /* spirv.FDiv: a zero divisor is poison */                                 \
  X(REMF_STRICT, "remf_strict", 2, 1)       /* spirv.FRem: likewise */                                                 \
  X(MODF, "modf", 2, 1)                     /* spirv.FMod: likewise, with b's sign */                                  \
  X(FMA, "fma", 3, 1)                       /* [mode] */                                                               \
  X(NEGF, "negf", 1, 1)                                                                                                \
  X(ABSF, "absf", 1, 1)                                                                                                \
  X(COPYSIGN, "copysign", 2, 1)                                                                                        \
  X(FLUSH_DENORMALS, "flush_denormals", 1, 1)                                                                          \
  X(MAXIMUMF, "maximumf", 2, 1)                                                                                        \
  X(MINIMUMF, "minimumf", 2, 1)                                                                                        \
  X(MAXNUMF, "maxnumf", 2, 1)               /* a choice on zeros of opposite sign and on a signalling NaN */           \
  X(MINNUMF, "minnumf", 2, 1)                                                                                          \
  X(MAXIMUMNUMF, "maximumnumf", 2, 1)                                                                                  \
  X(MINIMUMNUMF, "minimumnumf", 2, 1)                                                                                  \
  X(CLAMPF, "clampf", 3, 1)                 /* maximumf(minimumf(a, c), b); poison if b > c */                         \
  X(CEIL, "ceil", 1, 1)                                                                                                \
  X(FLOOR, "floor", 1, 1)                                                                                              \
  X(ROUND, "round", 1, 1)                                                                                              \
  X(ROUNDEVEN, "roundeven", 1, 1)                                                                                      \
  X(TRUNC, "trunc", 1, 1)                   /* math.trunc: toward zero, to an integral value */                        \
  X(SQRT, "sqrt", 1, 1)                                                                                                \
  /* These give i1. */                                                                                                 \
  X(CMPF, "cmpf", 2, 1)                     /* [mode: FloatPredicate] */                                               \
  X(ISNAN, "isnan", 1, 1)                                                                                              \
  X(ISINF, "isinf", 1, 1)                                                                                              \
  X(ISFINITE, "isfinite", 1, 1)                                                                                        \
  X(ISNORMAL, "isnormal", 1, 1)                                                                                        \
  /* Conversions; each type is free. */                                                                                \
  X(CONVERTF, "convertf", 1, 1)             /* [mode] also extf, truncf and spirv.FConvert */                          \
  X(SITOFP, "sitofp", 1, 1)                                                                                            \
  X(UITOFP, "uitofp", 1, 1)                 /* [nneg] */                                                               \
  X(FPTOSI, "fptosi", 1, 1)                 /* toward zero; NaN or out of range is poison */                           \
  X(FPTOUI, "fptoui", 1, 1)                                                                                            \
  X(SCALING_EXTF, "scaling_extf", 2, 1)     /* a * b in the result type, with b first rounded to f8E8M0FNU */          \
  X(SCALING_TRUNCF, "scaling_truncf", 2, 1) /* [mode] a / b in a's type, with b likewise; then converted */            \
  /* Library functions, correctly rounded but for fpowi. */                                                            \
  X(FPOWI, "fpowi", 2, 1)                   /* b is a signed integer; binary powering, each step rounded */            \
  X(POWF, "powf", 2, 1)                                                                                                \
  X(ATAN2, "atan2", 2, 1)                                                                                              \
  X(SINCOS, "sincos", 1, 2)                                                                                            \
  X(SIN, "sin", 1, 1)                                                                                                  \
  X(COS, "cos", 1, 1)                                                                                                  \
  X(TAN, "tan", 1, 1)                                                                                                  \
  X(ASIN, "asin", 1, 1)                                                                                                \
  X(ACOS, "acos", 1, 1)                                                                                                \
  X(ATAN, "atan", 1, 1)                                                                                                \
  X(SINH, "sinh", 1, 1)                                                                                                \
  X(COSH, "cosh", 1, 1)                                                                                                \
  X(TANH, "tanh", 1, 1)                                                                                                \
  X(ASINH, "asinh", 1, 1)                                                                                              \
  X(ACOSH, "acosh", 1, 1)                                                                                              \
  X(ATANH, "atanh", 1, 1)                                                                                              \
  X(EXP, "exp", 1, 1)                                                                                                  \
  X(EXP2, "exp2", 1, 1)                                                                                                \
  X(EXPM1, "expm1", 1, 1)                                                                                              \
  X(LOG, "log", 1, 1)                                                                                                  \
  X(LOG2, "log2", 1, 1)                                                                                                \
  X(LOG10, "log10", 1, 1)                                                                                              \
  X(LOG1P, "log1p", 1, 1)                                                                                              \
  X(ERF, "erf", 1, 1)                                                                                                  \
  X(ERFC, "erfc", 1, 1)                                                                                                \
  X(CBRT, "cbrt", 1, 1)                                                                                                \
  X(RSQRT, "rsqrt", 1, 1)

// Floats again, for SPIR-V: correctly rounded, and reading no flags. n is a signed integer of at most 64 bits.
#define EXTENDED_MEANINGS(X)                                                                                           \
  X(EXP10, "exp10", 1, 1)                                                                                              \
  X(HYPOT, "hypot", 2, 1)                                                                                              \
  X(LDEXP, "ldexp", 2, 1)                   /* a * 2^n, where b is n */                                                \
  X(POWN, "pown", 2, 1)                     /* a^n */                                                                  \
  X(ROOTN, "rootn", 2, 1)                   /* a^(1/n) */                                                              \
  X(FREXP, "frexp", 1, 2)                   /* a fraction in [1/2, 1) and n; a and 0 for zero, infinity and NaN */     \
  X(EITHER, "either", 2, 1)                 /* a; a choice if b has other bits, for then b is allowed too */

#define MEANINGS(X) INTEGER_MEANINGS(X) FLOAT_MEANINGS(X) EXTENDED_MEANINGS(X)

typedef enum {
  MEANING_NONE = 0,
#define X(NAME, text, operands, results) MEANING_##NAME,
  MEANINGS(X)
#undef X
  MEANING_COUNT
} Meaning;
// clang-format on

static inline bool meaning_is_extended(Meaning meaning) { return meaning >= MEANING_EXP10; }

// The other meanings only move a NaN's bits about.
static inline bool meaning_makes_nans(Meaning meaning) {
  return meaning >= MEANING_ADDF && meaning != MEANING_NEGF && meaning != MEANING_ABSF && meaning != MEANING_COPYSIGN &&
         meaning != MEANING_FLUSH_DENORMALS && meaning != MEANING_EITHER;
}

static inline bool meaning_may_be_ub(Meaning meaning) { return meaning >= MEANING_DIVS && meaning <= MEANING_POWI; }

// Whether a float meaning's second operand is an integer.
static inline bool meaning_takes_exponent(Meaning meaning) {
  return meaning == MEANING_FPOWI || (meaning >= MEANING_LDEXP && meaning <= MEANING_ROOTN);
}

static inline bool meaning_is_division(Meaning meaning) { return meaning >= MEANING_DIVS && meaning <= MEANING_REMU; }

// Whether the signed minimum over -1 is UB.
static inline bool meaning_is_signed_division(Meaning meaning) {
  return meaning_is_division(meaning) && meaning != MEANING_DIVU && meaning != MEANING_CEILDIVU &&
         meaning != MEANING_REMU;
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

typedef struct {
  const char *name;
  uint8_t operand_count;
  uint8_t result_count;
} MeaningInfo;

extern const MeaningInfo meaning_info[MEANING_COUNT];
