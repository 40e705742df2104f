// The layout of values. Recursion follows the nesting of a type or attribute, which the parser limits.
#include "exec/layout.h"
#include "exec/machine.h"
#include "ir/term/dense.h"
#include "ir/term/memref_layout.h"

Type run_type(Context *context, RunMode mode, Type type) {
  if (type->kind == TYPE_INDEX && mode.index_width != INDEX_WIDTH) return type_signless(context, mode.index_width);
  if (!type_is_shaped(type)) return type;
  Type element = run_type(context, mode, type->type);
  if (mode.one_lane && type->kind != TYPE_MEMREF) return element;
  return element == type->type ? type : type_with_element(context, type, element);
}

static bool is_composite(Type type) { return type->kind == TYPE_DIALECT && type->term_class->member_count; }
// Its members may differ in type.
static bool is_struct(Type type) { return is_composite(type) && !type->type; }

int64_t layout_member_count(Type type) {
  if (type->kind == TYPE_COMPLEX) return 2;
  if (type_is_shaped(type)) return layout_is_descriptor(type) || type_is_scalable(type) ? -1 : type_element_count(type);
  return is_composite(type) ? type->term_class->member_count(type) : -1;
}

Type layout_member(Type type, uint64_t index) { return is_struct(type) ? type->children[index] : type->type; }

static uint32_t descriptor_lanes(Type type) { return DESCRIPTOR_SIZES + 2 * (uint32_t)type_rank(type); }
static uint64_t capped(uint64_t size) { return size > MAX_FRAME_WORDS ? MAX_FRAME_WORDS + 1 : size; }

static uint64_t struct_size(Type type) {
  uint64_t total = 0;
  for (int64_t i = 0; i < layout_member_count(type); i++) {
    uint64_t size = layout_size(type->children[i]);
    if (size == NO_LAYOUT) return NO_LAYOUT;
    total += size;
    if (total > MAX_FRAME_WORDS) break;
  }
  return capped(total);
}

uint64_t layout_size(Type type) {
  if (type_is_scalar_number(type))
    return type->lane.width && type->lane.width <= LANE_MAX_BITS ? lane_cells(type->lane) : NO_LAYOUT;
  if (type->kind == TYPE_FUNCTION) return INDEX_CELLS;
  if (layout_is_descriptor(type)) {
    if (type_rank(type) == UNRANKED || layout_size(type->type) > MAX_FRAME_WORDS) return NO_LAYOUT;
    return (uint64_t)descriptor_lanes(type) * INDEX_CELLS;
  }
  int64_t count = layout_member_count(type);
  if (count < 0) return NO_LAYOUT;
  if (is_struct(type)) return struct_size(type);
  uint64_t each = layout_size(type->type);
  return each == NO_LAYOUT ? NO_LAYOUT : capped(each * capped((uint64_t)count));
}

uint32_t layout_lanes(Type type, uint32_t index_width, LaneType *lanes) {
  if (type_is_scalar_number(type)) {
    lanes[0] = type->lane;
    return 1;
  }
  int64_t members = layout_member_count(type);
  uint32_t count = 0;
  if (members < 0) {
    count = type->kind == TYPE_FUNCTION ? 1 : descriptor_lanes(type);
    for (uint32_t i = 0; i < count; i++) lanes[i] = lane_integer(index_width);
  }
  for (int64_t i = 0; i < members; i++)
    count += layout_lanes(layout_member(type, (uint64_t)i), index_width, lanes + count);
  return count;
}

int64_t layout_strides(Type type, const int64_t *sizes, int64_t *strides, int64_t *offset) {
  bool laid_out = type->kind == TYPE_MEMREF && memref_layout(type), empty = false;
  if (laid_out && !memref_strides(type, strides, offset)) fail_at(NO_POSITION, "its layout has no strides");
  if (!laid_out || *offset == DYNAMIC) *offset = 0;
  int64_t extent = 1;
  for (int64_t d = type_rank(type); d-- > 0;) {
    if (!laid_out || strides[d] == DYNAMIC) strides[d] = extent;
    if (strides[d] < 0 || *offset < 0) fail_at(NO_POSITION, "its layout has a negative stride or offset");
    if (extent > MAX_BUFFER_WORDS || sizes[d] > MAX_BUFFER_WORDS || strides[d] > MAX_BUFFER_WORDS) return INT64_MAX;
    empty = empty || !sizes[d];
    if (sizes[d]) extent += (sizes[d] - 1) * strides[d];
  }
  if (*offset > MAX_BUFFER_WORDS) return INT64_MAX;
  return empty ? 0 : *offset + extent;
}

// Constants

bool constant_has_lanes(Attr value) {
  if (!value || attr_is_poison(value)) return true;
  switch (value->kind) {
  case ATTR_INTEGER:
  case ATTR_FLOAT:
  case ATTR_DENSE: return true;
  case ATTR_ARRAY:
  case ATTR_SPARSE:
  case ATTR_DIALECT_DENSE:
    for (uint32_t i = 0; i < value->count; i++)
      if (!constant_has_lanes(value->children[i])) return false;
    return true;
  default: return false;
  }
}

// Of a type whose lanes are all alike.
static LaneType innermost_lane(Type type) {
  while (!type_is_scalar_number(type)) type = layout_member(type, 0);
  return type->lane;
}

// Fills `size` words with lanes from packed bytes, going round those as often as it takes. An index may lose its top.
static void unpack(Slice packed, LaneType from, LaneType to, uint64_t *words, size_t size) {
  size_t stride = lane_bytes(from.width), cells = lane_cells(to);
  for (size_t at = 0, byte = 0; at < size; at += cells) {
    words[at] = 0;
    lane_load(words + at + 1, (const uint8_t *)packed.data + byte, from.width < to.width ? from.width : to.width);
    byte += stride;
    if (byte + stride > packed.size) byte = 0;
  }
}

// Where an index is given twice, the first counts.
static void write_sparse(Attr sparse, LaneType lane, uint64_t *words, size_t size) {
  Attr indices = sparse->children[0], values = sparse->children[1];
  size_t rank = (size_t)type_rank(sparse->type), each = size / (size_t)type_element_count(sparse->type);
  memset(words, 0, size * sizeof *words);
  for (size_t i = (size_t)type_sizes(indices->type)[0]; i-- > 0;) {
    size_t element = 0;
    for (size_t d = 0; d < rank; d++) {
      uint64_t index;
      lane_load(&index, dense_element_bytes(indices, i * rank + d), 64);
      element = element * (size_t)type_sizes(sparse->type)[d] + index;
    }
    Slice bytes = {(const char *)dense_element_bytes(values, i), dense_element_size(values->type->type)};
    unpack(bytes, innermost_lane(values->type), lane, words + element * each, each);
  }
}

static void write_members(Attr array, Type type, uint64_t *words) {
  for (int64_t i = 0, count = layout_member_count(type); i < count; i++) {
    Type member = layout_member(type, (uint64_t)i);
    write_constant(i < array->count ? array->children[i] : NULL, member, 1, words);
    words += layout_size(member);
  }
}

void write_constant(Attr value, Type type, uint64_t count, uint64_t *words) {
  size_t size = layout_size(type) * count;
  if (!size) return;
  fill_poison(words, size);
  if (!value || attr_is_poison(value)) return;
  switch (value->kind) {
  case ATTR_ARRAY: write_members(value, type, words); break;
  case ATTR_DIALECT_DENSE: write_constant(value->children[0], type, count, words); break;
  case ATTR_SPARSE: write_sparse(value, innermost_lane(type), words, size); break;
  default: {
    LaneType from = innermost_lane(value->type);
    Slice packed = {value->data, value->kind == ATTR_DENSE ? value->size : lane_bytes(from.width)};
    unpack(packed, from, innermost_lane(type), words, size);
  }
  }
}
