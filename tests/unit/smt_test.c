// The solver's encoding of each meaning agrees with the interpreter. Operands are parameters that assumptions pin to
// chosen values, so nothing is folded on the way, and the op must refine the interpreter's results and be refined by
// them.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "check/smt/solver.h"
#include "dialect/dialects.h"
#include "exec/emit/view.h"
#include "exec/machine.h"
#include "ir/term/attr.h"

enum { CASES = 10, LANE_WORDS = 3 };

typedef struct {
  Context *context;
  Solver *solver;
  Arena arena;
  uint64_t random;
} Bench;

typedef struct {
  uint64_t in[LANE_MAX_OPERANDS][LANE_WORDS], out[LANE_MAX_RESULTS][LANE_WORDS]; // each starts with its tag
} Case;

static uint64_t draw(Bench *bench) { return bench->random = hash_mix(bench->random, 0x5DEECE66D); }

static Type type_of(Bench *bench, LaneType lane) {
  return lane.format ? type_float(bench->context, lane.format) : type_signless(bench->context, lane.width);
}

static FloatBits draw_float(Bench *bench, const FloatFormat *format) {
  FloatBits one = float_one(format, false), unit = (FloatBits)1 << format->fraction_bits;
  FloatBits noise = ((FloatBits)draw(bench) << 64 | draw(bench)) % format->sign_bit;
  FloatBits kinds[] = {0,
                       1,
                       one,
                       one - unit,
                       one + unit + unit / 4,
                       format->largest,
                       format->largest + 1,
                       format->sign_bit - 1,
                       noise,
                       one + noise % (8 * unit),
                       one + noise % unit};
  return kinds[draw(bench) % COUNT_OF(kinds)] | (draw(bench) & 1 ? format->sign_bit : 0);
}

static void draw_lane(Bench *bench, LaneType type, uint64_t *words) {
  if (type.format) {
    lane_set_float_bits(words, type.width, draw_float(bench, type.format));
    return;
  }
  switch (draw(bench) % 6) {
  case 0: integer_set_signed_min(words, type.width); break;
  case 1: integer_set_signed_max(words, type.width); break;
  case 2: integer_set_int64(words, type.width, (int64_t)(draw(bench) % 5) - 2); break;
  case 3: integer_resize(words, type.width, (uint64_t[]){draw(bench), draw(bench)}, 128, false); break;
  default: integer_set_uint64(words, type.width, draw(bench) % (type.width + 1)); break;
  }
}

static Place constant(Bench *bench, Emitter *emitter, LaneType lane, const uint64_t *words) {
  Type type = type_of(bench, lane);
  return emit_constant(emitter, type, words[0] ? NULL : attr_of_lane(bench->context, type, words + 1));
}

// With `computes` it applies the op to its parameters; otherwise it returns the cases' results.
static const Program *build(Bench *bench, const LaneOp *op, const Case *cases, uint32_t count, bool computes) {
  Emitter *emitter = emitter_begin(&bench->arena, bench->context, (RunMode){.index_width = 64});
  const MeaningInfo *info = &meaning_info[op->meaning];
  Place *results = ARENA_NEW(&bench->arena, Place, count * LANE_MAX_RESULTS), *result = results;
  Place parameters[CASES][LANE_MAX_OPERANDS];
  for (uint32_t n = 0; n < count; n++)
    for (uint32_t i = 0; i < info->operand_count; i++)
      parameters[n][i] = emit_parameter(emitter, type_of(bench, op->operands[i]));
  for (uint32_t n = 0; n < count; n++) {
    Instruction lane = {.kind = DO_LANE, .count = 1, .lane = op};
    for (uint32_t i = 0; i < info->operand_count; i++) {
      Place value = constant(bench, emitter, op->operands[i], cases[n].in[i]);
      lane.in[i] = cases[n].in[i][0] ? value.cell : parameters[n][i].cell;
      LaneType bits = lane_integer(op->operands[i].width);
      if (!cases[n].in[i][0])
        emit_assume(emitter, emit_compare(emitter, CMPI_EQ, (Symbol){bits, lane.in[i]}, (Symbol){bits, value.cell}),
                    "");
    }
    for (uint32_t i = 0; i < info->result_count; i++) {
      *result = computes ? emit_temporary(emitter, type_of(bench, op->results[i]))
                         : constant(bench, emitter, op->results[i], cases[n].out[i]);
      lane.out[i] = result++->cell;
    }
    if (computes) emit(emitter, lane);
  }
  return emitter_end(emitter, results, (uint32_t)(result - results));
}

// Fills in the results. False if there is undefined behaviour.
static bool interpret(Bench *bench, const LaneOp *op, Case *one) {
  const Program *program = build(bench, op, one, 1, true);
  Places parameters = program->functions[0]->parameters, results = program->functions[0]->results;
  Machine *machine = machine_new(program, (MachineHooks){0});
  uint64_t *frame = machine_frame(machine);
  for (uint32_t i = 0; i < parameters.count; i++)
    memcpy(frame + parameters.items[i].cell, one->in[i], parameters.items[i].size * sizeof *frame);
  bool returned = machine_run(machine) == RAN_TO_RETURN;
  for (uint32_t i = 0; i < results.count; i++)
    memcpy(one->out[i], frame + results.items[i].cell, results.items[i].size * sizeof *frame);
  machine_free(machine);
  return returned;
}

static void expect(Bench *bench, const LaneOp *op, const Case *cases, uint32_t count, bool op_is_after,
                   SolverOutcome outcome) {
  Question question = {.before = build(bench, op, cases, count, !op_is_after),
                       .after = build(bench, op, cases, count, op_is_after)};
  atomic_bool cancelled = false;
  SolverAnswer answer = solver_ask(bench->solver, &bench->arena, &question, 60, &cancelled);
  if (answer.outcome != outcome)
    fail_msg("%s from %u to %u bits, flags %#x, as %s: outcome %d %s", meaning_info[op->meaning].name,
             op->operands[0].width, op->results[0].width, op->flags, op_is_after ? "AFTER" : "BEFORE", answer.outcome,
             answer.why ? answer.why : "");
}

static bool has_choice(const LaneOp *op, const Case *one) {
  uint64_t out[LANE_MAX_RESULTS][LANE_WORDS];
  const uint64_t *in[] = {one->in[0] + 1, one->in[1] + 1, one->in[2] + 1, one->in[3] + 1};
  return lane_eval(op, in, (uint64_t *const[]){out[0], out[1]}) & LANE_CHOICE;
}

static void compare(Bench *bench, LaneOp op) {
  Case cases[CASES] = {0};
  uint32_t count = 0;
  for (uint32_t n = 0; n < CASES; n++) {
    Case *one = &cases[count];
    for (uint32_t i = 0; i < meaning_info[op.meaning].operand_count; i++) {
      one->in[i][0] = draw(bench) % 16 == 0;
      draw_lane(bench, op.operands[i], one->in[i] + 1);
    }
    if (!interpret(bench, &op, one))
      expect(bench, &op, one, 1, true, SOLVER_SUSPECTS);
    else if (has_choice(&op, one))
      expect(bench, &op, one, 1, false, SOLVER_PROVED);
    else
      count++;
  }
  expect(bench, &op, cases, count, true, SOLVER_PROVED);
  expect(bench, &op, cases, count, false, SOLVER_PROVED);
  arena_reset(&bench->arena);
}

static LaneOp op_on(Meaning meaning, unsigned flags, LaneType from, LaneType to) {
  return (LaneOp){meaning, (OpFlags)flags, {from, from, from, from}, {to, to}};
}

static void integer_meanings_agree(void **state) {
  Bench *bench = *state;
  if (!bench->solver) skip();
  static const uint32_t widths[] = {1, 7, 64, 65};
  static const OpFlags flags[] = {0, FLAG_NSW | FLAG_EXACT, FLAG_NUW | FLAG_NNEG};
  for (unsigned w = 0; w < COUNT_OF(widths); w++) {
    LaneType type = lane_integer(widths[w]), bit = lane_integer(1);
    for (Meaning meaning = MEANING_ADD; meaning <= MEANING_SELECT; meaning++) {
      if (meaning == MEANING_POWI || meaning == MEANING_CMPI) continue;
      LaneOp op = op_on(meaning, flags[(w + 2) % COUNT_OF(flags)], type, type);
      if (meaning == MEANING_SELECT) op.operands[0] = bit;
      if (meaning == MEANING_CASTS || meaning == MEANING_CASTU) op.results[0] = lane_integer(32);
      if (meaning == MEANING_TRUNCI) op.operands[0] = lane_integer(type.width + 2);
      compare(bench, op);
    }
    for (unsigned predicate = w % 2; predicate < INT_PREDICATE_COUNT; predicate += 2)
      compare(bench, op_on(MEANING_CMPI, flags_with_mode(0, predicate), type, bit));
  }
}

static bool is_interpreted(Meaning meaning) {
  return meaning != MEANING_REMF && meaning != MEANING_REMF_STRICT && meaning != MEANING_MODF;
}

static void float_meanings_agree(void **state) {
  Bench *bench = *state;
  if (!bench->solver) skip();
  static const FloatFormatIndex formats[] = {FLOAT_F16, FLOAT_BF16, FLOAT_F32, FLOAT_F64};
  static const OpFlags flags[] = {FLAG_NNAN, FLAG_NINF, 0, FLAG_NSZ};
  for (unsigned f = 0; f < COUNT_OF(formats); f++) {
    LaneType type = lane_float(&float_formats[formats[f]]), integer = lane_integer(64 >> f);
    for (Meaning meaning = MEANING_ADDF; meaning <= MEANING_FPTOUI; meaning++) {
      if (!is_interpreted(meaning) || meaning == MEANING_CMPF) continue;
      LaneOp op = op_on(meaning, flags[f], type, type);
      if (meaning <= MEANING_DIVF || meaning == MEANING_FMA || meaning == MEANING_CONVERTF)
        op.flags = flags_with_mode(op.flags, (f + meaning) % (ROUNDING_COUNT + 1));
      if (meaning >= MEANING_ISNAN && meaning <= MEANING_ISNORMAL) op.results[0] = lane_integer(1);
      if (meaning == MEANING_CONVERTF) op.results[0] = lane_float(&float_formats[formats[(f + 1) % COUNT_OF(formats)]]);
      if (meaning == MEANING_SITOFP || meaning == MEANING_UITOFP) op.operands[0] = integer;
      if (meaning >= MEANING_FPTOSI) op.results[0] = integer;
      compare(bench, op);
    }
    for (unsigned predicate = f; predicate < FLOAT_PREDICATE_COUNT; predicate += COUNT_OF(formats))
      compare(bench, op_on(MEANING_CMPF, flags_with_mode(0, predicate), type, lane_integer(1)));
    compare(bench, op_on(MEANING_EITHER, 0, type, type));
  }
}

int main(void) {
  Bench bench = {.context = context_new(all_dialects), .solver = solver_new(NULL), .random = 1};
  const struct CMUnitTest tests[] = {cmocka_unit_test_prestate(integer_meanings_agree, &bench),
                                     cmocka_unit_test_prestate(float_meanings_agree, &bench)};
  int failed = cmocka_run_group_tests(tests, NULL, NULL);
  solver_free(bench.solver);
  arena_free(&bench.arena);
  context_free(bench.context);
  return failed;
}
