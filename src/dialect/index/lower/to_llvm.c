// Lowers the ops of the index dialect that no rule turns into arith's.
#include "dialect/arith/lower/to_llvm.h"

static bool lower_sizeof(Builder *builder, Op op) {
  return replace_converted(builder, op, VALUES(llvm_index(builder, llvm_target(builder)->index->lane.width)));
}

const Pattern index_to_llvm[] = {
    PATTERN(OP_INDEX_CONSTANT, "constant_to_llvm", lower_constant),
    PATTERN(OP_INDEX_BOOL_CONSTANT, "constant_to_llvm", lower_constant),
    PATTERN(OP_INDEX_CASTS, "index_cast_to_llvm", lower_index_cast),
    PATTERN(OP_INDEX_CASTU, "index_cast_to_llvm", lower_index_cast),
    PATTERN(OP_INDEX_SIZEOF, "sizeof_to_llvm", lower_sizeof),
    {0},
};
