// Whether a question about two functions can be settled on one lane, whatever their shapes.
#pragma once
#include "exec/program.h"

// True if both are elementwise, there are shapes to leave out, dynamic sizes that suit BEFORE suit AFTER and give its
// results the same sizes, and a size of 0 is no special case. The functions are of one type.
bool one_lane_suffices(Arena *arena, OpRef before, OpRef after);
