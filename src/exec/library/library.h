// The functions whose meaning pleat knows by their names, when a module only declares them.
#pragma once
#include "exec/emit/emit.h"

// Emits the call `op` if the callee is such a function, and says whether it did.
bool emit_library_call(Emitter *emitter, const Body *body, Op op, OpRef callee);
// The same for the software-float runtime alone.
bool emit_soft_float_call(Emitter *emitter, const Body *body, Op op, Slice callee);
