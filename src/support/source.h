// A named text, and the diagnostics that point into it. A position past the end of the text stands for a place in some
// other file, such as the one that an op was built from.
#pragma once
#include "support/buffer.h"

// Readers scan without checking the size, so this many zero bytes follow the text.
enum { SOURCE_PADDING = 32 };

typedef struct {
  const char *file;
  uint32_t line, column; // from 1; 0 if they are not known
  Position line_start;
} LineAndColumn;

typedef struct {
  const char *name;
  const char *text;
  size_t size;
  uint32_t lines_before;        // in the same file, when the text is one part of it
  VEC(LineAndColumn) elsewhere; // what the positions past the text stand for
} Source;

// A position that stands for `place`, whose file name outlives the source.
Position source_add_place(Source *source, Arena *arena, LineAndColumn place);

// Any position will do, NO_POSITION included. Takes time in step with the position. To look up many, use a LineIndex.
LineAndColumn source_locate(const Source *source, Position position);

typedef struct {
  const Source *source;
  Position *line_starts; // release with free()
  uint32_t count;
} LineIndex;

LineIndex line_index_of(const Source *source);
LineAndColumn line_index_locate(const LineIndex *index, Position position);

// Where reading starts: past a UTF-8 byte-order mark. Fails if the text is UTF-16 or over 4 GiB.
Position source_start(const Source *source);

// "NAME:LINE:COLUMN", or the name alone.
void put_place(Buffer *out, LineAndColumn place);
// "NAME:LINE:COLUMN: SEVERITY: MESSAGE", the line and a caret, as far as they are known. With NO_POSITION, "NAME:
// SEVERITY: MESSAGE".
void put_diagnostic(Buffer *out, const Source *source, Position position, const char *severity, const char *message);
