// Merges each op with an equal one that dominates it, and erases dead ops. An op that reads memory is merged only
// within a block, with no write between. Nothing is merged across the edge of an unregistered or masking op's region.
//
// One table serves the whole body, and nothing is removed from it: an entry counts while its block is open, that is,
// on the path from the root of the dominator tree to the block in hand.
//
// Hashing each op of a nest with all that it holds would take quadratic time. So an op with regions is entered only
// once another of the same size has come within its reach.
#include "pass/cse.h"
#include "ir/dense.h"
#include "ir/dominance.h"
#include "ir/effects.h"
#include "number/cpu.h"
#include "pass/pass.h"
#include "rewrite/regions.h"
#include "rewrite/rewriter_state.h"

typedef struct {
  uint32_t hash;
  Op op; // 0 in an empty slot
} Entry;

// An op is first sought in the slots that follow its newest operand's index, so that neighbours share cache lines.
enum { NEAR_SLOTS = 8 };

// Of all the ops in a block or in an op's regions, at any depth.
typedef struct {
  uint32_t size, effects;
} Contents;

// The first op with regions, of its size and era, in the blocks that are open.
typedef struct {
  Op op; // 0 once it is in the table
  uint32_t block;
} Pioneer;

typedef struct {
  RegionSet set;
  Body *body;
  Arena *arena;
  Rewriter *rewriter;
  Entry *entries;
  uint32_t mask;
  // An op sees only the ops of its own era: one is begun by a region that outer ops cannot be assumed to reach into,
  // and, for ops that read memory, by each block and each write.
  uint32_t era_count;
  uint32_t *block_eras;  // by block; 0 unless it is open
  NumberTable read_eras; // by op
  Contents *contents;    // by block, once it has been visited; kept only for nested ones
  NumberTable pioneers;  // by era and size
  bool changed;
} Cse;

// Comparing ops

// Pairs the values defined within one op's regions with those of another's.
typedef struct {
  const Body *body;
  Arena *arena;
  NumberTable partners;
} Pairing;

static Value partner(const Pairing *pairing, Value value) {
  Value paired = pairing->partners.count ? (Value)number_table_get(&pairing->partners, value).number : 0;
  return paired ? paired : value;
}

static void pair(Pairing *pairing, Value a, Value b) {
  number_table_slot(pairing->arena, &pairing->partners, a)->number = b;
}

static bool is_commutative(const Body *body, Op op) {
  return op_operand_count(body, op) == 2 && op_has(body, op, COMMUTATIVE);
}

static bool same_operands(const Pairing *pairing, Op a, Op b) {
  const Body *body = pairing->body;
  uint32_t count = op_operand_count(body, a), same = 0;
  if (count != op_operand_count(body, b)) return false;
  while (same < count && partner(pairing, op_operand(body, a, same)) == op_operand(body, b, same)) same++;
  if (same == count) return true;
  return is_commutative(body, a) && partner(pairing, op_operand(body, a, 0)) == op_operand(body, b, 1) &&
         partner(pairing, op_operand(body, a, 1)) == op_operand(body, b, 0);
}

static Attr unregistered_name(const Body *body, Op op) {
  return op_detail(body, op) ? op_detail(body, op)->name : NULL;
}

static bool same_attributes(const Body *body, Op a, Op b) {
  Attr first = value_constant(body, a), second = value_constant(body, b);
  return (first == second || (first && second && attr_equal(first, second))) &&
         op_flags(body, a) == op_flags(body, b) && op_stored_properties(body, a) == op_stored_properties(body, b) &&
         op_attributes(body, a) == op_attributes(body, b) && unregistered_name(body, a) == unregistered_name(body, b);
}

static bool same_ops(Pairing *pairing, Op a, Op b);

static bool same_blocks(Pairing *pairing, const Block *a, const Block *b) {
  const Body *body = pairing->body;
  if (a->arguments.count != b->arguments.count) return false;
  for (uint32_t i = 0; i < a->arguments.count; i++) {
    if (value_type(body, a->arguments.items[i]) != value_type(body, b->arguments.items[i])) return false;
    pair(pairing, a->arguments.items[i], b->arguments.items[i]);
  }
  Op x = a->first, y = b->first;
  for (; x && y; x = op_next(body, x), y = op_next(body, y)) {
    if (!same_ops(pairing, x, y)) return false;
    for (uint32_t i = 0; i < op_result_count(body, x); i++) pair(pairing, op_result(x, i), op_result(y, i));
  }
  return x == y;
}

static bool is_plain_region(const Body *body, const Region *region) {
  return region->body == body && region->first == region->last;
}

static bool same_regions(Pairing *pairing, const Region *a, const Region *b) {
  if (!is_plain_region(pairing->body, a) || !is_plain_region(pairing->body, b)) return false;
  return a->first && b->first ? same_blocks(pairing, a->first, b->first) : a->first == b->first;
}

static bool same_ops(Pairing *pairing, Op a, Op b) {
  const Body *body = pairing->body;
  uint32_t results = op_result_count(body, a), regions = op_region_count(body, a);
  if (op_kind(body, a) != op_kind(body, b) || results != op_result_count(body, b) ||
      regions != op_region_count(body, b) || !same_operands(pairing, a, b) || !same_attributes(body, a, b))
    return false;
  for (uint32_t i = 0; i < results; i++)
    if (op_result_type(body, a, i) != op_result_type(body, b, i)) return false;
  for (uint32_t i = 0; i < regions; i++)
    if (!same_regions(pairing, op_region(body, a, i), op_region(body, b, i))) return false;
  return true;
}

// Hashing ops

static uint64_t hash_term(uint64_t hash, const Term *term) { return term ? hash_mix(hash, term->hash) : hash; }

SPECIALIZED uint64_t hash_all_but_operands(const Body *body, Op op) {
  const Node *node = &body->nodes[op];
  uint64_t hash = hash_mix(node->type ? (uint64_t)node->type->hash << 32 : 0, (uint32_t)node->kind << 16 | node->flags);
  hash = hash_term(hash, value_constant(body, op));
  const OpDetail *detail = op_detail(body, op);
  if (!detail) return hash;
  for (uint32_t i = 1; i < detail->result_count; i++) hash = hash_term(hash, op_result_type(body, op, i));
  return hash_term(hash_term(hash_term(hash, detail->properties), detail->attributes), detail->name);
}

static uint64_t hash_operand(uint32_t position, bool commutes, uint64_t identity) {
  return hash_mix(commutes ? 0 : (uint64_t)position << 40, identity);
}

// Raises `newest` to the greatest operand.
static inline uint64_t hash_all_but_regions(const Body *body, Op op, Value *newest) {
  uint64_t hash = hash_all_but_operands(body, op);
  bool commutes = is_commutative(body, op);
  const Value *operands = op_stored_operands(body, op);
  for (uint32_t i = 0, count = op_operand_count(body, op); i < count; i++) {
    Value operand = value_resolve(body, operands[i]);
    hash += hash_operand(i, commutes, operand);
    if (operand > *newest) *newest = operand;
  }
  return hash;
}

// A value defined inside counts by the order of definition, which `numbers` holds. Returns false if the region is one
// that same_regions does not compare.
static bool hash_region(Arena *arena, const Body *body, const Region *region, NumberTable *numbers, uint64_t *hash) {
  if (!is_plain_region(body, region)) return false;
  if (!region->first) return true;
  for (uint32_t i = 0; i < region->first->arguments.count; i++) {
    uint64_t number = FORWARDED + numbers->count;
    number_table_slot(arena, numbers, region->first->arguments.items[i])->number = number;
  }
  FOR_EACH_OP (op, body, region->first) {
    *hash = hash_mix(*hash, hash_all_but_operands(body, op));
    for (uint32_t i = 0; i < op_operand_count(body, op); i++) {
      uint64_t number = number_table_get(numbers, op_operand(body, op, i)).number;
      *hash += hash_operand(i, is_commutative(body, op), number ? number : op_operand(body, op, i));
    }
    for (uint32_t i = 0; i < op_region_count(body, op); i++)
      if (!hash_region(arena, body, op_region(body, op, i), numbers, hash)) return false;
    for (uint32_t i = 0; i < op_result_count(body, op); i++) {
      uint64_t number = FORWARDED + numbers->count;
      number_table_slot(arena, numbers, op_result(op, i))->number = number;
    }
  }
  return true;
}

static bool hash_regions(Rewriter *rewriter, Op op, uint64_t *hash) {
  const Body *body = rewriter->body;
  NumberTable numbers = {0};
  rewriter_move_to(rewriter, op);
  for (uint32_t i = 0; i < op_region_count(body, op); i++)
    if (!hash_region(rewriter_scratch(rewriter), body, op_region(body, op, i), &numbers, hash)) return false;
  return true;
}

// Merging

// Returns an equal op of this era that dominates `op`, or enters `op` in the table and returns 0.
SPECIALIZED Op find_or_enter(Cse *cse, Op op, uint32_t hash, Value newest, uint32_t era, bool reads) {
  const Body *body = cse->body;
  uint32_t step = (hash >> 16 | hash << 16) | 1;
  for (uint32_t probe = newest ? 0 : NEAR_SLOTS;; probe++) {
    Entry *entry = &cse->entries[(probe < NEAR_SLOTS ? newest + probe : hash + probe * step) & cse->mask];
    if (entry->op) {
      if (entry->hash != hash) continue;
      uint32_t block_era = op_is_erased(body, entry->op) ? 0 : cse->block_eras[body->places[entry->op].block];
      if (block_era) {
        if ((reads ? number_table_get(&cse->read_eras, entry->op).number : block_era) != era) continue;
        Pairing pairing = {.body = body, .arena = cse->rewriter->scratch};
        if (same_ops(&pairing, entry->op, op)) return entry->op;
        continue;
      }
    }
    *entry = (Entry){hash, op};
    if (reads) number_table_slot(cse->arena, &cse->read_eras, op)->number = era;
    return 0;
  }
}

static void erase_with_inputs(Cse *cse, Op op) {
  rewriter_erase(cse->rewriter, op);
  rewriter_erase_dead(cse->rewriter);
  cse->rewriter->released.count = 0;
  cse->changed = true;
}

static void replace_results(Body *body, Op op, Op by) {
  for (uint32_t i = 0, count = op_result_count(body, op); i < count; i++)
    value_replace(body, op_result(op, i), op_result(by, i));
}

SPECIALIZED void merge(Cse *cse, Op op, uint32_t era, bool reads) {
  Body *body = cse->body;
  Value newest = 0;
  uint64_t hash = hash_all_but_regions(body, op, &newest);
  if (op_region_count(body, op) && !hash_regions(cse->rewriter, op, &hash)) return;
  Op earlier = find_or_enter(cse, op, (uint32_t)hash_mix(hash, era), newest, era, reads);
  if (!earlier) return;
  replace_results(body, op, earlier);
  op_erase(body, op);
  cse->changed = true;
}

// Whether an op with regions has met another of its size. That one is then in the table.
static bool has_rival(Cse *cse, Op op, uint32_t size, uint32_t era, bool reads) {
  TableValue *slot = number_table_slot(cse->arena, &cse->pioneers, (uint64_t)era << 32 | size);
  if (!slot->pointer) slot->pointer = ARENA_NEW(cse->arena, Pioneer, 1);
  Pioneer *pioneer = slot->pointer;
  if (!cse->block_eras[pioneer->block]) {
    *pioneer = (Pioneer){op, cse->body->places[op].block};
    return false;
  }
  if (pioneer->op && !op_is_erased(cse->body, pioneer->op)) merge(cse, pioneer->op, era, reads);
  pioneer->op = 0;
  return true;
}

// Of the op and all in it, once its regions have been visited.
static Contents contents_of(const Cse *cse, Op op) {
  const Body *body = cse->body;
  Contents all = {.size = 1};
  for (uint32_t i = 0, count = op_region_count(body, op); i < count; i++) {
    if (!region_is_open(body, op, op_region(body, op, i))) return (Contents){1, op_effects(body, op)};
    FOR_EACH_BLOCK (block, op_region(body, op, i)) {
      // An unreachable block's ops have not been visited.
      if (block->first && !cse->contents[block->id].size) return (Contents){1, op_effects(body, op)};
      all.size += cse->contents[block->id].size;
      all.effects |= cse->contents[block->id].effects;
    }
  }
  all.effects = op_effects_given(body, op, all.effects);
  return all;
}

static void sum_contents(const Cse *cse, const Region *region) {
  FOR_EACH_BLOCK (block, region) {
    Contents *sum = &cse->contents[block->id];
    *sum = (Contents){0};
    FOR_EACH_OP (op, cse->body, block) {
      Contents one = contents_of(cse, op);
      sum->size += one.size;
      sum->effects |= one.effects;
    }
  }
}

static bool keeps_apart(const Body *body, Op op) {
  return op_kind(body, op) == OP_UNREGISTERED || op_has(body, op, MASKING);
}

static void visit_region(Cse *cse, const Region *region, uint32_t era);

static void visit_block(Cse *cse, const Block *block, uint32_t era) {
  const Body *body = cse->body;
  uint32_t read_era = ++cse->era_count;
  cse->block_eras[block->id] = era;
  FOR_EACH_OP (op, body, block) {
    if (op_is_erased(body, op)) continue;
    const OpRow *row = op_row(body, op);
    if (LIKELY(row->traits & PURE && !row->effects && !op_detail(body, op) && value_uses(body, op))) {
      merge(cse, op, era, false);
      continue;
    }
    for (uint32_t i = 0, count = op_region_count(body, op); i < count; i++) {
      const Region *region = op_region(body, op, i);
      if (!region_is_open(body, op, region)) continue;
      visit_region(cse, region, keeps_apart(body, op) ? ++cse->era_count : era);
      sum_contents(cse, region);
    }
    if (row->traits & TERMINATOR || op_is_erased(body, op)) continue;
    Contents contents = contents_of(cse, op);
    bool reads = contents.effects != 0;
    if (op_is_unused(body, op) && op_is_removable_given(body, op, contents.effects))
      erase_with_inputs(cse, op);
    else if (contents.effects & WRITES)
      read_era = ++cse->era_count;
    else if (!(contents.effects & ALLOCATES) && value_type(body, op) &&
             (contents.size <= 1 || has_rival(cse, op, contents.size, reads ? read_era : era, reads)))
      merge(cse, op, reads ? read_era : era, reads);
  }
}

static void visit_region(Cse *cse, const Region *region, uint32_t era) {
  if (!region->first) return;
  if (region->first == region->last) {
    visit_block(cse, region->first, era);
    cse->block_eras[region->first->id] = 0;
    return;
  }
  const FlowNode *node = flow_graph_of(cse->arena, region)->nodes;
  while (node) {
    visit_block(cse, node->block, era);
    const FlowNode *next = node->first_child;
    for (; !next && node; node = node->dominator) {
      cse->block_eras[node->block->id] = 0;
      next = node->next_sibling;
    }
    node = next;
  }
}

static void visit_body(Rewriter *rewriter, void *argument) {
  Cse *cse = argument;
  cse->rewriter = rewriter;
  for (uint32_t i = 0; i < cse->set.count; i++) visit_region(cse, cse->set.regions[i], ++cse->era_count);
}

bool merge_equal_ops(Arena *scratch, RegionSet set) {
  Body *body = set.body;
  size_t capacity = 2 * (size_t)NEAR_SLOTS;
  while (capacity < (size_t)body->node_count + body->node_count / 4) capacity *= 2;
  Cse cse = {.set = set,
             .body = body,
             .arena = scratch,
             .entries = ARENA_NEW(scratch, Entry, capacity),
             .mask = (uint32_t)(capacity - 1),
             .block_eras = ARENA_NEW(scratch, uint32_t, body->blocks.count),
             .contents = ARENA_NEW(scratch, Contents, body->blocks.count)};
  with_rewriter(body, scratch, (Explainer){0}, visit_body, &cse);
  return cse.changed;
}

// Merging while the body changes

struct Lookalikes {
  Arena *arena;
  Body *body;
  Rewriter *rewriter;
  NumberTable latest;    // op, by hash
  NumberTable read_eras; // by op
  NumberTable graphs;    // by region. Rewriting blocks only adds to what dominates an op, so a stale one errs safely
};

Lookalikes *lookalikes_new(Arena *arena, Rewriter *rewriter) {
  return arena_copy(arena, &(Lookalikes){.arena = arena, .body = rewriter->body, .rewriter = rewriter},
                    sizeof(Lookalikes));
}

static bool block_dominates(Lookalikes *lookalikes, const Block *a, const Block *b) {
  if (a == b || a == a->region->first) return true;
  TableValue *graph = number_table_slot(lookalikes->arena, &lookalikes->graphs, (uintptr_t)a->region);
  if (!graph->pointer) graph->pointer = flow_graph_of(lookalikes->arena, a->region);
  const FlowNode *above = flow_node(graph->pointer, a), *below = flow_node(graph->pointer, b);
  return above && below && below->reachable && flow_dominates(graph->pointer, a, b);
}

// A number that ops of one block share only if no write stands between them.
static uint64_t read_era_of(Lookalikes *lookalikes, Op op) {
  const Body *body = lookalikes->body;
  Op at = op;
  uint64_t era = 0;
  for (; at && !era && !(op_effects(body, at) & WRITES); at = op_previous(body, at))
    era = number_table_get(&lookalikes->read_eras, at).number;
  if (!era) era = op;
  for (; op != at; op = op_previous(body, op))
    number_table_slot(lookalikes->arena, &lookalikes->read_eras, op)->number = era;
  return era;
}

// `read_era` is that of `op`, or 0 if it reads nothing.
static bool reaches(Lookalikes *lookalikes, Op earlier, Op op, uint64_t read_era) {
  const Body *body = lookalikes->body;
  const Block *block = op_block(body, earlier);
  if (read_era) return block == op_block(body, op) && read_era_of(lookalikes, earlier) == read_era;
  while (op_block(body, op)->region != block->region) {
    op = op_parent(body, op);
    if (!op || keeps_apart(body, op)) return false;
  }
  return block_dominates(lookalikes, block, op_block(body, op));
}

Op merge_with_lookalike(Lookalikes *lookalikes, Op op) {
  Body *body = lookalikes->body;
  if (!value_type(body, op)) return 0;
  uint32_t effects = op_effects(body, op);
  if (effects & ALLOCATES || !op_is_removable_given(body, op, effects)) return 0;
  uint64_t hash = hash_all_but_regions(body, op, &(Value){0}), era = effects ? read_era_of(lookalikes, op) : 0;
  if (!hash_regions(lookalikes->rewriter, op, &hash)) return 0;
  hash = hash_mix(hash, era) | 1; // a table has no key 0
  TableValue *latest = number_table_slot(lookalikes->arena, &lookalikes->latest, hash);
  Op earlier = (Op)latest->number;
  Pairing pairing = {.body = body, .arena = rewriter_scratch(lookalikes->rewriter)};
  if (!earlier || earlier == op || !same_ops(&pairing, earlier, op) || !reaches(lookalikes, earlier, op, era)) {
    latest->number = op;
    return 0;
  }
  replace_results(body, op, earlier);
  return earlier;
}

static void *begin_merging(Arena *arena, Rewriter *rewriter) { return lookalikes_new(arena, rewriter); }
static bool offer_to_merge(void *state, Op op) { return merge_with_lookalike(state, op) != 0; }
const Shortcut merging_shortcut = {begin_merging, offer_to_merge};

static void run_cse(PassRun *run, Body *body, Region *const *regions, uint32_t region_count) {
  merge_equal_ops(run->scratch, (RegionSet){body, regions, region_count});
}

const Pass cse_pass = {
    .name = "cse",
    .title = "CSE",
    .summary = "Merge equal ops and erase dead ones",
    .run_body = run_cse,
};
