// Evaluates the solver's terms as SMT-LIB defines them, with no solver.
#pragma once
#include "check/smt/term.h"

typedef struct Evaluator Evaluator;

// For the terms that there are now. Every variable starts as 0.
Evaluator *evaluator_new(const Terms *terms);
void evaluator_free(Evaluator *evaluator);
void evaluator_set(Evaluator *evaluator, Smt variable, const uint64_t *words);
// False if the term calls a function without a body.
bool evaluator_get(Evaluator *evaluator, Smt term, uint64_t *words);
