// A question (question.h) as one term, which is 0 on every input if AFTER refines BEFORE.
#pragma once
#include "check/question.h"
#include "check/smt/run.h"

typedef struct {
  Smt suspect;
  SmtValues *arguments; // for each parameter; of a memref, its elements
  SmtRun after;
} SmtQuestion;

// Fails (failure.h), with the reason, on what it cannot encode.
SmtQuestion smt_question(Terms *terms, const Question *question);
