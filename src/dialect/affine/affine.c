// The affine dialect: its directives, and the ops that compute indices. The verifier checks types and the arity of
// every map, but takes any index as a dimension or symbol.
#include "dialect/affine/affine.h"
#include "dialect/affine/hooks.h"
#include "dialect/common/index_list.h"
#include "dialect/common/prefetch.h"
#include "rewrite/pattern.h"

// Directives

static Attr parse_map_or_set(Parser *parser) {
  Position start = parser_position(parser);
  Attr attr = parse_attribute(parser, NULL);
  if (attr->kind != ATTR_AFFINE_MAP && attr->kind != ATTR_INTEGER_SET) fail_at(start, "expected an affine map or set");
  return attr;
}

// custom<Applied>($map,$operands)
static void parse_applied(Parser *parser, OpState *state, ParsedPart parts[]) {
  (void)state;
  parts[0].attr = parse_map_or_set(parser);
  parse_map_operands(parser, parts[0].attr, parts[1].uses);
}

// The same, but the operands may be split between the two pairs of brackets in any way.
static void parse_loosely_applied(Parser *parser, OpState *state, ParsedPart parts[]) {
  (void)state;
  parts[0].attr = parse_map_or_set(parser);
  parse_uses_in(parser, '(', parts[1].uses);
  if (at_char(parser, '[')) parse_uses_in(parser, '[', parts[1].uses);
}

static void print_applied(Printer *printer, const Body *body, Op op, const PrintedPart parts[]) {
  print_applied_map(printer, body, op, parts[0].attr, parts[1].range.start);
}

// custom<Subscripts>($map,$operands)
static void parse_subscripts_directive(Parser *parser, OpState *state, ParsedPart parts[]) {
  (void)state;
  parts[0].attr = parse_subscripts(parser, parts[1].uses);
}

static void print_subscripts_directive(Printer *printer, const Body *body, Op op, const PrintedPart parts[]) {
  print_subscripts(printer, body, op, parts[0].attr, parts[1].range.start);
}

// custom<Results>(type($results))
static void parse_results(Parser *parser, OpState *state, ParsedPart parts[]) {
  (void)state;
  accept_arrow_types(parser, parts[0].types);
}

static void print_results(Printer *printer, const Body *body, Op op, const PrintedPart parts[]) {
  (void)parts;
  print_arrow_results(printer, body, op);
}

// custom<Disjoint>($disjoint). Generic form spells it as a unit or as false, and takes true as well.
static void parse_disjoint(Parser *parser, OpState *state, ParsedPart parts[]) {
  (void)state;
  if (accept_keyword(parser, "disjoint")) parts[0].attr = attr_unit(parser->context);
}

static void print_disjoint(Printer *printer, const Body *body, Op op, const PrintedPart parts[]) {
  (void)body, (void)op;
  if (parts[0].attr != attr_bool(printer->context, false)) print_text(printer, "disjoint ");
}

static const Directive directives[] = {
    {"Applied", parse_applied, print_applied},
    {"LooselyApplied", parse_loosely_applied, print_applied},
    {"Subscripts", parse_subscripts_directive, print_subscripts_directive},
    {"Results", parse_results, print_results},
    {"Disjoint", parse_disjoint, print_disjoint},
    {"Intent", parse_intent, print_intent},
    {"Cache", parse_cache, print_cache},
    INDEX_TUPLE_DIRECTIVE,
    {0},
};

// Ops that compute indices

static void verify_affine_apply(Verifier *verifier, const Body *body, Op op) {
  Attr map = op_property(body, op, "map");
  verify_input_count(verifier, map, op_operand_count(body, op), "map");
  REQUIRE(verifier, map->count == 1, "needs a map with exactly one result");
}

static void verify_affine_extremum(Verifier *verifier, const Body *body, Op op) {
  Attr map = op_property(body, op, "map");
  verify_input_count(verifier, map, op_operand_count(body, op), "map");
  REQUIRE(verifier, map->count != 0, "needs a map with at least one result");
}

// The outermost index needs no size.
static IndexList verify_basis(Verifier *verifier, const Body *body, Op op) {
  IndexList basis = op_index_list(body, op, "dynamic_basis", "static_basis");
  uint32_t indices = op_group(body, op, "multi_index").count, sizes = index_list_length(basis);
  verify_index_list(verifier, basis, "sizes");
  REQUIRE(verifier, indices == sizes || indices == sizes + 1, "has a basis of %u, so it needs %u or %u indices, not %u",
          sizes, sizes, sizes + 1, indices);
  return basis;
}

static void verify_linearize(Verifier *verifier, const Body *body, Op op) { verify_basis(verifier, body, op); }

static void verify_delinearize(Verifier *verifier, const Body *body, Op op) {
  IndexList basis = verify_basis(verifier, body, op);
  for (uint32_t i = 0; i < index_list_length(basis); i++)
    REQUIRE(verifier, index_list_number(basis, i) > 0 || index_list_number(basis, i) == DYNAMIC,
            "needs positive sizes in its basis");
}

static LoopBound bound_of_map(Attr map) {
  const Term *constant = affine_map_constant(map);
  return (LoopBound){.constant = constant ? (const uint64_t *)&constant->number : NULL};
}

static bool for_counter(const Body *body, Op op, uint32_t index, Counter *counter) {
  *counter = (Counter){.bounds = {bound_of_map(op_property(body, op, "lowerBoundMap")),
                                  bound_of_map(op_property(body, op, "upperBoundMap")),
                                  {.constant = attr_lane(op_property(body, op, "step"))}}};
  return index == 0;
}

static bool parallel_counter(const Body *body, Op op, uint32_t index, Counter *counter) {
  *counter = (Counter){.bounds[LOOP_STEP].constant = attr_lane(op_property(body, op, "steps")->children[index])};
  return true;
}

static const OpRow rows[] = {
#include "dialect/affine/ops.def"
};

extern const Pattern affine_memory_patterns[], affine_map_patterns[], affine_control_patterns[],
    affine_basis_patterns[];
static const Pattern *const patterns[] = {affine_memory_patterns, affine_map_patterns, affine_control_patterns,
                                          affine_basis_patterns, NULL};

const Dialect affine_dialect = {.name = "affine",
                                .rows = rows,
                                .row_count = COUNT_OF(rows),
                                .complete = true,
                                .directives = directives,
                                .constant_kind = arith_constant_kind,
                                .patterns = patterns,
                                .verify_indices = verify_affine_indices,
                                .repair = affine_repair};
