// Interns operators and nodes.
#include "check/symbolic/graph.h"
#include "check/search/survey.h"
#include "exec/layout.h"

enum { MAX_NODES = 1 << 22, FIRST_SLOTS = 256 };

// Operators

static OpFlags telling_flags(const Graph *graph, const LaneOp *lane) {
  if (lane->meaning == MEANING_SELECT) return 0;
  OpFlags flags = lane->flags & (OpFlags) ~(FLAG_FASTMATH_GIVEN | FLAGS_LICENSING);
  bool rounds = !meaning_has(lane->meaning, TEST);
  if (rounds && flags_rounding(flags) == ROUND_NEAREST_EVEN) flags = flags_with_mode(flags, 0);
  return flags | (lane_licences(lane) & graph->kept_licences);
}

static bool makes_choices(const Graph *graph, const Operator *op) {
  Meaning meaning = op->lane.meaning;
  if (op->kind != SYM_APPLY || !op->type.format) return false;
  return op->lane.flags & FLAG_NSZ || meaning == MEANING_MAXNUMF || meaning == MEANING_MINNUMF ||
         meaning == MEANING_MODF || meaning == MEANING_EITHER || (graph->nans_choose && meaning_makes_nans(meaning));
}

static uint64_t type_key(LaneType type) {
  return (uint64_t)type.width << 32 | (type.format ? (uint64_t)(type.format - float_formats) + 1 : 0);
}

static const Operator *intern_operator(Graph *graph, Operator op) {
  const MeaningInfo *info = &meaning_info[op.lane.meaning];
  uint64_t key[2 + LANE_MAX_OPERANDS + LANE_MAX_RESULTS] = {
      type_key(op.type), (uint64_t)op.lane.flags << 32 | op.lane.meaning << 16 | op.kind << 8 | op.result};
  for (uint32_t i = 0; i < info->operand_count; i++) key[2 + i] = type_key(op.lane.operands[i]);
  for (uint32_t i = 0; i < info->result_count; i++) key[2 + LANE_MAX_OPERANDS + i] = type_key(op.lane.results[i]);
  const Operator *known = name_table_get(&graph->operators, (Slice){(const char *)key, sizeof key}).constant;
  if (known) return known;
  op.kernel = lane_kernel(&op.lane);
  op.chooses = makes_choices(graph, &op);
  graph->has_choices |= op.chooses;
  Operator *made = arena_copy(graph->arena, &op, sizeof op);
  name_table_slot(graph->arena, &graph->operators, (Slice){arena_copy(graph->arena, key, sizeof key), sizeof key})
      ->constant = made;
  op.lane.flags &= FLAGS_MODE;
  made->bare = op.lane.flags == made->lane.flags ? made : intern_operator(graph, op);
  return made;
}

static const Operator *leaf_operator(Graph *graph, SymKind kind, LaneType type) {
  TableValue *known = number_table_slot(graph->arena, &graph->by_lane_op, type_key(type) << 4 | kind << 1 | 1);
  if (!known->constant) known->constant = intern_operator(graph, (Operator){.kind = kind, .type = type});
  return known->constant;
}

const Operator *graph_operator_for(Graph *graph, LaneOp lane, SymKind kind, uint32_t result) {
  lane.flags = kind == SYM_TRAPS ? 0 : telling_flags(graph, &lane);
  return intern_operator(graph, (Operator){.kind = kind,
                                           .type = kind == SYM_TRAPS ? lane_integer(1) : lane.results[result],
                                           .count = meaning_info[lane.meaning].operand_count,
                                           .result = (uint8_t)result,
                                           .lane = lane});
}

const Operator *graph_operator(Graph *graph, const LaneOp *lane, SymKind kind, uint32_t result) {
  uint64_t key = (uintptr_t)lane + (kind == SYM_TRAPS ? 2 * LANE_MAX_RESULTS : 2 * result);
  TableValue *known = number_table_slot(graph->arena, &graph->by_lane_op, key);
  if (!known->constant) known->constant = graph_operator_for(graph, *lane, kind, result);
  return known->constant;
}

// Nodes

static uint32_t first_slot(const Graph *graph, const SymNode *node, uint32_t instance) {
  uint64_t hash = hash_mix(hash_mix((uintptr_t)node->op->bare + instance, node->words[0]), node->words[1]);
  return (uint32_t)hash_mix(hash, 1) & (graph->slot_count - 1);
}

static bool same_operands(const SymNode *a, const SymNode *b) {
  return a->words[0] == b->words[0] && a->words[1] == b->words[1];
}

static void grow_slots(Graph *graph) {
  const Sym *old = graph->slots;
  uint32_t old_count = graph->slot_count;
  graph->slot_count = old_count ? 4 * old_count : FIRST_SLOTS;
  graph->slots = ARENA_NEW(graph->arena, Sym, graph->slot_count);
  for (uint32_t i = 0; i < old_count; i++) {
    if (!old[i]) continue;
    uint32_t at = first_slot(graph, sym_node(graph, old[i]), sym_node(graph, old[i])->instance);
    while (graph->slots[at]) at = (at + 1) & (graph->slot_count - 1);
    graph->slots[at] = old[i];
  }
}

static Sym add_node(Graph *graph, const SymNode *node) {
  if (graph->nodes.count == MAX_NODES) fail_as(FAILURE_OVER_LIMIT, NO_POSITION, "the terms are too many to compare");
  if (2 * graph->nodes.count >= graph->slot_count) grow_slots(graph);
  VEC_PUSH(graph->arena, graph->nodes, *node);
  return graph->nodes.count - 1;
}

static Sym *find_slot(const Graph *graph, const SymNode *key) {
  for (uint32_t at = first_slot(graph, key, key->instance);; at = (at + 1) & (graph->slot_count - 1)) {
    const SymNode *node = sym_node(graph, graph->slots[at]);
    if (!graph->slots[at] || (node->op == key->op && node->instance == key->instance && same_operands(node, key)))
      return &graph->slots[at];
  }
}

Sym graph_intern(Graph *graph, const SymNode *key) {
  Sym known = *find_slot(graph, key);
  if (known) return known;
  Sym made = add_node(graph, key);
  return *find_slot(graph, key) = made;
}

Sym sym_next_variant(const Graph *graph, Sym sym, uint32_t instance, uint32_t *at) {
  const SymNode *key = sym_node(graph, sym);
  for (uint32_t first = first_slot(graph, key, instance);;) {
    Sym found = graph->slots[(first + (*at)++) & (graph->slot_count - 1)];
    const SymNode *node = sym_node(graph, found);
    if (!found || (node->op->bare == key->op->bare && node->instance == instance && same_operands(node, key)))
      return found;
  }
}

void graph_begin(Graph *graph, Arena *arena, OpFlags kept_licences, bool nans_choose) {
  *graph = (Graph){.arena = arena, .kept_licences = kept_licences, .nans_choose = nans_choose};
  add_node(graph, &(SymNode){.op = leaf_operator(graph, SYM_POISON, lane_integer(1))});
  graph->poison_test = intern_operator(graph, (Operator){.kind = SYM_IS_POISON, .type = lane_integer(1), .count = 1});
  graph->no = sym_number(graph, lane_integer(1), 0);
  graph->yes = sym_number(graph, lane_integer(1), 1);
}

void graph_begin_side(Graph *graph, Side side) {
  graph->side = side;
  for (Sym sym = 1; sym < graph->nodes.count; sym++) graph->nodes.items[sym].runs = 0;
}

// Leaves

Sym sym_constant(Graph *graph, LaneType type, const uint64_t *words) {
  SymNode key = {.op = leaf_operator(graph, words ? SYM_CONSTANT : SYM_POISON, type)};
  size_t size = integer_words(type.width) * sizeof *words;
  if (words && size <= sizeof key.words) {
    memcpy(key.words, words, size);
  } else if (words) {
    key.wide = name_table_get(&graph->wide_constants, (Slice){(const char *)words, size}).constant;
    if (!key.wide) key.wide = arena_copy(graph->arena, words, size);
    name_table_slot(graph->arena, &graph->wide_constants, (Slice){(const char *)key.wide, size})->constant = key.wide;
  }
  return graph_intern(graph, &key);
}

Sym sym_number(Graph *graph, LaneType type, int64_t number) {
  uint64_t *words = type.width > 64 ? ARENA_NEW(graph->arena, uint64_t, integer_words(type.width)) : &(uint64_t){0};
  integer_set_int64(words, type.width, number);
  return sym_constant(graph, type, words);
}

Sym sym_fresh_input(Graph *graph, LaneType type, bool may_be_poison) {
  return add_node(graph, &(SymNode){.op = leaf_operator(graph, may_be_poison ? SYM_INPUT : SYM_PLAIN_INPUT, type)});
}

Sym sym_arbitrary(Graph *graph, LaneType type) {
  return add_node(graph, &(SymNode){.op = leaf_operator(graph, SYM_ARBITRARY, type)});
}

Sym sym_input(Graph *graph, LaneType type, uint32_t a, uint32_t b, uint32_t c) {
  SymKind kind = a == INPUT_ADDRESS ? SYM_PLAIN_INPUT : SYM_INPUT;
  return graph_intern(graph, &(SymNode){.op = leaf_operator(graph, kind, type), .in = {a, b, c}});
}

Sym sym_read(Graph *graph, LaneType type, const uint64_t *lane) {
  if (tag_is_symbolic(*lane)) return sym_of_tag(*lane);
  if (*lane & TAG_POISON) return sym_constant(graph, type, NULL);
  return *lane ? sym_arbitrary(graph, type) : sym_constant(graph, type, lane + 1);
}

void sym_write(const Graph *graph, Sym sym, uint64_t *lane) {
  const Operator *op = sym_op(graph, sym);
  size_t count = integer_words(op->type.width);
  if (op->kind == SYM_POISON) {
    fill_poison(lane, 1 + count);
  } else if (op->kind == SYM_CONSTANT) {
    *lane = 0;
    memcpy(lane + 1, sym_words(graph, sym), count * sizeof *lane);
  } else {
    *lane = (uint64_t)sym << 2 | TAG_OPEN_NAN;
    for (size_t i = 1; i <= count; i++) lane[i] = 0;
  }
}
