// Sorts the memrefs of a function into classes that share no buffer that the function allocates.
#include "dialect/bufferization/lower/bufferizer.h"
#include "dialect/bufferization/lower/ownership.h"

static bool is_memref(const Aliases *aliases, Value value) {
  return value_type(aliases->body, value)->kind == TYPE_MEMREF;
}

static AliasClass *root_class(AliasClass *class) {
  for (; class->merged_into; class = class->merged_into)
    if (class->merged_into->merged_into) class->merged_into = class->merged_into->merged_into;
  return class;
}

static AliasClass *class_of(Aliases *aliases, Value value) {
  TableValue *slot = number_table_slot(aliases->arena, &aliases->classes, value);
  if (!slot->pointer) slot->pointer = ARENA_NEW(aliases->arena, AliasClass, 1);
  return root_class(slot->pointer);
}

void set_class(Aliases *aliases, Value value, AliasClass *class) {
  number_table_slot(aliases->arena, &aliases->classes, value)->pointer = class;
}

AliasClass *tracked_class(const Aliases *aliases, Value value) {
  AliasClass *class = is_memref(aliases, value) ? number_table_get(&aliases->classes, value).pointer : NULL;
  if (class) class = root_class(class);
  return class && class->has_owned && !class->escapes && !(class->is_shifted && class->is_handed_on) ? class : NULL;
}

bool is_owned(const Aliases *aliases, Value value) {
  if (aliases->owned) return number_table_get(aliases->owned, value).number;
  OpKind kind = op_kind(aliases->body, value_op(aliases->body, value));
  return is_memref(aliases, value) && (kind == OP_MEMREF_ALLOC || kind == OP_BUFFERIZATION_CLONE ||
                                       kind == OP_FUNC_CALL || kind == OP_FUNC_CALL_INDIRECT);
}

static void merge(Aliases *aliases, Value first, Value second, bool is_handed_on) {
  if (!is_memref(aliases, first) || !is_memref(aliases, second)) return;
  AliasClass *kept = class_of(aliases, first), *merged = class_of(aliases, second);
  kept->is_handed_on |= is_handed_on | merged->is_handed_on;
  kept->has_owned |= merged->has_owned;
  kept->escapes |= merged->escapes;
  kept->is_opaque |= merged->is_opaque;
  kept->is_shifted |= merged->is_shifted;
  if (kept != merged) merged->merged_into = kept;
}

// Pairs the two lists from their ends.
static void hand_on(Aliases *aliases, ValueList from, ValueList to) {
  for (uint32_t i = 1; i <= from.count && i <= to.count; i++)
    merge(aliases, to.items[to.count - i], from.items[from.count - i], true);
}

static void follow_flow(Aliases *aliases, const Builder *lists, Op op) {
  RegionFlow flow = op_row(aliases->body, op)->flow;
  ValueList results = op_results(lists, op);
  OpList exits = exits_of(aliases->arena, aliases->body, op);
  if (flow_is_loop(flow)) {
    hand_on(aliases, op_operands(lists, op), entry_of(lists, op, 0)->arguments);
    hand_on(aliases, results, entry_of(lists, op, exits.count - 1)->arguments);
  }
  for (uint32_t i = 0; i < exits.count; i++)
    hand_on(aliases, op_operands(lists, exits.items[i]),
            flow == FLOW_WHILE && i == WHILE_AFTER ? entry_of(lists, op, 0)->arguments : results);
}

static void follow_branch(Aliases *aliases, const Builder *lists, Op op) {
  ValueList operands = op_operands(lists, op);
  for (uint32_t i = 0; i < op_successor_count(aliases->body, op); i++)
    hand_on(aliases, values_in(operands, op_row(aliases->body, op)->successor_operands(aliases->body, op, i)),
            op_successor(aliases->body, op, i)->arguments);
}

static void follow_operand(Aliases *aliases, Op op, uint32_t index) {
  Body *body = aliases->body;
  Value memref = op_operand(body, op, index);
  OpKind kind = op_kind(body, op);
  AliasClass *class = class_of(aliases, memref);
  if (op_has(body, op, RETURN)) {
    class->is_handed_on = true;
    class->escapes |= !is_result_owned(aliases, index);
  } else if (op_has(body, op, TERMINATOR)) {
    class->escapes |= !op_row(body, op)->successor_operands && !has_known_flow(body, op_parent(body, op));
  } else if (op_has(body, op, VIEW)) {
    class->is_shifted |= kind == OP_MEMREF_VIEW;
    if (index < op_result_count(body, op) && (!index || kind == OP_MEMREF_DISTINCT_OBJECTS))
      merge(aliases, memref, op_result(op, index), false);
  } else if (op_has(body, op, ON_OPERANDS)) { // it may be the value that is stored
    class->escapes |= !operand_access(body, op, index) || kind == OP_BUFFERIZATION_TO_TENSOR;
  } else if (!has_known_flow(body, op)) {
    class->is_opaque |=
        !op_has(body, op, CALL) && kind != OP_MEMREF_DIM && kind != OP_MEMREF_RANK && kind != OP_ARITH_SELECT;
    class->escapes |= op_region_count(body, op) != 0;
    for (uint32_t i = 0; i < op_result_count(body, op); i++)
      if (!is_owned(aliases, op_result(op, i))) merge(aliases, memref, op_result(op, i), true);
  }
}

void find_aliases(Aliases *aliases, const Region *function) {
  Body *body = aliases->body;
  Builder lists = {body, aliases->arena, .position = NO_POSITION};
  FOR_EACH_NESTED_OP (op, function) {
    for (uint32_t i = 0, count = op_operand_count(body, op); i < count; i++)
      if (is_memref(aliases, op_operand(body, op, i))) follow_operand(aliases, op, i);
    for (uint32_t i = 0, count = op_result_count(body, op); i < count; i++)
      if (is_memref(aliases, op_result(op, i)) && is_owned(aliases, op_result(op, i)))
        class_of(aliases, op_result(op, i))->has_owned = true;
    if (has_known_flow(body, op)) follow_flow(aliases, &lists, op);
    if (op_row(body, op)->successor_operands)
      follow_branch(aliases, &lists, op);
    else if (op_successor_count(body, op))
      fail_as(FAILURE_UNSUPPORTED, op_position(body, op),
              "buffers cannot be freed around '%.*s', a branch that pleat does not know",
              SLICE_ARGS(op_name(body, op)));
  }
}
