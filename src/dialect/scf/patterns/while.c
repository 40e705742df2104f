// Simplifies scf.while. Its `do` region runs only when the condition holds, and takes the values that follow the
// condition in scf.condition: operand i + 1 becomes argument i. One value may be passed several times.
#include "dialect/affine/affine.h"
#include "dialect/scf/patterns/edit.h"

static bool assume_condition_in_body(Rewriter *rewriter, Op loop) {
  Body *body = rewriter_body(rewriter);
  Op test = scf_terminator(body, loop, WHILE_BEFORE);
  Block *after = scf_block(body, loop, WHILE_AFTER);
  Value truth = 0;
  for (uint32_t i = 0; i < after->arguments.count; i++) {
    if (op_operand(body, test, i + 1) != op_operand(body, test, 0) || !value_uses(body, after->arguments.items[i]))
      continue;
    if (!truth) truth = create_integer(rewriter, body->context->bool_type, 1);
    scf_replace_argument(body, after, i, truth);
  }
  if (truth) rewriter_changed(rewriter, loop);
  return truth != 0;
}

// What scf.condition passes for the value, if that is an argument of `do`; else the value itself.
static Value as_tested(const Body *body, Op loop, Value value) {
  if (value_op(body, value) || value_block(body, value) != scf_block(body, loop, WHILE_AFTER)) return value;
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

static bool resolve_repeated_comparison(Rewriter *rewriter, Op loop) {
  static const int64_t inverses[] = {
      [CMPI_EQ] = CMPI_NE,   [CMPI_NE] = CMPI_EQ,   [CMPI_SLT] = CMPI_SGE, [CMPI_SLE] = CMPI_SGT,
      [CMPI_SGT] = CMPI_SLE, [CMPI_SGE] = CMPI_SLT, [CMPI_ULT] = CMPI_UGE, [CMPI_ULE] = CMPI_UGT,
      [CMPI_UGT] = CMPI_ULE, [CMPI_UGE] = CMPI_ULT};
  const Body *body = rewriter_body(rewriter);
  Op comparison = producer_of_kind(body, op_operand(body, scf_terminator(body, loop, WHILE_BEFORE), 0), OP_ARITH_CMPI);
  if (!comparison) return false;
  int64_t holds = predicate_of(body, comparison);
  OpList resolved = {0};
  FOR_EACH_NESTED_OP (op, op_region(body, loop, WHILE_AFTER)) {
    if (op_kind(body, op) == OP_ARITH_CMPI && compares_again(body, loop, comparison, op) &&
        (predicate_of(body, op) == holds || predicate_of(body, op) == inverses[holds]))
      VEC_PUSH(rewriter_scratch(rewriter), resolved, op);
  }
  // MLIR makes the constants from the last use to the first.
  for (uint32_t i = resolved.count; i-- > 0;) {
    Value known = create_integer(rewriter, body->context->bool_type, predicate_of(body, resolved.items[i]) == holds);
    rewriter_replace(rewriter, resolved.items[i], &known);
  }
  return resolved.count != 0;
}

// An scf.while that takes over the regions of `loop`, and has the results that scf.condition now passes.
static Op create_while(Rewriter *rewriter, Op loop) {
  const Body *body = rewriter_body(rewriter);
  OpSpec spec = op_spec(body, loop, rewriter_scratch(rewriter));
  Op test = scf_terminator(body, loop, WHILE_BEFORE);
  spec.result_count = op_operand_count(body, test) - 1;
  Type *types = ARENA_NEW(rewriter_scratch(rewriter), Type, spec.result_count);
  for (uint32_t i = 0; i < spec.result_count; i++) types[i] = op_operand_type(body, test, i + 1);
  spec.result_types = types;
  spec.attributes = NULL;
  return rewriter_create(rewriter, &spec);
}

// Whether scf.condition passes each carried value once, but in another order.
static bool passes_permutation(Rewriter *rewriter, const Block *before, const Value *passed) {
  const Body *body = rewriter_body(rewriter);
  bool *seen = ARENA_NEW(rewriter_scratch(rewriter), bool, before->arguments.count), moved = false;
  for (uint32_t i = 0; i < before->arguments.count; i++) {
    if (value_op(body, passed[i]) || value_block(body, passed[i]) != before) return false;
    uint32_t index = value_index(body, passed[i]);
    if (seen[index]) return false;
    seen[index] = true;
    moved |= index != i;
  }
  return moved;
}

static bool align_passed_values(Rewriter *rewriter, Op loop) {
  Body *body = rewriter_body(rewriter);
  Block *before = scf_block(body, loop, WHILE_BEFORE), *after = scf_block(body, loop, WHILE_AFTER);
  uint32_t count = before->arguments.count;
  if (count != after->arguments.count) return false;
  const Value *passed = operands_from(rewriter, before->last, 1);
  if (!passes_permutation(rewriter, before, passed)) return false;

  Value *old = arena_copy(rewriter_scratch(rewriter), after->arguments.items, count * sizeof(Value));
  for (uint32_t i = 0; i < count; i++) {
    op_set_operand(body, before->last, i + 1, before->arguments.items[i]);
    value_replace(body, old[i],
                  block_renew_argument(body, after, value_index(body, passed[i]), value_type(body, old[i])));
  }
  Op aligned = create_while(rewriter, loop);
  Value *results = ARENA_NEW(rewriter_scratch(rewriter), Value, count);
  for (uint32_t i = 0; i < count; i++) results[i] = op_result(aligned, value_index(body, passed[i]));
  rewriter_replace(rewriter, loop, results);
  return true;
}

// Makes `region`, which is about to move into `do`, take what it uses of the first region as further arguments.
static void pass_captured_values(Rewriter *rewriter, Op loop, const Region *region, ValueList *passed) {
  Body *body = rewriter_body(rewriter);
  Arena *scratch = rewriter_scratch(rewriter);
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

static bool move_trailing_if_into_body(Rewriter *rewriter, Op loop) {
  Body *body = rewriter_body(rewriter);
  Op test = scf_terminator(body, loop, WHILE_BEFORE), branch = op_previous(body, test);
  if (!branch || op_kind(body, branch) != OP_SCF_IF || op_operand(body, branch, 0) != op_operand(body, test, 0) ||
      !does_nothing(scf_block(body, branch, IF_ELSE)))
    return false;
  Block *then = scf_block(body, branch, IF_THEN), *after = scf_block(body, loop, WHILE_AFTER);
  // What it captures would become block arguments, which are no affine dimensions or symbols.
  FOR_EACH_NESTED_OP (inner, then->region)
    if (op_has(body, inner, AFFINE)) return false;
  uint32_t count = op_operand_count(body, test);
  ValueList operands = {operands_from(rewriter, test, 0), count, count};
  pass_captured_values(rewriter, loop, then->region, &operands);
  for (uint32_t i = 1; i < count; i++) {
    if (value_op(body, operands.items[i]) != branch) continue;
    uint32_t index = value_index(body, operands.items[i]);
    scf_replace_argument(body, after, i - 1, op_operand(body, then->last, index));
    operands.items[i] = op_operand(body, scf_terminator(body, branch, IF_ELSE), index);
  }
  op_set_operands(body, test, operands.items, operands.count);
  move_contents(body, then, after->first);
  rewriter_erase(rewriter, branch);
  replace_with_results(rewriter, loop, create_while(rewriter, loop), 0);
  return true;
}

const Pattern scf_while_patterns[] = {
    {OP_SCF_WHILE, "assume_condition_in_body", assume_condition_in_body},
    {OP_SCF_WHILE, "resolve_repeated_comparison", resolve_repeated_comparison},
    {OP_SCF_WHILE, "align_passed_values", align_passed_values},
    {OP_SCF_WHILE, "move_trailing_if_into_body", move_trailing_if_into_body},
    {0},
};
