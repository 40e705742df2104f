// Frees buffers. A block holds those that it allocates, and frees each after the last use of its class. One that it
// hands on goes with a flag, which says whether the block or op that receives it now holds it.
#include "dialect/bufferization/lower/bufferizer.h"
#include "dialect/bufferization/lower/ownership.h"
#include "ir/branch.h"
#include "ir/dominance.h"
#include "ir/users.h"

// What a block holds of one class. An owner comes before whatever only borrows its buffer.
typedef struct {
  AliasClass *class;
  ValueList memrefs, flags; // a flag of 0 is true
  Op last_use;
} Holding;

typedef struct {
  VEC(Holding) all;
  NumberTable by_class; // counted from 1
} Holdings;

static Holding *holding_of(const Aliases *aliases, const Holdings *holdings, Value value) {
  AliasClass *class = holdings->all.count ? tracked_class(aliases, value) : NULL;
  uint64_t number = class ? number_table_get(&holdings->by_class, (uintptr_t) class).number : 0;
  return number ? &holdings->all.items[number - 1] : NULL;
}

static void hold(Aliases *aliases, Holdings *holdings, Value memref, Value flag, Op since) {
  AliasClass *class = tracked_class(aliases, memref);
  TableValue *number = number_table_slot(aliases->arena, &holdings->by_class, (uintptr_t) class);
  if (!number->number) {
    VEC_PUSH(aliases->arena, holdings->all, (Holding){.class = class});
    number->number = holdings->all.count;
  }
  Holding *holding = &holdings->all.items[number->number - 1];
  VEC_PUSH(aliases->arena, holding->memrefs, memref);
  VEC_PUSH(aliases->arena, holding->flags, flag);
  holding->last_use = since;
}

static ValueList tracked_among(const Aliases *aliases, ValueList values) {
  ValueList tracked = {0};
  for (uint32_t i = 0; i < values.count; i++)
    if (tracked_class(aliases, values.items[i])) VEC_PUSH(aliases->arena, tracked, values.items[i]);
  return tracked;
}

// Letting go

static bool is_never_shared(const Holding *holding) {
  for (uint32_t i = 0; i < holding->flags.count; i++)
    if (holding->flags.items[i]) return holding->flags.count == 1;
  return true;
}

static uint32_t position_of_root(const Body *body, ValueList memrefs, Value memref) {
  uint32_t i = 0;
  for (memref = view_root(body, memref); i < memrefs.count && memrefs.items[i] != memref;) i++;
  return i;
}

// Frees all but `retained`, which are of its class, and gives their flags.
static ValueList release(Builder *builder, const Holding *holding, ValueList retained) {
  ValueList memrefs = holding->memrefs, conditions = new_value_list(builder, memrefs.count),
            flags = new_value_list(builder, retained.count);
  bool is_plain = is_never_shared(holding), *stays = ARENA_NEW(builder->scratch, bool, memrefs.count + 1);
  for (uint32_t i = 0; i < retained.count; i++)
    stays[flags.items[i] = position_of_root(builder->body, memrefs, retained.items[i])] = true;
  is_plain &= !stays[memrefs.count];
  for (uint32_t i = 0; i < memrefs.count; i++) {
    Value flag = holding->flags.items[i];
    if (!is_plain || stays[i]) {
      conditions.items[i] = flag ? flag : build_bool(builder, true);
      continue;
    }
    Builder owner = builder_under(builder, flag);
    BUILD_VALUE(&owner, OP_MEMREF_DEALLOC, memrefs.items[i]);
  }
  if (!is_plain) return build_conditional_frees(builder, memrefs, conditions, retained);
  for (uint32_t i = 0; i < retained.count; i++) flags.items[i] = conditions.items[flags.items[i]];
  return flags;
}

// Gives a flag for each of `retained`.
static ValueList release_all(Aliases *aliases, Builder *builder, const Holdings *holdings, ValueList retained) {
  ValueList *by_holding = ARENA_NEW(aliases->arena, ValueList, holdings->all.count),
            flags = new_value_list(builder, retained.count);
  for (uint32_t i = 0; i < retained.count; i++) {
    const Holding *holding = holding_of(aliases, holdings, retained.items[i]);
    if (holding) VEC_PUSH(aliases->arena, by_holding[holding - holdings->all.items], retained.items[i]);
  }
  for (uint32_t i = 0; i < holdings->all.count; i++)
    by_holding[i] = release(builder, &holdings->all.items[i], by_holding[i]);
  for (uint32_t i = 0; i < retained.count; i++) {
    const Holding *holding = holding_of(aliases, holdings, retained.items[i]);
    flags.items[i] = holding ? *by_holding[holding - holdings->all.items].items++ : build_bool(builder, false);
  }
  return flags;
}

static void release_those_unused(Builder *at_end, Holdings *holdings) {
  for (uint32_t i = 0; i < holdings->all.count; i++) {
    Holding *holding = &holdings->all.items[i];
    if (holding->last_use == at_end->before || holding->class->is_opaque) continue;
    Builder after = holding->last_use ? builder_after(at_end->body, at_end->scratch, holding->last_use)
                                      : builder_at_start(at_end, at_end->block);
    release(&after, holding, NO_VALUES);
    holding->memrefs.count = holding->flags.count = 0;
  }
}

// Terminators

static Value build_clone(Builder *builder, Value memref) {
  return build_cast(builder, OP_BUFFERIZATION_CLONE, memref, value_type(builder->body, memref));
}

static Value owned_or_clone(Builder *builder, Value memref, Value flag) {
  if (value_constant(builder->body, flag))
    return value_is_integer(builder->body, flag, 0) ? build_clone(builder, memref) : memref;
  Op choice = build_if(builder, flag, TYPES(value_type(builder->body, memref)));
  Builder owned = builder_in(builder, choice, 0), borrowed = builder_in(builder, choice, 1);
  build_terminator(&owned, VALUES(memref));
  build_terminator(&borrowed, VALUES(build_clone(&borrowed, memref)));
  return choice;
}

// The caller frees each result, so no two may share a buffer.
static void leave_function(Aliases *aliases, Builder *builder, const Holdings *holdings, Op op) {
  Body *body = aliases->body;
  ValueList retained = {0}, positions = {0};
  NumberTable met = {0};
  for (uint32_t i = 0; i < op_operand_count(body, op); i++) {
    Value memref = op_operand(body, op, i);
    if (value_type(body, memref)->kind != TYPE_MEMREF || !is_result_owned(aliases, i)) continue;
    AliasClass *class = tracked_class(aliases, memref);
    if (!class || number_table_slot(aliases->arena, &met, (uintptr_t) class)->number++) {
      op_set_operand(body, op, i, build_clone(builder, memref));
      continue;
    }
    VEC_PUSH(aliases->arena, retained, memref);
    VEC_PUSH(aliases->arena, positions, i);
  }
  ValueList flags = release_all(aliases, builder, holdings, retained);
  for (uint32_t i = 0; i < retained.count; i++)
    op_set_operand(body, op, positions.items[i], owned_or_clone(builder, retained.items[i], flags.items[i]));
}

static void hand_on_with_flags(Aliases *aliases, Builder *builder, const Holdings *holdings, Op op) {
  ValueList operands = op_operands(builder, op);
  ValueList flags = release_all(aliases, builder, holdings, tracked_among(aliases, operands));
  if (flags.count)
    op_set_operands(aliases->body, op, values_joined(builder, operands, flags).items, operands.count + flags.count);
}

// What is freed depends on the edge, so each gets a block.
static void leave_by_branch(Aliases *aliases, Builder *builder, const Holdings *holdings, Op op) {
  Body *body = aliases->body;
  Target *targets = branch_targets(aliases->arena, body, op);
  bool holds_any = false;
  for (uint32_t i = 0; i < holdings->all.count; i++) holds_any |= holdings->all.items[i].memrefs.count != 0;
  for (uint32_t i = 0, count = op_successor_count(body, op); i < count; i++) {
    Builder edge = *builder;
    if (count > 1 && holds_any) edge = builder_at_end(builder, build_block(builder, builder->block->region, NO_TYPES));
    ValueList flags = release_all(aliases, &edge, holdings, tracked_among(aliases, targets[i].operands));
    targets[i].operands = values_joined(builder, targets[i].operands, flags);
    if (edge.block == builder->block) continue;
    build_jump(&edge, OP_CF_BR, targets[i].block, targets[i].operands);
    targets[i] = (Target){edge.block, NO_VALUES};
  }
  branch_set_targets(aliases->arena, body, op, targets);
}

// Blocks

static void free_in_region(Aliases *aliases, Region *region, bool is_handed_values);

// A loop only borrows what it starts with.
static Op add_flags_to_results(Aliases *aliases, Holdings *holdings, Op op) {
  Body *body = aliases->body;
  Builder builder = builder_before(body, aliases->arena, op);
  ValueList results = op_results(&builder, op);
  uint32_t given = tracked_among(aliases, op_operands(&builder, op)).count,
           flags = tracked_among(aliases, results).count;
  if (!given && !flags) return op;
  OpParts parts = op_parts(&builder, op);
  while (given--)
    VEC_PUSH(aliases->arena, parts.operands[op_schema(body, op)->operand_slots - 1], build_bool(&builder, false));
  while (flags--) VEC_PUSH(aliases->arena, parts.types, body->context->bool_type);
  Op copy = build_op(&builder, op_kind(body, op), &parts);
  for (uint32_t i = 0, flag = results.count; i < results.count; i++) {
    AliasClass *class = tracked_class(aliases, results.items[i]);
    if (!class) continue;
    set_class(aliases, op_result(copy, i), class);
    hold(aliases, holdings, op_result(copy, i), op_result(copy, flag++), copy);
  }
  replace_with_op(body, op, copy);
  return copy;
}

static void note_uses(const Aliases *aliases, Holdings *holdings, Op user, Op outermost) {
  for (uint32_t i = 0, count = op_operand_count(aliases->body, user); i < count; i++) {
    Holding *holding = holding_of(aliases, holdings, op_operand(aliases->body, user, i));
    if (holding) holding->last_use = outermost;
  }
}

static void visit_op(Aliases *aliases, Holdings *holdings, Op op) {
  Body *body = aliases->body;
  if (has_known_flow(body, op)) op = add_flags_to_results(aliases, holdings, op);
  note_uses(aliases, holdings, op, op);
  for (uint32_t i = 0, count = op_region_count(body, op); i < count; i++) {
    Region *region = op_region(body, op, i);
    if (!region_is_open(body, op, region)) continue;
    for (Op inner = holdings->all.count ? region_first_op(region) : 0; inner; inner = region_walk_next(region, inner))
      note_uses(aliases, holdings, inner, op);
    free_in_region(aliases, region, has_known_flow(body, op));
  }
  for (uint32_t i = 0, count = op_result_count(body, op); i < count; i++)
    if (tracked_class(aliases, op_result(op, i)) && is_owned(aliases, op_result(op, i)))
      hold(aliases, holdings, op_result(op, i), 0, op);
}

static void free_in_block(Aliases *aliases, Block *block, bool takes_flags) {
  Body *body = aliases->body;
  Holdings holdings = {0};
  ValueList received = takes_flags ? tracked_among(aliases, block->arguments) : NO_VALUES;
  for (uint32_t i = 0; i < received.count; i++)
    hold(aliases, &holdings, received.items[i],
         block_add_argument(body, block, body->context->bool_type, op_position(body, received.items[i])), 0);
  for (Op op = block->first, next = 0; op; op = next) {
    next = op_next(body, op);
    visit_op(aliases, &holdings, op);
  }
  Op last = block->last;
  if (!last || op_has(body, last, UNREACHABLE)) return;
  bool has_terminator = !op_has(block->region->owner_body, block->region->owner, NO_TERMINATOR);
  Builder builder = {body, aliases->arena, block, has_terminator ? last : 0, op_position(body, last)};
  release_those_unused(&builder, &holdings);
  if (!has_terminator)
    release_all(aliases, &builder, &holdings, NO_VALUES);
  else if (op_has(body, last, RETURN))
    leave_function(aliases, &builder, &holdings, last);
  else if (op_successor_count(body, last))
    leave_by_branch(aliases, &builder, &holdings, last);
  else
    hand_on_with_flags(aliases, &builder, &holdings, last);
}

// Makes each block that uses the value, or leads to one that does, take it as an argument.
static void thread_through_blocks(Aliases *aliases, const FlowGraph *graph, Value value) {
  Body *body = aliases->body;
  const Region *region = value_block(body, value)->region;
  NumberTable copies = {0};
  BlockList blocks = {0};
  UseSiteList uses = {0};
  number_table_slot(aliases->arena, &copies, (uintptr_t)value_block(body, value))->number = value;
  FOR_EACH_USE (use, body, value) VEC_PUSH(aliases->arena, uses, (UseSite){use.user, use.index});
  for (uint32_t i = 0; i < uses.count; i++) {
    Block *block = op_block(body, uses.items[i].user);
    while (block->region != region) block = op_block(body, block->region->owner);
    VEC_PUSH(aliases->arena, blocks, block);
  }
  BlockList widened = {0};
  for (uint32_t i = 0; i < blocks.count; i++) {
    TableValue *copy = number_table_slot(aliases->arena, &copies, (uintptr_t)blocks.items[i]);
    const FlowNode *node = flow_node(graph, blocks.items[i]);
    if (!copy->number) {
      copy->number = block_add_argument(body, node->block, value_type(body, value), op_position(body, value));
      set_class(aliases, (Value)copy->number, tracked_class(aliases, value));
      VEC_PUSH(aliases->arena, widened, node->block);
      for (uint32_t j = 0; j < node->predecessors.count; j++)
        VEC_PUSH(aliases->arena, blocks, node->predecessors.items[j].block);
    }
    if (i < uses.count) op_set_operand(body, uses.items[i].user, uses.items[i].index, (Value)copy->number);
  }
  for (uint32_t i = 0; i < widened.count; i++) {
    const FlowNode *node = flow_node(graph, widened.items[i]);
    for (const Edge *edge = node->predecessors.items; edge < node->predecessors.items + node->predecessors.count;
         edge++) {
      Target *targets = branch_targets(aliases->arena, body, edge->block->last);
      VEC_PUSH(aliases->arena, targets[edge->successor].operands,
               (Value)number_table_get(&copies, (uintptr_t)edge->block).number);
      branch_set_targets(aliases->arena, body, edge->block->last, targets);
    }
  }
}

static void localize_values(Aliases *aliases, const Region *region) {
  Builder lists = {aliases->body, aliases->arena, .position = NO_POSITION};
  ValueList values = {0};
  FOR_EACH_BLOCK (block, region) {
    for (uint32_t i = 0; i < block->arguments.count; i++) VEC_PUSH(aliases->arena, values, block->arguments.items[i]);
    FOR_EACH_OP (op, aliases->body, block)
      for (ValueList results = op_results(&lists, op); results.count;)
        VEC_PUSH(aliases->arena, values, results.items[--results.count]);
  }
  values = tracked_among(aliases, values);
  const FlowGraph *graph = flow_edges_of(aliases->arena, region);
  for (uint32_t i = 0; i < values.count; i++) thread_through_blocks(aliases, graph, values.items[i]);
  drop_users(aliases->body);
}

static void free_in_region(Aliases *aliases, Region *region, bool is_handed_values) {
  if (region->first != region->last) localize_values(aliases, region);
  BlockList blocks = blocks_in_order(aliases->arena, region);
  for (uint32_t i = 0; i < blocks.count; i++) free_in_block(aliases, blocks.items[i], i || is_handed_values);
}

void free_temporaries(Arena *scratch, Region *function, const NumberTable *temporaries, Type old_signature) {
  Aliases aliases = {scratch, function->body, temporaries, old_signature, {0}};
  erase_unreachable_blocks(scratch, (RegionSet){function->body, &function, 1});
  find_aliases(&aliases, function);
  free_in_region(&aliases, function, false);
}

void free_all_buffers(Arena *scratch, Region *function) {
  Body *body = function->body;
  FOR_EACH_NESTED_OP (op, function) {
    if (op_kind(body, op) == OP_MEMREF_DEALLOC || op_kind(body, op) == OP_BUFFERIZATION_DEALLOC)
      fail_at(op_position(body, op), "buffers cannot be freed automatically in a function that already frees some");
    if (op_kind(body, op) != OP_MEMREF_REALLOC) continue;
    Builder builder = builder_before(body, scratch, op);
    Value buffer = build_resized_copy(&builder, op);
    Op last = op_previous(body, op);
    replace_with_value(body, op, buffer);
    op = last;
  }
  free_temporaries(scratch, function, NULL, NULL);
}
