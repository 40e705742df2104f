// Fuzzes the parser, and the printer and passes behind it. Text is refused cleanly, or else it survives printing in
// both forms, and stays valid and printable under passes that a hash of the text picks.
#include "harness.h"
#include <stdio.h>
#include <string.h>
#define XXH_INLINE_ALL
#include <xxhash.h>

enum { PASSES_IN_A_RUN = 4, OPTIONS_SIZE = 1024 };

// A number below `count`, which is taken out of `choices`.
static size_t choose(uint64_t *choices, size_t count) {
  size_t choice = (size_t)(*choices % count);
  *choices /= count;
  return choice;
}

static size_t pass_count(void) {
  size_t count = 1;
  while (pleat_pass_name(count, 0)) count++;
  return count;
}

// Turns some of a pass's true-or-false options from their defaults.
static void choose_options(uint64_t *choices, size_t pass, char options[OPTIONS_SIZE]) {
  const char *name, *usual, *help;
  options[0] = '\0';
  for (size_t i = 0; (name = pleat_pass_option(pass, i, &usual, &help)); i++) {
    const char *other = strcmp(usual, "true") == 0 ? "false" : strcmp(usual, "false") == 0 ? "true" : NULL;
    size_t used = strlen(options);
    if (other && choose(choices, 2)) (void)snprintf(options + used, OPTIONS_SIZE - used, "%s=%s ", name, other);
  }
}

// Returns false if the pass refused the module, which can then only be freed.
static bool run_a_pass(pleat_context *context, pleat_module *module, uint64_t *choices) {
  size_t pass = choose(choices, pass_count());
  const char *name = pleat_pass_name(pass, 0);
  char options[OPTIONS_SIZE], promise[2 * OPTIONS_SIZE];
  choose_options(choices, pass, options);
  pleat_pipeline *pipeline;
  require(pleat_pipeline_new(context, &pipeline), "a pipeline can be made");
  require(pleat_pipeline_add_pass(pipeline, name, options), "a pass takes its own options");
  bool done = !refused(pleat_pipeline_run(pipeline, module));
  pleat_pipeline_free(pipeline);
  (void)snprintf(promise, sizeof promise, "%s{%s} keeps a module valid", name, options);
  if (done) require(pleat_module_verify(module), promise);
  return done;
}

static void exercise(pleat_context *context, pleat_module *module, uint64_t choices) {
  uint32_t flags = choose(&choices, 4) ? 0 : PLEAT_PRINT_LOCATIONS;
  if (!choose(&choices, 4)) flags |= PLEAT_PRINT_LOCAL_SCOPE;
  require_round_trip(context, module, flags);
  require_round_trip(context, module, flags | PLEAT_PRINT_GENERIC);
  for (int i = 0; i < PASSES_IN_A_RUN; i++)
    if (!run_a_pass(context, module, &choices)) return;
  require_round_trip(context, module, flags);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  pleat_context *context = open_context();
  pleat_source *source = source_new("input.mlir", data, size);
  pleat_module *module;
  if (!refused(pleat_module_parse(context, source, &module))) exercise(context, module, XXH3_64bits(data, size));
  pleat_module_free(module);
  pleat_source_free(source);
  pleat_context_free(context);
  return 0;
}
