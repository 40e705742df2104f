// Smaller versions of a function that shows a fault, and a name for the fault's cause once it is small.
//
// `function` is always the text of one valid func.func, perhaps followed by private symbols whose names are its own
// and a suffix; other text fails the attempt. Nothing here runs an optimizer: the caller tries the candidates, keeps
// the first that still shows the fault, and asks again. Each candidate is smaller by a well-founded measure, so that
// ends.
#pragma once
#include "ir/context.h"
#include "support/buffer.h"

typedef VEC(const char *) FunctionTexts;

// Distinct valid functions that are smaller than `function`, boldest first, each ending with a newline. The one at
// position i is named `prefix` followed by i in decimal. Their arguments and results may differ from the original's.
// Everything is in `arena`.
FunctionTexts shrink_function(Context *context, Arena *arena, Slice function, const char *prefix);

// The text with `name` in place of the public function's name, in the names of its private symbols too.
const char *renamed_function(Arena *arena, const char *function, const char *name);

// What findings with one cause have in common, whatever their types, constants, predicates and order of operands.
typedef struct {
  const char *name;      // of letters, digits and "._-", so fit for a folder: "new-poison-arith.addi-of-addi"
  VEC(const char *) ops; // one "user operand" pair of op names for each use, or a name alone; constants are left out
} Cause;

// `kind` is a word or two, such as "wrong-value" or "crash". `errors` is what a tool that crashed or whose output was
// invalid said, and is otherwise empty. Everything is in `arena`.
Cause cause_of_finding(Context *context, Arena *arena, Slice function, const char *kind, Slice errors);

// The same `ops` for a function that has not been shrunk, with no name.
Cause cause_ops(Context *context, Arena *arena, Slice function);
// Whether `suspect` has all of the ops of `known`, joined in the same way. That suggests the same fault, but does not
// show it.
bool cause_contains(const Cause *suspect, const Cause *known);
