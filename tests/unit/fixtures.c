// Each fixture owns its context, and frees it last.
#include "fixtures.h"
#include <stdlib.h>

static const Dialect *const no_dialects[] = {NULL};

int make_module(void **state) {
  *state = module_new(context_new(no_dialects), &(Source){.name = "test", .text = ""});
  return 0;
}

int free_module(void **state) {
  Context *context = ((Module *)*state)->context;
  module_free(*state);
  context_free(context);
  return 0;
}

Op append_op(Block *block, OpSpec spec) {
  Body *body = block->region->body;
  spec.kind = OP_UNREGISTERED;
  spec.result_count = 1;
  spec.result_types = &body->context->index_type;
  Op op = op_create(body, &spec);
  op_insert(body, op, block, 0);
  return op;
}

int make_fixture(void **state, const Dialect *const *dialects) {
  Fixture *fixture = *state = memory_zeroed(sizeof *fixture);
  fixture->context = context_new(dialects);
  fixture->rules = rule_set_new(fixture->context, &builtin_rules);
  fixture->seed = 0x9E3779B97F4A7C15;
  return 0;
}

int free_fixture(void **state) {
  Fixture *fixture = *state;
  rule_set_free(fixture->rules);
  context_free(fixture->context);
  free(fixture);
  return 0;
}
