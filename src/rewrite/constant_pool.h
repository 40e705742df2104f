// Merges equal constants and hoists the others, into the order that MLIR gives them.
#pragma once
#include "ir/body.h"

// Start with `{.arena = ...}`. It knows the constants met in one pre-order walk.
typedef struct {
  Arena *arena;
  struct PooledConstant *slots;
  uint32_t count, capacity;
} ConstantPool;

// Before each walk.
void constant_pool_clear(ConstantPool *pool);

// Takes the walk's next constant, which belongs in the block `home`. If an equal one is there, `op` is replaced by it
// and erased, and the answer is false. Otherwise `op` goes to the very front, unless only constants precede it there.
bool constant_pool_add(ConstantPool *pool, Body *body, Op op, Block *home);
