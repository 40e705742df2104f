// Inlines the regions that are known to run exactly once: that of scf.execute_region, and a known scf.index_switch
// case.
#include "dialect/scf/patterns/edit.h"

static bool inline_taken_case(Rewriter *rewriter, Op op) {
  const Body *body = rewriter_body(rewriter);
  int64_t selector;
  if (!known_integer(body, op_operand(body, op, 0), &selector)) return false;
  scf_replace_with_block(rewriter, op, scf_block(body, op, index_switch_region(body, op, selector)), NULL);
  return true;
}

static bool may_inline(const Body *body, Op op) {
  return op_kind(body, op) == OP_SCF_EXECUTE_REGION && !op_property(body, op, "no_inline");
}

static bool has_branches(const Body *body, Op op) { return scf_block(body, op, 0)->next != NULL; }

static bool inline_straight_region(Rewriter *rewriter, Op op) {
  const Body *body = rewriter_body(rewriter);
  if (!may_inline(body, op) || has_branches(body, op) || op_kind(body, scf_terminator(body, op, 0)) != OP_SCF_YIELD)
    return false;
  scf_replace_with_block(rewriter, op, scf_block(body, op, 0), NULL);
  return true;
}

static void append_branch(Body *body, Block *block, Block *target, const Value *operands, uint32_t count, Op like) {
  OpSpec spec = {.kind = OP_CF_BR,
                 .position = op_position(body, like),
                 .operands = operands,
                 .operand_count = count,
                 .successors = &target,
                 .successor_count = 1};
  op_insert(body, op_create(body, &spec), block, 0);
}

// Splits the op's block after it, and puts its blocks between the halves.
static void splice_blocks(Rewriter *rewriter, Op op) {
  Body *body = rewriter_body(rewriter);
  Block *head = op_block(body, op), *tail = block_new(body);
  Region *region = op_region(body, op, 0);
  block_insert(tail, head->region, head->next);
  block_splice(body, tail, 0, op_next(body, op));
  append_branch(body, head, region->first, NULL, 0, op);
  FOR_EACH_BLOCK (block, region) {
    Op yield = block->last;
    if (op_kind(body, yield) != OP_SCF_YIELD) continue;
    append_branch(body, block, tail, operands_from(rewriter, yield, 0), op_operand_count(body, yield), yield);
    rewriter_erase(rewriter, yield);
  }
  region_splice(head->region, tail, region);
  for (uint32_t i = 0; i < op_result_count(body, op); i++)
    block_add_argument(body, tail, op_result_type(body, op, i), op_position(body, op));
  rewriter_replace(rewriter, op, tail->arguments.items);
}

static bool inline_branching_region(Rewriter *rewriter, Op op) {
  const Body *body = rewriter_body(rewriter);
  const Block *block = op_block(body, op);
  OpKind owner = op_kind(block->region->owner_body, block->region->owner);
  if (!may_inline(body, op) || !has_branches(body, op) || (owner != OP_FUNC_FUNC && owner != OP_SCF_EXECUTE_REGION))
    return false;
  // The later ones of the block go first, so that no op is moved twice.
  for (Op later = block->last, previous; later != op; later = previous) {
    previous = op_previous(body, later);
    if (may_inline(body, later) && has_branches(body, later)) splice_blocks(rewriter, later);
  }
  splice_blocks(rewriter, op);
  return true;
}

const Pattern scf_region_patterns[] = {
    {OP_SCF_INDEX_SWITCH, "inline_taken_case", inline_taken_case},
    {OP_SCF_EXECUTE_REGION, "inline_straight_region", inline_straight_region},
    {OP_SCF_EXECUTE_REGION, "inline_branching_region", inline_branching_region},
    {0},
};
