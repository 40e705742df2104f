// A machine's buffers. A freed one keeps its number, so that a late use is seen for what it is.
#pragma once
#include "exec/program.h"

typedef struct {
  uint64_t *words; // NULL once it is freed, and in a view
  union {
    struct {
      uint32_t size, count;
      uint32_t older; // of one that lives UNTIL_RETURN or UNTIL_UNUSED: the one before it with that lifetime
    };
    struct {
      uint32_t seen, first_byte, lane_width; // of a view, which DO_VIEW makes. What it sees is not a view
    };
  };
  uint8_t lifetime;
  bool is_view : 1, constant : 1, in_use : 1;
  bool written;
} HeapBuffer;

// A zeroed Heap is empty.
typedef struct {
  HeapBuffer *buffers; // buffer n is at n - 1
  uint32_t count, capacity;
  uint32_t newest_local, newest_tensor;
  uint64_t words_used; // by the live buffers and the table
} Heap;

// A buffer of poison; 0 if it would pass MAX_BUFFER_WORDS.
uint32_t heap_allocate(Heap *heap, uint32_t element_size, uint64_t count, Lifetime lifetime);
// A view of a live buffer of i8; 0 likewise.
uint32_t heap_view(Heap *heap, uint32_t bytes, uint64_t first_byte, LaneType lane);
void heap_release(Heap *heap, HeapBuffer *buffer);
// Frees the buffers that live UNTIL_RETURN and came after `kept`.
void heap_release_locals(Heap *heap, uint32_t kept);
// Frees the buffers that live UNTIL_UNUSED and are not marked `in_use`, and takes the mark off the rest.
void heap_release_unused(Heap *heap);
// Forgets all but the first `kept` buffers.
void heap_truncate(Heap *heap, uint32_t kept);
void heap_free(Heap *heap);

// NULL if there never was one.
static inline HeapBuffer *heap_buffer(const Heap *heap, uint64_t number) {
  return number - 1 < heap->count ? &heap->buffers[number - 1] : NULL;
}

// The buffer that has the words.
static inline HeapBuffer *heap_storage(const Heap *heap, HeapBuffer *buffer) {
  return UNLIKELY(buffer->is_view) ? heap_buffer(heap, buffer->seen) : buffer;
}

// The words that a live view would have, if it were a buffer of its lanes.
uint64_t heap_view_size(const Heap *heap, const HeapBuffer *view);
// Loads or stores `size` of those words, from `first` on. A lane is poison if any of its bytes is.
void heap_view_access(const Heap *heap, const HeapBuffer *view, uint64_t first, uint64_t size, uint64_t *words,
                      bool is_store);
