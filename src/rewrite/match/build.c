// Makes a rule's replacement. All of it is planned and checked first, so a rule that cannot apply changes nothing.
// Rules speak of lanes; the shapes are settled here. An op has the shape of its operands, a constant that of the op
// that uses it, and whatever replaces a result must have exactly that result's type.
#include "ir/verify/verify.h"
#include "rewrite/match/match.h"

typedef struct Step Step;

// A value that exists, or a result of a step.
typedef struct {
  Step *step;
  uint32_t value; // or which result
} Planned;

// An op to create. A constant has no kind until it has been given a shape.
struct Step {
  const RuleNode *node;
  OpKind kind;
  OpFlags flags;
  uint32_t result_count;
  Type types[RULE_MAX_RESULTS];
  Planned operands[RULE_MAX_OPERANDS];
  Datum lanes[2]; // a constant's: one, or the parts of a complex one
  Attr value;
  Op made;
};

typedef struct {
  Match *match;
  Context *context;
  OpKind root_kind;
  uint32_t slot_count, step_count;
  Step steps[RULE_MAX_STEPS];
  Planned named[RULE_MAX_STEPS];
} Plan;

static Type planned_type(const Plan *plan, Planned planned) {
  return planned.step ? planned.step->types[planned.value] : value_type(plan->match->body, planned.value);
}

static bool evaluate(const Plan *plan, NodeId id, Datum *out) {
  Match *match = plan->match;
  return UNLIKELY(match->also_width) ? rule_eval_portably(match, id, match->also_width, out)
                                     : rule_eval(match, id, out);
}

// Those that it has at each width of index.
static bool evaluate_flags(const Plan *plan, const RuleNode *node, OpFlags *flags) {
  Match *match = plan->match;
  if (!rule_eval_flags(match, node, flags)) return false;
  if (LIKELY(!match->also_width)) return true;
  OpFlags narrow = 0;
  match->index_width = match->also_width;
  bool defined = rule_eval_flags(match, node, &narrow) && flags_mode(narrow) == flags_mode(*flags);
  match->index_width = INDEX_WIDTH;
  *flags &= narrow;
  return defined;
}

static bool lacks_shape(Planned planned) { return planned.step && !planned.step->kind; }

// A type whose shape is that of the match as a whole.
static Type matched_shape(const Plan *plan) {
  const Binding *slots = plan->match->slots;
  for (uint32_t i = 0; i < plan->slot_count; i++)
    if (type_is_shaped(slots[i].type)) return slots[i].type;
  return slots[0].type;
}

static Type in_shape(const Plan *plan, Type shape, Type lane) {
  if (type_element(shape) == lane) return shape;
  return type_is_scalar_number(lane) ? type_with_element(plan->context, shape, lane) : lane;
}

static Attr constant_value(const Plan *plan, const Step *step) {
  Context *context = plan->context;
  Type type = step->types[0];
  if (step->node->kind == BUILD_POISON) return attr_poison(context);
  if (type_is_shaped(type) && (type->kind == TYPE_MEMREF || !type_has_static_shape(type))) return NULL;
  if (step->node->kind == BUILD_CONSTANT)
    return step->lanes[0].type == type_element(type) ? attr_of_lane(context, type, datum_words(&step->lanes[0])) : NULL;
  Attr parts[2];
  for (int i = 0; i < 2; i++) {
    if (type->kind != TYPE_COMPLEX || step->lanes[i].type != type->type) return NULL;
    parts[i] = attr_of_lane(context, type->type, datum_words(&step->lanes[i]));
  }
  return attr_array(context, parts, 2);
}

// The constant is made by the dialect of its user if it can be, and else by that of the root.
static bool give_shape(const Plan *plan, Planned planned, Type shape, OpKind user) {
  Step *step = planned.step;
  if (!step || step->kind) return true;
  Type type = step->types[0] = in_shape(plan, shape, step->types[0]);
  step->value = constant_value(plan, step);
  if (!step->value) return false;
  step->kind = constant_kind_like(plan->context, user, step->value, type);
  if (!step->kind) step->kind = constant_kind_like(plan->context, plan->root_kind, step->value, type);
  return step->kind != 0;
}

static bool plan_constant(Plan *plan, const RuleNode *node, Planned *out) {
  Step *step = &plan->steps[plan->step_count++];
  Datum type;
  if (!evaluate(plan, node->type, &type)) return false;
  *step = (Step){.node = node, .result_count = 1, .types = {type.type}};
  for (uint32_t i = 0; i < node->count; i++)
    if (!evaluate(plan, node->in[i], &step->lanes[i])) return false;
  *out = (Planned){step, 0};
  return true;
}

static bool plan_flags(Plan *plan, const Schema *schema, Step *step) {
  if (!evaluate_flags(plan, step->node, &step->flags)) return false;
  if (step->flags & FLAGS_FAST) step->flags |= FLAG_FASTMATH_GIVEN;
  step->flags &= schema->flag_mask;
  return true;
}

static Type operands_shape(const Plan *plan, const Step *step) {
  Type shape = NULL;
  for (uint32_t i = 0; i < step->node->count; i++)
    if (!lacks_shape(step->operands[i]) && (!shape || !type_is_shaped(shape)))
      shape = planned_type(plan, step->operands[i]);
  return shape ? shape : matched_shape(plan);
}

static bool plan_types(Plan *plan, const Schema *schema, Step *step, Type wanted) {
  const RuleNode *node = step->node;
  Type shape = operands_shape(plan, step);
  Type operand_types[RULE_MAX_OPERANDS];
  Type slots[MAX_SLOTS] = {0};
  for (uint32_t i = 0; i < node->count; i++) {
    if (!give_shape(plan, step->operands[i], shape, step->kind)) return false;
    operand_types[i] = planned_type(plan, step->operands[i]);
    if (i < schema->operand_slots) slots[i] = operand_types[i];
  }
  Datum lane;
  if (!evaluate(plan, node->type, &lane)) return false;
  Type *results = &slots[schema->operand_slots];
  results[node->result] = in_shape(plan, wanted ? wanted : shape, lane.type);
  if (step->result_count > 1) schema_infer_types(plan->context, schema, slots);
  for (uint32_t i = 0; i < step->result_count; i++) {
    if (!results[i]) return false;
    step->types[i] = results[i];
  }
  OpSpec spec = {.kind = step->kind,
                 .flags = step->flags,
                 .operand_count = node->count,
                 .result_count = step->result_count,
                 .result_types = step->types};
  return verify_types(plan->context, &spec, operand_types);
}

static bool plan_value(Plan *plan, NodeId id, Type wanted, Planned *out);

static bool plan_op(Plan *plan, const RuleNode *node, Type wanted, Planned *out) {
  const Schema *schema = schema_of(plan->context, node->code);
  Step step = {.node = node, .kind = node->code, .result_count = schema->slot_count - schema->operand_slots};
  for (uint32_t i = 0; i < node->count; i++)
    if (!plan_value(plan, node->in[i], NULL, &step.operands[i])) return false;
  if (!plan_flags(plan, schema, &step) || !plan_types(plan, schema, &step, wanted)) return false;
  plan->steps[plan->step_count] = step;
  *out = (Planned){&plan->steps[plan->step_count++], node->result};
  return true;
}

// `wanted` is the type of the result that this replaces, if it replaces one.
static bool plan_value(Plan *plan, NodeId id, Type wanted, Planned *out) {
  const RuleNode *node = &plan->match->nodes[id];
  Datum condition;
  switch (node->kind) {
  case EXPR_VALUE: *out = (Planned){NULL, plan->match->slots[node->slot].value}; return true;
  case EXPR_CHOICE:
    return evaluate(plan, node->in[0], &condition) && plan_value(plan, node->in[condition.number ? 1 : 2], wanted, out);
  case BUILD_NAMED:
    *out = plan->named[node->slot];
    if (node->result) out->value = node->result;
    return true;
  case BUILD_OP: return plan_op(plan, node, wanted, out);
  default: return plan_constant(plan, node, out);
  }
}

static bool plan_names(Plan *plan, NodeId id) {
  if (!id) return true;
  const RuleNode *node = &plan->match->nodes[id];
  Planned *named = &plan->named[node->slot];
  return plan_names(plan, node->in[1]) && plan_value(plan, node->in[0], NULL, named) &&
         give_shape(plan, *named, matched_shape(plan), plan->root_kind);
}

static Value made_value(Planned planned) {
  return planned.step ? op_result(planned.step->made, planned.value) : planned.value;
}

static void create(Builder *builder, Step *step) {
  Value operands[RULE_MAX_OPERANDS];
  uint32_t count = step->value ? 0 : step->node->count;
  for (uint32_t i = 0; i < count; i++) operands[i] = made_value(step->operands[i]);
  OpSpec spec = {.kind = step->kind,
                 .flags = step->flags,
                 .operand_count = count,
                 .operands = operands,
                 .result_count = step->result_count,
                 .result_types = step->types,
                 .value = step->value};
  step->made = build_spec(builder, &spec);
}

bool rule_build(Rewriter *rewriter, Match *match, const Rule *rule, const char *name) {
  Body *body = rewriter->body;
  Op root = match->slots[0].value;
  Plan plan; // its arrays are large, and written before they are read
  plan.match = match;
  plan.context = body->context;
  plan.root_kind = op_kind(body, root);
  plan.slot_count = rule->slot_count;
  plan.step_count = 0;
  if (!plan_names(&plan, rule->names)) return false;
  Planned results[RULE_MAX_RESULTS] = {0};
  for (uint32_t i = 0; i < rule->result_count; i++) {
    if (!rule->results[i]) continue;
    Type wanted = op_result_type(body, root, i);
    if (!plan_value(&plan, rule->results[i], wanted, &results[i])) return false;
    if (!give_shape(&plan, results[i], wanted, plan.root_kind) || planned_type(&plan, results[i]) != wanted)
      return false;
    // In a graph region, an op may be its own operand.
    if (!results[i].step && value_op(body, results[i].value) == root) return false;
  }

  rewriter_record(rewriter, root, name);
  Builder builder = rewriter_builder(rewriter, root);
  for (uint32_t i = 0; i < plan.step_count; i++) create(&builder, &plan.steps[i]);
  for (uint32_t i = 0; i < rule->result_count; i++)
    if (rule->results[i]) value_replace(body, op_result(root, i), made_value(results[i]));
  op_erase(body, root);
  return true;
}
