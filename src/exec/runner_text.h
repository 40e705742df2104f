// Values as `vector.print` shows them under mlir-runner, and as its libraries do.
#pragma once
#include "exec/program.h"

// `type` is the run type of a number or vector. A lane that is poison, where the runner would show anything, says so.
void put_as_runner(Buffer *out, Type type, const uint64_t *words);
