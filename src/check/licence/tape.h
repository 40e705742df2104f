// Expressions written out as straight-line steps on lanes, to be run in floating point (here) or over the reals
// (reals.h). Unlike the machine, a run remembers which values an overflow or underflow had a part in.
#pragma once
#include "check/licence/graph.h"

typedef struct {
  LaneType type;
  Part part;
  bool computed;
  bool written; // a constant of the program's, and not of an op's formula
  bool rounded; // a constant of AFTER's that may stand for a real number near it
} TapeLane;

typedef struct {
  LaneOp op;
  uint32_t in[LANE_MAX_OPERANDS], out[LANE_MAX_RESULTS];
} TapeStep;

// A Symbol's id is its place in `lanes`.
typedef struct {
  Algebra algebra; // first, so that it leads back to the tape
  Arena *arena;
  VEC(TapeLane) lanes;
  VEC(TapeStep) steps;
} Tape;

static inline FloatBits part_bits(const Part *part) { return lane_float_bits(part->words, 64 * PART_WORDS); }
static inline Part *tape_part(const Tape *tape, Symbol symbol) { return &tape->lanes.items[symbol.id].part; }

Tape tape_new(Arena *arena);
// New lanes for a value of the expression's type, which the caller sets before a run.
Symbols tape_parts(Tape *tape, const Expr *expr);
// Appends the steps of a computed expression's op, without the `ignored` flags.
Symbols tape_apply(Tape *tape, const Expr *expr, const Symbols *operands, OpFlags ignored);
// A square root is exact alone, but not `in_formula`.
bool tape_calls_library(const Tape *tape, bool in_formula);
// Returns false if a step had undefined behaviour.
bool tape_run(Tape *tape);

// Two expressions on one tape, over the same variables.
typedef struct {
  const Expr *expr;
  Symbols lanes;
} Leaf;

typedef struct {
  Tape tape;
  const Expr *root;
  Symbols before, after;
  Symbols *root_operands;
  VEC(Leaf) variables, lists; // the lists are literals whose elements differ
  uint32_t before_constants;
  uint32_t inversions; // BEFORE's divisions by a constant that arcp lets become products
  uint64_t longest_list;
} Pair;

// Takes apart the expressions whose structures are in `inner`; the others are constants or variables.
Pair *pair_on_tape(Arena *arena, const Expr *before, const Expr *after, const NumberTable *inner);
// Likewise, but each constant with the value of `varied`, if that is not NULL, is one variable.
Pair *pair_with_variable(Arena *arena, const Expr *before, const Expr *after, const NumberTable *inner,
                         const Expr *varied);
// Gives each list the value of one of its elements.
void pair_choose_element(Pair *pair, uint64_t element);
