// Packs and unpacks the elements of arrays, one lane at a time.
#include "api/array.h"

typedef struct {
  const LaneType *lanes;
  uint32_t lane_count;
  size_t bytes, words;
} ElementLayout;

// Recursion follows the nesting of the type.
static bool is_numbers(Type type) {
  if (type_is_scalar_number(type)) return true;
  int64_t count = layout_member_count(type);
  for (int64_t i = 0; i < count; i++)
    if (!is_numbers(layout_member(type, (uint64_t)i))) return false;
  return count >= 0;
}

static ElementLayout layout_of_element(Arena *arena, Type type, uint32_t index_width) {
  Type element = type_element(type);
  if (!is_numbers(element)) fail_as(FAILURE_UNSUPPORTED, NO_POSITION, "its elements are not made of numbers");
  LaneType *lanes = ARENA_NEW(arena, LaneType, layout_size(element) / 2);
  ElementLayout layout = {lanes, layout_lanes(element, index_width, lanes), 0, layout_size(element)};
  for (uint32_t i = 0; i < layout.lane_count; i++) layout.bytes += lane_bytes(lanes[i].width);
  return layout;
}

static uint64_t count_within_limit(uint64_t count, const ElementLayout *layout) {
  if (count > MAX_BUFFER_WORDS || count * layout->words > MAX_BUFFER_WORDS)
    fail_as(FAILURE_OVER_LIMIT, NO_POSITION, "its elements pass the limit of 1 GiB, at 16 bytes a lane");
  return count;
}

// Giving

static void require_shape(Type type, const pleat_array *given) {
  int64_t rank = type_is_shaped(type) ? type_rank(type) : 0;
  if (rank != UNRANKED && given->rank != (uint64_t)rank) fail_at(NO_POSITION, "the array has rank %zu", given->rank);
  if (rank == UNRANKED && given->rank > MAX_HIDDEN_RANK)
    fail_as(FAILURE_OVER_LIMIT, NO_POSITION, "its rank passes the limit of %d for an unranked type", MAX_HIDDEN_RANK);
  for (size_t d = 0; d < given->rank; d++) {
    int64_t size = given->sizes[d], stated = rank == UNRANKED ? DYNAMIC : type_sizes(type)[d];
    if (size < 0 || (stated != DYNAMIC && stated != size))
      fail_at(NO_POSITION, "the array has size %lld in dimension %zu", (long long)size, d);
  }
}

// NULL unless each is a whole number of elements.
static const int64_t *strides_in_elements(Arena *arena, const pleat_array *given) {
  int64_t size = (int64_t)given->element_size, *strides = ARENA_NEW(arena, int64_t, given->rank);
  if (!given->strides || !size) return NULL;
  for (size_t d = 0; d < given->rank; d++) {
    if (given->strides[d] % size) return NULL;
    strides[d] = given->strides[d] / size;
  }
  return strides;
}

static const uint8_t *element_bytes(const pleat_array *given, uint64_t index) {
  const uint8_t *bytes = given->data;
  if (!given->strides) return bytes + index * given->element_size;
  int64_t distance = 0;
  for (size_t d = given->rank; d-- > 0; index /= (uint64_t)given->sizes[d])
    distance += (int64_t)(index % (uint64_t)given->sizes[d]) * given->strides[d];
  return bytes + distance;
}

static void unpack_element(const ElementLayout *layout, const uint8_t *bytes, bool is_poison, uint64_t *words) {
  for (const LaneType *lane = layout->lanes; lane < layout->lanes + layout->lane_count; lane++) {
    words[0] = is_poison;
    lane_load(words + 1, bytes, lane->width);
    bytes += lane_bytes(lane->width);
    words += lane_cells(*lane);
  }
}

KeptArray keep_array(Arena *arena, Type type, uint32_t index_width, const pleat_array *given) {
  ElementLayout layout = layout_of_element(arena, type, index_width);
  if (given->element_size != layout.bytes)
    fail_at(NO_POSITION, "its elements take %zu bytes, not %zu", layout.bytes, given->element_size);
  require_shape(type, given);
  uint64_t count = count_within_limit(element_count_of((int64_t)given->rank, given->sizes), &layout);
  uint64_t *elements = arena_alloc(arena, count * layout.words * sizeof *elements);
  for (uint64_t i = 0; i < count; i++)
    unpack_element(&layout, element_bytes(given, i), given->poison && given->poison[i], elements + i * layout.words);
  const int64_t *sizes = arena_copy(arena, given->sizes, given->rank * sizeof *sizes);
  return (KeptArray){(int64_t)given->rank, sizes, strides_in_elements(arena, given), elements};
}

typedef struct {
  Machine *machine;
  Type type;
  const KeptArray *kept;
  uint64_t *words;
} Giving;

static void give(Arena *scratch, void *argument) {
  const Giving *giving = argument;
  const KeptArray *kept = giving->kept;
  Array array =
      array_new(scratch, giving->machine, giving->type, kept->rank, kept->sizes, kept->strides, giving->words);
  uint64_t *poison = ARENA_NEW(scratch, uint64_t, array.element_size);
  fill_poison(poison, array.element_size);
  for (uint64_t i = 0; i < array.count; i++)
    ENSURE(array_write(&array, array_position(&array, i),
                       kept->elements ? kept->elements + i * array.element_size : poison));
}

void give_array(Machine *machine, Type type, const KeptArray *kept, uint64_t *words) {
  with_scratch(give, &(Giving){machine, type, kept, words});
}

// Taking

// Returns whether any lane is poison. The bytes are zero until then.
static bool pack_element(const ElementLayout *layout, const uint64_t *words, uint8_t *bytes) {
  bool has_poison = false;
  for (const LaneType *lane = layout->lanes; lane < layout->lanes + layout->lane_count; lane++) {
    has_poison |= words[0] == TAG_POISON;
    if (words[0] != TAG_POISON) lane_store(bytes, words + 1, lane->width);
    bytes += lane_bytes(lane->width);
    words += lane_cells(*lane);
  }
  return has_poison;
}

pleat_array take_array(Arena *arena, const Machine *machine, Type type, const uint64_t *words) {
  ElementLayout layout = layout_of_element(arena, type, machine_program(machine)->mode.index_width);
  Array array;
  Presence presence = array_open(arena, machine, type, words, &array);
  if (presence != VALUE_PRESENT) fail_at(NO_POSITION, presence == VALUE_POISON ? "it is poison" : "it has been freed");
  uint64_t count = count_within_limit(array.count, &layout), *element = ARENA_NEW(arena, uint64_t, layout.words);
  uint8_t *data = arena_zeroed(arena, count * layout.bytes);
  bool *poison = ARENA_NEW(arena, bool, count), has_poison = false;
  for (uint64_t i = 0; i < count; i++) {
    if (!array_read(&array, array_position(&array, i), element)) fail_at(NO_POSITION, "it reaches past its buffer");
    poison[i] = pack_element(&layout, element, data + i * layout.bytes);
    has_poison |= poison[i];
  }
  return (pleat_array){.element_size = layout.bytes,
                       .rank = (size_t)array.extents.rank,
                       .sizes = array.extents.sizes,
                       .data = data,
                       .poison = has_poison ? poison : NULL};
}
