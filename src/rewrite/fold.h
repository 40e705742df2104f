// Evaluates an op whose operands are constants. It reads the IR and changes none of it, so the operands may as well
// be constants that an analysis has found.
//
// Flags that only add poison are ignored. Nothing folds if any lane is undefined or poison, and a splat stays one.
#pragma once
#include "ir/body.h"

// When an op's meaning is evaluated: FOLD_NUMBERS, less the cases that the limits after it take away.
typedef enum {
  FOLD_NUMBERS = 1 << 0,
  FOLD_POISON = 1 << 1, // one poison operand makes every result poison
  FOLD_IF_EXACT = 1 << 2,
  FOLD_IF_32_OR_64_BITS = 1 << 3,
  FOLD_IF_SCALAR = 1 << 4,
  FOLD_IF_UNIFORM = 1 << 5, // a scalar or a splat
  FOLD_IF_SAME_TYPES = 1 << 6,
  FOLD_IF_SIGN_CLEAR = 1 << 7,
  FOLD_IF_FROM_MINUS_ONE = 1 << 8,
  FOLD_IF_SCALE_IS_EXPONENT = 1 << 9, // the second operand's format holds only powers of two
  FOLD_FORMULA = 1 << 10, // apart from the above: an op that has a formula in place of a meaning is evaluated
} FoldLimit;

// A set of FoldLimit for each kind of op. A row's `evaluate` is not subject to it.
typedef struct {
  const uint16_t *limits;
  uint32_t count;
  uint16_t otherwise; // for the kinds from `count` on
} FoldPolicy;

// operands[i] is NULL where it is not constant. Returns true with each of the op's results set. A large dense result
// has no holder yet (dense.h).
bool fold_op(const FoldPolicy *policy, const Body *body, Op op, const Attr *operands, Attr *results);

// The same for a meaning apart from any op, with no limit. Every operand is a constant.
bool fold_meaning(Context *context, Meaning meaning, const Attr *operands, const Type *result_types, Attr *results);
