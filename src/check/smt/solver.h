// Asks an SMT solver, a child process that speaks SMT-LIB. It starts when first needed, serves many questions, has a
// limit on its time and memory, and never outlives pleat.
#pragma once
#include "check/question.h"

// `command` is a program's name or path, with any arguments after spaces; no shell reads it. NULL means the first of
// z3, cvc5 and bitwuzla that is installed. Returns NULL if there is no such program.
Solver *solver_new(const char *command);
void solver_free(Solver *solver);
// Whether it has died or answered nonsense since the last call. Giving up on a hard question is no fault.
bool solver_take_fault(Solver *solver);

typedef enum {
  SOLVER_PROVED,
  SOLVER_SUSPECTS, // `input` may refute: only a replay can say, since the encoding may leave things uninterpreted
  SOLVER_GAVE_UP,  // `why`: what it cannot encode, a time-out, or the solver's death
} SolverOutcome;

typedef struct {
  SolverOutcome outcome;
  Input input;
  const char *why;
} SolverAnswer;

SolverAnswer solver_ask(Solver *solver, Arena *arena, const Question *question, double seconds,
                        const atomic_bool *cancelled);
