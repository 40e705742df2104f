// The float formats through pleat.h, and the host's floating-point and MPFR state around the library.
#include "pleat.h"
#include <fenv.h>
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>
#include <mpfr.h>

static pleat_float parsed(const pleat_float_format *format, const char *text) {
  pleat_float value;
  assert_true(pleat_float_parse(format, text, &value, NULL));
  return value;
}

static void every_format_is_found_and_reads_its_own_text(void **state) {
  (void)state;
  size_t count = 0;
  for (; pleat_float_format_name(count); count++) {
    const pleat_float_format *format = pleat_float_format_named(pleat_float_format_name(count));
    assert_non_null(format);
    uint32_t width = pleat_float_format_width(format);
    assert_true(pleat_float_to_double(format, parsed(format, "2")) == 2.0);
    for (uint64_t bits = 0; width <= 8 && bits >> width == 0; bits++) {
      char text[PLEAT_FLOAT_TEXT_SIZE];
      pleat_float_print(format, (pleat_float){bits | UINT64_MAX << width, UINT64_MAX}, text);
      if (strcmp(text, "nan") != 0) assert_int_equal(parsed(format, text).low, bits);
    }
  }
  assert_true(count >= 19);
  assert_null(pleat_float_format_named("f33"));
  assert_false(pleat_float_parse(pleat_float_format_named("f32"), "1.5x", &(pleat_float){0}, NULL));
}

static void operations_round_and_give_a_status(void **state) {
  (void)state;
  enum { INEXACT = PLEAT_FLOAT_INEXACT, OVER = PLEAT_FLOAT_OVERFLOW | INEXACT, INVALID = PLEAT_FLOAT_INVALID };
  static const struct {
    const char *format;
    pleat_float_operation operation;
    pleat_rounding rounding;
    const char *operands[3], *result;
    uint32_t status;
  } cases[] = {
      {"f16", PLEAT_FLOAT_ADD, PLEAT_ROUND_NEAREST_EVEN, {"2048", "1"}, "2048", INEXACT},
      {"f16", PLEAT_FLOAT_ADD, PLEAT_ROUND_NEAREST_AWAY, {"2048", "1"}, "2050", INEXACT},
      {"f16", PLEAT_FLOAT_SUB, PLEAT_ROUND_DOWNWARD, {"1", "1"}, "-0", 0},
      {"f8E4M3FN", PLEAT_FLOAT_MUL, PLEAT_ROUND_NEAREST_EVEN, {"448", "2"}, "nan", OVER},
      {"f4E2M1FN", PLEAT_FLOAT_MUL, PLEAT_ROUND_NEAREST_EVEN, {"6", "2"}, "6", OVER},
      {"f8E5M2", PLEAT_FLOAT_DIV, PLEAT_ROUND_UPWARD, {"1", "3"}, "0.375", INEXACT},
      {"f128", PLEAT_FLOAT_DIV, PLEAT_ROUND_NEAREST_EVEN, {"1", "10"}, "0.1", INEXACT},
      {"f32", PLEAT_FLOAT_REM, PLEAT_ROUND_NEAREST_EVEN, {"-7", "4"}, "-3", 0},
      {"f32", PLEAT_FLOAT_MINIMUM, PLEAT_ROUND_NEAREST_EVEN, {"0", "-0"}, "-0", 0},
      {"f32", PLEAT_FLOAT_MAXIMUM, PLEAT_ROUND_NEAREST_EVEN, {"-inf", "1"}, "1", 0},
      {"bf16", PLEAT_FLOAT_FMA, PLEAT_ROUND_NEAREST_EVEN, {"17", "17", "-288"}, "1", 0},
      {"f80", PLEAT_FLOAT_NEG, PLEAT_ROUND_NEAREST_EVEN, {"1.5"}, "-1.5", 0},
      {"f64", PLEAT_FLOAT_ABS, PLEAT_ROUND_NEAREST_EVEN, {"-inf"}, "inf", 0},
      {"f64", PLEAT_FLOAT_SQRT, PLEAT_ROUND_NEAREST_EVEN, {"2"}, "1.4142135623730951", INEXACT},
      {"f64", PLEAT_FLOAT_SQRT, PLEAT_ROUND_NEAREST_EVEN, {"-1"}, "nan", INVALID},
      {"f32", PLEAT_FLOAT_ROUND, PLEAT_ROUND_TOWARD_ZERO, {"-2.75"}, "-2", INEXACT},
      {"f32", (pleat_float_operation)15, PLEAT_ROUND_NEAREST_EVEN, {"1"}, "nan", INVALID},
      {"f32", PLEAT_FLOAT_ABS, (pleat_rounding)7, {"1"}, "nan", INVALID},
  };
  for (size_t i = 0; i < sizeof cases / sizeof *cases; i++) {
    const pleat_float_format *format = pleat_float_format_named(cases[i].format);
    pleat_float operands[3] = {{0}};
    for (size_t j = 0; j < 3 && cases[i].operands[j]; j++) operands[j] = parsed(format, cases[i].operands[j]);
    uint32_t status = 0;
    pleat_float result = pleat_float_apply(format, cases[i].operation, operands, cases[i].rounding, &status);
    pleat_float expected = parsed(format, cases[i].result);
    if (result.low != expected.low || result.high != expected.high || status != cases[i].status)
      fail_msg("case %zu gives %#llx with status %u", i, (unsigned long long)result.low, status);
  }
}

static void compares_and_converts(void **state) {
  (void)state;
  const pleat_float_format *f32 = pleat_float_format_named("f32"), *f16 = pleat_float_format_named("f16");
  pleat_float one = parsed(f32, "1"), tenth = parsed(f32, "0.1");
  assert_int_equal(pleat_float_compare(f32, tenth, one), PLEAT_FLOAT_LESS);
  assert_int_equal(pleat_float_compare(f32, one, tenth), PLEAT_FLOAT_GREATER);
  assert_int_equal(pleat_float_compare(f32, parsed(f32, "0"), parsed(f32, "-0")), PLEAT_FLOAT_EQUAL);
  assert_int_equal(pleat_float_compare(f32, one, parsed(f32, "nan")), PLEAT_FLOAT_UNORDERED);
  uint32_t status = 0;
  assert_int_equal(pleat_float_convert(f32, f16, one, PLEAT_ROUND_UPWARD, &status).low, 0x3C00);
  assert_int_equal(status, 0);
  assert_int_equal(pleat_float_convert(f32, f16, tenth, PLEAT_ROUND_UPWARD, NULL).low, 0x2E67);
  assert_int_equal(pleat_float_from_double(f16, 0.1, PLEAT_ROUND_DOWNWARD, NULL).low, 0x2E66);
  pleat_float_from_double(pleat_float_format_named("f8E4M3FNUZ"), -0.0, PLEAT_ROUND_UPWARD, &status);
  assert_int_equal(status, PLEAT_FLOAT_INEXACT);
  assert_true(pleat_float_parse(pleat_float_format_named("f4E2M1FN"), "nan", &one, &status));
  assert_int_equal(status, PLEAT_FLOAT_INEXACT | PLEAT_FLOAT_UNREPRESENTABLE);
}

// The host's state

typedef struct {
  char data[4000];
  size_t size;
} Text;

static bool collect(void *state, const char *data, size_t size) {
  Text *text = state;
  if (size >= sizeof text->data - text->size) return false;
  memcpy(text->data + text->size, data, size);
  text->size += size;
  return true;
}

static bool collect_verdict(void *text, const pleat_report *report) {
  const char *name = pleat_verdict_name(pleat_report_verdict(report));
  return collect(text, name, strlen(name));
}

// It reaches MPFR, the vector loops, long decimals and the check of a licence.
static void fold_and_check(Text *out) {
  static const char program[] =
      "func.func @f() -> (f64, vector<16xf32>, f128) {\n"
      "  %a = arith.constant 100.5 : f64\n"
      "  %e = math.exp %a : f64\n"
      "  %v = arith.constant dense<[1., 2., 3., 4., 5., 6., 7., 8., 9., 10., 11., 12., 13., 14., 15., 1.e-40]> : vector<16xf32>\n"
      "  %w = arith.constant dense<3.0> : vector<16xf32>\n"
      "  %q = arith.divf %v, %w : vector<16xf32>\n"
      "  %l = arith.constant 1.234567890123456789012345678901234567890e-300 : f128\n"
      "  return %e, %q, %l : f64, vector<16xf32>, f128\n"
      "}\n"
      "func.func @g(%x: f8E4M3FN) -> f8E4M3FN {\n"
      "  %c = arith.constant 3.0 : f8E4M3FN\n"
      "  %p = math.powf %x, %c fastmath<fast> : f8E4M3FN\n"
      "  return %p : f8E4M3FN\n"
      "}\n";
  pleat_context *context = NULL;
  pleat_source *source = NULL;
  pleat_module *before = NULL, *after = NULL;
  pleat_pipeline *pipeline = NULL;
  pleat_checker *checker = NULL;
  pleat_check_options options = PLEAT_CHECK_DEFAULTS;
  options.solver = "none";
  options.threads = 1;
  options.seconds = 100;
  assert_null(pleat_context_new(&context));
  assert_null(pleat_source_from_text("in.mlir", program, strlen(program), 1, &source));
  assert_null(pleat_module_parse(context, source, &before));
  assert_null(pleat_module_parse(context, source, &after));
  assert_null(pleat_pipeline_new(context, &pipeline));
  assert_null(pleat_pipeline_add_text(pipeline, "builtin.module(math-algebraic-simplification,canonicalize)"));
  assert_null(pleat_pipeline_run(pipeline, after));
  assert_null(pleat_module_print(after, NULL, collect, out));
  assert_null(pleat_checker_new(&options, &checker));
  assert_null(pleat_check_modules(checker, before, after, collect_verdict, out));
  pleat_checker_free(checker);
  pleat_pipeline_free(pipeline);
  pleat_module_free(after);
  pleat_module_free(before);
  pleat_source_free(source);
  pleat_context_free(context);
}

static void the_host_state_changes_nothing_and_is_kept(void **state) {
  (void)state;
  Text usual = {0}, odd = {0};
  fold_and_check(&usual);
  assert_null(strstr(usual.data, "math.exp"));
  assert_null(strstr(usual.data, "arith.divf"));
  assert_non_null(strstr(usual.data, "licensed"));

  mpfr_set_emin(-10);
  mpfr_set_emax(10);
  mpfr_set_default_prec(5);
  mpfr_set_default_rounding_mode(MPFR_RNDD);
  mpfr_flags_restore(MPFR_FLAGS_ERANGE, MPFR_FLAGS_ALL);
  assert_int_equal(fesetround(FE_DOWNWARD), 0);
  fold_and_check(&odd);
  volatile float one = 1, three = 3, third = one / three; // fegetround may read another unit's state
  int rounding = fegetround();
  assert_int_equal(fesetround(FE_TONEAREST), 0);

  assert_int_equal(rounding, FE_DOWNWARD);
  assert_true(third < one / three);
  assert_int_equal(mpfr_get_emin(), -10);
  assert_int_equal(mpfr_get_emax(), 10);
  assert_int_equal(mpfr_get_default_prec(), 5);
  assert_int_equal(mpfr_get_default_rounding_mode(), MPFR_RNDD);
  assert_int_equal(mpfr_flags_save(), MPFR_FLAGS_ERANGE);
  assert_string_equal(odd.data, usual.data);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_format_is_found_and_reads_its_own_text),
      cmocka_unit_test(operations_round_and_give_a_status),
      cmocka_unit_test(compares_and_converts),
      cmocka_unit_test(the_host_state_changes_nothing_and_is_kept),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
