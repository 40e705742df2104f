// Lowers the powers with an integer exponent, and the counts of zeros. The rest of math is in rules/convert_llvm.rules,
// or goes to the C library.
#include "dialect/arith/lower/to_llvm.h"

static Value has_bit(Builder *builder, Value number, uint32_t bit) {
  Type type = value_type(builder->body, number);
  Context *context = builder->body->context;
  Value shifted = bit ? build_binary(builder, OP_ARITH_SHRUI, 0, number, integer_constant(builder, type, bit)) : number;
  return type->lane.width == 1
             ? number
             : build_cast(builder, OP_ARITH_TRUNCI, shifted, type_with_element(context, type, context->bool_type));
}

// Multiplies in the squares from the exponent's low bit up. It has no loop, so it serves vectors and any region.
static Value build_power(Builder *builder, OpKind multiply, Value one, Value base, Value magnitude) {
  enum { WIDEST = 4096 };
  uint32_t width = value_type(builder->body, magnitude)->lane.width;
  if (width > WIDEST)
    fail_as(FAILURE_OVER_LIMIT, builder->position, "an exponent that is lowered may have at most %d bits", WIDEST);
  Value power = one;
  for (uint32_t bit = 0; bit < width; bit++) {
    if (bit) base = build_binary(builder, multiply, 0, base, base);
    Value is_set = has_bit(builder, magnitude, bit);
    power = build_select(builder, is_set, build_binary(builder, multiply, 0, power, base), power);
  }
  return power;
}

static Value is_negative(Builder *builder, Value number) {
  return build_compare(builder, CMPI_SLT, number, integer_constant(builder, value_type(builder->body, number), 0));
}

// Targets have LLVM's intrinsic only for an i32 that serves every lane.
static bool lower_fpowi(Builder *builder, Op op) {
  Body *body = builder->body;
  Value base = op_operand(body, op, 0), exponent = op_operand(body, op, 1);
  Type type = value_type(body, op), exponents = value_type(body, exponent);
  if (!llvm_has_lanes_of(type)) return false;
  if (exponents->kind != TYPE_VECTOR && exponents->lane.width <= 32) {
    Value narrow = llvm_resized(builder, exponent, llvm_int_type(builder, 32), true);
    return replace_with_value(body, op,
                              build_lanes(builder, OP_LLVM_POWI, op_flags(body, op), type, VALUES(base, narrow)));
  }
  Value one = build_identity(builder, RMW_MULF, type);
  Value power = build_power(builder, OP_ARITH_MULF, one, base, BUILD_VALUE(builder, OP_MATH_ABSI, exponent));
  Value reciprocal = build_binary(builder, OP_ARITH_DIVF, 0, one, power);
  return replace_with_value(body, op, build_select(builder, is_negative(builder, exponent), reciprocal, power));
}

// With a negative exponent only a base of 1 or -1 gives other than 0, and then the exponent's bits give the right sign.
static bool lower_ipowi(Builder *builder, Op op) {
  Body *body = builder->body;
  Value base = op_operand(body, op, 0), exponent = op_operand(body, op, 1);
  Type type = value_type(body, op);
  Value one = integer_constant(builder, type, 1), power = build_power(builder, OP_ARITH_MULI, one, base, exponent);
  Value is_large = build_compare(builder, CMPI_NE, BUILD_VALUE(builder, OP_MATH_ABSI, base), one);
  Value vanishes = build_both(builder, is_large, is_negative(builder, exponent));
  return replace_with_value(body, op, build_select(builder, vanishes, integer_constant(builder, type, 0), power));
}

// These have a property, which no rule can give. Its default asks for no poison.
static bool lower_with_property(Builder *builder, Op op) {
  OpKind kind = op_kind(builder->body, op);
  return REPLACE(builder, op,
                 kind == OP_MATH_ABSI   ? OP_LLVM_ABS
                 : kind == OP_MATH_CTLZ ? OP_LLVM_CTLZ
                                        : OP_LLVM_CTTZ,
                 .operands = {op_operands(builder, op)});
}

static bool is_math(const OpRow *row) { return slice_starts_with(slice_of(row->name), SLICE("math.")); }

const Pattern math_to_llvm[] = {
    FAMILY_PATTERN(is_math, "retype_elementwise", retype_elementwise),
    PATTERN(OP_MATH_ABSI, "integer_function_to_llvm", lower_with_property),
    PATTERN(OP_MATH_CTLZ, "integer_function_to_llvm", lower_with_property),
    PATTERN(OP_MATH_CTTZ, "integer_function_to_llvm", lower_with_property),
    PATTERN(OP_MATH_FPOWI, "fpowi_to_llvm", lower_fpowi),
    PATTERN(OP_MATH_IPOWI, "ipowi_to_llvm", lower_ipowi),
    {0},
};
