// Reads strides from each way of writing a layout: none, `strided<...>`, or an affine map that is a linear sum.
#include "ir/term/memref_layout.h"
#include "ir/term/affine.h"

// Adds `factor` times the expression. It recurses as deep as the expression is, which the parser bounds.
static bool add_terms(AffineExpr expr, int64_t factor, int64_t *strides, int64_t *offset) {
  switch (expr->kind) {
  case AFFINE_DIMENSION: strides[expr->number] = size_add(strides[expr->number], factor); return true;
  case AFFINE_CONSTANT: *offset = size_add(*offset, size_multiply(factor, expr->number)); return true;
  case AFFINE_SYMBOL: *offset = DYNAMIC; return true;
  case AFFINE_ADD:
    return add_terms(affine_left(expr), factor, strides, offset) &&
           add_terms(affine_right(expr), factor, strides, offset);
  case AFFINE_MUL: {
    bool right_scales = affine_is_symbolic(affine_right(expr));
    AffineExpr scale = right_scales ? affine_right(expr) : affine_left(expr);
    factor = size_multiply(factor, scale->kind == AFFINE_CONSTANT ? scale->number : DYNAMIC);
    return add_terms(right_scales ? affine_left(expr) : affine_right(expr), factor, strides, offset);
  }
  default: return false;
  }
}

static void row_major_strides(Type memref, int64_t *strides) {
  int64_t stride = 1;
  for (int64_t i = type_rank(memref); i-- > 0;) {
    strides[i] = stride;
    stride = size_multiply(stride, type_sizes(memref)[i] > 0 ? type_sizes(memref)[i] : DYNAMIC);
  }
}

bool memref_strides(Type memref, int64_t *strides, int64_t *offset) {
  Attr layout = memref_layout(memref);
  *offset = 0;
  if (!layout) {
    row_major_strides(memref, strides);
    return true;
  }
  if (layout->kind == ATTR_STRIDED) {
    *offset = layout->number;
    memcpy(strides, layout->data, layout->size);
    return true;
  }
  if (layout->kind != ATTR_AFFINE_MAP || layout->count != 1) return false;
  memset(strides, 0, (size_t)type_rank(memref) * sizeof *strides);
  return add_terms(layout->children[0], 1, strides, offset);
}

bool memref_has_identity_layout(Type memref) {
  Attr layout = memref_layout(memref);
  return !layout || (layout->kind == ATTR_STRIDED && layout->number == 0 && type_rank(memref) == 1 &&
                     *(const int64_t *)layout->data == 1);
}

uint32_t memref_symbol_count(Type memref) {
  Attr layout = memref_layout(memref);
  if (layout && layout->kind == ATTR_AFFINE_MAP) return affine_symbol_count(layout);
  if (!layout || layout->kind != ATTR_STRIDED) return 0;
  const int64_t *strides = layout->data;
  uint32_t count = layout->number == DYNAMIC;
  for (int64_t i = 0; i < type_rank(memref); i++) count += strides[i] == DYNAMIC;
  return count;
}
