// A two-way choice lists the transfer for `true` first, and a switch its default.
#include "analysis/value_flow.h"
#include "dialect/cf/cf.h"
#include "dialect/scf/scf.h"

static bool is_counted_loop(OpKind kind) { return kind == OP_SCF_FOR || kind == OP_AFFINE_FOR; }

// Whether it runs one of its regions once, and gives what that yields.
static bool is_choice(OpKind kind) {
  return kind == OP_SCF_IF || kind == OP_AFFINE_IF || kind == OP_SCF_INDEX_SWITCH || kind == OP_SCF_EXECUTE_REGION;
}

static bool is_yield(OpKind kind) { return kind == OP_SCF_YIELD || kind == OP_AFFINE_YIELD; }

uint32_t transfer_count(const Body *body, Op op) {
  OpKind kind = op_kind(body, op);
  if (is_choice(kind)) return op_region_count(body, op);
  if (is_counted_loop(kind) || kind == OP_SCF_CONDITION) return 2;
  if (kind == OP_SCF_WHILE) return 1;
  if (!is_yield(kind)) return op_successor_count(body, op);
  OpKind parent = op_kind(body, op_parent(body, op));
  return is_counted_loop(parent) ? 2 : is_choice(parent) || parent == OP_SCF_WHILE;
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
  OpKind kind = op_kind(body, owner);
  if (is_choice(kind)) return hand_on(body, op, owner, op == owner ? op_region(body, op, index) : NULL, 0);
  if (index == 1) return hand_on(body, op, owner, NULL, 0);
  uint32_t region = op_kind(body, op) == OP_SCF_CONDITION ? WHILE_AFTER : 0;
  return hand_on(body, op, owner, op_region(body, owner, region), is_counted_loop(kind));
}

Value transfer_selector(const Body *body, Op op) {
  switch (op_kind(body, op)) {
  case OP_CF_COND_BR:
  case OP_CF_SWITCH:
  case OP_SCF_IF:
  case OP_SCF_INDEX_SWITCH:
  case OP_SCF_CONDITION: return op_operand(body, op, 0);
  default: return 0;
  }
}

uint32_t transfer_selected(const Body *body, Op op, Attr selector) {
  if (op_kind(body, op) == OP_SCF_INDEX_SWITCH) return index_switch_region(body, op, attr_int64(selector));
  return op_kind(body, op) == OP_CF_SWITCH ? switch_successor_for(body, op, selector) : attr_int64(selector) == 0;
}
