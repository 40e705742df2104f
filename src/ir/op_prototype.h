// An op's prototype is all of it but which values its operands are. A module has few prototypes, so the parser, the
// verifier and the printer each do their work once for a prototype and remember it. Only an op that fits its node has
// one.
#pragma once
#include "ir/body.h"

typedef struct {
  uint64_t head; // the kind, the form and the flags
  Type result;
  const Term *parts[INLINE_OPERANDS]; // the operands' types, or a constant's value; then NULL
} OpPrototype;

static inline bool op_has_prototype(const Body *body, Op op) { return !(body->nodes[op].form & FORM_DETAIL); }

// Also gives the operands, and 0 for those that it lacks.
static inline OpPrototype op_prototype(const Body *body, Op op, Value operands[INLINE_OPERANDS]) {
  const Node *node = &body->nodes[op];
  uint32_t head;
  memcpy(&head, node, sizeof head);
  bool is_constant = node->form & FORM_CONSTANT;
  // Node 0 has no type, so the count need not be tested.
  for (uint32_t i = 0; i < INLINE_OPERANDS; i++) operands[i] = value_resolve(body, is_constant ? 0 : node->in[i]);
  const Term *first = is_constant ? node_pointer(node) : value_type(body, operands[0]);
  return (OpPrototype){head, node->type, {first, value_type(body, operands[1]), value_type(body, operands[2])}};
}

static inline uint64_t prototype_hash(const OpPrototype *prototype) {
  uintptr_t terms =
      (uintptr_t)prototype->result + 9 * (uintptr_t)prototype->parts[0] + 5 * (uintptr_t)prototype->parts[1];
  return (terms + 3 * (uintptr_t)prototype->parts[2] + (prototype->head << 24)) * 0x9E3779B97F4A7C15U;
}

static inline bool prototypes_equal(const OpPrototype *a, const OpPrototype *b) {
  return a->head == b->head && a->result == b->result && a->parts[0] == b->parts[0] && a->parts[1] == b->parts[1] &&
         a->parts[2] == b->parts[2];
}

// Whether the operands are distinct, so that their order can be told from their names.
static inline bool operands_differ(const Value operands[INLINE_OPERANDS]) {
  return (!operands[1] || operands[1] != operands[0]) &&
         (!operands[2] || (operands[2] != operands[0] && operands[2] != operands[1]));
}

// Makes an op of a prototype, whose value is not large, at the end of a block. The caller has counted the operands'
// uses.
static inline Op op_append_like(Body *body, Block *block, const OpPrototype *prototype,
                                const Value operands[INLINE_OPERANDS], Position position) {
  if (UNLIKELY(body->node_count == body->node_capacity)) body_reserve(body, 1);
  Op op = body->node_count++;
  Node *node = &body->nodes[op];
  *node = (Node){.type = prototype->result, .in = {operands[0], operands[1], operands[2]}};
  uint32_t head = (uint32_t)prototype->head;
  memcpy(node, &head, sizeof head);
  if (!operands[0]) memcpy(node->in, (const void *)prototype->parts, sizeof(Attr));
  body->places[op] = (NodePlace){block->last, block->id, position};
  *(block->last ? &body->nodes[block->last].next : &block->first) = op;
  return block->last = op;
}
