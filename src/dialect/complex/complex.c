// The complex dialect. A complex constant is an array of two floats, the real part first.
#include "dialect/common/rows.h"

// #complex.number<:f32 1.0, 2.0>. type: the complex type; children: the two parts.

static const Term *parse_number(Parser *parser, const TermClass *term_class) {
  expect_char(parser, '<');
  expect_char(parser, ':');
  Position type_at = parser_position(parser);
  Type element = parse_type(parser);
  if (element->kind != TYPE_FLOAT) fail_at(type_at, "the parts of a complex number need a float type");
  Attr parts[2];
  for (size_t i = 0; i < COUNT_OF(parts); i++) {
    if (i) expect_char(parser, ',');
    Position part_at = parser_position(parser);
    parts[i] = parse_attribute(parser, element);
    if (parts[i]->kind != ATTR_FLOAT || parts[i]->type != element) fail_at(part_at, "expected a float");
  }
  expect_char(parser, '>');
  return term_intern(parser->context, &(Term){.kind = ATTR_DIALECT,
                                              .term_class = term_class,
                                              .type = type_complex(parser->context, element),
                                              .children = parts,
                                              .count = COUNT_OF(parts)});
}

static void print_number(Printer *printer, const Term *number) {
  print_text(printer, "<:");
  print_type(printer, number->type->type);
  print_char(printer, ' ');
  print_attribute(printer, number->children[0], TYPE_ELIDED);
  print_text(printer, ", ");
  print_attribute(printer, number->children[1], TYPE_ELIDED);
  print_char(printer, '>');
}

static const TermClass *const term_classes[] = {
    &(const TermClass){.name = "complex.number", .parse = parse_number, .print = print_number},
    NULL,
};

static bool is_complex_constant(Attr value, Type type) {
  if (type->kind != TYPE_COMPLEX || value->kind != ATTR_ARRAY || value->count != 2) return false;
  for (uint32_t i = 0; i < value->count; i++) {
    Attr part = value->children[i];
    if ((part->kind != ATTR_FLOAT && part->kind != ATTR_INTEGER) || part->type != type->type) return false;
  }
  return true;
}

OpKind complex_constant_kind(Attr value, Type type) {
  return is_complex_constant(value, type) ? OP_COMPLEX_CONSTANT : arith_constant_kind(value, type);
}

static void verify_constant(Verifier *verifier, const Body *body, Op op) {
  Type type = value_type(body, op);
  REQUIRE(verifier, is_complex_constant(value_constant(body, op), type), "needs two numbers of type %s as its value",
          verify_text(verifier, type->type));
}

static void name_constant(Printer *printer, const Body *body, Op op, uint32_t index, Buffer *name) {
  (void)printer, (void)body, (void)op, (void)index;
  put_text(name, "cst");
}

static uint32_t total_width(Type type) {
  return type->kind == TYPE_COMPLEX ? 2 * type->type->lane.width : type->lane.width;
}

static void verify_bitcast(Verifier *verifier, const Body *body, Op op) {
  Type from = op_operand_type(body, op, 0), to = value_type(body, op);
  if (from == to) return;
  REQUIRE(verifier, (from->kind == TYPE_COMPLEX) != (to->kind == TYPE_COMPLEX),
          "must have a complex type on exactly one side");
  REQUIRE(verifier, total_width(from) == total_width(to), "cannot cast %u bits to %u", total_width(from),
          total_width(to));
}

// Not poison, and not unknown.
static bool has_parts(Attr operand) { return operand && operand->kind == ATTR_ARRAY; }

static bool evaluate_part(Context *context, const Body *body, Op op, const Attr *operands, Attr *results) {
  (void)context;
  if (!has_parts(operands[0])) return false;
  results[0] = operands[0]->children[op_kind(body, op) == OP_COMPLEX_IM];
  return true;
}

static FloatClass classify_part(Attr number, uint32_t index) {
  LaneType lane = number->children[index]->type->lane;
  return float_classify(lane.format, lane_float_bits(number->children[index]->data, lane.width));
}

static bool is_nonzero_constant(Attr operand) {
  return has_parts(operand) && (classify_part(operand, 0) != FLOAT_ZERO || classify_part(operand, 1) != FLOAT_ZERO);
}

// A NaN in the dividend spreads to both parts, unless its other part makes an infinity: by being one, or over zero.
static bool evaluate_division(Context *context, const Body *body, Op op, const Attr *operands, Attr *results) {
  Attr dividend = operands[0];
  if (!has_parts(dividend)) return false;
  uint32_t nan = classify_part(dividend, 0) == FLOAT_NAN ? 0 : 1;
  if (classify_part(dividend, nan) != FLOAT_NAN) return false;
  FloatClass other = classify_part(dividend, 1 - nan);
  bool spreads = other == FLOAT_NAN || (other != FLOAT_INFINITE && is_nonzero_constant(operands[1]));
  if (!spreads && !(op_flags(body, op) & FLAG_NNAN)) return false;
  results[0] = attr_array(context, (const Attr[]){dividend->children[nan], dividend->children[nan]}, 2);
  return true;
}

static const OpRow rows[] = {
#include "dialect/complex/ops.def"
};

const Dialect complex_dialect = {
    .name = "complex",
    .rows = rows,
    .row_count = COUNT_OF(rows),
    .complete = true,
    .term_classes = term_classes,
    .constant_kind = complex_constant_kind,
};
