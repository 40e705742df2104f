// The sizes and trip counts at which two programs are likeliest to part, read from their own constants.
#pragma once
#include "check/search/space.h"

// Fills in the space's `counts`, `long_counts`, `steers` and `long_sample_count`. Its open sizes are known.
void find_counts(Arena *arena, Space *space);

// The length of a long sample. `*variant` numbers the samples of that length.
int64_t long_sample_length(const Space *space, uint64_t index, uint32_t *variant);
