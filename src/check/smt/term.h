// The terms of questions to the solver. Equal terms are one object, so what both programs compute alike cancels
// before a solver sees it. A truth value is a bit-vector of one bit. Past a budget, making a term fails (failure.h).
#pragma once
#include "number/lane/lane.h"
#include "support/buffer.h"
#include "support/table.h"

typedef struct SmtTerm *Smt;

enum { SMT_MAX_PARAMETERS = 3 };

// A question holds a function's body once, however often it is called, and may be asked without it. A body must treat
// all NaNs alike, since it is given the spellings of its arguments.
typedef struct {
  LaneType sort;
  Smt parameters[SMT_MAX_PARAMETERS]; // variables; NULL past the last
  Smt body;                           // which calls no function; NULL if nothing is known of it
  uint32_t id;
  uint32_t mark; // of the last walk that met it
} SmtFunction;

struct SmtTerm {
  const char *pattern;   // SMT-LIB in which $0 to $3 stand for the arguments; NULL for a variable or a constant
  Smt arguments[4];      // NULL past the last
  LaneType sort;         // always a bit-vector; with a format, a float's value (see smt_decode)
  const uint64_t *words; // of a constant
  SmtFunction *function; // of a call
  Smt fact;              // of a variable: what defines it
  Smt as_float;          // of bits: the float that they encode, if that has a simpler term than their decoding
  Smt spelling;          // of a float: bits that encode it, if those have a simpler term
  uint32_t id;           // above those of its arguments
  uint32_t mark;         // of the last walk that met it
};

typedef struct {
  Arena *arena;
  NameTable known, patterns, functions;
  VEC(Smt) all;
  VEC(Smt) walked; // room for script.c
  uint32_t walks;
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
// The function that has this name and these sorts. It has no body until the caller gives it one.
SmtFunction *smt_function(Terms *terms, const char *name, LaneType sort, const Smt arguments[SMT_MAX_PARAMETERS]);
Smt smt_call(Terms *terms, SmtFunction *function, const Smt arguments[SMT_MAX_PARAMETERS]);
// A call of a function of which nothing is known. `b` may be NULL.
Smt smt_uninterpreted(Terms *terms, const char *name, LaneType sort, Smt a, Smt b);
// The same bits, as another sort of their width.
Smt smt_cast(Terms *terms, Smt a, LaneType sort);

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
// The value of the float that the bits encode, which is the bits with every NaN made the same one. With no format, the
// bits themselves.
Smt smt_decode(Terms *terms, Smt bits, const FloatFormat *format);
// The simplest bits that decode to a float's value. Any other term is its own spelling.
static inline Smt smt_spelling(Smt value) { return value->spelling ? value->spelling : value; }
