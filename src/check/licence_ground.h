// Decides whether one expression of AFTER may stand for one root of BEFORE (docs/semantics.md, "Licences").
#pragma once
#include "check/licence_graph.h"
#include "check/question.h"

typedef struct {
  Expr *root, *stand_in; // the stand-in is AFTER's expression, made over BEFORE's values
  ExprList made;         // the parts of it that BEFORE lacks, operands first
  Licence licence;
} Grant;

// Whether anything could be licensed at this expression.
bool is_root(const Expr *expr);
// Returns whether there is a ground, and then fills in `grant`. `in_its_place` says that the structure, and not only a
// search, chose the candidate. If a ground was nearly met, `*lacking` says how it failed.
bool find_ground(Arena *arena, Expr *root, Expr *candidate, bool in_its_place, uint64_t seed, Grant *grant,
                 const char **lacking);
