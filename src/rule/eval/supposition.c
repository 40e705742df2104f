// Evaluates what the supposition decides of an expression. A decided value may also turn out undefined, which ends a
// rule just as a false clause does.
#include "rule/eval/supposition.h"
#include "rule/eval/eval.h"

typedef struct {
  const RuleNode *nodes;
  Supposition given;
} Supposer;

static bool decide(const Supposer *supposer, NodeId id, int64_t *value);

static bool is_about_slot(const Supposer *supposer, NodeId id, RuleNodeKind kind) {
  return supposer->nodes[id].kind == kind && supposer->nodes[id].slot == supposer->given.slot;
}

static bool is_bool_type(const RuleNode *node) {
  return node->kind == EXPR_TYPE && node->code == TYPE_INTEGER && node->number == 1;
}

// Whether the call asks for just what is supposed to be missing.
static bool is_denied(const Supposer *supposer, const RuleNode *call) {
  const char *name = rule_functions[call->code].name;
  NodeId first = call->in[0], second = call->in[1];
  int64_t flags;
  switch (supposer->given.kind) {
  case SUPPOSE_NO_FLAG:
    return strcmp(name, "has") == 0 && is_about_slot(supposer, first, EXPR_FLAGS_OF) &&
           decide(supposer, second, &flags) && flags & supposer->given.number;
  case SUPPOSE_NOT_BOOL:
    return strcmp(name, "==") == 0 &&
           ((is_about_slot(supposer, first, EXPR_TYPE_OF) && is_bool_type(&supposer->nodes[second])) ||
            (is_about_slot(supposer, second, EXPR_TYPE_OF) && is_bool_type(&supposer->nodes[first])));
  case SUPPOSE_NOT_CONSTANT: return strcmp(name, "is_constant") == 0 && is_about_slot(supposer, first, EXPR_VALUE);
  default: return false;
  }
}

static bool decide_call(const Supposer *supposer, const RuleNode *call, int64_t *value) {
  *value = false;
  if (is_denied(supposer, call)) return true;
  Datum arguments[RULE_MAX_OPERANDS] = {0}, result = {0};
  for (uint32_t i = 0; i < call->count; i++)
    if (!decide(supposer, call->in[i], &arguments[i].number)) return false;
  const RuleFunction *function = &rule_functions[call->code];
  bool defined = function->evaluate(&(Call){NULL, arguments, function->variant}, &result);
  *value = result.number;
  return defined;
}

// Either side can settle it alone: by being false for `and`, and true for `or`.
static bool decide_logical(const Supposer *supposer, const RuleNode *node, int64_t *value) {
  bool settling = node->kind == EXPR_OR, all_decided = true;
  for (uint32_t i = 0; i < node->count; i++) {
    bool decided = decide(supposer, node->in[i], value);
    if (decided && (*value != 0) == settling) return true;
    all_decided &= decided;
  }
  return all_decided;
}

static bool decide(const Supposer *supposer, NodeId id, int64_t *value) {
  const RuleNode *node = &supposer->nodes[id];
  if (node->sort == SORT_VALUE || node->sort == SORT_LANE || node->sort == SORT_TYPE) return false;
  switch (node->kind) {
  case EXPR_LITERAL: *value = node->number; return true;
  case EXPR_FLAGS_OF:
    *value = supposer->given.number;
    return supposer->given.kind == SUPPOSE_PREDICATE && node->slot == supposer->given.slot &&
           (node->sort == SORT_FLOAT_PREDICATE || (node->sort == SORT_INT_PREDICATE && *value < INT_PREDICATE_COUNT));
  case EXPR_AND:
  case EXPR_OR: return decide_logical(supposer, node, value);
  case EXPR_CALL: return decide_call(supposer, node, value);
  default: return false;
  }
}

bool rule_is_ruled_out(const RuleNode *nodes, const Rule *rule, Supposition supposition) {
  Supposer supposer = {nodes, supposition};
  int64_t truth = true;
  for (int i = 0; i < CLAUSE_COUNT; i++)
    if (rule->clauses[i] && decide(&supposer, rule->clauses[i], &truth) && !truth) return true;
  return false;
}
