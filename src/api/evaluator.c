// Running a function. Arguments stay in the entry's frame between runs, but those that need a buffer are kept as text
// and read again for each run, which may have changed or freed the last one.
#include "api/handles.h"
#include "exec/entry.h"
#include "exec/layout.h"
#include "exec/site_text.h"
#include "ir/schema.h"
#include "text/print/term.h"
#include <stdlib.h>

enum { MAX_LANES_TRACED = 1024 };

struct pleat_evaluator {
  const Module *module;
  pleat_run_options options;
  Arena arena;
  const Function *entry;
  Type type; // the entry's
  Machine *machine;
  Buffer *argument_texts; // empty unless the argument needs a buffer
  Buffer printed, traced, text;
  LineIndex lines;
  Ending ending;
  bool has_run;
  atomic_bool cancelled; // until a run has ended because of it
};

typedef struct {
  pleat_evaluator *evaluator;
  const char *text;
  size_t index;
} Job;

static bool in_bits(const pleat_evaluator *evaluator) { return evaluator->options.flags & PLEAT_RUN_BITS; }

static void flush(Buffer *buffer) {
  if (buffer->size) buffer_flush(buffer);
}

// Keeps the trace in step with what the program prints.
static void trace(void *state, Site site) {
  pleat_evaluator *evaluator = state;
  flush(&evaluator->printed);
  put_note(&evaluator->traced, evaluator->machine, site, &evaluator->lines,
           (ValueStyle){.bits = in_bits(evaluator), .max_lanes = MAX_LANES_TRACED});
  flush(&evaluator->traced);
}

static void prepare(void *argument) {
  const Job *job = argument;
  pleat_evaluator *evaluator = job->evaluator;
  const pleat_run_options *options = &evaluator->options;
  if (options->index_width != 32 && options->index_width != 64)
    fail_at(NO_POSITION, "the index width must be 32 or 64");
  OpRef entry = find_entry(&evaluator->arena, evaluator->module, job->text);
  RunMode mode = {.index_width = options->index_width, .traced = options->trace != NULL};
  const Program *program = program_prepare(&evaluator->arena, entry, mode);
  evaluator->entry = program->functions[0];
  evaluator->type = op_property(entry.body, entry.op, "function_type");
  evaluator->argument_texts = ARENA_NEW(&evaluator->arena, Buffer, evaluator->entry->parameters.count);
  evaluator->printed = (Buffer){.sink = options->print, .sink_state = options->print_state};
  evaluator->traced = (Buffer){.sink = options->trace, .sink_state = options->trace_state};
  if (options->trace) evaluator->lines = line_index_of(&evaluator->module->source);
  evaluator->machine = machine_new(program, (MachineHooks){.state = evaluator,
                                                           .max_steps = options->max_steps,
                                                           .cancelled = &evaluator->cancelled,
                                                           .printed = options->print ? &evaluator->printed : NULL,
                                                           .note = trace});
}

pleat_error *pleat_evaluator_new(const pleat_module *module, const char *function, const pleat_run_options *options,
                                 pleat_evaluator **evaluator) {
  pleat_evaluator *made = *evaluator = calloc(1, sizeof *made);
  if (!made) return out_of_memory_error();
  made->module = module->module;
  made->options = (pleat_run_options)PLEAT_RUN_DEFAULTS;
  if (options) memcpy(&made->options, options, options->size < sizeof *options ? options->size : sizeof *options);
  pleat_error *error = require_valid(module);
  if (!error) error = guarded(prepare, &(Job){.evaluator = made, .text = function}, &made->module->source);
  if (error) {
    pleat_evaluator_free(made);
    *evaluator = NULL;
  }
  return error;
}

void pleat_evaluator_free(pleat_evaluator *evaluator) {
  if (!evaluator) return;
  for (uint32_t i = 0; evaluator->argument_texts && i < evaluator->entry->parameters.count; i++)
    buffer_free(&evaluator->argument_texts[i]);
  machine_free(evaluator->machine);
  buffer_free(&evaluator->printed);
  buffer_free(&evaluator->traced);
  buffer_free(&evaluator->text);
  free(evaluator->lines.line_starts);
  arena_free(&evaluator->arena);
  free(evaluator);
}

size_t pleat_evaluator_argument_count(const pleat_evaluator *evaluator) { return evaluator->entry->parameters.count; }
size_t pleat_evaluator_result_count(const pleat_evaluator *evaluator) { return evaluator->entry->results.count; }

// Arguments

static void parse_argument(void *argument) {
  const Job *job = argument;
  Machine *machine = job->evaluator->machine;
  parse_value(machine, job->evaluator->entry->parameters.items[job->index], machine_frame(machine),
              slice_of(job->text));
}

static void set_text(void *argument) {
  const Job *job = argument;
  pleat_evaluator *evaluator = job->evaluator;
  if (job->index >= evaluator->entry->parameters.count) fail_at(NO_POSITION, "there is no such argument");
  Place place = evaluator->entry->parameters.items[job->index];
  evaluator->argument_texts[job->index].size = 0;
  evaluator->has_run = false;
  machine_reset(evaluator->machine);
  Failure failure;
  if (attempt(parse_argument, argument, &failure)) {
    if (layout_is_descriptor(type_element(place.type)) || layout_is_descriptor(place.type))
      put_text(&evaluator->argument_texts[job->index], job->text);
    return;
  }
  fill_poison(machine_frame(evaluator->machine) + place.cell, place.size);
  fail_again_if_fatal(&failure);
  evaluator->text.size = 0;
  write_term(evaluator->module->context, &evaluator->text, function_inputs(evaluator->type)[job->index]);
  fail_at(NO_POSITION, "argument %zu, of type %s: %s", job->index + 1, buffer_text(&evaluator->text), failure.message);
}

pleat_error *pleat_evaluator_set_text(pleat_evaluator *evaluator, size_t argument, const char *literal) {
  return guarded(set_text, &(Job){evaluator, literal, argument}, NULL);
}

// Its place, if it is `count` numbers of up to 64 bits; else NULL.
static const Place *narrow_place(Places places, size_t index, size_t count) {
  if (index >= places.count) return NULL;
  const Place *place = &places.items[index];
  uint32_t width = place->type->lane.width;
  return width && width <= 64 && !layout_is_descriptor(place->type) && place->size / 2 == count ? place : NULL;
}

bool pleat_evaluator_set_bits(pleat_evaluator *evaluator, size_t argument, const uint64_t *lanes, size_t count) {
  const Place *place = narrow_place(evaluator->entry->parameters, argument, count);
  if (!place) return false;
  uint64_t *words = machine_frame(evaluator->machine) + place->cell;
  for (size_t i = 0; i < count; i++) {
    words[2 * i] = 0;
    words[2 * i + 1] = lanes[i] & word_mask(place->type->lane.width);
  }
  evaluator->has_run = false;
  return true;
}

// Running

static void run(void *argument) {
  pleat_evaluator *evaluator = argument;
  machine_reset(evaluator->machine);
  for (uint32_t i = 0; i < evaluator->entry->parameters.count; i++)
    if (evaluator->argument_texts[i].size)
      parse_argument(&(Job){evaluator, buffer_text(&evaluator->argument_texts[i]), i});
  evaluator->ending = machine_run(evaluator->machine);
  if (atomic_load(&evaluator->cancelled)) fail_cancelled("run");
}

void pleat_evaluator_cancel(pleat_evaluator *evaluator) { atomic_store(&evaluator->cancelled, true); }

static void flush_printed(void *evaluator) { flush(&((pleat_evaluator *)evaluator)->printed); }

pleat_error *pleat_evaluator_run(pleat_evaluator *evaluator, pleat_ending *ending) {
  static const pleat_ending endings[] = {[RAN_TO_RETURN] = PLEAT_RETURNED,
                                         [RAN_INTO_UB] = PLEAT_UNDEFINED,
                                         [RAN_OUT_OF_STEPS] = PLEAT_OUT_OF_STEPS,
                                         [RAN_OUT_OF_ROOM] = PLEAT_OUT_OF_ROOM};
  pleat_error *error = guarded(run, evaluator, &evaluator->module->source);
  if (evaluator->printed.size) {
    pleat_error *unwritten = guarded(flush_printed, evaluator, NULL);
    if (error)
      pleat_error_free(unwritten);
    else
      error = unwritten;
  }
  if (error) atomic_store(&evaluator->cancelled, false);
  evaluator->has_run = !error;
  if (!error) *ending = endings[evaluator->ending];
  return error;
}

static void explain(void *argument) {
  pleat_evaluator *evaluator = argument;
  if (!evaluator->has_run || evaluator->ending == RAN_TO_RETURN) return;
  evaluator->text.size = 0;
  Position position = put_stop(&evaluator->text, evaluator->machine, evaluator->ending, in_bits(evaluator));
  fail_at(position, "%s", buffer_text(&evaluator->text));
}

pleat_error *pleat_evaluator_why_stopped(pleat_evaluator *evaluator) {
  return guarded(explain, evaluator, &evaluator->module->source);
}

// Results

static bool has_results(const pleat_evaluator *evaluator) {
  return evaluator->has_run && evaluator->ending == RAN_TO_RETURN;
}

typedef struct {
  const pleat_evaluator *evaluator;
  size_t index;
  Buffer out;
} PrintResult;

static void print_result(void *argument) {
  PrintResult *job = argument;
  const pleat_evaluator *evaluator = job->evaluator;
  Places results = evaluator->entry->results;
  if (!has_results(evaluator) || job->index >= results.count) fail_at(NO_POSITION, "there is no such result");
  put_value(&job->out, evaluator->machine, results.items[job->index], machine_frame(evaluator->machine),
            (ValueStyle){.bits = in_bits(evaluator)});
  put_text(&job->out, " : ");
  write_term(evaluator->module->context, &job->out, function_results(evaluator->type)[job->index]);
  buffer_flush(&job->out);
}

pleat_error *pleat_evaluator_print_result(const pleat_evaluator *evaluator, size_t result, pleat_writer *write,
                                          void *state) {
  PrintResult job = {evaluator, result, {.sink = write, .sink_state = state}};
  pleat_error *error = guarded(print_result, &job, NULL);
  buffer_free(&job.out);
  return error;
}

bool pleat_evaluator_result_bits(const pleat_evaluator *evaluator, size_t result, uint64_t *lanes, bool *poison,
                                 size_t count) {
  const Place *place = narrow_place(evaluator->entry->results, result, count);
  if (!place || !has_results(evaluator)) return false;
  const uint64_t *words = machine_frame(evaluator->machine) + place->cell;
  for (size_t i = 0; i < count; i++) {
    poison[i] = words[2 * i] != 0;
    lanes[i] = poison[i] ? 0 : words[2 * i + 1];
  }
  return true;
}
