// What rewrites share besides the builder: looking at the ops around a value, lists of values, replacing an op, and
// moving the contents of blocks. A list that is given back is in the builder's scratch memory, and may be changed.
#pragma once
#include "ir/builder.h"

// Matching

// The op that gives the value, if it is of this kind; else 0.
static inline Op defining_op(const Body *body, Value value, OpKind kind) {
  Op op = value_op(body, value);
  return op_kind(body, op) == kind ? op : 0;
}
// The same for an operand of `op`.
static inline Op operand_op(const Body *body, Op op, uint32_t index, OpKind kind) {
  return defining_op(body, op_operand(body, op, index), kind);
}
// Whether the value is a constant scalar integer of at most 64 bits, which is then stored as attr_int64 gives it.
static inline bool value_integer(const Body *body, Value value, int64_t *number) {
  Attr constant = value_constant(body, value);
  if (!constant || constant->kind != ATTR_INTEGER || constant->type->lane.width > 64) return false;
  *number = attr_int64(constant);
  return true;
}
static inline bool value_is_integer(const Body *body, Value value, int64_t number) {
  int64_t known = 0;
  return value_integer(body, value, &known) && known == number;
}
static inline bool value_is_argument_of(const Body *body, Value value, const Block *block) {
  return op_kind(body, value) == NODE_ARGUMENT && value_block(body, value) == block;
}
// Whether a region of `owner` defines the value itself, and not in an op nested there.
static inline bool value_is_defined_in(const Body *body, Value value, Op owner) {
  const Region *region = value_block(body, value)->region;
  return region->owner_body == body && region->owner == owner;
}
// Whether the block, which may be NULL, holds no more than its terminator.
static inline bool block_is_trivial(const Block *block) { return !block || block->first == block->last; }

// Lists

ValueList op_operands(const Builder *builder, Op op);
ValueList op_results(const Builder *builder, Op op);
TypeList op_result_types(const Builder *builder, Op op);
// The operands of a group that the signature names.
ValueList op_group_operands(const Builder *builder, Op op, const char *name);
TypeList values_types(const Builder *builder, ValueList values);
ValueList values_joined(const Builder *builder, ValueList first, ValueList second);
// Without value i where dropped[i].
ValueList values_without(const Builder *builder, ValueList values, const bool *dropped);
// These two give a part of the list itself.
static inline ValueList values_in(ValueList values, Range range) {
  return (ValueList){range.count ? values.items + range.start : NULL, range.count, range.count};
}
static inline ValueList values_from(ValueList values, uint32_t first) {
  return values_in(values, (Range){first, values.count - first});
}
static inline bool values_equal(ValueList a, ValueList b) {
  return a.count == b.count && (!a.count || memcmp(a.items, b.items, a.count * sizeof(Value)) == 0);
}

// Replacing. Each returns whether it has replaced the op, so a pattern can end with it. It has not if the op would
// stand for itself, as it can on a cycle in a graph region.

// Replaces each result with one of `values`, and erases the op. An unused result may be given as 0.
bool replace_op(Body *body, Op op, ValueList values);
static inline bool replace_with_value(Body *body, Op op, Value value) { return replace_op(body, op, VALUES(value)); }
// With the results of `by`, which may have more.
bool replace_with_op(Body *body, Op op, Op by);
// With a new op, which has the same result types unless it is given others.
bool replace_with_new(Builder *builder, Op op, OpKind kind, OpParts *parts);
#define REPLACE(builder, op, kind, ...) replace_with_new(builder, op, kind, &(OpParts){__VA_ARGS__})
// With a copy that has other operands, as build_copy makes it.
static inline bool replace_operands(Builder *builder, Op op, ValueList operands) {
  return replace_with_op(builder->body, op, build_copy(builder, op, operands, op_result_types(builder, op)));
}
// With the contents of one of its blocks, as inline_block moves them, and its results with what that block yields.
bool replace_with_block(Builder *builder, Op op, const Block *block, ValueList arguments);

// Takes away operand i where dropped[i], from an op that has no `operandSegmentSizes`.
void drop_operands(const Builder *builder, Op op, const bool *dropped);
// Erases an unused op, and then the ops that this leaves dead, and theirs.
void erase_with_dead_inputs(Arena *scratch, Body *body, Op op);
// Redirects the uses of a block argument, and leaves an unused one in its place.
void replace_argument(Body *body, Block *block, uint32_t index, Value replacement);

// Blocks

// Moves all but the terminator of `block` to the insertion point, with `arguments` standing for its first ones. Gives
// the terminator's operands.
ValueList inline_block(Builder *builder, const Block *block, ValueList arguments);
// Moves the ops after `op` to a new block, which follows the old one.
Block *split_block_after(Body *body, Op op);
