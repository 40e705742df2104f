// Applies the rules of the groups `math` and `math_expand`. As in MLIR, the canonicalizer's folds apply too, and its
// other rules do not.
#include "pass/greedy_pass.h"

static const GreedyRecipe recipe = {
    .groups = (const char *const[]){"math", "math_expand", NULL},
    .fold_groups = (const char *const[]){"math", "math_expand", "canonicalize", NULL},
    .folds = &canonical_folds,
};

static const void *prepare(const PassRun *run, Arena *arena) { return greedy_plan(arena, run->rules, &recipe); }

const Pass math_simplification_pass = {
    .name = "math-algebraic-simplification",
    .other_names = (const char *const[]){"test-math-algebraic-simplification", NULL},
    .summary = "Turn small powers into products, and quotients of exponentials into one exponential",
    .prepare = prepare,
    .run_body = greedy_run_plan,
};
