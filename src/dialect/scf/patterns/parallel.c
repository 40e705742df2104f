// Simplifies scf.parallel and scf.forall, which the patterns here both see as a list of dimensions.
#include "dialect/common/build.h"
#include "dialect/scf/patterns/trips.h"
#include "rewrite/pattern.h"

typedef struct {
  Bound bounds[LOOP_BOUNDS];
} Dimension;
typedef VEC(Dimension) DimensionList;

static bool is_forall(const Body *body, Op loop) { return op_kind(body, loop) == OP_SCF_FORALL; }

static void append_dimensions(Builder *builder, Op loop, DimensionList *dimensions) {
  const Body *body = builder->body;
  uint32_t first = dimensions->count, rank = loop_rank(body, loop), operand = 0;
  for (uint32_t i = 0; i < rank; i++) VEC_PUSH(builder->scratch, *dimensions, (Dimension){0});
  for (uint32_t bound = 0; bound < LOOP_BOUNDS; bound++) {
    Attr numbers = is_forall(body, loop) ? op_property(body, loop, forall_static_bounds[bound]) : NULL;
    for (uint32_t i = 0; i < rank; i++) {
      int64_t number = numbers ? attr_int64_at(numbers, i) : DYNAMIC;
      dimensions->items[first + i].bounds[bound] =
          (Bound){number == DYNAMIC ? op_operand(body, loop, operand++) : 0, number};
    }
  }
}

// Replaces the loop with one over these dimensions, which its block already takes.
static bool replace_dimensions(Builder *builder, Op loop, const DimensionList *dimensions, Attr attributes) {
  const Body *body = builder->body;
  OpParts parts = op_parts(builder, loop);
  int64_t *numbers = ARENA_NEW(builder->scratch, int64_t, dimensions->count);
  for (uint32_t bound = 0; bound < LOOP_BOUNDS; bound++) {
    parts.operands[bound] = NO_VALUES;
    for (uint32_t i = 0; i < dimensions->count; i++) {
      Bound given = dimensions->items[i].bounds[bound];
      numbers[i] = given.number;
      if (given.value) VEC_PUSH(builder->scratch, parts.operands[bound], given.value);
    }
    if (is_forall(body, loop))
      parts.properties[bound] =
          PROPERTY(forall_static_bounds[bound], attr_integer_array(body->context, 64, numbers, dimensions->count));
  }
  parts.attributes = attributes;
  return replace_with_new(builder, loop, op_kind(body, loop), &parts);
}

static bool make_bounds_static(Builder *builder, Op loop) {
  const Body *body = builder->body;
  DimensionList dimensions = {0};
  append_dimensions(builder, loop, &dimensions);
  bool changed = false;
  for (uint32_t i = 0; i < dimensions.count; i++) {
    for (uint32_t b = 0; b < LOOP_BOUNDS; b++) {
      Bound *bound = &dimensions.items[i].bounds[b];
      if (!bound->value || !value_integer(body, bound->value, &bound->number) || bound->number == DYNAMIC) continue;
      bound->value = 0;
      changed = true;
    }
  }
  return changed && replace_dimensions(builder, loop, &dimensions, op_attributes(body, loop));
}

// Loops that run once

static void inline_reductions(Builder *builder, Op loop, Value *results) {
  const Body *body = builder->body;
  Op reduce = scf_terminator(body, loop, 0);
  for (uint32_t i = 0; i < op_result_count(body, loop); i++)
    results[i] =
        inline_block(builder, scf_block(body, reduce, i), VALUES(results[i], op_operand(body, reduce, i))).items[0];
}

// The block takes only the shared outputs by now.
static void inline_insertions(Builder *builder, Op loop, Value *results) {
  const Body *body = builder->body;
  FOR_EACH_OP (insert, body, scf_block(body, scf_terminator(body, loop, 0), 0)) {
    OpParts parts = op_parts(builder, insert);
    Value *output = &results[value_index(body, op_operand(body, insert, 1))];
    parts.operands[1] = VALUES(*output);
    *output = build_op(builder, OP_TENSOR_INSERT_SLICE, &parts);
  }
}

static bool inline_only_trip(Builder *builder, Op loop) {
  Body *body = builder->body;
  const Block *block = scf_block(body, loop, 0);
  ValueList inits = op_group_operands(builder, loop, "inits"), results = op_group_operands(builder, loop, "inits");
  inline_block(builder, block, NO_VALUES);
  (is_forall(body, loop) ? inline_insertions : inline_reductions)(builder, loop, results.items);
  for (uint32_t i = 0; i < block->arguments.count; i++) value_replace(body, block->arguments.items[i], inits.items[i]);
  replace_op(body, loop, results);
  return true;
}

// Whether a mapping to hardware, or an unknown way of combining results, needs the dimensions as they are.
static bool keeps_dimensions(const Body *body, Op loop) {
  if (!is_forall(body, loop)) return false;
  FOR_EACH_OP (op, body, scf_block(body, scf_terminator(body, loop, 0), 0))
    if (op_kind(body, op) == OP_UNREGISTERED) return true;
  Attr mapping = op_property(body, loop, "mapping");
  return mapping && mapping->count;
}

static Trips trips_of(const Body *body, const Dimension *dimension) {
  return count_trips(body, dimension->bounds, type_index(body->context), false);
}

static bool fix_induction_variable(Builder *builder, Block *block, uint32_t index, Bound lower) {
  Body *body = builder->body;
  if (!value_uses(body, block->arguments.items[index])) return false;
  if (!lower.value) lower.value = build_index(builder, lower.number);
  replace_argument(body, block, index, lower.value);
  return true;
}

static bool drop_trivial_dimensions(Builder *builder, Op loop) {
  Body *body = builder->body;
  Block *block = scf_block(body, loop, 0);
  DimensionList dimensions = {0};
  append_dimensions(builder, loop, &dimensions);
  bool keeps = keeps_dimensions(body, loop), fixed = false;
  for (uint32_t i = 0; !keeps && i < dimensions.count; i++)
    if (trips_of(body, &dimensions.items[i]) == TRIPS_NONE)
      return replace_op(body, loop, op_group_operands(builder, loop, "inits"));
  bool *dropped = ARENA_NEW(builder->scratch, bool, block->arguments.count);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < dimensions.count; i++) {
    dropped[i] = trips_of(body, &dimensions.items[i]) == TRIPS_ONE;
    if (dropped[i])
      fixed |= fix_induction_variable(builder, block, i, dimensions.items[i].bounds[LOOP_LOWER]);
    else
      dimensions.items[kept++] = dimensions.items[i];
  }
  if (keeps || (kept && kept == dimensions.count)) return fixed;
  dimensions.count = kept;
  block_drop_arguments(body, block, dropped);
  if (!kept) return inline_only_trip(builder, loop);
  return replace_dimensions(builder, loop, &dimensions, is_forall(body, loop) ? op_attributes(body, loop) : NULL);
}

static bool merge_nested_parallel_loops(Builder *builder, Op outer) {
  Body *body = builder->body;
  Block *block = scf_block(body, outer, 0);
  Op inner = block->first;
  if (op_kind(body, inner) != OP_SCF_PARALLEL || op_next(body, inner) != block->last || op_result_count(body, outer) ||
      op_result_count(body, inner))
    return false;
  for (uint32_t i = 0; i < op_operand_count(body, inner); i++)
    if (value_is_defined_in(body, op_operand(body, inner, i), outer)) return false;
  DimensionList dimensions = {0};
  append_dimensions(builder, outer, &dimensions);
  uint32_t outer_rank = dimensions.count;
  append_dimensions(builder, inner, &dimensions);
  for (uint32_t i = outer_rank; i < dimensions.count; i++)
    block_add_argument(body, block, type_index(body->context), op_position(body, inner));
  replace_with_block(builder, inner, scf_block(body, inner, 0), values_from(block->arguments, outer_rank));
  return replace_dimensions(builder, outer, &dimensions, NULL);
}

const Pattern scf_parallel_patterns[] = {
    PATTERN(OP_SCF_PARALLEL, "drop_trivial_dimensions", drop_trivial_dimensions),
    PATTERN(OP_SCF_PARALLEL, "merge_nested_parallel_loops", merge_nested_parallel_loops),
    PATTERN(OP_SCF_FORALL, "make_bounds_static", make_bounds_static),
    PATTERN(OP_SCF_FORALL, "drop_trivial_dimensions", drop_trivial_dimensions),
    {0},
};
