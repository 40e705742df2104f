// Simplifies the shared outputs of scf.forall, whose sizes no iteration can change.
#include "dialect/common/casts.h"
#include "dialect/common/sizes.h"
#include "dialect/scf/scf.h"
#include "ir/users.h"
#include "rewrite/pattern.h"

// A read is compared with no more insertions than this.
enum { MAX_COMPARED_INSERTIONS = 8 };

static Value shared_argument(const Body *body, Op loop, uint32_t index) {
  return scf_block(body, loop, 0)->arguments.items[loop_rank(body, loop) + index];
}

static Block *insertion_block(const Body *body, Op loop) { return scf_block(body, scf_terminator(body, loop, 0), 0); }

static bool only_inserts_slices(const Body *body, Op loop) {
  FOR_EACH_OP (op, body, insertion_block(body, loop))
    if (op_kind(body, op) != OP_TENSOR_PARALLEL_INSERT_SLICE) return false;
  return true;
}

static bool is_insertion(const Body *body, UseCursor use) {
  return op_kind(body, use.user) == OP_TENSOR_PARALLEL_INSERT_SLICE && use.index == 1;
}

static OpList insertions_into(const Builder *builder, Value shared) {
  OpList insertions = {0};
  FOR_EACH_USE (use, builder->body, shared)
    if (is_insertion(builder->body, use)) VEC_PUSH(builder->scratch, insertions, use.user);
  return insertions;
}

// No other iteration may insert into a slice that this one inserts into.
static bool reads_own_slice(const Builder *builder, Op reader, OpList insertions) {
  if (op_kind(builder->body, reader) != OP_TENSOR_EXTRACT_SLICE) return false;
  for (uint32_t i = 0; i < insertions.count && i < MAX_COMPARED_INSERTIONS; i++)
    if (slices_equal(builder->body, op_slice_items(builder, reader), op_slice_items(builder, insertions.items[i])))
      return true;
  return false;
}

// Whether nothing sees what is inserted into the output.
static bool is_idle(const Builder *builder, Op loop, uint32_t index) {
  Body *body = builder->body;
  Value shared = shared_argument(body, loop, index);
  OpList insertions = insertions_into(builder, shared);
  if (!insertions.count) return true;
  if (value_uses(body, op_result(loop, index))) return false;
  FOR_EACH_USE (use, body, shared)
    if (!is_insertion(body, use) && op_kind(body, use.user) != OP_TENSOR_DIM &&
        !reads_own_slice(builder, use.user, insertions))
      return false;
  return true;
}

static Op rebuild_with_inits(Builder *builder, Op loop, ValueList inits) {
  OpParts parts = op_parts(builder, loop);
  parts.operands[LOOP_INITS] = inits;
  parts.types = values_types(builder, inits);
  return build_op(builder, OP_SCF_FORALL, &parts);
}

static bool drop_idle_outputs(Builder *builder, Op loop) {
  Body *body = builder->body;
  Block *block = scf_block(body, loop, 0);
  uint32_t rank = loop_rank(body, loop);
  if (!op_result_count(body, loop) || !only_inserts_slices(body, loop)) return false;
  ValueList inits = op_group_operands(builder, loop, "inits");
  bool *dropped = ARENA_NEW(builder->scratch, bool, block->arguments.count);
  for (uint32_t i = 0; i < inits.count; i++) dropped[rank + i] = is_idle(builder, loop, i);
  ValueList kept = values_without(builder, inits, dropped + rank);
  if (kept.count == inits.count) return false;
  for (uint32_t i = 0; i < inits.count; i++) {
    if (!dropped[rank + i]) continue;
    OpList insertions = insertions_into(builder, shared_argument(body, loop, i));
    for (uint32_t j = 0; j < insertions.count; j++) op_erase(body, insertions.items[j]);
    value_replace(body, shared_argument(body, loop, i), inits.items[i]);
  }
  block_drop_arguments(body, block, dropped);
  Op rebuilt = rebuild_with_inits(builder, loop, kept);
  for (uint32_t i = 0, next = 0; i < inits.count; i++)
    if (!dropped[rank + i]) inits.items[i] = op_result(rebuilt, next++);
  return replace_op(body, loop, inits);
}

// What the init is a cast of, if the insertions are valid for that too; else 0.
static Value precise_init(const Builder *builder, Op loop, uint32_t index, Value init) {
  Value precise = before_hiding_cast(builder, init);
  if (!precise) return 0;
  OpList insertions = insertions_into(builder, shared_argument(builder->body, loop, index));
  for (uint32_t i = 0; i < insertions.count; i++)
    if (!slice_is_in_bounds(op_slice_items(builder, insertions.items[i]), value_type(builder->body, precise))) return 0;
  return precise;
}

static void share_as(Builder *inside, Op loop, uint32_t index, Type precise) {
  Body *body = inside->body;
  Value old = shared_argument(body, loop, index);
  OpList insertions = insertions_into(inside, old);
  Value shared = block_renew_argument(body, inside->block, loop_rank(body, loop) + index, precise);
  for (uint32_t i = 0; i < insertions.count; i++) op_set_operand(body, insertions.items[i], 1, shared);
  value_replace(body, old, build_shape_cast(inside, shared, op_result_type(body, loop, index)));
}

static bool share_precise_tensors(Builder *builder, Op loop) {
  Body *body = builder->body;
  if (!op_result_count(body, loop) || !only_inserts_slices(body, loop)) return false;
  ValueList inits = op_group_operands(builder, loop, "inits");
  Builder inside = builder_at_start(builder, scf_block(body, loop, 0));
  bool changed = false;
  for (uint32_t i = 0; i < inits.count; i++) {
    Value precise = precise_init(builder, loop, i, inits.items[i]);
    if (!precise) continue;
    share_as(&inside, loop, i, value_type(body, precise));
    inits.items[i] = precise;
    changed = true;
  }
  if (!changed) return false;
  ValueList results = op_results(builder, rebuild_with_inits(builder, loop, inits));
  for (uint32_t i = 0; i < results.count; i++)
    results.items[i] = build_shape_cast(builder, results.items[i], op_result_type(body, loop, i));
  return replace_op(body, loop, results);
}

const Pattern scf_shared_output_patterns[] = {
    PATTERN(OP_SCF_FORALL, "share_precise_tensors", share_precise_tensors),
    PATTERN(OP_SCF_FORALL, "drop_idle_outputs", drop_idle_outputs),
    {0},
};
