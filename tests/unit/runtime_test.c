// The runtime's entry points: that each format number means its format, and each name its operation.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "../../runtime/apfloat.h"
#include "number/float/softfloat.h"
#include <cmocka.h>

enum { HALF = 0, SINGLE = 2 };
// As f16.
enum { ONE = 0x3C00, TWO = 0x4000, THREE = 0x4200, FIVE = 0x4500, TWO_POINT_SEVEN = 0x4166, MINUS = 0x8000 };
enum { QUIET_NAN = 0x7E00, SIGNALLING_NAN = 0x7D00, HALF_INFINITY = 0x7C00 };

static void numbers_name_their_formats(void **state) {
  (void)state;
  for (const FloatFormat *format = float_formats; format < float_formats + FLOAT_FORMAT_COUNT; format++) {
    if (format->width > 64) continue;
    uint64_t largest = (uint64_t)float_largest(format, false);
    double value = float_to_double(format, largest);
    assert_memory_equal(&(uint64_t){_mlir_apfloat_convert(format->apfloat_number, 3, largest)}, &value, sizeof value);
  }
}

static void the_old_entry_points_keep_their_meanings(void **state) {
  (void)state;
  assert_int_equal(_mlir_apfloat_remainder(HALF, FIVE, THREE), MINUS | ONE);
  assert_int_equal(_mlir_apfloat_convert_to_int(HALF, 8, false, TWO_POINT_SEVEN), 3);
  assert_int_equal(_mlir_apfloat_convert_to_int(HALF, 8, false, MINUS | HALF_INFINITY), 0x80);
  assert_int_equal(_mlir_apfloat_convert_to_int(HALF, 8, true, QUIET_NAN), 0);
  assert_int_equal(_mlir_apfloat_convert_from_int(HALF, 8, false, (uint64_t)-3), MINUS | THREE);
  assert_int_equal(_mlir_apfloat_minnum(HALF, SIGNALLING_NAN, ONE), SIGNALLING_NAN | QUIET_NAN);
  assert_int_equal(_mlir_apfloat_maxnum(HALF, QUIET_NAN, ONE), ONE);
  assert_int_equal(_mlir_apfloat_subtract(HALF, FIVE, THREE), TWO);
  assert_int_equal(_mlir_apfloat_abs(HALF, _mlir_apfloat_neg(HALF, TWO)), TWO);
  assert_true(_mlir_apfloat_isinfinite(HALF, HALF_INFINITY) && !_mlir_apfloat_isfinite(HALF, QUIET_NAN));
  assert_true(_mlir_apfloat_isnormal(HALF, ONE) && !_mlir_apfloat_isnormal(HALF, 1));
}

static void the_new_ones_mean_the_ops(void **state) {
  (void)state;
  assert_int_equal(_mlir_apfloat_fmod(HALF, FIVE, THREE), TWO);
  assert_int_equal(_mlir_apfloat_truncate_to_int(HALF, 8, false, TWO_POINT_SEVEN), 2);
  assert_int_equal(_mlir_apfloat_minimumnum(HALF, SIGNALLING_NAN, ONE), ONE);
  assert_int_equal(_mlir_apfloat_add_rounded(HALF, ONE, 1, ROUND_UPWARD), ONE + 1);
  assert_int_equal(_mlir_apfloat_subtract_rounded(HALF, ONE, ONE, ROUND_DOWNWARD), MINUS);
  assert_int_equal(_mlir_apfloat_convert_rounded(SINGLE, HALF, 0x7F7FFFFF, ROUND_TOWARD_ZERO), HALF_INFINITY - 1);
  assert_int_equal(_mlir_apfloat_flush_denormals(HALF, MINUS | 0x3FF), MINUS);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(numbers_name_their_formats),
      cmocka_unit_test(the_old_entry_points_keep_their_meanings),
      cmocka_unit_test(the_new_ones_mean_the_ops),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
