// Checking through pleat.h: reports, stopping early, cancelling, and misuse.
#include "pleat.h"
#include <setjmp.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <cmocka.h>

static const char *const texts[] = {
    "func.func @same() { return }\n"
    "func.func @sum(%x: i8) -> i8 { %r = arith.addi %x, %x : i8\n return %r : i8 }\n"
    "func.func @last() { return }",
    "func.func @same() { return }\n"
    "func.func @sum(%x: i8) -> i8 { return %x : i8 }\n"
    "func.func @last() { return }",
};

typedef struct {
  pleat_context *context;
  pleat_source *sources[2];
  pleat_module *modules[2];
  pleat_checker *checker;
  char log[200];
  bool stop_at_refuted, cancel_at_first;
} Fixture;

static int set_up(void **state) {
  Fixture *fixture = *state = test_calloc(1, sizeof *fixture);
  assert_null(pleat_context_new(&fixture->context));
  for (int i = 0; i < 2; i++) {
    assert_null(pleat_source_from_text("in.mlir", texts[i], strlen(texts[i]), 1, &fixture->sources[i]));
    assert_null(pleat_module_parse(fixture->context, fixture->sources[i], &fixture->modules[i]));
  }
  assert_null(pleat_checker_new(NULL, &fixture->checker));
  return 0;
}

static int tear_down(void **state) {
  Fixture *fixture = *state;
  pleat_checker_free(fixture->checker);
  for (int i = 0; i < 2; i++) {
    pleat_module_free(fixture->modules[i]);
    pleat_source_free(fixture->sources[i]);
  }
  pleat_context_free(fixture->context);
  test_free(fixture);
  return 0;
}

static bool log_report(void *state, const pleat_report *report) {
  Fixture *fixture = state;
  const char *const *literals = NULL;
  size_t count = 0, used = strlen(fixture->log);
  bool refuted = pleat_report_counterexample(report, &literals, &count);
  (void)snprintf(fixture->log + used, sizeof fixture->log - used, "%s %s(%s) ", pleat_report_name(report),
                 pleat_verdict_name(pleat_report_verdict(report)), count ? literals[0] : "");
  if (fixture->cancel_at_first) pleat_checker_cancel(fixture->checker);
  return !(refuted && fixture->stop_at_refuted);
}

static pleat_error *check(Fixture *fixture) {
  return pleat_check_modules(fixture->checker, fixture->modules[0], fixture->modules[1], log_report, fixture);
}

static void assert_error(pleat_error *error, const char *message) {
  assert_non_null(error);
  assert_string_equal(pleat_error_message(error), message);
  pleat_error_free(error);
}

static void reports_in_order(void **state) {
  Fixture *fixture = *state;
  assert_null(check(fixture));
  assert_string_equal(fixture->log, "@same proved() @sum refuted(1) @last proved() ");
}

static void a_listener_can_stop(void **state) {
  Fixture *fixture = *state;
  fixture->stop_at_refuted = true;
  assert_null(check(fixture));
  assert_string_equal(fixture->log, "@same proved() @sum refuted(1) ");
}

static void cancelling_is_an_error(void **state) {
  Fixture *fixture = *state;
  fixture->cancel_at_first = true;
  assert_error(check(fixture), "the check was cancelled");
  assert_string_equal(fixture->log, "@same proved() ");
}

static void modules_share_a_context(void **state) {
  Fixture *fixture = *state;
  pleat_context *context = NULL;
  pleat_module *module = NULL;
  assert_null(pleat_context_new(&context));
  assert_null(pleat_module_parse(context, fixture->sources[1], &module));
  assert_error(pleat_check_modules(fixture->checker, fixture->modules[0], module, log_report, fixture),
               "the modules are of different contexts");
  pleat_module_free(module);
  pleat_context_free(context);
}

static void options_are_checked(void **state) {
  (void)state;
  pleat_check_options options = PLEAT_CHECK_DEFAULTS;
  options.index_width = 16;
  pleat_checker *checker = NULL;
  assert_error(pleat_checker_new(&options, &checker), "the index width must be 32 or 64");
  assert_null(checker);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup_teardown(reports_in_order, set_up, tear_down),
      cmocka_unit_test_setup_teardown(a_listener_can_stop, set_up, tear_down),
      cmocka_unit_test_setup_teardown(cancelling_is_an_error, set_up, tear_down),
      cmocka_unit_test_setup_teardown(modules_share_a_context, set_up, tear_down),
      cmocka_unit_test(options_are_checked),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
