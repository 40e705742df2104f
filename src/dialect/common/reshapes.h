// The rewrites of expand_shape and collapse_shape that tensors and memrefs share.
#pragma once
#include "dialect/common/casts.h"
#include "dialect/common/sizes.h"

static inline Attr reshape_groups(const Body *body, Op op) { return op_property(body, op, "reassociation"); }
// The `output_shape` of an expand_shape.
static inline IndexItems expanded_items(const Builder *builder, Op expand) {
  return op_index_items(builder, expand, "output_shape", "static_output_shape");
}
// The product of the sizes in each group, which is DYNAMIC if any of them is.
int64_t *collapsed_numbers(const Builder *builder, Attr groups, const int64_t *sizes);
// The sizes of an expand_shape's result, with the constants of each group whose size is static in `source` as numbers.
// Empty if that changes nothing, or contradicts `source`.
IndexItems sizes_expanded_from(const Builder *builder, Op expand, Type source);

Value build_expand(Builder *builder, Value source, Attr groups, IndexItems sizes, Type result);
Value build_collapse(Builder *builder, Value source, Attr groups, Type result);

// Patterns

// Of either op: one that changes nothing, or undoes the reshape before it.
bool remove_trivial_reshape(Builder *builder, Op op);
// Of either op, after another of its kind.
bool merge_like_reshapes(Builder *builder, Op op);
bool merge_collapse_of_expand(Builder *builder, Op collapse);
bool merge_expand_of_collapse(Builder *builder, Op expand);
