// The conditions of spirv's casts between storage classes, and between pointers and addresses.
#include "dialect/spirv/hooks.h"

enum { ADDRESSING_LOGICAL = 0, ADDRESSING_STORAGE_BUFFER = 5348 };

static void verify_generic_pair(Verifier *verifier, Type specific, Type generic) {
  REQUIRE(verifier,
          spirv_points_into(generic, "Generic") &&
              (spirv_points_into(specific, "Workgroup") || spirv_points_into(specific, "CrossWorkgroup") ||
               spirv_points_into(specific, "Function")),
          "needs Generic for its generic pointer, and Workgroup, CrossWorkgroup or Function for the other");
  REQUIRE(verifier, specific->type == generic->type, "cannot change the type pointed to");
}

void spirv_verify_to_generic(Verifier *verifier, const Body *body, Op op) {
  verify_generic_pair(verifier, op_operand_type(body, op, 0), value_type(body, op));
}

void spirv_verify_from_generic(Verifier *verifier, const Body *body, Op op) {
  verify_generic_pair(verifier, value_type(body, op), op_operand_type(body, op, 0));
}

// Of the nearest spirv.module; NULL outside any.
static Attr addressing_model(const Body *body, Op op) {
  for (const Block *block = op_block(body, op); block && block->region->owner; block = op_block(body, op)) {
    body = block->region->owner_body;
    op = block->region->owner;
    if (op_kind(body, op) == OP_SPIRV_MODULE) return op_property(body, op, "addressing_model");
  }
  return NULL;
}

void spirv_verify_address(Verifier *verifier, const Body *body, Op op) {
  Type from = op_operand_type(body, op, 0), to = value_type(body, op);
  bool to_address = to->kind == TYPE_INTEGER;
  REQUIRE(verifier, type_is_signless(to_address ? to : from), "needs a signless integer for the address");
  Attr model = addressing_model(body, op);
  if (!model) return;
  REQUIRE(verifier,
          attr_int64(model) == ADDRESSING_STORAGE_BUFFER
              ? spirv_points_into(to_address ? from : to, "PhysicalStorageBuffer")
              : attr_int64(model) != ADDRESSING_LOGICAL,
          "needs a pointer that is physical in its module's addressing model");
}
