// Every transfer function against the lane kernels: whatever operands the facts admit, they admit the results too.
#include "number/facts/facts.h"

#include "float_judge.h"

enum { MAX_SAMPLES = 16, MAX_SETS = 400, CLASS_COUNT = 9, EXHAUSTIVE_WIDTH = 3 };

// Facts, with all or some of the values that they admit.
typedef struct {
  Facts facts;
  uint64_t values[MAX_SAMPLES][2];
  unsigned count;
} Set;

static void add_value(Set *set, LaneType type, FloatBits bits) {
  uint64_t *words = set->values[set->count];
  lane_set_float_bits(words, 128, bits);
  Facts one = facts_of_constant(type, words);
  set->facts = set->count++ ? facts_join(type, &set->facts, &one) : one;
}

static void check(const LaneOp *op, const Set *const sets[LANE_MAX_OPERANDS]) {
  const MeaningInfo *info = &meaning_info[op->meaning];
  Facts operands[LANE_MAX_OPERANDS] = {0}, results[LANE_MAX_RESULTS];
  unsigned combinations = 1, count = 0;
  while (count < info->operand_count && count < LANE_MAX_OPERANDS && sets[count]) count++;
  assert_int_equal(count, info->operand_count);
  for (unsigned i = 0; i < count; i++) {
    operands[i] = sets[i]->facts;
    combinations *= sets[i]->count;
  }
  facts_transfer(op, operands, results);
  LaneKernel *kernel = lane_kernel(op);
  for (unsigned n = 0; n < combinations; n++) {
    const uint64_t *in[LANE_MAX_OPERANDS] = {0};
    uint64_t out[LANE_MAX_RESULTS][2] = {{0}};
    for (unsigned i = 0, rest = n; i < count; rest /= sets[i++]->count) in[i] = sets[i]->values[rest % sets[i]->count];
    if (kernel(op, in, (uint64_t *[]){out[0], out[1]}) & (LANE_NO_VALUE | LANE_FLAG_POISON)) continue;
    for (unsigned i = 0; i < info->result_count; i++)
      if (!facts_admit(op->results[i], &results[i], out[i]))
        fail_msg("%s, flags %x, width %u (%s): %llx, %llx give %llx", info->name, op->flags, op->operands[0].width,
                 op->results[i].format ? op->results[i].format->name : "integer",
                 (unsigned long long)(in[0] ? *in[0] : 0), (unsigned long long)(in[1] ? *in[1] : 0),
                 (unsigned long long)*out[i]);
  }
}

// Integers

// Every range, which may wrap and so is signed or unsigned, and every pattern of known bits.
static unsigned all_integer_sets(Set sets[], uint32_t width) {
  unsigned count = 0;
  uint64_t mask = word_mask(width);
  for (uint64_t x = 0; x <= mask; x++) {
    for (uint64_t y = 0; y <= mask; y++) {
      Set range = {0}, pattern = {0};
      for (uint64_t i = 0; i <= y; i++) add_value(&range, lane_integer(width), (x + i) & mask);
      for (uint64_t i = 0; i <= mask; i++)
        if ((i & ~y) == x) add_value(&pattern, lane_integer(width), i);
      sets[count++] = range;
      if (pattern.count > 1) sets[count++] = pattern;
    }
  }
  return count;
}

static Set random_integers(uint32_t width, uint64_t *seed) {
  uint64_t sign = (uint64_t)1 << (width - 1), spread = word_mask((uint32_t)(random_word(seed) % (width + 1)));
  uint64_t any = random_word(seed), scale = random_word(seed) % 2 ? 0 : any % width;
  const uint64_t starts[] = {0, any, any % width, -spread, sign, sign - spread, any & spread, spread};
  uint64_t start = starts[random_word(seed) % 8];
  Set set = {0};
  for (uint64_t left = 1 + random_word(seed) % 3; left; left--)
    add_value(&set, lane_integer(width), (start + ((random_word(seed) & spread) << scale)) & word_mask(width));
  return set;
}

static unsigned variant_count(Meaning meaning) {
  if (meaning == MEANING_CMPI) return INT_PREDICATE_COUNT;
  if (meaning == MEANING_CASTS || meaning == MEANING_CASTU || meaning == MEANING_TRUNCI) return 16;
  return meaning <= MEANING_MUL || meaning == MEANING_SHL ? 4 : 1;
}

static LaneOp integer_op(Meaning meaning, uint32_t width, unsigned variant) {
  LaneType type = lane_integer(width);
  OpFlags flags = (OpFlags)((variant & 1 ? FLAG_NSW | FLAG_NNEG : 0) | (variant & 2 ? FLAG_NUW : 0));
  LaneOp op = {meaning, flags, {type, type, type, type}, {type, type}};
  const uint32_t widths[] = {1, (width + 1) / 2, width < 64 ? width + 1 : 63, 64};
  if (variant_count(meaning) == 16) op.results[0].width = widths[variant / (meaning == MEANING_TRUNCI ? 8 : 4)];
  if (meaning == MEANING_SELECT) op.operands[0].width = 1;
  if (meaning == MEANING_CMPI) op = (LaneOp){meaning, flags_with_mode(0, variant), {type, type}, {lane_integer(1)}};
  return op;
}

static void small_integers_exhaustively(void **state) {
  (void)state;
  Set sets[MAX_SETS];
  for (uint32_t width = 1; width <= EXHAUSTIVE_WIDTH + 1; width++) {
    unsigned count = all_integer_sets(sets, width);
    for (Meaning meaning = MEANING_ADD; meaning < MEANING_SELECT; meaning++) {
      unsigned operands = meaning_info[meaning].operand_count, tuples = 1;
      if (width + operands > EXHAUSTIVE_WIDTH + 2) continue;
      for (unsigned i = 0; i < operands; i++) tuples *= count;
      for (unsigned variant = 0; variant < variant_count(meaning); variant++) {
        LaneOp op = integer_op(meaning, width, variant);
        for (unsigned n = 0; n < tuples; n++)
          check(&op, (const Set *[]){&sets[n % count], &sets[n / count % count], &sets[n / count / count % count],
                                     &sets[n / count / count / count]});
      }
    }
  }
}

static void wide_integers_by_samples(void **state) {
  (void)state;
  static const uint32_t widths[] = {4, 5, 8, 32, 63, 64};
  uint64_t seed = 1;
  for (Meaning meaning = MEANING_ADD; meaning <= MEANING_SELECT; meaning++) {
    for (unsigned n = 0; n < 6000; n++) {
      LaneOp op = integer_op(meaning, widths[n % 6], n / 6 % variant_count(meaning));
      Set sets[LANE_MAX_OPERANDS];
      for (unsigned i = 0; i < meaning_info[meaning].operand_count; i++)
        sets[i] = random_integers(op.operands[i].width, &seed);
      check(&op, (const Set *[]){&sets[0], &sets[1], &sets[2], &sets[3]});
    }
  }
}

static void counters_and_widening(void **state) {
  (void)state;
  uint64_t seed = 2;
  LaneType type = lane_integer(6);
  for (unsigned n = 0; n < 20000; n++) {
    Set lower = random_integers(6, &seed), upper = random_integers(6, &seed), step = random_integers(6, &seed);
    Facts counter = facts_of_counter(type, &lower.facts, &upper.facts, &step.facts, n % 2);
    uint32_t as = n % 2 ? 64 : 6;
    int64_t stride = word_signed(*step.values[0], as), end = word_signed(*upper.values[0], as);
    for (int64_t i = word_signed(*lower.values[0], as); stride > 0 && i < end; i += stride)
      assert_true(facts_admit(type, &counter, &(uint64_t){(uint64_t)i & 63}));
    Facts wide = facts_widen(type, &lower.facts, &upper.facts);
    assert_true(facts_admit(type, &wide, lower.values[0]) && facts_admit(type, &wide, upper.values[0]));
  }
}

// Floats

// One set for each class, holding its ends and a value between.
static unsigned class_sets(Set sets[], const FloatFormat *format) {
  Set by_class[CLASS_COUNT] = {0};
  LaneType type = lane_float(format);
  for (unsigned sign = 0; sign <= format->has_sign; sign++) {
    FloatBits normal = float_least_normal(format, sign), least = float_least(format, sign);
    const FloatBits values[] = {float_zero(format, sign),
                                least,
                                format->stores_leading_bit || normal == least ? least : normal - 1,
                                normal,
                                float_one(format, sign),
                                float_largest(format, sign),
                                float_infinity(format, sign),
                                float_nan(format)};
    for (unsigned i = 0; i < sizeof values / sizeof *values; i++) {
      Set one = {0};
      add_value(&one, type, values[i]);
      add_value(&by_class[__builtin_ctz(one.facts.classes)], type, values[i]);
    }
  }
  unsigned count = 0;
  for (unsigned i = 0; i < CLASS_COUNT; i++)
    if (by_class[i].count) sets[count++] = by_class[i];
  return count;
}

static Set random_operand(LaneType type, uint64_t *seed) {
  if (!type.format) return random_integers(type.width, seed);
  Set set = {0};
  for (uint64_t left = 1 + random_word(seed) % 2; left; left--) add_value(&set, type, random_float(type.format, seed));
  return set;
}

static LaneOp float_op(Meaning meaning, const FloatFormat *format, uint64_t *seed) {
  LaneType type = lane_float(format), integer = lane_integer(1 + (uint32_t)(random_word(seed) % 64));
  uint64_t pick = random_word(seed);
  OpFlags flags = (OpFlags)(pick % 2 ? 0 : pick >> 8 & (FLAG_NNAN | FLAG_NINF | FLAG_NSZ));
  LaneOp op = {meaning, flags, {type, type, type}, {type, type}};
  if (meaning <= MEANING_DIVF || meaning == MEANING_FMA || meaning == MEANING_CONVERTF)
    op.flags = flags_with_mode(flags, (unsigned)(pick >> 20) % (ROUNDING_COUNT + 1));
  if (meaning == MEANING_CMPF) op.flags = flags_with_mode(flags, (unsigned)(pick >> 20) % FLOAT_PREDICATE_COUNT);
  if (meaning_has(meaning, TEST)) op.results[0] = lane_integer(1);
  if (meaning == MEANING_CONVERTF) op.results[0] = lane_float(&float_formats[(pick >> 40) % FLOAT_FORMAT_COUNT]);
  if (meaning == MEANING_SITOFP || meaning == MEANING_UITOFP) op.operands[0] = integer;
  if (meaning == MEANING_FPTOSI || meaning == MEANING_FPTOUI) op.results[0] = integer;
  if (meaning_has(meaning, TAKES_EXPONENT)) op.operands[1] = lane_integer(4);
  if (meaning == MEANING_FREXP) op.results[1] = lane_integer(32);
  return op;
}

static void check_every_class(const LaneOp *op) {
  Set sets[CLASS_COUNT];
  unsigned count = class_sets(sets, op->operands[0].format), tuples = 1;
  for (unsigned i = 0; i < meaning_info[op->meaning].operand_count; i++) tuples *= count;
  for (unsigned n = 0; n < tuples; n++)
    check(op, (const Set *[]){&sets[n % count], &sets[n / count % count], &sets[n / count / count], NULL});
}

static void floats_in_every_format(void **state) {
  (void)state;
  uint64_t seed = 3;
  for (Meaning meaning = MEANING_ADDF; meaning < MEANING_COUNT; meaning++) {
    unsigned rounds = meaning > MEANING_FPTOUI || meaning_info[meaning].operand_count > 2 ? 1 : 12;
    for (unsigned n = 0; n < rounds * FLOAT_FORMAT_COUNT; n++) {
      const FloatFormat *format = &float_formats[n % FLOAT_FORMAT_COUNT];
      LaneOp op = float_op(meaning, format, &seed);
      if (op.operands[0].format && op.operands[1].format && (rounds > 1 || format->width <= 16)) check_every_class(&op);
      for (unsigned i = 0; i < 30; i++) {
        op = float_op(meaning, format, &seed);
        Set sets[3];
        for (unsigned k = 0; k < 3; k++) sets[k] = random_operand(op.operands[k], &seed);
        check(&op, (const Set *[]){&sets[0], &sets[1], &sets[2], NULL});
      }
    }
  }
}

// Knowing nothing would pass the tests above.
static void facts_are_sharp(void **state) {
  (void)state;
  LaneType byte = lane_integer(8), half = lane_float(&float_formats[FLOAT_F16]);
  Facts in[] = {facts_of_range(byte, 1, 5), facts_of_range(byte, 4, 4)}, product, as_float;
  facts_transfer(&(LaneOp){MEANING_MUL, 0, {byte, byte}, {byte}}, in, &product);
  assert_true(facts_equal(&product, &(Facts){0xE3, 0, 4, 20, 4, 20, 0}));
  facts_transfer(&(LaneOp){MEANING_SITOFP, 0, {byte}, {half}}, &product, &as_float);
  assert_int_equal(as_float.classes, MAY_BE_POSITIVE_NORMAL);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(small_integers_exhaustively),
                                     cmocka_unit_test(wide_integers_by_samples),
                                     cmocka_unit_test(counters_and_widening), cmocka_unit_test(floats_in_every_format),
                                     cmocka_unit_test(facts_are_sharp)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
