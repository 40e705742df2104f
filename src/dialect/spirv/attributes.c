// Reads and writes SPIR-V's attributes. Most are records, which a table of fields describes.
#include "dialect/spirv/attributes.h"
#include "text/parse/term.h"
#include "text/print/term.h"

static Attr finish_attribute(Parser *parser, const TermClass *term_class, Term *key) {
  expect_char(parser, '>');
  key->kind = ATTR_DIALECT;
  key->term_class = term_class;
  return term_intern(parser->context, key);
}

// A number that fits 32 bits, signed or not.
static int64_t parse_word_sized(Parser *parser) {
  Position position = parser_position(parser);
  int64_t number = parse_int64(parser);
  if (number < INT32_MIN || number > UINT32_MAX) fail_at(position, "this number does not fit 32 bits");
  return number;
}

// Records

typedef enum {
  FIELD_NUMBER,
  FIELD_SIZES, // `[1, 2]`
  FIELD_BOOL,
  FIELD_STRING,
  FIELD_ARRAY,
  FIELD_TYPE,
  FIELD_ENUM, // `<Case>`
  FIELD_BARE_ENUM,
} FieldKind;

typedef struct RecordField {
  const char *name;
  FieldKind kind;
  bool optional;
  const char *default_text;
  const Enum *enumeration;
} RecordField;

static Attr parse_sizes(Parser *parser) {
  SizeList sizes = {0};
  expect_char(parser, '[');
  if (!at_char(parser, ']')) {
    do VEC_PUSH(parser->arena, sizes, parse_word_sized(parser));
    while (accept_char(parser, ','));
  }
  expect_char(parser, ']');
  return attr_integer_array(parser->context, 32, sizes.items, sizes.count);
}

static Attr parse_attribute_of_kind(Parser *parser, TermKind kind, const char *what) {
  Position position = parser_position(parser);
  Attr attr = parse_attribute(parser, NULL);
  if (attr->kind != kind) fail_at(position, "expected %s", what);
  return attr;
}

static Attr parse_field(Parser *parser, const RecordField *field) {
  Context *context = parser->context;
  switch (field->kind) {
  case FIELD_NUMBER: return attr_integer(context, type_signless(context, 64), parse_word_sized(parser));
  case FIELD_SIZES:
    return at_char(parser, '[') ? parse_sizes(parser) : parse_attribute_of_kind(parser, ATTR_DENSE_ARRAY, "sizes");
  case FIELD_BOOL:
    if (accept_keyword(parser, "true")) return attr_bool(context, true);
    return attr_bool(context, !accept_keyword(parser, "false") && parse_int64(parser));
  case FIELD_STRING: return parse_attribute_of_kind(parser, ATTR_STRING, "a string");
  case FIELD_ARRAY: return parse_attribute_of_kind(parser, ATTR_ARRAY, "an array");
  case FIELD_TYPE: return parse_type(parser);
  case FIELD_ENUM: return attr_enum(context, field->enumeration, parse_stripped_enum(parser, field->enumeration));
  default: return attr_enum(context, field->enumeration, parse_enum_value(parser, field->enumeration));
  }
}

static void parse_entry(Parser *parser, const RecordClass *record, Attr values[]) {
  Position position = parser_position(parser);
  Slice name = parse_word(parser, "a field's name");
  uint32_t index = 0;
  while (index < record->field_count && !slice_is(name, record->fields[index].name)) index++;
  if (index == record->field_count)
    fail_at(position, "#%s has no field '%.*s'", record->term_class.name, SLICE_ARGS(name));
  if (values[index]) fail_at(position, "'%.*s' is given twice", SLICE_ARGS(name));
  expect_char(parser, '=');
  values[index] = parse_field(parser, &record->fields[index]);
}

static Attr parse_record(Parser *parser, const TermClass *term_class) {
  const RecordClass *record = (const RecordClass *)term_class;
  Attr *values = ARENA_NEW(parser->arena, Attr, record->field_count);
  expect_char(parser, '<');
  if (!at_char(parser, '>')) {
    do parse_entry(parser, record, values);
    while (accept_char(parser, ','));
  }
  for (uint32_t i = 0; i < record->field_count; i++) {
    const RecordField *field = &record->fields[i];
    if (!values[i] && !field->optional) parse_fail(parser, "#%s needs '%s'", term_class->name, field->name);
    if (values[i] && field->default_text &&
        values[i] == attribute_from_text(parser->context, slice_of(field->default_text), NULL))
      values[i] = NULL;
  }
  return finish_attribute(parser, term_class, &(Term){.children = values, .count = record->field_count});
}

static void print_field(Printer *printer, const RecordField *field, Attr value) {
  switch (field->kind) {
  case FIELD_NUMBER: print_int64(printer, attr_int64(value)); break;
  case FIELD_SIZES:
    print_char(printer, '[');
    for (uint32_t i = 0; i < attr_length(value); i++) {
      if (i) print_text(printer, ", ");
      print_int64(printer, attr_int64_at(value, i));
    }
    print_char(printer, ']');
    break;
  case FIELD_ENUM: print_stripped_enum(printer, field->enumeration, value->number); break;
  case FIELD_BARE_ENUM: print_enum_value(printer, field->enumeration, value->number); break;
  default: print_attribute(printer, value, TYPE_SHOWN);
  }
}

static void print_record(Printer *printer, Attr attr) {
  const RecordField *fields = ((const RecordClass *)attr->term_class)->fields;
  const char *separator = "";
  print_char(printer, '<');
  for (uint32_t i = 0; i < attr->count; i++) {
    if (!attr->children[i]) continue;
    print_text(printer, separator);
    print_text(printer, fields[i].name);
    print_text(printer, " = ");
    print_field(printer, &fields[i], attr->children[i]);
    separator = ", ";
  }
  print_char(printer, '>');
}

#define REQUIRED(field_name, field_kind)                                                                               \
  { .name = (field_name), .kind = (field_kind) }
#define CHOICE(field_name, field_kind, cases)                                                                          \
  { .name = (field_name), .kind = (field_kind), .enumeration = &(cases) }
#define OPTIONAL(field_name, field_kind, text)                                                                         \
  { .name = (field_name), .kind = (field_kind), .optional = true, .default_text = (text) }
#define RECORD(text, ...)                                                                                              \
  {                                                                                                                    \
    {.name = (text), .parse = parse_record, .print = print_record}, (const RecordField[]){__VA_ARGS__},                \
        sizeof((const RecordField[]){__VA_ARGS__}) / sizeof(RecordField)                                               \
  }
#define MATRIX_FIELDS                                                                                                  \
  REQUIRED("m_size", FIELD_NUMBER), REQUIRED("n_size", FIELD_NUMBER), REQUIRED("k_size", FIELD_NUMBER),                \
      REQUIRED("a_type", FIELD_TYPE), REQUIRED("b_type", FIELD_TYPE), REQUIRED("c_type", FIELD_TYPE),                  \
      REQUIRED("result_type", FIELD_TYPE)

const RecordClass spirv_entry_point_abi =
    RECORD("spirv.entry_point_abi", OPTIONAL("workgroup_size", FIELD_SIZES, NULL),
           OPTIONAL("subgroup_size", FIELD_NUMBER, NULL), OPTIONAL("target_width", FIELD_NUMBER, NULL));
const RecordClass spirv_linkage = RECORD("spirv.linkage_attributes", REQUIRED("linkage_name", FIELD_STRING),
                                         CHOICE("linkage_type", FIELD_ENUM, spirv_linkage_type));
const RecordClass spirv_resource_limits = RECORD(
    "spirv.resource_limits", OPTIONAL("max_compute_shared_memory_size", FIELD_NUMBER, "16384"),
    OPTIONAL("max_compute_workgroup_invocations", FIELD_NUMBER, "128"),
    OPTIONAL("max_compute_workgroup_size", FIELD_ARRAY, "[128 : i32, 128 : i32, 64 : i32]"),
    OPTIONAL("subgroup_size", FIELD_NUMBER, "32"), OPTIONAL("min_subgroup_size", FIELD_NUMBER, NULL),
    OPTIONAL("max_subgroup_size", FIELD_NUMBER, NULL), OPTIONAL("cooperative_matrix_properties_khr", FIELD_ARRAY, NULL),
    OPTIONAL("cooperative_matrix_properties_nv", FIELD_ARRAY, NULL));
const RecordClass spirv_coop_matrix_props_khr =
    RECORD("spirv.coop_matrix_props_khr", MATRIX_FIELDS, REQUIRED("acc_sat", FIELD_BOOL),
           CHOICE("scope", FIELD_ENUM, spirv_scope));
const RecordClass spirv_coop_matrix_props_nv =
    RECORD("spirv.coop_matrix_props_nv", MATRIX_FIELDS, CHOICE("scope", FIELD_ENUM, spirv_scope));
const RecordClass spirv_cache_control_load =
    RECORD("spirv.cache_control_load_intel", REQUIRED("cache_level", FIELD_NUMBER),
           CHOICE("load_cache_control", FIELD_BARE_ENUM, spirv_load_cache_control));
const RecordClass spirv_cache_control_store =
    RECORD("spirv.cache_control_store_intel", REQUIRED("cache_level", FIELD_NUMBER),
           CHOICE("store_cache_control", FIELD_BARE_ENUM, spirv_store_cache_control));

bool spirv_is_imported(Attr linkage) {
  return linkage && linkage->children[1]->number == enum_case_named(&spirv_linkage_type, SLICE("Import"))->value;
}

// `<version, [capabilities], [extensions]>`

static Attr parse_next_cases(Parser *parser, const Enum *enumeration) {
  TermList cases = {0};
  expect_char(parser, ',');
  expect_char(parser, '[');
  if (!at_char(parser, ']')) {
    do VEC_PUSH(parser->arena, cases, attr_enum(parser->context, enumeration, parse_enum_value(parser, enumeration)));
    while (accept_char(parser, ','));
  }
  expect_char(parser, ']');
  return attr_array(parser->context, cases.items, cases.count);
}

static Attr parse_vce(Parser *parser, const TermClass *term_class) {
  expect_char(parser, '<');
  int64_t version = parse_enum_value(parser, &spirv_version);
  Attr lists[2];
  lists[0] = parse_next_cases(parser, &spirv_capability);
  lists[1] = parse_next_cases(parser, &spirv_ext);
  return finish_attribute(parser, term_class, &(Term){.number = version, .children = lists, .count = 2});
}

static void print_next_cases(Printer *printer, Attr cases) {
  print_text(printer, ", [");
  for (uint32_t i = 0; i < cases->count; i++) {
    if (i) print_text(printer, ", ");
    print_enum_value(printer, cases->children[i]->enumeration, cases->children[i]->number);
  }
  print_char(printer, ']');
}

static void print_vce(Printer *printer, Attr attr) {
  print_char(printer, '<');
  print_enum_value(printer, &spirv_version, attr->number);
  print_next_cases(printer, attr->children[0]);
  print_next_cases(printer, attr->children[1]);
  print_char(printer, '>');
}

const TermClass spirv_vce = {.name = "spirv.vce", .parse = parse_vce, .print = print_vce};

// `<vce, api=API, Vendor:DeviceType:id, resource limits>`, of which the middle two may be left out or cut short.

typedef struct {
  int64_t api, vendor, type, id;
} Device;

#define UNKNOWN_CASE UINT32_MAX
#define UNKNOWN_ID INT32_MAX

static Attr parse_attribute_of_class(Parser *parser, const TermClass *term_class) {
  Position position = parser_position(parser);
  Attr attr = parse_attribute(parser, NULL);
  if (!attr_is_of(attr, term_class)) fail_at(position, "expected a #%s", term_class->name);
  return attr;
}

static Device parse_device(Parser *parser) {
  Device device = {UNKNOWN_CASE, UNKNOWN_CASE, UNKNOWN_CASE, UNKNOWN_ID};
  if (accept_keyword(parser, "api")) {
    expect_char(parser, '=');
    device.api = parse_enum_value(parser, &spirv_client_api);
    expect_char(parser, ',');
  }
  if (!peek_word(parser).size) return device;
  device.vendor = parse_enum_value(parser, &spirv_vendor);
  if (accept_char(parser, ':')) device.type = parse_enum_value(parser, &spirv_device_type);
  if (accept_char(parser, ':')) device.id = (uint32_t)parse_word_sized(parser);
  expect_char(parser, ',');
  return device;
}

static Attr parse_target_env(Parser *parser, const TermClass *term_class) {
  Attr parts[2];
  expect_char(parser, '<');
  parts[0] = parse_attribute_of_class(parser, &spirv_vce);
  expect_char(parser, ',');
  Device device = parse_device(parser);
  parts[1] = parse_attribute_of_class(parser, &spirv_resource_limits.term_class);
  return finish_attribute(parser, term_class,
                          &(Term){.children = parts, .count = 2, .data = &device, .size = sizeof device});
}

static bool print_if_known(Printer *printer, const char *before, const Enum *enumeration, int64_t value) {
  if (value == UNKNOWN_CASE) return false;
  print_text(printer, before);
  print_enum_value(printer, enumeration, value);
  return true;
}

static void print_target_env(Printer *printer, Attr attr) {
  const Device *device = attr->data;
  print_char(printer, '<');
  print_attribute(printer, attr->children[0], TYPE_SHOWN);
  print_if_known(printer, ", api=", &spirv_client_api, device->api);
  if (print_if_known(printer, ", ", &spirv_vendor, device->vendor) &&
      print_if_known(printer, ":", &spirv_device_type, device->type) && device->id != UNKNOWN_ID) {
    print_char(printer, ':');
    print_int64(printer, device->id);
  }
  print_text(printer, ", ");
  print_attribute(printer, attr->children[1], TYPE_SHOWN);
  print_char(printer, '>');
}

const TermClass spirv_target_env = {.name = "spirv.target_env", .parse = parse_target_env, .print = print_target_env};

// `<(descriptor set, binding), StorageClass>`, with or without the class.

static Attr parse_interface_var_abi(Parser *parser, const TermClass *term_class) {
  int64_t parts[3];
  expect_char(parser, '<');
  expect_char(parser, '(');
  parts[0] = (uint32_t)parse_word_sized(parser);
  expect_char(parser, ',');
  parts[1] = (uint32_t)parse_word_sized(parser);
  expect_char(parser, ')');
  parts[2] = accept_char(parser, ',') ? parse_enum_value(parser, &spirv_storage_class) : -1;
  return finish_attribute(parser, term_class, &(Term){.data = parts, .size = sizeof parts});
}

static void print_interface_var_abi(Printer *printer, Attr attr) {
  const int64_t *parts = attr->data;
  print_text(printer, "<(");
  print_int64(printer, parts[0]);
  print_text(printer, ", ");
  print_int64(printer, parts[1]);
  print_char(printer, ')');
  if (parts[2] >= 0) {
    print_text(printer, ", ");
    print_enum_value(printer, &spirv_storage_class, parts[2]);
  }
  print_char(printer, '>');
}

const TermClass spirv_interface_var_abi = {
    .name = "spirv.interface_var_abi", .parse = parse_interface_var_abi, .print = print_interface_var_abi};
