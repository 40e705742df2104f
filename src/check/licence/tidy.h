// Canonicalizes a copy of BEFORE with only the rewrites that need no licence.
#pragma once
#include "ir/module.h"
#include "ir/symbols.h"

typedef enum { UNTIDIED, BY_FOLDS, BY_CANONICALIZING, BY_PATTERNS, BY_SIMPLIFYING } Tidiness;

// Changes `function` and those beside it, which are all of `module`. The ops that remain keep their flags.
void tidy_exactly(Arena *scratch, Module *module, OpRef function, Tidiness tidiness);
