// The type checker of rules. Sorts are settled exactly. A lane's type is an expression over the matched values' types,
// found from the operands up or from the context down; what cannot be told apart here is checked when the rule runs.
#include "rule/compile/compiler.h"
#include <stdio.h>

static const char *sort_text(Sort sort) {
  static const char *const texts[] = {
      [SORT_VALUE] = "a value that is not a constant",
      [SORT_LANE] = "a lane",
      [SORT_NUMBER] = "a number",
      [SORT_BOOLEAN] = "a boolean",
      [SORT_TYPE] = "a type",
      [SORT_INT_PREDICATE] = "an integer predicate",
      [SORT_FLOAT_PREDICATE] = "a float predicate",
      [SORT_FLAGS] = "flags",
      [SORT_ROUNDING] = "a rounding mode",
  };
  return texts[sort];
}

static const char *classes_text(unsigned classes) {
  switch (classes) {
  case CLASS_BOOL: return "an i1";
  case CLASS_INDEX: return "an index";
  case CLASS_FLOAT: return "a float";
  case CLASS_COMPLEX: return "a complex number";
  default: return classes & CLASS_FLOAT ? "an integer or a float" : "an integer";
  }
}

NodeId node_new(RuleDraft *draft, Position position, RuleNode node) {
  NodeId id = (NodeId)draft->drafts.count;
  if (id > RULE_MAX_TERMS) fail_as(FAILURE_OVER_LIMIT, position, "a rule has at most %d terms", RULE_MAX_TERMS);
  Draft *made = ARENA_NEW(draft->arena, Draft, 1);
  *made = (Draft){.node = node, .position = position, .leader = id, .classes = CLASSES_ALL};
  VEC_PUSH(draft->arena, draft->drafts, made);
  const NodeId parts[] = {node.in[0], node.in[1], node.in[2], node.in[3], node.predicate, node.flags, node.rounding};
  for (size_t i = 0; i < COUNT_OF(parts); i++) {
    const Draft *part = draft_at(draft, parts[i]);
    if (parts[i] && part->depth >= made->depth) made->depth = part->depth + 1;
    made->is_preference |= part->is_preference;
    made->node.is_open |= part->node.is_open && node.kind != EXPR_KNOWN;
  }
  bool has_facts = node.sort == SORT_LANE || node.sort == SORT_NUMBER || node.sort == SORT_BOOLEAN;
  if (made->node.is_open && (!has_facts || node.kind == EXPR_DEFINED || node.kind == EXPR_PORTABLE))
    fail_at(position, "this cannot depend on a value that is not a constant, even in 'known'");
  if (made->depth > 4 * RULE_MAX_DEPTH) fail_as(FAILURE_OVER_LIMIT, position, "this expression is too long");
  return id;
}

NodeId node_literal(RuleDraft *draft, Position position, Sort sort, int64_t number) {
  return node_new(draft, position, (RuleNode){.kind = EXPR_LITERAL, .sort = (uint8_t)sort, .number = number});
}

NodeId node_type_literal(RuleDraft *draft, Position position, Type type) {
  RuleNode node = {.kind = EXPR_TYPE, .sort = SORT_TYPE, .code = type->kind, .number = type->number};
  NodeId id = node_new(draft, position, node);
  draft_at(draft, id)->classes = lane_class_of(type);
  draft_at(draft, id)->concrete = type;
  return id;
}

NodeId node_copy(RuleDraft *draft, NodeId id) {
  Draft original = *draft_at(draft, id);
  if (original.node.sort == SORT_TYPE) return id;
  for (uint32_t i = 0; i < original.node.count; i++) original.node.in[i] = node_copy(draft, original.node.in[i]);
  NodeId copy = node_new(draft, original.position, original.node);
  draft_at(draft, copy)->is_preference = original.is_preference;
  return copy;
}

// Types

static Draft *leader_of(const RuleDraft *draft, NodeId type) {
  while (draft_at(draft, type)->leader != type) type = draft_at(draft, type)->leader;
  return draft_at(draft, type);
}

// Only the pattern narrows a type: a demand after it may be in a branch that is not always taken.
static void require_classes(RuleDraft *draft, Position position, NodeId type, unsigned classes) {
  Draft *leader = leader_of(draft, type);
  if (!(leader->classes & classes))
    fail_at(position, "this is %s, but %s is needed here", classes_text(leader->classes), classes_text(classes));
  if (draft->in_pattern)
    leader->classes &= classes;
  else if (leader->classes & ~classes)
    draft->may_refuse = true;
}

void node_require_classes(RuleDraft *draft, NodeId id, unsigned classes) {
  const RuleNode *node = node_at(draft, id);
  NodeId type = node->sort == SORT_TYPE ? id : node->type;
  if (type) require_classes(draft, draft_at(draft, id)->position, type, classes);
}

static void require_same_type(RuleDraft *draft, Position position, NodeId type, NodeId wanted) {
  Draft *a = leader_of(draft, type);
  Draft *b = leader_of(draft, wanted);
  if (a == b) return;
  require_classes(draft, position, type, b->classes);
  if (a->concrete && b->concrete && a->concrete != b->concrete)
    fail_at(position, "this has another type than the one that is needed here");
  if (!draft->in_pattern) {
    draft->may_refuse = true;
    return;
  }
  if (!a->concrete) a->concrete = b->concrete;
  b->leader = a->leader;
}

static NodeId call_unary(RuleDraft *draft, Position position, const char *name, NodeId argument) {
  return node_call(draft, position, slice_of(name), &argument, 1);
}

static void set_named_type(RuleDraft *draft, const RuleNode *named, NodeId type) {
  NodeId made = draft->named[named->slot];
  if (node_at(draft, made)->result == named->result) node_set_type(draft, made, type);
}

void node_set_type(RuleDraft *draft, NodeId id, NodeId type) {
  RuleNode *node = node_at(draft, id);
  Position position = draft_at(draft, id)->position;
  if (node->type) {
    require_same_type(draft, position, node->type, type);
    return;
  }
  node->type = type;
  switch (node->kind) {
  case EXPR_REAL:
    if (!(leader_of(draft, type)->classes & CLASS_FLOAT))
      fail_at(position, "this is a float, but %s is needed here", classes_text(leader_of(draft, type)->classes));
    break;
  case EXPR_TO_LANE:
    if (!(leader_of(draft, type)->classes & CLASSES_LANE))
      fail_at(position, "a complex constant is written '#[re, im]'");
    break;
  case EXPR_OP:
  case BUILD_OP: node_infer_op(draft, id, node->result); break;
  case BUILD_NAMED: set_named_type(draft, node, type); break;
  case BUILD_COMPLEX:
    node_require_classes(draft, id, CLASS_COMPLEX);
    for (uint32_t i = 0; i < node->count; i++)
      node_set_type(draft, node->in[i], call_unary(draft, position, "part", type));
    break;
  default:
    for (uint32_t i = 0; i < node->count; i++)
      if (sort_has_type(node_at(draft, node->in[i])->sort)) node_set_type(draft, node->in[i], type);
  }
}

// Gives the nodes one type, if any has one, and returns it.
static NodeId share_type(RuleDraft *draft, const NodeId *ids, uint32_t count) {
  NodeId type = 0;
  for (uint32_t i = 0; i < count && !type; i++) type = node_at(draft, ids[i])->type;
  for (uint32_t i = 0; i < count && type; i++) node_set_type(draft, ids[i], type);
  return type;
}

// Sorts

// The float predicate that is spelled like this literal, or -1.
static int64_t as_float_predicate(const RuleNode *node) {
  static const int8_t spelled_alike[] = {CMPF_ULT, CMPF_ULE, CMPF_UGT, CMPF_UGE};
  if (node->kind != EXPR_LITERAL) return -1;
  if (node->sort == SORT_BOOLEAN) return node->number ? CMPF_TRUE : CMPF_FALSE;
  return node->sort == SORT_INT_PREDICATE && node->number >= CMPI_ULT ? spelled_alike[node->number - CMPI_ULT] : -1;
}

static bool converts(const RuleDraft *draft, NodeId id, Sort sort) {
  const RuleNode *node = node_at(draft, id);
  if (node->sort == sort) return true;
  bool opens = draft->in_known && node->kind == EXPR_VALUE;
  switch (sort) {
  case SORT_VALUE: return node->kind == EXPR_LANE && !node->number;
  case SORT_LANE: return opens || node->sort == SORT_NUMBER || node->sort == SORT_BOOLEAN;
  case SORT_BOOLEAN:
    return (opens || node->sort == SORT_LANE) && node->type && leader_of(draft, node->type)->classes & CLASS_BOOL;
  case SORT_TYPE: return sort_has_type(node->sort) && node->type;
  case SORT_FLOAT_PREDICATE: return as_float_predicate(node) >= 0;
  default: return false;
  }
}

NodeId node_as(RuleDraft *draft, NodeId id, Sort sort) {
  RuleNode node = *node_at(draft, id);
  Position position = draft_at(draft, id)->position;
  if (node.sort == sort) return id;
  if (!converts(draft, id, sort))
    fail_at(position, "this is %s, but %s is needed here", sort_text(node.sort), sort_text(sort));
  if (node.sort == SORT_VALUE && sort != SORT_TYPE) {
    RuleNode lane = {.kind = EXPR_OPEN_LANE, .sort = SORT_LANE, .slot = node.slot, .is_open = true, .type = node.type};
    return node_as(draft, node_new(draft, position, lane), sort);
  }
  switch (sort) {
  case SORT_VALUE:
    return node_new(draft, position, (RuleNode){.kind = EXPR_VALUE, .slot = node.slot, .type = node.type});
  case SORT_LANE: {
    NodeId type = node.sort == SORT_BOOLEAN ? node_type_literal(draft, position, draft->context->bool_type) : 0;
    return node_new(draft, position,
                    (RuleNode){.kind = EXPR_TO_LANE, .sort = SORT_LANE, .count = 1, .in = {id}, .type = type});
  }
  case SORT_BOOLEAN:
    return node_new(draft, position, (RuleNode){.kind = EXPR_IS_TRUE, .sort = SORT_BOOLEAN, .count = 1, .in = {id}});
  case SORT_TYPE: return node.type;
  default: return node_literal(draft, position, sort, as_float_predicate(&node));
  }
}

static bool takes(const RuleDraft *draft, const RuleFunction *function, const NodeId *arguments, uint32_t count) {
  if (strcspn(function->signature, ">") != count) return false;
  // `x == y` on two values must not quietly compare their types.
  bool needs_a_type = strcmp(function->name, "==") == 0 && function->signature[0] == 't';
  for (uint32_t i = 0; i < count; i++) {
    if (!converts(draft, arguments[i], signature_sort(function->signature[i]))) return false;
    if (node_at(draft, arguments[i])->sort == SORT_TYPE) needs_a_type = false;
  }
  return !needs_a_type;
}

static _Noreturn void fail_arguments(const RuleDraft *draft, Position position, Slice name, const NodeId *arguments,
                                     uint32_t count) {
  char given[200] = "nothing";
  for (size_t i = 0, size = 0; i < count; i++)
    size += (size_t)snprintf(given + size, sizeof given - size, "%s%s", i ? " and " : "",
                             sort_text(node_at(draft, arguments[i])->sort));
  fail_at(position, "'%.*s' cannot take %s", SLICE_ARGS(name), given);
}

static NodeId apply(RuleDraft *draft, Position position, uint32_t index, const NodeId *arguments, uint32_t count) {
  const RuleFunction *function = &rule_functions[index];
  char result = function->signature[count + 1];
  RuleNode node = {
      .kind = EXPR_CALL, .sort = (uint8_t)signature_sort(result), .code = (uint16_t)index, .count = (uint8_t)count};
  NodeId lanes[RULE_MAX_OPERANDS];
  uint32_t lane_count = 0;
  NodeId given_type = 0;
  for (uint32_t i = 0; i < count; i++) {
    Sort sort = signature_sort(function->signature[i]);
    node.in[i] = node_as(draft, arguments[i], sort);
    if (sort == SORT_LANE) lanes[lane_count++] = node.in[i];
    if (sort == SORT_TYPE) given_type = node.in[i];
    NodeId type = sort == SORT_TYPE ? node.in[i] : node_at(draft, node.in[i])->type;
    if (type)
      require_classes(draft, draft_at(draft, arguments[i])->position, type, signature_classes(function->signature[i]));
  }
  NodeId lane_type = share_type(draft, lanes, lane_count);
  if (result == 'm') given_type = call_unary(draft, position, "int", call_unary(draft, position, "width", given_type));
  if (node.sort == SORT_LANE) node.type = given_type ? given_type : lane_type;
  NodeId id = node_new(draft, position, node);
  draft_at(draft, id)->classes = signature_classes(result);
  draft_at(draft, id)->is_preference |= function->reads == READS_USES;
  return id;
}

NodeId node_call(RuleDraft *draft, Position position, Slice name, const NodeId *arguments, uint32_t count) {
  for (uint32_t i = 0; i < rule_function_count; i++)
    if (slice_is(name, rule_functions[i].name) && takes(draft, &rule_functions[i], arguments, count))
      return apply(draft, position, i, arguments, count);
  fail_arguments(draft, position, name, arguments, count);
}

NodeId node_binary(RuleDraft *draft, Position position, const char *name, NodeId left, NodeId right) {
  return node_call(draft, position, slice_of(name), (NodeId[]){left, right}, 2);
}

NodeId node_logical(RuleDraft *draft, RuleNodeKind kind, NodeId left, NodeId right) {
  if (!left) return node_as(draft, right, SORT_BOOLEAN);
  RuleNode node = {.kind = (uint8_t)kind, .sort = SORT_BOOLEAN, .count = 2};
  node.in[0] = node_as(draft, left, SORT_BOOLEAN);
  node.in[1] = node_as(draft, right, SORT_BOOLEAN);
  return node_new(draft, draft_at(draft, left)->position, node);
}

NodeId node_choice(RuleDraft *draft, Position position, NodeId condition, NodeId then, NodeId otherwise) {
  Sort sort = node_at(draft, then)->sort;
  if (!converts(draft, otherwise, sort)) sort = node_at(draft, otherwise)->sort;
  RuleNode node = {.kind = EXPR_CHOICE, .sort = (uint8_t)sort, .count = 3, .in = {condition}};
  node.in[1] = node_as(draft, then, sort);
  node.in[2] = node_as(draft, otherwise, sort);
  // A new value learns its type from its user, since each branch may be meant for types of its own.
  if (sort == SORT_LANE) node.type = share_type(draft, &node.in[1], 2);
  if (sort == SORT_VALUE && node_at(draft, then)->type && node_at(draft, otherwise)->type)
    node.type = node_at(draft, then)->type;
  return node_new(draft, position, node);
}

// Ops

// Found by offering the slot's class one type of each kind. A class that takes none of them is not checked here.
static unsigned slot_classes(Context *context, const Slot *slot, bool on_lanes) {
  if (!slot->type_class) return CLASSES_ALL;
  Type f32 = type_float(context, &float_formats[FLOAT_F32]);
  const Type samples[] = {context->bool_type, type_signless(context, 32), context->index_type, f32,
                          type_complex(context, f32)};
  unsigned classes = 0;
  for (size_t i = 0; i < COUNT_OF(samples); i++)
    if (type_class_admits(slot->type_class, samples[i])) classes |= lane_class_of(samples[i]);
  if (on_lanes && classes & (CLASS_INTEGER | CLASS_INDEX)) classes |= CLASSES_INTEGRAL;
  return classes && classes != (CLASSES_LANE | CLASS_COMPLEX) ? classes : CLASSES_ALL;
}

static NodeId derived_type(RuleDraft *draft, NodeId op, uint32_t index, NodeId from) {
  Context *context = draft->context;
  Position position = draft_at(draft, op)->position;
  OpKind kind = node_at(draft, op)->code;
  if (strcmp(schema_of(context, kind)->slots[index].derivation->name, "bool") == 0)
    return node_type_literal(draft, position, context->bool_type);
  RuleNode node = {.kind = EXPR_DERIVED, .sort = SORT_TYPE, .code = kind, .number = index, .count = 1, .in = {from}};
  return node_new(draft, position, node);
}

static bool infer_slot(RuleDraft *draft, NodeId op, const Slot *slot, uint32_t index, NodeId *types) {
  if (types[index]) {
    if (slot->source == NO_SLOT || slot->derivation || types[slot->source]) return false;
    types[slot->source] = types[index];
    return true;
  }
  Position position = draft_at(draft, op)->position;
  if (slot->source != NO_SLOT && types[slot->source])
    types[index] = slot->derivation ? derived_type(draft, op, index, types[slot->source]) : types[slot->source];
  else if (slot->fixed_type && type_is_scalar_number(slot->fixed_type))
    types[index] = node_type_literal(draft, position, slot->fixed_type);
  else if (slot_classes(draft->context, slot, false) == CLASS_BOOL)
    types[index] = node_type_literal(draft, position, draft->context->bool_type);
  return types[index] != 0;
}

// The operand in a slot, or for a result slot the op if it stands for that result; otherwise 0.
static NodeId slot_node(const RuleDraft *draft, NodeId op, const Schema *schema, uint32_t index) {
  const RuleNode *node = node_at(draft, op);
  if (index >= schema->operand_slots) return index - schema->operand_slots == node->result ? op : 0;
  return schema->fixed_arity ? node->in[index] : 0;
}

NodeId node_infer_op(RuleDraft *draft, NodeId id, uint32_t result) {
  RuleNode *node = node_at(draft, id);
  const Schema *schema = schema_of(draft->context, node->code);
  NodeId types[MAX_SLOTS] = {0};
  for (uint32_t i = 0; i < schema->slot_count; i++) types[i] = node_at(draft, slot_node(draft, id, schema, i))->type;
  for (bool changed = true; changed;) {
    changed = false;
    for (uint32_t i = 0; i < schema->slot_count; i++) changed |= infer_slot(draft, id, &schema->slots[i], i, types);
  }
  for (uint32_t i = 0; i < schema->slot_count; i++) {
    const Slot *slot = &schema->slots[i];
    NodeId holder = slot_node(draft, id, schema, i);
    if (!holder || !types[i]) continue;
    if (holder == id) node->type = types[i];
    node_set_type(draft, holder, types[i]);
    node_require_classes(draft, holder, slot_classes(draft->context, slot, node->kind == EXPR_OP));
    if (slot->source == NO_SLOT || !types[slot->source]) continue;
    node_set_type(draft, holder,
                  slot->derivation ? derived_type(draft, id, i, types[slot->source]) : types[slot->source]);
  }
  return types[schema->operand_slots + result];
}
