// Lists the dialects in the order that ops.h numbers their ops.
#include "dialect/dialects.h"
#include "ir/context.h"

// clang-format off
#define DIALECTS(X) \
  X(builtin) \
  X(func) \
  X(arith) \
  X(math) \
  X(index) \
  X(complex) \
  X(ub) \
  X(scf) \
  X(affine) \
  X(cf) \
  X(vector) \
  X(memref) \
  X(tensor) \
  X(spirv)
// clang-format on

#define DECLARE(name) extern const Dialect name##_dialect;
DIALECTS(DECLARE)

#define ADDRESS(name) &name##_dialect,
const Dialect *const all_dialects[] = {DIALECTS(ADDRESS) NULL};

_Static_assert((int)OP_KIND_COUNT <= (int)MAX_OP_KINDS, "a context has room for every row");
