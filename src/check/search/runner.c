// Gives a machine its input and copies out what it shows. Each memref that comes from outside gets a buffer of its own.
#include "check/search/runner.h"

// Buffers

// One that has more elements than could be copied counts as poison.
static Presence find_elements(Runner *runner, Type type, const uint64_t *descriptor, Array *array) {
  Presence presence = array_open(&runner->scratch, runner->machine, type, descriptor, array);
  if (presence != VALUE_PRESENT) return presence;
  return array->count <= MAX_BUFFER_WORDS / (array->element_size + 1) ? VALUE_PRESENT : VALUE_POISON;
}

// An unranked type with the rank that the array has.
static Type ranked_type(const Runner *runner, Type type, const Array *array) {
  if (type_rank(type) != UNRANKED) return type;
  int64_t sizes[MAX_HIDDEN_RANK];
  for (size_t d = 0; d < COUNT_OF(sizes); d++) sizes[d] = DYNAMIC;
  return type_tensor(runner->survey->program->context, type->type, array->extents.rank, sizes, NULL);
}

// NULL is zeros.
static void write_elements(Runner *runner, const Array *array, const uint64_t *words) {
  size_t step = words ? array->element_size : 0;
  if (!words) words = ARENA_NEW(&runner->scratch, uint64_t, array->element_size);
  for (uint64_t i = 0; i < array->count; i++) array_write(array, array_position(array, i), words + i * step);
}

static void give_buffer(Runner *runner, Type type, const Given *given, uint64_t *descriptor) {
  int64_t rank = type_rank(type);
  if (rank == UNRANKED) fail_as(FAILURE_UNSUPPORTED, NO_POSITION, "an input is unranked");
  int64_t *sizes = ARENA_NEW(&runner->scratch, int64_t, rank);
  for (int64_t d = 0; d < rank; d++) {
    sizes[d] = given && given->sizes ? given->sizes[d] : type_sizes(type)[d];
    if (sizes[d] == DYNAMIC) sizes[d] = 0;
  }
  Array array = array_new(&runner->scratch, runner->machine, type, rank, sizes, NULL, descriptor);
  if (array.count > MAX_BUFFER_WORDS) return;
  write_elements(runner, &array, given && given->size == array.count * array.element_size ? given->words : NULL);
}

// NULL is zeros.
static void give(Runner *runner, Place place, const Given *given, uint64_t *frame) {
  if (layout_is_descriptor(place.type))
    give_buffer(runner, place.type, given, frame + place.cell);
  else if (given)
    memcpy(frame + place.cell, given->words, place.size * sizeof *frame);
  else
    memset(frame + place.cell, 0, place.size * sizeof *frame);
}

// What is shown

static void copy_elements(Runner *runner, Shown *shown, const uint64_t *descriptor) {
  Array array;
  shown->presence = find_elements(runner, shown->type, descriptor, &array);
  if (shown->presence != VALUE_PRESENT) return;
  shown->value.type = ranked_type(runner, shown->type, &array);
  shown->value.sizes = array.extents.sizes;
  shown->value.size = array.count * array.element_size;
  uint64_t *words = shown->value.words = arena_alloc(&runner->scratch, shown->value.size * sizeof *words);
  for (uint64_t i = 0; i < array.count; i++, words += array.element_size)
    if (!array_read(&array, array_position(&array, i), words)) fill_poison(words, array.element_size);
}

static void show(Runner *runner, Shown shown, Place place, const uint64_t *words) {
  const Program *program = runner->survey->program;
  shown.type = place.type;
  shown.value = (Given){.type = place.type, .size = place.size};
  if (layout_is_descriptor(place.type)) {
    copy_elements(runner, &shown, words);
  } else {
    shown.value.words = arena_copy(&runner->scratch, words, place.size * sizeof *words);
    // The two programs number their functions differently.
    if (place.type->kind == TYPE_FUNCTION && words[1] < program->function_count)
      shown.value.words[1] = slice_hash(program->functions[words[1]]->name);
  }
  VEC_PUSH(&runner->scratch, runner->shown, shown);
}

// Hooks

static const Given *next_answer(Runner *runner, Type type, const int64_t *sizes) {
  uint32_t at = runner->answers_used++;
  if (at == runner->input->answers.count && runner->supply) runner->supply(runner->supply_state, type, sizes);
  if (at >= runner->input->answers.count) return NULL;
  const Given *answer = &runner->input->answers.items[at];
  return answer->type == type ? answer : NULL;
}

// Globals are left alone.
static void change_passed(Runner *runner, Place place, const uint64_t *frame) {
  Array array;
  if (find_elements(runner, place.type, frame + place.cell, &array) != VALUE_PRESENT) return;
  const Given *answer = next_answer(runner, ranked_type(runner, place.type, &array), array.extents.sizes);
  if (answer && answer->size == array.count * array.element_size &&
      array.buffer > runner->survey->program->global_count)
    write_elements(runner, &array, answer->words);
}

static const char *call_external(void *state, Machine *machine, Site site, const Function *callee) {
  (void)machine;
  Runner *runner = state;
  Places arguments = site.instruction->call->arguments, results = site.instruction->call->results;
  Shown call = {.kind = SHOWN_CALL, .call = ++runner->calls, .name = callee->name, .printed = runner->printed.size};
  VEC_PUSH(&runner->scratch, runner->shown, call);
  call.kind = SHOWN_PASSED;
  for (; call.number < arguments.count; call.number++)
    show(runner, call, arguments.items[call.number], site.frame + arguments.items[call.number].cell);
  for (uint32_t i = 0; i < results.count; i++)
    give(runner, results.items[i], next_answer(runner, results.items[i].type, NULL), site.frame);
  for (uint32_t i = 0; i < arguments.count; i++)
    if (arguments.items[i].type->kind == TYPE_MEMREF) change_passed(runner, arguments.items[i], site.frame);
  return NULL;
}

static void choose(void *state, const LaneOp *op, const uint64_t *const operands[], uint64_t *const results[]) {
  Runner *runner = state;
  const Survey *survey = runner->survey;
  uint8_t seen = survey->sees;
  uintptr_t cell = ((uintptr_t)results[0] - (uintptr_t)runner->frame) / sizeof(uint64_t);
  if (survey->seen_at && cell < runner->entry->frame_size && meaning_info[op->meaning].result_count == 1)
    seen = survey->seen_at[cell];
  chooser_choose(&runner->chooser, op, operands, results, seen);
}

static void note(void *state, Site site) {
  const Runner *runner = state;
  if (runner->note) runner->note(runner->note_state, site);
}

// Running

void runner_start(Runner *runner, const Survey *survey, uint64_t max_steps) {
  runner->survey = survey;
  runner->entry = survey->program->functions[0];
  runner->machine = machine_new(survey->program, (MachineHooks){.state = runner,
                                                                .max_steps = max_steps,
                                                                .deadline = runner->deadline,
                                                                .printed = &runner->printed,
                                                                .note = note,
                                                                .choose = choose,
                                                                .open_nans = survey->sees != 0,
                                                                .call_external = call_external});
  runner->frame = machine_frame(runner->machine);
}

void runner_free(Runner *runner) {
  machine_free(runner->machine);
  buffer_free(&runner->printed);
  arena_free(&runner->scratch);
}

static Ending run_with_effects(Runner *runner, const Input *input) {
  Places parameters = runner->entry->parameters, results = runner->entry->results;
  arena_reset(&runner->scratch);
  machine_reset(runner->machine);
  memset(&runner->shown, 0, sizeof runner->shown);
  runner->printed.size = runner->answers_used = runner->calls = 0;
  runner->input = input;
  for (uint32_t i = 0; i < parameters.count; i++)
    give(runner, parameters.items[i], &input->arguments.items[i], runner->frame);
  Ending ending = machine_run(runner->machine);
  if (ending != RAN_TO_RETURN) return ending;
  for (uint32_t i = 0; i < results.count; i++)
    show(runner, (Shown){.kind = SHOWN_RESULT, .number = i}, results.items[i], runner->frame + results.items[i].cell);
  for (uint32_t i = 0; i < parameters.count; i++)
    if (parameters.items[i].type->kind == TYPE_MEMREF)
      show(runner, (Shown){.kind = SHOWN_ARGUMENT, .number = i}, parameters.items[i],
           runner->frame + parameters.items[i].cell);
  return ending;
}

Ending runner_run(Runner *runner, const Input *input) {
  runner->chooser.count = 0;
  runner->chooser.partial = false;
  if (UNLIKELY(!runner->survey->plain)) return runner->ending = run_with_effects(runner, input);
  Places parameters = runner->entry->parameters;
  for (uint32_t i = 0; i < parameters.count; i++) {
    // Word by word: a wider load of fresh stores would stall.
    const volatile uint64_t *from = input->arguments.items[i].words;
    uint64_t *to = runner->frame + parameters.items[i].cell;
    for (uint32_t word = 0, size = parameters.items[i].size; word < size; word++) to[word] = from[word];
  }
  return runner->ending = machine_run(runner->machine);
}
