// When one op can stand for another. Equal ops hash alike; what is hashed for every op is inline here.
#pragma once
#include "ir/body.h"
#include "ir/term/dense.h"
#include "support/specialized.h"

// Up to the order of commuting operands and the names of values defined within. An op with a region that has several
// blocks, or a body of its own, equals none.
bool ops_equal(Arena *scratch, const Body *body, Op a, Op b);

// Whether the ops in its regions may not be merged with those outside.
static inline bool op_keeps_apart(const Body *body, Op op) {
  return op_kind(body, op) == OP_UNREGISTERED || op_has(body, op, MASKING);
}

static inline void op_replace_results(Body *body, Op op, Op by) {
  for (uint32_t i = 0, count = op_result_count(body, op); i < count; i++)
    value_replace(body, op_result(op, i), op_result(by, i));
}

static inline bool operands_commute(const Body *body, Op op) {
  return op_operand_count(body, op) == 2 && op_has(body, op, COMMUTATIVE);
}

// Hashing

static inline uint64_t hash_term(uint64_t hash, const Term *term) { return term ? hash_mix(hash, term->hash) : hash; }

SPECIALIZED uint64_t hash_all_but_operands(const Body *body, Op op) {
  const Node *node = &body->nodes[op];
  uint64_t hash = hash_mix(node->type ? (uint64_t)node->type->hash << 32 : 0, (uint32_t)node->kind << 16 | node->flags);
  hash = hash_term(hash, value_constant(body, op));
  const OpDetail *detail = op_detail(body, op);
  if (!detail) return hash;
  for (uint32_t i = 1; i < detail->result_count; i++) hash = hash_term(hash, op_result_type(body, op, i));
  return hash_term(hash_term(hash_term(hash, detail->properties), detail->attributes), detail->name);
}

static inline uint64_t hash_operand(uint32_t position, bool commutes, uint64_t identity) {
  return hash_mix(commutes ? 0 : (uint64_t)position << 40, identity);
}

// Raises `newest` to the greatest operand.
static inline uint64_t hash_all_but_regions(const Body *body, Op op, Value *newest) {
  uint64_t hash = hash_all_but_operands(body, op);
  bool commutes = operands_commute(body, op);
  const Value *operands = op_stored_operands(body, op);
  for (uint32_t i = 0, count = op_operand_count(body, op); i < count; i++) {
    Value operand = value_resolve(body, operands[i]);
    hash += hash_operand(i, commutes, operand);
    if (operand > *newest) *newest = operand;
  }
  return hash;
}

// Mixes the op's regions into `hash`, and empties `scratch` first. Returns false if the op can equal no other.
bool hash_regions(Arena *scratch, const Body *body, Op op, uint64_t *hash);
