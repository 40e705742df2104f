// Answers a question. Everything in an answer is in `arena`.
#pragma once
#include "check/question.h"

// Tries a few inputs; then all of them, if they are few; then the programs' terms, with symbolic data; more inputs; and
// the solver. A counterexample has been replayed and shrunk.
Answer refine(Arena *arena, const Question *question, const Effort *effort);

// Runs both programs on one input, over the choices that each leaves. Fills in `found` if that refutes. No licence is
// considered.
bool refutes(Arena *arena, const Question *question, const Input *input, Counterexample *found);

// Fills one lane's words, with no tag: edge values first as `index` counts up from 0, then seeded random ones.
void sample_lane(LaneType type, uint64_t seed, uint64_t index, uint64_t *words);
