// The inside of a RuleSet, for the matcher.
#pragma once
#include "rule/book.h"
#include "rule/set.h"

// A book in force.
typedef struct Shelf {
  RuleBook book;
  bool *disabled; // by rule; NULL while none is
  struct Shelf *next;
} Shelf;

struct RuleSet {
  Context *context;
  Arena arena;
  Shelf *first; // in order of priority; the last is `builtin`
  Shelf builtin;
  VEC(const char *) declared;
  NameTable disabled_names;
};
