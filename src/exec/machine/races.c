// Of the accesses to an element, it is enough to keep the last plain write and one other: an access that is concurrent
// with the present one stays so for at least as long as the present one does.
#include "exec/machine/races.h"

static const char race[] = "two iterations of a parallel loop touch one element, and one of them writes it";

static void enter(Races *races, const Heap *heap, const char *reason) {
  if (races->depth == races->capacity) {
    uint32_t capacity = races->capacity * 2 + 4;
    races->loops = memory_resize(races->loops, capacity * sizeof *races->loops);
    races->capacity = capacity;
  }
  races->loops[races->depth++] = (ParallelLoop){races->clock + 1, races->clock + 1, heap->count, reason};
}

void races_step(Races *races, const Heap *heap, const Instruction *at) {
  if (at->count == PARALLEL_ENTER) {
    enter(races, heap, at->reason ? at->reason : race);
  } else if (at->count == PARALLEL_NEXT) {
    races->loops[races->depth - 1].tick = ++races->clock;
    races->loops[races->depth - 1].older_buffers = heap->count;
  } else {
    races->depth--;
  }
}

// The loop that has the stamp in an earlier iteration, or NULL.
static const ParallelLoop *concurrent_loop(const Races *races, uint64_t stamp) {
  if (stamp < races->loops[0].first_tick) return NULL;
  const ParallelLoop *loop = &races->loops[races->depth - 1];
  while (stamp < loop->first_tick) loop--;
  return stamp < loop->tick ? loop : NULL;
}

const char *races_touch(const Races *races, const Heap *heap, HeapBuffer *buffer, WordRange range, bool plain_write) {
  HeapBuffer *storage = heap_storage(heap, buffer);
  bool is_private = storage >= heap->buffers + races->loops[races->depth - 1].older_buffers;
  if (is_private || storage->constant || storage->lifetime == UNTIL_UNUSED || !range.size) return NULL;
  if (!storage->stamps) storage->stamps = memory_zeroed(storage->count * sizeof *storage->stamps);
  if (buffer->seen) range = heap_stored_range(buffer, range);
  uint32_t each = storage->size / storage->count, last = (uint32_t)(range.first + range.size - 1) / each;
  for (Stamps *stamps = storage->stamps + (uint32_t)range.first / each; stamps <= storage->stamps + last; stamps++) {
    const ParallelLoop *wrote = concurrent_loop(races, stamps->written);
    const ParallelLoop *touched = concurrent_loop(races, stamps->touched);
    if (wrote) return wrote->reason;
    if (touched && plain_write) return touched->reason;
    if (!touched) stamps->touched = races->clock;
    if (plain_write) stamps->written = races->clock;
  }
  return NULL;
}
