// The `run` hooks that several dialects share, and the parts from which a dialect writes its own.
#pragma once
#include "dialect/common/atomic_kind.h"
#include "dialect/common/shaped.h"
#include "exec/emit/view.h"

// Control

// Runs one region of the op, whose results are what that yields.
void emit_region_results(Emitter *emitter, const Body *body, Op op, uint32_t region);
// `values` is the dense constant of the cases; NULL if there are none.
void run_switch_on(Emitter *emitter, const Body *body, Op op, Attr values);

// Reductions whose order is open

enum { OPEN_ORDER = FLAG_REASSOC | FLAG_CONTRACT };
// If the block only combines its argument `total` with other floats, in one way, and yields that as its terminator's
// operand `yielded`, opens the order of those steps and returns their meaning. Else it returns MEANING_NONE.
Meaning open_reduction(Emitter *emitter, const Body *body, const Block *block, Value total, uint32_t yielded);
// If a term of an open sum is a product that the block computes, lets the two be fused.
void open_product(Emitter *emitter, const Body *body, Value term, const Block *block);

// Shapes

// In bytes: what the op's `alignment` promises, or 0.
uint32_t promised_alignment(const Body *body, Op op);
// It is poison if a sum or product overflows, which the caller must make undefined behaviour.
Symbol emit_affine_expr(Emitter *emitter, AffineExpr expr, const Symbol *dimensions, const Symbol *symbols);
// The flags count only on floats.
Symbol emit_atomic_kind(Emitter *emitter, AtomicKind kind, OpFlags flags, Symbol old, Symbol given);
// What a reduction of no values gives.
FloatBits float_identity(const FloatFormat *format, AtomicKind kind);
Symbol emit_identity(Emitter *emitter, AtomicKind kind, LaneType type);
Index *indices_of_list(Emitter *emitter, const Body *body, Op op, IndexList list);
// An unwritten buffer with these sizes, in the layout of the memref's type. What that leaves open is packed.
View view_allocate_like(Emitter *emitter, Place memref, Index *sizes, Storage storage);
// What an op's offsets, sizes and strides select, less the dimensions that `part` drops. It must lie within the view.
View view_slice(Emitter *emitter, View view, const Body *body, Op op, Type part);
// A view's sizes after the op's `reassociation`. Those of an expansion are checked against the view's.
Index *collapsed_sizes(Emitter *emitter, const Body *body, Op op, View source);
Index *expanded_sizes(Emitter *emitter, const Body *body, Op op, View source);
// The source in the shape that a `reshape` op's second operand holds, checked likewise.
View view_in_given_shape(Emitter *emitter, const Body *body, Op op, View source);
