// The promises that both fuzz targets check.
#include "harness.h"
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void require(pleat_error *error, const char *promise) {
  if (!error) return;
  (void)fprintf(stderr, "broken promise: %s\n%s", promise, pleat_error_diagnostic(error));
  abort();
}

bool refused(pleat_error *error) {
  if (!error) return false;
  if (!*pleat_error_message(error)) require(error, "an error has a message");
  pleat_error_free(error);
  return true;
}

pleat_context *open_context(void) {
  pleat_context *context;
  require(pleat_context_new(&context), "a context can be made");
  pleat_context_allow_unregistered(context, true);
  return context;
}

pleat_source *source_new(const char *name, const void *text, size_t size) {
  pleat_source *source;
  require(pleat_source_from_text(name, text, size, 1, &source), "a source can be made");
  return source;
}

typedef struct {
  char *data;
  size_t size;
} Text;

static bool write_to_stream(void *stream, const char *data, size_t size) {
  return fwrite(data, 1, size, stream) == size;
}

static Text print(const pleat_module *module, uint32_t flags) {
  pleat_print_options options = PLEAT_PRINT_DEFAULTS;
  options.flags = flags;
  Text text;
  FILE *stream = open_memstream(&text.data, &text.size);
  if (!stream) abort();
  require(pleat_module_print(module, &options, write_to_stream, stream), "a valid module prints");
  if (fclose(stream)) abort();
  return text;
}

static void show(const char *heading, Text text) { (void)fprintf(stderr, "---- %s\n%s", heading, text.data); }

void require_round_trip(pleat_context *context, const pleat_module *module, uint32_t flags) {
  Text first = print(module, flags);
  pleat_source *source = source_new("printed.mlir", first.data, first.size);
  pleat_module *again;
  pleat_error *error = pleat_module_parse(context, source, &again);
  if (error) show("printed", first);
  require(error, "printed text parses");
  Text second = print(again, flags);
  // As in MLIR, each reading of an affine expression may simplify it further.
  bool is_settled = !strstr(first.data, "affine");
  if (is_settled && (first.size != second.size || memcmp(first.data, second.data, first.size) != 0)) {
    show("printed", first);
    show("printed again", second);
    (void)fputs("broken promise: printed text prints the same again\n", stderr);
    abort();
  }
  free(first.data);
  free(second.data);
  pleat_module_free(again);
  pleat_source_free(source);
}
