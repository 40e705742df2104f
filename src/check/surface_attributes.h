// Compares the attributes of two functions, or of two calls, that bear on the ABI or make a promise.
#pragma once
#include "ir/symbols.h"

// These return what changed, as "drops llvm.signext on result 0", or NULL. Arguments and results are compared only
// where `same_type`.
const char *abi_change(Arena *arena, OpRef before, OpRef after, bool same_type);
// The op of `before` may be 0, for one that promises nothing.
const char *added_promise(Arena *arena, OpRef before, OpRef after, bool same_type);
