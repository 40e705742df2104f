// A value's facts follow from those of its inputs: an op's operands, a loop's bounds, or all that flows into a block
// argument or a structured op's result. A question starts a depth-first search through the inputs not yet settled, on
// an explicit stack, which settles each strongly connected component once it is complete (Tarjan's algorithm).
//
// A cycle starts from no values at all and grows to a fixed point, in a bounded number of rounds. Inputs are read from
// the IR as it is when the question is asked.
#include "analysis/fact_analysis.h"
#include "analysis/fact_inputs.h"
#include "analysis/op_facts.h"

enum {
  EXACT_ROUNDS = 2, // before widening starts
  MAX_ROUNDS = 12,
  NARROWING_ROUNDS = 2,
  MAX_DEPTH_AT_ONCE = 64,
};

typedef struct Cell {
  Facts facts;
  // What they were worked out from, if that was done at once. A later analysis that finds the same shares the cell.
  const struct Cell *sources[INLINE_OPERANDS];
  OpFlags flags;
  Value value;
  Range inputs;         // in the finder's list
  uint32_t inputs_seen; // by the search
  uint32_t order, low;  // when the search found it, and the earliest unsettled value that it reaches
  Derivation derivation;
  bool has_facts, settled, in_cycle;
} Cell;

typedef struct Analysis {
  Arena *arena;
  const Body *body;
  IndexWidths widths;
  const struct Analysis *earlier; // or NULL
  Cell **cells;                   // by value; NULL until it is found
  uint32_t cell_capacity, found;
  InputFinder finder;
  VEC(Cell *) path, finished;
} Analysis;

static LaneType lane_of(const Analysis *analysis, Value value) { return value_type(analysis->body, value)->lane; }

// Evaluation

static const Cell *input_cell(const Analysis *analysis, const Cell *cell, uint32_t index) {
  return analysis->cells[analysis->finder.inputs.items[cell->inputs.start + index]];
}

static bool join_inputs(const Analysis *analysis, const Cell *cell, Facts *facts) {
  bool any = false;
  for (uint32_t i = 0; i < cell->inputs.count; i++) {
    const Cell *input = input_cell(analysis, cell, i);
    if (!input->has_facts) continue;
    *facts = any ? facts_join(lane_of(analysis, cell->value), facts, &input->facts) : input->facts;
    any = true;
  }
  return any;
}

// False while the inputs that it needs have no facts.
static bool evaluate(const Analysis *analysis, const Cell *cell, Facts *facts) {
  const Body *body = analysis->body;
  if (cell->derivation == FROM_ANY_INPUT) return join_inputs(analysis, cell, facts);
  Facts in[LANE_MAX_OPERANDS] = {0};
  for (uint32_t i = 0; i < cell->inputs.count; i++) {
    if (!input_cell(analysis, cell, i)->has_facts) return false;
    in[i] = input_cell(analysis, cell, i)->facts;
  }
  if (cell->derivation == FROM_BOUNDS) {
    Counter counter;
    value_counter(body, cell->value, &counter);
    *facts = counter_facts(value_type(body, cell->value), counter.is_unsigned, in, analysis->widths);
  } else if (cell->derivation == FROM_MEANING) {
    *facts = meaning_facts(body, cell->value, in, analysis->widths);
  } else {
    *facts = own_facts(body, cell->value, analysis->widths);
  }
  return true;
}

// Returns whether the cell changed.
static bool grow(const Analysis *analysis, Cell *cell, bool widen) {
  Facts facts;
  if (!evaluate(analysis, cell, &facts)) return false;
  if (cell->has_facts && cell->derivation == FROM_ANY_INPUT)
    facts = (widen ? facts_widen : facts_join)(lane_of(analysis, cell->value), &cell->facts, &facts);
  if (cell->has_facts && facts_equal(&facts, &cell->facts)) return false;
  cell->facts = facts;
  cell->has_facts = true;
  return true;
}

// Leaves true facts in every cell, from which evaluating again can only give true ones.
static void solve_cycle(const Analysis *analysis, Cell *const *cells, uint32_t count) {
  bool changed = true;
  for (uint32_t round = 0; changed && round < MAX_ROUNDS; round++) {
    changed = false;
    for (uint32_t i = 0; i < count; i++) changed |= grow(analysis, cells[i], round >= EXACT_ROUNDS);
  }
  for (uint32_t i = 0; i < count; i++) {
    if (changed || !cells[i]->has_facts) cells[i]->facts = facts_unknown(lane_of(analysis, cells[i]->value));
    cells[i]->has_facts = true;
  }
}

// The search

// Settles the component of which `root` was found first. Its members are the last to have finished.
static void settle(Analysis *analysis, const Cell *root) {
  uint32_t first = analysis->finished.count - 1;
  while (first && analysis->finished.items[first - 1]->order > root->order) first--;
  Cell *const *cells = analysis->finished.items + first;
  uint32_t count = analysis->finished.count - first;
  if (root->in_cycle) solve_cycle(analysis, cells, count);
  for (uint32_t round = 0; round < (root->in_cycle ? NARROWING_ROUNDS : 1U); round++) {
    for (uint32_t i = 0; i < count; i++) {
      evaluate(analysis, cells[i], &cells[i]->facts);
      cells[i]->has_facts = cells[i]->settled = true;
    }
  }
  analysis->finished.count = first;
}

static void enter(Analysis *analysis, Value value) {
  Cell *cell = analysis->cells[value] = ARENA_NEW(analysis->arena, Cell, 1);
  cell->value = value;
  cell->order = cell->low = analysis->found++;
  cell->inputs.start = analysis->finder.inputs.count;
  cell->derivation = add_fact_inputs(&analysis->finder, value);
  if (cell->derivation != FROM_ITSELF) cell->inputs.count = analysis->finder.inputs.count - cell->inputs.start;
  if (!cell->inputs.count) cell->derivation = FROM_ITSELF;
  VEC_PUSH(analysis->arena, analysis->path, cell);
}

static void search(Analysis *analysis, Value start) {
  analysis->finder.inputs.count = 0;
  enter(analysis, start);
  while (analysis->path.count) {
    Cell *cell = analysis->path.items[analysis->path.count - 1];
    if (cell->inputs_seen == cell->inputs.count) {
      analysis->path.count--;
      VEC_PUSH(analysis->arena, analysis->finished, cell);
      if (cell->low == cell->order) settle(analysis, cell);
      continue;
    }
    const Cell *input = input_cell(analysis, cell, cell->inputs_seen);
    if (!input) {
      enter(analysis, analysis->finder.inputs.items[cell->inputs.start + cell->inputs_seen]);
      continue;
    }
    cell->inputs_seen++;
    cell->in_cycle |= !input->settled;
    if (!input->settled && input->low < cell->low) cell->low = input->low;
  }
}

static void cover_new_values(Analysis *analysis) {
  uint32_t count = analysis->body->node_count, capacity = count + count / 2;
  Cell **cells = ARENA_NEW(analysis->arena, Cell *, capacity);
  for (uint32_t i = 0; i < analysis->cell_capacity; i++) cells[i] = analysis->cells[i];
  analysis->cells = cells;
  analysis->cell_capacity = capacity;
}

static Cell *earlier_cell(const Analysis *analysis, Value value) {
  const Analysis *earlier = analysis->earlier;
  return earlier && value < earlier->cell_capacity ? earlier->cells[value] : NULL;
}

// Nothing else is read of a settled cell.
static Cell *new_settled_cell(Analysis *analysis, const Cell *const sources[INLINE_OPERANDS], OpFlags flags) {
  Cell *cell = arena_alloc(analysis->arena, sizeof(Cell));
  memcpy((void *)cell->sources, (const void *)sources, sizeof cell->sources);
  cell->flags = flags;
  cell->has_facts = cell->settled = true;
  return cell;
}

static Cell *cell_of_small_op(Analysis *analysis, Op op, const Cell *const sources[INLINE_OPERANDS]) {
  const Body *body = analysis->body;
  const Node *node = &body->nodes[op];
  Cell *earlier = earlier_cell(analysis, op);
  if (earlier && earlier->flags == node->flags && earlier->sources[0] == sources[0] &&
      earlier->sources[1] == sources[1] && earlier->sources[2] == sources[2])
    return earlier;
  Cell *cell = new_settled_cell(analysis, sources, node->flags);
  if (node->form == FORM_CONSTANT) {
    cell->facts = own_facts(body, op, analysis->widths);
    return cell;
  }
  LaneOp lane; // the transfer reads only the lanes that the meaning has
  lane.meaning = op_row(body, op)->meaning;
  lane.flags = node->flags | op_row(body, op)->implied_flags;
  lane.results[0] = node->type->lane;
  Facts operands[INLINE_OPERANDS];
  bool has_indices = type_holds_indices(node->type);
  for (uint32_t i = 0; i < INLINE_OPERANDS && sources[i]; i++) {
    operands[i] = sources[i]->facts;
    lane.operands[i] = lane_of(analysis, node->in[i]);
    has_indices |= type_holds_indices(value_type(body, node->in[i]));
  }
  if (has_indices)
    cell->facts = meaning_facts(body, op, operands, analysis->widths);
  else
    facts_transfer(&lane, operands, &cell->facts);
  return earlier && facts_equal(&earlier->facts, &cell->facts) ? earlier : cell;
}

static bool is_small_op(const Body *body, Value value) {
  const Node *node = &body->nodes[value];
  const MeaningInfo *info = &meaning_info[op_row(body, value)->meaning];
  return node->form == FORM_CONSTANT || (info->result_count == 1 && node->form == info->operand_count &&
                                         node->form <= INLINE_OPERANDS && node->type->lane.width);
}

// Nearly every value is a constant, or comes of a few small ops on values that are settled, and needs no search.
static void settle_value(Analysis *analysis, Value value, uint32_t depth) {
  const Body *body = analysis->body;
  if (!is_small_op(body, value) || depth == MAX_DEPTH_AT_ONCE) {
    search(analysis, value);
    return;
  }
  const Cell *sources[INLINE_OPERANDS] = {0};
  for (uint32_t i = 0, count = op_operand_count(body, value); i < count; i++) {
    Value operand = value_resolve(body, body->nodes[value].in[i]);
    if (!analysis->cells[operand]) settle_value(analysis, operand, depth + 1);
    sources[i] = analysis->cells[operand];
  }
  // A search from an operand has settled the value too, if it is on a cycle.
  if (!analysis->cells[value]) analysis->cells[value] = cell_of_small_op(analysis, value, sources);
}

static const Facts *ask(void *state, Value value) {
  Analysis *analysis = state;
  value = value_resolve(analysis->body, value);
  if (UNLIKELY(analysis->body->node_count > analysis->cell_capacity)) cover_new_values(analysis);
  if (!analysis->cells[value]) settle_value(analysis, value, 0);
  return &analysis->cells[value]->facts;
}

FactOracle fact_analysis(Arena *arena, const Body *body, IndexWidths widths) {
  Analysis *analysis = ARENA_NEW(arena, Analysis, 1);
  analysis->arena = arena;
  analysis->body = body;
  analysis->widths = widths;
  analysis->finder = (InputFinder){.arena = arena, .body = body};
  return (FactOracle){ask, analysis};
}

static void forget(const Analysis *analysis, Value value) {
  if (value < analysis->cell_capacity) analysis->cells[value] = NULL;
}

void forget_facts(FactOracle facts, Op op) {
  const Analysis *analysis = facts.state;
  const Body *body = analysis->body;
  for (uint32_t i = 0; i < op_result_count(body, op); i++) forget(analysis, op_result(op, i));
  for (uint32_t r = 0; r < op_region_count(body, op); r++) {
    FOR_EACH_BLOCK (block, op_region(body, op, r)) {
      for (uint32_t i = 0; i < block->arguments.count; i++) forget(analysis, block->arguments.items[i]);
      FOR_EACH_OP (inner, body, block) forget_facts(facts, inner);
    }
  }
}

FactOracle renew_facts(FactOracle earlier, ValueList *changed) {
  const Analysis *old = earlier.state;
  FactOracle later = fact_analysis(old->arena, old->body, old->widths);
  ((Analysis *)later.state)->earlier = old;
  for (Value value = 1; value < old->cell_capacity; value++) {
    if (!old->cells[value] || !value_uses(old->body, value)) continue;
    const Facts *before = &old->cells[value]->facts, *now = ask(later.state, value);
    if (before != now && !facts_equal(before, now)) VEC_PUSH(old->arena, *changed, value);
  }
  return later;
}
