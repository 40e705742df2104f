// Values for the sizes and ranks that the arguments' types leave open.
#pragma once
#include "check/search/space.h"

// These two fill in the space. The second needs its counts.
void find_open_sizes(Arena *arena, Space *space);
void find_scenarios(Arena *arena, Space *space);

// One of the space's counts, no larger than `most`.
int64_t draw_count(const Space *space, Dice *dice, int64_t most);
// Every open size is `size`, but for those that BEFORE fixes.
Shape even_shape(Arena *arena, const Space *space, int64_t rank, int64_t size);
// Mostly one that suits BEFORE. Its open arguments have about `most` elements at most.
Shape draw_shape(Arena *arena, const Space *space, Dice *dice, int64_t most);
// One dimension is `length`, which one by the variant, and the rest are 1.
Shape long_shape(Arena *arena, const Space *space, int64_t length, uint32_t variant);

// Zeros. `sizes` is NULL for a type that does not lie in a buffer, and `rank` counts only for an unranked one.
Given zero_given(Arena *arena, const Space *space, Type type, int64_t rank, const int64_t *sizes);
// Zeros for each argument, with the plainest layouts.
GivenList zero_arguments(Arena *arena, const Space *space, Shape shape);
// Zeros for each of the space's globals, as memrefs of rank 1.
GivenList zero_globals(Arena *arena, const Space *space);
// Both of those, for a scenario below `space->scenario_count`.
Input scenario_input(Arena *arena, const Space *space, uint32_t index);
