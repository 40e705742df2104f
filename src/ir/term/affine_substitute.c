// Walks affine expressions to measure them and to substitute into them. Recursion follows their nesting.
#include "ir/term/affine_algebra.h"

static bool fits(AffineExpr expr, int *room) {
  if (--*room < 0) return false;
  return !affine_is_binary(expr) || (fits(affine_left(expr), room) && fits(affine_right(expr), room));
}

bool affine_is_small(AffineExpr expr) { return fits(expr, &(int){MAX_AFFINE_NODES}); }

bool affine_is_well_formed(AffineExpr expr) {
  if (!affine_is_binary(expr)) return true;
  AffineExpr left = affine_left(expr), right = affine_right(expr);
  if (expr->kind != AFFINE_ADD && !affine_is_symbolic(right) && !(expr->kind == AFFINE_MUL && affine_is_symbolic(left)))
    return false;
  return affine_is_well_formed(left) && affine_is_well_formed(right);
}

static void mark_inputs(Attr map, const Term *term, bool *used) {
  if (affine_is_input(term)) used[affine_input_index(map, term)] = true;
  for (uint32_t i = 0; i < term->count; i++) mark_inputs(map, term->children[i], used);
}

void affine_mark_inputs(Attr map, bool *used) { mark_inputs(map, map, used); }

AffineExpr affine_substitute(Context *context, Attr map, AffineExpr expr, const AffineExpr *inputs) {
  if (!affine_is_binary(expr)) {
    AffineExpr given = affine_is_input(expr) ? inputs[affine_input_index(map, expr)] : NULL;
    return given ? given : expr;
  }
  AffineExpr left = affine_substitute(context, map, affine_left(expr), inputs);
  AffineExpr right = affine_substitute(context, map, affine_right(expr), inputs);
  if (left == affine_left(expr) && right == affine_right(expr)) return expr;
  return affine_binary(context, (TermKind)expr->kind, left, right);
}

Attr affine_map_like(Context *context, Attr map, uint32_t dimension_count, uint32_t symbol_count,
                     const AffineExpr *results) {
  if (dimension_count == affine_dimension_count(map) && symbol_count == affine_symbol_count(map) &&
      (!map->count || memcmp(results, map->children, map->count * sizeof(AffineExpr)) == 0))
    return map;
  if (map->kind == ATTR_INTEGER_SET)
    return affine_set(context, dimension_count, symbol_count, results, map->data, map->count);
  return affine_map(context, dimension_count, symbol_count, results, map->count);
}

Attr affine_map_substitute(Context *context, Arena *scratch, Attr map, const AffineExpr *inputs,
                           uint32_t dimension_count, uint32_t symbol_count) {
  AffineExpr *results = ARENA_NEW(scratch, AffineExpr, map->count);
  for (uint32_t i = 0; i < map->count; i++) results[i] = affine_substitute(context, map, map->children[i], inputs);
  return affine_map_like(context, map, dimension_count, symbol_count, results);
}
