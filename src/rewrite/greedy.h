// The greedy driver: applies folds, rules and patterns to one body until nothing changes.
#pragma once
#include "rewrite/fold.h"
#include "rewrite/match/matcher.h"
#include "rewrite/regions.h"

// What to apply. The lists end with NULL.
typedef struct GreedyRecipe {
  const char *const *groups;      // of rules
  const char *const *fold_groups; // of the rules that are tried as folds; NULL for the same groups
  bool with_patterns;             // those of the dialects
  const FoldPolicy *folds;
} GreedyRecipe;

// A recipe less what the user has disabled, indexed by kind of op. Threads may share it.
typedef struct GreedyPlan GreedyPlan;
const GreedyPlan *greedy_plan(Arena *arena, const RuleSet *rules, const GreedyRecipe *recipe);
// Lets the user disable the dialects' patterns and the driver's own steps by name.
void greedy_declare_names(RuleSet *rules);

enum { UNLIMITED = -1 };

// Work of the caller's that rewriting alternates with, such as merging equal ops. `state` is that of the options.
typedef struct {
  // Runs on the whole body at the end of each iteration, and is told whether that has changed anything. It may replace
  // values, add constants, erase ops, and renew the rewriter's facts, adding each value whose facts differ to
  // `revised`. Returns whether it has done any of that.
  bool (*run)(void *state, Rewriter *rewriter, bool has_changed, ValueList *revised);
  // The same work, an op at a time, for the sweeps of a run that has gone on for long; it need not find everything.
  // `arena` lasts for one sweep. The ops of a block are offered in order, each after the ops in it. An offer may
  // replace the op's results, by other values or by new constants, and returns whether it has.
  void (*begin_offers)(void *state, Rewriter *rewriter, Arena *arena);
  bool (*offer)(void *state, Op op);
} GreedyStep;

typedef struct {
  int64_t max_iterations;
  int64_t max_rewrites; // by rules that build ops and by patterns, in one iteration
  bool bottom_up;
  bool keep_dead_cycles;
  bool merge_blocks;          // and drop the arguments that get one value from every predecessor
  FactOracle facts;           // for rules' `known(...)`; optional
  uint32_t other_index_width; // optional: rules and folds must hold at this width, as well as at 64
  const GreedyStep *step;     // optional
  void *state;
  Explainer explainer;
  const atomic_bool *cancelled;
} GreedyOptions;

// Returns false if the options stopped it before it had seen a fixed point. Fails if the rules loop.
bool greedy_rewrite(const GreedyPlan *plan, const GreedyOptions *options, Arena *scratch, RegionSet set);
