// What each installed solver decides, and what becomes of one that misbehaves.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "check/smt/lane.h"
#include "check/smt/solver.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

typedef struct {
  const char *command;
  char folder[32], script[64];
  Solver *solver;
  Arena arena;
  Terms terms;
  atomic_bool cancelled;
} Bench;

static Terms *begin(Bench *bench, const char *command) {
  solver_free(bench->solver);
  bench->solver = solver_new(command);
  if (!bench->solver) skip();
  smt_begin(&bench->terms, &bench->arena);
  return &bench->terms;
}

// Each script is a new file, in a folder that lasts as long as the test.
static Terms *begin_script(Bench *bench, const char *text) {
  static unsigned scripts;
  if (!*bench->folder) assert_non_null(mkdtemp(strcpy(bench->folder, "/tmp/pleat-solver-XXXXXX")));
  unlink(bench->script);
  snprintf(bench->script, sizeof bench->script, "%s/%u", bench->folder, scripts++);
  FILE *file = fopen(bench->script, "w");
  assert_non_null(file);
  fputs(text, file);
  fclose(file);
  return begin(bench, arena_format(&bench->arena, "sh %s", bench->script));
}

static int release(void **state) {
  Bench *bench = *state;
  solver_free(bench->solver);
  arena_free(&bench->arena);
  unlink(bench->script);
  rmdir(bench->folder);
  return 0;
}

static const uint64_t **expect(Bench *bench, SolverOutcome outcome, Smt goal, const Smt *asked, uint32_t count) {
  SolverReply reply = solver_decide(bench->solver, &bench->terms, goal, asked, count, 120, &bench->cancelled);
  if (reply.outcome != outcome) fail_msg("outcome %d %s", reply.outcome, reply.why ? reply.why : "");
  assert_false(solver_take_fault(bench->solver));
  return reply.values;
}

static void proves(Bench *bench, Smt claim) { expect(bench, SOLVER_UNSAT, smt_not(&bench->terms, claim), NULL, 0); }
static void doubts(Bench *bench, Smt claim) { expect(bench, SOLVER_SAT, smt_not(&bench->terms, claim), NULL, 0); }

static SmtLane lane_of(Terms *terms, Meaning meaning, LaneType from, LaneType to, Smt a, Smt b, Smt c) {
  SmtLane operands[] = {{terms->no, a}, {terms->no, b}, {terms->no, c}}, results[LANE_MAX_RESULTS];
  smt_lane(&(Encoder){.terms = terms}, &(LaneOp){meaning, 0, {from, from, from}, {to}}, operands, results);
  return results[0];
}

static LaneType float_type(FloatFormatIndex format) { return lane_float(&float_formats[format]); }

static Smt apply(Terms *terms, Meaning meaning, LaneType type, Smt a, Smt b) {
  return lane_of(terms, meaning, type, type, a, b, NULL).bits;
}

static Smt same(Terms *terms, LaneType type, Smt a, Smt b) {
  return smt_equal(terms, smt_decode(terms, a, type.format), smt_decode(terms, b, type.format));
}

static Smt add_and_subtract(Terms *terms) {
  Smt x = smt_variable(terms, 32), y = smt_variable(terms, 32);
  return smt_equal(terms, smt_apply(terms, "bvsub", smt_apply(terms, "bvadd", x, y), y), x);
}

static void questions_share_terms(void **state) {
  Bench *bench = *state;
  Terms *terms = begin(bench, bench->command);
  Smt wide = smt_variable(terms, 130), unused = smt_variable(terms, 3), wanted = smt_number(terms, 130, -5);
  Smt negated = smt_apply(terms, "bvneg", wide, NULL), goal = smt_is(terms, negated, 5);
  for (int i = 0; i < 2; i++) {
    const uint64_t **values = expect(bench, SOLVER_SAT, goal, (Smt[]){unused, wide, terms->yes, negated}, 4);
    assert_memory_equal(values[1], wanted->words, 3 * sizeof(uint64_t));
    assert_int_equal(*values[2], 1);
    assert_int_equal(*values[3], 5);
    proves(bench, add_and_subtract(terms));
    doubts(bench, goal);
  }
}

// z3 4.8.12 answers unsat to both in its theory of floats.
static void hard_roundings_are_found(void **state) {
  Bench *bench = *state;
  Terms *terms = begin(bench, bench->command);
  LaneType single = float_type(FLOAT_F32);
  Smt a = smt_concat(terms, smt_number(terms, 31, 0x1FE0AAEB), smt_variable(terms, 1));
  Smt c = smt_concat(terms, smt_number(terms, 31, 0x1FF2B0BB), smt_variable(terms, 1));
  Smt fused = lane_of(terms, MEANING_FMA, single, single, a, smt_number(terms, 32, 0x3FF00000), c).bits;
  const uint64_t **values = expect(bench, SOLVER_SAT, smt_is(terms, fused, 0x4093F89B), (Smt[]){a, c}, 2);
  assert_int_equal(*values[0], 0x3FC155D7);
  assert_int_equal(*values[1], 0x3FE56177);
  Smt wide = smt_concat(terms, smt_number(terms, 72, 0x0D547874DB810521), smt_variable(terms, 8));
  Smt half = lane_of(terms, MEANING_UITOFP, lane_integer(80), float_type(FLOAT_F16), wide, NULL, NULL).bits;
  doubts(bench, smt_not(terms, smt_is(terms, half, 0x7C00)));
  proves(bench, smt_is(terms, half, 0x7C00));
}

static void every_format_is_decided(void **state) {
  Bench *bench = *state;
  Terms *terms = begin(bench, bench->command);
  for (FloatFormatIndex format = 0; format < FLOAT_FORMAT_COUNT; format++) {
    LaneType type = float_type(format);
    if (type.width > 32) continue;
    Smt x = smt_variable(terms, type.width),
        one = smt_number(terms, type.width, (int64_t)float_one(type.format, false));
    Smt doubled = apply(terms, MEANING_MULF, type, x, apply(terms, MEANING_ADDF, type, one, one));
    proves(bench, same(terms, type, doubled, apply(terms, MEANING_ADDF, type, x, x)));
    doubts(bench, same(terms, type, doubled, apply(terms, MEANING_MULF, type, x, x)));
  }
}

static void four_narrow_operands_are_decided(void **state) {
  Bench *bench = *state;
  Terms *terms = begin(bench, bench->command);
  LaneType type = float_type(FLOAT_F8E4M3FN);
  Smt x[4];
  for (size_t i = 0; i < COUNT_OF(x); i++) x[i] = smt_variable(terms, 8);
  Smt left = apply(terms, MEANING_MULF, type, x[0], x[1]), right = apply(terms, MEANING_MULF, type, x[2], x[3]);
  Smt difference = apply(terms, MEANING_SUBF, type, left, right);
  Smt negated = apply(terms, MEANING_MULF, type, apply(terms, MEANING_NEGF, type, x[2], NULL), x[3]);
  proves(bench, same(terms, type, difference, apply(terms, MEANING_ADDF, type, left, negated)));
  doubts(bench, same(terms, type, difference, lane_of(terms, MEANING_FMA, type, type, x[0], x[1], negated).bits));
}

// A function of one of two operands is one of its two results.
static Smt distributes(Terms *terms, Meaning meaning) {
  LaneType type = float_type(FLOAT_F64);
  Smt c = smt_variable(terms, 1), x = smt_variable(terms, 64), y = smt_variable(terms, 64), z = smt_variable(terms, 64);
  Smt picked = smt_if(terms, c, apply(terms, meaning, type, x, z), apply(terms, meaning, type, y, z));
  return same(terms, type, picked, apply(terms, meaning, type, smt_if(terms, c, x, y), z));
}

static void equal_operands_give_equal_results(void **state) {
  Bench *bench = *state;
  Terms *terms = begin(bench, bench->command);
  proves(bench, distributes(terms, MEANING_DIVF));
  proves(bench, distributes(terms, MEANING_POWF));
}

static void what_is_uninterpreted_may_be_poison(void **state) {
  Bench *bench = *state;
  Terms *terms = begin(bench, bench->command);
  LaneType type = float_type(FLOAT_F4E2M1FN);
  Smt x = smt_variable(terms, 4), y = smt_variable(terms, 4);
  doubts(bench, smt_not(terms, lane_of(terms, MEANING_POWF, type, type, x, y, NULL).poison));
}

static void a_time_out_leaves_it_usable(void **state) {
  Bench *bench = *state;
  Terms *terms = begin(bench, bench->command);
  proves(bench, add_and_subtract(terms));
  // The prime 2^127 - 1 has no factors.
  Smt x = smt_resize(terms, smt_variable(terms, 90), 180, false),
      y = smt_resize(terms, smt_variable(terms, 90), 180, false);
  Smt prime = smt_resize(terms, smt_number(terms, 127, -1), 180, false);
  Smt goal = smt_equal(terms, smt_apply(terms, "bvmul", x, y), prime);
  SolverReply reply = solver_decide(bench->solver, terms, goal, NULL, 0, 0.2, &bench->cancelled);
  assert_int_equal(reply.outcome, SOLVER_GAVE_UP);
  assert_non_null(strstr(reply.why, "timed out"));
  proves(bench, add_and_subtract(terms));
}

static void its_name_does_not_matter(void **state) {
  Bench *bench = *state;
  begin(bench, bench->command);
  proves(bench, add_and_subtract(begin_script(bench, arena_format(&bench->arena, "exec %s \"$@\"", bench->command))));
}

// This one answers unsat to whatever declares a function with parameters.
static void it_is_not_given_what_it_gets_wrong(void **state) {
  Bench *bench = *state;
  begin(bench, bench->command);
  Terms *terms = begin_script(bench, "sed -u 's/^(declare-fun f.*/&(assert false)/' | exec cvc5");
  proves(bench, add_and_subtract(terms));
  doubts(bench, distributes(terms, MEANING_POWF));
}

static void gives_up(Bench *bench, const char *script, double seconds, const char *why) {
  Terms *terms = begin_script(bench, script);
  for (int i = 0; i < 2; i++) {
    Smt goal = smt_not(terms, add_and_subtract(terms));
    SolverReply reply = solver_decide(bench->solver, terms, goal, NULL, 0, seconds, &bench->cancelled);
    assert_int_equal(reply.outcome, SOLVER_GAVE_UP);
    if (!strstr(reply.why, why)) fail_msg("'%s' for %s", reply.why, script);
  }
  solver_free(bench->solver);
  bench->solver = NULL;
  assert_true(waitpid(-1, NULL, WNOHANG) < 0 && errno == ECHILD);
}

#define ON_CHECK(action)                                                                                               \
  "while read -r line; do case $line in *check-sat*) " action ";; *get-value*) echo '()';; esac; done"

static void a_bad_solver_proves_nothing(void **state) {
  Bench *bench = *state;
  gives_up(bench, "exit 3", 60, "died");
  gives_up(bench, "sleep 100", 0.05, "timed out");
  gives_up(bench, ON_CHECK("echo unsat"), 60, "known answer wrong");
  gives_up(bench, ON_CHECK("echo unknown"), 60, "answered 'unknown'");
  gives_up(bench, ON_CHECK("echo unsatisfied"), 60, "answered 'unsatisfied'");
  gives_up(bench, ON_CHECK("printf '(error \"no (\")\\nunsat\\n'"), 60, "answered '(error");
  gives_up(bench, ON_CHECK("echo sat"), 60, "answered '()'");
  bench->cancelled = true;
  gives_up(bench, "sleep 100", 60, "cancelled");
  assert_null(solver_new("pleat-has-no-such-solver"));
  assert_null(solver_new(" "));
}

static void a_miscalculating_solver_proves_nothing(void **state) {
  Bench *bench = *state;
  begin(bench, bench->command);
  gives_up(bench, "sed -u s/bvashr/bvlshr/ | exec cvc5", 60, "known answer wrong");
}

static void a_goal_that_is_false_needs_no_solver(void **state) {
  Bench *bench = *state;
  proves(bench, begin(bench, "false")->yes);
}

#define WITH(solver, test)                                                                                             \
  {                                                                                                                    \
#test " " solver, test, NULL, release, &(Bench) { .command = (solver) }                                            \
  }
#define WITH_EACH(test) WITH("z3", test), WITH("cvc5", test)

int main(void) {
  const struct CMUnitTest tests[] = {WITH_EACH(questions_share_terms),
                                     WITH_EACH(hard_roundings_are_found),
                                     WITH_EACH(every_format_is_decided),
                                     WITH_EACH(four_narrow_operands_are_decided),
                                     WITH_EACH(equal_operands_give_equal_results),
                                     WITH_EACH(what_is_uninterpreted_may_be_poison),
                                     WITH_EACH(a_time_out_leaves_it_usable),
                                     WITH_EACH(its_name_does_not_matter),
                                     WITH("cvc5", it_is_not_given_what_it_gets_wrong),
                                     WITH("cvc5", a_miscalculating_solver_proves_nothing),
                                     WITH("", a_bad_solver_proves_nothing),
                                     WITH("", a_goal_that_is_false_needs_no_solver)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
