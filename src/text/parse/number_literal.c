// Scans number literals, and checks them against a type. A signless integer takes both the signed and the unsigned
// range; a float takes a decimal with a point, rounded once, or its bit pattern in hex.
#include "text/parse/number_literal.h"
#include "number/float/text.h"

static const char *skip_class(const char *at, uint8_t classes) {
  while (char_is(*at, classes)) at++;
  return at;
}

static const char *skip_exponent(const char *at) {
  if (*at != 'e' && *at != 'E') return at;
  const char *digits = at[1] == '+' || at[1] == '-' ? at + 2 : at + 1;
  return char_is(*digits, CHAR_DIGIT) ? skip_class(digits, CHAR_DIGIT) : at;
}

NumberLiteral scan_number(Parser *parser) {
  NumberLiteral literal = {.negative = accept_char(parser, '-')};
  const char *start = parser->at;
  if (!char_is(*start, CHAR_DIGIT)) parse_expected(parser, "a number");
  literal.position = parser_position(parser);
  const char *end = skip_class(start, CHAR_DIGIT);
  if (start[0] == '0' && start[1] == 'x' && char_is(start[2], CHAR_HEX)) {
    literal.form = NUMBER_HEX;
    start += 2;
    end = skip_class(start, CHAR_HEX);
  } else if (*end == '.') {
    literal.form = NUMBER_FLOAT;
    end = skip_exponent(skip_class(end + 1, CHAR_DIGIT));
  }
  literal.digits = (Slice){start, (size_t)(end - start)};
  advance_to(parser, end);
  return literal;
}

bool literal_magnitude(const NumberLiteral *literal, uint32_t width, uint64_t *words) {
  Slice digits = literal->digits;
  if (literal->form == NUMBER_HEX) return integer_from_hex(words, width, digits.data, digits.size);
  return integer_from_decimal(words, width, digits.data, digits.size);
}

static void float_value(const NumberLiteral *literal, const FloatFormat *format, uint64_t *words) {
  if (literal->form == NUMBER_HEX) {
    if (literal->negative) fail_at(literal->position, "a float's bit pattern takes no minus sign");
    if (!literal_magnitude(literal, format->width, words))
      fail_at(literal->position, "this bit pattern is wider than %s", format->name);
    return;
  }
  FloatBits bits = 0;
  unsigned status = 0;
  if (literal->form != NUMBER_FLOAT || !float_parse(format, literal->digits.data, literal->digits.size, &bits, &status))
    fail_at(literal->position, "a literal of type %s needs a decimal point, as in '%.*s.0'", format->name,
            SLICE_ARGS(literal->digits));
  lane_set_float_bits(words, format->width, literal->negative ? float_neg(format, bits, &status) : bits);
}

static bool integer_value(const NumberLiteral *literal, Type type, uint64_t *words) {
  uint32_t width = type->lane.width;
  if (!literal_magnitude(literal, width, words)) return false;
  if (literal->negative) {
    integer_negate(words, width);
    return integer_is_negative(words, width);
  }
  bool is_signed = type->kind == TYPE_INDEX || integer_signedness(type) == SIGNED;
  return !is_signed || !integer_is_negative(words, width);
}

void literal_value(const NumberLiteral *literal, Type type, uint64_t *words) {
  if (type->kind == TYPE_FLOAT) {
    float_value(literal, type->lane.format, words);
  } else if (literal->form == NUMBER_FLOAT) {
    fail_at(literal->position, "a literal with a decimal point needs a float type");
  } else if (!integer_value(literal, type, words)) {
    fail_at(literal->position, "%s%s%.*s is out of range for its %u-bit type", literal->negative ? "-" : "",
            literal->form == NUMBER_HEX ? "0x" : "", SLICE_ARGS(literal->digits), type->lane.width);
  }
}
