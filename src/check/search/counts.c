// A constant matters most if a branch or an allocation depends on it, which is followed backwards. An unrolled loop has
// many constants that matter little, so only the best few are kept.
#include "check/search/counts.h"
#include "exec/layout.h"
#include <stdlib.h>

enum { MAX_BASES = 16, LARGEST_BASE = 2048, LONGEST = 1 << 20, MAX_FLOW_PASSES = 8, MAX_LONG_COUNTS = 8 };

typedef enum { IN_ARITHMETIC, AS_A_BOUND, IN_CONTROL } Weight;

typedef struct {
  int64_t value;
  Weight weight;
} Base;

// The best so far, in order.
typedef struct {
  Base items[MAX_BASES + 1];
  uint32_t count;
} Bases;

static bool is_better(Base a, Base b) { return a.weight != b.weight ? a.weight > b.weight : a.value > b.value; }

static void add_base(Bases *bases, int64_t value, Weight weight) {
  if (value < -LONGEST || value > LONGEST || llabs(value) <= 2) return;
  Base base = {llabs(value), weight};
  uint32_t at = 0;
  while (at < bases->count && bases->items[at].value != base.value) at++;
  if (at < bases->count && bases->items[at].weight >= weight) return;
  if (at == bases->count && bases->count < MAX_BASES) bases->count++;
  for (; at && is_better(base, bases->items[at - 1]); at--) bases->items[at] = bases->items[at - 1];
  bases->items[at] = base;
}

// Control

static bool is_on_integers(const Instruction *at) {
  return at->kind == DO_LANE && at->count == 1 && !at->lane->operands[0].format;
}

static bool mark(bool *steers, Cell cell) {
  bool is_new = !steers[cell];
  steers[cell] = true;
  return is_new;
}

// Returns whether it marked anything new.
static bool flow_through(bool *steers, const Instruction *at) {
  bool changed = false;
  if (at->kind == DO_BRANCH || at->kind == DO_ALLOC) changed = mark(steers, at->in[0]);
  if (at->kind == DO_MOVE && at->size == INDEX_CELLS && steers[at->out[0]]) changed = mark(steers, at->in[0]);
  if (is_on_integers(at) && steers[at->out[0]])
    for (uint32_t i = 0; i < meaning_info[at->lane->meaning].operand_count; i++) changed |= mark(steers, at->in[i]);
  if (at->kind == DO_CALL && at->call->callee && at->call->callee->code)
    for (uint32_t i = 0; i < at->call->arguments.count; i++)
      if (at->call->arguments.items[i].size) changed |= mark(steers, at->call->arguments.items[i].cell);
  return changed;
}

// By cell.
static const bool *find_steering(Arena *arena, const Function *function) {
  bool *steers = ARENA_NEW(arena, bool, function->frame_size), changed = true;
  for (uint32_t pass = 0; pass < MAX_FLOW_PASSES && changed; pass++) {
    changed = false;
    for (uint32_t i = function->code_size; i-- > 0;) changed |= flow_through(steers, &function->code[i]);
  }
  return steers;
}

// Constants

static bool is_integer(Type type) { return type_is_scalar_number(type) && !type->lane.format; }

static void add_cell(Bases *bases, const Function *function, Cell cell, uint32_t width, Weight weight) {
  const uint64_t *lane = function->initial_frame + cell;
  if (!lane[0] && width <= 64) add_base(bases, word_signed(lane[1], width), weight);
}

static void add_operands(Bases *bases, const Function *function, const Instruction *at, const bool *steers,
                         uint32_t index_width) {
  Meaning meaning = at->lane->meaning;
  Weight weight = steers[at->out[0]] ? IN_CONTROL : meaning == MEANING_CMPI ? AS_A_BOUND : IN_ARITHMETIC;
  for (uint32_t i = 0; i < meaning_info[meaning].operand_count; i++) {
    LaneType type = at->lane->operands[i];
    if (!type.format && (weight == IN_CONTROL || type.width == index_width))
      add_cell(bases, function, at->in[i], type.width, weight);
  }
  const uint64_t *amount = function->initial_frame + at->in[1];
  bool shifts = meaning == MEANING_SHL || meaning == MEANING_SHRS || meaning == MEANING_SHRU;
  if (shifts && weight == IN_CONTROL && !amount[0] && amount[1] < 32) add_base(bases, (int64_t)1 << amount[1], weight);
}

static void add_values(Bases *bases, const Function *function, const bool *steers) {
  for (Value value = 1; function->body && function->places && value < function->body->node_count; value++) {
    Place place = function->places[value];
    if (!place.size) continue;
    if (is_integer(place.type) && steers[place.cell])
      add_cell(bases, function, place.cell, place.type->lane.width, IN_CONTROL);
    for (int64_t d = 0; type_is_shaped(place.type) && d < type_rank(place.type); d++)
      add_base(bases, type_sizes(place.type)[d], place.type->kind == TYPE_VECTOR ? IN_CONTROL : AS_A_BOUND);
  }
}

static void add_program(Arena *arena, Space *space, Bases *bases, const Program *program) {
  for (uint32_t i = 0; i < program->function_count; i++) {
    const Function *function = program->functions[i];
    if (!function->code) continue;
    const bool *steers = find_steering(arena, function);
    for (const Instruction *at = function->code; at < function->code + function->code_size; at++)
      if (is_on_integers(at)) add_operands(bases, function, at, steers, program->mode.index_width);
    add_values(bases, function, steers);
    for (uint32_t j = 0; i == 0 && j < function->parameters.count; j++) {
      Place place = function->parameters.items[j];
      space->steers[j] |= is_integer(place.type) && place.type->lane.width > 1 && steers[place.cell];
    }
  }
}

// Counts

static void add_count(Arena *arena, Counts *counts, int64_t count) {
  for (uint32_t i = 0; i < counts->count; i++)
    if (counts->items[i] == count) return;
  VEC_PUSH(arena, *counts, count);
  int64_t *at = counts->items + counts->count - 1;
  for (; at > counts->items && at[-1] > count; at--) at[0] = at[-1];
  *at = count;
}

static void add_around(Arena *arena, Space *space, int64_t base) {
  if (base > LARGEST_BASE) {
    if (space->long_counts.count < MAX_LONG_COUNTS) add_count(arena, &space->long_counts, base + 1);
    return;
  }
  for (int64_t count = base - 1; count <= base + 1; count++) add_count(arena, &space->counts, count);
  add_count(arena, &space->counts, 2 * base + 3);
}

// The longer a run, the fewer of them.
static uint32_t variants_of(int64_t length) { return length < 1 << 10 ? 24 : length < 1 << 17 ? 4 : 2; }

static bool can_run_long(const Space *space) {
  bool steered = false, repeats = space->pair->before.loops || space->pair->after.loops;
  for (uint32_t i = 0; i < space_parameters(space).count; i++) steered |= space->steers[i];
  return space->open_sizes.count || (steered && repeats);
}

void find_counts(Arena *arena, Space *space) {
  // Where a counter of 8 or 16 bits wraps, and a sum or product in 32.
  static const int64_t wrapping[] = {1 << 8, 1 << 15, 1 << 16, 1 << 17, LONGEST};
  Bases bases = {0};
  space->steers = ARENA_NEW(arena, bool, space_parameters(space).count);
  add_program(arena, space, &bases, space->pair->question->before);
  add_program(arena, space, &bases, space->pair->question->after);
  add_around(arena, space, 1);
  add_around(arena, space, 2);
  for (uint32_t i = 0; i < bases.count; i++) add_around(arena, space, bases.items[i].value);
  for (size_t i = 0; i < COUNT_OF(wrapping); i++) add_count(arena, &space->long_counts, wrapping[i] + 3);
  for (uint32_t i = 0; can_run_long(space) && i < space->long_counts.count; i++)
    space->long_sample_count += variants_of(space->long_counts.items[i]);
}

int64_t long_sample_length(const Space *space, uint64_t index, uint32_t *variant) {
  const int64_t *length = space->long_counts.items, *last = length + space->long_counts.count - 1;
  while (length < last && index >= variants_of(*length)) index -= variants_of(*length++);
  *variant = (uint32_t)index;
  return *length;
}
