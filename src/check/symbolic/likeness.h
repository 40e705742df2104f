// Guesses which of AFTER's nodes stands for one of BEFORE's. A guess proves nothing.
#pragma once
#include "check/symbolic/cut.h"
#include "check/symbolic/duties.h"

enum { MAX_GUESSES = 4 };

typedef struct Likeness Likeness;

// Covers the nodes that those of the duties need which are not met by equal terms, and the conditions. With `loosely`
// it looks for the same real number or an approximation, and otherwise for the same bits.
Likeness *likeness_of(Cutter *cutter, Arena *arena, Duties duties, StagedList conditions, bool loosely);
// The likeliest first. Returns their number.
uint32_t list_guesses(const Likeness *likeness, Sym sym, Sym guesses[MAX_GUESSES]);
