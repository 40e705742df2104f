// The kind of every op that has a row, such as OP_ARITH_ADDI. The files are in the order of `all_dialects`.
#pragma once
#include "ir/row.h"

enum {
  OP_BEFORE_FIRST_ROW = FIRST_ROW_KIND - 1,
#define OP(kind, ...) OP_##kind,
// clang-format off
#include "dialect/builtin.def"
#include "dialect/func.def"
#include "dialect/arith.def"
#include "dialect/math.def"
#include "dialect/index.def"
#include "dialect/complex.def"
#include "dialect/ub.def"
#include "dialect/scf.def"
#include "dialect/affine/affine.def"
#include "dialect/cf.def"
#include "dialect/vector/vector.def"
#include "dialect/memref.def"
#include "dialect/tensor.def"
#include "dialect/spirv/spirv.def"
// clang-format on
#undef OP
  OP_KIND_COUNT
};
