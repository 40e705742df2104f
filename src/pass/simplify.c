// Goes on from where --canonicalize --cse ends, with stronger rules and folds, to a fixed point of them all.
//
// No rule that it adds makes more ops than it erases. A rule judges that by use counts, which are too low until equal
// ops are merged, so the normal form and CSE come first.
#include "pass/cse.h"
#include "pass/fact_analysis.h"
#include "pass/greedy_pass.h"
#include "pass/known_values.h"

static const FoldPolicy all_folds = {.otherwise = FOLD_NUMBERS | FOLD_POISON | FOLD_FORMULA};

static const GreedyRecipe recipe = {
    .groups = (const char *const[]){"canonicalize", "math", "simplify", NULL},
    .patterns = canonical_patterns,
    .folds = &all_folds,
};

typedef struct {
  const GreedyPlan *canonical, *stronger;
} Plans;

static const void *prepare(const PassRun *run, Arena *arena) {
  Plans plans = {greedy_plan(arena, run->rules, canonicalize_pass.recipe), greedy_plan(arena, run->rules, &recipe)};
  return arena_copy(arena, &plans, sizeof plans);
}

static bool op_dies_with(const Body *body, Value value) {
  Op op = value_op(body, value);
  if (!op || !op_has(body, op, PURE)) return false;
  for (uint32_t i = 0; i < op_result_count(body, op); i++)
    if (op_result(op, i) != value && value_uses(body, op_result(op, i))) return false;
  return true;
}

// An oracle that hides a single value where its constant would be one more op, as for a block's argument.
typedef struct {
  const Body *body;
  FactOracle all;
  Arena *arena;
} Thrift;

static const Facts *ask_thriftily(void *state, Value value) {
  const Thrift *thrift = state;
  const Facts *facts = thrift->all.ask(thrift->all.state, value);
  LaneType type = value_type(thrift->body, value)->lane;
  uint64_t words[2];
  if (op_dies_with(thrift->body, value) || !facts_single_value(type, facts, words)) return facts;
  Facts unknown = facts_unknown(type);
  return arena_copy(thrift->arena, &unknown, sizeof unknown);
}

static void simplify(PassRun *run, Body *body, Region *const *regions, uint32_t region_count) {
  const Plans *plans = run->prepared;
  RegionSet set = {body, regions, region_count};
  GreedyOptions options = greedy_options(run);
  greedy_rewrite(plans->canonical, &options, run->scratch, set);
  bool changed = true;
  options.changed = &changed;
  while (changed && !atomic_load(run->cancelled)) {
    changed = false;
    merge_equal_ops(run->scratch, set);
    options.facts = fact_analysis(run->scratch, body); // merging may have made the old ones false
    greedy_rewrite(plans->stronger, &options, run->scratch, set);
    Thrift thrift = {body, options.facts, run->scratch};
    changed |= replace_known_values(set, (FactOracle){ask_thriftily, &thrift}, options.explainer);
  }
}

const Pass simplify_pass = {
    .name = "simplify",
    .summary = "Canonicalize and merge equal ops, then go further than MLIR does",
    .recipe = &recipe,
    .prepare = prepare,
    .run_body = simplify,
};
