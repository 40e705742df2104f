// Moves integers between words and GMP. Private to this folder, so that nothing else includes gmp.h.
#pragma once

#include "number/integer/integer.h"

#include <gmp.h>

// Sets the initialized `result` to the value of `a`.
void integer_to_mpz(mpz_t result, const uint64_t *a, uint32_t width, bool is_signed);

// Writes `value` modulo 2^width, and leaves `value` reduced likewise.
void integer_from_mpz(uint64_t *result, uint32_t width, mpz_t value);
