// Simplifies scf.for. A loop whose step is not positive is left alone, unless its bounds let it run no trip.
#include "dialect/scf/patterns/edit.h"

static bool only_yields_outer_values(const Body *body, Op loop) {
  const Block *block = scf_block(body, loop, 0);
  for (uint32_t i = 0; i < op_result_count(body, loop); i++)
    if (is_defined_in(body, op_operand(body, block->last, i), loop)) return false;
  return does_nothing(block);
}

static bool remove_trivial_loop(Rewriter *rewriter, Op loop) {
  const Body *body = rewriter_body(rewriter);
  Bound bounds[LOOP_BOUNDS];
  for (uint32_t i = 0; i < LOOP_BOUNDS; i++) bounds[i] = (Bound){.value = op_operand(body, loop, i)};
  Trips trips = count_trips(body, bounds, op_operand_type(body, loop, FOR_LOWER), for_is_unsigned(body, loop));
  if (trips == TRIPS_UNKNOWN || (trips == TRIPS_SEVERAL && !only_yields_outer_values(body, loop))) return false;
  Value *arguments = operands_from(rewriter, loop, FOR_FIRST_INIT - 1);
  arguments[0] = bounds[LOOP_LOWER].value;
  if (trips == TRIPS_NONE)
    rewriter_replace(rewriter, loop, arguments + 1);
  else
    scf_replace_with_block(rewriter, loop, scf_block(body, loop, 0), arguments);
  return true;
}

// What a tensor.cast hides some sizes of; 0 if the value is not such a cast.
static Value before_size_loss(const Body *body, Value value) {
  if (!producer_of_kind(body, value, OP_TENSOR_CAST)) return 0;
  Type from = op_operand_type(body, value, 0), to = value_type(body, value);
  if (from == to || type_rank(from) == UNRANKED || type_rank(from) != type_rank(to) ||
      tensor_encoding(from) != tensor_encoding(to))
    return 0;
  for (int64_t i = 0; i < type_rank(from); i++)
    if (type_sizes(from)[i] == DYNAMIC && type_sizes(to)[i] != DYNAMIC) return 0;
  return op_operand(body, value, 0);
}

static void carry_uncast(Rewriter *rewriter, Op loop, uint32_t index, Value init, Value next) {
  Body *body = rewriter_body(rewriter);
  Block *block = scf_block(body, loop, 0);
  Type vague = op_result_type(body, loop, index), precise = value_type(body, init);
  Value old = for_carried(body, loop, index), carried = block_renew_argument(body, block, index + 1, precise);
  Op cast = create_value(rewriter, OP_TENSOR_CAST, vague, &carried, 1);
  op_unlink(body, cast);
  op_insert(body, cast, block, block->first);
  value_replace(body, old, cast);
  rewriter_release_operands(rewriter, block->last);
  op_set_operand(body, block->last, index, next);

  OpSpec spec = op_spec(body, loop, rewriter_scratch(rewriter));
  ((Value *)spec.operands)[FOR_FIRST_INIT + index] = init;
  ((Type *)spec.result_types)[index] = precise;
  Op changed = rewriter_create(rewriter, &spec);
  Value result = op_result(changed, index);
  value_replace(body, op_result(loop, index), create_value(rewriter, OP_TENSOR_CAST, vague, &result, 1));
  replace_with_results(rewriter, loop, changed, 0);
}

// A trip may change a tensor's sizes, so the yielded value must be known to have them too.
static bool carry_precise_tensor(Rewriter *rewriter, Op loop) {
  const Body *body = rewriter_body(rewriter);
  for (uint32_t i = 0; i < op_result_count(body, loop); i++) {
    Value init = before_size_loss(body, op_operand(body, loop, FOR_FIRST_INIT + i));
    Value next = before_size_loss(body, op_operand(body, scf_terminator(body, loop, 0), i));
    if (!init || !next || value_type(body, init) != value_type(body, next) || value_uses(body, op_result(loop, i)) != 1)
      continue;
    carry_uncast(rewriter, loop, i, init, next);
    return true;
  }
  return false;
}

const Pattern scf_for_patterns[] = {
    {OP_SCF_FOR, "remove_trivial_loop", remove_trivial_loop},
    {OP_SCF_FOR, "carry_precise_tensor", carry_precise_tensor},
    {0},
};
