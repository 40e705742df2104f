// Copies ops and regions, within a body or from one body into another of the same module. A value may be used before
// the text defines it. Within one body, a value or block that is neither copied nor mapped stands for itself; between
// bodies, each value that the copy uses from outside must have been mapped.
#pragma once
#include "ir/body.h"

// Start with `{.arena = ..., .from = ..., .to = ...}`. A later copy sees the values and blocks of the earlier ones.
typedef struct {
  Arena *arena;
  const Body *from;
  Body *to;
  NumberTable values, blocks;
  ValueList awaited; // of `from`: used by a copy, and not yet mapped
} Cloner;

// From now on, copies use `copy` where the original uses `original`.
void clone_map(Cloner *cloner, Value original, Value copy);
// What stands for `original` in the copies; 0 if nothing does yet.
Value clone_mapped(const Cloner *cloner, Value original);

// A copy of the op with its regions, in no block yet.
Op clone_op(Cloner *cloner, Op op);
// Copies the blocks of `from` into another region, before `before` (last if NULL), and gives the entry block's copy.
// That block lacks the arguments that are mapped already.
Block *clone_region(Cloner *cloner, const Region *from, Region *to, Block *before);
