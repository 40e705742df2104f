// The IR's own invariants: interning, use counts, the life of large constants, and dominators.
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include "fixtures.h"
#include "ir/dominance.h"
#include "ir/module.h"
#include "ir/term/dense.h"
#include <cmocka.h>

enum { MOST_BLOCKS = 12, GRAPHS = 2000, THREADS = 4, INTERNED = 20000, LARGE_COUNT = 5000, HUGE_COUNT = 200001 };

typedef struct {
  Context *context;
  Attr made[INTERNED];
} Interner;

static void *intern_numbers(void *argument) {
  Interner *interner = argument;
  for (int i = 0; i < INTERNED; i++)
    interner->made[i] = attr_integer(interner->context, type_index(interner->context), i);
  return NULL;
}

static void threads_intern_the_same_terms(void **state) {
  static Interner interners[THREADS];
  pthread_t threads[THREADS];
  for (int i = 0; i < THREADS; i++) {
    interners[i].context = ((Module *)*state)->context;
    assert_int_equal(pthread_create(&threads[i], NULL, intern_numbers, &interners[i]), 0);
  }
  for (int i = 0; i < THREADS; i++) pthread_join(threads[i], NULL);
  for (int i = 1; i < THREADS; i++) assert_memory_equal(interners[0].made, interners[i].made, sizeof interners[0].made);
  for (int i = 0; i < INTERNED; i++) assert_int_equal(attr_int64(interners[0].made[i]), i);
}

static void uses_follow_replacements(void **state) {
  Module *module = *state;
  Body *body = module->root;
  Value values[3];
  for (int i = 0; i < 3; i++) values[i] = append_op(module->top_block, (OpSpec){0});
  Op user = append_op(module->top_block, (OpSpec){.operand_count = 2, .operands = (Value[]){values[0], values[1]}});
  value_replace(body, values[0], values[1]);
  value_replace(body, values[1], values[2]);
  assert_int_equal(op_operand(body, user, 0), values[2]);
  assert_int_equal(value_uses(body, values[0]), 0);
  assert_int_equal(value_uses(body, values[2]), 2);
  op_erase(body, user);
  assert_int_equal(value_uses(body, values[2]), 0);
}

static Attr bytes_ending_in(Context *context, uint8_t last) {
  Type type = type_tensor(context, type_signless(context, 8), 1, &(int64_t){LARGE_COUNT}, NULL);
  DenseDraft *draft = dense_begin(context, type, LARGE_COUNT);
  memset(dense_bytes(draft), 7, LARGE_COUNT);
  dense_bytes(draft)[LARGE_COUNT - 1] = last;
  return dense_end(context, draft);
}

static void large_constants_die_with_their_last_op(void **state) {
  Module *module = *state;
  assert_true(dense_is_splat(bytes_ending_in(module->context, 7)));
  Attr large = bytes_ending_in(module->context, 8);
  assert_true(attr_equal(large, bytes_ending_in(module->context, 8)));
  assert_false(attr_equal(large, bytes_ending_in(module->context, 9)));
  Op first = append_op(module->top_block, (OpSpec){.value = large});
  Op second = append_op(module->top_block, (OpSpec){.value = large});
  op_erase(module->root, first);
  assert_non_null(large->data);
  op_erase(module->root, second);
  assert_null(large->data);
}

static Attr huge_one_hot(Context *context, size_t position) {
  Type type = type_tensor(context, type_signless(context, 8), 1, &(int64_t){HUGE_COUNT}, NULL);
  DenseDraft *draft = dense_begin(context, type, HUGE_COUNT);
  memset(dense_bytes(draft), 0, HUGE_COUNT);
  dense_bytes(draft)[position] = 1;
  return dense_end(context, draft);
}

// Their hash covers only a sample, which misses both positions.
static void huge_constants_are_compared_whole(void **state) {
  Context *context = ((Module *)*state)->context;
  Attr first = huge_one_hot(context, 1000), same = huge_one_hot(context, 1000), other = huge_one_hot(context, 1001);
  assert_int_equal(first->size, HUGE_COUNT);
  assert_int_equal(attr_hash(first), attr_hash(same));
  assert_true(attr_equal(first, same));
  assert_false(attr_equal(first, other));
}

// The set of blocks that the entry reaches without passing through `avoided`.
static uint32_t reached_without(const uint32_t *successors, uint32_t count, uint32_t avoided) {
  uint32_t reached = 1U & ~avoided;
  for (uint32_t round = 0; round < count; round++)
    for (uint32_t i = 0; i < count; i++)
      if (reached >> i & 1) reached |= successors[i] & ~avoided;
  return reached;
}

static uint32_t next_random(uint64_t *seed, uint32_t bound) {
  *seed = hash_mix(*seed, 1);
  return (uint32_t)(*seed >> 20) % bound;
}

static void check_random_graph(Body *body, uint64_t *seed) {
  uint32_t count = 1 + next_random(seed, MOST_BLOCKS);
  Region *region = region_new(body);
  Block *blocks[MOST_BLOCKS];
  uint32_t successors[MOST_BLOCKS] = {0};
  for (uint32_t i = 0; i < count; i++) block_insert(blocks[i] = block_new(body), region, NULL);
  for (uint32_t i = 0; i < count; i++) {
    Block *targets[3];
    uint32_t target_count = next_random(seed, 4);
    for (uint32_t j = 0; j < target_count; j++) {
      uint32_t target = next_random(seed, count);
      targets[j] = blocks[target];
      successors[i] |= 1U << target;
    }
    append_op(blocks[i], (OpSpec){.successor_count = target_count, .successors = targets});
  }
  const FlowGraph *graph = flow_graph_of(&body->arena, region);
  for (uint32_t a = 0; a < count; a++)
    for (uint32_t b = 0; b < count; b++)
      assert_int_equal(flow_dominates(graph, blocks[a], blocks[b]),
                       !(reached_without(successors, count, 1U << a) >> b & 1));
}

static void dominators_agree_with_their_definition(void **state) {
  uint64_t seed = 2;
  for (int i = 0; i < GRAPHS; i++) check_random_graph(((Module *)*state)->root, &seed);
}

int main(void) {
  const struct CMUnitTest tests[] = {
      cmocka_unit_test_setup_teardown(threads_intern_the_same_terms, make_module, free_module),
      cmocka_unit_test_setup_teardown(uses_follow_replacements, make_module, free_module),
      cmocka_unit_test_setup_teardown(large_constants_die_with_their_last_op, make_module, free_module),
      cmocka_unit_test_setup_teardown(huge_constants_are_compared_whole, make_module, free_module),
      cmocka_unit_test_setup_teardown(dominators_agree_with_their_definition, make_module, free_module),
  };
  return cmocka_run_group_tests(tests, NULL, NULL);
}
