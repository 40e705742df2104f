// Computes the lanes that are not plain: those with an operand that is poison, an open NaN or partly arbitrary, and
// those of which the kernel has something to say. The value is always the kernel's, on the concrete operands.
#include "exec/machine/state.h"
#include "number/facts/facts.h"

static bool is_poison(const uint64_t *value) { return value[-1] & TAG_POISON; }
static uint64_t arbitrary_bits(const uint64_t *value) { return tag_arbitrary_bits(value[-1]); }

static uint32_t result_count(const LaneOp *op) { return meaning_info[op->meaning].result_count > 1 ? 2 : 1; }

static const char *undefined_because(const LaneOp *op, const uint64_t *const operands[]) {
  if (op->meaning == MEANING_POWI) return "zero to a negative power";
  return integer_is_zero(operands[1], op->operands[1].width) ? "division by zero" : "signed division overflows";
}

static void poison_results(const LaneOp *op, uint64_t *const results[]) {
  for (uint32_t i = 0; i < result_count(op); i++) fill_poison(results[i] - 1, lane_cells(op->results[i]));
}

const char *settle_lane(const Machine *machine, const LaneOp *op, LaneStatus status, const uint64_t *const operands[],
                        uint64_t *const results[]) {
  if (status & (LANE_UB | LANE_FOLDABLE_UB)) return undefined_because(op, operands);
  if (status & (LANE_NO_VALUE | LANE_FLAG_POISON)) {
    poison_results(op, results);
    return NULL;
  }
  if (machine->hooks.choose && (status & LANE_CHOICE || is_open_nan(machine, op, 0, results[0])))
    machine->hooks.choose(machine->hooks.state, op, operands, results);
  for (uint32_t i = 0; i < result_count(op); i++)
    if (is_open_nan(machine, op, i, results[i])) results[i][-1] |= TAG_OPEN_NAN;
  return NULL;
}

// Poison

static const char *division_with_poison(const LaneOp *op, const uint64_t *divisor) {
  uint32_t width = op->operands[1].width;
  if (is_poison(divisor)) return "the divisor is poison";
  if (integer_is_zero(divisor, width)) return "division by zero";
  if (meaning_has(op->meaning, SIGNED_DIVISION) && integer_is_all_ones(divisor, width))
    return "poison, which may be the signed minimum, is divided by -1";
  return NULL;
}

static const char *lane_with_poison(const LaneOp *op, const uint64_t *const operands[], uint64_t *const results[]) {
  if (op->meaning == MEANING_POWI) {
    bool may_be_zero = is_poison(operands[0]) || integer_is_zero(operands[0], op->operands[0].width);
    if (may_be_zero && is_poison(operands[1])) return "what may be zero to a poison power, which may be negative";
    if (may_be_zero && integer_is_negative(operands[1], op->operands[1].width))
      return "poison, which may be zero, to a negative power";
  }
  const char *reason = meaning_is_division(op->meaning) ? division_with_poison(op, operands[1]) : NULL;
  if (!reason) poison_results(op, results);
  return reason;
}

// Arbitrary bits

// Whether other arbitrary bits could change whether the op is undefined behaviour.
static bool sways_definedness(const LaneOp *op, const uint64_t *const operands[]) {
  if (!meaning_may_be_ub(op->meaning)) return false;
  if (arbitrary_bits(operands[1])) return true;
  uint32_t width = op->operands[1].width;
  if (op->meaning == MEANING_POWI) return integer_is_negative(operands[1], width);
  return meaning_has(op->meaning, SIGNED_DIVISION) && integer_is_all_ones(operands[1], width);
}

// The same for whether its result is poison.
static bool sways_poison(const LaneOp *op, const uint64_t *const operands[]) {
  uint32_t last = meaning_info[op->meaning].operand_count - 1U;
  const FloatFormat *format = op->results[0].format;
  if (op->flags & (FLAG_NSW | FLAG_NUW | FLAG_EXACT | FLAG_NNEG | FLAG_NNAN | FLAG_NINF)) return true;
  if (meaning_has(op->meaning, SHIFT | STRICT_DIVISION)) return arbitrary_bits(operands[1]) != 0;
  if (meaning_has(op->meaning, BIT_FIELD)) return arbitrary_bits(operands[last - 1]) || arbitrary_bits(operands[last]);
  if (op->meaning == MEANING_FPTOSI || op->meaning == MEANING_FPTOUI || op->meaning == MEANING_CLAMPF) return true;
  return format && meaning_makes_nans(op->meaning) && !(format->has_nan && format->has_sign && format->has_zero);
}

// Of an op that moves bits without looking at them, at any width and on floats too. Returns false for any other.
static bool moved_bits(const LaneOp *op, const uint64_t *const operands[], uint64_t *mask) {
  LaneType from = op->operands[0], to = op->results[0];
  *mask = arbitrary_bits(operands[0]);
  // Past one word the mask cannot tell the sign from the rest.
  uint64_t sign = to.format && to.format->has_negative_zero && to.width <= 64 ? (uint64_t)to.format->sign_bit : 0;
  switch (op->meaning) {
  case MEANING_BITCAST: return true;
  case MEANING_CASTS:
  case MEANING_CASTU:
  case MEANING_TRUNCI: return to.width <= from.width;
  case MEANING_NEGF: return sign != 0;
  case MEANING_ABSF:
  case MEANING_COPYSIGN:
    *mask = (*mask & ~sign) | (op->meaning == MEANING_COPYSIGN ? arbitrary_bits(operands[1]) & sign : 0);
    return sign != 0;
  default: return false;
  }
}

static void tag_arbitrary_results(const LaneOp *op, const uint64_t *const operands[], uint64_t *const results[]) {
  uint64_t mask = 0;
  if (moved_bits(op, operands, &mask)) {
    results[0][-1] = tag_of_arbitrary_bits(mask, op->results[0].width);
    return;
  }
  Facts given[LANE_MAX_OPERANDS], found[LANE_MAX_RESULTS];
  for (uint32_t i = 0; i < meaning_info[op->meaning].operand_count; i++)
    given[i] = facts_of_bits(op->operands[i], operands[i], arbitrary_bits(operands[i]));
  facts_transfer(op, given, found);
  for (uint32_t i = 0; i < result_count(op); i++)
    results[i][-1] = tag_of_arbitrary_bits(~(found[i].zeros | found[i].ones), op->results[i].width);
}

static void select_tagged(Machine *machine, LaneType type, const uint64_t *const operands[], uint64_t *result) {
  const uint64_t *chosen = operands[*operands[0] ? 1 : 2], *other = operands[*operands[0] ? 2 : 1];
  copy_words(result - 1, chosen - 1, lane_cells(type));
  if (!operands[0][-1]) return;
  if (is_poison(chosen) != is_poison(other)) machine->swayed |= SWAYED_POISON;
  if (!is_poison(chosen) && !is_poison(other)) result[-1] |= tag_of_either(type, chosen - 1, other - 1);
}

const char *run_tagged_lane(Machine *machine, const Instruction *at, const uint64_t *const operands[],
                            uint64_t *const results[]) {
  const LaneOp *op = at->lane;
  if (op->meaning == MEANING_SELECT && !is_poison(operands[0])) {
    select_tagged(machine, op->results[0], operands, results[0]);
    return NULL;
  }
  uint64_t tags = operands[0][-1] | operands[1][-1] | operands[2][-1] | operands[3][-1];
  if (tags & TAG_UNWRITTEN && sways_definedness(op, operands)) machine->swayed |= SWAYED_COURSE;
  if (tags & TAG_POISON) return lane_with_poison(op, operands, results);
  machine->read_open_nan |= tags & TAG_OPEN_NAN && op->meaning == MEANING_BITCAST;
  LaneStatus status = at->kernel(op, operands, results);
  results[0][-1] = results[1][-1] = 0;
  if (tags & TAG_UNWRITTEN) {
    if (sways_poison(op, operands)) machine->swayed |= SWAYED_POISON;
    tag_arbitrary_results(op, operands, results);
  }
  if (meaning_has(op->meaning, KEEPS_NANS)) results[0][-1] |= operands[0][-1] & TAG_OPEN_NAN;
  const char *reason = settle_lane(machine, op, status, operands, results);
  // The hook may have chosen the second operand.
  if (op->meaning == MEANING_EITHER && memcmp(results[0], operands[0], lane_bytes(op->results[0].width)) != 0)
    results[0][-1] = (results[0][-1] & ~TAG_OPEN_NAN) | (operands[1][-1] & TAG_OPEN_NAN);
  return reason;
}
