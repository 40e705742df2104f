// spirv.module, its functions and their entry points. A module holds only spirv ops, and so do its functions.
#include "dialect/spirv/attributes.h"
#include "dialect/spirv/hooks.h"

// Where an op may stand. An unregistered op might be a function or a module, so it passes for either.

void spirv_verify_in_module(Verifier *verifier, const Body *body, Op op) {
  OpRef owner = op_owner(body, op);
  REQUIRE(verifier, op_kind(owner.body, owner.op) == OP_UNREGISTERED || op_has(owner.body, owner.op, SYMBOL_TABLE),
          "must stand directly in a module");
}

void spirv_verify_in_function(Verifier *verifier, const Body *body, Op op) {
  OpRef owner = op_owner(body, op);
  while (op_kind(owner.body, owner.op) != OP_UNREGISTERED && !op_has(owner.body, owner.op, SYMBOL))
    owner = op_owner(owner.body, owner.op);
  REQUIRE(verifier, !op_has(owner.body, owner.op, SYMBOL_TABLE), "must stand in a function");
}

// Modules

void spirv_parse_module(Parser *parser, OpState *state) {
  if (at_char(parser, '@')) set_property(parser, state, "sym_name", parse_symbol_name(parser));
  parse_property(parser, state, "addressing_model", STYLE_BARE);
  parse_property(parser, state, "memory_model", STYLE_BARE);
  if (accept_keyword(parser, "requires")) parse_property(parser, state, "vce_triple", STYLE_QUALIFIED);
  parse_attr_dict_with_keyword(parser, state);
  Region *region = parse_region(parser, state, NULL);
  ensure_terminator(state, region, 0);
  add_region(parser, state, region);
}

void spirv_print_module(Printer *printer, const Body *body, Op op) {
  Attr name = op_symbol_name(body, op);
  if (name) {
    print_char(printer, ' ');
    print_symbol_name(printer, term_bytes(name));
  }
  print_char(printer, ' ');
  print_property(printer, body, op, "addressing_model", STYLE_BARE);
  print_char(printer, ' ');
  print_property(printer, body, op, "memory_model", STYLE_BARE);
  if (op_property(body, op, "vce_triple")) {
    print_text(printer, " requires ");
    print_property(printer, body, op, "vce_triple", STYLE_QUALIFIED);
  }
  print_attr_dict_with_keyword(printer, body, op, "sym_name addressing_model memory_model vce_triple");
  print_char(printer, ' ');
  print_region(printer, op_region(body, op, 0), REGION_TERMINATORS);
}

static void verify_only_spirv(Verifier *verifier, const Region *region) {
  FOR_EACH_BLOCK (block, region) {
    FOR_EACH_OP (op, region->body, block) {
      Slice name = op_name(region->body, op);
      if (!slice_starts_with(name, SLICE("spirv.")))
        fail_at(op_position(region->body, op), "'%.*s' op cannot stand in a spirv.module, which holds only spirv ops",
                SLICE_ARGS(name));
      if (op_kind(region->body, op) == OP_SPIRV_FUNC) verify_only_spirv(verifier, op_region(region->body, op, 0));
    }
  }
}

void spirv_verify_module(Verifier *verifier, const Body *body, Op op) {
  const Region *region = op_region(body, op, 0);
  REQUIRE(verifier, !region->first || !region->first->arguments.count, "cannot have block arguments");
  verify_only_spirv(verifier, region);
}

// Functions

void spirv_parse_func(Parser *parser, OpState *state) {
  set_property(parser, state, "sym_name", parse_symbol_name(parser));
  ArgumentList arguments = {0};
  parse_function_signature(parser, state, &arguments);
  parse_property(parser, state, "function_control", STYLE_QUOTED);
  parse_attr_dict_with_keyword(parser, state);
  parse_function_body(parser, state, &arguments);
}

void spirv_print_func(Printer *printer, const Body *body, Op op) {
  print_char(printer, ' ');
  print_symbol_name(printer, term_bytes(op_symbol_name(body, op)));
  print_function_signature(printer, body, op);
  print_char(printer, ' ');
  print_property(printer, body, op, "function_control", STYLE_QUOTED);
  print_attr_dict_with_keyword(printer, body, op, "sym_name function_type function_control arg_attrs res_attrs");
  print_function_body(printer, body, op);
}

void spirv_verify_func(Verifier *verifier, const Body *body, Op op) {
  spirv_verify_in_module(verifier, body, op);
  verify_function(verifier, body, op);
  REQUIRE(verifier, function_result_count(op_property(body, op, "function_type")) <= 1,
          "cannot have more than one result");
  OpRef owner = op_owner(body, op);
  if (op_kind(owner.body, owner.op) != OP_SPIRV_MODULE || op_region(body, op, 0)->first) return;
  REQUIRE(verifier, spirv_is_imported(op_property(body, op, "linkage_attributes")),
          "has no body, so it needs 'linkage_attributes' of type Import");
}

void spirv_verify_return(Verifier *verifier, const Body *body, Op op) {
  spirv_verify_in_function(verifier, body, op);
  const Region *top = op_block(body, op)->region;
  while (top->owner_body == body) top = op_block(body, top->owner)->region;
  if (op_kind(top->owner_body, top->owner) != OP_SPIRV_FUNC) return;
  Type type = op_property(top->owner_body, top->owner, "function_type");
  verify_operand_types(verifier, all_operands(body, op), function_results(type), function_result_count(type),
                       "the function's results");
}
