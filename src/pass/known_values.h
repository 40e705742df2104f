// Replaces values by what their facts show them to be.
#pragma once
#include "ir/value_facts.h"
#include "rewrite/regions.h"
#include "rewrite/rewriter.h"
#include "rule/set.h"

// Which of the two rewrites the user has left on.
typedef struct {
  bool single_value, needless_remainder;
} KnownRewrites;

KnownRewrites known_rewrites(const RuleSet *rules);
// Lets the user disable them by name.
void declare_known_rewrites(RuleSet *rules);

// A used value that can be only one thing becomes a constant, and an arith remainder that changes nothing becomes its
// dividend. Returns whether it replaced any. Erasing dead ops and hoisting the constants are left to the greedy driver.
bool replace_known_values(KnownRewrites enabled, RegionSet set, FactOracle facts, Explainer explainer);
// The same for the results of one op.
bool replace_known_results(KnownRewrites enabled, Body *body, Op op, FactOracle facts, Explainer explainer);
