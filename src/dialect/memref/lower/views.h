// A memref taken apart into its buffer and the numbers that say how it is seen, and put together again.
#pragma once
#include "dialect/common/lowering.h"
#include "dialect/memref/layouts.h"

typedef struct {
  Value base;
  IndexItem offset;
  IndexItems sizes, strides;
} ViewParts;

// The memref is ranked and strided. What its type says is given as numbers.
ViewParts view_parts(Builder *builder, Value memref);
Value build_view(Builder *builder, ViewParts parts, Type type);
// A new buffer of this ranked, strided type. What its layout leaves open is packed. An alignment of 0 asks for none.
Value build_buffer(Builder *builder, Type type, IndexItems sizes, int64_t alignment);
// The same with the sizes of another memref. Both are ranked, or neither is.
Value build_buffer_like(Builder *builder, Value memref, Type type, int64_t alignment);
// The sizes of a memref.reshape's ranked result. Those that its type leaves open are loaded from its shape.
IndexItems build_reshaped_sizes(Builder *builder, Op op);
// What a memref.realloc gives, with the old buffer left as it is.
Value build_resized_copy(Builder *builder, Op op);
// The memref that this one is a view of, through any number of views.
Value view_root(const Body *body, Value memref);
// The type with no layout.
Type packed_type(Context *context, Type memref);
// The type with every stride and its offset left open, to which a memref of any layout can be cast.
Type open_type(const Builder *builder, Type memref);
// Whether the type says that the elements of these dimensions lie end to end, a stride of the last apart.
bool dimensions_are_contiguous(Arena *scratch, Type memref, Range dimensions);
