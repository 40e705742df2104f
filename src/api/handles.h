// What the handles of pleat.h stand for, and how a failure inside the library becomes a pleat_error.
#pragma once
#include "ir/module.h"
#include "pleat.h"
#include "rewrite/rule_set.h"
#include "text/printer.h"

struct pleat_source {
  Source source;
  char *name, *storage;
  size_t mapped_size; // 0 if the storage is on the heap
};

struct pleat_context {
  Context *context;
  RuleSet *rules;
};

struct pleat_module {
  Module *module;
};

// Attempts work(argument), and returns its failure as an error in `source`, which may be NULL.
pleat_error *guarded(void (*work)(void *), void *argument, const Source *source);
pleat_error *out_of_memory_error(void);
pleat_location location_in(const Source *source, LineAndColumn place);
// `given` may be NULL.
PrintOptions print_options_of(const pleat_print_options *given);
