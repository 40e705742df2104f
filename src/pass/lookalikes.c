// Only the latest op of each hash is remembered, and it may have changed since. So it is compared again, and its reach
// worked out, each time that it is found.
#include "pass/lookalikes.h"
#include "analysis/equal_ops.h"
#include "ir/dominance.h"
#include "ir/effects.h"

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
  return above && below && flow_is_under(below, above);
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
    if (!op || op_keeps_apart(body, op)) return false;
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
  Arena *scratch = rewriter_scratch(lookalikes->rewriter);
  if (!earlier || earlier == op || !ops_equal(scratch, body, earlier, op) || !reaches(lookalikes, earlier, op, era)) {
    latest->number = op;
    return 0;
  }
  op_replace_results(body, op, earlier);
  return earlier;
}

static void *begin_merging(Arena *arena, Rewriter *rewriter, void *state) {
  (void)state;
  return lookalikes_new(arena, rewriter);
}
static bool offer_to_merge(void *state, Op op) { return merge_with_lookalike(state, op) != 0; }
const Shortcut merging_shortcut = {begin_merging, offer_to_merge};
