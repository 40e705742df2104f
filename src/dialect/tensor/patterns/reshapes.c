// Simplifies tensor.expand_shape, tensor.collapse_shape and tensor.reshape.
#include "dialect/common/reshapes.h"
#include "rewrite/pattern.h"

static bool reshape_listed_elements(Builder *builder, Op op) {
  const Body *body = builder->body;
  Op source = value_op(body, op_operand(body, op, 0));
  if (op_kind(body, source) != OP_TENSOR_SPLAT && op_kind(body, source) != OP_TENSOR_FROM_ELEMENTS) return false;
  int64_t count = type_element_count(value_type(body, op));
  return count >= 0 && count == type_element_count(value_type(body, source)) &&
         REPLACE(builder, op, op_kind(body, source), .operands = {op_operands(builder, source)});
}

static bool expand_before_cast(Builder *builder, Op expand) {
  Body *body = builder->body;
  Value vague = op_operand(body, expand, 0), source = before_hiding_cast(builder, vague);
  IndexItems sizes = source ? sizes_expanded_from(builder, expand, value_type(body, source)) : (IndexItems){0};
  if (!sizes.count) return false;
  Attr groups = reshape_groups(body, expand);
  Type result = type_with_items(builder, value_type(body, expand), sizes);
  Type input = type_with_sizes(body->context, value_type(body, vague), groups->count,
                               collapsed_numbers(builder, groups, type_sizes(result)));
  Value cast = build_shape_cast(builder, source, input);
  return replace_with_cast(builder, expand, build_expand(builder, cast, groups, sizes, result));
}

static bool collapse_before_cast(Builder *builder, Op collapse) {
  Body *body = builder->body;
  Value source = before_hiding_cast(builder, op_operand(body, collapse, 0));
  if (!source) return false;
  Attr groups = reshape_groups(body, collapse);
  Type result = type_with_sizes(body->context, value_type(body, collapse), groups->count,
                                collapsed_numbers(builder, groups, type_sizes(value_type(body, source))));
  if (result == value_type(body, collapse)) return absorb_hiding_casts(builder, collapse, (Range){0, 1});
  return replace_with_cast(builder, collapse, build_collapse(builder, source, groups, result));
}

static bool reshape_splat(Builder *builder, Op reshape) {
  Body *body = builder->body;
  Attr splat = value_constant(body, op_operand(body, reshape, 0));
  Type type = value_type(body, reshape);
  if (!splat || !attr_lane(splat) || type_element_count(type) <= 0) return false;
  Attr reshaped = attr_of_lane(body->context, type, attr_lane(splat));
  return replace_with_value(body, reshape, build_constant(builder, OP_ARITH_CONSTANT, reshaped, type));
}

static bool skip_inner_reshape(Builder *builder, Op reshape) {
  Body *body = builder->body;
  Op inner = operand_op(body, reshape, 0, OP_TENSOR_RESHAPE);
  if (!inner || op_operand(body, inner, 0) == inner) return false;
  op_set_operand(body, reshape, 0, op_operand(body, inner, 0));
  return true;
}

static bool is_size_of(const Body *body, Value size, Value tensor, uint32_t dimension) {
  if (defining_op(body, size, OP_TENSOR_DIM))
    return op_operand(body, size, 0) == tensor && value_is_integer(body, op_operand(body, size, 1), dimension);
  int64_t known = type_sizes(value_type(body, tensor))[dimension];
  return known != DYNAMIC && value_is_integer(body, size, known);
}

static bool remove_reshape_to_own_shape(Builder *builder, Op reshape) {
  Body *body = builder->body;
  Value source = op_operand(body, reshape, 0);
  Type type = value_type(body, reshape);
  if (value_type(body, source) != type || type_rank(type) == UNRANKED) return false;
  Op shape = operand_op(body, reshape, 1, OP_TENSOR_FROM_ELEMENTS);
  for (uint32_t i = 0; type_rank(type) > 1 && i < type_rank(type); i++)
    if (!shape || !is_size_of(body, op_operand(body, shape, i), source, i)) return false;
  return replace_with_value(body, reshape, source);
}

const Pattern tensor_reshape_patterns[] = {
    PATTERN(OP_TENSOR_EXPAND_SHAPE, "remove_trivial_tensor_expand", remove_trivial_reshape),
    PATTERN(OP_TENSOR_EXPAND_SHAPE, "merge_tensor_expands", merge_like_reshapes),
    PATTERN(OP_TENSOR_EXPAND_SHAPE, "merge_tensor_expand_of_collapse", merge_expand_of_collapse),
    PATTERN(OP_TENSOR_EXPAND_SHAPE, "tensor_expand_before_cast", expand_before_cast),
    PATTERN(OP_TENSOR_EXPAND_SHAPE, "expand_listed_elements", reshape_listed_elements),
    PATTERN(OP_TENSOR_COLLAPSE_SHAPE, "remove_trivial_tensor_collapse", remove_trivial_reshape),
    PATTERN(OP_TENSOR_COLLAPSE_SHAPE, "merge_tensor_collapses", merge_like_reshapes),
    PATTERN(OP_TENSOR_COLLAPSE_SHAPE, "merge_tensor_collapse_of_expand", merge_collapse_of_expand),
    PATTERN(OP_TENSOR_COLLAPSE_SHAPE, "collapse_listed_elements", reshape_listed_elements),
    PATTERN(OP_TENSOR_COLLAPSE_SHAPE, "tensor_collapse_before_cast", collapse_before_cast),
    PATTERN(OP_TENSOR_RESHAPE, "reshape_splat", reshape_splat),
    PATTERN(OP_TENSOR_RESHAPE, "skip_inner_reshape", skip_inner_reshape),
    PATTERN(OP_TENSOR_RESHAPE, "remove_reshape_to_own_shape", remove_reshape_to_own_shape),
    {0},
};
