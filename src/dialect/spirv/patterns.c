// The rewrites of spirv that go beyond one lane: composites, constant pairs, casts that regroup bits, access chains,
// and selections that only store.
#include "dialect/common/build.h"
#include "dialect/spirv/pairs.h"
#include "ir/verify/verify.h"
#include "rewrite/fold.h"
#include "rewrite/pattern.h"

// Keeps many extractions from one long chain of insertions linear.
enum { MAX_INSERTS_PASSED = 1024 };

// Whether one path of indices leads into the other, or they are equal.
static bool paths_overlap(Attr a, Attr b) {
  for (uint32_t i = 0; i < attr_length(a) && i < attr_length(b); i++)
    if (attr_int64_at(a, i) != attr_int64_at(b, i)) return false;
  return true;
}

// The operand of a CompositeConstruct that is the whole member at `path`, or 0.
static Value constituent(const Body *body, Op construct, Attr path) {
  uint32_t count = op_operand_count(body, construct);
  Type type = value_type(body, construct);
  if (attr_length(path) != 1 || (type->kind == TYPE_VECTOR && type_element_count(type) != count)) return 0;
  uint64_t index = (uint64_t)attr_int64_at(path, 0);
  return index < count ? op_operand(body, construct, (uint32_t)index) : 0;
}

static Value known_member(const Body *body, Value composite, Attr path) {
  for (int passed = 0; op_kind(body, composite) == OP_SPIRV_COMPOSITE_INSERT; passed++) {
    Attr written = op_property(body, composite, "indices");
    if (paths_overlap(written, path))
      return attr_length(written) == attr_length(path) ? op_operand(body, composite, 0) : 0;
    if (passed == MAX_INSERTS_PASSED) return 0;
    composite = op_operand(body, composite, 1);
  }
  return op_kind(body, composite) == OP_SPIRV_COMPOSITE_CONSTRUCT ? constituent(body, composite, path) : 0;
}

static bool extract_known_member(Builder *builder, Op extract) {
  Body *body = builder->body;
  Value member = known_member(body, op_operand(body, extract, 0), op_property(body, extract, "indices"));
  return member && value_type(body, member) == value_type(body, extract) && replace_with_value(body, extract, member);
}

static Value insert_member(Builder *builder, Value member, Value composite, int64_t index) {
  Context *context = builder->body->context;
  Attr step = attr_integer(context, type_signless(context, 32), index);
  return BUILD(builder, OP_SPIRV_COMPOSITE_INSERT, .operands = {VALUES(member, composite)},
               .properties = {PROPERTY("indices", attr_array(context, &step, 1))});
}

// MLIR 22 reads no constant of struct type, so the two halves are inserted into an Undef.
static bool constant_pair(Builder *builder, Op op) {
  Body *body = builder->body;
  Attr operands[] = {value_constant(body, op_operand(body, op, 0)), value_constant(body, op_operand(body, op, 1))};
  Type half = op_operand_type(body, op, 0);
  Attr halves[2];
  if (!fold_meaning(body->context, spirv_pair_meaning(op_kind(body, op)), operands, (Type[]){half, half}, halves))
    return false;
  Value low = build_constant(builder, OP_SPIRV_CONSTANT, halves[0], half);
  Value high = build_constant(builder, OP_SPIRV_CONSTANT, halves[1], half);
  Value pair = BUILD(builder, OP_SPIRV_UNDEF, .types = TYPES(value_type(body, op)));
  return replace_with_value(body, op, insert_member(builder, high, insert_member(builder, low, pair, 0), 1));
}

static bool bitcast_twice(Builder *builder, Op cast) {
  Body *body = builder->body;
  Op inner = operand_op(body, cast, 0, OP_SPIRV_BITCAST);
  if (!inner) return false;
  Value source = op_operand(body, inner, 0);
  if (value_type(body, source) == value_type(body, cast)) return replace_with_value(body, cast, source);
  return replace_operands(builder, cast, VALUES(source));
}

static bool join_access_chains(Builder *builder, Op outer) {
  Op inner = operand_op(builder->body, outer, 0, OP_SPIRV_ACCESS_CHAIN);
  if (!inner) return false;
  ValueList indices = op_group_operands(builder, outer, "indices");
  return replace_operands(builder, outer, values_joined(builder, op_operands(builder, inner), indices));
}

// The store of an arm that does nothing else and goes on to the merge block, or 0.
static Op lone_store(const Body *body, const Block *arm) {
  Op store = arm->first, branch = arm->last;
  bool is_lone = op_kind(body, store) == OP_SPIRV_STORE && op_next(body, store) == branch && !arm->arguments.count;
  if (!is_lone || op_kind(body, branch) != OP_SPIRV_BRANCH) return 0;
  return op_successor(body, branch, 0) == arm->region->last ? store : 0;
}

static bool stores_alike(const Body *body, Op a, Op b) {
  return op_operand(body, a, 0) == op_operand(body, b, 0) &&
         op_stored_properties(body, a) == op_stored_properties(body, b) &&
         op_attributes(body, a) == op_attributes(body, b);
}

static bool store_selected(Builder *builder, Op selection) {
  Body *body = builder->body;
  const Block *header = op_region(body, selection, 0)->first;
  if (!header || header->arguments.count || op_result_count(body, selection)) return false;
  Op branch = header->first;
  if (op_kind(body, branch) != OP_SPIRV_BRANCH_CONDITIONAL) return false;
  Op first = lone_store(body, op_successor(body, branch, 0)), second = lone_store(body, op_successor(body, branch, 1));
  if (!first || !second || !stores_alike(body, first, second)) return false;
  // Before version 1.4, SPIR-V selects only among scalars and vectors.
  Type type = op_operand_type(body, first, 1);
  if (!type->lane.width) return false;

  Value condition = op_operand(body, branch, 0);
  OpSpec select = {.kind = OP_SPIRV_SELECT, .operand_count = 3, .result_count = 1, .result_types = &type};
  if (!verify_types(body->context, &select, (Type[]){value_type(body, condition), type, type})) return false;
  Value chosen =
      BUILD_VALUE(builder, OP_SPIRV_SELECT, condition, op_operand(body, first, 1), op_operand(body, second, 1));
  build_copy(builder, first, VALUES(op_operand(body, first, 0), chosen), NO_TYPES);
  return replace_op(body, selection, NO_VALUES);
}

const Pattern spirv_patterns[] = {
    PATTERN(OP_SPIRV_COMPOSITE_EXTRACT, "spirv_extract_known_member", extract_known_member, LOOKS_FAR),
    PATTERN(OP_SPIRV_IADD_CARRY, "spirv_constant_pair", constant_pair),
    PATTERN(OP_SPIRV_ISUB_BORROW, "spirv_constant_pair", constant_pair),
    PATTERN(OP_SPIRV_SMUL_EXTENDED, "spirv_constant_pair", constant_pair),
    PATTERN(OP_SPIRV_UMUL_EXTENDED, "spirv_constant_pair", constant_pair),
    PATTERN(OP_SPIRV_BITCAST, "spirv_bitcast_twice", bitcast_twice),
    PATTERN(OP_SPIRV_ACCESS_CHAIN, "spirv_join_access_chains", join_access_chains),
    PATTERN(OP_SPIRV_SELECTION, "spirv_store_selected", store_selected),
    {0},
};
