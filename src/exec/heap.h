// A machine's buffers. A freed one keeps its number, so that a late use is seen for what it is.
#pragma once
#include "exec/program.h"

typedef struct {
  uint64_t *words; // NULL once it is freed
  uint32_t size, count;
  uint8_t lifetime;
  bool constant, written;
  uint32_t older_local; // of one that lives UNTIL_RETURN: the one before it
} HeapBuffer;

// A zeroed Heap is empty.
typedef struct {
  HeapBuffer *buffers; // buffer n is at n - 1
  uint32_t count, capacity;
  uint32_t newest_local;
  uint64_t words_used; // by the live buffers and the table
} Heap;

// A buffer of poison; 0 if it would pass MAX_BUFFER_WORDS.
uint32_t heap_allocate(Heap *heap, uint32_t element_size, uint64_t count, Lifetime lifetime);
void heap_release(Heap *heap, HeapBuffer *buffer);
// Frees the buffers that live UNTIL_RETURN and came after `kept`.
void heap_release_locals(Heap *heap, uint32_t kept);
// Forgets all but the first `kept` buffers.
void heap_truncate(Heap *heap, uint32_t kept);
void heap_free(Heap *heap);

// NULL if there never was one.
static inline HeapBuffer *heap_buffer(const Heap *heap, uint64_t number) {
  return number - 1 < heap->count ? &heap->buffers[number - 1] : NULL;
}
