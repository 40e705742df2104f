// Leaves the order of a reduction open, by giving its steps the flags that would license another.
#include "dialect/common/run.h"
#include "dialect/ops.h"

// What an op computes, where a complex sum or product counts as one of floats.
static Meaning step_of(const Body *body, Op op) {
  if (op_kind(body, op) == OP_COMPLEX_ADD) return MEANING_ADDF;
  if (op_kind(body, op) == OP_COMPLEX_SUB) return MEANING_SUBF;
  return op_kind(body, op) == OP_COMPLEX_MUL ? MEANING_MULF : op_row(body, op)->meaning;
}

// How the op combines this operand with the others, if steps of that kind may come in any order; else MEANING_NONE.
static Meaning combination_of(const Body *body, Op op, uint32_t operand) {
  Meaning meaning = step_of(body, op);
  switch (meaning) {
  case MEANING_SUBF: return operand == 0 ? MEANING_ADDF : MEANING_NONE;
  case MEANING_FMA: return operand == 2 ? MEANING_ADDF : MEANING_NONE;
  case MEANING_ADDF:
  case MEANING_MULF:
  case MEANING_MAXIMUMF:
  case MEANING_MINIMUMF:
  case MEANING_MAXNUMF:
  case MEANING_MINNUMF: return meaning;
  default: return MEANING_NONE;
  }
}

void open_product(Emitter *emitter, const Body *body, Value term, const Block *block) {
  Op op = value_op(body, term);
  if (op && op_block(body, op) == block && step_of(body, op) == MEANING_MULF) emit_grant(emitter, op, FLAG_CONTRACT);
}

// The number of the operand that is this value, or else how many there are.
static uint32_t operand_number(const Body *body, Op op, Value value) {
  uint32_t number = 0;
  while (number < op_operand_count(body, op) && op_operand(body, op, number) != value) number++;
  return number;
}

// A value with a second use, such as a compensated sum's, is more than a running total.
Meaning open_reduction(Emitter *emitter, const Body *body, const Block *block, Value total, uint32_t yielded) {
  VEC(Op) steps = {0};
  Meaning kind = MEANING_NONE;
  FOR_EACH_OP (op, body, block) {
    uint32_t operand = operand_number(body, op, total);
    if (operand == op_operand_count(body, op)) continue;
    if (value_uses(body, total) != 1) return MEANING_NONE;
    if (op == block->last) break;
    Meaning combination = combination_of(body, op, operand);
    if (!combination || (kind && combination != kind)) return MEANING_NONE;
    kind = combination;
    total = op_result(op, 0);
    VEC_PUSH(emitter_arena(emitter), steps, op);
  }
  if (op_operand(body, block->last, yielded) != total) return MEANING_NONE;
  for (uint32_t i = 0; i < steps.count; i++) {
    Op step = steps.items[i];
    emit_grant(emitter, step, OPEN_ORDER);
    for (uint32_t j = 0; kind == MEANING_ADDF && j < op_operand_count(body, step); j++)
      if (step_of(body, step) != MEANING_FMA) open_product(emitter, body, op_operand(body, step, j), block);
  }
  return kind;
}
