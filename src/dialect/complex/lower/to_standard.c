// Lowers complex arithmetic to arith and math, by running the formula that is its meaning with an algebra that builds
// ops.
#include "dialect/common/lowering.h"
#include "dialect/lowerings.h"

typedef struct {
  Algebra algebra;
  Builder *builder;
} Writer;

static Type type_of_lane(Context *context, LaneType lane) {
  return lane.format ? type_float(context, lane.format) : type_signless(context, lane.width);
}

static Symbol symbol_of(const Body *body, Value value) { return (Symbol){value_type(body, value)->lane, value}; }

static Symbol write_constant(Algebra *algebra, LaneType lane, const uint64_t *words) {
  Builder *builder = ((Writer *)algebra)->builder;
  Type type = type_of_lane(builder->body->context, lane);
  return (Symbol){lane, words ? lane_constant(builder, type, words) : poison_constant(builder, type)};
}

// The rows of arith and math come before any others that have a meaning.
static OpKind kind_for(const Context *context, const LaneOp *op) {
  if (op->meaning == MEANING_CASTU && op->results[0].width < op->operands[0].width) return OP_ARITH_TRUNCI;
  OpKind kind = OP_ARITH_CONSTANT;
  while (kind < OP_INDEX_CONSTANT && context->rows[kind]->meaning != op->meaning) kind++;
  ENSURE(kind < OP_INDEX_CONSTANT);
  return kind;
}

static Value build_step(Builder *builder, const LaneOp *op, ValueList operands) {
  Context *context = builder->body->context;
  Type type = type_of_lane(context, op->results[0]);
  if (op->meaning == MEANING_NOT)
    return build_binary(builder, OP_ARITH_XORI, 0, operands.items[0], integer_constant(builder, type, -1));
  bool is_cast = op->meaning == MEANING_CASTU || op->meaning == MEANING_BITCAST;
  if (is_cast && type == value_type(builder->body, operands.items[0])) return operands.items[0];
  OpKind kind = kind_for(context, op);
  return build_lanes(builder, kind, op->flags & schema_of(context, kind)->flag_mask, type, operands);
}

static void write_step(Algebra *algebra, const LaneOp *op, const Symbol *operands, Symbol *results) {
  Builder *builder = ((Writer *)algebra)->builder;
  ValueList values = new_value_list(builder, meaning_info[op->meaning].operand_count);
  for (uint32_t i = 0; i < values.count; i++) values.items[i] = operands[i].id;
  results[0] = (Symbol){op->results[0], build_step(builder, op, values)};
}

static bool has_formula(const OpRow *row) {
  return row->formula && slice_starts_with(slice_of(row->name), SLICE("complex."));
}

static bool lower_by_formula(Builder *builder, Op op) {
  Body *body = builder->body;
  OpKind kind = op_kind(body, op);
  if (kind == OP_COMPLEX_CREATE || kind == OP_COMPLEX_RE || kind == OP_COMPLEX_IM) return false;
  Symbol lanes[3][2];
  Symbols operands[2];
  for (uint32_t i = 0; i < op_operand_count(body, op); i++) {
    Value operand = op_operand(body, op, i);
    bool is_complex = value_type(body, operand)->kind == TYPE_COMPLEX;
    operands[i] = (Symbols){lanes[i], 1 + is_complex};
    lanes[i][0] = symbol_of(body, is_complex ? BUILD_VALUE(builder, OP_COMPLEX_RE, operand) : operand);
    if (is_complex) lanes[i][1] = symbol_of(body, BUILD_VALUE(builder, OP_COMPLEX_IM, operand));
  }
  Type type = value_type(body, op);
  bool is_complex = type->kind == TYPE_COMPLEX;
  Symbol *parts = lanes[2];
  parts[0].type = parts[1].type = (is_complex ? type->type : type)->lane;
  Writer writer = {{write_step, write_constant}, builder};
  op_row(body, op)->formula(&writer.algebra, op_flags(body, op) & FLAGS_FAST, operands,
                            &(Symbols){parts, 1 + is_complex});
  if (!is_complex) return replace_with_value(body, op, parts[0].id);
  return REPLACE(builder, op, OP_COMPLEX_CREATE, .operands = {VALUES(parts[0].id, parts[1].id)});
}

const Pattern complex_to_standard[] = {FAMILY_PATTERN(has_formula, "complex_by_formula", lower_by_formula), {0}};
