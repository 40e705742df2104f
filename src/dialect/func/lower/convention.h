// MLIR's calling convention. A memref argument is passed as the fields of its descriptor, or under the convention of
// bare pointers as a pointer alone. Several results are returned as one struct.
#pragma once
#include "dialect/llvm/descriptor.h"

#define C_INTERFACE "llvm.emit_c_interface"

// The types that an argument is passed as. `outer` is the builder of the conversion, which may be of another body.
TypeList passed_types(const Builder *outer, Type argument);
// Adds `_mlir_ciface_NAME`, which takes descriptors by pointer and gives a struct through its first argument. It calls
// the function if that has a body, and else is called by it.
void add_c_interface(Builder *builder, Op function, Type signature);
