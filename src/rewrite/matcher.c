// Finds the rule that applies at an op. The op's operands are summed up in one 64-bit key, and a candidate's tree is
// walked only if its form agrees with that key, so most candidates cost one masked comparison.
#include "dialect/ub.h"
#include "ir/dense.h"
#include "rewrite/rule_eval.h"
#include "rewrite/rule_shelf.h"

typedef struct {
  uint64_t key_mask, key_value;
  const RuleBook *book;
  const RuleForm *form;
} Candidate;

// Bucket 2 * kind holds the folds with that root, and the next one its other rules.
struct Matcher {
  const Candidate *candidates;
  const uint32_t *starts; // of each bucket, and the end of the last
  uint32_t depth;
};

// Choosing the rules

typedef struct {
  const char *const *groups;
  bool with_ungrouped;
} Selection;

static bool selects(const Selection *selection, const char *listed) {
  if (!*listed) return selection->with_ungrouped;
  while (*listed) {
    Slice name = {listed, strcspn(listed, " ")};
    for (const char *const *group = selection->groups; *group; group++)
      if (slice_is(name, *group)) return true;
    listed += name.size + 1;
  }
  return false;
}

// Advances next[bucket] for each selected form, and stores it there if there is a place for it. Returns the depth.
static uint32_t distribute(const RuleSet *set, const Selection *selection, uint32_t *next, Candidate *candidates) {
  uint32_t depth = 0;
  for (const Shelf *shelf = set->first; shelf; shelf = shelf->next) {
    const RuleBook *book = &shelf->book;
    bool selected = false;
    for (uint32_t i = 0; i < book->form_count; i++) {
      const RuleForm *form = &book->forms[i];
      if (!i || form->groups != form[-1].groups) selected = selects(selection, book->text + form->groups);
      if (!selected || (shelf->disabled && shelf->disabled[form->rule])) continue;
      uint32_t place = next[2 * form->root + form->builds_ops]++;
      if (candidates) candidates[place] = (Candidate){form->key_mask, form->key_value, book, form};
      if (form->depth > depth) depth = form->depth;
    }
  }
  return depth;
}

const Matcher *matcher_new(Arena *arena, const RuleSet *set, const char *const *groups, bool with_ungrouped) {
  Selection selection = {groups, with_ungrouped};
  uint32_t buckets = 2 * set->context->kind_count;
  // A counting sort. Each count starts two places late, and each start is moved one place down by the filling.
  uint32_t *starts = ARENA_NEW(arena, uint32_t, buckets + 2);
  distribute(set, &selection, starts + 2, NULL);
  for (uint32_t i = 1; i < buckets + 2; i++) starts[i] += starts[i - 1];
  Candidate *candidates = arena_alloc(arena, starts[buckets + 1] * sizeof *candidates);
  Matcher *matcher = ARENA_NEW(arena, Matcher, 1);
  *matcher = (Matcher){candidates, starts, distribute(set, &selection, starts + 1, candidates)};
  return matcher;
}

uint32_t matcher_depth(const Matcher *matcher) { return matcher->depth; }

// Walking a pattern

typedef struct {
  Match match;
  const Rule *rule;
  uint32_t swaps;
  uint64_t dense_slots; // constants whose lanes differ, under `every lane`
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

static bool clauses_hold(Search *search) {
  for (int i = 0; i < CLAUSE_COUNT; i++)
    if (search->rule->clauses[i] && !rule_holds(&search->match, search->rule->clauses[i])) return false;
  return true;
}

static bool clauses_hold_in_every_lane(Search *search) {
  Match *match = &search->match;
  int64_t count = type_element_count(match->slots[__builtin_ctzll(search->dense_slots)].type);
  uint64_t *words[RULE_MAX_SLOTS];
  for (uint64_t slots = search->dense_slots; slots; slots &= slots - 1) {
    int slot = __builtin_ctzll(slots);
    Type type = match->slots[slot].type;
    if (count <= 0 || type_element_count(type) != count) return false;
    words[slot] = ARENA_NEW(rewriter_scratch(match->rewriter), uint64_t, integer_words(type->lane.width));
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
    rewriter_watch_uses(search->match.rewriter, op_result(op, i));
    return false;
  }
  return true;
}

// Kept out of line, so that an op with no candidate never sets up its large frame.
__attribute__((noinline)) static bool try_candidate(const Candidate *candidate, Rewriter *rewriter, const Body *body,
                                                    Op op) {
  const RuleBook *book = candidate->book;
  const Rule *rule = &book->rules[candidate->form->rule];
  Search search; // its slots are many, and written before they are read
  search.match.nodes = book->nodes;
  search.match.body = body;
  search.match.rewriter = rewriter;
  search.match.op_slots = 0;
  search.match.index_width = INDEX_WIDTH;
  search.rule = rule;
  search.swaps = candidate->form->swaps;
  search.dense_slots = 0;
  if (!match_value(&search, &book->nodes[rule->pattern], op) || !dropped_results_are_unused(&search, op)) return false;
  if (!(search.dense_slots ? clauses_hold_in_every_lane(&search) : clauses_hold(&search))) return false;
  return rule_build(&search.match, rule, book->text + rule->name);
}

static uint64_t operand_key(const Body *body, Value value) {
  Attr constant = value_constant(body, value);
  if (!constant) return body->nodes[value].kind;
  const uint64_t *lane = attr_lane(constant);
  if (!lane) return KEY_CONSTANT;
  LaneType type = constant->type->lane;
  uint64_t key = KEY_CONSTANT | KEY_LANE | (*lane ? 0 : KEY_ZERO);
  if (type.format || *lane == 1) key |= KEY_ONE;
  if (type.format || *lane == word_mask(type.width)) key |= KEY_MINUS_ONE;
  return key;
}

static uint64_t op_key(const Body *body, Op op) {
  uint32_t count = op_operand_count(body, op);
  const Value *stored = op_stored_operands(body, op);
  Value operands[KEY_OPERANDS];
  uint64_t key = 0;
  for (uint32_t i = 0; i < count && i < KEY_OPERANDS; i++) {
    operands[i] = value_resolve(body, stored[i]);
    key |= operand_key(body, operands[i]) << (KEY_BITS * i);
    if (value_type(body, operands[i])->lane.width == 1) key |= key_bool_bit(i);
    for (uint32_t j = 0; j < i; j++) key |= operands[i] == operands[j] ? key_equal_bit(i, j) : 0;
  }
  return key;
}

// Each set of values is 64 bits, so a bit of the key may be set in vain, but is never missing.
static uint64_t inner_key(const Body *body, Op op) {
  uint64_t key = 0, outer = 0, inner = 0;
  for (uint32_t i = 0; i < op_operand_count(body, op) && i < KEY_OPERANDS; i++) {
    Value operand = op_operand(body, op, i);
    uint64_t own = 0;
    for (uint32_t j = 0; j < op_operand_count(body, operand) && j < KEY_OPERANDS; j++)
      own |= (uint64_t)1 << op_operand(body, operand, j) % 64;
    if (own & inner) key |= KEY_INNER_SHARED;
    outer |= (uint64_t)1 << operand % 64;
    inner |= own;
  }
  return outer & inner ? key | KEY_INNER_IS_OPERAND : key;
}

bool matcher_apply(const Matcher *matcher, Rewriter *rewriter, Op op, RuleSort sort) {
  const Body *body = rewriter_body(rewriter);
  const uint32_t *starts = &matcher->starts[2 * (size_t)op_kind(body, op)];
  uint32_t first = starts[sort & RULES_FOLDS ? 0 : 1];
  uint32_t end = starts[sort & RULES_BUILDERS ? 2 : 1];
  if (first == end) return false;
  uint64_t key = op_key(body, op) | KEY_INNER;
  bool has_looked_inside = false;
  for (uint32_t i = first; i < end; i++) {
    const Candidate *candidate = &matcher->candidates[i];
    if (LIKELY((key & candidate->key_mask) != candidate->key_value)) continue;
    if (candidate->key_mask & KEY_INNER && !has_looked_inside) {
      key = (key & ~KEY_INNER) | inner_key(body, op);
      has_looked_inside = true;
    }
    if ((key & candidate->key_mask) == candidate->key_value && try_candidate(candidate, rewriter, body, op))
      return true;
  }
  return false;
}
