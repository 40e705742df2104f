// Finds the blocks that rewriting has made unreachable, as it goes on, and takes away their edges to other blocks.
#pragma once
#include "rewrite/regions.h"

// Of the regions as they were when it was made. Its answers are checked against them as they are.
typedef struct LoopIndex LoopIndex;
LoopIndex *loop_index_of(Arena *arena, RegionSet set);

// To be called when a block has lost a predecessor. If it can no longer be entered, except by looping back, then it and
// the blocks that only it leads to end in an op of the kind `unreachable`. erase_unreachable_blocks finds any it
// misses.
void disconnect_if_cut_off(LoopIndex *index, Block *head, OpKind unreachable);
