// Surveys both programs, and matches their globals by name.
#include "check/search/pair.h"
#include "ir/term/dense.h"

static bool module_has(Arena *arena, const Program *program, Slice name) {
  OpRef entry = program->functions[0]->op;
  OpRef table = entry.op ? op_symbol_table(entry.body, entry.op) : entry;
  return table.op && symbol_in_table(&(SymbolIndex){.arena = arena}, table, attr_string(program->context, name)).op;
}

static bool start_alike(const Global *a, const Global *b) {
  if (a->element != b->element || a->count != b->count) return false;
  return a->initial && b->initial ? attr_equal(a->initial, b->initial) : a->initial == b->initial;
}

static void add_globals(Arena *arena, Pair *pair, NameTable *places, Side side) {
  const Program *program = pair_side(pair, side)->program,
                *other = pair_side(pair, side == BEFORE ? AFTER : BEFORE)->program;
  for (uint32_t i = 0; i < program->global_count; i++) {
    const Global *global = &program->globals[i];
    if (global->constant) continue;
    TableValue *place = name_table_slot(arena, places, global->name);
    if (!place->number) {
      VEC_PUSH(arena, pair->globals,
               (SharedGlobal){.global = global, .is_seen = module_has(arena, other, global->name)});
      place->number = pair->globals.count;
    }
    ENSURE(pair->globals.items);
    SharedGlobal *shared = &pair->globals.items[place->number - 1];
    shared->buffers[side] = i + 1;
    if (!start_alike(shared->global, global))
      pair->changed_global =
          arena_format(arena, "@%.*s has another type or initial value in AFTER", SLICE_ARGS(global->name));
  }
}

Pair pair_of(Arena *arena, const Question *question, uint64_t max_steps, unsigned assumed_away) {
  Pair pair = {.question = question,
               .before = survey_program(arena, question->before),
               .after = survey_program(arena, question->after),
               .max_steps = max_steps,
               .assumed_away = assumed_away};
  pair.before.plain = pair.after.plain = pair.before.plain && pair.after.plain;
  NameTable places = {0};
  for (Side side = 0; side < SIDE_COUNT; side++) add_globals(arena, &pair, &places, side);
  return pair;
}
