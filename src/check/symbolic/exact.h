// Decides whether AFTER's root of a cut refines BEFORE's for all values of the leaves. That they differ on some says
// little, since the programs may never give the leaves those values.
#pragma once
#include "check/symbolic/encode.h"

typedef enum { FIT_UNDECIDED, FIT_HOLDS, FIT_DIFFERS } Fit;

// By samples, a normal form or enumeration.
Fit fit_without_solver(Arena *arena, const Cut *cut, bool ignores_nan_bits);
Fit fit_by_solver(Solver *solver, Arena *arena, const Cut *cut, bool ignores_nan_bits, TimeLimit limit);
