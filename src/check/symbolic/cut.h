// A piece of the graph that stands alone: some roots, the steps that compute them, and leaves, which are free.
#pragma once
#include "check/symbolic/graph.h"

enum { FOR_BEFORE = 1 << BEFORE, FOR_AFTER = 1 << AFTER, FOR_BOTH = FOR_BEFORE | FOR_AFTER };

// All but `sym` says what the step is, so cuts that agree in the rest ask the same question.
typedef struct {
  const Operator *op;
  uint32_t in[LANE_MAX_OPERANDS]; // earlier steps; of a constant, its node
  uint32_t is_leaf;
  uint16_t sides;   // whose roots need it
  OpFlags licences; // the flags under which it may be rewritten
} Step;

typedef struct {
  const Graph *graph;
  Step *steps; // operands first
  Sym *syms;   // of each step
  uint32_t count;
  uint32_t before, after; // the steps of the first root of each side
  uint32_t scale;         // the step whose size sets a ULP, besides `before`
} Cut;

// How far a cut goes down from its roots. It never ends at a root of BEFORE's, or at a constant.
typedef enum {
  TO_SHARED, // to the nodes that both sides need
  TO_INPUTS,
  // The same two, but BEFORE's side ends at each node that has no licence.
  LICENSED_TO_SHARED,
  ALL_LICENSED,
} Depth;

// Zero it, and set the graph.
typedef struct {
  const Graph *graph;
  OpFlags (*licences)(void *state, Sym sym); // optional; a node's own flags otherwise
  void *state;
  uint32_t *marks; // by Sym; all 0 between cuts
  uint32_t mark_count;
  uint64_t work; // the steps of all cuts so far
} Cutter;

// False if it would have more than `most` steps. `roots` has a list for each side, and becomes their steps.
bool cut_make(Cutter *cutter, Arena *arena, SymList roots[SIDE_COUNT], Depth depth, uint32_t most, Cut *cut);
// Of one node from each side; `scale` may be 0.
bool cut_between(Cutter *cutter, Arena *arena, Sym before, Sym after, Sym scale, Depth depth, uint32_t most, Cut *cut);

// Whether a leaf is not needed by the other side.
bool cut_has_leaf_of_its_own(const Cut *cut, Side side);

static inline Slice cut_question(const Cut *cut) {
  return (Slice){(const char *)cut->steps, cut->count * sizeof(Step)};
}
static inline uint32_t step_operand_count(const Step *step) { return step->is_leaf ? 0 : step->op->count; }
static inline Meaning step_meaning(const Step *step) {
  return step->is_leaf || step->op->kind != SYM_APPLY ? MEANING_NONE : step->op->lane.meaning;
}
// Whether it changes no float but in its sign, and so needs no licence. A formula's flags are on copysign(x, x).
static inline bool only_moves(const Operator *op, const uint32_t *in) {
  Meaning meaning = op->lane.meaning;
  return op->kind == SYM_APPLY && op->type.format &&
         (meaning == MEANING_NEGF || meaning == MEANING_ABSF || meaning == MEANING_SELECT ||
          (meaning == MEANING_COPYSIGN && in[0] == in[1]));
}
static inline bool step_only_moves(const Step *step) { return only_moves(step->op, step->in); }
