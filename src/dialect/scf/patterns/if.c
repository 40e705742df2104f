// Simplifies scf.if. Branching on poison is undefined, so no rewrite branches on a value where the program did not.
#include "dialect/scf/patterns/edit.h"

// How far the proof that a condition is not poison looks through ops.
enum { POISON_DEPTH = 4 };

// x, if the value is `xori x, true`; else 0.
static Value negated(const Body *body, Value value) {
  int64_t bit;
  Op flip = producer_of_kind(body, value, OP_ARITH_XORI);
  return flip && known_integer(body, op_operand(body, flip, 1), &bit) && bit ? op_operand(body, flip, 0) : 0;
}

static Value yielded(const Body *body, Op op, uint32_t arm, uint32_t index) {
  return op_operand(body, scf_terminator(body, op, arm), index);
}

// An scf.if that takes over the regions of `op`, and has the results that they now yield.
static Op create_if(Rewriter *rewriter, Op op, Value condition) {
  const Body *body = rewriter_body(rewriter);
  Op yield = scf_terminator(body, op, IF_THEN);
  uint32_t count = op_operand_count(body, yield);
  Type *types = ARENA_NEW(rewriter_scratch(rewriter), Type, count);
  for (uint32_t i = 0; i < count; i++) types[i] = op_operand_type(body, yield, i);
  Region *regions[] = {op_region(body, op, IF_THEN), op_region(body, op, IF_ELSE)};
  OpSpec spec = {.kind = OP_SCF_IF,
                 .operands = &condition,
                 .operand_count = 1,
                 .result_types = types,
                 .result_count = count,
                 .regions = regions,
                 .region_count = 2};
  return rewriter_create(rewriter, &spec);
}

static Value select_yielded(Rewriter *rewriter, Op op, uint32_t index) {
  const Body *body = rewriter_body(rewriter);
  Value operands[] = {op_operand(body, op, 0), yielded(body, op, IF_THEN, index), yielded(body, op, IF_ELSE, index)};
  if (operands[1] == operands[2]) return operands[1];
  return create_value(rewriter, OP_ARITH_SELECT, op_result_type(body, op, index), operands, 3);
}

static bool swap_negated_arms(Rewriter *rewriter, Op op) {
  Body *body = rewriter_body(rewriter);
  Value condition = negated(body, op_operand(body, op, 0));
  Block *then = scf_block(body, op, IF_THEN), *otherwise = scf_block(body, op, IF_ELSE);
  if (!condition || !otherwise) return false;
  block_unlink(then);
  block_unlink(otherwise);
  block_insert(otherwise, op_region(body, op, IF_THEN), NULL);
  block_insert(then, op_region(body, op, IF_ELSE), NULL);
  change_operands(rewriter, op, &condition, 1);
  rewriter_changed(rewriter, op);
  return true;
}

static bool inline_taken_arm(Rewriter *rewriter, Op op) {
  const Body *body = rewriter_body(rewriter);
  int64_t taken;
  if (!known_integer(body, op_operand(body, op, 0), &taken)) return false;
  const Block *block = scf_block(body, op, taken ? IF_THEN : IF_ELSE);
  if (block)
    scf_replace_with_block(rewriter, op, block, NULL);
  else
    rewriter_erase(rewriter, op);
  return true;
}

static bool assume_in_arm(Rewriter *rewriter, Op op, uint32_t arm) {
  Body *body = rewriter_body(rewriter);
  Value condition = op_operand(body, op, 0), known = 0;
  FOR_EACH_NESTED_OP (user, op_region(body, op, arm)) {
    for (uint32_t i = 0; i < op_operand_count(body, user); i++) {
      if (op_operand(body, user, i) != condition) continue;
      if (!known) known = create_integer(rewriter, body->context->bool_type, arm == IF_THEN);
      op_set_operand(body, user, i, known);
    }
  }
  return known != 0;
}

static bool assume_condition_in_arms(Rewriter *rewriter, Op op) {
  const Body *body = rewriter_body(rewriter);
  Value condition = op_operand(body, op, 0);
  if (value_constant(body, condition) || value_uses(body, condition) == 1) return false;
  bool in_else = assume_in_arm(rewriter, op, IF_ELSE), in_then = assume_in_arm(rewriter, op, IF_THEN);
  if (in_else || in_then) rewriter_changed(rewriter, op);
  return in_else || in_then;
}

static bool select_outer_yields(Rewriter *rewriter, Op op) {
  const Body *body = rewriter_body(rewriter);
  uint32_t count = op_result_count(body, op), kept = 0;
  if (!count) return false;
  Value *results = ARENA_NEW(rewriter_scratch(rewriter), Value, count);
  Value *then = operands_from(rewriter, scf_terminator(body, op, IF_THEN), 0);
  Value *otherwise = operands_from(rewriter, scf_terminator(body, op, IF_ELSE), 0);
  for (uint32_t i = 0; i < count; i++) {
    if (is_defined_in(body, then[i], op) || is_defined_in(body, otherwise[i], op)) {
      then[kept] = then[i];
      otherwise[kept++] = otherwise[i];
    } else {
      results[i] = select_yielded(rewriter, op, i);
    }
  }
  if (kept == count) return false;
  change_operands(rewriter, scf_terminator(body, op, IF_THEN), then, kept);
  change_operands(rewriter, scf_terminator(body, op, IF_ELSE), otherwise, kept);
  Op rest = create_if(rewriter, op, op_operand(body, op, 0));
  for (uint32_t i = 0, next = 0; i < count; i++)
    if (!results[i]) results[i] = op_result(rest, next++);
  rewriter_replace(rewriter, op, results);
  return true;
}

static bool drop_empty_else(Rewriter *rewriter, Op op) {
  const Body *body = rewriter_body(rewriter);
  Block *otherwise = scf_block(body, op, IF_ELSE);
  if (op_result_count(body, op) || !otherwise || !does_nothing(otherwise)) return false;
  block_erase(otherwise);
  rewriter_changed(rewriter, op);
  return true;
}

// Nested ifs

// Whether the op gives poison exactly when an operand is poison.
static bool only_passes_poison_on(const Body *body, Op op) {
  switch (op_kind(body, op)) {
  case OP_ARITH_CMPI: return true;
  case OP_ARITH_ANDI:
  case OP_ARITH_ORI:
  case OP_ARITH_XORI:
  case OP_ARITH_ADDI:
  case OP_ARITH_SUBI:
  case OP_ARITH_MULI:
  case OP_ARITH_EXTSI:
  case OP_ARITH_EXTUI:
  case OP_ARITH_TRUNCI:
  case OP_ARITH_INDEX_CAST: return !op_flags(body, op);
  default: return false;
  }
}

static bool would_poison(const Body *body, Value value, Value dependent, unsigned depth) {
  if (value == dependent) return true;
  if (!depth || !only_passes_poison_on(body, dependent)) return false;
  for (uint32_t i = 0; i < op_operand_count(body, dependent); i++)
    if (would_poison(body, value, op_operand(body, dependent, i), depth - 1)) return true;
  return false;
}

static bool is_induction_variable(const Body *body, Value value) {
  if (value_op(body, value) || value_index(body, value) != 0) return false;
  const Region *region = value_block(body, value)->region;
  return region->owner && op_kind(region->owner_body, region->owner) == OP_SCF_FOR;
}

// Given that `tested` is not poison.
static bool cannot_be_poison(const Body *body, Value value, Value tested, unsigned depth) {
  if (op_kind(body, value) == OP_ARITH_CONSTANT || is_induction_variable(body, value) ||
      would_poison(body, value, tested, POISON_DEPTH))
    return true;
  if (!depth || !only_passes_poison_on(body, value)) return false;
  for (uint32_t i = 0; i < op_operand_count(body, value); i++)
    if (!cannot_be_poison(body, op_operand(body, value, i), tested, depth - 1)) return false;
  return true;
}

// Whether each result of `inner` that `outer` yields is the same whichever of the two conditions fails.
static bool else_arms_agree(const Body *body, Op outer, Op inner) {
  for (uint32_t i = 0; i < op_result_count(body, outer); i++) {
    Value value = yielded(body, outer, IF_THEN, i);
    if (value_op(body, value) == inner &&
        yielded(body, inner, IF_ELSE, value_index(body, value)) != yielded(body, outer, IF_ELSE, i))
      return false;
  }
  return true;
}

static bool join_nested_ifs(Rewriter *rewriter, Op outer) {
  Body *body = rewriter_body(rewriter);
  const Block *then = scf_block(body, outer, IF_THEN);
  Op inner = then->first;
  if (op_kind(body, inner) != OP_SCF_IF || op_next(body, inner) != then->last ||
      !does_nothing(scf_block(body, outer, IF_ELSE)) || !does_nothing(scf_block(body, inner, IF_ELSE)))
    return false;
  Value conditions[] = {op_operand(body, outer, 0), op_operand(body, inner, 0)};
  if (!else_arms_agree(body, outer, inner) || !cannot_be_poison(body, conditions[1], conditions[0], POISON_DEPTH))
    return false;

  Value both = create_value(rewriter, OP_ARITH_ANDI, body->context->bool_type, conditions, 2);
  uint32_t count = op_result_count(body, outer);
  Value *results = ARENA_NEW(rewriter_scratch(rewriter), Value, count);
  for (uint32_t i = 0; i < count; i++)
    if (value_op(body, yielded(body, outer, IF_THEN, i)) != inner) results[i] = select_yielded(rewriter, outer, i);
  scf_replace_with_block(rewriter, inner, scf_block(body, inner, IF_THEN), NULL);
  Op joined = create_if(rewriter, outer, both);
  for (uint32_t i = 0; i < count; i++)
    if (!results[i]) results[i] = op_result(joined, i);
  rewriter_replace(rewriter, outer, results);
  return true;
}

// Adjacent ifs

// A run of ifs that is being merged into its first.
typedef struct {
  Body *body;
  Arena *arena;
  Op first;
  OpList members;
  NumberTable positions; // for a result of a member, one more than its place among the yields
  ValueList yields[2];
} IfRun;

// Whether `op` is an scf.if on the condition or, as `opposite` then says, on its negation.
static bool tests_condition(const Body *body, Op op, Value condition, bool *opposite) {
  if (!op || op_kind(body, op) != OP_SCF_IF) return false;
  Value own = op_operand(body, op, 0);
  *opposite = own != condition;
  return own == condition || negated(body, own) == condition || negated(body, condition) == own;
}

static void use_earlier_yields(const IfRun *run, const Region *region, uint32_t arm) {
  FOR_EACH_NESTED_OP (user, region) {
    for (uint32_t i = 0; i < op_operand_count(run->body, user); i++) {
      uint64_t position = number_table_get(&run->positions, op_operand(run->body, user, i)).number;
      if (position) op_set_operand(run->body, user, i, run->yields[arm].items[position - 1]);
    }
  }
}

static void append_arm(IfRun *run, Region *region, uint32_t arm) {
  Body *body = run->body;
  const Block *block = region->first;
  if (!block) return;
  if (run->positions.count) use_earlier_yields(run, region, arm);
  for (uint32_t i = 0; i < op_operand_count(body, block->last); i++)
    VEC_PUSH(run->arena, run->yields[arm], op_operand(body, block->last, i));
  Region *target = op_region(body, run->first, arm);
  if (!target->first)
    region_splice(target, NULL, region);
  else if (target != region)
    move_contents(body, block, target->first->last);
}

static void append_if(IfRun *run, Op op, bool opposite) {
  uint32_t position = run->yields[IF_THEN].count;
  append_arm(run, op_region(run->body, op, opposite ? IF_ELSE : IF_THEN), IF_THEN);
  append_arm(run, op_region(run->body, op, opposite ? IF_THEN : IF_ELSE), IF_ELSE);
  for (uint32_t i = 0; i < op_result_count(run->body, op); i++)
    number_table_slot(run->arena, &run->positions, op_result(op, i))->number = ++position;
  VEC_PUSH(run->arena, run->members, op);
}

// The whole run goes at once, from its first op: merging it pair by pair would take quadratic time.
static bool merge_adjacent_ifs(Rewriter *rewriter, Op first) {
  Body *body = rewriter_body(rewriter);
  Value condition = op_operand(body, first, 0);
  bool opposite;
  if (rewriter_is_out_of_turn(rewriter) || !tests_condition(body, op_next(body, first), condition, &opposite))
    return false;
  IfRun run = {.body = body, .arena = rewriter_scratch(rewriter), .first = first};
  for (Op op = first; tests_condition(body, op, condition, &opposite); op = op_next(body, op))
    append_if(&run, op, opposite);
  for (uint32_t arm = IF_THEN; run.positions.count && arm <= IF_ELSE; arm++)
    change_operands(rewriter, scf_terminator(body, first, arm), run.yields[arm].items, run.yields[arm].count);
  Op merged = create_if(rewriter, first, condition);
  for (uint32_t i = 0, position = 0; i < run.members.count; i++) {
    uint32_t count = op_result_count(body, run.members.items[i]);
    replace_with_results(rewriter, run.members.items[i], merged, position);
    position += count;
  }
  return true;
}

const Pattern scf_if_patterns[] = {
    {OP_SCF_IF, "swap_negated_arms", swap_negated_arms},
    {OP_SCF_IF, "join_nested_ifs", join_nested_ifs},
    {OP_SCF_IF, "assume_condition_in_arms", assume_condition_in_arms},
    {OP_SCF_IF, "select_outer_yields", select_outer_yields},
    {OP_SCF_IF, "drop_empty_else", drop_empty_else},
    {OP_SCF_IF, "inline_taken_arm", inline_taken_arm},
    {OP_SCF_IF, "merge_adjacent_ifs", merge_adjacent_ifs},
    {0},
};
