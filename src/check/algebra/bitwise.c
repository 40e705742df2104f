// Decisions are stored once, and each choice is worked out once.
#include "check/algebra/bitwise.h"

enum {
  FIRST_DECISION = BITWISE_ONES + 1,
  MOST_NESTED = 1024, // choices, which bounds the stack
};

typedef struct DecisionNode {
  Decision decision;
  uint32_t depth;
} DecisionNode;

uint32_t bitwise_depth(const Diagrams *diagrams, Bitwise a) {
  return a < FIRST_DECISION ? 0 : diagrams->nodes.items[a - FIRST_DECISION].depth;
}

Decision bitwise_decision(const Diagrams *diagrams, Bitwise a) {
  return diagrams->nodes.items[a - FIRST_DECISION].decision;
}

static void remember(Arena *arena, NameTable *table, Slice key, Bitwise value) {
  name_table_slot(arena, table, (Slice){arena_copy(arena, key.data, key.size), key.size})->number = value;
}

static Bitwise decide(Diagrams *diagrams, Decision decision) {
  if (!decision.if_clear || !decision.if_set) return BITWISE_LOST;
  if (decision.if_clear == decision.if_set) return decision.if_set;
  Slice key = {(const char *)&decision, sizeof decision};
  Bitwise known = (Bitwise)name_table_get(&diagrams->numbers, key).number;
  if (known) return known;
  uint32_t clear = bitwise_depth(diagrams, decision.if_clear), set = bitwise_depth(diagrams, decision.if_set);
  Bitwise made = FIRST_DECISION + diagrams->nodes.count;
  VEC_PUSH(diagrams->arena, diagrams->nodes, (DecisionNode){decision, 1 + (clear > set ? clear : set)});
  remember(diagrams->arena, &diagrams->numbers, key, made);
  return made;
}

Bitwise bitwise_variable(Diagrams *diagrams, uint32_t variable) {
  return decide(diagrams, (Decision){variable, BITWISE_ZEROS, BITWISE_ONES});
}

// No variable of `a` is higher than the one given.
static Decision split(const Diagrams *diagrams, Bitwise a, uint32_t variable) {
  bool reads_it = a >= FIRST_DECISION && bitwise_decision(diagrams, a).variable == variable;
  return reads_it ? bitwise_decision(diagrams, a) : (Decision){variable, a, a};
}

static Bitwise choose(Diagrams *diagrams, Bitwise mask, Bitwise if_set, Bitwise if_clear, uint32_t nesting) {
  if (mask == BITWISE_ONES || if_set == if_clear) return if_set;
  if (mask == BITWISE_ZEROS) return if_clear;
  if (if_set == BITWISE_ONES && if_clear == BITWISE_ZEROS) return mask;
  const Bitwise operands[] = {mask, if_set, if_clear};
  Slice key = {(const char *)operands, sizeof operands};
  Bitwise result = (Bitwise)name_table_get(&diagrams->choices, key).number;
  if (result || nesting == MOST_NESTED || diagrams->budget <= 0) return result;
  diagrams->budget--;
  uint32_t top = 0;
  for (size_t i = 0; i < COUNT_OF(operands); i++)
    if (operands[i] >= FIRST_DECISION && bitwise_decision(diagrams, operands[i]).variable > top)
      top = bitwise_decision(diagrams, operands[i]).variable;
  Decision m = split(diagrams, mask, top), a = split(diagrams, if_set, top), b = split(diagrams, if_clear, top);
  Bitwise clear = choose(diagrams, m.if_clear, a.if_clear, b.if_clear, nesting + 1);
  Bitwise set = clear ? choose(diagrams, m.if_set, a.if_set, b.if_set, nesting + 1) : BITWISE_LOST;
  result = decide(diagrams, (Decision){top, clear, set});
  if (result) remember(diagrams->arena, &diagrams->choices, key, result);
  return result;
}

Bitwise bitwise_choose(Diagrams *diagrams, Bitwise mask, Bitwise if_set, Bitwise if_clear) {
  return mask && if_set && if_clear ? choose(diagrams, mask, if_set, if_clear, 0) : BITWISE_LOST;
}
