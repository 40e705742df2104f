// Clean-ups of control flow that no single op is the root of. Each takes the regions of an isolated op, covers all
// that is nested in them within their body, and returns whether it changed anything. The blocks of a RIGID op stay,
// with their arguments.
#pragma once
#include "ir/body.h"

typedef struct {
  Body *body;
  Region *const *regions;
  uint32_t count;
} RegionSet;

bool erase_unreachable_blocks(Arena *scratch, RegionSet set);
// Erases the ops and block arguments that no effect and no terminator depends on, even if they use one another.
bool erase_dead_cycles(Arena *scratch, RegionSet set);

// Whether passes may rewrite inside this region of `op`. An isolated op's regions are another body's business, and a
// rigid op with no effects of its regions only spells out an expression there.
static inline bool region_is_open(const Body *body, Op op, const Region *region) {
  return region->body == body && (op_row(body, op)->traits & (RIGID | PURE)) != (RIGID | PURE);
}
