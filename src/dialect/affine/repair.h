// Keeps affine ops acceptable to mlir-opt after their operands have been replaced by equal values.
#pragma once
#include "ir/module.h"

// Changes no result, and nothing the second time.
void affine_repair(Module *module, Arena *scratch);
