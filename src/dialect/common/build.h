// What a pattern or a lowering includes: the builder, the kinds of op, and the constants of arith.
#pragma once
#include "dialect/ops.h"
#include "ir/edit.h"

// Of an integer or index type.
static inline Value build_integer(Builder *builder, Type type, int64_t number) {
  return build_constant(builder, OP_ARITH_CONSTANT, attr_integer(builder->body->context, type, number), type);
}
static inline Value build_index(Builder *builder, int64_t number) {
  return build_integer(builder, builder->body->context->index_type, number);
}
static inline Value build_bool(Builder *builder, bool truth) {
  return build_integer(builder, builder->body->context->bool_type, truth);
}
