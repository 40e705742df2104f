// The cases of cf.switch. Case i leads to successor i + 1; successor 0 is the default.
#pragma once
#include "dialect/ops.h"
#include "ir/body.h"

#define CASE_SEGMENTS "case_operand_segments"

// The value of a case, as an integer attribute of the flag's type.
Attr switch_case_value(const Body *body, Op op, uint32_t index);
// The successor that is taken when the flag is this integer attribute.
uint32_t switch_successor_for(const Body *body, Op op, Attr flag);
// The `case_values` that holds these integer attributes; NULL for none.
Attr switch_case_values(Context *context, const Attr *values, uint32_t count);

// The hooks of cf.switch's row, which spirv.Switch shares.
void parse_switch(Parser *parser, OpState *state);
void print_switch(Printer *printer, const Body *body, Op op);
bool switch_fits_syntax(const Body *body, Op op);
void verify_switch(Verifier *verifier, const Body *body, Op op);
Range switch_operands(const Body *body, Op op, uint32_t index);
