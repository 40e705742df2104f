#include "dialect/common/runtime_checks.h"

void assert_that(CheckSite *site, Value condition, const char *fault) {
  Builder *builder = &site->builder;
  LineAndColumn place = line_index_locate(site->lines, builder->position);
  const char *message = arena_format(builder->scratch, "%s:%u:%u: error: '%s' op %s", place.file, place.line,
                                     place.column, op_row(builder->body, site->op)->name, fault);
  BUILD(builder, OP_CF_ASSERT, .operands = {VALUES(condition)},
        .properties = {PROPERTY("msg", attr_string(builder->body->context, slice_of(message)))});
}

Value compare_items(Builder *builder, IntPredicate predicate, IndexItem a, IndexItem b) {
  Value first = item_value(builder, a);
  return build_compare(builder, predicate, first, item_value(builder, b));
}

void assert_equal(CheckSite *site, IndexItem a, IndexItem b, const char *fault) {
  if (!item_equals(site->builder.body, a, b)) assert_that(site, compare_items(&site->builder, CMPI_EQ, a, b), fault);
}

void assert_unless(CheckSite *site, Value is_empty, Value condition, const char *fault) {
  assert_that(site, build_select(&site->builder, is_empty, is_empty, condition), fault);
}

void assert_same_shape(CheckSite *site) {
  Builder *builder = &site->builder;
  Value a = op_operand(builder->body, site->op, 0), b = op_operand(builder->body, site->op, 1);
  if (!type_is_ranked_memref(value_type(builder->body, a)) || !type_is_ranked_memref(value_type(builder->body, b)))
    return;
  IndexItems sizes = build_dims(builder, a);
  for (uint32_t i = 0; i < sizes.count; i++)
    assert_equal(site, sizes.items[i], build_dim(builder, b, i), "has operands whose sizes differ");
}
