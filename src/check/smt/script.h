// A query as SMT-LIB text, in the theory of bit-vectors, and the solver's values as words.
#pragma once
#include "check/smt/term.h"

// Whether `goal` can be 1, and with what values of the terms that are asked for.
typedef struct {
  Terms *terms;
  Smt goal;
  const Smt *asked;
  uint32_t asked_count;
} SmtQuery;

typedef struct {
  uint32_t terms;       // not counting those of bodies
  bool calls_unknown;   // a function without a body
  bool calls_defined;   // one with a body
  bool repeats_defined; // one with a body, more than once
} SmtShape;

// Leaving either out makes the goal easier to satisfy, so that unsat still holds of the query.
typedef struct {
  bool with_bodies;
  bool with_functions; // uninterpreted ones; otherwise each call of one is a variable
} SmtStyle;

SmtShape smt_shape(const SmtQuery *query);
// The declarations and the assertion.
void smt_write_assertion(const SmtQuery *query, SmtStyle style, Buffer *out);
// Writes nothing if only constants are asked for.
void smt_write_get_value(const SmtQuery *query, Buffer *out);
// The words of each term that was asked for, in the terms' arena. NULL if the reply does not hold them.
const uint64_t **smt_read_values(const SmtQuery *query, const char *reply);
