// A memref's layout as an offset and a stride for each dimension, counted in elements. Each may be DYNAMIC.
#pragma once
#include "ir/term/attr.h"

// Fills one stride for each dimension of a ranked memref. False if its layout has no such form.
bool memref_strides(Type memref, int64_t *strides, int64_t *offset);
// Whether its layout, as an affine map, is the identity. True of an unranked memref.
bool memref_has_identity_layout(Type memref);
// How many values an allocation must give for the unknowns of its layout.
uint32_t memref_symbol_count(Type memref);

// Arithmetic on sizes, strides and offsets. It wraps, and DYNAMIC spreads, except that 0 times anything is 0.
static inline int64_t size_add(int64_t a, int64_t b) {
  return a == DYNAMIC || b == DYNAMIC ? DYNAMIC : (int64_t)((uint64_t)a + (uint64_t)b);
}
static inline int64_t size_multiply(int64_t a, int64_t b) {
  if (a == 0 || b == 0) return 0;
  return a == DYNAMIC || b == DYNAMIC ? DYNAMIC : (int64_t)((uint64_t)a * (uint64_t)b);
}
// Whether they can be equal at run time.
static inline bool sizes_agree(int64_t a, int64_t b) { return a == b || a == DYNAMIC || b == DYNAMIC; }
// The greatest index that one dimension of a slice is known to name, or DYNAMIC, which is less than any.
static inline int64_t slice_reach(int64_t offset, int64_t size, int64_t stride) {
  int64_t last = stride == DYNAMIC ? DYNAMIC : size_add(offset, size_multiply(size_add(size, -1), stride));
  return last > offset ? last : offset;
}
