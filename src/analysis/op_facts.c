// Reads facts off constants and single ops. Nothing here follows an operand to its definition.
#include "analysis/op_facts.h"
#include "ir/schema.h"
#include "ir/term/dense.h"

enum { MAX_LANES_READ = 1024 }; // of a dense constant

static Facts constant_facts(Attr constant, LaneType lane) {
  if (attr_lane(constant)) return facts_of_constant(lane, attr_lane(constant));
  size_t stride = lane_bytes(lane.width);
  Facts facts = facts_unknown(lane);
  if (constant->kind != ATTR_DENSE || constant->size > MAX_LANES_READ * stride || (!lane.format && lane.width > 64))
    return facts;
  for (size_t at = 0; at < constant->size; at += stride) {
    uint64_t words[2];
    lane_load(words, (const uint8_t *)constant->data + at, lane.width);
    Facts one = facts_of_constant(lane, words);
    facts = at ? facts_join(lane, &facts, &one) : one;
  }
  return facts;
}

static Facts argument_facts(const Body *body, Value value) {
  LaneType lane = value_type(body, value)->lane;
  Counter counter;
  if (!value_counter(body, value, &counter)) return facts_unknown(lane);
  Facts bounds[LOOP_BOUNDS];
  for (uint32_t i = 0; i < LOOP_BOUNDS; i++)
    bounds[i] = counter.bounds[i].constant ? facts_of_constant(lane, counter.bounds[i].constant) : facts_unknown(lane);
  return facts_of_counter(lane, &bounds[LOOP_LOWER], &bounds[LOOP_UPPER], &bounds[LOOP_STEP], counter.is_unsigned);
}

Facts own_facts(const Body *body, Value value) {
  Type type = value_type(body, value);
  if (op_kind(body, value) == NODE_ARGUMENT) return argument_facts(body, value);
  if (!type->lane.width || value_op(body, value) != value) return facts_unknown(type->lane);
  Attr constant = value_constant(body, value);
  if (constant && constant->type && constant->type->lane.width == type->lane.width)
    return constant_facts(constant, type->lane);
  const OpRow *row = op_row(body, value);
  return row->facts ? row->facts(body, value) : facts_unknown(type->lane);
}

static Facts resized(const Facts *facts, uint32_t from, uint32_t to) {
  Facts result;
  facts_transfer(&(LaneOp){MEANING_CASTS, 0, {lane_integer(from)}, {lane_integer(to)}}, facts, &result);
  return result;
}

// What an op of the index dialect gives where an index has 32 bits, sign-extended.
static Facts facts_at_32_bits(const Body *body, Op op, LaneOp lane, Facts operands[]) {
  for (uint32_t i = 0; i < op_operand_count(body, op); i++) {
    if (op_operand_type(body, op, i)->kind != TYPE_INDEX) continue;
    operands[i] = resized(&operands[i], 64, 32);
    lane.operands[i].width = 32;
  }
  bool gives_index = value_type(body, op)->kind == TYPE_INDEX;
  if (gives_index) lane.results[0].width = 32;
  Facts result;
  facts_transfer(&lane, operands, &result);
  return gives_index ? resized(&result, 32, 64) : result;
}

Facts meaning_facts(const Body *body, Value value, Facts operands[]) {
  Op op = value_op(body, value);
  LaneOp lane = op_lane(body, op);
  Facts results[LANE_MAX_RESULTS];
  facts_transfer(&lane, operands, results);
  if (!is_index_op(body, op)) return results[value - op];
  Facts narrow = facts_at_32_bits(body, op, lane, operands);
  return facts_join(lane.results[0], &results[0], &narrow);
}
