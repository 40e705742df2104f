// Proves a rule for integers of every width at once, where its two sides have one normal form (check/algebra/form.h).
#pragma once
#include "rule/book.h"

// False says nothing against the rule.
bool holds_by_normal_form(Arena *arena, Context *context, const RuleBook *book, const Rule *rule);
