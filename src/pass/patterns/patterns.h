// The canonicalizer's rewrites that no rule can state, one table for each dialect. A table ends with a NULL name.
#pragma once
#include "rewrite/rewriter.h"

extern const Pattern builtin_patterns[], cf_patterns[], func_patterns[], spirv_patterns[];
