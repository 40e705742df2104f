// Functions of numbered variables made with and, or, xor and not, in a normal form: a reduced, ordered decision
// diagram. Two are the same function exactly if they have the same number. A bitwise op does the same at each position,
// so what holds of single bits holds of integers of every width.
//
// A result that would overdraw the budget is BITWISE_LOST, and so is all that is computed from it.
#pragma once
#include "support/table.h"

typedef uint32_t Bitwise;
enum { BITWISE_LOST, BITWISE_ZEROS, BITWISE_ONES };

// `if_set` where the variable's bit is set, and else `if_clear`. Those have only lower variables.
typedef struct {
  uint32_t variable;
  Bitwise if_clear, if_set;
} Decision;

// Set the first two fields, and zero the rest.
typedef struct {
  Arena *arena;
  int64_t budget; // the steps that may still be taken, which bounds time and memory
  NameTable numbers, choices;
  VEC(struct DecisionNode) nodes;
} Diagrams;

// It is cheapest to combine variables in rising order.
Bitwise bitwise_variable(Diagrams *diagrams, uint32_t variable);
// The bits of `if_set` where `mask` has ones, and elsewhere those of `if_clear`.
Bitwise bitwise_choose(Diagrams *diagrams, Bitwise mask, Bitwise if_set, Bitwise if_clear);

static inline Bitwise bitwise_not(Diagrams *diagrams, Bitwise a) {
  return bitwise_choose(diagrams, a, BITWISE_ZEROS, BITWISE_ONES);
}
static inline Bitwise bitwise_and(Diagrams *diagrams, Bitwise a, Bitwise b) {
  return bitwise_choose(diagrams, a, b, BITWISE_ZEROS);
}
static inline Bitwise bitwise_or(Diagrams *diagrams, Bitwise a, Bitwise b) {
  return bitwise_choose(diagrams, a, BITWISE_ONES, b);
}
static inline Bitwise bitwise_xor(Diagrams *diagrams, Bitwise a, Bitwise b) {
  return bitwise_choose(diagrams, a, bitwise_not(diagrams, b), b);
}

// The most decisions on any path through it: 0 for a constant.
uint32_t bitwise_depth(const Diagrams *diagrams, Bitwise a);
// The first decision of a function that is neither lost nor constant.
Decision bitwise_decision(const Diagrams *diagrams, Bitwise a);
