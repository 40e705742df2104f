// Casts of tensors and memrefs, which hide or claim what a type says of sizes, strides and offset.
#pragma once
#include "dialect/common/build.h"

// Whether `precise` says all that `vague` does. Both are ranked tensors with one encoding, or ranked, strided memrefs.
bool type_refines(Arena *scratch, Type precise, Type vague);
// The source of the cast that gives the value, if that cast only hides something, so that a consumer may take its
// source instead; else 0.
Value before_hiding_cast(const Builder *builder, Value value);
// Whether the op is a cast that only claims something, so that its producer may give its type instead.
bool is_claiming_cast(const Builder *builder, Op op);
// Lets the op take the source of each such cast among these operands, and returns whether there was one.
bool absorb_hiding_casts(Builder *builder, Op op, Range operands);
// A pattern for an op that accepts any ranked memref: it takes the source of each cast of a ranked one.
bool absorb_memref_casts(Builder *builder, Op op);

// The value itself if it has the type, and else a new tensor.cast or memref.cast.
Value build_shape_cast(Builder *builder, Value value, Type type);
// Replaces an op of one result with the value, cast to the type of that result.
static inline bool replace_with_cast(Builder *builder, Op op, Value value) {
  return replace_with_value(builder->body, op, build_shape_cast(builder, value, value_type(builder->body, op)));
}
// Whether a cast between the two types is valid.
bool types_can_be_cast(Arena *scratch, Type from, Type to);
