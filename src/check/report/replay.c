// Each side runs twice: once to count its values, and once to write out the first and the last of them.
#include "check/report/replay.h"
#include "check/search/runner.h"
#include "exec/site_text.h"
#include "ir/schema.h"
#include "text/print/term.h"
#include <stdlib.h>

enum { FIRST_STEPS = 24, LAST_STEPS = 16, MAX_LANES_SHOWN = 32, MAX_PRINTED = 2000, MAX_STEPS = 1 << 24 };

typedef struct {
  Arena *arena;
  const Question *question;
  const Counterexample *found;
  Replay *replay;
  Buffer text;
  // Of the side in hand.
  Runner runner;
  LineIndex lines;
  ShownRun *run;
  uint64_t step, step_count; // the second is 0 while they are being counted
} Replayer;

static const char *take_text(Replayer *replayer) {
  const char *text = buffer_keep(&replayer->text, replayer->arena);
  replayer->text.size = 0;
  return text;
}

// Values

static ShownValue show(Replayer *replayer, Place place, const uint64_t *frame, Type written) {
  ShownValue shown = {0};
  put_value(&replayer->text, replayer->runner.machine, place, frame, (ValueStyle){.max_lanes = MAX_LANES_SHOWN});
  shown.value = take_text(replayer);
  ValueStyle bits = {.bits = true, .integer_bits = true, .max_lanes = MAX_LANES_SHOWN};
  put_value(&replayer->text, replayer->runner.machine, place, frame, bits);
  shown.bits = take_text(replayer);
  if (strcmp(shown.bits, shown.value) == 0) shown.bits = NULL;
  write_term(replayer->question->before->context, &replayer->text, written);
  shown.type = take_text(replayer);
  return shown;
}

static const char *name_of(Replayer *replayer, const Body *body, Value value) {
  put_source_name(&replayer->text, body, value);
  return take_text(replayer);
}

static Type written_type(const Function *function, Place place, uint32_t index) {
  return function->op.op ? op_property(function->op.body, function->op.op, "function_type")->children[index]
                         : place.type;
}

static ShownValue show_parameter(Replayer *replayer, uint32_t index, Place place, const uint64_t *frame) {
  const Function *entry = replayer->runner.entry;
  ShownValue shown = show(replayer, place, frame, written_type(entry, entry->parameters.items[index], index));
  if (entry->op.op)
    shown.name =
        name_of(replayer, entry->body, op_region(entry->op.body, entry->op.op, 0)->first->arguments.items[index]);
  return shown;
}

static void show_step(Replayer *replayer, Site site, Value value) {
  uint64_t step = replayer->step++;
  if (!replayer->step_count) return;
  if (step >= FIRST_STEPS && replayer->step_count - step > LAST_STEPS) {
    replayer->run->left_out++;
    return;
  }
  const Body *body = site.function->body;
  ShownValue shown = show(replayer, site.function->places[value], site.frame, value_type(body, value));
  shown.name = name_of(replayer, body, value);
  Op op = value_op(body, value);
  put_slice(&replayer->text, op ? op_name(body, op) : SLICE("argument"));
  shown.op = take_text(replayer);
  Position position = op_position(body, op ? op : value);
  if (position != NO_POSITION) shown.line = line_index_locate(&replayer->lines, position).line;
  VEC_PUSH(replayer->arena, replayer->run->steps, shown);
}

// The entry's arguments are the input, which is shown apart.
static void note(void *state, Site site) {
  Replayer *replayer = state;
  const Body *body = site.function->body;
  Op op = site.instruction->op;
  const Block *block = op ? NULL : site.instruction->block;
  if (block && site.frame == replayer->runner.frame &&
      block == op_region(site.function->op.body, site.function->op.op, 0)->first)
    return;
  for (uint32_t i = 0, count = block ? block->arguments.count : op_result_count(body, op); i < count; i++) {
    Value value = block ? block->arguments.items[i] : op_result(op, i);
    if (site.function->places[value].type) show_step(replayer, site, value);
  }
}

// Literals

// One item stands for a list of equal ones, but only a list can give a dynamic size, which is 1 here.
static void put_splat(Buffer *out, Type type, int64_t dimension, const char *item) {
  int64_t dynamic = dimension;
  while (dynamic < type_rank(type) && type_sizes(type)[dynamic] != DYNAMIC) dynamic++;
  if (dynamic >= type_rank(type)) {
    put_text(out, item);
    return;
  }
  put_char(out, '[');
  for (int64_t i = 0; i < (dynamic == dimension ? 1 : type_sizes(type)[dimension]); i++) {
    if (i) put_text(out, ", ");
    put_splat(out, type, dimension + 1, item);
  }
  put_char(out, ']');
}

// Decimal does not tell one NaN from another.
static const char *literal_of(Replayer *replayer, Place place, const uint64_t *frame, Type written) {
  put_value(&replayer->text, replayer->runner.machine, place, frame, (ValueStyle){0});
  if (strstr(buffer_text(&replayer->text), "nan")) {
    replayer->text.size = 0;
    put_value(&replayer->text, replayer->runner.machine, place, frame, (ValueStyle){.bits = true});
  }
  const char *item = take_text(replayer);
  if (!replayer->replay->one_lane || !type_is_shaped(written)) return item;
  put_splat(&replayer->text, written, 0, item);
  return take_text(replayer);
}

// Where the value is, if its words are taken for a frame.
static Place place_of(const Replayer *replayer, const Given *given) {
  Type type = given->type;
  if (given->sizes)
    type = type_vector(replayer->question->before->context, type->type, type_rank(type), given->sizes, NULL);
  return (Place){.type = type, .size = (uint32_t)given->size};
}

static void show_input(Replayer *replayer) {
  Replay *replay = replayer->replay;
  const Function *entry = replayer->runner.entry;
  const Input *input = &replayer->found->input;
  for (uint32_t i = 0; i < input->arguments.count; i++) {
    const Given *given = &input->arguments.items[i];
    Place place = place_of(replayer, given);
    VEC_PUSH(replayer->arena, replay->arguments, show_parameter(replayer, i, place, given->words));
    VEC_PUSH(replayer->arena, replay->literals,
             literal_of(replayer, place, given->words, written_type(entry, entry->parameters.items[i], i)));
  }
  for (uint32_t i = 0; i < input->answers.count; i++) {
    const Given *given = &input->answers.items[i];
    VEC_PUSH(replayer->arena, replay->answers, show(replayer, place_of(replayer, given), given->words, given->type));
  }
}

// Runs

static void show_ending(Replayer *replayer, const Function *entry, Ending ending) {
  ShownRun *run = replayer->run;
  if (replayer->runner.printed.size > MAX_PRINTED) {
    replayer->runner.printed.size = MAX_PRINTED;
    put_text(&replayer->runner.printed, "...");
  }
  if (replayer->runner.printed.size) run->printed = buffer_keep(&replayer->runner.printed, replayer->arena);
  if (ending != RAN_TO_RETURN) {
    put_stop(&replayer->text, replayer->runner.machine, ending, false);
    run->stop = take_text(replayer);
    return;
  }
  for (uint32_t i = 0; i < entry->results.count; i++) {
    Place place = entry->results.items[i];
    Type written = written_type(entry, place, entry->parameters.count + i);
    VEC_PUSH(replayer->arena, run->results, show(replayer, place, replayer->runner.frame, written));
  }
  for (uint32_t i = 0; i < entry->parameters.count; i++)
    if (entry->parameters.items[i].type->kind == TYPE_MEMREF)
      VEC_PUSH(replayer->arena, run->results,
               show_parameter(replayer, i, entry->parameters.items[i], replayer->runner.frame));
}

static void end_side(Replayer *replayer) {
  runner_free(&replayer->runner);
  free(replayer->lines.line_starts);
  replayer->runner = (Runner){0};
  replayer->lines = (LineIndex){0};
}

static void run_side(Replayer *replayer, const Program *program, ShownRun *run) {
  Runner *runner = &replayer->runner;
  const Counterexample *found = replayer->found;
  Survey *survey = ARENA_NEW(replayer->arena, Survey, 1);
  *survey = survey_program(replayer->arena, program);
  *runner = (Runner){.note = note, .note_state = replayer, .chooser.is_after = run == &replayer->replay->after};
  runner_start(runner, survey, MAX_STEPS);
  if (runner->entry->body) replayer->lines = line_index_of(&runner->entry->body->module->source);
  if (!runner->chooser.is_after) show_input(replayer);
  replayer->run = run;
  run->left_out_after = FIRST_STEPS;
  replayer->step = 0;
  for (int pass = 0; pass < 2; pass++) {
    replayer->step_count = replayer->step;
    replayer->step = 0;
    if (runner->chooser.is_after && found->after_choices.count)
      chooser_plan(&runner->chooser, found->after_choices.items, found->after_choices.count);
    runner_run(runner, &found->input);
  }
  show_ending(replayer, runner->entry, runner->ending);
  end_side(replayer);
}

static void run_sides(void *argument) {
  Replayer *replayer = argument;
  run_side(replayer, replayer->question->before, &replayer->replay->before);
  run_side(replayer, replayer->question->after, &replayer->replay->after);
}

const Replay *replay_counterexample(Arena *arena, const Question *question, const Counterexample *counterexample) {
  Replay *replay = ARENA_NEW(arena, Replay, 1);
  replay->one_lane = question->before->mode.one_lane;
  for (uint32_t i = 0; i < counterexample->after_choices.count; i++)
    replay->other_choices |= counterexample->after_choices.items[i] != 0;
  Replayer replayer = {.arena = arena, .question = question, .found = counterexample, .replay = replay};
  Failure failure;
  bool done = attempt(run_sides, &replayer, &failure);
  end_side(&replayer);
  buffer_free(&replayer.text);
  if (!done) fail_again(&failure);
  return replay;
}
