// The hooks of cf's rows that cf.c does not define.
#pragma once
#include "dialect/common/rows.h"

RunHook cf_run_switch, cf_run_assert;
