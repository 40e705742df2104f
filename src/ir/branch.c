// A branch's operands are its selectors, one to a group, and then a group for each group of its successors.
#include "ir/branch.h"

Target branch_target(Arena *arena, const Body *body, Op op, uint32_t index) {
  Range range = op_row(body, op)->successor_operands(body, op, index);
  Value *operands = ARENA_NEW(arena, Value, range.count);
  for (uint32_t i = 0; i < range.count; i++) operands[i] = op_operand(body, op, range.start + i);
  return (Target){op_successor(body, op, index), {operands, range.count, range.count}};
}

Target *branch_targets(Arena *arena, const Body *body, Op op) {
  Target *targets = ARENA_NEW(arena, Target, op_successor_count(body, op));
  for (uint32_t i = 0; i < op_successor_count(body, op); i++) targets[i] = branch_target(arena, body, op, i);
  return targets;
}

// `sizes` has the number of operands for each successor. Only the last group may hold several successors.
static Attr with_counts(Context *context, const Schema *schema, Attr properties, const int64_t *sizes, uint32_t count) {
  uint32_t selectors = schema->operand_slots - schema->successor_groups, last = schema->successor_groups - 1;
  int64_t segments[MAX_SLOTS] = {0};
  for (uint32_t i = 0; i < selectors; i++) segments[i] = 1;
  for (uint32_t i = 0; i < count; i++) segments[selectors + (i < last ? i : last)] += sizes[i];
  if (schema->segmented)
    properties = dictionary_with(context, properties, SLICE(SEGMENT_SIZES),
                                 attr_integer_array(context, 32, segments, schema->operand_slots));
  if (!schema->row->case_sizes) return properties;
  return dictionary_with(context, properties, slice_of(schema->row->case_sizes),
                         attr_integer_array(context, 32, sizes + last, count - last));
}

static OpSpec branch_spec(Arena *arena, Context *context, OpKind kind, ValueList selectors, const Target *targets,
                          uint32_t count, Attr properties) {
  ValueList operands = {selectors.items, selectors.count, selectors.count};
  Block **successors = ARENA_NEW(arena, Block *, count);
  int64_t *sizes = ARENA_NEW(arena, int64_t, count);
  for (uint32_t i = 0; i < count; i++) {
    successors[i] = targets[i].block;
    sizes[i] = targets[i].operands.count;
    for (uint32_t j = 0; j < sizes[i]; j++) VEC_PUSH(arena, operands, targets[i].operands.items[j]);
  }
  return (OpSpec){.kind = kind,
                  .operand_count = operands.count,
                  .operands = operands.items,
                  .successor_count = count,
                  .successors = successors,
                  .properties = with_counts(context, schema_of(context, kind), properties, sizes, count)};
}

Op build_branch(Builder *builder, OpKind kind, ValueList selectors, const Target *targets, uint32_t count,
                Attr properties) {
  OpSpec spec = branch_spec(builder->scratch, builder->body->context, kind, selectors, targets, count, properties);
  return build_spec(builder, &spec);
}

void branch_set_targets(Arena *scratch, Body *body, Op op, const Target *targets) {
  ValueList selectors = {op_stored_operands(body, op), op_row(body, op)->successor_operands(body, op, 0).start, 0};
  OpSpec spec = branch_spec(scratch, body->context, op_kind(body, op), selectors, targets, op_successor_count(body, op),
                            op_stored_properties(body, op));
  op_set_operands(body, op, spec.operands, spec.operand_count);
  op_set_properties(body, op, spec.properties);
  for (uint32_t i = 0; i < spec.successor_count; i++)
    if (spec.successors[i] != op_successor(body, op, i)) op_set_successor(body, op, i, spec.successors[i]);
}
