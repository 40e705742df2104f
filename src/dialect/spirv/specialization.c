// SPIR-V's specialization constants, whose values may be set after compilation. So nothing folds them.
#include "dialect/spirv/hooks.h"

#define SPEC_ID "spec_id"

void spirv_parse_spec_constant(Parser *parser, OpState *state) {
  parse_property(parser, state, "sym_name", STYLE_SYMBOL);
  if (accept_keyword(parser, SPEC_ID)) {
    expect_char(parser, '(');
    NamedAttr id = {attr_string(parser->context, SLICE(SPEC_ID)), parse_attribute(parser, NULL)};
    VEC_PUSH(parser->arena, state->attributes, id);
    expect_char(parser, ')');
  }
  expect_char(parser, '=');
  parse_property(parser, state, "default_value", STYLE_QUALIFIED);
}

void spirv_print_spec_constant(Printer *printer, const Body *body, Op op) {
  print_char(printer, ' ');
  print_property(printer, body, op, "sym_name", STYLE_SYMBOL);
  Attr id = dictionary_get(op_attributes(body, op), SLICE(SPEC_ID));
  if (id) {
    print_text(printer, " " SPEC_ID "(");
    print_int64(printer, attr_int64(id));
    print_char(printer, ')');
  }
  print_text(printer, " = ");
  print_property(printer, body, op, "default_value", STYLE_QUALIFIED);
}

bool spirv_spec_constant_fits_syntax(const Body *body, Op op) {
  Attr id = dictionary_get(op_attributes(body, op), SLICE(SPEC_ID));
  return dictionary_size(op_attributes(body, op)) == (id != NULL);
}

void spirv_verify_spec_constant(Verifier *verifier, const Body *body, Op op) {
  Attr id = dictionary_get(op_attributes(body, op), SLICE(SPEC_ID)), value = op_property(body, op, "default_value");
  REQUIRE(verifier, !id || (id->kind == ATTR_INTEGER && attr_int64(id) >= 0),
          "needs its '" SPEC_ID "' to be an integer that is not negative");
  REQUIRE(verifier, (value->kind == ATTR_INTEGER || value->kind == ATTR_FLOAT) && spirv_admits(value->type),
          "needs a SPIR-V scalar as its default, not %s", verify_text(verifier, value));
}

// References

Type spirv_verify_spec_symbol(Verifier *verifier, Attr reference) {
  REQUIRE(verifier, reference->kind == ATTR_SYMBOL, "needs a symbol, not %s", verify_text(verifier, reference));
  OpRef target = verify_symbol(verifier, reference);
  if (!target.op) return NULL;
  switch (op_kind(target.body, target.op)) {
  case OP_SPIRV_SPEC_CONSTANT: return op_property(target.body, target.op, "default_value")->type;
  case OP_SPIRV_SPEC_CONSTANT_COMPOSITE:
  case OP_SPIRV_SPEC_CONSTANT_REPLICATE: return op_property(target.body, target.op, "type");
  default:
    verify_fail(verifier, "refers to %s, which is not a specialization constant", verify_text(verifier, reference));
  }
}

static void verify_reference(Verifier *verifier, Attr reference, Type wanted) {
  Type type = spirv_verify_spec_symbol(verifier, reference);
  REQUIRE(verifier, !type || type == wanted, "needs %s to have type %s, not %s", verify_text(verifier, reference),
          verify_text(verifier, wanted), verify_text(verifier, type));
}

void spirv_verify_reference_of(Verifier *verifier, const Body *body, Op op) {
  verify_reference(verifier, op_property(body, op, "spec_const"), value_type(body, op));
}

// Composites

void spirv_verify_spec_composite(Verifier *verifier, const Body *body, Op op) {
  Type type = op_property(body, op, "type");
  REQUIRE(verifier, spirv_is_composite(type) && spirv_member_count(type), "needs a composite type with members, not %s",
          verify_text(verifier, type));
}

void spirv_verify_constituents(Verifier *verifier, const Body *body, Op op) {
  Type type = op_property(body, op, "type");
  Attr constituents = op_property(body, op, "constituents");
  REQUIRE(verifier, constituents->count == spirv_member_count(type), "cannot make %s from %u constants",
          verify_text(verifier, type), constituents->count);
  for (uint32_t i = 0; i < constituents->count; i++)
    verify_reference(verifier, constituents->children[i], spirv_member_type(type, i));
}

void spirv_verify_replicated_constituent(Verifier *verifier, const Body *body, Op op) {
  verify_reference(verifier, op_property(body, op, "constituent"), spirv_member_type(op_property(body, op, "type"), 0));
}

// `wraps "spirv.IAdd"(%a, %b) : (i32, i32) -> i32` stands for a region with that op and a yield of its result.

void spirv_parse_spec_operation(Parser *parser, OpState *state) {
  expect_keyword(parser, "wraps");
  Region *region = parse_wrapped_op(parser, state);
  Body *body = region->body;
  Op wrapped = region->first->first;
  if (op_result_count(body, wrapped) != 1) fail_at(op_position(body, wrapped), "the wrapped op must have one result");
  // The wrapped op has read the location that follows, and the two share it.
  state->position = op_position(body, wrapped);
  OpSpec yield = {.kind = OP_SPIRV_YIELD, .position = state->position, .operand_count = 1, .operands = &wrapped};
  op_insert(body, op_create(body, &yield), region->first, 0);
  add_region(parser, state, region);
  add_result(parser, state, value_type(body, wrapped));
  parse_attr_dict(parser, state);
}

void spirv_print_spec_operation(Printer *printer, const Body *body, Op op) {
  print_text(printer, " wraps ");
  print_generic_form(printer, body, op_region(body, op, 0)->first->first);
  print_attr_dict(printer, body, op, "");
}

// clang-format off
static const OpKind wrappable[] = {
    OP_SPIRV_BITWISE_AND, OP_SPIRV_BITWISE_OR, OP_SPIRV_BITWISE_XOR, OP_SPIRV_COMPOSITE_EXTRACT,
    OP_SPIRV_COMPOSITE_INSERT, OP_SPIRV_FCONVERT, OP_SPIRV_IADD, OP_SPIRV_IEQUAL, OP_SPIRV_IMUL, OP_SPIRV_INOT_EQUAL,
    OP_SPIRV_ISUB, OP_SPIRV_LOGICAL_AND, OP_SPIRV_LOGICAL_EQUAL, OP_SPIRV_LOGICAL_NOT_EQUAL, OP_SPIRV_LOGICAL_NOT,
    OP_SPIRV_LOGICAL_OR, OP_SPIRV_NOT, OP_SPIRV_SCONVERT, OP_SPIRV_SDIV, OP_SPIRV_SGREATER_THAN_EQUAL,
    OP_SPIRV_SGREATER_THAN, OP_SPIRV_SLESS_THAN_EQUAL, OP_SPIRV_SLESS_THAN, OP_SPIRV_SMOD, OP_SPIRV_SNEGATE,
    OP_SPIRV_SREM, OP_SPIRV_SELECT, OP_SPIRV_SHIFT_LEFT_LOGICAL, OP_SPIRV_SHIFT_RIGHT_ARITHMETIC,
    OP_SPIRV_SHIFT_RIGHT_LOGICAL, OP_SPIRV_UCONVERT, OP_SPIRV_UDIV, OP_SPIRV_UGREATER_THAN_EQUAL,
    OP_SPIRV_UGREATER_THAN, OP_SPIRV_ULESS_THAN_EQUAL, OP_SPIRV_ULESS_THAN, OP_SPIRV_UMOD,
};
// clang-format on

static bool can_be_wrapped(OpKind kind) {
  for (size_t i = 0; i < COUNT_OF(wrappable); i++)
    if (wrappable[i] == kind) return true;
  return false;
}

void spirv_verify_spec_operation(Verifier *verifier, const Body *body, Op op) {
  spirv_verify_in_function(verifier, body, op);
  const Block *block = op_region(body, op, 0)->first;
  Op wrapped = block->first;
  REQUIRE(verifier,
          op_next(body, wrapped) == block->last && op_operand(body, block->last, 0) == wrapped &&
              value_type(body, wrapped) == value_type(body, op),
          "must hold one op, and yield that op's result as its own");
  REQUIRE(verifier, can_be_wrapped(op_kind(body, wrapped)), "cannot wrap '%.*s'", SLICE_ARGS(op_name(body, wrapped)));
  for (uint32_t i = 0; i < op_operand_count(body, wrapped); i++) {
    OpKind source = op_kind(body, op_operand(body, wrapped, i));
    REQUIRE(verifier,
            source == OP_SPIRV_CONSTANT || source == OP_SPIRV_REFERENCE_OF ||
                source == OP_SPIRV_SPEC_CONSTANT_OPERATION,
            "can compute only on constants and specialization constants");
  }
}
