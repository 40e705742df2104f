// Inlines the regions that are known to run exactly once: that of scf.execute_region, and a known scf.index_switch
// case.
#include "dialect/common/build.h"
#include "dialect/scf/scf.h"
#include "ir/branch.h"
#include "rewrite/pattern.h"

static bool inline_taken_case(Builder *builder, Op op) {
  const Body *body = builder->body;
  int64_t selector;
  return value_integer(body, op_operand(body, op, 0), &selector) &&
         replace_with_block(builder, op, scf_block(body, op, index_switch_region(body, op, selector)), NO_VALUES);
}

static bool may_inline(const Body *body, Op op) {
  return op_kind(body, op) == OP_SCF_EXECUTE_REGION && !op_property(body, op, "no_inline");
}

static bool has_branches(const Body *body, Op op) { return scf_block(body, op, 0)->next != NULL; }

static bool inline_straight_region(Builder *builder, Op op) {
  const Body *body = builder->body;
  return may_inline(body, op) && !has_branches(body, op) &&
         op_kind(body, scf_terminator(body, op, 0)) == OP_SCF_YIELD &&
         replace_with_block(builder, op, scf_block(body, op, 0), NO_VALUES);
}

// Splits the op's block after it, and puts its blocks between the halves.
static void splice_blocks(Builder *builder, Op op) {
  Body *body = builder->body;
  Region *region = op_region(body, op, 0);
  Block *tail = split_block_after(body, op);
  Builder at = builder_after(body, builder->scratch, op);
  build_jump(&at, OP_CF_BR, region->first, NO_VALUES);
  FOR_EACH_BLOCK (block, region) {
    Op yield = block->last;
    if (op_kind(body, yield) != OP_SCF_YIELD) continue;
    at = builder_before(body, builder->scratch, yield);
    build_jump(&at, OP_CF_BR, tail, op_operands(builder, yield));
    op_erase(body, yield);
  }
  region_splice(tail->region, tail, region);
  for (uint32_t i = 0; i < op_result_count(body, op); i++)
    block_add_argument(body, tail, op_result_type(body, op, i), op_position(body, op));
  replace_op(body, op, tail->arguments);
}

static bool inline_branching_region(Builder *builder, Op op) {
  const Body *body = builder->body;
  const Block *block = op_block(body, op);
  OpKind owner = op_kind(block->region->owner_body, block->region->owner);
  if (!may_inline(body, op) || !has_branches(body, op) || (owner != OP_FUNC_FUNC && owner != OP_SCF_EXECUTE_REGION))
    return false;
  // The later ones of the block go first, so that no op is moved twice.
  for (Op later = block->last, previous; later != op; later = previous) {
    previous = op_previous(body, later);
    if (may_inline(body, later) && has_branches(body, later)) splice_blocks(builder, later);
  }
  splice_blocks(builder, op);
  return true;
}

const Pattern scf_region_patterns[] = {
    PATTERN(OP_SCF_INDEX_SWITCH, "inline_taken_case", inline_taken_case),
    PATTERN(OP_SCF_EXECUTE_REGION, "inline_straight_region", inline_straight_region),
    PATTERN(OP_SCF_EXECUTE_REGION, "inline_branching_region", inline_branching_region),
    {0},
};
