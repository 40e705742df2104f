// The conditions of spirv's atomics, barriers and group ops, and the syntax of a block write.
#include "dialect/spirv/hooks.h"

enum { SCOPE_WORKGROUP = 2, SCOPE_SUBGROUP = 3 };
enum { CLUSTERED_REDUCE = 3 };
// Acquire, Release, AcquireRelease and SequentiallyConsistent.
enum { ORDERINGS = 0x1E };

static void verify_ordering(Verifier *verifier, Attr semantics) {
  int64_t orderings = attr_int64(semantics) & ORDERINGS;
  REQUIRE(verifier, !(orderings & (orderings - 1)),
          "takes at most one of Acquire, Release, AcquireRelease and SequentiallyConsistent");
}

void spirv_verify_semantics(Verifier *verifier, const Body *body, Op op) {
  verify_ordering(verifier, op_property(body, op, "semantics"));
}

void spirv_verify_barrier(Verifier *verifier, const Body *body, Op op) {
  verify_ordering(verifier, op_property(body, op, "memory_semantics"));
}

static int64_t scope_of(const Body *body, Op op) { return attr_int64(op_property(body, op, "execution_scope")); }

void spirv_verify_group(Verifier *verifier, const Body *body, Op op) {
  int64_t scope = scope_of(body, op);
  REQUIRE(verifier, scope == SCOPE_WORKGROUP || scope == SCOPE_SUBGROUP, "needs the scope Workgroup or Subgroup");
}

void spirv_verify_subgroup(Verifier *verifier, const Body *body, Op op) {
  REQUIRE(verifier, scope_of(body, op) == SCOPE_SUBGROUP, "needs the scope Subgroup");
}

void spirv_verify_broadcast(Verifier *verifier, const Body *body, Op op) {
  spirv_verify_group(verifier, body, op);
  REQUIRE(verifier, type_element_count(op_operand_type(body, op, 1)) <= 3,
          "takes a local id of at most three components");
}

void spirv_verify_cluster(Verifier *verifier, const Body *body, Op op) {
  spirv_verify_group(verifier, body, op);
  Value size = op_named_value(body, op, "cluster_size");
  if (!size) return;
  Attr constant = value_constant(body, size);
  REQUIRE(verifier, constant && constant->kind == ATTR_INTEGER, "needs a constant cluster size");
  int64_t count = attr_int64(constant);
  REQUIRE(verifier, count > 0 && !(count & (count - 1)), "needs a cluster size that is a power of two");
}

void spirv_verify_reduction(Verifier *verifier, const Body *body, Op op) {
  spirv_verify_cluster(verifier, body, op);
  bool clustered = attr_int64(op_property(body, op, "group_operation")) == CLUSTERED_REDUCE;
  REQUIRE(verifier, !clustered || op_named_value(body, op, "cluster_size"), "needs a cluster size for ClusteredReduce");
}

void spirv_verify_block_access(Verifier *verifier, const Body *body, Op op) {
  Type element = type_element(value_type(body, op_named_value(body, op, "value")));
  REQUIRE(verifier, op_operand_type(body, op, 0)->type == element, "needs a pointer to %s",
          verify_text(verifier, element));
}

void spirv_parse_block_write(Parser *parser, OpState *state) {
  int64_t storage_class = parse_enum_value(parser, &spirv_storage_class);
  Use pointer = parse_use(parser);
  expect_char(parser, ',');
  Use value = parse_use(parser);
  parse_attr_dict(parser, state);
  expect_char(parser, ':');
  Type type = parse_type(parser);
  Term key = {.kind = TYPE_DIALECT, .term_class = &spirv_ptr, .type = type_element(type), .number = storage_class};
  add_operand(parser, state, pointer, term_intern(parser->context, &key));
  add_operand(parser, state, value, type);
}

// MLIR leaves out the storage class, and then cannot read what it wrote.
void spirv_print_block_write(Printer *printer, const Body *body, Op op) {
  print_text(printer, " \"");
  print_enum_value(printer, &spirv_storage_class, op_operand_type(body, op, 0)->number);
  print_text(printer, "\" ");
  print_operands(printer, body, op, all_operands(body, op));
  print_attr_dict(printer, body, op, "");
  print_text(printer, " : ");
  print_type(printer, op_operand_type(body, op, 1));
}
