// Turns the parts of an op into a spec, as the parser would have it, so that built and parsed ops compare equal.
#include "ir/builder.h"
#include "ir/edit.h"

static inline void insert(Builder *builder, Op op) {
  Body *body = builder->body;
  while (builder->before && op_is_erased(body, builder->before)) builder->before = op_next(body, builder->before);
  op_insert(body, op, builder->before ? op_block(body, builder->before) : builder->block, builder->before);
}

void builder_place(Builder *builder, Op op) {
  if (builder->before == op) builder->before = op_next(builder->body, op);
  op_unlink(builder->body, op);
  insert(builder, op);
}

Op build_spec(Builder *builder, const OpSpec *spec) {
  Op op = op_create(builder->body, spec);
  builder->body->places[op].position = builder->position;
  insert(builder, op);
  return op;
}

// Properties

static Attr numbered_value(Context *context, const Property *property, int64_t number) {
  if (property->enumeration) return property_enum_attr(context, property, number);
  if (property->kind && property->kind->term_kind == ATTR_UNIT) return number ? attr_unit(context) : NULL;
  ENSURE(property->kind && property->kind->term_kind == ATTR_INTEGER);
  uint32_t width = property->kind->width;
  return attr_integer(context, width ? type_signless(context, width) : type_index(context), number);
}

static Attr segment_sizes(Context *context, const Schema *schema, const OpParts *parts) {
  int64_t sizes[MAX_SLOTS] = {0};
  for (uint32_t i = 0; i < MAX_OPERAND_LISTS; i++) {
    sizes[i] = parts->operands[i].count;
    ENSURE(i < schema->operand_slots ? schema->slots[i].arity != ARITY_ONE || sizes[i] == 1 : !sizes[i]);
  }
  return attr_integer_array(context, 32, sizes, schema->operand_slots);
}

// Fills in values[i] for property i of the schema, where one is given.
static void gather_properties(const Body *body, const Schema *schema, const OpParts *parts, Attr *values) {
  for (uint32_t i = 0; i < schema->property_count; i++) {
    const Property *inherited =
        parts->like ? schema_property(op_schema(body, parts->like), schema->properties[i].name) : NULL;
    values[i] = inherited ? op_property_value(body, parts->like, inherited) : NULL;
  }
  for (uint32_t i = 0; i < MAX_GIVEN_PROPERTIES; i++) {
    const GivenProperty *given = &parts->properties[i];
    if (!given->name) continue;
    const Property *property = schema_property(schema, slice_of(given->name));
    if (!property) fail_internally("the row of %s has no property '%s'", schema->row->name, given->name);
    values[property - schema->properties] =
        given->is_number ? numbered_value(body->context, property, given->number) : given->value;
  }
  if (schema->segmented)
    values[schema_property(schema, SLICE(SEGMENT_SIZES)) - schema->properties] =
        segment_sizes(body->context, schema, parts);
}

static void set_properties(const Body *body, const Schema *schema, const OpParts *parts, OpSpec *spec) {
  Attr values[MAX_PROPERTIES];
  NamedAttr stored[MAX_PROPERTIES];
  uint32_t count = 0;
  ENSURE(schema->property_count <= MAX_PROPERTIES);
  gather_properties(body, schema, parts, values);
  for (uint32_t i = 0; i < schema->property_count; i++) {
    const Property *property = &schema->properties[i];
    Attr value = values[i] || property->optional ? values[i] : property->default_value;
    if (!value && property->optional) continue;
    if (!value) fail_internally("%s needs the property '%.*s'", schema->row->name, SLICE_ARGS(property->name));
    if (property->is_constant_value)
      spec->value = value;
    else if (property->flag_mask)
      spec->flags = property_pack(property, spec->flags, property->enumeration ? attr_int64(value) : 1);
    else
      stored[count++] = (NamedAttr){property->name_attr, value};
  }
  if (count) spec->properties = attr_dictionary(body->context, stored, count);
}

// Operands and results

static ValueList joined_operands(const Builder *builder, const OpParts *parts) {
  ValueList all = parts->operands[0];
  for (uint32_t i = 1; i < MAX_OPERAND_LISTS; i++)
    if (parts->operands[i].count) all = values_joined(builder, all, parts->operands[i]);
  return all;
}

static Range operand_range(const Schema *schema, const OpParts *parts, uint32_t total, uint32_t slot) {
  if (!schema->segmented) return schema_shared_range(schema, slot, total);
  Range range = {0};
  for (uint32_t i = 0; i <= slot && i < MAX_OPERAND_LISTS; i++)
    range = (Range){range.start + range.count, parts->operands[i].count};
  return range;
}

static TypeList destination_types(const Builder *builder, const Schema *schema, const OpParts *parts, ValueList all) {
  uint32_t slot = (uint32_t)schema_slot(schema, slice_of(schema->row->destinations));
  Range range = operand_range(schema, parts, all.count, slot);
  TypeList types = {0};
  for (uint32_t i = range.start; i < range.start + range.count; i++) {
    Type type = value_type(builder->body, all.items[i]);
    if (type->kind == TYPE_TENSOR) VEC_PUSH(builder->scratch, types, type);
  }
  return types;
}

// A group of results whose length can vary is left empty. The list is a part of `slots`.
static TypeList derived_types(const Body *body, const Schema *schema, const OpParts *parts, ValueList all,
                              Type slots[MAX_SLOTS]) {
  for (uint32_t i = 0; i < schema->operand_slots; i++) {
    Range range = operand_range(schema, parts, all.count, i);
    if (range.count) slots[i] = value_type(body, all.items[range.start]);
  }
  schema_infer_types(body->context, schema, slots);
  TypeList types = {.items = slots + schema->operand_slots};
  for (uint32_t i = schema->operand_slots; i < schema->slot_count; i++) {
    if (schema->slots[i].arity != ARITY_ONE) continue;
    if (!slots[i]) fail_internally("%s must be given the types of its results", schema->row->name);
    types.items[types.count++] = slots[i];
  }
  return types;
}

static RegionList empty_regions(const Builder *builder, const Schema *schema) {
  RegionList regions = {0};
  if (!schema->region_groups) return regions;
  Body *body = schema->row->traits & ISOLATED ? body_new(builder->body) : builder->body;
  for (uint32_t i = 0; i < schema->region_groups; i++)
    if (!schema->regions[i].many) VEC_PUSH(builder->scratch, regions, region_new(body));
  return regions;
}

// Ops

Op build_op(Builder *builder, OpKind kind, const OpParts *parts) {
  const Body *body = builder->body;
  const Schema *schema = schema_of(body->context, kind);
  ValueList operands = joined_operands(builder, parts);
  ENSURE(!schema->fixed_arity || operands.count == schema->operand_slots);
  Type slots[MAX_SLOTS] = {0};
  TypeList types = parts->types.count          ? parts->types
                   : schema->row->destinations ? destination_types(builder, schema, parts, operands)
                                               : derived_types(body, schema, parts, operands, slots);
  RegionList regions = parts->regions.count ? parts->regions : empty_regions(builder, schema);
  OpSpec spec = {.kind = kind,
                 .operand_count = operands.count,
                 .operands = operands.items,
                 .result_count = types.count,
                 .result_types = types.items,
                 .region_count = regions.count,
                 .regions = regions.items,
                 .successor_count = parts->successors.count,
                 .successors = parts->successors.items,
                 .attributes = parts->attributes};
  set_properties(body, schema, parts, &spec);
  return build_spec(builder, &spec);
}

Value build_cast(Builder *builder, OpKind kind, Value value, Type type) {
  return BUILD(builder, kind, .operands = {VALUES(value)}, .types = TYPES(type));
}

Op build_terminator(Builder *builder, ValueList operands) {
  const Region *region = builder->block->region;
  OpKind kind = op_schema(region->owner_body, region->owner)->terminator;
  ENSURE(kind);
  return BUILD(builder, kind, .operands = {operands});
}

OpParts op_parts(const Builder *builder, Op op) {
  const Body *body = builder->body;
  const Schema *schema = op_schema(body, op);
  ENSURE(op_kind(body, op) != OP_UNREGISTERED && schema->operand_slots <= MAX_OPERAND_LISTS);
  OpParts parts = {.types = op_result_types(builder, op), .like = op, .attributes = op_attributes(body, op)};
  ValueList operands = op_operands(builder, op);
  for (uint32_t i = 0; i < schema->operand_slots; i++) parts.operands[i] = values_in(operands, op_slot(body, op, i));
  for (uint32_t i = 0; i < op_region_count(body, op); i++)
    VEC_PUSH(builder->scratch, parts.regions, op_region(body, op, i));
  for (uint32_t i = 0; i < op_successor_count(body, op); i++)
    VEC_PUSH(builder->scratch, parts.successors, op_successor(body, op, i));
  return parts;
}

Op build_copy(Builder *builder, Op op, ValueList operands, TypeList types) {
  OpSpec spec = op_spec(builder->body, op, builder->scratch);
  spec.operand_count = operands.count;
  spec.operands = operands.items;
  spec.result_count = types.count;
  spec.result_types = types.items;
  return build_spec(builder, &spec);
}

Value build_constant(Builder *builder, OpKind like, Attr value, Type type) {
  OpKind kind = constant_kind_like(builder->body->context, like, value, type);
  if (!kind) return 0;
  return build_spec(builder, &(OpSpec){.kind = kind, .result_count = 1, .result_types = &type, .value = value});
}

Block *build_block(const Builder *builder, Region *region, TypeList arguments) {
  Block *block = block_new(region->body);
  block_insert(block, region, NULL);
  for (uint32_t i = 0; i < arguments.count; i++)
    block_add_argument(region->body, block, arguments.items[i], builder->position);
  return block;
}
