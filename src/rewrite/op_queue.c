// A binary heap, by the time at which each op is due.
#include "rewrite/op_queue.h"

typedef struct QueuedOp {
  uint64_t due;
  Op op;
} QueuedOp;

#define PASS ((uint64_t)1 << 32)
#define LAST_PASS (UINT32_MAX * PASS)

static bool is_earlier(QueuedOp a, QueuedOp b) { return a.due != b.due ? a.due < b.due : a.op < b.op; }

void op_queue_clear(OpQueue *queue) {
  queue->heap.count = 0;
  queue->now = PASS - 1;
}

static uint64_t next_visit(uint64_t now, Span span) {
  uint64_t place = now % PASS, pass = now - place;
  return pass + (span.first > place ? span.first : span.last > place ? span.last : PASS + span.first);
}

void op_queue_add(Arena *arena, OpQueue *queue, Op op, Span span, bool is_last) {
  QueuedOp entry = {is_last ? LAST_PASS + span.last : next_visit(queue->now, span), op};
  size_t at = queue->heap.count;
  VEC_PUSH(arena, queue->heap, entry);
  QueuedOp *heap = queue->heap.items;
  for (; at && is_earlier(entry, heap[(at - 1) / 2]); at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
  heap[at] = entry;
}

Op op_queue_take(OpQueue *queue) {
  if (!queue->heap.count) return 0;
  QueuedOp *heap = queue->heap.items, first = heap[0], moved = heap[--queue->heap.count];
  size_t at = 0;
  for (size_t child = 1; child < queue->heap.count; at = child, child = 2 * at + 1) {
    if (child + 1 < queue->heap.count && is_earlier(heap[child + 1], heap[child])) child++;
    if (!is_earlier(heap[child], moved)) break;
    heap[at] = heap[child];
  }
  heap[at] = moved;
  if (first.due < LAST_PASS) queue->now = first.due;
  return first.op;
}
