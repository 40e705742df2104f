// The gpu attributes that are not enums: how loops map to threads, and what compiled kernels consist of.
#include "dialect/gpu/hooks.h"
#include <stdlib.h>

// Takes the closing `>`.
static Attr finish_attribute(Parser *parser, const TermClass *term_class, Term key) {
  expect_char(parser, '>');
  key.kind = ATTR_DIALECT;
  key.term_class = term_class;
  return term_intern(parser->context, &key);
}

static Attr parse_attribute_of_kind(Parser *parser, TermKind kind, const char *what) {
  Position position = parser_position(parser);
  Attr attr = parse_attribute(parser, NULL);
  if (attr->kind != kind) fail_at(position, "expected %s", what);
  return attr;
}

// Takes `name =`, unless that field has been given.
static bool accept_field(Parser *parser, const char *name, Attr given) {
  if (given || !accept_keyword(parser, name)) return false;
  expect_char(parser, '=');
  return true;
}

static void print_field(Printer *printer, const char *name, Attr value) {
  if (!value) return;
  put_format(printer->out, ", %s = ", name);
  print_attribute(printer, value, TYPE_SHOWN);
}

// #gpu.mask<bits>

static Attr parse_mask(Parser *parser, const TermClass *term_class) {
  expect_char(parser, '<');
  if (!at_integer(parser)) parse_expected(parser, "an integer");
  Attr bits = parse_attribute(parser, type_signless(parser->context, 64));
  return finish_attribute(parser, term_class, (Term){.number = attr_int64(bits)});
}

static void print_mask(Printer *printer, Attr mask) {
  print_char(printer, '<');
  put_unsigned(printer->out, (uint64_t)mask->number);
  print_char(printer, '>');
}

const TermClass gpu_mask_class = {.name = "gpu.mask", .parse = parse_mask, .print = print_mask};

// #gpu.loop_dim_map<processor = block_x, map = ..., bound = ...>

enum { LOOP_PROCESSOR, LOOP_MAP, LOOP_BOUND, LOOP_FIELDS };

static const EnumCase processors[] = {{"block_x", 0},  {"block_y", 1},  {"block_z", 2},    {"thread_x", 3},
                                      {"thread_y", 4}, {"thread_z", 5}, {"sequential", 6}, {NULL, 0}};
static const Enum processor = {.name = "gpu.processor", .cases = processors};

static Attr parse_loop_map(Parser *parser, const TermClass *term_class) {
  Attr fields[LOOP_FIELDS] = {0};
  for (int i = 0; i < LOOP_FIELDS; i++) {
    expect_char(parser, i == 0 ? '<' : ',');
    if (accept_field(parser, "processor", fields[LOOP_PROCESSOR]))
      fields[LOOP_PROCESSOR] = attr_enum(parser->context, &processor, parse_enum_value(parser, &processor));
    else if (accept_field(parser, "map", fields[LOOP_MAP]))
      fields[LOOP_MAP] = parse_bare_affine_map(parser);
    else if (accept_field(parser, "bound", fields[LOOP_BOUND]))
      fields[LOOP_BOUND] = parse_bare_affine_map(parser);
    else
      parse_fail(parser, "expected 'processor', 'map' and 'bound', once each");
  }
  return finish_attribute(parser, term_class, (Term){.children = fields, .count = LOOP_FIELDS});
}

static void print_loop_map(Printer *printer, Attr attr) {
  print_text(printer, "<processor = ");
  print_enum_value(printer, &processor, attr->children[LOOP_PROCESSOR]->number);
  print_text(printer, ", map = ");
  print_bare_affine(printer, attr->children[LOOP_MAP]);
  print_text(printer, ", bound = ");
  print_bare_affine(printer, attr->children[LOOP_BOUND]);
  print_char(printer, '>');
}

const TermClass gpu_loop_map_class = {.name = "gpu.loop_dim_map", .parse = parse_loop_map, .print = print_loop_map};

// #gpu.kernel_metadata<"name", type, arg_attrs = [...], metadata = {...}>

enum { KERNEL_NAME, KERNEL_TYPE, KERNEL_ARGUMENTS, KERNEL_METADATA, KERNEL_FIELDS };

static Attr parse_dictionary_list(Parser *parser) {
  Position position = parser_position(parser);
  Attr list = parse_attribute(parser, NULL);
  if (!property_kind_named(SLICE("dictionary_list"))->admits(list))
    fail_at(position, "expected an array of dictionaries");
  return list;
}

static Attr parse_kernel_metadata(Parser *parser, const TermClass *term_class) {
  Attr fields[KERNEL_FIELDS] = {0};
  expect_char(parser, '<');
  Position name_at = parser_position(parser);
  fields[KERNEL_NAME] = parse_attribute_of_kind(parser, ATTR_STRING, "the kernel's name in quotes");
  if (fields[KERNEL_NAME]->size == 0) fail_at(name_at, "a kernel's name cannot be empty");
  expect_char(parser, ',');
  fields[KERNEL_TYPE] = parse_type(parser);
  while (accept_char(parser, ',')) {
    if (accept_field(parser, "arg_attrs", fields[KERNEL_ARGUMENTS]))
      fields[KERNEL_ARGUMENTS] = parse_dictionary_list(parser);
    else if (accept_field(parser, "metadata", fields[KERNEL_METADATA]))
      fields[KERNEL_METADATA] = parse_attribute_of_kind(parser, ATTR_DICTIONARY, "a dictionary");
    else
      parse_fail(parser, "expected 'arg_attrs' or 'metadata', at most once each");
  }
  return finish_attribute(parser, term_class, (Term){.children = fields, .count = KERNEL_FIELDS});
}

static void print_kernel_metadata(Printer *printer, Attr kernel) {
  print_char(printer, '<');
  print_attribute(printer, kernel->children[KERNEL_NAME], TYPE_SHOWN);
  print_text(printer, ", ");
  print_type(printer, kernel->children[KERNEL_TYPE]);
  print_field(printer, "arg_attrs", kernel->children[KERNEL_ARGUMENTS]);
  print_field(printer, "metadata", kernel->children[KERNEL_METADATA]);
  print_char(printer, '>');
}

const TermClass gpu_kernel_metadata_class = {
    .name = "gpu.kernel_metadata", .parse = parse_kernel_metadata, .print = print_kernel_metadata};

// #gpu.kernel_table<[kernels]>, which are sorted by name

static Slice kernel_name(Attr kernel) { return term_bytes(kernel->children[KERNEL_NAME]); }

static int compare_kernels(const void *a, const void *b) {
  return slice_compare(kernel_name(*(const Attr *)a), kernel_name(*(const Attr *)b));
}

static Attr parse_kernel_table(Parser *parser, const TermClass *term_class) {
  Position position = parser_position(parser);
  TermList kernels = {0};
  expect_char(parser, '<');
  if (accept_char(parser, '[')) {
    do VEC_PUSH(parser->arena, kernels, parse_stripped_term(parser, &gpu_kernel_metadata_class));
    while (accept_char(parser, ','));
    expect_char(parser, ']');
    qsort((void *)kernels.items, kernels.count, sizeof(Attr), compare_kernels);
  }
  for (uint32_t i = 1; i < kernels.count; i++)
    if (slice_equal(kernel_name(kernels.items[i - 1]), kernel_name(kernels.items[i])))
      fail_at(position, "the table has two kernels named '%.*s'", SLICE_ARGS(kernel_name(kernels.items[i])));
  return finish_attribute(parser, term_class, (Term){.children = kernels.items, .count = kernels.count});
}

static void print_kernel_table(Printer *printer, Attr table) {
  print_char(printer, '<');
  for (uint32_t i = 0; i < table->count; i++) {
    print_text(printer, i == 0 ? "[" : ", ");
    print_attribute(printer, table->children[i], TYPE_SHOWN);
  }
  print_text(printer, table->count ? "]>" : ">");
}

const TermClass gpu_kernel_table_class = {
    .name = "gpu.kernel_table", .parse = parse_kernel_table, .print = print_kernel_table};

// #gpu.object<target, properties = {...}, kernels = <...>, format = "bytes">

enum { OBJECT_TARGET, OBJECT_PROPERTIES, OBJECT_KERNELS, OBJECT_BYTES, OBJECT_FIELDS };
enum { DEFAULT_FORMAT = 4 };

static const EnumCase formats[] = {{"offload", 1}, {"assembly", 2}, {"bin", 3}, {"fatbin", DEFAULT_FORMAT}, {NULL, 0}};
static const Enum format = {.name = "gpu.object's format", .cases = formats};

// Targets belong to other dialects, most of which are known only by their text.
bool gpu_is_target(Attr attr) { return attr->kind == ATTR_OPAQUE || attr->kind == ATTR_DIALECT; }

static Attr parse_object(Parser *parser, const TermClass *term_class) {
  Attr fields[OBJECT_FIELDS] = {0};
  expect_char(parser, '<');
  Position target_at = parser_position(parser);
  fields[OBJECT_TARGET] = parse_attribute(parser, NULL);
  if (!gpu_is_target(fields[OBJECT_TARGET])) fail_at(target_at, "expected a target, such as #nvvm.target");
  expect_char(parser, ',');
  if (accept_field(parser, "properties", NULL)) {
    fields[OBJECT_PROPERTIES] = parse_attribute_of_kind(parser, ATTR_DICTIONARY, "a dictionary");
    expect_char(parser, ',');
  }
  if (accept_field(parser, "kernels", NULL)) {
    fields[OBJECT_KERNELS] = parse_stripped_term(parser, &gpu_kernel_table_class);
    expect_char(parser, ',');
  }
  int64_t given_format = DEFAULT_FORMAT;
  if (peek_word(parser).size) {
    given_format = parse_enum_value(parser, &format);
    expect_char(parser, '=');
  }
  fields[OBJECT_BYTES] = parse_attribute_of_kind(parser, ATTR_STRING, "the object's bytes in quotes");
  return finish_attribute(parser, term_class,
                          (Term){.number = given_format, .children = fields, .count = OBJECT_FIELDS});
}

static void print_object(Printer *printer, Attr object) {
  print_char(printer, '<');
  print_attribute(printer, object->children[OBJECT_TARGET], TYPE_SHOWN);
  print_field(printer, "properties", object->children[OBJECT_PROPERTIES]);
  if (object->children[OBJECT_KERNELS]) {
    print_text(printer, ", kernels = ");
    print_stripped_term(printer, object->children[OBJECT_KERNELS]);
  }
  print_text(printer, ", ");
  if (object->number != DEFAULT_FORMAT) {
    print_enum_value(printer, &format, object->number);
    print_text(printer, " = ");
  }
  print_attribute(printer, object->children[OBJECT_BYTES], TYPE_SHOWN);
  print_char(printer, '>');
}

const TermClass gpu_object_class = {.name = "gpu.object", .parse = parse_object, .print = print_object};

// #gpu.select_object, and then optionally <index> or <target>

static Attr parse_select_object(Parser *parser, const TermClass *term_class) {
  if (!accept_char(parser, '<')) return term_bare(parser->context, term_class);
  Position position = parser_position(parser);
  Attr choice = parse_attribute(parser, NULL);
  if (choice->kind == ATTR_INTEGER ? attr_int64(choice) < 0 : !gpu_is_target(choice))
    fail_at(position, "expected a target, or an object's index that is not negative");
  return finish_attribute(parser, term_class, (Term){.children = &choice, .count = 1});
}

static void print_select_object(Printer *printer, Attr selection) {
  if (!selection->count) return;
  print_char(printer, '<');
  print_attribute(printer, selection->children[0], TYPE_SHOWN);
  print_char(printer, '>');
}

const TermClass gpu_select_object_class = {
    .name = "gpu.select_object", .parse = parse_select_object, .print = print_select_object};
