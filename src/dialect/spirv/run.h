// What the ways of running spirv's composites and of its pointers share.
#pragma once
#include "exec/emit/emit.h"

// Where a member of a composite is.
Place spirv_member_place(Emitter *emitter, Place whole, uint64_t index);
// Undefined behaviour unless a signed index names a member.
void spirv_assume_in_bounds(Emitter *emitter, Place array, Symbol index);
