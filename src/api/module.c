// Parsing, verifying and printing modules. A module that a caller holds has been verified.
#include "api/handles.h"
#include "ir/verify.h"
#include "text/parse_op.h"
#include "text/print_op.h"
#include "text/print_term.h"
#include <stdlib.h>

typedef struct {
  Context *context;
  const Source *source;
  pleat_module *handle;
} Parse;

static void verify(void *module) { verify_module(module, write_term); }

static void parse(void *argument) {
  Parse *job = argument;
  job->handle = memory_zeroed(sizeof *job->handle);
  job->handle->module = module_new(job->context, job->source);
  parse_module(job->handle->module);
  verify(job->handle->module);
}

pleat_error *pleat_module_parse(pleat_context *context, const pleat_source *source, pleat_module **module) {
  Parse job = {.context = context->context, .source = &source->source};
  pleat_error *error = guarded(parse, &job, job.source);
  if (error) pleat_module_free(job.handle);
  *module = error ? NULL : job.handle;
  return error;
}

pleat_error *pleat_module_verify(const pleat_module *module) {
  return guarded(verify, module->module, &module->module->source);
}

void pleat_module_free(pleat_module *module) {
  if (module && module->module) module_free(module->module);
  free(module);
}

// The caller's struct may be of an earlier release, and shorter, or of a later one.
PrintOptions print_options_of(const pleat_print_options *given) {
  pleat_print_options options = PLEAT_PRINT_DEFAULTS;
  if (given) memcpy(&options, given, given->size < sizeof options ? given->size : sizeof options);
  return (PrintOptions){.generic = options.flags & PLEAT_PRINT_GENERIC,
                        .locations = options.flags & PLEAT_PRINT_LOCATIONS,
                        .local_scope = options.flags & PLEAT_PRINT_LOCAL_SCOPE,
                        .hex_above = options.hex_above,
                        .elide_above = options.elide_above};
}

typedef struct {
  const Module *module;
  PrintOptions options;
  Buffer out;
} Print;

static void print(void *argument) {
  Print *job = argument;
  print_module(job->module, &job->options, &job->out);
  buffer_flush(&job->out);
}

pleat_error *pleat_module_print(const pleat_module *module, const pleat_print_options *options, pleat_writer *write,
                                void *state) {
  Print job = {module->module, print_options_of(options), {.sink = write, .sink_state = state}};
  pleat_error *error = guarded(print, &job, NULL);
  buffer_free(&job.out);
  return error;
}
