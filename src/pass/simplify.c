// Goes on from where --canonicalize --cse ends, with stronger rules and folds, to a fixed point of them all.
//
// No rule that it adds makes more ops than it erases, constants aside. A rule judges that by use counts, which are too
// low until equal ops are merged, so the normal form and CSE come first.
//
// The normal form is MLIR's, which takes an index to have 64 bits unless it is known not to. All that follows holds at
// each width that an index may have.
#include "analysis/fact_analysis.h"
#include "pass/cse.h"
#include "pass/greedy_pass.h"
#include "pass/incremental_cse.h"
#include "pass/known_values.h"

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
  IndexWidths widths;
  enum { NOT_YET_ANALYSED, ANALYSED, CHANGED_SINCE } progress;
  Rewriter *rewriter; // these two are for offers
  IncrementalCse *cse;
} Work;

static const void *prepare(const PassRun *run, Arena *arena) {
  Plans plans = {greedy_plan(arena, run->rules, &canonical_recipe), greedy_plan(arena, run->rules, &recipe),
                 known_rewrites(run->rules)};
  return arena_copy(arena, &plans, sizeof plans);
}

// Runs at each new fixed point; and after the first iteration, which leaves little but new constants to merge.
static bool merge_and_analyse(void *state, Rewriter *rewriter, bool has_changed, ValueList *revised) {
  Work *work = state;
  if (work->progress != NOT_YET_ANALYSED && has_changed) work->progress = CHANGED_SINCE;
  if (work->progress == ANALYSED || (work->progress == CHANGED_SINCE && has_changed)) return false;
  work->progress = ANALYSED;
  FactOracle *facts = &rewriter->environment.facts;
  for (bool changed = false;; changed = true) {
    changed |= merge_equal_ops(rewriter->arena, work->set);
    // Merging may have made the facts false, and rewriting less than can be known.
    *facts = renew_facts(*facts, revised);
    if (!replace_known_values(work->known, work->set, *facts, rewriter->explainer)) return changed || revised->count;
  }
}

// The new analysis meets each op when those before it have been rewritten.
static void begin_offers(void *state, Rewriter *rewriter, Arena *arena) {
  Work *work = state;
  work->rewriter = rewriter;
  work->cse = incremental_cse_new(arena, rewriter);
  rewriter->environment.facts = fact_analysis(rewriter->arena, rewriter->body, work->widths);
}

static bool offer(void *state, Op op) {
  const Work *work = state;
  FactOracle facts = work->rewriter->environment.facts;
  Op earlier = merge_with_earlier(work->cse, op);
  if (earlier) forget_facts(facts, earlier);
  return earlier || replace_known_results(work->known, work->set.body, op, facts, work->rewriter->explainer);
}

static const GreedyStep step = {merge_and_analyse, begin_offers, offer};

static void simplify(PassRun *run, Body *body, Region *const *regions, uint32_t region_count) {
  const Plans *plans = run->prepared;
  RegionSet set = {body, regions, region_count};
  GreedyOptions options = greedy_options(run);
  IndexWidths widths = index_widths_in(regions[0]);
  options.other_index_width = widths.wide;
  greedy_rewrite(plans->canonical, &options, run->scratch, set);
  merge_equal_ops(run->scratch, set);
  options.facts = fact_analysis(run->scratch, body, widths);
  options.other_index_width = widths.narrow;
  options.step = &step;
  options.state = &(Work){.set = set, .known = plans->known, .widths = widths};
  greedy_rewrite(plans->stronger, &options, run->scratch, set);
}

const Pass simplify_pass = {
    .name = "simplify",
    .summary = "Canonicalize and merge equal ops, then go further than MLIR does",
    .prepare = prepare,
    .run_body = simplify,
};
