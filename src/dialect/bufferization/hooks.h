// The hooks of bufferization's rows that bufferization.c does not define.
#pragma once
#include "dialect/common/rows.h"

RunHook bufferization_run_alloc_tensor, bufferization_run_materialize, bufferization_run_to_tensor,
    bufferization_run_to_buffer, bufferization_run_clone, bufferization_run_dealloc;
