// Classes of characters that, unlike those of <ctype.h>, do not depend on the host's locale.
#pragma once
#include <stdbool.h>

static inline bool ascii_is_digit(char c) { return c >= '0' && c <= '9'; }
static inline bool ascii_is_letter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
static inline bool ascii_is_alphanumeric(char c) { return ascii_is_digit(c) || ascii_is_letter(c); }
