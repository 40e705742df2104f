// The spirv ops that build composites and take them apart. An index path has an index for each level that it descends.
#include "dialect/spirv/hooks.h"
#include "ir/term/dense.h"

// A vector may also be put together from shorter vectors.
static void verify_vector_parts(Verifier *verifier, const Body *body, Op op) {
  Type type = value_type(body, op);
  int64_t length = 0;
  for (uint32_t i = 0; i < op_operand_count(body, op); i++) {
    Type part = op_operand_type(body, op, i);
    REQUIRE(verifier, type_element(part) == type->type, "cannot make %s from %s", verify_text(verifier, type),
            verify_text(verifier, part));
    length += type_element_count(part);
  }
  REQUIRE(verifier, length == spirv_member_count(type), "has %lld elements for %s", (long long)length,
          verify_text(verifier, type));
}

void spirv_verify_construct(Verifier *verifier, const Body *body, Op op) {
  Type type = value_type(body, op);
  if (type->kind == TYPE_VECTOR) {
    verify_vector_parts(verifier, body, op);
    return;
  }
  uint32_t count = op_operand_count(body, op);
  // A cooperative matrix is filled with one number.
  int64_t members = type_is_of(type, &spirv_coopmatrix) ? 1 : spirv_member_count(type);
  REQUIRE(verifier, count == members, "cannot make %s from %u operands", verify_text(verifier, type), count);
  for (uint32_t i = 0; i < count; i++) {
    Type given = op_operand_type(body, op, i), member = spirv_member_type(type, i);
    REQUIRE(verifier, given == member, "needs %s as operand %u, not %s", verify_text(verifier, member), i,
            verify_text(verifier, given));
  }
}

// The type at the end of a path; NULL if there is no such member.
static Type type_at_path(Type type, Attr path) {
  if (path->kind != ATTR_ARRAY || path->count == 0) return NULL;
  for (uint32_t i = 0; i < path->count; i++) {
    if (path->children[i]->kind != ATTR_INTEGER || !spirv_is_composite(type)) return NULL;
    int64_t index = attr_int64_at(path, i), count = spirv_member_count(type);
    if (index < 0 || (count >= 0 && index >= count)) return NULL;
    type = spirv_member_type(type, index);
  }
  return type;
}

static void verify_path(Verifier *verifier, Attr path, Type composite, Type member) {
  Type found = type_at_path(composite, path);
  REQUIRE(verifier, found, "has indices that lead to no member of %s", verify_text(verifier, composite));
  REQUIRE(verifier, found == member, "has indices that lead to a member of type %s, not %s",
          verify_text(verifier, found), verify_text(verifier, member));
}

// ` %operands[indices] : type of the first`
void spirv_print_access(Printer *printer, const Body *body, Op op) {
  print_char(printer, ' ');
  print_operands(printer, body, op, all_operands(body, op));
  print_attribute(printer, op_property(body, op, "indices"), TYPE_SHOWN);
  print_text(printer, " : ");
  print_type(printer, op_operand_type(body, op, 0));
}

void spirv_parse_extract(Parser *parser, OpState *state) {
  Use composite = parse_use(parser);
  Position path_at = parser_position(parser);
  Attr path = parse_attribute(parser, NULL);
  expect_char(parser, ':');
  Type type = parse_type(parser), member = type_at_path(type, path);
  add_operand(parser, state, composite, type);
  if (!member) fail_at(path_at, "expected a list of indices that leads to a member of the composite");
  set_property(parser, state, "indices", path);
  add_result(parser, state, member);
}

void spirv_verify_extract(Verifier *verifier, const Body *body, Op op) {
  verify_path(verifier, op_property(body, op, "indices"), op_operand_type(body, op, 0), value_type(body, op));
}

bool spirv_evaluate_extract(Context *context, const Body *body, Op op, const Attr *operands, Attr *results) {
  Attr path = op_property(body, op, "indices"), value = operands[0];
  if (!value) return false;
  Type type = op_operand_type(body, op, 0);
  uint32_t level = 0;
  for (; level < path->count && value->kind == ATTR_ARRAY; level++) {
    int64_t index = attr_int64_at(path, level);
    if (index >= value->count) return false;
    value = value->children[index];
    type = spirv_member_type(type, index);
  }
  if (level < path->count) {
    // The rest of the path is in dense data, and must end at one number.
    if (value->kind == ATTR_DIALECT_DENSE) value = value->children[0];
    if (value->kind != ATTR_DENSE || !type_is_scalar_number(value_type(body, op))) return false;
    int64_t element = 0;
    for (; !dense_is_splat(value) && level < path->count; level++, type = type->type)
      element = element * spirv_member_count(type) + attr_int64_at(path, level);
    value = dense_element(context, value, (size_t)element);
  }
  results[0] = value;
  return true;
}

void spirv_parse_insert(Parser *parser, OpState *state) {
  Use object = parse_use(parser);
  expect_char(parser, ',');
  Use composite = parse_use(parser);
  set_property(parser, state, "indices", parse_attribute(parser, NULL));
  expect_char(parser, ':');
  add_operand(parser, state, object, parse_type(parser));
  expect_keyword(parser, "into");
  Type type = parse_type(parser);
  add_operand(parser, state, composite, type);
  add_result(parser, state, type);
}

void spirv_print_insert(Printer *printer, const Body *body, Op op) {
  spirv_print_access(printer, body, op);
  print_text(printer, " into ");
  print_type(printer, value_type(body, op));
}

void spirv_verify_insert(Verifier *verifier, const Body *body, Op op) {
  verify_path(verifier, op_property(body, op, "indices"), value_type(body, op), op_operand_type(body, op, 0));
}

void spirv_verify_shuffle(Verifier *verifier, const Body *body, Op op) {
  Type first = op_operand_type(body, op, 0), second = op_operand_type(body, op, 1), type = value_type(body, op);
  REQUIRE(verifier, first->type == type->type && second->type == type->type, "needs one element type throughout");
  Attr components = op_property(body, op, "components");
  REQUIRE(verifier, components->count == spirv_member_count(type), "has %u components for %s", components->count,
          verify_text(verifier, type));
  int64_t available = spirv_member_count(first) + spirv_member_count(second);
  for (uint32_t i = 0; i < components->count; i++) {
    int64_t component = attr_int64_at(components, i);
    REQUIRE(verifier, component >= -1 && component < available,
            "selects component %lld, but there are only %lld; -1 leaves one undefined", (long long)component,
            (long long)available);
  }
}
