// Comparing and hashing slices, and the edit distance behind suggestions.
#include "support/slice.h"
#define XXH_INLINE_ALL // one function of many, where the archive gives all or none
#include <xxhash.h>

enum { LONGEST_SUGGESTED = 96 };

int slice_compare(Slice a, Slice b) {
  size_t shared = a.size < b.size ? a.size : b.size;
  int order = shared ? memcmp(a.data, b.data, shared) : 0;
  return order ? order : (a.size > b.size) - (a.size < b.size);
}

uint64_t slice_hash(Slice slice) { return XXH3_64bits(slice.data, slice.size); }

static size_t least(size_t a, size_t b) { return a < b ? a : b; }

// Insertions, deletions, changes and swaps of neighbours, each costing one.
static size_t edit_distance(Slice a, Slice b) {
  size_t rows[3][LONGEST_SUGGESTED + 1] = {{0}};
  for (size_t j = 0; j <= b.size; j++) rows[0][j] = j;
  for (size_t i = 1; i <= a.size; i++) {
    size_t *row = rows[i % 3];
    const size_t *above = rows[(i + 2) % 3];
    row[0] = i;
    for (size_t j = 1; j <= b.size; j++) {
      row[j] = least(least(above[j], row[j - 1]) + 1, above[j - 1] + (a.data[i - 1] != b.data[j - 1]));
      if (i > 1 && j > 1 && a.data[i - 1] == b.data[j - 2] && a.data[i - 2] == b.data[j - 1])
        row[j] = least(row[j], rows[(i + 1) % 3][j - 2] + 1);
    }
  }
  return rows[a.size % 3][b.size];
}

void suggestion_offer(Suggestion *suggestion, Slice known) {
  if (suggestion->typed.size > LONGEST_SUGGESTED || known.size > LONGEST_SUGGESTED) return;
  size_t distance = edit_distance(suggestion->typed, known);
  if (distance > (suggestion->typed.size + 2) / 3) return;
  if (suggestion->nearest.size && distance >= suggestion->distance) return;
  suggestion->nearest = known;
  suggestion->distance = distance;
}

void fail_unknown(Position position, const char *what, const Suggestion *suggestion) {
  Slice typed = suggestion->typed, nearest = suggestion->nearest;
  if (nearest.size)
    fail_at(position, "unknown %s '%.*s'; did you mean '%.*s'?", what, SLICE_ARGS(typed), SLICE_ARGS(nearest));
  if (suggestion->choices)
    fail_at(position, "unknown %s '%.*s'; expected %s", what, SLICE_ARGS(typed), suggestion->choices);
  fail_at(position, "unknown %s '%.*s'", what, SLICE_ARGS(typed));
}
