// The math dialect, which its rows describe in full.
#include "dialect/common/rows.h"

static const OpRow rows[] = {
#include "dialect/math/ops.def"
};

const Dialect math_dialect = {
    .name = "math", .rows = rows, .row_count = COUNT_OF(rows), .complete = true, .constant_kind = arith_constant_kind};
