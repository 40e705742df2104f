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
  add_region(parser, state, parse_region(parser, state, NULL));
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

static void verify_distinct_entry_points(Arena *arena, const Block *block) {
  const Body *body = block->region->body;
  NumberTable seen = {0};
  FOR_EACH_OP (op, body, block) {
    if (op_kind(body, op) != OP_SPIRV_ENTRY_POINT) continue;
    Attr pair[] = {op_property(body, op, "fn"), op_property(body, op, "execution_model")};
    if (number_table_slot(arena, &seen, (uintptr_t)attr_array(body->context, pair, 2))->number++)
      fail_at(op_position(body, op), "this function is already an entry point of that execution model");
  }
}

void spirv_verify_module(Verifier *verifier, const Body *body, Op op) {
  const Region *region = op_region(body, op, 0);
  if (!region->first) return;
  REQUIRE(verifier, !region->first->arguments.count, "cannot have block arguments");
  verify_only_spirv(verifier, region);
  verify_distinct_entry_points(verify_arena(verifier), region->first);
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

static void verify_aliasing(Verifier *verifier, Type pointer, Attr attributes) {
  Attr decoration = dictionary_get(attributes, SLICE("spirv.decoration"));
  bool decorated = decoration && decoration->kind == ATTR_ENUM && decoration->enumeration == &spirv_decoration;
  int64_t given = decorated ? decoration->number : -1;
  if (type_is_of(pointer->type, &spirv_ptr))
    REQUIRE(verifier,
            !is_physical_pointer(pointer->type) || given == DECORATION_ALIASED_POINTER ||
                given == DECORATION_RESTRICT_POINTER,
            "takes the address of a physical pointer, which must be decorated AliasedPointer or RestrictPointer");
  else if (is_physical_pointer(type_is_of(pointer->type, &spirv_array) ? pointer->type : pointer))
    REQUIRE(verifier, given == DECORATION_ALIASED || given == DECORATION_RESTRICT,
            "takes a physical pointer, which must be decorated Aliased or Restrict");
}

void spirv_verify_func(Verifier *verifier, const Body *body, Op op) {
  verify_function(verifier, body, op);
  Type type = op_property(body, op, "function_type");
  Attr attributes = op_property(body, op, "arg_attrs");
  REQUIRE(verifier, function_result_count(type) <= 1, "cannot have more than one result");
  for (uint32_t i = 0; i < function_input_count(type); i++)
    if (type_is_of(function_inputs(type)[i], &spirv_ptr))
      verify_aliasing(verifier, function_inputs(type)[i], attributes ? attributes->children[i] : NULL);
  OpRef owner = op_owner(body, op);
  if (op_kind(owner.body, owner.op) != OP_SPIRV_MODULE || op_region(body, op, 0)->first) return;
  REQUIRE(verifier, spirv_is_imported(op_property(body, op, "linkage_attributes")),
          "has no body, so it needs 'linkage_attributes' of type Import");
}

OpRef spirv_verify_symbol_of(Verifier *verifier, Attr reference, OpKind kind) {
  REQUIRE(verifier, reference->kind == ATTR_SYMBOL, "needs a symbol, not %s", verify_text(verifier, reference));
  OpRef target = verify_symbol(verifier, reference);
  REQUIRE(verifier, !target.op || op_kind(target.body, target.op) == kind, "refers to %s, which is not a %s",
          verify_text(verifier, reference), target.body->context->rows[kind]->name);
  return target;
}

void spirv_verify_callee(Verifier *verifier, const Body *body, Op op) {
  OpRef callee = spirv_verify_symbol_of(verifier, op_property(body, op, "callee"), OP_SPIRV_FUNC);
  if (callee.op) verify_call_types(verifier, body, op, 0, op_property(callee.body, callee.op, "function_type"));
}

void spirv_verify_entry_point(Verifier *verifier, const Body *body, Op op) {
  OpRef owner = op_owner(body, op);
  if (op_kind(owner.body, owner.op) != OP_SPIRV_MODULE) return;
  spirv_verify_symbol_of(verifier, op_property(body, op, "fn"), OP_SPIRV_FUNC);
  Attr interface = op_property(body, op, "interface");
  for (uint32_t i = 0; i < interface->count; i++)
    spirv_verify_symbol_of(verifier, interface->children[i], OP_SPIRV_GLOBAL_VARIABLE);
}

// Lists without brackets

static Attr parse_symbol_item(Parser *parser) { return attr_symbol(parser->context, parse_symbol_name(parser)); }
static Attr parse_number_item(Parser *parser) { return parse_attribute(parser, type_signless(parser->context, 32)); }

static Attr parse_items(Parser *parser, Attr (*parse_item)(Parser *), bool comma_first) {
  TermList items = {0};
  if (!comma_first) VEC_PUSH(parser->arena, items, parse_item(parser));
  while (accept_char(parser, ',')) VEC_PUSH(parser->arena, items, parse_item(parser));
  return attr_array(parser->context, items.items, items.count);
}

static void print_items(Printer *printer, Attr items, bool comma_first) {
  for (uint32_t i = 0; i < items->count; i++) {
    if (i || comma_first) print_text(printer, ", ");
    print_attribute(printer, items->children[i], TYPE_ELIDED);
  }
}

void spirv_parse_symbols(Parser *parser, OpState *state, ParsedPart parts[]) {
  (void)state;
  parts[0].attr = parse_items(parser, parse_symbol_item, false);
}

void spirv_parse_more_symbols(Parser *parser, OpState *state, ParsedPart parts[]) {
  (void)state;
  parts[0].attr = parse_items(parser, parse_symbol_item, true);
}

void spirv_parse_more_numbers(Parser *parser, OpState *state, ParsedPart parts[]) {
  (void)state;
  parts[0].attr = parse_items(parser, parse_number_item, true);
}

void spirv_print_items(Printer *printer, const Body *body, Op op, const PrintedPart parts[]) {
  (void)body, (void)op;
  print_items(printer, parts[0].attr, false);
}

void spirv_print_more_items(Printer *printer, const Body *body, Op op, const PrintedPart parts[]) {
  (void)body, (void)op;
  print_items(printer, parts[0].attr, true);
}
