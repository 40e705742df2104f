// Builds f(x) = (x + 3) + 4, optimizes it, prints it and evaluates it.
//
//   cc embed.c $(pkg-config --cflags --libs pleat) && ./a.out
#include <inttypes.h>
#include <pleat.h>
#include <stdio.h>
#include <stdlib.h>

// Errors about an op will name the line of this file that built it.
#define HERE ((pleat_location){__FILE__, __LINE__, 1})

static void check(pleat_error *error) {
  if (!error) return;
  (void)fputs(pleat_error_diagnostic(error), stderr);
  pleat_error_free(error);
  exit(EXIT_FAILURE); // NOLINT(concurrency-mt-unsafe)
}

static bool write_to_file(void *file, const char *data, size_t size) { return fwrite(data, 1, size, file) == size; }

static pleat_op append(pleat_block *block, pleat_op_spec spec) {
  spec.size = sizeof spec;
  pleat_op op;
  check(pleat_block_append_op(block, &spec, &op));
  return op;
}

static pleat_value add_constant(pleat_block *block, pleat_value x, int addend, pleat_location location) {
  char properties[64];
  (void)snprintf(properties, sizeof properties, "{value = %d : i32}", addend);
  pleat_op constant = append(
      block,
      (pleat_op_spec){.name = "arith.constant", .properties = properties, .result_types = "i32", .location = location});
  pleat_value operands[] = {x, pleat_op_result(constant, 0)};
  pleat_op sum = append(
      block,
      (pleat_op_spec){
          .name = "arith.addi", .operands = operands, .operand_count = 2, .result_types = "i32", .location = location});
  return pleat_op_result(sum, 0);
}

static void build(pleat_module *module) {
  pleat_block *top = pleat_op_region(pleat_module_op(module), 0);
  pleat_op function = append(top, (pleat_op_spec){.name = "func.func",
                                                  .properties = "{sym_name = \"f\", function_type = (i32) -> i32}",
                                                  .region_count = 1,
                                                  .location = HERE});
  pleat_block *body = NULL;
  check(pleat_op_append_block(function, 0, "i32", &body));
  pleat_value value = add_constant(body, pleat_block_argument(body, 0), 3, HERE);
  value = add_constant(body, value, 4, HERE);
  append(body, (pleat_op_spec){.name = "func.return", .operands = &value, .operand_count = 1, .location = HERE});
}

static void optimize(pleat_context *context, pleat_module *module) {
  pleat_pipeline *pipeline = NULL;
  check(pleat_pipeline_new(context, &pipeline));
  check(pleat_pipeline_add_text(pipeline, "builtin.module(canonicalize,cse)"));
  check(pleat_pipeline_run(pipeline, module));
  pleat_pipeline_free(pipeline);
}

static void evaluate(const pleat_module *module, uint64_t x) {
  pleat_evaluator *evaluator = NULL;
  check(pleat_evaluator_new(module, "f", NULL, &evaluator));
  pleat_evaluator_set_bits(evaluator, 0, &x, 1);
  pleat_ending ending = PLEAT_RETURNED;
  check(pleat_evaluator_run(evaluator, &ending));
  if (ending != PLEAT_RETURNED) check(pleat_evaluator_why_stopped(evaluator));
  uint64_t result = 0;
  bool poison = false;
  if (pleat_evaluator_result_bits(evaluator, 0, &result, &poison, 1) && !poison)
    printf("f(%" PRIu64 ") = %" PRIu64 "\n", x, result);
  pleat_evaluator_free(evaluator);
}

int main(void) {
  pleat_context *context = NULL;
  pleat_module *module = NULL;
  check(pleat_context_new(&context));
  check(pleat_module_new(context, "embed", &module));
  build(module);
  optimize(context, module);
  check(pleat_module_print(module, NULL, write_to_file, stdout));
  evaluate(module, 35);
  pleat_module_free(module);
  pleat_context_free(context);
  return EXIT_SUCCESS;
}
