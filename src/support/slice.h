// A run of bytes that somebody else owns, and the search for a name that was mistyped.
#pragma once
#include "support/failure.h"
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

typedef struct {
  const char *data;
  size_t size;
} Slice;

#define SLICE(literal) ((Slice){literal, sizeof(literal) - 1})
// The arguments of "%.*s".
#define SLICE_ARGS(slice) (int)((slice).size < 400 ? (slice).size : 400), (slice).data

static inline Slice slice_of(const char *text) { return (Slice){text, strlen(text)}; }
static inline bool slice_equal(Slice a, Slice b) {
  return a.size == b.size && (a.size == 0 || memcmp(a.data, b.data, a.size) == 0);
}
static inline bool slice_is(Slice slice, const char *text) { return slice_equal(slice, slice_of(text)); }
static inline bool slice_starts_with(Slice slice, Slice prefix) {
  return slice.size >= prefix.size && slice_equal((Slice){slice.data, prefix.size}, prefix);
}
// Eight bytes as a number, the first one lowest.
static inline uint64_t load_little_endian(const char *bytes) {
  uint64_t word;
  memcpy(&word, bytes, sizeof word);
  return __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ ? __builtin_bswap64(word) : word;
}
// Orders by bytes, a prefix first.
int slice_compare(Slice a, Slice b);
uint64_t slice_hash(Slice slice);

// Start with `{.typed = name}`, offer every known name, then read `nearest`: empty if none is close.
typedef struct {
  Slice typed, nearest;
  size_t distance;
  const char *choices; // optional: what fail_unknown says is expected, if nothing is close
} Suggestion;

void suggestion_offer(Suggestion *suggestion, Slice known);
// Says that the typed name is no known `what`, and suggests the nearest.
_Noreturn void fail_unknown(Position position, const char *what, const Suggestion *suggestion);
