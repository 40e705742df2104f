// Lowers the ub dialect to the llvm dialect.
#include "dialect/arith/lower/to_llvm.h"

static bool lower_unreachable(Builder *builder, Op op) { return REPLACE(builder, op, OP_LLVM_UNREACHABLE, .like = 0); }

const Pattern ub_to_llvm[] = {
    PATTERN(OP_UB_POISON, "constant_to_llvm", lower_constant),
    PATTERN(OP_UB_UNREACHABLE, "unreachable_to_llvm", lower_unreachable),
    {0},
};
