// Every operation lists its terms in any order, and then sorts and collects them.
#include "check/algebra/polynomial.h"
#include "number/integer/integer.h"
#include <stdlib.h>

static const Polynomial LOST = {.is_lost = true};

static bool spend(Ring *ring, uint64_t cost) {
  if (ring->budget < 0 || cost > (uint64_t)ring->budget || cost > UINT32_MAX) return false;
  ring->budget -= (int64_t)cost;
  return true;
}

static bool is_modular(const Ring *ring) { return ring->width && ring->width <= 64; }

// Monomials

Factors monomial_factors(const Ring *ring, Monomial monomial) {
  return monomial == MONOMIAL_ONE ? (Factors){0} : ring->monomials.items[monomial - 1];
}

// The ring keeps the factors.
static Monomial monomial_of(Ring *ring, Factors factors) {
  Slice key = {(const char *)factors.items, factors.count * sizeof *factors.items};
  uint64_t *number = &name_table_slot(ring->arena, &ring->numbers, key)->number;
  if (!*number) {
    VEC_PUSH(ring->arena, ring->monomials, factors);
    *number = ring->monomials.count;
  }
  return (Monomial)*number;
}

static bool multiply_monomials(Ring *ring, Monomial left, Monomial right, uint64_t *product) {
  *product = left == MONOMIAL_ONE ? right : left;
  if (left == MONOMIAL_ONE || right == MONOMIAL_ONE) return true;
  Factors a = monomial_factors(ring, left), b = monomial_factors(ring, right);
  if (!spend(ring, (uint64_t)a.count + b.count)) return false;
  uint32_t *merged = ARENA_NEW(ring->arena, uint32_t, a.count + b.count);
  for (uint32_t i = 0, j = 0; i + j < a.count + b.count;) {
    uint32_t at = i + j;
    merged[at] = j == b.count || (i < a.count && a.items[i] < b.items[j]) ? a.items[i++] : b.items[j++];
  }
  *product = monomial_of(ring, (Factors){merged, a.count + b.count});
  return true;
}

// Polynomials

static int compare_terms(const void *left, const void *right) {
  const PolynomialTerm *a = left, *b = right;
  return (a->monomial > b->monomial) - (a->monomial < b->monomial);
}

static Polynomial collected(const Ring *ring, PolynomialTerm *terms, size_t count) {
  qsort(terms, count, sizeof *terms, compare_terms);
  uint32_t kept = 0;
  for (size_t i = 0; i < count;) {
    PolynomialTerm sum = terms[i++];
    for (; i < count && terms[i].monomial == sum.monomial; i++)
      if (__builtin_add_overflow(sum.coefficient, terms[i].coefficient, &sum.coefficient) && !is_modular(ring))
        return LOST;
    if (is_modular(ring)) sum.coefficient = word_signed((uint64_t)sum.coefficient, ring->width);
    if (sum.coefficient) terms[kept++] = sum;
  }
  return (Polynomial){.terms = terms, .count = kept};
}

static Polynomial single_term(Ring *ring, PolynomialTerm term) {
  return spend(ring, 1) ? collected(ring, arena_copy(ring->arena, &term, sizeof term), 1) : LOST;
}

Polynomial polynomial_constant(Ring *ring, int64_t value) {
  return single_term(ring, (PolynomialTerm){MONOMIAL_ONE, value});
}

Polynomial polynomial_variable(Ring *ring, uint32_t variable) {
  Factors factors = {arena_copy(ring->arena, &variable, sizeof variable), 1};
  return single_term(ring, (PolynomialTerm){monomial_of(ring, factors), 1});
}

Polynomial polynomial_sum(Ring *ring, const Polynomial *addends, size_t count) {
  uint64_t total = 0;
  for (size_t i = 0; i < count; i++) {
    if (addends[i].is_lost) return LOST;
    total += addends[i].count;
  }
  if (!spend(ring, total)) return LOST;
  PolynomialTerm *terms = ARENA_NEW(ring->arena, PolynomialTerm, total), *next = terms;
  for (size_t i = 0; i < count; i++)
    for (uint32_t j = 0; j < addends[i].count; j++) *next++ = addends[i].terms[j];
  return collected(ring, terms, total);
}

Polynomial polynomial_add(Ring *ring, Polynomial a, Polynomial b) {
  return polynomial_sum(ring, (Polynomial[]){a, b}, 2);
}

Polynomial polynomial_subtract(Ring *ring, Polynomial a, Polynomial b) {
  return polynomial_add(ring, a, polynomial_multiply(ring, b, polynomial_constant(ring, -1)));
}

Polynomial polynomial_multiply(Ring *ring, Polynomial a, Polynomial b) {
  uint64_t total = (uint64_t)a.count * b.count;
  if (a.is_lost || b.is_lost || !spend(ring, total)) return LOST;
  PolynomialTerm *terms = ARENA_NEW(ring->arena, PolynomialTerm, total);
  for (uint64_t i = 0; i < total; i++) {
    PolynomialTerm x = a.terms[i / b.count], y = b.terms[i % b.count];
    if (__builtin_mul_overflow(x.coefficient, y.coefficient, &terms[i].coefficient) && !is_modular(ring)) return LOST;
    if (!multiply_monomials(ring, (Monomial)x.monomial, (Monomial)y.monomial, &terms[i].monomial)) return LOST;
  }
  return collected(ring, terms, total);
}

bool polynomials_are_equal(Polynomial a, Polynomial b) {
  return !a.is_lost && !b.is_lost && slice_equal(polynomial_key(a), polynomial_key(b));
}
