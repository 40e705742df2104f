// Runs a Program on terms, along all of its paths at once. What cannot be encoded fails (failure.h) with the reason.
//
// Frames and buffers hold a term for each word of the machine's. It may be narrower than a word, and is then read as
// unsigned; so moving and merging values needs no types.
#pragma once
#include "check/smt/lane.h"
#include "exec/program.h"

// `count` values of one type, side by side.
typedef struct {
  Type type;
  uint64_t count;
  Smt *words;
} SmtValues;
typedef VEC(SmtValues) SmtValueList;

// A call of a function that has no body, or a print.
typedef struct {
  Smt happens;
  bool is_print;
  Slice name; // or the text printed
  SmtValueList arguments, answers;
} SmtEvent;

typedef struct {
  Smt undefined;
  SmtValueList shown; // the results, and then the final contents of the memref arguments
  VEC(SmtEvent) events;
} SmtRun;

// `arguments` has the elements of each descriptor. Events get the answers of those of `other`, if there is one.
SmtRun smt_run(Encoder *encoder, const Program *program, const SmtValues *arguments, const SmtRun *other);

typedef struct {
  const LaneType *items;
  uint32_t count;
} LaneTypes;
// Fails unless the type is made of numbers alone.
LaneTypes smt_lanes_of(Arena *arena, Type type);
// Each word is a new variable, or a constant.
SmtValues smt_unknown_values(Terms *terms, Type type, uint64_t count, bool may_be_poison);
SmtLane smt_read_lane(Terms *terms, const Smt *words, LaneType type);
