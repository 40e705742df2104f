// The functions of a module, and finding the one to run.
#pragma once
#include "exec/program.h"

typedef struct {
  OpRef op;
  // As a reference from the top: "@f" or "@inner::@f". Where modules without names make two alike, the second ends in
  // "#2", and so on.
  const char *name;
} NamedFunction;
typedef VEC(NamedFunction) NamedFunctions;

// In the order of the text, with those that have no body.
NamedFunctions module_functions(Arena *arena, const Module *module);
// The same, with every other symbol but the symbol tables.
NamedFunctions module_symbols(Arena *arena, const Module *module);

// The function with this full name, or else the first whose own name it is; the first `@` is optional. Without a name,
// `main` or the only function that has a body. Fails if there is none.
OpRef find_entry(Arena *scratch, const Module *module, const char *name);
