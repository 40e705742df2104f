// Dense constants. Elements are packed row-major, each little-endian in ceil(width / 8) bytes with unused bits zero
// (i1 takes a byte; a complex element is two parts). Equal elements are always stored as a splat of one.
// Large data is not interned: compare with attr_equal. It is freed when the last op that held it is erased,
// unless another term has it as a child.
#pragma once
#include "ir/term/attr.h"

size_t dense_element_size(Type element);

// Making one: dense_begin, write `count` elements (all of the type's, or one) to dense_bytes, then dense_end or
// dense_abandon. The context owns the draft meanwhile, so a failure in between leaks nothing.
typedef struct DenseDraft DenseDraft;
DenseDraft *dense_begin(Context *context, Type type, size_t count);
uint8_t *dense_bytes(DenseDraft *draft);
Attr dense_end(Context *context, DenseDraft *draft);
void dense_abandon(Context *context, DenseDraft *draft);

static inline bool dense_is_splat(Attr dense) { return dense->number != 0; }
const uint8_t *dense_element_bytes(Attr dense, size_t index);
// The integer or float of this type that is packed at `bytes`.
Attr attr_of_bytes(Context *context, Type type, const uint8_t *bytes);
// Element `index` as a scalar attribute. The elements are integers or floats.
Attr dense_element(Context *context, Attr dense, size_t index);

bool attr_equal(Attr a, Attr b);
// Agrees with attr_equal.
static inline uint32_t attr_hash(Attr attr) { return attr->hash; }

// Ops hold their constants. Anything else that must keep a large one alive (an alias, an analysis) holds it too.
void attr_hold(Attr attr);
void attr_release(Attr attr);
