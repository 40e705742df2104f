// A query that has one solution, which the lane kernels know. It uses each operation that the encodings are made of.
#pragma once
#include "check/smt/script.h"

typedef struct {
  SmtQuery query;
  const Smt *answers; // constants, one for each term that is asked for
} KnownAnswers;

KnownAnswers smt_known_answers(Terms *terms, bool with_functions);
bool smt_answers_are_right(const KnownAnswers *known, const uint64_t *const *values);

// A variable that can only equal the constant. No rewriter sees that, so what uses it is really solved.
Smt smt_disguise(Terms *terms, Smt constant);
