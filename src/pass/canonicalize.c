// Brings IR to MLIR's normal form: the rules of the group `canonicalize`, the patterns, and constant folding.
#include "pass/cse.h"
#include "pass/greedy_pass.h"
#include "pass/incremental_cse.h"

const GreedyRecipe canonical_recipe = {
    .groups = (const char *const[]){"canonicalize", NULL},
    .with_patterns = true,
    .folds = &canonical_folds,
};

enum {
  TOP_DOWN,
  REGION_SIMPLIFY,
  MAX_ITERATIONS,
  MAX_NUM_REWRITES,
  TEST_CONVERGENCE,
  CSE_BETWEEN_ITERATIONS,
  DISABLE_PATTERNS,
  ENABLE_PATTERNS
};
enum { REGIONS_DISABLED, REGIONS_NORMAL, REGIONS_AGGRESSIVE };
static const char *const region_levels[] = {
    [REGIONS_DISABLED] = "disabled", [REGIONS_NORMAL] = "normal", [REGIONS_AGGRESSIVE] = "aggressive", NULL};

static const PassOption options[] = {
    [TOP_DOWN] = {"top-down", OPTION_BOOL, "true", "Start from the first op rather than the last", NULL},
    [REGION_SIMPLIFY] = {"region-simplify", OPTION_CHOICE, "normal",
                         "Normal erases dead block arguments and dead cycles; aggressive also merges blocks",
                         region_levels},
    [MAX_ITERATIONS] = {"max-iterations", OPTION_INTEGER, "-1", "Stop after this many iterations; -1 for no limit",
                        NULL},
    [MAX_NUM_REWRITES] = {"max-num-rewrites", OPTION_INTEGER, "-1",
                          "End an iteration after this many rewrites, not counting folds; -1 for no limit", NULL},
    [TEST_CONVERGENCE] = {"test-convergence", OPTION_BOOL, "false", "Fail if a limit stops the pass early", NULL},
    [CSE_BETWEEN_ITERATIONS] = {"cse-between-iterations", OPTION_BOOL, "false", "Merge equal ops after each iteration",
                                NULL},
    [DISABLE_PATTERNS] = {"disable-patterns", OPTION_TEXT, "", "Rules to leave out, with commas between", NULL},
    [ENABLE_PATTERNS] = {"enable-patterns", OPTION_TEXT, "", "The only rules to apply; fold_constants is one", NULL},
};

static const void *prepare(const PassRun *run, Arena *arena) {
  const RuleSet *rules =
      rule_set_narrowed(arena, run->rules, run->options[ENABLE_PATTERNS].text, run->options[DISABLE_PATTERNS].text);
  return greedy_plan(arena, rules, &canonical_recipe);
}

// The state of `cse-between-iterations`.
typedef struct {
  RegionSet set;
  IncrementalCse *cse;
} Merging;

static bool merge_all(void *state, Rewriter *rewriter, bool has_changed, ValueList *revised) {
  (void)has_changed;
  (void)revised;
  return merge_equal_ops(&rewriter->scratch, ((const Merging *)state)->set);
}

static void begin_merging(void *state, Rewriter *rewriter, Arena *arena) {
  ((Merging *)state)->cse = incremental_cse_new(arena, rewriter);
}

static bool merge_one(void *state, Op op) { return merge_with_earlier(((Merging *)state)->cse, op) != 0; }

static const GreedyStep merging_step = {merge_all, begin_merging, merge_one};

static void canonicalize(PassRun *run, Body *body, Region *const *regions, uint32_t region_count) {
  GreedyOptions greedy = greedy_options(run);
  greedy.max_iterations = run->options[MAX_ITERATIONS].number;
  greedy.max_rewrites = run->options[MAX_NUM_REWRITES].number;
  greedy.bottom_up = !run->options[TOP_DOWN].number;
  greedy.keep_dead_cycles = run->options[REGION_SIMPLIFY].number == REGIONS_DISABLED;
  greedy.merge_blocks = run->options[REGION_SIMPLIFY].number == REGIONS_AGGRESSIVE;
  Merging merging = {.set = {body, regions, region_count}};
  greedy.step = run->options[CSE_BETWEEN_ITERATIONS].number ? &merging_step : NULL;
  greedy.state = &merging;
  bool converged = greedy_rewrite(run->prepared, &greedy, run->scratch, merging.set);
  if (!converged && run->options[TEST_CONVERGENCE].number)
    fail_at(op_position(regions[0]->owner_body, regions[0]->owner),
            "canonicalize reached its limits before it had converged");
}

const Pass canonicalize_pass = {
    .name = "canonicalize",
    .title = "Canonicalizer",
    .summary = "Fold constants, apply identities and erase dead code, to MLIR's normal form",
    .options = options,
    .option_count = COUNT_OF(options),
    .prepare = prepare,
    .run_body = canonicalize,
};
