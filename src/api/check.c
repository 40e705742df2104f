// Checking each function of one module against its namesake in another.
#include "check/check.h"
#include "api/checker.h"
#include "exec/entry.h"
#include <stdlib.h>

typedef struct {
  const pleat_checker *checker;
  const Module *before, *after;
  pleat_report_listener *listener;
  void *state;
  LineIndex lines;
  Arena arena, scratch; // the second is for one function
  Identities known;
} Job;

typedef struct {
  NamedFunction before;
  OpRef after;
} Namesakes;
typedef VEC(Namesakes) NamesakesList;

// A private function that AFTER has dropped is left out: its callers are checked.
static NamesakesList find_namesakes(Job *job) {
  NamedFunctions before = module_functions(&job->arena, job->before), after = module_functions(&job->arena, job->after);
  NameTable by_name = {0};
  for (uint32_t i = 0; i < after.count; i++)
    name_table_slot(&job->arena, &by_name, slice_of(after.items[i].name))->constant = &after.items[i].op;
  NamesakesList list = {0};
  for (uint32_t i = 0; i < before.count; i++) {
    OpRef function = before.items[i].op;
    const OpRef *namesake = name_table_get(&by_name, slice_of(before.items[i].name)).constant;
    if (!op_region(function.body, function.op, 0)->first) continue;
    if (!namesake && !slice_is(op_symbol_visibility(function.body, function.op), "public")) continue;
    VEC_PUSH(&job->arena, list, (Namesakes){before.items[i], namesake ? *namesake : (OpRef){0}});
  }
  return list;
}

static Report report_on(Job *job, Namesakes both) {
  Arena *arena = &job->scratch;
  OpRef before = both.before.op;
  LineAndColumn place = line_index_locate(&job->lines, op_position(before.body, before.op));
  Report report = {.name = both.before.name,
                   .file = place.file,
                   .line = place.line,
                   .column = place.column,
                   .source = &job->before->source};
  RunMode mode;
  report.answer = check_function(arena, &job->known, before, both.after, &job->checker->effort, &mode);
  fail_if_cancelled(job->checker);
  if (report.answer.verdict != VERDICT_REFUTED) return report;
  mode.traced = true;
  Question traced = {.before = program_prepare(arena, before, mode), .after = program_prepare(arena, both.after, mode)};
  report.replay = replay_counterexample(arena, &traced, &report.answer.counterexample);
  return report;
}

static void check_modules(void *argument) {
  Job *job = argument;
  if (job->before->context != job->after->context) fail_at(NO_POSITION, "the modules are of different contexts");
  job->lines = line_index_of(&job->before->source);
  job->known.symbols.arena = &job->arena;
  NamesakesList list = find_namesakes(job);
  for (uint32_t i = 0; i < list.count; i++) {
    checker_progress(job->checker, list.items[i].before.name, i, list.count);
    arena_reset(&job->scratch);
    Report report = report_on(job, list.items[i]);
    if (!job->listener(job->state, &report)) return;
  }
}

pleat_error *pleat_check_modules(pleat_checker *checker, const pleat_module *before, const pleat_module *after,
                                 pleat_report_listener *listener, void *state) {
  Job job = {
      .checker = checker, .before = before->module, .after = after->module, .listener = listener, .state = state};
  pleat_error *error = require_valid(before);
  if (!error) error = require_valid(after);
  if (!error) error = guarded(check_modules, &job, NULL);
  free(job.lines.line_starts);
  arena_free(&job.arena);
  arena_free(&job.scratch);
  return error;
}
