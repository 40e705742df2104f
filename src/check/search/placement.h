// Where memref arguments lie: their strides and offsets, how far their buffers go, and how they overlap.
#pragma once
#include "check/search/space.h"

// Whether the memref's type leaves a stride or the offset open, other than by leaving sizes open.
bool has_open_layout(Arena *arena, Type type);
// What a memref without a placement has. NULL if its layout has no strides.
Placement *plain_placement(Arena *arena, const Given *given);
bool has_plain_layout(Arena *arena, const Given *given);
// Whether the memref lies in another's buffer, or two of its own elements may be one.
bool is_aliased(const Given *given);
// Makes the words of each memref and global what a run finds there, where a later one lies over it.
void settle_overlaps(Arena *arena, const Input *input);

// What to vary.
enum { VARY_LAYOUT = 1, VARY_SPARE = 2, VARY_OVERLAP = 4 };
// Gives each memref argument that is read a placement, or none if nothing is varied. Only the input's own globals
// become hosts.
void draw_placements(Arena *arena, const Space *space, Dice *dice, unsigned varied, Input *input);
