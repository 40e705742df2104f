// Decides whether one node may stand for another, from the smallest terms that differ. Pairs that ask the same
// question ask it once.
#pragma once
#include "check/licence/licence.h"
#include "check/symbolic/exact.h"

typedef struct {
  Solver *solver;  // NULL for none
  TimeLimit limit; // of the solver
  bool licenses;
  bool ignores_nan_bits;
} Means;

// What is known of BEFORE's node besides its terms.
typedef struct {
  bool chooses_freely;     // whatever it chooses holds for all its uses
  const LibraryCall *call; // that it is a result of
  Sym other_part;          // of that call's complex result
} Subject;

typedef enum {
  UNRELATED,
  REFINED,
  LICENSED,
  PRESUMED, // no sample shows a difference, and nothing more is known
} Standing;

typedef struct {
  Standing standing;
  Cut cut; // lasts until the next question
  const Ruling *ruling;
} Relation;

// Zero it, and set the first three.
typedef struct {
  Arena *arena;
  Cutter cutter;
  Means means;
  NameTable answers; // by question
  Arena scratch;
  bool used_solver;
  bool was_cut_short; // so what is unrelated may have a licence all the same
} Relater;

Relation relate(Relater *relater, Sym before, Sym after, Subject subject);
