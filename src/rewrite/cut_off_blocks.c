// Once a block has no predecessors but those that it dominated, the blocks that it dominated are unreachable if all
// their uses are by one another. Each block takes part in one such test at most, so all of them take linear time.
#include "rewrite/cut_off_blocks.h"
#include "ir/dominance.h"

typedef struct {
  const FlowNode *node;
  uint32_t back_edges;
  bool is_counted, is_tested; // its back edges; it, as one of the blocks under some head
} Entry;

struct LoopIndex {
  Arena *arena;
  Body *body;
  NumberTable entries; // by the block's address, since its id can change
};

static void add_region(LoopIndex *index, const Region *region) {
  const FlowGraph *graph = flow_graph_of(index->arena, region);
  for (uint32_t i = 1; i < graph->reachable_count; i++) {
    Entry *entry = ARENA_NEW(index->arena, Entry, 1);
    const FlowNode *node = entry->node = graph->order[i];
    for (uint32_t p = 0; p < node->predecessors.count; p++)
      entry->back_edges += flow_is_under(flow_node(graph, node->predecessors.items[p].block), node);
    number_table_slot(index->arena, &index->entries, (uintptr_t)node->block)->pointer = entry;
  }
}

LoopIndex *loop_index_of(Arena *arena, RegionSet set) {
  LoopIndex *index = ARENA_NEW(arena, LoopIndex, 1);
  *index = (LoopIndex){.arena = arena, .body = set.body};
  RegionList list = list_regions(arena, set);
  for (uint32_t i = 0; i < list.count; i++)
    if (region_has_loose_blocks(list.items[i])) add_region(index, list.items[i]);
  return index;
}

static Entry *entry_of(const LoopIndex *index, const Block *block) {
  return number_table_get(&index->entries, (uintptr_t)block).pointer;
}

static uint32_t edges_within(const LoopIndex *index, const Block *block, const NumberTable *members) {
  uint32_t edges = 0;
  for (uint32_t i = 0; i < op_successor_count(index->body, block->last); i++)
    edges += number_table_get(members, (uintptr_t)op_successor(index->body, block->last, i)).number != 0;
  return edges;
}

static uint32_t back_edges_left(const LoopIndex *index, const FlowNode *head) {
  uint32_t edges = 0;
  for (uint32_t i = 0; i < head->predecessors.count; i++) {
    Edge edge = head->predecessors.items[i];
    const Entry *from = entry_of(index, edge.block);
    edges += from && flow_is_under(from->node, head) && !op_is_erased(index->body, edge.branch);
  }
  return edges;
}

// The blocks that `head` dominated, and that are still in a region and untested.
static BlockList blocks_under(const LoopIndex *index, const FlowNode *head) {
  BlockList blocks = {0};
  VEC(const FlowNode *) stack = {0};
  VEC_PUSH(index->arena, stack, head);
  while (stack.count) {
    const FlowNode *node = stack.items[--stack.count];
    Entry *entry = entry_of(index, node->block);
    if (entry->is_tested) continue;
    entry->is_tested = true;
    if (node->block->region && node->block->last) VEC_PUSH(index->arena, blocks, node->block);
    for (const FlowNode *child = node->first_child; child; child = child->next_sibling)
      VEC_PUSH(index->arena, stack, child);
  }
  return blocks;
}

static bool is_closed(const LoopIndex *index, BlockList blocks) {
  NumberTable members = {0};
  for (uint32_t i = 0; i < blocks.count; i++)
    number_table_slot(index->arena, &members, (uintptr_t)blocks.items[i])->number = 1;
  int64_t entrances = 0;
  for (uint32_t i = 0; i < blocks.count; i++)
    entrances += (int64_t)blocks.items[i]->uses - edges_within(index, blocks.items[i], &members);
  return !entrances;
}

static BlockList blocks_cut_off(LoopIndex *index, const Block *head) {
  Entry *entry = entry_of(index, head);
  if (!entry || entry->is_counted || entry->back_edges != head->uses) return (BlockList){0};
  // A block that only forwards may have been bypassed, and then dominates nothing.
  if (!head->uses && head->first == head->last && op_successor_count(index->body, head->last) == 1)
    return (BlockList){0};
  entry->is_counted = true;
  if (back_edges_left(index, entry->node) != head->uses) return (BlockList){0};
  BlockList blocks = blocks_under(index, entry->node);
  return is_closed(index, blocks) ? blocks : (BlockList){0};
}

// The block stays, since blocks that are yet to be found unreachable may use its values.
static void disconnect(Body *body, Block *block, OpKind unreachable) {
  if (!op_successor_count(body, block->last) || op_result_count(body, block->last)) return;
  OpSpec end = {.kind = unreachable, .position = op_position(body, block->last)};
  op_erase(body, block->last);
  op_insert(body, op_create(body, &end), block, 0);
}

void disconnect_if_cut_off(LoopIndex *index, Block *head, OpKind unreachable) {
  if (!unreachable || !head->region || !region_has_loose_blocks(head->region)) return;
  BlockList blocks = blocks_cut_off(index, head);
  for (uint32_t i = 0; i < blocks.count; i++) disconnect(index->body, blocks.items[i], unreachable);
  if (!head->uses) disconnect(index->body, head, unreachable);
}
