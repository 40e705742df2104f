// Stages a rule's expressions for one instance. What depends only on types and flags is evaluated at once, by the
// engine's own steps; what depends on constants becomes instructions, with branches where the engine stops early.
//
// A function that returns false has found its expression undefined whatever the constants. One that meets what no
// program can say fails (failure.h).
#pragma once
#include "check/prove/claim.h"
#include "exec/emit/emit.h"
#include "rule/eval/eval.h"

// The values that flags, a predicate or a rounding mode may have. There are none if the flags are not given.
typedef struct {
  const int64_t *items;
  uint32_t count;
} Cases;

typedef struct {
  Datum datum; // of an open lane, only the type
  bool is_open;
  Symbol symbol; // if it is open: a lane, an i1 for a boolean, and an i64 for the other sorts
  Cases cases;
} Staged;

typedef struct {
  const RuleInstance *instance;
  Arena *arena;
  Emitter *emitter;
  Match match;                      // a slot has a lane only if it is a literal
  uint64_t flags_given;             // the slots whose flags are read from the instance
  bool assumes;                     // what is undefined is UB; otherwise it is known not to occur
  Label *escape;                    // inside defined(): where what is undefined goes instead
  bool escapes;                     // whether anything has gone there
  Symbol constants[RULE_MAX_SLOTS]; // an index in 64 bits
  Symbol values[RULE_MAX_SLOTS];    // those that `known` reads; no width for one that is not a lane
  Symbol is_scalar[RULE_MAX_SLOTS];
} Stage;

bool stage_expression(Stage *stage, NodeId id, Staged *out);
// Goes on only where the condition, if there is one, holds.
bool stage_require(Stage *stage, NodeId condition);
bool stage_type(Stage *stage, NodeId id, Type *type);
// The flags, predicate and rounding mode that an EXPR_OP or BUILD_OP gives its op, as one OpFlags.
bool stage_op_flags(Stage *stage, const RuleNode *op, Staged *out);
Symbol stage_symbol(Stage *stage, const Staged *value, Sort sort);
Cases staged_cases(const Staged *value);

// Runs `arm` for each of the cases, on a path of its own that is taken where `selector` has that value. Returns whether
// any was defined; where one was not, the path is undefined.
typedef bool CaseArm(Stage *stage, void *state, int64_t value);
bool stage_switch(Stage *stage, const Staged *selector, CaseArm *arm, void *state);
