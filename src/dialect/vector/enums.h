// The values of the vector dialect's enums, for code that gives its ops a meaning.
#pragma once
#include "dialect/common/atomic_kind.h"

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

static inline AtomicKind atomic_kind_of(CombiningKind kind, LaneType type) {
  static const AtomicKind kinds[] = {
      [COMBINE_ADD] = RMW_ADDI,          [COMBINE_MUL] = RMW_MULI,        [COMBINE_MINUI] = RMW_MINU,
      [COMBINE_MINSI] = RMW_MINS,        [COMBINE_MAXUI] = RMW_MAXU,      [COMBINE_MAXSI] = RMW_MAXS,
      [COMBINE_AND] = RMW_ANDI,          [COMBINE_OR] = RMW_ORI,          [COMBINE_XOR] = RMW_XORI,
      [COMBINE_MINNUMF] = RMW_MINNUMF,   [COMBINE_MAXNUMF] = RMW_MAXNUMF, [COMBINE_MINIMUMF] = RMW_MINIMUMF,
      [COMBINE_MAXIMUMF] = RMW_MAXIMUMF,
  };
  if (type.format && kind == COMBINE_ADD) return RMW_ADDF;
  return type.format && kind == COMBINE_MUL ? RMW_MULF : kinds[kind];
}
