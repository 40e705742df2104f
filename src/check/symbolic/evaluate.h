// Computes a cut on concrete lanes, which have tags as in the machine. It takes the interpreter's own choices.
#pragma once
#include "check/symbolic/cut.h"

// Returns false if MLIR allows another result too, beyond the bits of a NaN. Undefined behaviour gives poison.
bool operator_evaluate(const Operator *op, const uint64_t *const operands[], uint64_t *result);
// The operator with every float in another format; the same one if it has none, or reads or makes their bits.
Operator operator_in_format(const Operator *op, const FloatFormat *format);

typedef struct {
  const Cut *cut;
  const FloatFormat *format; // in which every float is computed, with no flag; NULL for their own
  const Operator **ops;      // by step
  uint32_t *starts;          // by step, in `words`
  uint64_t *words;
  bool is_open;    // the last run met a choice, or read the bits of a NaN that arithmetic made
  bool overflowed; // a step of it had finite operands and an infinite result, which a flag may have made poison
} Evaluation;

// Its leaves are zeros.
Evaluation evaluation_new(Arena *arena, const Cut *cut, const FloatFormat *format);
static inline uint64_t *evaluation_lane(const Evaluation *evaluation, uint32_t step) {
  return evaluation->words + evaluation->starts[step];
}
static inline LaneType evaluation_type(const Evaluation *evaluation, uint32_t step) {
  LaneType type = evaluation->cut->steps[step].op->type;
  return type.format && evaluation->format ? lane_float(evaluation->format) : type;
}
static inline FloatBits evaluation_float(const Evaluation *evaluation, uint32_t step) {
  return lane_float_bits(evaluation_lane(evaluation, step) + 1, evaluation_type(evaluation, step).width);
}
// Sets a leaf or a constant from a lane of the step's own type.
void evaluation_set(Evaluation *evaluation, uint32_t step, const uint64_t *lane);
void evaluation_run(Evaluation *evaluation);
void evaluation_run_step(Evaluation *evaluation, uint32_t step);

// One step in another format. `wide` is the operator_in_format, and the lanes are as that says.
bool operator_evaluate_in(const Operator *op, const Operator *wide, const FloatFormat *format,
                          const uint64_t *const operands[], uint64_t *result);
// The same for an op that gives a float, from lanes of its own types.
FloatBits evaluate_in_format(const Operator *op, const FloatFormat *format, const uint64_t *const operands[]);
// A lane in another format, if it is a float.
void lane_convert(LaneType from, const uint64_t *lane, const FloatFormat *to, uint64_t *result);
