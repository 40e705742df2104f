// usage: pleat-generate COUNT DIALECTS TYPES
//        pleat-generate patterns
// Prints the first functions that `pleat hunt` would try with those lists, with a split marker between each two; or
// what they are meant to set off: each C pattern of --canonicalize, after the name of its dialect.
#include "hunt/generate/generate.h"
#include "dialect/dialects.h"
#include "rewrite/pattern.h"
#include <err.h>
#include <stdio.h>
#include <stdlib.h>

static void print_functions(Arena *arena, void *argument) {
  char **argv = argument;
  Context *context = context_new(all_dialects);
  const Generator *generator =
      generator_new(arena, context, &(GeneratorOptions){.dialects = argv[2], .types = argv[3]});
  uint64_t count = strtoull(argv[1], NULL, 10);
  Buffer text = {0};
  for (uint64_t number = 0; number < count; number++) {
    if (number) put_text(&text, "// -----\n");
    generate_function(generator, arena, number, &text);
  }
  if (fputs(buffer_text(&text), stdout) == EOF) err(1, "cannot write");
  buffer_free(&text);
  context_free(context);
}

static void print_patterns(void) {
  for (const Dialect *const *dialect = all_dialects; *dialect; dialect++)
    for (const Pattern *const *table = (*dialect)->patterns; table && *table; table++)
      for (const Pattern *pattern = *table; pattern->name; pattern++)
        printf("%s %s\n", (*dialect)->name, pattern->name);
}

static void run(void *argv) { with_scratch(print_functions, argv); }

int main(int argc, char **argv) {
  if (argc == 2 && !strcmp(argv[1], "patterns")) {
    print_patterns();
    return 0;
  }
  if (argc != 4) errx(1, "usage: pleat-generate COUNT DIALECTS TYPES, or pleat-generate patterns");
  Failure failure;
  if (!attempt(run, argv, &failure)) errx(1, "%s", failure.message);
  return 0;
}
