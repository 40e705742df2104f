// Reads and writes maps together with their operands. In an inline map, a value is a dimension or a symbol as its
// first mention has it.
#include "dialect/affine/maps.h"

void verify_input_count(Verifier *verifier, Attr map, uint32_t count, const char *what) {
  REQUIRE(verifier, count == affine_input_count(map), "needs %u operand%s for its %s, but has %u",
          affine_input_count(map), affine_input_count(map) == 1 ? "" : "s", what, count);
}

void parse_map_operands(Parser *parser, Attr map, UseList *uses) {
  Position start = parser_position(parser);
  uint32_t before = uses->count;
  parse_uses_in(parser, '(', uses);
  uint32_t dimensions = uses->count - before;
  if (at_char(parser, '[')) parse_uses_in(parser, '[', uses);
  uint32_t symbols = uses->count - before - dimensions;
  if (dimensions != affine_dimension_count(map) || symbols != affine_symbol_count(map))
    fail_at(start, "expected %u dimension and %u symbol operands, but found %u and %u", affine_dimension_count(map),
            affine_symbol_count(map), dimensions, symbols);
}

void print_applied_map(Printer *printer, const Body *body, Op op, Attr map, uint32_t first) {
  Range dimensions = {first, affine_dimension_count(map)};
  print_attribute(printer, map, TYPE_SHOWN);
  print_char(printer, '(');
  print_operands(printer, body, op, dimensions);
  print_char(printer, ')');
  if (affine_symbol_count(map) == 0) return;
  print_char(printer, '[');
  print_operands(printer, body, op, (Range){first + dimensions.count, affine_symbol_count(map)});
  print_char(printer, ']');
}

// Reading inline maps

static Slice use_key(Parser *parser, Use use) {
  uintptr_t *key = ARENA_NEW(parser->arena, uintptr_t, 2);
  key[0] = (uintptr_t)use.name;
  key[1] = use.index;
  return (Slice){(const char *)key, 2 * sizeof *key};
}

static AffineExpr leaf_for(Parser *parser, InlineMap *map, Use use, bool is_symbol) {
  UseSet *set = is_symbol ? &map->symbols : &map->dimensions;
  TableValue *leaf = name_table_slot(parser->arena, &set->numbers, use_key(parser, use));
  if (!leaf->constant) {
    leaf->constant = (is_symbol ? affine_symbol : affine_dimension)(parser->context, set->uses.count);
    VEC_PUSH(parser->arena, set->uses, use);
  }
  return leaf->constant;
}

static AffineExpr parse_leaf(Parser *parser, bool is_symbol, void *state) {
  InlineMap *map = state;
  Use use = parse_use(parser);
  const UseSet *others = is_symbol ? &map->dimensions : &map->symbols;
  AffineExpr earlier = others->uses.count ? name_table_get(&others->numbers, use_key(parser, use)).constant : NULL;
  return earlier ? earlier : leaf_for(parser, map, use, is_symbol);
}

void parse_inline_result(Parser *parser, InlineMap *map) {
  AffineExpr result = parse_affine_expr_of_operands(parser, &(AffineOperandReader){parse_leaf, map});
  VEC_PUSH(parser->arena, map->results, result);
}

void parse_inline_results(Parser *parser, char open, InlineMap *map) {
  char close = open == '[' ? ']' : ')';
  expect_char(parser, open);
  if (accept_char(parser, close)) return;
  do parse_inline_result(parser, map);
  while (accept_char(parser, ','));
  expect_char(parser, close);
}

static AffineExpr renumbered(Parser *parser, InlineMap *to, const InlineMap *from, AffineExpr expr) {
  if (expr->kind == AFFINE_CONSTANT) return expr;
  if (expr->kind == AFFINE_DIMENSION) return leaf_for(parser, to, from->dimensions.uses.items[expr->number], false);
  if (expr->kind == AFFINE_SYMBOL) return leaf_for(parser, to, from->symbols.uses.items[expr->number], true);
  AffineExpr left = renumbered(parser, to, from, affine_left(expr));
  AffineExpr right = renumbered(parser, to, from, affine_right(expr));
  return affine_binary(parser->context, expr->kind, left, right);
}

void inline_map_append(Parser *parser, InlineMap *to, const InlineMap *from) {
  // Values are numbered in the order of the text, which simplifying an expression does not keep.
  for (uint32_t i = 0; i < from->dimensions.uses.count; i++)
    leaf_for(parser, to, from->dimensions.uses.items[i], false);
  for (uint32_t i = 0; i < from->symbols.uses.count; i++) leaf_for(parser, to, from->symbols.uses.items[i], true);
  for (uint32_t i = 0; i < from->results.count; i++) {
    AffineExpr result = renumbered(parser, to, from, from->results.items[i]);
    VEC_PUSH(parser->arena, to->results, result);
  }
}

Attr inline_map_finish(Parser *parser, const InlineMap *map, UseList *uses) {
  const UseList *dimensions = &map->dimensions.uses, *symbols = &map->symbols.uses;
  for (uint32_t i = 0; i < dimensions->count; i++) VEC_PUSH(parser->arena, *uses, dimensions->items[i]);
  for (uint32_t i = 0; i < symbols->count; i++) VEC_PUSH(parser->arena, *uses, symbols->items[i]);
  return affine_map(parser->context, dimensions->count, symbols->count, map->results.items, map->results.count);
}

Attr parse_subscripts(Parser *parser, UseList *uses) {
  InlineMap map = {0};
  parse_inline_results(parser, '[', &map);
  return inline_map_finish(parser, &map, uses);
}

// Writing inline maps

typedef struct {
  const Body *body;
  Op op;
  uint32_t first_dimension, first_symbol;
} Leaves;

static void print_leaf(Printer *printer, uint32_t number, bool is_symbol, void *state) {
  const Leaves *leaves = state;
  print_operand(printer, leaves->body, leaves->op,
                (is_symbol ? leaves->first_symbol : leaves->first_dimension) + number);
}

void print_inline_results(Printer *printer, const Body *body, Op op, Attr map, Range results, uint32_t first) {
  Leaves leaves = {body, op, first, first + affine_dimension_count(map)};
  for (uint32_t i = 0; i < results.count; i++) {
    if (i != 0) print_text(printer, ", ");
    print_affine_expr(printer, map->children[results.start + i], &(AffineOperandWriter){print_leaf, &leaves});
  }
}

void print_subscripts(Printer *printer, const Body *body, Op op, Attr map, uint32_t first) {
  print_char(printer, '[');
  print_inline_results(printer, body, op, map, (Range){0, map->count}, first);
  print_char(printer, ']');
}
