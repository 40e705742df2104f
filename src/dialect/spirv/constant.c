// spirv.Constant. Its value is a number or a dense vector of the result's type; or for an array or a struct, an array
// attribute of the members. A dense tensor may also fill nested arrays of numbers, row by row.
// That of a cooperative matrix is a splat.
#include "dialect/spirv/hooks.h"

void spirv_parse_constant(Parser *parser, OpState *state) {
  Attr value = parse_attribute(parser, NULL);
  set_property(parser, state, "value", value);
  Type type = attr_type(value);
  if (!type || type->kind == TYPE_NONE || type->kind == TYPE_TENSOR) {
    expect_char(parser, ':');
    type = parse_type(parser);
  }
  add_result(parser, state, type);
}

void spirv_print_constant(Printer *printer, const Body *body, Op op) {
  Attr value = value_constant(body, op);
  print_char(printer, ' ');
  print_attribute(printer, value, TYPE_SHOWN);
  if (attr_type(value) == value_type(body, op)) return;
  print_text(printer, " : ");
  print_type(printer, value_type(body, op));
}

static bool fills_arrays(Type elements, Type type) {
  if (!type_is_of(type, &spirv_array)) return false;
  int64_t count = 1;
  for (; type_is_of(type, &spirv_array); type = type->type)
    if (__builtin_mul_overflow(count, type->number, &count)) return false;
  return type_is_scalar_number(type) && type == type_element(elements) && count == type_element_count(elements);
}

static bool is_value_of(Attr value, Type type) {
  switch (value->kind) {
  case ATTR_INTEGER:
  case ATTR_FLOAT: return value->type == type;
  case ATTR_DENSE:
  case ATTR_SPARSE: return value->type == type || fills_arrays(value->type, type);
  case ATTR_DIALECT_DENSE:
    return value->type == type && (!type_is_of(type, &spirv_coopmatrix) || attr_lane(value->children[0]));
  case ATTR_ARRAY: break;
  default: return false;
  }
  // MLIR does not count the members of an array.
  bool is_struct = type_is_of(type, &spirv_struct);
  if (is_struct ? value->count != struct_member_count(type) : !type_is_of(type, &spirv_array)) return false;
  for (uint32_t i = 0; i < value->count; i++)
    if (!is_value_of(value->children[i], spirv_member_type(type, i))) return false;
  return true;
}

void spirv_verify_constant(Verifier *verifier, const Body *body, Op op) {
  Attr value = value_constant(body, op);
  REQUIRE(verifier, is_value_of(value, value_type(body, op)), "cannot make a %s from %s",
          verify_text(verifier, value_type(body, op)), verify_text(verifier, value));
}

// The value stands for a member at any depth.
void spirv_verify_replicate(Verifier *verifier, const Body *body, Op op) {
  Attr value = op_property(body, op, "value");
  for (Type type = value_type(body, op); spirv_is_composite(type) && spirv_member_count(type);) {
    type = spirv_member_type(type, 0);
    if (is_value_of(value, type)) return;
  }
  verify_fail(verifier, "cannot fill a %s with %s", verify_text(verifier, value_type(body, op)),
              verify_text(verifier, value));
}

void spirv_name_constant(Printer *printer, const Body *body, Op op, uint32_t index, Buffer *name) {
  (void)printer, (void)index;
  Type type = value_type(body, op);
  if (type->kind == TYPE_INTEGER) {
    put_integer_constant_name(name, "cst", value_constant(body, op));
    return;
  }
  put_text(name, "cst");
  if (type->kind == TYPE_FLOAT) {
    put_char(name, '_');
    put_number_type(name, type);
  } else if (type->kind == TYPE_VECTOR) {
    put_text(name, "_vec_");
    put_signed(name, type_sizes(type)[0]);
    put_char(name, 'x');
    put_number_type(name, type->type);
  }
}

OpKind spirv_constant_kind(Attr value, Type type) {
  if (attr_is_poison(value)) return OP_UB_POISON;
  return spirv_admits(type) && is_value_of(value, type) ? OP_SPIRV_CONSTANT : 0;
}
