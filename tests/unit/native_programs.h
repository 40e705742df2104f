// Writes the functions on which native_test.c compares the interpreter with compiled code, and the harness that feeds
// them natively. Everything written is MLIR that release 22 reads, and no folder can see the value of an operand.
#pragma once
#include "number/lane/lane.h"
#include "support/buffer.h"
#include "support/memory.h"

enum { VECTOR_LANES = 4 };

typedef struct {
  const char *name, *vector_name; // the second is NULL if there are no such vectors
  unsigned kind;
  LaneType lane;
} Element;

typedef struct {
  const Element *element;
  bool vector;
} ValueType;

typedef VEC(ValueType) ValueTypes;

// How an op's result is fixed.
typedef enum {
  EXACT_OPS,   // to the bit
  LIBRARY_OPS, // to a few ULPs
  SINCOS_OP,   // likewise, but the lowering to libm refuses it
  FORMULA_OPS, // to the bit, given correctly rounded library functions
} OpFamily;

// The function @f<its index>.
typedef struct {
  const char *text;
  ValueTypes parameters, results;
  bool shows_nan_bits; // the sign or payload of a computed NaN may reach a result that is no NaN
} Subject;

// Start with `{.seed = ...}`.
typedef struct {
  uint64_t seed;
  Arena arena;
  VEC(Subject) subjects;
} Batch;

uint32_t lane_count(ValueType type);
bool is_written(const char *op_name);

// A function for each op of the family at each type.
void add_single_ops(Batch *batch, OpFamily family);
// A function of exact ops under random control flow.
void add_random_program(Batch *batch);

// The subjects, and the functions that they call.
void put_subjects(Buffer *text, const Batch *batch);
// @main, which for each subject reads a count of runs, and for each run reads the parameters' lanes and writes the
// results'. Each number is a 64-bit word of standard input or output.
void put_harness(Buffer *text, const Batch *batch);
