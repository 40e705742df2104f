// What the memref and tensor dialects share: the rows' parts for slices and reshapes, and the checks of shapes.
#pragma once
#include "dialect/common/index_list.h"
#include "ir/term/memref_layout.h"

#define NAMED_RESULT .name_result = name_as_in_signature
#define CONVERSION_SYNTAX "$source attr-dict : type($source) to type(results)"
#define SLICE_OPERANDS "offsets*:index sizes*:index strides*:index"
#define SLICE_PROPERTIES "{static_offsets:i64_array static_sizes:i64_array static_strides:i64_array}"
#define SLICE_SYNTAX                                                                                                   \
  "~ custom<IndexList>($offsets,$static_offsets) custom<IndexList>($sizes,$static_sizes) "                             \
  "custom<IndexList>($strides,$static_strides) attr-dict"
#define EXPAND_PROPERTIES "{reassociation:array static_output_shape:i64_array}"
#define EXPAND_SYNTAX                                                                                                  \
  "$src $reassociation output_shape custom<IndexList>($output_shape,$static_output_shape) attr-dict : type($src) "     \
  "into type(results)"
#define COLLAPSE_SYNTAX "$src $reassociation attr-dict : type($src) into type(results)"
#define RESHAPE_SYNTAX "$source ( $shape ) attr-dict : functional-type(operands,results)"
#define DIM_SYNTAX "attr-dict $source , $index : type($source)"

// Fails with "needs WHAT, but has A and B" unless the condition holds.
void verify_pair(Verifier *verifier, bool condition, const char *what, Type a, Type b);
void verify_same_element(Verifier *verifier, Type a, Type b);
// One element type, and shapes that can agree at run time.
void verify_compatible(Verifier *verifier, Type a, Type b);
// The operands after operand `shaped` are its indices.
void verify_indices_after(Verifier *verifier, const Body *body, Op op, uint32_t shaped);
// There are `count` operands, one for each `?` of the type.
void verify_dynamic_sizes(Verifier *verifier, Type shaped, uint32_t count);
// The op's `dynamicSizes` and `symbolOperands` give what the type of its first result leaves open.
void verify_allocation(Verifier *verifier, const Body *body, Op op);
// The block of a region has `count` arguments, each of this type.
void verify_block_arguments(Verifier *verifier, const Region *region, int64_t count, Type type);

// The hooks of a `dim` op.
#define DIM_HOOKS .verify = verify_has_dimensions, .is_defined = names_a_dimension, .facts = size_facts
void verify_has_dimensions(Verifier *verifier, const Body *body, Op op);
bool names_a_dimension(const Body *body, Op op);
Facts size_facts(const Body *body, Op op);
// The `is_defined` of a `cast` op.
bool casts_to_unranked(const Body *body, Op op);
// What `reshape` ops share: the element type, and a second operand with one item for each dimension of the result.
void verify_shape_operand(Verifier *verifier, const Body *body, Op op);

// Slices

typedef struct {
  IndexList offsets, sizes, strides;
} SliceLists;

SliceLists op_slice_lists(const Body *body, Op op);
// The lists have these lengths and their operands, and no offset or size is negative.
void verify_slice_lists(Verifier *verifier, SliceLists lists, int64_t offset_count, int64_t rank);
// The op's lists stay within `whole`, and `part` has their sizes, less any number of those that are 1.
void verify_slice(Verifier *verifier, SliceLists lists, Type whole, Type part);

// Reshapes that split or merge dimensions

// The op's `reassociation` groups the dimensions of `expanded`, in order, into those of `collapsed`.
// If that has none, any `expanded` passes, as in MLIR's tensor dialect: it may have other than one element.
void verify_reassociation(Verifier *verifier, const Body *body, Op op, Type expanded, Type collapsed);
// The op's `output_shape` has an item for each dimension of its result.
IndexList verify_output_shape(Verifier *verifier, const Body *body, Op op);
