// A machine's buffers. A freed one keeps its number, so that a late use is seen for what it is.
#pragma once
#include "exec/program.h"

// When an element was last touched inside a parallel loop, and last written there without an atomic (races.h).
typedef struct {
  uint64_t touched, written;
} Stamps;

// A buffer has storage of its own, or else it sees that of another from `first` on: as it is, if it is an alias, or
// as wider lanes, if it is a view of bytes (DO_VIEW).
typedef struct {
  uint64_t *words; // NULL once it is freed, and if it sees another
  Stamps *stamps;  // for each element; NULL until they are needed
  uint64_t address;
  uint32_t size, count; // in words and in elements; a view counts lanes
  union {
    struct {
      uint32_t older; // of one that lives UNTIL_RETURN or UNTIL_UNUSED: the one before it with that lifetime
      uint32_t element_bytes;
    };
    struct {
      uint32_t first;      // a word of the storage
      uint32_t lane_width; // 0 in an alias
    };
  };
  uint32_t seen; // the buffer that has the storage, if that is another
  uint8_t lifetime;
  bool constant : 1, in_use : 1, looked_past : 1;
  bool written;
} HeapBuffer;

// A zeroed Heap is empty.
typedef struct {
  HeapBuffer *buffers; // buffer n is at n - 1
  uint32_t count, capacity;
  uint32_t newest_local, newest_tensor;
  uint64_t words_used; // by the live buffers and the table
} Heap;

typedef struct {
  Type element;
  uint64_t count;
  Lifetime lifetime;
  uint64_t alignment; // in bytes, a power of two
} Allocation;

// A buffer for the caller to fill; 0 if it would pass MAX_BUFFER_WORDS.
uint32_t heap_allocate(Heap *heap, Allocation allocation);
// A view of a live buffer of i8, and an alias of a live buffer that is no view; 0 likewise.
uint32_t heap_view(Heap *heap, uint32_t bytes, uint64_t first_byte, LaneType lane);
uint32_t heap_alias(Heap *heap, uint32_t buffer, uint64_t first_element);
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
  return UNLIKELY(buffer->seen) ? &heap->buffers[buffer->seen - 1] : buffer;
}

static inline bool heap_is_view(const HeapBuffer *buffer) { return buffer->seen && buffer->lane_width; }

// Words first..first+size of a buffer.
typedef struct {
  uint64_t first, size;
} WordRange;

// Where in its storage some words of a buffer are.
WordRange heap_stored_range(const HeapBuffer *buffer, WordRange range);
// Loads or stores words of a live buffer. A lane of a view is poison if any of its bytes is.
void heap_access(const Heap *heap, HeapBuffer *buffer, WordRange range, uint64_t *words, bool is_store);
