// The rules in force. A rule belongs to one or more named groups ("canonicalize",
// "math"), and a pass selects the groups that it runs.
#pragma once
#include "ir/context.h"
#include "support/source.h"

// The built-in rules, the user's, and which are disabled.
typedef struct RuleSet RuleSet;
// Rules as the rule compiler leaves them: plain tables.
typedef struct RuleBook RuleBook;

// Compiled from rules/ during the build.
extern const RuleBook builtin_rules;

RuleSet *rule_set_new(Context *context, const RuleBook *builtin);
void rule_set_free(RuleSet *set);
Context *rule_set_context(const RuleSet *set);
// Compiles a user's rules, which go before the built-in ones. Fails at a position in `source`, and then adds none.
void rule_set_add(RuleSet *set, const Source *source);
// Fails, suggesting the nearest name, if there is no such rule.
void rule_set_disable(RuleSet *set, Slice name);
// Makes known the name of a rewrite that is written in C, so that it can be disabled too. `name` outlives the set.
void rule_set_declare(RuleSet *set, const char *name);
bool rule_set_is_disabled(const RuleSet *set, const char *name);
// A view of the set, in `arena`, that also leaves out the rules in `without` and, unless `only` is empty, those that
// are not in `only`. Both have commas between their names. Fails on an unknown name.
const RuleSet *rule_set_narrowed(Arena *arena, const RuleSet *set, Slice only, Slice without);
