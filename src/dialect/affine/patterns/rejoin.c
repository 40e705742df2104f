// Finds the sums in a map that put the results of an affine.delinearize_index together again.
#include "dialect/affine/patterns/settle.h"
#include "dialect/common/sizes.h"

typedef struct {
  Context *context;
  Arena *scratch;
  TermList parts;   // each result times its stride
  AffineExpr whole; // what they add up to
} Rejoining;

static void list_addends(Arena *scratch, AffineExpr expr, TermList *addends) {
  if (expr->kind != AFFINE_ADD) {
    VEC_PUSH(scratch, *addends, expr);
    return;
  }
  list_addends(scratch, affine_left(expr), addends);
  list_addends(scratch, affine_right(expr), addends);
}

// Puts NULL in the place of one addend for each part.
static bool take_parts(const Rejoining *rejoining, TermList addends) {
  for (uint32_t part = 0; part < rejoining->parts.count; part++) {
    uint32_t i = 0;
    while (i < addends.count && addends.items[i] != rejoining->parts.items[part]) i++;
    if (i == addends.count) return false;
    addends.items[i] = NULL;
  }
  return true;
}

static AffineExpr rejoin(const Rejoining *rejoining, AffineExpr expr) {
  if (!affine_is_binary(expr)) return expr;
  TermList addends = {0};
  list_addends(rejoining->scratch, expr, &addends);
  if (take_parts(rejoining, addends)) {
    AffineExpr sum = rejoining->whole;
    for (uint32_t i = 0; i < addends.count; i++)
      if (addends.items[i]) sum = affine_binary(rejoining->context, AFFINE_ADD, sum, addends.items[i]);
    return sum;
  }
  AffineExpr left = rejoin(rejoining, affine_left(expr));
  AffineExpr right = expr->kind == AFFINE_ADD ? rejoin(rejoining, affine_right(expr)) : affine_right(expr);
  if (left == affine_left(expr) && right == affine_right(expr)) return expr;
  return affine_binary(rejoining->context, (TermKind)expr->kind, left, right);
}

// NULL if the value is no operand.
static AffineExpr input_for(Context *context, AppliedMap applied, Value value) {
  uint32_t dimensions = affine_dimension_count(applied.map);
  for (uint32_t i = 0; i < applied.operands.count; i++)
    if (applied.operands.items[i] == value)
      return i < dimensions ? affine_dimension(context, i) : affine_symbol(context, i - dimensions);
  return NULL;
}

static bool find_parts(const Builder *builder, AppliedMap applied, Op delinearize, Rejoining *rejoining) {
  Context *context = builder->body->context;
  IndexItems basis = op_index_items(builder, delinearize, "dynamic_basis", "static_basis");
  int64_t stride = 1;
  for (uint32_t i = op_result_count(builder->body, delinearize); i-- > 0;) {
    AffineExpr input = input_for(context, applied, op_result(delinearize, i));
    if (!input) return false;
    VEC_PUSH(builder->scratch, rejoining->parts,
             affine_binary(context, AFFINE_MUL, input, affine_constant(context, stride)));
    if (i && !affine_compute(AFFINE_MUL, stride, basis.items[--basis.count].number, &stride)) return false;
  }
  return rejoining->parts.count != 0;
}

// The linear index becomes a new, last symbol if the parts are symbols, and else a new, last dimension.
static AppliedMap rejoin_results_of(const Builder *builder, AppliedMap applied, Op delinearize) {
  Context *context = builder->body->context;
  Rejoining rejoining = {.context = context, .scratch = builder->scratch};
  if (!find_parts(builder, applied, delinearize, &rejoining)) return applied;
  Attr map = applied.map;
  uint32_t dimensions = affine_dimension_count(map), symbols = affine_symbol_count(map);
  bool is_symbol = affine_is_symbolic(rejoining.parts.items[0]), changed = false;
  rejoining.whole = is_symbol ? affine_symbol(context, symbols++) : affine_dimension(context, dimensions++);
  AffineExpr *results = ARENA_NEW(builder->scratch, AffineExpr, map->count);
  for (uint32_t i = 0; i < map->count; i++) {
    results[i] = affine_is_small(map->children[i]) ? rejoin(&rejoining, map->children[i]) : map->children[i];
    changed |= results[i] != map->children[i];
  }
  if (!changed) return applied;
  uint32_t place = is_symbol ? applied.operands.count : dimensions - 1;
  ValueList front = values_joined(builder, values_in(applied.operands, (Range){0, place}),
                                  VALUES(op_operand(builder->body, delinearize, 0)));
  return (AppliedMap){affine_map_like(context, map, dimensions, symbols, results),
                      values_joined(builder, front, values_from(applied.operands, place))};
}

AppliedMap rejoin_delinearized(const Builder *builder, AppliedMap applied) {
  const Body *body = builder->body;
  ValueList operands = applied.operands;
  for (uint32_t i = 0; i < operands.count && operands.count < MAX_AFFINE_NODES; i++) {
    Op op = defining_op(body, operands.items[i], OP_AFFINE_DELINEARIZE_INDEX);
    if (op && operands.items[i] == op_result(op, 1) && op_operand_count(body, op) == 1)
      applied = rejoin_results_of(builder, applied, op);
  }
  return applied;
}
