// What holds a device's code: gpu.module, gpu.binary and gpu.func, and the attributes that mark other ops as such.
#include "dialect/gpu/hooks.h"

#define KERNEL "gpu.kernel"

static bool is_of_class(Attr attr, const TermClass *term_class) {
  return attr->kind == ATTR_DIALECT && attr->term_class == term_class;
}

// gpu.module and gpu.binary

void gpu_parse_targets(Parser *parser, OpState *state, ParsedPart parts[]) {
  (void)state;
  if (at_char(parser, '[') || at_char(parser, '#')) parts[0].attr = parse_attribute(parser, NULL);
}

void gpu_print_targets(Printer *printer, const Body *body, Op op, const PrintedPart parts[]) {
  (void)body, (void)op;
  print_attribute(printer, parts[0].attr, TYPE_SHOWN);
}

void gpu_parse_handler(Parser *parser, OpState *state, ParsedPart parts[]) {
  (void)state;
  parts[0].attr = term_bare(parser->context, &gpu_select_object_class);
  if (!accept_char(parser, '<')) return;
  parts[0].attr = parse_attribute(parser, NULL);
  expect_char(parser, '>');
}

void gpu_print_handler(Printer *printer, const Body *body, Op op, const PrintedPart parts[]) {
  (void)body, (void)op;
  Attr handler = parts[0].attr;
  if (!handler || (is_of_class(handler, &gpu_select_object_class) && !handler->count)) return;
  print_char(printer, '<');
  print_attribute(printer, handler, TYPE_SHOWN);
  print_char(printer, '>');
}

static void verify_handler(Verifier *verifier, const Body *body, Op op) {
  Attr handler = op_property(body, op, "offloadingHandler");
  REQUIRE(verifier, !handler || handler->kind == ATTR_OPAQUE || is_of_class(handler, &gpu_select_object_class),
          "needs an offloading handler such as #gpu.select_object, but has %s", verify_text(verifier, handler));
}

void gpu_verify_module(Verifier *verifier, const Body *body, Op op) {
  REQUIRE(verifier, op_region(body, op, 0)->first->arguments.count == 0, "cannot have block arguments");
  verify_handler(verifier, body, op);
  Attr targets = op_property(body, op, "targets");
  REQUIRE(verifier, !targets || targets->count, "cannot have an empty list of targets");
  for (uint32_t i = 0; targets && i < targets->count; i++)
    REQUIRE(verifier, gpu_is_target(targets->children[i]), "lists %s, which is not a target",
            verify_text(verifier, targets->children[i]));
}

void gpu_verify_binary(Verifier *verifier, const Body *body, Op op) {
  verify_handler(verifier, body, op);
  Attr objects = op_property(body, op, "objects");
  REQUIRE(verifier, objects->count, "needs at least one object");
  for (uint32_t i = 0; i < objects->count; i++)
    REQUIRE(verifier, is_of_class(objects->children[i], &gpu_object_class), "lists %s, which is not a #gpu.object",
            verify_text(verifier, objects->children[i]));
}

// gpu.func

bool gpu_is_kernel(const Body *body, Op function) {
  Attr mark = dictionary_get(op_attributes(body, function), SLICE(KERNEL));
  return mark && mark->kind == ATTR_UNIT;
}

void gpu_parse_func(Parser *parser, OpState *state) {
  Attr name = parse_symbol_name(parser);
  ArgumentList arguments = {0};
  parse_function_signature(parser, state, &arguments);
  if (arguments.count && !arguments.items[0].use.name)
    fail_at(arguments.items[0].use.position, "a gpu.func has a body, so its arguments need names");
  uint32_t shared = gpu_parse_attributions(parser, state, &arguments);
  bool is_kernel = accept_keyword(parser, "kernel");

  parse_attr_dict_with_keyword(parser, state);
  gpu_imply_attribute(parser, state, "sym_name", name);
  gpu_imply_shared_count(parser, state, shared);
  if (is_kernel) gpu_imply_attribute(parser, state, KERNEL, attr_unit(parser->context));
  add_region(parser, state, parse_region(parser, state, &arguments));
}

void gpu_print_func(Printer *printer, const Body *body, Op op) {
#define IN_SYNTAX "sym_name function_type arg_attrs res_attrs workgroup_attrib_attrs private_attrib_attrs " SHARED_COUNT
  print_char(printer, ' ');
  print_symbol_name(printer, term_bytes(op_symbol_name(body, op)));
  print_function_signature(printer, body, op);
  gpu_print_attributions(printer, body, op, function_input_count(op_property(body, op, "function_type")));
  if (gpu_is_kernel(body, op)) print_text(printer, " kernel");
  print_attr_dict_with_keyword(printer, body, op, gpu_is_kernel(body, op) ? IN_SYNTAX " " KERNEL : IN_SYNTAX);
  print_function_body(printer, body, op);
#undef IN_SYNTAX
}

static const char *const known_sizes[] = {"known_block_size", "known_grid_size", "known_cluster_size"};

static void verify_known_size(Verifier *verifier, const char *name, Attr sizes) {
  bool is_triple = sizes->kind == ATTR_DENSE_ARRAY && attr_length(sizes) == 3 && type_is_signless(sizes->type) &&
                   integer_width(sizes->type) == 32;
  REQUIRE(verifier, is_triple, "needs '%s' to be an array<i32> of three sizes, but it is %s", name,
          verify_text(verifier, sizes));
}

void gpu_verify_func(Verifier *verifier, const Body *body, Op op) {
  Type type = op_property(body, op, "function_type");
  const Block *entry = op_region(body, op, 0)->first;
  uint32_t inputs = function_input_count(type);
  REQUIRE(verifier, op_symbol_name(body, op), "needs the attribute 'sym_name', a string");
  REQUIRE(verifier, entry, "needs a body");
  REQUIRE(verifier, !gpu_is_kernel(body, op) || !function_result_count(type), "is a kernel, so it can return nothing");
  verify_function_with_extra(verifier, body, op, entry->arguments.count > inputs ? entry->arguments.count - inputs : 0);
  gpu_verify_attributions(verifier, body, op, inputs);
  for (size_t i = 0; i < COUNT_OF(known_sizes); i++) {
    Attr sizes = op_property(body, op, known_sizes[i]);
    if (sizes) verify_known_size(verifier, known_sizes[i], sizes);
  }
}

// Attributes of any op

void gpu_verify_attribute(Verifier *verifier, const Body *body, Op op, NamedAttr attribute) {
  Slice name = term_bytes(attribute.name), unprefixed = {name.data + strlen("gpu."), name.size - strlen("gpu.")};
  for (size_t i = 0; i < COUNT_OF(known_sizes); i++)
    if (slice_is(unprefixed, known_sizes[i])) verify_known_size(verifier, known_sizes[i], attribute.value);
  if (slice_is(name, CONTAINER_MODULE) && attribute.value->kind == ATTR_UNIT)
    REQUIRE(verifier, op_kind(body, op) == OP_BUILTIN_MODULE,
            "is not a builtin.module, so it cannot have '" CONTAINER_MODULE "'");
}
