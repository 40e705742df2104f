// Allocates and frees a machine's buffers, within one limit for all of them.
#include "exec/heap.h"
#include "exec/layout.h"
#include "exec/machine.h"
#include <stdlib.h>

enum { RECORD_WORDS = sizeof(HeapBuffer) / sizeof(uint64_t) };

static bool make_room(Heap *heap, uint64_t size) {
  if (heap->words_used + size + RECORD_WORDS > MAX_BUFFER_WORDS) return false;
  if (heap->count == heap->capacity) {
    uint32_t capacity = heap->capacity ? heap->capacity * 2 : 16;
    heap->buffers = memory_resize(heap->buffers, capacity * sizeof *heap->buffers);
    heap->capacity = capacity;
  }
  return true;
}

static uint32_t add_record(Heap *heap, HeapBuffer buffer) {
  heap->buffers[heap->count++] = buffer;
  heap->words_used += RECORD_WORDS;
  return heap->count;
}

uint32_t heap_allocate(Heap *heap, uint32_t element_size, uint64_t count, Lifetime lifetime) {
  uint64_t size = element_size * count;
  if (count > MAX_BUFFER_WORDS || !make_room(heap, size)) return 0;
  uint64_t *words = memory_resize(NULL, (size ? size : 1) * sizeof *words);
  fill_poison(words, size);
  heap->words_used += size;
  uint32_t *newest = lifetime == UNTIL_UNUSED ? &heap->newest_tensor : &heap->newest_local;
  HeapBuffer buffer = {.words = words, .size = (uint32_t)size, .count = (uint32_t)count, .older = *newest};
  buffer.lifetime = (uint8_t)lifetime;
  uint32_t number = add_record(heap, buffer);
  if (lifetime == UNTIL_RETURN || lifetime == UNTIL_UNUSED) *newest = number;
  return number;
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
    heap->newest_local = buffer->older;
  }
}

void heap_release_unused(Heap *heap) {
  for (uint32_t *link = &heap->newest_tensor; *link;) {
    HeapBuffer *buffer = &heap->buffers[*link - 1];
    if (buffer->in_use) {
      buffer->in_use = false;
      link = &buffer->older;
    } else {
      heap_release(heap, buffer);
      *link = buffer->older;
    }
  }
}

void heap_truncate(Heap *heap, uint32_t kept) {
  for (; heap->count > kept; heap->count--) {
    heap_release(heap, &heap->buffers[heap->count - 1]);
    heap->words_used -= RECORD_WORDS;
  }
  heap->newest_local = heap->newest_tensor = 0;
}

void heap_free(Heap *heap) {
  heap_truncate(heap, 0);
  free(heap->buffers);
}

// Views

enum { BYTE_CELLS = 2 };

uint32_t heap_view(Heap *heap, uint32_t bytes, uint64_t first_byte, LaneType lane) {
  if (!make_room(heap, 0)) return 0;
  const HeapBuffer *source = heap_buffer(heap, bytes);
  if (first_byte > MAX_BUFFER_WORDS) first_byte = MAX_BUFFER_WORDS;
  if (source->is_view) {
    first_byte += source->first_byte;
    bytes = source->seen;
  }
  return add_record(
      heap, (HeapBuffer){.seen = bytes, .first_byte = (uint32_t)first_byte, .lane_width = lane.width, .is_view = true});
}

uint64_t heap_view_size(const Heap *heap, const HeapBuffer *view) {
  LaneType lane = lane_integer(view->lane_width);
  uint64_t bytes = heap_buffer(heap, view->seen)->size / BYTE_CELLS;
  return bytes < view->first_byte ? 0 : (bytes - view->first_byte) / layout_viewed_bytes(lane) * lane_cells(lane);
}

static void load_bytes(uint64_t *lane, uint32_t width, const uint64_t *bytes) {
  memset(lane, 0, lane_cells(lane_integer(width)) * sizeof *lane);
  for (size_t i = 0; i < lane_bytes(width); i++) {
    lane[0] |= bytes[i * BYTE_CELLS];
    lane[1 + i / 8] |= (bytes[i * BYTE_CELLS + 1] & 0xFF) << (i % 8 * 8);
  }
  if (width % 64) lane[integer_words(width)] &= word_mask(width % 64);
}

static void store_bytes(const uint64_t *lane, uint32_t width, uint64_t *bytes) {
  for (size_t i = 0; i < lane_bytes(width); i++) {
    bytes[i * BYTE_CELLS] = lane[0];
    bytes[i * BYTE_CELLS + 1] = lane[1 + i / 8] >> (i % 8 * 8) & 0xFF;
  }
}

void heap_view_access(const Heap *heap, const HeapBuffer *view, uint64_t first, uint64_t size, uint64_t *words,
                      bool is_store) {
  LaneType lane = lane_integer(view->lane_width);
  uint64_t cells = lane_cells(lane), step = layout_viewed_bytes(lane), byte = view->first_byte + first / cells * step;
  uint64_t *bytes = heap_buffer(heap, view->seen)->words;
  for (uint64_t at = 0; at + cells <= size; at += cells, byte += step) {
    if (is_store)
      store_bytes(words + at, lane.width, bytes + byte * BYTE_CELLS);
    else
      load_bytes(words + at, lane.width, bytes + byte * BYTE_CELLS);
  }
}
