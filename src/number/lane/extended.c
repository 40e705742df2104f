// The kernel of the float meanings that only SPIR-V's extended instruction sets need. They read no flags.
#include "number/float/math.h"
#include "number/lane/kernels.h"

static FloatBits operand(const LaneOp *op, const uint64_t *const operands[], unsigned index) {
  return lane_float_bits(operands[index], op->operands[index].width);
}

static FloatBits with_exponent(const LaneOp *op, FloatBits a, const uint64_t *exponent, unsigned *status) {
  const FloatFormat *format = op->operands[0].format;
  int64_t n = word_signed(exponent[0], op->operands[1].width);
  if (op->meaning == MEANING_LDEXP) return float_ldexp(format, a, n, ROUND_NEAREST_EVEN, status);
  return float_math_integer(format, op->meaning == MEANING_POWN ? FLOAT_POWN : FLOAT_ROOTN, a, n, status);
}

static FloatBits split(const LaneOp *op, FloatBits a, uint64_t *exponent, unsigned *status) {
  const FloatFormat *format = op->operands[0].format;
  int64_t n = float_is_finite(format, a) && !float_is_zero(format, a) ? float_exponent(format, a) + 1 : 0;
  exponent[0] = (uint64_t)n & word_mask(op->results[1].width);
  return float_ldexp(format, a, -n, ROUND_NEAREST_EVEN, status);
}

LaneStatus lane_extended_kernel(const LaneOp *op, const uint64_t *const operands[], uint64_t *const results[]) {
  const FloatFormat *format = op->operands[0].format;
  FloatBits a = operand(op, operands, 0), result = a;
  unsigned float_status = 0;
  LaneStatus status = 0;
  switch (op->meaning) {
  case MEANING_EITHER: status = a == operand(op, operands, 1) ? 0 : LANE_CHOICE; break;
  case MEANING_EXP10: result = float_math_unary(format, FLOAT_EXP10, a, &float_status); break;
  case MEANING_HYPOT:
    result = float_math_binary(format, FLOAT_HYPOT, a, operand(op, operands, 1), &float_status);
    break;
  case MEANING_FREXP: result = split(op, a, results[1], &float_status); break;
  default: result = with_exponent(op, a, operands[1], &float_status); break;
  }
  lane_set_float_bits(results[0], format->width, result);
  return float_status & FLOAT_UNREPRESENTABLE ? LANE_POISON : status;
}
