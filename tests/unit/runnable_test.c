// Every pure op of the numeric dialects can be prepared to run. An instance of each is found by trying types on it
// until the verifier agrees, so a new row is covered without being listed.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#include "dialect/dialects.h"
#include "dialect/ops.h"
#include "exec/program.h"
#include "ir/verify/verify.h"
#include "text/parse/op.h"
#include "text/print/term.h"

#include <stdio.h>
#include <string.h>

#define COMPLEX "complex<f32>"
#define FLOATS "vector<2xf32>"
#define MATRIX "!spirv.matrix<2 x vector<2xf32>>"

typedef struct {
  const char *results, *operands[LANE_MAX_OPERANDS], *properties;
} Shape;

#define SHAPE(given, ...)                                                                                              \
  {                                                                                                                    \
    .results = given, .operands = { __VA_ARGS__ }                                                                      \
  }
#define WITH(text, given, ...)                                                                                         \
  { .results = given, .operands = {__VA_ARGS__}, .properties = text }
#define ALIKE(type) SHAPE(type, type), SHAPE(type, type, type), SHAPE(type, type, type, type)

// clang-format off
static const Shape shapes[] = {
    ALIKE("i32"), ALIKE("f32"), ALIKE("i1"), ALIKE("index"), ALIKE(COMPLEX),
    SHAPE("i32", "i32", "i32", "i32", "i32"), SHAPE("i32", "i1", "i32", "i32"), SHAPE("f32", "f32", "i32"),
    SHAPE("i32, i1", "i32", "i32"), SHAPE("i32, i32", "i32", "i32"), SHAPE("f32, f32", "f32"), SHAPE("index", NULL),
    SHAPE("i1", "f32"), SHAPE("i1", "f32", "f32"), SHAPE("i1", "i32", "i32"), SHAPE("i1", COMPLEX, COMPLEX),
    SHAPE("i32", "i8"), SHAPE("i8", "i32"), SHAPE("index", "i32"), SHAPE("f32", "i32"), SHAPE("i32", "f32"),
    SHAPE("f32", "f16"), SHAPE("f16", "f32"), SHAPE("f16", "bf16"),
    SHAPE("f32", "f16", "f8E8M0FNU"), SHAPE("f16", "f32", "f8E8M0FNU"),
    SHAPE("f32", COMPLEX), SHAPE("i64", COMPLEX), SHAPE(COMPLEX, "f32", "f32"), SHAPE(COMPLEX, COMPLEX, "i32"),
    SHAPE("!spirv.struct<(i32, i32)>", "i32", "i32"), SHAPE("!spirv.struct<(f32, i32)>", "f32"),
    SHAPE("i32", FLOATS), SHAPE(FLOATS, "i32"), SHAPE("i32", "vector<4xf32>"), SHAPE("vector<4xf32>", "i32"),
    SHAPE("f32", FLOATS, FLOATS), SHAPE(FLOATS, FLOATS, "f32"), SHAPE(FLOATS, "f32", "f32"),
    SHAPE("f32", FLOATS, "i32"), SHAPE(FLOATS, FLOATS, "f32", "i32"),
    SHAPE("i32", "vector<4xi8>", "vector<4xi8>"), SHAPE("i32", "vector<4xi8>", "vector<4xi8>", "i32"),
    SHAPE(MATRIX, MATRIX), SHAPE(MATRIX, MATRIX, MATRIX), SHAPE(MATRIX, MATRIX, "f32"),
    SHAPE(FLOATS, MATRIX, FLOATS), SHAPE(FLOATS, FLOATS, MATRIX), SHAPE("f32", NULL),
    WITH("predicate = 1", "i1", "i32", "i32"), WITH("predicate = 1", "i1", "f32", "f32"),
    WITH("pred = #index<cmp_predicate eq>", "i1", "index", "index"),
    WITH("value = 1 : i32", "i32", NULL), WITH("value = 1 : index", "index", NULL), WITH("value = true", "i1", NULL),
    WITH("value = [1.0 : f32, 2.0 : f32]", COMPLEX, NULL),
    WITH("indices = [1 : i32]", "f32", FLOATS), WITH("indices = [1 : i32]", FLOATS, "f32", FLOATS),
    WITH("components = [3 : i32, 0 : i32]", FLOATS, FLOATS, FLOATS),
};
// clang-format on

typedef struct {
  char text[1000];
  Module *module;
  Arena arena;
} Trial;

static void write_function(Trial *trial, const char *name, const Shape *shape) {
  FILE *out = fmemopen(trial->text, sizeof trial->text - SOURCE_PADDING, "w");
  int count = 0;
  while (count < LANE_MAX_OPERANDS && shape->operands[count]) count++;
  fputs("func.func @f(", out);
  for (int i = 0; i < count; i++) fprintf(out, "%s%%%d: %s", i ? ", " : "", i, shape->operands[i]);
  fprintf(out, ") {\n\"%s\"(", name);
  for (int i = 0; i < count; i++) fprintf(out, "%s%%%d", i ? ", " : "", i);
  fprintf(out, ") {%s} : (", shape->properties ? shape->properties : "");
  for (int i = 0; i < count; i++) fprintf(out, "%s%s", i ? ", " : "", shape->operands[i]);
  fprintf(out, ") -> (%s)\nreturn\n}", shape->results);
  assert_int_equal(fclose(out), 0);
}

static void read_function(void *argument) {
  Trial *trial = argument;
  parse_module(trial->module);
  verify_module(trial->module, write_term);
}

static void prepare_function(void *argument) {
  Trial *trial = argument;
  const Region *top = op_region(trial->module->root, module_op(trial->module), 0);
  program_prepare(&trial->arena, (OpRef){top->body, top->first->first}, (RunMode){.index_width = 64});
}

// Whether the op can have this shape; if so, it must be runnable.
static bool try_shape(Context *context, const char *name, const Shape *shape) {
  Trial trial = {0};
  write_function(&trial, name, shape);
  trial.module = module_new(context, &(Source){.name = "test", .text = trial.text, .size = strlen(trial.text)});
  Failure failure;
  bool valid = attempt(read_function, &trial, &failure);
  if (valid && !attempt(prepare_function, &trial, &failure)) fail_msg("%s in\n%s", failure.message, trial.text);
  arena_free(&trial.arena);
  module_free(trial.module);
  return valid;
}

static bool is_numeric(const char *name, uint32_t kind) {
  static const char *const prefixes[] = {"arith.", "math.", "index.", "complex.", "spirv.GL.", "spirv.CL."};
  for (size_t i = 0; i < COUNT_OF(prefixes); i++)
    if (strncmp(name, prefixes[i], strlen(prefixes[i])) == 0) return true;
  // arithmetic.def and composite.def, and parts of conversion.def, logic.def and matrix.def
  static const OpKind ranges[][2] = {{OP_SPIRV_IADD, OP_SPIRV_VECTOR_SHUFFLE},
                                     {OP_SPIRV_CONVERT_FTO_S, OP_SPIRV_BITCAST},
                                     {OP_SPIRV_IEQUAL, OP_SPIRV_TRANSPOSE}};
  for (size_t i = 0; i < COUNT_OF(ranges); i++)
    if (kind >= ranges[i][0] && kind <= ranges[i][1]) return true;
  return false;
}

static void every_pure_numeric_op_can_be_prepared(void **state) {
  (void)state;
  Context *context = context_new(all_dialects);
  for (uint32_t kind = FIRST_ROW_KIND; kind < OP_KIND_COUNT; kind++) {
    const OpRow *row = context->rows[kind];
    if (!(row->traits & PURE) || !is_numeric(row->name, kind)) continue;
    bool found = false;
    for (size_t i = 0; i < COUNT_OF(shapes); i++) found |= try_shape(context, row->name, &shapes[i]);
    if (!found) fail_msg("none of the shapes fits %s", row->name);
  }
  context_free(context);
}

int main(void) {
  const struct CMUnitTest tests[] = {cmocka_unit_test(every_pure_numeric_op_can_be_prepared)};
  return cmocka_run_group_tests(tests, NULL, NULL);
}
