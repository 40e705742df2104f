// The edits that the patterns of the scf dialect share, and how often a loop runs.
#include "dialect/scf/patterns/edit.h"

bool known_integer(const Body *body, Value value, int64_t *number) {
  Attr constant = value_constant(body, value);
  if (!constant || constant->kind != ATTR_INTEGER || constant->type->lane.width > 64) return false;
  *number = attr_int64(constant);
  return true;
}

Value *operands_from(Rewriter *rewriter, Op op, uint32_t first) {
  const Body *body = rewriter_body(rewriter);
  uint32_t count = op_operand_count(body, op) - first;
  Value *values = ARENA_NEW(rewriter_scratch(rewriter), Value, count);
  for (uint32_t i = 0; i < count; i++) values[i] = op_operand(body, op, first + i);
  return values;
}

Value create_integer(Rewriter *rewriter, Type type, int64_t number) {
  return rewriter_constant(rewriter, OP_ARITH_CONSTANT, attr_integer(rewriter_body(rewriter)->context, type, number),
                           type);
}

Value create_value(Rewriter *rewriter, OpKind kind, Type type, const Value *operands, uint32_t count) {
  OpSpec spec = {.kind = kind, .operands = operands, .operand_count = count, .result_types = &type, .result_count = 1};
  return rewriter_create(rewriter, &spec);
}

void change_operands(Rewriter *rewriter, Op op, const Value *operands, uint32_t count) {
  rewriter_release_operands(rewriter, op);
  op_set_operands(rewriter_body(rewriter), op, operands, count);
}

void replace_with_results(Rewriter *rewriter, Op op, Op by, uint32_t first) {
  uint32_t count = op_result_count(rewriter_body(rewriter), op);
  Value *results = ARENA_NEW(rewriter_scratch(rewriter), Value, count);
  for (uint32_t i = 0; i < count; i++) results[i] = op_result(by, first + i);
  rewriter_replace(rewriter, op, results);
}

void scf_replace_argument(Body *body, Block *block, uint32_t index, Value replacement) {
  Value old = block->arguments.items[index];
  block_renew_argument(body, block, index, value_type(body, old));
  value_replace(body, old, replacement);
}

void move_contents(Body *body, const Block *block, Op before) {
  while (block->first != block->last) {
    Op op = block->first;
    op_unlink(body, op);
    op_insert(body, op, op_block(body, before), before);
  }
}

void scf_inline_block(Body *body, const Block *block, const Value *arguments, Op before) {
  for (uint32_t i = 0; arguments && i < block->arguments.count; i++)
    value_replace(body, block->arguments.items[i], arguments[i]);
  move_contents(body, block, before);
}

void scf_replace_with_block(Rewriter *rewriter, Op op, const Block *block, const Value *arguments) {
  scf_inline_block(rewriter_body(rewriter), block, arguments, op);
  rewriter_replace(rewriter, op, operands_from(rewriter, block->last, 0));
}

// Trip counts

// A bound as an unsigned number. With `bias` set to the sign bit, signed numbers keep their order and distances.
static bool known_bound(const Body *body, Bound bound, uint64_t mask, uint64_t bias, uint64_t *bits) {
  if (bound.value && !known_integer(body, bound.value, &bound.number)) return false;
  *bits = ((uint64_t)bound.number & mask) ^ bias;
  return true;
}

// How far the upper bound is above the lower one; 0 if it is not.
static bool known_span(const Body *body, Bound lower, Bound upper, uint64_t mask, uint64_t bias, uint64_t *span) {
  uint64_t from = bias, to;
  Op sum = upper.value ? producer_of_kind(body, upper.value, OP_ARITH_ADDI) : 0;
  if (sum && op_operand(body, sum, 0) == lower.value && op_flags(body, sum) & (bias ? FLAG_NSW : FLAG_NUW))
    upper.value = op_operand(body, sum, 1);
  else if (!known_bound(body, lower, mask, bias, &from))
    return false;
  if (!known_bound(body, upper, mask, bias, &to)) return false;
  *span = to > from ? to - from : 0;
  return true;
}

Trips count_trips(const Body *body, const Bound bounds[LOOP_BOUNDS], Type type, bool is_unsigned) {
  if (bounds[LOOP_LOWER].value && bounds[LOOP_LOWER].value == bounds[LOOP_UPPER].value) return TRIPS_NONE;
  uint32_t width = type->lane.width;
  if (width > 64) return TRIPS_UNKNOWN;
  uint64_t sign = (uint64_t)1 << (width - 1), mask = sign | (sign - 1), bias = is_unsigned ? 0 : sign, span, step;
  if (!known_span(body, bounds[LOOP_LOWER], bounds[LOOP_UPPER], mask, bias, &span)) return TRIPS_UNKNOWN;
  if (!span) return TRIPS_NONE;
  if (!known_bound(body, bounds[LOOP_STEP], mask, 0, &step) || !step || step & bias) return TRIPS_UNKNOWN;
  return span <= step ? TRIPS_ONE : TRIPS_SEVERAL;
}
