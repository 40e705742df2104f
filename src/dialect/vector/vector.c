// The vector dialect: gathers its rows, enums and directives.
#include "dialect/common/index_list.h"
#include "dialect/vector/hooks.h"
#include "rewrite/pattern.h"

static const EnumCase combining_kinds[] = {
    {"add", COMBINE_ADD},           {"mul", COMBINE_MUL},
    {"minui", COMBINE_MINUI},       {"minsi", COMBINE_MINSI},
    {"maxui", COMBINE_MAXUI},       {"maxsi", COMBINE_MAXSI},
    {"and", COMBINE_AND},           {"or", COMBINE_OR},
    {"xor", COMBINE_XOR},           {"minnumf", COMBINE_MINNUMF},
    {"maxnumf", COMBINE_MAXNUMF},   {"minimumf", COMBINE_MINIMUMF},
    {"maximumf", COMBINE_MAXIMUMF}, {0},
};
static const EnumCase iterator_types[] = {{"parallel", ITERATOR_PARALLEL}, {"reduction", ITERATOR_REDUCTION}, {0}};
static const EnumCase punctuations[] = {
    {"no_punctuation", PUNCTUATION_NONE}, {"newline", PUNCTUATION_NEWLINE}, {"comma", PUNCTUATION_COMMA},
    {"open", PUNCTUATION_OPEN},           {"close", PUNCTUATION_CLOSE},     {0},
};

static const Enum combining_kind = {.name = "vector.kind", .cases = combining_kinds};
static const Enum punctuation = {.name = "vector.punctuation", .cases = punctuations};
const Enum vector_iterator_type = {.name = "vector.iterator_type", .cases = iterator_types};
static const Enum *const enums[] = {&combining_kind, &punctuation, &vector_iterator_type, NULL};

// For the directives that only work out result types.
static void print_nothing(Printer *printer, const Body *body, Op op, const PrintedPart parts[]) {
  (void)printer, (void)body, (void)op, (void)parts;
}

static const Directive directives[] = {
    INDEX_LIST_DIRECTIVE,
    {"ElementTypes", vector_infer_element_types, print_nothing},
    {"ShuffledType", vector_infer_shuffled_type, print_nothing},
    {0},
};

static void vector_verify_print(Verifier *verifier, const Body *body, Op op) {
  bool prints_more =
      op_operand_count(body, op) || attr_int64(op_property(body, op, "punctuation")) != PUNCTUATION_NEWLINE;
  REQUIRE(verifier, !prints_more || !op_property(body, op, "stringLiteral"),
          "cannot print a value or punctuation along with a string");
}

// With nothing after its name, it would take the next op's result for its operand.
static bool print_fits_syntax(const Body *body, Op op) {
  Op next = op_next(body, op);
  return !next || !op_result_count(body, next) || op_operand_count(body, op) || op_attributes(body, op) ||
         op_property(body, op, "stringLiteral") ||
         attr_int64(op_property(body, op, "punctuation")) != PUNCTUATION_NEWLINE;
}

// Its kind and attributes are written only after an accumulator.
static bool outerproduct_fits_syntax(const Body *body, Op op) {
  return op_named_value(body, op, "acc") ||
         (!op_attributes(body, op) && attr_int64(op_property(body, op, "kind")) == COMBINE_ADD);
}

static Facts step_facts(const Body *body, Op op) {
  Type type = value_type(body, op);
  return type_is_scalable(type) ? facts_unknown(type->lane)
                                : facts_of_range(type->lane, 0, type_element_count(type) - 1);
}

static const OpRow rows[] = {
#include "dialect/vector/ops.def"
};

extern const Pattern vector_mask_patterns[], vector_access_patterns[], vector_transfer_patterns[],
    vector_reduction_patterns[], vector_extract_patterns[], vector_insert_patterns[], vector_run_patterns[],
    vector_reshape_patterns[], vector_strided_patterns[], vector_shuffle_patterns[], vector_element_patterns[];
static const Pattern *const patterns[] = {
    vector_mask_patterns,    vector_access_patterns,  vector_transfer_patterns, vector_reduction_patterns,
    vector_extract_patterns, vector_insert_patterns,  vector_run_patterns,      vector_reshape_patterns,
    vector_strided_patterns, vector_shuffle_patterns, vector_element_patterns,  NULL,
};

const Dialect vector_dialect = {
    .name = "vector",
    .rows = rows,
    .row_count = COUNT_OF(rows),
    .complete = true,
    .enums = enums,
    .type_rules = vector_type_rules,
    .directives = directives,
    .patterns = patterns,
    .constant_kind = arith_constant_kind,
};
