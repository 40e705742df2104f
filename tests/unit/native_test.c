// Compares the interpreter with code that MLIR and LLVM compile, a judge that shares none of pleat's arithmetic.
// Only runs that the interpreter finds free of undefined behaviour, poison and choices are compared.
// PLEAT_SEED in the environment picks other programs and inputs. A failure leaves its files, and says where.
#include "api/handles.h"
#include "exec/machine.h"
#include "float_judge.h"
#include "native_programs.h"
#include <inttypes.h>
#include <math.h>
#include <stdlib.h>

enum { LIBRARY_ULPS = 4, TRIES_PER_RUN = 20, PROGRAM_COUNT = 100, MAX_REPORTS = 10 };

typedef VEC(uint64_t) Words;

typedef struct {
  Batch batch;
  OpFamily family;
  uint32_t runs;          // wanted of each subject
  Words inputs, expected; // as the harness reads and writes them
  uint32_t never_defined; // subjects without a run
  bool open;              // the current run has met poison, a choice or a quirk of the lowering
} Comparison;

// ---- Inputs ----

static uint64_t edge_integer(uint32_t width, uint64_t *seed) {
  uint64_t word = random_word(seed), top = (uint64_t)1 << (width - 1), shift = random_word(seed) % width;
  uint64_t near = random_word(seed) % 5 - 2;
  const uint64_t values[] = {word,       word >> (63 - shift),  word << shift, near,
                             top + near, (top >> shift) + near, shift,         -(word >> (63 - shift))};
  return values[random_word(seed) % COUNT_OF(values)] & (uint64_t)low_bits((int)width);
}

static uint64_t edge_float(const FloatFormat *format, uint64_t *seed) {
  // MLIR's expansion of the least scale gives zero rather than 2^-127.
  if (!format->has_sign) return 1 + random_word(seed) % 255;
  static const double plain[] = {0,   0,   0.5,   1,      1,      1.5,      2,        2.5, 3,
                                 127, 128, 255.5, 0x1p31, 0x1p63, INFINITY, INFINITY, NAN};
  unsigned status = 0;
  uint64_t bits = (uint64_t)random_float(format, seed);
  if (random_word(seed) % 3 == 0) {
    bits = (uint64_t)float_from_double(format, plain[random_word(seed) % COUNT_OF(plain)], ROUND_NEAREST_EVEN, &status);
    bits |= (random_word(seed) & 1) << (format->width - 1);
  }
  // Every NaN counts as quiet, which C's pow does not grant.
  return float_is_nan(format, bits) ? bits | (uint64_t)1 << (format->fraction_bits - 1) : bits;
}

// A lane often repeats the one before, or a whole vector does, since few ops are defined on four random lanes.
static void draw_inputs(Comparison *comparison, ValueTypes types) {
  uint64_t *seed = &comparison->batch.seed, word = 0;
  bool splats = random_word(seed) % 4 == 0;
  for (uint32_t i = 0; i < types.count; i++) {
    LaneType lane = types.items[i].element->lane;
    for (uint32_t j = 0; j < lane_count(types.items[i]); j++) {
      bool follows_its_like = j || (i && types.items[i].element == types.items[i - 1].element);
      if (!follows_its_like || !((j && splats) || random_word(seed) % 10 == 0))
        word = lane.format ? edge_float(lane.format, seed) : edge_integer(lane.width, seed);
      VEC_PUSH(&comparison->batch.arena, comparison->inputs, word);
    }
  }
}

// ---- The interpreter's side. No lane is wider than a word, so each is a tag and one word. ----

static void note_choice(void *state, const LaneOp *op, const uint64_t *const operands[], uint64_t *const results[]) {
  (void)op, (void)operands, (void)results;
  ((Comparison *)state)->open = true;
}

// The lowering makes the least exponent a power of the greatest, times the base, which rounds otherwise.
static bool is_fpowi_of_minimum(Site site, Op op) {
  const Body *body = site.function->body;
  if (op_row(body, op)->meaning != MEANING_FPOWI) return false;
  Place exponent = site.function->places[op_operand(body, op, 1)];
  for (uint32_t cell = 1; cell < exponent.size; cell += 2)
    if (site.frame[exponent.cell + cell] == (uint64_t)1 << (integer_width(type_element(exponent.type)) - 1))
      return true;
  return false;
}

static void note_results(void *state, Site site) {
  const Body *body = site.function->body;
  Op op = site.instruction->op;
  if (op && is_fpowi_of_minimum(site, op)) ((Comparison *)state)->open = true;
  for (uint32_t i = 0; op && i < op_result_count(body, op); i++) {
    Place place = site.function->places[op_result(op, i)];
    for (uint32_t cell = 0; cell < place.size; cell += 2)
      if (site.frame[place.cell + cell] == TAG_POISON) ((Comparison *)state)->open = true;
  }
}

// Adds the run to the inputs and the expected results if it is defined.
static bool try_run(Comparison *comparison, const Subject *subject, const Function *function, Machine *machine) {
  uint32_t start = comparison->inputs.count;
  draw_inputs(comparison, subject->parameters);
  machine_reset(machine);
  uint64_t *frame = machine_frame(machine);
  for (uint32_t i = 0, next = start; i < function->parameters.count; i++) {
    Place place = function->parameters.items[i];
    for (Cell cell = place.cell; cell < place.cell + place.size; cell += 2)
      frame[cell] = 0, frame[cell + 1] = comparison->inputs.items[next++];
  }
  comparison->open = false;
  if (machine_run(machine) != RAN_TO_RETURN || comparison->open) {
    comparison->inputs.count = start;
    return false;
  }
  frame = machine_frame(machine);
  for (uint32_t i = 0; i < function->results.count; i++) {
    Place place = function->results.items[i];
    for (Cell cell = place.cell; cell < place.cell + place.size; cell += 2)
      VEC_PUSH(&comparison->batch.arena, comparison->expected, frame[cell + 1]);
  }
  return true;
}

static void interpret(Comparison *comparison, const Subject *subject, OpRef entry) {
  Arena arena = {0};
  const Program *program = program_prepare(&arena, entry, (RunMode){.index_width = 64, .traced = true});
  Machine *machine = machine_new(program, (MachineHooks){.state = comparison,
                                                         .note = note_results,
                                                         .choose = note_choice,
                                                         .open_nans = subject->shows_nan_bits});
  uint32_t count_at = comparison->inputs.count, runs = 0;
  VEC_PUSH(&comparison->batch.arena, comparison->inputs, 0);
  for (uint32_t i = 0; i < comparison->runs * TRIES_PER_RUN && runs < comparison->runs; i++)
    runs += try_run(comparison, subject, program->functions[0], machine);
  comparison->inputs.items[count_at] = runs;
  comparison->never_defined += runs == 0;
  machine_free(machine);
  arena_free(&arena);
}

static void expect_success(pleat_error *error) {
  if (error) fail_msg("%s", pleat_error_diagnostic(error));
}

typedef struct {
  Comparison *comparison;
  const Module *module;
} Interpretation;

static void interpret_module(void *argument) {
  const Interpretation *job = argument;
  Batch *batch = &job->comparison->batch;
  SymbolIndex index = {.arena = &batch->arena};
  OpRef top = {job->module->root, module_op(job->module)};
  for (uint32_t i = 0; i < batch->subjects.count; i++) {
    char name[16];
    snprintf(name, sizeof name, "f%u", i);
    interpret(job->comparison, &batch->subjects.items[i],
              symbol_in_table(&index, top, attr_string(job->module->context, slice_of(name))));
  }
}

static void interpret_all(Comparison *comparison, Slice text) {
  pleat_context *context;
  pleat_source *source;
  pleat_module *module;
  expect_success(pleat_context_new(&context));
  expect_success(pleat_source_from_text("subjects.mlir", text.data, text.size, 1, &source));
  expect_success(pleat_module_parse(context, source, &module));
  expect_success(guarded(interpret_module, &(Interpretation){comparison, module->module}, &source->source));
  pleat_module_free(module);
  pleat_source_free(source);
  pleat_context_free(context);
}

// ---- The native side ----

// Defines the f32 and f64 functions of C's library through its f128 ones, which all but always rounds them correctly.
static void put_accurate_function(Buffer *text, const char *name, bool binary) {
  bool shrink = strcmp(name, "atan2") == 0; // when tiny, it falls just short of a quotient that may be a tie
  put_format(text, "func.func private @%sf128(f128%s) -> f128\n", name, binary ? ", f128" : "");
  for (int width = 32; width <= 64; width *= 2) {
    put_format(text, "func.func @%s%s(%%x: f%d", name, width == 32 ? "f" : "", width);
    if (binary) put_format(text, ", %%y: f%d", width);
    put_format(text, ") -> f%d {\n  %%a = arith.extf %%x : f%d to f128\n", width, width);
    if (binary) put_format(text, "  %%b = arith.extf %%y : f%d to f128\n", width);
    put_format(text, "  %%c = call @%sf128%s -> f128\n", name, binary ? "(%a, %b) : (f128, f128)" : "(%a) : (f128)");
    if (shrink)
      put_text(text, "  %zero = arith.constant 0.0 : f128\n  %signed = arith.mulf %c, %zero : f128\n"
                     "  %d = call @nextafterf128(%c, %signed) : (f128, f128) -> f128\n");
    put_format(text, "  %%r = arith.truncf %%%c : f128 to f%d\n  return %%r : f%d\n}\n", shrink ? 'd' : 'c', width,
               width);
  }
}

// Few C libraries have rsqrt.
static void put_rsqrt(Buffer *text, const char *name, const char *type) {
  put_format(
      text,
      "func.func @%s(%%x: %s) -> %s {\n  %%a = arith.extf %%x : %s to f128\n  %%one = arith.constant 1.0 : f128\n"
      "  %%root = call @sqrtf128(%%a) : (f128) -> f128\n  %%c = arith.divf %%one, %%root : f128\n"
      "  %%r = arith.truncf %%c : f128 to %s\n  return %%r : %s\n}\n",
      name, type, type, type, type, type);
}

static bool uses_libm(OpFamily family) { return family == LIBRARY_OPS || family == FORMULA_OPS; }

static void put_library(Buffer *text, OpFamily family) {
  if (!uses_libm(family)) return;
  put_text(text, "func.func private @sqrtf128(f128) -> f128\n");
  put_rsqrt(text, "rsqrtf", "f32");
  put_rsqrt(text, "rsqrt", "f64");
  // A formula can magnify the last bit of a library function without bound, so it is given exact ones.
  if (family != FORMULA_OPS) return;
  static const char *const unary[] = {"exp", "expm1", "log", "log1p", "sin", "cos", "tan", "tanh"};
  for (size_t i = 0; i < COUNT_OF(unary); i++) put_accurate_function(text, unary[i], false);
  put_text(text, "func.func private @nextafterf128(f128, f128) -> f128\n");
  put_accurate_function(text, "atan2", true);
  put_accurate_function(text, "pow", true);
}

static FILE *open_in(const char *folder, const char *name, const char *mode) {
  char path[PATH_MAX];
  snprintf(path, sizeof path, "%s/%s", folder, name);
  FILE *file = fopen(path, mode);
  assert_non_null(file);
  return file;
}

static void write_in(const char *folder, const char *name, const void *data, size_t size) {
  FILE *file = open_in(folder, name, "wb");
  assert_int_equal(fwrite(data, 1, size, file), size);
  assert_int_equal(fclose(file), 0);
}

// The lowering to LLVM makes expm1 and log1p out of exp and log, so library functions go to libm first. That pass
// refuses copysign, which complex.rsqrt brings in.
static const char to_libm[] = "mlir-opt-22 --convert-complex-to-standard program.mlir"
                              " | sed -E 's/math.copysign (.*) : (.*)/llvm.intr.copysign(\\1) : (\\2, \\2) -> \\2/'"
                              " | mlir-opt-22 --convert-math-to-libm";
// Release 22 expands clampf with its bounds swapped, and gives index.ceildivs of the minimum the wrong sign.
static const char to_standard[] = "sed -E 's/ to \\[(.*), (.*)\\]/ to [\\2, \\1]/;"
                                  " s/index.ceildivs (.*)/arith.ceildivsi \\1 : index/' program.mlir"
                                  " | mlir-opt-22 --convert-complex-to-standard --math-expand-ops=ops=clampf";
// arith is converted before it is expanded, so that only the scaling casts are.
static const char to_llvm_and_run[] =
    " --convert-math-to-funcs=min-width-of-fpowi-exponent=33 --convert-scf-to-cf --convert-math-to-llvm"
    " --convert-arith-to-llvm --arith-expand=include-f8e8m0 --convert-vector-to-llvm --convert-to-llvm"
    " --reconcile-unrealized-casts -o lowered.mlir"
    " && mlir-runner-22 -O0 --entry-point-result=void lowered.mlir <inputs >outputs";

static uint64_t *run_natively(Comparison *comparison, const char *folder) {
  Buffer command = {0};
  put_format(&command, "cd '%s' && %s%s", folder, uses_libm(comparison->family) ? to_libm : to_standard,
             to_llvm_and_run);
  if (system(buffer_text(&command)) != 0) fail_msg("this failed: %s", buffer_text(&command));
  buffer_free(&command);
  uint32_t count = comparison->expected.count;
  uint64_t *words = ARENA_NEW(&comparison->batch.arena, uint64_t, count + 1);
  FILE *file = open_in(folder, "outputs", "rb");
  assert_int_equal(fread(words, sizeof *words, count + 1, file), count);
  fclose(file);
  return words;
}

// ---- The comparison ----

static bool lanes_agree(const FloatFormat *format, uint64_t ours, uint64_t theirs, uint64_t ulps) {
  if (ours == theirs || !format) return ours == theirs;
  if (!float_is_finite(format, ours) || !float_is_finite(format, theirs))
    return float_is_nan(format, ours) && float_is_nan(format, theirs);
  return (ours > theirs ? ours - theirs : theirs - ours) <= ulps;
}

static uint32_t total_lanes(ValueTypes types) {
  uint32_t total = 0;
  for (uint32_t i = 0; i < types.count; i++) total += lane_count(types.items[i]);
  return total;
}

static bool results_agree(ValueTypes types, const uint64_t *ours, const uint64_t *theirs, uint64_t ulps) {
  for (uint32_t i = 0; i < types.count; i++)
    for (uint32_t j = 0; j < lane_count(types.items[i]); j++)
      if (!lanes_agree(types.items[i].element->lane.format, *ours++, *theirs++, ulps)) return false;
  return true;
}

static void print_lanes(const char *label, ValueTypes types, const uint64_t *words) {
  print_error("%s:", label);
  for (uint32_t i = 0; i < types.count; i++)
    for (uint32_t j = 0; j < lane_count(types.items[i]); j++) print_error("%s0x%" PRIX64, j ? "," : " ", *words++);
  print_error("\n");
}

// Shows the first run on which each of the first few subjects differs.
static uint32_t count_differing(const Comparison *comparison, const uint64_t *theirs) {
  const uint64_t *input = comparison->inputs.items, *ours = comparison->expected.items;
  uint64_t ulps = comparison->family == LIBRARY_OPS || comparison->family == SINCOS_OP ? LIBRARY_ULPS : 0;
  uint32_t differing = 0;
  for (uint32_t i = 0; i < comparison->batch.subjects.count; i++) {
    const Subject *subject = &comparison->batch.subjects.items[i];
    bool differs = false;
    for (uint64_t runs = *input++; runs--;) {
      if (!differs && !results_agree(subject->results, ours, theirs, ulps)) {
        differs = true;
        if (differing++ < MAX_REPORTS) {
          fputs(subject->text, stderr);
          print_lanes("arguments", subject->parameters, input);
          print_lanes("pleat", subject->results, ours);
          print_lanes("native", subject->results, theirs);
        }
      }
      input += total_lanes(subject->parameters);
      ours += total_lanes(subject->results);
      theirs += total_lanes(subject->results);
    }
  }
  return differing;
}

static Comparison new_comparison(OpFamily family, uint32_t runs) {
  if (system("command -v mlir-opt-22 >/dev/null && command -v mlir-runner-22 >/dev/null") != 0) skip();
  const char *seed = getenv("PLEAT_SEED");
  return (Comparison){.batch.seed = seed ? strtoull(seed, NULL, 0) : 1, .family = family, .runs = runs};
}

static void compare(Comparison *comparison, uint32_t allowed_never_defined) {
  Buffer text = {0};
  put_subjects(&text, &comparison->batch);
  interpret_all(comparison, buffer_slice(&text));
  assert_in_range(comparison->never_defined, 0, allowed_never_defined);
  put_harness(&text, &comparison->batch);
  put_library(&text, comparison->family);

  char folder[] = P_tmpdir "/pleat-native-XXXXXX";
  assert_non_null(mkdtemp(folder));
  write_in(folder, "program.mlir", text.data, text.size);
  write_in(folder, "inputs", comparison->inputs.items, comparison->inputs.count * sizeof(uint64_t));
  uint32_t differing = count_differing(comparison, run_natively(comparison, folder));
  if (differing) fail_msg("%u of %u functions differ; see %s", differing, comparison->batch.subjects.count, folder);
  print_message("# %u functions agree on %u lanes\n", comparison->batch.subjects.count - comparison->never_defined,
                comparison->expected.count);

  text.size = 0;
  put_format(&text, "rm -r '%s'", folder);
  assert_int_equal(system(buffer_text(&text)), 0);
  buffer_free(&text);
  arena_free(&comparison->batch.arena);
}

static void compare_single_ops(OpFamily family, uint32_t runs) {
  Comparison comparison = new_comparison(family, runs);
  add_single_ops(&comparison.batch, family);
  compare(&comparison, 0);
}

static void exact_ops_agree(void **state) {
  (void)state;
  compare_single_ops(EXACT_OPS, 150);
}

static void library_functions_are_close(void **state) {
  (void)state;
  compare_single_ops(LIBRARY_OPS, 100);
  compare_single_ops(SINCOS_OP, 100);
}

static void complex_formulas_agree(void **state) {
  (void)state;
  compare_single_ops(FORMULA_OPS, 1000);
}

static void random_programs_agree(void **state) {
  (void)state;
  Comparison comparison = new_comparison(EXACT_OPS, 50);
  for (int i = 0; i < PROGRAM_COUNT; i++) add_random_program(&comparison.batch);
  compare(&comparison, PROGRAM_COUNT / 4);
}

static void every_op_is_compared(void **state) {
  (void)state;
  static const char *const dialects[] = {"arith", "math", "index", "complex"};
  // Release 22 cannot read these, or has no lowering for them.
  static const char not_in_release_22[] =
      "arith.convertf arith.flush_denormals arith.maximumnumf arith.minimumnumf arith.subui_extended "
      "complex.bitcast math.isinf math.isnormal";
  pleat_context *context;
  expect_success(pleat_context_new(&context));
  for (size_t i = 0; i < COUNT_OF(dialects); i++) {
    const Dialect *dialect = context_dialect(context->context, slice_of(dialects[i]));
    for (const OpRow *row = dialect->rows; row < dialect->rows + dialect->row_count; row++)
      if (!is_written(row->name) && !strstr(not_in_release_22, row->name)) fail_msg("%s is left out", row->name);
  }
  pleat_context_free(context);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(every_op_is_compared),        cmocka_unit_test(exact_ops_agree),
      cmocka_unit_test(library_functions_are_close), cmocka_unit_test(complex_formulas_agree),
      cmocka_unit_test(random_programs_agree),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
