// The one-shot driver, for lowerings: tries rules and then patterns once on each op, in order, and on the ops that they
// make. It folds, erases, merges and hoists nothing of its own accord.
#pragma once
#include "rewrite/regions.h"
#include "rewrite/rewriter_state.h"
#include "rewrite/rule_set.h"
#include <stdatomic.h>

// What to apply, less what the user has disabled. Threads may share it.
typedef struct OneShotPlan OneShotPlan;
// `groups` ends with NULL; a user's rule applies only if it names one of them. `patterns` may be NULL, and otherwise
// ends with a NULL name.
const OneShotPlan *one_shot_plan(Arena *arena, const RuleSet *rules, const char *const *groups,
                                 const Pattern *patterns);

// Fails if the rules loop.
void one_shot_rewrite(const OneShotPlan *plan, Explainer explainer, const atomic_bool *cancelled, Arena *scratch,
                      RegionSet set);
// The same in two steps, for a pass that spares some ops: those that would be tried, and trying some of them.
OpList one_shot_ops(Arena *scratch, RegionSet set);
void one_shot_rewrite_ops(const OneShotPlan *plan, Explainer explainer, const atomic_bool *cancelled, Arena *scratch,
                          Body *body, OpList ops);
