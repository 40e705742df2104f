// The interpreter's loop. Calls use a stack of the machine's own, never the host's. Each step that can stop the run
// returns the reason, or NULL to go on.
#include "exec/machine.h"
#include "exec/heap.h"
#include "exec/layout.h"
#include "exec/runner_text.h"
#include "support/os/clock.h"
#include <stdlib.h>

// A call in progress.
typedef struct {
  const Function *caller;
  const Instruction *call;
  uint32_t frame_start;  // the callee's, in the stack
  uint32_t newest_local; // the heap's, at the call
} Activation;

struct Machine {
  const Program *program;
  MachineHooks hooks;
  uint64_t *entry_frame;
  uint64_t *stack;
  uint32_t stack_size, stack_capacity;
  Activation *calls;
  uint32_t depth, call_capacity;
  Heap heap;
  uint64_t next_collection; // what Heap.words_used may reach before unused tensors are sought
  Site site;
  const char *reason;
};

static const char out_of_steps[] = "the limit on steps was reached";
static const char too_deep[] = "calls nest deeper than the limit of 1000000";
static const char stack_full[] = "the calls in progress pass the limit of 512 MiB, at 16 bytes a lane";
static const char heap_full[] = "buffers pass the limit of 1 GiB, at 16 bytes a lane";

static inline void copy_words(uint64_t *to, const uint64_t *from, size_t size) {
  if (LIKELY(size == 2)) {
    // Word by word: a wider load of two fresh stores would stall.
    const volatile uint64_t *words = from;
    uint64_t tag = words[0], value = words[1];
    to[0] = tag;
    to[1] = value;
  } else {
    memmove(to, from, size * sizeof *to);
  }
}

// Lanes

static const char *undefined_because(const LaneOp *op, const uint64_t *const operands[]) {
  if (op->meaning == MEANING_POWI) return "zero to a negative power";
  return integer_is_zero(operands[1], op->operands[1].width) ? "division by zero" : "signed division overflows";
}

static inline bool gave_open_nan(const Machine *machine, const LaneOp *op, const uint64_t *result) {
  LaneType type = op->results[0];
  return machine->hooks.open_nans && type.format && meaning_makes_nans(op->meaning) &&
         float_is_nan(type.format, lane_float_bits(result, type.width));
}

static void poison_results(const LaneOp *op, uint64_t *const results[]) {
  for (uint32_t i = 0; i < meaning_info[op->meaning].result_count && i < LANE_MAX_RESULTS; i++)
    fill_poison(results[i] - 1, lane_cells(op->results[i]));
}

// Acts on what a kernel said. Here and below, each pointer is to a lane's value, and so just past its tag.
static const char *settle_lane(const Machine *machine, const LaneOp *op, LaneStatus status,
                               const uint64_t *const operands[], uint64_t *const results[]) {
  if (status & (LANE_UB | LANE_FOLDABLE_UB)) return undefined_because(op, operands);
  if (status & (LANE_NO_VALUE | LANE_FLAG_POISON))
    poison_results(op, results);
  else if (machine->hooks.choose && (status & LANE_CHOICE || gave_open_nan(machine, op, results[0])))
    machine->hooks.choose(machine->hooks.state, op, operands, results);
  return NULL;
}

static const char *division_with_poison(const LaneOp *op, const uint64_t *divisor) {
  uint32_t width = op->operands[1].width;
  if (divisor[-1]) return "the divisor is poison";
  if (integer_is_zero(divisor, width)) return "division by zero";
  if (meaning_has(op->meaning, SIGNED_DIVISION) && integer_is_all_ones(divisor, width))
    return "poison, which may be the signed minimum, is divided by -1";
  return NULL;
}

static const char *lane_with_poison(const LaneOp *op, const uint64_t *const operands[], uint64_t *const results[]) {
  if (op->meaning == MEANING_SELECT && !operands[0][-1]) {
    copy_words(results[0] - 1, operands[*operands[0] ? 1 : 2] - 1, lane_cells(op->results[0]));
    return NULL;
  }
  if (op->meaning == MEANING_POWI) {
    bool may_be_zero = operands[0][-1] || integer_is_zero(operands[0], op->operands[0].width);
    if (may_be_zero && operands[1][-1]) return "what may be zero to a poison power, which may be negative";
    if (may_be_zero && integer_is_negative(operands[1], op->operands[1].width))
      return "poison, which may be zero, to a negative power";
  }
  const char *reason = meaning_is_division(op->meaning) ? division_with_poison(op, operands[1]) : NULL;
  if (!reason) poison_results(op, results);
  return reason;
}

static inline const char *run_lane(const Machine *machine, const Instruction *at, const uint64_t *const operands[],
                                   uint64_t *const results[]) {
  if (UNLIKELY(operands[0][-1] | operands[1][-1] | operands[2][-1] | operands[3][-1]))
    return lane_with_poison(at->lane, operands, results);
  LaneStatus status = at->kernel(at->lane, operands, results);
  // A result that is not there is in cell 0, whose tag is 0 anyway.
  results[0][-1] = results[1][-1] = 0;
  if (LIKELY(!(status & ~(LaneStatus)LANE_INEXACT) && !gave_open_nan(machine, at->lane, results[0]))) return NULL;
  return settle_lane(machine, at->lane, status, operands, results);
}

static const char *run_lanes(const Machine *machine, const Instruction *at, const uint64_t *operands[],
                             uint64_t *results[]) {
  const MeaningInfo *info = &meaning_info[at->lane->meaning];
  uint32_t in_steps[LANE_MAX_OPERANDS], out_steps[LANE_MAX_RESULTS];
  for (uint32_t i = 0; i < LANE_MAX_OPERANDS; i++)
    in_steps[i] = i < info->operand_count && !(at->fixed >> i & 1) ? lane_cells(at->lane->operands[i]) : 0;
  for (uint32_t i = 0; i < LANE_MAX_RESULTS; i++)
    out_steps[i] = i < info->result_count ? lane_cells(at->lane->results[i]) : 0;
  for (uint32_t left = at->count; left; left--) {
    const char *reason = run_lane(machine, at, operands, results);
    if (reason || left == 1) return reason;
    for (uint32_t i = 0; i < LANE_MAX_OPERANDS; i++) operands[i] += in_steps[i];
    for (uint32_t i = 0; i < LANE_MAX_RESULTS; i++) results[i] += out_steps[i];
  }
  return NULL;
}

static inline const char *do_lane(const Machine *machine, const Instruction *at, uint64_t *frame) {
  uint64_t *values = frame + 1;
  const uint64_t *operands[] = {values + at->in[0], values + at->in[1], values + at->in[2], values + at->in[3]};
  uint64_t *results[] = {values + at->out[0], values + at->out[1]};
  return LIKELY(at->single) ? run_lane(machine, at, operands, results) : run_lanes(machine, at, operands, results);
}

// Moves

static inline void do_move(const Instruction *at, uint64_t *frame) {
  for (size_t i = 0; i < at->count; i++) copy_words(frame + at->out[0] + i * at->size, frame + at->in[0], at->size);
}

static void do_item(const Instruction *at, uint64_t *frame) {
  uint64_t *to = frame + at->out[0], index = frame[at->in[1] + 1];
  const uint64_t *from = frame + at->in[0];
  if (frame[at->in[1]] || index >= at->count)
    fill_poison(to, (size_t)at->size * (at->kind == DO_PICK ? 1 : at->count));
  else if (at->kind == DO_PICK)
    copy_words(to, from + index * at->size, at->size);
  else
    copy_words(to + index * at->size, from, at->size);
}

// Memory

static uint64_t *frame_at_depth(const Machine *machine, uint32_t depth) {
  return depth ? machine->stack + machine->calls[depth - 1].frame_start : machine->entry_frame;
}

// Frees the tensors that no frame names. It waits until as much again has been allocated, so its cost is in step.
static void collect_tensors(Machine *machine, const Function *current) {
  enum { LEAST_GROWTH = 1 << 16 };
  uint64_t growth = LEAST_GROWTH;
  for (uint32_t depth = 0; depth <= machine->depth; depth++) {
    const Function *function = depth == machine->depth ? current : machine->calls[depth].caller;
    const uint64_t *frame = frame_at_depth(machine, depth);
    for (uint32_t i = 0; i < function->tensor_count; i++) {
      const uint64_t *lane = frame + function->tensors[i];
      HeapBuffer *buffer = lane[0] ? NULL : heap_buffer(&machine->heap, lane[1]);
      if (buffer) buffer->in_use = true;
    }
    growth += 1 + function->tensor_count;
  }
  heap_release_unused(&machine->heap);
  machine->next_collection = 2 * machine->heap.words_used + growth;
}

static const char *give_buffer(uint64_t *lane, uint32_t number) {
  lane[0] = 0;
  lane[1] = number;
  return number ? NULL : heap_full;
}

static const char *do_alloc(Machine *machine, const Function *function, const Instruction *at, uint64_t *frame) {
  const uint64_t *count = frame + at->in[0];
  if (count[0]) return "the size is poison";
  Heap *heap = &machine->heap;
  if (heap->newest_tensor && heap->words_used > machine->next_collection) collect_tensors(machine, function);
  uint32_t number = heap_allocate(heap, at->size, count[1], (Lifetime)at->lifetime);
  if (!number && heap->newest_tensor) {
    collect_tensors(machine, function);
    number = heap_allocate(heap, at->size, count[1], (Lifetime)at->lifetime);
  }
  return give_buffer(frame + at->out[0], number);
}

static inline const char *find_buffer(const Machine *machine, const uint64_t *lane, HeapBuffer **buffer) {
  *buffer = heap_buffer(&machine->heap, lane[1]);
  if (UNLIKELY(lane[0])) return "the buffer is poison";
  if (UNLIKELY(!*buffer)) return "there is no such buffer";
  return LIKELY((*buffer)->words) || heap_storage(&machine->heap, *buffer)->words ? NULL : "the buffer has been freed";
}

static const char *do_free(Machine *machine, const Instruction *at, const uint64_t *frame) {
  HeapBuffer *buffer;
  const char *reason = find_buffer(machine, frame + at->in[0], &buffer);
  if (reason) return reason;
  buffer = heap_storage(&machine->heap, buffer);
  if (buffer->lifetime != at->lifetime) return "the buffer is not on the heap";
  if (at->lifetime == UNTIL_RETURN)
    heap_release_locals(&machine->heap, buffer->older);
  else
    heap_release(&machine->heap, buffer);
  return NULL;
}

static const char *do_freeze(const Machine *machine, const Instruction *at, const uint64_t *frame) {
  HeapBuffer *buffer;
  const char *reason = find_buffer(machine, frame + at->in[0], &buffer);
  if (!reason) heap_storage(&machine->heap, buffer)->constant = true;
  return reason;
}

static const char *do_view(Machine *machine, const Instruction *at, uint64_t *frame) {
  const uint64_t *bytes = frame + at->in[0], *first = frame + at->in[1];
  HeapBuffer *buffer;
  const char *reason = find_buffer(machine, bytes, &buffer);
  if (reason) return reason;
  if (first[0]) return "the index is poison";
  return give_buffer(frame + at->out[0], heap_view(&machine->heap, (uint32_t)bytes[1], first[1], at->type->lane));
}

// Moves `size` words between a live buffer, from its element `index` of `each` words on, and `words`.
static inline const char *access_buffer(const Heap *heap, HeapBuffer *buffer, uint64_t index, uint32_t each,
                                        uint64_t size, uint64_t *words, bool is_store) {
  uint64_t first = index * each, end = LIKELY(buffer->words) ? buffer->size : heap_view_size(heap, buffer);
  if (index > MAX_BUFFER_WORDS || first + size > end) return "the access is out of bounds";
  if (is_store) {
    HeapBuffer *storage = heap_storage(heap, buffer);
    if (storage->constant) return "the buffer is constant";
    storage->written = true;
  }
  if (UNLIKELY(!buffer->words))
    heap_view_access(heap, buffer, first, size, words, is_store);
  else if (is_store)
    copy_words(buffer->words + first, words, size);
  else
    copy_words(words, buffer->words + first, size);
  return NULL;
}

static inline const char *do_access(const Machine *machine, const Instruction *at, uint64_t *frame, bool is_store) {
  HeapBuffer *buffer;
  const char *reason = find_buffer(machine, frame + at->in[0], &buffer);
  if (reason) return reason;
  if (frame[at->in[1]]) return "the index is poison";
  return access_buffer(&machine->heap, buffer, frame[at->in[1] + 1], at->size, (uint64_t)at->count * at->size,
                       frame + (is_store ? at->in[2] : at->out[0]), is_store);
}

// Calls

static uint64_t *current_frame(const Machine *machine) { return frame_at_depth(machine, machine->depth); }

static void copy_places(uint64_t *to_frame, Places to, const uint64_t *from_frame, Places from) {
  for (uint32_t i = 0; i < to.count; i++)
    copy_words(to_frame + to.items[i].cell, from_frame + from.items[i].cell, to.items[i].size);
}

static const char *make_room_for_call(Machine *machine, uint32_t frame_size) {
  if (machine->depth == MAX_CALL_DEPTH) return too_deep;
  uint32_t needed = machine->stack_size + frame_size;
  if (needed > MAX_STACK_WORDS) return stack_full;
  if (machine->depth == machine->call_capacity) {
    uint32_t capacity = machine->depth * 2 + 16;
    machine->calls = memory_resize(machine->calls, capacity * sizeof *machine->calls);
    machine->call_capacity = capacity;
  }
  if (needed > machine->stack_capacity) {
    uint32_t capacity = needed < MAX_STACK_WORDS / 2 ? needed * 2 : MAX_STACK_WORDS;
    machine->stack = memory_resize(machine->stack, capacity * sizeof *machine->stack);
    machine->stack_capacity = capacity;
  }
  return NULL;
}

_Noreturn static void refuse_declaration(Position position, const Function *function) {
  fail_as(FAILURE_UNSUPPORTED, position, "'@%.*s' cannot be run: it has no body", SLICE_ARGS(function->name));
}

void machine_refuse_call(Site site, const Function *callee) {
  refuse_declaration(op_position(site.function->body, site.instruction->op), callee);
}

// These two move the site on to the next instruction to run.
static const char *do_call(Machine *machine, Site *site) {
  const Instruction *at = site->instruction;
  const Function *callee = at->call->callee;
  if (!callee) {
    const uint64_t *number = site->frame + at->in[0];
    if (number[0]) return "the callee is poison";
    if (number[1] >= machine->program->function_count) return "there is no such function";
    callee = machine->program->functions[number[1]];
  }
  if (!callee->code) {
    if (!machine->hooks.call_external) machine_refuse_call(*site, callee);
    const char *reason = machine->hooks.call_external(machine->hooks.state, machine, *site, callee);
    site->instruction += !reason;
    return reason;
  }
  const char *reason = make_room_for_call(machine, callee->frame_size);
  if (reason) return reason;
  uint64_t *frame = machine->stack + machine->stack_size;
  memcpy(frame, callee->initial_frame, callee->frame_size * sizeof *frame);
  copy_places(frame, callee->parameters, current_frame(machine), at->call->arguments);
  machine->calls[machine->depth++] = (Activation){site->function, at, machine->stack_size, machine->heap.newest_local};
  machine->stack_size += callee->frame_size;
  *site = (Site){callee, callee->code, frame};
  return NULL;
}

static void do_return(Machine *machine, Site *site) {
  Activation call = machine->calls[--machine->depth];
  uint64_t *frame = current_frame(machine);
  copy_places(frame, call.call->call->results, site->frame, site->function->results);
  heap_release_locals(&machine->heap, call.newest_local);
  machine->stack_size = call.frame_start;
  *site = (Site){call.caller, call.call + 1, frame};
}

// The loop

static void do_print(const Machine *machine, const Instruction *at, const uint64_t *frame) {
  Buffer *out = machine->hooks.printed;
  if (!out) return;
  if (at->type) put_as_runner(out, at->type, frame + at->in[0]);
  put_slice(out, at->text);
}

// Any instruction after which the next one runs.
static inline const char *do_plain(Machine *machine, const Function *function, const Instruction *at, uint64_t *frame) {
  switch ((InstructionKind)at->kind) {
  case DO_PICK:
  case DO_PLACE: do_item(at, frame); return NULL;
  case DO_TAG:
    frame[at->out[0]] = 0;
    frame[at->out[0] + 1] = frame[at->in[0]] != 0;
    return NULL;
  case DO_ASSUME:
    if (frame[at->in[0]]) return "it depends on poison";
    return frame[at->in[0] + 1] ? NULL : at->reason;
  case DO_ALLOC: return do_alloc(machine, function, at, frame);
  case DO_FREE: return do_free(machine, at, frame);
  case DO_FREEZE: return do_freeze(machine, at, frame);
  case DO_VIEW: return do_view(machine, at, frame);
  case DO_LOAD: return do_access(machine, at, frame, false);
  case DO_STORE: return do_access(machine, at, frame, true);
  case DO_PRINT: do_print(machine, at, frame); return NULL;
  default:
    if (machine->hooks.note) machine->hooks.note(machine->hooks.state, (Site){function, at, frame});
    return NULL;
  }
}

static bool is_past_deadline(const MachineHooks *hooks, uint64_t steps_left) {
  enum { STEPS_BETWEEN_CLOCKS = 1 << 16 };
  return hooks->deadline > 0 && steps_left % STEPS_BETWEEN_CLOCKS == 0 && steps_left != hooks->max_steps &&
         seconds_now() > hooks->deadline;
}

static inline bool take_step(const Machine *machine, uint64_t *steps_left) {
  enum { STEPS_BETWEEN_POLLS = 256 };
  uint64_t left = (*steps_left)--;
  if (LIKELY(left % STEPS_BETWEEN_POLLS)) return true;
  const MachineHooks *hooks = &machine->hooks;
  return left && !(hooks->cancelled && atomic_load(hooks->cancelled)) && !is_past_deadline(hooks, left);
}

// Runs until a call or a return, or else gives the reason to stop. The site is left at that instruction.
static inline const char *run_within_function(Machine *machine, Site *site, uint64_t *steps_left) {
  const Instruction *at = site->instruction, *code = site->function->code;
  uint64_t *frame = site->frame;
  const char *reason = NULL;
  for (;;) {
    if (LIKELY(at->kind == DO_LANE)) {
      reason = do_lane(machine, at, frame);
    } else if (at->kind == DO_MOVE) {
      do_move(at, frame);
    } else if (at->kind == DO_BRANCH && UNLIKELY(frame[at->in[0]])) {
      reason = "control flow depends on poison";
    } else if (at->kind == DO_JUMP || (at->kind == DO_BRANCH && !frame[at->in[0] + 1])) {
      if (code + at->target > at || take_step(machine, steps_left)) {
        at = code + at->target;
        continue;
      }
      reason = out_of_steps;
    } else if (at->kind == DO_CALL || at->kind == DO_RETURN) {
      break;
    } else if (at->kind != DO_BRANCH) {
      reason = do_plain(machine, site->function, at, frame);
    }
    if (UNLIKELY(reason)) break;
    at++;
  }
  site->instruction = at;
  return reason;
}

static Ending stop(Machine *machine, Site site, const char *reason) {
  machine->site = site;
  machine->reason = reason == heap_full && site.instruction->text.data ? site.instruction->text.data : reason;
  if (reason == out_of_steps) return RAN_OUT_OF_STEPS;
  return reason == too_deep || reason == stack_full || reason == heap_full ? RAN_OUT_OF_ROOM : RAN_INTO_UB;
}

Ending machine_run(Machine *machine) {
  const Function *entry = machine->program->functions[0];
  Site site = {entry, entry->code, machine->entry_frame};
  uint64_t steps_left = machine->hooks.max_steps ? machine->hooks.max_steps : UINT64_MAX;
  machine->depth = machine->stack_size = 0;
  machine->next_collection = 0;
  for (;;) {
    const char *reason = run_within_function(machine, &site, &steps_left);
    if (!reason && site.instruction->kind == DO_CALL) {
      reason = take_step(machine, &steps_left) ? do_call(machine, &site) : out_of_steps;
    } else if (!reason) {
      if (!machine->depth) break;
      do_return(machine, &site);
    }
    if (reason) return stop(machine, site, reason);
  }
  if (machine->heap.newest_local) heap_release_locals(&machine->heap, 0);
  return RAN_TO_RETURN;
}

// Making and asking

static void set_up(void *argument) {
  Machine *machine = argument;
  const Program *program = machine->program;
  const Function *entry = program->functions[0];
  if (!entry->code) refuse_declaration(op_position(entry->op.body, entry->op.op), entry);
  size_t size = entry->frame_size * sizeof *entry->initial_frame;
  machine->entry_frame = memcpy(memory_resize(NULL, size), entry->initial_frame, size);
  for (uint32_t i = 0; i < program->global_count; i++) {
    const Global *global = &program->globals[i];
    machine_allocate(machine, global->element, global->count);
    HeapBuffer *buffer = &machine->heap.buffers[i];
    buffer->lifetime = UNTIL_EXIT;
    buffer->constant = global->constant;
    buffer->written = true;
  }
  machine_reset(machine);
}

Machine *machine_new(const Program *program, MachineHooks hooks) {
  Machine *machine = memory_zeroed(sizeof *machine);
  machine->program = program;
  machine->hooks = hooks;
  Failure failure;
  if (attempt(set_up, machine, &failure)) return machine;
  machine_free(machine);
  fail_again(&failure);
}

void machine_free(Machine *machine) {
  if (!machine) return;
  heap_free(&machine->heap);
  free(machine->entry_frame);
  free(machine->stack);
  free(machine->calls);
  free(machine);
}

void machine_reset(Machine *machine) {
  const Program *program = machine->program;
  if (machine->heap.count > program->global_count) heap_truncate(&machine->heap, program->global_count);
  for (uint32_t i = 0; i < program->global_count; i++) {
    const Global *global = &program->globals[i];
    HeapBuffer *buffer = &machine->heap.buffers[i];
    if (buffer->written) write_constant(global->initial, global->element, global->count, buffer->words);
    buffer->written = false;
  }
}

uint64_t *machine_frame(Machine *machine) { return machine->entry_frame; }
const Program *machine_program(const Machine *machine) { return machine->program; }
Site machine_site(const Machine *machine) { return machine->site; }
const char *machine_reason(const Machine *machine) { return machine->reason; }

uint64_t machine_allocate(Machine *machine, Type element, uint64_t count) {
  uint32_t number = heap_allocate(&machine->heap, (uint32_t)layout_size(element), count, UNTIL_FREED);
  if (!number) fail_as(FAILURE_OVER_LIMIT, NO_POSITION, "%s", heap_full);
  return number;
}

uint64_t *machine_buffer(const Machine *machine, uint64_t buffer, uint64_t *element_count) {
  const HeapBuffer *found = heap_buffer(&machine->heap, buffer);
  *element_count = found && found->words ? found->count : 0;
  return found ? found->words : NULL;
}

bool machine_buffer_is_live(const Machine *machine, uint64_t buffer) {
  HeapBuffer *found;
  return !find_buffer(machine, (uint64_t[]){0, buffer}, &found);
}

bool machine_access(const Machine *machine, uint64_t buffer, uint64_t index, uint32_t size, uint64_t *words,
                    bool is_store) {
  HeapBuffer *found;
  return !find_buffer(machine, (uint64_t[]){0, buffer}, &found) &&
         !access_buffer(&machine->heap, found, index, size, size, words, is_store);
}
