// The solver's encoding of each meaning agrees with the lane kernels, on seeded values that are hard to round. Most
// cases evaluate the terms. Some go to each installed solver, with operands that it must search for.
// PLEAT_SMT_ROUNDS multiplies the number of cases.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "check/smt/float_bits.h"
#include "check/smt/known_answers.h"
#include "check/smt/lane.h"
#include "check/smt/solver.h"
#include "smt_value.h"
#include <stdio.h>
#include <stdlib.h>

enum { EVALUATED_CASES = 60, SOLVED_CASES = 2, OPS_FOR_EACH_SOLVED = 80, LANE_WORDS = 3 };

typedef struct {
  const char *command; // of the solver; NULL to evaluate
  Solver *solver;
  Arena arena;
  uint64_t random;
  unsigned long rounds;
} Bench;

typedef struct {
  uint64_t in[LANE_MAX_OPERANDS][LANE_WORDS], out[LANE_MAX_RESULTS][LANE_WORDS];
  LaneStatus status;
} Case;

// Drawing

static uint64_t draw(Bench *bench) { return bench->random = hash_mix(bench->random, 0x5DEECE66D); }
static int32_t draw_near(Bench *bench, int32_t middle, uint32_t reach) {
  return middle + (int32_t)(draw(bench) % (2 * reach + 1)) - (int32_t)reach;
}

// Random bits, then a run of equal ones, and then perhaps another bit: a tie, or just to one side of it.
static void draw_bits(Bench *bench, uint32_t width, uint32_t tie, uint64_t *words) {
  uint32_t cut = draw(bench) % 2 && tie < width ? tie : (uint32_t)(draw(bench) % (width + 1));
  uint64_t style = draw(bench), stray = draw(bench) % (2 * cut + 1);
  memset(words, 0, LANE_WORDS * sizeof *words);
  for (uint32_t i = 0; i < width; i++) {
    uint64_t bit = i < cut ? style ^ (i == stray) : style >> 1 & 3 ? draw(bench) : style >> 3;
    words[i / 64] |= (bit & 1) << i % 64;
  }
}

static int32_t draw_exponent(Bench *bench, const FloatFormat *format, LaneType to) {
  const FloatFormat *edges = to.format ? to.format : format;
  int32_t middles[] = {0,
                       0,
                       0,
                       edges->min_exponent,
                       edges->max_exponent,
                       edges->min_exponent / 2,
                       edges->max_exponent / 2,
                       to.format ? edges->min_exponent - edges->precision : (int32_t)to.width - 1};
  return draw_near(bench, middles[draw(bench) % COUNT_OF(middles)], draw(bench) % 2 ? 1 : edges->precision + 2U);
}

static FloatBits draw_float(Bench *bench, const FloatFormat *format, LaneType to) {
  FloatBits sign = draw(bench) & 1 ? format->sign_bit : 0, all = ~(FloatBits)0 >> (128 - format->width);
  FloatBits noise = ((FloatBits)draw(bench) << 64 | draw(bench)) & all;
  FloatBits specials[] = {0,
                          1,
                          float_one(format, false),
                          format->largest,
                          float_infinity(format, false),
                          all,
                          noise,
                          noise >> (format->exponent_bits + 1),
                          noise | float_infinity(format, false)};
  if (draw(bench) % 4 == 0) return specials[draw(bench) % COUNT_OF(specials)] ^ sign;
  uint64_t words[LANE_WORDS];
  draw_bits(bench, format->precision - 1U, format->precision - 1U - (to.format ? to.format->precision : 0), words);
  int32_t field = draw_exponent(bench, format, to) + format->bias, top = format->max_exponent + format->bias;
  field = field < 0 ? 0 : field > top ? top : field;
  FloatBits leading = (FloatBits)(format->stores_leading_bit && field) << (format->precision - 1);
  return sign | (FloatBits)field << format->fraction_bits | leading | lane_float_bits(words, 128);
}

static void draw_integer(Bench *bench, uint32_t width, LaneType to, uint64_t *words) {
  uint32_t length = 1 + (uint32_t)(draw(bench) % width);
  switch (draw(bench) % 8) {
  case 0: integer_set_signed_min(words, width); break;
  case 1: integer_set_signed_max(words, width); break;
  case 2: integer_set_int64(words, width, draw_near(bench, 0, 2)); break;
  case 3: integer_set_uint64(words, width, draw(bench) % (width + 1)); break;
  default:
    draw_bits(bench, length, length - 1 - (to.format ? to.format->precision : 0), words);
    words[(length - 1) / 64] |= (uint64_t)1 << (length - 1) % 64;
    if (draw(bench) % 3 == 0) integer_negate(words, width);
  }
}

static void run_kernel(const LaneOp *op, Case *one) {
  const uint64_t *in[] = {one->in[0], one->in[1], one->in[2], one->in[3]};
  one->status = lane_eval(op, in, (uint64_t *const[]){one->out[0], one->out[1]});
}

static Case draw_case(Bench *bench, const LaneOp *op) {
  Case one = {0};
  unsigned count = meaning_info[op->meaning].operand_count, ignored = 0;
  for (unsigned i = 0; i < count; i++) {
    LaneType type = op->operands[i];
    if (type.format)
      lane_set_float_bits(one.in[i], type.width, draw_float(bench, type.format, op->results[0]));
    else
      draw_integer(bench, type.width, op->results[0], one.in[i]);
  }
  // The last operand may all but cancel the rest.
  LaneType type = op->operands[0];
  if (type.format && count > 1 && op->operands[count - 1].format == type.format && draw(bench) % 4 == 0) {
    FloatBits rest = lane_float_bits(one.in[0], type.width);
    if (count > 2)
      rest = float_mul(type.format, rest, lane_float_bits(one.in[1], type.width), ROUND_TOWARD_ZERO, &ignored);
    lane_set_float_bits(one.in[count - 1], type.width,
                        rest ^ draw(bench) % 4 ^ (draw(bench) % 4 ? type.format->sign_bit : 0));
  }
  run_kernel(op, &one);
  return one;
}

static void fail_on(const LaneOp *op, const Case *one, const char *what) {
  char text[500];
  int size = 0;
  for (unsigned i = 0; i < meaning_info[op->meaning].operand_count; i++)
    size += snprintf(text + size, sizeof text - (size_t)size, " %lx_%lx_%016lx", one->in[i][2], one->in[i][1],
                     one->in[i][0]);
  const FloatFormat *from = op->operands[0].format, *to = op->results[0].format;
  fail_msg("%s from %s (%u bits) to %s (%u bits), flags %#x, on%s: %s", meaning_info[op->meaning].name,
           from ? from->name : "integer", op->operands[0].width, to ? to->name : "integer", op->results[0].width,
           op->flags, text, what);
}

// Comparing

typedef struct {
  SmtLane out[LANE_MAX_RESULTS];
  Smt undefined;
} Encoded;

static Encoded encode(Terms *terms, const LaneOp *op, const Smt *in) {
  SmtLane operands[LANE_MAX_OPERANDS];
  for (unsigned i = 0; i < LANE_MAX_OPERANDS; i++) operands[i] = (SmtLane){terms->no, in[i]};
  Encoded encoded;
  encoded.undefined = smt_lane(&(Encoder){.terms = terms}, op, operands, encoded.out);
  return encoded;
}

// Whether the encoding gives what the kernel does, which is passed as terms. A NaN that is computed may be any.
static Smt agrees(Terms *terms, const LaneOp *op, Encoded encoded, Smt undefined, Smt poison, const Smt *out) {
  Smt same = terms->yes;
  for (unsigned i = 0; i < meaning_info[op->meaning].result_count && i < LANE_MAX_RESULTS; i++) {
    const FloatFormat *format = meaning_makes_nans(op->meaning) ? op->results[i].format : NULL;
    Smt bits = encoded.out[i].bits, value = smt_decode(terms, out[i], format);
    Smt equal = smt_equal(terms, format ? smt_with_one_nan(terms, bits, format) : bits, value);
    equal = smt_and(terms, equal, smt_equal(terms, smt_decode(terms, bits, format), value));
    same = smt_and(terms, same,
                   smt_and(terms, smt_equal(terms, encoded.out[i].poison, poison), smt_or(terms, poison, equal)));
  }
  return smt_and(terms, smt_equal(terms, encoded.undefined, undefined), smt_or(terms, undefined, same));
}

static uint64_t is_undefined(const Case *one) { return (one->status & (LANE_UB | LANE_FOLDABLE_UB)) != 0; }
static uint64_t is_poison(const Case *one) { return (one->status & (LANE_POISON | LANE_FLAG_POISON)) != 0; }

// The variables that the encoding made for itself, between these ids: first its choices of two ways, and then its NaNs.
static uint32_t set_choices(Bench *bench, Evaluator *evaluator, const Smt *variables, uint32_t count, uint32_t ways) {
  uint32_t choices = 0;
  for (uint32_t i = 0; i < count; i++) {
    uint64_t words[LANE_WORDS] = {ways >> choices & 1};
    if (variables[i]->sort.width == 1)
      choices++;
    else
      draw_bits(bench, variables[i]->sort.width, 0, words);
    evaluator_set(evaluator, variables[i], words);
  }
  return 1U << choices;
}

// Every way of choosing gives the kernel's result; or some way does, where the kernel says that there is a choice.
static void evaluate(Bench *bench, const LaneOp *op) {
  const MeaningInfo *info = &meaning_info[op->meaning];
  Terms terms;
  smt_begin(&terms, &bench->arena);
  Smt in[LANE_MAX_OPERANDS] = {0}, out[LANE_MAX_RESULTS] = {0};
  for (unsigned i = 0; i < info->operand_count; i++) in[i] = smt_variable(&terms, op->operands[i].width);
  for (unsigned i = 0; i < info->result_count; i++) out[i] = smt_variable(&terms, op->results[i].width);
  // A power is interpreted only with a constant exponent.
  bool is_power = op->meaning == MEANING_POWI || op->meaning == MEANING_FPOWI;
  if (is_power) in[1] = smt_number(&terms, op->operands[1].width, draw_near(bench, 1, 5));
  Smt undefined = smt_variable(&terms, 1), poison = smt_variable(&terms, 1);
  Smt right = agrees(&terms, op, encode(&terms, op, in), undefined, poison, out);
  smt_shape(&(SmtQuery){.terms = &terms, .goal = right});
  VEC(Smt) own = {0};
  for (uint32_t i = 0; i < terms.walked.count; i++) {
    Smt term = terms.walked.items[i];
    if (term->id > poison->id && !term->pattern && !term->words) VEC_PUSH(&bench->arena, own, term);
  }
  Evaluator *evaluator = evaluator_new(&terms);
  for (unsigned long n = 0; n < EVALUATED_CASES * bench->rounds; n++) {
    Case one = draw_case(bench, op);
    if (is_power) {
      integer_resize(one.in[1], op->operands[1].width, in[1]->words, op->operands[1].width, false);
      run_kernel(op, &one);
    }
    for (unsigned i = 0; i < info->operand_count; i++) evaluator_set(evaluator, in[i], one.in[i]);
    for (unsigned i = 0; i < info->result_count; i++) evaluator_set(evaluator, out[i], one.out[i]);
    evaluator_set(evaluator, undefined, (uint64_t[]){is_undefined(&one)});
    evaluator_set(evaluator, poison, (uint64_t[]){is_poison(&one)});
    uint32_t ways = 1, right_ways = 0;
    for (uint32_t way = 0; way < ways; way++) {
      ways = set_choices(bench, evaluator, own.items, own.count, way);
      uint64_t is_right = 0;
      if (!evaluator_get(evaluator, right, &is_right)) fail_on(op, &one, "it is uninterpreted");
      right_ways += (uint32_t)is_right;
    }
    if (one.status & LANE_CHOICE ? !right_ways : right_ways != ways) fail_on(op, &one, "the terms differ");
  }
  evaluator_free(evaluator);
}

// The kernel's result is possible, and no other is unless there is a choice.
static void solve(Bench *bench, const LaneOp *op) {
  const MeaningInfo *info = &meaning_info[op->meaning];
  if (op->meaning == MEANING_POWI || op->meaning == MEANING_FPOWI) return;
  Terms terms;
  smt_begin(&terms, &bench->arena);
  for (unsigned n = 0; n < SOLVED_CASES; n++) {
    Case one = draw_case(bench, op);
    Smt in[LANE_MAX_OPERANDS] = {0}, out[LANE_MAX_RESULTS] = {0};
    for (unsigned i = 0; i < info->operand_count; i++)
      in[i] = smt_disguise(&terms, smt_constant(&terms, op->operands[i].width, one.in[i]));
    for (unsigned i = 0; i < info->result_count; i++) out[i] = smt_constant(&terms, op->results[i].width, one.out[i]);
    Smt right = agrees(&terms, op, encode(&terms, op, in), is_undefined(&one) ? terms.yes : terms.no,
                       is_poison(&one) ? terms.yes : terms.no, out);
    bool seeks_right = n % 2 || one.status & LANE_CHOICE;
    atomic_bool cancelled = false;
    SolverReply reply =
        solver_decide(bench->solver, &terms, seeks_right ? right : smt_not(&terms, right), NULL, 0, 120, &cancelled);
    if (reply.outcome != (seeks_right ? SOLVER_SAT : SOLVER_UNSAT))
      fail_on(op, &one, reply.why ? reply.why : "the solver differs");
  }
}

static bool is_wide_float(LaneType type) { return type.format && type.width > 32; }

// Wide floats take a solver seconds, and are left to longer runs.
static void compare(Bench *bench, LaneOp op) {
  bool is_slow = is_wide_float(op.operands[0]) || is_wide_float(op.results[0]);
  if (!bench->solver)
    evaluate(bench, &op);
  else if (draw(bench) % OPS_FOR_EACH_SOLVED < bench->rounds - is_slow)
    solve(bench, &op);
  arena_reset(&bench->arena);
}

// The ops

static LaneOp op_on(Meaning meaning, unsigned flags, LaneType from, LaneType to) {
  return (LaneOp){meaning, (OpFlags)flags, {from, from, from, from}, {to, to}};
}

static OpFlags draw_flags(Bench *bench, Meaning meaning) {
  static const OpFlags flags[] = {0, 0, 0, FLAG_NNAN | FLAG_NNEG, FLAG_NINF, FLAG_NSZ};
  bool rounds = meaning <= MEANING_DIVF || meaning == MEANING_FMA || meaning == MEANING_CONVERTF ||
                meaning == MEANING_SCALING_TRUNCF;
  OpFlags drawn = flags[draw(bench) % COUNT_OF(flags)];
  return flags_with_mode(drawn, rounds ? (unsigned)(draw(bench) % (ROUNDING_COUNT + 1)) : 0);
}

static void compare_integers(Bench *bench, LaneType type) {
  static const OpFlags flags[] = {0, FLAG_NSW | FLAG_EXACT, FLAG_NUW | FLAG_NNEG};
  for (Meaning meaning = MEANING_ADD; meaning <= MEANING_SELECT; meaning++)
    for (unsigned f = 0; f < COUNT_OF(flags) && meaning != MEANING_CMPI; f++) {
      LaneOp op = op_on(meaning, flags[f], type, type);
      if (meaning == MEANING_SELECT) op.operands[0] = lane_integer(1);
      if (meaning == MEANING_CASTS || meaning == MEANING_CASTU) op.results[0] = lane_integer(32);
      if (meaning == MEANING_TRUNCI) op.operands[0] = lane_integer(type.width + 2);
      compare(bench, op);
    }
  for (unsigned predicate = 0; predicate < INT_PREDICATE_COUNT; predicate++)
    compare(bench, op_on(MEANING_CMPI, flags_with_mode(0, predicate), type, lane_integer(1)));
}

static bool is_interpreted(Meaning meaning, const FloatFormat *format) {
  if (meaning == MEANING_REMF || meaning == MEANING_REMF_STRICT || meaning == MEANING_MODF)
    return format->exponent_bits <= 5;
  if (!meaning_has(meaning, LIBRARY_FUNCTION) || meaning == MEANING_FPOWI) return true;
  return format->width <= 8 && meaning_info[meaning].operand_count == 1;
}

static void compare_arithmetic(Bench *bench, LaneType type) {
  for (Meaning meaning = MEANING_ADDF; meaning < MEANING_COUNT; meaning++) {
    bool converts = meaning >= MEANING_CONVERTF && meaning <= MEANING_SCALING_TRUNCF;
    if (converts || meaning == MEANING_CMPF || !is_interpreted(meaning, type.format)) continue;
    LaneOp op = op_on(meaning, draw_flags(bench, meaning), type, meaning_has(meaning, TEST) ? lane_integer(1) : type);
    if (meaning_has(meaning, TAKES_EXPONENT)) op.operands[1] = lane_integer(draw(bench) % 2 ? 8 : 64);
    if (meaning == MEANING_FREXP) op.results[1] = lane_integer(32);
    compare(bench, op);
    for (unsigned mode = 1; mode <= ROUNDING_COUNT && (meaning <= MEANING_DIVF || meaning == MEANING_FMA); mode++)
      compare(bench, op_on(meaning, flags_with_mode(0, mode), type, type));
  }
  for (unsigned predicate = 0; predicate < FLOAT_PREDICATE_COUNT; predicate++)
    compare(bench, op_on(MEANING_CMPF, flags_with_mode(0, predicate), type, lane_integer(1)));
}

static void compare_conversions(Bench *bench, LaneType type) {
  static const uint32_t widths[] = {1, 2, 8, 32, 64, 80, 130};
  for (unsigned i = 0; i < COUNT_OF(widths); i++)
    for (Meaning meaning = MEANING_SITOFP; meaning <= MEANING_FPTOUI; meaning++) {
      LaneType integer = lane_integer(widths[i]);
      bool to_float = meaning <= MEANING_UITOFP;
      compare(bench, op_on(meaning, draw_flags(bench, meaning), to_float ? integer : type, to_float ? type : integer));
    }
  for (unsigned i = 0; i < FLOAT_FORMAT_COUNT; i++) {
    LaneType to = lane_float(&float_formats[i]);
    compare(bench, op_on(MEANING_CONVERTF, draw_flags(bench, MEANING_CONVERTF), type, to));
    Meaning scaling = draw(bench) % 2 ? MEANING_SCALING_EXTF : MEANING_SCALING_TRUNCF;
    LaneOp op = op_on(scaling, draw_flags(bench, scaling), type, to);
    op.operands[1] = lane_float(&float_formats[draw(bench) % 2 ? FLOAT_F8E8M0FNU : draw(bench) % FLOAT_FORMAT_COUNT]);
    compare(bench, op);
  }
}

static void meanings_agree(void **state) {
  Bench *bench = *state;
  if (bench->command && !(bench->solver = solver_new(bench->command))) skip();
  const char *rounds = getenv("PLEAT_SMT_ROUNDS");
  bench->random = bench->rounds = rounds ? strtoul(rounds, NULL, 10) : 1;
  static const uint32_t widths[] = {1, 7, 64, 65};
  for (unsigned i = 0; i < COUNT_OF(widths); i++) compare_integers(bench, lane_integer(widths[i]));
  for (unsigned i = 0; i < FLOAT_FORMAT_COUNT; i++) {
    compare_arithmetic(bench, lane_float(&float_formats[i]));
    compare_conversions(bench, lane_float(&float_formats[i]));
  }
}

static int release(void **state) {
  Bench *bench = *state;
  solver_free(bench->solver);
  arena_free(&bench->arena);
  return 0;
}

int main(int count, char **arguments) {
  if (count > 1) cmocka_set_test_filter(arguments[1]);
  const struct CMUnitTest tests[] = {{"evaluated", meanings_agree, NULL, release, &(Bench){0}},
                                     {"z3", meanings_agree, NULL, release, &(Bench){.command = "z3"}},
                                     {"cvc5", meanings_agree, NULL, release, &(Bench){.command = "cvc5"}}};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
