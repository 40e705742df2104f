// Expands the memref ops that LLVM has nothing like into simpler ones.
#include "dialect/llvm/build.h"
#include "dialect/memref/lower/views.h"

IndexItems build_reshaped_sizes(Builder *builder, Op op) {
  const Body *body = builder->body;
  Type type = value_type(body, op), index = body->context->index_type;
  IndexItems sizes = repeated_items(builder, (uint32_t)type_rank(type), 0);
  for (uint32_t i = 0; i < sizes.count; i++) {
    sizes.items[i] = item_of_number(type_sizes(type)[i]);
    if (type_sizes(type)[i] != DYNAMIC) continue;
    Value size = build_load(builder, op_operand(body, op, 1), VALUES(index_constant(builder, i)));
    sizes.items[i].value =
        value_type(body, size) == index ? size : build_cast(builder, OP_ARITH_INDEX_CAST, size, index);
  }
  return sizes;
}

static bool expand_reshape(Builder *builder, Op op) {
  Body *body = builder->body;
  Type type = value_type(body, op);
  if (type_rank(type) == UNRANKED) return false;
  ViewParts parts = {
      .base = op_operand(body, op, 0), .offset = item_of_number(0), .sizes = build_reshaped_sizes(builder, op)};
  parts.strides = packed_strides(builder, parts.sizes);
  return replace_with_value(body, op, build_view(builder, parts, type));
}

Value build_resized_copy(Builder *builder, Op op) {
  Body *body = builder->body;
  Type type = value_type(body, op);
  Value old = op_operand(body, op, 0);
  Attr alignment = op_property(body, op, "alignment");
  IndexItems sizes = shape_items(builder, type, op_group_operands(builder, op, "dynamicResultSize"));
  Value new = build_buffer(builder, type, sizes, alignment ? attr_int64(alignment) : 0);
  Value old_size = item_value(builder, build_dim(builder, old, 0));
  IndexItem common =
      item_of_value(build_binary(builder, OP_ARITH_MINSI, 0, old_size, item_value(builder, sizes.items[0])));
  ViewParts kept = {old, item_of_number(0), {&common, 1, 1}, repeated_items(builder, 1, 1)};
  Type part = type_with_items(builder, type, kept.sizes);
  Value source = build_view(builder, kept, part);
  kept.base = new;
  BUILD_VALUE(builder, OP_MEMREF_COPY, source, build_view(builder, kept, part));
  return new;
}

static bool expand_realloc(Builder *builder, Op op) {
  Value new = build_resized_copy(builder, op);
  BUILD_VALUE(builder, OP_MEMREF_DEALLOC, op_operand(builder->body, op, 0));
  return replace_with_value(builder->body, op, new);
}

static bool expand_atomic(Builder *builder, Op op) {
  Body *body = builder->body;
  AtomicKind kind = (AtomicKind)attr_int64(op_property(body, op, "kind"));
  if (llvm_atomic_op_for(kind, value_type(body, op))) return false;
  ValueList operands = op_operands(builder, op);
  Op generic = BUILD(builder, OP_MEMREF_GENERIC_ATOMIC_RMW, .operands = {values_from(operands, 1)});
  Builder inside =
      builder_at_end(builder, build_block(builder, op_region(body, generic, 0), TYPES(value_type(body, op))));
  build_terminator(&inside,
                   VALUES(build_combined(&inside, kind, 0, inside.block->arguments.items[0], operands.items[0])));
  return replace_with_op(body, op, generic);
}

const Pattern memref_expansions[] = {
    PATTERN(OP_MEMREF_RESHAPE, "expand_reshape", expand_reshape),
    PATTERN(OP_MEMREF_REALLOC, "expand_realloc", expand_realloc),
    PATTERN(OP_MEMREF_ATOMIC_RMW, "expand_atomic_rmw", expand_atomic),
    {0},
};
