// MLIR cares which value an affine op is given, not just what it equals. No rewrite takes from a value its standing as
// a dimension or symbol, since values only ever move outward and give way to ones that dominate them. But a replacement
// can break these three demands, at any distance from the rewrite, so they are met once, after the passes:
//
//   - affine.apply takes no loop's dimension as a symbol. It becomes an affine.min of one result, which may.
//   - An inline map mentions an op of several results once at most: MLIR's parser stops at the `#` of a name that it
//     has seen. Each later operand goes through an affine.apply that changes nothing.
//   - An inline map is read back with one role for each value, so a symbol that multiplies or divides must not also be
//     a dimension there. The symbol goes through such an affine.apply too.
#include "dialect/affine/affine.h"
#include "dialect/affine/hooks.h"

typedef struct {
  Body *body;
  Arena *scratch;
  NumberTable varying; // induction variables, and the indices that affine ops compute from them
  // The inline map in hand, which has the number `map_number`.
  Op op;
  uint32_t first_dimension, first_symbol;
  uint64_t map_number;
  NumberTable mentioned, dimensions; // from an op of several results, or a value, to the last map that had it
} Repair;

// Dimensions in the place of symbols

static void mark_varying(Repair *repair, Value value) {
  number_table_slot(repair->scratch, &repair->varying, value)->number = true;
}

static bool has_varying_operand(const Repair *repair, Op op, uint32_t first) {
  for (uint32_t i = first; i < op_operand_count(repair->body, op); i++)
    if (number_table_get(&repair->varying, op_operand(repair->body, op, i)).number) return true;
  return false;
}

static void mark_induction_variables(Repair *repair, Op loop, uint32_t count) {
  for (uint32_t i = 0; i < count; i++)
    mark_varying(repair, op_region(repair->body, loop, 0)->first->arguments.items[i]);
}

static void mark_computed_indices(Repair *repair, Op op) {
  if (!has_varying_operand(repair, op, 0)) return;
  for (uint32_t i = 0; i < op_result_count(repair->body, op); i++) mark_varying(repair, op_result(op, i));
}

static void repair_apply(Repair *repair, Op op) {
  if (has_varying_operand(repair, op, affine_dimension_count(op_property(repair->body, op, "map"))))
    repair->body->nodes[op].kind = OP_AFFINE_MIN; // whose signature is the same
  else
    mark_computed_indices(repair, op);
}

// Inline maps

static void rename_operand(Repair *repair, uint32_t index, bool is_symbol) {
  Body *body = repair->body;
  Context *context = body->context;
  AffineExpr leaf = is_symbol ? affine_symbol(context, 0) : affine_dimension(context, 0);
  Attr identity = affine_map(context, !is_symbol, is_symbol, &leaf, 1);
  Op copy = op_create(body, &(OpSpec){.kind = OP_AFFINE_APPLY,
                                      .position = op_position(body, repair->op),
                                      .operand_count = 1,
                                      .operands = (Value[]){op_operand(body, repair->op, index)},
                                      .result_count = 1,
                                      .result_types = (Type[]){type_index(context)},
                                      .properties = dictionary_with(context, NULL, SLICE("map"), identity)});
  op_insert(body, copy, op_block(body, repair->op), repair->op);
  op_set_operand(body, repair->op, index, copy);
}

// Returns whether the map in hand had the key already.
static bool note(Repair *repair, NumberTable *table, Value key) {
  uint64_t *last_map = &number_table_slot(repair->scratch, table, key)->number;
  bool had = *last_map == repair->map_number;
  *last_map = repair->map_number;
  return had;
}

static void repair_leaf(Repair *repair, AffineExpr leaf, bool must_be_symbol) {
  bool is_symbol = leaf->kind == AFFINE_SYMBOL;
  uint32_t index = (is_symbol ? repair->first_symbol : repair->first_dimension) + (uint32_t)leaf->number;
  Value value = op_operand(repair->body, repair->op, index);
  Op source = value_op(repair->body, value);
  bool repeats_name = source && op_result_count(repair->body, source) > 1 && note(repair, &repair->mentioned, source);
  bool loses_role = must_be_symbol && number_table_get(&repair->dimensions, value).number == repair->map_number;
  if (repeats_name || loses_role)
    rename_operand(repair, index, is_symbol);
  else if (!is_symbol)
    note(repair, &repair->dimensions, value);
}

static void repair_expression(Repair *repair, AffineExpr expr, bool must_be_symbol) {
  if (affine_is_binary(expr)) {
    repair_expression(repair, affine_left(expr), must_be_symbol);
    repair_expression(repair, affine_right(expr), must_be_symbol || expr->kind != AFFINE_ADD);
  } else if (expr->kind != AFFINE_CONSTANT) {
    repair_leaf(repair, expr, must_be_symbol);
  }
}

static void repair_inline_map(void *state, Attr map, Range results, uint32_t first_operand) {
  Repair *repair = state;
  repair->first_dimension = first_operand;
  repair->first_symbol = first_operand + affine_dimension_count(map);
  repair->map_number++;
  for (uint32_t i = 0; i < results.count; i++) repair_expression(repair, map->children[results.start + i], false);
}

// The walk

static void repair_op(Repair *repair, Op op) {
  const Body *body = repair->body;
  repair->op = op;
  switch (op_kind(body, op)) {
  case OP_AFFINE_APPLY: repair_apply(repair, op); break;
  case OP_AFFINE_LINEARIZE_INDEX:
  case OP_AFFINE_DELINEARIZE_INDEX: mark_computed_indices(repair, op); break;
  case OP_AFFINE_FOR: mark_induction_variables(repair, op, 1); break;
  case OP_AFFINE_PARALLEL:
    mark_induction_variables(repair, op, op_property(body, op, "steps")->count);
    visit_parallel_bounds(body, op, repair_inline_map, repair);
    break;
  case OP_AFFINE_LOAD:
  case OP_AFFINE_STORE:
  case OP_AFFINE_VECTOR_LOAD:
  case OP_AFFINE_VECTOR_STORE:
  case OP_AFFINE_PREFETCH: {
    Attr map = op_property(body, op, "map");
    repair_inline_map(repair, map, (Range){0, map->count}, op_group(body, op, "indices").start);
    break;
  }
  case OP_AFFINE_DMA_START:
  case OP_AFFINE_DMA_WAIT: visit_dma_subscripts(body, op, repair_inline_map, repair); break;
  default: break;
  }
}

// Within it, every value from outside is a symbol.
static bool is_affine_scope(const Body *body, Op op) {
  return op_has(body, op, ISOLATED) || op_kind(body, op) == OP_GPU_LAUNCH;
}

static void repair_inside(const Body *outer, Op scope, Arena *scratch) {
  for (uint32_t i = 0; i < op_region_count(outer, scope); i++) {
    const Region *region = op_region(outer, scope, i);
    Repair repair = {.body = region->body, .scratch = scratch};
    for (Op op = region_first_op(region); op;) {
      if (is_affine_scope(region->body, op)) {
        repair_inside(region->body, op, scratch);
        op = region_walk_past(region, op);
      } else {
        repair_op(&repair, op);
        op = region_walk_next(region, op);
      }
    }
  }
}

// A row's signature is compiled when its first op is read, so most modules are spared the walk.
static bool has_met_affine_op(Context *context) {
  for (uint32_t kind = FIRST_ROW_KIND; kind < context->kind_count; kind++)
    if (atomic_load_explicit(&context->schemas[kind], memory_order_relaxed) && context->rows[kind]->traits & AFFINE)
      return true;
  return false;
}

void affine_repair(Module *module, Arena *scratch) {
  if (has_met_affine_op(module->context)) repair_inside(module->root, module_op(module), scratch);
}
