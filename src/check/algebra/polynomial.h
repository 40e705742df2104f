// Polynomials over numbered variables, with integer coefficients, in a normal form: two are the same polynomial exactly
// if they have the same terms. What holds of them over the integers holds modulo every power of two.
//
// A result that would overdraw its ring's budget, or have a coefficient past 64 bits, is lost, and so is all that is
// computed from it.
#pragma once
#include "support/table.h"

typedef uint32_t Monomial; // a product of variables, numbered by its ring
enum { MONOMIAL_ONE = 0 };

typedef struct {
  uint64_t monomial;
  int64_t coefficient; // never 0; modulo 2^width, it is the signed reading
} PolynomialTerm;

typedef struct {
  const PolynomialTerm *terms; // by rising monomial
  uint32_t count;
  bool is_lost;
} Polynomial;

// The variables of a monomial in rising order, each as often as its power.
typedef struct {
  const uint32_t *items;
  uint32_t count;
} Factors;

// Set the first three fields, and zero the rest.
typedef struct {
  Arena *arena;
  uint32_t width; // coefficients are modulo 2^width, for 1 to 64; otherwise they are exact
  int64_t budget; // the terms and factors that may still be made, which bounds time and memory
  NameTable numbers;
  VEC(Factors) monomials;
} Ring;

Polynomial polynomial_constant(Ring *ring, int64_t value);
Polynomial polynomial_variable(Ring *ring, uint32_t variable);
// Each addition copies its operands' terms, so a long sum is far cheaper as one call.
Polynomial polynomial_sum(Ring *ring, const Polynomial *addends, size_t count);
Polynomial polynomial_add(Ring *ring, Polynomial a, Polynomial b);
Polynomial polynomial_subtract(Ring *ring, Polynomial a, Polynomial b);
Polynomial polynomial_multiply(Ring *ring, Polynomial a, Polynomial b);

// The bytes that tell it from every other polynomial of its ring.
static inline Slice polynomial_key(Polynomial a) {
  return (Slice){a.count ? (const char *)a.terms : "", a.count * sizeof *a.terms};
}
// False if either is lost.
bool polynomials_are_equal(Polynomial a, Polynomial b);
Factors monomial_factors(const Ring *ring, Monomial monomial);
