// Polynomials are stored once, each with the bitwise function that it is known to be. A variable of the polynomials is
// the number of a bitwise function.
#include "check/algebra/form.h"

// A deeper function would be a sum of too many conjunctions, and stays whole.
enum { DEEPEST_EXPANDED = 5 };

typedef struct FormEntry {
  Polynomial polynomial;
  Bitwise bits; // BITWISE_LOST until one is known
} FormEntry;

Forms forms_new(Arena *arena, uint32_t width, int64_t budget) {
  return (Forms){.ring = {.arena = arena, .width = width, .budget = budget},
                 .diagrams = {.arena = arena, .budget = budget}};
}

static Polynomial polynomial_of(const Forms *forms, Form a) {
  return a ? forms->entries.items[a - 1].polynomial : (Polynomial){.is_lost = true};
}

static Form form_of(Forms *forms, Polynomial polynomial) {
  if (polynomial.is_lost) return FORM_LOST;
  uint64_t *number = &name_table_slot(forms->ring.arena, &forms->numbers, polynomial_key(polynomial))->number;
  if (!*number) {
    VEC_PUSH(forms->ring.arena, forms->entries, (FormEntry){.polynomial = polynomial});
    *number = forms->entries.count;
  }
  return (Form)*number;
}

// Bitwise functions

static Polynomial complement(Forms *forms, Polynomial a) {
  return polynomial_subtract(&forms->ring, polynomial_constant(&forms->ring, -1), a);
}

static Form note_bits(Forms *forms, Form a, Bitwise bits) {
  if (a && !forms->entries.items[a - 1].bits) forms->entries.items[a - 1].bits = bits;
  return a;
}

static Bitwise new_atom(Forms *forms, Form a) {
  VEC_PUSH(forms->ring.arena, forms->atoms, a);
  return bitwise_variable(&forms->diagrams, forms->atoms.count - 1);
}

// BITWISE_LOST if none is known.
static Bitwise known_bits(const Forms *forms, Form a) {
  if (!a) return BITWISE_LOST;
  FormEntry entry = forms->entries.items[a - 1];
  return entry.polynomial.count ? entry.bits : BITWISE_ZEROS;
}

static Bitwise bits_of(Forms *forms, Form a) {
  if (!a || known_bits(forms, a)) return known_bits(forms, a);
  Bitwise opposite = known_bits(forms, form_of(forms, complement(forms, polynomial_of(forms, a))));
  Bitwise bits = opposite ? bitwise_not(&forms->diagrams, opposite) : new_atom(forms, a);
  note_bits(forms, a, bits);
  return bits;
}

static Polynomial conjunction(Forms *forms, Bitwise variables) {
  switch (bitwise_depth(&forms->diagrams, variables)) {
  case 0: return polynomial_constant(&forms->ring, -1);
  case 1: return polynomial_of(forms, forms->atoms.items[bitwise_decision(&forms->diagrams, variables).variable]);
  default: return polynomial_variable(&forms->ring, variables);
  }
}

// `a & within`, where `within` is a conjunction of higher variables. Bit by bit, a decision on x is
// if_clear + (x & if_set) - (x & if_clear).
static Polynomial expanded(Forms *forms, Bitwise a, Bitwise within) {
  Diagrams *diagrams = &forms->diagrams;
  if (!a || !within) return polynomial_of(forms, FORM_LOST);
  if (a == BITWISE_ZEROS) return (Polynomial){0};
  if (a == BITWISE_ONES) return conjunction(forms, within);
  Decision first = bitwise_decision(diagrams, a);
  Bitwise narrower = bitwise_and(diagrams, within, bitwise_variable(diagrams, first.variable));
  Polynomial sum = expanded(forms, first.if_clear, within);
  sum = polynomial_add(&forms->ring, sum, expanded(forms, first.if_set, narrower));
  return polynomial_subtract(&forms->ring, sum, expanded(forms, first.if_clear, narrower));
}

static Form form_of_bits(Forms *forms, Bitwise bits) {
  bool stays_whole = bitwise_depth(&forms->diagrams, bits) > DEEPEST_EXPANDED;
  Polynomial sum = stays_whole ? polynomial_variable(&forms->ring, bits) : expanded(forms, bits, BITWISE_ONES);
  return note_bits(forms, form_of(forms, sum), bits);
}

// Forms

Form form_variable(Forms *forms) {
  Bitwise bits = new_atom(forms, FORM_LOST);
  Form made = note_bits(forms, form_of(forms, polynomial_variable(&forms->ring, bits)), bits);
  return forms->atoms.items[forms->atoms.count - 1] = made;
}

Form form_constant(Forms *forms, int64_t value) { return form_of(forms, polynomial_constant(&forms->ring, value)); }

bool form_has_meaning(Meaning meaning) {
  return meaning == MEANING_ADD || meaning == MEANING_SUB || meaning == MEANING_MUL || meaning == MEANING_NEG ||
         meaning == MEANING_AND || meaning == MEANING_OR || meaning == MEANING_XOR || meaning == MEANING_NOT;
}

static Form apply_bitwise(Forms *forms, Meaning meaning, const Form *operands) {
  Diagrams *diagrams = &forms->diagrams;
  Bitwise a = bits_of(forms, operands[0]);
  if (meaning == MEANING_NOT) return form_of_bits(forms, bitwise_not(diagrams, a));
  Bitwise b = bits_of(forms, operands[1]);
  if (meaning == MEANING_XOR) return form_of_bits(forms, bitwise_xor(diagrams, a, b));
  return form_of_bits(forms, meaning == MEANING_AND ? bitwise_and(diagrams, a, b) : bitwise_or(diagrams, a, b));
}

Form form_apply(Forms *forms, Meaning meaning, const Form *operands) {
  ENSURE(form_has_meaning(meaning));
  Ring *ring = &forms->ring;
  Polynomial first = polynomial_of(forms, operands[0]);
  Polynomial last = polynomial_of(forms, operands[meaning_info[meaning].operand_count - 1]);
  switch (meaning) {
  case MEANING_ADD: return form_of(forms, polynomial_add(ring, first, last));
  case MEANING_SUB: return form_of(forms, polynomial_subtract(ring, first, last));
  case MEANING_MUL: return form_of(forms, polynomial_multiply(ring, first, last));
  case MEANING_NEG: return form_of(forms, polynomial_subtract(ring, (Polynomial){0}, first));
  default: return apply_bitwise(forms, meaning, operands);
  }
}

Form form_sum(Forms *forms, const Form *addends, size_t count) {
  Polynomial *polynomials = ARENA_NEW(forms->ring.arena, Polynomial, count);
  for (size_t i = 0; i < count; i++) polynomials[i] = polynomial_of(forms, addends[i]);
  return form_of(forms, polynomial_sum(&forms->ring, polynomials, count));
}
