// What the patterns of every dialect that works on tensors share.
#pragma once
#include "dialect/common/sizes.h"
#include "rewrite/pattern.h"

// Changes each result of a tensor.cast that only hides sizes to its source, and returns whether there was one.
bool unhide_tensors(const Builder *builder, ValueList values);
// Replaces the op with the results of another, each cast to the type that it had.
bool replace_with_cast_results(Builder *builder, Op op, Op by);
// Whether `later` is sure to run once `op` has, so that what it claims may be claimed at `op`. An assertion or a call
// between them could stop the program first.
bool surely_follows(const Body *body, Op op, Op later);
// The operand that a result is an updated copy of; 0 if its op has no such destination.
Value destination_of(const Body *body, Value result);

// Either may be 0, which equals nothing.
static inline bool is_same_scalar(const Body *body, Value a, Value b) {
  return a && b && (a == b || (value_constant(body, a) && value_constant(body, a) == value_constant(body, b)));
}
// The value that a tensor.pad puts everywhere, if it is a constant or comes from outside the op; else 0.
Value uniform_padding(const Body *body, Op pad);
static inline IndexItems low_padding(const Builder *builder, Op pad) {
  return op_index_items(builder, pad, "low", "static_low");
}
static inline IndexItems high_padding(const Builder *builder, Op pad) {
  return op_index_items(builder, pad, "high", "static_high");
}
IndexItem build_sum(Builder *builder, IndexItems terms);
#define ITEMS(...) ((IndexItems)LIST_OF(IndexItem, __VA_ARGS__))

// Patterns. The first is for an op whose first group of operands gives the dynamic sizes of its result.
bool make_sizes_static(Builder *builder, Op op);
bool dim_of_same_sized(Builder *builder, Op dim);
bool absorb_casts_of_update(Builder *builder, Op op);
// For an op whose result holds only elements of its first operand.
bool rearrange_splat(Builder *builder, Op op);
