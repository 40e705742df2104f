// Reads, writes and checks llvm.call, and the bundles of operands that llvm.intr.assume has.
#include "dialect/llvm/hooks.h"

// `[cconv] [tail] callee(arguments) [vararg(type)] attr-dict : [pointer,] (types) -> type`

void llvm_parse_call(Parser *parser, OpState *state) {
  Context *context = parser->context;
  llvm_parse_keyword(parser, state, "CConv");
  llvm_parse_keyword(parser, state, "TailCallKind");
  bool is_indirect = at_use(parser);
  Use callee = is_indirect ? parse_use(parser) : (Use){0};
  if (!is_indirect) set_property(parser, state, "callee", attr_symbol(context, parse_symbol_name(parser)));
  UseList arguments = {0};
  parse_uses_in(parser, '(', &arguments);
  if (accept_keyword(parser, "vararg")) {
    expect_char(parser, '(');
    set_property(parser, state, "var_callee_type", parse_type(parser));
    expect_char(parser, ')');
  }
  parse_attr_dict(parser, state);
  expect_char(parser, ':');
  if (is_indirect) {
    add_operand(parser, state, callee, parse_type(parser));
    expect_char(parser, ',');
  }
  Type type = parse_signature(parser, state, &(ArgumentList){0}, NULL);
  add_operands(parser, state, &arguments, function_inputs(type), function_input_count(type));
  bool is_void = function_result_count(type) == 1 && llvm_type_is(function_results(type)[0], &llvm_void_class);
  if (!is_void) add_results(parser, state, function_results(type), function_result_count(type));
  set_property(parser, state, "op_bundle_sizes", attr_integer_array(context, 32, NULL, 0));
  set_segment_sizes(parser, state, (int64_t[]){arguments.count + is_indirect, 0});
}

static Range passed_operands(const Body *body, Op op) {
  uint32_t first = !op_property(body, op, "callee");
  return (Range){first, op_group(body, op, "callee_operands").count - first};
}

static void print_call_types(Printer *printer, const Body *body, Op op, Range passed) {
  Attr inputs = op_property(body, op, "arg_attrs"), results = op_property(body, op, "res_attrs");
  print_char(printer, '(');
  for (uint32_t i = 0; i < passed.count; i++) {
    if (i) print_text(printer, ", ");
    print_type_with_attributes(printer, op_operand_type(body, op, passed.start + i),
                               inputs ? inputs->children[i] : NULL);
  }
  bool is_bare = op_result_count(body, op) && !(results && dictionary_size(results->children[0]));
  print_text(printer, is_bare ? ") -> " : ") -> (");
  if (op_result_count(body, op))
    print_type_with_attributes(printer, value_type(body, op), results ? results->children[0] : NULL);
  if (!is_bare) print_char(printer, ')');
}

void llvm_print_call(Printer *printer, const Body *body, Op op) {
  llvm_print_keyword(printer, body, op, "CConv");
  llvm_print_keyword(printer, body, op, "TailCallKind");
  Range passed = passed_operands(body, op);
  print_char(printer, ' ');
  if (passed.start)
    print_operand(printer, body, op, 0);
  else
    print_property(printer, body, op, "callee", STYLE_SHORT);
  print_char(printer, '(');
  print_operands(printer, body, op, passed);
  print_char(printer, ')');
  if (op_property(body, op, "var_callee_type")) {
    print_text(printer, " vararg(");
    print_type(printer, op_property(body, op, "var_callee_type"));
    print_char(printer, ')');
  }
  print_attr_dict(printer, body, op, "callee var_callee_type CConv TailCallKind op_bundle_sizes arg_attrs res_attrs");
  print_text(printer, " : ");
  if (passed.start) {
    print_type(printer, op_operand_type(body, op, 0));
    print_text(printer, ", ");
  }
  print_call_types(printer, body, op, passed);
}

void llvm_verify_call(Verifier *verifier, const Body *body, Op op) {
  REQUIRE(verifier,
          op_property(body, op, "callee") ||
              (op_group(body, op, "callee_operands").count && llvm_is_pointer(op_operand_type(body, op, 0))),
          "needs a callee, or a pointer as its first operand");
  Attr inputs = op_property(body, op, "arg_attrs"), results = op_property(body, op, "res_attrs");
  REQUIRE(verifier, !inputs || inputs->count == passed_operands(body, op).count,
          "needs a dictionary for each argument");
  REQUIRE(verifier, !results || results->count == op_result_count(body, op), "needs a dictionary for each result");
  Type variadic = op_property(body, op, "var_callee_type");
  REQUIRE(verifier, !variadic || (llvm_type_is(variadic, &llvm_function_class) && llvm_is_variadic(variadic)),
          "needs a variadic !llvm.func as its 'var_callee_type'");
}

void llvm_verify_callee(Verifier *verifier, const Body *body, Op op) {
  Attr name = op_property(body, op, "callee");
  OpRef callee = name ? verify_symbol(verifier, name) : (OpRef){0};
  // An ifunc or an alias is an op that pleat lacks.
  if (!callee.op || op_kind(callee.body, callee.op) == OP_UNREGISTERED) return;
  REQUIRE(verifier, op_kind(callee.body, callee.op) == OP_LLVM_FUNC, "refers to %s, which is not an llvm.func",
          verify_text(verifier, name));
  Type type = op_property(callee.body, callee.op, "function_type");
  Range passed = passed_operands(body, op);
  REQUIRE(verifier, !llvm_is_variadic(type) || op_property(body, op, "var_callee_type"),
          "calls a variadic function, so it needs 'vararg'");
  if (llvm_is_variadic(type) && passed.count > function_input_count(type)) passed.count = function_input_count(type);
  verify_operand_types(verifier, passed, function_inputs(type), function_input_count(type), "the callee's inputs");
  REQUIRE(verifier, value_type(body, op) == (function_result_count(type) ? function_results(type)[0] : NULL),
          "must give what its callee returns, whose type is %s", verify_text(verifier, type));
}

// `condition ["tag"(operands : types), ...] : i1 attr-dict`

void llvm_parse_assume(Parser *parser, OpState *state) {
  Context *context = parser->context;
  add_operand(parser, state, parse_use(parser), context->bool_type);
  TermList tags = {0};
  SizeList sizes = {0};
  for (bool more = accept_char(parser, '['); more; more = accept_char(parser, ',')) {
    VEC_PUSH(parser->arena, tags, attr_string(context, parse_string(parser)));
    UseList uses = {0};
    TermList types = {0};
    expect_char(parser, '(');
    parse_uses(parser, &uses);
    if (accept_char(parser, ':')) parse_type_list(parser, &types);
    expect_char(parser, ')');
    add_operands(parser, state, &uses, types.items, types.count);
    VEC_PUSH(parser->arena, sizes, uses.count);
  }
  if (tags.count) {
    expect_char(parser, ']');
    set_property(parser, state, "op_bundle_tags", attr_array(context, tags.items, tags.count));
  }
  set_property(parser, state, "op_bundle_sizes", attr_integer_array(context, 32, sizes.items, sizes.count));
  expect_char(parser, ':');
  expect_keyword(parser, "i1");
  parse_attr_dict(parser, state);
}

void llvm_print_assume(Printer *printer, const Body *body, Op op) {
  Attr sizes = op_property(body, op, "op_bundle_sizes");
  print_char(printer, ' ');
  print_operand(printer, body, op, 0);
  Range bundle = {1, 0};
  for (uint32_t i = 0; i < attr_length(sizes); i++) {
    bundle = (Range){bundle.start + bundle.count, (uint32_t)attr_int64_at(sizes, i)};
    print_text(printer, i ? ", " : " [");
    print_string(printer, term_bytes(op_property(body, op, "op_bundle_tags")->children[i]));
    print_char(printer, '(');
    print_operands(printer, body, op, bundle);
    if (bundle.count) print_text(printer, " : ");
    print_operand_types(printer, body, op, bundle);
    print_char(printer, ')');
  }
  print_text(printer, attr_length(sizes) ? "] : i1" : " : i1");
  print_attr_dict(printer, body, op, "op_bundle_sizes op_bundle_tags");
}

void llvm_verify_bundles(Verifier *verifier, const Body *body, Op op) {
  Attr sizes = op_property(body, op, "op_bundle_sizes"), tags = op_property(body, op, "op_bundle_tags");
  REQUIRE(verifier, attr_length(sizes) == (tags ? tags->count : 0), "needs a tag for each bundle");
  int64_t left = op_group(body, op, "op_bundle_operands").count;
  for (uint32_t i = 0; i < attr_length(sizes) && left >= 0; i++)
    left = attr_int64_at(sizes, i) < 0 ? -1 : left - attr_int64_at(sizes, i);
  REQUIRE(verifier, left == 0, "has sizes in 'op_bundle_sizes' that do not add up to its bundles' operands");
}
