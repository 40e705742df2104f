// Symbolic execution. Of the paths that wait in a function the earliest always goes next, so paths merge where they
// join and a loop is unrolled before what follows it. Calls are inlined. All paths share the buffers, and a store
// takes effect under its path's condition. After undefined behaviour the terms mean nothing.
#include "check/smt/run.h"
#include "exec/layout.h"

enum { MAX_WORK = 1 << 22, MAX_INLINED_DEPTH = 64, MAX_OPEN_ITERATIONS = 130 };

typedef struct {
  Smt *words;
  uint64_t size;
  Smt freed;
  Type argument; // the element type, if it is an argument's
  Lifetime lifetime;
  bool constant;
} Memory;

typedef struct {
  Smt taken; // NULL for no path
  Smt *frame;
} Path;

typedef struct {
  Encoder *encoder;
  Terms *terms;
  const Program *program;
  const SmtRun *other;
  SmtRun run;
  VEC(Memory) buffers; // buffer n is at n - 1
  uint64_t work;
  uint32_t depth;
} Runner;

static _Noreturn void refuse(const char *what) { fail_at(NO_POSITION, "the solver is not given %s", what); }

static void spend(Runner *runner, uint64_t work) {
  if (work > MAX_WORK || (runner->work += work) > MAX_WORK) refuse("a run this long");
}

// Values

static bool is_numbers(Type type) {
  if (type_is_scalar_number(type)) return true;
  int64_t count = layout_member_count(type);
  for (int64_t i = 0; i < count; i++)
    if ((!i || layout_member(type, (uint64_t)i) != layout_member(type, 0)) &&
        !is_numbers(layout_member(type, (uint64_t)i)))
      return false;
  return count >= 0;
}

LaneTypes smt_lanes_of(Arena *arena, Type type) {
  if (!is_numbers(type)) refuse("a memref, function, or large or dynamic tensor that is passed in or out this way");
  LaneType *lanes = ARENA_NEW(arena, LaneType, layout_size(type) / 2);
  return (LaneTypes){lanes, layout_lanes(type, 0, lanes)};
}

static uint32_t word_width(LaneType type, uint32_t low) { return type.width - low < 64 ? type.width - low : 64; }

SmtValues smt_unknown_values(Terms *terms, Type type, uint64_t count, bool may_be_poison) {
  if (count > MAX_WORK || count * layout_size(type) > MAX_WORK) refuse("an input this large");
  LaneTypes lanes = smt_lanes_of(terms->arena, type);
  Smt *words = ARENA_NEW(terms->arena, Smt, count * layout_size(type)), *at = words;
  for (uint64_t i = 0; i < count * lanes.count; i++) {
    LaneType lane = lanes.items[i % lanes.count];
    *at++ = may_be_poison ? smt_variable(terms, 1) : terms->no;
    for (uint32_t low = 0; low < lane.width; low += 64) *at++ = smt_variable(terms, word_width(lane, low));
  }
  return (SmtValues){type, count, words};
}

static Smt read_tag(Terms *terms, const Smt *words) { return smt_resize(terms, words[0], 1, false); }

SmtLane smt_read_lane(Terms *terms, const Smt *words, LaneType type) {
  Smt bits = NULL;
  for (uint32_t low = 0; low < type.width; low += 64) {
    Smt word = smt_resize(terms, words[1 + low / 64], word_width(type, low), false);
    bits = bits ? smt_concat(terms, word, bits) : word;
  }
  return (SmtLane){read_tag(terms, words), bits};
}

static void write_lane(Terms *terms, Smt *words, SmtLane lane) {
  words[0] = lane.poison;
  for (uint32_t low = 0; low < lane.bits->sort.width; low += 64)
    words[1 + low / 64] = smt_extract(terms, lane.bits, low, word_width(lane.bits->sort, low));
}

static Smt *new_words(Runner *runner, uint64_t size, const uint64_t *initial) {
  spend(runner, size);
  Terms *terms = runner->terms;
  Smt *words = ARENA_NEW(terms->arena, Smt, size);
  for (uint64_t i = 0; i < size; i++) {
    uint64_t word = initial ? initial[i] : TAG_POISON;
    words[i] = word > 1 ? smt_constant(terms, 64, &word) : word ? terms->yes : terms->no;
  }
  return words;
}

static Smt *copy_of(Runner *runner, const Smt *words, uint64_t size) {
  spend(runner, size);
  return arena_copy(runner->terms->arena, words, size * sizeof *words);
}

static void copy_if(Runner *runner, Smt condition, Smt *to, const Smt *from, uint64_t size) {
  spend(runner, size);
  for (uint64_t i = 0; i < size; i++) to[i] = smt_if(runner->terms, condition, from[i], to[i]);
}

static void undefined_if(Runner *runner, const Path *path, Smt condition) {
  Terms *terms = runner->terms;
  runner->run.undefined = smt_or(terms, runner->run.undefined, smt_and(terms, path->taken, condition));
}

// The value of a lane of one word, in which poison is undefined behaviour.
static Smt strict_operand(Runner *runner, const Path *path, Cell cell) {
  undefined_if(runner, path, read_tag(runner->terms, path->frame + cell));
  return path->frame[cell + 1];
}

static uint64_t known_operand(Runner *runner, const Path *path, Cell cell, const char *otherwise) {
  Smt value = strict_operand(runner, path, cell);
  if (!value->words) refuse(otherwise);
  return value->words[0];
}

static void do_lanes(Runner *runner, const Path *path, const Instruction *at) {
  const LaneOp *op = at->lane;
  const MeaningInfo *info = &meaning_info[op->meaning];
  spend(runner, at->count);
  for (uint32_t n = 0; n < at->count; n++) {
    SmtLane in[LANE_MAX_OPERANDS], out[LANE_MAX_RESULTS];
    for (uint32_t i = 0; i < info->operand_count; i++) {
      uint32_t step = at->fixed >> i & 1 ? 0 : lane_cells(op->operands[i]);
      in[i] = smt_read_lane(runner->terms, path->frame + at->in[i] + n * step, op->operands[i]);
    }
    undefined_if(runner, path, smt_lane(runner->encoder, op, in, out));
    for (uint32_t i = 0; i < info->result_count; i++)
      write_lane(runner->terms, path->frame + at->out[i] + n * lane_cells(op->results[i]), out[i]);
  }
}

// Items of `size` words, one at each multiple of `step` up to that of `last`.
typedef struct {
  Smt *words;
  uint64_t last, step, size;
} Items;

// An index that is out of range reads or writes nothing.
static void move_item(Runner *runner, Items items, Smt index, Smt *value, Smt store_if) {
  Terms *terms = runner->terms;
  uint64_t first = index->words ? index->words[0] : 0;
  uint64_t last = index->words && first < items.last ? first : items.last;
  for (uint64_t i = first; i <= last; i++) {
    Smt here = smt_is(terms, index, i), *item = items.words + i * items.step;
    if (store_if)
      copy_if(runner, smt_and(terms, store_if, here), item, value, items.size);
    else
      copy_if(runner, i == first ? terms->yes : here, value, item, items.size);
  }
}

static void do_item(Runner *runner, const Path *path, const Instruction *at) {
  Terms *terms = runner->terms;
  bool picks = at->kind == DO_PICK;
  Smt *from = path->frame + at->in[0], *to = path->frame + at->out[0], index = path->frame[at->in[1] + 1];
  Smt misses = terms->yes;
  if (at->count) {
    misses = smt_or(terms, read_tag(terms, path->frame + at->in[1]), smt_exceeds(terms, index, at->count - 1));
    Smt *item = copy_of(runner, picks ? to : from, at->size);
    move_item(runner, (Items){picks ? from : to, at->count - 1, at->size, at->size}, index, item,
              picks ? NULL : terms->yes);
    if (picks) memcpy(to, item, at->size * sizeof *to);
  }
  uint64_t size = (uint64_t)at->size * (picks ? 1 : at->count);
  if (misses != terms->no) copy_if(runner, misses, to, new_words(runner, size, NULL), size);
}

// Memory

static Smt add_buffer(Runner *runner, Memory memory) {
  memory.freed = runner->terms->no;
  VEC_PUSH(runner->terms->arena, runner->buffers, memory);
  return smt_number(runner->terms, 64, runner->buffers.count);
}

static uint64_t buffer_size(uint64_t count, uint64_t each) {
  if (count > MAX_WORK || count * each > MAX_WORK) refuse("a buffer this large");
  return count * each;
}

static void do_alloc(Runner *runner, const Path *path, const Instruction *at) {
  uint64_t size = buffer_size(known_operand(runner, path, at->in[0], "a buffer whose size varies"), at->size);
  Memory memory = {.words = new_words(runner, size, NULL), .size = size, .lifetime = (Lifetime)at->lifetime};
  write_lane(runner->terms, path->frame + at->out[0], (SmtLane){runner->terms->no, add_buffer(runner, memory)});
}

static void do_memory(Runner *runner, const Path *path, const Instruction *at) {
  Terms *terms = runner->terms;
  uint64_t number = known_operand(runner, path, at->in[0], "a choice among buffers");
  if (number - 1 >= runner->buffers.count) {
    undefined_if(runner, path, terms->yes);
    return;
  }
  Memory *memory = &runner->buffers.items[number - 1];
  undefined_if(runner, path, memory->freed);
  if (at->kind == DO_FREE) {
    if (memory->argument) refuse("the freeing of an argument");
    if (memory->lifetime != at->lifetime) undefined_if(runner, path, terms->yes);
    Memory *end = at->lifetime == UNTIL_RETURN ? runner->buffers.items + runner->buffers.count : memory + 1;
    spend(runner, (uint64_t)(end - memory));
    for (; memory < end; memory++)
      if (memory->lifetime == at->lifetime) memory->freed = smt_or(terms, memory->freed, path->taken);
    return;
  }
  if (at->kind == DO_FREEZE) {
    memory->constant = true;
    return;
  }
  Smt index = strict_operand(runner, path, at->in[1]);
  uint64_t size = (uint64_t)at->count * at->size;
  bool stores = at->kind == DO_STORE;
  if (!at->size) refuse("a buffer of empty elements");
  if (size > memory->size || (stores && memory->constant)) {
    undefined_if(runner, path, terms->yes);
    return;
  }
  Items items = {memory->words, (memory->size - size) / at->size, at->size, size};
  undefined_if(runner, path, smt_exceeds(terms, index, items.last));
  move_item(runner, items, index, path->frame + (stores ? at->in[2] : at->out[0]), stores ? path->taken : NULL);
}

// Events

static void add_argument(Runner *runner, SmtEvent *event, Type type, const Smt *words) {
  smt_lanes_of(runner->terms->arena, type);
  SmtValues value = {type, 1, copy_of(runner, words, layout_size(type))};
  VEC_PUSH(runner->terms->arena, event->arguments, value);
}

static void do_print(Runner *runner, const Path *path, const Instruction *at) {
  SmtEvent event = {.happens = path->taken, .is_print = true, .name = at->text};
  if (at->type) add_argument(runner, &event, at->type, path->frame + at->in[0]);
  VEC_PUSH(runner->terms->arena, runner->run.events, event);
}

static SmtValues answer_to(Runner *runner, uint32_t index, Type type) {
  const SmtRun *other = runner->other;
  uint32_t place = runner->run.events.count;
  if (other && place < other->events.count) {
    const SmtValueList *answers = &other->events.items[place].answers;
    if (index < answers->count && answers->items[index].type == type) return answers->items[index];
  }
  return smt_unknown_values(runner->terms, type, 1, true);
}

static void call_external(Runner *runner, const Path *path, const CallSite *call, const Function *callee) {
  SmtEvent event = {.happens = path->taken, .name = callee->name};
  for (uint32_t i = 0; i < call->arguments.count; i++)
    add_argument(runner, &event, call->arguments.items[i].type, path->frame + call->arguments.items[i].cell);
  for (uint32_t i = 0; i < call->results.count; i++) {
    Place result = call->results.items[i];
    SmtValues answer = answer_to(runner, i, result.type);
    memcpy(path->frame + result.cell, answer.words, result.size * sizeof *answer.words);
    VEC_PUSH(runner->terms->arena, event.answers, answer);
  }
  VEC_PUSH(runner->terms->arena, runner->run.events, event);
}

// Control

static const Smt *run_function(Runner *runner, const Function *function, Path entry);

static void copy_places(Smt *to_frame, Places to, const Smt *from_frame, Places from) {
  for (uint32_t i = 0; i < to.count; i++)
    memcpy(to_frame + to.items[i].cell, from_frame + from.items[i].cell, to.items[i].size * sizeof *to_frame);
}

static void do_call(Runner *runner, const Path *path, const Instruction *at) {
  const Function *callee = at->call->callee;
  if (!callee) {
    uint64_t number = known_operand(runner, path, at->in[0], "a choice among functions");
    if (number >= runner->program->function_count) refuse("a call of an unknown function");
    callee = runner->program->functions[number];
  }
  if (!callee->code) {
    call_external(runner, path, at->call, callee);
    return;
  }
  if (++runner->depth > MAX_INLINED_DEPTH) refuse("calls that nest this deep");
  uint32_t first_local = runner->buffers.count;
  Smt *frame = new_words(runner, callee->frame_size, callee->initial_frame);
  copy_places(frame, callee->parameters, path->frame, at->call->arguments);
  const Smt *returned = run_function(runner, callee, (Path){path->taken, frame});
  copy_places(path->frame, at->call->results, returned, callee->results);
  for (uint32_t i = first_local; i < runner->buffers.count; i++)
    if (runner->buffers.items[i].lifetime == UNTIL_RETURN) runner->buffers.items[i].freed = runner->terms->yes;
  runner->depth--;
}

static Smt strict_condition(Runner *runner, const Path *path, const Instruction *at) {
  return smt_resize(runner->terms, strict_operand(runner, path, at->in[0]), 1, false);
}

// Any instruction but a jump, a branch and a return.
static void do_plain(Runner *runner, Path *path, const Instruction *at) {
  switch ((InstructionKind)at->kind) {
  case DO_LANE: do_lanes(runner, path, at); break;
  case DO_MOVE:
    spend(runner, (uint64_t)at->count * at->size);
    for (size_t i = 0; i < at->count; i++)
      memmove(path->frame + at->out[0] + i * at->size, path->frame + at->in[0], at->size * sizeof(Smt));
    break;
  case DO_PICK:
  case DO_PLACE: do_item(runner, path, at); break;
  case DO_TAG:
    write_lane(runner->terms, path->frame + at->out[0],
               (SmtLane){runner->terms->no, read_tag(runner->terms, path->frame + at->in[0])});
    break;
  case DO_ASSUME: {
    Smt broken = smt_not(runner->terms, strict_condition(runner, path, at));
    undefined_if(runner, path, broken);
    if (broken == runner->terms->yes) path->taken = runner->terms->no;
    break;
  }
  case DO_ALLOC: do_alloc(runner, path, at); break;
  case DO_FREE:
  case DO_FREEZE:
  case DO_LOAD:
  case DO_STORE: do_memory(runner, path, at); break;
  case DO_VIEW: refuse("a view of a buffer's bytes");
  case DO_UNDEF: refuse("unwritten bits");
  case DO_ADDRESS: refuse("an address");
  case DO_PARALLEL: refuse("a parallel loop");
  case DO_ABORT: refuse("an assertion");
  case DO_CALL: do_call(runner, path, at); break;
  case DO_PRINT: do_print(runner, path, at); break;
  case DO_JUMP:
  case DO_BRANCH:
  case DO_RETURN:
  case DO_LIBRARY:
  case DO_NOTE: break;
  }
}

// What waits at an instruction.
typedef struct {
  Path path;
  Smt last_taken;      // by a jump back to here
  uint32_t open_turns; // jumps back under a new condition
} Stop;

static void arrive(Runner *runner, const Function *function, Stop *stop, Path path) {
  if (path.taken == runner->terms->no) return;
  if (!stop->path.taken) {
    stop->path = path;
    return;
  }
  copy_if(runner, path.taken, stop->path.frame, path.frame, function->frame_size);
  stop->path.taken = smt_or(runner->terms, stop->path.taken, path.taken);
}

// Takes from `path` the part that jumps.
static Path split_off(Runner *runner, const Function *function, Path *path, const Instruction *at) {
  Terms *terms = runner->terms;
  Smt stays = at->kind == DO_BRANCH ? strict_condition(runner, path, at) : terms->no;
  Path jumping = {smt_and(terms, path->taken, smt_not(terms, stays)), path->frame};
  path->taken = smt_and(terms, path->taken, stays);
  if (path->taken != terms->no && jumping.taken != terms->no)
    jumping.frame = copy_of(runner, path->frame, function->frame_size);
  return jumping;
}

// Returns the frame in which the function returns.
static const Smt *run_function(Runner *runner, const Function *function, Path entry) {
  uint32_t end = function->code_size;
  spend(runner, end);
  Stop *stops = ARENA_NEW(runner->terms->arena, Stop, end + 1);
  stops[0].path = entry;
  for (uint32_t here = 0, next; here < end; here = next) {
    next = here + 1;
    spend(runner, 1);
    Path path = stops[here].path;
    if (!path.taken) continue;
    stops[here].path.taken = NULL;
    const Instruction *at = &function->code[here];
    if (at->kind == DO_JUMP || at->kind == DO_BRANCH || at->kind == DO_RETURN) {
      Path jumping = split_off(runner, function, &path, at);
      Stop *target = &stops[at->kind == DO_RETURN ? end : at->target];
      if (target <= &stops[here] && jumping.taken != runner->terms->no) {
        if (target->last_taken != jumping.taken && ++target->open_turns > MAX_OPEN_ITERATIONS)
          refuse("a loop whose trip count varies");
        target->last_taken = jumping.taken;
        next = at->target;
      }
      arrive(runner, function, target, jumping);
    } else {
      do_plain(runner, &path, at);
    }
    arrive(runner, function, &stops[here + 1], path);
  }
  return stops[end].path.taken ? stops[end].path.frame : entry.frame;
}

// The entry

static void add_globals(Runner *runner) {
  const Program *program = runner->program;
  for (uint32_t i = 0; i < program->global_count; i++) {
    const Global *global = &program->globals[i];
    // Any other function may have written it, and may read it during a call.
    if (!global->constant) refuse("a global that can change");
    uint64_t size = buffer_size(global->count, layout_size(global->element));
    uint64_t *initial = ARENA_NEW(runner->terms->arena, uint64_t, size);
    write_constant(global->initial, global->element, global->count, initial);
    Smt *words = new_words(runner, size, initial);
    add_buffer(runner, (Memory){.words = words, .size = size, .lifetime = UNTIL_EXIT, .constant = true});
  }
}

static void pass_buffer(Runner *runner, Type type, SmtValues elements, Smt *descriptor) {
  Terms *terms = runner->terms;
  bool is_memref = type->kind == TYPE_MEMREF;
  if (is_memref && memref_layout(type)) refuse("a memref argument that has a layout");
  uint64_t size = elements.count * layout_size(elements.type);
  Memory memory = {
      .words = copy_of(runner, elements.words, size), .size = size, .argument = is_memref ? elements.type : NULL};
  int64_t rank = type_rank(type), stride = 1;
  for (uint64_t i = 0; i < layout_size(type); i++) descriptor[i] = terms->no;
  Smt *values = descriptor + 1;
  values[DESCRIPTOR_BUFFER * INDEX_CELLS] = add_buffer(runner, memory);
  for (int64_t i = rank; i--;) {
    values[(DESCRIPTOR_SIZES + i) * INDEX_CELLS] = smt_number(terms, 64, type_sizes(type)[i]);
    values[(DESCRIPTOR_SIZES + rank + i) * INDEX_CELLS] = smt_number(terms, 64, stride);
    stride = (int64_t)((uint64_t)stride * (uint64_t)type_sizes(type)[i]);
  }
}

// A tensor of static shape is shown by its elements, wherever they are.
static SmtValues result_values(Runner *runner, Place place, const Smt *words) {
  Type type = place.type;
  if (!layout_is_tensor_descriptor(type) || !type_has_static_shape(type))
    return (SmtValues){type, 1, copy_of(runner, words, place.size)};
  uint64_t count = (uint64_t)type_element_count(type), size = buffer_size(count, layout_size(type->type));
  uint64_t number = read_tag(runner->terms, words) == runner->terms->no && words[1]->words ? words[1]->words[0] : 0;
  if (number - 1 >= runner->buffers.count || runner->buffers.items[number - 1].size != size)
    refuse("a choice among buffers");
  return (SmtValues){type->type, count, runner->buffers.items[number - 1].words};
}

static void show_memory(Runner *runner) {
  for (uint32_t i = 0; i < runner->buffers.count; i++) {
    const Memory *memory = &runner->buffers.items[i];
    if (!memory->argument || !memory->size) continue;
    SmtValues contents = {memory->argument, memory->size / layout_size(memory->argument), memory->words};
    VEC_PUSH(runner->terms->arena, runner->run.shown, contents);
  }
}

SmtRun smt_run(Encoder *encoder, const Program *program, const SmtValues *arguments, const SmtRun *other) {
  Terms *terms = encoder->terms;
  Runner runner = {.encoder = encoder, .terms = terms, .program = program, .other = other, .run.undefined = terms->no};
  const Function *entry = program->functions[0];
  if (!entry->code) refuse("a function that has no body");
  add_globals(&runner);
  Smt *frame = new_words(&runner, entry->frame_size, entry->initial_frame);
  for (uint32_t i = 0; i < entry->parameters.count; i++) {
    Place place = entry->parameters.items[i];
    if (layout_is_descriptor(place.type))
      pass_buffer(&runner, place.type, arguments[i], frame + place.cell);
    else
      memcpy(frame + place.cell, arguments[i].words, place.size * sizeof *frame);
  }
  const Smt *returned = run_function(&runner, entry, (Path){terms->yes, frame});
  for (uint32_t i = 0; i < entry->results.count; i++) {
    Place place = entry->results.items[i];
    SmtValues result = result_values(&runner, place, returned + place.cell);
    VEC_PUSH(terms->arena, runner.run.shown, result);
  }
  show_memory(&runner);
  return runner.run;
}
