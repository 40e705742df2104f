// Walks down from the roots in descending order, so that every side that needs a node is known when its turn comes.
#include "check/symbolic/cut.h"

enum { IS_ROOT = 4, IS_LEAF = 8 }; // in a mark, beside its sides

typedef struct {
  Cutter *cutter;
  Arena *arena;
  SymList heap; // the greatest first
  SymList met;  // all that are marked
} Walk;

static void reach(Walk *walk, Sym sym, uint32_t marks) {
  uint32_t *mark = &walk->cutter->marks[sym];
  bool is_new = !*mark;
  *mark |= marks;
  if (!is_new) return;
  VEC_PUSH(walk->arena, walk->heap, sym);
  Sym *heap = walk->heap.items;
  uint32_t at = walk->heap.count - 1;
  for (; at && heap[(at - 1) / 2] < sym; at = (at - 1) / 2) heap[at] = heap[(at - 1) / 2];
  heap[at] = sym;
}

static Sym take_greatest(SymList *list) {
  Sym *heap = list->items, top = heap[0], last = heap[--list->count];
  uint32_t at = 0;
  for (uint32_t child = 1; child < list->count; at = child, child = 2 * at + 1) {
    child += child + 1 < list->count && heap[child + 1] > heap[child];
    if (heap[child] < last) break;
    heap[at] = heap[child];
  }
  heap[at] = last;
  return top;
}

static OpFlags licences_of(const Cutter *cutter, Sym sym) {
  return (cutter->licences ? cutter->licences(cutter->state, sym) : sym_op(cutter->graph, sym)->lane.flags) &
         FLAGS_LICENSING;
}

static bool ends_at(const Cutter *cutter, Sym sym, Depth depth) {
  const Operator *op = sym_op(cutter->graph, sym);
  uint32_t mark = cutter->marks[sym];
  if (!op->count) return operator_is_input(op) || op->kind == SYM_ARBITRARY;
  if (mark & IS_ROOT || depth == TO_INPUTS) return false;
  if (depth != ALL_LICENSED && (mark & FOR_BOTH) == FOR_BOTH) return true;
  return depth != TO_SHARED && mark & FOR_BEFORE && !licences_of(cutter, sym) &&
         !only_moves(op, sym_node(cutter->graph, sym)->in);
}

static void cover_graph(Cutter *cutter) {
  uint32_t needed = cutter->graph->nodes.count;
  if (needed <= cutter->mark_count) return;
  cutter->mark_count = needed + needed / 2;
  cutter->marks = ARENA_NEW(cutter->graph->arena, uint32_t, cutter->mark_count);
}

// Turns each mark into the number of its step.
static void list_steps(const Walk *walk, Cut *cut) {
  const Cutter *cutter = walk->cutter;
  uint32_t count = walk->met.count;
  *cut = (Cut){.graph = cutter->graph,
               .steps = ARENA_NEW(walk->arena, Step, count),
               .syms = ARENA_NEW(walk->arena, Sym, count),
               .count = count};
  for (uint32_t i = 0; i < count; i++) {
    Sym sym = cut->syms[i] = walk->met.items[count - 1 - i];
    const SymNode *node = sym_node(cutter->graph, sym);
    Step *step = &cut->steps[i];
    *step =
        (Step){.op = node->op, .is_leaf = (cutter->marks[sym] & IS_LEAF) != 0, .sides = cutter->marks[sym] & FOR_BOTH};
    if (!step->is_leaf) step->licences = licences_of(cutter, sym);
    if (node->op->kind == SYM_CONSTANT) step->in[0] = sym;
    for (uint32_t j = 0; j < step_operand_count(step); j++) step->in[j] = cutter->marks[node->in[j]];
    cutter->marks[sym] = i;
  }
}

bool cut_make(Cutter *cutter, Arena *arena, SymList roots[SIDE_COUNT], Depth depth, uint32_t most, Cut *cut) {
  cover_graph(cutter);
  Walk walk = {.cutter = cutter, .arena = arena};
  for (uint32_t i = 0; i < roots[BEFORE].count; i++) reach(&walk, roots[BEFORE].items[i], FOR_BEFORE | IS_ROOT);
  for (uint32_t i = 0; i < roots[AFTER].count; i++) reach(&walk, roots[AFTER].items[i], FOR_AFTER);
  while (walk.heap.count && walk.met.count < most) {
    Sym sym = take_greatest(&walk.heap);
    const SymNode *node = sym_node(cutter->graph, sym);
    VEC_PUSH(arena, walk.met, sym);
    if (ends_at(cutter, sym, depth))
      cutter->marks[sym] |= IS_LEAF;
    else
      for (uint32_t i = 0; i < node->op->count; i++) reach(&walk, node->in[i], cutter->marks[sym] & FOR_BOTH);
  }
  bool is_whole = !walk.heap.count;
  if (is_whole) {
    list_steps(&walk, cut);
    for (Side side = 0; side < SIDE_COUNT; side++)
      for (uint32_t i = 0; i < roots[side].count; i++) roots[side].items[i] = cutter->marks[roots[side].items[i]];
  }
  for (uint32_t i = 0; i < walk.heap.count; i++) cutter->marks[walk.heap.items[i]] = 0;
  for (uint32_t i = 0; i < walk.met.count; i++) cutter->marks[walk.met.items[i]] = 0;
  cutter->work += walk.met.count;
  return is_whole;
}

bool cut_between(Cutter *cutter, Arena *arena, Sym before, Sym after, Sym scale, Depth depth, uint32_t most, Cut *cut) {
  Sym old[] = {before, scale ? scale : before};
  SymList roots[SIDE_COUNT] = {{old, 2, 2}, {&after, 1, 1}};
  if (!cut_make(cutter, arena, roots, depth, most, cut)) return false;
  cut->before = old[0];
  cut->scale = old[1];
  cut->after = after;
  return true;
}

bool cut_has_leaf_of_its_own(const Cut *cut, Side side) {
  for (uint32_t i = 0; i < cut->count; i++)
    if (cut->steps[i].is_leaf && cut->steps[i].sides == 1 << side) return true;
  return false;
}
