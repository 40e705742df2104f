// Lowers a complex number to a struct of its two parts.
#include "dialect/llvm/build.h"

static bool replace_with_parts(Builder *builder, Op op, ValueList parts) {
  return replace_converted(
      builder, op, VALUES(llvm_from_leaves(builder, converted_type(builder, value_type(builder->body, op)), parts)));
}

static bool lower_create(Builder *builder, Op op) {
  return replace_with_parts(builder, op, converted_values(builder, op_operands(builder, op)));
}

static bool lower_constant(Builder *builder, Op op) {
  Attr parts = value_constant(builder->body, op);
  Type type = converted_type(builder, value_type(builder->body, op)->type);
  Value real = llvm_constant(builder, type, parts->children[0]);
  return replace_with_parts(builder, op, VALUES(real, llvm_constant(builder, type, parts->children[1])));
}

static bool lower_part(Builder *builder, Op op) {
  return replace_converted(
      builder, op,
      VALUES(llvm_member(builder, converted_operand(builder, op, 0), op_kind(builder->body, op) == OP_COMPLEX_IM)));
}

const Pattern complex_to_llvm[] = {
    PATTERN(OP_COMPLEX_CREATE, "complex_to_struct", lower_create),
    PATTERN(OP_COMPLEX_CONSTANT, "complex_to_struct", lower_constant),
    PATTERN(OP_COMPLEX_RE, "part_to_member", lower_part),
    PATTERN(OP_COMPLEX_IM, "part_to_member", lower_part),
    {0},
};
