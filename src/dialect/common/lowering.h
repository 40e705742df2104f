// What lowerings include: short ways to build arithmetic, loops and choices in arith and scf.
#pragma once
#include "dialect/common/atomic_kind.h"
#include "dialect/common/sizes.h"
#include "rewrite/conversion.h"

// Arithmetic

// An op of one result that needs only operands and flags.
Value build_lanes(Builder *builder, OpKind kind, OpFlags flags, Type type, ValueList operands);
static inline Value build_binary(Builder *builder, OpKind kind, OpFlags flags, Value a, Value b) {
  return build_lanes(builder, kind, flags, value_type(builder->body, a), VALUES(a, b));
}
Value build_compare(Builder *builder, IntPredicate predicate, Value a, Value b);
static inline Value build_select(Builder *builder, Value condition, Value a, Value b) {
  return build_lanes(builder, OP_ARITH_SELECT, 0, value_type(builder->body, a), VALUES(condition, a, b));
}
// Either may be 0, which stands for true.
Value build_both(Builder *builder, Value a, Value b);

// A shared arith.constant: the number or splat with this lane, or with this integer.
Value lane_constant(Builder *builder, Type type, const uint64_t *words);
Value integer_constant(Builder *builder, Type type, int64_t number);
static inline Value index_constant(Builder *builder, int64_t number) {
  return integer_constant(builder, builder->body->context->index_type, number);
}
static inline Value bool_constant(Builder *builder, bool truth) {
  return integer_constant(builder, builder->body->context->bool_type, truth);
}
Value poison_constant(Builder *builder, Type type);

// The flags count only on floats.
Value build_combined(Builder *builder, AtomicKind kind, OpFlags flags, Value old, Value given);
// What a reduction of no values gives.
Value build_identity(Builder *builder, AtomicKind kind, Type type);

// Indices, of which the numbers are folded. Nothing overflows.

Value item_value(Builder *builder, IndexItem item);
ValueList item_values(Builder *builder, IndexItems items);
IndexItem item_sum(Builder *builder, IndexItem a, IndexItem b);
IndexItem item_product(Builder *builder, IndexItem a, IndexItem b);
static inline Value index_sum(Builder *builder, Value a, IndexItem b) {
  return item_value(builder, item_sum(builder, item_of_value(a), b));
}
IndexItems repeated_items(const Builder *builder, uint32_t count, int64_t number);
// The strides with which these sizes lie end to end.
IndexItems packed_strides(Builder *builder, IndexItems sizes);

// Control. The caller ends each block with build_terminator.

// The block of the scf.for takes the counter and then what is carried.
Op build_for(Builder *builder, Value lower, Value upper, Value step, ValueList carried);
// Both arms of the scf.if have a block, unless it gives nothing and so has no else.
Op build_if(Builder *builder, Value condition, TypeList results);
static inline Block *entry_of(const Builder *builder, Op op, uint32_t region) {
  return op_region(builder->body, op, region)->first;
}
static inline Builder builder_in(const Builder *builder, Op op, uint32_t region) {
  return builder_at_end(builder, entry_of(builder, op, region));
}
// A builder for ops that give nothing and run only under the condition, which may be 0.
Builder builder_under(Builder *builder, Value condition);
// Loops from 0 to each size, which carry nothing. Sets the counters, and returns a builder in the innermost.
Builder build_nest(Builder *builder, IndexItems sizes, ValueList *counters);

static inline Value build_load(Builder *builder, Value memref, ValueList indices) {
  return BUILD(builder, OP_MEMREF_LOAD, .operands = {VALUES(memref), indices});
}
static inline void build_store(Builder *builder, Value value, Value memref, ValueList indices) {
  BUILD(builder, OP_MEMREF_STORE, .operands = {VALUES(value, memref), indices});
}
// The count, or a failure if that is more than a lowering may write out one by one.
uint32_t unrolled_count(const Builder *builder, int64_t count);
// `count` zeros.
ValueList new_value_list(const Builder *builder, uint32_t count);
// Erases an op that has no result, and returns true.
static inline bool erase_lowered(Builder *builder, Op op) { return replace_op(builder->body, op, NO_VALUES); }
