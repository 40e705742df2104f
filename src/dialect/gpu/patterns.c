// Simplifies waits, barriers, launches and the gpu ops on memory.
#include "dialect/common/casts.h"
#include "dialect/common/sizes.h"
#include "rewrite/pattern.h"

// A token that waits for nothing is no dependency of a wait.
static bool wait_for_ready_token(Builder *builder, Op op) {
  const Body *body = builder->body;
  bool *dropped = ARENA_NEW(builder->scratch, bool, op_operand_count(body, op) + 1), any = false;
  for (uint32_t i = 0; i < op_operand_count(body, op); i++) {
    Op wait = operand_op(body, op, i, OP_GPU_WAIT);
    any |= dropped[i] = wait && !op_operand_count(body, wait);
  }
  if (any) drop_operands(builder, op, dropped);
  return any;
}

// The host waits for nothing, or the token is unused, or it only stands for another.
static bool needless_wait(Builder *builder, Op op) {
  Body *body = builder->body;
  if (!op_result_count(body, op)) return !op_operand_count(body, op) && replace_op(body, op, NO_VALUES);
  if (op_operand_count(body, op) == 1) return replace_with_value(body, op, op_operand(body, op, 0));
  return op_is_unused(body, op) && replace_with_value(body, op, 0);
}

static bool repeated_barrier(Builder *builder, Op op) {
  Op next = op_next(builder->body, op);
  return next && op_kind(builder->body, next) == OP_GPU_BARRIER && replace_op(builder->body, op, NO_VALUES);
}

// Along an axis of size 1, the id is 0. The ids lead the body's arguments, in the order of these sizes.
static bool single_id(Builder *builder, Op op) {
  static const char *const sizes[] = {"gridSizeX", "gridSizeY", "gridSizeZ", "blockSizeX", "blockSizeY", "blockSizeZ"};
  Body *body = builder->body;
  Block *entry = op_region(body, op, 0)->first;
  Builder inside = builder_at_start(builder, entry);
  Value zero = 0;
  for (uint32_t i = 0; i < COUNT_OF(sizes); i++) {
    if (!value_uses(body, entry->arguments.items[i]) || !value_is_integer(body, op_named_value(body, op, sizes[i]), 1))
      continue;
    if (!zero) zero = build_index(&inside, 0);
    replace_argument(body, entry, i, zero);
  }
  return zero;
}

static bool dim_of_alloc(Builder *builder, Op op) {
  Body *body = builder->body;
  Op alloc = operand_op(body, op, 0, OP_GPU_ALLOC);
  int64_t dimension;
  if (!alloc || !value_integer(body, op_operand(body, op, 1), &dimension)) return false;
  IndexItems sizes = shape_items(builder, value_type(body, alloc), op_group_operands(builder, alloc, "dynamicSizes"));
  return dimension >= 0 && dimension < sizes.count && sizes.items[dimension].value &&
         replace_with_value(body, op, sizes.items[dimension].value);
}

// A memcpy needs shapes that can agree, which the sources of two casts need not have.
static bool memcpy_of_casts(Builder *builder, Op op) {
  const Body *body = builder->body;
  Type types[2];
  for (uint32_t i = 0; i < 2; i++) {
    Value buffer = op_named_value(body, op, i ? "src" : "dst");
    Op cast = defining_op(body, buffer, OP_MEMREF_CAST);
    types[i] = value_type(body, cast ? op_operand(body, cast, 0) : buffer);
    if (type_rank(types[i]) == UNRANKED) types[i] = value_type(body, buffer);
  }
  return type_shapes_compatible(types[0], types[1]) && absorb_memref_casts(builder, op);
}

static bool memset_of_cast(Builder *builder, Op op) {
  return absorb_hiding_casts(builder, op, op_group(builder->body, op, "dst"));
}

const Pattern gpu_patterns[] = {
    PATTERN(OP_GPU_WAIT, "gpu_wait_for_ready_token", wait_for_ready_token),
    PATTERN(OP_GPU_WAIT, "gpu_wait_needless", needless_wait),
    PATTERN(OP_GPU_BARRIER, "gpu_barrier_repeated", repeated_barrier, LOOKS_FAR),
    PATTERN(OP_GPU_LAUNCH, "gpu_launch_single_id", single_id),
    PATTERN(OP_MEMREF_DIM, "dim_of_gpu_alloc", dim_of_alloc),
    PATTERN(OP_GPU_MEMCPY, "gpu_memcpy_of_cast", memcpy_of_casts),
    PATTERN(OP_GPU_MEMSET, "gpu_memset_of_cast", memset_of_cast),
    {0},
};
