// The dialects that pleat knows. A new one takes a line in dialects.c and a line in ops.h, at the same place in each.
#pragma once
#include "dialect/ops.h"

// For context_new. Ends with NULL.
extern const Dialect *const all_dialects[];
