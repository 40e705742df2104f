// How linalg.pack and linalg.unpack lay tiles out. The packed tensor has an outer dimension for each of the plain
// one's, in the order of `outer_dims_perm`, which counts tiles where that is tiled; and then an inner one for each tile
// size.
#pragma once
#include "dialect/common/index_list.h"

typedef struct {
  Attr order; // NULL if the outer dimensions keep theirs
  Attr tiled;
  IndexList tiles;
} Tiling;

Tiling tiling_of(const Body *body, Op op);

// The plain dimension that an outer one stands for.
static inline int64_t plain_dimension(Tiling tiling, uint32_t outer) {
  return tiling.order ? attr_int64_at(tiling.order, outer) : outer;
}
