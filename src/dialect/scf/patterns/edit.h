// The edits that the patterns of the scf dialect share. New ops go where the rewriter puts them.
#pragma once
#include "dialect/scf/scf.h"
#include "rewrite/rewriter.h"

// Whether the value is a known integer, which is then stored as attr_int64 gives it. One past 64 bits is not known.
bool known_integer(const Body *body, Value value, int64_t *number);
// The op that gives the value, if it is of this kind; else 0.
static inline Op producer_of_kind(const Body *body, Value value, OpKind kind) {
  return op_kind(body, value) == kind ? value : 0;
}
// Whether the block, which may be NULL, holds no more than its terminator.
static inline bool does_nothing(const Block *block) { return !block || block->first == block->last; }
// For a value that is visible in the region or in one of its siblings: whether one of the owner's regions defines it.
static inline bool is_defined_in(const Body *body, Value value, Op owner) {
  const Region *region = value_block(body, value)->region;
  return region->owner_body == body && region->owner == owner;
}

// The operands from `first` on, in the rewriter's scratch memory.
Value *operands_from(Rewriter *rewriter, Op op, uint32_t first);
Value create_integer(Rewriter *rewriter, Type type, int64_t number);
Value create_value(Rewriter *rewriter, OpKind kind, Type type, const Value *operands, uint32_t count);
// Gives an op other operands, and tells the driver of those that it loses.
void change_operands(Rewriter *rewriter, Op op, const Value *operands, uint32_t count);
// Replaces the results of `op` with those of `by` from `first` on.
void replace_with_results(Rewriter *rewriter, Op op, Op by, uint32_t first);
// Redirects the uses of a block argument, and leaves an unused one in its place.
void scf_replace_argument(Body *body, Block *block, uint32_t index, Value replacement);

// Moves all but the terminator of `block` to before `before`.
void move_contents(Body *body, const Block *block, Op before);
// The same, with `arguments` standing for the block's own.
void scf_inline_block(Body *body, const Block *block, const Value *arguments, Op before);
// Replaces `op` with the contents of one of its blocks, and its results with what that yields.
void scf_replace_with_block(Rewriter *rewriter, Op op, const Block *block, const Value *arguments);

// A bound of a loop: a value, or where that is 0 a number.
typedef struct {
  Value value;
  int64_t number;
} Bound;
typedef enum { TRIPS_UNKNOWN, TRIPS_NONE, TRIPS_ONE, TRIPS_SEVERAL } Trips;
Trips count_trips(const Body *body, const Bound bounds[LOOP_BOUNDS], Type type, bool is_unsigned);
