// Every lane is an MPFR number, integers and truth values too. The numbers live in the tape's arena, and the host's
// MPFR settings are put back before anything returns.
#include "check/licence/reals.h"
#include "number/float/mpfr.h"

enum {
  PRECISION = 1024,
  NOISE_BITS = 800,     // below the largest value of a run: what cancellation may leave of the working precision
  AGREEING_BITS = 400,  // of a result
  MOST_EXPONENT = 1200, // a run that computes more is void: the next step could take very long
  MOST_ARITHMETIC_EXPONENT = 1 << 15, // but plain arithmetic may follow the constants of the widest formats
  WORKING_EXPONENT = 1 << 24,
  SAMPLES = 60,
  LEAST_DEFINED = 6,
};

static int (*const unary[MEANING_COUNT])(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t) = {
    [MEANING_NEGF] = mpfr_neg,     [MEANING_ABSF] = mpfr_abs,    [MEANING_SQRT] = mpfr_sqrt,
    [MEANING_CONVERTF] = mpfr_set, [MEANING_SITOFP] = mpfr_set,  [MEANING_EITHER] = mpfr_set,
    [MEANING_SIN] = mpfr_sin,      [MEANING_COS] = mpfr_cos,     [MEANING_TAN] = mpfr_tan,
    [MEANING_ASIN] = mpfr_asin,    [MEANING_ACOS] = mpfr_acos,   [MEANING_ATAN] = mpfr_atan,
    [MEANING_SINH] = mpfr_sinh,    [MEANING_COSH] = mpfr_cosh,   [MEANING_TANH] = mpfr_tanh,
    [MEANING_ASINH] = mpfr_asinh,  [MEANING_ACOSH] = mpfr_acosh, [MEANING_ATANH] = mpfr_atanh,
    [MEANING_EXP] = mpfr_exp,      [MEANING_EXP2] = mpfr_exp2,   [MEANING_EXP10] = mpfr_exp10,
    [MEANING_EXPM1] = mpfr_expm1,  [MEANING_LOG] = mpfr_log,     [MEANING_LOG2] = mpfr_log2,
    [MEANING_LOG10] = mpfr_log10,  [MEANING_LOG1P] = mpfr_log1p, [MEANING_ERF] = mpfr_erf,
    [MEANING_ERFC] = mpfr_erfc,    [MEANING_CBRT] = mpfr_cbrt,   [MEANING_RSQRT] = mpfr_rec_sqrt,
};

static int (*const binary[MEANING_COUNT])(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t) = {
    [MEANING_ADDF] = mpfr_add,     [MEANING_SUBF] = mpfr_sub,        [MEANING_MULF] = mpfr_mul,
    [MEANING_DIVF] = mpfr_div,     [MEANING_DIVF_STRICT] = mpfr_div, [MEANING_COPYSIGN] = mpfr_copysign,
    [MEANING_MAXIMUMF] = mpfr_max, [MEANING_MINIMUMF] = mpfr_min,    [MEANING_POWF] = mpfr_pow,
    [MEANING_FPOWI] = mpfr_pow,    [MEANING_POWN] = mpfr_pow,        [MEANING_ATAN2] = mpfr_atan2,
    [MEANING_HYPOT] = mpfr_hypot,
};

typedef struct {
  Pair *pair;
  mpfr_ptr lanes, gap, allowed, unmoved, step; // the middle three have one number for each part
  mpfr_exp_t largest;                          // exponent in the last run
  mpfr_exp_t host_min_exponent, host_max_exponent;
  mpfr_flags_t host_flags;
  uint64_t specials_seed; // unless 0, a constant that is NaN or infinite stands for a number drawn with it
} Reals;

static mpfr_ptr new_numbers(Arena *arena, uint32_t count) {
  mpfr_ptr numbers = arena_zeroed(arena, count * sizeof(mpfr_t));
  for (uint32_t i = 0; i < count; i++)
    (mpfr_custom_init_set)(numbers + i, MPFR_NAN_KIND, 0, PRECISION,
                           arena_alloc(arena, (mpfr_custom_get_size)(PRECISION)));
  return numbers;
}

static Reals begin(Pair *pair) {
  Arena *arena = pair->tape.arena;
  Reals reals = {.pair = pair,
                 .lanes = new_numbers(arena, pair->tape.lanes.count),
                 .gap = new_numbers(arena, MOST_PARTS),
                 .allowed = new_numbers(arena, MOST_PARTS),
                 .unmoved = new_numbers(arena, MOST_PARTS),
                 .step = new_numbers(arena, 1),
                 .host_min_exponent = mpfr_get_emin(),
                 .host_max_exponent = mpfr_get_emax(),
                 .host_flags = mpfr_flags_save()};
  mpfr_set_emin(-WORKING_EXPONENT);
  mpfr_set_emax(WORKING_EXPONENT);
  return reals;
}

static void end(const Reals *reals) {
  mpfr_set_emin(reals->host_min_exponent);
  mpfr_set_emax(reals->host_max_exponent);
  mpfr_flags_restore(reals->host_flags, MPFR_FLAGS_ALL);
}

static bool is_special_constant(const TapeLane *lane) {
  return lane->written && lane->type.format && !float_is_finite(lane->type.format, part_bits(&lane->part));
}

static void load_lane(const Reals *reals, uint32_t id) {
  const TapeLane *lane = &reals->pair->tape.lanes.items[id];
  const FloatFormat *format = lane->type.format ? lane->type.format : &float_formats[FLOAT_F128];
  FloatBits bits = part_bits(&lane->part);
  if (!lane->type.format)
    bits = float_from_integer(format, lane->part.words, lane->type.width, true, ROUND_NEAREST_EVEN, &(unsigned){0});
  if (reals->specials_seed && is_special_constant(lane)) {
    uint64_t kind = float_is_nan(format, bits) ? 0 : 1 + float_is_negative(format, bits);
    Part number = moderate_part(lane->type, reals->specials_seed + kind, 2, false);
    bits = part_bits(&number);
  }
  float_to_mpfr(reals->lanes + id, format, bits);
  if (lane->part.poison) mpfr_set_nan(reals->lanes + id);
}

static bool compares(FloatPredicate predicate, mpfr_srcptr a, mpfr_srcptr b) {
  if (mpfr_unordered_p(a, b)) return predicate >= CMPF_UEQ;
  int order = mpfr_cmp(a, b);
  bool answers[] = {false, order == 0, order > 0, order >= 0, order < 0, order <= 0, order != 0, true};
  if (predicate <= CMPF_ORD) return answers[predicate];
  return predicate < CMPF_UNO ? answers[predicate - CMPF_ORD] : predicate == CMPF_TRUE;
}

// 0 or 1 for a step that gives a truth value; -1 for any other.
static int truth_of(const LaneOp *op, mpfr_srcptr a, mpfr_srcptr b) {
  if (op->results[0].width != 1) return -1;
  bool first = !mpfr_zero_p(a), second = !mpfr_zero_p(b);
  switch (op->meaning) {
  case MEANING_CMPF: return compares((FloatPredicate)flags_mode(op->flags), a, b);
  case MEANING_ISNAN: return mpfr_nan_p(a) != 0;
  case MEANING_ISINF: return mpfr_inf_p(a) != 0;
  case MEANING_ISFINITE: return mpfr_number_p(a) != 0;
  case MEANING_AND: return first && second;
  case MEANING_OR: return first || second;
  case MEANING_XOR: return first != second;
  case MEANING_NOT: return !first;
  default: return -1;
  }
}

// Returns false if the step has no meaning over the reals.
static bool run_step(const Reals *reals, const TapeStep *step) {
  mpfr_ptr result = reals->lanes + step->out[0];
  mpfr_srcptr a = reals->lanes + step->in[0], b = reals->lanes + step->in[1], c = reals->lanes + step->in[2];
  Meaning meaning = step->op.meaning;
  int truth = truth_of(&step->op, a, b);
  if (truth >= 0)
    (mpfr_set_si)(result, -truth, MPFR_RNDN);
  else if (unary[meaning])
    unary[meaning](result, a, MPFR_RNDN);
  else if (binary[meaning])
    binary[meaning](result, a, b, MPFR_RNDN);
  else if (meaning == MEANING_FMA)
    mpfr_fma(result, a, b, c, MPFR_RNDN);
  else if (meaning == MEANING_SINCOS)
    mpfr_sin_cos(result, reals->lanes + step->out[1], a, MPFR_RNDN);
  else if (meaning == MEANING_SELECT)
    (mpfr_set)(result, mpfr_zero_p(a) ? c : b, MPFR_RNDN);
  else
    return false;
  return true;
}

static mpfr_exp_t exponent_of(mpfr_srcptr number) { return mpfr_regular_p(number) ? mpfr_get_exp(number) : 0; }

static bool are_numbers(const Reals *reals, Symbols parts) {
  for (uint32_t i = 0; i < parts.count; i++)
    if (!mpfr_number_p(reals->lanes + parts.lanes[i].id)) return false;
  return true;
}

static mpfr_exp_t most_exponent(Meaning meaning) {
  bool is_arithmetic = meaning == MEANING_ADDF || meaning == MEANING_SUBF || meaning == MEANING_MULF ||
                       meaning == MEANING_DIVF || meaning == MEANING_FMA;
  return is_arithmetic ? MOST_ARITHMETIC_EXPONENT : MOST_EXPONENT;
}

// Returns whether both sides are defined.
static bool run(Reals *reals) {
  const Tape *tape = &reals->pair->tape;
  mpfr_clear_flags();
  reals->largest = -WORKING_EXPONENT;
  for (uint32_t i = 0; i < tape->steps.count; i++) {
    if (!run_step(reals, &tape->steps.items[i])) return false;
    mpfr_exp_t exponent = exponent_of(reals->lanes + tape->steps.items[i].out[0]);
    if (exponent > most_exponent(tape->steps.items[i].op.meaning) || mpfr_overflow_p() || mpfr_underflow_p())
      return false;
    if (exponent > reals->largest) reals->largest = exponent;
  }
  return are_numbers(reals, reals->pair->before) && are_numbers(reals, reals->pair->after);
}

static bool load_and_run(Reals *reals) {
  for (uint32_t id = 0; id < reals->pair->tape.lanes.count; id++)
    if (!reals->pair->tape.lanes.items[id].computed) load_lane(reals, id);
  return run(reals);
}

static int32_t ulp_exponent(const FloatFormat *format, FloatBits value) {
  int32_t exponent = float_exponent(format, value);
  return (exponent > format->min_exponent ? exponent : format->min_exponent) - format->precision + 1;
}

// Adds to what is allowed how far AFTER moves when one constant does, by what its roundings could have cost.
static void allow_for_rounding(Reals *reals, uint32_t id) {
  const Pair *pair = reals->pair;
  const TapeLane *lane = &pair->tape.lanes.items[id];
  if (!mpfr_number_p(reals->lanes + id) || is_special_constant(lane)) return;
  unsigned long roundings = pair->before_constants > 1 ? pair->before_constants - 1 + pair->inversions : 1;
  // The last costs half an ULP. An earlier one was as large a share of its own value, which can be a whole ULP here.
  unsigned long halves = 2 * roundings - 1;
  // A slope taken over a tiny step, since a function may be undefined half an ULP away.
  enum { STEP_BITS = 100 };
  mpfr_set_ui_2exp(reals->step, halves, ulp_exponent(lane->type.format, part_bits(&lane->part)) - 1, MPFR_RNDN);
  bool defined = false;
  mpfr_exp_t scale = 0;
  for (; !defined && scale <= STEP_BITS; scale += STEP_BITS) {
    mpfr_div_2si(reals->step, reals->step, scale, MPFR_RNDN);
    mpfr_add(reals->lanes + id, reals->lanes + id, reals->step, MPFR_RNDN);
    defined = run(reals);
    load_lane(reals, id);
  }
  for (uint32_t i = 0; defined && i < pair->after.count; i++) {
    mpfr_sub(reals->step, reals->lanes + pair->after.lanes[i].id, reals->unmoved + i, MPFR_RNDN);
    (mpfr_abs)(reals->step, reals->step, MPFR_RNDN);
    mpfr_mul_2si(reals->step, reals->step, scale - STEP_BITS, MPFR_RNDN);
    mpfr_add(reals->allowed + i, reals->allowed + i, reals->step, MPFR_RNDN);
  }
}

static bool gaps_are_allowed(const Reals *reals) {
  for (uint32_t i = 0; i < reals->pair->after.count; i++)
    if (mpfr_cmpabs(reals->gap + i, reals->allowed + i) > 0) return false;
  return true;
}

static bool sides_agree(Reals *reals) {
  const Pair *pair = reals->pair;
  for (uint32_t i = 0; i < pair->after.count; i++) {
    mpfr_srcptr before = reals->lanes + pair->before.lanes[i].id, after = reals->lanes + pair->after.lanes[i].id;
    mpfr_exp_t noise = reals->largest - NOISE_BITS, last_digit = exponent_of(before) - AGREEING_BITS;
    (mpfr_set)(reals->unmoved + i, after, MPFR_RNDN);
    mpfr_sub(reals->gap + i, before, after, MPFR_RNDN);
    mpfr_set_ui_2exp(reals->allowed + i, 1, noise > last_digit ? noise : last_digit, MPFR_RNDN);
  }
  for (uint32_t id = 0; id < pair->tape.lanes.count && !gaps_are_allowed(reals); id++)
    if (pair->tape.lanes.items[id].rounded) allow_for_rounding(reals, id);
  return gaps_are_allowed(reals);
}

typedef enum { DISAGREE, AGREE, UNDEFINED } Agreement;

static Agreement compare_on_samples(Pair *pair, uint64_t seed, bool specials_vary) {
  static const uint32_t spreads[] = {2, 1, 6, 24, 120};
  Reals reals = begin(pair);
  uint64_t defined = 0, samples = SAMPLES + 3 * (pair->longest_list - 1);
  bool agreed = true;
  for (uint64_t sample = 0; agreed && sample < samples; sample++) {
    pair_choose_element(pair, sample / 3);
    if (specials_vary) reals.specials_seed = hash_mix(seed, sample) | 1;
    for (uint32_t i = 0; i < pair->variables.count; i++) {
      Symbols lanes = pair->variables.items[i].lanes;
      for (const Symbol *lane = lanes.lanes; lane < lanes.lanes + lanes.count; lane++)
        *tape_part(&pair->tape, *lane) = moderate_part(lane->type, hash_mix(hash_mix(seed, sample), lane->id),
                                                       spreads[sample % COUNT_OF(spreads)], sample % 3 == 0);
    }
    if (!load_and_run(&reals)) continue;
    defined++;
    agreed = sides_agree(&reals);
  }
  end(&reals);
  return !agreed ? DISAGREE : defined >= LEAST_DEFINED ? AGREE : UNDEFINED;
}

bool agree_over_reals(Pair *pair, uint64_t seed) {
  Agreement agreement = compare_on_samples(pair, seed, false);
  return (agreement == UNDEFINED ? compare_on_samples(pair, seed, true) : agreement) == AGREE;
}

bool is_near_overflow(Pair *pair, uint32_t part, double ulps) {
  Reals reals = begin(pair);
  Symbol lane = pair->before.lanes[part];
  const FloatFormat *format = lane.type.format;
  bool near = load_and_run(&reals);
  float_to_mpfr(reals.step, format, float_largest(format, mpfr_signbit(reals.lanes + lane.id)));
  mpfr_sub(reals.step, reals.step, reals.lanes + lane.id, MPFR_RNDN);
  (mpfr_abs)(reals.step, reals.step, MPFR_RNDN);
  mpfr_div_2si(reals.step, reals.step, ulp_exponent(format, format->largest), MPFR_RNDN);
  near = near && mpfr_cmp_d(reals.step, ulps) <= 0;
  end(&reals);
  return near;
}

double ulps_between(const FloatFormat *format, FloatBits a, FloatBits b, FloatBits scale) {
  const FloatFormat *wide = &float_formats[FLOAT_F128];
  unsigned status = 0;
  FloatBits gap = float_sub(wide, float_convert(format, wide, a, ROUND_NEAREST_EVEN, &status),
                            float_convert(format, wide, b, ROUND_NEAREST_EVEN, &status), ROUND_TOWARD_ZERO, &status);
  gap = float_ldexp(wide, float_abs(wide, gap), -ulp_exponent(format, scale), ROUND_TOWARD_ZERO, &status);
  // The largest double stands for any more, so that a report always has a number.
  const FloatFormat *narrow = &float_formats[FLOAT_F64];
  return float_to_double(narrow, float_convert(wide, narrow, gap, ROUND_TOWARD_ZERO, &status));
}
