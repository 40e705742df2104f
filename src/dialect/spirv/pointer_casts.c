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

void spirv_verify_address(Verifier *verifier, const Body *body, Op op) {
  Type from = op_operand_type(body, op, 0), to = value_type(body, op);
  bool to_address = to->kind == TYPE_INTEGER;
  REQUIRE(verifier, type_is_signless(to_address ? to : from), "needs a signless integer for the address");
  OpRef module = op_enclosing(body, op, OP_SPIRV_MODULE);
  if (!module.op) return;
  Attr model = op_property(module.body, module.op, "addressing_model");
  REQUIRE(verifier,
          attr_int64(model) == ADDRESSING_STORAGE_BUFFER
              ? spirv_points_into(to_address ? from : to, "PhysicalStorageBuffer")
              : attr_int64(model) != ADDRESSING_LOGICAL,
          "needs a pointer that is physical in its module's addressing model");
}
