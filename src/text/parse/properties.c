// Reads an op's properties and attributes, and puts each where its schema keeps it. A property that lives in the flags
// is checked here, since a wrong value cannot be stored; the others are left to the verifier.
#include "ir/term/dense.h"
#include "text/parse/op_scope.h"
#include "text/parse/term_scope.h"

static bool is_given(const OpState *state, uint32_t index) { return state->given >> index & 1; }

// MLIR refuses some ops whose syntax and dictionary disagree. In the others, which of the two counts depends on the op.
static _Noreturn void fail_to_agree(const OpState *state, uint32_t index) {
  fail_at(state->position, "'%s' op is given two different values for '%.*s'", state->schema->row->name,
          SLICE_ARGS(state->schema->properties[index].name));
}

static void set_flag_property(OpState *state, uint32_t index, int64_t value) {
  OpFlags flags = property_pack(&state->schema->properties[index], state->flags, value);
  if (UNLIKELY(is_given(state, index)) && flags != state->flags) fail_to_agree(state, index);
  state->flags = flags;
  state->given |= 1U << index;
}

void set_property_at(OpState *state, uint32_t index, Attr value) {
  const Property *property = &state->schema->properties[index];
  if (!property->flag_mask) {
    if (UNLIKELY(is_given(state, index)) && !attr_equal(state->properties[index], value)) fail_to_agree(state, index);
    state->properties[index] = value;
    state->given |= 1U << index;
    return;
  }
  if (!property_admits(property, value))
    fail_at(state->position, "'%s' op property '%.*s' must be %s", state->schema->row->name, SLICE_ARGS(property->name),
            property_description(property));
  set_flag_property(state, index, property->enumeration ? attr_int64(value) : 1);
}

static void set_enum_at(Parser *parser, OpState *state, uint32_t index, int64_t value) {
  const Property *property = &state->schema->properties[index];
  if (property->flag_mask)
    set_flag_property(state, index, value);
  else
    set_property_at(state, index, property_enum_attr(parser->context, property, value));
}

Attr given_property_at(Parser *parser, const OpState *state, uint32_t index) {
  const Property *property = &state->schema->properties[index];
  if (!is_given(state, index)) return NULL;
  if (!property->flag_mask) return state->properties[index];
  if (!property->enumeration) return attr_unit(parser->context);
  return property_enum_attr(parser->context, property, property_unpack(property, state->flags));
}

void set_enum_property(Parser *parser, OpState *state, const char *name, int64_t value) {
  set_enum_at(parser, state, property_index(state->schema, slice_of(name)), value);
}

Attr given_property(Parser *parser, const OpState *state, const char *name) {
  return given_property_at(parser, state, property_index(state->schema, slice_of(name)));
}

void replace_property(OpState *state, const char *name, Attr value) {
  uint32_t index = property_index(state->schema, slice_of(name));
  state->given &= ~(1U << index);
  set_property_at(state, index, value);
}

void set_segment_sizes(Parser *parser, OpState *state, const int64_t *sizes) {
  const Schema *schema = state->schema;
  ENSURE(schema->segmented);
  int32_t narrow[MAX_SLOTS];
  for (uint32_t i = 0; i < schema->operand_slots; i++) narrow[i] = (int32_t)sizes[i];
  Term key = {.kind = ATTR_DENSE_ARRAY,
              .type = parser->context->i32_type,
              .number = schema->operand_slots,
              .data = narrow,
              .size = schema->operand_slots * sizeof *narrow};
  set_property_at(state, schema->property_count - 1, term_intern(parser->context, &key));
}

bool at_property(const Parser *parser, const Property *property, PropertyStyle style) {
  if (style == STYLE_SYMBOL) return at_char(parser, '@');
  if (style == STYLE_QUOTED) return at_char(parser, '"');
  if (style == STYLE_QUALIFIED) return at_attribute(parser);
  if (property->enumeration && (style == STYLE_BARE || enum_is_bare(property->enumeration)))
    return enum_case_named(property->enumeration, peek_word(parser)) != NULL;
  if (!property->kind) return at_char(parser, '<') || at_char(parser, '#');
  if (property_is_integer_list(property)) return at_char(parser, '[');
  if (property->kind->term_kind == ATTR_STRING) return at_char(parser, '"');
  return at_attribute(parser);
}

static Attr parse_integer_list(Parser *parser, uint32_t width) {
  SizeList items = {0};
  expect_char(parser, '[');
  if (!at_char(parser, ']')) {
    do {
      Position position = parser_position(parser);
      int64_t item = parse_int64(parser);
      if (width < 64 && (item >= INT64_C(1) << (width - 1) || item < -(INT64_C(1) << (width - 1))))
        fail_at(position, "this integer does not fit in %u bits", width);
      VEC_PUSH(parser->arena, items, item);
    } while (accept_char(parser, ','));
  }
  expect_char(parser, ']');
  return attr_integer_array(parser->context, width, items.items, items.count);
}

static Attr parse_short_attribute(Parser *parser, const Property *property) {
  if (property->term_class) return parse_stripped_term(parser, property->term_class);
  if (property_is_integer_list(property) && at_char(parser, '['))
    return parse_integer_list(parser, property->kind->width);
  if (property_is_sized_integer(property)) {
    uint32_t width = property->kind->width;
    return parse_attribute(parser, width ? type_signless(parser->context, width) : type_index(parser->context));
  }
  // A colon after the string belongs to the op.
  if (property->kind->term_kind == ATTR_STRING && at_char(parser, '"'))
    return attr_string(parser->context, parse_string(parser));
  return parse_attribute(parser, NULL);
}

void parse_property_at(Parser *parser, OpState *state, uint32_t index, PropertyStyle style) {
  const Property *property = &state->schema->properties[index];
  const Enum *enumeration = property->enumeration;
  if (style == STYLE_QUALIFIED) {
    set_property_at(state, index, parse_attribute(parser, NULL));
  } else if (style == STYLE_SYMBOL) {
    set_property_at(state, index, parse_symbol_name(parser));
  } else if (!enumeration) {
    set_property_at(state, index, parse_short_attribute(parser, property));
  } else if (style == STYLE_SHORT && !enumeration->integer_width) {
    set_enum_at(parser, state, index, parse_stripped_enum(parser, enumeration));
  } else {
    if (style == STYLE_QUOTED && !at_char(parser, '"'))
      parse_fail(parser, "expected a %s in quotes", enumeration->name);
    set_enum_at(parser, state, index, parse_enum_value(parser, enumeration));
  }
}

void parse_property(Parser *parser, OpState *state, const char *name, PropertyStyle style) {
  parse_property_at(parser, state, property_index(state->schema, slice_of(name)), style);
}

// Sets the property that the entry names, if there is one.
static bool route_entry(OpState *state, NamedAttr entry) {
  if (!state->schema) return false;
  Slice name = term_bytes(entry.name);
  if (slice_is(name, "operand_segment_sizes")) name = SLICE(SEGMENT_SIZES);
  const Property *property = schema_property(state->schema, name);
  if (property) set_property_at(state, (uint32_t)(property - state->schema->properties), entry.value);
  return property != NULL;
}

void add_attribute(Parser *parser, OpState *state, NamedAttr entry) {
  if (!route_entry(state, entry)) VEC_PUSH(parser->arena, state->attributes, entry);
}

void parse_attr_dict(Parser *parser, OpState *state) {
  if (!at_char(parser, '{')) return;
  Attr dictionary = parse_by_spelling(parser, parser->at, parse_dictionary);
  for (uint32_t i = 0; i < dictionary_size(dictionary); i++)
    add_attribute(parser, state, dictionary_entry(dictionary, i));
}

void parse_attr_dict_with_keyword(Parser *parser, OpState *state) {
  if (!accept_keyword(parser, "attributes")) return;
  if (!at_char(parser, '{')) parse_expected_char(parser, '{');
  parse_attr_dict(parser, state);
}

void parse_generic_properties(Parser *parser, OpState *state) {
  const char *name = state->schema->row->name;
  Attr properties = parse_attribute(parser, NULL);
  if (properties->kind != ATTR_DICTIONARY)
    fail_at(state->position, "the properties of '%s' must be a dictionary", name);
  for (uint32_t i = 0; i < dictionary_size(properties); i++) {
    NamedAttr entry = dictionary_entry(properties, i);
    if (route_entry(state, entry)) continue;
    if (!state->schema->dialect->keeps_unlisted_properties)
      fail_at(state->position, "'%s' op has no property '%.*s'", name, SLICE_ARGS(term_bytes(entry.name)));
    VEC_PUSH(parser->arena, state->attributes, entry);
  }
}

static Attr property_dictionary(Parser *parser, const OpState *state, uint32_t present) {
  NamedAttr entries[MAX_PROPERTIES];
  uint32_t count = 0;
  for (; present != 0; present &= present - 1) {
    int index = __builtin_ctz(present);
    const Property *property = &state->schema->properties[index];
    Attr value = is_given(state, (uint32_t)index) ? state->properties[index] : property->default_value;
    entries[count++] = (NamedAttr){property->name_attr, value};
  }
  return attr_dictionary(parser->context, entries, count);
}

// The value as it was written stays among the properties, if it is another.
static void settle_constant(Context *context, const OpState *state, OpSpec *spec) {
  Attr value = state->schema->row->constant(context, spec, state->kind, state->results.items[0]);
  if (spec->value && spec->value != value)
    spec->properties = dictionary_with(context, spec->properties, SLICE("value"), spec->value);
  spec->value = value;
}

void finish_properties(Parser *parser, OpState *state, const Syntax *syntax, OpSpec *spec) {
  const Property *properties = state->schema->properties;
  uint32_t missing = syntax->required_flags & ~state->given;
  if (UNLIKELY(missing))
    fail_at(state->position, "'%s' op needs the property '%.*s'", state->schema->row->name,
            SLICE_ARGS(properties[__builtin_ctz(missing)].name));
  spec->flags = state->flags;
  int value = syntax->constant_value;
  if (value >= 0)
    spec->value = is_given(state, (uint32_t)value) ? state->properties[value] : properties[value].default_value;
  uint32_t present = (state->given | syntax->stored_defaults) & syntax->in_dictionary;
  if (present) spec->properties = property_dictionary(parser, state, present);
  if (UNLIKELY(state->schema->row->constant) && state->results.count) settle_constant(parser->context, state, spec);
}
