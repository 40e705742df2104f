// How a row defines a structured op, and what is compiled from that, once in a context.
//
// The indexing gives a letter to each loop, outermost first, and then each operand's subscripts, the output's last:
//
//   "nwfWc: n[wW]c, Wcf -> nwf"
//
// `[wW]` is a window, w * stride + W * dilation, and `_` is no subscript at all. A loop that the output lacks is a
// reduction. The scalar body names an element of each operand, and then gives the output's new element:
//
//   "a, b, out: add(out, mul(cast(a), cast(b)))"
//
// A function is a case of #linalg.elementwise_kind, and becomes the op that suits its operands' type. `cast` converts
// to the output's element type, as signed unless the op's `cast` says otherwise, and `cast_unsigned` always as
// unsigned; a type's name converts to that type. A number is an i64 or an f64, and d0, d1... are the loops' counters.
#pragma once
#include "dialect/linalg/structured.h"

typedef Attr MapsHook(Arena *scratch, const Body *body, Op op);

typedef struct Structure {
  // Either of these gives its own maps, which an `indexing_maps` property overrides. With neither, it must have that.
  const char *indexing;
  MapsHook *maps;
  const char *body; // NULL if the op spells it out, or if it applies its `kind` to its inputs
} Structure;

typedef struct CompiledStructure {
  // From the indexing, with strides and dilations of 1.
  Attr maps, iterators;
  uint32_t window_count;
  const struct ScalarBody *body;
} CompiledStructure;

const CompiledStructure *compiled_structure(Context *context, OpKind kind);

// maps.c

// Fills in the parts that come from an indexing.
void compile_indexing(Arena *arena, Context *context, const char *indexing, CompiledStructure *compiled);
// What the op's maps are if it states none; NULL if it must.
Attr own_maps(Arena *scratch, const Body *body, Op op);
Attr identity_maps(Arena *scratch, Context *context, uint32_t rank, uint32_t count);
// With pointwise_maps, an operand of rank 0 serves every point; with elementwise_maps, it cannot.
MapsHook pointwise_maps, elementwise_maps, reduce_maps, transpose_maps, broadcast_maps;

// Where MLIR caches the maps of an op that cannot be given others.
#define MEMOIZED_MAPS "linalg.memoized_indexing_maps"

// linalg.c

extern const Enum linalg_iterator_type, linalg_type_fn, linalg_elementwise_kind;
