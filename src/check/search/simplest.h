// Shrinks a counterexample toward the values that a person reads most easily.
#pragma once
#include "check/search/trial.h"

// `found->input` refutes, and still does afterwards; the rest of `found` is kept true to it. The trial has no supplier.
void simplify_counterexample(Arena *arena, Trial *trial, Counterexample *found);
