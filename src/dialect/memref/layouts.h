// The layout that a view of a memref has, given that of its source.
#pragma once
#include "ir/term/memref_layout.h"

typedef struct {
  int64_t offset;
  int64_t *strides; // NULL if there is no such layout
} Layout;

Layout layout_of(Arena *arena, Type memref);
Attr layout_attribute(Context *context, Layout layout, int64_t rank);

// Narrows one dimension to a slice of it.
static inline void layout_slice(Layout *layout, uint32_t dimension, int64_t offset, int64_t stride) {
  layout->offset = size_add(layout->offset, size_multiply(offset, layout->strides[dimension]));
  layout->strides[dimension] = size_multiply(layout->strides[dimension], stride);
}

// The types that expand_shape and collapse_shape give. The source is strided, unless it has the identity layout.
Type expanded_memref(Arena *arena, Context *context, Type source, Attr groups, int64_t rank, const int64_t *sizes);
// NULL if the dimensions of a group are known to have gaps between them.
Type collapsed_memref(Arena *arena, Context *context, Type source, Attr groups, const int64_t *sizes);
