// How rules and C patterns change IR, so that the driver that runs them learns of every change.
// New ops go before the op being rewritten and take its position.
#pragma once
#include "ir/value_facts.h"

typedef struct Rewriter Rewriter;

Body *rewriter_body(const Rewriter *rewriter);
// Memory that lasts until the driver moves to another op.
Arena *rewriter_scratch(Rewriter *rewriter);
// What holds in every lane of a value; NULL if the driver has no analysis.
const Facts *rewriter_facts(const Rewriter *rewriter, Value value);

// Says that the named rule or pattern has matched and is about to rewrite. It is charged to the budget, and reported
// under --explain. `name` outlives the driver.
void rewriter_begin(Rewriter *rewriter, const char *name);
// Says that matching has read the use count of `value`: the op being rewritten is tried again when few uses are left.
void rewriter_watch_uses(Rewriter *rewriter, Value value);

// Whether the op is being tried out of its turn, because of another change. Its turn comes again in the next sweep, so
// a pattern that covers a whole run of ops can wait for that.
bool rewriter_is_out_of_turn(const Rewriter *rewriter);

Op rewriter_create(Rewriter *rewriter, const OpSpec *spec);
// The op that the dialect of `like` makes such a constant with; 0 if it cannot.
OpKind rewriter_constant_kind(const Rewriter *rewriter, OpKind like, Attr value, Type type);
Value rewriter_constant(Rewriter *rewriter, OpKind constant_kind, Attr value, Type type);
// Replaces the results of `op` and erases it. An unused result may be given as 0.
void rewriter_replace(Rewriter *rewriter, Op op, const Value *values);
void rewriter_erase(Rewriter *rewriter, Op op);
// Before taking operands from an op in place: those that are then dead are erased.
void rewriter_release_operands(Rewriter *rewriter, Op op);
// After changing an op in place.
void rewriter_changed(Rewriter *rewriter, Op op);

// A rewrite that no rule can state. `apply` returns false if it has changed nothing. The driver calls rewriter_begin
// for it. It makes and erases ops through the rewriter, and may change blocks and regions directly.
typedef struct Pattern {
  OpKind kind; // of the op at its root
  const char *name;
  bool (*apply)(Rewriter *rewriter, Op op);
} Pattern;
