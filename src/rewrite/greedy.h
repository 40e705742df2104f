// The greedy driver: applies folds, rules and patterns to one body until nothing changes.
#pragma once
#include "rewrite/fold.h"
#include "rewrite/regions.h"
#include "rewrite/rewriter_state.h"
#include "rule/set.h"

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
// Where MLIR gives up. Up to here the driver keeps to MLIR's order of work.
enum { MLIR_ITERATIONS = 10 };

// Does during a sweep what a pass otherwise does between sweeps, so that a chain on which the two alternate does not
// take a sweep for each link. It need not find everything.
typedef struct {
  // Gives the state for one sweep, which is as long as `arena` lasts.
  void *(*begin)(Arena *arena, Rewriter *rewriter, void *options_state);
  // Is offered ops to which no rewrite applies: those of a block in their order, and each after the ops in it. It may
  // replace their results, by other values or by new constants, and returns whether it has.
  bool (*offer)(void *state, Op op);
} Shortcut;

typedef struct {
  int64_t max_iterations;
  int64_t max_rewrites; // by rules that build ops and by patterns, in one iteration
  bool bottom_up;
  bool keep_dead_cycles;
  bool merge_blocks; // and drop the arguments that get one value from every predecessor
  bool (*after_iteration)(Arena *scratch, RegionSet set); // optional; returns whether it changed anything
  FactOracle facts;                                       // for rules' `known(...)`; optional
  // Optional. Runs after the first iteration and at each new fixed point. It may replace values, erase dead ops and set
  // the rewriter's facts. Then the ops are tried again that are near a value which it has replaced or added to `warm`.
  void (*at_rest)(void *state, Rewriter *rewriter, ValueList *warm);
  void *state;              // for `at_rest` and the shortcut
  const Shortcut *shortcut; // optional; taken past MLIR_ITERATIONS
  int64_t past_iterations;  // of a caller that runs the driver again and again
  Explainer explainer;
  const atomic_bool *cancelled;
} GreedyOptions;

// Returns false if the options stopped it before it had seen a fixed point. Fails if the rules loop.
bool greedy_rewrite(const GreedyPlan *plan, const GreedyOptions *options, Arena *scratch, RegionSet set);
