// Rewrites BEFORE's terms, from the inputs up, into AFTER's: each node that one of AFTER's may stand for gives way to
// it. The duties whose two sides end as one node are met.
#pragma once
#include "check/symbolic/relate.h"

// One use of a licence. The nodes are BEFORE's as it ran, and AFTER's.
typedef struct {
  Sym before, after, scale;
  Sym holder; // of the licence: `before`, or an operand that gave way in this use alone
  const Ruling *ruling;
  bool is_of_one_duty; // and not of all that uses the node
} Grant;

typedef struct {
  Duties open;                // those that are left, in the rewritten terms
  StagedList undefined;       // BEFORE's conditions, likewise
  VEC(Grant) grants;          // in the order of BEFORE's nodes
  VEC(NumberTable) witnesses; // lanes for inputs, by node, on which a licence does not hold
  Sym presumed;               // a node of BEFORE's that gave way on the strength of samples alone
  Sym newly_flagged;          // a node of AFTER's with a licence that what it replaces lacks
  OpFlags new_flags;
  Sym doubtfully_flagged; // likewise, but BEFORE has that licence on some op that it may stand for
  Sym newly_contracted;   // likewise, but where contract_is_usual
  bool changed_terms, used_solver;
  bool was_cut_short; // so a licence may have been missed
} Sweep;

// Passes that emulate a type put contract on their casts, and what moves into a reduction gains it unwritten.
static inline bool contract_is_usual(Meaning meaning, Origin origin) {
  return meaning == MEANING_CONVERTF || origin.implied & FLAG_CONTRACT;
}

// The result is in the runs' arena.
Sweep sweep_terms(Runs *runs, Means means, TimeLimit limit);
