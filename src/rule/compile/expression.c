// Parses the expressions of rules, and what patterns and replacements share with them: names, literals, types and ops.
#include "number/float/text.h"
#include "rule/compile/compiler.h"

// The caller lowers the depth again.
void draft_enter(RuleDraft *draft) {
  if (++draft->depth > RULE_MAX_DEPTH)
    fail_as(FAILURE_OVER_LIMIT, draft->at->position, "a rule nests at most %d deep", RULE_MAX_DEPTH);
}

// Literals

typedef struct {
  const char *name;
  Sort sort;
  int number;
} NamedLiteral;

#define INT_PREDICATE(name, NAME)                                                                                      \
  { #name, SORT_INT_PREDICATE, CMPI_##NAME }
#define FLOAT_PREDICATE(name, NAME)                                                                                    \
  { #name, SORT_FLOAT_PREDICATE, CMPF_##NAME }
#define FLAG(name, NAME)                                                                                               \
  { #name, SORT_FLAGS, FLAG_##NAME }
#define ROUNDING(name, NAME)                                                                                           \
  { #name, SORT_ROUNDING, ROUND_##NAME + 1 }

// The float predicates that are missing are spelled like a boolean or an integer predicate, and convert from it.
// clang-format off
static const NamedLiteral named_literals[] = {
    INT_PREDICATE(eq, EQ), INT_PREDICATE(ne, NE),
    INT_PREDICATE(slt, SLT), INT_PREDICATE(sle, SLE), INT_PREDICATE(sgt, SGT), INT_PREDICATE(sge, SGE),
    INT_PREDICATE(ult, ULT), INT_PREDICATE(ule, ULE), INT_PREDICATE(ugt, UGT), INT_PREDICATE(uge, UGE),
    FLOAT_PREDICATE(oeq, OEQ), FLOAT_PREDICATE(one, ONE), FLOAT_PREDICATE(ueq, UEQ), FLOAT_PREDICATE(une, UNE),
    FLOAT_PREDICATE(olt, OLT), FLOAT_PREDICATE(ole, OLE), FLOAT_PREDICATE(ogt, OGT), FLOAT_PREDICATE(oge, OGE),
    FLOAT_PREDICATE(ord, ORD), FLOAT_PREDICATE(uno, UNO),
    FLAG(nsw, NSW), FLAG(nuw, NUW), FLAG(exact, EXACT), FLAG(nneg, NNEG),
    FLAG(reassoc, REASSOC), FLAG(nnan, NNAN), FLAG(ninf, NINF), FLAG(nsz, NSZ), FLAG(arcp, ARCP),
    FLAG(contract, CONTRACT), FLAG(afn, AFN), {"fast", SORT_FLAGS, FLAGS_FAST}, {"none", SORT_FLAGS, 0},
    ROUNDING(to_nearest_even, NEAREST_EVEN), ROUNDING(to_nearest_away, NEAREST_AWAY), ROUNDING(downward, DOWNWARD),
    ROUNDING(upward, UPWARD), ROUNDING(toward_zero, TOWARD_ZERO), {"no_rounding", SORT_ROUNDING, 0},
};
// clang-format on

static const NamedLiteral *named_literal(Slice name) {
  for (size_t i = 0; i < COUNT_OF(named_literals); i++)
    if (slice_is(name, named_literals[i].name)) return &named_literals[i];
  return NULL;
}

bool is_named_literal(const Token *token) { return named_literal(token->text) != NULL; }

static int64_t integer_of(const Token *token, bool negative) {
  Slice text = token->text;
  uint64_t value = 0;
  bool read = slice_starts_with(text, SLICE("0x")) ? integer_from_hex(&value, 64, text.data + 2, text.size - 2)
                                                   : integer_from_decimal(&value, 64, text.data, text.size);
  if (!read || value > (uint64_t)INT64_MAX + negative) token_expected(token, "a number that fits in 64 signed bits");
  return (int64_t)(negative ? 0 - value : value);
}

static int64_t real_of(const Token *token, bool negative) {
  const FloatFormat *f64 = &float_formats[FLOAT_F64];
  FloatBits bits = float_infinity(f64, false);
  unsigned status = 0;
  if (token->kind == TOKEN_DECIMAL &&
      (!float_parse(f64, token->text.data, token->text.size, &bits, &status) || status & FLOAT_OVERFLOW))
    token_expected(token, "a decimal in the range of f64");
  return (int64_t)(uint64_t)(negative ? bits | f64->sign_bit : bits);
}

NodeId accept_literal(RuleDraft *draft) {
  Position position = draft->at->position;
  if (token_accept(&draft->at, "true")) return node_literal(draft, position, SORT_BOOLEAN, true);
  if (token_accept(&draft->at, "false")) return node_literal(draft, position, SORT_BOOLEAN, false);
  bool negative = token_is(draft->at, "-");
  const Token *token = draft->at + negative;
  if (token->kind != TOKEN_INTEGER && token->kind != TOKEN_DECIMAL && !token_is(token, "inf")) return 0;
  draft->at = token + 1;
  if (token->kind == TOKEN_INTEGER) return node_literal(draft, position, SORT_NUMBER, integer_of(token, negative));
  return node_new(draft, position,
                  (RuleNode){.kind = EXPR_REAL, .sort = SORT_LANE, .number = real_of(token, negative)});
}

Type type_spelled(const RuleDraft *draft, const Token *token) {
  if (token->kind != TOKEN_WORD) return NULL;
  Slice text = token->text;
  if (slice_is(text, "index")) return type_index(draft->context);
  const FloatFormat *format = float_format_named(text.data, text.size);
  if (format) return type_float(draft->context, format);
  uint64_t width = 0;
  if (text.data[0] != 'i' || !integer_from_decimal(&width, 24, text.data + 1, text.size - 1)) return NULL;
  return type_signless(draft->context, (uint32_t)width);
}

// Names

const Name *name_find(const RuleDraft *draft, Slice text) {
  for (uint32_t i = draft->first_name; i < draft->names.count; i++)
    if (slice_equal(draft->names.items[i].text, text)) return &draft->names.items[i];
  return NULL;
}

void name_fail_unbound(const RuleDraft *draft, const Token *token) {
  Suggestion suggestion = {.typed = token->text};
  for (uint32_t i = draft->first_name; i < draft->names.count; i++)
    suggestion_offer(&suggestion, draft->names.items[i].text);
  for (size_t i = 0; i < COUNT_OF(named_literals); i++) suggestion_offer(&suggestion, slice_of(named_literals[i].name));
  fail_unknown(token->position, "name", &suggestion);
}

void name_define(RuleDraft *draft, const Token *token, NameKind kind, NodeId node) {
  if (name_find(draft, token->text)) fail_at(token->position, "'%.*s' is already defined", SLICE_ARGS(token->text));
  VEC_PUSH(draft->arena, draft->names, (Name){token->text, kind, node});
}

// Such names are capitalized, so that a mistyped `slt` or `f32` is not taken for one.
void name_define_variable(RuleDraft *draft, const Token *token, const char *what, NodeId node) {
  if (token->text.data[0] < 'A' || token->text.data[0] > 'Z')
    fail_at(token->position, "unknown %s '%.*s'; a name for any %s starts with a capital", what,
            SLICE_ARGS(token->text), what);
  name_define(draft, token, NAME_EXPRESSION, node);
}

NodeId node_matched(RuleDraft *draft, Position position, NodeId pattern) {
  const RuleNode *bound = node_at(draft, pattern);
  RuleNode node = {.kind = EXPR_VALUE, .slot = bound->slot, .type = bound->type};
  if (bound->kind == MATCH_CONSTANT) {
    node.kind = EXPR_LANE;
    node.sort = SORT_LANE;
  }
  return node_new(draft, position, node);
}

static const RuleNode *matched_op(const RuleDraft *draft, const Token *token) {
  const Name *name = name_find(draft, token->text);
  if (!name) name_fail_unbound(draft, token);
  if (name->kind != NAME_MATCHED || node_at(draft, name->node)->kind != MATCH_OP)
    fail_at(token->position, "'%.*s' does not name an op of the pattern", SLICE_ARGS(token->text));
  return node_at(draft, name->node);
}

static NodeId flags_of(RuleDraft *draft, Position position, const RuleNode *op, Sort sort) {
  return node_new(draft, position, (RuleNode){.kind = EXPR_FLAGS_OF, .sort = (uint8_t)sort, .slot = op->slot});
}

static NodeId flag_named(RuleDraft *draft, Position position, Slice name) {
  const NamedLiteral *literal = named_literal(name);
  if (literal && literal->sort == SORT_FLAGS) return node_literal(draft, position, SORT_FLAGS, literal->number);
  Suggestion suggestion = {.typed = name};
  suggestion_offer(&suggestion, SLICE("flags"));
  suggestion_offer(&suggestion, SLICE("rounding"));
  for (size_t i = 0; i < COUNT_OF(named_literals); i++)
    if (named_literals[i].sort == SORT_FLAGS) suggestion_offer(&suggestion, slice_of(named_literals[i].name));
  fail_unknown(position, "flag", &suggestion);
}

// `o.flags`, `o.rounding` or `o.nsw`.
static NodeId parse_member(RuleDraft *draft, const char *dot) {
  Token owner = *draft->at++;
  size_t size = (size_t)(dot - owner.text.data);
  Slice member = {dot + 1, owner.text.size - size - 1};
  owner.text.size = size;
  const RuleNode *op = matched_op(draft, &owner);
  if (slice_is(member, "rounding")) {
    if (op_mode_sort(schema_of(draft->context, op->code)) == SORT_ROUNDING)
      return flags_of(draft, owner.position, op, SORT_ROUNDING);
    return node_literal(draft, owner.position, SORT_ROUNDING, 0);
  }
  NodeId flags = flags_of(draft, owner.position, op, SORT_FLAGS);
  if (slice_is(member, "flags")) return flags;
  return node_binary(draft, owner.position, "has", flags,
                     flag_named(draft, owner.position + (Position)size + 1, member));
}

// In `[nsw if o has nsw, nuw if ...]`, the comma ends the `has`.
static bool continues_flags(const Token *at) {
  if (!token_is(at, ",") || at[1].kind != TOKEN_WORD || memchr(at[1].text.data, '.', at[1].text.size)) return false;
  if (!token_is(at + 2, "if")) return true;
  int depth = 0;
  for (; at->kind != TOKEN_END && depth >= 0; at++) depth += token_is(at, "[") - token_is(at, "]");
  return depth >= 0;
}

static NodeId parse_has(RuleDraft *draft) {
  Position position = draft->at->position;
  NodeId flags = flags_of(draft, position, matched_op(draft, draft->at), SORT_FLAGS);
  draft->at += 2;
  int64_t wanted = 0;
  do {
    const Token *flag = token_expect_name(&draft->at, "a flag");
    wanted |= node_at(draft, flag_named(draft, flag->position, flag->text))->number;
  } while (continues_flags(draft->at) && token_accept(&draft->at, ","));
  return node_binary(draft, position, "has", flags, node_literal(draft, position, SORT_FLAGS, wanted));
}

static NodeId parse_name(RuleDraft *draft) {
  const Token *token = draft->at;
  const char *dot = memchr(token->text.data, '.', token->text.size);
  if (dot) return parse_member(draft, dot);
  if (token_is(token + 1, "has")) return parse_has(draft);
  token_expect_name(&draft->at, "an expression");
  const Name *name = name_find(draft, token->text);
  if (name && name->kind == NAME_MATCHED) return node_matched(draft, token->position, name->node);
  if (name && name->kind == NAME_EXPRESSION) {
    NodeId copy = node_copy(draft, name->node);
    draft_at(draft, copy)->position = token->position;
    return copy;
  }
  if (name) fail_at(token->position, "'%.*s' is a new value, which no expression can read", SLICE_ARGS(token->text));
  const NamedLiteral *literal = named_literal(token->text);
  if (literal) return node_literal(draft, token->position, literal->sort, literal->number);
  Type type = type_spelled(draft, token);
  if (!type) name_fail_unbound(draft, token);
  return node_type_literal(draft, token->position, type);
}

// Ops

// The name by which this file may call an op without its dialect; empty if it may not.
static Slice short_op_name(const RuleDraft *draft, Slice name, uint32_t dialect) {
  Slice prefix = draft->file.dialects[dialect];
  if (!slice_starts_with(name, prefix) || name.data[prefix.size] != '.') return (Slice){0};
  return (Slice){name.data + prefix.size + 1, name.size - prefix.size - 1};
}

static OpKind find_op(const RuleDraft *draft, Slice name) {
  OpKind kind = context_op_kind(draft->context, name);
  for (uint32_t i = 0; i < draft->file.dialect_count && !kind; i++) {
    Slice prefix = draft->file.dialects[i];
    char *full = arena_alloc(draft->arena, prefix.size + 1 + name.size);
    memcpy(full, prefix.data, prefix.size);
    full[prefix.size] = '.';
    memcpy(full + prefix.size + 1, name.data, name.size);
    kind = context_op_kind(draft->context, (Slice){full, prefix.size + 1 + name.size});
  }
  return kind;
}

static _Noreturn void fail_unknown_op(const RuleDraft *draft, const Token *token, bool or_function) {
  Suggestion suggestion = {.typed = token->text};
  for (uint32_t i = 0; or_function && i < rule_function_count; i++)
    suggestion_offer(&suggestion, slice_of(rule_functions[i].name));
  for (uint32_t kind = FIRST_ROW_KIND; kind < draft->context->kind_count; kind++) {
    Slice name = slice_of(draft->context->rows[kind]->name);
    suggestion_offer(&suggestion, name);
    for (uint32_t i = 0; i < draft->file.dialect_count; i++)
      if (short_op_name(draft, name, i).size) suggestion_offer(&suggestion, short_op_name(draft, name, i));
  }
  fail_unknown(token->position, or_function ? "function or op" : "op", &suggestion);
}

bool at_op(const RuleDraft *draft, const Token *token) {
  if (token->kind != TOKEN_WORD) return false;
  if (token_is(token + 1, "(") || token_is(token + 1, "[")) return true;
  return token_is(token + 1, "<") && !name_find(draft, token->text) && !type_spelled(draft, token);
}

Sort op_mode_sort(const Schema *schema) {
  for (uint32_t i = 0; i < schema->property_count; i++) {
    const Property *property = &schema->properties[i];
    if (!(property->flag_mask & FLAGS_MODE)) continue;
    if (property->optional) return SORT_ROUNDING;
    return schema->row->meaning == MEANING_CMPF ? SORT_FLOAT_PREDICATE : SORT_INT_PREDICATE;
  }
  return SORT_FLAGS;
}

// A rule sees all of an op that is pure and has nothing but operands, results and flags.
// Such as `disjoint`. It only adds poison, so a rule may overlook it, and never gives it.
static bool is_promise(const Schema *schema, const Property *property) {
  return schema->row->meaning && property->optional && property->kind && property->kind->term_kind == ATTR_UNIT;
}

static bool rules_can_use(const Schema *schema) {
  uint32_t results = schema_result_count(schema);
  if (!(schema->row->traits & PURE) || schema->region_groups || schema->successor_groups) return false;
  if (!schema->operand_slots || schema->operand_slots > RULE_MAX_OPERANDS || !results || results > RULE_MAX_RESULTS)
    return false;
  for (uint32_t i = 0; i < schema->property_count; i++)
    if (!schema->properties[i].flag_mask && !is_promise(schema, &schema->properties[i])) return false;
  return schema->fixed_arity || (schema->slot_count == 2 && schema->slots[1].arity == ARITY_ONE);
}

static NodeId parse_operators(RuleDraft *draft, int level);
enum { LEVEL_OR, LEVEL_AND, LEVEL_NOT, LEVEL_COMPARISON, LEVEL_BITS };

NodeId accept_choice(RuleDraft *draft, NodeId (*parse_branch)(RuleDraft *draft)) {
  Position position = draft->at->position;
  if (!token_accept(&draft->at, "if")) return 0;
  NodeId condition = parse_condition(draft);
  token_expect(&draft->at, "then");
  NodeId then = parse_branch(draft);
  token_expect(&draft->at, "else");
  return node_choice(draft, position, condition, then, parse_branch(draft));
}

// An expression that a `>` ends.
static NodeId parse_in_angles(RuleDraft *draft) {
  draft_enter(draft);
  NodeId choice = accept_choice(draft, parse_in_angles);
  draft->depth--;
  return choice ? choice : parse_operators(draft, LEVEL_BITS);
}

static NodeId parse_predicate(RuleDraft *draft, RuleNodeKind kind, Sort sort) {
  token_expect(&draft->at, "<");
  NodeId predicate = 0;
  const Token *token = draft->at;
  if (kind != MATCH_OP) {
    predicate = node_as(draft, parse_in_angles(draft), sort);
  } else if (name_find(draft, token->text) || is_named_literal(token) || token_is(token, "true") ||
             token_is(token, "false") || token->kind == TOKEN_END || !token_is(token + 1, ">")) {
    draft->in_pattern = false;
    predicate = node_as(draft, parse_in_angles(draft), sort);
    draft->in_pattern = true;
  } else if (!token_accept(&draft->at, "_")) {
    // The op has just taken its slot.
    RuleNode bound = {.kind = EXPR_FLAGS_OF, .sort = (uint8_t)sort, .slot = (uint8_t)(draft->rule.slot_count - 1)};
    NodeId id = node_new(draft, token->position, bound);
    name_define_variable(draft, token_expect_name(&draft->at, "a predicate"), "predicate", id);
  }
  token_expect(&draft->at, ">");
  return predicate;
}

static void parse_flags(RuleDraft *draft, const Schema *schema, RuleNode *op) {
  do {
    Position position = draft->at->position;
    NodeId item = parse_expression(draft);
    Sort sort = node_at(draft, item)->sort == SORT_ROUNDING ? SORT_ROUNDING : SORT_FLAGS;
    item = node_as(draft, item, sort);
    if (token_accept(&draft->at, "if")) {
      NodeId condition = parse_condition(draft);
      item = node_choice(draft, position, condition, item, node_literal(draft, position, sort, 0));
    }
    if (sort == SORT_FLAGS)
      op->flags = op->flags ? node_binary(draft, position, "|", op->flags, item) : item;
    else if (op->rounding)
      fail_at(position, "an op has only one rounding mode");
    else if (op_mode_sort(schema) != SORT_ROUNDING)
      fail_at(position, "'%s' has no rounding mode", schema->row->name);
    else
      op->rounding = item;
  } while (token_accept(&draft->at, ","));
  token_expect(&draft->at, "]");
}

static uint8_t parse_result_index(RuleDraft *draft, const Schema *schema) {
  if (!token_accept(&draft->at, ".")) return 0;
  if (token_accept(&draft->at, "0")) return 0;
  if (schema_result_count(schema) < 2) fail_at(draft->at->position, "'%s' has one result", schema->row->name);
  token_expect(&draft->at, "1");
  return 1;
}

NodeId parse_rule_op(RuleDraft *draft, RuleNodeKind kind, NodeId (*parse_operand)(RuleDraft *draft)) {
  const Token *name = draft->at++;
  RuleNode op = {.kind = (uint8_t)kind, .sort = kind == EXPR_OP ? SORT_LANE : SORT_VALUE};
  op.code = find_op(draft, name->text);
  if (!op.code) fail_unknown_op(draft, name, kind == EXPR_OP);
  const Schema *schema = schema_of(draft->context, op.code);
  const OpRow *row = schema->row;
  if (!rules_can_use(schema))
    fail_at(name->position, "a rule cannot use '%s': it takes only pure ops that have operands and flags", row->name);
  if (kind == EXPR_OP && (!row->meaning || meaning_info[row->meaning].result_count != schema_result_count(schema)))
    fail_at(name->position, "'%s' cannot be evaluated on lanes", row->name);

  Sort mode = op_mode_sort(schema);
  if (mode == SORT_INT_PREDICATE || mode == SORT_FLOAT_PREDICATE) op.predicate = parse_predicate(draft, kind, mode);
  if (kind == MATCH_OP && token_is(draft->at, "["))
    fail_at(draft->at->position, "a pattern takes no flags; name the op and test them with 'if NAME has FLAG'");
  if (token_accept(&draft->at, "[")) parse_flags(draft, schema, &op);
  token_expect(&draft->at, "(");
  do {
    if (op.count == RULE_MAX_OPERANDS)
      fail_as(FAILURE_OVER_LIMIT, draft->at->position, "an op has at most %d operands", RULE_MAX_OPERANDS);
    op.in[op.count++] = parse_operand(draft);
  } while (token_accept(&draft->at, ","));
  token_expect(&draft->at, ")");
  if (schema->fixed_arity && op.count != schema->operand_slots)
    fail_at(name->position, "'%s' takes %u operand%s, not %u", row->name, schema->operand_slots,
            schema->operand_slots == 1 ? "" : "s", op.count);
  op.result = parse_result_index(draft, schema);
  return node_new(draft, name->position, op);
}

// Calls

static uint32_t parse_arguments(RuleDraft *draft, NodeId *arguments, uint32_t limit) {
  uint32_t count = 0;
  token_expect(&draft->at, "(");
  if (token_accept(&draft->at, ")")) return 0;
  do {
    if (count == limit) fail_as(FAILURE_OVER_LIMIT, draft->at->position, "too many arguments");
    arguments[count++] = parse_expression(draft);
  } while (token_accept(&draft->at, ","));
  token_expect(&draft->at, ")");
  return count;
}

// The body is parsed afresh for each call, so one definition serves every sort and type.
static NodeId parse_defined_call(RuleDraft *draft, const Definition *definition) {
  const Token *name = draft->at++;
  NodeId arguments[COUNT_OF(definition->parameters)];
  uint32_t count = parse_arguments(draft, arguments, COUNT_OF(arguments));
  if (count != definition->parameter_count)
    fail_at(name->position, "'%.*s' takes %u arguments, not %u", SLICE_ARGS(name->text), definition->parameter_count,
            count);
  const Token *resume = draft->at;
  uint32_t first_name = draft->first_name;
  uint32_t definition_count = draft->file.definition_count;
  draft->first_name = draft->names.count;
  draft->file.definition_count = definition->order;
  for (uint32_t i = 0; i < count; i++) name_define(draft, definition->parameters[i], NAME_EXPRESSION, arguments[i]);
  draft->at = definition->body;
  NodeId result = parse_expression(draft);
  if (draft->at->kind != TOKEN_END) token_expected(draft->at, "the end of the definition");
  draft->at = resume;
  draft->names.count = draft->first_name;
  draft->first_name = first_name;
  draft->file.definition_count = definition_count;
  return result;
}

static NodeId parse_special_form(RuleDraft *draft, RuleNodeKind kind) {
  Position position = draft->at++->position;
  token_expect(&draft->at, "(");
  NodeId inner = parse_expression(draft);
  token_expect(&draft->at, ")");
  RuleNode node = {.kind = (uint8_t)kind, .sort = SORT_BOOLEAN, .count = 1, .in = {inner}};
  if (kind == EXPR_PORTABLE) {
    node.sort = node_at(draft, inner)->sort;
    node.type = node_at(draft, inner)->type;
  }
  return node_new(draft, position, node);
}

static uint64_t open_slots(const RuleDraft *draft, NodeId id) {
  const RuleNode *node = node_at(draft, id);
  uint64_t slots = node->kind == EXPR_OPEN_LANE ? (uint64_t)1 << node->slot : 0;
  for (uint32_t i = 0; node->is_open && i < node->count; i++) slots |= open_slots(draft, node->in[i]);
  return slots;
}

static NodeId parse_known(RuleDraft *draft) {
  Position position = draft->at++->position;
  if (draft->in_known) fail_at(position, "this is already inside 'known'");
  token_expect(&draft->at, "(");
  draft->in_known = true;
  NodeId condition = parse_condition(draft);
  draft->in_known = false;
  token_expect(&draft->at, ")");
  RuleNode node = {.kind = EXPR_KNOWN, .sort = SORT_BOOLEAN, .count = 1, .in = {condition}};
  node.number = (int64_t)open_slots(draft, condition);
  return node_new(draft, position, node);
}

static NodeId parse_lane(RuleDraft *draft) { return node_as(draft, parse_expression(draft), SORT_LANE); }

static NodeId parse_call(RuleDraft *draft) {
  const Token *name = draft->at;
  const Definition *definition = name_table_get(&draft->file.definitions, name->text).constant;
  if (definition && definition->order < draft->file.definition_count) return parse_defined_call(draft, definition);
  if (token_is(name, "defined")) return parse_special_form(draft, EXPR_DEFINED);
  if (token_is(name, "known")) return parse_known(draft);
  if (token_is(name, "portable")) return parse_special_form(draft, EXPR_PORTABLE);
  for (uint32_t i = 0; i < rule_function_count; i++) {
    if (!token_is(name, rule_functions[i].name)) continue;
    draft->at++;
    NodeId arguments[RULE_MAX_OPERANDS];
    uint32_t count = parse_arguments(draft, arguments, RULE_MAX_OPERANDS);
    return node_call(draft, name->position, name->text, arguments, count);
  }
  NodeId op = parse_rule_op(draft, EXPR_OP, parse_lane);
  node_infer_op(draft, op, 0);
  return op;
}

// Operators

static NodeId parse_primary(RuleDraft *draft) {
  const Token *token = draft->at;
  NodeId result = accept_literal(draft);
  if (result) return result;
  if (token_accept(&draft->at, "(")) {
    result = parse_expression(draft);
    token_expect(&draft->at, ")");
    return result;
  }
  if (token_is(token, "if")) return accept_choice(draft, parse_expression);
  if (token_is(token, "#")) fail_at(token->position, "an expression names a constant without '#'");
  if (token->kind != TOKEN_WORD) token_expected(token, "an expression");
  return at_op(draft, token) ? parse_call(draft) : parse_name(draft);
}

NodeId accept_type_suffix(RuleDraft *draft, NodeId id) {
  if (!token_accept(&draft->at, ":")) return id;
  NodeId type = node_as(draft, parse_primary(draft), SORT_TYPE);
  if (node_at(draft, id)->sort != SORT_VALUE) id = node_as(draft, id, SORT_LANE);
  node_set_type(draft, id, type);
  return id;
}

static NodeId parse_unary(RuleDraft *draft) {
  draft_enter(draft);
  const Token *token = draft->at;
  NodeId result = accept_literal(draft);
  if (!result && (token_accept(&draft->at, "-") || token_accept(&draft->at, "~"))) {
    NodeId operand = parse_unary(draft);
    result = node_call(draft, token->position, token->text, &operand, 1);
  }
  result = accept_type_suffix(draft, result ? result : parse_primary(draft));
  draft->depth--;
  return result;
}

// -1 if the token is no binary operator.
static int level_of(const Token *token) {
  static const char *const levels[][7] = {
      [LEVEL_OR] = {"or"},
      [LEVEL_AND] = {"and"},
      [LEVEL_COMPARISON] = {"==", "!=", "<", "<=", ">", ">=", "in"},
      [LEVEL_BITS] = {"|"},
      {"^"},
      {"&"},
      {"<<", ">>"},
      {"+", "-"},
      {"*", "/", "%"},
  };
  for (size_t level = 0; level < COUNT_OF(levels); level++)
    for (size_t i = 0; i < COUNT_OF(levels[0]) && levels[level][i]; i++)
      if (token_is(token, levels[level][i])) return (int)level;
  return -1;
}

static NodeId parse_membership(RuleDraft *draft, Position position, NodeId left) {
  NodeId any = 0;
  token_expect(&draft->at, "{");
  do {
    NodeId item = parse_expression(draft);
    any = node_logical(draft, EXPR_OR, any, node_binary(draft, position, "==", node_copy(draft, left), item));
  } while (token_accept(&draft->at, ","));
  token_expect(&draft->at, "}");
  return any;
}

static NodeId negated(RuleDraft *draft, Position position, NodeId id) {
  return node_call(draft, position, SLICE("not"), &id, 1);
}

static NodeId parse_binary(RuleDraft *draft, NodeId left) {
  const Token *token = draft->at++;
  if (token_is(token, "in")) return parse_membership(draft, token->position, left);
  int level = level_of(token);
  NodeId right = parse_operators(draft, level + 1);
  if (level <= LEVEL_AND) return node_logical(draft, level == LEVEL_OR ? EXPR_OR : EXPR_AND, left, right);
  if (token_is(token, "!="))
    return negated(draft, token->position, node_binary(draft, token->position, "==", left, right));
  return node_call(draft, token->position, token->text, (NodeId[]){left, right}, 2);
}

// An expression whose operators bind at least as tightly as `level`.
static NodeId parse_operators(RuleDraft *draft, int level) {
  NodeId left = 0;
  Position position = draft->at->position;
  if (level <= LEVEL_NOT && token_accept(&draft->at, "not")) {
    draft_enter(draft);
    left = negated(draft, position, parse_operators(draft, LEVEL_NOT));
    draft->depth--;
  } else {
    left = parse_unary(draft);
  }
  while (level_of(draft->at) >= level) left = parse_binary(draft, left);
  return left;
}

NodeId parse_expression(RuleDraft *draft) { return parse_operators(draft, LEVEL_OR); }
NodeId parse_condition(RuleDraft *draft) { return node_as(draft, parse_expression(draft), SORT_BOOLEAN); }
