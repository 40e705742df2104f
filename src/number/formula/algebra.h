// The notation in which formulas are written, with `m` for the Algebra. Only for files that define such formulas.
// Arithmetic is on floats unless it names its meaning, and a result has the type of the first operand.
#pragma once
#include "number/formula/formulas.h"

// Defines formula_NAME, as formulas.h declares it.
#define FORMULA(name)                                                                                                  \
  void formula_##name(Algebra *m __attribute__((unused)), OpFlags flags __attribute__((unused)), const Symbols *in,    \
                      const Symbols *out)

// Any meaning of one result.
Symbol algebra_apply(Algebra *m, Meaning meaning, OpFlags flags, LaneType result, const Symbol *operands);
// Rounded to a float type, and then poison if the format lacks it; truncated to an integer type.
Symbol algebra_real(Algebra *m, LaneType type, double value);
Symbol algebra_integer(Algebra *m, LaneType type, int64_t value);
// Lays the bits of `from` end to end, first lane lowest, and cuts them into the lanes of `to`, which have their types.
// The lanes of each side have one width.
void algebra_repack(Algebra *m, Symbols from, Symbols to);

static inline Symbol of(Algebra *m, Meaning f, Symbol x) { return algebra_apply(m, f, 0, x.type, &x); }
static inline Symbol of2(Algebra *m, Meaning f, Symbol x, Symbol y) {
  return algebra_apply(m, f, 0, x.type, (Symbol[]){x, y});
}
static inline Symbol cast(Algebra *m, Meaning f, Symbol x, LaneType to) { return algebra_apply(m, f, 0, to, &x); }
static inline Symbol poison(Algebra *m, LaneType type) { return m->constant(m, type, NULL); }
static inline Symbol number(Algebra *m, Symbol like, double value) { return algebra_real(m, like.type, value); }

static inline Symbol plus(Algebra *m, Symbol x, Symbol y) { return of2(m, MEANING_ADDF, x, y); }
static inline Symbol minus(Algebra *m, Symbol x, Symbol y) { return of2(m, MEANING_SUBF, x, y); }
static inline Symbol times(Algebra *m, Symbol x, Symbol y) { return of2(m, MEANING_MULF, x, y); }
static inline Symbol over(Algebra *m, Symbol x, Symbol y) { return of2(m, MEANING_DIVF, x, y); }
static inline Symbol squared(Algebra *m, Symbol x) { return times(m, x, x); }
static inline Symbol negated(Algebra *m, Symbol x) { return of(m, MEANING_NEGF, x); }
static inline Symbol magnitude(Algebra *m, Symbol x) { return of(m, MEANING_ABSF, x); }
static inline Symbol offset(Algebra *m, Symbol x, double by) { return plus(m, x, number(m, x, by)); }
static inline Symbol scaled(Algebra *m, Symbol x, double by) { return times(m, x, number(m, x, by)); }
static inline Symbol signed_as(Algebra *m, Symbol x, Symbol sign) { return of2(m, MEANING_COPYSIGN, x, sign); }
static inline Symbol fused(Algebra *m, Symbol x, Symbol y, Symbol addend) {
  return algebra_apply(m, MEANING_FMA, 0, x.type, (Symbol[]){x, y, addend});
}

// Conditions

static inline Symbol compare(Algebra *m, Symbol x, FloatPredicate predicate, Symbol y) {
  return algebra_apply(m, MEANING_CMPF, flags_with_mode(0, predicate), lane_integer(1), (Symbol[]){x, y});
}
static inline Symbol compare_integers(Algebra *m, Symbol x, IntPredicate predicate, Symbol y) {
  return algebra_apply(m, MEANING_CMPI, flags_with_mode(0, predicate), lane_integer(1), (Symbol[]){x, y});
}
static inline Symbol is(Algebra *m, Symbol x, FloatPredicate predicate, double value) {
  return compare(m, x, predicate, number(m, x, value));
}
static inline Symbol is_zero(Algebra *m, Symbol x) { return is(m, x, CMPF_OEQ, 0); }
static inline Symbol is_nan(Algebra *m, Symbol x) { return cast(m, MEANING_ISNAN, x, lane_integer(1)); }
static inline Symbol is_infinite(Algebra *m, Symbol x) { return cast(m, MEANING_ISINF, x, lane_integer(1)); }
static inline Symbol is_finite(Algebra *m, Symbol x) { return cast(m, MEANING_ISFINITE, x, lane_integer(1)); }
static inline Symbol both(Algebra *m, Symbol p, Symbol q) { return of2(m, MEANING_AND, p, q); }
static inline Symbol any(Algebra *m, Symbol p, Symbol q) { return of2(m, MEANING_OR, p, q); }
static inline Symbol untrue(Algebra *m, Symbol p) { return of(m, MEANING_NOT, p); }

static inline Symbol pick(Algebra *m, Symbol condition, Symbol then, Symbol otherwise) {
  return algebra_apply(m, MEANING_SELECT, 0, then.type, (Symbol[]){condition, then, otherwise});
}
static inline Symbol pick_number(Algebra *m, Symbol condition, double then, Symbol otherwise) {
  return pick(m, condition, number(m, otherwise, then), otherwise);
}
static inline Symbol poison_if(Algebra *m, Symbol condition, Symbol otherwise) {
  return pick(m, condition, poison(m, otherwise.type), otherwise);
}
