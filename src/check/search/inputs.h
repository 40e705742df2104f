// The inputs of a question, numbered in two ways: all of them in order, and an endless seeded series of samples.
#pragma once
#include "check/search/sample.h"
#include "check/search/trial.h"

typedef struct {
  uint64_t *words; // from its tag
  LaneType type;
  bool may_be_poison;
  uint32_t siblings; // the lanes of its value, itself included
} InputLane;

typedef VEC(InputLane) InputLanes;

// Adds the lanes of a value.
void list_lanes(Arena *arena, const Given *given, bool may_be_poison, InputLanes *lanes);
Input copy_input(Arena *arena, const Input *input);

// Threads share it.
typedef struct {
  const Pair *pair;
  uint64_t seed;
  VEC(Sample) constants; // of both programs
  uint64_t size;         // UINT64_MAX if it is too large to count
  uint64_t lane_count;   // where each `?` is 1
  bool has_dynamic_sizes;
  const char *refusal;    // why no input can be made
  const char *limitation; // why trying all of them proves nothing
} Space;

Space space_of(Arena *arena, const Pair *pair, uint64_t seed);

// One input, which is changed in place. A parameter that neither program reads stays zero. Zero it and start it.
typedef struct {
  const Space *space;
  Input input;
  InputLanes lanes; // of the arguments
  Dice dice;
  bool small, with_poison;
  Arena arguments, answers;
} Cursor;

void cursor_start(Cursor *cursor, const Space *space);
void cursor_free(Cursor *cursor);
// These two need a space whose size is known.
void cursor_seek(Cursor *cursor, uint64_t index);
void cursor_next(Cursor *cursor);
// `small` keeps integers small, so that loops end.
void cursor_sample(Cursor *cursor, uint64_t index, bool small);
// A Supplier, whose state is the cursor.
void cursor_supply(void *state, Type type, const int64_t *sizes);
