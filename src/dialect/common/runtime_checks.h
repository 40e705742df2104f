// Assertions before an op whose sizes or indices are known only at run time. Each dialect's are in its `lower` folder.
#pragma once
#include "dialect/common/lowering.h"

typedef struct {
  Builder builder; // before the op
  Op op;
  const LineIndex *lines;
} CheckSite;

// `fault` ends the sentence "'name' op ...".
void assert_that(CheckSite *site, Value condition, const char *fault);
void assert_equal(CheckSite *site, IndexItem a, IndexItem b, const char *fault);
// What is computed for an empty range may be poison, which this passes over.
void assert_unless(CheckSite *site, Value is_empty, Value condition, const char *fault);
// That the op's first two operands, if both are ranked memrefs, have the same sizes.
void assert_same_shape(CheckSite *site);

Value compare_items(Builder *builder, IntPredicate predicate, IndexItem a, IndexItem b);
static inline Value is_inside(Builder *builder, Value index, IndexItem size) {
  return compare_items(builder, CMPI_ULT, item_of_value(index), size);
}

// Each does nothing for an op of another dialect.
void check_memref_op(CheckSite *site);
void check_tensor_op(CheckSite *site);
void check_linalg_op(CheckSite *site);
void check_vector_op(CheckSite *site);
