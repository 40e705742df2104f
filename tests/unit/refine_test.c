// Refinement between pairs of functions, with no solver. Each text has a function @before and a function @after.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "check/refine.h"
#include "dialect/dialects.h"
#include "exec/entry.h"
#include "ir/verify/verify.h"
#include "text/parse/op.h"
#include "text/print/term.h"

#include <stdio.h>

typedef struct {
  Context *context;
  Arena arena;
  Effort effort;
  uint64_t never_poison;
  const char *preamble;
  char text[4000];
  Module *module;
  Answer answer;
} Bench;

static const atomic_bool not_cancelled;

static int set_up(void **state) {
  Bench *bench = *state = test_calloc(1, sizeof *bench);
  bench->context = context_new(all_dialects);
  bench->preamble = "";
  bench->effort = (Effort){.most_enumerated = 1 << 17,
                           .samples = 4000,
                           .seconds = 600,
                           .threads = 2,
                           .index_width = 64,
                           .cancelled = &not_cancelled};
  return 0;
}

static int tear_down(void **state) {
  Bench *bench = *state;
  module_free(bench->module);
  arena_free(&bench->arena);
  context_free(bench->context);
  test_free(bench);
  return 0;
}

static const Program *prepare(Bench *bench, const char *name) {
  return program_prepare(&bench->arena, find_entry(&bench->arena, bench->module, name), (RunMode){.index_width = 64});
}

static void answer_text(void *argument) {
  Bench *bench = argument;
  parse_module(bench->module);
  verify_module(bench->module, write_term);
  Question question = {
      .before = prepare(bench, "before"), .after = prepare(bench, "after"), .never_poison = bench->never_poison};
  bench->answer = refine(&bench->arena, &question, &bench->effort);
  Counterexample again;
  if (bench->answer.verdict != VERDICT_REFUTED) return;
  assert_true(refutes(&bench->arena, &question, &bench->answer.counterexample.input, &again));
  assert_string_equal(again.where, bench->answer.counterexample.where);
}

// Each body returns %r, which is of type `result`.
static void expect(Bench *bench, Verdict verdict, const char *parameters, const char *result, const char *before,
                   const char *after) {
  if (bench->module) module_free(bench->module);
  memset(bench->text, 0, sizeof bench->text);
  int size = snprintf(bench->text, sizeof bench->text - SOURCE_PADDING,
                      "%s\nfunc.func @before(%s) -> %s {\n%s\nreturn %%r : %s\n}\n"
                      "func.func @after(%s) -> %s {\n%s\nreturn %%r : %s\n}\n",
                      bench->preamble, parameters, result, before, result, parameters, result, after, result);
  bench->module = module_new(bench->context, &(Source){.name = "test", .text = bench->text, .size = (size_t)size});
  Failure failure;
  if (!attempt(answer_text, bench, &failure)) fail_msg("%s in\n%s", failure.message, bench->text);
  if (bench->answer.verdict != verdict)
    fail_msg("verdict %d, not %d, for\n%s", bench->answer.verdict, verdict, bench->text);
}

static void expect_fault(const Bench *bench, Fault fault, const char *where) {
  assert_int_equal(bench->answer.counterexample.fault, fault);
  assert_string_equal(bench->answer.counterexample.where, where);
}

static const uint64_t *argument(const Bench *bench, uint32_t index) {
  return bench->answer.counterexample.input.arguments.items[index].words;
}

#define XY(type) "%x: " type ", %y: " type

static void small_spaces_are_enumerated(void **state) {
  Bench *bench = *state;
  const char *sum = "%r = arith.addi %x, %y : i8", *swapped = "%r = arith.addi %y, %x : i8";
  expect(bench, VERDICT_PROVED, XY("i8") ", %unused: i64", "i8", sum, swapped);
  assert_int_equal(bench->answer.inputs, 257 * 257);
  bench->never_poison = 2;
  const char *quotient = "%r = arith.divui %x, %y : i8";
  expect(bench, VERDICT_PROVED, XY("i8"), "i8", quotient, quotient);
  assert_int_equal(bench->answer.inputs, 257 * 256);
  assert_int_equal(bench->answer.defined_inputs, 257 * 255);
  expect(bench, VERDICT_PROVED, XY("i32"), "i32", "%r = arith.addi %x, %y : i32", "%r = arith.addi %y, %x : i32");
  assert_int_equal(bench->answer.proof, BY_TERMS);
  expect(bench, VERDICT_TESTED, XY("i32"), "i32", "%r = arith.maxui %x, %y : i32",
         "%c = arith.cmpi ugt, %x, %y : i32\n%r = arith.select %c, %x, %y : i32");
  assert_int_equal(bench->answer.inputs, 4000);
}

static void the_answer_is_the_same_on_any_number_of_threads(void **state) {
  Bench *bench = *state;
  uint64_t inputs = 0;
  bench->never_poison = 1;
  for (bench->effort.threads = 1; bench->effort.threads < 6; bench->effort.threads += 2) {
    expect(bench, VERDICT_REFUTED, "%x: i16", "i1", "%r = arith.constant false",
           "%s = arith.muli %x, %x : i16\n%c = arith.muli %s, %x : i16\n%k = arith.constant 12345 : i16\n"
           "%r = arith.cmpi eq, %c, %k : i16");
    uint64_t x = argument(bench, 0)[1];
    assert_int_equal(x * x * x % 65536, 12345);
    if (inputs) assert_int_equal(bench->answer.inputs, inputs);
    inputs = bench->answer.inputs;
  }
}

static void a_proof_needs_time(void **state) {
  Bench *bench = *state;
  bench->effort.seconds = 0;
  expect(bench, VERDICT_TESTED, XY("i8"), "i8", "%r = arith.addi %x, %y : i8", "%r = arith.addi %y, %x : i8");
}

static void faults_are_named_and_shrunk(void **state) {
  Bench *bench = *state;
  const char *plain = "%r = arith.addi %x, %y : i32", *flagged = "%r = arith.addi %x, %y overflow<nuw> : i32";
  expect(bench, VERDICT_PROVED, XY("i32"), "i32", flagged, plain);
  expect(bench, VERDICT_REFUTED, XY("i32"), "i32", plain, flagged);
  expect_fault(bench, FAULT_NEW_POISON, "result 0");
  assert_int_equal((uint32_t)(argument(bench, 0)[1] * argument(bench, 1)[1]), UINT32_MAX);
  expect(bench, VERDICT_REFUTED, XY("i32"), "i32", plain,
         "%q = arith.divui %x, %y : i32\n%r = arith.addi %x, %y : i32");
  expect_fault(bench, FAULT_NEW_UB, "division by zero");
  assert_int_equal(argument(bench, 0)[1] | argument(bench, 1)[0], 0);
  expect(bench, VERDICT_REFUTED, XY("i1"), "i1", "%f = arith.constant false\n%r = arith.select %x, %y, %f : i1",
         "%r = arith.andi %x, %y : i1");
  assert_int_equal(argument(bench, 1)[0], TAG_POISON);
  expect(bench, VERDICT_REFUTED, "%x: i128", "i1",
         "%k = arith.constant 123456789012345678901234567 : i128\n%r = arith.cmpi slt, %x, %k : i128",
         "%k = arith.constant 123456789012345678901234567 : i128\n%r = arith.cmpi sle, %x, %k : i128");
  expect(bench, VERDICT_REFUTED, XY("vector<3xi32>"), "vector<3xi32>",
         "%r = vector.shuffle %x, %y [0, 1, 2] : vector<3xi32>, vector<3xi32>",
         "%r = vector.shuffle %x, %y [0, 1, 1] : vector<3xi32>, vector<3xi32>");
  assert_string_equal(bench->answer.counterexample.where, "result 0, element 2");
}

static void rounding_twice_is_found(void **state) {
  expect(*state, VERDICT_REFUTED, "%x: f64", "f16",
         "%t = arith.truncf %x : f64 to f32\n%r = arith.truncf %t : f32 to f16", "%r = arith.truncf %x : f64 to f16");
  expect(*state, VERDICT_REFUTED, "%x: i64", "f32",
         "%t = arith.sitofp %x : i64 to f64\n%r = arith.truncf %t : f64 to f32", "%r = arith.sitofp %x : i64 to f32");
}

#define F8 "f8E5M2"
#define ZERO "%z = arith.constant 0.0 : " F8 "\n%one = arith.constant 1.0 : " F8 "\n"
#define PLUS_ZERO(name, flags) name " = arith.addf %x, %z fastmath<" flags "> : " F8 "\n"

static void the_sign_of_a_zero_is_a_choice_under_nsz(void **state) {
  Bench *bench = *state;
  const char *same = "%t = arith.constant true\n%r = arith.select %t, %x, %x : " F8;
  expect(bench, VERDICT_PROVED, "%x: " F8, F8, ZERO PLUS_ZERO("%r", "nsz"), same);
  expect(bench, VERDICT_REFUTED, "%x: " F8, F8, ZERO PLUS_ZERO("%r", "none"), same);
  expect(bench, VERDICT_REFUTED, "%x: " F8, F8, ZERO PLUS_ZERO("%r", "none"), ZERO PLUS_ZERO("%r", "nsz"));
  assert_int_equal(bench->answer.counterexample.after_choices.count, 1);
  // It flows through an op that has no flag, and shows in an operand.
  const char *reciprocal = ZERO "%r = arith.divf %one, %x : " F8;
  const char *loose = ZERO "%r = arith.divf %one, %x fastmath<nsz> : " F8;
  const char *through = ZERO PLUS_ZERO("%s", "nsz") "%r = arith.divf %one, %s : " F8;
  expect(bench, VERDICT_PROVED, "%x: " F8, F8, through, reciprocal);
  expect(bench, VERDICT_PROVED, "%x: " F8, F8, loose, through);
  expect(bench, VERDICT_REFUTED, "%x: " F8, F8, reciprocal, loose);
  // A value that is used twice is chosen once.
  const char *once = ZERO PLUS_ZERO("%s", "nsz") "%r = arith.mulf %s, %s : " F8;
  const char *twice = ZERO PLUS_ZERO("%s", "nsz") PLUS_ZERO("%t", "nsz") "%r = arith.mulf %s, %t : " F8;
  expect(bench, VERDICT_PROVED, "%x: " F8, F8, twice, once);
  expect(bench, VERDICT_REFUTED, "%x: " F8, F8, once, twice);
}

static void too_many_choices_refute_nothing(void **state) {
  Bench *bench = *state;
  bench->effort.samples = 8;
  expect(bench, VERDICT_TESTED, "", "vector<40xf32>",
         "%z = arith.constant dense<0.0> : vector<40xf32>\n%r = arith.addf %z, %z fastmath<nsz> : vector<40xf32>",
         "%r = arith.constant dense<-0.0> : vector<40xf32>");
}

static void maxnumf_leaves_zeros_open(void **state) {
  const char *loose = "%r = arith.maxnumf %x, %y : " F8, *swapped = "%r = arith.maxnumf %y, %x : " F8;
  const char *select = "%g = arith.cmpf ogt, %x, %y : " F8 "\n%n = arith.cmpf uno, %y, %y : " F8
                       "\n%c = arith.ori %g, %n : i1\n%r = arith.select %c, %x, %y : " F8;
  expect(*state, VERDICT_PROVED, XY(F8), F8, loose, swapped);
  expect(*state, VERDICT_PROVED, XY(F8), F8, loose, select);
  expect(*state, VERDICT_REFUTED, XY(F8), F8, select, loose);
  assert_int_equal(((Bench *)*state)->answer.counterexample.needs, CALLER_SEES_NAN_BITS);
  ((Bench *)*state)->effort.assumed_away = CALLER_SEES_NAN_BITS;
  expect(*state, VERDICT_REFUTED, XY(F8), F8, select, loose);
  assert_int_equal((argument(*state, 0)[1] | argument(*state, 1)[1]), 0x80);
}

#define BITS(type, integer, value) "%r = arith.bitcast " value " : " type " to " integer
#define TIMES_ONE(type) "%one = arith.constant 1.0 : " type "\n%p = arith.mulf %x, %one : " type "\n"

static void a_computed_nan_has_any_bits(void **state) {
  expect(*state, VERDICT_PROVED, "%x: " F8, "i8", TIMES_ONE(F8) BITS(F8, "i8", "%p"), BITS(F8, "i8", "%x"));
  expect(*state, VERDICT_REFUTED, "%x: " F8, "i8", BITS(F8, "i8", "%x"), TIMES_ONE(F8) BITS(F8, "i8", "%p"));
  expect(*state, VERDICT_PROVED, "%x: f16", "i16", TIMES_ONE("f16") BITS("f16", "i16", "%p"), BITS("f16", "i16", "%x"));
  const char *seen = TIMES_ONE("f16") "%n = arith.negf %p : f16\n" BITS("f16", "i16", "%n");
  expect(*state, VERDICT_PROVED, "%x: f16", "i16", seen, seen);
  const char *unseen = TIMES_ONE("f16") BITS("f16", "i16", "%x");
  expect(*state, VERDICT_PROVED, "%x: f16", "i16", unseen, unseen);
  const char *sign = TIMES_ONE("f16") "%r = math.copysign %one, %x : f16";
  const char *open_sign = TIMES_ONE("f16") "%r = math.copysign %one, %p : f16";
  expect(*state, VERDICT_PROVED, "%x: f16", "f16", open_sign, sign);
  expect(*state, VERDICT_REFUTED, "%x: f16", "f16", sign, open_sign);
}

static void sampled_f80_values_are_valid(void **state) {
  (void)state;
  for (uint64_t i = 0; i < 5000; i++) {
    uint64_t words[2];
    sample_lane(lane_float(&float_formats[FLOAT_F80]), 1, i, words);
    assert_int_equal(words[0] >> 63, (words[1] & 0x7FFF) != 0);
    assert_int_equal(words[1] >> 16, 0);
  }
}

#define R "%r = arith.constant true\n%c0 = arith.constant 0 : index\n%c1 = arith.constant 1 : index\n"

static void memory_is_compared_at_the_end(void **state) {
  Bench *bench = *state;
  const char *parameters = "%m: memref<2xi2>, %x: i2", *store = R "memref.store %x, %m[%c1] : memref<2xi2>";
  expect(bench, VERDICT_PROVED, parameters, "i1",
         R "%v = memref.load %m[%c0] : memref<2xi2>\nmemref.store %v, %m[%c1] : memref<2xi2>\n"
           "memref.store %x, %m[%c1] : memref<2xi2>",
         store);
  expect(bench, VERDICT_REFUTED, parameters, "i1", store, R);
  assert_string_equal(bench->answer.counterexample.where, "argument 0, element 1");
  const char *dynamic = R "memref.store %x, %m[%c1] : memref<?xi2, strided<[2], offset: 3>>";
  parameters = "%m: memref<?xi2, strided<[2], offset: 3>>, %x: i2";
  expect(bench, VERDICT_TESTED, parameters, "i1", dynamic, dynamic);
  expect(bench, VERDICT_REFUTED, parameters, "i1", dynamic, R);
  assert_int_equal(bench->answer.counterexample.input.arguments.items[0].sizes[0], 2);
  bench->preamble = "memref.global @g : memref<i2> = dense<0>";
  const char *global = R "%g = memref.get_global @g : memref<i2>\nmemref.store %x, %g[] : memref<i2>";
  expect(bench, VERDICT_PROVED, "%x: i2", "i1", global, global);
  expect(bench, VERDICT_REFUTED, "%x: i2", "i1", global, R);
  expect_fault(bench, FAULT_WRONG_VALUE, "global @g, element 0");
}

static void printed_text_is_compared(void **state) {
  expect(*state, VERDICT_PROVED, XY("i2"), "i1", R "%s = arith.addi %x, %y overflow<nsw> : i2\nvector.print %s : i2",
         R "%s = arith.addi %x, %y : i2\nvector.print %s : i2");
  expect(*state, VERDICT_REFUTED, XY("i2"), "i1", R "vector.print %x : i2", R "vector.print %y : i2");
  expect_fault(*state, FAULT_OTHER_EFFECTS, "the printed text");
}

#define CALL(name, value) name " = func.call @g(" value ") : (i2) -> i2\n"
#define PASS "func.call @h(%m) : (memref<i8>) -> ()\n"
#define LOAD "%r = memref.load %m[] : memref<i8>\n"

static void calls_are_uninterpreted(void **state) {
  Bench *bench = *state;
  bench->preamble = "func.func private @g(i2) -> i2\nfunc.func private @h(memref<i8>)";
  expect(bench, VERDICT_PROVED, XY("i2"), "i2", CALL("%r", "%x"), CALL("%r", "%x"));
  expect(bench, VERDICT_REFUTED, XY("i2"), "i2", CALL("%r", "%x"), CALL("%r", "%y"));
  assert_string_equal(bench->answer.counterexample.where, "call 1 of @g, argument 0");
  expect(bench, VERDICT_REFUTED, XY("i2"), "i2", CALL("%r", "%x") CALL("%s", "%x"), CALL("%r", "%x"));
  expect_fault(bench, FAULT_OTHER_EFFECTS, "call 2 of @g");
  expect(bench, VERDICT_REFUTED, XY("i2"), "i2", CALL("%r", "%x"), CALL("%r", "%x") CALL("%s", "%x"));
  expect_fault(bench, FAULT_OTHER_EFFECTS, "call 2 of @g");
  expect(bench, VERDICT_REFUTED, XY("i2"), "i2", CALL("%r", "%x") CALL("%s", "%x"), CALL("%s", "%x") CALL("%r", "%x"));
  assert_int_equal(bench->answer.counterexample.input.answers.count, 1);
  expect(bench, VERDICT_PROVED, "%m: memref<i8>", "i8", PASS LOAD, PASS LOAD);
  expect(bench, VERDICT_REFUTED, "%m: memref<i8>", "i8", PASS LOAD, LOAD PASS);
}

static void after_must_end_where_before_does(void **state) {
  const char *stuck = "cf.br ^loop\n^loop:\ncf.cond_br %x, ^loop, ^done\n^done:\n%r = arith.constant true";
  expect(*state, VERDICT_TESTED, "%x: i1", "i1", stuck, R);
  expect(*state, VERDICT_REFUTED, "%x: i1", "i1", R "cf.cond_br %x, ^done, ^done\n^done:", stuck);
  assert_int_equal(((Bench *)*state)->answer.counterexample.fault, FAULT_NO_END);
  expect(*state, VERDICT_UNKNOWN, "", "i1",
         "%x = arith.constant true\ncf.br ^loop\n^loop:\ncf.cond_br %x, ^loop, ^done\n^done:\n" R, R);
  const char *count = "%c0 = arith.constant 0 : index\n%c1 = arith.constant 1 : index\n"
                      "%r = scf.for %i = %c0 to %x step %c1 iter_args(%n = %c0) -> index {\n"
                      "%m = arith.addi %n, %c1 : index\nscf.yield %m : index\n}";
  expect(*state, VERDICT_TESTED, "%x: index", "index", count,
         "%c0 = arith.constant 0 : index\n%r = arith.maxsi %x, %c0 : index");
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(small_spaces_are_enumerated),
      TEST(the_answer_is_the_same_on_any_number_of_threads),
      TEST(a_proof_needs_time),
      TEST(faults_are_named_and_shrunk),
      TEST(rounding_twice_is_found),
      TEST(the_sign_of_a_zero_is_a_choice_under_nsz),
      TEST(too_many_choices_refute_nothing),
      TEST(maxnumf_leaves_zeros_open),
      TEST(a_computed_nan_has_any_bits),
      cmocka_unit_test(sampled_f80_values_are_valid),
      TEST(memory_is_compared_at_the_end),
      TEST(printed_text_is_compared),
      TEST(calls_are_uninterpreted),
      TEST(after_must_end_where_before_does),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
