// Hex text at every length around the vector blocks, and with every character at every position.
#include "number/hex.h"

#include "float_judge.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static void bytes_read_back_in_either_case(void **state) {
  (void)state;
  enum { MOST = 300 };
  for (size_t count = 0; count <= MOST; count++) {
    uint8_t bytes[MOST];
    char expected[2 * MOST + 1];
    for (size_t i = 0; i < count; i++) {
      bytes[i] = (uint8_t)(i * 37 + count);
      assert_int_equal(snprintf(expected + 2 * i, 3, "%02X", bytes[i]), 2);
    }
    // cmocka's allocator notices a write past the end.
    char *text = test_malloc(2 * count);
    uint8_t *decoded = test_malloc(count);
    hex_encode(text, bytes, count);
    assert_memory_equal(text, expected, 2 * count);
    for (size_t i = 0; i < 2 * count; i += 3) text[i] = (char)tolower(text[i]);
    assert_true(hex_decode(decoded, text, count));
    assert_memory_equal(decoded, bytes, count);
    test_free(decoded);
    test_free(text);
  }
}

static void only_digits_are_accepted(void **state) {
  (void)state;
  enum { COUNT = 70 };
  char text[2 * COUNT];
  uint8_t bytes[COUNT];
  for (size_t position = 0; position < sizeof text; position++) {
    memset(text, 'a', sizeof text);
    for (int c = 0; c < 256; c++) {
      text[position] = (char)c;
      assert_int_equal(hex_decode(bytes, text, COUNT), isxdigit(c) != 0);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(bytes_read_back_in_either_case),
      cmocka_unit_test(only_digits_are_accepted),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
