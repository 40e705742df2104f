// The alternatives of a lane. They are settled in turn: the signs of zero operands, what the meaning itself leaves
// open, the sign of a zero result, and a NaN's bits. Alternative 0 is always the result as it stands.
#include "check/search/choices.h"
#include "check/search/survey.h"

enum { MAX_ALTERNATIVES = 16, MAX_LISTED_FRACTION_BITS = 3 };

typedef struct {
  FloatBits items[MAX_ALTERNATIVES];
  uint32_t count;
} Alternatives;

static void offer(Alternatives *list, FloatBits bits) {
  for (uint32_t i = 0; i < list->count; i++)
    if (list->items[i] == bits) return;
  list->items[list->count++] = bits;
}

static FloatBits pick(Chooser *chooser, const Alternatives *list) {
  if (list->count == 1) return list->items[0];
  if (chooser->count == MAX_CHOICES) {
    chooser->partial = true;
    return list->items[0];
  }
  uint32_t at = chooser->count++;
  if (at >= chooser->planned || chooser->taken[at] >= list->count) chooser->taken[at] = 0;
  chooser->alternatives[at] = (uint8_t)list->count;
  return list->items[chooser->taken[at]];
}

static FloatBits either(Chooser *chooser, FloatBits own, FloatBits other) {
  return pick(chooser, &(Alternatives){{own, other}, own == other ? 1 : 2});
}

static FloatBits operand(const LaneOp *op, const uint64_t *const operands[], uint32_t index) {
  return lane_float_bits(operands[index], op->operands[index].width);
}

static bool is_signed_zero(const FloatFormat *format, FloatBits bits) {
  return format && format->has_negative_zero && float_is_zero(format, bits);
}

// Only results that differ by more than a zero's sign are listed, since that sign is chosen afterwards.
static FloatBits with_operand_signs(Chooser *chooser, const LaneOp *op, const uint64_t *const operands[],
                                    FloatBits own) {
  const FloatFormat *format = op->results[0].format;
  uint32_t zeros = 0, count = meaning_info[op->meaning].operand_count;
  for (uint32_t i = 0; i < count; i++)
    if (is_signed_zero(op->operands[i].format, operand(op, operands, i))) zeros |= 1U << i;
  Alternatives list = {{own}, 1};
  for (uint32_t flips = zeros; flips; flips = (flips - 1) & zeros) {
    uint64_t flipped[LANE_MAX_OPERANDS][2], words[LANE_MAX_RESULTS][2];
    const uint64_t *changed[LANE_MAX_OPERANDS] = {operands[0], operands[1], operands[2], operands[3]};
    for (uint32_t i = 0; i < count; i++) {
      if (!(flips >> i & 1)) continue;
      LaneType type = op->operands[i];
      lane_set_float_bits(flipped[i], type.width, operand(op, operands, i) ^ type.format->sign_bit);
      changed[i] = flipped[i];
    }
    if (lane_eval(op, changed, (uint64_t *[]){words[0], words[1]}) & (LANE_NO_VALUE | LANE_FLAG_POISON)) {
      chooser->partial = true;
      continue;
    }
    FloatBits bits = lane_float_bits(words[0], format->width);
    if (!float_is_zero(format, bits) || !float_is_zero(format, own)) offer(&list, bits);
  }
  return pick(chooser, &list);
}

static FloatBits with_loose_extremum(Chooser *chooser, const LaneOp *op, const uint64_t *const operands[],
                                     FloatBits own) {
  const FloatFormat *format = op->results[0].format;
  FloatBits a = operand(op, operands, 0), b = operand(op, operands, 1);
  if (float_is_nan(format, a) != float_is_nan(format, b)) {
    bool signals = float_is_signalling(format, a) || float_is_signalling(format, b);
    return signals && !chooser->is_after ? either(chooser, own, float_nan(format)) : own;
  }
  bool open = float_is_zero(format, a) && float_is_zero(format, b) && !(op->flags & FLAG_NSZ);
  return open ? either(chooser, own, own == a ? b : a) : own;
}

static FloatBits with_meaning(Chooser *chooser, const LaneOp *op, const uint64_t *const operands[], FloatBits own) {
  const FloatFormat *format = op->results[0].format;
  switch (op->meaning) {
  case MEANING_EITHER: return either(chooser, own, operand(op, operands, 1));
  case MEANING_MAXNUMF:
  case MEANING_MINNUMF: return with_loose_extremum(chooser, op, operands, own);
  case MEANING_MODF: return is_signed_zero(format, own) ? either(chooser, own, own ^ format->sign_bit) : own;
  default: return own;
  }
}

static void offer_both_signs(Alternatives *list, const FloatFormat *format, FloatBits nan) {
  offer(list, nan);
  if (float_is_nan(format, nan ^ format->sign_bit)) offer(list, nan ^ format->sign_bit);
}

static FloatBits with_nan_bits(Chooser *chooser, const LaneOp *op, const uint64_t *const operands[], FloatBits own,
                               uint8_t seen) {
  const FloatFormat *format = op->results[0].format;
  Alternatives list = {.count = 0};
  offer_both_signs(&list, format, own);
  if (!(seen & SEES_PAYLOAD) || format->nan_encoding != NAN_IEEE) return pick(chooser, &list);
  FloatBits infinity = float_infinity(format, false), payloads = ((FloatBits)1 << (format->precision - 1)) - 1;
  if (format->fraction_bits <= MAX_LISTED_FRACTION_BITS) {
    for (FloatBits payload = 1; payload <= payloads; payload++) offer_both_signs(&list, format, infinity | payload);
    return pick(chooser, &list);
  }
  chooser->partial_nans = true;
  offer(&list, float_nan(format));
  offer(&list, infinity | payloads);
  for (uint32_t i = 0; i < meaning_info[op->meaning].operand_count; i++)
    if (op->operands[i].format == format && float_is_nan(format, operand(op, operands, i)))
      offer(&list, operand(op, operands, i));
  return pick(chooser, &list);
}

void chooser_choose(Chooser *chooser, const LaneOp *op, const uint64_t *const operands[], uint64_t *const results[],
                    uint8_t seen) {
  bool nsz = op->flags & FLAG_NSZ && !meaning_has(op->meaning, EXTENDED);
  for (uint32_t i = 0; i < meaning_info[op->meaning].result_count; i++) {
    const FloatFormat *format = op->results[i].format;
    if (!format) continue;
    FloatBits bits = lane_float_bits(results[i], format->width);
    if (i == 0 && nsz) bits = with_operand_signs(chooser, op, operands, bits);
    if (i == 0) bits = with_meaning(chooser, op, operands, bits);
    if (nsz && is_signed_zero(format, bits)) bits = either(chooser, bits, bits ^ format->sign_bit);
    if (seen && meaning_makes_nans(op->meaning) && float_is_nan(format, bits))
      bits = with_nan_bits(chooser, op, operands, bits, seen);
    lane_set_float_bits(results[i], format->width, bits);
  }
}

void chooser_plan(Chooser *chooser, const uint8_t *choices, uint32_t count) {
  chooser->planned = count < MAX_CHOICES ? count : MAX_CHOICES;
  if (count) memcpy(chooser->taken, choices, chooser->planned);
}

bool chooser_advance(Chooser *chooser) {
  uint32_t at = chooser->count;
  while (at && chooser->taken[at - 1] + 1 == chooser->alternatives[at - 1]) at--;
  if (at) chooser->taken[at - 1]++;
  chooser->planned = at;
  return at != 0;
}
