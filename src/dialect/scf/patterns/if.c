// Simplifies scf.if. Branching on poison is undefined, so no rewrite branches on a value where the program did not.
#include "dialect/common/build.h"
#include "dialect/scf/scf.h"
#include "ir/users.h"
#include "rewrite/pattern.h"

// How far the proof that a condition is not poison looks through ops.
enum { POISON_DEPTH = 4 };

// x, if the value is `xori x, true`; else 0.
static Value negated(const Body *body, Value value) {
  Op flip = defining_op(body, value, OP_ARITH_XORI);
  return flip && value_is_integer(body, op_operand(body, flip, 1), 1) ? op_operand(body, flip, 0) : 0;
}

static Value yielded(const Body *body, Op op, uint32_t arm, uint32_t index) {
  return op_operand(body, scf_terminator(body, op, arm), index);
}

// An scf.if that takes over the regions of `op`, and has the results that they now yield.
static Op rebuild_if(Builder *builder, Op op, Value condition) {
  const Body *body = builder->body;
  return BUILD(builder, OP_SCF_IF, .operands = {VALUES(condition)},
               .types = values_types(builder, op_operands(builder, scf_terminator(body, op, IF_THEN))),
               .regions = REGIONS(op_region(body, op, IF_THEN), op_region(body, op, IF_ELSE)));
}

static Value select_yielded(Builder *builder, Op op, uint32_t index) {
  const Body *body = builder->body;
  Value then = yielded(body, op, IF_THEN, index), otherwise = yielded(body, op, IF_ELSE, index);
  return then == otherwise ? then : BUILD_VALUE(builder, OP_ARITH_SELECT, op_operand(body, op, 0), then, otherwise);
}

static bool swap_negated_arms(Builder *builder, Op op) {
  Body *body = builder->body;
  Value condition = negated(body, op_operand(body, op, 0));
  Block *then = scf_block(body, op, IF_THEN), *otherwise = scf_block(body, op, IF_ELSE);
  if (!condition || !otherwise) return false;
  block_unlink(then);
  block_unlink(otherwise);
  block_insert(otherwise, op_region(body, op, IF_THEN), NULL);
  block_insert(then, op_region(body, op, IF_ELSE), NULL);
  op_set_operand(body, op, 0, condition);
  return true;
}

static bool inline_taken_arm(Builder *builder, Op op) {
  Body *body = builder->body;
  int64_t taken;
  if (!value_integer(body, op_operand(body, op, 0), &taken)) return false;
  const Block *block = scf_block(body, op, taken ? IF_THEN : IF_ELSE);
  return block ? replace_with_block(builder, op, block, NO_VALUES) : replace_op(body, op, NO_VALUES);
}

static bool assume_in_arm(Builder *builder, Op op, uint32_t arm) {
  Body *body = builder->body;
  if (!scf_block(body, op, arm)) return false;
  UseSiteList uses = value_uses_in(builder->scratch, body, op_operand(body, op, 0), scf_block(body, op, arm));
  Value known = uses.count ? build_bool(builder, arm == IF_THEN) : 0;
  for (uint32_t i = 0; i < uses.count; i++) op_set_operand(body, uses.items[i].user, uses.items[i].index, known);
  return known != 0;
}

static bool assume_condition_in_arms(Builder *builder, Op op) {
  Value condition = op_operand(builder->body, op, 0);
  if (value_constant(builder->body, condition) || value_uses(builder->body, condition) == 1) return false;
  bool in_else = assume_in_arm(builder, op, IF_ELSE);
  return assume_in_arm(builder, op, IF_THEN) || in_else;
}

static bool select_outer_yields(Builder *builder, Op op) {
  Body *body = builder->body;
  ValueList results = op_results(builder, op);
  bool *selected = ARENA_NEW(builder->scratch, bool, results.count);
  for (uint32_t i = 0; i < results.count; i++) {
    selected[i] = !value_is_defined_in(body, yielded(body, op, IF_THEN, i), op) &&
                  !value_is_defined_in(body, yielded(body, op, IF_ELSE, i), op);
    if (selected[i]) results.items[i] = select_yielded(builder, op, i);
  }
  if (!memchr(selected, true, results.count)) return false;
  for (uint32_t arm = IF_THEN; arm <= IF_ELSE; arm++) drop_operands(builder, scf_terminator(body, op, arm), selected);
  Op rest = rebuild_if(builder, op, op_operand(body, op, 0));
  for (uint32_t i = 0, next = 0; i < results.count; i++)
    if (!selected[i]) results.items[i] = op_result(rest, next++);
  replace_op(body, op, results);
  return true;
}

static bool drop_empty_else(Builder *builder, Op op) {
  Block *otherwise = scf_block(builder->body, op, IF_ELSE);
  if (op_result_count(builder->body, op) || !otherwise || !block_is_trivial(otherwise)) return false;
  block_erase(otherwise);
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

static bool join_nested_ifs(Builder *builder, Op outer) {
  Body *body = builder->body;
  const Block *then = scf_block(body, outer, IF_THEN);
  Op inner = then->first;
  if (op_kind(body, inner) != OP_SCF_IF || op_next(body, inner) != then->last ||
      !block_is_trivial(scf_block(body, outer, IF_ELSE)) || !block_is_trivial(scf_block(body, inner, IF_ELSE)))
    return false;
  Value conditions[] = {op_operand(body, outer, 0), op_operand(body, inner, 0)};
  if (!else_arms_agree(body, outer, inner) || !cannot_be_poison(body, conditions[1], conditions[0], POISON_DEPTH))
    return false;

  Value both = BUILD_VALUE(builder, OP_ARITH_ANDI, conditions[0], conditions[1]);
  ValueList results = op_results(builder, outer);
  for (uint32_t i = 0; i < results.count; i++)
    results.items[i] =
        value_op(body, yielded(body, outer, IF_THEN, i)) == inner ? 0 : select_yielded(builder, outer, i);
  replace_with_block(builder, inner, scf_block(body, inner, IF_THEN), NO_VALUES);
  Op joined = rebuild_if(builder, outer, both);
  for (uint32_t i = 0; i < results.count; i++)
    if (!results.items[i]) results.items[i] = op_result(joined, i);
  replace_op(body, outer, results);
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
  if (!target->first) {
    region_splice(target, NULL, region);
  } else if (target != region) {
    Builder end = builder_before(body, run->arena, target->first->last);
    inline_block(&end, block, NO_VALUES);
  }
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
static bool merge_adjacent_ifs(Builder *builder, Op first) {
  Body *body = builder->body;
  Value condition = op_operand(body, first, 0);
  bool opposite;
  if (!tests_condition(body, op_next(body, first), condition, &opposite)) return false;
  IfRun run = {.body = body, .arena = builder->scratch, .first = first};
  for (Op op = first; tests_condition(body, op, condition, &opposite); op = op_next(body, op))
    append_if(&run, op, opposite);
  for (uint32_t arm = IF_THEN; run.positions.count && arm <= IF_ELSE; arm++)
    op_set_operands(body, scf_terminator(body, first, arm), run.yields[arm].items, run.yields[arm].count);
  ValueList results = op_results(builder, rebuild_if(builder, first, condition));
  for (uint32_t i = 0, position = 0; i < run.members.count; i++) {
    uint32_t count = op_result_count(body, run.members.items[i]);
    replace_op(body, run.members.items[i], values_in(results, (Range){position, count}));
    position += count;
  }
  return true;
}

const Pattern scf_if_patterns[] = {
    PATTERN(OP_SCF_IF, "swap_negated_arms", swap_negated_arms),
    PATTERN(OP_SCF_IF, "join_nested_ifs", join_nested_ifs, LOOKS_FAR),
    PATTERN(OP_SCF_IF, "assume_condition_in_arms", assume_condition_in_arms),
    PATTERN(OP_SCF_IF, "select_outer_yields", select_outer_yields),
    PATTERN(OP_SCF_IF, "drop_empty_else", drop_empty_else),
    PATTERN(OP_SCF_IF, "inline_taken_arm", inline_taken_arm),
    PATTERN(OP_SCF_IF, "merge_adjacent_ifs", merge_adjacent_ifs, COVERS_RUN),
    {0},
};
