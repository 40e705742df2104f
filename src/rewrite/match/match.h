// The steps that follow once the matcher has chosen a form of a rule.
#pragma once
#include "rewrite/rewriter.h"

// Rewrites the op if the form matches there and the rule's clauses hold.
bool rule_form_apply(const RuleBook *book, const RuleForm *form, Rewriter *rewriter, Op op);
// Replaces the matched op. Returns false, with nothing changed, if the replacement cannot be made.
bool rule_build(Rewriter *rewriter, Match *match, const Rule *rule, const char *name);
