// The callee's entry block joins the call's block. If the callee branches, the ops after the call go to a new block,
// whose arguments are the call's results and to which each return branches.
#include "pass/inline_call.h"
#include "analysis/symbol_graph.h"
#include "ir/branch.h"
#include "ir/clone.h"
#include "ir/edit.h"

// The stack. A return frees the callee's buffers, and a copy of it has no return.

enum { ROOMY_STACK = 64 << 10, USUAL_ELEMENT_BYTES = 16 };

// Any size from ROOMY_STACK up, or that is not known, counts as that.
static uint64_t stack_bytes(Type buffer) {
  if (buffer->kind != TYPE_MEMREF) return USUAL_ELEMENT_BYTES;
  uint64_t bytes = 1;
  for (; type_is_shaped(buffer); buffer = buffer->type) {
    int64_t count = type_element_count(buffer);
    if (count < 0 || count >= ROOMY_STACK || bytes >= ROOMY_STACK) return ROOMY_STACK;
    if (count) bytes *= (uint64_t)count;
  }
  return bytes * (buffer->lane.width ? lane_bytes(buffer->lane.width) : USUAL_ELEMENT_BYTES);
}

uint64_t stack_left_by(const Region *region) {
  const Body *body = region->body;
  uint64_t bytes = 0;
  for (Op op = region_first_op(region); op;) {
    if (op_has(body, op, ON_STACK)) bytes += stack_bytes(value_type(body, op));
    op = op_has(body, op, ALLOCA_SCOPE) ? region_walk_past(region, op) : region_walk_next(region, op);
  }
  return bytes;
}

// Before the stack is next unwound. No branch leads to an entry block; any other is taken to lie on a cycle.
static bool may_run_again(const Body *body, Op op) {
  for (;;) {
    const Block *block = op_block(body, op);
    if (block != block->region->first) return true;
    op = op_parent(body, op);
    if (!op || op_has(body, op, ALLOCA_SCOPE)) return false;
    if (op_row(body, op)->flow != FLOW_CHOICE) return true;
  }
}

bool stack_has_room(const Body *body, Op call, const Callee *callee, uint64_t caller_stack) {
  return (!caller_stack || caller_stack + callee->stack <= ROOMY_STACK) && !may_run_again(body, call);
}

// What a callee asks

static bool is_affine_induction_variable(const Body *body, Value value) {
  Op loop = value_counter(body, value, &(Counter){0});
  return loop && op_has(body, loop, GIVES_DIMENSIONS);
}

static bool is_affine_dimension(const Body *body, Value value) {
  Op op = value_op(body, value);
  return op ? op_has(body, op, GIVES_DIMENSIONS) && !op_region_count(body, op)
            : is_affine_induction_variable(body, value);
}

static bool has_symbols(Attr properties) {
  for (uint32_t i = 0; i < dictionary_size(properties); i++) {
    Attr value = dictionary_entry(properties, i).value;
    if ((value->kind == ATTR_AFFINE_MAP || value->kind == ATTR_INTEGER_SET) && value->number >> 32) return true;
  }
  return false;
}

static void note_affine_operands(Callee *callee, const Body *body, Op op) {
  callee->has_affine_symbols |= has_symbols(op_stored_properties(body, op));
  for (uint32_t i = 0; i < op_operand_count(body, op); i++) {
    Value value = op_operand(body, op, i);
    if (value_type(body, value)->kind != TYPE_INDEX || value_constant(body, value)) continue;
    if (is_affine_dimension(body, value)) continue;
    if (!value_op(body, value) && value_block(body, value) == callee->region->first)
      callee->affine_arguments[value_index(body, value)] = true;
    else
      callee->needs_top_level = true;
  }
}

static bool refuses_inlining(const Body *body, Op op) {
  const OpRow *row = op_row(body, op);
  return row->refuses_inlining && row->refuses_inlining(body, op);
}

// An unregistered op may mean something only in this function, and a return inside a region has no block to go to.
static bool is_tied_to_function(const Body *body, Op op, uint32_t depth) {
  if (op_has(body, op, RETURN)) return depth || !op_row(body, op)->inlined_as;
  return op_kind(body, op) == OP_UNREGISTERED || op_has(body, op, SYMBOL | ISOLATED) ||
         (!op_has(body, op, CALL) && refuses_inlining(body, op));
}

static void survey(Callee *callee, const Region *region, uint32_t depth) {
  const Body *body = region->body;
  if (depth > callee->depth) callee->depth = depth;
  FOR_EACH_BLOCK (block, region) {
    FOR_EACH_OP (op, body, block) {
      callee->size++;
      if (is_tied_to_function(body, op, depth)) callee->movable = false;
      if (!callee->movable) return;
      if (op_has(body, op, AFFINE)) note_affine_operands(callee, body, op);
      for (uint32_t i = 0; i < op_region_count(body, op); i++) survey(callee, op_region(body, op, i), depth + 1);
    }
  }
}

Callee callee_of(Arena *arena, const Region *region) {
  Callee callee = {.region = region,
                   .movable = !refuses_inlining(region->owner_body, region->owner),
                   .straight = region->first == region->last && op_has(region->body, region->first->last, RETURN),
                   .stack = stack_left_by(region),
                   .affine_arguments = ARENA_NEW(arena, bool, region->first->arguments.count)};
  survey(&callee, region, 0);
  return callee;
}

// Whether a call can take it

static uint32_t depth_of(const Body *body, Op op) {
  uint32_t depth = 0;
  for (OpRef at = op_owner(body, op); at.op; at = op_owner(at.body, at.op)) depth++;
  return depth;
}

static bool keeps_affine_rules(const Body *body, Op call, const Callee *callee) {
  if (callee->needs_top_level) return false;
  for (uint32_t i = 0; i < op_operand_count(body, call); i++) {
    Value value = op_operand(body, call, i);
    if (!callee->affine_arguments[i] || value_constant(body, value)) continue;
    if (value_block(body, value)->region->owner_body != body) continue;
    if (callee->has_affine_symbols || !is_affine_induction_variable(body, value)) return false;
  }
  return true;
}

static bool may_branch_within(const Body *body, Op op) {
  return op_row(body, op)->flow == FLOW_CHOICE && op_schema(body, op)->regions[0].blocks == BLOCKS_ANY;
}

bool can_inline(const Body *body, Op call, const Callee *callee) {
  if (!callee->movable || refuses_inlining(body, call)) return false;
  if (callee->depth && depth_of(body, call) + callee->depth > MAX_NESTING) return false;
  Op parent = op_parent(body, call);
  if (!parent) return true;
  return (callee->straight || may_branch_within(body, parent)) && keeps_affine_rules(body, call, callee);
}

// Copying it

uint32_t list_calls(Arena *arena, const Region *region, OpList *calls) {
  const Body *body = region->body;
  uint32_t size = 0;
  for (Op op = region_first_op(region); op; size++) {
    if (op_has(body, op, CALL)) VEC_PUSH(arena, *calls, op);
    bool closed = op_kind(body, op) == OP_UNREGISTERED || op_has(body, op, SYMBOL);
    op = closed ? region_walk_past(region, op) : region_walk_next(region, op);
  }
  return size;
}

static void take_returned_values(Body *body, Op call, Op exit) {
  for (uint32_t i = 0; i < op_result_count(body, call); i++)
    value_replace(body, op_result(call, i), op_operand(body, exit, i));
  op_erase(body, exit);
}

static Block *split_after(Body *body, Op call) {
  Block *rest = split_block_after(body, call);
  for (uint32_t i = 0; i < op_result_count(body, call); i++)
    value_replace(body, op_result(call, i),
                  block_add_argument(body, rest, op_result_type(body, call, i), op_position(body, call)));
  return rest;
}

static void branch_instead_of_returning(Arena *scratch, Body *body, Op exit, Block *rest) {
  Builder builder = builder_before(body, scratch, exit);
  OpKind jump = context_op_kind(body->context, slice_of(op_row(body, exit)->inlined_as));
  build_jump(&builder, jump, rest, op_operands(&builder, exit));
  op_erase(body, exit);
}

void inline_call(Arena *scratch, Body *body, Op call, const Callee *callee, Arena *arena, OpList *calls) {
  Cloner cloner = {.arena = scratch, .from = callee->region->body, .to = body};
  for (uint32_t i = 0; i < op_operand_count(body, call); i++)
    clone_map(&cloner, callee->region->first->arguments.items[i], op_operand(body, call, i));
  Region *copy = region_new(body);
  Block *entry = clone_region(&cloner, callee->region, copy, NULL), *block = op_block(body, call);
  list_calls(arena, copy, calls);

  Block *rest = callee->straight ? NULL : split_after(body, call);
  FOR_EACH_BLOCK (copied, copy) {
    if (!op_has(body, copied->last, RETURN)) continue;
    if (rest)
      branch_instead_of_returning(scratch, body, copied->last, rest);
    else
      take_returned_values(body, call, copied->last);
  }
  block_splice(body, block, call, entry->first);
  block_unlink(entry);
  region_splice(block->region, rest, copy);
  op_erase(body, call);
}
