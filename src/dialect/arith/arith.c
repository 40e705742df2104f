// The arith dialect: its flags and predicates, which all live in an op's flags, and what its casts and constants
// must satisfy.
#include "dialect/common/atomic_kind.h"
#include "dialect/common/rows.h"

static const EnumCase fastmath_cases[] = {
    {"none", 0},       {"fast", FLAGS_FAST}, {"reassoc", FLAG_REASSOC},   {"nnan", FLAG_NNAN}, {"ninf", FLAG_NINF},
    {"nsz", FLAG_NSZ}, {"arcp", FLAG_ARCP},  {"contract", FLAG_CONTRACT}, {"afn", FLAG_AFN},   {NULL, 0},
};
static const EnumCase overflow_cases[] = {{"none", 0}, {"nsw", 1}, {"nuw", 2}, {NULL, 0}};
static const EnumCase rounding_cases[] = {
    {"to_nearest_even", ROUND_NEAREST_EVEN},
    {"downward", ROUND_DOWNWARD},
    {"upward", ROUND_UPWARD},
    {"toward_zero", ROUND_TOWARD_ZERO},
    {"to_nearest_away", ROUND_NEAREST_AWAY},
    {NULL, 0},
};
static const EnumCase float_predicates[] = {
    {"false", CMPF_FALSE}, {"oeq", CMPF_OEQ}, {"ogt", CMPF_OGT}, {"oge", CMPF_OGE}, {"olt", CMPF_OLT},
    {"ole", CMPF_OLE},     {"one", CMPF_ONE}, {"ord", CMPF_ORD}, {"ueq", CMPF_UEQ}, {"ugt", CMPF_UGT},
    {"uge", CMPF_UGE},     {"ult", CMPF_ULT}, {"ule", CMPF_ULE}, {"une", CMPF_UNE}, {"uno", CMPF_UNO},
    {"true", CMPF_TRUE},   {NULL, 0},
};
static const EnumCase atomic_kinds[] = {
    {"addf", RMW_ADDF},
    {"addi", RMW_ADDI},
    {"andi", RMW_ANDI},
    {"assign", RMW_ASSIGN},
    {"maximumf", RMW_MAXIMUMF},
    {"maxnumf", RMW_MAXNUMF},
    {"maxs", RMW_MAXS},
    {"maxu", RMW_MAXU},
    {"minimumf", RMW_MINIMUMF},
    {"minnumf", RMW_MINNUMF},
    {"mins", RMW_MINS},
    {"minu", RMW_MINU},
    {"mulf", RMW_MULF},
    {"muli", RMW_MULI},
    {"ori", RMW_ORI},
    {"xori", RMW_XORI},
    {NULL, 0},
};
const Enum atomic_rmw_kind = {.name = "arith.atomic_rmw_kind", .cases = atomic_kinds, .integer_width = 64};

static const Enum *const enums[] = {
    &(const Enum){.name = "arith.fastmath", .cases = fastmath_cases, .separator = ",", .flag_mask = FLAGS_FAST},
    &(const Enum){
        .name = "arith.overflow", .cases = overflow_cases, .separator = ", ", .flag_mask = FLAG_NSW | FLAG_NUW},
    &(const Enum){.name = "arith.rounding_mode",
                  .cases = rounding_cases,
                  .integer_width = 32,
                  .flag_mask = FLAGS_MODE,
                  .flag_bias = 1},
    &(const Enum){
        .name = "arith.cmpi_predicate", .cases = integer_predicates, .integer_width = 64, .flag_mask = FLAGS_MODE},
    &(const Enum){
        .name = "arith.cmpf_predicate", .cases = float_predicates, .integer_width = 64, .flag_mask = FLAGS_MODE},
    &atomic_rmw_kind,
    NULL,
};

// Constants

static bool is_number_or_elements(Attr value) {
  switch (value->kind) {
  case ATTR_INTEGER:
  case ATTR_FLOAT:
  case ATTR_DENSE:
  case ATTR_DENSE_STRINGS:
  case ATTR_DENSE_RESOURCE:
  case ATTR_SPARSE: return true;
  default: return false;
  }
}

static bool has_signedness(Type type) { return type->kind == TYPE_INTEGER && !type_is_signless(type); }

OpKind arith_constant_kind(Attr value, Type type) {
  if (attr_is_poison(value)) return OP_UB_POISON;
  return is_number_or_elements(value) && value->type == type && !has_signedness(type) ? OP_ARITH_CONSTANT : 0;
}

static void verify_constant(Verifier *verifier, const Body *body, Op op) {
  Attr value = value_constant(body, op);
  Type type = value_type(body, op);
  REQUIRE(verifier, is_number_or_elements(value), "needs an integer, a float or elements as its value");
  REQUIRE(verifier, value->type == type, "has a value of type %s, but a result of type %s",
          verify_text(verifier, value->type), verify_text(verifier, type));
  REQUIRE(verifier, !has_signedness(type), "needs a signless integer type, not %s", verify_text(verifier, type));
  REQUIRE(verifier,
          type->kind != TYPE_VECTOR || !type_is_scalable(type) || (value->kind == ATTR_DENSE && value->number),
          "needs a splat, since the length of a scalable vector is not known");
}

static void name_constant(Printer *printer, const Body *body, Op op, uint32_t index, Buffer *name) {
  (void)printer, (void)index;
  Attr value = value_constant(body, op);
  if (value->kind == ATTR_INTEGER)
    put_integer_constant_name(name, "c", value);
  else
    put_text(name, "cst");
}

// A constant times vector.vscale prints as %c4_vscale.
static void name_product(Printer *printer, const Body *body, Op op, uint32_t index, Buffer *name) {
  (void)printer, (void)index;
  if (value_type(body, op)->kind != TYPE_INDEX) return;
  for (uint32_t side = 0; side < 2; side++) {
    Attr factor = value_constant(body, op_operand(body, op, side));
    Op other = value_op(body, op_operand(body, op, 1 - side));
    if (!factor || factor->kind != ATTR_INTEGER || !other || !slice_is(op_name(body, other), "vector.vscale")) continue;
    put_integer_constant_name(name, "c", factor);
    put_text(name, "_vscale");
  }
}

// Casts

static bool differ_only_in_element(Type a, Type b) {
  if (!type_is_shaped(a) && !type_is_shaped(b)) return true;
  if (a->kind != b->kind) return false;
  // The sizes of tensors must be written alike, while those of memrefs need only be able to agree.
  if (a->kind == TYPE_TENSOR)
    return slice_equal(term_bytes(a), term_bytes(b)) && tensor_encoding(a) == tensor_encoding(b);
  return type_shapes_compatible(a, b);
}

static bool is_unranked(Type type) { return type_is_shaped(type) && type_rank(type) == UNRANKED; }

// Fails, completing "cannot cast A to B: ...", unless the shapes agree and the elements are `allowed`.
static void require_cast(Verifier *verifier, const Body *body, Op op, bool allowed, const char *reason) {
  Type from = op_operand_type(body, op, 0), to = value_type(body, op);
  REQUIRE(verifier, !is_unranked(from) && !is_unranked(to), "cannot cast from or to a type of unknown rank");
  REQUIRE(verifier, allowed && differ_only_in_element(from, to), "cannot cast %s to %s: %s",
          verify_text(verifier, from), verify_text(verifier, to),
          allowed ? "only the element type may differ" : reason);
}

static Type source_element(const Body *body, Op op) { return type_element(op_operand_type(body, op, 0)); }
static Type result_element(const Body *body, Op op) { return type_element(value_type(body, op)); }
static int64_t bits_gained(const Body *body, Op op) {
  return (int64_t)result_element(body, op)->lane.width - source_element(body, op)->lane.width;
}

static void verify_cast(Verifier *verifier, const Body *body, Op op) { require_cast(verifier, body, op, true, ""); }

static void verify_widening(Verifier *verifier, const Body *body, Op op) {
  require_cast(verifier, body, op, bits_gained(body, op) > 0, "the result must be wider");
}

static void verify_narrowing(Verifier *verifier, const Body *body, Op op) {
  require_cast(verifier, body, op, bits_gained(body, op) < 0, "the result must be narrower");
}

static void verify_same_width(Verifier *verifier, const Body *body, Op op) {
  require_cast(verifier, body, op, bits_gained(body, op) == 0, "the widths must be equal");
}

static void verify_format_change(Verifier *verifier, const Body *body, Op op) {
  require_cast(verifier, body, op, bits_gained(body, op) == 0 && source_element(body, op) != result_element(body, op),
               "they must be different formats of one width");
}

static void verify_index_cast(Verifier *verifier, const Body *body, Op op) {
  require_cast(verifier, body, op, source_element(body, op)->kind != result_element(body, op)->kind,
               "one must be an index and the other an integer");
}

// Select: `%condition, %a, %b : [condition type,] type`, where the condition is an i1 unless it is given.

static void parse_select(Parser *parser, OpState *state) {
  Use uses[3];
  for (size_t i = 0; i < COUNT_OF(uses); i++) {
    if (i) expect_char(parser, ',');
    uses[i] = parse_use(parser);
  }
  parse_attr_dict(parser, state);
  expect_char(parser, ':');
  Type condition = parser->context->bool_type, type = parse_type(parser);
  if (accept_char(parser, ',')) {
    condition = type;
    type = parse_type(parser);
  }
  for (size_t i = 0; i < COUNT_OF(uses); i++) add_operand(parser, state, uses[i], i ? type : condition);
  add_result(parser, state, type);
}

static void print_select(Printer *printer, const Body *body, Op op) {
  print_char(printer, ' ');
  print_operands(printer, body, op, all_operands(body, op));
  print_attr_dict(printer, body, op, "");
  print_text(printer, " : ");
  Type condition = op_operand_type(body, op, 0);
  if (type_is_shaped(condition)) {
    print_type(printer, condition);
    print_text(printer, ", ");
  }
  print_type(printer, value_type(body, op));
}

static void verify_select(Verifier *verifier, const Body *body, Op op) {
  Type condition = op_operand_type(body, op, 0), type = value_type(body, op);
  REQUIRE(verifier,
          type_is_bool(condition) || condition == type_with_element(body->context, type, body->context->bool_type),
          "needs a condition that is an i1 or has the shape of %s, not %s", verify_text(verifier, type),
          verify_text(verifier, condition));
}

static const OpRow rows[] = {
#include "dialect/arith/ops.def"
};

const Dialect arith_dialect = {.name = "arith",
                               .rows = rows,
                               .row_count = COUNT_OF(rows),
                               .complete = true,
                               .enums = enums,
                               .constant_kind = arith_constant_kind};
