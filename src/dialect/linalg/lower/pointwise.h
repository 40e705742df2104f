// Builds a linalg.generic that computes each element of some tensors by itself.
#pragma once
#include "dialect/common/lowering.h"

// The caller fills its block, which takes an element of each input and output, and ends it with build_yield.
Op build_pointwise(Builder *builder, ValueList inputs, ValueList outputs);
static inline void build_yield(Builder *inside, ValueList elements) {
  BUILD(inside, OP_LINALG_YIELD, .operands = {elements});
}

// One with no inputs, whose elements depend on their place.
typedef struct {
  Value tensor;
  Builder inside;
  ValueList point;
} Tabulation;
Tabulation build_tabulation(Builder *builder, Value output);

// A tensor.empty of exactly this type.
Value build_empty_of(Builder *builder, Type type, IndexItems sizes);
static inline Value build_extract(Builder *builder, Value tensor, ValueList indices) {
  return BUILD(builder, OP_TENSOR_EXTRACT, .operands = {VALUES(tensor), indices});
}
