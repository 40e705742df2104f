// Compiles rule files into a book: reads each file's declarations, has each rule of a family parsed as a draft, and
// copies the draft's live nodes into the tables, storing equal nodes once.
#include "rule/compile/compiler.h"
#include "rule/compile/twin.h"

typedef VEC(uint32_t) IndexList;

typedef struct {
  Context *context;
  Arena *output, *scratch;
  const Source *sources;
  uint32_t source_count, *current;

  VEC(RuleNode) nodes;
  VEC(Rule) rules;
  VEC(RuleForm) forms;
  VEC(char) text;
  NameTable node_ids, rule_names, strings;
  IndexList *unconditional; // by root kind: forms that apply wherever their pattern matches

  RuleFile file;
  uint32_t groups, first_rule; // of the file
  Position counted;            // `heading.line` is the line of this position
  Rule heading;                // what the rules of the current family share
  const Token *body;
  VEC(const Twin *) twins; // those that `also` asks for
} Compiler;

static uint32_t add_text(Compiler *compiler, Slice text) {
  uint32_t start = (uint32_t)name_table_get(&compiler->strings, text).number;
  if (start) return start;
  start = compiler->text.count;
  for (size_t i = 0; i < text.size; i++) VEC_PUSH(compiler->scratch, compiler->text, text.data[i]);
  VEC_PUSH(compiler->scratch, compiler->text, '\0');
  name_table_slot(compiler->scratch, &compiler->strings, text)->number = start;
  return start;
}

// Rules

static NodeId intern_node(Compiler *compiler, const RuleNode *node) {
  _Static_assert(sizeof *node == 16 + 8 * sizeof(NodeId), "nodes are compared as bytes, so they have no padding");
  NodeId id = (NodeId)name_table_get(&compiler->node_ids, (Slice){(const char *)node, sizeof *node}).number;
  if (id) return id;
  id = compiler->nodes.count;
  VEC_PUSH(compiler->scratch, compiler->nodes, *node);
  Slice key = {arena_copy(compiler->scratch, node, sizeof *node), sizeof *node};
  name_table_slot(compiler->scratch, &compiler->node_ids, key)->number = id;
  return id;
}

// The weight, which counts a shared node each time that it is reached, bounds the work of evaluation.
static NodeId emit(Compiler *compiler, RuleDraft *draft, NodeId id, uint32_t depth) {
  Draft *source = draft_at(draft, id);
  if (!id || source->emitted) return source->emitted;
  if (depth > 8 * RULE_MAX_DEPTH) fail_as(FAILURE_OVER_LIMIT, source->position, "this expression is too long");
  RuleNode node = source->node;
  if (node.kind == BUILD_NAMED && !node.type) node.type = node_at(draft, draft->named[node.slot])->type;
  if (sort_has_type(node.sort) && !node.type && node.kind != BUILD_NAME && node.kind != EXPR_CHOICE)
    fail_at(source->position, "nothing settles the type of this; write ':TYPE' after it");
  NodeId *parts[] = {&node.in[0], &node.in[1],     &node.in[2], &node.in[3],
                     &node.type,  &node.predicate, &node.flags, &node.rounding};
  source->weight = 1;
  for (size_t i = 0; i < COUNT_OF(parts); i++) {
    const Draft *part = draft_at(draft, *parts[i]);
    *parts[i] = emit(compiler, draft, *parts[i], depth + 1);
    source->weight += part->weight;
  }
  if (source->weight > RULE_MAX_TERMS)
    fail_as(FAILURE_OVER_LIMIT, source->position, "a rule has at most %d terms", RULE_MAX_TERMS);
  return source->emitted = intern_node(compiler, &node);
}

static void refuse_lanes(const RuleDraft *draft, NodeId id) {
  const RuleNode *node = node_at(draft, id);
  if (node->kind == EXPR_LANE)
    fail_at(draft_at(draft, id)->position, "under 'every lane', a replacement cannot compute with a constant");
  const NodeId parts[] = {node->in[0], node->in[1],     node->in[2], node->in[3],
                          node->type,  node->predicate, node->flags, node->rounding};
  for (size_t i = 0; i < COUNT_OF(parts); i++)
    if (parts[i]) refuse_lanes(draft, parts[i]);
}

// A proof takes `known` to hold wherever its condition does, but the engine may not see that. So it may stand only
// where being false is the end of the rule.
static void refuse_misplaced_known(const RuleDraft *draft, NodeId id, bool is_decisive) {
  if (!id) return;
  const RuleNode *node = node_at(draft, id);
  if (node->kind == EXPR_KNOWN && !is_decisive)
    fail_at(draft_at(draft, id)->position, "outside 'prefer', 'known' may stand only where the rule fails without it: "
                                           "in a clause, beside 'and', or after the last 'or'");
  bool is_choice = node->kind == EXPR_OR || node->kind == EXPR_CHOICE;
  for (uint32_t i = 0; i < node->count; i++)
    refuse_misplaced_known(draft, node->in[i], is_decisive && (node->kind == EXPR_AND || (is_choice && i)));
  const NodeId parts[] = {node->type, node->predicate, node->flags, node->rounding};
  for (size_t i = 0; i < COUNT_OF(parts); i++) refuse_misplaced_known(draft, parts[i], false);
}

static uint32_t add_slot_names(Compiler *compiler, const RuleDraft *draft) {
  Slice names[RULE_MAX_SLOTS] = {0};
  for (uint32_t i = draft->names.count; i--;) {
    const Name *name = &draft->names.items[i];
    const RuleNode *node = node_at(draft, name->node);
    if (name->kind == NAME_MATCHED || node->kind == EXPR_LANE) names[node->slot] = name->text;
  }
  VEC(char) list = {0};
  for (uint32_t slot = 0; slot < draft->rule.slot_count; slot++) {
    for (size_t i = 0; i < names[slot].size; i++) VEC_PUSH(compiler->scratch, list, names[slot].data[i]);
    VEC_PUSH(compiler->scratch, list, ' ');
  }
  return add_text(compiler, (Slice){list.items, list.count});
}

static Rule emit_rule(Compiler *compiler, RuleDraft *draft) {
  Rule rule = draft->rule;
  rule.slot_names = add_slot_names(compiler, draft);
  rule.pattern = emit(compiler, draft, rule.pattern, 0);
  for (int i = 0; i < CLAUSE_COUNT; i++) rule.clauses[i] = emit(compiler, draft, rule.clauses[i], 0);
  for (int i = 0; i < CLAUSE_PREFER; i++) refuse_misplaced_known(draft, draft->rule.clauses[i], i != CLAUSE_PATTERN);
  NodeId *replacement[] = {&rule.names, &rule.results[0], &rule.results[1]};
  for (size_t i = 0; i < COUNT_OF(replacement); i++) {
    NodeId id = *replacement[i];
    *replacement[i] = emit(compiler, draft, id, 0);
    refuse_misplaced_known(draft, id, false);
    if (rule.every_lane) refuse_lanes(draft, id);
  }
  return rule;
}

static uint32_t groups_of(Compiler *compiler, const RuleDraft *draft) {
  if (!draft->group) return compiler->groups;
  Slice name = draft->group->text;
  char *list = memcpy(arena_alloc(compiler->scratch, name.size + 1), name.data, name.size);
  list[name.size] = ' ';
  return add_text(compiler, (Slice){list, name.size + 1});
}

static void refuse_shadowed(const Compiler *compiler, const RuleDraft *draft, const Rule *rule, uint32_t groups) {
  const RuleNode *nodes = compiler->nodes.items;
  const IndexList *earlier = &compiler->unconditional[nodes[rule->pattern].code];
  for (uint32_t i = 0; i < earlier->count && !rule->every_lane; i++) {
    const RuleForm *form = &compiler->forms.items[earlier->items[i]];
    const Rule *winner = &compiler->rules.items[form->rule];
    if ((form->groups && form->groups != groups) || (form->builds_ops && !draft->builds_ops)) continue;
    if (pattern_subsumes(nodes, winner->pattern, form->swaps, rule->pattern))
      fail_at(rule->position, "this rule never applies, because '%s' (%s:%u) always does first",
              compiler->text.items + winner->name, compiler->text.items + winner->file, winner->line);
  }
}

static void add_forms(Compiler *compiler, const RuleDraft *draft, const Rule *rule, uint32_t groups) {
  bool unconditional = !draft->may_refuse && !rule->scalar_only;
  for (int i = 0; i < CLAUSE_COUNT; i++) unconditional &= !rule->clauses[i];
  for (uint32_t swaps = 0; swaps < 1U << draft->commuted_count; swaps++) {
    RuleForm form = rule_form(compiler->nodes.items, rule, swaps);
    form.rule = compiler->rules.count;
    form.groups = groups;
    form.builds_ops = draft->builds_ops;
    if (unconditional) VEC_PUSH(compiler->scratch, compiler->unconditional[form.root], compiler->forms.count);
    VEC_PUSH(compiler->scratch, compiler->forms, form);
  }
}

static void compile_draft(Arena *arena, void *argument) {
  Compiler *compiler = argument;
  RuleDraft draft = {.context = compiler->context,
                     .arena = arena,
                     .file = compiler->file,
                     .at = compiler->body,
                     .rule = compiler->heading};
  node_new(&draft, 0, (RuleNode){0});
  parse_rule_body(&draft);
  Rule rule = emit_rule(compiler, &draft);
  uint32_t groups = groups_of(compiler, &draft);
  refuse_shadowed(compiler, &draft, &rule, groups);
  add_forms(compiler, &draft, &rule, groups);
  VEC_PUSH(compiler->scratch, compiler->rules, rule);
}

static void compile_instance(void *state, const Token *body) {
  Compiler *compiler = state;
  if (compiler->rules.count - compiler->first_rule == RULE_MAX_INSTANCES)
    fail_as(FAILURE_OVER_LIMIT, compiler->heading.position, "a file expands to at most %d rules", RULE_MAX_INSTANCES);
  compiler->body = body;
  with_scratch(compile_draft, compiler);
}

static void compile_with_twins(void *state, const Token *body) {
  Compiler *compiler = state;
  compile_instance(compiler, body);
  for (uint32_t i = 0; i < compiler->twins.count; i++) {
    const Token *translated = compiler->twins.items[i]->restate(compiler->context, compiler->scratch, body);
    if (translated) compile_instance(compiler, translated);
  }
}

static void compile_family(Compiler *compiler, const Source *source, const Token *at) {
  const Token *name = token_expect_name(&at, "the rule's name");
  TableValue *known = name_table_slot(compiler->scratch, &compiler->rule_names, name->text);
  if (known->number) {
    const Rule *first = &compiler->rules.items[known->number - 1];
    fail_at(name->position, "there is already a rule named '%.*s', at %s:%u", SLICE_ARGS(name->text),
            compiler->text.items + first->file, first->line);
  }
  known->number = compiler->rules.count + 1;
  for (; compiler->counted < name->position; compiler->counted++)
    compiler->heading.line += source->text[compiler->counted] == '\n';
  compiler->heading.name = add_text(compiler, name->text);
  compiler->heading.position = name->position;
  family_expand(at, compile_with_twins, compiler);
}

// Declarations

static void expect_end(const Token *at) {
  if (at->kind != TOKEN_END) token_expected(at, "'rule', 'def', 'dialect', 'group' or 'also'");
}

static void add_default_dialects(RuleFile *file) {
  file->dialects[file->dialect_count++] = SLICE("arith");
  file->dialects[file->dialect_count++] = SLICE("math");
}

static void declare_dialects(Compiler *compiler, const Token *at) {
  RuleFile *file = &compiler->file;
  file->dialect_count = 0;
  do {
    const Token *name = token_expect_name(&at, "a dialect");
    if (!context_dialect(compiler->context, name->text)) {
      Suggestion suggestion = {.typed = name->text};
      for (const Dialect *const *dialect = compiler->context->dialects; *dialect; dialect++)
        suggestion_offer(&suggestion, slice_of((*dialect)->name));
      fail_unknown(name->position, "dialect", &suggestion);
    }
    if (file->dialect_count == RULE_MAX_DIALECTS - 2) fail_as(FAILURE_OVER_LIMIT, name->position, "too many dialects");
    file->dialects[file->dialect_count++] = name->text;
  } while (token_accept(&at, ","));
  expect_end(at);
  add_default_dialects(file);
}

static void declare_groups(Compiler *compiler, const Token *at) {
  VEC(char) list = {0};
  do {
    Slice name = token_expect_name(&at, "a group")->text;
    for (size_t i = 0; i < name.size; i++) VEC_PUSH(compiler->scratch, list, name.data[i]);
    VEC_PUSH(compiler->scratch, list, ' ');
  } while (token_accept(&at, ","));
  expect_end(at);
  compiler->groups = add_text(compiler, (Slice){list.items, list.count});
}

static void add_twin(Compiler *compiler, const Token **at) {
  const char *expected = "";
  for (const Dialect *const *dialect = compiler->context->dialects; *dialect; dialect++) {
    for (const Twin *twin = (*dialect)->twins; twin && twin->name; twin++) {
      expected = arena_format(compiler->scratch, "%s%s'%s'", expected, *expected ? ", " : "", twin->name);
      if (!token_accept(at, twin->name)) continue;
      for (uint32_t i = 0; i < compiler->twins.count; i++)
        if (compiler->twins.items[i] == twin) return;
      VEC_PUSH(compiler->scratch, compiler->twins, twin);
      return;
    }
  }
  token_expected(*at, arena_format(compiler->scratch, "%s or 'none'", expected));
}

static void declare_twins(Compiler *compiler, const Token *at) {
  compiler->twins.count = 0;
  if (!token_accept(&at, "none")) {
    do add_twin(compiler, &at);
    while (token_accept(&at, ","));
  }
  expect_end(at);
}

static void declare_function(Compiler *compiler, const Token *at) {
  const Token *name = token_expect_name(&at, "the function's name");
  Definition *definition = ARENA_NEW(compiler->scratch, Definition, 1);
  token_expect(&at, "(");
  do {
    if (definition->parameter_count == COUNT_OF(definition->parameters))
      fail_as(FAILURE_OVER_LIMIT, at->position, "too many parameters");
    definition->parameters[definition->parameter_count++] = token_expect_name(&at, "a parameter");
  } while (token_accept(&at, ","));
  token_expect(&at, ")");
  token_expect(&at, "=");
  definition->body = at;
  definition->order = compiler->file.definition_count++;
  TableValue *slot = name_table_slot(compiler->scratch, &compiler->file.definitions, name->text);
  if (slot->constant) fail_at(name->position, "'%.*s' is already defined", SLICE_ARGS(name->text));
  slot->constant = definition;
}

static void compile_file(Compiler *compiler, const Source *source) {
  compiler->file = (RuleFile){0};
  add_default_dialects(&compiler->file);
  compiler->groups = 0;
  compiler->twins.count = 0;
  compiler->counted = 0;
  compiler->first_rule = compiler->rules.count;
  compiler->heading = (Rule){.file = add_text(compiler, slice_of(source->name)), .line = source->lines_before + 1};
  for (const Token *at = rule_tokens(compiler->scratch, source); at->kind != TOKEN_END;) {
    const Token *keyword = at++;
    const Token *item = token_take_item(compiler->scratch, &at);
    if (token_is(keyword, "rule"))
      compile_family(compiler, source, item);
    else if (token_is(keyword, "def"))
      declare_function(compiler, item);
    else if (token_is(keyword, "dialect"))
      declare_dialects(compiler, item);
    else if (token_is(keyword, "group"))
      declare_groups(compiler, item);
    else if (token_is(keyword, "also"))
      declare_twins(compiler, item);
    else
      expect_end(keyword);
  }
}

static void compile_files(Arena *scratch, void *argument) {
  Compiler *compiler = argument;
  compiler->scratch = scratch;
  compiler->unconditional = ARENA_NEW(scratch, IndexList, compiler->context->kind_count);
  VEC_PUSH(scratch, compiler->nodes, (RuleNode){0});
  VEC_PUSH(scratch, compiler->text, '\0');
  for (*compiler->current = 0; *compiler->current < compiler->source_count; ++*compiler->current)
    compile_file(compiler, &compiler->sources[*compiler->current]);
#define KEEP(list) (list).items = arena_copy(compiler->output, (list).items, (list).count * sizeof *(list).items)
  KEEP(compiler->nodes);
  KEEP(compiler->rules);
  KEEP(compiler->forms);
  KEEP(compiler->text);
}

RuleBook rule_book_compile(Context *context, Arena *arena, const Source *sources, uint32_t count, uint32_t *current) {
  Compiler compiler = {.context = context, .output = arena, .sources = sources, .source_count = count};
  compiler.current = current;
  with_scratch(compile_files, &compiler);
  return (RuleBook){compiler.nodes.items, compiler.rules.items, compiler.forms.items, compiler.text.items,
                    compiler.nodes.count, compiler.rules.count, compiler.forms.count, compiler.text.count};
}
