// The gpu dialect.
#include "dialect/common/rows.h"

static const OpRow rows[] = {
#include "dialect/gpu/ops.def"
};

const Dialect gpu_dialect = {.name = "gpu", .rows = rows, .row_count = COUNT_OF(rows)};
