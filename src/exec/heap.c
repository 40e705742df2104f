// Allocates and frees a machine's buffers, within one limit for all of them.
#include "exec/heap.h"
#include "exec/layout.h"
#include "exec/machine.h"
#include <stdlib.h>

enum { RECORD_WORDS = sizeof(HeapBuffer) / sizeof(uint64_t) };

uint32_t heap_allocate(Heap *heap, uint32_t element_size, uint64_t count, Lifetime lifetime) {
  uint64_t size = element_size * count;
  if (count > MAX_BUFFER_WORDS || heap->words_used + size + RECORD_WORDS > MAX_BUFFER_WORDS) return 0;
  if (heap->count == heap->capacity) {
    uint32_t capacity = heap->capacity ? heap->capacity * 2 : 16;
    heap->buffers = memory_resize(heap->buffers, capacity * sizeof *heap->buffers);
    heap->capacity = capacity;
  }
  uint64_t *words = memory_resize(NULL, (size ? size : 1) * sizeof *words);
  fill_poison(words, size);
  heap->buffers[heap->count++] = (HeapBuffer){.words = words,
                                              .size = (uint32_t)size,
                                              .count = (uint32_t)count,
                                              .lifetime = (uint8_t)lifetime,
                                              .older_local = heap->newest_local};
  heap->words_used += size + RECORD_WORDS;
  if (lifetime == UNTIL_RETURN) heap->newest_local = heap->count;
  return heap->count;
}

void heap_release(Heap *heap, HeapBuffer *buffer) {
  if (!buffer->words) return;
  free(buffer->words);
  buffer->words = NULL;
  heap->words_used -= buffer->size;
}

void heap_release_locals(Heap *heap, uint32_t kept) {
  while (heap->newest_local > kept) {
    HeapBuffer *buffer = &heap->buffers[heap->newest_local - 1];
    heap_release(heap, buffer);
    heap->newest_local = buffer->older_local;
  }
}

void heap_truncate(Heap *heap, uint32_t kept) {
  for (; heap->count > kept; heap->count--) {
    heap_release(heap, &heap->buffers[heap->count - 1]);
    heap->words_used -= RECORD_WORDS;
  }
  heap->newest_local = 0;
}

void heap_free(Heap *heap) {
  heap_truncate(heap, 0);
  free(heap->buffers);
}
