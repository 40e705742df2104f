// Integers of any width. A value is integer_words(width) little-endian words, zero above its width; every function
// here expects that and keeps it. Width 0 has one word and one value, 0. Only GMP allocates.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { INTEGER_MAX_BITS = 16777215 }; // the widest MLIR integer type

static inline size_t integer_words(uint32_t width) { return width <= 64 ? 1 : ((size_t)width + 63) / 64; }

// The low `width` bits set, for a width of 0 to 64.
static inline uint64_t word_mask(uint32_t width) { return width >= 64 ? UINT64_MAX : ((uint64_t)1 << width) - 1; }

// The signed value of a word of 1 to 64 bits.
static inline int64_t word_signed(uint64_t word, uint32_t width) {
  uint32_t spare = (64 - width) & 63;
  return (int64_t)(word << spare) >> spare;
}

static inline bool integer_bit(const uint64_t *a, uint32_t index) { return (a[index / 64] >> (index % 64)) & 1; }
static inline bool integer_is_negative(const uint64_t *a, uint32_t width) { return width && integer_bit(a, width - 1); }

bool integer_is_zero(const uint64_t *a, uint32_t width);
bool integer_is_one(const uint64_t *a, uint32_t width);
bool integer_is_all_ones(const uint64_t *a, uint32_t width);
bool integer_is_signed_min(const uint64_t *a, uint32_t width);
bool integer_is_signed_max(const uint64_t *a, uint32_t width);
bool integer_is_power_of_two(const uint64_t *a, uint32_t width); // read as unsigned

uint32_t integer_active_bits(const uint64_t *a, uint32_t width);    // the least width that holds the unsigned value
uint32_t integer_trailing_zeros(const uint64_t *a, uint32_t width); // `width` for 0
uint32_t integer_count_ones(const uint64_t *a, uint32_t width);

// The value is extended or cut to the width.
void integer_set_int64(uint64_t *result, uint32_t width, int64_t value);
void integer_set_uint64(uint64_t *result, uint32_t width, uint64_t value);
void integer_set_signed_min(uint64_t *result, uint32_t width);
void integer_set_signed_max(uint64_t *result, uint32_t width);

// Extends or truncates `a`. `result` may be `a`.
void integer_resize(uint64_t *result, uint32_t result_width, const uint64_t *a, uint32_t width, bool is_signed);
// Replaces `a` by -a, wrapped.
void integer_negate(uint64_t *a, uint32_t width);

// -1, 0 or 1 as a is below, equal to or above b.
int integer_compare(const uint64_t *a, const uint64_t *b, uint32_t width, bool is_signed);

// Return false, and leave `*value` alone, if the value does not fit. The second reads `a` as unsigned.
bool integer_to_int64(const uint64_t *a, uint32_t width, bool is_signed, int64_t *value);
bool integer_to_uint64(const uint64_t *a, uint32_t width, uint64_t *value);

// Read a run of digits with no sign or prefix; it need not end in a NUL. They return false, with `result` unspecified,
// if the run is empty, holds another character, or is 2^width or more.
bool integer_from_decimal(uint64_t *result, uint32_t width, const char *digits, size_t length);
bool integer_from_hex(uint64_t *result, uint32_t width, const char *digits, size_t length);

// The room that printing needs. No NUL is promised, and all of the room may be used as scratch.
enum { WORD_TEXT_MAX = 24 };
static inline size_t integer_text_max(uint32_t width) { return width <= 64 ? WORD_TEXT_MAX : (size_t)width / 3 + 4; }

// These write decimal digits, after a minus if the value is negative, and return the length.
size_t uint64_to_decimal(uint64_t value, char *out);
size_t int64_to_decimal(int64_t value, char *out);
size_t integer_to_decimal(const uint64_t *a, uint32_t width, bool is_signed, char *out);
