// --int-range-optimizations: replaces what the facts decide and folds, until the facts decide no more.
#include "analysis/fact_analysis.h"
#include "pass/greedy_pass.h"
#include "pass/known_values.h"

typedef struct {
  const GreedyPlan *folds;
  KnownRewrites known;
} Plan;

typedef struct {
  Rewriter *rewriter;
  KnownRewrites enabled;
  FactOracle facts;
} Sweep;

static void *begin_sweep(Arena *arena, Rewriter *rewriter, void *state) {
  const KnownRewrites *enabled = state;
  return arena_copy(arena, &(Sweep){rewriter, *enabled, fact_analysis(arena, rewriter->body)}, sizeof(Sweep));
}

static bool offer(void *state, Op op) {
  const Sweep *sweep = state;
  return replace_known_results(sweep->enabled, sweep->rewriter->body, op, sweep->facts, sweep->rewriter->explainer);
}

static const Shortcut shortcut = {begin_sweep, offer};

static const GreedyRecipe recipe = {
    .groups = (const char *const[]){NULL},
    .fold_groups = (const char *const[]){"canonicalize", NULL},
    .folds = &canonical_folds,
};

static const void *prepare(const PassRun *run, Arena *arena) {
  Plan plan = {greedy_plan(arena, run->rules, &recipe), known_rewrites(run->rules)};
  return arena_copy(arena, &plan, sizeof plan);
}

static void optimize(PassRun *run, Body *body, Region *const *regions, uint32_t region_count) {
  Plan plan = *(const Plan *)run->prepared;
  RegionSet set = {body, regions, region_count};
  GreedyOptions options = greedy_options(run);
  options.state = &plan.known;
  options.shortcut = &shortcut;
  do {
    greedy_rewrite(plan.folds, &options, run->scratch, set);
    options.past_iterations++;
  } while (!atomic_load(run->cancelled) &&
           replace_known_values(plan.known, set, fact_analysis(run->scratch, body), options.explainer));
}

const Pass int_range_pass = {
    .name = "int-range-optimizations",
    .title = "ArithIntRangeOpts",
    .summary = "Make constants of values that their ranges and known bits decide, and drop needless remainders",
    .prepare = prepare,
    .run_body = optimize,
};
