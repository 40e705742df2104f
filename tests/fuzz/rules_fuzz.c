// Fuzzes the rule compiler, and the matcher behind it. A rule file is refused cleanly, or else --canonicalize with it
// ends in a valid module or a clean error.
#include "harness.h"
#include <stdio.h>
#include <stdlib.h>

// The module to rewrite: a few ops of each family, on variables and constants, chained so that nested patterns match.
static const char *const types[][2] = {{"i1", "f8E4M3FN"}, {"i32", "f32"}, {"i128", "f64"}};
static const char *const integer_ops[] = {"addi",  "muli",  "subi",  "andi",  "ori",   "xori",  "shli", "shrui",
                                          "shrsi", "divsi", "divui", "remsi", "remui", "maxsi", "minui"};
static const char *const float_ops[] = {"addf", "mulf", "subf", "divf", "remf", "maximumf", "minnumf"};
static const char mixed[] =
    "func.func @mixed(%x: vector<2xi8>, %f: tensor<?xf16>, %i: index, %z: complex<f32>, %s: i32) {\n"
    "  %c = arith.constant dense<[2, -128]> : vector<2xi8>\n"
    "  %two = arith.constant dense<2> : vector<2xi8>\n"
    "  %p = ub.poison : vector<2xi8>\n"
    "  %0 = arith.addi %x, %c overflow<nsw> : vector<2xi8>\n"
    "  %1 = arith.divsi %0, %two exact : vector<2xi8>\n"
    "  %2 = arith.extsi %1 : vector<2xi8> to vector<2xi32>\n"
    "  %3 = arith.trunci %2 : vector<2xi32> to vector<2xi4>\n"
    "  %4:2 = arith.mului_extended %x, %c : vector<2xi8>\n"
    "  %5:2 = arith.addui_extended %4#1, %two : vector<2xi8>, vector<2xi1>\n"
    "  %6 = arith.select %5#1, %5#0, %p : vector<2xi1>, vector<2xi8>\n"
    "  %7 = arith.extf %f : tensor<?xf16> to tensor<?xf32>\n"
    "  %8 = math.exp %7 fastmath<fast> : tensor<?xf32>\n"
    "  %9 = arith.truncf %8 : tensor<?xf32> to tensor<?xbf16>\n"
    "  %10 = arith.fptosi %9 : tensor<?xbf16> to tensor<?xi16>\n"
    "  %one = index.constant 1\n"
    "  %11 = index.add %i, %one\n"
    "  %12 = arith.muli %11, %i : index\n"
    "  %13 = arith.index_cast %12 : index to i32\n"
    "  %14 = spirv.IAdd %13, %s : i32\n"
    "  %15 = arith.bitcast %14 : i32 to f32\n"
    "  %16 = complex.neg %z : complex<f32>\n"
    "  %17 = complex.re %16 : complex<f32>\n"
    "  %18 = complex.create %17, %15 : complex<f32>\n"
    "  \"test.use\"(%3, %6, %10, %18) : (vector<2xi4>, vector<2xi8>, tensor<?xi16>, complex<f32>) -> ()\n"
    "  return\n"
    "}\n";

#define COUNT(array) (sizeof(array) / sizeof *(array))

// %v0 is the argument %x, and each later value is an op on the one before, and in turn on %c and on %y.
static void write_chain(FILE *out, const char *type, const char *constant, const char *const *ops, size_t count,
                        const char *comparison, const char *unary) {
  (void)fprintf(out, "func.func @on_%s(%%v0: %s, %%y: %s) -> %s {\n", type, type, type, type);
  (void)fprintf(out, "%%c = arith.constant %s : %s\n", constant, type);
  for (size_t i = 0; i < 2 * count; i++)
    (void)fprintf(out, "%%v%zu = arith.%s %%v%zu, %s : %s\n", i + 1, ops[i / 2], i, i % 2 ? "%y" : "%c", type);
  (void)fprintf(out, "%%u = %s %%v%zu : %s\n", unary, 2 * count, type);
  (void)fprintf(out, "%%b = %s, %%u, %%c : %s\n", comparison, type);
  (void)fprintf(out, "%%r = arith.select %%b, %%u, %%c : %s\nreturn %%r : %s\n}\n", type, type);
}

static pleat_source *subject_new(void) {
  char *text;
  size_t size;
  FILE *out = open_memstream(&text, &size);
  if (!out) abort();
  for (size_t i = 0; i < COUNT(types); i++) {
    write_chain(out, types[i][0], i ? "2" : "1", integer_ops, COUNT(integer_ops), "arith.cmpi slt", "math.absi");
    write_chain(out, types[i][1], "2.0", float_ops, COUNT(float_ops), "arith.cmpf ole", "arith.negf");
  }
  if (fputs(mixed, out) < 0 || fclose(out)) abort();
  pleat_source *source = source_new("subject.mlir", text, size);
  free(text);
  return source;
}

static void canonicalize_subject(pleat_context *context) {
  pleat_source *source = subject_new();
  pleat_module *module;
  pleat_pipeline *pipeline;
  require(pleat_module_parse(context, source, &module), "the subject parses");
  require(pleat_pipeline_new(context, &pipeline), "a pipeline can be made");
  require(pleat_pipeline_add_pass(pipeline, "canonicalize", NULL), "canonicalize is a pass");
  if (!refused(pleat_pipeline_run(pipeline, module))) require(pleat_module_verify(module), "rules keep a module valid");
  pleat_pipeline_free(pipeline);
  pleat_module_free(module);
  pleat_source_free(source);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
  pleat_context *context = open_context();
  pleat_source *source = source_new("input.rules", data, size);
  bool added = !refused(pleat_context_add_rules(context, source));
  pleat_source_free(source); // the rules must not point into it
  if (added) canonicalize_subject(context);
  pleat_context_free(context);
  return 0;
}
