// The hooks of func's rows that func.c does not define.
#pragma once
#include "dialect/common/rows.h"

RunHook func_run_indirect_call, func_run_function_constant;
