// Which values a value's facts follow from, and how.
#pragma once
#include "ir/dominance.h"

typedef enum {
  FROM_ITSELF, // no inputs
  FROM_MEANING,
  FROM_ANY_INPUT,
  FROM_BOUNDS, // the inputs are in the order of FOR_*
} Derivation;

typedef VEC(Edge) EdgeList;

// Starts with just its arena and body set.
typedef struct {
  Arena *arena;
  const Body *body;
  ValueList inputs;
  EdgeList *edges; // into each block, as they were when first needed
  uint32_t edge_blocks;
} InputFinder;

// Appends the value's inputs to the finder's. If it gives FROM_ITSELF, any that it has appended are to be ignored.
Derivation add_fact_inputs(InputFinder *finder, Value value);
