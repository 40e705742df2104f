// Affine expressions, maps and integer sets. An expression is simplified as it is made, in the ways that MLIR does it,
// since those show in the text: constants fold and move to the right, and a - b is a + b * -1.
#pragma once
#include "ir/term/attr.h"

typedef const Term *AffineExpr;

AffineExpr affine_constant(Context *context, int64_t value);
AffineExpr affine_dimension(Context *context, uint32_t number);
AffineExpr affine_symbol(Context *context, uint32_t number);
// `kind` is that of a binary expression. It recurses as deep as its operands are.
AffineExpr affine_binary(Context *context, TermKind kind, AffineExpr left, AffineExpr right);
AffineExpr affine_negate(Context *context, AffineExpr expr);

static inline bool affine_is_binary(AffineExpr expr) {
  return term_is(expr, TERM_BIT(AFFINE_ADD) | TERM_BIT(AFFINE_MUL) | TERM_BIT(AFFINE_MOD) | TERM_BIT(AFFINE_FLOORDIV) |
                           TERM_BIT(AFFINE_CEILDIV));
}
static inline AffineExpr affine_left(AffineExpr binary) { return binary->children[0]; }
static inline AffineExpr affine_right(AffineExpr binary) { return binary->children[1]; }
// Whether it is `something KIND constant`.
static inline bool affine_is_by_constant(AffineExpr expr, TermKind kind) {
  return expr->kind == kind && affine_right(expr)->kind == AFFINE_CONSTANT;
}
// A number that every value of the expression is a multiple of.
uint64_t affine_known_divisor(AffineExpr expr);
// The greatest.
int64_t affine_common_divisor(int64_t positive, int64_t other);
// `a KIND b`. False on overflow, division by 0, or a modulus below 1.
bool affine_compute(TermKind kind, int64_t a, int64_t b, int64_t *result);
// Whether it is free of dimensions.
bool affine_is_symbolic(AffineExpr expr);
// `operands` holds the dimensions, then the symbols. False if a step cannot be computed.
bool affine_evaluate(AffineExpr expr, const int64_t *operands, uint32_t dimension_count, int64_t *result);

Attr affine_map(Context *context, uint32_t dimension_count, uint32_t symbol_count, const AffineExpr *results,
                uint32_t result_count);
// Constraint i is `== 0` where is_equality[i], and else `>= 0`.
Attr affine_set(Context *context, uint32_t dimension_count, uint32_t symbol_count, const AffineExpr *constraints,
                const bool *is_equality, uint32_t count);

// Of a map or a set.
static inline uint32_t affine_dimension_count(Attr map) { return (uint32_t)map->number; }
static inline uint32_t affine_symbol_count(Attr map) { return (uint32_t)(map->number >> 32); }
// Whether its results are its dimensions, in order. It may have symbols.
bool affine_map_is_identity(Attr map);
