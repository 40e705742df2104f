// Asks an SMT solver, a child process that speaks SMT-LIB. It starts when first needed, serves many questions, has a
// limit on its time and memory, and never outlives pleat.
#pragma once
#include "check/question.h"
#include "check/smt/term.h"

// `command` is a program's name or path, with any arguments after spaces; no shell reads it. NULL means the first of
// z3, cvc5 and bitwuzla that is installed. Returns NULL if there is no such program. Its name does not matter: what it
// is and what it can be trusted with are learnt from questions whose answers are known.
Solver *solver_new(const char *command);
void solver_free(Solver *solver);
// Whether it has died or answered nonsense since the last call. Giving up on a hard question is no fault.
bool solver_take_fault(Solver *solver);

typedef enum {
  SOLVER_UNSAT,
  SOLVER_SAT,     // only a replay can confirm the values, since the encoding may leave things uninterpreted
  SOLVER_GAVE_UP, // `why`: a time-out, the solver's death, or an answer that cannot be believed
} SolverOutcome;

typedef struct {
  SolverOutcome outcome;
  const char *why;
  const uint64_t **values; // the words of each term that was asked for
} SolverReply;

// Whether `goal` can be 1, and if so with what values of the `asked` terms. The reply lies in the terms' arena.
// The same terms may serve any number of questions, and each costs only what it uses of them.
SolverReply solver_decide(Solver *solver, Terms *terms, Smt goal, const Smt *asked, uint32_t count, double seconds,
                          const atomic_bool *cancelled);
