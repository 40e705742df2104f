// Tries one form of a rule at one op: walks its pattern, tests its clauses, and builds its replacement.
#include "rewrite/match/match.h"
#include "ir/data_layout.h"
#include "ir/term/dense.h"
#include "support/specialized.h"

typedef struct {
  Match match;
  const Rule *rule;
  uint32_t swaps;
  uint64_t dense_slots; // constants whose lanes differ, under `every lane`
  bool has_inner_nsz;
} Search;

static bool equals_literal(const Match *match, const Binding *binding, const RuleNode *literal) {
  LaneType lane = binding->type->lane;
  if (literal->sort == SORT_BOOLEAN && !type_is_bool(type_element(binding->type))) return false;
  if (literal->kind == EXPR_LITERAL && !lane.format && lane.width <= 64 && (uint64_t)literal->number <= 1)
    return *binding->lane == (uint64_t)literal->number;
  Datum wanted = {.type = type_element(binding->type)};
  return datum_set_literal(match, &wanted, literal) && lanes_are_equal(binding->lane, datum_words(&wanted), lane.width);
}

static bool match_constant(Search *search, const RuleNode *pattern, Binding *binding) {
  Attr constant = value_constant(search->match.body, binding->value);
  if (!constant || !lane_is_foldable(binding->type->lane)) return false;
  binding->lane = attr_lane(constant);
  if (binding->lane)
    return !pattern->count || equals_literal(&search->match, binding, &search->match.nodes[pattern->in[0]]);
  search->dense_slots |= (uint64_t)1 << pattern->slot;
  return search->rule->every_lane && !pattern->count && constant->kind == ATTR_DENSE;
}

static bool match_complex(const Body *body, Binding *binding) {
  Attr constant = value_constant(body, binding->value);
  if (!constant || binding->type->kind != TYPE_COMPLEX || constant->kind != ATTR_ARRAY || constant->count != 2)
    return false;
  for (int i = 0; i < 2; i++) {
    Attr part = constant->children[i];
    if (part->type != binding->type->type || !attr_lane(part) || !lane_is_foldable(part->type->lane)) return false;
    binding[1 + i] = (Binding){.type = part->type, .lane = attr_lane(part)};
  }
  return true;
}

static bool match_value(Search *search, const RuleNode *pattern, Value value);

static bool match_op(Search *search, const RuleNode *pattern, Value value) {
  const Body *body = search->match.body;
  const RuleNode *nodes = search->match.nodes;
  Op op = pattern->result ? value_op(body, value) : value;
  if (op + pattern->result != value || !op || op_kind(body, op) != pattern->code) return false;
  if (op_operand_count(body, op) != pattern->count) return false;
  if (pattern->predicate && flags_mode(op_flags(body, op)) != nodes[pattern->predicate].number) return false;
  search->match.op_slots |= (uint64_t)1 << pattern->slot;
  search->has_inner_nsz |= pattern->slot && op_flags(body, op) & FLAG_NSZ;
  for (uint32_t i = 0; i < pattern->count; i++)
    if (!match_value(search, &nodes[pattern->in[i]], op_operand(body, op, pattern_operand(pattern, search->swaps, i))))
      return false;
  return true;
}

static bool match_value(Search *search, const RuleNode *pattern, Value value) {
  const Body *body = search->match.body;
  Binding *binding = &search->match.slots[pattern->slot];
  binding->value = value;
  binding->type = value_type(body, value);
  if (search->rule->scalar_only && type_is_shaped(binding->type)) return false;
  switch (pattern->kind) {
  case MATCH_ANY: return true;
  case MATCH_SAME: return search->match.slots[pattern->number].value == value;
  case MATCH_OP: return match_op(search, pattern, value);
  case MATCH_CONSTANT: return match_constant(search, pattern, binding);
  case MATCH_COMPLEX: return match_complex(body, binding);
  default: return value_constant(body, value) && attr_is_poison(value_constant(body, value));
  }
}

// Conditions

static bool each_clause_holds(Search *search) {
  for (int i = 0; i < CLAUSE_COUNT; i++)
    if (search->rule->clauses[i] && !rule_holds(&search->match, search->rule->clauses[i])) return false;
  return true;
}

static bool clauses_hold(Search *search) {
  Match *match = &search->match;
  if (!each_clause_holds(search)) return false;
  if (LIKELY(!match->also_width)) return true;
  match->index_width = match->also_width;
  bool holds = each_clause_holds(search);
  match->index_width = INDEX_WIDTH;
  return holds;
}

// The narrow width at which the rule must hold too, if there is one and it matters here; else 0.
static uint32_t other_index_width(const Search *search) {
  uint32_t width = search->match.environment->narrow_index_width;
  for (uint32_t i = 0; width && i < search->rule->slot_count; i++)
    if (type_holds_indices(search->match.slots[i].type)) return width;
  return 0;
}

static bool clauses_hold_in_every_lane(Search *search) {
  Match *match = &search->match;
  int64_t count = type_element_count(match->slots[__builtin_ctzll(search->dense_slots)].type);
  uint64_t *words[RULE_MAX_SLOTS];
  for (uint64_t slots = search->dense_slots; slots; slots &= slots - 1) {
    int slot = __builtin_ctzll(slots);
    Type type = match->slots[slot].type;
    if (count <= 0 || type_element_count(type) != count) return false;
    words[slot] = ARENA_NEW(match->environment->scratch, uint64_t, integer_words(type->lane.width));
    match->slots[slot].lane = words[slot];
  }
  for (size_t lane = 0; lane < (size_t)count; lane++) {
    for (uint64_t slots = search->dense_slots; slots; slots &= slots - 1) {
      int slot = __builtin_ctzll(slots);
      const Binding *binding = &match->slots[slot];
      Attr dense = value_constant(match->body, binding->value);
      lane_load(words[slot], dense_element_bytes(dense, lane), binding->type->lane.width);
    }
    if (!clauses_hold(search)) return false;
  }
  return true;
}

static bool dropped_results_are_unused(const Search *search, Op op) {
  for (uint32_t i = 0; i < search->rule->result_count; i++) {
    if (search->rule->results[i] || !value_uses(search->match.body, op_result(op, i))) continue;
    match_note_count(&search->match, op_result(op, i));
    return false;
  }
  return true;
}

// Whether `user` may give the same results whichever zeros were chosen by the op that gives its operand.
static bool hides_choice(const Body *body, Op user, Value operand) {
  Meaning maker = op_row(body, value_op(body, operand))->meaning, meaning = op_row(body, user)->meaning;
  if (meaning_shows_zero_sign(maker, 0) || meaning_shows_zero_sign(maker, 1)) return false;
  if (meaning_has(meaning, TEST) || meaning == MEANING_ABSF) return true;
  // An op that takes a part of a complex number ignores its flags.
  return op_flags(body, user) & FLAG_NSZ && (meaning || value_type(body, user) == value_type(body, operand));
}

// With nsz an op chooses the sign of a zero once, for all its uses. A rule is right if some choice makes it so, and
// therefore may not look into such an op while others still see what it chose.
static bool shares_a_choice(const Match *match, const RuleNode *pattern, bool stays) {
  const Body *body = match->body;
  Op user = value_op(body, match->slots[pattern->slot].value);
  for (uint32_t i = 0; i < pattern->count; i++) {
    const RuleNode *operand = &match->nodes[pattern->in[i]];
    if (!(match->op_slots >> (operand->kind == MATCH_SAME ? operand->number : operand->slot) & 1)) continue;
    Value value = match->slots[operand->slot].value;
    bool operand_stays = stays || !match_has_all_uses(match, value);
    if (operand_stays && op_flags(body, value_op(body, value)) & FLAG_NSZ && !hides_choice(body, user, value))
      return true;
    if (shares_a_choice(match, operand, operand_stays)) return true;
  }
  return false;
}

// Kept out of line, so that an op with no candidate never sets up its large frame.
OUT_OF_LINE bool rule_form_apply(const RuleBook *book, const RuleForm *form, Rewriter *rewriter, Op op) {
  const Rule *rule = &book->rules[form->rule];
  Search search; // its slots are many, and written before they are read
  search.match.nodes = book->nodes;
  search.match.body = rewriter->body;
  search.match.environment = &rewriter->environment;
  search.match.op_slots = 0;
  search.match.index_width = INDEX_WIDTH;
  search.rule = rule;
  search.swaps = form->swaps;
  search.dense_slots = 0;
  search.has_inner_nsz = false;
  if (!match_value(&search, &search.match.nodes[rule->pattern], op) || !dropped_results_are_unused(&search, op))
    return false;
  search.match.also_width = other_index_width(&search);
  KeptResults kept;
  memset(kept.ids, 0, sizeof kept.ids);
  search.match.kept = search.dense_slots ? NULL : &kept;
  if (!(search.dense_slots ? clauses_hold_in_every_lane(&search) : clauses_hold(&search))) return false;
  if (search.has_inner_nsz && shares_a_choice(&search.match, &book->nodes[rule->pattern], false)) return false;
  return rule_build(rewriter, &search.match, rule, book->text + rule->name);
}
