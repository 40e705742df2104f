// Finds the loops of blocks that rewriting has cut off, which counting a block's predecessors cannot.
#pragma once
#include "rewrite/regions.h"

// Of the regions as they were when it was made. Its answers are checked against them as they are.
typedef struct LoopIndex LoopIndex;
LoopIndex *loop_index_of(Arena *arena, RegionSet set);

// To be asked when a block has lost a predecessor. If it can no longer be entered, except by looping back, gives the
// blocks that only it leads to, itself among them; else none.
BlockList blocks_cut_off(LoopIndex *index, const Block *head);
