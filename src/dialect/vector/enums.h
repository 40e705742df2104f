// The values of the vector dialect's enums, for code that gives its ops a meaning.
#pragma once

// `kind`: how a reduction combines two lanes.
typedef enum {
  COMBINE_ADD,
  COMBINE_MUL,
  COMBINE_MINUI,
  COMBINE_MINSI,
  COMBINE_MAXUI,
  COMBINE_MAXSI,
  COMBINE_AND,
  COMBINE_OR,
  COMBINE_XOR,
  COMBINE_MINNUMF, // this and the rest take only floats
  COMBINE_MAXNUMF,
  COMBINE_MINIMUMF,
  COMBINE_MAXIMUMF,
} CombiningKind;

typedef enum { ITERATOR_PARALLEL, ITERATOR_REDUCTION } IteratorType;

typedef enum {
  PUNCTUATION_NONE,
  PUNCTUATION_NEWLINE,
  PUNCTUATION_COMMA,
  PUNCTUATION_OPEN,
  PUNCTUATION_CLOSE,
} Punctuation;

// As a position of extract, insert or shuffle, this gives poison.
enum { POISON_POSITION = -1 };
