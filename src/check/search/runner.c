// Gives a machine its input and copies out what it shows. Each memref that comes from outside gets a buffer of its own.
#include "check/search/runner.h"
#include "exec/layout.h"

// Buffers

uint64_t element_count_of(Type type, const int64_t *sizes) {
  uint64_t count = 1;
  for (int64_t d = 0; d < type_rank(type); d++) {
    if (!sizes[d]) return 0;
    if (__builtin_mul_overflow(count, (uint64_t)sizes[d], &count) || count > MAX_BUFFER_WORDS) count = UINT64_MAX;
  }
  return count;
}

// The elements that a descriptor stands for.
typedef struct {
  Type type;
  uint64_t buffer, offset, count, each;
  int64_t *sizes, *strides;
  uint64_t *words, size; // of the whole buffer
} Elements;

static Presence find_elements(Runner *runner, Type type, const uint64_t *descriptor, Elements *found) {
  size_t rank = (size_t)type_rank(type), count = DESCRIPTOR_SIZES + 2 * rank;
  int64_t *lanes = ARENA_NEW(&runner->scratch, int64_t, count);
  for (size_t i = 0; i < count; i++) {
    if (descriptor[i * INDEX_CELLS]) return VALUE_POISON;
    lanes[i] = word_signed(descriptor[i * INDEX_CELLS + 1], runner->survey->program->mode.index_width);
  }
  *found = (Elements){.type = type,
                      .buffer = (uint64_t)lanes[DESCRIPTOR_BUFFER],
                      .offset = (uint64_t)lanes[DESCRIPTOR_OFFSET],
                      .each = layout_size(type->type),
                      .sizes = lanes + DESCRIPTOR_SIZES,
                      .strides = lanes + DESCRIPTOR_SIZES + rank};
  found->words = machine_buffer(runner->machine, found->buffer, &found->count);
  found->size = machine_buffer_size(runner->machine, found->buffer);
  found->count = element_count_of(type, found->sizes);
  if (!found->words) return VALUE_FREED;
  return found->count <= MAX_BUFFER_WORDS / (found->each + 1) ? VALUE_PRESENT : VALUE_POISON;
}

// In row-major order; NULL if it lies outside the buffer.
static uint64_t *element_at(const Elements *elements, uint64_t index) {
  uint64_t position = elements->offset;
  for (int64_t d = type_rank(elements->type); d-- > 0; index /= (uint64_t)elements->sizes[d])
    position += index % (uint64_t)elements->sizes[d] * (uint64_t)elements->strides[d];
  if (position > MAX_BUFFER_WORDS || (position + 1) * elements->each > elements->size) return NULL;
  return elements->words + position * elements->each;
}

// NULL is zeros.
static void write_elements(const Elements *elements, const uint64_t *words) {
  for (uint64_t i = 0; i < elements->count; i++) {
    uint64_t *element = element_at(elements, i);
    if (element && words) memcpy(element, words + i * elements->each, elements->each * sizeof *words);
    if (element && !words) memset(element, 0, elements->each * sizeof *words);
  }
}

static void give_buffer(Runner *runner, Type type, const Given *given, uint64_t *descriptor) {
  int64_t rank = type_rank(type), *lanes = ARENA_NEW(&runner->scratch, int64_t, DESCRIPTOR_SIZES + 2 * rank);
  int64_t *sizes = lanes + DESCRIPTOR_SIZES;
  for (int64_t d = 0; d < rank; d++) {
    sizes[d] = given && given->sizes ? given->sizes[d] : type_sizes(type)[d];
    if (sizes[d] == DYNAMIC) sizes[d] = 0;
  }
  uint64_t count = (uint64_t)layout_strides(type, sizes, sizes + rank, &lanes[DESCRIPTOR_OFFSET]);
  lanes[DESCRIPTOR_BUFFER] = (int64_t)machine_allocate(runner->machine, type->type, count);
  for (int64_t i = 0; i < DESCRIPTOR_SIZES + 2 * rank; i++) {
    descriptor[i * INDEX_CELLS] = 0;
    descriptor[i * INDEX_CELLS + 1] = (uint64_t)lanes[i];
  }
  Elements elements;
  if (find_elements(runner, type, descriptor, &elements) != VALUE_PRESENT) return;
  write_elements(&elements, given && given->size == elements.count * elements.each ? given->words : NULL);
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
  Elements elements;
  shown->presence = find_elements(runner, shown->value.type, descriptor, &elements);
  if (shown->presence != VALUE_PRESENT) return;
  shown->value.sizes = elements.sizes;
  shown->value.size = elements.count * elements.each;
  uint64_t *words = shown->value.words = arena_alloc(&runner->scratch, shown->value.size * sizeof *words);
  for (uint64_t i = 0; i < elements.count; i++, words += elements.each) {
    const uint64_t *element = element_at(&elements, i);
    if (element)
      memcpy(words, element, elements.each * sizeof *words);
    else
      fill_poison(words, elements.each);
  }
}

static void show(Runner *runner, Shown shown, Place place, const uint64_t *words) {
  const Program *program = runner->survey->program;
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

// The machine restores only the globals that it has itself written, so those are left alone.
static void change_passed(Runner *runner, Place place, const uint64_t *frame) {
  Elements elements;
  if (find_elements(runner, place.type, frame + place.cell, &elements) != VALUE_PRESENT) return;
  const Given *answer = next_answer(runner, place.type, elements.sizes);
  if (answer && answer->size == elements.count * elements.each &&
      elements.buffer > runner->survey->program->global_count)
    write_elements(&elements, answer->words);
}

static void call_external(void *state, Machine *machine, Site site, const Function *callee) {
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
