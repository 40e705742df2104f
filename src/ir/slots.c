// An op's named groups of operands and results: where each lies, and the types that follow from one another.
#include "ir/schema.h"

int schema_slot(const Schema *schema, Slice name) {
  for (uint32_t i = 0; i < schema->slot_count; i++)
    if (slice_equal(schema->slots[i].name, name)) return (int)i;
  return NO_SLOT;
}

static bool infer_type(Context *context, const Slot *slot, Type *type, Type types[]) {
  if (!*type && slot->fixed_type) {
    *type = slot->fixed_type;
    return true;
  }
  if (slot->source == NO_SLOT) return false;
  Type *source = &types[slot->source];
  if (!*type && *source) {
    *type = slot->derivation ? slot->derivation->derive(context, *source) : *source;
    return *type != NULL;
  }
  if (!*type || *source || slot->derivation) return false;
  *source = *type;
  return true;
}

void schema_infer_types(Context *context, const Schema *schema, Type types[]) {
  for (bool learned = true, missing = true; learned && missing;) {
    learned = missing = false;
    for (uint32_t i = 0; i < schema->slot_count; i++) {
      learned |= infer_type(context, &schema->slots[i], &types[i], types);
      missing |= !types[i];
    }
  }
}

static Range segment(const Body *body, Op op, uint32_t slot) {
  Attr sizes = dictionary_get(op_stored_properties(body, op), SLICE(SEGMENT_SIZES));
  Range range = {0, (uint32_t)attr_int64_at(sizes, slot)};
  for (uint32_t i = 0; i < slot; i++) range.start += (uint32_t)attr_int64_at(sizes, i);
  return range;
}

Range schema_shared_range(const Schema *schema, uint32_t slot, uint32_t total) {
  bool is_operand = slot < schema->operand_slots;
  uint32_t first = is_operand ? 0 : schema->operand_slots;
  uint32_t end = is_operand ? schema->operand_slots : schema->slot_count;
  uint32_t varying = 0;
  uint32_t varying_before = 0;
  for (uint32_t i = first; i < end; i++) {
    varying += schema->slots[i].arity != ARITY_ONE;
    varying_before += schema->slots[i].arity != ARITY_ONE && i < slot;
  }
  uint32_t share = varying ? (total - (end - first - varying)) / varying : 0;
  return (Range){slot - first - varying_before + varying_before * share,
                 schema->slots[slot].arity == ARITY_ONE ? 1 : share};
}

Range op_slot(const Body *body, Op op, uint32_t slot) {
  const Schema *schema = op_schema(body, op);
  bool is_operand = slot < schema->operand_slots;
  if (schema->fixed_arity) return (Range){is_operand ? slot : slot - schema->operand_slots, 1};
  if (is_operand && schema->segmented) return segment(body, op, slot);
  return schema_shared_range(schema, slot, is_operand ? op_operand_count(body, op) : op_result_count(body, op));
}

static uint32_t slot_named(const Body *body, Op op, const char *name) {
  int slot = schema_slot(op_schema(body, op), slice_of(name));
  if (slot == NO_SLOT) fail_at(op_position(body, op), "the row of %s has no '%s'", op_row(body, op)->name, name);
  return (uint32_t)slot;
}

Range op_group(const Body *body, Op op, const char *name) { return op_slot(body, op, slot_named(body, op, name)); }

Value op_named_value(const Body *body, Op op, const char *name) {
  uint32_t slot = slot_named(body, op, name);
  Range range = op_slot(body, op, slot);
  if (range.count == 0) return 0;
  return slot < op_schema(body, op)->operand_slots ? op_operand(body, op, range.start) : op_result(op, range.start);
}

uint32_t op_moved_operand_count(const Body *body, Op op) {
  if (!op_has(body, op, MOVES_LANES)) return 0;
  const Schema *schema = op_schema(body, op);
  for (uint32_t slot = 1; slot < schema->operand_slots; slot++) {
    Range group = op_slot(body, op, slot);
    if (!group.count) continue;
    Type element = type_element(op_operand_type(body, op, group.start));
    if (schema->slots[slot].fixed_type || element != type_element(op_operand_type(body, op, 0))) return group.start;
  }
  return op_operand_count(body, op);
}
