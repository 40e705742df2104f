// The inside of a RuleSet, for the matcher.
#pragma once
#include "rule/book.h"
#include "rule/set.h"

// A book in force.
typedef struct LoadedBook {
  RuleBook book;
  bool *disabled; // by rule; NULL while none is
  struct LoadedBook *next;
} LoadedBook;

struct RuleSet {
  Context *context;
  Arena arena;
  LoadedBook *first; // in order of priority; the last is `builtin`
  LoadedBook builtin;
  VEC(const char *) declared;
  NameTable disabled_names;
};
