// Facts about the values of one body, for rules' `known(...)` conditions and for passes.
//
// They stay true of the program as it was while ops are replaced by values that they depend on, or by new ops. Merging
// equal ops breaks that, since it can give a value that was poison users that never depended on it: analyse again then.
#pragma once
#include "ir/body.h"
#include "number/facts/facts.h"

// The facts that hold in every lane of a value, which may be newer than the analysis. Never NULL.
typedef const Facts *FactSource(void *state, Value value);

typedef struct {
  FactSource *ask; // NULL when nothing is known but constants
  void *state;
} FactOracle;
