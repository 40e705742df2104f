// The hooks of tensor's rows that tensor.c does not define.
#pragma once
#include "dialect/common/rows.h"

RunHook tensor_run_empty, tensor_run_splat, tensor_run_generate, tensor_run_pad, tensor_run_concat, tensor_run_extract,
    tensor_run_insert, tensor_run_extract_slice, tensor_run_insert_slice, tensor_run_parallel_insert_slice,
    tensor_run_gather, tensor_run_scatter, tensor_run_cast, tensor_run_bitcast, tensor_run_reshape,
    tensor_run_expand_shape, tensor_run_collapse_shape;
