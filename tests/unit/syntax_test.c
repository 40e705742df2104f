// The format language, on a dialect made for the purpose: what each token reads and writes, and which formats fail.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "dialect/dialects.h"
#include "text/print/op.h"
#include "text/syntax.h"

static void parse_barred(Parser *parser, OpState *state, ParsedPart parts[]) {
  (void)state;
  if (!accept_char(parser, '|')) return;
  parse_uses(parser, parts[0].uses);
  expect_char(parser, '|');
}

static void print_barred(Printer *printer, const Body *body, Op op, const PrintedPart parts[]) {
  print_char(printer, '|');
  print_operands(printer, body, op, parts[0].range);
  print_char(printer, '|');
}

static const Directive directives[] = {{"Barred", parse_barred, print_barred}, {0}};
static const EnumCase colour_cases[] = {{"red", 0}, {"blue", 1}, {0}};
static const Enum colour = {.name = "t.colour", .cases = colour_cases};
static const Enum *const enums[] = {&colour, NULL};

typedef struct {
  const char *signature, *format;
  const char *input;    // may use %i, an index, and %f, an f32
  const char *expected; // a part of the output, or of the failure
} Case;

typedef struct {
  Source source;
  Context *context;
  Module *module;
  Buffer out;
} Run;

static void read_and_write(void *argument) {
  Run *run = argument;
  run->module = module_new(run->context, &run->source);
  parse_module(run->module);
  print_module(run->module, &DEFAULT_PRINT_OPTIONS, &run->out);
}

static void check(Case test, bool succeeds) {
  const OpRow rows[] = {{.name = "t.op", .signature = test.signature, .format = test.format}};
  const Dialect dialect = {.name = "t", .rows = rows, .row_count = 1, .enums = enums, .directives = directives};
  const Dialect *const dialects[] = {all_dialects[0], &dialect, NULL};
  Buffer text = {0};
  put_format(&text, "%%i, %%f = unrealized_conversion_cast to index, f32\n%s\n", test.input);
  memset(buffer_room(&text, SOURCE_PADDING), 0, SOURCE_PADDING);
  Run run = {.source = {.name = "case", .text = text.data, .size = text.size}, .context = context_new(dialects)};
  Failure failure;
  bool done = attempt(read_and_write, &run, &failure);
  const char *outcome = done ? buffer_text(&run.out) : failure.message;
  if (done != succeeds || !strstr(outcome, test.expected)) fail_msg("%s gave: %s", test.format, outcome);
  module_free(run.module);
  context_free(run.context);
  buffer_free(&run.out);
  buffer_free(&text);
}

static void tokens_read_and_write(void **state) {
  (void)state;
  static const Case cases[] = {
      {"a b*:index c*:index", "$a [ $b ] ( $c ) attr-dict : type($a)", "t.op %f [ %i , %i ] ( ) : f32",
       "t.op %0#1[%0#0, %0#0] () : f32\n"},
      {"a b* -> r*", "operands attr-dict : functional-type(operands,results)", "t.op %f, %i : (f32, index) -> (i1)",
       "%1 = t.op %0#1, %0#0 : (f32, index) -> i1\n"},
      {"a -> r=bool(a)", "$a attr-dict : type($a)", "%r = t.op %f : f32\nunrealized_conversion_cast %r : i1 to i8",
       "%1 : i1 to i8\n"},
      {"a?:index", "[[ at $a^ || nowhere ]] attr-dict", "t.op nowhere t.op at %i", "t.op nowhere\n  t.op at %0#0\n"},
      {"{n?:i32 u?:unit}", "[[ size $n^ ]] && [[ fast $u^ ]] attr-dict", "t.op fast size 3", "t.op size 3 fast\n"},
      {"{n:i32=4 m:i32=5}", "attr-dict-with-keyword", "t.op attributes {z, n = 4 : i32, m = 6 : i32, a}",
       "t.op attributes {a, m = 6 : i32, z}\n"},
      {"{a:t.colour b:t.colour c:t.colour d:t.colour}", "is ~ $a bare($b) quoted($c) qualified($d) attr-dict",
       "t.op is <red> blue \"red\" #t.colour<blue>", "t.op is<red> blue \"red\" #t.colour<blue>\n"},
      {"{s:string l:i64_array}", "symbol($s) _ ( $l ) attr-dict", "t.op @name([1,-2])", "t.op @name ([1, -2])\n"},
      {"a*:index", "[[ custom<Barred>($a)^ ]] attr-dict end", "t.op end t.op |%i| end",
       "t.op end\n  t.op |%0#0| end\n"},
      {"[first second]", "[[ else $second^ ]] then $first attr-dict", "t.op then { ^a: } t.op else { ^a: } then {}",
       "t.op then {\n  }\n  t.op else {\n  } then {\n  }\n"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) check(cases[i], true);
}

static void wrong_formats_fail(void **state) {
  (void)state;
  static const Case cases[] = {
      {"a:index", "$a", "t.op", "at 'attr-dict': it is missing"},
      {"a:index", "attr-dict", "t.op", "at 'a': it is missing"},
      {"a", "$a attr-dict", "t.op", "at 'a': nothing gives its type"},
      {"a:index", "$b attr-dict", "t.op", "at '$b'"},
      {"a?:index", "[[ $a ]] attr-dict", "t.op", "no anchor"},
      {"a?:index", "[[ $a^ attr-dict", "t.op", "expected ]]"},
      {"a:index", "custom<Lost>($a) attr-dict", "t.op", "no such directive"},
      {"a:index", "($a) attr-dict", "t.op", "neither a keyword"},
  };
  for (size_t i = 0; i < COUNT_OF(cases); i++) check(cases[i], false);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(tokens_read_and_write), cmocka_unit_test(wrong_formats_fail)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
