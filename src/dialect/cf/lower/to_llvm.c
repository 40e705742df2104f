// Lowers cf to the llvm dialect. A branch also converts the arguments of the blocks that it leads to.
#include "dialect/llvm/build.h"

static bool lower_branch(Builder *builder, Op op) {
  Body *body = builder->body;
  Context *context = body->context;
  OpSpec spec = op_spec(body, op, builder->scratch);
  spec.kind = spec.kind == OP_CF_BR ? OP_LLVM_BR : spec.kind == OP_CF_COND_BR ? OP_LLVM_COND_BR : OP_LLVM_SWITCH;
  for (uint32_t i = 0; i < spec.successor_count; i++) convert_arguments(builder, spec.successors[i]);
  spec.operands = converted_values(builder, op_operands(builder, op)).items;
  Attr cases = dictionary_get(spec.properties, SLICE("case_values"));
  if (cases) {
    Type type = type_vector(context, value_type(body, spec.operands[0]), 1, &(int64_t){spec.successor_count - 1}, NULL);
    spec.properties =
        dictionary_with(context, spec.properties, SLICE("case_values"), llvm_retyped(context, cases, type));
  }
  build_spec(builder, &spec);
  return erase_lowered(builder, op);
}

// What has been printed is flushed, since abort does not do that.
static bool lower_assert(Builder *builder, Op op) {
  Body *body = builder->body;
  Value fails = build_binary(builder, OP_LLVM_XOR, 0, op_operand(body, op, 0),
                             llvm_integer(builder, body->context->bool_type, 1));
  Builder inside = builder_under(builder, fails);
  Type status = llvm_int_type(builder, 32);
  llvm_call_library(&inside, "puts", status, VALUES(llvm_string(&inside, term_bytes(op_property(body, op, "msg")))));
  llvm_call_library(&inside, "fflush", status, VALUES(llvm_zero(&inside, llvm_plain_pointer(builder))));
  llvm_call_library(&inside, "abort", NULL, NO_VALUES);
  return erase_lowered(builder, op);
}

const Pattern cf_to_llvm[] = {
    PATTERN(OP_CF_BR, "branch_to_llvm", lower_branch),
    PATTERN(OP_CF_COND_BR, "branch_to_llvm", lower_branch),
    PATTERN(OP_CF_SWITCH, "branch_to_llvm", lower_branch),
    PATTERN(OP_CF_ASSERT, "assert_to_llvm", lower_assert),
    {0},
};
