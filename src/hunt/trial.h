// Sends functions through an optimizer, many in each call, and says what became of each.
#pragma once
#include "check/question.h"
#include "ir/module.h"
#include "pleat.h"

typedef enum {
  FATE_SKIPPED, // not tried, or in a call that failed for no function's sake that was found
  FATE_PROVED,
  FATE_LICENSED,
  FATE_TESTED,
  FATE_UNKNOWN,
  // The findings.
  FATE_WRONG_VALUE,
  FATE_NEW_POISON,
  FATE_NEW_UB,
  FATE_OTHER_EFFECTS,
  FATE_NO_END,
  FATE_NEW_FLAG,
  FATE_NEW_SURFACE,
  // These spoil the whole call. A function may go missing for another's sake.
  FATE_MISSING,
  FATE_INVALID,
  FATE_REFUSED,
  FATE_CRASHED,
  FATE_HUNG,
} Fate;

static inline bool is_bad_value(Fate fate) {
  return fate == FATE_WRONG_VALUE || fate == FATE_NEW_POISON || fate == FATE_NEW_UB;
}
static inline bool spoils_call(Fate fate) {
  return fate == FATE_MISSING || fate == FATE_INVALID || fate == FATE_REFUSED || fate == FATE_CRASHED ||
         fate == FATE_HUNG;
}
static inline bool is_finding(Fate fate) { return fate >= FATE_WRONG_VALUE; }
// Of a finding: "wrong-value".
const char *fate_name(Fate fate);

typedef struct {
  pleat_optimizer *run;
  void *state;
  double seconds;       // for one call
  double brief_seconds; // in its place while a hang is being narrowed down
} Optimizer;

// One thread's means of trying functions. Set the first two fields and zero the rest.
typedef struct {
  const Optimizer *optimizer;
  Effort effort;
  Context *context;
  Arena arena;         // the user's, until the bench is closed
  Arena call, verdict; // for one call, and for one function
  Buffer input, output, message, printed;
  Module *before, *after;
} Bench;

void bench_open(Bench *bench);
// Also takes one that was never opened, or is closed.
void bench_close(Bench *bench);

// Fails unless the optimizer takes an empty module. Returns the seconds that it needed.
double try_empty_module(Bench *bench);
// Fills `fates`. The functions have distinct names. The calls spent on finding who spoiled one are limited, and the
// functions that this leaves untried are skipped. Returns how many came back changed, or with a private symbol changed.
uint32_t try_functions(Bench *bench, const char *const *functions, uint32_t count, Fate *fates);
// The position of the first function found to have this fate, or `count`. The bad values count as one fate.
uint32_t first_with_fate(Bench *bench, const char *const *functions, uint32_t count, Fate fate);
// Tries one function alone. For a finding, fills in all but the cause and the number, in the bench's arena.
Fate try_alone(Bench *bench, const char *function, pleat_finding *finding);
