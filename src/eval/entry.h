// Finding the function to run.
#pragma once
#include "eval/program.h"

// The first function of this name, outer modules before inner. Without a name, `main` or the only function that has a
// body. Fails if there is none.
OpRef find_entry(Arena *scratch, const Module *module, const char *name);
