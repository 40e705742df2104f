// Runs lane kernels, with poison as exec/program.h describes it.
#include "check/symbolic/evaluate.h"
#include "exec/layout.h"

static bool traps_with_poison(const LaneOp *lane, const uint64_t *const in[]) {
  uint32_t width = lane->operands[1].width;
  if (lane->meaning == MEANING_POWI)
    return (*in[0] || integer_is_zero(in[0] + 1, lane->operands[0].width)) &&
           (*in[1] || integer_is_negative(in[1] + 1, width));
  return *in[1] || integer_is_zero(in[1] + 1, width) ||
         (meaning_has(lane->meaning, SIGNED_DIVISION) && integer_is_all_ones(in[1] + 1, width));
}

static void set_truth(uint64_t *result, bool truth) {
  result[0] = 0;
  result[1] = truth;
}

static LaneStatus run_kernel(const Operator *op, const uint64_t *const operands[], uint64_t *result) {
  uint64_t spare[LANE_MAX_RESULTS][LANE_MAX_WORDS], *results[] = {spare[0], spare[1]};
  const uint64_t *values[LANE_MAX_OPERANDS];
  for (uint32_t i = 0; i < LANE_MAX_OPERANDS; i++) values[i] = operands[i < op->count ? i : 0] + 1;
  if (op->kind == SYM_APPLY) results[op->result] = result + 1;
  return op->kernel(&op->lane, values, results);
}

static bool reads_open_bits(const Operator *op, const uint64_t *const operands[]) {
  Meaning meaning = op->lane.meaning;
  return (meaning == MEANING_BITCAST && *operands[0] & TAG_OPEN_NAN) ||
         (meaning == MEANING_COPYSIGN && *operands[1] & TAG_OPEN_NAN);
}

static uint64_t nan_tag(const Operator *op, const uint64_t *const operands[], const uint64_t *result) {
  const FloatFormat *format = op->type.format;
  if (!format) return 0;
  if (!meaning_makes_nans(op->lane.meaning)) return *operands[0] & TAG_OPEN_NAN;
  return float_is_nan(format, lane_float_bits(result + 1, format->width)) ? TAG_OPEN_NAN : 0;
}

bool operator_evaluate(const Operator *op, const uint64_t *const operands[], uint64_t *result) {
  bool has_poison = false;
  for (uint32_t i = 0; i < op->count; i++) has_poison |= *operands[i] & TAG_POISON;
  if (op->kind == SYM_IS_POISON) {
    set_truth(result, has_poison);
  } else if (op->kind == SYM_TRAPS) {
    set_truth(result, has_poison ? traps_with_poison(&op->lane, operands)
                                 : run_kernel(op, operands, result) & (LANE_UB | LANE_FOLDABLE_UB));
  } else if (op->lane.meaning == MEANING_SELECT && !*operands[0]) {
    memcpy(result, operands[operands[0][1] ? 1 : 2], lane_cells(op->type) * sizeof *result);
  } else {
    LaneStatus status = has_poison ? LANE_POISON : run_kernel(op, operands, result);
    if (status & (LANE_NO_VALUE | LANE_FLAG_POISON)) {
      fill_poison(result, lane_cells(op->type));
      return true;
    }
    *result = nan_tag(op, operands, result);
    return !(status & LANE_CHOICE) && !reads_open_bits(op, operands);
  }
  return true;
}

// Other formats

static bool keeps_own_formats(const Operator *op) { return op->lane.meaning == MEANING_BITCAST; }

Operator operator_in_format(const Operator *op, const FloatFormat *format) {
  Operator wide = *op->bare;
  if (op->kind != SYM_APPLY || keeps_own_formats(op)) return wide;
  for (uint32_t i = 0; i < LANE_MAX_OPERANDS; i++)
    if (wide.lane.operands[i].format) wide.lane.operands[i] = lane_float(format);
  for (uint32_t i = 0; i < LANE_MAX_RESULTS; i++)
    if (wide.lane.results[i].format) wide.lane.results[i] = lane_float(format);
  wide.type = wide.lane.results[wide.result];
  wide.kernel = lane_kernel(&wide.lane);
  return wide;
}

void lane_convert(LaneType from, const uint64_t *lane, const FloatFormat *to, uint64_t *result) {
  if (!from.format || !to) {
    memcpy(result, lane, lane_cells(from) * sizeof *lane);
    return;
  }
  FloatBits bits =
      float_convert(from.format, to, lane_float_bits(lane + 1, from.width), ROUND_NEAREST_EVEN, &(unsigned){0});
  *result = *lane & (TAG_POISON | TAG_OPEN_NAN);
  lane_set_float_bits(result + 1, to->width, bits);
}

bool operator_evaluate_in(const Operator *op, const Operator *wide, const FloatFormat *format,
                          const uint64_t *const operands[], uint64_t *result) {
  LaneType from = op->lane.operands[0];
  if (!format || !keeps_own_formats(op) || (!from.format && !op->type.format))
    return operator_evaluate(wide, operands, result);
  uint64_t narrow[3] = {0}, own[3] = {0};
  lane_convert(from.format ? lane_float(format) : from, operands[0], from.format, narrow);
  bool is_settled = operator_evaluate(wide, (const uint64_t *const[]){narrow, narrow, narrow, narrow}, own);
  lane_convert(op->type, own, format, result);
  return is_settled;
}

// Cuts

FloatBits evaluate_in_format(const Operator *op, const FloatFormat *format, const uint64_t *const operands[]) {
  uint64_t lanes[LANE_MAX_OPERANDS][3] = {0}, result[3] = {0};
  const uint64_t *converted[] = {lanes[0], lanes[1], lanes[2], lanes[3]};
  for (uint32_t i = 0; i < op->count; i++) {
    if (op->lane.operands[i].format) lane_convert(op->lane.operands[i], operands[i], format, lanes[i]);
    converted[i] = op->lane.operands[i].format ? lanes[i] : operands[i];
  }
  Operator wide = operator_in_format(op, format);
  operator_evaluate_in(op, &wide, format, converted, result);
  return lane_float_bits(result + 1, format->width);
}

static const Operator *widened(Arena *arena, NumberTable *known, const Operator *op, const FloatFormat *format) {
  if (!format) return op;
  TableValue *slot = number_table_slot(arena, known, (uintptr_t)op);
  if (slot->constant) return slot->constant;
  Operator wide = operator_in_format(op, format);
  return slot->constant = arena_copy(arena, &wide, sizeof wide);
}

Evaluation evaluation_new(Arena *arena, const Cut *cut, const FloatFormat *format) {
  Evaluation evaluation = {.cut = cut,
                           .format = format,
                           .ops = ARENA_NEW(arena, const Operator *, cut->count),
                           .starts = ARENA_NEW(arena, uint32_t, cut->count)};
  NumberTable known = {0};
  uint32_t size = 0;
  for (uint32_t i = 0; i < cut->count; i++) {
    evaluation.ops[i] = widened(arena, &known, cut->steps[i].op, format);
    evaluation.starts[i] = size;
    size += lane_cells(evaluation_type(&evaluation, i));
  }
  evaluation.words = ARENA_NEW(arena, uint64_t, size);
  for (uint32_t i = 0; i < cut->count; i++) {
    if (cut->steps[i].is_leaf || cut->steps[i].op->count) continue;
    uint64_t *lane = ARENA_NEW(arena, uint64_t, lane_cells(cut->steps[i].op->type));
    sym_write(cut->graph, cut->syms[i], lane);
    evaluation_set(&evaluation, i, lane);
  }
  return evaluation;
}

void evaluation_set(Evaluation *evaluation, uint32_t step, const uint64_t *lane) {
  lane_convert(evaluation->cut->steps[step].op->type, lane, evaluation->format, evaluation_lane(evaluation, step));
}

static bool is_finite(LaneType type, const uint64_t *lane) {
  return !(*lane & TAG_POISON) && (!type.format || float_is_finite(type.format, lane_float_bits(lane + 1, type.width)));
}

static bool overflows(const Operator *op, const uint64_t *const operands[], const uint64_t *result) {
  if (op->kind != SYM_APPLY || !op->type.format || is_finite(op->type, result)) return false;
  for (uint32_t i = 0; i < op->count; i++)
    if (!is_finite(op->lane.operands[i], operands[i])) return false;
  uint64_t plain[3] = {0};
  operator_evaluate(op->bare, operands, plain);
  if (op->type.format->has_infinity || is_finite(op->type, plain))
    return !(*plain & TAG_POISON) && float_is_infinite(op->type.format, lane_float_bits(plain + 1, op->type.width));
  // Here a NaN stands for infinity, so a wider format must tell which this is.
  const FloatFormat *wide = &float_formats[FLOAT_F128];
  return !float_is_nan(wide, evaluate_in_format(op, wide, operands));
}

void evaluation_run_step(Evaluation *evaluation, uint32_t step) {
  const Step *at = &evaluation->cut->steps[step];
  if (!step_operand_count(at)) return;
  const uint64_t *operands[LANE_MAX_OPERANDS];
  uint64_t *result = evaluation_lane(evaluation, step);
  for (uint32_t j = 0; j < LANE_MAX_OPERANDS; j++) operands[j] = evaluation_lane(evaluation, at->in[j]);
  evaluation->is_open |= !operator_evaluate_in(at->op, evaluation->ops[step], evaluation->format, operands, result);
  if (!evaluation->format) evaluation->overflowed |= overflows(at->op, operands, result);
}

void evaluation_run(Evaluation *evaluation) {
  evaluation->is_open = evaluation->overflowed = false;
  for (uint32_t i = 0; i < evaluation->cut->count; i++) evaluation_run_step(evaluation, i);
}
