// What inlining does not ask of the cloner: copies within one body, and copies of isolated ops.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "fixtures.h"
#include "ir/clone.h"
#include "ir/module.h"
#include <cmocka.h>

static Region *region_with_block(Body *body) {
  Region *region = region_new(body);
  block_insert(block_new(body), region, NULL);
  return region;
}

static void outer_values_stay_unless_mapped(void **state) {
  Module *module = *state;
  Body *body = module->root;
  Op kept = append_op(module->top_block, (OpSpec){0}), mapped = append_op(module->top_block, (OpSpec){0});
  Op substitute = append_op(module->top_block, (OpSpec){0});
  Region *region = region_with_block(body);
  Op user = append_op(region->first, (OpSpec){.operand_count = 3, .operands = (Value[]){kept, mapped, kept}});
  op_set_operand(body, user, 2, append_op(region->first, (OpSpec){0}));
  Op owner = append_op(module->top_block, (OpSpec){.region_count = 1, .regions = &region});

  Cloner cloner = {.arena = &module->arena, .from = body, .to = body};
  clone_map(&cloner, mapped, substitute);
  Op copy = clone_op(&cloner, owner);
  const Block *block = op_region(body, copy, 0)->first;
  assert_ptr_not_equal(block, region->first);
  assert_int_equal(op_operand(body, block->first, 0), kept);
  assert_int_equal(op_operand(body, block->first, 1), substitute);
  assert_int_equal(op_operand(body, block->first, 2), block->last);
  assert_int_equal(value_uses(body, kept), 2);
  assert_int_equal(value_uses(body, block->last), 1);
  assert_int_equal(clone_mapped(&cloner, owner), copy);
}

static void an_isolated_op_gets_its_own_body(void **state) {
  Module *module = *state;
  Body *body = module->root;
  Region *region = region_with_block(body_new(body));
  Value argument = block_add_argument(region->body, region->first, body->context->index_type, 0);
  append_op(region->first, (OpSpec){.operand_count = 1, .operands = &argument});
  Op owner = append_op(module->top_block, (OpSpec){.region_count = 1, .regions = &region});

  Cloner cloner = {.arena = &module->arena, .from = body, .to = body};
  const Region *copy = op_region(body, clone_op(&cloner, owner), 0);
  assert_ptr_not_equal(copy->body, region->body);
  assert_ptr_not_equal(copy->body, body);
  assert_int_equal(op_operand(copy->body, copy->first->first, 0), copy->first->arguments.items[0]);
  assert_int_equal(value_uses(region->body, argument), 1);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup_teardown(outer_values_stay_unless_mapped, make_module, free_module),
      cmocka_unit_test_setup_teardown(an_isolated_op_gets_its_own_body, make_module, free_module),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
