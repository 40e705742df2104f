// Folds an op that only moves lanes.
#pragma once
#include "ir/body.h"

// As fold_op, when the row's `folds` says so. It takes time in step with the results, however large the operands are.
bool fold_moves(const Body *body, Op op, const Attr *operands, Attr *results);
