// What the lowerings of vector share: they take a vector apart into rows, along its last dimension.
#pragma once
#include "dialect/common/lowering.h"
#include "dialect/lowerings.h"
#include "dialect/vector/patterns/moves.h"

// The part of a vector at a position of `count` indices, which may be none, or enough for a lane.
Value vector_part(Builder *builder, Value vector, const int64_t *position, uint32_t count);
Value vector_with_part(Builder *builder, Value vector, const int64_t *position, uint32_t count, Value part);
// The value itself if it has the type.
Value vector_broadcast(Builder *builder, Value value, Type type);
// The vector itself if the order is the identity.
Value vector_transposed(Builder *builder, Value vector, const int64_t *order);
// The type of a row of a vector, with other elements.
Type vector_row_type(Context *context, Type vector, Type element);
// Whether none of the first `count` dimensions scales, so that they can be unrolled.
bool vector_can_unroll(Type vector, int64_t count);
// Steps through the points below `sizes` in row-major order. False after the last.
bool next_point(int64_t *point, const int64_t *sizes, uint32_t count);

// The identity of a reduction, but for a sum of floats -0, which changes no sum.
Value neutral_lanes(Builder *builder, AtomicKind kind, Type type);
// The mask of a transfer, in the shape and order of its vector.
Value mask_in_vector_order(Builder *builder, Op transfer, Value mask);
// What a multi_reduction, contract or outerproduct gives, under a mask unless that is 0. It is 0 if that is not known.
Value unroll_reduction(Builder *builder, Op op, Value mask);
