// Evaluates an op whose operands are constants. It reads the IR and changes none of it, so the operands may as well
// be constants that an analysis has found.
//
// Flags that only add poison are ignored. Nothing folds if any lane is undefined or poison, and a splat stays one.
#pragma once
#include "ir/body.h"

// A row's `evaluate` is not subject to it, nor is an op that only moves lanes.
typedef struct {
  uint16_t limits; // a set of FoldLimit for every op; 0 for what each row says
} FoldPolicy;
extern const FoldPolicy canonical_folds;

// operands[i] is NULL where it is not constant. Returns true with each of the op's results set. A large dense result
// has no holder yet (dense.h).
bool fold_op(const FoldPolicy *policy, const Body *body, Op op, const Attr *operands, Attr *results);
// Whether what fold_op gave is right too where an index has only `width` bits.
bool fold_holds_at_width(const Body *body, Op op, const Attr *operands, const Attr *results, uint32_t width);

// As fold_op, for a meaning apart from any op, with no limit. Every operand is a constant.
bool fold_meaning(Context *context, Meaning meaning, const Attr *operands, const Type *result_types, Attr *results);
