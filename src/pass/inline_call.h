// Replacing one call by a copy of its callee, and the conditions under which that leaves the program valid and the
// same.
#pragma once
#include "ir/body.h"

// What a function's body asks of the place that it is copied to.
typedef struct {
  const Region *region;
  uint32_t size;  // in ops
  uint32_t depth; // of the regions nested in it
  bool movable;   // neither it nor any op in it is tied to the function
  bool straight;  // one block, which ends in a return
  uint64_t stack; // as stack_left_by gives it
  // Affine ops take as a dimension or symbol whatever is defined at the top of a function, but little else.
  bool needs_top_level;
  bool has_affine_symbols;
  bool *affine_arguments; // for each argument, whether an affine op takes it
} Callee;

// Roughly how many bytes the ops of a function's body leave on the stack until it returns. 0 only if they leave none.
uint64_t stack_left_by(const Region *region);
// Whether the stack may hold the callee's buffers until the caller returns, given what it holds already.
bool stack_has_room(const Body *body, Op call, const Callee *callee, uint64_t caller_stack);

Callee callee_of(Arena *arena, const Region *region);
// `call` has no unregistered op between it and its function.
bool can_inline(const Body *body, Op call, const Callee *callee);
// Appends the calls in the copy to `calls`, in order. A callee that branches moves the rest of the call's block, so
// the calls of a block are best taken from last to first.
void inline_call(Arena *scratch, Body *body, Op call, const Callee *callee, Arena *arena, OpList *calls);
// Appends the calls of a function that have no unregistered op around them, in order, and gives its size in ops.
uint32_t list_calls(Arena *arena, const Region *region, OpList *calls);
