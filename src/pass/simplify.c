// Goes on from where --canonicalize --cse ends, with stronger rules and folds, to a fixed point of them all.
//
// No rule that it adds makes more ops than it erases, constants aside. A rule judges that by use counts, which are too
// low until equal ops are merged, so the normal form and CSE come first.
#include "analysis/fact_analysis.h"
#include "pass/cse.h"
#include "pass/greedy_pass.h"
#include "pass/known_values.h"
#include "pass/lookalikes.h"

static const FoldPolicy all_folds = {FOLD_ALWAYS | FOLD_FORMULA};

static const GreedyRecipe recipe = {
    .groups = (const char *const[]){"canonicalize", "math", "simplify", NULL},
    .with_patterns = true,
    .folds = &all_folds,
};

typedef struct {
  const GreedyPlan *canonical, *stronger;
  KnownRewrites known;
} Plans;

// The state in the driver's options.
typedef struct {
  RegionSet set;
  KnownRewrites known;
} Work;

static const void *prepare(const PassRun *run, Arena *arena) {
  Plans plans = {greedy_plan(arena, run->rules, &canonical_recipe), greedy_plan(arena, run->rules, &recipe),
                 known_rewrites(run->rules)};
  return arena_copy(arena, &plans, sizeof plans);
}

static void merge_and_analyse(void *state, Rewriter *rewriter, ValueList *warm) {
  const Work *work = state;
  do {
    merge_equal_ops(rewriter->arena, work->set);
    // Merging may have made the facts false, and rewriting less than can be known.
    rewriter->facts = renew_facts(rewriter->facts, warm);
  } while (replace_known_values(work->known, work->set, rewriter->facts, rewriter->explainer));
}

typedef struct {
  Rewriter *rewriter;
  Lookalikes *lookalikes;
  KnownRewrites known;
} Sweep;

// The new analysis meets each op when those before it have been rewritten.
static void *begin_sweep(Arena *arena, Rewriter *rewriter, void *state) {
  const Work *work = state;
  rewriter->facts = fact_analysis(rewriter->arena, rewriter->body);
  return arena_copy(arena, &(Sweep){rewriter, lookalikes_new(arena, rewriter), work->known}, sizeof(Sweep));
}

static bool offer(void *state, Op op) {
  const Sweep *sweep = state;
  const Rewriter *rewriter = sweep->rewriter;
  Op earlier = merge_with_lookalike(sweep->lookalikes, op);
  if (earlier) forget_facts(rewriter->facts, earlier);
  return earlier || replace_known_results(sweep->known, rewriter->body, op, rewriter->facts, rewriter->explainer);
}

static const Shortcut shortcut = {begin_sweep, offer};

static void simplify(PassRun *run, Body *body, Region *const *regions, uint32_t region_count) {
  const Plans *plans = run->prepared;
  RegionSet set = {body, regions, region_count};
  GreedyOptions options = greedy_options(run);
  greedy_rewrite(plans->canonical, &options, run->scratch, set);
  merge_equal_ops(run->scratch, set);
  options.facts = fact_analysis(run->scratch, body);
  options.at_rest = merge_and_analyse;
  options.state = &(Work){set, plans->known};
  options.shortcut = &shortcut;
  greedy_rewrite(plans->stronger, &options, run->scratch, set);
}

const Pass simplify_pass = {
    .name = "simplify",
    .summary = "Canonicalize and merge equal ops, then go further than MLIR does",
    .prepare = prepare,
    .run_body = simplify,
};
