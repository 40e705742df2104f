// The greedy driver. Its contract:
//
// - Unless its options stop it, it ends at a fixed point: no op is dead, no fold, rule or pattern applies, no block is
//   unreachable, and the constants are distinct and lead the entry block of their isolated or unregistered op's region.
//   Those in a rigid region stay where they are.
// - Constants come out in MLIR's order. That order records in which iteration each was made, so an iteration here is
//   one of MLIR's: a walk that merges and hoists constants, a sweep over the ops, and a clean-up of the regions.
//   A constant made in the sweep stays where it is, unmerged, until the next walk. Past the iteration at which
//   MLIR gives up it is merged at once, or a chain of rewrites that each wait for a merge would take quadratic time.
// - As in MLIR, a block that has become unreachable counts as a predecessor until the clean-up. Where that would take
//   an iteration or a sweep for each branch of a chain, the driver hurries: it cuts such a block's edges at once, and
//   those of a loop that nothing enters, and sweeps the blocks in the order of control flow and against it, by turns.
//   Past MLIR's last iteration, a sweep with the flow also offers each settled op to the caller's shortcut.
// - An op is visited after the ops that give its operands, and an op with regions both before and after them. A visit
//   erases the op if it is dead; else it moves constants right, or tries folds, evaluation, other rules and patterns.
//   The ops that a rewrite makes or changes are visited next, and those that it leaves dead are erased at once.
//
// There are no use lists. Since users come later in the sweep, one sweep settles straight-line code but for the merging
// of its new constants. A later sweep therefore tries only the ops within a rule's reach of a replaced value: such a
// value's users get a heat, which falls by one from user to user. A rule that read a use count is woken when it falls.
// Whatever can change an op behind the sweep (a pattern, a cycle, a clean-up) makes the next sweep try every op.
#include "rewrite/greedy.h"
#include "dialect/ops.h"
#include "ir/dominance.h"
#include "ir/effects.h"
#include "ir/term/dense.h"
#include "rewrite/constant_pool.h"
#include "rewrite/greedy_plan.h"
#include "rewrite/loop_index.h"

// A node's marks. The greatest heat never falls, and so serves rules of any depth.
// They are wider than a byte, since a store to one of those makes the compiler load everything again.
typedef uint16_t Marks;
enum { HEAT = MAX_REACH, WATCHED = 0x40, WAITING = 0x80 };
// In the queue, the second visit to an op with regions.
#define AFTER_REGIONS 0x80000000U
// No rule matches more uses of one value than this, so above it a fall in the count changes nothing.
enum { FEW_USES = 32 };

typedef struct Watcher {
  Op op;
  struct Watcher *next;
} Watcher;

typedef struct {
  const GreedyPlan *plan;
  const GreedyOptions *options;
  RegionSet set;
  Body *body;
  Arena *arena;
  Rewriter *rewriter;
  ConstantPool pool;

  OpList queue; // the sweep; it has room for two entries for each unit of its capacity
  OpList stack; // goes before the rest of the sweep
  Marks *marks;
  uint32_t mark_capacity;
  NumberTable watchers; // by value
  NumberTable writers;  // see op_holds_write
  ValueList warm;       // get a heat after the next rest, in which use counts may fall unseen

  int64_t rewrites_left;
  bool converged;
  bool is_all_live; // nothing has changed since dead cycles were erased
  bool try_all_next;
  bool tries_all;  // in this sweep, which then has no use for heat
  bool has_rested; // since the last iteration
  bool looks_back; // ops behind the sweep are on the stack
  bool merges_at_once, hurries;
  LoopIndex *loops; // during a hurried sweep
  bool turned;      // the hurried sweep goes against the flow
  // What the last walk or sweep met.
  bool merged, has_branches, has_patterns, out_of_order;
} Driver;

// Rewriting one op

static bool apply_patterns(Driver *driver, Op op) {
  for (const PatternLink *link = driver->plan->patterns[op_kind(driver->body, op)]; link; link = link->next) {
    if (!link->pattern->apply(driver->rewriter, op)) continue;
    rewriter_begin(driver->rewriter, link->pattern->name);
    driver->rewriter->changes++;
    driver->try_all_next = true;
    return true;
  }
  return false;
}

// What a look at an op's operands finds.
typedef struct {
  uint32_t count, constants;
  uint8_t heat;
  bool poison, waits, uses_itself;
} Operands;

static void rewrite(Driver *driver, Op op, const Operands *operands) {
  const GreedyPlan *plan = driver->plan;
  Rewriter *rewriter = driver->rewriter;
  const OpRow *row = op_row(driver->body, op);
  bool all_constant = operands->constants == operands->count;
  if (operands->constants && !all_constant && row->traits & COMMUTATIVE && plan->commutes &&
      move_constants_right(rewriter, op))
    return;
  bool evaluable = (all_constant || operands->poison || row_folds_in_part(row)) && plan->policy;
  // With nothing to do in between, one search covers both sorts of rule.
  bool apart = evaluable || plan->folds != plan->builders || driver->rewrites_left != UNLIMITED;
  if (apart &&
      (matcher_apply(plan->folds, rewriter, op, RULES_FOLDS) || (evaluable && evaluate_op(rewriter, plan->policy, op))))
    return;
  bool rewritten = matcher_apply(plan->builders, rewriter, op, apart ? RULES_BUILDERS : RULES_ALL) ||
                   (UNLIKELY(plan->patterns[op_kind(driver->body, op)]) && apply_patterns(driver, op));
  if (rewritten && driver->rewrites_left > 0) driver->rewrites_left--;
}

// Choosing the next op

static void cover_new_nodes(Driver *driver) {
  uint32_t needed = driver->body->node_count;
  if (LIKELY(needed <= driver->mark_capacity)) return;
  uint32_t capacity = needed + needed / 2;
  Marks *marks = ARENA_NEW(driver->arena, Marks, capacity);
  if (driver->marks) memcpy(marks, driver->marks, driver->mark_capacity * sizeof *marks);
  driver->marks = marks;
  driver->mark_capacity = capacity;
}

static void heat_value(Driver *driver, Value value, uint8_t heat) {
  Marks *mark = &driver->marks[value];
  if (heat > (*mark & HEAT)) *mark = (Marks)((*mark & ~HEAT) | heat);
}

static void set_heat(Driver *driver, Op op, uint8_t heat) {
  for (uint32_t i = 0, count = op_result_count(driver->body, op); i < count; i++) heat_value(driver, op + i, heat);
}

static void visit_next(Driver *driver, Op op) {
  driver->marks[op] |= WAITING;
  VEC_PUSH(driver->arena, driver->stack, op);
}

static void record_watches(Driver *driver, Op op) {
  ValueList *watched = &driver->rewriter->watched;
  if (driver->options->at_rest) VEC_PUSH(driver->arena, driver->warm, op);
  for (uint32_t i = 0; i < watched->count && !op_is_erased(driver->body, op); i++) {
    TableValue *list = number_table_slot(driver->arena, &driver->watchers, watched->items[i]);
    if (list->pointer && ((const Watcher *)list->pointer)->op == op) continue;
    list->pointer = arena_copy(driver->arena, &(Watcher){op, list->pointer}, sizeof(Watcher));
    driver->marks[watched->items[i]] |= WATCHED;
  }
  watched->count = 0;
}

static void wake_watchers(Driver *driver, Value value) {
  TableValue *list = number_table_slot(driver->arena, &driver->watchers, value);
  for (const Watcher *watcher = list->pointer; watcher; watcher = watcher->next) {
    if (op_is_erased(driver->body, watcher->op)) continue;
    if (!(driver->marks[watcher->op] & WAITING)) driver->looks_back = true;
    VEC_PUSH(driver->arena, driver->stack, watcher->op);
  }
  list->pointer = NULL;
  driver->marks[value] &= (Marks)~WATCHED;
}

// The block that the walk would hoist this constant to, or NULL.
static Block *home_of(const Body *body, Op constant) {
  for (Op op = constant;;) {
    Op parent = op_parent(body, op);
    if (!parent || op_kind(body, parent) == OP_UNREGISTERED) return op_block(body, op)->region->first;
    if (op_has(body, parent, RIGID)) return NULL;
    op = parent;
  }
}

static void merge_now(Driver *driver, Op constant) {
  Body *body = driver->body;
  Block *home = home_of(body, constant);
  if (!home) return;
  op_unlink(body, constant);
  op_insert(body, constant, home, home->first);
  constant_pool_add(&driver->pool, body, constant, home);
}

static void cut_edges_from(Driver *driver, Block *block) {
  Body *body = driver->body;
  if (!op_successor_count(body, block->last) || op_result_count(body, block->last)) return;
  OpSpec end = {.kind = OP_UB_UNREACHABLE, .position = op_position(body, block->last)};
  rewriter_erase(driver->rewriter, block->last);
  op_insert(body, op_create(body, &end), block, 0);
  cover_new_nodes(driver);
}

// Cuts the edges out of a block that can no longer be reached, or has its last predecessor tried again.
static void follow_bypass(Driver *driver, Block *block) {
  Body *body = driver->body;
  if (!block->region || !region_has_loose_blocks(block->region)) return;
  if (block->uses == 1 && op_kind(body, block->sole_branch) == OP_CF_BR &&
      !(driver->marks[block->sole_branch] & WAITING))
    visit_next(driver, block->sole_branch);
  BlockList loop = blocks_cut_off(driver->loops, block);
  for (uint32_t i = 0; i < loop.count; i++) cut_edges_from(driver, loop.items[i]);
  if (!block->uses) cut_edges_from(driver, block);
}

// Acts on the lists that a rewrite has left.
static void follow_up(Driver *driver) {
  Rewriter *rewriter = driver->rewriter;
  driver->try_all_next |= driver->looks_back;
  cover_new_nodes(driver);
  if (LIKELY(!driver->hurries)) rewriter->bypassed.count = 0;
  while (rewriter->bypassed.count) follow_bypass(driver, rewriter->bypassed.items[--rewriter->bypassed.count]);
  rewriter_erase_dead(rewriter);
  while (rewriter->released.count) {
    Value value = rewriter->released.items[--rewriter->released.count];
    if (UNLIKELY(driver->marks[value] & WATCHED) && value_uses(driver->body, value) <= FEW_USES)
      wake_watchers(driver, value);
  }
  while (rewriter->touched.count) {
    Op op = rewriter->touched.items[--rewriter->touched.count];
    if (op_is_erased(driver->body, op)) continue;
    if (!value_constant(driver->body, op))
      set_heat(driver, op, driver->plan->reach);
    else if (UNLIKELY(driver->merges_at_once))
      merge_now(driver, op);
    visit_next(driver, op);
  }
}

// Also stores the operands as they now are, so that a later sweep can tell which have been replaced since.
static inline Operands scan_operands(const Driver *driver, Op op) {
  const Body *body = driver->body;
  Value *stored = op_stored_operands(body, op);
  Operands found = {.count = op_operand_count(body, op)};
  for (uint32_t i = 0; i < found.count; i++) {
    Value value = value_resolve(body, stored[i]);
    if (value != stored[i]) {
      stored[i] = value;
      found.heat = driver->plan->reach;
    }
    if (value_constant(body, value)) {
      found.constants++;
      found.poison |= op_kind(body, value) == OP_UB_POISON;
      continue;
    }
    Op producer = value_op(body, value);
    Marks mark = driver->marks[producer] | (driver->marks[value] & HEAT);
    if (UNLIKELY(producer == op)) found.uses_itself = true;
    if (LIKELY(!mark)) continue;
    if ((mark & HEAT) > found.heat) found.heat = mark & HEAT;
    found.waits |= (mark & WAITING) != 0;
  }
  return found;
}

static void visit_after_operands(Driver *driver, Op op) {
  const Body *body = driver->body;
  driver->out_of_order = true;
  VEC_PUSH(driver->arena, driver->stack, op);
  for (uint32_t i = op_operand_count(body, op); i-- > 0;) {
    Op producer = value_op(body, op_operand(body, op, i));
    if (driver->marks[producer] & WAITING) VEC_PUSH(driver->arena, driver->stack, producer);
  }
}

static bool is_dead(Driver *driver, Op op) {
  const Body *body = driver->body;
  if (!op_is_unused(body, op)) return false;
  if (op_region_count(body, op) && op_holds_write(driver->arena, &driver->writers, body, op)) return false;
  return op_is_removable(body, op);
}

// Has one call site, so that it is inlined into the sweep.
static void visit(Driver *driver, Op op) {
  const Body *body = driver->body;
  Rewriter *rewriter = driver->rewriter;
  driver->marks[op] &= (Marks)~WAITING;
  if (op_is_erased(body, op)) return;
  if (!value_uses(body, op) && is_dead(driver, op)) {
    rewriter_erase(rewriter, op);
    follow_up(driver);
    return;
  }
  if (value_constant(body, op)) return;

  Operands operands = scan_operands(driver, op);
  if (!driver->tries_all && operands.heat > 1)
    set_heat(driver, op, operands.heat == HEAT ? HEAT : (uint8_t)(operands.heat - 1));
  if (UNLIKELY(operands.uses_itself)) {
    driver->out_of_order = true;
    return;
  }
  if (UNLIKELY(operands.waits)) {
    visit_after_operands(driver, op);
    return;
  }
  if (UNLIKELY(driver->plan->patterns[op_kind(body, op)])) driver->has_patterns = true;

  uint64_t changes = rewriter->changes;
  rewriter_move_to(rewriter, op);
  rewrite(driver, op, &operands);
  if (UNLIKELY(rewriter->watched.count)) record_watches(driver, op);
  if (rewriter->changes != changes) follow_up(driver);
}

static bool must_stop(const Driver *driver) {
  return driver->rewrites_left == 0 || atomic_load_explicit(driver->options->cancelled, memory_order_relaxed);
}

// Whether nothing within a rule's reach of the op has changed since it was last tried.
static inline bool is_cold(const Driver *driver, Op op) {
  const Body *body = driver->body;
  const Value *stored = op_stored_operands(body, op);
  uint32_t warmth = driver->marks[op] & HEAT;
  for (uint32_t i = 0, count = op_operand_count(body, op); i < count; i++)
    warmth |= (body->nodes[stored[i]].uses & FORWARDED) | (driver->marks[stored[i]] & HEAT);
  return !warmth && !driver->plan->patterns[op_kind(body, op)];
}

// Sweeps

static void offer_to_shortcut(Driver *driver, void *shortcut, Op op) {
  Body *body = driver->body;
  Op first_new = body->node_count;
  if (op_is_erased(body, op) || value_constant(body, op) || !driver->options->shortcut->offer(shortcut, op)) return;
  cover_new_nodes(driver);
  for (Op constant = first_new; constant < body->node_count; constant++) merge_now(driver, constant);
  driver->rewriter->changes++;
  driver->try_all_next = true;
  if (op_is_unused(body, op)) visit_next(driver, op); // to be erased
}

// An entry's turn in a sweep that takes a shortcut. Its op, and the ops made in that one's place, are offered for as
// long as they come in the order of their block.
typedef struct {
  Op entry, first_new;
  bool in_order;
  // Of the visit in hand, as it began.
  bool is_here;
  uint32_t nodes, stacked;
  uint64_t changes;
} Turn;

static void before_visit(const Driver *driver, Turn *turn, Op entry, Op op) {
  const Body *body = driver->body;
  if (!driver->rewriter->out_of_turn) *turn = (Turn){.entry = entry, .first_new = body->node_count, .in_order = true};
  turn->is_here = (op == entry || op >= turn->first_new) && driver->marks[op] & WAITING && !op_region_count(body, op);
  turn->nodes = body->node_count;
  turn->stacked = driver->stack.count;
  turn->changes = driver->rewriter->changes;
}

static void after_visit(Driver *driver, Turn *turn, void *shortcut, Op op) {
  turn->in_order &= turn->is_here || driver->body->node_count == turn->nodes;
  bool is_settled = driver->rewriter->changes == turn->changes && driver->stack.count == turn->stacked;
  bool is_after_regions = turn->entry & AFTER_REGIONS && !driver->rewriter->out_of_turn;
  if (turn->in_order && is_settled && (turn->is_here || is_after_regions)) offer_to_shortcut(driver, shortcut, op);
}

// `shortcut` is the state of the one to take, or NULL.
static void sweep(Driver *driver, bool bottom_up, void *shortcut) {
  uint64_t changes = driver->rewriter->changes;
  const OpList queue = driver->queue;
  Turn turn = {0};
  bool try_all = driver->tries_all = driver->try_all_next || driver->out_of_order || bottom_up || shortcut;
  driver->try_all_next = false;
  for (uint32_t i = 0; i < queue.count; i++) {
    Op entry = queue.items[bottom_up ? queue.count - 1 - i : i], op = entry & ~AFTER_REGIONS;
    if (entry == op && !(driver->marks[op] & WAITING)) continue;
    if (!try_all && entry == op && is_cold(driver, op)) {
      driver->marks[op] &= (Marks)~WAITING;
      continue;
    }
    if (must_stop(driver)) break;
    for (driver->rewriter->out_of_turn = false;; op = driver->stack.items[--driver->stack.count]) {
      if (UNLIKELY(shortcut)) before_visit(driver, &turn, entry, op);
      visit(driver, op);
      if (UNLIKELY(shortcut)) after_visit(driver, &turn, shortcut, op);
      if (!driver->stack.count || !driver->rewrites_left) break;
      driver->rewriter->out_of_turn = true;
    }
    driver->looks_back = false;
  }
  driver->stack.count = 0;
  bool changed = driver->rewriter->changes != changes;
  driver->try_all_next |= must_stop(driver) || (changed && driver->out_of_order);
}

static void sweep_in_haste(Arena *arena, void *argument) {
  Driver *driver = argument;
  const Shortcut *shortcut = driver->merges_at_once && !driver->turned ? driver->options->shortcut : NULL;
  driver->loops = loop_index_of(arena, driver->set);
  sweep(driver, driver->turned, shortcut ? shortcut->begin(arena, driver->rewriter, driver->options->state) : NULL);
}

// Returns whether anything changed.
static bool run_sweep(Driver *driver, uint32_t number) {
  uint64_t changes = driver->rewriter->changes;
  driver->turned = driver->has_branches && number % 2 == 0;
  if (UNLIKELY(driver->hurries))
    with_scratch(sweep_in_haste, driver);
  else
    sweep(driver, driver->options->bottom_up, NULL);
  return driver->rewriter->changes != changes;
}

// The walk, which queues the ops

static void walk_region(Driver *driver, const Region *region, Block *home, bool hoisting);

static void walk_regions_of(Driver *driver, Op op, Block *home, bool hoisting) {
  const Body *body = driver->body;
  for (uint32_t i = 0, count = op_region_count(body, op); i < count; i++) {
    const Region *region = op_region(body, op, i);
    if (!region_is_open(body, op, region)) continue;
    Block *inner_home = op_kind(body, op) == OP_UNREGISTERED ? region->first : home;
    walk_region(driver, region, op_has(body, op, RIGID) ? NULL : inner_home, hoisting);
  }
  driver->queue.items[driver->queue.count++] = op | AFTER_REGIONS;
}

// Constants go to `home`, and stay where they are if that is NULL.
static void walk_block(Driver *driver, const Block *block, Block *home, bool hoisting) {
  Body *body = driver->body;
  Marks *marks = driver->marks;
  bool is_alone = body->blocks.count == 2;
  for (Op op = block->first, next; op; op = next) {
    next = op_next(body, op);
    if (value_constant(body, op) && hoisting && home && !constant_pool_add(&driver->pool, body, op, home)) {
      driver->merged = true;
      continue;
    }
    // Nothing but a rewrite takes uses from a constant of a lone block, and that erases it when it dies.
    if (is_alone && value_constant(body, op) && value_uses(body, op)) continue;
    driver->queue.items[driver->queue.count++] = op;
    const OpDetail *detail = op_detail(body, op);
    marks[op] = (marks[op] & WATCHED) | WAITING;
    if (!detail) continue;
    for (uint32_t i = 1; i < detail->result_count; i++) marks[op + i] &= WATCHED;
    if (detail->region_count) walk_regions_of(driver, op, home, hoisting);
  }
}

static void walk_region(Driver *driver, const Region *region, Block *home, bool hoisting) {
  driver->has_branches |= region->first != region->last;
  if (UNLIKELY(driver->hurries) && region_has_loose_blocks(region)) {
    const FlowGraph *graph = flow_graph_of(rewriter_scratch(driver->rewriter), region);
    for (uint32_t i = 0; i < graph->reachable_count; i++) walk_block(driver, graph->order[i]->block, home, hoisting);
    return;
  }
  FOR_EACH_BLOCK (block, region) walk_block(driver, block, home, hoisting);
}

static void walk(Driver *driver, bool hoisting) {
  cover_new_nodes(driver);
  if (driver->queue.capacity < driver->mark_capacity) {
    driver->queue.capacity = driver->mark_capacity;
    driver->queue.items = arena_alloc(driver->arena, 2 * sizeof(Op) * driver->queue.capacity);
  }
  if (hoisting) constant_pool_clear(&driver->pool);
  driver->queue.count = 0;
  driver->merged = driver->has_branches = false;
  for (uint32_t i = 0; i < driver->set.count; i++)
    walk_region(driver, driver->set.regions[i], driver->set.regions[i]->first, hoisting);
}

// Iterations

static bool clean_up(Driver *driver, bool (*step)(Arena *, RegionSet)) {
  rewriter_move_to(driver->rewriter, 0); // empties the scratch arena
  bool changed = step(rewriter_scratch(driver->rewriter), driver->set);
  driver->try_all_next |= changed;
  driver->is_all_live &= !changed;
  return changed;
}

// Returns whether anything changed, apart from the merging and hoisting of constants.
static bool iterate(Driver *driver, bool is_first) {
  driver->rewrites_left = driver->options->max_rewrites;
  walk(driver, true);
  bool changed = is_first && driver->has_branches && clean_up(driver, erase_unreachable_blocks);
  // Hoisting a constant out of a region can enable a pattern on its owner.
  if (!driver->merged && !driver->try_all_next && !driver->has_patterns && !driver->has_rested) return false;
  while (driver->has_rested && driver->warm.count)
    heat_value(driver, driver->warm.items[--driver->warm.count], driver->plan->reach);
  driver->has_rested = false;
  for (uint32_t sweeps = 1; run_sweep(driver, sweeps); sweeps++) {
    changed = true;
    driver->hurries |= sweeps >= MLIR_ITERATIONS;
    // A pattern may read anything, so any change can have enabled one.
    if (must_stop(driver) || !(driver->has_patterns || driver->try_all_next)) break;
    walk(driver, false);
  }
  if (driver->has_branches && changed) clean_up(driver, erase_unreachable_blocks);
  driver->is_all_live &= !changed;
  if ((driver->has_branches || driver->out_of_order) && !driver->options->keep_dead_cycles && !driver->is_all_live) {
    changed |= clean_up(driver, erase_dead_cycles);
    driver->is_all_live = true;
  }
  if (driver->has_branches && driver->options->merge_blocks) {
    changed |= clean_up(driver, merge_identical_blocks);
    changed |= clean_up(driver, drop_uniform_arguments);
  }
  if (driver->options->after_iteration) changed |= clean_up(driver, driver->options->after_iteration);
  return changed;
}

static void drive(Rewriter *rewriter, void *argument) {
  Driver *driver = argument;
  driver->rewriter = rewriter;
  const GreedyOptions *options = driver->options;
  rewriter->facts = options->facts;
  bool needs_rest = true;
  for (int64_t i = 0; i != options->max_iterations && !driver->converged; i++) {
    driver->merges_at_once = options->past_iterations + i >= MLIR_ITERATIONS;
    driver->hurries |= driver->merges_at_once;
    driver->converged = !iterate(driver, i == 0);
    needs_rest |= !driver->converged;
    // The first iteration leaves little but new constants to merge, which the one after the rest does too.
    if ((i && !driver->converged) || !needs_rest || !options->at_rest || must_stop(driver)) continue;
    options->at_rest(options->state, rewriter, &driver->warm);
    driver->has_rested = true;
    driver->converged = driver->is_all_live = needs_rest = false;
  }
}

bool greedy_rewrite(const GreedyPlan *plan, const GreedyOptions *options, Arena *scratch, RegionSet set) {
  Driver driver = {.plan = plan,
                   .options = options,
                   .set = set,
                   .body = set.body,
                   .arena = scratch,
                   .pool = {.arena = scratch},
                   .try_all_next = true};
  with_rewriter(set.body, scratch, options->explainer, drive, &driver);
  return driver.converged;
}
