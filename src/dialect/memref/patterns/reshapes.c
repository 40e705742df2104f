// Simplifies memref.expand_shape and memref.collapse_shape.
#include "dialect/common/reshapes.h"
#include "dialect/memref/layouts.h"
#include "rewrite/pattern.h"

static bool collapse_before_cast(Builder *builder, Op collapse) {
  Body *body = builder->body;
  Value source = before_hiding_cast(builder, op_operand(body, collapse, 0));
  if (!source) return false;
  Attr groups = reshape_groups(body, collapse);
  Type from = value_type(body, source), old = value_type(body, collapse);
  Type result = collapsed_memref(builder->scratch, body->context, from, groups,
                                 collapsed_numbers(builder, groups, type_sizes(from)));
  if (result == old) return absorb_hiding_casts(builder, collapse, (Range){0, 1});
  return result && types_can_be_cast(builder->scratch, result, old) &&
         replace_with_cast(builder, collapse, build_collapse(builder, source, groups, result));
}

// The source's sizes must be just the products of the new ones.
static bool expand_before_cast(Builder *builder, Op expand) {
  Body *body = builder->body;
  Value source = before_hiding_cast(builder, op_operand(body, expand, 0));
  if (!source) return false;
  Attr groups = reshape_groups(body, expand);
  Type from = value_type(body, source), old = value_type(body, expand);
  IndexItems sizes = expanded_items(builder, expand);
  fold_items(body, sizes, NOT_NEGATIVE);
  const int64_t *numbers = items_numbers(builder, sizes);
  if (type_with_sizes(body->context, from, groups->count, collapsed_numbers(builder, groups, numbers)) != from)
    return false;
  Type result = expanded_memref(builder->scratch, body->context, from, groups, sizes.count, numbers);
  return types_can_be_cast(builder->scratch, result, old) &&
         replace_with_cast(builder, expand, build_expand(builder, source, groups, sizes, result));
}

const Pattern memref_reshape_patterns[] = {
    PATTERN(OP_MEMREF_EXPAND_SHAPE, "remove_trivial_memref_expand", remove_trivial_reshape),
    PATTERN(OP_MEMREF_EXPAND_SHAPE, "merge_memref_expands", merge_like_reshapes),
    PATTERN(OP_MEMREF_EXPAND_SHAPE, "merge_memref_expand_of_collapse", merge_expand_of_collapse),
    PATTERN(OP_MEMREF_EXPAND_SHAPE, "memref_expand_before_cast", expand_before_cast),
    PATTERN(OP_MEMREF_COLLAPSE_SHAPE, "remove_trivial_memref_collapse", remove_trivial_reshape),
    PATTERN(OP_MEMREF_COLLAPSE_SHAPE, "merge_memref_collapses", merge_like_reshapes),
    PATTERN(OP_MEMREF_COLLAPSE_SHAPE, "merge_memref_collapse_of_expand", merge_collapse_of_expand),
    PATTERN(OP_MEMREF_COLLAPSE_SHAPE, "memref_collapse_before_cast", collapse_before_cast),
    {0},
};
