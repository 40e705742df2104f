// The driver's side of a Rewriter. A rewriter only carries out changes and lists them; what is visited next is up to
// the driver, which empties the lists. Rules and patterns see rewriter.h alone.
#pragma once
#include "rewrite/rewriter.h"

// Who is told of each rewrite. `report` may be NULL.
typedef struct {
  void (*report)(void *state, Position position, const char *rule);
  void *state;
} Explainer;

enum { RECENT_REWRITES = 64 };

struct Rewriter {
  Body *body;
  Arena *arena; // holds the lists
  Arena *scratch;
  bool scratch_used;
  bool out_of_turn;
  bool has_watched; // until then, a value that still has uses need not be listed as released
  Explainer explainer;
  FactOracle facts;

  Op root;      // the op being rewritten
  Op before;    // new ops go before this one: the root, or what followed it once it is erased
  Block *block; // or at the end of this block, if `before` is 0

  OpList touched;     // ops made or changed in place, in that order
  ValueList released; // values that have lost a use
  BlockList bypassed; // blocks that have lost a predecessor
  ValueList watched;  // see rewriter_watch_uses
  uint64_t changes;   // grows with every change

  uint64_t rewrites, budget;
  const char *recent[RECENT_REWRITES]; // a ring, indexed by `rewrites`
};

// Runs work(rewriter, argument) with a rewriter whose budget is in step with the body's present size.
void with_rewriter(Body *body, Arena *arena, Explainer explainer, void (*work)(Rewriter *, void *), void *argument);

// Makes `op` the op being rewritten.
static inline void rewriter_move_to(Rewriter *rewriter, Op op) {
  rewriter->root = op;
  rewriter->before = op;
  if (UNLIKELY(rewriter->scratch_used)) arena_reset(rewriter->scratch);
  rewriter->scratch_used = false;
}

// Erases the producers of released values that are now dead, and then theirs. The other values stay in the list.
void rewriter_erase_dead(Rewriter *rewriter);
