// Errors as values. An error owns copies of all that it says, in one allocation, so it outlives what it is about.
#include "api/handles.h"
#include <stdlib.h>

struct pleat_error {
  const char *message, *diagnostic;
  pleat_location location;
  pleat_error_kind kind;
  char strings[];
};

// Needs no memory, and is never written to or freed.
static const pleat_error no_memory = {
    .kind = PLEAT_OUT_OF_MEMORY, .message = "out of memory", .diagnostic = "error: out of memory\n"};

pleat_error *out_of_memory_error(void) { return (pleat_error *)&no_memory; }

pleat_location location_of(LineAndColumn place) { return (pleat_location){place.file, place.line, place.column}; }

typedef struct {
  const Failure *failure;
  const Source *source;
  Buffer diagnostic;
  pleat_error *error;
} Report;

static const char *append_string(char **end, const char *text) {
  const char *copy = *end;
  *end = stpcpy(*end, text) + 1;
  return copy;
}

static const pleat_error_kind public_kinds[] = {
    [FAILURE_BAD_INPUT] = PLEAT_BAD_INPUT,         [FAILURE_UNSUPPORTED] = PLEAT_UNSUPPORTED,
    [FAILURE_OVER_LIMIT] = PLEAT_OVER_LIMIT,       [FAILURE_CANCELLED] = PLEAT_CANCELLED,
    [FAILURE_OUT_OF_MEMORY] = PLEAT_OUT_OF_MEMORY, [FAILURE_INTERNAL] = PLEAT_INTERNAL_ERROR,
};

static void make_error(void *argument) {
  Report *report = argument;
  const Source *source = report->source;
  const char *message = report->failure->message;
  Position position = report->failure->position;
  if (source)
    put_diagnostic(&report->diagnostic, source, position, "error", message);
  else
    put_format(&report->diagnostic, "error: %s\n", message);
  const char *diagnostic = buffer_text(&report->diagnostic);

  LineAndColumn place = source ? source_locate(source, position) : (LineAndColumn){0};
  size_t size = strlen(message) + strlen(diagnostic) + (place.file ? strlen(place.file) : 0) + 3;
  pleat_error *error = report->error = memory_zeroed(sizeof *error + size);
  char *end = error->strings;
  error->message = append_string(&end, message);
  error->diagnostic = append_string(&end, diagnostic);
  if (place.file) place.file = append_string(&end, place.file);
  error->location = location_of(place);
  error->kind = public_kinds[report->failure->kind];
}

pleat_error *guarded(void (*work)(void *), void *argument, const Source *source) {
  Failure failure;
  if (attempt(work, argument, &failure)) return NULL;
  if (failure.kind == FAILURE_OUT_OF_MEMORY) return out_of_memory_error();
  Report report = {.failure = &failure, .source = source};
  bool made = attempt(make_error, &report, &(Failure){0});
  buffer_free(&report.diagnostic);
  return made ? report.error : out_of_memory_error();
}

typedef struct {
  void (*work)(Arena *scratch, void *argument);
  void *argument;
} ScratchWork;

static void work_with_scratch(void *argument) {
  const ScratchWork *job = argument;
  with_scratch(job->work, job->argument);
}

pleat_error *guarded_with_scratch(void (*work)(Arena *scratch, void *), void *argument, const Source *source) {
  return guarded(work_with_scratch, &(ScratchWork){work, argument}, source);
}

const char *pleat_error_message(const pleat_error *error) { return error->message; }
pleat_location pleat_error_location(const pleat_error *error) { return error->location; }
const char *pleat_error_diagnostic(const pleat_error *error) { return error->diagnostic; }
bool pleat_error_is_cancellation(const pleat_error *error) { return error && error->kind == PLEAT_CANCELLED; }
pleat_error_kind pleat_error_get_kind(const pleat_error *error) { return error->kind; }

void pleat_error_free(pleat_error *error) {
  if (error != &no_memory) free(error);
}

const char *pleat_nearest_name(const char *typed, const char *const *known, size_t count) {
  Suggestion suggestion = {.typed = slice_of(typed)};
  for (size_t i = 0; i < count; i++) suggestion_offer(&suggestion, slice_of(known[i]));
  return suggestion.nearest.size ? suggestion.nearest.data : NULL;
}
