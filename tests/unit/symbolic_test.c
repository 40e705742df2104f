// What the symbolic executor and the solver make of whole functions, with no input run.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "check/symbolic/findings.h"
#include "dialect/dialects.h"
#include "exec/entry.h"
#include "ir/verify/verify.h"
#include "support/os/clock.h"
#include "text/parse/op.h"
#include "text/print/term.h"

#include <stdio.h>

typedef enum { HOLDS, SUSPECTS, GIVES_UP } Expected;

typedef struct {
  const char *signature, *before, *after;
  Expected outcome;
  const char *why;
  uint64_t x; // if not 0, the first argument of the only input that refutes
} Case;

#define INTEGER "(%x: i32, %c: i1) -> i32"
#define FLOAT "(%x: f32, %y: f32) -> f32"
#define MEMORY "(%x: i32, %i: index, %m: memref<4xi32>) -> i32"
#define K(n) "%k" #n " = arith.constant " #n " : i32\n"
#define GIVE(op) "%r = " op " : i32\nreturn %r : i32"
#define GIVE_FLOAT(op) "%r = " op " : f32\nreturn %r : f32"
#define ZERO "%z = arith.constant 0.0 : f32\n"
#define SUM_TO(n)                                                                                                      \
  "%k0 = arith.constant 0 : i32\n%k1 = arith.constant 1 : i32\n%k5 = arith.constant 5 : i32\n"                         \
  "%r = scf.for %i = %k0 to " n " step %k1 iter_args(%s = %k0) -> i32 : i32 {\n"                                       \
  "%t = scf.if %c -> i32 { %u = arith.addi %s, %x : i32\nscf.yield %u : i32 } else { scf.yield %s : i32 }\n"           \
  "scf.yield %t : i32 }\nreturn %r : i32"
#define CALL(argument) "%r = call @g(" argument ") : (i32) -> i32\nreturn %r : i32"
#define BITS(name) name "f = arith.addf %x, %x : f32\n" name " = arith.bitcast " name "f : f32 to i32\n"
#define STORE "memref.store %x, %m[%i] : memref<4xi32>\n"
#define LOAD "%r = memref.load %m[%i] : memref<4xi32>\nreturn %r : i32"

// clang-format off
static const Case pairs[] = {
    {INTEGER, K(2) GIVE("arith.muli %x, %k2"), GIVE("arith.addi %x, %x"), .outcome = HOLDS},
    {INTEGER, GIVE("arith.addi %x, %x"), GIVE("arith.addi %x, %x overflow<nsw>"), .outcome = SUSPECTS},
    {INTEGER, K(1234567) "%e = arith.cmpi eq, %x, %k1234567 : i32\n" K(0) GIVE("arith.select %e, %k0, %x"),
     "return %x : i32", .outcome = SUSPECTS, .x = 1234567},
    {INTEGER, K(3) GIVE("math.ipowi %x, %k3"), "%s = arith.muli %x, %x : i32\n" GIVE("arith.muli %s, %x"),
     .outcome = HOLDS},
    {INTEGER, SUM_TO("%k5"), K(0) K(5) "%p = arith.muli %x, %k5 : i32\n" GIVE("arith.select %c, %p, %k0"),
     .outcome = HOLDS},
    {INTEGER, SUM_TO("%k5"), K(0) K(4) "%p = arith.muli %x, %k4 : i32\n" GIVE("arith.select %c, %p, %k0"),
     .outcome = SUSPECTS},
    {INTEGER, SUM_TO("%x"), "return %x : i32", .outcome = SUSPECTS, .why = "trip count depends on data"},
    // A division may not leave its branch, and a branch may not replace a select.
    {INTEGER, "cf.cond_br %c, ^a, ^b\n^a:\n" GIVE("arith.divui %x, %x") "\n^b:\nreturn %x : i32",
     "%q = arith.divui %x, %x : i32\n" GIVE("arith.select %c, %q, %x"), .outcome = SUSPECTS},
    {INTEGER, "return %x : i32", "cf.cond_br %c, ^a, ^a\n^a:\nreturn %x : i32", .outcome = SUSPECTS},
    {INTEGER, "%r = call @same(%x) : (i32) -> i32\nreturn %r : i32", "return %x : i32", .outcome = HOLDS},
    {INTEGER, "%y = arith.maxsi %x, %x : i32\n" CALL("%y"), CALL("%x"), .outcome = HOLDS},
    {INTEGER, K(0) CALL("%k0"), CALL("%x"), .outcome = SUSPECTS},
    {INTEGER, "%r = call @g(%x) : (i32) -> i32\nreturn %x : i32", "return %x : i32", .outcome = SUSPECTS},
    {MEMORY, STORE LOAD, STORE "return %x : i32", .outcome = HOLDS},
    {MEMORY, STORE LOAD, "return %x : i32", .outcome = SUSPECTS},
    {"(%v: vector<2xi32>, %i: index) -> i32", "%r = vector.extract %v[%i] : i32 from vector<2xi32>\nreturn %r : i32",
     "%a, %b = vector.to_elements %v : vector<2xi32>\n%c = arith.index_cast %i : index to i1\n"
     GIVE("arith.select %c, %b, %a"), .outcome = HOLDS},
    {FLOAT, ZERO GIVE_FLOAT("arith.addf %x, %z"), "return %x : f32", .outcome = SUSPECTS, .x = 0x80000000},
    {FLOAT, ZERO GIVE_FLOAT("arith.addf %x, %z fastmath<nsz>"), "return %x : f32", .outcome = HOLDS},
    {FLOAT, GIVE_FLOAT("arith.mulf %x, %y"), GIVE_FLOAT("arith.mulf %x, %y fastmath<nsz>"), .outcome = SUSPECTS},
    {FLOAT, GIVE_FLOAT("arith.maxnumf %x, %y"), GIVE_FLOAT("arith.maxnumf %y, %x"), .outcome = HOLDS},
    {FLOAT, GIVE_FLOAT("math.sin %x"), "%n = arith.negf %x : f32\n%p = arith.negf %n : f32\n" GIVE_FLOAT("math.sin %p"),
     .outcome = HOLDS},
    {FLOAT, GIVE_FLOAT("math.sin %x"), GIVE_FLOAT("math.cos %x"), .outcome = SUSPECTS},
    // Two equal ops may give different NaNs.
    {"(%x: f32) -> i32", BITS("%a") GIVE("arith.xori %a, %a"), BITS("%a") BITS("%b") GIVE("arith.xori %a, %b"),
     .outcome = SUSPECTS},
    {"(%x: f80) -> f80", "%r = arith.addf %x, %x : f80\nreturn %r : f80", "return %x : f80",
     .outcome = SUSPECTS},
};
// clang-format on

static void check(Solver *solver, Case pair, double seconds) {
  char text[2000] = {0};
  int size = snprintf(text, sizeof text - SOURCE_PADDING,
                      "func.func private @g(i32) -> i32\nfunc.func @same(%%x: i32) -> i32 { return %%x : i32 }\n"
                      "func.func @before%s {\n%s\n}\nfunc.func @after%s {\n%s\n}\n",
                      pair.signature, pair.before, pair.signature, pair.after);
  Context *context = context_new(all_dialects);
  Module *module = module_new(context, &(Source){.name = "test", .text = text, .size = (size_t)size});
  parse_module(module);
  verify_module(module, write_term);
  Arena arena = {0};
  RunMode mode = {.index_width = 64};
  Question question = {.before = program_prepare(&arena, find_entry(&arena, module, "before"), mode),
                       .after = program_prepare(&arena, find_entry(&arena, module, "after"), mode)};
  Pair both = pair_of(&arena, &question, 0, 0);
  Space space = space_of(&arena, &both, 0, 0);
  atomic_bool cancelled = false;
  Findings found =
      compare_symbolically(&arena, &space, (Means){.solver = solver}, (TimeLimit){seconds_now() + seconds, &cancelled});
  Expected outcome = found.holds ? HOLDS : found.suspects.count ? SUSPECTS : GIVES_UP;
  if (outcome != pair.outcome || (pair.why && !strstr(found.why_not, pair.why)))
    fail_msg("outcome %d %s for\n%s", outcome, found.why_not ? found.why_not : "", text);
  if (pair.x) assert_int_equal(found.suspects.items[0].arguments.items[0].words[1], pair.x);
  arena_free(&arena);
  module_free(module);
  context_free(context);
}

static void functions_are_proved_or_suspected(void **state) {
  (void)state;
  Solver *solver = solver_new(NULL);
  if (!solver) skip();
  for (size_t i = 0; i < COUNT_OF(pairs); i++) check(solver, pairs[i], 60);
  solver_free(solver);
}

static void what_both_sides_share_needs_no_solver(void **state) {
  (void)state;
  Solver *solver = solver_new("false");
  Case pair = {FLOAT, GIVE_FLOAT("arith.mulf %x, %y fastmath<fast>"), GIVE_FLOAT("arith.mulf %x, %y fastmath<fast>"),
               .outcome = HOLDS};
  check(solver, pair, 60);
  solver_free(solver);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(functions_are_proved_or_suspected),
                                     cmocka_unit_test(what_both_sides_share_needs_no_solver)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
