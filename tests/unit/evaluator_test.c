// An evaluator, through the public API, is run many times and carries nothing from one run to the next.
#include "pleat.h"
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static const char text[] = "func.func @f(%a: i8, %b: i8) -> i8 {\n"
                           "  %q = arith.divui %a, %b : i8\n"
                           "  %s = arith.addi %q, %a overflow<nuw> : i8\n"
                           "  %r = arith.xori %s, %b : i8\n"
                           "  return %r : i8\n"
                           "}\n";

static void check_run(pleat_evaluator *evaluator, uint64_t a, uint64_t b) {
  pleat_ending ending = PLEAT_OUT_OF_ROOM;
  uint64_t result = 0;
  bool poison = false;
  assert_true(pleat_evaluator_set_bits(evaluator, 0, &a, 1));
  assert_true(pleat_evaluator_set_bits(evaluator, 1, &b, 1));
  assert_null(pleat_evaluator_run(evaluator, &ending));
  assert_int_equal(ending, b ? PLEAT_RETURNED : PLEAT_UNDEFINED);
  assert_int_equal(pleat_evaluator_result_bits(evaluator, 0, &result, &poison, 1), b != 0);
  if (!b) return;
  assert_int_equal(poison, a / b + a > 255);
  assert_int_equal(result, poison ? 0 : (a / b + a) ^ b);
}

static void every_input_of_a_small_function(void **state) {
  (void)state;
  pleat_context *context = NULL;
  pleat_source *source = NULL;
  pleat_module *module = NULL;
  pleat_evaluator *evaluator = NULL;
  assert_null(pleat_context_new(&context));
  assert_null(pleat_source_from_text("f.mlir", text, strlen(text), 1, &source));
  assert_null(pleat_module_parse(context, source, &module));
  assert_null(pleat_evaluator_new(module, NULL, NULL, &evaluator));
  assert_false(pleat_evaluator_set_bits(evaluator, 0, (uint64_t[]){1, 2}, 2));
  assert_false(pleat_evaluator_set_bits(evaluator, 2, (uint64_t[]){1}, 1));
  for (uint64_t input = 0; input < 65536; input++) check_run(evaluator, input >> 8, input & 255);

  assert_null(pleat_evaluator_why_stopped(evaluator));
  check_run(evaluator, 1, 0);
  pleat_error *error = pleat_evaluator_why_stopped(evaluator);
  assert_int_equal(pleat_error_location(error).line, 2);
  assert_non_null(strstr(pleat_error_message(error), "division by zero"));

  pleat_error_free(error);
  pleat_evaluator_free(evaluator);
  pleat_module_free(module);
  pleat_source_free(source);
  pleat_context_free(context);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_input_of_a_small_function)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
