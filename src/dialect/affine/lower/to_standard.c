// Lowers the affine dialect to arith, scf, memref and vector. An affine op may not overflow, and its divisors are
// positive.
#include "dialect/affine/lower/expand.h"
#include "dialect/lowerings.h"
#include "ir/term/dense.h"

// Expressions

// Rounds the quotient or the remainder of a truncating division toward an infinity.
static Value build_division(Builder *builder, TermKind kind, Value a, Value b) {
  Value zero = index_constant(builder, 0), rest = build_binary(builder, OP_ARITH_REMSI, 0, a, b);
  Value is_off = build_compare(builder, kind == AFFINE_CEILDIV ? CMPI_SGT : CMPI_SLT, rest, zero);
  Value plain = kind == AFFINE_MOD ? rest : build_binary(builder, OP_ARITH_DIVSI, 0, a, b);
  Value change = kind == AFFINE_MOD ? b : index_constant(builder, kind == AFFINE_CEILDIV ? 1 : -1);
  return build_select(builder, is_off, build_binary(builder, OP_ARITH_ADDI, 0, plain, change), plain);
}

static Value expand(Builder *builder, Attr map, AffineExpr expr, ValueList inputs) {
  if (expr->kind == AFFINE_CONSTANT) return index_constant(builder, expr->number);
  if (affine_is_input(expr)) {
    ENSURE(inputs.items);
    return inputs.items[affine_input_index(map, expr)];
  }
  Value a = expand(builder, map, affine_left(expr), inputs), b = expand(builder, map, affine_right(expr), inputs);
  if (expr->kind != AFFINE_ADD && expr->kind != AFFINE_MUL) return build_division(builder, expr->kind, a, b);
  return build_binary(builder, expr->kind == AFFINE_ADD ? OP_ARITH_ADDI : OP_ARITH_MULI, 0, a, b);
}

ValueList expand_affine_map(Builder *builder, Attr map, ValueList inputs) {
  ValueList values = new_value_list(builder, map->count);
  for (uint32_t i = 0; i < map->count; i++) values.items[i] = expand(builder, map, map->children[i], inputs);
  return values;
}

static Value build_extremum(Builder *builder, OpKind kind, ValueList values) {
  ENSURE(values.items);
  Value best = values.items[0];
  for (uint32_t i = 1; i < values.count; i++) best = build_binary(builder, kind, 0, best, values.items[i]);
  return best;
}

static ValueList expand_property(Builder *builder, Op op, const char *map, const char *inputs) {
  return expand_affine_map(builder, op_property(builder->body, op, map), op_group_operands(builder, op, inputs));
}

static bool lower_map_op(Builder *builder, Op op) {
  OpKind kind = op_kind(builder->body, op) == OP_AFFINE_MAX ? OP_ARITH_MAXSI : OP_ARITH_MINSI;
  return replace_with_value(builder->body, op,
                            build_extremum(builder, kind, expand_property(builder, op, "map", "inputs")));
}

// The basis, less the outer bound if it has one.
static IndexItems inner_basis(const Builder *builder, Op op, uint32_t digits) {
  IndexItems basis = op_index_items(builder, op, "dynamic_basis", "static_basis");
  if (basis.count == digits) basis.items++, basis.count--;
  return basis;
}

static bool lower_linearize(Builder *builder, Op op) {
  ValueList digits = op_group_operands(builder, op, "multi_index");
  IndexItems basis = inner_basis(builder, op, digits.count);
  IndexItem sum = digits.count ? item_of_value(digits.items[0]) : item_of_number(0);
  for (uint32_t i = 1; i < digits.count; i++)
    sum = item_sum(builder, item_product(builder, sum, basis.items[i - 1]), item_of_value(digits.items[i]));
  return replace_with_value(builder->body, op, item_value(builder, sum));
}

static bool lower_delinearize(Builder *builder, Op op) {
  ValueList digits = op_results(builder, op);
  IndexItems basis = inner_basis(builder, op, digits.count);
  Value rest = op_operand(builder->body, op, 0);
  for (uint32_t i = digits.count; i-- > 1;) {
    Value size = item_value(builder, basis.items[i - 1]);
    digits.items[i] = build_division(builder, AFFINE_MOD, rest, size);
    rest = build_division(builder, AFFINE_FLOORDIV, rest, size);
  }
  if (digits.count) digits.items[0] = rest;
  return replace_op(builder->body, op, digits);
}

// Memory

static bool lower_access(Builder *builder, Op op) {
  OpKind kind = OP_MEMREF_PREFETCH;
  switch (op_kind(builder->body, op)) {
  case OP_AFFINE_LOAD: kind = OP_MEMREF_LOAD; break;
  case OP_AFFINE_STORE: kind = OP_MEMREF_STORE; break;
  case OP_AFFINE_VECTOR_LOAD: kind = OP_VECTOR_LOAD; break;
  case OP_AFFINE_VECTOR_STORE: kind = OP_VECTOR_STORE; break;
  default: break;
  }
  ValueList leading = values_in(op_operands(builder, op), (Range){0, op_group(builder->body, op, "indices").start});
  return REPLACE(builder, op, kind, .operands = {leading, expand_property(builder, op, "map", "indices")}, .like = op);
}

// Control

// Gives the op's regions to a new one, each with an scf.yield at its end.
static bool replace_with_scf(Builder *builder, Op op, OpKind kind, ValueList operands) {
  Body *body = builder->body;
  RegionList regions = op_parts(builder, op).regions;
  for (uint32_t i = 0; i < regions.count; i++) {
    Op yield = regions.items[i]->first ? regions.items[i]->first->last : 0;
    if (!yield) continue;
    Builder at_end = builder_before(body, builder->scratch, yield);
    REPLACE(&at_end, yield, OP_SCF_YIELD, .operands = {op_operands(builder, yield)});
  }
  return REPLACE(builder, op, kind, .operands = {operands}, .regions = regions);
}

static bool lower_for(Builder *builder, Op loop) {
  Value lower =
      build_extremum(builder, OP_ARITH_MAXSI, expand_property(builder, loop, "lowerBoundMap", "lowerBoundOperands"));
  Value upper =
      build_extremum(builder, OP_ARITH_MINSI, expand_property(builder, loop, "upperBoundMap", "upperBoundOperands"));
  Value step = index_constant(builder, attr_int64(op_property(builder->body, loop, "step")));
  return replace_with_scf(
      builder, loop, OP_SCF_FOR,
      values_joined(builder, VALUES(lower, upper, step), op_group_operands(builder, loop, "inits")));
}

static bool lower_if(Builder *builder, Op op) {
  const bool *is_equality = op_property(builder->body, op, "condition")->data;
  ValueList constraints = expand_property(builder, op, "condition", "inputs");
  Value all = 0;
  for (uint32_t i = 0; i < constraints.count; i++)
    all = build_both(
        builder, all,
        build_compare(builder, is_equality[i] ? CMPI_EQ : CMPI_SGE, constraints.items[i], index_constant(builder, 0)));
  return replace_with_scf(builder, op, OP_SCF_IF, VALUES(all ? all : bool_constant(builder, true)));
}

// The map has a group of results for each dimension.
static ValueList parallel_bounds(Builder *builder, Attr map, Attr groups, ValueList inputs, OpKind kind) {
  ValueList results = expand_affine_map(builder, map, inputs),
            bounds = new_value_list(builder, (uint32_t)type_element_count(groups->type));
  Range group = {0};
  for (uint32_t i = 0; i < bounds.count; i++) {
    group = (Range){group.start + group.count, (uint32_t)attr_int64(dense_element(builder->body->context, groups, i))};
    bounds.items[i] = build_extremum(builder, kind, values_in(results, group));
  }
  return bounds;
}

static void replace_with_reduce(const Builder *builder, Op yield, Attr kinds) {
  Body *body = builder->body;
  RegionList regions = {0};
  for (uint32_t i = 0; i < kinds->count; i++) VEC_PUSH(builder->scratch, regions, region_new(body));
  Builder at_end = builder_before(body, builder->scratch, yield);
  BUILD(&at_end, OP_SCF_REDUCE, .operands = {op_operands(builder, yield)}, .regions = regions);
  for (uint32_t i = 0; i < kinds->count; i++) {
    Type type = op_operand_type(body, yield, i);
    Builder inside = builder_at_end(builder, build_block(builder, regions.items[i], TYPES(type, type)));
    const Value *sides = inside.block->arguments.items;
    BUILD_VALUE(&inside, OP_SCF_REDUCE_RETURN,
                build_combined(&inside, (AtomicKind)attr_int64_at(kinds, i), 0, sides[0], sides[1]));
  }
  op_erase(body, yield);
}

static bool lower_parallel(Builder *builder, Op loop) {
  Body *body = builder->body;
  Attr lower_map = op_property(body, loop, "lowerBoundsMap"), kinds = op_property(body, loop, "reductions");
  ValueList inputs = op_operands(builder, loop),
            steps = new_value_list(builder, op_property(body, loop, "steps")->count);
  ValueList lower =
      parallel_bounds(builder, lower_map, op_property(body, loop, "lowerBoundsGroups"), inputs, OP_ARITH_MAXSI);
  ValueList upper =
      parallel_bounds(builder, op_property(body, loop, "upperBoundsMap"), op_property(body, loop, "upperBoundsGroups"),
                      values_from(inputs, affine_input_count(lower_map)), OP_ARITH_MINSI);
  for (uint32_t i = 0; i < steps.count; i++)
    steps.items[i] = index_constant(builder, attr_int64_at(op_property(body, loop, "steps"), i));
  ValueList inits = new_value_list(builder, kinds->count);
  for (uint32_t i = 0; i < inits.count; i++)
    inits.items[i] = build_identity(builder, (AtomicKind)attr_int64_at(kinds, i), op_result_type(body, loop, i));
  Block *block = entry_of(builder, loop, 0);
  if (!steps.count) { // scf.parallel needs a dimension
    ValueList given = inline_block(builder, block, NO_VALUES);
    for (uint32_t i = 0; i < inits.count; i++)
      given.items[i] = build_combined(builder, (AtomicKind)attr_int64_at(kinds, i), 0, inits.items[i], given.items[i]);
    return replace_op(body, loop, given);
  }
  replace_with_reduce(builder, block->last, kinds);
  return REPLACE(builder, loop, OP_SCF_PARALLEL, .operands = {lower, upper, steps, inits},
                 .regions = REGIONS(block->region));
}

const Pattern affine_to_standard[] = {
    PATTERN(OP_AFFINE_APPLY, "expand_map", lower_map_op),
    PATTERN(OP_AFFINE_MIN, "expand_map", lower_map_op),
    PATTERN(OP_AFFINE_MAX, "expand_map", lower_map_op),
    PATTERN(OP_AFFINE_LINEARIZE_INDEX, "expand_linearize", lower_linearize),
    PATTERN(OP_AFFINE_DELINEARIZE_INDEX, "expand_delinearize", lower_delinearize),
    PATTERN(OP_AFFINE_LOAD, "expand_subscripts", lower_access),
    PATTERN(OP_AFFINE_STORE, "expand_subscripts", lower_access),
    PATTERN(OP_AFFINE_VECTOR_LOAD, "expand_subscripts", lower_access),
    PATTERN(OP_AFFINE_VECTOR_STORE, "expand_subscripts", lower_access),
    PATTERN(OP_AFFINE_PREFETCH, "expand_subscripts", lower_access),
    PATTERN(OP_AFFINE_FOR, "affine_for_to_scf", lower_for),
    PATTERN(OP_AFFINE_IF, "affine_if_to_scf", lower_if),
    PATTERN(OP_AFFINE_PARALLEL, "affine_parallel_to_scf", lower_parallel),
    {0},
};
