// Writes out all that a claim's programs compute, without the names of their types.
#include "check/prove/claim.h"

typedef struct {
  Arena *arena;
  VEC(uint64_t) words;
} Key;

static void put(Key *key, uint64_t word) { VEC_PUSH(key->arena, key->words, word); }

static void put_lane_type(Key *key, LaneType type) { put(key, type.format ? (uintptr_t)type.format : type.width); }

static void put_places(Key *key, Places places) {
  put(key, places.count);
  for (uint32_t i = 0; i < places.count; i++) {
    Type type = places.items[i].type;
    put(key, places.items[i].cell);
    if (type_is_scalar_number(type))
      put_lane_type(key, type->lane);
    else
      put(key, (uintptr_t)type);
  }
}

// A claim has no calls and no memory, so only a DO_LANE points to more.
static void put_instruction(Key *key, const Instruction *instruction) {
  put(key, (uint64_t)instruction->target << 32 | (uint32_t)instruction->fixed << 8 | instruction->kind);
  put(key, (uint64_t)instruction->count << 32 | instruction->size);
  for (size_t i = 0; i < COUNT_OF(instruction->in); i++) put(key, instruction->in[i]);
  for (size_t i = 0; i < COUNT_OF(instruction->out); i++) put(key, instruction->out[i]);
  if (instruction->kind != DO_LANE) return;
  const LaneOp *op = instruction->lane;
  put(key, (uint64_t)op->meaning << 32 | op->flags);
  for (uint32_t i = 0; i < meaning_info[op->meaning].operand_count; i++) put_lane_type(key, op->operands[i]);
  for (uint32_t i = 0; i < meaning_info[op->meaning].result_count; i++) put_lane_type(key, op->results[i]);
}

static void put_function(Key *key, const Function *function) {
  put_places(key, function->parameters);
  put_places(key, function->results);
  put(key, (uint64_t)function->code_size << 32 | function->frame_size);
  for (uint32_t i = 0; i < function->code_size; i++) put_instruction(key, &function->code[i]);
  for (uint32_t i = 0; i < function->frame_size; i++) put(key, function->initial_frame[i]);
}

Slice claim_key(Arena *arena, const RuleClaim *claim) {
  Key key = {.arena = arena};
  put(&key, claim->question.never_poison);
  put_function(&key, claim->question.before->functions[0]);
  put_function(&key, claim->question.after->functions[0]);
  return (Slice){(const char *)key.words.items, key.words.count * sizeof *key.words.items};
}
