// The meaning of an op that is not one lane function, such as complex.div or spirv.GL.FMix: a straight-line formula
// over lane meanings. It is written once against an Algebra, which may compute each step at once (the constant folder)
// or record it (the interpreter, and through it the solver). So a formula never looks at a value: it selects.
#pragma once
#include "number/lane/lane.h"

// A lane, as the algebra knows it.
typedef struct {
  LaneType type;
  uint32_t id;
} Symbol;

typedef struct Algebra Algebra;
struct Algebra {
  void (*apply)(Algebra *algebra, const LaneOp *op, const Symbol *operands, Symbol *results);
  // NULL words make poison.
  Symbol (*constant)(Algebra *algebra, LaneType type, const uint64_t *words);
};

// The lanes of one operand or result, in order: a complex number has two, a vector or a struct one for each leaf.
typedef struct {
  Symbol *lanes;
  uint32_t count;
} Symbols;

// `flags` are the op's. On entry each result lane has its type; the formula sets the rest.
typedef void Formula(Algebra *algebra, OpFlags flags, const Symbols *operands, const Symbols *results);
