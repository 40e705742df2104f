// Merges equal ops one at a time, while the body changes. It may miss some that --cse finds.
#pragma once
#include "rewrite/rewriter.h"

// Is given the ops of a block in their order.
typedef struct IncrementalCse IncrementalCse;
IncrementalCse *incremental_cse_new(Arena *arena, Rewriter *rewriter);
// Replaces the results of `op` with those of an equal op that dominates it, and returns that; 0 if it knows of none.
Op merge_with_earlier(IncrementalCse *cse, Op op);
