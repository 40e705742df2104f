// Simplifies scf.parallel and scf.forall, which the patterns here both see as a list of dimensions.
#include "dialect/scf/patterns/edit.h"

typedef struct {
  Bound bounds[LOOP_BOUNDS];
} Dimension;
typedef VEC(Dimension) DimensionList;

static bool is_forall(const Body *body, Op loop) { return op_kind(body, loop) == OP_SCF_FORALL; }

static void append_dimensions(Rewriter *rewriter, Op loop, DimensionList *dimensions) {
  const Body *body = rewriter_body(rewriter);
  uint32_t first = dimensions->count, rank = loop_rank(body, loop), operand = 0;
  for (uint32_t i = 0; i < rank; i++) VEC_PUSH(rewriter_scratch(rewriter), *dimensions, (Dimension){0});
  for (uint32_t bound = 0; bound < LOOP_BOUNDS; bound++) {
    Attr numbers = is_forall(body, loop) ? op_property(body, loop, forall_static_bounds[bound]) : NULL;
    for (uint32_t i = 0; i < rank; i++) {
      int64_t number = numbers ? attr_int64_at(numbers, i) : DYNAMIC;
      dimensions->items[first + i].bounds[bound] =
          (Bound){number == DYNAMIC ? op_operand(body, loop, operand++) : 0, number};
    }
  }
}

static Value *inits_of(Rewriter *rewriter, Op loop) {
  return operands_from(rewriter, loop, op_slot(rewriter_body(rewriter), loop, LOOP_INITS).start);
}

// Replaces the loop with one over these dimensions, which its block already takes.
static void replace_dimensions(Rewriter *rewriter, Op loop, const DimensionList *dimensions, Attr attributes) {
  const Body *body = rewriter_body(rewriter);
  Arena *scratch = rewriter_scratch(rewriter);
  OpSpec spec = op_spec(body, loop, scratch);
  ValueList operands = {0};
  int64_t sizes[LOOP_INITS + 1] = {[LOOP_INITS] = spec.result_count};
  int64_t *numbers = ARENA_NEW(scratch, int64_t, dimensions->count);
  for (uint32_t bound = 0; bound < LOOP_BOUNDS; bound++) {
    for (uint32_t i = 0; i < dimensions->count; i++) {
      Bound given = dimensions->items[i].bounds[bound];
      numbers[i] = given.number;
      if (given.value) VEC_PUSH(scratch, operands, given.value);
      sizes[bound] += given.value != 0;
    }
    if (is_forall(body, loop))
      spec.properties = dictionary_with(body->context, spec.properties, slice_of(forall_static_bounds[bound]),
                                        attr_integer_array(body->context, 64, numbers, dimensions->count));
  }
  const Value *inits = inits_of(rewriter, loop);
  for (uint32_t i = 0; i < spec.result_count; i++) VEC_PUSH(scratch, operands, inits[i]);
  spec.properties = dictionary_with(body->context, spec.properties, SLICE(SEGMENT_SIZES),
                                    attr_integer_array(body->context, 32, sizes, COUNT_OF(sizes)));
  spec.operands = operands.items;
  spec.operand_count = operands.count;
  spec.attributes = attributes;
  replace_with_results(rewriter, loop, rewriter_create(rewriter, &spec), 0);
}

static bool make_bounds_static(Rewriter *rewriter, Op loop) {
  const Body *body = rewriter_body(rewriter);
  DimensionList dimensions = {0};
  append_dimensions(rewriter, loop, &dimensions);
  bool changed = false;
  for (uint32_t i = 0; i < dimensions.count; i++) {
    for (uint32_t b = 0; b < LOOP_BOUNDS; b++) {
      Bound *bound = &dimensions.items[i].bounds[b];
      if (!bound->value || !known_integer(body, bound->value, &bound->number) || bound->number == DYNAMIC) continue;
      bound->value = 0;
      changed = true;
    }
  }
  if (changed) replace_dimensions(rewriter, loop, &dimensions, op_attributes(body, loop));
  return changed;
}

// Loops that run once

static void inline_reductions(Rewriter *rewriter, Op loop, Value *results) {
  Body *body = rewriter_body(rewriter);
  Op reduce = scf_terminator(body, loop, 0);
  for (uint32_t i = 0; i < op_result_count(body, loop); i++) {
    scf_inline_block(body, scf_block(body, reduce, i), (Value[]){results[i], op_operand(body, reduce, i)}, loop);
    results[i] = op_operand(body, scf_terminator(body, reduce, i), 0);
  }
}

// The block takes only the shared outputs by now.
static void inline_insertions(Rewriter *rewriter, Op loop, Value *results) {
  const Body *body = rewriter_body(rewriter);
  FOR_EACH_OP (insert, body, scf_block(body, scf_terminator(body, loop, 0), 0)) {
    OpSpec spec = op_spec(body, insert, rewriter_scratch(rewriter));
    Value *output = &results[value_index(body, spec.operands[1])];
    Type type = value_type(body, *output);
    ((Value *)spec.operands)[1] = *output;
    spec.kind = OP_TENSOR_INSERT_SLICE;
    spec.result_count = 1;
    spec.result_types = &type;
    *output = rewriter_create(rewriter, &spec);
  }
}

static void inline_only_trip(Rewriter *rewriter, Op loop) {
  Body *body = rewriter_body(rewriter);
  const Block *block = scf_block(body, loop, 0);
  Value *results = inits_of(rewriter, loop);
  move_contents(body, block, loop);
  (is_forall(body, loop) ? inline_insertions : inline_reductions)(rewriter, loop, results);
  scf_inline_block(body, block, inits_of(rewriter, loop), loop);
  rewriter_replace(rewriter, loop, results);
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

static bool fix_induction_variable(Rewriter *rewriter, Block *block, uint32_t index, Bound lower) {
  Body *body = rewriter_body(rewriter);
  if (!value_uses(body, block->arguments.items[index])) return false;
  if (!lower.value) lower.value = create_integer(rewriter, type_index(body->context), lower.number);
  scf_replace_argument(body, block, index, lower.value);
  return true;
}

static bool drop_trivial_dimensions(Rewriter *rewriter, Op loop) {
  Body *body = rewriter_body(rewriter);
  Block *block = scf_block(body, loop, 0);
  DimensionList dimensions = {0};
  append_dimensions(rewriter, loop, &dimensions);
  bool keeps = keeps_dimensions(body, loop), fixed = false;
  for (uint32_t i = 0; !keeps && i < dimensions.count; i++) {
    if (trips_of(body, &dimensions.items[i]) != TRIPS_NONE) continue;
    rewriter_replace(rewriter, loop, inits_of(rewriter, loop));
    return true;
  }
  bool *dropped = ARENA_NEW(rewriter_scratch(rewriter), bool, block->arguments.count);
  uint32_t kept = 0;
  for (uint32_t i = 0; i < dimensions.count; i++) {
    dropped[i] = trips_of(body, &dimensions.items[i]) == TRIPS_ONE;
    if (dropped[i])
      fixed |= fix_induction_variable(rewriter, block, i, dimensions.items[i].bounds[LOOP_LOWER]);
    else
      dimensions.items[kept++] = dimensions.items[i];
  }
  if (keeps || (kept && kept == dimensions.count)) return fixed;
  dimensions.count = kept;
  block_drop_arguments(body, block, dropped);
  if (kept)
    replace_dimensions(rewriter, loop, &dimensions, is_forall(body, loop) ? op_attributes(body, loop) : NULL);
  else
    inline_only_trip(rewriter, loop);
  return true;
}

static bool merge_nested_parallel_loops(Rewriter *rewriter, Op outer) {
  Body *body = rewriter_body(rewriter);
  Block *block = scf_block(body, outer, 0);
  Op inner = block->first;
  if (op_kind(body, inner) != OP_SCF_PARALLEL || op_next(body, inner) != block->last || op_result_count(body, outer) ||
      op_result_count(body, inner))
    return false;
  for (uint32_t i = 0; i < op_operand_count(body, inner); i++)
    if (is_defined_in(body, op_operand(body, inner, i), outer)) return false;
  DimensionList dimensions = {0};
  append_dimensions(rewriter, outer, &dimensions);
  uint32_t outer_rank = dimensions.count;
  append_dimensions(rewriter, inner, &dimensions);
  for (uint32_t i = outer_rank; i < dimensions.count; i++)
    block_add_argument(body, block, type_index(body->context), op_position(body, inner));
  scf_replace_with_block(rewriter, inner, scf_block(body, inner, 0), block->arguments.items + outer_rank);
  replace_dimensions(rewriter, outer, &dimensions, NULL);
  return true;
}

const Pattern scf_parallel_patterns[] = {
    {OP_SCF_PARALLEL, "drop_trivial_dimensions", drop_trivial_dimensions},
    {OP_SCF_PARALLEL, "merge_nested_parallel_loops", merge_nested_parallel_loops},
    {OP_SCF_FORALL, "make_bounds_static", make_bounds_static},
    {OP_SCF_FORALL, "drop_trivial_dimensions", drop_trivial_dimensions},
    {0},
};
