// Lowers branches, assertions and ub.unreachable. A switch tries its cases in order.
#include "eval/lowerings.h"
#include "ir/dense.h"
#include "ir/schema.h"

void lower_branch(Emitter *emitter, const Body *body, Op op) {
  (void)body, (void)op;
  emit_branch(emitter, 0);
}

static void branch_if(Emitter *emitter, Symbol condition, uint32_t successor) {
  Label otherwise = emit_new_label(emitter);
  emit_jump_unless(emitter, condition, otherwise);
  emit_branch(emitter, successor);
  emit_label(emitter, otherwise);
}

void lower_conditional_branch(Emitter *emitter, const Body *body, Op op) {
  (void)body, (void)op;
  branch_if(emitter, emit_operand_symbol(emitter, 0), 0);
  emit_branch(emitter, 1);
}

void lower_switch_on(Emitter *emitter, const Body *body, Op op, Attr values) {
  Place flag = emit_operand(emitter, 0);
  Symbol selector = emit_symbol(emitter, flag);
  uint32_t count = op_successor_count(body, op);
  if (count == 1) emit_assume(emitter, emit_compare(emitter, CMPI_EQ, selector, selector), "the flag is poison");
  for (uint32_t i = 1; i < count; i++) {
    Place value = emit_constant(emitter, flag.type, dense_element(body->context, values, i - 1));
    branch_if(emitter, emit_compare(emitter, CMPI_EQ, selector, emit_symbol(emitter, value)), i);
  }
  emit_branch(emitter, 0);
}

static void lower_switch(Emitter *emitter, const Body *body, Op op) {
  lower_switch_on(emitter, body, op, op_property(body, op, "case_values"));
}

static void lower_assert(Emitter *emitter, const Body *body, Op op) {
  static const char prefix[] = "assertion failed: ";
  Slice message = term_bytes(op_property(body, op, "msg"));
  char *reason = arena_zeroed(emitter_arena(emitter), sizeof prefix + message.size);
  memcpy(stpcpy(reason, prefix), message.data, message.size);
  emit_assume(emitter, emit_operand_symbol(emitter, 0), reason);
}

void lower_unreachable(Emitter *emitter, const Body *body, Op op) {
  (void)body, (void)op;
  Algebra *algebra = emitter_algebra(emitter);
  emit_assume(emitter, algebra->constant(algebra, lane_integer(1), &(uint64_t){0}), "unreachable code was reached");
}

const OpLowering cf_lowerings[] = {
    {OP_CF_BR, lower_branch},     {OP_CF_COND_BR, lower_conditional_branch}, {OP_CF_SWITCH, lower_switch},
    {OP_CF_ASSERT, lower_assert}, {OP_UB_UNREACHABLE, lower_unreachable},    {0},
};
