// Facts as sets: making, joining and sharpening them. Those of an integer always admit a value, and unused fields are
// 0.
#include "number/facts/parts.h"

Facts facts_unknown(LaneType type) {
  if (type.format) return (Facts){.classes = (uint16_t)format_classes(type.format)};
  return integer_unknown(is_tracked_integer(type) ? type.width : 64);
}

Facts facts_of_constant(LaneType type, const uint64_t *words) {
  if (type.format) return (Facts){.classes = (uint16_t)class_of_float(type.format, lane_float_bits(words, type.width))};
  if (!is_tracked_integer(type)) return facts_unknown(type);
  int64_t value = word_signed(*words, type.width);
  return (Facts){~*words & word_mask(type.width), *words, *words, *words, value, value, 0};
}

Facts facts_of_bits(LaneType type, const uint64_t *words, uint64_t open) {
  if (!open) return facts_of_constant(type, words);
  Facts facts = facts_unknown(type);
  if (!is_tracked_integer(type)) return facts;
  facts.zeros = ~*words & ~open & word_mask(type.width);
  facts.ones = *words & ~open;
  facts_sharpen(&facts, type.width);
  return facts;
}

Facts facts_of_range(LaneType type, int64_t min, int64_t max) {
  Facts facts = integer_unknown(type.width);
  facts_narrow(&facts, (Interval){min, max}, true);
  facts_sharpen(&facts, type.width);
  return facts;
}

bool facts_equal(const Facts *a, const Facts *b) {
  return a->zeros == b->zeros && a->ones == b->ones && a->unsigned_min == b->unsigned_min &&
         a->unsigned_max == b->unsigned_max && a->signed_min == b->signed_min && a->signed_max == b->signed_max &&
         a->classes == b->classes;
}

bool facts_admit(LaneType type, const Facts *facts, const uint64_t *words) {
  if (type.format) return facts->classes & class_of_float(type.format, lane_float_bits(words, type.width));
  if (!is_tracked_integer(type)) return true;
  int64_t value = word_signed(*words, type.width);
  return !(*words & facts->zeros) && !(~*words & facts->ones) && *words >= facts->unsigned_min &&
         *words <= facts->unsigned_max && value >= facts->signed_min && value <= facts->signed_max;
}

bool facts_single_value(LaneType type, const Facts *facts, uint64_t *words) {
  if (!type.format) {
    if (!is_tracked_integer(type) || facts->unsigned_min != facts->unsigned_max) return false;
    *words = facts->unsigned_min;
    return true;
  }
  bool negative = facts->classes < MAY_BE_POSITIVE_ZERO;
  switch (facts->classes) {
  case MAY_BE_NEGATIVE_ZERO:
  case MAY_BE_POSITIVE_ZERO: lane_set_float_bits(words, type.width, float_zero(type.format, negative)); return true;
  case MAY_BE_NEGATIVE_INFINITY:
  case MAY_BE_POSITIVE_INFINITY:
    lane_set_float_bits(words, type.width, float_infinity(type.format, negative));
    return true;
  default: return false;
  }
}

// Sharpening

void facts_narrow(Facts *facts, Interval within, bool is_signed) {
  Interval old = facts_interval(facts, is_signed);
  Bound min = bound_max(old.min, within.min), max = bound_min(old.max, within.max);
  if (min > max) {
    facts->zeros = facts->ones = 1;
  } else if (is_signed) {
    facts->signed_min = (int64_t)min;
    facts->signed_max = (int64_t)max;
  } else {
    facts->unsigned_min = (uint64_t)min;
    facts->unsigned_max = (uint64_t)max;
  }
}

// The highest bit that is set, and all below it.
static uint64_t smeared(uint64_t word) { return word ? UINT64_MAX >> __builtin_clzll(word) : 0; }

// Raises `*bound` to the next word that has the known bits; false if there is none.
static bool raise_to_bits(uint64_t *bound, uint64_t zeros, uint64_t ones, uint64_t mask) {
  uint64_t wrong = (*bound & zeros) | (~*bound & ones);
  if (!wrong) return true;
  uint64_t can_rise = ~*bound & ~zeros & mask & ~(smeared(wrong) >> 1);
  if (!can_rise) return false;
  uint64_t bit = can_rise & -can_rise;
  *bound = (*bound & ~(bit - 1)) | bit | (ones & (bit - 1));
  return true;
}

// The values of one sign, among which the signed and unsigned orders agree.
typedef struct {
  uint64_t min, max;
} Half;

static bool half_of(const Facts *facts, uint32_t width, bool negative, Half *half) {
  uint64_t mask = word_mask(width);
  int64_t min = facts->signed_min, max = facts->signed_max;
  if (negative ? min >= 0 : max < 0) return false;
  uint64_t low = !negative && min < 0 ? 0 : (uint64_t)min & mask;
  uint64_t high = negative && max >= 0 ? mask : (uint64_t)max & mask;
  half->min = low > facts->unsigned_min ? low : facts->unsigned_min;
  uint64_t flipped = ~(high < facts->unsigned_max ? high : facts->unsigned_max) & mask;
  if (!raise_to_bits(&half->min, facts->zeros, facts->ones, mask) ||
      !raise_to_bits(&flipped, facts->ones, facts->zeros, mask))
    return false;
  half->max = ~flipped & mask;
  return half->min <= half->max;
}

void facts_sharpen(Facts *facts, uint32_t width) {
  Facts unknown = integer_unknown(width);
  if (facts_equal(facts, &unknown)) return;
  Half low = {0}, high = {0};
  bool has_low = half_of(facts, width, false, &low), has_high = half_of(facts, width, true, &high);
  if (facts->zeros & facts->ones || (!has_low && !has_high)) {
    *facts = unknown;
    return;
  }
  if (!has_low) low = high;
  if (!has_high) high = low;
  uint64_t fixed = word_mask(width) & ~smeared((low.min ^ low.max) | (high.min ^ high.max));
  facts->zeros |= fixed & ~low.min & ~high.min;
  facts->ones |= fixed & low.min & high.min;
  facts->unsigned_min = low.min;
  facts->unsigned_max = high.max;
  facts->signed_min = word_signed(high.min, width);
  facts->signed_max = word_signed(low.max, width);
}

// Joins and loops

Facts facts_join(LaneType type, const Facts *a, const Facts *b) {
  if (type.format) return (Facts){.classes = a->classes | b->classes};
  return (Facts){.zeros = a->zeros & b->zeros,
                 .ones = a->ones & b->ones,
                 .unsigned_min = (uint64_t)bound_min(a->unsigned_min, b->unsigned_min),
                 .unsigned_max = (uint64_t)bound_max(a->unsigned_max, b->unsigned_max),
                 .signed_min = (int64_t)bound_min(a->signed_min, b->signed_min),
                 .signed_max = (int64_t)bound_max(a->signed_max, b->signed_max)};
}

Facts facts_widen(LaneType type, const Facts *previous, const Facts *next) {
  Facts facts = facts_join(type, previous, next), unknown = facts_unknown(type);
  if (!is_tracked_integer(type)) return facts;
  // Carries move up, so the bits above one that was lost would follow it. The sign gets one more chance.
  uint64_t lost = (facts.zeros ^ previous->zeros) | (facts.ones ^ previous->ones);
  uint64_t kept = word_mask(low_ones(~lost)) | (uint64_t)1 << (type.width - 1);
  facts.zeros &= kept;
  facts.ones &= kept;
  if (facts.unsigned_min < previous->unsigned_min) facts.unsigned_min = 0;
  if (facts.unsigned_max > previous->unsigned_max) facts.unsigned_max = unknown.unsigned_max;
  if (facts.signed_min < previous->signed_min) facts.signed_min = unknown.signed_min;
  if (facts.signed_max > previous->signed_max) facts.signed_max = unknown.signed_max;
  facts_sharpen(&facts, type.width);
  return facts;
}

Facts facts_of_counter(LaneType type, const Facts *lower, const Facts *upper, const Facts *step, bool is_unsigned) {
  Facts facts = facts_unknown(type);
  if (!is_tracked_integer(type)) return facts;
  Interval first = facts_interval(lower, !is_unsigned), stride = facts_interval(step, !is_unsigned);
  Bound last = facts_interval(upper, !is_unsigned).max - 1;
  if (first.min == first.max && stride.min == stride.max && stride.min > 0 && last >= first.min)
    last -= (last - first.min) % stride.min;
  facts_narrow(&facts, (Interval){first.min, last}, !is_unsigned);
  uint64_t untouched = word_mask(low_ones(step->zeros));
  facts.zeros |= lower->zeros & untouched;
  facts.ones |= lower->ones & untouched;
  facts_sharpen(&facts, type.width);
  return facts;
}

// Transfer

static Facts select_facts(LaneType type, const Facts operands[]) {
  if (operands[0].unsigned_min) return operands[1];
  return operands[0].unsigned_max ? facts_join(type, &operands[1], &operands[2]) : operands[2];
}

static bool all_tracked_integers(const LaneType types[], unsigned count) {
  for (unsigned i = 0; i < count; i++)
    if (!is_tracked_integer(types[i])) return false;
  return true;
}

void facts_transfer(const LaneOp *op, const Facts operands[], Facts results[]) {
  const MeaningInfo *info = &meaning_info[op->meaning];
  for (unsigned i = 0; i < info->result_count; i++) results[i] = facts_unknown(op->results[i]);
  if (op->meaning == MEANING_SELECT) {
    results[0] = select_facts(op->results[0], operands);
  } else if (op->meaning == MEANING_BITCAST) {
    LaneType from = op->operands[0], to = op->results[0];
    if (from.width == to.width && from.format == to.format) results[0] = operands[0];
  } else if (meaning_has(op->meaning, ON_FLOATS)) {
    float_transfer(op, operands, results);
  } else if (all_tracked_integers(op->operands, info->operand_count) &&
             all_tracked_integers(op->results, info->result_count)) {
    integer_transfer(op, operands, results);
  }
  for (unsigned i = 0; i < info->result_count; i++)
    if (is_tracked_integer(op->results[i])) facts_sharpen(&results[i], op->results[i].width);
}

Facts facts_resized(const Facts *facts, uint32_t from, uint32_t to) {
  Facts operands[LANE_MAX_OPERANDS] = {*facts}, results[LANE_MAX_RESULTS];
  facts_transfer(&(LaneOp){MEANING_CASTS, 0, {lane_integer(from)}, {lane_integer(to)}}, operands, results);
  return results[0];
}

Facts facts_unextended(const Facts *extended, uint32_t width) {
  int64_t most = (int64_t)word_mask(width - 1), least = -most - 1;
  Facts fitting = *extended;
  if (fitting.signed_min <= most && fitting.signed_max >= least) {
    if (fitting.signed_min < least) fitting.signed_min = least;
    if (fitting.signed_max > most) fitting.signed_max = most;
  }
  return facts_resized(&fitting, 64, width);
}
