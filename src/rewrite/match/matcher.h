// Applying rules to an op.
#pragma once
#include "rewrite/rewriter.h"
#include "rule/set.h"

// The enabled rules of some groups, indexed by the op at their root. Threads may share it.
typedef struct Matcher Matcher;
// `groups` ends with NULL. A user's rule that names no group is in all of them if `with_ungrouped`.
const Matcher *matcher_new(Arena *arena, const RuleSet *set, const char *const *groups, bool with_ungrouped);
bool matcher_has_root(const Matcher *matcher, OpKind kind);
// How many levels of ops its deepest pattern has, the root included.
uint32_t matcher_depth(const Matcher *matcher);

// A fold builds no op but constants. The greedy driver tries folds, then constant evaluation, then the rest.
typedef enum { RULES_FOLDS = 1, RULES_BUILDERS = 2, RULES_ALL = 3 } RuleSort;
// Applies the first rule of that sort that matches at `op`: its new ops go before `op`, which is erased.
bool matcher_apply(const Matcher *matcher, Rewriter *rewriter, Op op, RuleSort sort);
