// Asks the verifier about an op that does not exist yet, by setting it up alone in a body on the stack.
#include "ir/verify/verifier.h"

static void write_nothing(Context *context, Buffer *out, const Term *term) { (void)context, (void)out, (void)term; }

static void verify_alone(void *argument) {
  Verifier *verifier = argument;
  verify_against_row(verifier);
  const OpRow *row = op_row(verifier->body, verifier->op);
  if (row->verify) row->verify(verifier, verifier->body, verifier->op);
}

bool verify_types(Context *context, const OpSpec *spec, const Type *operand_types) {
  enum { OP = 1 + LANE_MAX_OPERANDS };
  Node nodes[OP + LANE_MAX_RESULTS] = {0};
  NodePlace places[COUNT_OF(nodes)] = {0};
  Value operands[LANE_MAX_OPERANDS];
  for (uint32_t i = 0; i < spec->operand_count; i++) {
    operands[i] = 1 + i;
    nodes[1 + i] = (Node){.kind = NODE_ARGUMENT, .type = operand_types[i]};
  }
  OpDetail detail = {.operand_count = spec->operand_count, .result_count = spec->result_count, .operands = operands};
  void *pointer = &detail;
  nodes[OP] = (Node){.kind = spec->kind & (MAX_OP_KINDS - 1U),
                     .form = FORM_DETAIL,
                     .flags = spec->flags,
                     .type = spec->result_types[0]};
  memcpy(nodes[OP].in, (const void *)&pointer, sizeof pointer);
  for (uint32_t i = 1; i < spec->result_count; i++)
    nodes[OP + i] = (Node){.kind = NODE_RESULT, .type = spec->result_types[i], .in = {OP}};
  Body body = {.context = context, .nodes = nodes, .places = places, .node_count = COUNT_OF(nodes)};

  Verifier verifier = verifier_new(context, write_nothing, &body.arena, 1);
  verifier.body = &body;
  verifier.op = OP;
  Failure failure;
  bool valid = attempt(verify_alone, &verifier, &failure);
  verifier_free(&verifier);
  if (!valid) fail_again_if_fatal(&failure);
  return valid;
}
