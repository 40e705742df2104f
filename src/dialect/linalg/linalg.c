// The linalg dialect.
#include "dialect/common/rows.h"

static const OpRow rows[] = {
#include "dialect/linalg/ops.def"
};

const Dialect linalg_dialect = {.name = "linalg", .rows = rows, .row_count = COUNT_OF(rows)};
