// Integers made with wrapping arithmetic and bitwise ops together, in a normal form. Two with the same number are equal
// for all values of the variables. The converse holds for bitwise ops alone, and for sums of their multiples at every
// width, but not beyond. Poison is the caller's business.
//
// A form is a polynomial (polynomial.h) in conjunctions, since a bitwise function (bitwise.h) is a sum of those: x | y
// is x + y - (x & y). Where a bitwise op meets an operand that is no such function, it takes it as a new variable.
#pragma once
#include "check/algebra/bitwise.h"
#include "check/algebra/polynomial.h"
#include "number/lane/meaning.h"

typedef uint32_t Form;
enum { FORM_LOST }; // over the budget, or computed from what is; two of these need not be equal
enum { EVERY_WIDTH };

typedef struct {
  Ring ring;
  Diagrams diagrams;
  NameTable numbers;
  VEC(struct FormEntry) entries;
  VEC(Form) atoms; // by the diagrams' variable
} Forms;

// For integers of one width, or of EVERY_WIDTH. Past 64 bits, it shows only what holds at every width.
Forms forms_new(Arena *arena, uint32_t width, int64_t budget);

// A variable that no other form has.
Form form_variable(Forms *forms);
Form form_constant(Forms *forms, int64_t value);
// Whether form_apply takes the meaning: add, sub, mul, neg, and, or, xor and not.
bool form_has_meaning(Meaning meaning);
Form form_apply(Forms *forms, Meaning meaning, const Form *operands);
// Far cheaper than adding them one by one.
Form form_sum(Forms *forms, const Form *addends, size_t count);

static inline bool forms_are_equal(Form a, Form b) { return a == b && a != FORM_LOST; }
