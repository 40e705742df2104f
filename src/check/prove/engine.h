// Runs the real engine on one instance of a rule: builds the pattern as two functions, @before and @after, and has the
// matcher apply that rule alone to the second. `prefer` is left out, since it may turn on uses that a sample lacks.
#pragma once
#include "check/prove/instances.h"
#include "rewrite/match/matcher.h"

typedef enum {
  SHAPE_SCALAR,
  SHAPE_VECTOR,
  SHAPE_TENSOR,
  SHAPE_VECTOR_ARMS, // vectors, but each select has a scalar condition
  SHAPE_COUNT
} Shape;

typedef struct {
  RuleInstance instance;
  Shape shape;
  const uint64_t *constants[RULE_MAX_SLOTS]; // the words of each slot that takes any constant
} Sample;

// The functions' arguments are the pattern's variables, in the order of their slots.
typedef struct {
  Module *module; // the caller's to free, even after a failure
  OpRef before, after;
} Rewritten;

typedef struct {
  const Matcher *matcher;
  VEC(uint8_t) swaps; // of each form
} Engine;

// Reads a text that has both functions. It is copied to `arena`.
void parse_rewritten(Arena *arena, Context *context, Slice text, Rewritten *rewritten);

Engine engine_for(Arena *arena, const Instances *instances);
// Whether the sample's `constants` must give that slot. A variable that `known` reads is made a constant, so that
// the engine sees the fact; its argument stays, unused.
bool slot_takes_constant(const Instances *instances, uint32_t slot);
// False if the ops do not take that shape, or the rule does not fire. Fails if what it gives does not verify.
bool engine_rewrite(Arena *arena, const Engine *engine, const Instances *instances, const Sample *sample,
                    Rewritten *rewritten);
