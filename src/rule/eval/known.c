// Evaluates `known(...)`. The parts that read no open value go through rule_eval. The others run their symbolic forms,
// the ones that proofs use, in an algebra of facts. Whatever returns false here may be undefined for some input.
#include "ir/term/dense.h"
#include "rule/eval/symbolic.h"

// More than any one symbolic form makes. Symbol 0, and any beyond these, is one of which nothing is known.
enum { MAX_SYMBOLS = 48 };

typedef struct {
  Algebra algebra; // first, so that it leads back here
  uint32_t count;
  Facts facts[MAX_SYMBOLS];
} FactAlgebra;

// A number is an i64 and a boolean an i1. The datum has only the type, unless the expression is not open.
typedef struct {
  Datum datum;
  LaneType lane;
  Facts facts;
} Estimate;

static Symbol add_symbol(FactAlgebra *m, LaneType type, const Facts *facts) {
  if (m->count == MAX_SYMBOLS) return (Symbol){type, 0};
  m->facts[m->count++] = *facts;
  return (Symbol){type, m->count};
}

static Facts facts_of_symbol(const FactAlgebra *m, Symbol symbol) {
  return symbol.id ? m->facts[symbol.id - 1] : facts_unknown(symbol.type);
}

static void apply_to_facts(Algebra *algebra, const LaneOp *op, const Symbol *operands, Symbol *results) {
  FactAlgebra *m = (FactAlgebra *)algebra;
  const MeaningInfo *info = &meaning_info[op->meaning];
  Facts in[LANE_MAX_OPERANDS], out[LANE_MAX_RESULTS];
  for (uint32_t i = 0; i < info->operand_count; i++) in[i] = facts_of_symbol(m, operands[i]);
  facts_transfer(op, in, out);
  for (uint32_t i = 0; i < info->result_count; i++) results[i] = add_symbol(m, op->results[i], &out[i]);
}

static Symbol constant_facts(Algebra *algebra, LaneType type, const uint64_t *words) {
  Facts facts = words ? facts_of_constant(type, words) : facts_unknown(type);
  return add_symbol((FactAlgebra *)algebra, type, &facts);
}

static bool is_surely(const Facts *boolean, bool answer) { return answer ? boolean->ones & 1 : boolean->zeros & 1; }

static Facts facts_of_boolean(bool may_be_false, bool may_be_true) {
  const uint64_t word = may_be_true;
  return may_be_false && may_be_true ? facts_unknown(lane_integer(1)) : facts_of_constant(lane_integer(1), &word);
}

static bool estimate(Match *match, NodeId id, Estimate *out);

static bool estimate_closed(Match *match, NodeId id, Estimate *out) {
  Sort sort = match->nodes[id].sort;
  if (!rule_eval(match, id, &out->datum)) return false;
  out->lane = match_lane_of(match, sort, out->datum.type);
  const uint64_t number = (uint64_t)out->datum.number;
  out->facts = sort == SORT_TYPE ? (Facts){0}
                                 : facts_of_constant(out->lane, sort == SORT_LANE ? datum_words(&out->datum) : &number);
  return true;
}

static bool estimate_value(const Match *match, const Binding *binding, Estimate *out) {
  Type type = out->datum.type = type_element(binding->type);
  if (!(lane_class_of(type) & CLASSES_LANE) || !lane_is_foldable(type->lane)) return false;
  out->lane = type->lane;
  Attr constant = value_constant(match->body, binding->value);
  const uint64_t *words = constant ? attr_lane(constant) : NULL;
  const Facts *given = words ? NULL : match_facts(match, binding->value);
  out->facts = words ? facts_of_constant(out->lane, words) : given ? *given : facts_unknown(out->lane);
  out->lane = match_lane_type(match, type);
  if (out->lane.width != type->lane.width) out->facts = facts_unextended(&out->facts, out->lane.width);
  return true;
}

// One arm of EXPR_AND, EXPR_OR or EXPR_CHOICE.
static bool estimate_arm(Match *match, const RuleNode *node, bool condition, Estimate *out) {
  if (node->kind == EXPR_CHOICE) return estimate(match, node->in[condition ? 1 : 2], out);
  if (condition == (node->kind == EXPR_AND)) return estimate(match, node->in[1], out);
  *out =
      (Estimate){{.type = match->body->context->bool_type}, lane_integer(1), facts_of_boolean(!condition, condition)};
  return true;
}

static bool estimate_choice(Match *match, const RuleNode *node, Estimate *out) {
  Estimate other;
  if (!estimate(match, node->in[0], &other)) return false;
  bool is_true = is_surely(&other.facts, true);
  if (is_true || is_surely(&other.facts, false)) return estimate_arm(match, node, is_true, out);
  if (!estimate_arm(match, node, true, out) || !estimate_arm(match, node, false, &other)) return false;
  if (node->sort == SORT_LANE && out->datum.type != other.datum.type) return false;
  out->facts = facts_join(out->lane, &out->facts, &other.facts);
  return true;
}

// The tests that are read off a float's classes, since their formulas would lose what those say.
static bool estimate_class_test(const RuleFunction *function, const Estimate *argument, Facts *out) {
  unsigned where_true = MAY_BE_NEGATIVE_DENORMAL, where_either = 0;
  if (function->symbolic == symbolic_is_denormal) {
    where_true |= MAY_BE_POSITIVE_DENORMAL;
  } else if (function->symbolic == symbolic_is_negative && argument->lane.format) {
    where_true |= MAY_BE_NEGATIVE_INFINITY | MAY_BE_NEGATIVE_NORMAL | MAY_BE_NEGATIVE_ZERO;
    where_either = MAY_BE_NAN;
  } else {
    return false;
  }
  unsigned classes = argument->facts.classes;
  *out = facts_of_boolean(classes & ~where_true, classes & (where_true | where_either));
  return true;
}

// Kept out of line, so that its large frame is not that of each level of the walk.
__attribute__((noinline)) static bool run_form(Match *match, const RuleNode *node, const Estimate *arguments,
                                               Estimate *out) {
  FactAlgebra m; // its facts are many, and written before they are read
  m.algebra = (Algebra){apply_to_facts, constant_facts};
  m.count = 0;
  Datum data[RULE_MAX_OPERANDS] = {0};
  Symbol symbols[RULE_MAX_OPERANDS] = {0};
  for (uint32_t i = 0; i < node->count; i++) {
    data[i] = arguments[i].datum;
    symbols[i] = add_symbol(&m, arguments[i].lane, &arguments[i].facts);
  }
  Guarded result;
  if (node->kind == EXPR_OP) {
    OpFlags flags;
    LaneOp op;
    if (!rule_eval_flags(match, node, &flags) || !rule_lane_op(match, node, data, out->datum.type, &op)) return false;
    op.flags |= flags;
    result = symbolic_op(&m.algebra, op, symbols, node->result);
  } else if (node->kind == EXPR_CALL) {
    const RuleFunction *function = &rule_functions[node->code];
    if (!function->symbolic || !rule_call_admits(match, node, data, out->datum.type)) return false;
    if (estimate_class_test(function, &arguments[0], &out->facts)) return true;
    result = function->symbolic(&(SymbolicCall){&m.algebra, symbols, out->lane, function->variant});
  } else if (match->nodes[node->in[0]].sort == SORT_BOOLEAN) {
    out->facts = arguments[0].facts;
    return type_is_bool(out->datum.type);
  } else {
    result = symbolic_to_lane(&m.algebra, symbols[0], out->lane);
  }
  out->facts = facts_of_symbol(&m, result.value);
  if (result.may_be_poison || !result.guard.type.width) return !result.may_be_poison;
  Facts guard = facts_of_symbol(&m, result.guard);
  return is_surely(&guard, true);
}

// An EXPR_OP, EXPR_CALL or EXPR_TO_LANE.
static bool estimate_application(Match *match, const RuleNode *node, Estimate *out) {
  Estimate arguments[RULE_MAX_OPERANDS];
  if (!estimate(match, node->in[0], &arguments[0])) return false;
  for (uint32_t i = 1; i < node->count; i++)
    if (!estimate(match, node->in[i], &arguments[i])) return false;
  if (node->sort == SORT_LANE &&
      !(rule_eval(match, node->type, &out->datum) && lane_is_foldable(out->datum.type->lane)))
    return false;
  out->lane = match_lane_of(match, node->sort, out->datum.type);
  return run_form(match, node, arguments, out);
}

static bool estimate(Match *match, NodeId id, Estimate *out) {
  const RuleNode *node = &match->nodes[id];
  if (!node->is_open) return estimate_closed(match, id, out);
  out->datum = (Datum){.type = match->body->context->bool_type};
  switch (node->kind) {
  case EXPR_OPEN_LANE: return estimate_value(match, &match->slots[node->slot], out);
  case EXPR_IS_TRUE: return estimate(match, node->in[0], out) && type_is_bool(out->datum.type);
  case EXPR_AND:
  case EXPR_OR:
  case EXPR_CHOICE: return estimate_choice(match, node, out);
  default: return estimate_application(match, node, out);
  }
}

static bool is_certain(Match *match, NodeId condition) {
  const RuleNode *node = &match->nodes[condition];
  if (node->kind == EXPR_AND) return is_certain(match, node->in[0]) && is_certain(match, node->in[1]);
  Estimate truth;
  return estimate(match, condition, &truth) && is_surely(&truth.facts, true);
}

// Whether some of these values are not constants, and nothing is known of any such. That is the common case.
static bool are_blank(const Match *match, uint64_t slots) {
  bool any_varies = false;
  for (; slots; slots &= slots - 1) {
    const Binding *binding = &match->slots[__builtin_ctzll(slots)];
    if (value_constant(match->body, binding->value)) continue;
    any_varies = true;
    const Facts *given = match_facts(match, binding->value);
    Facts blank = facts_unknown(type_element(binding->type)->lane);
    if (given && !facts_equal(given, &blank)) return false;
  }
  return any_varies;
}

bool rule_is_known(Match *match, const RuleNode *known) {
  bool has_facts = match->index_width == INDEX_WIDTH || match->index_width == match->environment->narrow_index_width;
  return has_facts && !are_blank(match, (uint64_t)known->number) && is_certain(match, known->in[0]);
}

static uint64_t known_slots(const RuleNode *nodes, NodeId id) {
  const RuleNode *node = &nodes[id];
  if (node->kind == EXPR_KNOWN) return (uint64_t)node->number;
  uint64_t slots = 0;
  for (uint32_t i = 0; i < node->count; i++) slots |= known_slots(nodes, node->in[i]);
  return slots;
}

uint64_t rule_assumed_slots(const RuleNode *nodes, const Rule *rule) {
  return known_slots(nodes, rule->clauses[CLAUSE_NEEDS]) | known_slots(nodes, rule->clauses[CLAUSE_IF]);
}
