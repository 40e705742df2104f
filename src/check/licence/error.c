// Tries edge values first, so that the examples in a report are simple ones.
#include "check/licence/error.h"
#include "check/licence/reals.h"
#include "check/refine.h"
#include "number/float/text.h"

enum { SAMPLES = 6000, EDGES = 32, MOST_SHOWN = 6, MOST_ENUMERATED_BITS = 16 };
typedef enum { FINITE, INFINITE, NOT_A_NUMBER, CLASS_COUNT } Class;

typedef struct {
  Arena *arena;
  Pair *pair;
  Tolerance tolerance;
  Licence *licence;
  bool shown[CLASS_COUNT][CLASS_COUNT];
} Meter;

// Text

static const char *lane_text(const Meter *meter, Symbol lane) {
  const Tape *tape = &meter->pair->tape;
  const Part *part = tape_part(tape, lane);
  if (part->poison) return "poison";
  if (!lane.type.format) {
    unsigned spare = lane.type.width < 64 ? 64 - lane.type.width : 0;
    return arena_format(tape->arena, "%lld", (long long)((int64_t)(part->words[0] << spare) >> spare));
  }
  char text[FLOAT_TEXT_MAX];
  size_t size = float_print_shortest(lane.type.format, part_bits(part), text);
  return arena_format(tape->arena, "%.*s", (int)size, text);
}

static const char *value_text(const Meter *meter, Symbols value) {
  const char *first = lane_text(meter, value.lanes[0]);
  if (value.count == 1) return first;
  return arena_format(meter->pair->tape.arena, "(%s, %s)", first, lane_text(meter, value.lanes[1]));
}

// BEFORE's last step: "inf / inf", "math.sinh(1.0)".
static const char *root_text(const Meter *meter) {
  static const char *const signs[MEANING_COUNT] = {
      [MEANING_ADDF] = "+", [MEANING_SUBF] = "-", [MEANING_MULF] = "*", [MEANING_DIVF] = "/"};
  const Pair *pair = meter->pair;
  const Expr *root = pair->root;
  Arena *arena = pair->tape.arena;
  const char *sign = signs[op_row(root->body, root->op)->meaning], *text = value_text(meter, pair->root_operands[0]);
  if (sign) return arena_format(arena, "%s %s %s", text, sign, value_text(meter, pair->root_operands[1]));
  for (uint32_t i = 1; i < root->operand_count; i++)
    text = arena_format(arena, "%s, %s", text, value_text(meter, pair->root_operands[i]));
  return arena_format(arena, "%.*s(%s)", SLICE_ARGS(op_name(root->body, root->op)), text);
}

// "at 89.0, 89.0: inf / inf, a NaN, became 1.0"
static const char *case_text(const Meter *meter) {
  const Pair *pair = meter->pair;
  const char *place = "";
  for (uint32_t i = 0; i < pair->variables.count && i <= MOST_SHOWN; i++)
    place = arena_format(pair->tape.arena, "%s%s%s", place, i ? ", " : "at ",
                         i < MOST_SHOWN ? value_text(meter, pair->variables.items[i].lanes) : "...");
  const char *before = value_text(meter, pair->before);
  bool is_nan = strcmp(before, "nan") == 0;
  return arena_format(meter->arena, "%s%s%s, %s%s, became %s", place, *place ? ": " : "", root_text(meter),
                      is_nan ? "a " : "which is ", is_nan ? "NaN" : before, value_text(meter, pair->after));
}

// Inputs

// Whole numbers about where exp leaves the format's range, at which a rearrangement is most likely to show.
static FloatBits near_exp_limit(const FloatFormat *format, uint64_t index) {
  uint64_t limit = ((uint64_t)format->max_exponent + 1) * 6932 / 10000 + 1;
  uint64_t numbers[] = {limit, limit - 1, 2 * limit, 1};
  unsigned status = 0;
  FloatBits bits = float_from_integer(format, &numbers[index % 4], 64, false, ROUND_TOWARD_ZERO, &status);
  return index % 8 < 4 || !format->has_sign ? bits : float_neg(format, bits, &status);
}

// One of the tape's own constants, if the lane drawn is one.
static bool take_constant(const Tape *tape, LaneType type, uint64_t draw, Part *part) {
  const TapeLane *lane = &tape->lanes.items[draw % tape->lanes.count];
  if (lane->computed || lane->part.poison || lane->type.width != type.width || lane->type.format != type.format)
    return false;
  memcpy(part->words, lane->part.words, sizeof part->words);
  return true;
}

static Part input_part(const Tape *tape, LaneType type, uint64_t seed, uint64_t sample, uint32_t position) {
  Part part = {0};
  uint64_t draw = hash_mix(hash_mix(hash_mix(seed, sample), position), 1);
  if (sample < 64 && type.format)
    lane_set_float_bits(part.words, type.width, near_exp_limit(type.format, position % 2 ? sample / 8 : sample));
  else if (sample < 64 + EDGES * EDGES && position < 2)
    sample_lane(type, seed, (position ? sample / EDGES : sample) % EDGES, part.words);
  else if (draw % 8 == 0)
    sample_lane(type, seed, draw / 8 % EDGES, part.words);
  else if (sample % 3 == 0)
    sample_lane(type, seed, sample % 2 ? draw >> 32 : draw >> 56, part.words);
  else if (draw % 8 != 1 || !take_constant(tape, type, draw / 8, &part))
    part = moderate_part(type, draw, sample % 3 == 1 ? 3 : 12, false);
  return part;
}

static void set_inputs(Pair *pair, uint64_t seed, uint64_t sample) {
  pair_choose_element(pair, sample);
  for (uint32_t i = 0, position = 0; i < pair->variables.count; i++) {
    Symbols lanes = pair->variables.items[i].lanes;
    for (const Symbol *lane = lanes.lanes; lane < lanes.lanes + lanes.count; lane++)
      *tape_part(&pair->tape, *lane) = input_part(&pair->tape, lane->type, seed, sample, position++);
  }
}

// How many inputs there are, if they are few enough to try them all; else 0.
static uint64_t small_space(const Pair *pair) {
  uint64_t bits = 0;
  for (uint32_t i = 0; i < pair->variables.count; i++) {
    Symbols lanes = pair->variables.items[i].lanes;
    bits += (uint64_t)lanes.count * lanes.lanes[0].type.width;
  }
  return bits <= MOST_ENUMERATED_BITS && !pair->lists.count ? 1ULL << bits : 0;
}

static void set_inputs_to_bits(Pair *pair, uint64_t bits) {
  for (uint32_t i = 0; i < pair->variables.count; i++) {
    Symbols lanes = pair->variables.items[i].lanes;
    for (const Symbol *lane = lanes.lanes; lane < lanes.lanes + lanes.count; bits >>= lane++->type.width)
      *tape_part(&pair->tape, *lane) = (Part){.words = {bits & word_mask(lane->type.width)}};
  }
}

// Judging

static Class class_of(const FloatFormat *format, const Part *part) {
  if (float_is_nan(format, part_bits(part))) return NOT_A_NUMBER;
  return float_is_infinite(format, part_bits(part)) ? INFINITE : FINITE;
}

// A complex number's error is measured against its larger part.
static FloatBits scale_of(const Pair *pair, const FloatFormat *format) {
  FloatBits scale = 0;
  for (uint32_t i = 0; i < pair->before.count; i++) {
    FloatBits size = float_abs(format, part_bits(tape_part(&pair->tape, pair->before.lanes[i])));
    if (float_is_finite(format, size) && size > scale) scale = size;
  }
  return scale;
}

// Whether one side just overflowed, where the other just did not.
static bool straddles_overflow(Pair *pair, uint32_t index, const FloatFormat *format, const Part *finite,
                               const Part *other) {
  bool negative = float_is_negative(format, part_bits(finite));
  if (!other->overflowed || (format->has_infinity && part_bits(other) != float_infinity(format, negative)))
    return false;
  FloatBits largest = float_largest(format, negative);
  return ulps_between(format, part_bits(finite), largest, largest) < LIBRARY_ULPS &&
         is_near_overflow(pair, index, LIBRARY_ULPS);
}

static bool signs_agree(const Pair *pair, const FloatFormat *format, const Part *before, const Part *after) {
  bool both_zero = float_is_zero(format, part_bits(before)) && float_is_zero(format, part_bits(after));
  if (both_zero && (before->open || pair->root->flags & FLAG_NSZ)) return true;
  if (both_zero && after->open) return false;
  bool lone_zero = pair->before.count == 1 && float_is_zero(format, part_bits(before));
  if (!both_zero && !lone_zero && class_of(format, before) != INFINITE) return true;
  return float_is_negative(format, part_bits(before)) == float_is_negative(format, part_bits(after));
}

// Notes how one part differs, and returns whether that is tolerated.
static bool judge_part(Meter *meter, uint32_t index) {
  Pair *pair = meter->pair;
  const FloatFormat *format = pair->root->part_type.format;
  const Part *before = tape_part(&pair->tape, pair->before.lanes[index]);
  const Part *after = tape_part(&pair->tape, pair->after.lanes[index]);
  if (before->poison) return true;
  if (after->poison) return after->overflowed;
  Class was = class_of(format, before), is = class_of(format, after);
  bool left_range = before->overflowed || before->underflowed || after->overflowed || after->underflowed;
  bool lenient = meter->tolerance == ANY_ERROR || (meter->tolerance == SAME_SPECIALS && left_range);
  if (was != is) {
    if (!meter->shown[was][is]) VEC_PUSH(meter->arena, meter->licence->class_changes, case_text(meter));
    meter->shown[was][is] = true;
    return lenient || (was == FINITE && straddles_overflow(pair, index, format, before, after)) ||
           (is == FINITE && straddles_overflow(pair, index, format, after, before));
  }
  double ulps = was == FINITE ? ulps_between(format, part_bits(before), part_bits(after), scale_of(pair, format)) : 0;
  if (ulps > meter->licence->worst_ulps) {
    meter->licence->worst_ulps = ulps;
    meter->licence->worst_case = case_text(meter);
  }
  if (meter->tolerance == WITHIN_BOUND && ulps > LIBRARY_ULPS) return false;
  return lenient || signs_agree(pair, format, before, after);
}

const char *measure_error(Arena *arena, Pair *pair, Tolerance tolerance, uint64_t seed, Licence *licence) {
  Meter meter = {.arena = arena, .pair = pair, .tolerance = tolerance, .licence = licence};
  uint64_t samples = pair->longest_list + (pair->variables.count ? SAMPLES : 0);
  // Only a bound is worth trying every input for.
  uint64_t enumerated = tolerance == WITHIN_BOUND ? small_space(pair) : 0;
  for (uint64_t sample = 0; sample < samples + enumerated; sample++) {
    if (sample < samples)
      set_inputs(pair, seed, sample);
    else
      set_inputs_to_bits(pair, sample - samples);
    if (!tape_run(&pair->tape)) return "it adds undefined behaviour";
    for (uint32_t i = 0; i < pair->before.count; i++)
      if (!judge_part(&meter, i)) return case_text(&meter);
  }
  for (uint32_t i = 0; i < pair->variables.count; i++) {
    Symbols lanes = pair->variables.items[i].lanes;
    for (uint32_t part = 0; part < lanes.count; part++)
      *tape_part(&pair->tape, lanes.lanes[part]) = (Part){.poison = true};
  }
  return tape_run(&pair->tape) ? NULL : "it adds undefined behaviour where an operand is poison";
}
