// Reads, writes and checks llvm.func and llvm.mlir.global.
#include "dialect/llvm/hooks.h"

void llvm_parse_keyword(Parser *parser, OpState *state, const char *property) {
  Slice word = peek_word(parser);
  const EnumCase *named = enum_case_named(schema_property(state->schema, slice_of(property))->enumeration, word);
  if (!named) return;
  take_word(parser, word);
  set_enum_property(parser, state, property, named->value);
}

void llvm_print_keyword(Printer *printer, const Body *body, Op op, const char *property) {
  if (!attr_int64(op_property(body, op, property))) return;
  print_char(printer, ' ');
  print_property(printer, body, op, property, STYLE_BARE);
}

// `name(attribute)`, for a property that has no place in the row.
static void parse_parenthesized(Parser *parser, OpState *state, const char *name) {
  if (!accept_keyword(parser, name)) return;
  expect_char(parser, '(');
  add_attribute(parser, state,
                (NamedAttr){attr_string(parser->context, slice_of(name)), parse_attribute(parser, NULL)});
  expect_char(parser, ')');
}

static void print_parenthesized(Printer *printer, const Body *body, Op op, const char *name) {
  Attr value = dictionary_get(op_attributes(body, op), slice_of(name));
  if (!value) return;
  print_char(printer, ' ');
  print_text(printer, name);
  print_char(printer, '(');
  print_attribute(printer, value, TYPE_SHOWN);
  print_char(printer, ')');
}

static void print_name(Printer *printer, const Body *body, Op op) {
  print_char(printer, ' ');
  print_symbol_name(printer, term_bytes(op_symbol_name(body, op)));
}

// Functions

static const char *const function_keywords[] = {"linkage", "visibility_", "unnamed_addr", "CConv"};

void llvm_parse_func(Parser *parser, OpState *state) {
  for (size_t i = 0; i < COUNT_OF(function_keywords); i++) llvm_parse_keyword(parser, state, function_keywords[i]);
  set_property(parser, state, "sym_name", parse_symbol_name(parser));
  ArgumentList arguments = {0};
  bool is_variadic = false;
  Position start = parser_position(parser);
  Type signature = parse_signature(parser, state, &arguments, &is_variadic);
  if (function_result_count(signature) > 1) fail_at(start, "an llvm.func has at most one result");
  set_property(parser, state, "function_type", llvm_function(parser->context, signature, is_variadic));
  parse_parenthesized(parser, state, "comdat");
  parse_attr_dict_with_keyword(parser, state);
  parse_function_body(parser, state, &arguments);
}

void llvm_print_func(Printer *printer, const Body *body, Op op) {
  for (size_t i = 0; i < COUNT_OF(function_keywords); i++) llvm_print_keyword(printer, body, op, function_keywords[i]);
  print_name(printer, body, op);
  Type type = op_property(body, op, "function_type");
  print_signature(printer, body, op, type, llvm_is_variadic(type));
  print_parenthesized(printer, body, op, "comdat");
  print_attr_dict_with_keyword(
      printer, body, op, "sym_name function_type arg_attrs res_attrs linkage visibility_ unnamed_addr CConv comdat");
  print_function_body(printer, body, op);
}

void llvm_verify_func(Verifier *verifier, const Body *body, Op op) {
  Type type = op_property(body, op, "function_type");
  REQUIRE(verifier, llvm_type_is(type, &llvm_function_class), "needs an !llvm.func as its type");
  for (uint32_t i = 0; i < type->count; i++)
    REQUIRE(verifier, llvm_is_value_type(type->children[i]), "cannot take or give %s, which LLVM lacks",
            verify_text(verifier, type->children[i]));
  int64_t linkage = attr_int64(op_property(body, op, "linkage"));
  REQUIRE(verifier, op_region(body, op, 0)->first || linkage == LLVM_EXTERNAL || linkage == LLVM_EXTERN_WEAK,
          "has no body, so its linkage must be external or extern_weak");
  verify_function(verifier, body, op);
}

void llvm_verify_return(Verifier *verifier, const Body *body, Op op) {
  OpRef owner = op_owner(body, op);
  if (op_kind(owner.body, owner.op) == OP_LLVM_FUNC) verify_return(verifier, body, op);
}

// Globals

static void parse_flag(Parser *parser, OpState *state, const char *keyword, const char *property) {
  if (accept_keyword(parser, keyword)) set_property(parser, state, property, attr_unit(parser->context));
}

void llvm_parse_global(Parser *parser, OpState *state) {
  Context *context = parser->context;
  llvm_parse_keyword(parser, state, "linkage");
  llvm_parse_keyword(parser, state, "visibility_");
  parse_flag(parser, state, "thread_local", "thread_local_");
  llvm_parse_keyword(parser, state, "unnamed_addr");
  parse_flag(parser, state, "constant", "constant");
  set_property(parser, state, "sym_name", parse_symbol_name(parser));
  expect_char(parser, '(');
  Attr value = at_char(parser, ')') ? NULL : parse_attribute(parser, NULL);
  if (value) set_property(parser, state, "value", value);
  expect_char(parser, ')');
  parse_parenthesized(parser, state, "comdat");
  parse_attr_dict(parser, state);
  if (!given_property(parser, state, "addr_space"))
    set_property(parser, state, "addr_space", attr_integer(context, type_signless(context, 32), 0));
  bool is_text = value && value->kind == ATTR_STRING && !at_char(parser, ':');
  if (!is_text) expect_char(parser, ':');
  set_property(parser, state, "global_type",
               is_text ? llvm_array(context, type_signless(context, 8), (int64_t)value->size) : parse_type(parser));
  add_region(parser, state, at_char(parser, '{') ? parse_region(parser, state, NULL) : empty_region(parser, state));
}

void llvm_print_global(Printer *printer, const Body *body, Op op) {
  print_char(printer, ' ');
  print_property(printer, body, op, "linkage", STYLE_BARE);
  llvm_print_keyword(printer, body, op, "visibility_");
  if (op_property(body, op, "thread_local_")) print_text(printer, " thread_local");
  llvm_print_keyword(printer, body, op, "unnamed_addr");
  if (op_property(body, op, "constant")) print_text(printer, " constant");
  print_name(printer, body, op);
  Attr value = op_property(body, op, "value");
  print_char(printer, '(');
  if (value) print_attribute(printer, value, TYPE_SHOWN);
  print_char(printer, ')');
  print_parenthesized(printer, body, op, "comdat");
  print_attr_dict(printer, body, op,
                  "sym_name global_type value linkage visibility_ unnamed_addr thread_local_ constant comdat");
  if (value && value->kind == ATTR_STRING) return;
  print_text(printer, " : ");
  print_type(printer, op_property(body, op, "global_type"));
  print_function_body(printer, body, op);
}

void llvm_verify_global(Verifier *verifier, const Body *body, Op op) {
  Type type = op_property(body, op, "global_type");
  Attr value = op_property(body, op, "value");
  const Region *initializer = op_region(body, op, 0);
  REQUIRE(verifier, llvm_is_value_type(type), "cannot hold %s, which LLVM lacks", verify_text(verifier, type));
  if (value) llvm_verify_contents(verifier, value, type);
  if (!initializer->first) return;
  Op last = initializer->first->last;
  REQUIRE(verifier, !value, "cannot have both a value and an initializer");
  REQUIRE(verifier,
          op_kind(initializer->body, last) == OP_LLVM_RETURN && op_operand_count(initializer->body, last) &&
              op_operand_type(initializer->body, last, 0) == type,
          "needs an initializer that returns %s", verify_text(verifier, type));
}

void llvm_verify_addressof(Verifier *verifier, const Body *body, Op op) {
  verify_symbol(verifier, op_property(body, op, "global_name"));
}
