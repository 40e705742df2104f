// A counterexample run once more on both sides, with every value written out for a person.
#pragma once
#include "check/question.h"

typedef struct {
  const char *name; // as in the source; NULL if it has none
  const char *op;   // that gave it, or NULL
  const char *type;
  const char *value;     // in decimal
  const char *bits;      // NULL where they would say nothing more
  const char *note;      // what the value's text leaves out, such as the elements of a large input; or NULL
  const char *placement; // of a memref argument: "%b is %a from element 1"; NULL for the plainest
  uint32_t line;         // 0 if it is not known
} ShownValue;
typedef VEC(ShownValue) ShownValues;

typedef struct {
  ShownValues steps;
  uint64_t left_out;       // steps of a long run, which come after the first `left_out_after`
  uint32_t left_out_after; //
  ShownValues results;     // and the final contents of memref arguments, which have names
  VEC(const char *) calls; // of functions without a body: "call 1 is of @log, with 7"
  const char *element;     // that differs, if the results do not show it: "result 0, element 300 is 7"; or NULL
  const char *printed;     // or NULL
  const char *stop;        // why it did not return, or NULL
} ShownRun;

typedef struct {
  ShownValues arguments, globals, answers;
  VEC(const char *) literals; // the arguments as `pleat run` reads them, for the functions at their real shapes
  bool one_lane;              // each value stands for all the lanes of its vector or tensor
  bool other_choices;         // AFTER's run is not the interpreter's own, where MLIR leaves a choice
  bool has_noise;             // unwritten memory is not zeros
  bool can_rerun;             // `pleat run` can make both runs from the literals, which fit in a command
  ShownRun before, after;
} Replay;

// Whether it is refuted by an input, and so has something to replay.
static inline bool answer_has_input(const Answer *answer) {
  Fault fault = answer->counterexample.fault;
  return answer->verdict == VERDICT_REFUTED && fault != FAULT_NEW_FLAG && fault != FAULT_NEW_SURFACE;
}

// There are steps only if the programs are traced. Everything is in `arena`.
const Replay *replay_counterexample(Arena *arena, const Question *question, const Counterexample *counterexample);
