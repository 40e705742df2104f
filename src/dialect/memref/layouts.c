// Works out the offset and strides of views, for the verifier and for rewrites.
#include "dialect/memref/layouts.h"

Layout layout_of(Arena *arena, Type memref) {
  Layout layout = {.strides = ARENA_NEW(arena, int64_t, type_rank(memref) + 1)};
  return memref_strides(memref, layout.strides, &layout.offset) ? layout : (Layout){0};
}

Attr layout_attribute(Context *context, Layout layout, int64_t rank) {
  return term_intern(context, &(Term){.kind = ATTR_STRIDED,
                                      .number = layout.offset,
                                      .data = layout.strides,
                                      .size = (size_t)rank * sizeof *layout.strides});
}

Type expanded_memref(Arena *arena, Context *context, Type source, Attr groups, int64_t rank, const int64_t *sizes) {
  if (memref_has_identity_layout(source))
    return type_memref(context, source->type, rank, sizes, NULL, memref_space(source));
  Layout from = layout_of(arena, source), to = {from.offset, ARENA_NEW(arena, int64_t, rank)};
  ENSURE(from.strides);
  int64_t dimension = rank;
  for (uint32_t group = groups->count; group-- > 0;) {
    int64_t stride = from.strides[group];
    for (uint32_t i = 0; i < groups->children[group]->count; i++) {
      to.strides[--dimension] = stride;
      stride = size_multiply(stride, sizes[dimension]);
    }
  }
  while (dimension > 0) to.strides[--dimension] = 1;
  return type_memref(context, source->type, rank, sizes, layout_attribute(context, to, rank), memref_space(source));
}

// Finds the stride of `count` dimensions merged into one.
static bool merge_strides(const int64_t *sizes, const int64_t *strides, uint32_t count, int64_t *merged) {
  uint32_t last = count - 1;
  while (last > 0 && sizes[last] == 1) last--;
  // An unknown size may be 1, whose stride means nothing.
  int64_t stride = *merged = last > 0 && sizes[last] == DYNAMIC ? DYNAMIC : strides[last];
  for (uint32_t i = count - 1; i > 0; i--) {
    stride = size_multiply(stride, sizes[i]);
    if (sizes[i - 1] != 1 && !sizes_agree(stride, strides[i - 1])) return false;
  }
  return true;
}

Type collapsed_memref(Arena *arena, Context *context, Type source, Attr groups, const int64_t *sizes) {
  uint32_t rank = groups->count;
  if (memref_has_identity_layout(source))
    return type_memref(context, source->type, rank, sizes, NULL, memref_space(source));
  Layout from = layout_of(arena, source), to = {from.offset, ARENA_NEW(arena, int64_t, rank)};
  ENSURE(from.strides);
  for (uint32_t group = 0, first = 0; group < rank; group++) {
    uint32_t count = groups->children[group]->count;
    if (!merge_strides(type_sizes(source) + first, from.strides + first, count, &to.strides[group])) return NULL;
    first += count;
  }
  return type_memref(context, source->type, rank, sizes, layout_attribute(context, to, rank), memref_space(source));
}
