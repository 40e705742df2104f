// The linalg dialect: gathers its rows, enums and directives, and compiles what defines each structured op.
#include "dialect/common/shaped.h"
#include "dialect/linalg/definition.h"
#include "dialect/linalg/hooks.h"
#include "dialect/linalg/scalar_body.h"
#include "rewrite/pattern.h"

// Enums

#define AS_CASE(name, ...) {#name, FUNCTION_##name},
const Enum linalg_elementwise_kind = {.name = "linalg.elementwise_kind",
                                      .cases = (const EnumCase[]){SCALAR_FUNCTIONS(AS_CASE){0}}};
const Enum linalg_type_fn = {
    .name = "linalg.type_fn",
    .cases = (const EnumCase[]){{"cast_signed", CAST_SIGNED}, {"cast_unsigned", CAST_UNSIGNED}, {0}}};
const Enum linalg_iterator_type = {
    .name = "linalg.iterator_type",
    .cases = (const EnumCase[]){{"parallel", LOOP_PARALLEL}, {"reduction", LOOP_REDUCTION}, {0}}};

static const Enum *const enums[] = {
    &linalg_elementwise_kind,
    &linalg_type_fn,
    &linalg_iterator_type,
    &linalg_winograd_fmr,
    &(const Enum){.name = "linalg.unary_fn", .cases = (const EnumCase[]){UNARY_FUNCTIONS(AS_CASE){0}}},
    &(const Enum){.name = "linalg.binary_fn", .cases = (const EnumCase[]){BINARY_FUNCTIONS(AS_CASE){0}}},
    &(const Enum){.name = "linalg.ternary_fn", .cases = (const EnumCase[]){TERNARY_FUNCTIONS(AS_CASE){0}}},
    NULL,
};

// Definitions

typedef struct {
  Context *context;
  OpKind kind;
} RowOf;

static void compile_structure(Arena *arena, void *argument) {
  const RowOf *of = argument;
  Context *context = of->context;
  if (atomic_load(&context->structures[of->kind])) return;
  const Structure *structure = context->rows[of->kind]->structure;
  CompiledStructure *compiled = ARENA_NEW(arena, CompiledStructure, 1);
  if (structure->indexing) compile_indexing(arena, context, structure->indexing, compiled);
  if (structure->body) compiled->body = compile_scalar_body(arena, context, structure->body);
  atomic_store(&context->structures[of->kind], compiled);
}

const CompiledStructure *compiled_structure(Context *context, OpKind kind) {
  const CompiledStructure *compiled = atomic_load_explicit(&context->structures[kind], memory_order_acquire);
  if (LIKELY(compiled)) return compiled;
  context_locked(context, compile_structure, &(RowOf){context, kind});
  return atomic_load(&context->structures[kind]);
}

// Printing

// Without `ins` or `outs`, the region of a linalg.generic would be read as its attributes.
static bool has_operands(const Body *body, Op op) { return op_operand_count(body, op) != 0; }

static Attr with_memoized_maps(Printer *printer, const Body *body, Op op) {
  Attr maps = own_maps(printer->arena, body, op);
  return dictionary_with(printer->context, op_attributes(body, op), SLICE(MEMOIZED_MAPS), maps);
}

static void name_first_result(Printer *printer, const Body *body, Op op, uint32_t index, Buffer *name) {
  if (index == 0) name_as_in_signature(printer, body, op, index, name);
}

static bool is_input(const Body *body, Op op, uint32_t operand) {
  uint32_t output_count = op_operand_count(body, op_region(body, op, 0)->first->last);
  return operand + output_count < op_operand_count(body, op);
}

static const char *name_in_or_out(const Body *body, Op op, uint32_t index) {
  return is_input(body, op, index) ? "in" : "out";
}

static const char *name_in_or_init(const Body *body, Op op, uint32_t index) {
  return is_input(body, op, index) ? "in" : "init";
}

// `outer_dims_perm = [...]`, which is not shown if it is empty.
static void parse_outer_order(Parser *parser, OpState *state, ParsedPart parts[]) {
  (void)parts;
  if (!accept_keyword(parser, "outer_dims_perm")) return;
  expect_char(parser, '=');
  parse_property(parser, state, "outer_dims_perm", STYLE_SHORT);
}

static void print_outer_order(Printer *printer, const Body *body, Op op, const PrintedPart parts[]) {
  if (!parts[0].attr || attr_length(parts[0].attr) == 0) return;
  print_text(printer, " outer_dims_perm = ");
  print_property(printer, body, op, "outer_dims_perm", STYLE_SHORT);
}

static const Directive directives[] = {INDEX_LIST_DIRECTIVE, {"OuterOrder", parse_outer_order, print_outer_order}, {0}};

static void verify_attribute(Verifier *verifier, const Body *body, Op op, NamedAttr attribute) {
  (void)body, (void)op;
  Slice name = term_bytes(attribute.name);
  REQUIRE(verifier, slice_is(name, MEMOIZED_MAPS), "has the attribute '%.*s', which linalg does not define",
          SLICE_ARGS(name));
}

extern const Pattern linalg_shape_patterns[], linalg_move_patterns[], linalg_fill_patterns[], linalg_pack_patterns[];
static const Pattern *const patterns[] = {linalg_shape_patterns, linalg_move_patterns, linalg_fill_patterns,
                                          linalg_pack_patterns, NULL};

static const OpRow rows[] = {
#include "dialect/linalg/ops.def"
};

const Dialect linalg_dialect = {.name = "linalg",
                                .rows = rows,
                                .row_count = COUNT_OF(rows),
                                .complete = true,
                                .enums = enums,
                                .directives = directives,
                                .patterns = patterns,
                                .verify_attribute = verify_attribute,
                                .constant_kind = arith_constant_kind};
