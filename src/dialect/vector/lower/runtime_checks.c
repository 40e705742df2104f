// The run-time checks of vector's accesses to buffers: the lanes that are moved must lie in the memref that is given.
// That is a little stricter than their meaning, which lets some run on into the rest of the buffer, whose end no
// descriptor gives.
#include "dialect/common/runtime_checks.h"
#include "dialect/vector/enums.h"
#include "dialect/vector/lower/rows.h"

#define OUT_OF_BOUNDS "is out of bounds"

// The least and the greatest distance from an origin at which a row's active lanes lie.
typedef struct {
  Value first, last, is_empty;
} Span;

static Value reduced(Builder *builder, CombiningKind kind, Value row) {
  return BUILD(builder, OP_VECTOR_REDUCTION, .operands = {VALUES(row)}, .properties = {NUMBERED("kind", kind)});
}

// Between `index` and another integer, in a scalar or in each lane.
static Value index_cast(Builder *builder, OpKind kind, Value value, Type element) {
  Type type = value_type(builder->body, value), to = type_with_element(builder->body->context, type, element);
  return to == type ? value : build_cast(builder, kind, value, to);
}

// The mask may be 0. The distances are compared in 64 bits, so that the neutral one holds at any width of `index`.
static Span span_of(Builder *builder, Value distances, Value mask) {
  Context *context = builder->body->context;
  distances = index_cast(builder, OP_ARITH_INDEX_CAST, distances, context->index_type);
  distances = index_cast(builder, OP_ARITH_INDEX_CAST, distances, type_integer(context, 64, SIGNLESS));
  Type type = value_type(builder->body, distances);
  Value first =
      reduced(builder, COMBINE_MINSI,
              mask ? build_select(builder, mask, distances, neutral_lanes(builder, RMW_MINS, type)) : distances);
  Value last =
      reduced(builder, COMBINE_MAXSI,
              mask ? build_select(builder, mask, distances, neutral_lanes(builder, RMW_MAXS, type)) : distances);
  Span span = {.is_empty = build_compare(builder, CMPI_SLT, last, first)};
  span.first = index_cast(builder, OP_ARITH_INDEX_CAST, first, context->index_type);
  span.last = index_cast(builder, OP_ARITH_INDEX_CAST, last, context->index_type);
  return span;
}

static Value lane_numbers(Builder *builder, Type vector) {
  Context *context = builder->body->context;
  return BUILD(builder, OP_VECTOR_STEP, .types = TYPES(vector_row_type(context, vector, context->index_type)));
}

static void assert_span_inside(CheckSite *site, Span span, IndexItem origin, IndexItem size) {
  Builder *builder = &site->builder;
  Value ends[] = {span.first, span.last};
  for (size_t i = 0; i < COUNT_OF(ends); i++)
    assert_unless(site, span.is_empty, is_inside(builder, index_sum(builder, ends[i], origin), size), OUT_OF_BOUNDS);
}

// Only a row along the last dimension, which is what --convert-vector-to-scf leaves.
static void check_transfer(CheckSite *site, Value base, Type vector) {
  Builder *builder = &site->builder;
  const Body *body = builder->body;
  if (type_rank(vector) != 1 || !vector_is_minor_identity(op_property(body, site->op, "permutation_map"))) return;
  ValueList indices = op_group_operands(builder, site->op, "indices");
  IndexItems sizes = build_dims(builder, base);
  uint32_t last = indices.count - 1;
  Span span = span_of(builder, lane_numbers(builder, vector), op_named_value(body, site->op, "mask"));
  if (!attr_int64_at(op_property(body, site->op, "in_bounds"), 0)) { // the lanes past the end are left out
    Value room = build_binary(builder, OP_ARITH_SUBI, 0, item_value(builder, sizes.items[last]), indices.items[last]);
    span.is_empty =
        build_select(builder, span.is_empty, span.is_empty, build_compare(builder, CMPI_SGE, span.first, room));
    span.last = span.first;
  }
  assert_span_inside(site, span, item_of_value(indices.items[last]), sizes.items[last]);
  for (uint32_t i = 0; i < last; i++)
    assert_unless(site, span.is_empty, is_inside(builder, indices.items[i], sizes.items[i]), OUT_OF_BOUNDS);
}

static bool is_scattered(OpKind kind) { return kind == OP_VECTOR_GATHER || kind == OP_VECTOR_SCATTER; }

static Value row_of(CheckSite *site, const char *name, const int64_t *point, uint32_t outer) {
  return vector_part(&site->builder, op_named_value(site->builder.body, site->op, name), point, outer);
}

static Span span_of_row(CheckSite *site, Type vector, const int64_t *point, uint32_t outer) {
  Builder *builder = &site->builder;
  OpKind kind = op_kind(builder->body, site->op);
  Value zero = index_constant(builder, 0);
  if (!type_rank(vector)) return (Span){zero, zero, bool_constant(builder, false)};
  Value mask = kind == OP_VECTOR_LOAD || kind == OP_VECTOR_STORE ? 0 : row_of(site, "mask", point, outer);
  if (kind != OP_VECTOR_EXPANDLOAD && kind != OP_VECTOR_COMPRESSSTORE)
    return span_of(builder, is_scattered(kind) ? row_of(site, "indices", point, outer) : lane_numbers(builder, vector),
                   mask);
  Value count = reduced(builder, COMBINE_ADD,
                        index_cast(builder, OP_ARITH_INDEX_CASTUI, mask, builder->body->context->index_type));
  return (Span){zero, index_sum(builder, count, item_of_number(-1)), build_compare(builder, CMPI_EQ, count, zero)};
}

// These may go on into the next row, so positions count the elements of the base in row-major order.
static void check_access(CheckSite *site, Value base, Type vector) {
  Builder *builder = &site->builder;
  bool scattered = is_scattered(op_kind(builder->body, site->op));
  ValueList indices = op_group_operands(builder, site->op, scattered ? "offsets" : "indices");
  uint32_t outer = type_rank(vector) ? (uint32_t)type_rank(vector) - 1 : 0;
  if (!vector_can_unroll(vector, outer) || (!scattered && outer && outer >= indices.count)) return;
  IndexItems sizes = build_dims(builder, base), strides = packed_strides(builder, sizes);
  IndexItem count = sizes.count ? item_product(builder, sizes.items[0], strides.items[0]) : item_of_number(1);
  IndexItem origin = item_of_number(0);
  for (uint32_t i = 0; i < indices.count; i++)
    origin = item_sum(builder, origin, item_product(builder, item_of_value(indices.items[i]), strides.items[i]));
  int64_t *point = ARENA_NEW(builder->scratch, int64_t, outer + 1);
  do {
    IndexItem row = origin;
    for (uint32_t i = 0; i < outer && !scattered; i++)
      row = item_sum(builder, row,
                     item_product(builder, item_of_number(point[i]), strides.items[indices.count - 1 - outer + i]));
    assert_span_inside(site, span_of_row(site, vector, point, outer), row, count);
  } while (next_point(point, type_sizes(vector), outer));
}

static void check_with(CheckSite *site, void (*check)(CheckSite *, Value base, Type vector)) {
  const Body *body = site->builder.body;
  Value base = op_named_value(body, site->op, "base");
  Type memref = value_type(body, base);
  if (!type_is_ranked_memref(memref) || memref->type->kind == TYPE_VECTOR) return;
  check(site, base,
        op_result_count(body, site->op) ? value_type(body, site->op) : named_type(body, site->op, "valueToStore"));
}

void check_vector_op(CheckSite *site) {
  switch (op_kind(site->builder.body, site->op)) {
  case OP_VECTOR_TRANSFER_READ:
  case OP_VECTOR_TRANSFER_WRITE: check_with(site, check_transfer); break;
  case OP_VECTOR_LOAD:
  case OP_VECTOR_STORE:
  case OP_VECTOR_MASKEDLOAD:
  case OP_VECTOR_MASKEDSTORE:
  case OP_VECTOR_EXPANDLOAD:
  case OP_VECTOR_COMPRESSSTORE:
  case OP_VECTOR_GATHER:
  case OP_VECTOR_SCATTER: check_with(site, check_access); break;
  default: break;
  }
}
