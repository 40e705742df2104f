// Shrinking reaches the ops that matter, ends whichever candidates are taken, and names causes by their ops alone.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "dialect/dialects.h"
#include "hunt/generate/generate.h"
#include "hunt/shrink/function.h"
#include <cmocka.h>

typedef struct {
  Context *context;
  Arena arena;
} Bench;

static int make_bench(void **state) {
  static Bench bench;
  bench.context = context_new(all_dialects);
  *state = &bench;
  return 0;
}

static int free_bench(void **state) {
  Bench *bench = *state;
  arena_free(&bench->arena);
  context_free(bench->context);
  return 0;
}

static const char vectors[] = "func.func @f(%a: vector<4xi13>, %b: vector<4xi13>) -> (vector<4xi13>, vector<4xi1>) {\n"
                              "  %c = arith.constant dense<[1, 77, 3, 4]> : vector<4xi13>\n"
                              "  %0 = arith.muli %a, %b overflow<nsw> : vector<4xi13>\n"
                              "  %1 = arith.addi %0, %c overflow<nsw, nuw> : vector<4xi13>\n"
                              "  %2 = arith.xori %1, %1 : vector<4xi13>\n"
                              "  %3 = arith.subi %2, %b overflow<nuw> : vector<4xi13>\n"
                              "  %4 = arith.cmpi ult, %3, %a : vector<4xi13>\n"
                              "  return %3, %4 : vector<4xi13>, vector<4xi1>\n"
                              "}\n";

static const char loops[] = "func.func @f(%n: index, %x: bf16, %p: i1) -> (bf16, complex<f64>) {\n"
                            "  %c1 = arith.constant 1 : index\n"
                            "  %k = arith.constant 2.5 : bf16\n"
                            "  %z = complex.constant [3.0, 4.0] : complex<f64>\n"
                            "  %r:2 = scf.for %i = %c1 to %n step %c1 iter_args(%u = %x, %v = %z)\n"
                            "      -> (bf16, complex<f64>) {\n"
                            "    %s = scf.if %p -> bf16 {\n"
                            "      %m = arith.mulf %u, %k fastmath<fast> : bf16\n"
                            "      scf.yield %m : bf16\n"
                            "    } else {\n"
                            "      scf.yield %k : bf16\n"
                            "    }\n"
                            "    %w = complex.mul %v, %z : complex<f64>\n"
                            "    scf.yield %s, %w : bf16, complex<f64>\n"
                            "  }\n"
                            "  %t:2 = scf.while (%a = %r#0, %j = %n) : (bf16, index) -> (bf16, index) {\n"
                            "    %go = index.cmp ult(%j, %c1)\n"
                            "    scf.condition(%go) %a, %j : bf16, index\n"
                            "  } do {\n"
                            "  ^bb0(%b: bf16, %l: index):\n"
                            "    %e = math.absf %b : bf16\n"
                            "    %next = index.add %l, %c1\n"
                            "    scf.yield %e, %next : bf16, index\n"
                            "  }\n"
                            "  return %t#0, %r#1 : bf16, complex<f64>\n"
                            "}\n";

// Takes the first candidate that has both pieces of text, for as long as there is one. Gives what follows the name.
static const char *shrunk(Bench *bench, const char *function, const char *first, const char *second) {
  for (;;) {
    FunctionTexts texts = shrink_function(bench->context, &bench->arena, slice_of(function), "s");
    uint32_t i = 0;
    while (i < texts.count && !(strstr(texts.items[i], first) && strstr(texts.items[i], second))) i++;
    if (i == texts.count) return strchr(function, '(');
    function = texts.items[i];
  }
}

static void only_what_matters_stays(void **state) {
  assert_string_equal(shrunk(*state, vectors, "addi", "nuw"),
                      "(%arg0: i8, %arg1: i8) -> i8 {\n"
                      "  %0 = arith.addi %arg0, %arg1 overflow<nuw> : i8\n  return %0 : i8\n}\n");
  assert_string_equal(shrunk(*state, vectors, "addi", "77"),
                      "(%arg0: i8) -> i8 {\n  %c77_i8 = arith.constant 77 : i8\n"
                      "  %0 = arith.addi %arg0, %c77_i8 : i8\n  return %0 : i8\n}\n");
  assert_string_equal(shrunk(*state, loops, "mulf", "2.5"),
                      "(%arg0: f32) -> f32 {\n  %cst = arith.constant 2.500000e+00 : f32\n"
                      "  %0 = arith.mulf %arg0, %cst : f32\n  return %0 : f32\n}\n");
}

static void loops_carry_only_what_matters(void **state) {
  const char *counted = shrunk(*state, loops, "scf.for", "complex.mul");
  assert_non_null(strstr(counted, ") -> (complex<f32>) {"));
  assert_null(strstr(counted, "scf.if"));
  const char *open = shrunk(*state, loops, "scf.while", "absf");
  assert_null(strstr(open, "index."));
}

// Shrinking a candidate parses and verifies it.
static void any_choice_of_candidates_ends(void **state) {
  Bench *bench = *state;
  for (uint64_t seed = 1; seed <= 40; seed++) {
    const char *function = seed % 2 ? vectors : loops;
    for (uint64_t round = 0;; round++) {
      assert_true(round < 100);
      FunctionTexts texts = shrink_function(bench->context, &bench->arena, slice_of(function), "s");
      if (!texts.count) break;
      assert_true(slice_starts_with(slice_of(texts.items[0]), SLICE("func.func @s0(")));
      function = texts.items[texts.count - 1 - (hash_mix(hash_mix(0, seed), round) % ((texts.count + 1) / 2))];
    }
    assert_null(strstr(function, "scf."));
  }
}

static void generated_functions_shrink_to_no_op(void **state) {
  Bench *bench = *state;
  const Generator *generator = generator_new(&bench->arena, bench->context, &(GeneratorOptions){.seed = 1});
  Buffer text = {0};
  for (uint64_t number = 0; number < 100; number++) {
    text.size = 0;
    generate_function(generator, &bench->arena, number, &text);
    const char *least = shrunk(bench, buffer_text(&text), "", "");
    assert_null(strchr(least, '='));
  }
  buffer_free(&text);
}

static void causes_depend_on_ops_alone(void **state) {
  Bench *bench = *state;
  Slice left = SLICE("func.func @f(%a: i8) -> i8 { %0 = arith.muli %a, %a : i8\n"
                     "%1 = arith.addi %0, %a : i8\n return %1 : i8 }");
  Slice right = SLICE("func.func @g(%a: i3) -> i3 { %c = arith.constant 2 : i3\n %0 = arith.muli %a, %c : i3\n"
                      "%1 = arith.addi %c, %0 : i3\n return %1 : i3 }");
  Slice swapped = SLICE("func.func @f(%a: i8) -> i8 { %0 = arith.addi %a, %a : i8\n"
                        "%1 = arith.muli %0, %a : i8\n return %1 : i8 }");
  Cause first = cause_of_finding(bench->context, &bench->arena, left, "new poison", SLICE(""));
  Cause second = cause_of_finding(bench->context, &bench->arena, right, "new poison", SLICE(""));
  Cause other = cause_of_finding(bench->context, &bench->arena, swapped, "invalid-output",
                                 SLICE("a.mlir:3:7: error: value does not fit i8 at all\n"));
  assert_string_equal(first.name, "new-poison-arith.addi-of-muli");
  assert_string_equal(second.name, first.name);
  assert_string_equal(other.name, "invalid-output-arith.muli-of-addi-value-does-not-fit");
  Cause suspect = cause_ops(bench->context, &bench->arena, slice_of(vectors));
  assert_true(cause_contains(&suspect, &first));
  assert_false(cause_contains(&suspect, &other));
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(only_what_matters_stays),       cmocka_unit_test(loops_carry_only_what_matters),
      cmocka_unit_test(any_choice_of_candidates_ends), cmocka_unit_test(generated_functions_shrink_to_no_op),
      cmocka_unit_test(causes_depend_on_ops_alone),
  };
  return cmocka_run_group_tests(tests, make_bench, free_bench);
}
