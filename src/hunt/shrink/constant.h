// Which types and constants a reader finds simple, and how to carry a constant over to another type.
#pragma once
#include "ir/term/attr.h"

enum { SIMPLE_CONSTANTS = 4 };

// The integer, index or float type inside any vector or complex type.
static inline Type number_type_of(Type type) {
  Type element = type_element(type);
  return element->kind == TYPE_COMPLEX ? element->type : element;
}
// `like` with another such type inside.
Type with_number_type(Context *context, Type like, Type number);

// Lower is simpler.
uint64_t type_oddity(Type type);
uint64_t constant_oddity(Context *context, Attr value);

// 0, 1, -1 or 2, by `rank`. NULL if the type is not made of numbers.
Attr simple_constant(Context *context, Type type, uint32_t rank);
// The constant of `type` that is most like `value`, or like that lane of it. NULL if either is not made of numbers.
// Both are of integers, or both of floats.
Attr similar_constant(Context *context, Attr value, uint32_t lane, Type type);
