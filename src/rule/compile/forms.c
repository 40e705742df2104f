// What the compiler reads off a finished pattern: the quick test of a form, and whether one pattern hides another.
#include "rule/compile/compiler.h"
#include "rule/eval/supposition.h"

static void require_key(RuleForm *form, uint32_t operand, uint64_t mask, uint64_t value) {
  form->key_mask |= mask << (KEY_BITS * operand);
  form->key_value |= value << (KEY_BITS * operand);
}

static void require_bits(RuleForm *form, uint64_t bits) {
  form->key_mask |= bits;
  form->key_value |= bits;
}

static uint64_t literal_key(const RuleNode *literal) {
  double value = (double)literal->number;
  if (literal->kind == EXPR_REAL) memcpy(&value, &literal->number, sizeof value);
  if (value == 0) return KEY_ZERO;
  if (value == 1) return KEY_ONE;
  return value == -1 ? KEY_MINUS_ONE : 0;
}

// A bit for each mode in which the op of this pattern cannot match.
static uint64_t refused_modes(const RuleNode *nodes, const Rule *rule, const RuleNode *pattern) {
  uint64_t refused = 0;
  for (int64_t mode = 0; pattern->kind == MATCH_OP && !pattern->result && mode < MODE_COUNT; mode++)
    if (pattern->predicate ? nodes[pattern->predicate].number != mode
                           : rule_is_ruled_out(nodes, rule, (Supposition){SUPPOSE_PREDICATE, pattern->slot, mode}))
      refused |= (uint64_t)1 << mode;
  return refused;
}

static uint64_t needed_flags(const RuleNode *nodes, const Rule *rule) {
  uint64_t needed = 0;
  for (uint64_t flag = 1; flag < 1 << FLAGS_MODE_SHIFT; flag *= 2)
    if (rule_is_ruled_out(nodes, rule, (Supposition){SUPPOSE_NO_FLAG, 0, (int64_t)flag})) needed |= flag;
  return needed;
}

static void require_operand(RuleForm *form, const RuleNode *nodes, const Rule *rule, const RuleNode *pattern,
                            uint32_t operand) {
  if (rule_is_ruled_out(nodes, rule, (Supposition){SUPPOSE_NOT_BOOL, pattern->slot, 0}))
    require_bits(form, key_bool_bit(operand));
  if (rule_is_ruled_out(nodes, rule, (Supposition){SUPPOSE_NOT_CONSTANT, pattern->slot, 0}))
    require_key(form, operand, KEY_CONSTANT, KEY_CONSTANT);
  if (operand == 0) form->refuses |= refused_modes(nodes, rule, pattern) << OPERAND_MODE_SHIFT;
  if (pattern->kind == MATCH_POISON) {
    require_key(form, operand, KEY_CONSTANT | KEY_LANE, KEY_CONSTANT);
  } else if (pattern->kind == MATCH_OP) {
    require_key(form, operand, UINT16_MAX, pattern->result ? NODE_RESULT : pattern->code);
  } else if (pattern->kind == MATCH_CONSTANT && pattern->count) {
    uint64_t bits = KEY_CONSTANT | literal_key(&nodes[pattern->in[0]]);
    require_key(form, operand, bits, bits);
  } else if (pattern->kind != MATCH_ANY && pattern->kind != MATCH_SAME) {
    require_key(form, operand, KEY_CONSTANT, KEY_CONSTANT);
  }
}

static uint8_t pattern_depth(const RuleNode *nodes, const RuleNode *pattern) {
  if (pattern->kind != MATCH_OP) return pattern->kind != MATCH_ANY && pattern->kind != MATCH_SAME;
  uint8_t deepest = 0;
  for (uint32_t i = 0; i < pattern->count; i++) {
    uint8_t depth = pattern_depth(nodes, &nodes[pattern->in[i]]);
    if (depth > deepest) deepest = depth;
  }
  return deepest + 1;
}

// The first slot that holds the same value.
static int64_t value_slot(const RuleNode *pattern) {
  return pattern->kind == MATCH_SAME ? pattern->number : pattern->slot;
}

static uint32_t keyed_operands(const RuleNode *pattern) {
  return pattern->kind == MATCH_OP && !pattern->result && pattern->count <= KEY_OPERANDS ? pattern->count : 0;
}

static uint64_t inner_bits(const RuleNode *nodes, const RuleNode *root, uint32_t index) {
  const RuleNode *operand = &nodes[root->in[index]];
  uint64_t bits = 0;
  for (uint32_t i = 0; i < keyed_operands(operand); i++) {
    int64_t inner = value_slot(&nodes[operand->in[i]]);
    for (uint32_t j = 0; j < keyed_operands(root); j++) {
      const RuleNode *other = &nodes[root->in[j]];
      if (value_slot(other) == inner) bits |= KEY_INNER_IS_OPERAND;
      for (uint32_t k = 0; j != index && k < keyed_operands(other); k++)
        if (value_slot(&nodes[other->in[k]]) == inner) bits |= KEY_INNER_SHARED;
    }
  }
  return bits;
}

RuleForm rule_form(const RuleNode *nodes, const Rule *rule, uint32_t swaps) {
  const RuleNode *root = &nodes[rule->pattern];
  RuleForm form = {.root = root->code, .swaps = (uint8_t)swaps, .depth = pattern_depth(nodes, root)};
  form.refuses = refused_modes(nodes, rule, root) | needed_flags(nodes, rule) << LACKED_FLAGS_SHIFT;
  for (uint32_t i = 0; i < root->count && i < KEY_OPERANDS; i++) {
    const RuleNode *operand = &nodes[root->in[i]];
    require_operand(&form, nodes, rule, operand, pattern_operand(root, swaps, i));
    require_bits(&form, inner_bits(nodes, root, i));
    for (uint32_t j = 0; j < i; j++) {
      if (operand->kind != MATCH_SAME || operand->number != nodes[root->in[j]].slot) continue;
      require_bits(&form, key_equal_bit(i, j));
    }
  }
  return form;
}

typedef struct {
  const RuleNode *nodes;
  uint32_t swaps;
  int64_t special_slots[RULE_MAX_SLOTS]; // what each slot of the general pattern has met
} Subsumption;

static bool subsumes(Subsumption *state, const RuleNode *general, const RuleNode *special) {
  const RuleNode *nodes = state->nodes;
  int64_t met = special->kind == MATCH_SAME ? special->number : special->slot;
  state->special_slots[general->slot] = met;
  if (general->kind == MATCH_ANY) return true;
  if (general->kind == MATCH_SAME) return state->special_slots[general->number] == met;
  if (general->kind != special->kind) return false;
  if (general->kind != MATCH_OP) {
    const RuleNode *a = &nodes[general->in[0]];
    const RuleNode *b = &nodes[special->in[0]];
    return !general->count || (special->count && a->kind == b->kind && a->sort == b->sort && a->number == b->number);
  }
  if (general->code != special->code || general->result != special->result || general->count != special->count)
    return false;
  if (general->predicate && general->predicate != special->predicate) return false;
  for (uint32_t i = 0; i < general->count; i++)
    if (!subsumes(state, &nodes[general->in[i]], &nodes[special->in[pattern_operand(general, state->swaps, i)]]))
      return false;
  return true;
}

bool pattern_subsumes(const RuleNode *nodes, NodeId general, uint32_t swaps, NodeId special) {
  Subsumption state = {.nodes = nodes, .swaps = swaps};
  return subsumes(&state, &nodes[general], &nodes[special]);
}
