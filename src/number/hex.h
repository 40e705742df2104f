// Bytes as hex digits, high digit first, at memory speed: the text form of large dense constants.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// The value of a digit in either case, or -1.
static inline int hex_digit_value(char c) {
  if (c >= '0' && c <= '9') return c - '0';
  int lower = c | 0x20;
  return lower >= 'a' && lower <= 'f' ? lower - 'a' + 10 : -1;
}

// Writes 2 * count upper-case digits and no NUL.
void hex_encode(char *text, const uint8_t *bytes, size_t count);

// Reads 2 * count digits in either case. Returns whether all were digits; if not, `bytes` is unspecified.
bool hex_decode(uint8_t *bytes, const char *text, size_t count);
