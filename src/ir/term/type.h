// Making and asking about the builtin types. Constructors trust their arguments; the parser checks the user's.
#pragma once
#include "ir/term/term.h"

typedef enum { SIGNLESS, SIGNED, UNSIGNED } Signedness;
enum { MAX_INTEGER_WIDTH = 16777215, INDEX_WIDTH = 64, UNRANKED = -1 };
#define DYNAMIC INT64_MIN // a size, stride or offset written `?`

Type type_integer(Context *context, uint32_t width, Signedness signedness);
Type type_signless(Context *context, uint32_t width);
Type type_index(Context *context);
Type type_float(Context *context, const FloatFormat *format);
Type type_none(Context *context);
Type type_complex(Context *context, Type element);
// `scalable` may be NULL for none.
Type type_vector(Context *context, Type element, int64_t rank, const int64_t *sizes, const bool *scalable);
Type type_tensor(Context *context, Type element, int64_t rank, const int64_t *sizes, Attr encoding);
// An identity layout and a memory space of 0 are dropped.
Type type_memref(Context *context, Type element, int64_t rank, const int64_t *sizes, Attr layout, Attr space);
Type type_tuple(Context *context, const Type *members, uint32_t count);
Type type_function(Context *context, const Type *inputs, uint32_t input_count, const Type *results,
                   uint32_t result_count);
// `like` with another element type; `element` itself if `like` is not shaped.
Type type_with_element(Context *context, Type like, Type element);

static inline uint32_t integer_width(Type type) { return (uint32_t)type->number; }
static inline Signedness integer_signedness(Type type) { return (Signedness)(type->number >> 32); }
static inline bool type_is_signless(Type type) {
  return type->kind == TYPE_INTEGER && integer_signedness(type) == SIGNLESS;
}
static inline bool type_is_bool(Type type) { return type->kind == TYPE_INTEGER && type->number == 1; }
static inline bool type_is_scalar_number(Type type) {
  return term_is(type, TERM_BIT(TYPE_INTEGER) | TERM_BIT(TYPE_INDEX) | TERM_BIT(TYPE_FLOAT));
}

static inline bool type_is_tensor(Type type) { return type->kind == TYPE_TENSOR; }
static inline bool type_is_shaped(Type type) {
  return term_is(type, TERM_BIT(TYPE_VECTOR) | TERM_BIT(TYPE_TENSOR) | TERM_BIT(TYPE_MEMREF));
}
// A vector's, tensor's or memref's element; any other type is its own.
static inline Type type_element(Type type) { return type_is_shaped(type) ? type->type : type; }
static inline int64_t type_rank(Type shaped) { return shaped->number; }
static inline bool type_is_ranked_memref(Type type) { return type->kind == TYPE_MEMREF && type_rank(type) != UNRANKED; }
static inline const int64_t *type_sizes(Type shaped) { return shaped->data; }
static inline const bool *vector_scalable(Type vector) { return (const bool *)(type_sizes(vector) + vector->number); }
bool type_is_scalable(Type type);
// Ranked, with no `?`. A scalable vector counts.
bool type_has_static_shape(Type shaped);
// 1 for a scalar; -1 if the shape is not static; INT64_MAX if the product overflows.
int64_t type_element_count(Type type);
// Both unshaped, or both shaped with sizes that can agree at run time.
bool type_shapes_compatible(Type a, Type b);

static inline Attr tensor_encoding(Type tensor) { return tensor->children[0]; }
static inline Attr memref_layout(Type memref) { return memref->children[0]; }
static inline Attr memref_space(Type memref) { return memref->children[1]; }

static inline uint32_t function_input_count(Type function) { return (uint32_t)function->number; }
static inline uint32_t function_result_count(Type function) { return function->count - (uint32_t)function->number; }
static inline const Type *function_inputs(Type function) { return function->children; }
static inline const Type *function_results(Type function) { return function->children + function->number; }
