// Writes affine expressions, maps and sets. A sum with a negative term is written as a difference.
#include "text/print/term_writers.h"

static void print_operand(Printer *printer, AffineExpr expr, const AffineOperandWriter *writer) {
  if (affine_is_binary(expr)) print_char(printer, '(');
  print_affine_expr(printer, expr, writer);
  if (affine_is_binary(expr)) print_char(printer, ')');
}

static void print_leaf(Printer *printer, AffineExpr leaf, const AffineOperandWriter *writer) {
  bool is_symbol = leaf->kind == AFFINE_SYMBOL;
  if (leaf->kind == AFFINE_CONSTANT || !writer) {
    if (leaf->kind != AFFINE_CONSTANT) print_char(printer, is_symbol ? 's' : 'd');
    print_int64(printer, leaf->number);
    return;
  }
  if (is_symbol) print_text(printer, "symbol(");
  writer->print_operand(printer, (uint32_t)leaf->number, is_symbol, writer->state);
  if (is_symbol) print_char(printer, ')');
}

// The constant of `x * constant`, or 1 for any other expression.
static int64_t constant_factor(AffineExpr expr) {
  return expr->kind == AFFINE_MUL && affine_right(expr)->kind == AFFINE_CONSTANT ? affine_right(expr)->number : 1;
}

static void print_negation(Printer *printer, int64_t negative) { put_unsigned(printer->out, 0 - (uint64_t)negative); }

static void print_addend(Printer *printer, AffineExpr addend, const AffineOperandWriter *writer) {
  int64_t factor = constant_factor(addend);
  bool is_negative_constant = addend->kind == AFFINE_CONSTANT && addend->number < 0;
  print_text(printer, factor < 0 || is_negative_constant ? " - " : " + ");
  if (is_negative_constant) {
    print_negation(printer, addend->number);
  } else if (factor >= 0) {
    print_affine_expr(printer, addend, writer);
  } else if (factor == -1 && affine_left(addend)->kind != AFFINE_ADD) {
    print_affine_expr(printer, affine_left(addend), writer);
  } else {
    print_operand(printer, affine_left(addend), writer);
    if (factor == -1) return;
    print_text(printer, " * ");
    print_negation(printer, factor);
  }
}

void print_affine_expr(Printer *printer, AffineExpr expr, const AffineOperandWriter *writer) {
  static const char *const operators[] = {" * ", " mod ", " floordiv ", " ceildiv "};
  if (!affine_is_binary(expr)) {
    print_leaf(printer, expr, writer);
  } else if (expr->kind == AFFINE_ADD) {
    print_affine_expr(printer, affine_left(expr), writer);
    print_addend(printer, affine_right(expr), writer);
  } else if (constant_factor(expr) == -1) {
    print_char(printer, '-');
    print_operand(printer, affine_left(expr), writer);
  } else {
    print_operand(printer, affine_left(expr), writer);
    print_text(printer, operators[expr->kind - AFFINE_MUL]);
    print_operand(printer, affine_right(expr), writer);
  }
}

static void print_declarations(Printer *printer, const char *brackets, char letter, uint32_t count) {
  print_char(printer, brackets[0]);
  for (uint32_t i = 0; i < count; i++) {
    print_comma_unless_first(printer, i);
    print_char(printer, letter);
    print_int64(printer, i);
  }
  print_char(printer, brackets[1]);
}

void print_bare_affine(Printer *printer, Attr map_or_set) {
  bool is_set = map_or_set->kind == ATTR_INTEGER_SET;
  const bool *is_equality = map_or_set->data;
  print_declarations(printer, "()", 'd', affine_dimension_count(map_or_set));
  if (affine_symbol_count(map_or_set)) print_declarations(printer, "[]", 's', affine_symbol_count(map_or_set));
  print_text(printer, is_set ? " : (" : " -> (");
  for (uint32_t i = 0; i < map_or_set->count; i++) {
    print_comma_unless_first(printer, i);
    print_affine_expr(printer, map_or_set->children[i], NULL);
    if (is_set) print_text(printer, is_equality[i] ? " == 0" : " >= 0");
  }
  print_char(printer, ')');
}

void print_affine_attribute(Printer *printer, Attr map_or_set) {
  print_text(printer, map_or_set->kind == ATTR_INTEGER_SET ? "affine_set<" : "affine_map<");
  print_bare_affine(printer, map_or_set);
  print_char(printer, '>');
}
