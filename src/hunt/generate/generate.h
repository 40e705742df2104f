// Writes small, valid, mostly defined functions, aimed where rewrites break. A function's text depends only on the
// options and its number.
#pragma once
#include "ir/context.h"

typedef struct {
  uint64_t seed;
  // Lists with commas between their items; NULL for all. Dialects are those of `pleat hunt --dialects`.
  // Types are lane types such as i1 or f8E4M3FN, or the classes `integer`, `float` and `vector`.
  const char *dialects, *types;
  bool newer; // also the ops, flags and types that MLIR 22 cannot read
} GeneratorOptions;

// Threads may share it.
typedef struct Generator Generator;

// Fails at an unknown dialect or type, suggesting the nearest, or if the lists leave nothing to write.
const Generator *generator_new(Arena *arena, Context *context, const GeneratorOptions *options);
// Appends `func.func @f<number>(...) {...}` and a newline, and then its private symbols (programs/programs.h).
void generate_function(const Generator *generator, Arena *scratch, uint64_t number, Buffer *out);
