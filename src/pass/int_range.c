// --int-range-optimizations: replaces what the facts decide and folds, until the facts decide no more.
#include "analysis/fact_analysis.h"
#include "pass/greedy_pass.h"
#include "pass/known_values.h"

typedef struct {
  const GreedyPlan *folds;
  KnownRewrites known;
} Plan;

// The state in the driver's options.
typedef struct {
  RegionSet set;
  KnownRewrites known;
  IndexWidths widths;
  Explainer explainer;
  FactOracle facts; // for offers
} Work;

static bool replace_all(void *state, Rewriter *rewriter, bool has_changed, ValueList *revised) {
  const Work *work = state;
  (void)revised;
  if (has_changed) return false;
  FactOracle facts = fact_analysis(&rewriter->scratch, work->set.body, work->widths);
  return replace_known_values(work->known, work->set, facts, work->explainer);
}

static void begin_offers(void *state, Rewriter *rewriter, Arena *arena) {
  Work *work = state;
  work->facts = fact_analysis(arena, rewriter->body, work->widths);
}

static bool offer(void *state, Op op) {
  const Work *work = state;
  return replace_known_results(work->known, work->set.body, op, work->facts, work->explainer);
}

static const GreedyStep step = {replace_all, begin_offers, offer};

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
  const Plan *plan = run->prepared;
  GreedyOptions options = greedy_options(run);
  Work work = {.set = {body, regions, region_count}, .known = plan->known, .explainer = options.explainer};
  work.widths = index_widths_in(regions[0]);
  options.other_index_width = work.widths.narrow;
  options.step = &step;
  options.state = &work;
  greedy_rewrite(plan->folds, &options, run->scratch, work.set);
}

const Pass int_range_pass = {
    .name = "int-range-optimizations",
    .title = "ArithIntRangeOpts",
    .summary = "Make constants of values that their ranges and known bits decide, and drop needless remainders",
    .prepare = prepare,
    .run_body = optimize,
};
