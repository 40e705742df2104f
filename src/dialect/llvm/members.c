// The syntax and the checks of the ops that reach into an aggregate, a vector or memory.
#include "dialect/llvm/hooks.h"

static void print_nothing(Printer *printer, const Body *body, Op op, const PrintedPart parts[]) {
  (void)printer, (void)body, (void)op, (void)parts;
}

// custom<MemberType>(type(aggregate), path, type(member)) has no text.
static void infer_member_type(Parser *parser, OpState *state, ParsedPart parts[]) {
  Type aggregate = parts[0].types->items[0];
  Type member = parts[1].attr->kind == ATTR_DENSE_ARRAY ? llvm_type_at(aggregate, parts[1].attr) : NULL;
  if (!member) fail_at(state->position, "%s has no member at this position", type_text(parser, aggregate));
  VEC_PUSH(parser->arena, *parts[2].types, member);
}

void llvm_verify_member(Verifier *verifier, const Body *body, Op op) {
  Attr path = op_property(body, op, "position");
  Type given = op_kind(body, op) == OP_LLVM_INSERTVALUE ? op_operand_type(body, op, 1) : value_type(body, op);
  REQUIRE(verifier, attr_length(path) && llvm_type_at(op_operand_type(body, op, 0), path) == given,
          "finds no member of type %s at its position", verify_text(verifier, given));
}

static Type shuffled_type(Context *context, Type vector, Attr mask) {
  return type_vector(context, vector->type, 1, &(int64_t){attr_length(mask)}, vector_scalable(vector));
}

// custom<ShuffledType>(type(operand), mask, type(result)) has none either.
static void infer_shuffled_type(Parser *parser, OpState *state, ParsedPart parts[]) {
  Type vector = parts[0].types->items[0];
  if (vector->kind != TYPE_VECTOR || type_rank(vector) != 1 || parts[1].attr->kind != ATTR_DENSE_ARRAY ||
      !attr_length(parts[1].attr))
    fail_at(state->position, "a shuffle needs vectors of one dimension, and a list of lanes");
  VEC_PUSH(parser->arena, *parts[2].types, shuffled_type(parser->context, vector, parts[1].attr));
}

void llvm_verify_shuffle(Verifier *verifier, const Body *body, Op op) {
  Type vector = op_operand_type(body, op, 0);
  Attr mask = op_property(body, op, "mask");
  REQUIRE(verifier, attr_length(mask) && value_type(body, op) == shuffled_type(body->context, vector, mask),
          "must give a lane for each item of its mask");
  for (uint32_t i = 0; i < attr_length(mask); i++) {
    int64_t lane = attr_int64_at(mask, i);
    REQUIRE(verifier, type_is_scalable(vector) ? lane == 0 : lane >= -1 && lane / 2 < type_sizes(vector)[0],
            "cannot take lane %lld of its operands", (long long)lane);
  }
}

// custom<ElementIndices>(values, numbers): `%i, 1`
static void parse_element_indices(Parser *parser, OpState *state, ParsedPart parts[]) {
  (void)state;
  SizeList numbers = {0};
  for (bool more = !at_char(parser, ']'); more; more = accept_char(parser, ',')) {
    Position start = parser_position(parser);
    bool is_value = at_use(parser);
    int64_t number = is_value ? LLVM_DYNAMIC_INDEX : parse_int64(parser);
    if (!is_value && (number <= LLVM_DYNAMIC_INDEX || number > INT32_MAX))
      fail_at(start, "this index does not fit in 32 bits");
    if (is_value) VEC_PUSH(parser->arena, *parts[0].uses, parse_use(parser));
    VEC_PUSH(parser->arena, numbers, number);
  }
  parts[1].attr = attr_integer_array(parser->context, 32, numbers.items, numbers.count);
}

static void print_element_indices(Printer *printer, const Body *body, Op op, const PrintedPart parts[]) {
  for (uint32_t i = 0, next = parts[0].range.start; i < attr_length(parts[1].attr); i++) {
    if (i) print_text(printer, ", ");
    if (attr_int64_at(parts[1].attr, i) == LLVM_DYNAMIC_INDEX)
      print_operand(printer, body, op, next++);
    else
      print_int64(printer, attr_int64_at(parts[1].attr, i));
  }
}

void llvm_verify_getelementptr(Verifier *verifier, const Body *body, Op op) {
  Attr indices = op_property(body, op, "rawConstantIndices");
  Type type = op_property(body, op, "elem_type");
  uint32_t values = 0;
  for (uint32_t i = 0; i < attr_length(indices); i++) {
    int64_t index = attr_int64_at(indices, i);
    values += index == LLVM_DYNAMIC_INDEX;
    if (!i) continue;
    bool is_sequence = type->kind == TYPE_VECTOR || llvm_type_is(type, &llvm_array_class);
    Type member = is_sequence ? type->type : llvm_member_type(type, index);
    REQUIRE(verifier, member, "cannot reach into %s with its index #%u", verify_text(verifier, type), i);
    type = member;
  }
  REQUIRE(verifier, values + 1 == op_operand_count(body, op), "needs an operand for each index that is no constant");
}

// custom<Atomic>(scope, ordering): nothing, or `atomic [syncscope("name")] ordering`
static void parse_atomic(Parser *parser, OpState *state, ParsedPart parts[]) {
  if (!accept_keyword(parser, "atomic")) return;
  if (accept_keyword(parser, "syncscope")) {
    expect_char(parser, '(');
    parts[0].attr = attr_string(parser->context, parse_string(parser));
    expect_char(parser, ')');
  }
  const Property *ordering = schema_property(state->schema, SLICE("ordering"));
  parts[1].attr = property_enum_attr(parser->context, ordering, parse_enum_value(parser, ordering->enumeration));
}

static void print_atomic(Printer *printer, const Body *body, Op op, const PrintedPart parts[]) {
  if (!parts[0].attr && !attr_int64(op_property(body, op, "ordering"))) return;
  print_text(printer, " atomic ");
  if (parts[0].attr) {
    print_text(printer, "syncscope(");
    print_string(printer, term_bytes(parts[0].attr));
    print_text(printer, ") ");
  }
  print_property(printer, body, op, "ordering", STYLE_BARE);
}

// custom<NoBundles>(operands, types, sizes) has no text. An op that has bundles prints in generic form.
static void parse_no_bundles(Parser *parser, OpState *state, ParsedPart parts[]) {
  (void)state;
  parts[2].attr = attr_integer_array(parser->context, 32, NULL, 0);
}

const Directive llvm_directives[] = {
    {"MemberType", infer_member_type, print_nothing},
    {"ShuffledType", infer_shuffled_type, print_nothing},
    {"ElementIndices", parse_element_indices, print_element_indices},
    {"Atomic", parse_atomic, print_atomic},
    {"NoBundles", parse_no_bundles, print_nothing},
    {0},
};
