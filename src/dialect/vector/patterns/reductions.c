// Simplifies reductions that take a single step, and a contraction whose result is added to something.
#include "dialect/vector/patterns/moves.h"
#include "ir/users.h"

static CombiningKind kind_of(const Body *body, Op op) {
  return (CombiningKind)attr_int64(op_property(body, op, "kind"));
}

// The op of arith that takes one step of the reduction; 0 if arith has none for its type.
static OpKind step_kind(const Body *body, Op reduction) {
  static const OpKind kinds[] = {
      [COMBINE_ADD] = OP_ARITH_ADDI,          [COMBINE_MUL] = OP_ARITH_MULI,
      [COMBINE_MINUI] = OP_ARITH_MINUI,       [COMBINE_MINSI] = OP_ARITH_MINSI,
      [COMBINE_MAXUI] = OP_ARITH_MAXUI,       [COMBINE_MAXSI] = OP_ARITH_MAXSI,
      [COMBINE_AND] = OP_ARITH_ANDI,          [COMBINE_OR] = OP_ARITH_ORI,
      [COMBINE_XOR] = OP_ARITH_XORI,          [COMBINE_MINNUMF] = OP_ARITH_MINNUMF,
      [COMBINE_MAXNUMF] = OP_ARITH_MAXNUMF,   [COMBINE_MINIMUMF] = OP_ARITH_MINIMUMF,
      [COMBINE_MAXIMUMF] = OP_ARITH_MAXIMUMF,
  };
  Type element = type_element(value_type(body, reduction));
  CombiningKind kind = kind_of(body, reduction);
  if (element->kind != TYPE_FLOAT) return element->kind == TYPE_INDEX || type_is_signless(element) ? kinds[kind] : 0;
  return kind == COMBINE_ADD ? OP_ARITH_ADDF : kind == COMBINE_MUL ? OP_ARITH_MULF : kinds[kind];
}

// The lanes of a vector in the shape of `like`, which is a scalar if there is only one.
static Value build_reshaped(Builder *builder, Value vector, Type like) {
  Context *context = builder->body->context;
  Type from = value_type(builder->body, vector), to = type_with_element(context, like, from->type);
  if (to->kind == TYPE_VECTOR) return to == from ? vector : build_cast(builder, OP_VECTOR_SHAPE_CAST, vector, to);
  uint32_t rank = (uint32_t)type_rank(from);
  Attr origin = attr_integer_array(context, 64, ARENA_NEW(builder->scratch, int64_t, rank + 1), rank);
  return BUILD(builder, OP_VECTOR_EXTRACT, .operands = {VALUES(vector)}, .types = TYPES(to),
               .properties = {PROPERTY("static_position", origin)});
}

// Replaces a reduction that has one lane for each of its result's, along with any mask around it.
static bool replace_with_step(Builder *builder, Op op) {
  Body *body = builder->body;
  Op masking = masking_op(body, op), whole = masking ? masking : op;
  Value sum = op_named_value(body, op, "acc");
  if (sum ? !step_kind(body, op) : masking) return false;
  Builder at = builder_before(body, builder->scratch, whole);
  Type type = value_type(body, op);
  Value mask = masking ? build_reshaped(&at, op_operand(body, masking, 0), type) : 0;
  Value lanes = build_reshaped(&at, op_operand(body, op, 0), type);
  if (!sum) return replace_with_value(body, whole, lanes);
  // The operands are in MLIR's order.
  ValueList terms = op_kind(body, op) == OP_VECTOR_REDUCTION ? VALUES(lanes, sum) : VALUES(sum, lanes);
  Value next = BUILD(&at, step_kind(body, op), .operands = {terms}, .like = op);
  return replace_with_value(body, whole, mask ? BUILD_VALUE(&at, OP_ARITH_SELECT, mask, next, sum) : next);
}

static bool single_lane(Builder *builder, Op op) {
  Type source = op_operand_type(builder->body, op, 0);
  return (!type_rank(source) || is_unit_dimension(source, 0)) && replace_with_step(builder, op);
}

static bool unit_dimensions(Builder *builder, Op op) {
  Type source = op_operand_type(builder->body, op, 0);
  Attr reduced = op_property(builder->body, op, "reduction_dims");
  for (uint32_t i = 0; i < attr_length(reduced); i++) {
    int64_t dimension = attr_int64_at(reduced, i);
    if (dimension < 0 || dimension >= type_rank(source) || !is_unit_dimension(source, dimension)) return false;
  }
  return replace_with_step(builder, op);
}

static bool is_zero(const Body *body, Value value) {
  const uint64_t *lane = value_lane(body, value);
  return lane && value_type(body, value)->lane.width <= 64 && *lane == 0;
}

// Whether the op is a sum that may be regrouped, and may lose a term that is zero.
static bool is_free_sum(const Body *body, Op op) {
  OpFlags needed = FLAG_REASSOC | FLAG_NSZ;
  return op_kind(body, op) == OP_ARITH_ADDI ||
         (op_kind(body, op) == OP_ARITH_ADDF && (op_flags(body, op) & needed) == needed);
}

// contract(a, b, 0) + c => contract(a, b, c)
static bool contract_then_add(Builder *builder, Op op) {
  Body *body = builder->body;
  if (kind_of(body, op) != COMBINE_ADD || !is_zero(body, op_operand(body, op, 2))) return false;
  Op sum = value_sole_user(body, op);
  if (!sum || !is_free_sum(body, sum)) return false;
  ValueList operands = op_operands(builder, op);
  operands.items[2] = op_operand(body, sum, op_operand(body, sum, 0) == op);
  Builder at = builder_before(body, builder->scratch, sum);
  return replace_with_op(body, sum, build_copy(&at, op, operands, op_result_types(builder, op)));
}

const Pattern vector_reduction_patterns[] = {
    PATTERN(OP_VECTOR_REDUCTION, "reduction_single_lane", single_lane, UNDER_MASK),
    PATTERN(OP_VECTOR_MULTI_REDUCTION, "multi_reduction_unit_dims", unit_dimensions, UNDER_MASK),
    PATTERN(OP_VECTOR_CONTRACT, "contract_then_add", contract_then_add),
    {0},
};
