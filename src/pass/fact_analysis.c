// A value's facts follow from those of its inputs: an op's operands, a loop's bounds, or all that flows into a block
// argument or a structured op's result. A question starts a depth-first search through the inputs not yet settled, on
// an explicit stack, which settles each strongly connected component once it is complete (Tarjan's algorithm).
//
// A cycle starts from no values at all and grows to a fixed point, in a bounded number of rounds. Inputs are read from
// the IR as it is when the question is asked.
#include "pass/fact_analysis.h"
#include "dialect/scf.h"
#include "ir/dense.h"
#include "pass/value_flow.h"

enum {
  MAX_LANES_READ = 1024, // of a dense constant
  EXACT_ROUNDS = 2,      // before widening starts
  MAX_ROUNDS = 12,
  NARROWING_ROUNDS = 2,
  MAX_DEPTH_AT_ONCE = 64,
};

typedef enum {
  FROM_ITSELF, // no inputs
  FROM_MEANING,
  FROM_ANY_INPUT,
  FROM_BOUNDS, // the inputs are in the order of FOR_*
} Derivation;

typedef struct Cell {
  Facts facts;
  // What they were worked out from, if that was done at once. A later analysis that finds the same shares the cell.
  const struct Cell *sources[INLINE_OPERANDS];
  OpFlags flags;
  Value value;
  Range inputs;         // in Analysis.inputs
  uint32_t inputs_seen; // by the search
  uint32_t order, low;  // when the search found it, and the earliest unsettled value that it reaches
  Derivation derivation;
  bool has_facts, settled, in_cycle;
} Cell;

typedef struct {
  Op branch;
  uint32_t successor;
} Edge;

typedef VEC(Edge) EdgeList;

typedef struct Analysis {
  Arena *arena;
  const Body *body;
  const struct Analysis *earlier; // or NULL
  Cell **cells;                   // by value; NULL until it is found
  uint32_t cell_capacity, found;
  ValueList inputs;
  VEC(Cell *) path, finished;
  EdgeList *edges; // into each block, as they were when first needed
  uint32_t edge_blocks;
} Analysis;

static LaneType lane_of(const Analysis *analysis, Value value) { return value_type(analysis->body, value)->lane; }

// Inputs. Each function here that gives false may have added some, which are then dropped.

static void add_operands(Analysis *analysis, Op op, uint32_t count) {
  for (uint32_t i = 0; i < count; i++) VEC_PUSH(analysis->arena, analysis->inputs, op_operand(analysis->body, op, i));
}

// How many of its first operands supply all the lanes of its results; 0 if it does more than move lanes.
static uint32_t moved_operand_count(const Body *body, Op op) {
  switch (op_kind(body, op)) {
  case OP_VECTOR_BROADCAST:
  case OP_VECTOR_SHAPE_CAST:
  case OP_VECTOR_EXTRACT:
  case OP_VECTOR_TO_ELEMENTS:
  case OP_VECTOR_DEINTERLEAVE:
  case OP_VECTOR_TRANSPOSE:
  case OP_VECTOR_EXTRACT_STRIDED_SLICE:
  case OP_TENSOR_SPLAT:
  case OP_TENSOR_EXTRACT:
  case OP_TENSOR_EXTRACT_SLICE:
  case OP_TENSOR_CAST:
  case OP_TENSOR_RESHAPE:
  case OP_TENSOR_EXPAND_SHAPE:
  case OP_TENSOR_COLLAPSE_SHAPE: return 1;
  case OP_VECTOR_INSERT:
  case OP_VECTOR_SHUFFLE:
  case OP_VECTOR_INTERLEAVE:
  case OP_VECTOR_INSERT_STRIDED_SLICE:
  case OP_TENSOR_INSERT:
  case OP_TENSOR_INSERT_SLICE: return 2;
  case OP_VECTOR_FROM_ELEMENTS:
  case OP_TENSOR_FROM_ELEMENTS:
  case OP_TENSOR_CONCAT: return op_operand_count(body, op);
  default: return 0;
  }
}

static bool add_transferred(Analysis *analysis, Op from, Transfer transfer, uint32_t index) {
  if (index < transfer.produced) return false;
  Value input = op_operand(analysis->body, from, transfer.operands.start + index - transfer.produced);
  VEC_PUSH(analysis->arena, analysis->inputs, input);
  return true;
}

// What `from` hands to the receiver at `index` of `block`, or of its owner's results if that is NULL.
static bool add_handed_on(Analysis *analysis, Op from, const Block *block, uint32_t index) {
  for (uint32_t i = 0, count = transfer_count(analysis->body, from); i < count; i++) {
    Transfer transfer = transfer_at(analysis->body, from, i);
    if (transfer.block == block && !add_transferred(analysis, from, transfer, index)) return false;
  }
  return true;
}

static bool add_structured_inputs(Analysis *analysis, Op owner, const Block *block, uint32_t index) {
  const Body *body = analysis->body;
  if (op_successor_count(body, owner) || !transfer_count(body, owner) || !add_handed_on(analysis, owner, block, index))
    return false;
  for (uint32_t i = 0; i < op_region_count(body, owner); i++) {
    FOR_EACH_BLOCK (inner, op_region(body, owner, i)) {
      Op last = inner->last;
      if (!last || op_kind(body, last) == OP_UNREGISTERED) return false;
      if (op_successor_count(body, last) || op_kind(body, last) == OP_UB_UNREACHABLE) continue;
      if (!transfer_count(body, last) || !add_handed_on(analysis, last, block, index)) return false;
    }
  }
  return true;
}

static void find_edges(Analysis *analysis) {
  const Body *body = analysis->body;
  analysis->edge_blocks = body->blocks.count;
  analysis->edges = ARENA_NEW(analysis->arena, EdgeList, body->blocks.count);
  for (uint32_t id = 0; id < body->blocks.count; id++) {
    Op last = body->blocks.items[id] ? body->blocks.items[id]->last : 0;
    if (!last || op_is_erased(body, last)) continue;
    for (uint32_t i = 0; i < op_successor_count(body, last); i++)
      VEC_PUSH(analysis->arena, analysis->edges[op_successor(body, last, i)->id], (Edge){last, i});
  }
}

// Gives up on a block whose predecessors have changed since they were listed.
static bool add_branch_inputs(Analysis *analysis, const Block *block, uint32_t index) {
  const Body *body = analysis->body;
  if (!analysis->edges) find_edges(analysis);
  if (block->id >= analysis->edge_blocks || analysis->edges[block->id].count != block->uses) return false;
  for (uint32_t i = 0; i < block->uses; i++) {
    Edge edge = analysis->edges[block->id].items[i];
    if (op_is_erased(body, edge.branch) || op_successor(body, edge.branch, edge.successor) != block ||
        !add_transferred(analysis, edge.branch, transfer_at(body, edge.branch, edge.successor), index))
      return false;
  }
  return true;
}

static Derivation add_argument_inputs(Analysis *analysis, Value value) {
  const Body *body = analysis->body;
  const Block *block = value_block(body, value);
  uint32_t index = value_index(body, value);
  if (!block || !block->region) return FROM_ITSELF;
  if (block != block->region->first) return add_branch_inputs(analysis, block, index) ? FROM_ANY_INPUT : FROM_ITSELF;
  Op owner = block->region->owner;
  if (block->region->owner_body != body || !owner) return FROM_ITSELF;
  OpKind kind = op_kind(body, owner);
  uint32_t counters = kind == OP_SCF_PARALLEL ? loop_rank(body, owner) : kind == OP_SCF_FOR;
  if (index >= counters) return add_structured_inputs(analysis, owner, block, index) ? FROM_ANY_INPUT : FROM_ITSELF;
  for (uint32_t bound = 0; bound < LOOP_BOUNDS; bound++)
    VEC_PUSH(analysis->arena, analysis->inputs, op_operand(body, owner, bound * counters + index));
  return FROM_BOUNDS;
}

static Derivation add_inputs(Analysis *analysis, Value value) {
  const Body *body = analysis->body;
  if (!lane_of(analysis, value).width) return FROM_ITSELF;
  if (op_kind(body, value) == NODE_ARGUMENT) return add_argument_inputs(analysis, value);
  Op op = value_op(body, value);
  if (!op) return FROM_ITSELF;
  if (op_region_count(body, op))
    return add_structured_inputs(analysis, op, NULL, value - op) ? FROM_ANY_INPUT : FROM_ITSELF;
  const MeaningInfo *info = &meaning_info[op_row(body, op)->meaning];
  bool has_meaning =
      info->result_count == op_result_count(body, op) && info->operand_count == op_operand_count(body, op);
  add_operands(analysis, op, has_meaning ? info->operand_count : moved_operand_count(body, op));
  return has_meaning ? FROM_MEANING : FROM_ANY_INPUT;
}

// Evaluation

static Facts constant_facts(Attr constant, LaneType lane) {
  if (attr_lane(constant)) return facts_of_constant(lane, attr_lane(constant));
  size_t stride = lane_bytes(lane.width);
  Facts facts = facts_unknown(lane);
  if (constant->kind != ATTR_DENSE || constant->size > MAX_LANES_READ * stride || (!lane.format && lane.width > 64))
    return facts;
  for (size_t at = 0; at < constant->size; at += stride) {
    uint64_t words[2];
    lane_load(words, (const uint8_t *)constant->data + at, lane.width);
    Facts one = facts_of_constant(lane, words);
    facts = at ? facts_join(lane, &facts, &one) : one;
  }
  return facts;
}

// The bound that a map of just one constant gives; unknown for any other map.
static Facts affine_bound(Attr map, LaneType lane) {
  if (map->count != 1 || map->children[0]->kind != AFFINE_CONSTANT) return facts_unknown(lane);
  return facts_of_constant(lane, &(uint64_t){(uint64_t)map->children[0]->number});
}

static Facts argument_facts(const Body *body, Value value) {
  LaneType lane = value_type(body, value)->lane;
  const Block *block = value_block(body, value);
  Op loop = block && block->region && block->region->owner_body == body ? block->region->owner : 0;
  if (!loop || op_kind(body, loop) != OP_AFFINE_FOR || value_index(body, value)) return facts_unknown(lane);
  Facts lower = affine_bound(op_property(body, loop, "lowerBoundMap"), lane);
  Facts upper = affine_bound(op_property(body, loop, "upperBoundMap"), lane);
  Facts step = facts_of_constant(lane, attr_lane(op_property(body, loop, "step")));
  return facts_of_counter(lane, &lower, &upper, &step, false);
}

static Facts own_facts(const Body *body, Value value) {
  Type type = value_type(body, value);
  if (op_kind(body, value) == NODE_ARGUMENT) return argument_facts(body, value);
  if (!type->lane.width || value_op(body, value) != value) return facts_unknown(type->lane);
  Attr constant = value_constant(body, value);
  if (constant && constant->type && constant->type->lane.width == type->lane.width)
    return constant_facts(constant, type->lane);
  switch (op_kind(body, value)) {
  case OP_VECTOR_STEP:
    if (!type_is_scalable(type)) return facts_of_range(type->lane, 0, type_element_count(type) - 1);
    return facts_unknown(type->lane);
  case OP_TENSOR_DIM:
  case OP_MEMREF_DIM: return facts_of_range(type->lane, 0, INT64_MAX);
  default: return facts_unknown(type->lane);
  }
}

static Facts resized(const Facts *facts, uint32_t from, uint32_t to) {
  Facts result;
  facts_transfer(&(LaneOp){MEANING_CASTS, 0, {lane_integer(from)}, {lane_integer(to)}}, facts, &result);
  return result;
}

// What an op of the index dialect gives where an index has 32 bits, sign-extended.
static Facts facts_at_32_bits(const Body *body, Op op, LaneOp lane, Facts operands[]) {
  for (uint32_t i = 0; i < op_operand_count(body, op); i++) {
    if (op_operand_type(body, op, i)->kind != TYPE_INDEX) continue;
    operands[i] = resized(&operands[i], 64, 32);
    lane.operands[i].width = 32;
  }
  bool gives_index = value_type(body, op)->kind == TYPE_INDEX;
  if (gives_index) lane.results[0].width = 32;
  Facts result;
  facts_transfer(&lane, operands, &result);
  return gives_index ? resized(&result, 32, 64) : result;
}

static bool is_index_op(const Body *body, Op op) {
  return op_kind(body, op) >= OP_INDEX_CONSTANT && op_kind(body, op) <= OP_INDEX_CASTU;
}

static Facts meaning_facts(const Body *body, Value value, Facts operands[]) {
  Op op = value_op(body, value);
  LaneOp lane = op_lane(body, op);
  Facts results[LANE_MAX_RESULTS];
  facts_transfer(&lane, operands, results);
  if (!is_index_op(body, op)) return results[value - op];
  Facts narrow = facts_at_32_bits(body, op, lane, operands);
  return facts_join(lane.results[0], &results[0], &narrow);
}

static const Cell *input_cell(const Analysis *analysis, const Cell *cell, uint32_t index) {
  return analysis->cells[analysis->inputs.items[cell->inputs.start + index]];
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
    Op loop = value_block(body, cell->value)->region->owner;
    *facts = facts_of_counter(lane_of(analysis, cell->value), &in[FOR_LOWER], &in[FOR_UPPER], &in[FOR_STEP],
                              op_kind(body, loop) == OP_SCF_FOR && for_is_unsigned(body, loop));
  } else {
    *facts = cell->derivation == FROM_MEANING ? meaning_facts(body, cell->value, in) : own_facts(body, cell->value);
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
  cell->inputs.start = analysis->inputs.count;
  cell->derivation = add_inputs(analysis, value);
  if (cell->derivation != FROM_ITSELF) cell->inputs.count = analysis->inputs.count - cell->inputs.start;
  if (!cell->inputs.count) cell->derivation = FROM_ITSELF;
  VEC_PUSH(analysis->arena, analysis->path, cell);
}

static void search(Analysis *analysis, Value start) {
  analysis->inputs.count = 0;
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
      enter(analysis, analysis->inputs.items[cell->inputs.start + cell->inputs_seen]);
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
    cell->facts = own_facts(body, op);
    return cell;
  }
  LaneOp lane; // the transfer reads only the lanes that the meaning has
  lane.meaning = op_row(body, op)->meaning;
  lane.flags = node->flags | op_row(body, op)->implied_flags;
  lane.results[0] = node->type->lane;
  Facts operands[INLINE_OPERANDS];
  for (uint32_t i = 0; i < INLINE_OPERANDS && sources[i]; i++) {
    operands[i] = sources[i]->facts;
    lane.operands[i] = lane_of(analysis, node->in[i]);
  }
  facts_transfer(&lane, operands, &cell->facts);
  return earlier && facts_equal(&earlier->facts, &cell->facts) ? earlier : cell;
}

static bool is_small_op(const Body *body, Value value) {
  const Node *node = &body->nodes[value];
  const MeaningInfo *info = &meaning_info[op_row(body, value)->meaning];
  return node->form == FORM_CONSTANT ||
         (info->result_count == 1 && node->form == info->operand_count && node->form <= INLINE_OPERANDS &&
          node->type->lane.width && !is_index_op(body, value));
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

FactOracle fact_analysis(Arena *arena, const Body *body) {
  Analysis *analysis = ARENA_NEW(arena, Analysis, 1);
  analysis->arena = arena;
  analysis->body = body;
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
  FactOracle later = fact_analysis(old->arena, old->body);
  ((Analysis *)later.state)->earlier = old;
  for (Value value = 1; value < old->cell_capacity; value++) {
    if (!old->cells[value] || !value_uses(old->body, value)) continue;
    const Facts *before = &old->cells[value]->facts, *now = ask(later.state, value);
    if (before != now && !facts_equal(before, now)) VEC_PUSH(old->arena, *changed, value);
  }
  return later;
}
