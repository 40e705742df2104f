// Verdicts on rules. A family has one verdict, the worst of its members'.
#pragma once
#include "check/prove/instances.h"
#include "check/report/report.h"

// The rules of one name.
typedef struct {
  const RuleBook *book;
  const Rule *first;
  uint32_t count;
} Family;

static inline const char *family_name(const Family *family) { return family->book->text + family->first->name; }

// `effort->seconds` is for the whole family; what is done whatever the clock says may take longer. The report is in
// `arena`. Only running out of memory fails.
Report prove_family(Arena *arena, Context *context, const Family *family, TypeList lane_types, const Effort *effort);

typedef struct {
  Context *context;
  const Family *families;
  uint32_t count;
  Effort effort;              // its solver is not used: each thread has its own
  bool with_solver;           //
  const char *solver_command; // as solver_new takes it
  // Both are called on the caller's thread, family by family, and may fail. False ends the work.
  void (*on_waiting)(void *state, uint32_t family);
  bool (*on_report)(void *state, const Report *report);
  void *state;
} ProofPlan;

// Proves the families side by side, one on each of `effort.threads` threads.
void prove_families(Arena *arena, const ProofPlan *plan);
