// The cases of a cf.switch. Case i leads to successor i + 1; successor 0 is the default.
#pragma once
#include "ir/body.h"

// The value of a case, as an integer attribute of the flag's type.
Attr switch_case_value(const Body *body, Op op, uint32_t index);
// The successor that is taken when the flag is this integer attribute.
uint32_t switch_successor_for(const Body *body, Op op, Attr flag);
// The `case_values` that holds these integer attributes; NULL for none.
Attr switch_case_values(Context *context, const Attr *values, uint32_t count);
