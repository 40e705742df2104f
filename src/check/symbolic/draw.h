// Seeded values for the leaves of a cut.
#pragma once
#include "check/search/sample.h"
#include "check/symbolic/evaluate.h"

typedef enum {
  DRAW_POSITIVE, // of moderate size, from 1/16 to 8
  DRAW_MODERATE, // likewise, of either sign
  DRAW_SPREAD,   // finite, of very different sizes, and some zero
  DRAW_VAST,     // from the whole range of the leaf's own format, or near the cut's constants
  DRAW_ANY,      // a few leaves are edge values, poison, or what the cut's constants suggest
} Draw;

typedef VEC(uint32_t) StepList;

typedef struct {
  Evaluation *evaluation;
  StepList leaves, constants;
  Dice dice;
} Drawer;

Drawer drawer_new(Arena *arena, Evaluation *evaluation, uint64_t seed);
void draw_leaf(Drawer *drawer, uint32_t step, Draw draw);
void draw_leaves(Drawer *drawer, Draw draw);
// Makes a leaf fit what is known of it without looking under it. The two above do so themselves.
void narrow_leaf(Drawer *drawer, uint32_t step);

// How many ways there are to set the leaves, poison included; UINT64_MAX if too many to count.
uint64_t leaf_space(const Drawer *drawer);
void set_leaves_to(Drawer *drawer, uint64_t index);

static inline bool is_moderate(double value) {
  return (value < 0 ? -value : value) >= 0x1p-4 && (value < 0 ? -value : value) <= 8;
}
