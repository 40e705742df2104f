// Sizes, offsets and strides that are each a number or a value, for rewrites: reading them from an op, folding their
// constants, and building ops from them. Lists are in the builder's scratch memory, and may be changed.
#pragma once
#include "dialect/common/build.h"
#include "dialect/common/index_list.h"

typedef VEC(IndexItem) IndexItems;

static inline IndexItem item_of_number(int64_t number) { return (IndexItem){number, 0}; }
static inline IndexItem item_of_value(Value value) { return (IndexItem){DYNAMIC, value}; }
// Its number, or that of the constant which it is; else DYNAMIC.
int64_t item_constant(const Body *body, IndexItem item);
// Whether they are the same value or equal constants.
bool item_equals(const Body *body, IndexItem a, IndexItem b);
bool items_equal(const Body *body, IndexItems a, IndexItems b);
bool items_are_all(const Body *body, IndexItems items, int64_t number);

// Reading

// From the names of the operand group and of the property.
IndexItems op_index_items(const Builder *builder, Op op, const char *operands, const char *numbers);
// The sizes of a ranked type, with one of `dynamic` for each `?`.
IndexItems shape_items(const Builder *builder, Type shaped, ValueList dynamic);
IndexItems items_of_values(const Builder *builder, ValueList values);

// Turns each constant that is at least `least` into a number, and returns whether there was one.
bool fold_items(const Body *body, IndexItems items, int64_t least);
enum { NOT_NEGATIVE = 0 };
#define ANY_SIGN (DYNAMIC + 1)

// Building

// The two halves in which an op keeps a list: its operands, and its property.
ValueList items_values(const Builder *builder, IndexItems items);
Attr items_attribute(const Builder *builder, IndexItems items);
// With DYNAMIC for each value, as the sizes of a type.
int64_t *items_numbers(const Builder *builder, IndexItems items);
// A tensor or memref type with other sizes. It keeps its encoding, or its layout and memory space.
Type type_with_sizes(Context *context, Type like, int64_t rank, const int64_t *sizes);
Type type_with_items(const Builder *builder, Type like, IndexItems sizes);
static inline Value build_item(Builder *builder, IndexItem item) {
  return item.value ? item.value : build_index(builder, item.number);
}
// A size of a ranked tensor or memref: a number if its type has one, and else a new `dim` op.
IndexItem build_dim(Builder *builder, Value shaped, uint32_t dimension);
IndexItems build_dims(Builder *builder, Value shaped);
Value build_empty_tensor(Builder *builder, Type like, IndexItems sizes);

// Slices: the lists of subview, reinterpret_cast, extract_slice, insert_slice and parallel_insert_slice

typedef struct {
  IndexItems offsets, sizes, strides;
} SliceItems;

SliceItems op_slice_items(const Builder *builder, Op op);
bool slices_equal(const Body *body, SliceItems a, SliceItems b);
// `shaped` are the operands before the lists. `result` is NULL where the op has none, or it follows from them.
Op build_slice(Builder *builder, OpKind kind, ValueList shaped, SliceItems slice, Type result);
// For each size of the op's slice, whether the type of its smaller side leaves that dimension out. Where the types
// allow a choice among sizes of 1, the last ones are dropped.
bool *slice_dropped_dimensions(const Builder *builder, Op op);
IndexItems items_without(const Builder *builder, IndexItems items, const bool *dropped);
// Whether the verifier accepts these lists for a slice of `whole`.
bool slice_is_in_bounds(SliceItems slice, Type whole);
// Folds the constants of the first of its lists that has any, and returns whether the slice then stays in `whole`.
// As in MLIR, only extract_slice takes a stride of 0 as a number.
bool fold_slice_constants(const Body *body, OpKind kind, SliceItems slice, Type whole);
// Whether it starts at 0, has strides of 1 and these sizes.
bool slice_covers(const Body *body, SliceItems slice, IndexItems sizes);
// The same for the sizes of a type, which must be static.
bool slice_covers_type(const Builder *builder, SliceItems slice, Type whole);
