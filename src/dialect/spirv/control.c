// SPIR-V's control flow. A selection or a loop is one region whose blocks have fixed roles:
//
//   selection   header, any others, merge
//   loop        entry, header, any others, continue, merge
//
// The merge block holds only spirv.mlir.merge, and the entry block only a branch. Either region may also be empty.
#include "dialect/spirv/hooks.h"

void spirv_verify_return(Verifier *verifier, const Body *body, Op op) {
  spirv_verify_in_function(verifier, body, op);
  const Region *top = op_block(body, op)->region;
  while (top->owner_body == body) top = op_block(body, top->owner)->region;
  if (op_kind(top->owner_body, top->owner) != OP_SPIRV_FUNC) return;
  Type type = op_property(top->owner_body, top->owner, "function_type");
  verify_operand_types(verifier, all_operands(body, op), function_results(type), function_result_count(type),
                       "the function's results");
}

void spirv_verify_unreachable(Verifier *verifier, const Body *body, Op op) {
  spirv_verify_in_function(verifier, body, op);
  REQUIRE(verifier, op_block(body, op)->previous, "cannot end an entry block, which is always reached");
}

// Branches

Range spirv_branch_operands(const Body *body, Op op, uint32_t index) {
  return op_slot(body, op, op_kind(body, op) == OP_SPIRV_BRANCH ? 0 : 1 + index);
}

void spirv_parse_conditional(Parser *parser, OpState *state) {
  add_operand(parser, state, parse_use(parser), type_signless(parser->context, 1));
  if (accept_char(parser, '[')) {
    Type i32 = type_signless(parser->context, 32);
    Attr weights[2];
    weights[0] = parse_attribute(parser, i32);
    expect_char(parser, ',');
    weights[1] = parse_attribute(parser, i32);
    expect_char(parser, ']');
    set_property(parser, state, "branch_weights", attr_array(parser->context, weights, 2));
  }
  int64_t sizes[3] = {1};
  for (int i = 1; i < 3; i++) {
    expect_char(parser, ',');
    sizes[i] = parse_successor_and_operands(parser, state);
  }
  set_segment_sizes(parser, state, sizes);
}

void spirv_print_conditional(Printer *printer, const Body *body, Op op) {
  print_char(printer, ' ');
  print_operand(printer, body, op, 0);
  Attr weights = op_property(body, op, "branch_weights");
  if (weights) {
    print_text(printer, " [");
    print_int64(printer, attr_int64_at(weights, 0));
    print_text(printer, ", ");
    print_int64(printer, attr_int64_at(weights, 1));
    print_char(printer, ']');
  }
  for (uint32_t i = 0; i < 2; i++) {
    print_text(printer, ", ");
    print_successor_and_operands(printer, body, op, i, spirv_branch_operands(body, op, i));
  }
}

void spirv_verify_conditional(Verifier *verifier, const Body *body, Op op) {
  spirv_verify_in_function(verifier, body, op);
  Attr weights = op_property(body, op, "branch_weights");
  if (!weights) return;
  REQUIRE(verifier, weights->count == 2, "needs 2 branch weights, but has %u", weights->count);
  REQUIRE(verifier, attr_int64_at(weights, 0) || attr_int64_at(weights, 1), "needs a branch weight that is not zero");
}

void spirv_verify_switch(Verifier *verifier, const Body *body, Op op) {
  spirv_verify_in_function(verifier, body, op);
  verify_switch(verifier, body, op);
}

// Selections and loops

static bool holds_only(const Body *body, const Block *block, OpKind kind) {
  return block->first == block->last && op_kind(body, block->first) == kind;
}

static bool branches_to(const Body *body, const Block *block, const Block *target) {
  for (uint32_t i = 0; i < op_successor_count(body, block->last); i++)
    if (op_successor(body, block->last, i) == target) return true;
  return false;
}

void spirv_verify_selection(Verifier *verifier, const Body *body, Op op) {
  spirv_verify_in_function(verifier, body, op);
  const Region *region = op_region(body, op, 0);
  if (!region->first) return;
  REQUIRE(verifier, holds_only(body, region->last, OP_SPIRV_MERGE), "needs a last block with only a spirv.mlir.merge");
  REQUIRE(verifier, region->first != region->last, "needs a header block before its merge block");
  for (const Block *block = region->first; block != region->last; block = block->next)
    REQUIRE(verifier, op_kind(body, block->last) != OP_SPIRV_MERGE, "can merge only in its last block");
}

void spirv_verify_loop(Verifier *verifier, const Body *body, Op op) {
  spirv_verify_selection(verifier, body, op);
  const Region *region = op_region(body, op, 0);
  if (!region->first) return;
  const Block *entry = region->first, *header = entry->next, *latch = region->last->previous;
  REQUIRE(verifier, latch != entry && latch != header, "needs an entry, a header, a continue and a merge block");
  REQUIRE(verifier, holds_only(body, entry, OP_SPIRV_BRANCH) && branches_to(body, entry, header),
          "needs an entry block with only a spirv.Branch to the second block");
  REQUIRE(verifier, branches_to(body, latch, header), "needs its last block but one to branch to its header");
  for (const Block *block = header->next; block != latch; block = block->next)
    REQUIRE(verifier, !branches_to(body, block, header),
            "can branch to its header only from its entry and continue blocks");
}
