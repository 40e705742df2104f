// The emitter's state, which emit.c, prepare.c and row.c share. Run hooks use emit.h alone.
#pragma once
#include "exec/emit/emit.h"
#include "exec/layout.h"

typedef struct {
  Cell cell;
  uint32_t size;
  const uint64_t *words;
} FrameConstant;

// The function being emitted. Until it is finished, a jump's target is a Label.
typedef struct {
  Function *function;
  const Body *body;
  Op op;
  VEC(Instruction) code;
  VEC(uint32_t) label_targets;
  VEC(FrameConstant) constants;
  VEC(Place) parameters;
  uint32_t frame_size;
  Place *places;       // by Value
  Label *block_labels; // by Block.id
} Draft;

struct Emitter {
  Algebra algebra; // first, so that it leads back to the emitter
  Arena *arena;
  Context *context;
  RunMode mode;
  Draft draft;
  SymbolIndex symbols;
  VEC(Function *) functions;
  VEC(Global) globals;
  NumberTable numbers; // of functions and globals, plus one, by the address of their op's node
};

Emitter *emitter_new(Arena *arena, Context *context, RunMode mode);
// `body` is NULL for a function that comes from no op.
void draft_begin(Emitter *emitter, Function *function, const Body *body);
void draft_finish(Emitter *emitter);
const Program *emitter_program(Emitter *emitter);

// Emits the current op as a constant, or by its meaning or formula.
void emit_by_row(Emitter *emitter, const Body *body, Op op);
