// The bufferization dialect.
#include "dialect/common/rows.h"

static const OpRow rows[] = {
#include "dialect/bufferization/ops.def"
};

const Dialect bufferization_dialect = {.name = "bufferization", .rows = rows, .row_count = COUNT_OF(rows)};
