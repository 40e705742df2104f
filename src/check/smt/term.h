// The terms of one question to the solver. Equal terms are one object, so what both programs compute alike cancels
// before a solver sees it. A truth value is a bit-vector of one bit. Past a budget, making a term fails (failure.h).
#pragma once
#include "number/lane/lane.h"
#include "support/buffer.h"
#include "support/table.h"

typedef struct SmtTerm *Smt;
struct SmtTerm {
  const char *pattern;   // SMT-LIB in which $0 to $3 stand for the arguments; NULL for a variable or a constant
  Smt arguments[4];      // NULL past the last
  LaneType sort;         // a bit-vector, or with a format a float of the FP theory
  const uint64_t *words; // of a constant
  Smt fact;              // of a variable: what defines it
  Smt as_float;          // of a bit-vector: the float that it encodes, if that has a simpler term than its decoding
  uint32_t id;           // above those of its arguments
  uint32_t script;       // the last that used it
};

typedef struct {
  Arena *arena;
  NameTable known, patterns;
  VEC(Smt) all;
  VEC(const char *) functions; // declarations
  VEC(Smt) used;               // by the last script
  uint32_t scripts;
  Smt yes, no;
} Terms;

void smt_begin(Terms *terms, Arena *arena);
// The one copy of this text, of at most 200 characters.
const char *smt_pattern(Terms *terms, const char *format, ...) PRINTF_LIKE(2, 3);
Smt smt_make(Terms *terms, LaneType sort, const char *pattern, Smt a, Smt b, Smt c, Smt d);
Smt smt_variable(Terms *terms, uint32_t width);
Smt smt_constant(Terms *terms, uint32_t width, const uint64_t *words);
// Sign-extended or cut to the width.
Smt smt_number(Terms *terms, uint32_t width, int64_t value);
Smt smt_sign_mask(Terms *terms, uint32_t width);
// An application of a function of which nothing is known. Its name and its sorts tell it from others.
Smt smt_uninterpreted(Terms *terms, const char *name, LaneType sort, Smt a, Smt b);

// An SMT-LIB function whose result is of a's sort, and a predicate. `b` may be NULL.
Smt smt_apply(Terms *terms, const char *name, Smt a, Smt b);
Smt smt_holds(Terms *terms, const char *name, Smt a, Smt b);
// Bitwise, at any width.
Smt smt_not(Terms *terms, Smt a);
Smt smt_and(Terms *terms, Smt a, Smt b);
Smt smt_or(Terms *terms, Smt a, Smt b);
Smt smt_equal(Terms *terms, Smt a, Smt b);
static inline Smt smt_differ(Terms *terms, Smt a, Smt b) { return smt_not(terms, smt_equal(terms, a, b)); }
// These two read `a` as unsigned, whatever its width.
Smt smt_is(Terms *terms, Smt a, uint64_t value);
Smt smt_exceeds(Terms *terms, Smt a, uint64_t value);
// Arms of unlike widths are read as unsigned numbers, and the result is wide enough for both.
Smt smt_if(Terms *terms, Smt condition, Smt a, Smt b);
Smt smt_extract(Terms *terms, Smt a, uint32_t low, uint32_t width);
static inline Smt smt_sign(Terms *terms, Smt a) { return smt_extract(terms, a, a->sort.width - 1, 1); }
Smt smt_concat(Terms *terms, Smt high, Smt low);
Smt smt_resize(Terms *terms, Smt a, uint32_t width, bool is_signed);
// The float that the bits encode; with no format, the bits themselves.
Smt smt_decode(Terms *terms, Smt bits, const FloatFormat *format);

// Writes the commands that ask whether `goal` can be 1. The variable with id N is named tN; the `asked` are declared.
void smt_write_script(Terms *terms, Smt goal, const Smt *asked, uint32_t asked_count, Buffer *out);
