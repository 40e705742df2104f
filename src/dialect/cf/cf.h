// Reading and changing the branches of cf. Case i of a switch leads to successor i + 1; successor 0 is the default.
#pragma once
#include "dialect/ops.h"
#include "ir/body.h"

// Where a branch goes, and the values that become that block's arguments.
typedef struct {
  Block *block;
  ValueList operands;
} Target;

static inline bool is_cf_branch(const Body *body, Op op) {
  OpKind kind = op_kind(body, op);
  return kind == OP_CF_BR || kind == OP_CF_COND_BR || kind == OP_CF_SWITCH;
}
// These two serve any op whose row has `successor_operands`.
Target branch_target(Arena *arena, const Body *body, Op op, uint32_t index);
Target *branch_targets(Arena *arena, const Body *body, Op op);
// Gives a branch of cf one new target for each that it has.
void branch_set_targets(Arena *scratch, Body *body, Op op, const Target *targets);
// A branch of cf. `selector` is the condition or flag, and 0 for cf.br. `properties` has all but the operands' counts.
OpSpec branch_spec(Arena *arena, Context *context, OpKind kind, Value selector, const Target *targets, uint32_t count,
                   Attr properties);

// The value of a case, as an integer attribute of the flag's type.
Attr switch_case_value(const Body *body, Op op, uint32_t index);
// The successor that is taken when the flag is this integer attribute.
uint32_t switch_successor_for(const Body *body, Op op, Attr flag);
// The `case_values` that holds these integer attributes; NULL for none.
Attr switch_case_values(Context *context, const Attr *values, uint32_t count);

// The hooks of cf.switch's row, which spirv.Switch shares.
void parse_switch(Parser *parser, OpState *state);
void print_switch(Printer *printer, const Body *body, Op op);
void verify_switch(Verifier *verifier, const Body *body, Op op);
Range switch_operands(const Body *body, Op op, uint32_t index);
Attr switch_properties_without(const Body *body, Op op, const bool *dropped);
