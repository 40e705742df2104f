// The syntax and conditions of ARM's graph ops.
#include "dialect/spirv/hooks.h"

void spirv_parse_graph(Parser *parser, OpState *state) {
  set_property(parser, state, "sym_name", parse_symbol_name(parser));
  ArgumentList arguments = {0};
  parse_function_signature(parser, state, &arguments);
  parse_attr_dict_with_keyword(parser, state);
  parse_function_body(parser, state, &arguments);
}

void spirv_print_graph(Printer *printer, const Body *body, Op op) {
  print_char(printer, ' ');
  print_symbol_name(printer, term_bytes(op_symbol_name(body, op)));
  print_function_signature(printer, body, op);
  print_attr_dict_with_keyword(printer, body, op, "sym_name function_type arg_attrs res_attrs");
  print_function_body(printer, body, op);
}

void spirv_verify_graph(Verifier *verifier, const Body *body, Op op) {
  spirv_verify_in_module(verifier, body, op);
  verify_function(verifier, body, op);
  Type type = op_property(body, op, "function_type");
  REQUIRE(verifier, function_result_count(type), "needs at least one result");
  for (uint32_t i = 0; i < type->count; i++)
    REQUIRE(verifier, type_is_of(type->children[i], &spirv_arm_tensor), "takes and gives only ARM tensors, not %s",
            verify_text(verifier, type->children[i]));
}

void spirv_verify_in_graph(Verifier *verifier, const Body *body, Op op) {
  REQUIRE(verifier, op_enclosing(body, op, OP_SPIRV_ARM_GRAPH).op, "must stand in a graph");
}

void spirv_verify_graph_outputs(Verifier *verifier, const Body *body, Op op) {
  OpRef graph = op_owner(body, op);
  Type type = op_property(graph.body, graph.op, "function_type");
  verify_operand_types(verifier, all_operands(body, op), function_results(type), function_result_count(type),
                       "the graph's results");
}

// `, @variable` for each.
void spirv_parse_graph_interface(Parser *parser, OpState *state, ParsedPart parts[]) {
  (void)state;
  TermList symbols = {0};
  while (accept_char(parser, ',')) {
    Attr symbol = attr_symbol(parser->context, parse_symbol_name(parser));
    VEC_PUSH(parser->arena, symbols, symbol);
  }
  parts[0].attr = attr_array(parser->context, symbols.items, symbols.count);
}

void spirv_print_graph_interface(Printer *printer, const Body *body, Op op, const PrintedPart parts[]) {
  (void)body, (void)op;
  for (uint32_t i = 0; i < parts[0].attr->count; i++) {
    print_text(printer, ", ");
    print_attribute(printer, parts[0].attr->children[i], TYPE_SHOWN);
  }
}

void spirv_verify_graph_entry_point(Verifier *verifier, const Body *body, Op op) {
  spirv_verify_in_module(verifier, body, op);
  Attr interface = op_property(body, op, "interface");
  for (uint32_t i = 0; i < interface->count; i++)
    REQUIRE(verifier, interface->children[i]->kind == ATTR_SYMBOL && interface->children[i]->count == 1,
            "needs an 'interface' of symbol references with no '::'");
}
