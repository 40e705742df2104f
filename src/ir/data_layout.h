// How wide the target's index is.
#pragma once
#include "ir/body.h"

// An index has one of these two widths, which are the same if it is known.
typedef struct {
  uint32_t narrow, wide;
} IndexWidths;

// For the ops of a region: what the nearest `dlti.dl_spec` around it says, else what the context was told, else 32 or
// 64. Fails if a data layout gives an index more than 64 bits.
IndexWidths index_widths_in(const Region *region);

static inline bool type_holds_indices(Type type) { return type_element(type)->kind == TYPE_INDEX; }
// Gives each index in the op's lanes this width. Returns whether there was any.
bool op_narrow_indices(const Body *body, Op op, uint32_t width, LaneOp *lane);
