// The index of users stays true through every sort of change.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "fixtures.h"
#include "ir/users.h"
#include <cmocka.h>

enum { BLOCKS = 4, MOST_OPERANDS = 5 };

typedef struct {
  Body *body;
  Block *blocks[BLOCKS];
  uint64_t seed;
} Graph;

static uint32_t below(Graph *graph, uint32_t limit) {
  graph->seed = hash_mix(graph->seed, 0x2545F4914F6CDD1DU);
  return (uint32_t)(graph->seed % limit);
}

static bool is_current(const Body *body, Value value) {
  return !op_is_erased(body, value) && value_resolve(body, value) == value;
}

static Value any_value(Graph *graph) {
  for (;;) {
    Value value = below(graph, graph->body->node_count);
    if (is_current(graph->body, value)) return value;
  }
}

static void change_at_random(Graph *graph) {
  Body *body = graph->body;
  Value operands[MOST_OPERANDS], value = any_value(graph);
  for (uint32_t i = 0; i < MOST_OPERANDS; i++) operands[i] = any_value(graph);
  uint32_t count = below(graph, MOST_OPERANDS + 1), choice = below(graph, 9);
  Block *block = graph->blocks[below(graph, BLOCKS)], *target = graph->blocks[below(graph, BLOCKS)];
  Op op = value_op(body, value);
  uint32_t had = op ? op_operand_count(body, op) : 0;
  if (choice == 0 && had) {
    op_set_operand(body, op, below(graph, had), operands[0]);
  } else if (choice == 1 && had) {
    op_swap_operands(body, op, 0, below(graph, had));
  } else if (choice == 2 && op) {
    op_set_operands(body, op, operands, count);
  } else if (choice == 3 && op && op_successor_count(body, op)) {
    op_set_successor(body, op, 0, target);
  } else if (choice == 4 && op && op != operands[0]) {
    value_replace(body, op, operands[0]);
    op_erase(body, op);
  } else if (choice == 5) {
    block_add_argument(body, block, body->context->index_type, 0);
  } else {
    append_op(
        block,
        (OpSpec){.operand_count = count, .operands = operands, .successor_count = choice == 6, .successors = &target});
  }
}

// Distinct true sites that are as many as the count says are all of them.
static void expect_new_site(Arena *arena, NumberTable *seen, UseCursor use) {
  assert_int_equal(number_table_slot(arena, seen, (uint64_t)use.user << 32 | use.index)->number++, 0);
}

static void expect_true_index(Arena *arena, void *argument) {
  Graph *graph = argument;
  Body *body = graph->body;
  for (Value value = 1; value < body->node_count; value++) {
    NumberTable seen = {0};
    uint32_t in_first_block = 0;
    FOR_EACH_USE (use, body, value) {
      assert_false(op_is_erased(body, use.user));
      assert_int_equal(op_operand(body, use.user, use.index), value);
      expect_new_site(arena, &seen, use);
      in_first_block += op_block(body, use.user) == graph->blocks[0];
    }
    assert_int_equal(seen.count, value_uses(body, value));
    assert_int_equal(value_sole_user(body, value) != 0, seen.count == 1);
    if (is_current(body, value))
      assert_int_equal(value_uses_in(arena, body, value, graph->blocks[0]).count, in_first_block);
  }
  for (uint32_t i = 0; i < BLOCKS; i++) {
    NumberTable seen = {0};
    FOR_EACH_PREDECESSOR (edge, body, graph->blocks[i]) {
      assert_ptr_equal(op_successor(body, edge.user, edge.index), graph->blocks[i]);
      expect_new_site(arena, &seen, edge);
    }
    assert_int_equal(seen.count, graph->blocks[i]->uses);
  }
}

static void the_index_follows_changes(void **state) {
  Module *module = *state;
  Graph graph = {.body = body_new(module->root), .seed = 1};
  Region *region = region_new(graph.body);
  for (uint32_t i = 0; i < BLOCKS; i++) block_insert(graph.blocks[i] = block_new(graph.body), region, NULL);
  block_add_argument(graph.body, graph.blocks[0], module->context->index_type, 0);
  for (int round = 1; round <= 60; round++) {
    for (int i = 0; i < 20; i++) change_at_random(&graph);
    with_scratch(expect_true_index, &graph);
    if (round % 25 == 0) drop_users(graph.body);
  }
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup_teardown(the_index_follows_changes, make_module, free_module),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
