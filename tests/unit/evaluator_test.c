// An evaluator, through the public API, is run many times and carries nothing from one run to the next. Arrays of any
// shape go in and come out.
#include "pleat.h"
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static const char text[] =
    "func.func @f(%a: i8, %b: i8) -> i8 {\n"
    "  %q = arith.divui %a, %b : i8\n"
    "  %s = arith.addi %q, %a overflow<nuw> : i8\n"
    "  %r = arith.xori %s, %b : i8\n"
    "  return %r : i8\n"
    "}\n"
    "!any = memref<?x3xi16, strided<[?, ?]>>\n"
    "func.func @strided(%m: !any) -> index {\n"
    "  %c0 = arith.constant 0 : index\n"
    "  %zero = arith.constant 0 : i16\n"
    "  memref.store %zero, %m[%c0, %c0] : !any\n"
    "  %r:6 = memref.extract_strided_metadata %m : !any -> memref<i16>, index, index, index, index, index\n"
    "  return %r#5 : index\n"
    "}\n"
    "func.func @add(%a: tensor<2x3xi16>, %b: tensor<*xi16>) -> tensor<*xi16> {\n"
    "  %any = tensor.cast %a : tensor<2x3xi16> to tensor<*xi16>\n"
    "  %r = arith.addi %any, %b : tensor<*xi16>\n"
    "  return %r : tensor<*xi16>\n"
    "}\n"
    "func.func @large(%t: tensor<1000xi8>) -> tensor<1000xi8> {\n"
    "  %r = arith.addi %t, %t : tensor<1000xi8>\n"
    "  return %r : tensor<1000xi8>\n"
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

typedef struct {
  pleat_context *context;
  pleat_source *source;
  pleat_module *module;
  pleat_evaluator *evaluator;
} Loaded;

static Loaded load(const char *function) {
  Loaded loaded = {0};
  assert_null(pleat_context_new(&loaded.context));
  assert_null(pleat_source_from_text("f.mlir", text, strlen(text), 1, &loaded.source));
  assert_null(pleat_module_parse(loaded.context, loaded.source, &loaded.module));
  assert_null(pleat_evaluator_new(loaded.module, function, NULL, &loaded.evaluator));
  return loaded;
}

static void unload(Loaded loaded) {
  pleat_evaluator_free(loaded.evaluator);
  pleat_module_free(loaded.module);
  pleat_source_free(loaded.source);
  pleat_context_free(loaded.context);
}

static void assert_error(pleat_error *error, const char *message) {
  assert_non_null(error);
  assert_string_equal(pleat_error_message(error), message);
  pleat_error_free(error);
}

static void assert_returns(pleat_evaluator *evaluator) {
  pleat_ending ending = PLEAT_UNDEFINED;
  assert_null(pleat_evaluator_run(evaluator, &ending));
  assert_int_equal(ending, PLEAT_RETURNED);
}

static void every_input_of_a_small_function(void **state) {
  (void)state;
  Loaded loaded = load("f");
  pleat_evaluator *evaluator = loaded.evaluator;
  assert_false(pleat_evaluator_set_bits(evaluator, 0, (uint64_t[]){1, 2}, 2));
  assert_false(pleat_evaluator_set_bits(evaluator, 2, (uint64_t[]){1}, 1));
  for (uint64_t input = 0; input < 65536; input++) check_run(evaluator, input >> 8, input & 255);

  assert_null(pleat_evaluator_why_stopped(evaluator));
  check_run(evaluator, 1, 0);
  pleat_error *error = pleat_evaluator_why_stopped(evaluator);
  assert_int_equal(pleat_error_location(error).line, 2);
  assert_non_null(strstr(pleat_error_message(error), "division by zero"));

  pleat_error_free(error);
  unload(loaded);
}

static const int16_t numbers[] = {1, 2, 3, 4, 5, 6};
static const int64_t two_by_three[] = {2, 3};

static pleat_array numbers_with(size_t first, const int64_t *strides) {
  return (pleat_array){"i16", sizeof *numbers, 2, two_by_three, strides, numbers + first, NULL};
}

static void assert_elements(const pleat_array *array, const int16_t wanted[6]) {
  assert_string_equal(array->element_type, "i16");
  assert_int_equal(array->element_size, sizeof *wanted);
  assert_int_equal(array->rank, 2);
  assert_memory_equal(array->sizes, two_by_three, sizeof two_by_three);
  assert_null(array->strides);
  assert_memory_equal(array->data, wanted, 6 * sizeof *wanted);
}

// The function sets the memref's first element to 0, and gives its last stride.
static void check_strides(pleat_evaluator *evaluator, pleat_array given, uint64_t stride, const int16_t left[6]) {
  pleat_array array;
  uint64_t seen = 0;
  assert_null(pleat_evaluator_set_array(evaluator, 0, &given));
  assert_null(pleat_evaluator_argument_array(evaluator, 0, &array));
  assert_int_equal(*(const int16_t *)array.data, *(const int16_t *)given.data);
  assert_returns(evaluator);
  assert_true(pleat_evaluator_result_bits(evaluator, 0, &seen, &(bool){false}, 1));
  assert_int_equal(seen, stride);
  assert_null(pleat_evaluator_argument_array(evaluator, 0, &array));
  assert_elements(&array, left);
  assert_null(array.poison);
}

static void a_memref_takes_the_strides_that_it_can(void **state) {
  (void)state;
  Loaded loaded = load("strided");
  check_strides(loaded.evaluator, numbers_with(0, NULL), 1, (int16_t[]){0, 2, 3, 4, 5, 6});
  check_strides(loaded.evaluator, numbers_with(0, (int64_t[]){2, 4}), 2, (int16_t[]){0, 3, 5, 2, 4, 6});
  check_strides(loaded.evaluator, numbers_with(0, (int64_t[]){0, 2}), 1, (int16_t[]){0, 2, 3, 0, 2, 3});
  check_strides(loaded.evaluator, numbers_with(5, (int64_t[]){-6, -2}), 1, (int16_t[]){0, 5, 4, 3, 2, 1});
  unload(loaded);
}

static void poison_goes_in_and_comes_out(void **state) {
  (void)state;
  Loaded loaded = load("add");
  pleat_array given = numbers_with(0, NULL), sum;
  assert_null(pleat_evaluator_set_array(loaded.evaluator, 0, &given));
  const bool poison[6] = {[4] = true};
  given.poison = poison;
  assert_null(pleat_evaluator_set_array(loaded.evaluator, 1, &given));
  for (int run = 0; run < 2; run++) {
    assert_returns(loaded.evaluator);
    assert_null(pleat_evaluator_result_array(loaded.evaluator, 0, &sum));
    assert_elements(&sum, (int16_t[]){2, 4, 6, 8, 0, 12});
    assert_memory_equal(sum.poison, poison, sizeof poison);
  }
  unload(loaded);
}

static void an_array_must_fit_its_argument(void **state) {
  (void)state;
  Loaded loaded = load("add");
  pleat_evaluator *evaluator = loaded.evaluator;
  pleat_array given = numbers_with(0, NULL);
  assert_error(pleat_evaluator_set_array(evaluator, 2, &given), "there is no such argument");
  assert_error(pleat_evaluator_result_array(evaluator, 0, &given), "there is no such result");
  assert_error(pleat_evaluator_argument_array(evaluator, 1, &given), "argument 2, of type tensor<*xi16>: it is poison");
  given.sizes = (int64_t[]){3, 2};
  assert_error(pleat_evaluator_set_array(evaluator, 0, &given),
               "argument 1, of type tensor<2x3xi16>: the array has size 3 in dimension 0");
  given.rank = 1;
  assert_error(pleat_evaluator_set_array(evaluator, 0, &given),
               "argument 1, of type tensor<2x3xi16>: the array has rank 1");
  given.element_size = 4;
  assert_error(pleat_evaluator_set_array(evaluator, 1, &given),
               "argument 2, of type tensor<*xi16>: its elements take 2 bytes, not 4");
  given.element_type = "f32";
  assert_error(pleat_evaluator_set_array(evaluator, 1, &given),
               "argument 2, of type tensor<*xi16>: the array's elements are of type f32");
  unload(loaded);
}

static void a_large_tensor_is_set_and_read_by_its_bits(void **state) {
  (void)state;
  enum { COUNT = 1000 };
  Loaded loaded = load("large");
  uint64_t lanes[COUNT];
  bool poison[COUNT];
  assert_returns(loaded.evaluator);
  assert_true(pleat_evaluator_result_bits(loaded.evaluator, 0, lanes, poison, COUNT));
  assert_true(poison[COUNT - 1]);
  for (size_t i = 0; i < COUNT; i++) lanes[i] = i;
  assert_true(pleat_evaluator_set_bits(loaded.evaluator, 0, lanes, COUNT));
  assert_returns(loaded.evaluator);
  assert_true(pleat_evaluator_result_bits(loaded.evaluator, 0, lanes, poison, COUNT));
  for (size_t i = 0; i < COUNT; i++) assert_true(!poison[i] && lanes[i] == 2 * i % 256);
  unload(loaded);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_input_of_a_small_function), cmocka_unit_test(a_memref_takes_the_strides_that_it_can),
      cmocka_unit_test(poison_goes_in_and_comes_out), cmocka_unit_test(an_array_must_fit_its_argument),
      cmocka_unit_test(a_large_tensor_is_set_and_read_by_its_bits)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
