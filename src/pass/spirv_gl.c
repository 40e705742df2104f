// Applies the rules of the group `spirv_gl`. As in MLIR, the canonicalizer's folds apply too, and its others do not.
#include "pass/greedy_pass.h"

static const GreedyRecipe recipe = {
    .groups = (const char *const[]){"spirv_gl", NULL},
    .fold_groups = (const char *const[]){"canonicalize", NULL},
    .folds = &canonical_folds,
};

static const void *prepare(const PassRun *run, Arena *arena) { return greedy_plan(arena, run->rules, &recipe); }

const Pass spirv_gl_pass = {
    .name = "spirv-canonicalize-gl",
    .summary = "Turn pairs of spirv.Select into GL clamps, where the bounds are known not to cross",
    .prepare = prepare,
    .run_body = greedy_run_plan,
};
