// The ops that make masks, and vector.mask, whose block holds at most one op and then yields that op's results.
#include "dialect/vector/hooks.h"

// A mask of rank 0 takes one size, as if it had one lane.
static void verify_size_count(Verifier *verifier, uint32_t count, Type mask) {
  REQUIRE(verifier, count == (type_rank(mask) ? type_rank(mask) : 1), "has %u sizes for %s", count,
          verify_text(verifier, mask));
}

void vector_verify_create_mask(Verifier *verifier, const Body *body, Op op) {
  verify_size_count(verifier, op_operand_count(body, op), value_type(body, op));
}

void vector_verify_constant_mask(Verifier *verifier, const Body *body, Op op) {
  Type mask = value_type(body, op);
  Attr sizes = op_property(body, op, "mask_dim_sizes");
  verify_size_count(verifier, attr_length(sizes), mask);
  for (uint32_t i = 0; i < attr_length(sizes); i++) {
    int64_t size = attr_int64_at(sizes, i), most = type_rank(mask) ? type_sizes(mask)[i] : 1;
    REQUIRE(verifier, size >= 0 && size <= most, "has size %lld, outside dimension %u of %s", (long long)size, i,
            verify_text(verifier, mask));
    REQUIRE(verifier, size == 0 || size == most || !vector_scalable(mask)[i],
            "must set all of a scalable dimension or none of it");
    REQUIRE(verifier, (size == 0) == (attr_int64_at(sizes, 0) == 0), "needs every size to be 0 if one is");
  }
}

// Ends the block, unless the text did, by yielding the results of its last op.
static void yield_results(Parser *parser, const OpState *state, Region *region) {
  ensure_terminator(state, region, 0);
  Body *body = region->body;
  Op last = region->last->last;
  if (last && op_has(body, last, TERMINATOR)) return;
  uint32_t count = last ? op_result_count(body, last) : 0;
  Value *results = ARENA_NEW(parser->arena, Value, count);
  for (uint32_t i = 0; i < count; i++) results[i] = op_result(last, i);
  OpSpec yield = {.kind = OP_VECTOR_YIELD, .position = state->position, .operands = results, .operand_count = count};
  op_insert(body, op_create(body, &yield), region->last, 0);
}

void vector_parse_mask(Parser *parser, OpState *state) {
  Use mask = parse_use(parser);
  Use passthru = accept_char(parser, ',') ? parse_use(parser) : (Use){0};
  Region *region = parse_region(parser, state, NULL);
  yield_results(parser, state, region);
  add_region(parser, state, region);
  parse_attr_dict(parser, state);
  expect_char(parser, ':');
  add_operand(parser, state, mask, parse_type(parser));
  accept_arrow_types(parser, &state->results);
  if (!passthru.name) return;
  if (!state->results.count) fail_at(state->position, "'vector.mask' op needs a result to go with its passthru");
  add_operand(parser, state, passthru, state->results.items[0]);
}

void vector_print_mask(Printer *printer, const Body *body, Op op) {
  print_char(printer, ' ');
  print_operands(printer, body, op, all_operands(body, op));
  print_text(printer, " { ");
  print_first_op_inline(printer, op_region(body, op, 0));
  print_text(printer, " }");
  print_attr_dict(printer, body, op, NULL);
  print_text(printer, " : ");
  print_type(printer, op_operand_type(body, op, 0));
  print_arrow_results(printer, body, op);
}

Value vector_selected_value(const Body *body, Op op) {
  const Block *block = op_region(body, op, 0)->first;
  if (block->first != block->last || !op_named_value(body, op, "passthru")) return 0;
  Type lanes = type_with_element(body->context, value_type(body, op), body->context->bool_type);
  return lanes == op_operand_type(body, op, 0) ? op_operand(body, block->last, 0) : 0;
}

// The type of mask that an op takes; NULL if it cannot be masked.
static Type mask_type_of(Arena *arena, const Body *body, Op op) {
  Context *context = body->context;
  switch (op_kind(body, op)) {
  case OP_VECTOR_REDUCTION:
  case OP_VECTOR_MULTI_REDUCTION: return type_with_element(context, op_operand_type(body, op, 0), context->bool_type);
  case OP_VECTOR_OUTERPRODUCT:
  case OP_VECTOR_GATHER: return type_with_element(context, value_type(body, op), context->bool_type);
  case OP_VECTOR_CONTRACT: return vector_contraction_mask(arena, body, op);
  case OP_VECTOR_TRANSFER_READ:
    return vector_transfer_mask(context, arena, value_type(body, op), op_property(body, op, "permutation_map"));
  case OP_VECTOR_TRANSFER_WRITE:
    return vector_transfer_mask(context, arena, op_operand_type(body, op, 0), op_property(body, op, "permutation_map"));
  default: return NULL;
  }
}

static void verify_masked_op(Verifier *verifier, const Body *body, Op op, Op masked) {
  Op yield = op_next(body, masked);
  REQUIRE(verifier, !op_next(body, yield), "can mask only one op");
  Type mask = mask_type_of(verify_arena(verifier), body, masked);
  REQUIRE(verifier, mask, "cannot mask '%.*s'", SLICE_ARGS(op_name(body, masked)));
  bool forwards = op_operand_count(body, yield) == op_result_count(body, masked);
  for (uint32_t i = 0; forwards && i < op_operand_count(body, yield); i++)
    forwards = op_operand(body, yield, i) == op_result(masked, i);
  REQUIRE(verifier, forwards, "must yield the results of the op that it masks");
  vector_require_type(verifier, "a mask", op_operand_type(body, op, 0), mask);
  REQUIRE(verifier, !op_named_value(body, op, "passthru") || op_kind(body, masked) == OP_VECTOR_TRANSFER_READ,
          "cannot have a passthru for '%.*s'", SLICE_ARGS(op_name(body, masked)));
}

void vector_verify_mask(Verifier *verifier, const Body *body, Op op) {
  const Block *block = op_region(body, op, 0)->first;
  Op yield = block->last;
  REQUIRE(verifier, !block->arguments.count, "cannot have block arguments");
  REQUIRE(verifier, yield && op_kind(body, yield) == OP_VECTOR_YIELD, "must end with 'vector.yield'");
  if (block->first != yield) verify_masked_op(verifier, body, op, block->first);
  uint32_t count = op_result_count(body, op);
  REQUIRE(verifier, count == op_operand_count(body, yield), "has %u results, but yields %u", count,
          op_operand_count(body, yield));
  for (uint32_t i = 0; i < count; i++)
    vector_require_type(verifier, "a result", op_result_type(body, op, i), op_operand_type(body, yield, i));
  if (!op_named_value(body, op, "passthru")) return;
  REQUIRE(verifier, count == 1, "needs one result to go with its passthru");
  vector_require_type(verifier, "a passthru", op_operand_type(body, op, 1), value_type(body, op));
}
