// Which descriptor owns a tensor's buffer, and so may change it in place. A new tensor owns its buffer. Copying a
// descriptor hands that on if it is the last use of the original; otherwise neither owns the buffer from then on.
//
// Each copy is emitted with an instruction that disowns. Once a function is complete, those before a last use are made
// to do nothing. Liveness is found on the instructions, so it holds for any op's control flow.
#include "exec/emit/emitter.h"

void emit_share(Emitter *emitter, Place tensor) {
  Cell owns = tensor.cell + descriptor_owns(tensor.type) * INDEX_CELLS;
  VEC_PUSH(emitter->arena, emitter->draft.disownings, emitter->draft.code.count);
  emit(emitter, (Instruction){.kind = DO_MOVE, .count = 1, .size = INDEX_CELLS, .out = {owns}}); // from cell 0
}

typedef VEC(uint32_t) Numbers; // of instructions

typedef struct {
  Numbers reads, disownings;
  bool is_constant;
} Tensor;

typedef struct {
  Arena *arena;
  Draft *draft;
  Tensor *tensors;   // as Draft.tensors
  Numbers *jumps;    // by the instruction that they go to
  uint32_t *live_in; // by instruction: the last tensor, counted from 1, that was found to be live before it
  uint64_t work_left;
} Liveness;

// The tensor whose descriptor begins at the cell, or NULL.
static Tensor *tensor_at(const Liveness *liveness, Cell cell) {
  const Cell *cells = liveness->draft->tensors.items;
  uint32_t low = 0, count = liveness->draft->tensors.count;
  for (uint32_t high = count; low < high;) {
    uint32_t middle = low + (high - low) / 2;
    if (cells[middle] < cell)
      low = middle + 1;
    else
      high = middle;
  }
  return low < count && cells[low] == cell ? &liveness->tensors[low] : NULL;
}

static void note_read(Liveness *liveness, Cell cell, uint32_t number) {
  Tensor *tensor = tensor_at(liveness, cell);
  if (tensor) VEC_PUSH(liveness->arena, tensor->reads, number);
}

static void note_instruction(Liveness *liveness, uint32_t number) {
  const Instruction *at = &liveness->draft->code.items[number];
  if (at->kind == DO_JUMP || at->kind == DO_BRANCH) VEC_PUSH(liveness->arena, liveness->jumps[at->target], number);
  for (uint32_t i = 0; i < LANE_MAX_OPERANDS; i++)
    if (at->in[i]) note_read(liveness, at->in[i], number);
  Places passed = {0};
  if (at->kind == DO_CALL) passed = at->call->arguments;
  if (at->kind == DO_RETURN) passed = liveness->draft->function->results;
  for (uint32_t i = 0; i < passed.count; i++) note_read(liveness, passed.items[i].cell, number);
}

static bool writes(const Instruction *at, Cell cell) {
  for (uint32_t i = 0; at->kind == DO_CALL && i < at->call->results.count; i++)
    if (at->call->results.items[i].cell == cell && at->call->results.items[i].size) return true;
  return at->out[0] == cell;
}

// Walks back from the reads. Returns false if the work that is allowed runs out.
static bool mark_live(Liveness *liveness, uint32_t index) {
  const Instruction *code = liveness->draft->code.items;
  Cell cell = liveness->draft->tensors.items[index];
  Numbers *waiting = &liveness->tensors[index].reads;
  while (waiting->count) {
    if (!liveness->work_left) return false;
    liveness->work_left--;
    uint32_t number = waiting->items[--waiting->count];
    if (liveness->live_in[number] == index + 1) continue;
    liveness->live_in[number] = index + 1;
    const Numbers *jumps = &liveness->jumps[number];
    for (uint32_t i = 0; i < jumps->count; i++) VEC_PUSH(liveness->arena, *waiting, jumps->items[i]);
    if (!number) continue;
    const Instruction *before = &code[number - 1];
    if (before->kind != DO_JUMP && before->kind != DO_RETURN && !writes(before, cell))
      VEC_PUSH(liveness->arena, *waiting, number - 1);
  }
  return true;
}

// A disowning is followed by the copy, and so by what comes after that.
static void settle_tensor(Liveness *liveness, uint32_t index) {
  const Tensor *tensor = &liveness->tensors[index];
  if (!tensor->disownings.count || (!tensor->is_constant && !mark_live(liveness, index))) return;
  for (uint32_t i = 0; i < tensor->disownings.count; i++) {
    uint32_t number = tensor->disownings.items[i];
    if (liveness->live_in[number + 2] != index + 1) liveness->draft->code.items[number].count = 0;
  }
}

static void settle_all(Arena *scratch, void *argument) {
  enum { WORK_FOR_EACH_INSTRUCTION = 256 }; // past it, tensors are copied where they need not be
  Draft *draft = argument;
  uint32_t size = draft->code.count;
  Liveness liveness = {.arena = scratch,
                       .draft = draft,
                       .tensors = ARENA_NEW(scratch, Tensor, draft->tensors.count),
                       .jumps = ARENA_NEW(scratch, Numbers, size + 1),
                       .live_in = ARENA_NEW(scratch, uint32_t, size + 1),
                       .work_left = (uint64_t)size * WORK_FOR_EACH_INSTRUCTION};
  for (uint32_t i = 0; i < size; i++) note_instruction(&liveness, i);
  for (uint32_t i = 0; i < draft->constants.count; i++) {
    Tensor *tensor = tensor_at(&liveness, draft->constants.items[i].cell);
    if (tensor) tensor->is_constant = true;
  }
  for (uint32_t i = 0; i < draft->disownings.count; i++) {
    uint32_t number = draft->disownings.items[i];
    Tensor *tensor = tensor_at(&liveness, draft->code.items[number + 1].in[0]);
    ENSURE(tensor);
    VEC_PUSH(scratch, tensor->disownings, number);
  }
  for (uint32_t i = 0; i < draft->tensors.count; i++) settle_tensor(&liveness, i);
}

void settle_ownership(Emitter *emitter) {
  if (emitter->draft.disownings.count) with_scratch(settle_all, &emitter->draft);
}
