// Simplifies affine.linearize_index and affine.delinearize_index. The patterns see a basis with one size for each
// index, of which the first may be absent. The first index may be negative, so a bound of 1 does not make it 0.
#include "dialect/affine/patterns/settle.h"
#include "dialect/common/sizes.h"

static const IndexItem no_bound = {DYNAMIC, 0};
static bool is_absent(IndexItem size) { return !size.value && size.number == DYNAMIC; }

static IndexItems items_in(IndexItems items, uint32_t start, uint32_t count) {
  return (IndexItems){items.items + start, count, count};
}

static ValueList indices_of(const Builder *builder, Op op) {
  if (op_kind(builder->body, op) == OP_AFFINE_DELINEARIZE_INDEX) return op_results(builder, op);
  return op_group_operands(builder, op, "multi_index");
}

static IndexItems basis_of(const Builder *builder, Op op) {
  IndexItems given = op_index_items(builder, op, "dynamic_basis", "static_basis"), basis = {0};
  if (given.count == op_group(builder->body, op, "multi_index").count) return given;
  VEC_PUSH(builder->scratch, basis, no_bound);
  for (uint32_t i = 0; i < given.count; i++) VEC_PUSH(builder->scratch, basis, given.items[i]);
  return basis;
}

static bool same_size(const Body *body, IndexItem a, IndexItem b) {
  return is_absent(a) || is_absent(b) ? is_absent(a) && is_absent(b) : item_equals(body, a, b);
}

static bool is_disjoint(const Body *body, Op linearize) {
  Attr disjoint = op_property(body, linearize, "disjoint");
  return disjoint && (disjoint->kind == ATTR_UNIT || attr_int64(disjoint));
}

static IndexItems as_written(IndexItems basis) {
  return basis.count && is_absent(basis.items[0]) ? items_in(basis, 1, basis.count - 1) : basis;
}

// With the other properties of `like`.
static Value build_linearize(Builder *builder, Op like, ValueList indices, IndexItems basis) {
  if (indices.count <= 1) return indices.count ? indices.items[0] : build_index(builder, 0);
  basis = as_written(basis);
  return BUILD(builder, OP_AFFINE_LINEARIZE_INDEX, .operands = {indices, items_values(builder, basis)},
               .properties = {PROPERTY("static_basis", items_attribute(builder, basis))}, .like = like);
}

static ValueList build_delinearize(Builder *builder, Value linear, IndexItems basis) {
  ValueList results = {ARENA_NEW(builder->scratch, Value, basis.count), basis.count, basis.count};
  for (uint32_t i = 0; i < basis.count; i++) results.items[i] = linear;
  if (basis.count <= 1) return results;
  basis = as_written(basis);
  return op_results(builder, BUILD(builder, OP_AFFINE_DELINEARIZE_INDEX,
                                   .operands = {VALUES(linear), items_values(builder, basis)},
                                   .types = values_types(builder, results),
                                   .properties = {PROPERTY("static_basis", items_attribute(builder, basis))}));
}

static bool replace_linearize(Builder *builder, Op op, ValueList indices, IndexItems basis) {
  return replace_with_value(builder->body, op, build_linearize(builder, op, indices, basis));
}

// Constants

static bool fold_basis(Builder *builder, Op op) {
  Body *body = builder->body;
  IndexItems basis = basis_of(builder, op);
  if (!fold_items(body, as_written(basis), 1) && basis.count > 1) return false;
  if (op_kind(body, op) == OP_AFFINE_LINEARIZE_INDEX)
    return replace_linearize(builder, op, indices_of(builder, op), basis);
  return replace_op(body, op, build_delinearize(builder, op_operand(body, op, 0), basis));
}

static bool fold_linearize(Builder *builder, Op op) {
  Body *body = builder->body;
  IndexItems basis = basis_of(builder, op);
  int64_t sum = 0, index;
  for (uint32_t i = 0; i < basis.count; i++) {
    if (basis.items[i].value || !value_integer(body, op_operand(body, op, i), &index)) return false;
    if (!affine_compute(AFFINE_MUL, sum, basis.items[i].number, &sum) || !affine_compute(AFFINE_ADD, sum, index, &sum))
      return false;
  }
  return replace_with_value(body, op, build_index(builder, sum));
}

static bool fold_delinearize(Builder *builder, Op op) {
  Body *body = builder->body;
  int64_t rest;
  if (op_operand_count(body, op) > 1 || !value_integer(body, op_operand(body, op, 0), &rest)) return false;
  IndexItems basis = basis_of(builder, op);
  for (uint32_t i = basis.count; i-- > 1;) {
    int64_t size = basis.items[i].number;
    affine_compute(AFFINE_MOD, rest, size, &basis.items[i].number);
    affine_compute(AFFINE_FLOORDIV, rest, size, &rest);
  }
  ValueList results = op_results(builder, op);
  for (uint32_t i = 0; i < basis.count; i++) results.items[i] = build_index(builder, i ? basis.items[i].number : rest);
  return replace_op(body, op, results);
}

// Indices that are 0

static bool drop_unit_results(Builder *builder, Op op) {
  Body *body = builder->body;
  IndexItems basis = basis_of(builder, op);
  Value linear = op_operand(body, op, 0);
  bool *dropped = ARENA_NEW(builder->scratch, bool, basis.count);
  for (uint32_t i = 0; i < basis.count; i++)
    dropped[i] = basis.items[i].number == 1 && (i || is_never_negative(builder, linear));
  IndexItems kept = items_without(builder, basis, dropped);
  if (kept.count == basis.count) return false;
  Value zero = build_index(builder, 0);
  ValueList others = build_delinearize(builder, linear, kept), results = op_results(builder, op);
  for (uint32_t i = 0, next = 0; i < basis.count; i++) results.items[i] = dropped[i] ? zero : others.items[next++];
  return replace_op(body, op, results);
}

static bool drop_zero_indices(Builder *builder, Op op) {
  const Body *body = builder->body;
  IndexItems basis = basis_of(builder, op);
  ValueList indices = indices_of(builder, op);
  bool *dropped = ARENA_NEW(builder->scratch, bool, basis.count), is_leading = true;
  for (uint32_t i = 0; i < basis.count; i++) {
    bool is_zero = item_constant(body, item_of_value(indices.items[i])) == 0, is_unit = basis.items[i].number == 1;
    bool is_bounded = is_disjoint(body, op) && (i || is_never_negative(builder, indices.items[i]));
    dropped[i] = is_unit ? is_zero || is_bounded : is_zero && is_leading;
    is_leading &= dropped[i];
  }
  IndexItems kept = items_without(builder, basis, dropped);
  return kept.count != basis.count && replace_linearize(builder, op, values_without(builder, indices, dropped), kept);
}

// Ops that undo each other

static Op disjoint_source(const Body *body, Op delinearize) {
  Op linearize = operand_op(body, delinearize, 0, OP_AFFINE_LINEARIZE_INDEX);
  return linearize && is_disjoint(body, linearize) ? linearize : 0;
}

// The first `results` results of the op, from the first `indices` indices of its source.
static ValueList delinearize_front(Builder *builder, Op op, uint32_t indices, uint32_t results) {
  Op source = disjoint_source(builder->body, op);
  Value front = build_linearize(builder, source, values_in(indices_of(builder, source), (Range){0, indices}),
                                items_in(basis_of(builder, source), 0, indices));
  return build_delinearize(builder, front, items_in(basis_of(builder, op), 0, results));
}

static bool cancel_common_tail(Builder *builder, Op op) {
  Body *body = builder->body;
  Op source = disjoint_source(body, op);
  if (!source) return false;
  IndexItems from = basis_of(builder, source), to = basis_of(builder, op);
  uint32_t indices = from.count, results = to.count;
  while (indices > 1 && results > 1 && same_size(body, from.items[indices - 1], to.items[results - 1]))
    indices--, results--;
  if (indices == from.count) return false;
  ValueList front = delinearize_front(builder, op, indices, results);
  return replace_op(body, op, values_joined(builder, front, values_from(indices_of(builder, source), indices)));
}

// The last few results come from the last index alone, if their sizes multiply to its size.
static bool split_last_index(Builder *builder, Op op) {
  Body *body = builder->body;
  Op source = disjoint_source(body, op);
  if (!source) return false;
  IndexItems from = basis_of(builder, source), to = basis_of(builder, op);
  if (from.count < 2) return false;
  uint32_t last = from.count - 1, results = to.count;
  int64_t wanted = from.items[last].number, product = 1;
  while (product < wanted && results > 1 && !to.items[results - 1].value)
    if (!affine_compute(AFFINE_MUL, product, to.items[--results].number, &product)) return false;
  if (product != wanted || to.count - results < 2) return false;
  ValueList front = delinearize_front(builder, op, last, results);
  ValueList back =
      build_delinearize(builder, op_operand(body, source, last), items_in(to, results, to.count - results));
  return replace_op(body, op, values_joined(builder, front, back));
}

// The product of some sizes, as a map of their values. It is NULL if it overflows, or a size cannot be a symbol.
static AppliedMap product_map(const Builder *builder, IndexItems sizes) {
  Context *context = builder->body->context;
  sizes = as_written(sizes);
  AppliedMap product = {.operands = items_values(builder, sizes)};
  AffineExpr expr = affine_constant(context, 1);
  int64_t fixed = 1;
  for (uint32_t i = 0, symbol = 0; i < sizes.count; i++) {
    IndexItem size = sizes.items[i];
    if (!size.value && (size.number < 1 || !affine_compute(AFFINE_MUL, fixed, size.number, &fixed))) return product;
    expr = affine_binary(context, AFFINE_MUL, expr,
                         size.value ? affine_symbol(context, symbol++) : affine_constant(context, size.number));
    if (!affine_is_small(expr)) return product;
  }
  product.map = affine_map(context, 0, product.operands.count, &expr, 1);
  if (!has_steady_symbols(builder->body, product)) product.map = NULL;
  return product;
}

static IndexItem build_product(Builder *builder, IndexItems sizes) {
  if (is_absent(sizes.items[0])) return no_bound;
  AppliedMap product = product_map(builder, sizes);
  return build_folded_apply(builder, product.map, items_of_values(builder, product.operands).items);
}

static IndexItems with_run_merged(const Builder *builder, IndexItems basis, Range run, IndexItem product) {
  IndexItems merged = {0};
  for (uint32_t i = 0; i < basis.count; i++)
    if (i <= run.start || i >= run.start + run.count)
      VEC_PUSH(builder->scratch, merged, i == run.start ? product : basis.items[i]);
  return merged;
}

static ValueList with_run_replaced(const Builder *builder, ValueList values, Range run, ValueList by) {
  ValueList front = values_joined(builder, values_in(values, (Range){0, run.start}), by);
  return values_joined(builder, front, values_from(values, run.start + run.count));
}

// Splits a delinearize in two, so that one value stands for a run of its results.
static Value merge_results(Builder *builder, Op delinearize, Range run, IndexItem product, ValueList *results) {
  IndexItems basis = basis_of(builder, delinearize);
  ValueList outer = build_delinearize(builder, op_operand(builder->body, delinearize, 0),
                                      with_run_merged(builder, basis, run, product));
  ValueList inner = build_delinearize(builder, outer.items[run.start], items_in(basis, run.start, run.count));
  *results = with_run_replaced(builder, outer, (Range){run.start, 1}, inner);
  return outer.items[run.start];
}

static bool merge_run(Builder *builder, Op op, Range run) {
  Body *body = builder->body;
  Value first = op_operand(body, op, run.start);
  Op source = value_op(body, first);
  IndexItems basis = basis_of(builder, op), sizes = items_in(basis, run.start, run.count);
  Range taken = {value_index(body, first), run.count};
  IndexItems source_sizes = items_in(basis_of(builder, source), taken.start, taken.count);
  if (!product_map(builder, sizes).map || !product_map(builder, source_sizes).map) return false;
  bool is_whole = run.count == op_result_count(body, source),
       agree = same_size(body, sizes.items[0], source_sizes.items[0]);
  Builder at_source = builder_before(body, builder->scratch, source);
  IndexItem product = build_product(agree ? &at_source : builder, sizes);
  ValueList results = {0};
  Value merged = op_operand(body, source, 0);
  if (!is_whole)
    merged =
        merge_results(&at_source, source, taken, agree ? product : build_product(&at_source, source_sizes), &results);
  replace_linearize(builder, op, with_run_replaced(builder, indices_of(builder, op), run, VALUES(merged)),
                    with_run_merged(builder, basis, run, product));
  if (!is_whole) replace_op(body, source, results);
  return true;
}

// How many indices from `start` on are results of one delinearize, in order and with the same sizes. The size of the
// first does not matter if it is outermost there.
static uint32_t run_length(const Builder *builder, Op op, IndexItems basis, uint32_t start) {
  const Body *body = builder->body;
  Value first = op_operand(body, op, start);
  Op source = defining_op(body, first, OP_AFFINE_DELINEARIZE_INDEX);
  if (!source || op_operand(body, op, start + 1) != first + 1) return 0;
  IndexItems from = basis_of(builder, source);
  uint32_t index = value_index(body, first), length = 1;
  bool is_free = !index && (!start || (is_disjoint(body, op) && is_absent(from.items[0])));
  if (!is_free && !same_size(body, from.items[index], basis.items[start])) return 0;
  while (start + length < basis.count && index + length < from.count &&
         op_operand(body, op, start + length) == op_result(source, index + length) &&
         same_size(body, from.items[index + length], basis.items[start + length]))
    length++;
  return length;
}

static bool merge_delinearized_run(Builder *builder, Op op) {
  IndexItems basis = basis_of(builder, op);
  for (uint32_t start = 0; start + 1 < basis.count; start++) {
    uint32_t length = run_length(builder, op, basis, start);
    if (length > 1 && merge_run(builder, op, (Range){start, length})) return true;
  }
  return false;
}

const Pattern affine_basis_patterns[] = {
    PATTERN(OP_AFFINE_LINEARIZE_INDEX, "fold_basis", fold_basis),
    PATTERN(OP_AFFINE_LINEARIZE_INDEX, "fold_linearize", fold_linearize),
    PATTERN(OP_AFFINE_LINEARIZE_INDEX, "merge_delinearized_run", merge_delinearized_run),
    PATTERN(OP_AFFINE_LINEARIZE_INDEX, "drop_zero_indices", drop_zero_indices),
    PATTERN(OP_AFFINE_DELINEARIZE_INDEX, "fold_basis", fold_basis),
    PATTERN(OP_AFFINE_DELINEARIZE_INDEX, "fold_delinearize", fold_delinearize),
    PATTERN(OP_AFFINE_DELINEARIZE_INDEX, "drop_unit_results", drop_unit_results),
    PATTERN(OP_AFFINE_DELINEARIZE_INDEX, "cancel_common_tail", cancel_common_tail),
    PATTERN(OP_AFFINE_DELINEARIZE_INDEX, "split_last_index", split_last_index),
    {0},
};
