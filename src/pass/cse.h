// The work of --cse, for a pass that does it between steps of its own.
#pragma once
#include "rewrite/regions.h"

// Returns whether it changed anything.
bool merge_equal_ops(Arena *scratch, RegionSet set);
