// A program outside the project. It folds a sine, which needs the libraries that pleat stands on.
#include <pleat.h>
#include <stdio.h>
#include <stdlib.h>

static const char text[] = "func.func @f() -> f32 {\n"
                           "  %one = arith.constant 1.0 : f32\n"
                           "  %sine = math.sin %one : f32\n"
                           "  return %sine : f32\n"
                           "}\n";

static void require(pleat_error *error) {
  if (!error) return;
  (void)fputs(pleat_error_diagnostic(error), stderr);
  abort();
}

static bool write_to_file(void *file, const char *data, size_t size) { return fwrite(data, 1, size, file) == size; }

int main(void) {
  pleat_context *context;
  pleat_source *source;
  pleat_module *module;
  pleat_pipeline *pipeline;
  require(pleat_context_new(&context));
  require(pleat_source_from_text("sine.mlir", text, sizeof text - 1, 1, &source));
  require(pleat_module_parse(context, source, &module));
  require(pleat_pipeline_new(context, &pipeline));
  require(pleat_pipeline_add_text(pipeline, "builtin.module(canonicalize)"));
  require(pleat_pipeline_run(pipeline, module));
  require(pleat_module_print(module, NULL, write_to_file, stdout));
  pleat_pipeline_free(pipeline);
  pleat_module_free(module);
  pleat_source_free(source);
  pleat_context_free(context);
  return 0;
}
