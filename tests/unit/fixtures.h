// Set-up and tear-down functions for cmocka that several tests share.
#pragma once
#include "ir/module.h"
#include "rule/set.h"

// The state is an empty Module, in a context with no dialects.
int make_module(void **state);
int free_module(void **state);
// Ends the block with an unregistered op that gives an index, and is otherwise as `spec` says.
Op append_op(Block *block, OpSpec spec);

typedef struct {
  Context *context;
  RuleSet *rules; // the built-in ones
  uint64_t seed;  // the same at the start of every run
} Fixture;

// The state is a Fixture, which `dialects` must outlive.
int make_fixture(void **state, const Dialect *const *dialects);
int free_fixture(void **state);
