// Simplifies scf.while. Its `do` region runs only when the condition holds, and takes the values that follow the
// condition in scf.condition: operand i + 1 becomes argument i. One value may be passed several times.
#include "dialect/common/build.h"
#include "dialect/scf/scf.h"
#include "ir/users.h"
#include "rewrite/pattern.h"

static bool assume_condition_in_body(Builder *builder, Op loop) {
  Body *body = builder->body;
  Op test = scf_terminator(body, loop, WHILE_BEFORE);
  Block *after = scf_block(body, loop, WHILE_AFTER);
  Value truth = 0;
  for (uint32_t i = 0; i < after->arguments.count; i++) {
    if (op_operand(body, test, i + 1) != op_operand(body, test, 0) || !value_uses(body, after->arguments.items[i]))
      continue;
    if (!truth) truth = build_bool(builder, true);
    replace_argument(body, after, i, truth);
  }
  return truth != 0;
}

// What scf.condition passes for the value, if that is an argument of `do`; else the value itself.
static Value as_tested(const Body *body, Op loop, Value value) {
  if (!value_is_argument_of(body, value, scf_block(body, loop, WHILE_AFTER))) return value;
  return op_operand(body, scf_terminator(body, loop, WHILE_BEFORE), value_index(body, value) + 1);
}

// Whether `again` compares what `comparison` did: one side as an argument of `do`, and the other as it is.
static bool compares_again(const Body *body, Op loop, Op comparison, Op again) {
  uint32_t passed = 0;
  for (uint32_t side = 0; side < 2; side++) {
    Value value = op_operand(body, again, side);
    if (as_tested(body, loop, value) != op_operand(body, comparison, side)) return false;
    passed += value != op_operand(body, comparison, side);
  }
  return passed == 1;
}

static int64_t predicate_of(const Body *body, Op comparison) {
  return attr_int64(op_property(body, comparison, "predicate"));
}

static bool resolve_repeated_comparison(Builder *builder, Op loop) {
  static const int64_t inverses[] = {
      [CMPI_EQ] = CMPI_NE,   [CMPI_NE] = CMPI_EQ,   [CMPI_SLT] = CMPI_SGE, [CMPI_SLE] = CMPI_SGT,
      [CMPI_SGT] = CMPI_SLE, [CMPI_SGE] = CMPI_SLT, [CMPI_ULT] = CMPI_UGE, [CMPI_ULE] = CMPI_UGT,
      [CMPI_UGT] = CMPI_ULE, [CMPI_UGE] = CMPI_ULT};
  Body *body = builder->body;
  Op test = scf_terminator(body, loop, WHILE_BEFORE), comparison = operand_op(body, test, 0, OP_ARITH_CMPI);
  if (!comparison) return false;
  int64_t holds = predicate_of(body, comparison);
  ValueList arguments = scf_block(body, loop, WHILE_AFTER)->arguments;
  OpList resolved = {0};
  for (uint32_t i = 0; i < arguments.count; i++) {
    Value passed = op_operand(body, test, i + 1);
    if (passed != op_operand(body, comparison, 0) && passed != op_operand(body, comparison, 1)) continue;
    FOR_EACH_USE (use, body, arguments.items[i]) {
      if (op_kind(body, use.user) == OP_ARITH_CMPI && compares_again(body, loop, comparison, use.user) &&
          (predicate_of(body, use.user) == holds || predicate_of(body, use.user) == inverses[holds]))
        VEC_PUSH(builder->scratch, resolved, use.user);
    }
  }
  // MLIR makes the constants from the last use to the first.
  for (uint32_t i = resolved.count; i-- > 0;)
    replace_with_value(body, resolved.items[i], build_bool(builder, predicate_of(body, resolved.items[i]) == holds));
  return resolved.count != 0;
}

// An scf.while that takes over the regions of `loop`, and has the results that scf.condition now passes.
static Op rebuild_while(Builder *builder, Op loop) {
  OpParts parts = op_parts(builder, loop);
  Op test = scf_terminator(builder->body, loop, WHILE_BEFORE);
  parts.types = values_types(builder, op_group_operands(builder, test, "values"));
  parts.attributes = NULL;
  return build_op(builder, OP_SCF_WHILE, &parts);
}

// Whether scf.condition passes each carried value once, but in another order.
static bool passes_permutation(Builder *builder, const Block *before, const Value *passed) {
  const Body *body = builder->body;
  bool *seen = ARENA_NEW(builder->scratch, bool, before->arguments.count), moved = false;
  for (uint32_t i = 0; i < before->arguments.count; i++) {
    if (!value_is_argument_of(body, passed[i], before)) return false;
    uint32_t index = value_index(body, passed[i]);
    if (seen[index]) return false;
    seen[index] = true;
    moved |= index != i;
  }
  return moved;
}

static bool align_passed_values(Builder *builder, Op loop) {
  Body *body = builder->body;
  Block *before = scf_block(body, loop, WHILE_BEFORE), *after = scf_block(body, loop, WHILE_AFTER);
  uint32_t count = before->arguments.count;
  if (count != after->arguments.count) return false;
  const Value *passed = op_group_operands(builder, before->last, "values").items;
  if (!passes_permutation(builder, before, passed)) return false;

  Value *old = arena_copy(builder->scratch, after->arguments.items, count * sizeof(Value));
  for (uint32_t i = 0; i < count; i++) {
    op_set_operand(body, before->last, i + 1, before->arguments.items[i]);
    value_replace(body, old[i],
                  block_renew_argument(body, after, value_index(body, passed[i]), value_type(body, old[i])));
  }
  Op aligned = rebuild_while(builder, loop);
  ValueList results = op_results(builder, loop);
  for (uint32_t i = 0; i < count; i++) results.items[i] = op_result(aligned, value_index(body, passed[i]));
  return replace_op(body, loop, results);
}

// Makes `region`, which is about to move into `do`, take what it uses of the first region as further arguments.
static void pass_captured_values(Builder *builder, Op loop, const Region *region, ValueList *passed) {
  Body *body = builder->body;
  Arena *scratch = builder->scratch;
  Block *before = scf_block(body, loop, WHILE_BEFORE), *after = scf_block(body, loop, WHILE_AFTER);
  NumberTable arguments = {0};
  FOR_EACH_NESTED_OP (user, region) {
    for (uint32_t i = 0; i < op_operand_count(body, user); i++) {
      Value value = op_operand(body, user, i);
      if (value_block(body, value) != before) continue;
      TableValue *argument = number_table_slot(scratch, &arguments, value);
      if (!argument->number) {
        argument->number = block_add_argument(body, after, value_type(body, value), op_position(body, loop));
        VEC_PUSH(scratch, *passed, value);
      }
      op_set_operand(body, user, i, (Value)argument->number);
    }
  }
}

static bool move_trailing_if_into_body(Builder *builder, Op loop) {
  Body *body = builder->body;
  Op test = scf_terminator(body, loop, WHILE_BEFORE), branch = op_previous(body, test);
  if (!branch || op_kind(body, branch) != OP_SCF_IF || op_operand(body, branch, 0) != op_operand(body, test, 0) ||
      !block_is_trivial(scf_block(body, branch, IF_ELSE)))
    return false;
  Block *then = scf_block(body, branch, IF_THEN), *after = scf_block(body, loop, WHILE_AFTER);
  // What it captures would become block arguments, which are no affine dimensions or symbols.
  FOR_EACH_NESTED_OP (inner, then->region)
    if (op_has(body, inner, AFFINE)) return false;
  ValueList operands = op_operands(builder, test);
  uint32_t count = operands.count;
  pass_captured_values(builder, loop, then->region, &operands);
  for (uint32_t i = 1; i < count; i++) {
    if (value_op(body, operands.items[i]) != branch) continue;
    uint32_t index = value_index(body, operands.items[i]);
    replace_argument(body, after, i - 1, op_operand(body, then->last, index));
    operands.items[i] = op_operand(body, scf_terminator(body, branch, IF_ELSE), index);
  }
  op_set_operands(body, test, operands.items, operands.count);
  Builder start = builder_at_start(builder, after);
  inline_block(&start, then, NO_VALUES);
  op_erase(body, branch);
  return replace_with_op(body, loop, rebuild_while(builder, loop));
}

const Pattern scf_while_patterns[] = {
    PATTERN(OP_SCF_WHILE, "assume_condition_in_body", assume_condition_in_body),
    PATTERN(OP_SCF_WHILE, "resolve_repeated_comparison", resolve_repeated_comparison),
    PATTERN(OP_SCF_WHILE, "align_passed_values", align_passed_values),
    PATTERN(OP_SCF_WHILE, "move_trailing_if_into_body", move_trailing_if_into_body),
    {0},
};
