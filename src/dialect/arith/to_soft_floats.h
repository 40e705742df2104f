// The lowering of float ops to calls of the software-float runtime.
#pragma once
#include "ir/symbols.h"
#include "rewrite/rewriter.h"

// Lowers the ops of arith, or else those of math, inside a symbol table. It may spare those that hardware computes.
void lower_to_soft_floats(Arena *scratch, const atomic_bool *cancelled, Explainer explainer, OpRef root, bool of_math,
                          bool spares_hardware);
