// The control-flow graph of one region and its dominator tree: a snapshot, to be made again after blocks change.
#pragma once
#include "ir/body.h"

typedef struct {
  Block *block;
  Op branch;
  uint32_t successor; // which of the branch's
} Edge;

typedef struct FlowNode {
  Block *block;
  VEC(Edge) predecessors;
  bool reachable;
  struct FlowNode *dominator; // the immediate one; NULL for the entry and for unreachable blocks
  struct FlowNode *first_child, *next_sibling;
  uint32_t enter, leave; // in a walk of the tree
} FlowNode;

typedef struct {
  FlowNode *nodes; // in the region's order
  uint32_t count;
  FlowNode **order; // the reachable ones, each after its dominator (reverse post-order)
  uint32_t reachable_count;
  // Nodes by their block's id: in an array from `lowest_id` on if the ids lie close together, else in the table.
  FlowNode **by_offset;
  uint32_t lowest_id, id_span;
  NumberTable by_block;
} FlowGraph;

FlowGraph *flow_graph_of(Arena *arena, const Region *region);
// Only its nodes and their predecessors, which cost much less.
FlowGraph *flow_edges_of(Arena *arena, const Region *region);
FlowNode *flow_node(const FlowGraph *graph, const Block *block);
// Whether `node` is `top`, or below it in the dominator tree. An unreachable block is in no tree.
static inline bool flow_is_under(const FlowNode *node, const FlowNode *top) {
  return node->reachable && top->reachable && top->enter <= node->enter && node->enter < top->leave;
}
// Every block dominates itself and the unreachable blocks.
bool flow_dominates(const FlowGraph *graph, const Block *a, const Block *b);
