// The func dialect: functions, calls and returns. Whatever names a function must agree with that function's type.
#include "dialect/common/rows.h"
#include "dialect/func/hooks.h"

static void parse_func(Parser *parser, OpState *state) {
  Slice word = peek_word(parser);
  bool has_visibility = slice_is(word, "private") || slice_is(word, "public") || slice_is(word, "nested");
  if (has_visibility) take_word(parser, word);
  Attr name = parse_symbol_name(parser);
  ArgumentList arguments = {0};
  parse_function_signature(parser, state, &arguments);

  Position dictionary_at = parser_position(parser);
  parse_attr_dict_with_keyword(parser, state);
  if (given_property(parser, state, "sym_name") || given_property(parser, state, "sym_visibility"))
    fail_at(dictionary_at, "a function's name and visibility belong in its signature, not among its attributes");

  set_property(parser, state, "sym_name", name);
  if (has_visibility) set_property(parser, state, "sym_visibility", attr_string(parser->context, word));
  parse_function_body(parser, state, &arguments);
}

static void print_func(Printer *printer, const Body *body, Op op) {
  Attr visibility = op_property(body, op, "sym_visibility");
  print_char(printer, ' ');
  if (visibility) {
    print_slice(printer, term_bytes(visibility));
    print_char(printer, ' ');
  }
  print_symbol_name(printer, term_bytes(op_symbol_name(body, op)));
  print_function_signature(printer, body, op);
  print_attr_dict_with_keyword(printer, body, op, "sym_name sym_visibility function_type arg_attrs res_attrs");
  print_function_body(printer, body, op);
}

static void verify_func(Verifier *verifier, const Body *body, Op op) {
  REQUIRE(verifier, op_region(body, op, 0)->first || !slice_is(op_symbol_visibility(body, op), "public"),
          "has no body, so it cannot be public; mark it 'private'");
  verify_function(verifier, body, op);
}

// NULL where the reference need not resolve, and does not.
static Type referenced_function_type(Verifier *verifier, Attr reference) {
  OpRef target = verify_symbol(verifier, reference);
  if (!target.op) return NULL;
  REQUIRE(verifier, op_kind(target.body, target.op) == OP_FUNC_FUNC, "refers to %s, which is not a func.func",
          verify_text(verifier, reference));
  return op_property(target.body, target.op, "function_type");
}

static void verify_callee(Verifier *verifier, const Body *body, Op op) {
  Type type = referenced_function_type(verifier, op_property(body, op, "callee"));
  if (type) verify_call_types(verifier, body, op, 0, type);
}

static void parse_call_indirect(Parser *parser, OpState *state) {
  Use callee = parse_use(parser);
  UseList arguments = {0};
  parse_uses_in(parser, '(', &arguments);
  parse_attr_dict(parser, state);
  expect_char(parser, ':');
  Position type_at = parser_position(parser);
  Type type = parse_type(parser);
  if (type->kind != TYPE_FUNCTION) fail_at(type_at, "expected a function type");
  add_operand(parser, state, callee, type);
  add_operands(parser, state, &arguments, function_inputs(type), function_input_count(type));
  add_results(parser, state, function_results(type), function_result_count(type));
}

static void print_call_indirect(Printer *printer, const Body *body, Op op) {
  print_char(printer, ' ');
  print_operand(printer, body, op, 0);
  print_char(printer, '(');
  print_operands(printer, body, op, op_group(body, op, "arguments"));
  print_char(printer, ')');
  print_attr_dict(printer, body, op, "");
  print_text(printer, " : ");
  print_type(printer, op_operand_type(body, op, 0));
}

static void verify_call_indirect(Verifier *verifier, const Body *body, Op op) {
  verify_call_types(verifier, body, op, 1, op_operand_type(body, op, 0));
}

static void verify_function_constant(Verifier *verifier, const Body *body, Op op) {
  Type type = referenced_function_type(verifier, value_constant(body, op));
  REQUIRE(verifier, !type || type == value_type(body, op), "has type %s, but the function has type %s",
          verify_text(verifier, value_type(body, op)), verify_text(verifier, type));
}

static void name_function_constant(Printer *printer, const Body *body, Op op, uint32_t index, Buffer *name) {
  (void)printer, (void)body, (void)op, (void)index;
  put_char(name, 'f');
}

static OpKind constant_kind(Attr value, Type type) {
  return value->kind == ATTR_SYMBOL && value->count == 1 && type->kind == TYPE_FUNCTION ? OP_FUNC_CONSTANT : 0;
}

static bool has_no_inline(const Body *body, Op op) { return op_property(body, op, "no_inline") != NULL; }

static const OpRow rows[] = {
#include "dialect/func/ops.def"
};

extern const Pattern func_patterns[];
static const Pattern *const patterns[] = {func_patterns, NULL};

const Dialect func_dialect = {.name = "func",
                              .rows = rows,
                              .row_count = COUNT_OF(rows),
                              .complete = true,
                              .constant_kind = constant_kind,
                              .patterns = patterns};
