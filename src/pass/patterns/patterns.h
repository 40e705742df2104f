// The canonicalizer's rewrites that no rule can state, one table for each dialect. A table ends with a NULL name.
#pragma once
#include "rewrite/rewriter.h"

extern const Pattern builtin_patterns[], cf_patterns[], func_patterns[], spirv_patterns[];
// scf has one for each family of ops. Its value patterns come last.
extern const Pattern scf_for_patterns[], scf_if_patterns[], scf_while_patterns[], scf_region_patterns[],
    scf_parallel_patterns[], scf_value_patterns[];
