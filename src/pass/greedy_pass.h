// What the passes that run the greedy driver share.
#pragma once
#include "pass/pass.h"
#include "rewrite/greedy.h"

// MLIR's normal form.
extern const GreedyRecipe canonical_recipe;

// Options that go on to a fixed point, and explain and cancel as `run` asks.
static inline GreedyOptions greedy_options(const PassRun *run) {
  return (GreedyOptions){.max_iterations = UNLIMITED,
                         .max_rewrites = UNLIMITED,
                         .explainer = {run->explain, run->explain_state},
                         .cancelled = run->cancelled};
}

// The `run_body` of a pass whose `prepare` gives a greedy plan, and which has no options.
static inline void greedy_run_plan(PassRun *run, Body *body, Region *const *regions, uint32_t region_count) {
  GreedyOptions options = greedy_options(run);
  greedy_rewrite(run->prepared, &options, run->scratch, (RegionSet){body, regions, region_count});
}
