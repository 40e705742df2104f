// An op's effects, from its row and from the ops in its regions.
#include "ir/effects.h"
#include "ir/schema.h"

enum { ANY_EFFECT = READS | ALLOCATES | WRITES, KNOWN = PURE | ANY_EFFECT | RECURSIVE_EFFECTS | ON_OPERANDS };

static bool slot_holds_memref(const Body *body, Op op, uint32_t slot) {
  Range operands = op_slot(body, op, slot);
  for (uint32_t i = 0; i < operands.count; i++)
    if (op_operand_type(body, op, operands.start + i)->kind == TYPE_MEMREF) return true;
  return false;
}

// Freeing counts as a write.
static uint32_t effects_on_operands(const Body *body, Op op) {
  const Schema *schema = op_schema(body, op);
  MemoryAccess all = 0;
  for (uint32_t i = 0; i < schema->operand_slots; i++)
    if (schema->slots[i].access && slot_holds_memref(body, op, i)) all |= schema->slots[i].access;
  return (all & MEMORY_READ ? READS : 0) | (all & (MEMORY_WRITE | MEMORY_FREE) ? WRITES : 0);
}

static bool is_declared_pure(const Body *body, Op op) {
  const NameTable *declared = &body->context->pure_ops;
  Slice name = op_name(body, op);
  for (size_t size = name.size; declared->count && size; size--)
    if ((size == name.size || name.data[size - 1] == '.') && name_table_get(declared, (Slice){name.data, size}).number)
      return true;
  return false;
}

static uint32_t effect_traits(const Body *body, Op op) {
  if (op_kind(body, op) == OP_UNREGISTERED) return is_declared_pure(body, op) ? PURE : 0;
  const OpRow *row = op_row(body, op);
  uint32_t traits = row->effects ? row->effects(body, op) : row->traits;
  return traits & ON_OPERANDS ? traits | effects_on_operands(body, op) : traits;
}

bool op_may_do_anything(const Body *body, Op op) { return !(effect_traits(body, op) & KNOWN); }

// Stops as soon as one of `enough` is found.
static uint32_t effects_until(const Body *body, Op op, uint32_t enough) {
  uint32_t traits = effect_traits(body, op);
  if (!(traits & KNOWN)) return ANY_EFFECT;
  uint32_t effects = traits & ANY_EFFECT;
  for (uint32_t i = 0; traits & RECURSIVE_EFFECTS && i < op_region_count(body, op); i++) {
    const Region *region = op_region(body, op, i);
    FOR_EACH_BLOCK (block, region) {
      FOR_EACH_OP (inner, region->body, block) {
        effects |= effects_until(region->body, inner, enough);
        if (effects & enough) return effects;
      }
    }
  }
  return effects;
}

uint32_t op_effects(const Body *body, Op op) { return effects_until(body, op, 0); }

uint32_t op_effects_given(const Body *body, Op op, uint32_t nested) {
  uint32_t traits = effect_traits(body, op);
  if (!(traits & KNOWN)) return ANY_EFFECT;
  return (traits & ANY_EFFECT) | (traits & RECURSIVE_EFFECTS ? nested : 0);
}

// The op itself, or the first in its regions, whose own write counts as the op's; else 0.
static Op find_writer(Arena *arena, NumberTable *writers, const Body *body, Op op) {
  if (op_effects_given(body, op, 0) & WRITES) return op;
  if (!op_region_count(body, op) || !(op_effects_given(body, op, WRITES) & WRITES) || op_has(body, op, ISOLATED))
    return 0;
  Op writer = (Op)number_table_get(writers, op).number;
  if (writer && !op_is_erased(body, writer)) return writer;
  for (uint32_t i = 0; i < op_region_count(body, op); i++) {
    FOR_EACH_BLOCK (block, op_region(body, op, i)) {
      FOR_EACH_OP (inner, body, block) {
        writer = find_writer(arena, writers, body, inner);
        if (!writer) continue;
        number_table_slot(arena, writers, op)->number = writer;
        return writer;
      }
    }
  }
  return 0;
}

bool op_holds_write(Arena *arena, NumberTable *writers, const Body *body, Op op) {
  return find_writer(arena, writers, body, op) != 0;
}

bool op_is_removable(const Body *body, Op op) {
  const OpRow *row = op_row(body, op);
  if (row->traits & (TERMINATOR | SYMBOL)) return false;
  if (LIKELY((row->traits & KNOWN) == PURE && !row->effects)) return true;
  return op_is_removable_given(body, op, effects_until(body, op, WRITES));
}
