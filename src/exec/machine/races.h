// Finds races between the iterations of parallel loops, which run one after another. A clock ticks at each iteration,
// and an earlier access is concurrent with the present one if it falls in an earlier iteration of a loop in progress.
#pragma once
#include "exec/machine/heap.h"

typedef struct {
  uint64_t first_tick, tick; // of its first iteration, and of the present one
  uint32_t older_buffers;    // how many there were when that began
  const char *reason;
} ParallelLoop;

// A zeroed one has no loop in progress. The clock never goes back, so stamps need no clearing.
typedef struct {
  ParallelLoop *loops; // the outermost first
  uint32_t depth, capacity;
  uint64_t clock;
} Races;

// Carries out a DO_PARALLEL.
void races_step(Races *races, const Heap *heap, const Instruction *at);
// Notes an access to a live buffer, inside a parallel loop. Returns the reason if it is a race.
const char *races_touch(const Races *races, const Heap *heap, HeapBuffer *buffer, WordRange range, bool plain_write);
