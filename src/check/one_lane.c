// One lane stands for all if no op mixes lanes, and no size can tell the functions apart. An elementwise op makes its
// operands agree in size; values that must agree are kept as disjoint sets.
#include "check/one_lane.h"
#include "ir/term/dense.h"

// Elementwise functions

static bool has_lanes_apart(Type type) {
  return type->kind != TYPE_MEMREF && (!type_is_shaped(type) || type_element_count(type) != 0);
}

static bool keeps_lanes_apart(const Body *body, Op op) {
  Attr value = op_has(body, op, CONSTANT) ? value_constant(body, op) : NULL;
  if (value && attr_is_poison(value)) return true;
  for (uint32_t i = 0; i < op_result_count(body, op); i++)
    if (!has_lanes_apart(op_result_type(body, op, i))) return false;
  if (value) return value->kind == ATTR_DENSE ? dense_is_splat(value) : !type_is_shaped(op_result_type(body, op, 0));
  return op_has(body, op, ELEMENTWISE | RETURN);
}

// Whether each lane of the function's results depends only on the same lane of its shaped arguments.
static bool is_elementwise(OpRef function) {
  const Region *region = op_region(function.body, function.op, 0);
  if (!region->first) return false;
  for (uint32_t i = 0; i < region->first->arguments.count; i++)
    if (!has_lanes_apart(value_type(region->body, region->first->arguments.items[i]))) return false;
  FOR_EACH_NESTED_OP (op, region)
    if (!keeps_lanes_apart(region->body, op)) return false;
  return true;
}

// Sizes

typedef struct {
  const Body *body;
  const Block *block;
  Value *leaders; // by Value; 0 for the leader of a set
  bool shaped;
} Sizes;

static bool is_dynamic(Type type) { return type_is_shaped(type) && !type_has_static_shape(type); }

static Value leader_of(const Sizes *sizes, Value value) {
  Value leader = value;
  while (sizes->leaders[leader]) leader = sizes->leaders[leader];
  for (Value next; (next = sizes->leaders[value]); value = next) sizes->leaders[value] = leader;
  return leader;
}

// The lower leads, so a set that has an argument is led by one. Returns false if a size that one type leaves open is
// fixed by the other, which sets cannot say.
static bool join(Sizes *sizes, Value a, Value b) {
  Type first = value_type(sizes->body, a), second = value_type(sizes->body, b);
  if (!type_is_shaped(first) || !type_is_shaped(second)) return true;
  sizes->shaped = true;
  if (type_rank(first) != type_rank(second) || !slice_equal(term_bytes(first), term_bytes(second))) return false;
  a = leader_of(sizes, a), b = leader_of(sizes, b);
  if (a != b) sizes->leaders[a > b ? a : b] = a > b ? b : a;
  return true;
}

static bool find_sizes(Arena *arena, OpRef function, Sizes *sizes) {
  if (!is_elementwise(function)) return false;
  const Region *region = op_region(function.body, function.op, 0);
  const Body *body = region->body;
  *sizes = (Sizes){body, region->first, ARENA_NEW(arena, Value, body->node_count), false};
  for (uint32_t i = 0; i < region->first->arguments.count; i++)
    sizes->shaped |= type_is_shaped(value_type(body, region->first->arguments.items[i]));
  FOR_EACH_OP (op, body, region->first) {
    for (uint32_t i = 0; i < op_result_count(body, op); i++)
      if (!join(sizes, op, op_result(op, i))) return false;
    for (uint32_t i = 0; op_result_count(body, op) && i < op_operand_count(body, op); i++)
      if (!join(sizes, op, op_operand(body, op, i))) return false;
  }
  return true;
}

// Whether `b` of AFTER's has the size of `a` of BEFORE's.
static bool has_same_size(const Sizes *before, Value a, const Sizes *after, Value b) {
  if (!is_dynamic(value_type(before->body, a))) return true;
  Value leader = leader_of(after, b);
  if (value_op(after->body, leader)) return value_op(before->body, leader_of(before, a)) != 0;
  return leader_of(before, a) == leader_of(before, before->block->arguments.items[value_index(after->body, leader)]);
}

static bool may_be_ub(const Body *body, Op op) {
  return op_has(body, op, MAY_BE_UB) || meaning_may_be_ub(op_row(body, op)->meaning);
}

// One lane's UB excuses everything, but an empty tensor has none. So all that it would excuse must be empty with it.
static bool excuses_only_its_size(const Sizes *before, const Sizes *after) {
  Value leader = 0;
  FOR_EACH_OP (op, before->body, before->block) {
    if (!may_be_ub(before->body, op) || !is_dynamic(value_type(before->body, op))) continue;
    if (leader && leader != leader_of(before, op)) return false;
    leader = leader_of(before, op);
  }
  if (!leader) return true;
  for (uint32_t i = 0; i < op_operand_count(before->body, before->block->last); i++)
    if (leader_of(before, op_operand(before->body, before->block->last, i)) != leader) return false;
  FOR_EACH_OP (op, after->body, after->block)
    if (may_be_ub(after->body, op) && !has_same_size(before, leader, after, op)) return false;
  return true;
}

bool one_lane_suffices(Arena *arena, OpRef before, OpRef after) {
  Sizes old, new;
  if (!find_sizes(arena, before, &old) || !find_sizes(arena, after, &new) || !(old.shaped || new.shaped)) return false;
  for (uint32_t i = 0; i < old.block->arguments.count; i++)
    if (!has_same_size(&old, old.block->arguments.items[i], &new, new.block->arguments.items[i])) return false;
  for (uint32_t i = 0; i < op_operand_count(old.body, old.block->last); i++)
    if (!has_same_size(&old, op_operand(old.body, old.block->last, i), &new, op_operand(new.body, new.block->last, i)))
      return false;
  return excuses_only_its_size(&old, &new);
}
