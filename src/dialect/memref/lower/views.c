// Turns each view of a memref into a reinterpret_cast of its buffer.
#include "dialect/memref/lower/views.h"
#include "dialect/common/casts.h"
#include "dialect/common/reshapes.h"
#include "dialect/lowerings.h"

static IndexItem known_or(int64_t number, Value value) {
  return number == DYNAMIC ? item_of_value(value) : item_of_number(number);
}

ViewParts view_parts(Builder *builder, Value memref) {
  Context *context = builder->body->context;
  Type type = value_type(builder->body, memref);
  uint32_t rank = (uint32_t)type_rank(type);
  TypeList types = TYPES(type_memref(context, type->type, 0, NULL, NULL, memref_space(type)));
  while (types.count < 2 + 2 * rank) VEC_PUSH(builder->scratch, types, context->index_type);
  Op metadata = BUILD(builder, OP_MEMREF_EXTRACT_STRIDED_METADATA, .operands = {VALUES(memref)}, .types = types);
  Layout layout = layout_of(builder->scratch, type);
  ViewParts parts = {metadata, known_or(layout.offset, op_result(metadata, 1)), repeated_items(builder, rank, 0),
                     repeated_items(builder, rank, 0)};
  for (uint32_t i = 0; i < rank; i++) {
    parts.sizes.items[i] = known_or(type_sizes(type)[i], op_result(metadata, 2 + i));
    parts.strides.items[i] = known_or(layout.strides[i], op_result(metadata, 2 + rank + i));
  }
  return parts;
}

// A number exactly where the type has one.
static IndexItem as_in_type(Builder *builder, int64_t stated, IndexItem item) {
  return known_or(stated, stated == DYNAMIC ? item_value(builder, item) : 0);
}

Value build_view(Builder *builder, ViewParts parts, Type type) {
  Layout layout = layout_of(builder->scratch, type);
  uint32_t rank = parts.sizes.count;
  SliceItems lists = {repeated_items(builder, 1, 0), repeated_items(builder, rank, 0),
                      repeated_items(builder, rank, 0)};
  lists.offsets.items[0] = as_in_type(builder, layout.offset, parts.offset);
  for (uint32_t i = 0; i < rank; i++) {
    lists.sizes.items[i] = as_in_type(builder, type_sizes(type)[i], parts.sizes.items[i]);
    lists.strides.items[i] = as_in_type(builder, layout.strides[i], parts.strides.items[i]);
  }
  return build_slice(builder, OP_MEMREF_REINTERPRET_CAST, VALUES(parts.base), lists, type);
}

Type packed_type(Context *context, Type memref) {
  return type_memref(context, memref->type, type_rank(memref), type_sizes(memref), NULL, memref_space(memref));
}

Type open_type(const Builder *builder, Type memref) {
  int64_t rank = type_rank(memref);
  if (rank == UNRANKED) return memref;
  Context *context = builder->body->context;
  Layout open = {DYNAMIC, items_numbers(builder, repeated_items(builder, (uint32_t)rank, DYNAMIC))};
  return type_memref(context, memref->type, rank, type_sizes(memref), layout_attribute(context, open, rank),
                     memref_space(memref));
}

static Value build_alloc(Builder *builder, Type type, IndexItems sizes, int64_t alignment) {
  Context *context = builder->body->context;
  ValueList dynamic = {0};
  for (uint32_t i = 0; i < sizes.count; i++)
    if (type_sizes(type)[i] == DYNAMIC) VEC_PUSH(builder->scratch, dynamic, item_value(builder, sizes.items[i]));
  Attr aligned = alignment ? attr_integer(context, type_signless(context, 64), alignment) : NULL;
  return BUILD(builder, OP_MEMREF_ALLOC, .operands = {dynamic}, .types = TYPES(type),
               .properties = {PROPERTY("alignment", aligned)});
}

// A stride that is open passes over all that the others span.
Value build_buffer(Builder *builder, Type type, IndexItems sizes, int64_t alignment) {
  Context *context = builder->body->context;
  Type packed = packed_type(context, type);
  Layout layout = layout_of(builder->scratch, type), plain = layout_of(builder->scratch, packed);
  bool can_be_packed = sizes_agree(layout.offset, 0);
  for (uint32_t i = 0; i < sizes.count; i++)
    can_be_packed &= layout.strides[i] == DYNAMIC || layout.strides[i] == plain.strides[i];
  if (can_be_packed) return build_shape_cast(builder, build_alloc(builder, packed, sizes, alignment), type);

  ViewParts parts = {.offset = item_of_number(layout.offset == DYNAMIC ? 0 : layout.offset),
                     .sizes = sizes,
                     .strides = repeated_items(builder, sizes.count, 0)};
  IndexItem span = item_of_number(1);
  for (int takes_open = 0; takes_open < 2; takes_open++)
    for (uint32_t i = sizes.count; i--;) {
      if ((layout.strides[i] == DYNAMIC) != takes_open) continue;
      if (!takes_open && layout.strides[i] < 0)
        fail_as(FAILURE_UNSUPPORTED, builder->position, "a buffer with a negative stride cannot be allocated");
      parts.strides.items[i] = takes_open ? span : item_of_number(layout.strides[i]);
      span = item_sum(builder, span, item_product(builder, sizes.items[i], parts.strides.items[i]));
    }
  span = item_sum(builder, span, parts.offset);
  IndexItems length = {&span, 1, 1};
  parts.base = build_alloc(builder, type_with_items(builder, packed, length), length, alignment);
  return build_view(builder, parts, type);
}

static Value build_unranked_buffer(Builder *builder, Value memref, Type type, int64_t alignment) {
  Context *context = builder->body->context;
  Value rank = BUILD_VALUE(builder, OP_MEMREF_RANK, memref), zero = index_constant(builder, 0),
        one = index_constant(builder, 1);
  Type list = type_memref(context, context->index_type, 1, &(int64_t){DYNAMIC}, NULL, NULL);
  Value shape = BUILD(builder, OP_MEMREF_ALLOCA, .operands = {VALUES(rank)}, .types = TYPES(list));
  Op loop = build_for(builder, zero, rank, one, VALUES(one));
  Builder inside = builder_in(builder, loop, 0);
  const Value *arguments = inside.block->arguments.items;
  Value size = BUILD_VALUE(&inside, OP_MEMREF_DIM, memref, arguments[0]);
  build_store(&inside, size, shape, VALUES(arguments[0]));
  build_terminator(&inside, VALUES(build_binary(&inside, OP_ARITH_MULI, 0, arguments[1], size)));
  IndexItem length = item_of_value(loop);
  Type flat = type_memref(context, type->type, 1, &(int64_t){DYNAMIC}, NULL, memref_space(type));
  Value buffer = build_alloc(builder, flat, (IndexItems){&length, 1, 1}, alignment);
  return BUILD(builder, OP_MEMREF_RESHAPE, .operands = {VALUES(buffer, shape)}, .types = TYPES(type));
}

Value build_buffer_like(Builder *builder, Value memref, Type type, int64_t alignment) {
  if (type_rank(type) == UNRANKED) return build_unranked_buffer(builder, memref, type, alignment);
  return build_buffer(builder, type, build_dims(builder, memref), alignment);
}

Value view_root(const Body *body, Value memref) {
  for (Op op; op = value_op(body, memref), op && op_has(body, op, VIEW);) memref = op_operand(body, op, memref - op);
  return memref;
}

bool dimensions_are_contiguous(Arena *scratch, Type memref, Range dimensions) {
  if (!memref_layout(memref)) return true;
  const int64_t *strides = layout_of(scratch, memref).strides;
  int64_t expected = 0;
  bool has_inner = false;
  for (uint32_t i = dimensions.start + dimensions.count; strides && i-- > dimensions.start;) {
    if (type_sizes(memref)[i] == 1) continue;
    if (has_inner && (expected == DYNAMIC || strides[i] != expected)) return false;
    expected = size_multiply(strides[i], type_sizes(memref)[i]);
    has_inner = true;
  }
  return strides != NULL;
}

// The views

static void narrow_to_slice(Builder *builder, Op op, ViewParts *parts) {
  SliceItems slice = op_slice_items(builder, op);
  for (uint32_t i = 0; i < slice.sizes.count; i++) {
    IndexItem *stride = &parts->strides.items[i];
    parts->offset = item_sum(builder, parts->offset, item_product(builder, slice.offsets.items[i], *stride));
    *stride = item_product(builder, *stride, slice.strides.items[i]);
  }
  const bool *dropped = slice_dropped_dimensions(builder, op);
  parts->sizes = items_without(builder, slice.sizes, dropped);
  parts->strides = items_without(builder, parts->strides, dropped);
}

static void permute(Builder *builder, Op op, ViewParts *parts) {
  Attr order = op_property(builder->body, op, "permutation");
  ViewParts old = *parts;
  parts->sizes = repeated_items(builder, order->count, 0);
  parts->strides = repeated_items(builder, order->count, 0);
  for (uint32_t i = 0; i < order->count; i++) {
    parts->sizes.items[i] = old.sizes.items[order->children[i]->number];
    parts->strides.items[i] = old.strides.items[order->children[i]->number];
  }
}

static void expand(Builder *builder, Op op, ViewParts *parts) {
  Attr groups = reshape_groups(builder->body, op);
  IndexItems old = parts->strides;
  parts->sizes = expanded_items(builder, op);
  parts->strides = repeated_items(builder, parts->sizes.count, 1);
  for (uint32_t group = 0, end = 0; group < groups->count; group++) {
    uint32_t start = end;
    end += groups->children[group]->count;
    parts->strides.items[end - 1] = old.items[group];
    for (uint32_t i = end; --i > start;)
      parts->strides.items[i - 1] = item_product(builder, parts->strides.items[i], parts->sizes.items[i]);
  }
}

// A group's stride is that of its last dimension that is not of size 1, which may show only at run time.
static IndexItem collapsed_stride(Builder *builder, const ViewParts *parts, Range group) {
  IndexItem stride = parts->strides.items[group.start];
  for (uint32_t i = group.start + 1; i < group.start + group.count; i++) {
    IndexItem size = parts->sizes.items[i], own = parts->strides.items[i];
    if (size.value) {
      Value is_unit = build_compare(builder, CMPI_EQ, size.value, index_constant(builder, 1)),
            outer = item_value(builder, stride);
      own = item_of_value(build_select(builder, is_unit, outer, item_value(builder, own)));
    }
    if (size.number != 1) stride = own;
  }
  return stride;
}

static void collapse(Builder *builder, Op op, ViewParts *parts) {
  Attr groups = reshape_groups(builder->body, op);
  ViewParts old = *parts;
  parts->sizes = repeated_items(builder, groups->count, 1);
  parts->strides = repeated_items(builder, groups->count, 1);
  Range range = {0};
  for (uint32_t group = 0; group < groups->count; group++) {
    range = (Range){range.start + range.count, groups->children[group]->count};
    for (uint32_t i = range.start; i < range.start + range.count; i++)
      parts->sizes.items[group] = item_product(builder, parts->sizes.items[group], old.sizes.items[i]);
    parts->strides.items[group] = collapsed_stride(builder, &old, range);
  }
}

static bool lower_view(Builder *builder, Op op) {
  Body *body = builder->body;
  Type type = value_type(body, op);
  if (!layout_of(builder->scratch, op_operand_type(body, op, 0)).strides || !layout_of(builder->scratch, type).strides)
    return false;
  ViewParts parts = view_parts(builder, op_operand(body, op, 0));
  switch (op_kind(body, op)) {
  case OP_MEMREF_SUBVIEW: narrow_to_slice(builder, op, &parts); break;
  case OP_MEMREF_TRANSPOSE: permute(builder, op, &parts); break;
  case OP_MEMREF_EXPAND_SHAPE: expand(builder, op, &parts); break;
  default: collapse(builder, op, &parts); break;
  }
  return replace_with_value(body, op, build_view(builder, parts, type));
}

const Pattern views_to_reinterpret_casts[] = {
    PATTERN(OP_MEMREF_SUBVIEW, "view_to_reinterpret_cast", lower_view),
    PATTERN(OP_MEMREF_TRANSPOSE, "view_to_reinterpret_cast", lower_view),
    PATTERN(OP_MEMREF_EXPAND_SHAPE, "view_to_reinterpret_cast", lower_view),
    PATTERN(OP_MEMREF_COLLAPSE_SHAPE, "view_to_reinterpret_cast", lower_view),
    {0},
};
