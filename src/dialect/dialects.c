// Lists the dialects, in the order in which ops.h numbers their ops.
#include "dialect/dialects.h"
#include "dialect/ops.h"
#include "ir/context.h"

#define OP(...)

#define DIALECT(name) extern const Dialect name##_dialect;
#include "dialect/dialects.def"
#undef DIALECT

const Dialect *const all_dialects[] = {
#define DIALECT(name) &name##_dialect,
#include "dialect/dialects.def"
    NULL};

_Static_assert((int)OP_KIND_COUNT <= (int)MAX_OP_KINDS, "a context has room for every row");
