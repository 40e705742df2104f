// Proof by identity: two functions are the same, with all that they name, whatever their ops mean.
#pragma once
#include "ir/symbols.h"

// What is known about one pair of modules, so that no callee is compared twice. Start with
// `{.symbols = {.arena = ...}}`.
typedef struct {
  SymbolIndex symbols;
  NumberTable same; // AFTER's node, by the address of BEFORE's
} Identities;

// Constants may move, and arithmetic that has no UB may be dead, reordered within its block, or merged in AFTER.
bool is_identical(Identities *known, OpRef before, OpRef after);
