// Floats as text: MLIR's printed form, the shortest decimal, and decimal literals. Nothing here reads the locale.
#pragma once

#include "number/float/softfloat.h"

// The room that a printing function needs. It writes no NUL, and may use all of the room as scratch.
enum { FLOAT_TEXT_MAX = 64 };

// Writes the value as MLIR prints a float attribute, without its type, and returns the length. The text is a decimal
// that reads back, or else the bit pattern; only then is out[1] an 'x'.
size_t float_print(const FloatFormat *format, FloatBits a, char out[FLOAT_TEXT_MAX]);

// Writes the shortest decimal that reads back (`0.1`, `2.0`, `1.0e+30`), or `inf`, `-inf` or `nan`; returns the length.
size_t float_print_shortest(const FloatFormat *format, FloatBits a, char out[FLOAT_TEXT_MAX]);

// Reads [+-] digits [. digits] [(e|E) [+-] digits], with a digit on at least one side of the point, and rounds it once
// to nearest-even. Returns false unless that is the whole text. A value out of range converts as in softfloat.h and
// sets `*status` likewise.
bool float_parse(const FloatFormat *format, const char *text, size_t length, FloatBits *result, unsigned *status);
