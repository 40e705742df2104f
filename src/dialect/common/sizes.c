// Reads, folds and builds lists of sizes that are each a number or a value.
#include "dialect/common/sizes.h"
#include "ir/term/memref_layout.h"

int64_t item_constant(const Body *body, IndexItem item) {
  int64_t number;
  return item.value && value_integer(body, item.value, &number) ? number : item.number;
}

bool item_equals(const Body *body, IndexItem a, IndexItem b) {
  int64_t number = item_constant(body, a);
  return number == DYNAMIC ? a.value && a.value == b.value : number == item_constant(body, b);
}

bool items_equal(const Body *body, IndexItems a, IndexItems b) {
  if (a.count != b.count) return false;
  for (uint32_t i = 0; i < a.count; i++)
    if (!item_equals(body, a.items[i], b.items[i])) return false;
  return true;
}

bool items_are_all(const Body *body, IndexItems items, int64_t number) {
  for (uint32_t i = 0; i < items.count; i++)
    if (item_constant(body, items.items[i]) != number) return false;
  return true;
}

// Reading

static IndexItems new_items(const Builder *builder, uint32_t count) {
  return (IndexItems){ARENA_NEW(builder->scratch, IndexItem, count), count, count};
}

IndexItems op_index_items(const Builder *builder, Op op, const char *operands, const char *numbers) {
  IndexCursor cursor = {.list = op_index_list(builder->body, op, operands, numbers)};
  IndexItems items = new_items(builder, index_list_length(cursor.list));
  for (uint32_t i = 0; i < items.count; i++) items.items[i] = index_list_next(builder->body, op, &cursor);
  return items;
}

IndexItems shape_items(const Builder *builder, Type shaped, ValueList dynamic) {
  IndexItems items = new_items(builder, (uint32_t)type_rank(shaped));
  for (uint32_t i = 0, next = 0; i < items.count; i++) {
    int64_t size = type_sizes(shaped)[i];
    ENSURE(size != DYNAMIC || next < dynamic.count);
    items.items[i] = (IndexItem){size, size == DYNAMIC ? dynamic.items[next++] : 0};
  }
  return items;
}

IndexItems items_of_values(const Builder *builder, ValueList values) {
  IndexItems items = new_items(builder, values.count);
  for (uint32_t i = 0; i < items.count; i++) items.items[i] = item_of_value(values.items[i]);
  return items;
}

bool fold_items(const Body *body, IndexItems items, int64_t least) {
  bool folded = false;
  for (uint32_t i = 0; i < items.count; i++) {
    int64_t number = item_constant(body, items.items[i]);
    if (!items.items[i].value || number < least) continue;
    items.items[i] = item_of_number(number);
    folded = true;
  }
  return folded;
}

// Building

ValueList items_values(const Builder *builder, IndexItems items) {
  ValueList values = {0};
  for (uint32_t i = 0; i < items.count; i++)
    if (items.items[i].value) VEC_PUSH(builder->scratch, values, items.items[i].value);
  return values;
}

int64_t *items_numbers(const Builder *builder, IndexItems items) {
  int64_t *numbers = ARENA_NEW(builder->scratch, int64_t, items.count);
  for (uint32_t i = 0; i < items.count; i++) numbers[i] = items.items[i].number;
  return numbers;
}

Attr items_attribute(const Builder *builder, IndexItems items) {
  return attr_integer_array(builder->body->context, 64, items_numbers(builder, items), items.count);
}

Type type_with_sizes(Context *context, Type like, int64_t rank, const int64_t *sizes) {
  if (like->kind == TYPE_TENSOR) return type_tensor(context, like->type, rank, sizes, tensor_encoding(like));
  return type_memref(context, like->type, rank, sizes, memref_layout(like), memref_space(like));
}

Type type_with_items(const Builder *builder, Type like, IndexItems sizes) {
  return type_with_sizes(builder->body->context, like, sizes.count, items_numbers(builder, sizes));
}

IndexItem build_dim(Builder *builder, Value shaped, uint32_t dimension) {
  Type type = value_type(builder->body, shaped);
  if (type_sizes(type)[dimension] != DYNAMIC) return item_of_number(type_sizes(type)[dimension]);
  Value index = build_index(builder, dimension);
  return item_of_value(BUILD_VALUE(builder, type->kind == TYPE_TENSOR ? OP_TENSOR_DIM : OP_MEMREF_DIM, shaped, index));
}

IndexItems build_dims(Builder *builder, Value shaped) {
  IndexItems sizes = new_items(builder, (uint32_t)type_rank(value_type(builder->body, shaped)));
  for (uint32_t i = 0; i < sizes.count; i++) sizes.items[i] = build_dim(builder, shaped, i);
  return sizes;
}

Value build_empty_tensor(Builder *builder, Type like, IndexItems sizes) {
  return BUILD(builder, OP_TENSOR_EMPTY, .operands = {items_values(builder, sizes)},
               .types = TYPES(type_with_items(builder, like, sizes)));
}

// Slices

SliceItems op_slice_items(const Builder *builder, Op op) {
  return (SliceItems){op_index_items(builder, op, "offsets", "static_offsets"),
                      op_index_items(builder, op, "sizes", "static_sizes"),
                      op_index_items(builder, op, "strides", "static_strides")};
}

bool slices_equal(const Body *body, SliceItems a, SliceItems b) {
  return items_equal(body, a.offsets, b.offsets) && items_equal(body, a.sizes, b.sizes) &&
         items_equal(body, a.strides, b.strides);
}

Op build_slice(Builder *builder, OpKind kind, ValueList shaped, SliceItems slice, Type result) {
  OpParts parts = {.types = {&result, result != NULL, 1},
                   .properties = {PROPERTY("static_offsets", items_attribute(builder, slice.offsets)),
                                  PROPERTY("static_sizes", items_attribute(builder, slice.sizes)),
                                  PROPERTY("static_strides", items_attribute(builder, slice.strides))}};
  for (uint32_t i = 0; i < shaped.count; i++) parts.operands[i] = values_in(shaped, (Range){i, 1});
  parts.operands[shaped.count] = items_values(builder, slice.offsets);
  parts.operands[shaped.count + 1] = items_values(builder, slice.sizes);
  parts.operands[shaped.count + 2] = items_values(builder, slice.strides);
  return build_op(builder, kind, &parts);
}

static int64_t *strides_of(const Builder *builder, Type memref) {
  int64_t offset, *strides = ARENA_NEW(builder->scratch, int64_t, type_rank(memref));
  memref_strides(memref, strides, &offset);
  return strides;
}

bool *slice_dropped_dimensions(const Builder *builder, Op op) {
  const Body *body = builder->body;
  bool is_view = op_kind(body, op) == OP_MEMREF_SUBVIEW;
  Type source = op_operand_type(body, op, 0);
  Type part = is_view || op_kind(body, op) == OP_TENSOR_EXTRACT_SLICE ? value_type(body, op) : source;
  Attr sizes = op_property(body, op, "static_sizes"), steps = op_property(body, op, "static_strides");
  const int64_t *from = is_view ? strides_of(builder, source) : NULL, *to = is_view ? strides_of(builder, part) : NULL;
  bool *dropped = ARENA_NEW(builder->scratch, bool, attr_length(sizes));
  for (uint32_t i = 0, kept = 0; i < attr_length(sizes); i++) {
    dropped[i] = kept == type_rank(part) || type_sizes(part)[kept] != attr_int64_at(sizes, i) ||
                 (is_view && to[kept] != size_multiply(from[i], attr_int64_at(steps, i)));
    kept += !dropped[i];
  }
  return dropped;
}

IndexItems items_without(const Builder *builder, IndexItems items, const bool *dropped) {
  IndexItems kept = {0};
  for (uint32_t i = 0; i < items.count; i++)
    if (!dropped[i]) VEC_PUSH(builder->scratch, kept, items.items[i]);
  return kept;
}

bool slice_is_in_bounds(SliceItems slice, Type whole) {
  for (uint32_t i = 0; i < slice.sizes.count; i++) {
    int64_t extent = type_sizes(whole)[i];
    if (extent != DYNAMIC && slice_reach(slice.offsets.items[i].number, slice.sizes.items[i].number,
                                         slice.strides.items[i].number) >= extent)
      return false;
  }
  return true;
}

static bool fold_strides(const Body *body, OpKind kind, IndexItems strides) {
  bool folded = false;
  for (uint32_t i = 0; i < strides.count; i++)
    if (kind == OP_TENSOR_EXTRACT_SLICE || item_constant(body, strides.items[i]) != 0)
      folded |= fold_items(body, (IndexItems){&strides.items[i], 1, 1}, ANY_SIGN);
  return folded;
}

bool fold_slice_constants(const Body *body, OpKind kind, SliceItems slice, Type whole) {
  return (fold_items(body, slice.offsets, NOT_NEGATIVE) || fold_items(body, slice.sizes, NOT_NEGATIVE) ||
          fold_strides(body, kind, slice.strides)) &&
         slice_is_in_bounds(slice, whole);
}

bool slice_covers(const Body *body, SliceItems slice, IndexItems sizes) {
  return items_are_all(body, slice.offsets, 0) && items_are_all(body, slice.strides, 1) &&
         items_equal(body, slice.sizes, sizes);
}

bool slice_covers_type(const Builder *builder, SliceItems slice, Type whole) {
  return type_has_static_shape(whole) && slice_covers(builder->body, slice, shape_items(builder, whole, NO_VALUES));
}
