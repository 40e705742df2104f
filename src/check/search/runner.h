// Runs one program on an Input, standing in for the functions that have no body, and keeps what the run shows.
#pragma once
#include "check/question.h"
#include "check/search/choices.h"
#include "check/search/survey.h"
#include "exec/array.h"
#include "support/buffer.h"

typedef enum { SHOWN_RESULT, SHOWN_ARGUMENT, SHOWN_CALL, SHOWN_PASSED } ShownKind;

// A copy of something that a run showed. A call is followed by what was passed to it.
typedef struct {
  ShownKind kind;
  Presence presence; // of a descriptor as a whole
  uint32_t number;   // of the result or argument
  uint32_t call;     // counts from 1
  Slice name;        // of the callee
  size_t printed;    // of a call: the size of the text printed before it
  Type type;         // of its place
  Given value;       // a function's is its name's hash, and an unranked one has its rank in its type
} Shown;

// Adds one to the input's answers. `sizes` is NULL where they are not already settled.
typedef void Supplier(void *state, Type type, const int64_t *sizes);

// Zero it, set what is optional, and start it. It must not move afterwards.
typedef struct {
  Supplier *supply; // optional: asked when a call finds the answers used up
  void *supply_state;
  void (*note)(void *state, Site site); // optional: the machine's hook
  void *note_state;
  double deadline; // optional: the machine's

  const Survey *survey;
  const Function *entry;
  Machine *machine;
  uint64_t *frame;
  Chooser chooser;

  // Of the last run. All but the ending are left empty if the program is plain.
  Ending ending;
  const Input *input;
  uint32_t answers_used, calls;
  VEC(Shown) shown;
  Buffer printed;
  Arena scratch;
} Runner;

void runner_start(Runner *runner, const Survey *survey, uint64_t max_steps);
void runner_free(Runner *runner);
// Follows the chooser's plan.
Ending runner_run(Runner *runner, const Input *input);
