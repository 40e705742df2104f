// The run-time checks of memref's ops. Each fails only where its op would be undefined.
#include "dialect/common/runtime_checks.h"
#include "dialect/common/reshapes.h"
#include "dialect/memref/lower/views.h"
#include "exec/layout.h"

static void check_access(CheckSite *site) {
  Builder *builder = &site->builder;
  ValueList indices = op_group_operands(builder, site->op, "indices");
  Value memref = op_named_value(builder->body, site->op, "memref");
  for (uint32_t i = 0; i < indices.count; i++)
    assert_that(site, is_inside(builder, indices.items[i], build_dim(builder, memref, i)), "is out of bounds");
}

static void check_cast(CheckSite *site) {
  Builder *builder = &site->builder;
  Value source = op_operand(builder->body, site->op, 0);
  Type type = value_type(builder->body, site->op);
  bool is_ranked = type_is_ranked_memref(value_type(builder->body, source));
  if (!is_ranked && type_is_ranked_memref(type))
    assert_equal(site, item_of_value(BUILD_VALUE(builder, OP_MEMREF_RANK, source)), item_of_number(type_rank(type)),
                 "is given a buffer of another rank");
  for (uint32_t i = 0; type_is_ranked_memref(type) && i < type_rank(type); i++) {
    if (type_sizes(type)[i] == DYNAMIC) continue;
    IndexItem size = is_ranked ? build_dim(builder, source, i)
                               : item_of_value(BUILD_VALUE(builder, OP_MEMREF_DIM, source, build_index(builder, i)));
    assert_equal(site, size, item_of_number(type_sizes(type)[i]), "is given a buffer of another size");
  }
}

static void assert_not_negative(CheckSite *site, IndexItem size) {
  if (size.value)
    assert_that(site, compare_items(&site->builder, CMPI_SGE, size, item_of_number(0)), "has a negative size");
}

// Whether the product of two numbers that are not negative is an index too.
static Value product_fits(Builder *builder, Value a, Value b) {
  Op product = BUILD(builder, OP_ARITH_MULSI_EXTENDED, .operands = {VALUES(a, b)});
  Value is_low = build_compare(builder, CMPI_EQ, op_result(product, 1), index_constant(builder, 0));
  return build_both(builder, is_low,
                    build_compare(builder, CMPI_SGE, op_result(product, 0), index_constant(builder, 0)));
}

// Asserts that no size is negative and that their product with `unit` fits, and gives that product.
static IndexItem checked_product(CheckSite *site, const IndexItem *sizes, size_t count, int64_t unit) {
  Builder *builder = &site->builder;
  Value product = index_constant(builder, unit), fits = bool_constant(builder, true),
        is_empty = bool_constant(builder, false);
  for (size_t i = 0; i < count; i++) {
    assert_not_negative(site, sizes[i]);
    Value size = item_value(builder, sizes[i]);
    fits = build_both(builder, fits, product_fits(builder, product, size));
    is_empty =
        build_binary(builder, OP_ARITH_ORI, 0, is_empty, compare_items(builder, CMPI_EQ, sizes[i], item_of_number(0)));
    product = build_binary(builder, OP_ARITH_MULI, 0, product, size);
  }
  assert_unless(site, is_empty, fits, "has a size that overflows");
  return item_of_value(product);
}

// Of the op's result, whose dynamic sizes are its operands from `first` on.
static IndexItem checked_bytes(CheckSite *site, uint32_t first) {
  const Builder *builder = &site->builder;
  Type type = value_type(builder->body, site->op);
  IndexItems sizes = shape_items(builder, type, values_from(op_operands(builder, site->op), first));
  return checked_product(site, sizes.items, sizes.count, (int64_t)layout_bytes(type->type));
}

static void check_allocation(CheckSite *site) {
  const Body *body = site->builder.body;
  if (!type_has_static_shape(value_type(body, site->op)))
    checked_bytes(site, op_kind(body, site->op) == OP_MEMREF_REALLOC);
}

static void check_view(CheckSite *site) {
  Builder *builder = &site->builder;
  IndexItem whole = build_dim(builder, op_operand(builder->body, site->op, 0), 0), bytes = checked_bytes(site, 2);
  Value shift = op_operand(builder->body, site->op, 1);
  assert_that(site, compare_items(builder, CMPI_ULE, item_of_value(shift), whole), "leaves its source");
  Value room = build_binary(builder, OP_ARITH_SUBI, 0, item_value(builder, whole), shift);
  assert_that(site, compare_items(builder, CMPI_SLE, bytes, item_of_value(room)), "leaves its source");
}

static void check_dim(CheckSite *site) {
  Builder *builder = &site->builder;
  Value source = op_operand(builder->body, site->op, 0), dimension = op_operand(builder->body, site->op, 1);
  Type type = value_type(builder->body, source);
  IndexItem rank = type_is_ranked_memref(type) ? item_of_number(type_rank(type))
                                               : item_of_value(BUILD_VALUE(builder, OP_MEMREF_RANK, source));
  int64_t number;
  if (!rank.value && value_integer(builder->body, dimension, &number) && number >= 0 && number < rank.number) return;
  assert_that(site, is_inside(builder, dimension, rank), "is given a dimension past the rank");
}

static void check_subview(CheckSite *site) {
  Builder *builder = &site->builder;
  SliceItems slice = op_slice_items(builder, site->op);
  IndexItems whole = build_dims(builder, op_operand(builder->body, site->op, 0));
  for (uint32_t i = 0; i < whole.count; i++) {
    IndexItem offset = slice.offsets.items[i], size = slice.sizes.items[i], stride = slice.strides.items[i];
    if (!offset.value && !size.value && !stride.value && !whole.items[i].value) continue; // the verifier has seen to it
    assert_not_negative(site, size);
    Value is_empty = compare_items(builder, CMPI_EQ, size, item_of_number(0));
    IndexItem steps = item_sum(builder, size, item_of_number(-1));
    if (stride.value || stride.number != 1) {
      Value step = item_value(builder, stride),
            back = build_binary(builder, OP_ARITH_SUBI, 0, index_constant(builder, 0), step);
      Value length = build_binary(builder, OP_ARITH_MAXSI, 0, step, back);
      assert_unless(site, is_empty, product_fits(builder, item_value(builder, steps), length), "leaves its source");
    }
    IndexItem span = item_product(builder, steps, stride);
    IndexItem ends[] = {offset, item_sum(builder, offset, span)};
    for (size_t end = 0; end < COUNT_OF(ends); end++)
      assert_unless(site, is_empty, is_inside(builder, item_value(builder, ends[end]), whole.items[i]),
                    "leaves its source");
  }
}

static IndexItem product_of(Builder *builder, const IndexItem *items, size_t count) {
  IndexItem product = item_of_number(1);
  for (size_t i = 0; i < count; i++) product = item_product(builder, product, items[i]);
  return product;
}

static void assert_sizes_make(CheckSite *site, const IndexItem *sizes, size_t count, IndexItem total) {
  assert_equal(site, checked_product(site, sizes, count, 1), total, "changes the number of elements");
}

static void check_expand_shape(CheckSite *site) {
  Builder *builder = &site->builder;
  Attr groups = reshape_groups(builder->body, site->op);
  const IndexItem *sizes = expanded_items(builder, site->op).items;
  for (uint32_t i = 0; i < groups->count; sizes += groups->children[i++]->count)
    assert_sizes_make(site, sizes, groups->children[i]->count,
                      build_dim(builder, op_operand(builder->body, site->op, 0), i));
}

static void check_reshape(CheckSite *site) {
  Builder *builder = &site->builder;
  const Body *body = builder->body;
  Value source = op_operand(body, site->op, 0);
  if (!type_is_ranked_memref(value_type(body, site->op)) || !type_is_ranked_memref(value_type(body, source))) return;
  IndexItems given = build_dims(builder, source), sizes = build_reshaped_sizes(builder, site->op);
  assert_sizes_make(site, sizes.items, sizes.count, product_of(builder, given.items, given.count));
}

void check_memref_op(CheckSite *site) {
  switch (op_kind(site->builder.body, site->op)) {
  case OP_MEMREF_LOAD:
  case OP_MEMREF_STORE: check_access(site); break;
  case OP_MEMREF_ALLOC:
  case OP_MEMREF_ALLOCA:
  case OP_MEMREF_REALLOC: check_allocation(site); break;
  case OP_MEMREF_VIEW: check_view(site); break;
  case OP_MEMREF_DIM: check_dim(site); break;
  case OP_MEMREF_COPY: assert_same_shape(site); break;
  case OP_MEMREF_CAST: check_cast(site); break;
  case OP_MEMREF_SUBVIEW: check_subview(site); break;
  case OP_MEMREF_EXPAND_SHAPE: check_expand_shape(site); break;
  case OP_MEMREF_RESHAPE: check_reshape(site); break;
  default: break;
  }
}
