// A two-way choice lists the transfer for `true` first, and a switch its default.
#include "analysis/value_flow.h"

uint32_t transfer_count(const Body *body, Op op) {
  switch (op_row(body, op)->flow) {
  case FLOW_CHOICE: return op_region_count(body, op);
  case FLOW_FOR:
  case FLOW_CONDITION: return 2;
  case FLOW_WHILE: return 1;
  case FLOW_YIELD: {
    RegionFlow around = op_row(body, op_parent(body, op))->flow;
    return around == FLOW_FOR ? 2 : around == FLOW_CHOICE || around == FLOW_WHILE;
  }
  default: return op_successor_count(body, op);
  }
}

// Into a region of `owner`, or out of it if `region` is NULL or empty. The last operands of `op` are handed on.
static Transfer hand_on(const Body *body, Op op, Op owner, const Region *region, uint32_t produced) {
  Block *block = region ? region->first : NULL;
  uint32_t count = (block ? block->arguments.count : op_result_count(body, owner)) - produced;
  return (Transfer){block, owner, produced, {op_operand_count(body, op) - count, count}};
}

static Transfer to_successor(const Body *body, Op op, uint32_t index) {
  Block *block = op_successor(body, op, index);
  const OpRow *row = op_row(body, op);
  Range operands = row->successor_operands ? row->successor_operands(body, op, index) : (Range){0};
  return (Transfer){.block = block, .produced = block->arguments.count - operands.count, .operands = operands};
}

Transfer transfer_at(const Body *body, Op op, uint32_t index) {
  if (op_successor_count(body, op)) return to_successor(body, op, index);
  Op owner = op_region_count(body, op) ? op : op_parent(body, op);
  RegionFlow flow = op_row(body, owner)->flow;
  if (flow == FLOW_CHOICE) return hand_on(body, op, owner, op == owner ? op_region(body, op, index) : NULL, 0);
  if (index == 1) return hand_on(body, op, owner, NULL, 0);
  uint32_t region = op_row(body, op)->flow == FLOW_CONDITION ? WHILE_AFTER : 0;
  return hand_on(body, op, owner, op_region(body, owner, region), flow == FLOW_FOR);
}
