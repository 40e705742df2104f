// Reads and makes descriptors for the host, and finds the elements that they stand for.
#include "exec/array.h"
#include "ir/term/memref_layout.h"

uint64_t element_count_of(int64_t rank, const int64_t *sizes) {
  uint64_t count = 1;
  for (int64_t d = 0; d < rank; d++) {
    if (!sizes[d]) return 0;
    if (__builtin_mul_overflow(count, (uint64_t)sizes[d], &count) || count > MAX_BUFFER_WORDS) count = UINT64_MAX;
  }
  return count;
}

// Without sizes, they are left to the caller.
static Extents new_extents(Arena *arena, int64_t rank, const int64_t *sizes) {
  int64_t *room = ARENA_NEW(arena, int64_t, 2 * rank);
  if (sizes && rank) memcpy(room, sizes, (size_t)rank * sizeof *room);
  return (Extents){.rank = rank, .sizes = room, .strides = room + rank};
}

static Array array_with(const Machine *machine, Type type, Extents extents) {
  Array array = {.machine = machine,
                 .element = type_element(type),
                 .element_size = (uint32_t)layout_size(type_element(type)),
                 .extents = extents,
                 .count = element_count_of(extents.rank, extents.sizes),
                 .is_packed = true};
  uint64_t stride = 1;
  for (int64_t d = extents.rank; d-- > 0; stride *= (uint64_t)extents.sizes[d])
    array.is_packed &= (uint64_t)extents.strides[d] == stride;
  return array;
}

static Array array_in_frame(Arena *arena, const Machine *machine, Type type, const uint64_t *words) {
  Extents extents = new_extents(arena, type_is_shaped(type) ? type_rank(type) : 0, type_sizes(type));
  layout_strides(type, &extents);
  Array array = array_with(machine, type, extents);
  array.frame = (uint64_t *)words;
  return array;
}

static int64_t lane_of(const Machine *machine, const uint64_t *descriptor, size_t lane) {
  return word_signed(descriptor[lane * INDEX_CELLS + 1], machine_program(machine)->mode.index_width);
}

Presence array_open(Arena *arena, const Machine *machine, Type type, const uint64_t *words, Array *array) {
  if (!layout_is_descriptor(type)) {
    *array = array_in_frame(arena, machine, type, words);
    return VALUE_PRESENT;
  }
  for (size_t lane = 0; lane < descriptor_lanes(type); lane++)
    if (words[lane * INDEX_CELLS] & TAG_POISON) return VALUE_POISON;
  int64_t rank = type_rank(type) == UNRANKED ? lane_of(machine, words, descriptor_rank(type)) : type_rank(type);
  if (rank < 0 || rank > descriptor_dimensions(type)) return VALUE_POISON;
  Extents extents = new_extents(arena, rank, NULL);
  extents.offset = lane_of(machine, words, DESCRIPTOR_OFFSET);
  for (size_t d = 0; d < (size_t)rank; d++) {
    extents.sizes[d] = lane_of(machine, words, DESCRIPTOR_SIZES + d);
    extents.strides[d] = lane_of(machine, words, descriptor_strides(type) + d);
  }
  *array = array_with(machine, type, extents);
  array->buffer = (uint64_t)lane_of(machine, words, DESCRIPTOR_BUFFER);
  return machine_buffer_is_live(machine, array->buffer) ? VALUE_PRESENT : VALUE_FREED;
}

static bool admits_strides(Arena *arena, Type type, int64_t rank, const int64_t *strides) {
  if (type->kind != TYPE_MEMREF || (type_rank(type) != UNRANKED && !memref_layout(type))) return false;
  int64_t offset, *stated = ARENA_NEW(arena, int64_t, rank);
  bool is_stated = type_rank(type) != UNRANKED && memref_strides(type, stated, &offset);
  for (int64_t d = 0; d < rank; d++)
    if (strides[d] < 0 || (is_stated && !sizes_agree(stated[d], strides[d]))) return false;
  return true;
}

Array array_new(Arena *arena, Machine *machine, Type type, int64_t rank, const int64_t *sizes, const int64_t *strides,
                uint64_t *words) {
  if (!layout_is_descriptor(type)) return array_in_frame(arena, machine, type, words);
  if (rank > descriptor_dimensions(type))
    fail_as(FAILURE_OVER_LIMIT, NO_POSITION, "its rank passes the limit of %d for an unranked type", MAX_HIDDEN_RANK);
  Extents extents = new_extents(arena, rank, sizes);
  layout_strides(type, &extents);
  if (strides && admits_strides(arena, type, rank, strides))
    memcpy(extents.strides, strides, (size_t)rank * sizeof *strides);
  Array array = array_with(machine, type, extents);
  array.buffer = machine_allocate(machine, array.element, (uint64_t)layout_span(&extents));
  write_descriptor(type, array.buffer, &extents, words);
  return array;
}

uint64_t array_position(const Array *array, uint64_t index) {
  const Extents *extents = &array->extents;
  uint64_t position = (uint64_t)extents->offset;
  if (array->is_packed) return position + index;
  for (int64_t d = extents->rank; d-- > 0; index /= (uint64_t)extents->sizes[d])
    position += index % (uint64_t)extents->sizes[d] * (uint64_t)extents->strides[d];
  return position;
}

bool array_read(const Array *array, uint64_t position, uint64_t *element) {
  uint32_t size = array->element_size;
  if (!array->frame) return machine_access(array->machine, array->buffer, position, size, element, false);
  memcpy(element, array->frame + position * size, size * sizeof *element);
  return true;
}

bool array_write(const Array *array, uint64_t position, const uint64_t *element) {
  uint32_t size = array->element_size;
  if (!array->frame) return machine_access(array->machine, array->buffer, position, size, (uint64_t *)element, true);
  memcpy(array->frame + position * size, element, size * sizeof *element);
  return true;
}
