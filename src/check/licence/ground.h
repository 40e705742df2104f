// Decides whether one expression of AFTER may stand for one root of BEFORE (docs/semantics.md, "Licences").
#pragma once
#include "check/licence/graph.h"
#include "check/question.h"

typedef struct {
  Expr *root, *stand_in; // the stand-in is AFTER's expression, made over BEFORE's values
  ExprList made;         // the parts of it that BEFORE lacks, operands first
  Licence licence;
} Grant;

// What speaks for a candidate: that it has the root's place, its samples, or its value over the reals.
typedef enum { BY_PLACE, BY_SAMPLES, BY_ALGEBRA } Clue;

// Whether anything could be licensed at this expression.
bool is_root(const Expr *expr);
// Returns whether there is a ground, and then fills in `grant`. If a ground was nearly met, `*lacking` says how it
// failed.
bool find_ground(Arena *arena, Expr *root, Expr *candidate, Clue clue, uint64_t seed, Grant *grant,
                 const char **lacking);
