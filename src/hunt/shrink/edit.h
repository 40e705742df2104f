// The changes that may make a function smaller. An edit names ops and values by number, and those are the same each
// time that one text is parsed, so edits are listed on one copy and each is made on a fresh one.
#pragma once
#include "ir/module.h"

// One function of a parsed program, at first the public one. It lasts for one call of a FunctionWork.
typedef struct {
  Context *context;
  Arena *arena;
  Module *module;
  Body *outer, *body; // where the func.func is, and where its ops are
  Op op;
  OpList symbols; // of the whole program: the public function, and then what is private to it
  Region *region;
} LoneFunction;

typedef void FunctionWork(LoneFunction *function, void *argument);
// Returns false, with *failure filled in, if the text is not a valid program or the work fails.
// It passes on a failure for lack of memory.
bool attempt_on_function(Context *context, Slice text, FunctionWork *work, void *argument, Failure *failure);
// Turns to that symbol, and returns true, if it is a function with a body.
bool select_function(LoneFunction *function, uint32_t symbol);
// In pre-order.
OpList function_ops(const LoneFunction *function);

typedef struct Edit Edit;
struct Edit {
  void (*make)(LoneFunction *function, const Edit *edit);
  Value subject;
  uint32_t number; // what it counts is up to `make`
  Attr from, to;
  uint32_t symbol; // the function that it changes
};
typedef VEC(Edit) EditList;

void list_edits(const LoneFunction *function, Arena *arena, EditList *edits);
// Also drops what is then unused, and sets the signature of the public function. The function may no longer verify.
void make_edit(LoneFunction *function, const Edit *edit);
