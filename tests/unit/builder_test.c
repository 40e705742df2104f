// Ops made with the builder are those that the parser makes of the same program.
#include "dialect/common/build.h"
#include "dialect/dialects.h"
#include "fixtures.h"
#include "ir/verify/verify.h"
#include "text/parse/op.h"
#include "text/print/op.h"
#include "text/print/term.h"
#include <setjmp.h>

#include <cmocka.h>

// Is given a builder before the first op of the module's last function, and that function's arguments.
typedef void Edit(Builder *builder, const Value *arguments);

typedef struct {
  Context *context;
  const char *text;
  Edit *edit;
  Buffer out;
} Run;

static void parse_edit_and_print(Arena *arena, void *argument) {
  Run *run = argument;
  size_t size = strlen(run->text);
  const char *padded = memcpy(arena_zeroed(arena, size + SOURCE_PADDING), run->text, size);
  Module *module = module_new(run->context, &(Source){.name = "test", .text = padded, .size = size});
  parse_module(module);
  const Region *top = op_region(module->root, module->top_block->first, 0);
  const Region *function = op_region(top->body, top->first->last, 0);
  Builder builder = builder_before(function->body, arena, function->first->first);
  if (run->edit) run->edit(&builder, function->first->arguments.items);
  verify_module(module, write_term);
  print_module(module, &(PrintOptions){.generic = true, .hex_above = -1, .elide_above = -1}, &run->out);
  module_free(module);
}

static void run_in_scratch(void *run) { with_scratch(parse_edit_and_print, run); }

static Buffer edited(const Fixture *fixture, const char *text, Edit *edit) {
  Run run = {fixture->context, text, edit, {0}};
  Failure failure;
  if (!attempt(run_in_scratch, &run, &failure)) fail_msg("%s in\n%s", failure.message, text);
  return run.out;
}

static void expect(const Fixture *fixture, const char *text, Edit *edit, const char *expected) {
  Buffer got = edited(fixture, text, edit), wanted = edited(fixture, expected, NULL);
  assert_string_equal(buffer_text(&got), buffer_text(&wanted));
  buffer_free(&got);
  buffer_free(&wanted);
}

static void add_arithmetic(Builder *builder, const Value *x) {
  Value sum = BUILD_VALUE(builder, OP_ARITH_ADDI, x[0], build_integer(builder, value_type(builder->body, x[0]), -1));
  BUILD(builder, OP_ARITH_CMPI, .operands = {VALUES(sum, x[0])}, .properties = {NUMBERED("predicate", CMPI_SLT)});
  BUILD_VALUE(builder, OP_ARITH_ADDUI_EXTENDED, sum, sum);
  build_cast(builder, OP_ARITH_SITOFP, sum, value_type(builder->body, x[1]));
  BUILD_VALUE(builder, OP_ARITH_NEGF, x[1]);
}

static void types_and_defaults_come_from_the_row(void **state) {
  expect(*state, "func.func @f(%x: i8, %y: f32) { return }", add_arithmetic,
         "func.func @f(%x: i8, %y: f32) { %c = arith.constant -1 : i8  %s = arith.addi %x, %c : i8\n"
         "  %p = arith.cmpi slt, %s, %x : i8  %a, %b = arith.addui_extended %s, %s : i8, i1\n"
         "  %r = arith.sitofp %s : i8 to f32  %n = arith.negf %y : f32  return }");
}

static void add_loop(Builder *builder, const Value *x) {
  Body *body = builder->body;
  Type type = value_type(body, x[1]);
  Value buffer = BUILD(builder, OP_MEMREF_ALLOC, .operands = {VALUES(x[0])}, .types = TYPES(type),
                       .properties = {NUMBERED("alignment", 64)});
  Op loop = BUILD(builder, OP_SCF_FOR, .operands = {VALUES(x[0], x[0], build_index(builder, 1))});
  Block *block = build_block(builder, op_region(body, loop, 0), TYPES(body->context->index_type));
  Builder inside = builder_at_end(builder, block);
  Value element = BUILD(&inside, OP_MEMREF_LOAD, .operands = {VALUES(x[1]), block->arguments});
  BUILD(&inside, OP_MEMREF_STORE, .operands = {VALUES(element, buffer), block->arguments});
  build_terminator(&inside, NO_VALUES);
}

static void groups_are_counted_and_regions_made(void **state) {
  expect(*state, "func.func @f(%n: index, %m: memref<?xf32>) { return }", add_loop,
         "func.func @f(%n: index, %m: memref<?xf32>) { %b = memref.alloc(%n) {alignment = 64} : memref<?xf32>\n"
         "  %one = arith.constant 1 : index  scf.for %i = %n to %n step %one {\n"
         "    %e = memref.load %m[%i] : memref<?xf32>  memref.store %e, %b[%i] : memref<?xf32> } return }");
}

static void replace_twice(Builder *builder, const Value *x) {
  Op sum = builder->before, product = op_next(builder->body, sum);
  assert_true(REPLACE(builder, sum, OP_ARITH_SUBI, .operands = {op_operands(builder, sum)}, .like = sum));
  OpParts parts = op_parts(builder, product);
  parts.operands[1] = VALUES(x[0]);
  assert_true(replace_with_new(builder, product, OP_ARITH_MULI, &parts));
}

static void a_replacement_keeps_the_place_and_the_properties(void **state) {
  expect(*state,
         "func.func @f(%x: i8) -> i8 { %s = arith.addi %x, %x overflow<nsw> : i8\n"
         "  %p = arith.muli %s, %s overflow<nuw> {my.note} : i8  return %p : i8 }",
         replace_twice,
         "func.func @f(%x: i8) -> i8 { %s = arith.subi %x, %x overflow<nsw> : i8\n"
         "  %p = arith.muli %s, %x overflow<nuw> {my.note} : i8  return %p : i8 }");
}

static void inline_one_trip(Builder *builder, const Value *x) {
  Op loop = builder->before;
  assert_true(replace_with_block(builder, loop, op_region(builder->body, loop, 0)->first, VALUES(x[0], x[1])));
}

static void a_block_is_inlined(void **state) {
  expect(*state,
         "func.func @f(%x: i8, %y: i8) -> i8 { %r = scf.for %i = %x to %y step %y iter_args(%a = %y) -> i8 : i8 {\n"
         "  %d = arith.subi %a, %i : i8  scf.yield %d : i8 } return %r : i8 }",
         inline_one_trip, "func.func @f(%x: i8, %y: i8) -> i8 { %d = arith.subi %y, %x : i8  return %d : i8 }");
}

static int set_up(void **state) { return make_fixture(state, all_dialects); }

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test(types_and_defaults_come_from_the_row),
      cmocka_unit_test(groups_are_counted_and_regions_made),
      cmocka_unit_test(a_replacement_keeps_the_place_and_the_properties),
      cmocka_unit_test(a_block_is_inlined),
  };
  return cmocka_run_group_tests(tests, set_up, free_fixture);
}
