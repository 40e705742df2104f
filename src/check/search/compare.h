// Compares what two runs that returned have shown. Choices are not its business.
#pragma once
#include "check/search/runner.h"

typedef enum { IN_SHOWN, IN_GLOBALS, IN_PRINTED } Where;

typedef struct {
  Fault fault;
  Where where;
  Shown shown;     // of a global, only the name
  int64_t element; // -1 for the whole
} Difference;

// Whether BEFORE's run allows AFTER's. If not, fills in `difference`. Both programs are plain, or neither.
bool run_allows(Runner *before, Runner *after, Difference *difference);
// Whether the programs are plain, and their results differ only by at most `ulps` between finite numbers.
bool results_are_near(const Runner *before, const Runner *after, uint32_t ulps);
const char *difference_place(Arena *arena, const Difference *difference);
