// Evaluates an elementwise op on one lane, or on every lane of a dense constant.
//
// A lane value is an array of words as in integer.h; a float's value is its bits. Results never overlap operands.
// Poison operands are the caller's business. Nothing here needs heap memory outside GMP and MPFR, and results neither
// depend on nor change the host's floating-point state.
#pragma once

#include "number/float/softfloat.h"
#include "number/integer/integer.h"
#include "number/lane/meaning.h"

enum {
  LANE_MAX_BITS = 65536,
  LANE_MAX_WORDS = LANE_MAX_BITS / 64,
  LANE_MAX_OPERANDS = 4,
  LANE_MAX_RESULTS = 2,
};

typedef struct {
  uint32_t width;            // of a float too
  const FloatFormat *format; // NULL for an integer
} LaneType;

static inline LaneType lane_integer(uint32_t width) { return (LaneType){width, NULL}; }
static inline LaneType lane_float(const FloatFormat *format) { return (LaneType){format->width, format}; }

static inline FloatBits lane_float_bits(const uint64_t *words, uint32_t width) {
  return width > 64 ? (FloatBits)words[1] << 64 | words[0] : words[0];
}

static inline void lane_set_float_bits(uint64_t *words, uint32_t width, FloatBits bits) {
  words[0] = (uint64_t)bits;
  if (width > 64) words[1] = (uint64_t)(bits >> 64);
}

// What an op stores beside its operands. A meaning ignores the flags that it does not read.
typedef uint16_t OpFlags;

enum {
  FLAG_REASSOC = 1 << 0,
  FLAG_NNAN = 1 << 1,
  FLAG_NINF = 1 << 2,
  FLAG_NSZ = 1 << 3,
  FLAG_ARCP = 1 << 4,
  FLAG_CONTRACT = 1 << 5,
  FLAG_AFN = 1 << 6,
  FLAGS_FAST = (1 << 7) - 1,
  FLAGS_ALGEBRA = FLAG_REASSOC | FLAG_ARCP | FLAG_CONTRACT,
  FLAGS_LICENSING = FLAGS_ALGEBRA | FLAG_AFN, // these allow rewrites, but change no op's value
  FLAG_NSW = 1 << 7,
  FLAG_NUW = 1 << 8,
  FLAG_EXACT = 1 << 9,
  FLAG_NNEG = 1 << 10,
  FLAGS_MODE_SHIFT = 11,
  FLAGS_MODE = 15 << FLAGS_MODE_SHIFT,
  FLAG_FASTMATH_GIVEN = 1 << 15, // an optional fastmath property is present; only the IR reads this
};

// The mode is a comparison's predicate; for other ops it is the Rounding plus one, or 0 if none is given. An op whose
// name implies a predicate, such as spirv.SLessThan, is MEANING_CMPI or MEANING_CMPF with that mode.
static inline unsigned flags_mode(OpFlags flags) { return ((unsigned)flags & FLAGS_MODE) >> FLAGS_MODE_SHIFT; }

static inline OpFlags flags_with_mode(OpFlags flags, unsigned mode) {
  return (OpFlags)(((unsigned)flags & ~(unsigned)FLAGS_MODE) | mode << FLAGS_MODE_SHIFT);
}

static inline Rounding flags_rounding(OpFlags flags) {
  return flags_mode(flags) ? (Rounding)(flags_mode(flags) - 1) : ROUND_NEAREST_EVEN;
}

// Both are numbered as in MLIR.
typedef enum {
  CMPI_EQ,
  CMPI_NE,
  CMPI_SLT,
  CMPI_SLE,
  CMPI_SGT,
  CMPI_SGE,
  CMPI_ULT,
  CMPI_ULE,
  CMPI_UGT,
  CMPI_UGE
} IntPredicate;

typedef enum {
  CMPF_FALSE,
  CMPF_OEQ,
  CMPF_OGT,
  CMPF_OGE,
  CMPF_OLT,
  CMPF_OLE,
  CMPF_ONE,
  CMPF_ORD,
  CMPF_UEQ,
  CMPF_UGT,
  CMPF_UGE,
  CMPF_ULT,
  CMPF_ULE,
  CMPF_UNE,
  CMPF_UNO,
  CMPF_TRUE
} FloatPredicate;

static inline bool int_predicate_is_signed(IntPredicate predicate) {
  return predicate == CMPI_SLT || predicate == CMPI_SLE || predicate == CMPI_SGT || predicate == CMPI_SGE;
}
static inline bool int_predicate_is_unsigned(IntPredicate predicate) {
  return predicate == CMPI_ULT || predicate == CMPI_ULE || predicate == CMPI_UGT || predicate == CMPI_UGE;
}

enum { INT_PREDICATE_COUNT = CMPI_UGE + 1, FLOAT_PREDICATE_COUNT = CMPF_TRUE + 1 };

// The types must be those that the meaning's row asks for. Entries past its counts are not read.
typedef struct {
  Meaning meaning;
  OpFlags flags;
  LaneType operands[LANE_MAX_OPERANDS];
  LaneType results[LANE_MAX_RESULTS];
} LaneOp;

// A set of the bits below; 0 is a defined result.
typedef unsigned LaneStatus;

enum {
  LANE_UB = 1 << 0,
  LANE_POISON = 1 << 1,      // a shift too far, fptosi out of range, a value that the float format lacks
  LANE_FLAG_POISON = 1 << 2, // poison only through nsw, nuw, exact, nneg, nnan or ninf; the plain value is written
  LANE_INEXACT = 1 << 3,     // a conversion rounded, or lost a NaN's payload or a zero's sign; never set by arithmetic
  LANE_CHOICE = 1 << 4,      // MLIR allows another result too: maxnumf on zeros, a zero under nsz
  LANE_FOLDABLE_UB = 1 << 5, // UB when run, yet MLIR folds it to the value written: remsi of the minimum by -1
  LANE_UNSUPPORTED = 1 << 6, // there is no kernel
  LANE_NO_VALUE = LANE_UB | LANE_POISON | LANE_UNSUPPORTED, // with any of these the results are unspecified
};

typedef LaneStatus LaneKernel(const LaneOp *op, const uint64_t *const operands[], uint64_t *const results[]);

// The kernel for the op's meaning, types and flags. NULL for MEANING_NONE, and for a width of 0 or over LANE_MAX_BITS.
LaneKernel *lane_kernel(const LaneOp *op);

// Picks the kernel and runs it.
LaneStatus lane_eval(const LaneOp *op, const uint64_t *const operands[], uint64_t *const results[]);

// A dense constant packs each element little-endian in this many bytes, at any alignment.
static inline size_t lane_bytes(uint32_t width) { return ((size_t)width + 7) / 8; }

// Between one packed element and words, at any width. Loading drops the bits above the width.
void lane_load(uint64_t *words, const uint8_t *bytes, uint32_t width);
void lane_store(uint8_t *bytes, const uint64_t *words, uint32_t width);

typedef struct {
  const uint8_t *data;
  size_t stride; // in bytes: lane_bytes(width), or 0 for a splat
} LaneSpan;

// Evaluates `count` lanes into packed results and returns the OR of their statuses. It may stop once a lane has no
// value. For speed it may leave out LANE_FLAG_POISON and LANE_CHOICE, and LANE_INEXACT except from float to float.
LaneStatus lanes_map(const LaneOp *op, size_t count, const LaneSpan operands[], uint8_t *const results[]);
