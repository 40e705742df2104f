// The syntax and conditions of spirv's arithmetic and conversions, where a row cannot give them.
#include "dialect/spirv/hooks.h"

// The extended ops, such as IAddCarry, give a struct of two members that have the operands' type.

static bool is_pair(Type type) { return type_is_of(type, &spirv_struct) && struct_member_count(type) == 2; }

void spirv_parse_extended(Parser *parser, OpState *state) {
  parse_attr_dict(parser, state);
  UseList uses = {0};
  parse_uses(parser, &uses);
  expect_char(parser, ':');
  Position type_at = parser_position(parser);
  Type type = parse_type(parser);
  if (!is_pair(type)) fail_at(type_at, "expected a !spirv.struct of two members");
  add_operands_of_type(parser, state, &uses, struct_members(type)[0]);
  add_result(parser, state, type);
}

void spirv_print_extended(Printer *printer, const Body *body, Op op) {
  print_char(printer, ' ');
  print_attr_dict(printer, body, op, "");
  print_operands(printer, body, op, all_operands(body, op));
  print_text(printer, " : ");
  print_type(printer, value_type(body, op));
}

void spirv_verify_extended(Verifier *verifier, const Body *body, Op op) {
  Type type = value_type(body, op), operand = op_operand_type(body, op, 0);
  REQUIRE(verifier, is_pair(type) && struct_members(type)[0] == operand && struct_members(type)[1] == operand,
          "must give a struct of two members of type %s", verify_text(verifier, operand));
}

// Of a scalar or a vector.
static int64_t total_width(Type type) { return type_element_count(type) * type->lane.width; }

void spirv_verify_integer_dot(Verifier *verifier, const Body *body, Op op) {
  Type factor = op_operand_type(body, op, 0), result = value_type(body, op);
  bool packed = op_property(body, op, "format") != NULL;
  REQUIRE(verifier, packed == (factor->kind == TYPE_INTEGER),
          "takes a packed format if and only if its operands are scalars");
  REQUIRE(verifier, !packed || factor->lane.width == 32, "needs its packed vectors in 32 bits");
  REQUIRE(verifier, total_width(result) >= total_width(factor), "needs a result at least as wide as all of %s",
          verify_text(verifier, factor));
}

static Type number_of(Type type) { return type_is_of(type, &spirv_coopmatrix) ? type->type : type_element(type); }

static bool same_layout(Type a, Type b) {
  if (a->kind != TYPE_DIALECT && b->kind != TYPE_DIALECT) return type_shapes_compatible(a, b);
  return a->kind == b->kind && slice_equal(term_bytes(a), term_bytes(b));
}

void spirv_verify_conversion(Verifier *verifier, const Body *body, Op op) {
  Type from = op_operand_type(body, op, 0), to = value_type(body, op);
  REQUIRE(verifier, same_layout(from, to), "cannot convert %s to %s: only the element type may differ",
          verify_text(verifier, from), verify_text(verifier, to));
  from = number_of(from);
  to = number_of(to);
  REQUIRE(verifier, from->kind != to->kind || from->lane.width != to->lane.width,
          "must change the width of its elements");
}

void spirv_verify_bitcast(Verifier *verifier, const Body *body, Op op) {
  Type from = op_operand_type(body, op, 0), to = value_type(body, op);
  REQUIRE(verifier, from != to, "must change the type");
  bool of_pointer = type_is_of(from, &spirv_ptr);
  REQUIRE(verifier, of_pointer == type_is_of(to, &spirv_ptr), "can cast a pointer only to or from another pointer");
  REQUIRE(verifier, of_pointer || total_width(from) == total_width(to),
          "cannot cast %s to %s: the widths must be equal", verify_text(verifier, from), verify_text(verifier, to));
}

void spirv_verify_frexp(Verifier *verifier, const Body *body, Op op) {
  Type type = value_type(body, op), operand = op_operand_type(body, op, 0);
  REQUIRE(verifier, is_pair(type) && struct_members(type)[0] == operand,
          "must give a struct of two members, the first of type %s", verify_text(verifier, operand));
  Type exponent = struct_members(type)[1];
  REQUIRE(verifier,
          type_element(exponent)->kind == TYPE_INTEGER && exponent->lane.width == 32 &&
              type_shapes_compatible(exponent, operand),
          "must give an exponent of 32-bit integers in the shape of its operand");
}
