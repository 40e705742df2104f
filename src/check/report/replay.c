// Each side runs twice: once to count its values, and once to write out the first and the last of them.
#include "check/report/replay.h"
#include "check/search/placement.h"
#include "check/search/runner.h"
#include "exec/site_text.h"
#include "ir/schema.h"
#include "text/print/term.h"
#include <inttypes.h>
#include <stdlib.h>

enum { FIRST_STEPS = 24, LAST_STEPS = 16, MAX_PRINTED = 2000, MAX_STEPS = 1 << 24, STEPS_WITHOUT_END = 1 << 12 };
enum { MAX_LANES_SHOWN = 32, LANES_OF_LARGE_ARRAY = 8, MAX_COMMAND_BYTES = 4000 };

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

// The element that the counterexample names, or UINT64_MAX.
static uint64_t differing_element(const Counterexample *found) {
  static const char lead[] = ", element ";
  const char *at = found->where ? strstr(found->where, lead) : NULL;
  return at ? strtoull(at + strlen(lead), NULL, 10) : UINT64_MAX;
}

static const char *show_element(Replayer *replayer, const Array *array, uint64_t index) {
  uint64_t *words = ARENA_NEW(replayer->arena, uint64_t, array->element_size);
  if (!array_read(array, array_position(array, index), words)) return NULL;
  put_format(&replayer->text, "element %" PRIu64 " is ", index);
  put_value(&replayer->text, replayer->runner.machine, (Place){.type = array->element, .size = array->element_size},
            words, (ValueStyle){.max_lanes = LANES_OF_LARGE_ARRAY});
  return take_text(replayer);
}

static ShownValue show(Replayer *replayer, Place place, const uint64_t *frame, Type written) {
  const Machine *machine = replayer->runner.machine;
  ShownValue shown = {0};
  Array array;
  bool is_large = type_is_shaped(place.type) &&
                  array_open(replayer->arena, machine, place.type, frame + place.cell, &array) == VALUE_PRESENT &&
                  array.count > MAX_LANES_SHOWN;
  ValueStyle style = {.max_lanes = is_large ? LANES_OF_LARGE_ARRAY : MAX_LANES_SHOWN};
  put_value(&replayer->text, machine, place, frame, style);
  shown.value = take_text(replayer);
  style.bits = style.integer_bits = true;
  put_value(&replayer->text, machine, place, frame, style);
  shown.bits = take_text(replayer);
  if (strcmp(shown.bits, shown.value) == 0) shown.bits = NULL;
  write_term(replayer->question->before->context, &replayer->text, written);
  shown.type = take_text(replayer);
  uint64_t index = differing_element(replayer->found);
  if (is_large && index >= LANES_OF_LARGE_ARRAY && index < array.count)
    shown.element = show_element(replayer, &array, index);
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
  shown.element = NULL;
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

static bool is_large_splat(Place place, const uint64_t *frame, Type written) {
  if (!type_is_shaped(place.type) || !type_has_static_shape(written) || type_element_count(written) <= MAX_LANES_SHOWN)
    return false;
  size_t each = layout_size(place.type->type);
  return memcmp(frame, frame + each, (place.size - each) * sizeof *frame) == 0;
}

// Decimal does not tell one NaN from another.
static const char *literal_of(Replayer *replayer, Place place, const uint64_t *frame, Type written) {
  if (is_large_splat(place, frame, written) && type_is_scalar_number(place.type->type)) place.type = place.type->type;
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

// An empty list says nothing of the dimensions inside it.
static bool literal_hides_a_size(const Given *given) {
  bool is_empty = false;
  for (int64_t d = 0; given->sizes && d < type_rank(given->type); is_empty |= !given->sizes[d++])
    if (is_empty && given->sizes[d] && type_sizes(given->type)[d] == DYNAMIC) return true;
  return false;
}

static void put_host(Replayer *replayer, const char *name, const Placement *placement) {
  Buffer *out = &replayer->text;
  const char *host = placement->host_kind == IN_GLOBAL ? replayer->replay->globals.items[placement->host].name
                                                       : replayer->replay->arguments.items[placement->host].name;
  if (!host) host = arena_format(replayer->arena, "argument %u", placement->host);
  if (placement->start < 0)
    put_format(out, "%s is %s from element %" PRId64, host, name, -placement->start);
  else
    put_format(out, "%s is %s", name, host);
  if (placement->start > 0) put_format(out, " from element %" PRId64, placement->start);
}

// The arguments before it have been shown. NULL for the plainest placement.
static const char *show_placement(Replayer *replayer, const Given *given, const char *name) {
  const Placement *placement = given->placement;
  Buffer *out = &replayer->text;
  if (!placement) return NULL;
  if (placement->host_kind != OWN_BUFFER) put_host(replayer, name, placement);
  if (!has_plain_layout(replayer->arena, given)) {
    put_format(out, "%s%s has offset %" PRId64 " and strides [", out->size ? "; " : "", name, placement->offset);
    for (int64_t d = 0; d < type_rank(given->type); d++)
      put_format(out, "%s%" PRId64, d ? ", " : "", placement->strides[d]);
    put_char(out, ']');
  }
  if (placement->spare)
    put_format(out, "%sthe buffer of %s goes on for %" PRId64 " more element%s", out->size ? "; " : "", name,
               placement->spare, placement->spare == 1 ? "" : "s");
  return out->size ? take_text(replayer) : NULL;
}

static ShownValue show_global(Replayer *replayer, const Given *given) {
  ShownValue shown = show(replayer, place_of(replayer, given), given->words, given->type);
  shown.name = arena_format(replayer->arena, "@%.*s", SLICE_ARGS(given->name));
  return shown;
}

static void show_input(Replayer *replayer) {
  Replay *replay = replayer->replay;
  const Function *entry = replayer->runner.entry;
  const Input *input = &replayer->found->input;
  size_t literal_bytes = 0;
  replay->has_noise = input->noise != 0;
  replay->can_rerun = !input->noise && !input->globals.count;
  for (uint32_t i = 0; i < input->globals.count; i++)
    VEC_PUSH(replayer->arena, replay->globals, show_global(replayer, &input->globals.items[i]));
  for (uint32_t i = 0; i < input->arguments.count; i++) {
    const Given *given = &input->arguments.items[i];
    Place place = place_of(replayer, given);
    ShownValue shown = show_parameter(replayer, i, place, given->words);
    shown.placement = show_placement(replayer, given, shown.name ? shown.name : "it");
    replay->can_rerun &= !shown.placement && !literal_hides_a_size(given);
    VEC_PUSH(replayer->arena, replay->arguments, shown);
    VEC_PUSH(replayer->arena, replay->literals,
             literal_of(replayer, place, given->words, written_type(entry, entry->parameters.items[i], i)));
    literal_bytes += strlen(replay->literals.items[i]);
  }
  replay->can_rerun &= literal_bytes <= MAX_COMMAND_BYTES;
  for (uint32_t i = 0; i < input->answers.count; i++) {
    const Given *given = &input->answers.items[i];
    VEC_PUSH(replayer->arena, replay->answers, show(replayer, place_of(replayer, given), given->words, given->type));
  }
}

// Runs

// Only the one that the counterexample names.
static void show_final_global(Replayer *replayer) {
  const Program *program = replayer->runner.survey->program;
  const char *at = replayer->found->where ? strstr(replayer->found->where, "global @") : NULL;
  if (!at) return;
  at += strlen("global @");
  for (uint32_t i = 0; i < program->global_count; i++) {
    const Global *global = &program->globals[i];
    uint64_t count, *words = machine_buffer(replayer->runner.machine, i + 1, &count);
    if (!words || !slice_equal(global->name, (Slice){at, strcspn(at, ",")})) continue;
    int64_t size = (int64_t)count;
    Given given = {.type = type_memref(program->context, global->element, 1, &size, NULL, NULL),
                   .words = words,
                   .size = count * layout_size(global->element),
                   .sizes = &size,
                   .name = global->name};
    VEC_PUSH(replayer->arena, replayer->run->results, show_global(replayer, &given));
  }
}

static void show_ending(Replayer *replayer, const Function *entry, Ending ending) {
  ShownRun *run = replayer->run;
  if (replayer->runner.printed.size > MAX_PRINTED) {
    replayer->runner.printed.size = MAX_PRINTED;
    put_text(&replayer->runner.printed, "...");
  }
  if (replayer->runner.printed.size) run->printed = buffer_keep(&replayer->runner.printed, replayer->arena);
  if (ending == RAN_OUT_OF_STEPS && replayer->found->fault == FAULT_NO_END) {
    run->stop = "never ends";
    return;
  }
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
  show_final_global(replayer);
}

static void end_side(Replayer *replayer) {
  runner_free(&replayer->runner);
  free(replayer->lines.line_starts);
  replayer->runner = (Runner){0};
  replayer->lines = (LineIndex){0};
}

static void run_side(Replayer *replayer, Side side, ShownRun *run) {
  Runner *runner = &replayer->runner;
  const Counterexample *found = replayer->found;
  Pair *pair = ARENA_NEW(replayer->arena, Pair, 1);
  *pair = pair_of(replayer->arena, replayer->question, side == AFTER && found->fault == FAULT_NO_END ? STEPS_WITHOUT_END : MAX_STEPS, 0);
  *runner = (Runner){.note = note, .note_state = replayer};
  runner_start(runner, pair, side);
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
  run_side(replayer, BEFORE, &replayer->replay->before);
  run_side(replayer, AFTER, &replayer->replay->after);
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
