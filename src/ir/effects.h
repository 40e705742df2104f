// What running an op can do besides giving its results.
#pragma once
#include "ir/body.h"

// A set of READS, ALLOCATES and WRITES, with its regions counted; 0 for a pure op. An unknown effect is all three.
uint32_t op_effects(const Body *body, Op op);
// Whether it may be erased once its results are unused.
bool op_is_removable(const Body *body, Op op);
static inline bool op_is_dead(const Body *body, Op op) { return op_is_unused(body, op) && op_is_removable(body, op); }
