// The elements of a value as the host sees them, whether they are in a frame or in a machine's buffer. None of a
// descriptor's lanes is trusted to be in bounds.
#pragma once
#include "exec/layout.h"
#include "exec/machine.h"

typedef enum { VALUE_PRESENT, VALUE_POISON, VALUE_FREED } Presence;

typedef struct {
  const Machine *machine;
  Type element;
  uint32_t element_size; // in words
  Extents extents;
  uint64_t count;  // of elements; UINT64_MAX if it is past any buffer's
  bool is_packed;  // they lie side by side, in row-major order
  uint64_t *frame; // where they are, unless that is the buffer
  uint64_t buffer;
} Array;

// Of a vector, tensor or memref whose lanes are at `words`. Any other value is the one element of an array of rank 0.
// Only an array that is present has elements.
Presence array_open(Arena *arena, const Machine *machine, Type type, const uint64_t *words, Array *array);
// Makes the value at `words` a new array of these sizes, which agree with the type. A descriptor gets an
// unwritten buffer. A memref has the strides given, if there are any and its type admits them.
Array array_new(Arena *arena, Machine *machine, Type type, int64_t rank, const int64_t *sizes, const int64_t *strides,
                uint64_t *words);

// UINT64_MAX if it is past any buffer's.
uint64_t element_count_of(int64_t rank, const int64_t *sizes);
// Where in the storage the element is that comes at `index` in row-major order.
uint64_t array_position(const Array *array, uint64_t index);
// These return false if the element lies outside the buffer, or cannot be written.
bool array_read(const Array *array, uint64_t position, uint64_t *element);
bool array_write(const Array *array, uint64_t position, const uint64_t *element);
