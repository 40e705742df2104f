// Evaluates an op that has a formula, for fold.c.
#pragma once
#include "ir/body.h"

// As fold_op. Operands and results are scalars, vectors or complex numbers; an op with any other type stays.
bool fold_formula(const Body *body, Op op, const Attr *operands, Attr *results);
