// Number literals. One is scanned before its type is known, and given a value afterwards.
#pragma once
#include "text/parse/scanner.h"

typedef enum { NUMBER_DECIMAL, NUMBER_HEX, NUMBER_FLOAT } NumberForm;

typedef struct {
  Slice digits; // without the sign or `0x`
  Position position;
  NumberForm form;
  bool negative;
} NumberLiteral;

static inline bool at_number(const Parser *parser) { return at_char(parser, '-') || char_is(*parser->at, CHAR_DIGIT); }
NumberLiteral scan_number(Parser *parser);

// False if the literal is a float, or its magnitude needs more than `width` bits.
bool literal_magnitude(const NumberLiteral *literal, uint32_t width, uint64_t *words);
// The literal as a value of an integer, index or float type. Fails if it is not one.
void literal_value(const NumberLiteral *literal, Type type, uint64_t *words);
