// Between a pleat_array and the lanes of a value.
#pragma once
#include "exec/array.h"
#include "pleat.h"

// A copy of what a caller gave, which outlives the machine's buffers.
typedef struct {
  int64_t rank;
  const int64_t *sizes, *strides; // the strides count elements, and may be NULL
  const uint64_t *elements;       // in row-major order; NULL if all are poison
} KeptArray;

// Fails unless the array can be a value of the type, which is as it runs.
KeptArray keep_array(Arena *arena, Type type, uint32_t index_width, const pleat_array *given);
// Makes the value at `words`. A descriptor gets a new buffer.
void give_array(Machine *machine, Type type, const KeptArray *kept, uint64_t *words);
// All but the `element_type`. Fails unless the value is there, and is made of numbers.
pleat_array take_array(Arena *arena, const Machine *machine, Type type, const uint64_t *words);
