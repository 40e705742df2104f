// The library as a host program sees it, through pleat.h alone.
#include "pleat.h"
#include <setjmp.h>
#include <stdarg.h>
#include <string.h>

#include <cmocka.h>

static const char program[] = "func.func @f() -> vector<2xi8> {\n"
                              "  %a = arith.constant dense<[1, 2]> : vector<2xi8>\n"
                              "  %b = arith.addi %a, %a : vector<2xi8>\n"
                              "  return %b : vector<2xi8>\n"
                              "}\n";

typedef struct {
  pleat_context *context;
  pleat_source *source;
  pleat_module *module;
  pleat_pipeline *pipeline;
  char text[1000];
  size_t size;
} Host;

static int set_up(void **state) {
  Host *host = *state = test_calloc(1, sizeof *host);
  assert_null(pleat_context_new(&host->context));
  assert_null(pleat_source_from_text("in.mlir", program, strlen(program), 1, &host->source));
  assert_null(pleat_module_parse(host->context, host->source, &host->module));
  assert_null(pleat_pipeline_new(host->context, &host->pipeline));
  return 0;
}

static int tear_down(void **state) {
  Host *host = *state;
  pleat_pipeline_free(host->pipeline);
  pleat_module_free(host->module);
  pleat_source_free(host->source);
  pleat_context_free(host->context);
  test_free(host);
  return 0;
}

static bool collect(void *state, const char *data, size_t size) {
  Host *host = state;
  if (size >= sizeof host->text - host->size) return false;
  memcpy(host->text + host->size, data, size);
  host->text[host->size += size] = '\0';
  return true;
}

static const char *printed(Host *host, const pleat_print_options *options) {
  host->size = 0;
  assert_null(pleat_module_print(host->module, options, collect, host));
  return host->text;
}

static void expect_error(pleat_error *error) {
  assert_non_null(error);
  pleat_error_free(error);
}

static void note_line(void *line, pleat_location location, const char *rule) {
  assert_string_equal(location.file, "in.mlir");
  assert_true(strlen(rule) > 0);
  *(uint32_t *)line = location.line;
}

static void runs_a_pipeline_and_tells_of_rewrites(void **state) {
  Host *host = *state;
  uint32_t line = 0;
  pleat_pipeline_on_rewrite(host->pipeline, note_line, &line);
  assert_null(pleat_pipeline_add_pass(host->pipeline, "canonicalize", NULL));
  assert_null(pleat_pipeline_run(host->pipeline, host->module));
  assert_null(pleat_module_verify(host->module));
  assert_non_null(strstr(printed(host, NULL), "dense<[2, 4]>"));
  assert_int_equal(line, 3);
}

static void a_wrong_pipeline_adds_nothing(void **state) {
  Host *host = *state;
  expect_error(pleat_pipeline_add_text(host->pipeline, "builtin.module(canonicalize,nonesuch)"));
  expect_error(pleat_pipeline_add_pass(host->pipeline, "nonesuch", NULL));
  assert_null(pleat_pipeline_add_pass(host->pipeline, "cse", ""));
  assert_null(pleat_pipeline_run(host->pipeline, host->module));
  assert_non_null(strstr(printed(host, NULL), "arith.addi"));
}

static void an_error_outlives_its_source_and_context(void **state) {
  (void)state;
  pleat_context *context = NULL;
  pleat_source *source = NULL;
  pleat_module *module = NULL;
  assert_null(pleat_context_new(&context));
  assert_null(pleat_source_from_text("part.mlir", "\n  arith.nonesuch, and no more", 17, 40, &source));
  pleat_error *error = pleat_module_parse(context, source, &module);
  pleat_source_free(source);
  pleat_context_free(context);
  assert_null(module);
  assert_non_null(error);
  pleat_location location = pleat_error_location(error);
  assert_string_equal(location.file, "part.mlir");
  assert_int_equal(location.line, 41);
  assert_int_equal(location.column, 3);
  assert_non_null(strstr(pleat_error_diagnostic(error), "part.mlir:41:3: error: "));
  assert_non_null(strstr(pleat_error_diagnostic(error), pleat_error_message(error)));
  pleat_error_free(error);
}

static void print_options_stop_at_their_size(void **state) {
  pleat_print_options options = PLEAT_PRINT_DEFAULTS;
  options.hex_above = 1;
  assert_non_null(strstr(printed(*state, &options), "0x0102"));
  options.size = offsetof(pleat_print_options, hex_above);
  assert_non_null(strstr(printed(*state, &options), "[1, 2]"));
}

static void a_writer_can_refuse(void **state) {
  Host *host = *state;
  host->size = sizeof host->text;
  expect_error(pleat_module_print(host->module, NULL, collect, host));
}

static void contexts_do_not_mix(void **state) {
  pleat_context *other = NULL;
  pleat_pipeline *pipeline = NULL;
  assert_null(pleat_context_new(&other));
  assert_null(pleat_pipeline_new(other, &pipeline));
  expect_error(pleat_pipeline_run(pipeline, ((Host *)*state)->module));
  pleat_pipeline_free(pipeline);
  pleat_context_free(other);
}

static void every_listed_pass_can_be_added(void **state) {
  Host *host = *state;
  size_t pass = 0;
  for (; pleat_pass_summary(pass); pass++)
    for (size_t spelling = 0; pleat_pass_name(pass, spelling); spelling++)
      assert_null(pleat_pipeline_add_pass(host->pipeline, pleat_pass_name(pass, spelling), NULL));
  assert_true(pass >= 3);
  assert_null(pleat_pass_name(pass, 0));
}

#define HOST_TEST(test) cmocka_unit_test_setup_teardown(test, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {
      HOST_TEST(runs_a_pipeline_and_tells_of_rewrites),
      HOST_TEST(a_wrong_pipeline_adds_nothing),
      cmocka_unit_test(an_error_outlives_its_source_and_context),
      HOST_TEST(print_options_stop_at_their_size),
      HOST_TEST(a_writer_can_refuse),
      HOST_TEST(contexts_do_not_mix),
      HOST_TEST(every_listed_pass_can_be_added),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
