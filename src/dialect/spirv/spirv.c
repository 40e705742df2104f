// The spirv dialect: gathers its rows, types and enums.
#include "dialect/spirv/hooks.h"

static const OpRow rows[] = {
#include "dialect/spirv/spirv.def"
};

const Dialect spirv_dialect = {
    .name = "spirv",
    .rows = rows,
    .row_count = COUNT_OF(rows),
    .enums = spirv_enums,
    .term_classes = spirv_term_classes,
    .type_rules = spirv_type_rules,
    .constant_kind = spirv_constant_kind,
};
