// Reading, making and changing any op whose row has `successor_operands`.
#pragma once
#include "ir/builder.h"

// Where a branch goes, and the values that become that block's arguments.
typedef struct {
  Block *block;
  ValueList operands;
} Target;

Target branch_target(Arena *arena, const Body *body, Op op, uint32_t index);
Target *branch_targets(Arena *arena, const Body *body, Op op);
// Gives a branch one new target for each that it has.
void branch_set_targets(Arena *scratch, Body *body, Op op, const Target *targets);
// `selectors` are its operands that go to no block. `properties` is a dictionary of all but the operands' counts.
Op build_branch(Builder *builder, OpKind kind, ValueList selectors, const Target *targets, uint32_t count,
                Attr properties);
// One with a single target and nothing else.
static inline Op build_jump(Builder *builder, OpKind kind, Block *block, ValueList operands) {
  return build_branch(builder, kind, NO_VALUES, &(Target){block, operands}, 1, NULL);
}
