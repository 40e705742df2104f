// Steers a run through the results that MLIR leaves open. The choices of a program on one input form a tree, since
// one choice can decide whether another is met; a Chooser walks it depth first, a run for each leaf.
#pragma once
#include "number/lane/lane.h"

enum { MAX_CHOICES = 256 };

typedef struct {
  uint32_t count;    // of the points met in this run
  uint32_t planned;  // the first so many follow `taken`, and the rest take the interpreter's own result
  bool partial;      // this run met alternatives that the walk leaves out
  bool partial_nans; // likewise, but only payloads of NaNs
  bool is_after;     // AFTER is not blamed for what only a signalling NaN allows
  uint8_t taken[MAX_CHOICES], alternatives[MAX_CHOICES];
} Chooser;

// Does the work of the machine's `choose` hook. `seen` is how much of a NaN result can matter (survey.h).
void chooser_choose(Chooser *chooser, const LaneOp *op, const uint64_t *const operands[], uint64_t *const results[],
                    uint8_t seen);
void chooser_plan(Chooser *chooser, const uint8_t *choices, uint32_t count);
// After a run, plans the next leaf. Returns false if there is none.
bool chooser_advance(Chooser *chooser);
