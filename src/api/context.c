// Contexts: every dialect, with the built-in rules and the user's.
#include "api/handles.h"
#include "dialect/dialects.h"
#include "pass/pass.h"
#include <stdlib.h>

const char *pleat_version(void) { return PLEAT_VERSION_TEXT; }

static void make_context(void *argument) {
  pleat_context **result = argument;
  pleat_context *context = *result = memory_zeroed(sizeof *context);
  context->context = context_new(all_dialects);
  context->rules = rule_set_new(context->context, &builtin_rules);
  declare_pass_patterns(context->rules);
}

pleat_error *pleat_context_new(pleat_context **context) {
  *context = NULL;
  pleat_error *error = guarded(make_context, context, NULL);
  if (error) {
    pleat_context_free(*context);
    *context = NULL;
  }
  return error;
}

void pleat_context_free(pleat_context *context) {
  if (!context) return;
  if (context->rules) rule_set_free(context->rules);
  if (context->context) context_free(context->context);
  free(context);
}

void pleat_context_allow_unregistered(pleat_context *context, bool allow) {
  context->context->allow_unregistered = allow;
}

typedef struct {
  RuleSet *rules;
  const Source *source;
  const char *name;
} RuleChange;

static void add_rules(void *argument) {
  const RuleChange *change = argument;
  rule_set_add(change->rules, change->source);
}

pleat_error *pleat_context_add_rules(pleat_context *context, const pleat_source *rules) {
  return guarded(add_rules, &(RuleChange){.rules = context->rules, .source = &rules->source}, &rules->source);
}

static void disable_rule(void *argument) {
  const RuleChange *change = argument;
  rule_set_disable(change->rules, slice_of(change->name));
}

pleat_error *pleat_context_disable_rule(pleat_context *context, const char *name) {
  return guarded(disable_rule, &(RuleChange){.rules = context->rules, .name = name}, NULL);
}
