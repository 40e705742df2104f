// The custom syntax of the structured ops.
#include "dialect/linalg/definition.h"
#include "dialect/linalg/hooks.h"
#include "dialect/linalg/scalar_body.h"

// Reading what they share

// An op's syntax may have several dictionaries, so their entries are gathered before they are set.
typedef struct {
  Parser *parser;
  OpState *state;
  NamedAttrList entries;
  uint32_t dictionary_count, input_count;
  TermList types; // of the operands
} Reading;

static void read_dictionary(Reading *reading) {
  if (!at_char(reading->parser, '{')) parse_expected_char(reading->parser, '{');
  parse_dictionary_entries(reading->parser, &reading->entries);
  reading->dictionary_count++;
}

static void accept_dictionary(Reading *reading) {
  if (at_char(reading->parser, '{')) read_dictionary(reading);
}

static void require_distinct_entries(const Reading *reading) {
  NumberTable seen = {0};
  for (uint32_t i = 0; i < reading->entries.count; i++) {
    Attr name = reading->entries.items[i].name;
    if (number_table_slot(reading->parser->arena, &seen, (uintptr_t)name)->number++)
      fail_at(reading->state->position, "the attribute '%.*s' is given twice", SLICE_ARGS(term_bytes(name)));
  }
}

static void set_entries(const Reading *reading) {
  if (reading->dictionary_count > 1) require_distinct_entries(reading);
  for (uint32_t i = 0; i < reading->entries.count; i++)
    add_attribute(reading->parser, reading->state, reading->entries.items[i]);
}

// `keyword(values : types)`, if it is there. Returns how many values.
static uint32_t accept_operands(Reading *reading, const char *keyword) {
  Parser *parser = reading->parser;
  if (!accept_keyword(parser, keyword)) return 0;
  UseList uses = {0};
  uint32_t first = reading->types.count;
  expect_char(parser, '(');
  parse_uses(parser, &uses);
  expect_char(parser, ':');
  parse_type_list(parser, &reading->types);
  expect_char(parser, ')');
  add_operands(parser, reading->state, &uses, reading->types.items + first, reading->types.count - first);
  return uses.count;
}

// `<{properties}> {attributes} ins(...) outs(...)`, all of which is optional.
static void read_operands(Reading *reading) {
  if (accept_char(reading->parser, '<')) {
    read_dictionary(reading);
    expect_char(reading->parser, '>');
  }
  accept_dictionary(reading);
  reading->input_count = accept_operands(reading, "ins");
  int64_t sizes[] = {reading->input_count, accept_operands(reading, "outs")};
  if (reading->state->schema->segmented) set_segment_sizes(reading->parser, reading->state, sizes);
}

// `name = value` for a property.
static bool accept_assignment(const Reading *reading, const char *name, PropertyStyle style) {
  if (!accept_keyword(reading->parser, name)) return false;
  expect_char(reading->parser, '=');
  parse_property(reading->parser, reading->state, name, style);
  return true;
}

static void add_tensor_results(const Reading *reading) {
  for (uint32_t i = reading->input_count; i < reading->types.count; i++)
    if (reading->types.items[i]->kind == TYPE_TENSOR)
      add_result(reading->parser, reading->state, reading->types.items[i]);
}

static TypeList element_types(const Reading *reading) {
  TypeList elements = {0};
  for (uint32_t i = 0; i < reading->types.count; i++)
    VEC_PUSH(reading->parser->arena, elements, operand_element(reading->types.items[i]));
  return elements;
}

static Builder builder_for(const Reading *reading, const Region *region) {
  return (Builder){.body = region->body, .scratch = reading->parser->arena, .position = reading->state->position};
}

// Writing what they share

static void print_operand_group(Printer *printer, const Body *body, Op op, const char *opening, Range operands) {
  if (operands.count == 0) return;
  print_text(printer, opening);
  print_operands(printer, body, op, operands);
  print_text(printer, " : ");
  print_operand_types(printer, body, op, operands);
  print_char(printer, ')');
}

static void print_ins_and_outs(Printer *printer, const Body *body, Op op) {
  Range inputs = op_slot(body, op, 0);
  print_operand_group(printer, body, op, " ins(", inputs);
  print_operand_group(printer, body, op, " outs(", (Range){inputs.count, op_operand_count(body, op) - inputs.count});
}

// linalg.generic

// Custom syntax spells each #linalg.iterator_type as a string. Anything else is left to the verifier.
static Attr iterators_from_strings(Parser *parser, Position position, Attr strings) {
  Attr *kinds = arena_copy(parser->arena, strings->children, strings->count * sizeof(Attr));
  for (uint32_t i = 0; i < strings->count; i++) {
    if (kinds[i]->kind != ATTR_STRING) continue;
    const EnumCase *kind = enum_case_named(&linalg_iterator_type, term_bytes(kinds[i]));
    if (!kind)
      fail_at(position, "an iterator type is \"parallel\" or \"reduction\", not \"%.*s\"",
              SLICE_ARGS(term_bytes(kinds[i])));
    kinds[i] = attr_enum(parser->context, &linalg_iterator_type, kind->value);
  }
  return attr_array(parser->context, kinds, strings->count);
}

// The first dictionary, which may be an alias.
static void read_traits(Reading *reading) {
  Parser *parser = reading->parser;
  Position position = parser_position(parser);
  Attr traits = parse_attribute(parser, NULL);
  if (traits->kind != ATTR_DICTIONARY) fail_at(position, "expected a dictionary of indexing maps and iterator types");
  reading->dictionary_count++;
  for (uint32_t i = 0; i < dictionary_size(traits); i++) {
    NamedAttr entry = dictionary_entry(traits, i);
    if (slice_is(term_bytes(entry.name), "iterator_types") && entry.value->kind == ATTR_ARRAY)
      entry.value = iterators_from_strings(parser, position, entry.value);
    VEC_PUSH(parser->arena, reading->entries, entry);
  }
}

void linalg_parse_generic(Parser *parser, OpState *state) {
  Reading reading = {.parser = parser, .state = state};
  read_traits(&reading);
  read_operands(&reading);
  if (accept_keyword(parser, "attrs")) {
    expect_char(parser, '=');
    read_dictionary(&reading);
  }
  set_entries(&reading);
  add_region(parser, state, parse_region(parser, state, NULL));
  accept_arrow_types(parser, &state->results);
}

static void print_traits(Printer *printer, const Body *body, Op op) {
  Attr doc = op_property(body, op, "doc"), library_call = op_property(body, op, "library_call");
  Attr iterators = op_property(body, op, "iterator_types");
  print_text(printer, " {");
  if (doc) {
    print_dictionary_entry(printer, SLICE("doc"), doc);
    print_text(printer, ", ");
  }
  print_dictionary_entry(printer, SLICE("indexing_maps"), op_property(body, op, "indexing_maps"));
  print_text(printer, ", iterator_types = [");
  for (uint32_t i = 0; i < iterators->count; i++) {
    print_text(printer, i == 0 ? "\"" : ", \"");
    print_enum_value(printer, &linalg_iterator_type, iterators->children[i]->number);
    print_char(printer, '"');
  }
  print_char(printer, ']');
  if (library_call) {
    print_text(printer, ", ");
    print_dictionary_entry(printer, SLICE("library_call"), library_call);
  }
  print_char(printer, '}');
}

void linalg_print_generic(Printer *printer, const Body *body, Op op) {
  print_traits(printer, body, op);
  print_ins_and_outs(printer, body, op);
  if (op_attributes(body, op)) {
    print_text(printer, " attrs = ");
    print_attr_dict(printer, body, op, "doc indexing_maps iterator_types library_call");
  }
  print_char(printer, ' ');
  print_region(printer, op_region(body, op, 0), REGION_ENTRY_ARGUMENTS | REGION_TERMINATORS);
  print_arrow_results(printer, body, op);
}

// Named ops

static bool has_property(const Schema *schema, const char *name) {
  return schema_property(schema, slice_of(name)) != NULL;
}

// NULL if the row has no such property, or if it may be absent and is.
static Attr given_enum(const Reading *reading, const char *name) {
  const OpState *state = reading->state;
  const Property *property = schema_property(state->schema, slice_of(name));
  if (!property) return NULL;
  Attr value = given_property(reading->parser, state, name);
  if (value ? !property_admits(property, value) : !property->optional)
    fail_at(state->position, "'%s' op needs a #%s as its '%s'", state->schema->row->name,
            property_description(property), name);
  return value;
}

static _Noreturn void fail_to_plan(const Reading *reading, const BodyPlan *plan) {
  Parser *parser = reading->parser;
  Type second = plan->refused_types[1];
  fail_at(reading->state->position, "'%s' op has no '%s' for elements of %s%s%s", reading->state->schema->row->name,
          plan->refused, type_text(parser, plan->refused_types[0]), second ? " and " : "",
          second ? type_text(parser, second) : "");
}

static void add_hidden_body(const Reading *reading) {
  Parser *parser = reading->parser;
  OpState *state = reading->state;
  BodyChoice choice = {given_enum(reading, "cast"), given_enum(reading, "kind")};
  uint32_t count = body_argument_count(parser->context, state->kind, choice);
  if (reading->types.count != count || reading->input_count != count - 1)
    fail_at(state->position, "'%s' op needs %u input%s and 1 output, but has %u and %u", state->schema->row->name,
            count - 1, count == 2 ? "" : "s", reading->input_count, reading->types.count - reading->input_count);
  BodyPlan plan;
  if (!plan_body(&plan, parser->context, state->kind, choice, element_types(reading).items))
    fail_to_plan(reading, &plan);
  Type computed = plan.yielded, held = plan.values[count - 1].type;
  if (computed != held)
    fail_at(state->position, "'%s' op computes %s, but its output holds %s", state->schema->row->name,
            type_text(parser, computed), type_text(parser, held));
  Region *region = empty_region(parser, state);
  Builder outer = builder_for(reading, region);
  build_body(&outer, region, &plan);
  add_region(parser, state, region);
}

// Those that an op with an `indexing_maps` property is given when the text has none; NULL if the text must.
static Attr default_maps(const Reading *reading) {
  Parser *parser = reading->parser;
  if (reading->state->kind != OP_LINALG_ELEMENTWISE)
    return compiled_structure(parser->context, reading->state->kind)->maps;
  uint32_t count = reading->types.count;
  return identity_maps(parser->arena, parser->context, operand_rank(reading->types.items[count - 1]), count);
}

void linalg_parse_named(Parser *parser, OpState *state) {
  Reading reading = {.parser = parser, .state = state};
  bool takes_maps = has_property(state->schema, "indexing_maps");
  if (has_property(state->schema, "kind")) accept_assignment(&reading, "kind", STYLE_QUALIFIED);
  if (takes_maps) accept_assignment(&reading, "indexing_maps", STYLE_QUALIFIED);
  read_operands(&reading);
  accept_dictionary(&reading);
  accept_arrow_types(parser, &state->results);
  set_entries(&reading);
  add_hidden_body(&reading);
  Attr maps = takes_maps && !given_property(parser, state, "indexing_maps") ? default_maps(&reading) : NULL;
  if (maps) set_property(parser, state, "indexing_maps", maps);
}

void linalg_print_named(Printer *printer, const Body *body, Op op) {
  Attr properties = op_stored_properties(body, op);
  Attr function = dictionary_get(properties, SLICE("kind")), maps = dictionary_get(properties, SLICE("indexing_maps"));
  const char *elided = maps ? "indexing_maps " MEMOIZED_MAPS : MEMOIZED_MAPS;
  if (function) {
    print_text(printer, " kind=");
    print_attribute(printer, function, TYPE_SHOWN);
    elided = "kind indexing_maps";
  }
  if (maps && maps != own_maps(printer->arena, body, op)) {
    print_text(printer, " indexing_maps = ");
    print_attribute(printer, maps, TYPE_SHOWN);
  }
  print_attr_dict(printer, body, op, elided);
  print_ins_and_outs(printer, body, op);
  print_arrow_results(printer, body, op);
}

// Ops whose results follow from their outputs, and whose one property, if they have any, is a list after those

static const char *list_name(OpKind kind) {
  if (kind == OP_LINALG_MAP) return NULL;
  return kind == OP_LINALG_TRANSPOSE ? "permutation" : "dimensions";
}

static void read_operands_and_list(Reading *reading) {
  const char *list = list_name(reading->state->kind);
  read_operands(reading);
  if (list && !accept_assignment(reading, list, STYLE_SHORT))
    parse_fail(reading->parser, "expected '%s = [...]'", list);
  accept_dictionary(reading);
  set_entries(reading);
  add_tensor_results(reading);
}

void linalg_print_with_list(Printer *printer, const Body *body, Op op) {
  const char *list = list_name(op_kind(body, op));
  print_ins_and_outs(printer, body, op);
  if (list) {
    put_format(printer->out, " %s = ", list);
    print_property(printer, body, op, list, STYLE_SHORT);
    print_char(printer, ' ');
  }
  print_attr_dict(printer, body, op, list);
}

void linalg_parse_move(Parser *parser, OpState *state) {
  Reading reading = {.parser = parser, .state = state};
  read_operands_and_list(&reading);
  add_hidden_body(&reading);
}

// linalg.map and linalg.reduce, whose short form is `{ name {attributes} }` for a body of one op, its payload

// A map's payload takes the inputs. A reduction's takes the output first, and then those.
static uint32_t payload_operand_count(OpKind kind, const Block *block) {
  return block->arguments.count - (kind == OP_LINALG_MAP);
}

static Value payload_operand(OpKind kind, const Block *block, uint32_t index) {
  uint32_t count = block->arguments.count;
  return block->arguments.items[kind == OP_LINALG_MAP ? index : (index + count - 1) % count];
}

static Region *payload_region(const Reading *reading, OpSpec payload) {
  OpState *state = reading->state;
  uint32_t count = reading->types.count;
  if (count == 0) fail_at(state->position, "'%s' op needs an output", state->schema->row->name);
  Region *region = empty_region(reading->parser, state);
  TypeList elements = element_types(reading);
  Builder outer = builder_for(reading, region);
  Block *block = build_block(&outer, region, elements);
  Builder inside = builder_at_end(&outer, block);
  Value *operands = ARENA_NEW(inside.scratch, Value, count);
  payload.operand_count = payload_operand_count(state->kind, block);
  for (uint32_t i = 0; i < payload.operand_count; i++) operands[i] = payload_operand(state->kind, block, i);
  payload.operands = operands;
  payload.result_types = &elements.items[count - 1];
  payload.result_count = 1;
  Value result = build_spec(&inside, &payload);
  BUILD_VALUE(&inside, OP_LINALG_YIELD, result);
  return region;
}

// `(arguments) {...}`
static Region *parse_spelled_region(Parser *parser, OpState *state) {
  ArgumentList arguments = {0};
  if (accept_char(parser, '(') && !accept_char(parser, ')')) {
    do VEC_PUSH(parser->arena, arguments, parse_argument(parser, false));
    while (accept_char(parser, ','));
    expect_char(parser, ')');
  }
  return parse_region(parser, state, &arguments);
}

void linalg_parse_with_payload(Parser *parser, OpState *state) {
  Reading reading = {.parser = parser, .state = state};
  bool is_short = accept_char(parser, '{');
  OpSpec payload = is_short ? parse_op_outline(parser) : (OpSpec){0};
  if (is_short) expect_char(parser, '}');
  read_operands_and_list(&reading);
  add_region(parser, state, is_short ? payload_region(&reading, payload) : parse_spelled_region(parser, state));
}

// 0 unless the short form would read back as this body.
static Op payload_of(const Body *body, Op op) {
  const Block *block = op_region(body, op, 0)->first;
  Op payload = block->first, yield = block->last;
  uint32_t count = payload_operand_count(op_kind(body, op), block);
  if (op_next(body, payload) != yield || op_operand_count(body, yield) != 1 || op_operand(body, yield, 0) != payload)
    return 0;
  if (op_attributes(body, yield) || op_kind(body, payload) == OP_UNREGISTERED || op_region_count(body, payload) ||
      op_result_count(body, payload) != 1 || count == 0 || op_operand_count(body, payload) != count)
    return 0;
  for (uint32_t i = 0; i < count; i++)
    if (op_operand(body, payload, i) != payload_operand(op_kind(body, op), block, i)) return 0;
  return payload;
}

// With all its properties, even defaults, but for an empty set of fast-math flags.
static void print_payload(Printer *printer, const Body *body, Op payload) {
  const Schema *schema = op_schema(body, payload);
  Attr entries = op_attributes(body, payload);
  for (uint32_t i = 0; i < schema->property_count; i++) {
    const Property *property = &schema->properties[i];
    Attr value = op_property_value(body, payload, property);
    if (value && (property->flag_mask != FLAGS_FAST || attr_int64(value) != 0))
      entries = dictionary_with(printer->context, entries, property->name, value);
  }
  print_text(printer, " { ");
  print_slice(printer, op_name(body, payload));
  if (entries) {
    print_char(printer, ' ');
    print_attribute(printer, entries, TYPE_SHOWN);
  }
  print_text(printer, " }");
}

static void print_spelled_region(Printer *printer, const Region *region) {
  enum { HANGING_INDENT = 2 };
  const ValueList *arguments = &region->first->arguments;
  printer->indent += HANGING_INDENT;
  print_newline(printer);
  print_char(printer, '(');
  for (uint32_t i = 0; i < arguments->count; i++) {
    if (i != 0) print_text(printer, ", ");
    print_argument(printer, region->body, arguments->items[i], NULL);
  }
  print_text(printer, ") ");
  print_region(printer, region, REGION_TERMINATORS);
  printer->indent -= HANGING_INDENT;
}

void linalg_print_with_payload(Printer *printer, const Body *body, Op op) {
  Op payload = payload_of(body, op);
  if (payload) print_payload(printer, body, payload);
  linalg_print_with_list(printer, body, op);
  if (!payload) print_spelled_region(printer, op_region(body, op, 0));
}
