// The memref dialect: allocation, globals and access. The checks of its views are in views.c.
#include "dialect/common/atomic_kind.h"
#include "dialect/common/prefetch.h"
#include "dialect/memref/hooks.h"
#include "dialect/memref/views.h"
#include "ir/rows/effects.h"
#include "rewrite/pattern.h"

static bool is_static_memref(Type type) { return type->kind == TYPE_MEMREF && type_has_static_shape(type); }

static void verify_alignment(Verifier *verifier, const Body *body, Op op) {
  Attr given = op_stored_properties(body, op) ? op_property(body, op, "alignment") : NULL;
  int64_t alignment = given ? attr_int64(given) : 1;
  REQUIRE(verifier, alignment > 0 && (alignment & (alignment - 1)) == 0,
          "needs an alignment that is a power of two, but has %lld", (long long)alignment);
}

// The op's one block ends in an op that takes the types of its results.
static void verify_yields_results(Verifier *verifier, const Body *body, Op op) {
  Op yield = op_region(body, op, 0)->first->last;
  uint32_t count = op_result_count(body, op);
  REQUIRE(verifier, op_operand_count(body, yield) == count, "needs its region to yield %u value%s", count,
          count == 1 ? "" : "s");
  for (uint32_t i = 0; i < count; i++)
    verify_pair(verifier, op_operand_type(body, yield, i) == op_result_type(body, op, i),
                "its region to yield the types of its results", op_operand_type(body, yield, i),
                op_result_type(body, op, i));
}

// Lifetime

static void verify_alloc(Verifier *verifier, const Body *body, Op op) {
  if (!verify_is_first_of_prototype(verifier)) return;
  verify_alignment(verifier, body, op);
  verify_allocation(verifier, body, op);
}

static void verify_alloca(Verifier *verifier, const Body *body, Op op) {
  OpRef owner = op_owner(body, op);
  while (owner.op && op_kind(owner.body, owner.op) == OP_BUILTIN_MODULE) owner = op_owner(owner.body, owner.op);
  REQUIRE(verifier, owner.op, "must stand in a function or another scope that frees it");
  verify_alloc(verifier, body, op);
}

static void verify_realloc(Verifier *verifier, const Body *body, Op op) {
  Type source = op_operand_type(body, op, 0), result = value_type(body, op);
  verify_pair(verifier, type_rank(source) == 1 && type_rank(result) == 1, "memrefs of one dimension", source, result);
  verify_plain_pair(verifier, source, result);
  verify_same_element(verifier, source, result);
  verify_dynamic_sizes(verifier, result, op_operand_count(body, op) - 1);
  verify_alignment(verifier, body, op);
}

static void parse_scope_results(Parser *parser, OpState *state, ParsedPart parts[]) {
  (void)state;
  accept_arrow_types(parser, parts[0].types);
}

static void print_scope_results(Printer *printer, const Body *body, Op op, const PrintedPart parts[]) {
  if (parts[0].range.count == 0) return;
  print_text(printer, " -> (");
  print_result_types(printer, body, op, parts[0].range);
  print_char(printer, ')');
}

static void verify_alloca_scope(Verifier *verifier, const Body *body, Op op) {
  verify_block_arguments(verifier, op_region(body, op, 0), 0, NULL);
  verify_yields_results(verifier, body, op);
}

// Globals

static Type contents_type(Context *context, Type memref) {
  return type_tensor(context, memref->type, type_rank(memref), type_sizes(memref), NULL);
}

// `type`, `type = uninitialized` or `type = elements`
static void parse_contents(Parser *parser, OpState *state, ParsedPart parts[]) {
  Type type = parts[0].attr = parse_type(parser);
  if (!is_static_memref(type)) fail_at(state->position, "a global must be a memref with a static shape");
  if (!accept_char(parser, '=')) return;
  parts[1].attr = accept_keyword(parser, "uninitialized")
                      ? attr_unit(parser->context)
                      : parse_attribute(parser, contents_type(parser->context, type));
}

static void print_contents(Printer *printer, const Body *body, Op op, const PrintedPart parts[]) {
  (void)body, (void)op;
  print_type(printer, parts[0].attr);
  if (!parts[1].attr) return;
  print_text(printer, " = ");
  if (parts[1].attr->kind == ATTR_UNIT)
    print_text(printer, "uninitialized");
  else
    print_attribute(printer, parts[1].attr, TYPE_ELIDED);
}

static void verify_global(Verifier *verifier, const Body *body, Op op) {
  Type type = op_property(body, op, "type");
  REQUIRE(verifier, is_static_memref(type), "must be a memref with a static shape, but is %s",
          verify_text(verifier, type));
  verify_alignment(verifier, body, op);
  Attr contents = op_property(body, op, "initial_value");
  if (!contents || contents->kind == ATTR_UNIT) return;
  REQUIRE(verifier, property_kind_named(SLICE("elements"))->admits(contents),
          "needs elements as its initial value, but has %s", verify_text(verifier, contents));
  verify_compatible(verifier, type, contents->type);
}

static void verify_get_global(Verifier *verifier, const Body *body, Op op) {
  Attr name = op_property(body, op, "name");
  OpRef global = verify_symbol(verifier, name);
  if (!global.op) return;
  REQUIRE(verifier, op_kind(global.body, global.op) == OP_MEMREF_GLOBAL, "names %s, which is not a memref.global",
          verify_text(verifier, name));
  Type type = op_property(global.body, global.op, "type");
  verify_pair(verifier, type == value_type(body, op), "the type of its global", value_type(body, op), type);
}

// Access

static void verify_load(Verifier *verifier, const Body *body, Op op) {
  if (!verify_is_first_of_prototype(verifier)) return;
  verify_indices_after(verifier, body, op, 0);
  verify_alignment(verifier, body, op);
}

static void verify_store(Verifier *verifier, const Body *body, Op op) {
  if (!verify_is_first_of_prototype(verifier)) return;
  verify_indices_after(verifier, body, op, 1);
  verify_alignment(verifier, body, op);
}

static void verify_copy(Verifier *verifier, const Body *body, Op op) {
  verify_compatible(verifier, op_operand_type(body, op, 0), op_operand_type(body, op, 1));
}

static void verify_atomic_rmw(Verifier *verifier, const Body *body, Op op) {
  verify_indices_after(verifier, body, op, 1);
  AtomicKind kind = (AtomicKind)attr_int64(op_property(body, op, "kind"));
  Type type = value_type(body, op);
  REQUIRE(verifier, kind == RMW_ASSIGN || atomic_kind_is_float(kind) == (type->kind == TYPE_FLOAT),
          "cannot apply '%s' to %s", enum_case_of(&atomic_rmw_kind, kind)->name, verify_text(verifier, type));
}

static void verify_atomic_yield(Verifier *verifier, const Body *body, Op op) {
  Type wanted = value_type(body, op_parent(body, op));
  verify_operand_types(verifier, all_operands(body, op), &wanted, 1, "its parent's results");
}

static void verify_generic_atomic_rmw(Verifier *verifier, const Body *body, Op op) {
  const Region *region = op_region(body, op, 0);
  verify_block_arguments(verifier, region, 1, value_type(body, op));
  FOR_EACH_OP (inner, body, region->first)
    if (op_effects(body, inner))
      fail_at(op_position(body, inner), "'%.*s' op has side effects, so it cannot stand in a '%s'",
              SLICE_ARGS(op_name(body, inner)), op_row(body, op)->name);
}

static void verify_prefetch(Verifier *verifier, const Body *body, Op op) {
  verify_indices_after(verifier, body, op, 0);
  int64_t locality = attr_int64(op_property(body, op, "localityHint"));
  REQUIRE(verifier, locality >= 0 && locality <= 3, "needs a locality from 0 to 3, but has %lld", (long long)locality);
}

// DMA. The operands of dma_start are `source[indices], target[indices], count, tag[indices]`, and then either nothing
// or a stride and a count for each stride. Only the ranks of the three memrefs tell where each part begins.

enum { DMA_SOURCE, DMA_TARGET, DMA_TAG, DMA_MEMREFS };

static void parse_dma_start(Parser *parser, OpState *state) {
  UseList uses = {0};
  Range parts[DMA_MEMREFS]; // a memref, and how many indices follow it
  for (uint32_t i = 0; i < DMA_MEMREFS; i++) {
    if (i != DMA_SOURCE) expect_char(parser, ',');
    if (i == DMA_TAG) {
      VEC_PUSH(parser->arena, uses, parse_use(parser));
      expect_char(parser, ',');
    }
    parts[i].start = uses.count;
    VEC_PUSH(parser->arena, uses, parse_use(parser));
    parse_uses_in(parser, '[', &uses);
    parts[i].count = uses.count - parts[i].start - 1;
  }
  if (accept_char(parser, ',')) parse_uses(parser, &uses);
  parse_attr_dict(parser, state);
  expect_char(parser, ':');
  Type *types = ARENA_NEW(parser->arena, Type, uses.count);
  for (uint32_t i = 0; i < uses.count; i++) types[i] = type_index(parser->context);
  for (uint32_t i = 0; i < DMA_MEMREFS; i++) {
    if (i != DMA_SOURCE) expect_char(parser, ',');
    types[parts[i].start] = parse_type(parser);
  }
  add_operands(parser, state, &uses, types, uses.count);
}

static void print_dma_start(Printer *printer, const Body *body, Op op) {
  Type types[DMA_MEMREFS];
  uint32_t next = 0, count = op_operand_count(body, op);
  for (uint32_t i = 0; i < DMA_MEMREFS; i++) {
    print_text(printer, i == DMA_SOURCE ? " " : ", ");
    Range leading = {next, i == DMA_TAG ? 2 : 1};
    print_operands(printer, body, op, leading);
    next += leading.count;
    types[i] = op_operand_type(body, op, next - 1);
    Range indices = {next, (uint32_t)type_rank(types[i])};
    print_char(printer, '[');
    print_operands(printer, body, op, indices);
    print_char(printer, ']');
    next += indices.count;
  }
  if (next < count) print_text(printer, ", ");
  print_operands(printer, body, op, (Range){next, count - next});
  print_attr_dict(printer, body, op, NULL);
  print_text(printer, " : ");
  print_type_list(printer, types, DMA_MEMREFS);
}

// Returns the operand after them.
static uint32_t verify_dma_indices(Verifier *verifier, const Body *body, Op op, uint32_t first, int64_t count) {
  for (uint32_t i = first; i < first + count; i++)
    REQUIRE(verifier, i < op_operand_count(body, op) && op_operand_type(body, op, i)->kind == TYPE_INDEX,
            "needs an index as operand #%u", i);
  return first + (uint32_t)count;
}

static void verify_dma_start(Verifier *verifier, const Body *body, Op op) {
  uint32_t next = 0, count = op_operand_count(body, op);
  for (uint32_t i = 0; i < DMA_MEMREFS; i++) {
    REQUIRE(verifier, next < count && type_is_ranked_memref(op_operand_type(body, op, next)),
            "needs a ranked memref as operand #%u", next);
    next = verify_dma_indices(verifier, body, op, next + 1,
                              type_rank(op_operand_type(body, op, next)) + (i == DMA_TARGET));
  }
  REQUIRE(verifier, count == next || count == next + 2, "needs both a stride and a count for each stride, or neither");
  verify_dma_indices(verifier, body, op, next, count - next);
}

static void verify_dma_wait(Verifier *verifier, const Body *body, Op op) {
  Type tag = op_operand_type(body, op, 0);
  REQUIRE(verifier, op_group(body, op, "indices").count == type_rank(tag), "needs an index for each dimension of %s",
          verify_text(verifier, tag));
}

// Queries and views

// The sizes print as one group, and so do the strides.
static void name_metadata(Printer *printer, const Body *body, Op op, uint32_t index, Buffer *name) {
  if (index < 2)
    name_as_in_signature(printer, body, op, index, name);
  else if (index == 2)
    put_text(name, "sizes");
  else if (index == 1 + op_result_count(body, op) / 2)
    put_text(name, "strides");
}

static void verify_distinct_objects(Verifier *verifier, const Body *body, Op op) {
  REQUIRE(verifier, op_operand_count(body, op) != 0, "needs at least one operand");
}

static void parse_bare_map(Parser *parser, OpState *state, ParsedPart parts[]) {
  (void)state;
  parts[0].attr = parse_bare_affine_map(parser);
}

static void print_bare_map(Printer *printer, const Body *body, Op op, const PrintedPart parts[]) {
  (void)body, (void)op;
  print_bare_affine(printer, parts[0].attr);
}

static const Directive directives[] = {
    INDEX_LIST_DIRECTIVE,
    {"ScopeResults", parse_scope_results, print_scope_results},
    {"Contents", parse_contents, print_contents},
    {"Intent", parse_intent, print_intent},
    {"Cache", parse_cache, print_cache},
    {"BareMap", parse_bare_map, print_bare_map},
    {0},
};

static const TypeRule type_rules[] = {{"static_memref", "a memref with a static shape", is_static_memref, NULL}, {0}};

static const OpRow rows[] = {
#include "dialect/memref/ops.def"
};

extern const Pattern memref_buffer_patterns[], memref_query_patterns[], memref_view_patterns[],
    memref_reshape_patterns[];
static const Pattern *const patterns[] = {memref_buffer_patterns, memref_query_patterns, memref_view_patterns,
                                          memref_reshape_patterns, NULL};

const Dialect memref_dialect = {.name = "memref",
                                .rows = rows,
                                .row_count = COUNT_OF(rows),
                                .complete = true,
                                .type_rules = type_rules,
                                .directives = directives,
                                .patterns = patterns};
