// Simplifies scf.for. A loop whose step is not positive is left alone, unless its bounds let it run no trip.
#include "dialect/common/casts.h"
#include "dialect/scf/patterns/trips.h"
#include "rewrite/pattern.h"

static bool only_yields_outer_values(const Body *body, Op loop) {
  const Block *block = scf_block(body, loop, 0);
  for (uint32_t i = 0; i < op_result_count(body, loop); i++)
    if (value_is_defined_in(body, op_operand(body, block->last, i), loop)) return false;
  return block_is_trivial(block);
}

static bool remove_trivial_loop(Builder *builder, Op loop) {
  Body *body = builder->body;
  Bound bounds[LOOP_BOUNDS];
  for (uint32_t i = 0; i < LOOP_BOUNDS; i++) bounds[i] = (Bound){.value = op_operand(body, loop, i)};
  Trips trips = count_trips(body, bounds, op_operand_type(body, loop, FOR_LOWER), for_is_unsigned(body, loop));
  if (trips == TRIPS_UNKNOWN || (trips == TRIPS_SEVERAL && !only_yields_outer_values(body, loop))) return false;
  ValueList inits = op_group_operands(builder, loop, "inits");
  if (trips == TRIPS_NONE) return replace_op(body, loop, inits);
  return replace_with_block(builder, loop, scf_block(body, loop, 0),
                            values_joined(builder, VALUES(bounds[LOOP_LOWER].value), inits));
}

// What a tensor.cast hides some sizes of; 0 if the value is not such a cast.
static Value before_size_loss(const Builder *builder, Value value) {
  const Body *body = builder->body;
  Value source = defining_op(body, value, OP_TENSOR_CAST) ? before_hiding_cast(builder, value) : 0;
  return source && value_type(body, source) != value_type(body, value) ? source : 0;
}

// A trip may change a tensor's sizes, so the yielded value must be known to have them too.
static bool can_carry_uncast(const Builder *builder, Op loop, uint32_t index) {
  const Body *body = builder->body;
  Value init = before_size_loss(builder, op_operand(body, loop, FOR_FIRST_INIT + index));
  Value next = before_size_loss(builder, op_operand(body, scf_terminator(body, loop, 0), index));
  return init && next && value_type(body, init) == value_type(body, next) &&
         value_uses(body, op_result(loop, index)) == 1;
}

static void carry_uncast_inside(Builder *builder, Op loop, uint32_t index, Type precise) {
  Body *body = builder->body;
  Block *block = scf_block(body, loop, 0);
  op_set_operand(body, block->last, index, before_size_loss(builder, op_operand(body, block->last, index)));
  Value old = for_carried(body, loop, index), carried = block_renew_argument(body, block, index + 1, precise);
  Builder inside = builder_at_start(builder, block);
  value_replace(body, old, build_cast(&inside, OP_TENSOR_CAST, carried, op_result_type(body, loop, index)));
}

// All at once, since each change of a type takes a new loop.
static bool carry_precise_tensor(Builder *builder, Op loop) {
  Body *body = builder->body;
  uint32_t count = op_result_count(body, loop), first = 0;
  while (first < count && !can_carry_uncast(builder, loop, first)) first++;
  if (first == count) return false;
  ValueList operands = op_operands(builder, loop);
  TypeList types = op_result_types(builder, loop);
  for (uint32_t i = first; i < count; i++) {
    if (!can_carry_uncast(builder, loop, i)) continue;
    Value *init = &operands.items[FOR_FIRST_INIT + i];
    *init = before_size_loss(builder, *init);
    types.items[i] = value_type(body, *init);
    carry_uncast_inside(builder, loop, i, types.items[i]);
  }
  ValueList results = op_results(builder, build_copy(builder, loop, operands, types));
  for (uint32_t i = count; i-- > 0;) {
    Type vague = op_result_type(body, loop, i);
    if (types.items[i] != vague) results.items[i] = build_cast(builder, OP_TENSOR_CAST, results.items[i], vague);
  }
  return replace_op(body, loop, results);
}

const Pattern scf_for_patterns[] = {
    PATTERN(OP_SCF_FOR, "remove_trivial_loop", remove_trivial_loop),
    PATTERN(OP_SCF_FOR, "carry_precise_tensor", carry_precise_tensor),
    {0},
};
