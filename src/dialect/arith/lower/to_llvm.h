// The patterns that take an elementwise op of any dialect to the llvm dialect's types.
#pragma once
#include "dialect/llvm/build.h"

// Makes the op again on converted types, row by row, for a rule to lower.
bool retype_elementwise(Builder *builder, Op op);
// Of a cast between integers, of which one side is an index.
bool lower_index_cast(Builder *builder, Op op);
// Of an op that has the trait CONSTANT, and gives a number, a vector or poison.
bool lower_constant(Builder *builder, Op op);
