// How a value of each type is laid out as lanes (program.h), and how a constant becomes those lanes.
// But for run_type, the functions here take types as they run.
#pragma once
#include "exec/program.h"

enum { MAX_FRAME_WORDS = 1 << 24, INDEX_CELLS = 2 };
// The lanes of a memref or dynamic tensor; the strides follow the sizes.
enum { DESCRIPTOR_BUFFER, DESCRIPTOR_OFFSET, DESCRIPTOR_SIZES };
#define NO_LAYOUT UINT64_MAX

Type run_type(Context *context, RunMode mode, Type type);

// Whether the elements are in a buffer, and the lanes only say where.
static inline bool layout_is_descriptor(Type type) {
  return type->kind == TYPE_MEMREF || (type->kind == TYPE_TENSOR && !type_has_static_shape(type));
}
// In words; NO_LAYOUT for a type that cannot be run. Past MAX_FRAME_WORDS it is not exact.
uint64_t layout_size(Type type);

// What a value consists of, side by side: the elements of a vector or static tensor, the parts of a complex number, the
// members of a composite. -1 for any other type.
int64_t layout_member_count(Type type);
Type layout_member(Type type, uint64_t index);
// Writes the type of each lane, of which there are at most half as many as words, and returns their number.
uint32_t layout_lanes(Type type, uint32_t index_width, LaneType *lanes);
// For a new memref or dynamic tensor of these sizes.
// Settles what the layout leaves open so that no elements overlap, and returns how many the buffer needs.
int64_t layout_strides(Type type, const int64_t *sizes, int64_t *strides, int64_t *offset);

static inline void fill_poison(uint64_t *words, size_t size) {
  for (size_t i = 0; i < size; i++) words[i] = TAG_POISON;
}

// Whether write_constant knows the attribute.
bool constant_has_lanes(Attr value);
// Writes `count` values of `type` side by side, from a constant that lists or repeats their lanes. NULL is poison.
void write_constant(Attr value, Type type, uint64_t count, uint64_t *words);
