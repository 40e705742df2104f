// The branches of cf. In a switch, case i leads to successor i + 1; successor 0 is the default.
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

// What the rows of other dialects' branches share with those of cf.
#define COND_BR_SIGNATURE                                                                                              \
  "condition:i1 trueDestOperands* falseDestOperands* -> {branch_weights?:i32_array} ^trueDest falseDest"
#define COND_BR_SYNTAX                                                                                                  \
  "$condition [[ weights ( $branch_weights^ ) ]] , $trueDest [[ ( $trueDestOperands^ : type($trueDestOperands) ) ]] , " \
  "$falseDest [[ ( $falseDestOperands^ : type($falseDestOperands) ) ]] attr-dict"
Range br_operands(const Body *body, Op op, uint32_t index);
Range cond_br_operands(const Body *body, Op op, uint32_t index);
void parse_switch(Parser *parser, OpState *state);
void print_switch(Printer *printer, const Body *body, Op op);
bool switch_fits_syntax(const Body *body, Op op);
void verify_switch(Verifier *verifier, const Body *body, Op op);
Range switch_operands(const Body *body, Op op, uint32_t index);
