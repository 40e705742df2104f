// Parses one rule: its pattern, its clauses and its replacement. A pattern's tree keeps what can be tested on the way
// down; whatever needs other parts of the match becomes a condition in CLAUSE_PATTERN.
#include "rule/compile/compiler.h"

static void add_clause(RuleDraft *draft, ClauseKind kind, NodeId condition) {
  draft->rule.clauses[kind] = node_logical(draft, EXPR_AND, draft->rule.clauses[kind], condition);
}

static void require_equal(RuleDraft *draft, Position position, NodeId a, NodeId b) {
  add_clause(draft, CLAUSE_PATTERN, node_binary(draft, position, "==", a, b));
}

// Patterns

// A pattern node with the next slot, and that slot's type.
static RuleNode take_slot(RuleDraft *draft, RuleNodeKind kind) {
  Position position = draft->at->position;
  if (draft->rule.slot_count == RULE_MAX_SLOTS)
    fail_as(FAILURE_OVER_LIMIT, position, "a pattern has at most %d values", RULE_MAX_SLOTS);
  uint8_t slot = draft->rule.slot_count++;
  NodeId type = node_new(draft, position, (RuleNode){.kind = EXPR_TYPE_OF, .sort = SORT_TYPE, .slot = slot});
  return (RuleNode){.kind = (uint8_t)kind, .slot = slot, .type = type};
}

static NodeId new_pattern(RuleDraft *draft, Position position, RuleNodeKind kind) {
  return node_new(draft, position, take_slot(draft, kind));
}

static bool is_constant_pattern(const RuleNode *node) {
  return node->kind == MATCH_CONSTANT || node->kind == MATCH_COMPLEX || node->kind == MATCH_POISON;
}

static void bind_constant(RuleDraft *draft, NodeId lane) {
  const Token *token = token_expect_name(&draft->at, "a name for the constant");
  const Name *known = name_find(draft, token->text);
  if (!known) {
    name_define(draft, token, NAME_EXPRESSION, lane);
    return;
  }
  if (node_at(draft, known->node)->kind != EXPR_LANE) name_define(draft, token, NAME_EXPRESSION, lane);
  require_equal(draft, token->position, lane, node_copy(draft, known->node));
}

static NodeId parse_complex_pattern(RuleDraft *draft, Position position) {
  NodeId id = new_pattern(draft, position, MATCH_COMPLEX);
  node_require_classes(draft, id, CLASS_COMPLEX);
  for (int i = 0; i < 2; i++) {
    RuleNode part = take_slot(draft, EXPR_LANE);
    part.sort = SORT_LANE;
    part.number = true; // no value of the IR holds it
    NodeId lane = node_new(draft, draft->at->position, part);
    NodeId literal = accept_literal(draft);
    if (literal)
      require_equal(draft, position, lane, literal);
    else if (!token_accept(&draft->at, "_"))
      bind_constant(draft, lane);
    token_expect(&draft->at, i ? "]" : ",");
  }
  return id;
}

static NodeId new_constant_pattern(RuleDraft *draft, Position position) {
  NodeId id = new_pattern(draft, position, MATCH_CONSTANT);
  node_require_classes(draft, id, CLASSES_LANE);
  return id;
}

// Skips to after the bracket that closes the one that is next.
static void skip_brackets(RuleDraft *draft) {
  uint32_t depth = 0;
  do {
    if (draft->at->kind == TOKEN_END) token_expected(draft->at, "')'");
    depth += token_is(draft->at, "(");
    depth -= token_is(draft->at, ")");
    draft->at++;
  } while (depth);
}

static NodeId parse_constant_pattern(RuleDraft *draft, Position position) {
  if (token_accept(&draft->at, "[")) return parse_complex_pattern(draft, position);
  NodeId id = new_constant_pattern(draft, position);
  if (token_is(draft->at, "(")) {
    draft->computed[draft->computed_count++] = (ComputedPattern){id, draft->at};
    skip_brackets(draft);
  } else if (!token_accept(&draft->at, "_")) {
    bind_constant(draft, node_matched(draft, position, id));
  }
  return id;
}

static NodeId literal_pattern(RuleDraft *draft, Position position, NodeId literal) {
  NodeId id = new_constant_pattern(draft, position);
  RuleNode *node = node_at(draft, id);
  node->in[node->count++] = literal;
  if (node_at(draft, literal)->kind == EXPR_REAL) {
    node_require_classes(draft, id, CLASS_FLOAT);
    node_set_type(draft, literal, node->type);
  } else if (node_at(draft, literal)->sort == SORT_BOOLEAN) {
    node_require_classes(draft, id, CLASS_BOOL);
  }
  return id;
}

static NodeId parse_variable(RuleDraft *draft) {
  Position position = draft->at->position;
  NodeId id = new_pattern(draft, position, MATCH_ANY);
  if (token_accept(&draft->at, "_")) return id;
  const Token *token = token_expect_name(&draft->at, "a pattern");
  const Name *known = name_find(draft, token->text);
  const RuleNode *first = known ? node_at(draft, known->node) : NULL;
  if (!first || (known->kind != NAME_MATCHED && (first->kind != EXPR_LANE || first->number))) {
    name_define(draft, token, NAME_MATCHED, id);
    return id;
  }
  node_at(draft, id)->kind = MATCH_SAME;
  node_at(draft, id)->number = first->slot;
  node_set_type(draft, id, first->type);
  return id;
}

static NodeId parse_pattern(RuleDraft *draft);

static void note_commutative(RuleDraft *draft, NodeId id) {
  RuleNode *node = node_at(draft, id);
  if (!(draft->context->rows[node->code]->traits & COMMUTATIVE) || node->count != 2) return;
  const RuleNode *left = node_at(draft, node->in[0]);
  const RuleNode *right = node_at(draft, node->in[1]);
  if (is_constant_pattern(right) && !is_constant_pattern(left)) return;
  if (left->kind == MATCH_ANY && right->kind == MATCH_SAME && right->number == left->slot) return;
  if (draft->commuted_count == RULE_MAX_COMMUTED)
    fail_as(FAILURE_OVER_LIMIT, draft_at(draft, id)->position, "a pattern has at most %d commutative ops",
            RULE_MAX_COMMUTED);
  node->number = 1 << draft->commuted_count++;
}

static NodeId parse_op_pattern(RuleDraft *draft) {
  RuleNode slot = take_slot(draft, MATCH_OP);
  NodeId id = parse_rule_op(draft, MATCH_OP, parse_pattern);
  RuleNode *node = node_at(draft, id);
  node->slot = slot.slot;
  node->type = slot.type;
  if (node->predicate && node_at(draft, node->predicate)->kind != EXPR_LITERAL) {
    Position position = draft_at(draft, id)->position;
    RuleNode stored = {.kind = EXPR_FLAGS_OF, .sort = node_at(draft, node->predicate)->sort, .slot = node->slot};
    require_equal(draft, position, node_new(draft, position, stored), node->predicate);
    node->predicate = 0;
  }
  node_infer_op(draft, id, 0);
  note_commutative(draft, id);
  return id;
}

static NodeId parse_bare_pattern(RuleDraft *draft) {
  Position position = draft->at->position;
  NodeId literal = accept_literal(draft);
  if (literal) return literal_pattern(draft, position, literal);
  if (token_accept(&draft->at, "#")) return parse_constant_pattern(draft, position);
  if (token_accept(&draft->at, "poison")) return new_pattern(draft, position, MATCH_POISON);
  return at_op(draft, draft->at) ? parse_op_pattern(draft) : parse_variable(draft);
}

static void parse_pattern_type(RuleDraft *draft, NodeId id) {
  const Token *token = token_expect_name(&draft->at, "a type");
  NodeId own = node_at(draft, id)->type;
  const Name *known = name_find(draft, token->text);
  Type spelled = type_spelled(draft, token);
  if (!spelled && (!known || node_at(draft, known->node)->sort != SORT_TYPE)) {
    name_define_variable(draft, token, "type", own);
    return;
  }
  NodeId type = spelled ? node_type_literal(draft, token->position, spelled) : known->node;
  require_equal(draft, token->position, own, type);
  node_set_type(draft, id, type);
}

// `name:` is a label unless a type follows it.
static bool at_label(const RuleDraft *draft) {
  const Token *at = draft->at;
  if (at->kind != TOKEN_WORD || token_is_keyword(at) || !token_is(at + 1, ":")) return false;
  return at[2].kind != TOKEN_WORD || token_is_keyword(at + 2) || at_op(draft, at + 2);
}

static NodeId parse_pattern(RuleDraft *draft) {
  draft_enter(draft);
  const Token *label = at_label(draft) ? token_expect_name(&draft->at, "a name") : NULL;
  if (label) draft->at++;
  NodeId id = parse_bare_pattern(draft);
  if (label) name_define(draft, label, NAME_MATCHED, id);
  if (token_accept(&draft->at, ":")) parse_pattern_type(draft, id);
  draft->depth--;
  return id;
}

// The expression in `#(...)` is read last, so that it can use every name of the pattern.
static void parse_computed_patterns(RuleDraft *draft) {
  const Token *resume = draft->at;
  for (uint32_t i = 0; i < draft->computed_count; i++) {
    draft->at = draft->computed[i].expression;
    Position position = draft->at++->position;
    NodeId wanted = node_as(draft, parse_expression(draft), SORT_LANE);
    token_expect(&draft->at, ")");
    require_equal(draft, position, node_matched(draft, position, draft->computed[i].pattern), wanted);
  }
  draft->at = resume;
}

// Replacements

static NodeId new_step(RuleDraft *draft, NodeId id) {
  if (++draft->step_count > RULE_MAX_STEPS)
    fail_as(FAILURE_OVER_LIMIT, draft_at(draft, id)->position, "a replacement makes at most %d values", RULE_MAX_STEPS);
  return id;
}

static NodeId new_constant(RuleDraft *draft, Position position, NodeId expression) {
  const RuleNode *given = node_at(draft, expression);
  if (given->kind != EXPR_LITERAL || (uint64_t)given->number > 1) draft->may_refuse = true;
  NodeId lane = node_as(draft, expression, SORT_LANE);
  RuleNode node = {.kind = BUILD_CONSTANT, .count = 1, .in = {lane}, .type = node_at(draft, lane)->type};
  return new_step(draft, node_new(draft, position, node));
}

static NodeId parse_computed_constant(RuleDraft *draft, Position position) {
  if (token_accept(&draft->at, "[")) {
    RuleNode node = {.kind = BUILD_COMPLEX, .count = 2};
    for (int i = 0; i < 2; i++) {
      node.in[i] = node_as(draft, parse_expression(draft), SORT_LANE);
      token_expect(&draft->at, i ? "]" : ",");
    }
    draft->may_refuse = true;
    return new_step(draft, node_new(draft, position, node));
  }
  if (token_accept(&draft->at, "(")) {
    NodeId expression = parse_expression(draft);
    token_expect(&draft->at, ")");
    return new_constant(draft, position, expression);
  }
  const Token *token = token_expect_name(&draft->at, "'(', '[' or a name");
  const Name *name = name_find(draft, token->text);
  if (!name) name_fail_unbound(draft, token);
  NodeId lane = name->kind == NAME_MATCHED ? node_matched(draft, position, name->node) : node_copy(draft, name->node);
  return new_constant(draft, position, lane);
}

static NodeId named_value(RuleDraft *draft, Position position, uint8_t slot, uint8_t result) {
  NodeId made = draft->named[slot];
  const RuleNode *maker = node_at(draft, made);
  NodeId type = maker->result == result ? maker->type : node_infer_op(draft, made, result);
  return node_new(draft, position, (RuleNode){.kind = BUILD_NAMED, .slot = slot, .result = result, .type = type});
}

static NodeId parse_value_name(RuleDraft *draft) {
  const Token *token = token_expect_name(&draft->at, "a replacement");
  const Name *name = name_find(draft, token->text);
  if (!name) name_fail_unbound(draft, token);
  const RuleNode *node = node_at(draft, name->node);
  if (name->kind == NAME_BUILT) {
    draft->used_names |= (uint64_t)1 << node->slot;
    return named_value(draft, token->position, node->slot, node->result);
  }
  if (name->kind == NAME_MATCHED && node->slot == 0)
    fail_at(token->position, "'%.*s' is the op that is being replaced", SLICE_ARGS(token->text));
  if (name->kind == NAME_MATCHED || node->kind == EXPR_VALUE || (node->kind == EXPR_LANE && !node->number))
    return node_new(draft, token->position, (RuleNode){.kind = EXPR_VALUE, .slot = node->slot, .type = node->type});
  return new_constant(draft, token->position, node_copy(draft, name->node));
}

static NodeId parse_value(RuleDraft *draft);

static NodeId parse_bare_value(RuleDraft *draft) {
  Position position = draft->at->position;
  NodeId literal = accept_literal(draft);
  if (literal) return new_constant(draft, position, literal);
  if (token_accept(&draft->at, "#")) return parse_computed_constant(draft, position);
  if (token_accept(&draft->at, "poison"))
    return new_step(draft, node_new(draft, position, (RuleNode){.kind = BUILD_POISON}));
  if (token_is(draft->at, "if")) {
    draft->may_refuse = true;
    return accept_choice(draft, parse_value);
  }
  if (!at_op(draft, draft->at)) return parse_value_name(draft);
  NodeId op = new_step(draft, parse_rule_op(draft, BUILD_OP, parse_value));
  node_infer_op(draft, op, 0);
  draft->builds_ops = true;
  if (draft->context->rows[node_at(draft, op)->code]->verify) draft->may_refuse = true;
  return op;
}

static NodeId parse_value(RuleDraft *draft) {
  draft_enter(draft);
  NodeId id = accept_type_suffix(draft, parse_bare_value(draft));
  draft->depth--;
  return id;
}

static bool gives_two_results(const RuleDraft *draft, NodeId id) {
  const RuleNode *node = node_at(draft, id);
  return node->kind == BUILD_OP && !node->result && schema_result_count(schema_of(draft->context, node->code)) == 2;
}

static uint8_t add_named(RuleDraft *draft, NodeId made) {
  Position position = draft_at(draft, made)->position;
  if (draft->named_count == RULE_MAX_STEPS)
    fail_as(FAILURE_OVER_LIMIT, position, "a replacement names at most %d values", RULE_MAX_STEPS);
  uint8_t slot = (uint8_t)draft->named_count++;
  draft->named[slot] = made;
  RuleNode node = {
      .kind = BUILD_NAME, .slot = slot, .count = draft->rule.names ? 2 : 1, .in = {made, draft->rule.names}};
  draft->rule.names = node_new(draft, position, node);
  return slot;
}

static bool at_binding(const Token *at) {
  if (at->kind == TOKEN_WORD) return token_is(at + 1, "=");
  return token_is(at, "(") && at[1].kind == TOKEN_WORD && token_is(at + 2, ",") && at[3].kind == TOKEN_WORD &&
         token_is(at + 4, ")") && token_is(at + 5, "=");
}

static void parse_binding(RuleDraft *draft) {
  bool is_pair = token_is(draft->at, "(");
  const Token *names[] = {draft->at + is_pair, is_pair ? draft->at + 3 : NULL};
  draft->at += is_pair ? 6 : 2;
  Position position = draft->at->position;
  NodeId made = parse_value(draft);
  if (is_pair && !gives_two_results(draft, made)) fail_at(position, "this is not an op with two results");
  token_expect(&draft->at, ";");
  uint8_t slot = add_named(draft, made);
  for (uint8_t i = 0; i <= (uint8_t)is_pair; i++) {
    if (token_is(names[i], "_")) continue;
    const Token *name = token_expect_name(&names[i], "a name");
    name_define(draft, name, NAME_BUILT,
                named_value(draft, position, slot, is_pair ? i : node_at(draft, made)->result));
  }
}

static void parse_result_pair(RuleDraft *draft) {
  Position position = draft->at->position;
  NodeId *results = draft->rule.results;
  if (token_accept(&draft->at, "(")) {
    for (int i = 0; i < 2; i++) {
      if (!token_accept(&draft->at, "_")) results[i] = parse_value(draft);
      token_expect(&draft->at, i ? ")" : ",");
    }
    return;
  }
  NodeId made = parse_value(draft);
  if (!gives_two_results(draft, made)) fail_at(position, "the op has two results, so write '(first, second)'");
  uint8_t slot = add_named(draft, made);
  draft->used_names |= (uint64_t)1 << slot;
  for (uint8_t i = 0; i < 2; i++) results[i] = named_value(draft, position, slot, i);
}

static void parse_replacement(RuleDraft *draft) {
  Rule *rule = &draft->rule;
  draft->may_refuse = false;
  while (at_binding(draft->at)) parse_binding(draft);
  if (rule->result_count == 1)
    rule->results[0] = parse_value(draft);
  else
    parse_result_pair(draft);
  for (uint32_t i = 0; i < rule->result_count; i++) {
    NodeId type = i ? node_infer_op(draft, rule->pattern, i) : node_at(draft, rule->pattern)->type;
    if (rule->results[i] && type) node_set_type(draft, rule->results[i], type);
    if (!rule->results[i]) draft->may_refuse = true;
  }
  for (uint32_t i = 0; i < draft->named_count; i++)
    if (!(draft->used_names >> i & 1)) fail_at(draft_at(draft, draft->named[i])->position, "this value is never used");
}

// Clauses

static void parse_clause_condition(RuleDraft *draft, ClauseKind kind) {
  Position position = draft->at->position;
  NodeId condition = parse_condition(draft);
  if (kind != CLAUSE_PREFER && draft_at(draft, condition)->is_preference)
    fail_at(position, "uses and constancy cannot make a rule right; test them with 'prefer'");
  add_clause(draft, kind, condition);
}

static bool accept_phrase(RuleDraft *draft, const char *first, const char *second) {
  if (!token_accept(&draft->at, first)) return false;
  token_expect(&draft->at, second);
  return true;
}

static bool accept_clause(RuleDraft *draft) {
  if (token_accept(&draft->at, "if")) {
    parse_clause_condition(draft, CLAUSE_IF);
  } else if (token_accept(&draft->at, "needs")) {
    parse_clause_condition(draft, CLAUSE_NEEDS);
  } else if (token_accept(&draft->at, "prefer")) {
    parse_clause_condition(draft, CLAUSE_PREFER);
  } else if (token_accept(&draft->at, "let")) {
    const Token *name = token_expect_name(&draft->at, "a name");
    token_expect(&draft->at, "=");
    name_define(draft, name, NAME_EXPRESSION, parse_expression(draft));
  } else if (token_accept(&draft->at, "under")) {
    draft->group = token_expect_name(&draft->at, "a group");
  } else if (accept_phrase(draft, "scalar", "only")) {
    draft->rule.scalar_only = true;
  } else if (accept_phrase(draft, "not", "commuted")) {
    draft->commuted_count = 0;
  } else if (accept_phrase(draft, "every", "lane")) {
    draft->rule.every_lane = true;
  } else {
    return false;
  }
  return true;
}

void parse_rule_body(RuleDraft *draft) {
  Rule *rule = &draft->rule;
  Position position = draft->at->position;
  draft->in_pattern = true;
  rule->pattern = parse_pattern(draft);
  draft->in_pattern = false;
  const RuleNode *root = node_at(draft, rule->pattern);
  if (root->kind != MATCH_OP || root->result) fail_at(position, "a pattern starts with the op that it replaces");
  rule->result_count = (uint8_t)schema_result_count(schema_of(draft->context, root->code));
  parse_computed_patterns(draft);
  while (accept_clause(draft)) continue;
  token_expect(&draft->at, "=>");
  parse_replacement(draft);
  while (accept_clause(draft)) continue;
  if (draft->at->kind != TOKEN_END) token_expected(draft->at, "a clause such as 'if', or the next rule");
}
