// Gives ops in the order in which repeated passes over a body would come to them, without making those passes.
#pragma once
#include "ir/body.h"

// When a pass comes to an op: before its regions and after them.
typedef struct {
  uint32_t first, last;
} Span;

// Start with op_queue_clear on a zeroed one.
typedef struct {
  VEC(struct QueuedOp) heap;
  uint64_t now; // the pass, and below that the place in it
} OpQueue;

// It is then at the end of a pass.
void op_queue_clear(OpQueue *queue);
// The op is due when a pass next comes to it; or, if `is_last`, only when no other is left.
void op_queue_add(Arena *arena, OpQueue *queue, Op op, Span span, bool is_last);
// 0 if it is empty.
Op op_queue_take(OpQueue *queue);
