// Decimal text: literals against MPFR, printed forms against known answers, and both ways round.
#include "float_judge.h"

#include "number/float/text.h"

#include <stdlib.h>
#include <string.h>

typedef size_t Printer(const FloatFormat *, FloatBits, char *);

static FloatBits parsed(const FloatFormat *format, const char *text, unsigned *status) {
  FloatBits bits = 0;
  assert_true(float_parse(format, text, strlen(text), &bits, status));
  return bits;
}

static const char *printed(Printer *print, const FloatFormat *format, FloatBits a, char text[FLOAT_TEXT_MAX + 1]) {
  text[print(format, a, text)] = '\0';
  return text;
}

static void check_literal(const FloatFormat *format, const char *text) {
  MPFR_DECL_INIT(value, JUDGE_PRECISION);
  judge_make_odd(value, mpfr_strtofr(value, text, NULL, 10, MPFR_RNDZ));
  unsigned status = 0;
  FloatBits bits = parsed(format, text, &status);
  if (!judge_accepts(format, value, ROUND_NEAREST_EVEN, bits, status)) fail_msg("%.200s : %s", text, format->name);
}

static void test_known_text(void **state) {
  (void)state;
  static const struct {
    FloatFormatIndex format;
    const char *literal, *attribute, *shortest;
  } cases[] = {
      {FLOAT_F16, "0.1", "9.997550e-02", "0.1"},
      {FLOAT_F16, "1e9", "0x7C00", "inf"},
      {FLOAT_F32, "-0.0", "-0.000000e+00", "-0.0"},
      {FLOAT_F32, "0.7", "0.699999988", "0.7"},
      {FLOAT_F32, "1e-5", "9.99999974E-6", "1.0e-05"},
      {FLOAT_F32, "123456", "1.234560e+05", "123456.0"},
      {FLOAT_F32, "-123456.5", "-123456.5", "-123456.5"},
      {FLOAT_F32, "1234567", "0x4996B438", "1234567.0"},
      {FLOAT_F32, ".012345678", "0.0123456782", "0.012345678"},
      {FLOAT_F32, "1.00000005960464477539062500001", "1.00000012", "1.0000001"},
      {FLOAT_F64, "12345670000.", "1.234567E+10", "12345670000.0"},
      {FLOAT_F64, "1e23", "9.9999999999999991E+22", "1.0e+23"},
      {FLOAT_F64, "4e-324", "4.940660e-324", "5.0e-324"},
      {FLOAT_F64, "-1e99999999999999999999999999", "0xFFF0000000000000", "-inf"},
      {FLOAT_F64, "1e-99999999999999999999999999", "0.000000e+00", "0.0"},
      {FLOAT_F64, "0e99999999999999999999999999", "0.000000e+00", "0.0"},
      {FLOAT_F8E4M3FN, "465", "0x7F", "nan"},
      {FLOAT_F4E2M1FN, "1e9", "6.000000e+00", "6.0"},
  };
  for (size_t index = 0; index < sizeof cases / sizeof *cases; index++) {
    const FloatFormat *format = &float_formats[cases[index].format];
    unsigned status = 0;
    FloatBits bits = parsed(format, cases[index].literal, &status);
    char text[FLOAT_TEXT_MAX + 1];
    assert_string_equal(printed(float_print, format, bits, text), cases[index].attribute);
    assert_string_equal(printed(float_print_shortest, format, bits, text), cases[index].shortest);
  }
}

static void test_malformed_literals(void **state) {
  (void)state;
  static const char *const texts[] = {"",      "-",   ".",   "-.e1", "e5",  "1e",    "1e+",
                                      "1.2.3", "1,5", "--1", "1e5x", "inf", "0x1p3", " 1"};
  for (size_t index = 0; index < sizeof texts / sizeof *texts; index++) {
    FloatBits bits = 0;
    unsigned status = 0;
    assert_false(float_parse(&float_formats[FLOAT_F32], texts[index], strlen(texts[index]), &bits, &status));
  }
}

static void test_random_literals(void **state) {
  (void)state;
  uint64_t seed = 1;
  FOR_EACH_FORMAT (format) {
    for (int trial = 0; trial < 3000; trial++) {
      char text[96] = {random_word(&seed) & 1 ? '-' : '+'};
      size_t length = 3 + random_word(&seed) % (trial % 2 ? 60 : 8);
      for (size_t index = 1; index < length; index++) text[index] = "0000001234567899"[random_word(&seed) % 16];
      text[1 + random_word(&seed) % (length - 1)] = '.';
      int reach = trial % 3 ? 10 : format->max_exponent / 3 + 50;
      int exponent = (int)(random_word(&seed) % (uint64_t)(2 * reach)) - reach;
      assert_true(snprintf(text + length, sizeof text - length, "e%d", exponent) > 0);
      check_literal(format, text);
    }
  }
}

// The midpoint above `a` written in full, then a little more, then a little less.
static void check_midpoint(const FloatFormat *format, FloatBits a) {
  MPFR_DECL_INIT(low, JUDGE_PRECISION);
  MPFR_DECL_INIT(middle, JUDGE_PRECISION);
  judge_decode(low, format, a);
  judge_decode(middle, format, a + 1);
  mpfr_add(middle, middle, low, MPFR_RNDN);
  mpfr_div_2ui(middle, middle, 1, MPFR_RNDN);
  if (!mpfr_regular_p(middle)) return;
  char *text = NULL;
  assert_true(mpfr_asprintf(&text, "%.*Re", format->max_exponent + 2 * format->precision + 20, middle) > 0);
  check_literal(format, text);
  char *digit = strchr(text, 'e') - 1;
  *digit = '1';
  check_literal(format, text);
  for (*digit = '0'; *digit == '0' || *digit == '.'; digit--)
    if (*digit == '0') *digit = '9';
  --*digit;
  check_literal(format, text);
  mpfr_free_str(text);
}

static void test_midpoints(void **state) {
  (void)state;
  uint64_t seed = 2;
  FOR_EACH_FORMAT (format) {
    check_midpoint(format, 0);
    check_midpoint(format, low_bits(format->precision) - 1);
    for (unsigned index = 0; index < sample_count(format, format->width > 64 ? 40 : 500); index++)
      check_midpoint(format, sample(format, index, &seed));
  }
}

static void test_long_run_of_zeros(void **state) {
  (void)state;
  char *text = NULL;
  assert_true(mpfr_asprintf(&text, "0.%0*de100000", 100000, 3) > 0);
  unsigned status = 0;
  assert_true(parsed(&float_formats[FLOAT_F32], text, &status) == 0x40400000 && !status);
  mpfr_free_str(text);
}

static int significant_digits(const char *text) {
  size_t end = strcspn(text, "e");
  size_t first = strspn(text, "-0.");
  while (end > first && strchr("0.", text[end - 1])) end--;
  return (int)(end - first) - (memchr(text + first, '.', end - first) != NULL);
}

// Neither neighbour of `value` that has `digits` digits reads back.
static void check_none_shorter(const FloatFormat *format, FloatBits a, mpfr_srcptr value, int digits) {
  for (int side = 0; side < 2; side++) {
    char text[FLOAT_TEXT_MAX];
    mpfr_snprintf(text, sizeof text, "%.*R*e", digits - 1, side ? MPFR_RNDU : MPFR_RNDD, value);
    unsigned status = 0;
    if (parsed(format, text, &status) == a && !(status & FLOAT_OVERFLOW))
      fail_msg("%s : %s is shorter", text, format->name);
  }
}

static void test_printed_text_reads_back(void **state) {
  (void)state;
  MPFR_DECL_INIT(value, JUDGE_PRECISION);
  uint64_t seed = 3;
  FOR_EACH_FORMAT (format) {
    for (unsigned index = 0; index < sample_count(format, format->width > 64 ? 200 : 5000); index++) {
      FloatBits a = sample(format, index, &seed);
      char text[FLOAT_TEXT_MAX + 1];
      unsigned status = 0;
      if (printed(float_print, format, a, text)[1] != 'x')
        assert_true(parsed(format, text, &status) == a);
      else if (format->width <= 64)
        assert_true(strtoull(text, NULL, 16) == a);
      judge_decode(value, format, a);
      if (!mpfr_regular_p(value)) continue;
      assert_true(parsed(format, printed(float_print_shortest, format, a, text), &status) == a);
      if (significant_digits(text) > 1) check_none_shorter(format, a, value, significant_digits(text) - 1);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(test_known_text),        cmocka_unit_test(test_malformed_literals),
      cmocka_unit_test(test_random_literals),   cmocka_unit_test(test_midpoints),
      cmocka_unit_test(test_long_run_of_zeros), cmocka_unit_test(test_printed_text_reads_back),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
