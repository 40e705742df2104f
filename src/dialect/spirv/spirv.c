// The spirv dialect: gathers its rows, types and enums.
#include "dialect/spirv/hooks.h"

static bool has_dont_inline(const Body *body, Op op) {
  Attr control = op_property(body, op, "function_control");
  return (control->number & enum_case_named(control->enumeration, SLICE("DontInline"))->value) != 0;
}

// SPIR-V bars a kill from parts of a loop, where a call may stand.
static bool is_barred_from_loops(const Body *body, Op op) {
  (void)body, (void)op;
  return true;
}

static const OpRow rows[] = {
#include "dialect/spirv/ops.def"
};

static const Directive directives[] = {
    {"GraphInterface", spirv_parse_graph_interface, spirv_print_graph_interface},
    {"ImageOperands", spirv_parse_image_operands, spirv_print_image_operands},
    {"Symbols", spirv_parse_symbols, spirv_print_items},
    {"MoreSymbols", spirv_parse_more_symbols, spirv_print_more_items},
    {"MoreNumbers", spirv_parse_more_numbers, spirv_print_more_items},
    {0},
};

extern const Pattern spirv_patterns[];
static const Pattern *const patterns[] = {spirv_patterns, NULL};

const Dialect spirv_dialect = {.name = "spirv",
                               .rows = rows,
                               .row_count = COUNT_OF(rows),
                               .enums = spirv_enums,
                               .term_classes = spirv_term_classes,
                               .type_rules = spirv_type_rules,
                               .directives = directives,
                               .as_tensor = spirv_as_tensor,
                               .constant_kind = spirv_constant_kind,
                               .patterns = patterns,
                               .twins = spirv_twins};
