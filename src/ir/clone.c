// One walk makes the copy. A use that comes before its definition gets a placeholder, which the definition replaces.
#include "ir/clone.h"

static bool is_awaited(const Cloner *cloner, Value copy) { return op_kind(cloner->to, copy) == NODE_PLACEHOLDER; }

Value clone_mapped(const Cloner *cloner, Value original) {
  return value_resolve(cloner->to, (Value)number_table_get(&cloner->values, original).number);
}

void clone_map(Cloner *cloner, Value original, Value copy) {
  TableValue *slot = number_table_slot(cloner->arena, &cloner->values, original);
  if (is_awaited(cloner, (Value)slot->number)) value_replace(cloner->to, (Value)slot->number, copy);
  slot->number = copy;
}

static Value operand_copy(Cloner *cloner, Value original) {
  Value copy = clone_mapped(cloner, original);
  if (copy) return copy;
  copy = value_placeholder(cloner->to, value_type(cloner->from, original), NO_POSITION);
  clone_map(cloner, original, copy);
  VEC_PUSH(cloner->arena, cloner->awaited, original);
  return copy;
}

// What is still awaited was defined outside the copy.
static void keep_outer_values(Cloner *cloner) {
  while (cloner->awaited.count) {
    Value original = cloner->awaited.items[--cloner->awaited.count];
    if (!is_awaited(cloner, clone_mapped(cloner, original))) continue;
    if (cloner->from != cloner->to)
      fail_at(op_position(cloner->from, original), "a copy of its user cannot reach this value");
    clone_map(cloner, original, original);
  }
}

static Block *block_copy(const Cloner *cloner, Block *original) {
  Block *copy = number_table_get(&cloner->blocks, original->id).pointer;
  return copy ? copy : original;
}

static Block *copy_blocks(Cloner *cloner, const Region *from, Region *to, Block *before, bool keep_mapped);

static Region *const *copy_regions(Cloner *cloner, const OpSpec *spec) {
  Cloner isolated = {.arena = cloner->arena};
  Region **copies = ARENA_NEW(cloner->arena, Region *, spec->region_count);
  for (uint32_t i = 0; i < spec->region_count; i++) {
    const Region *region = spec->regions[i];
    Cloner *inner = region->body == cloner->from ? cloner : &isolated;
    if (inner->from != region->body)
      isolated = (Cloner){.arena = cloner->arena, .from = region->body, .to = body_new(cloner->to)};
    copies[i] = region_new(inner->to);
    copy_blocks(inner, region, copies[i], NULL, false);
  }
  return copies;
}

static Op copy_op(Cloner *cloner, Op op) {
  OpSpec spec = op_spec(cloner->from, op, cloner->arena);
  Value *operands = ARENA_NEW(cloner->arena, Value, spec.operand_count);
  for (uint32_t i = 0; i < spec.operand_count; i++) operands[i] = operand_copy(cloner, spec.operands[i]);
  Block **successors = ARENA_NEW(cloner->arena, Block *, spec.successor_count);
  for (uint32_t i = 0; i < spec.successor_count; i++) successors[i] = block_copy(cloner, spec.successors[i]);
  spec.operands = operands;
  spec.successors = successors;
  spec.regions = copy_regions(cloner, &spec);
  Op copy = op_create(cloner->to, &spec);
  for (uint32_t i = 0; i < spec.result_count; i++) clone_map(cloner, op_result(op, i), op_result(copy, i));
  return copy;
}

static void copy_arguments(Cloner *cloner, const Block *block, Block *copy, bool keep_mapped) {
  for (uint32_t i = 0; i < block->arguments.count; i++) {
    Value argument = block->arguments.items[i];
    if (keep_mapped && clone_mapped(cloner, argument)) continue;
    Type type = value_type(cloner->from, argument);
    clone_map(cloner, argument, block_add_argument(cloner->to, copy, type, op_position(cloner->from, argument)));
  }
}

static Block *copy_blocks(Cloner *cloner, const Region *from, Region *to, Block *before, bool keep_mapped) {
  FOR_EACH_BLOCK (block, from) {
    Block *copy = block_new(cloner->to);
    block_insert(copy, to, before);
    number_table_slot(cloner->arena, &cloner->blocks, block->id)->pointer = copy;
    copy_arguments(cloner, block, copy, keep_mapped && block == from->first);
  }
  FOR_EACH_BLOCK (block, from) {
    Block *copy = block_copy(cloner, block);
    FOR_EACH_OP (op, cloner->from, block) op_insert(cloner->to, copy_op(cloner, op), copy, 0);
  }
  return from->first ? block_copy(cloner, from->first) : NULL;
}

Op clone_op(Cloner *cloner, Op op) {
  Op copy = copy_op(cloner, op);
  keep_outer_values(cloner);
  return copy;
}

Block *clone_region(Cloner *cloner, const Region *from, Region *to, Block *before) {
  Block *entry = copy_blocks(cloner, from, to, before, true);
  keep_outer_values(cloner);
  return entry;
}
