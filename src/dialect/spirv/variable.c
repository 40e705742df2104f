// SPIR-V's variables: those of a function, and those of a module, which are symbols. Each has a pointer type.
#include "dialect/spirv/attributes.h"
#include "dialect/spirv/hooks.h"

static Type parse_pointer_type(Parser *parser, OpState *state) {
  parse_attr_dict(parser, state);
  expect_char(parser, ':');
  Position position = parser_position(parser);
  Type type = parse_type(parser);
  if (!type_is_of(type, &spirv_ptr)) fail_at(position, "a variable's type must be a !spirv.ptr");
  return type;
}

// In a function

void spirv_parse_variable(Parser *parser, OpState *state) {
  UseList initializer = {0};
  if (accept_keyword(parser, "init")) parse_uses_in(parser, '(', &initializer);
  Type type = parse_pointer_type(parser, state);
  add_operands_of_type(parser, state, &initializer, type->type);
  add_result(parser, state, type);
  set_enum_property(parser, state, "storage_class", type->number);
}

void spirv_print_variable(Printer *printer, const Body *body, Op op) {
  if (op_operand_count(body, op)) {
    print_text(printer, " init(");
    print_operand(printer, body, op, 0);
    print_char(printer, ')');
  }
  print_attr_dict(printer, body, op, "storage_class");
  print_text(printer, " : ");
  print_type(printer, value_type(body, op));
}

void spirv_verify_variable(Verifier *verifier, const Body *body, Op op) {
  REQUIRE(verifier,
          value_type(body, op)->number == STORAGE_FUNCTION &&
              op_property(body, op, "storage_class")->number == STORAGE_FUNCTION,
          "must be of the Function storage class; spirv.GlobalVariable has the others");
  static const char *const global_only[] = {"descriptor_set", "binding", "built_in"};
  for (size_t i = 0; i < COUNT_OF(global_only); i++)
    REQUIRE(verifier, !dictionary_get(op_attributes(body, op), slice_of(global_only[i])),
            "cannot have '%s', which is for a spirv.GlobalVariable", global_only[i]);
  bool aliased = dictionary_get(op_attributes(body, op), SLICE("aliased_pointer")) != NULL;
  bool restricted = dictionary_get(op_attributes(body, op), SLICE("restrict_pointer")) != NULL;
  REQUIRE(verifier, aliased != restricted || !is_physical_pointer(value_type(body, op)->type),
          "holds a physical pointer, so it needs just one of 'aliased_pointer' and 'restrict_pointer'");
  if (!op_operand_count(body, op)) return;
  OpKind source = op_kind(body, op_operand(body, op, 0));
  REQUIRE(verifier, source == OP_SPIRV_CONSTANT || source == OP_SPIRV_REFERENCE_OF || source == OP_SPIRV_ADDRESS_OF,
          "can start only as a constant, a specialization constant or a global's address");
}

// In a module

// `keyword(first, second)`, or without the second if that is NULL.
static void accept_clause(Parser *parser, OpState *state, const char *keyword, const char *first, const char *second) {
  if (!accept_keyword(parser, keyword)) return;
  expect_char(parser, '(');
  parse_property(parser, state, first, STYLE_SHORT);
  if (second) {
    expect_char(parser, ',');
    parse_property(parser, state, second, STYLE_SHORT);
  }
  expect_char(parser, ')');
}

static bool print_clause(Printer *printer, const Body *body, Op op, const char *keyword, const char *first,
                         const char *second) {
  if (!op_property(body, op, first) || (second && !op_property(body, op, second))) return false;
  print_char(printer, ' ');
  print_text(printer, keyword);
  print_char(printer, '(');
  print_property(printer, body, op, first, STYLE_SHORT);
  if (second) {
    print_text(printer, ", ");
    print_property(printer, body, op, second, STYLE_SHORT);
  }
  print_char(printer, ')');
  return true;
}

void spirv_parse_global(Parser *parser, OpState *state) {
  parse_property(parser, state, "sym_name", STYLE_SYMBOL);
  accept_clause(parser, state, "initializer", "initializer", NULL);
  accept_clause(parser, state, "bind", "descriptor_set", "binding");
  accept_clause(parser, state, "built_in", "built_in", NULL);
  set_property(parser, state, "type", parse_pointer_type(parser, state));
}

#define GLOBAL_SYNTAX "sym_name type initializer built_in"

void spirv_print_global(Printer *printer, const Body *body, Op op) {
  print_char(printer, ' ');
  print_property(printer, body, op, "sym_name", STYLE_SYMBOL);
  print_clause(printer, body, op, "initializer", "initializer", NULL);
  bool bound = print_clause(printer, body, op, "bind", "descriptor_set", "binding");
  print_clause(printer, body, op, "built_in", "built_in", NULL);
  print_attr_dict(printer, body, op, bound ? GLOBAL_SYNTAX " descriptor_set binding" : GLOBAL_SYNTAX);
  print_text(printer, " : ");
  print_type(printer, op_property(body, op, "type"));
}

void spirv_verify_global(Verifier *verifier, const Body *body, Op op) {
  Type type = op_property(body, op, "type");
  REQUIRE(verifier, type_is_of(type, &spirv_ptr), "must have a !spirv.ptr type");
  REQUIRE(verifier, type->number != STORAGE_FUNCTION && type->number != STORAGE_GENERIC,
          "cannot be of the Function or Generic storage class");
}

void spirv_verify_initializer(Verifier *verifier, const Body *body, Op op) {
  Attr initializer = op_property(body, op, "initializer");
  if (initializer) spirv_verify_spec_symbol(verifier, initializer);
}

void spirv_verify_address_of(Verifier *verifier, const Body *body, Op op) {
  OpRef global = spirv_verify_symbol_of(verifier, op_property(body, op, "variable"), OP_SPIRV_GLOBAL_VARIABLE);
  if (!global.op) return;
  Type type = op_property(global.body, global.op, "type");
  REQUIRE(verifier, type == value_type(body, op), "has type %s, but the variable has type %s",
          verify_text(verifier, value_type(body, op)), verify_text(verifier, type));
}

void spirv_name_address(Printer *printer, const Body *body, Op op, uint32_t index, Buffer *name) {
  (void)printer, (void)index;
  put_slice(name, term_bytes(op_property(body, op, "variable")->children[0]));
  put_text(name, "_addr");
}
