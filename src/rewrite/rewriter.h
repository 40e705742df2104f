// What the rewrites of one body share, whichever driver runs them: memory, facts, the budget and --explain.
#pragma once
#include "ir/builder.h"
#include "rule/eval/eval.h"

// Who is told of each rewrite. `report` may be NULL.
typedef struct {
  void (*report)(void *state, Position position, const char *rule);
  void *state;
} Explainer;

enum { RECENT_REWRITES = 64 };

typedef struct {
  Body *body;
  Arena *arena; // lasts as long as the rewriter
  Arena scratch;
  const char *empty_scratch; // its `next` while nothing is in it
  MatchEnvironment environment;
  Explainer explainer;
  uint64_t rewrites, budget;
  const char *recent[RECENT_REWRITES]; // a ring, indexed by `rewrites`
} Rewriter;

// Runs work(rewriter, argument) with a rewriter whose budget is in step with the body's present size. However that
// ends, the body then has no log, conversion or index of users.
void with_rewriter(Body *body, Arena *arena, Explainer explainer, void (*work)(Rewriter *, void *), void *argument);

// Charges a rewrite of `op` to the budget, and reports it under --explain. `name` outlives the rewriter.
void rewriter_record(Rewriter *rewriter, Op op, const char *name);

static inline Builder rewriter_builder(Rewriter *rewriter, Op op) {
  return builder_before(rewriter->body, &rewriter->scratch, op);
}

// A driver calls this between one op and the next.
static inline void rewriter_clear_scratch(Rewriter *rewriter) {
  if (LIKELY(rewriter->scratch.next == rewriter->empty_scratch)) return;
  arena_reset(&rewriter->scratch);
  rewriter->empty_scratch = rewriter->scratch.next;
}
