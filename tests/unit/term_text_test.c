// What the lit tests of types and attributes cannot spell out: generated input, and affine expressions as values.
#include "ir/context.h"
#include "text/parse/term.h"
#include "text/print/term.h"

#include <setjmp.h>

#include <cmocka.h>

static const Dialect *const no_dialects[] = {NULL};

static int make_context(void **state) {
  *state = context_new(no_dialects);
  return 0;
}

static int free_context(void **state) {
  context_free(*state);
  return 0;
}

// Definitions of aliases, then an attribute.
typedef struct {
  Context *context;
  Buffer text;
  Arena arena;
  Attr result;
  Failure failure;
} Reading;

static void read_text(void *argument) {
  Reading *reading = argument;
  memset(buffer_room(&reading->text, SOURCE_PADDING), 0, SOURCE_PADDING);
  Source source = {.text = reading->text.data, .size = reading->text.size};
  Parser parser = parser_begin(reading->context, NULL, &source, &reading->arena);
  while (accept_top_level_definition(&parser)) {
  }
  reading->result = parse_attribute(&parser, NULL);
}

static bool reads(Reading *reading) {
  bool done = attempt(read_text, reading, &reading->failure);
  buffer_free(&reading->text);
  arena_free(&reading->arena);
  return done;
}

static void put_nested(Buffer *text, const char *const form[5], int depth) {
  put_text(text, form[0]);
  for (int i = 0; i < depth; i++) put_text(text, form[1]);
  put_text(text, form[2]);
  for (int i = 0; i < depth; i++) put_text(text, form[3]);
  put_text(text, form[4]);
}

static void nesting_is_limited(void **state) {
  static const char *const forms[][5] = {
      {"", "[", "1", "]", ""},
      {"", "{a = ", "1", "}", ""},
      {"", "tuple<", "i1", ">", ""},
      {"", "(", "i1", ") -> i1", ""},
      {"loc(", "\"a\"(", "\"b\"", ")", ")"},
      {"affine_map<(i) -> (", "(", "i", ")", ")>"},
      {"affine_map<(i) -> (", "", "i", " floordiv 3", ")>"},
  };
  for (size_t i = 0; i < COUNT_OF(forms); i++) {
    Reading reading = {.context = *state};
    put_nested(&reading.text, forms[i], MAX_NESTING - 1);
    assert_true(reads(&reading));
    put_nested(&reading.text, forms[i], 100 * MAX_NESTING);
    assert_false(reads(&reading));
    assert_non_null(strstr(reading.failure.message, "at most 1000 deep"));
  }
}

static void put_doubling_aliases(Buffer *text, int levels) {
  put_text(text, "#a0 = 1\n");
  for (int i = 0; i < levels; i++) put_format(text, "#a%d = [#a%d, #a%d]\n", i + 1, i, i);
  put_format(text, "[#a%d]", levels);
}

static void aliases_are_not_expanded(void **state) {
  Reading reading = {.context = *state};
  put_doubling_aliases(&reading.text, 500);
  assert_true(reads(&reading));
  Buffer message = {0};
  write_term(*state, &message, reading.result);
  assert_string_equal(buffer_text(&message) + message.size - 3, "...");
  buffer_free(&message);

  put_doubling_aliases(&reading.text, 2 * MAX_NESTING);
  assert_false(reads(&reading));
  assert_non_null(strstr(reading.failure.message, "at most 1000 deep"));
}

static void tabs_and_carriage_returns_are_spaces(void **state) {
  Type plain = type_from_text(*state, SLICE("tuple<i1, f32>"));
  assert_ptr_equal(type_from_text(*state, SLICE("\ttuple<\r\n\ti1, // why\r\nf32\t>\r\n")), plain);
}

static int64_t random_below(uint64_t *seed, int64_t bound) {
  *seed = hash_mix(*seed, 1);
  return (int64_t)(*seed % (uint64_t)bound);
}

static int64_t floor_quotient(int64_t a, int64_t positive) { return (a - (a < 0 ? positive - 1 : 0)) / positive; }

// Builds an expression over two dimensions and a symbol, and works out its value without simplifying.
static AffineExpr random_expr(Context *context, uint64_t *seed, int depth, const int64_t *operands, int64_t *value) {
  if (depth == 0) {
    uint32_t leaf = (uint32_t)random_below(seed, 4);
    *value = leaf < 3 ? operands[leaf] : random_below(seed, 17) - 8;
    if (leaf == 3) return affine_constant(context, *value);
    return leaf == 2 ? affine_symbol(context, 0) : affine_dimension(context, leaf);
  }
  TermKind kind = (TermKind)(AFFINE_ADD + random_below(seed, 5));
  int64_t a = 0;
  int64_t b = 1 + random_below(seed, 8);
  AffineExpr left = random_expr(context, seed, depth - 1, operands, &a);
  AffineExpr right =
      kind == AFFINE_ADD ? random_expr(context, seed, depth - 1, operands, &b) : affine_constant(context, b);
  switch (kind) {
  case AFFINE_ADD: *value = a + b; break;
  case AFFINE_MUL: *value = a * b; break;
  case AFFINE_MOD: *value = a - floor_quotient(a, b) * b; break;
  case AFFINE_FLOORDIV: *value = floor_quotient(a, b); break;
  default: *value = -floor_quotient(-a, b); break;
  }
  return affine_binary(context, kind, left, right);
}

static void simplifying_and_printing_keep_the_value(void **state) {
  uint64_t seed = 2;
  for (int i = 0; i < 20000; i++) {
    int64_t operands[3];
    for (int j = 0; j < 3; j++) operands[j] = random_below(&seed, 41) - 20;
    int64_t expected = 0;
    AffineExpr expr = random_expr(*state, &seed, 1 + i % 5, operands, &expected);
    Buffer text = {0};
    write_term(*state, &text, affine_map(*state, 2, 1, &expr, 1));
    AffineExpr both[] = {expr, attribute_from_text(*state, buffer_slice(&text), NULL)->children[0]};
    buffer_free(&text);
    for (size_t j = 0; j < COUNT_OF(both); j++) {
      int64_t value = 0;
      assert_true(affine_evaluate(both[j], operands, 2, &value));
      assert_int_equal(value, expected);
    }
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(nesting_is_limited),
      cmocka_unit_test(aliases_are_not_expanded),
      cmocka_unit_test(tabs_and_carriage_returns_are_spaces),
      cmocka_unit_test(simplifying_and_printing_keep_the_value),
  };
  return cmocka_run_group_tests(tests, make_context, free_context);
}
