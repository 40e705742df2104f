// The generator's functions are valid, repeatable and mostly defined, and its options narrow them.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "check/refine.h"
#include "dialect/dialects.h"
#include "exec/entry.h"
#include "hunt/generate/generate.h"
#include "ir/verify/verify.h"
#include "text/parse/op.h"
#include "text/print/term.h"

typedef struct {
  Context *context;
  Arena arena;
  GeneratorOptions options;
  uint32_t count;
  Buffer text;
  Module *module;
} Bench;

static int set_up(void **state) {
  Bench *bench = *state = test_calloc(1, sizeof *bench);
  bench->context = context_new(all_dialects);
  return 0;
}

static int tear_down(void **state) {
  Bench *bench = *state;
  if (bench->module) module_free(bench->module);
  buffer_free(&bench->text);
  arena_free(&bench->arena);
  context_free(bench->context);
  test_free(bench);
  return 0;
}

static void write_and_verify(void *argument) {
  Bench *bench = argument;
  if (bench->module) module_free(bench->module);
  bench->module = NULL;
  bench->text.size = 0;
  const Generator *generator = generator_new(&bench->arena, bench->context, &bench->options);
  for (uint32_t i = 0; i < bench->count; i++) generate_function(generator, &bench->arena, i, &bench->text);
  Source source = {.name = "generated", .text = buffer_text(&bench->text), .size = bench->text.size};
  bench->module = module_new(bench->context, &source);
  parse_module(bench->module);
  verify_module(bench->module, write_term);
}

// The text, which is valid, lasts until the next call.
static const char *generate(Bench *bench, GeneratorOptions options, uint32_t count) {
  bench->options = options;
  bench->count = count;
  Failure failure;
  if (!attempt(write_and_verify, bench, &failure)) fail_msg("%s", failure.message);
  return bench->text.data;
}

static void expect_words(const char *text, const char *const *present, const char *const *absent) {
  for (; *present; present++)
    if (!strstr(text, *present)) fail_msg("no function has '%s'", *present);
  for (; *absent; absent++)
    if (strstr(text, *absent)) fail_msg("a function has '%s'", *absent);
}
#define WORDS(...) ((const char *const[]){__VA_ARGS__, NULL})

static void functions_are_valid_and_varied(void **state) {
  expect_words(generate(*state, (GeneratorOptions){.seed = 1}, 5000),
               WORDS("arith.ceildivsi", "math.powf", "index.cmp", "complex.create", "spirv.IAddCarry",
                     "spirv.GL.SClamp", "scf.if", "scf.for unsigned", "scf.while", "dense<[", "f8E4M3FN", "nsw"),
               WORDS("subui_extended", "nonNeg", "f8E5M3FNU", "spirv.GL.NMax"));
}

static void programs_are_valid_and_varied(void **state) {
  GeneratorOptions options = {.dialects = "scf,cf,func,memref,tensor,vector,affine,linalg,bufferization"};
  expect_words(generate(*state, options, 1500),
               WORDS("func.call", "cf.cond_br", "memref.global", "memref.subview", "tensor.pad", "vector.mask",
                     "vector.transfer_write", "affine.for", "linalg.generic", "bufferization.clone", "x?x"),
               WORDS("spirv", "$"));
  expect_words(generate(*state, (GeneratorOptions){.dialects = "tensor", .types = "f32"}, 200),
               WORDS("tensor.extract_slice", "xf32"), WORDS("linalg.", "scf.", "xi8"));
}

static void newer_ops_come_on_request(void **state) {
  expect_words(generate(*state, (GeneratorOptions){.dialects = "arith", .newer = true}, 3000),
               WORDS("subui_extended", "nonNeg", "f8E5M3FNU"), WORDS("spirv"));
}

static void a_function_depends_only_on_seed_and_number(void **state) {
  Bench *bench = *state;
  generate(bench, (GeneratorOptions){.seed = 7}, 50);
  const char *all = buffer_keep(&bench->text, &bench->arena);
  Buffer alone = {0};
  generate_function(generator_new(&bench->arena, bench->context, &bench->options), &bench->arena, 49, &alone);
  assert_string_equal(strstr(all, "func.func @f49("), buffer_text(&alone));
  buffer_free(&alone);
  assert_string_not_equal(all, generate(bench, (GeneratorOptions){.seed = 8}, 50));
}

static void options_narrow_the_functions(void **state) {
  expect_words(generate(*state, (GeneratorOptions){.dialects = "spirv", .types = "i8"}, 300), WORDS("spirv.", "i8"),
               WORDS("arith.", "scf.", "ub.poison", "i16", "i64", ": f", "vector"));
  expect_words(generate(*state, (GeneratorOptions){.dialects = "math,scf", .types = "float,vector"}, 300),
               WORDS("math.", "scf.for", "vector<2xf"), WORDS("spirv.", "complex", "i8", "i32"));
  expect_words(generate(*state, (GeneratorOptions){.dialects = "scf", .types = "i100"}, 300), WORDS("scf.if", "i100"),
               WORDS("math.", "i8"));
}

static void expect_refusal(Bench *bench, GeneratorOptions options, const char *message) {
  bench->options = options;
  Failure failure;
  assert_false(attempt(write_and_verify, bench, &failure));
  assert_non_null(strstr(failure.message, message));
}

static void bad_options_are_refused(void **state) {
  expect_refusal(*state, (GeneratorOptions){.dialects = "math,arit"}, "did you mean 'arith'?");
  expect_refusal(*state, (GeneratorOptions){.types = "flaot"}, "did you mean 'float'?");
  expect_refusal(*state, (GeneratorOptions){.types = "i0"}, "unknown type 'i0'");
  expect_refusal(*state, (GeneratorOptions){.dialects = "index", .types = "f32"}, "no op of the chosen dialects");
}

typedef struct {
  Arena *arena;
  OpRef function;
  const Program *program;
} Preparation;

static void prepare(void *argument) {
  Preparation *job = argument;
  job->program = program_prepare(job->arena, job->function, (RunMode){.index_width = 64});
}

static void most_functions_return(void **state) {
  static const atomic_bool not_cancelled;
  Bench *bench = *state;
  generate(bench, (GeneratorOptions){.seed = 2}, 400);
  Effort effort = {.samples = 40,
                   .only_short_runs = true,
                   .seconds = 600,
                   .threads = 1,
                   .index_width = 64,
                   .cancelled = &not_cancelled};
  NamedFunctions functions = module_functions(&bench->arena, bench->module);
  uint32_t returning = 0;
  for (uint32_t i = 0; i < functions.count; i++) {
    if (strchr(functions.items[i].name, '_')) continue; // private to another
    Preparation job = {.arena = &bench->arena, .function = functions.items[i].op};
    Failure failure;
    if (!attempt(prepare, &job, &failure)) continue; // a few ops have no meaning to run
    const Program *program = job.program;
    Answer answer = refine(&bench->arena, &(Question){.before = program, .after = program}, &effort);
    assert_int_not_equal(answer.verdict, VERDICT_REFUTED);
    returning += answer.defined_inputs > 0;
  }
  assert_in_range(returning, 380, 400);
}

#define TEST(name) cmocka_unit_test_setup_teardown(name, set_up, tear_down)

int main(void) {
  const struct CMUnitTest tests[] = {
      TEST(functions_are_valid_and_varied), TEST(programs_are_valid_and_varied),
      TEST(newer_ops_come_on_request),      TEST(a_function_depends_only_on_seed_and_number),
      TEST(options_narrow_the_functions),   TEST(bad_options_are_refused),
      TEST(most_functions_return),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
