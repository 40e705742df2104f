// The spirv ops that pack the two results of a meaning into a struct.
#pragma once
#include "dialect/ops.h"
#include "number/lane/meaning.h"

// MEANING_NONE for any other op.
static inline Meaning spirv_pair_meaning(OpKind kind) {
  switch (kind) {
  case OP_SPIRV_IADD_CARRY: return MEANING_ADD_CARRY;
  case OP_SPIRV_ISUB_BORROW: return MEANING_SUB_BORROW;
  case OP_SPIRV_SMUL_EXTENDED: return MEANING_MULS_EXTENDED;
  case OP_SPIRV_UMUL_EXTENDED: return MEANING_MULU_EXTENDED;
  default: return MEANING_NONE;
  }
}
