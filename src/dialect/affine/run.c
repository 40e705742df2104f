// How the affine dialect runs. Sums and products wrap, and a parallel loop runs in row-major order.
#include "dialect/common/run.h"
#include "dialect/affine/hooks.h"
#include "ir/schema.h"
#include "ir/term/affine.h"
#include "ir/term/dense.h"

// Maps

// A map or set, with a value for each of its dimensions and symbols.
typedef struct {
  Attr map;
  const Symbol *dimensions, *symbols;
} Applied;

// To the current op's operands from `first` on.
static Applied apply(Emitter *emitter, Attr map, uint32_t first) {
  uint32_t count = affine_dimension_count(map) + affine_symbol_count(map);
  Symbol *inputs = ARENA_NEW(emitter_arena(emitter), Symbol, count);
  for (uint32_t i = 0; i < count; i++) inputs[i] = emit_operand_symbol(emitter, first + i);
  return (Applied){map, inputs, inputs + affine_dimension_count(map)};
}

static Symbol emit_expression(Emitter *emitter, Applied applied, AffineExpr expr) {
  return emit_affine_expr(emitter, expr, applied.dimensions, applied.symbols);
}

static Symbol emit_extremum(Emitter *emitter, Applied applied, Range results, Meaning meaning) {
  if (results.count == 0) emit_refuse(emitter, "its map has no result");
  const AffineExpr *exprs = applied.map->children + results.start;
  Symbol best = emit_expression(emitter, applied, exprs[0]);
  for (uint32_t i = 1; i < results.count; i++)
    best = emit_binary(emitter, meaning, best, emit_expression(emitter, applied, exprs[i]));
  return best;
}

static Symbol emit_bound(Emitter *emitter, Attr map, uint32_t first, Meaning meaning) {
  return emit_extremum(emitter, apply(emitter, map, first), (Range){0, map->count}, meaning);
}

// Also affine.min and affine.max.
void affine_run_apply(Emitter *emitter, const Body *body, Op op) {
  Meaning meaning = op_kind(body, op) == OP_AFFINE_MIN ? MEANING_MINS : MEANING_MAXS;
  emit_set(emitter, emit_result(emitter, 0), emit_bound(emitter, op_property(body, op, "map"), 0, meaning));
}

// The basis of an op with `count` indices, as one size for each. The outermost need not be given.
static const Index *basis_of(Emitter *emitter, const Body *body, Op op, uint32_t count) {
  IndexList list = op_index_list(body, op, "dynamic_basis", "static_basis");
  const Index *given = indices_of_list(emitter, body, op, list);
  Index *basis = new_indices(emitter, count);
  basis[0] = known_index(1);
  memcpy(basis + count - index_list_length(list), given, index_list_length(list) * sizeof *given);
  return basis;
}

void affine_run_linearize(Emitter *emitter, const Body *body, Op op) {
  uint32_t count = op_group(body, op, "multi_index").count;
  const Index *basis = basis_of(emitter, body, op, count);
  Symbol sum = count ? emit_operand_symbol(emitter, 0) : emit_index(emitter, 0);
  for (uint32_t i = 1; i < count; i++) {
    sum = emit_binary(emitter, MEANING_MUL, sum, index_symbol(emitter, basis[i]));
    sum = emit_binary(emitter, MEANING_ADD, sum, emit_operand_symbol(emitter, i));
  }
  emit_set(emitter, emit_result(emitter, 0), sum);
}

void affine_run_delinearize(Emitter *emitter, const Body *body, Op op) {
  uint32_t count = op_result_count(body, op);
  const Index *basis = basis_of(emitter, body, op, count);
  Symbol rest = emit_operand_symbol(emitter, 0);
  for (uint32_t i = count; i-- > 0;) {
    index_require(emitter, basis[i], CMPI_SGT, known_index(0), "a size in the basis is not positive");
    Symbol size = index_symbol(emitter, basis[i]);
    emit_set(emitter, emit_result(emitter, i), i ? emit_binary(emitter, MEANING_MODS, rest, size) : rest);
    if (i) rest = emit_binary(emitter, MEANING_FLOORDIVS, rest, size);
  }
}

// Control

static Loop begin_loop(Emitter *emitter, Value variable, Symbol low, Symbol high, int64_t step) {
  index_require(emitter, known_index(step > 0), CMPI_NE, known_index(0), "the step is not positive");
  Loop loop = emit_loop_begin(emitter, low, high, emit_index(emitter, step), false);
  emit_set(emitter, emit_place_of(emitter, variable), loop.counter);
  return loop;
}

void affine_run_for(Emitter *emitter, const Body *body, Op op) {
  const Region *region = op_region(body, op, 0);
  Range inits = op_group(body, op, "inits");
  const Place *carried = emit_argument_places(emitter, region->first) + 1;
  emit_moves(emitter, carried, emit_operand_places(emitter, op, inits.start, inits.count), inits.count);
  uint32_t upper_operands = op_group(body, op, "upperBoundOperands").start;
  Symbol low = emit_bound(emitter, op_property(body, op, "lowerBoundMap"), 0, MEANING_MAXS);
  Symbol high = emit_bound(emitter, op_property(body, op, "upperBoundMap"), upper_operands, MEANING_MINS);
  Loop loop =
      begin_loop(emitter, region->first->arguments.items[0], low, high, attr_int64(op_property(body, op, "step")));
  emit_region(emitter, region, carried, inits.count);
  emit_loop_end(emitter, &loop);
  emit_moves(emitter, emit_result_places(emitter, op), carried, inits.count);
}

void affine_run_if(Emitter *emitter, const Body *body, Op op) {
  Attr set = op_property(body, op, "condition");
  Applied condition = apply(emitter, set, 0);
  const bool *is_equality = set->data;
  uint32_t count = op_result_count(body, op);
  const Place *results = emit_result_places(emitter, op);
  Label otherwise = emit_new_label(emitter), done = emit_new_label(emitter);
  Symbol zero = emit_index(emitter, 0), holds = emit_compare(emitter, CMPI_EQ, zero, zero);
  for (uint32_t i = 0; i < set->count; i++) {
    Symbol value = emit_expression(emitter, condition, set->children[i]);
    Symbol met = emit_compare(emitter, is_equality[i] ? CMPI_EQ : CMPI_SGE, value, zero);
    holds = emit_binary(emitter, MEANING_AND, holds, met);
  }
  emit_jump_unless(emitter, holds, otherwise);
  emit_region(emitter, op_region(body, op, 0), results, count);
  emit_jump(emitter, done);
  emit_label(emitter, otherwise);
  if (op_region(body, op, 1)->first) emit_region(emitter, op_region(body, op, 1), results, count);
  emit_label(emitter, done);
}

// One bound for each loop of an affine.parallel.
static const Symbol *emit_bounds(Emitter *emitter, Applied applied, Attr groups, Meaning meaning) {
  size_t count = (size_t)type_element_count(groups->type);
  Symbol *bounds = ARENA_NEW(emitter_arena(emitter), Symbol, count + 1);
  Range results = {0, 0};
  for (size_t i = 0; i < count; i++, results.start += results.count) {
    results.count = (uint32_t)attr_int64(dense_element(emitter_context(emitter), groups, i));
    bounds[i] = emit_extremum(emitter, applied, results, meaning);
  }
  return bounds;
}

void affine_run_parallel(Emitter *emitter, const Body *body, Op op) {
  const Region *region = op_region(body, op, 0);
  Attr steps = op_property(body, op, "steps"), kinds = op_property(body, op, "reductions");
  Applied lower = apply(emitter, op_property(body, op, "lowerBoundsMap"), 0);
  Applied upper = apply(emitter, op_property(body, op, "upperBoundsMap"),
                        affine_dimension_count(lower.map) + affine_symbol_count(lower.map));
  const Symbol *lows = emit_bounds(emitter, lower, op_property(body, op, "lowerBoundsGroups"), MEANING_MAXS);
  const Symbol *highs = emit_bounds(emitter, upper, op_property(body, op, "upperBoundsGroups"), MEANING_MINS);
  Place *yielded = ARENA_NEW(emitter_arena(emitter), Place, kinds->count + 1);
  for (uint32_t i = 0; i < kinds->count; i++) {
    Place result = emit_result(emitter, i);
    if (!type_is_scalar_number(result.type)) emit_refuse(emitter, "it reduces something other than a number");
    yielded[i] = emit_temporary(emitter, result.type);
    AtomicKind kind = (AtomicKind)attr_int64_at(kinds, i);
    emit_set(emitter, result, emit_identity(emitter, kind, emit_symbol(emitter, result).type));
  }
  Loop *loops = ARENA_NEW(emitter_arena(emitter), Loop, steps->count + 1);
  for (uint32_t i = 0; i < steps->count; i++)
    loops[i] = begin_loop(emitter, region->first->arguments.items[i], lows[i], highs[i], attr_int64_at(steps, i));
  emit_region(emitter, region, yielded, kinds->count);
  for (uint32_t i = 0; i < kinds->count; i++) {
    Place result = emit_result(emitter, i);
    AtomicKind kind = (AtomicKind)attr_int64_at(kinds, i);
    emit_set(emitter, result,
             emit_atomic_kind(emitter, kind, emit_symbol(emitter, result), emit_symbol(emitter, yielded[i])));
  }
  for (uint32_t i = steps->count; i-- > 0;) emit_loop_end(emitter, &loops[i]);
}

// Memory

// A load or store, of an element or a vector.
void affine_run_access(Emitter *emitter, const Body *body, Op op) {
  View view = view_of_operand(emitter, body, op, "memref");
  Applied subscripts = apply(emitter, op_property(body, op, "map"), op_group(body, op, "indices").start);
  Index *point = new_indices(emitter, view.rank);
  for (uint32_t i = 0; i < view.rank; i++)
    point[i] = dynamic_index(emit_expression(emitter, subscripts, subscripts.map->children[i]));
  bool is_store = op_result_count(body, op) == 0;
  view_move(emitter, view, point, is_store ? emit_operand(emitter, 0) : emit_result(emitter, 0), is_store);
}
