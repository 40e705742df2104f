// Whether a licence covers the difference between the two roots of a cut. docs/semantics.md lists the grounds. They are
// established on samples, and what the samples leave unseen is a doubt.
#pragma once
#include "check/symbolic/cut.h"

typedef enum {
  GROUND_NONE,
  GROUND_ALGEBRA,       // reassoc, arcp and contract
  GROUND_POWER,         // the open order of an integer power's products
  GROUND_LIBRARY,       // a few ULPs
  GROUND_APPROXIMATION, // afn
  GROUND_FOLD,          // what follows from a library function of constants
} Ground;

typedef struct {
  Ground ground;
  OpFlags flags;            // that it takes
  const char *doubt;        // why it may not hold for every value of the leaves
  const uint64_t **witness; // if the doubt is a sample on which it does not: a lane for each step that is a leaf
  bool is_unfounded;        // the doubt is one that no single input can settle
  bool saw_difference;
  Licence report; // but for the ground and the position
} Ruling;

// The cut ends where BEFORE's licences do.
Ruling rule_on_algebra(Arena *arena, const Cut *cut, Ground ground);
// BEFORE's root is a result of a library function.
Ruling rule_on_function(Arena *arena, const Cut *cut, Ground ground);
// The cut has no leaf.
Ruling rule_on_fold(Arena *arena, const Cut *cut);

// The two results on one input.
typedef struct {
  const FloatFormat *format;
  const uint64_t *before, *after, *scale; // lanes; the last is the other part of a complex number, or `before`
  bool has_moderate_arguments, overflowed;
  bool barely_overflows; // BEFORE is infinite, but a few ULPs more would have held it
} Outcome;

// Of a ground that has been granted.
bool licence_covers(Ground ground, Outcome outcome);
