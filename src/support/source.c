// Turning positions into lines and columns, and writing diagnostics. Columns count bytes, as MLIR's do.
#include "support/source.h"
#include "support/memory.h"

enum { QUOTED_AROUND = 120 }; // bytes of a long line shown on each side of the caret

// The start of the line after the one that `at` is on; NULL if that line does not end before `end`.
static const char *next_line(const char *at, const char *end) {
  const char *newline = memchr(at, '\n', (size_t)(end - at));
  return newline ? newline + 1 : NULL;
}

static Position mark_size(const Source *source) {
  return slice_starts_with((Slice){source->text, source->size}, SLICE("\xEF\xBB\xBF")) ? 3 : 0;
}

LineAndColumn source_locate(const Source *source, Position position) {
  Position mark = mark_size(source);
  LineAndColumn place = {.line = source->lines_before + 1, .line_start = position < mark ? 0 : mark};
  for (const char *at = source->text; (at = next_line(at, source->text + position));) {
    place.line++;
    place.line_start = (Position)(at - source->text);
  }
  place.column = position - place.line_start + 1;
  return place;
}

LineIndex line_index_of(const Source *source) {
  const char *end = source->text + source->size;
  LineIndex index = {.count = 1, .lines_before = source->lines_before};
  for (const char *at = source->text; (at = next_line(at, end));) index.count++;
  index.line_starts = memory_zeroed(index.count * sizeof(Position));
  Position *start = index.line_starts;
  *start = mark_size(source);
  for (const char *at = source->text; (at = next_line(at, end));) *++start = (Position)(at - source->text);
  return index;
}

LineAndColumn line_index_locate(const LineIndex *index, Position position) {
  uint32_t low = 0;
  for (uint32_t high = index->count; high - low > 1;) {
    uint32_t middle = low + (high - low) / 2;
    *(index->line_starts[middle] <= position ? &low : &high) = middle;
  }
  Position start = index->line_starts[low] <= position ? index->line_starts[low] : 0;
  return (LineAndColumn){index->lines_before + low + 1, position - start + 1, start};
}

Position source_start(const Source *source) {
  if (source->size >= NO_POSITION) fail_at(NO_POSITION, "the input is over the limit of 4 GiB");
  Slice text = {source->text, source->size};
  if (slice_starts_with(text, SLICE("\xFF\xFE")) || slice_starts_with(text, SLICE("\xFE\xFF")))
    fail_at(0, "the file is encoded in UTF-16; save it as UTF-8");
  return mark_size(source);
}

static bool continues_character(char c) { return ((unsigned char)c & 0xC0) == 0x80; }

static void put_quoted_line(Buffer *out, const Source *source, Position line_start, Position position) {
  const char *caret = source->text + position;
  const char *start = position - line_start > QUOTED_AROUND ? caret - QUOTED_AROUND : source->text + line_start;
  while (start < caret && continues_character(*start)) start++;
  const char *end = caret;
  while (end < source->text + source->size && *end != '\n' && *end != '\r' && end - caret < QUOTED_AROUND) end++;
  while (end > caret && continues_character(*end)) end--;
  for (const char *at = start; at < end; at++) {
    if ((unsigned char)*at < ' ' && *at != '\t')
      put_char(out, '?'); // a control code must not reach the terminal
    else
      put_char(out, *at);
  }
  put_char(out, '\n');
  for (const char *at = start; at < caret; at++)
    if (!continues_character(*at)) put_char(out, *at == '\t' ? '\t' : ' ');
  put_text(out, "^\n");
}

void put_diagnostic(Buffer *out, const Source *source, Position position, const char *severity, const char *message) {
  if (position == NO_POSITION || position > source->size) {
    put_format(out, "%s: %s: %s\n", source->name, severity, message);
    return;
  }
  LineAndColumn place = source_locate(source, position);
  put_format(out, "%s:%u:%u: %s: %s\n", source->name, place.line, place.column, severity, message);
  put_quoted_line(out, source, place.line_start, position);
}
