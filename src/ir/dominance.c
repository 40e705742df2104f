// Dominators by the method of Lengauer and Tarjan, with path compression, so that no shape of graph is quadratic.
// Nothing here recurses: a region may have any number of blocks.
#include "ir/dominance.h"

// A reachable block, numbered from 1 in the order that the depth-first search found it.
typedef struct {
  FlowNode *node;
  uint32_t parent, semi, label, ancestor, dominator;
  uint32_t bucket, next_in_bucket;
  uint32_t successors_left;
} Visit;

FlowNode *flow_node(const FlowGraph *graph, const Block *block) {
  if (!graph->by_offset) return number_table_get(&graph->by_block, block->id).pointer;
  uint32_t offset = block->id - graph->lowest_id;
  return offset < graph->id_span ? graph->by_offset[offset] : NULL;
}

static uint32_t successor_count(const Block *block) {
  return block->last ? op_successor_count(block->region->body, block->last) : 0;
}

static FlowNode *successor_node(const FlowGraph *graph, const Block *block, uint32_t index) {
  return flow_node(graph, op_successor(block->region->body, block->last, index));
}

static void make_nodes(Arena *arena, FlowGraph *graph, const Region *region) {
  enum { MAX_IDS_PER_BLOCK = 8 };
  uint32_t lowest = UINT32_MAX, highest = 0;
  FOR_EACH_BLOCK (block, region) {
    graph->count++;
    if (block->id < lowest) lowest = block->id;
    if (block->id > highest) highest = block->id;
  }
  graph->lowest_id = lowest;
  graph->id_span = highest - lowest + 1;
  if (graph->id_span / MAX_IDS_PER_BLOCK < graph->count)
    graph->by_offset = ARENA_NEW(arena, FlowNode *, graph->id_span);
  graph->nodes = ARENA_NEW(arena, FlowNode, graph->count);
  FlowNode *next = graph->nodes;
  FOR_EACH_BLOCK (block, region) {
    next->block = block;
    next->predecessors.capacity = block->uses;
    next->predecessors.items = arena_alloc(arena, block->uses * sizeof(Edge));
    if (graph->by_offset)
      graph->by_offset[block->id - lowest] = next++;
    else
      number_table_slot(arena, &graph->by_block, block->id)->pointer = next++;
  }
}

FlowGraph *flow_edges_of(Arena *arena, const Region *region) {
  FlowGraph *graph = ARENA_NEW(arena, FlowGraph, 1);
  if (!region->first) return graph;
  make_nodes(arena, graph, region);
  for (uint32_t at = 0; at < graph->count; at++) {
    Block *block = graph->nodes[at].block; // rather than its list, which could be followed only a load at a time
    for (uint32_t i = 0; i < successor_count(block); i++) {
      FlowNode *target = successor_node(graph, block, i);
      if (target) VEC_PUSH(arena, target->predecessors, (Edge){block, block->last, i});
    }
  }
  return graph;
}

// Until the tree is numbered, a node's `enter` is its number in this search.
static uint32_t discover(FlowGraph *graph, Visit *visits, FlowNode *node, uint32_t parent) {
  uint32_t number = ++graph->reachable_count;
  node->reachable = true;
  node->enter = number;
  visits[number] = (Visit){.node = node, .parent = parent, .semi = number, .label = number};
  visits[number].successors_left = successor_count(node->block);
  return number;
}

static void search(Arena *arena, FlowGraph *graph, Visit *visits) {
  FlowNode **finished = ARENA_NEW(arena, FlowNode *, graph->count) + graph->count;
  for (uint32_t at = discover(graph, visits, graph->nodes, 0); at;) {
    Visit *visit = &visits[at];
    if (visit->successors_left == 0) {
      *--finished = visit->node;
      at = visit->parent;
      continue;
    }
    FlowNode *target = successor_node(graph, visit->node->block, --visit->successors_left);
    if (target && !target->reachable) at = discover(graph, visits, target, at);
  }
  graph->order = finished;
}

// The visit with the least semidominator on the way up from `start` in the forest built so far.
static uint32_t least_above(Visit *visits, uint32_t *path, uint32_t start) {
  uint32_t length = 0;
  for (uint32_t at = start; visits[visits[at].ancestor].ancestor; at = visits[at].ancestor) path[length++] = at;
  while (length) {
    Visit *visit = &visits[path[--length]];
    const Visit *above = &visits[visit->ancestor];
    if (visits[above->label].semi < visits[visit->label].semi) visit->label = above->label;
    visit->ancestor = above->ancestor;
  }
  return visits[start].label;
}

static void find_dominators(const FlowGraph *graph, Visit *visits, uint32_t *path) {
  for (uint32_t number = graph->reachable_count; number > 1; number--) {
    Visit *visit = &visits[number];
    for (uint32_t i = 0; i < visit->node->predecessors.count; i++) {
      const FlowNode *from = flow_node(graph, visit->node->predecessors.items[i].block);
      uint32_t semi = from->reachable ? visits[least_above(visits, path, from->enter)].semi : number;
      if (semi < visit->semi) visit->semi = semi;
    }
    visit->next_in_bucket = visits[visit->semi].bucket;
    visits[visit->semi].bucket = number;
    visit->ancestor = visit->parent;
    for (uint32_t at = visits[visit->parent].bucket; at; at = visits[at].next_in_bucket) {
      uint32_t least = least_above(visits, path, at);
      visits[at].dominator = visits[least].semi < visits[at].semi ? least : visit->parent;
    }
    visits[visit->parent].bucket = 0;
  }
  for (uint32_t number = 2; number <= graph->reachable_count; number++) {
    Visit *visit = &visits[number];
    if (visit->dominator != visit->semi) visit->dominator = visits[visit->dominator].dominator;
    visit->node->dominator = visits[visit->dominator].node;
  }
}

static void number_tree(FlowGraph *graph) {
  for (uint32_t i = graph->reachable_count; i-- > 1;) {
    FlowNode *node = graph->order[i];
    node->next_sibling = node->dominator->first_child;
    node->dominator->first_child = node;
  }
  uint32_t clock = 0;
  for (FlowNode *node = graph->nodes; node;) {
    node->enter = clock++;
    if (node->first_child) {
      node = node->first_child;
      continue;
    }
    for (; node && !node->next_sibling; node = node->dominator) node->leave = clock;
    if (!node) break;
    node->leave = clock;
    node = node->next_sibling;
  }
}

FlowGraph *flow_graph_of(Arena *arena, const Region *region) {
  FlowGraph *graph = flow_edges_of(arena, region);
  if (!graph->count) return graph;
  Visit *visits = ARENA_NEW(arena, Visit, graph->count + 1);
  search(arena, graph, visits);
  find_dominators(graph, visits, ARENA_NEW(arena, uint32_t, graph->count));
  number_tree(graph);
  return graph;
}

bool flow_dominates(const FlowGraph *graph, const Block *a, const Block *b) {
  const FlowNode *above = flow_node(graph, a);
  const FlowNode *below = flow_node(graph, b);
  return !below->reachable || flow_is_under(below, above);
}
