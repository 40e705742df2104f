// Compiles the notation of a named op's scalar body, and plans, builds and recognizes the ops that it stands for.
#include "dialect/linalg/scalar_body.h"
#include "dialect/linalg/definition.h"
#include "dialect/ops.h"
#include "text/parse/term.h"

#define AS_ENTRY(count, name, ...) {#name, count, __VA_ARGS__},
#define AS_UNARY(...) AS_ENTRY(1, __VA_ARGS__)
#define AS_BINARY(...) AS_ENTRY(2, __VA_ARGS__)
#define AS_TERNARY(...) AS_ENTRY(3, __VA_ARGS__)
static const struct {
  const char *name;
  uint8_t operand_count;
  OpKind on_floats, on_integers, on_bools, on_complex;
} functions[] = {UNARY_FUNCTIONS(AS_UNARY) BINARY_FUNCTIONS(AS_BINARY) TERNARY_FUNCTIONS(AS_TERNARY)};

// Compiling

typedef enum {
  EXPRESSION_ELEMENT,
  EXPRESSION_NUMBER,
  EXPRESSION_COUNTER,
  EXPRESSION_CAST,
  EXPRESSION_UNSIGNED_CAST,
  EXPRESSION_CALL
} ExpressionKind;

typedef struct Expression {
  ExpressionKind kind;
  uint32_t number; // the element's operand, or the call's ScalarFunction
  // The number; the properties of the counter's linalg.index; the type of a cast, or NULL for the output's.
  const Term *term;
  const struct Expression *operands[MAX_PLANNED_OPERANDS];
} Expression;

struct ScalarBody {
  uint32_t argument_count;
  const Expression *result;
};

enum { MOST_ARGUMENTS = 8 };

typedef struct {
  Parser parser;
  Slice names[MOST_ARGUMENTS];
  uint32_t name_count;
} Compiler;

static Expression leaf_named(const Compiler *compiler, Slice name) {
  for (uint32_t i = 0; i < compiler->name_count; i++)
    if (slice_equal(compiler->names[i], name)) return (Expression){.kind = EXPRESSION_ELEMENT, .number = i};
  ENSURE(name.size == 2 && name.data[0] == 'd');
  Context *context = compiler->parser.context;
  Attr loop = attr_integer(context, type_signless(context, 64), name.data[1] - '0');
  return (Expression){.kind = EXPRESSION_COUNTER, .term = dictionary_with(context, NULL, SLICE("dim"), loop)};
}

static Expression function_named(Context *context, Slice name) {
  const EnumCase *function = enum_case_named(&linalg_elementwise_kind, name);
  if (function) return (Expression){.kind = EXPRESSION_CALL, .number = (uint32_t)function->value};
  if (slice_is(name, "cast_unsigned")) return (Expression){.kind = EXPRESSION_UNSIGNED_CAST};
  return (Expression){.kind = EXPRESSION_CAST, .term = slice_is(name, "cast") ? NULL : type_from_text(context, name)};
}

static const Expression *compile_expression(Compiler *compiler) {
  Parser *parser = &compiler->parser;
  Expression *expression = ARENA_NEW(parser->arena, Expression, 1);
  if (char_is(*parser->at, CHAR_DIGIT)) {
    *expression = (Expression){.kind = EXPRESSION_NUMBER, .term = parse_attribute(parser, NULL)};
    return expression;
  }
  Slice name = parse_word(parser, "a name");
  if (!accept_char(parser, '(')) {
    *expression = leaf_named(compiler, name);
    return expression;
  }
  *expression = function_named(parser->context, name);
  uint32_t count = 0;
  do expression->operands[count++] = compile_expression(compiler);
  while (count < MAX_PLANNED_OPERANDS && accept_char(parser, ','));
  expect_char(parser, ')');
  return expression;
}

const ScalarBody *compile_scalar_body(Arena *arena, Context *context, const char *notation) {
  Compiler compiler = {.parser = parser_of_text(context, slice_of(notation), arena)};
  do compiler.names[compiler.name_count++] = parse_word(&compiler.parser, "a name");
  while (compiler.name_count < MOST_ARGUMENTS && accept_char(&compiler.parser, ','));
  expect_char(&compiler.parser, ':');
  ScalarBody compiled = {compiler.name_count, compile_expression(&compiler)};
  return arena_copy(arena, &compiled, sizeof compiled);
}

// Planning. After a refusal it goes on with any value, so that only the end need test for one.

typedef uint8_t Planned; // an index in BodyPlan.values

static Type type_of(const BodyPlan *plan, Planned value) {
  ENSURE(value < plan->count);
  return plan->values[value].type;
}

static Planned add_value(BodyPlan *plan, PlannedValue value) {
  ENSURE(plan->count < MAX_PLANNED_VALUES);
  plan->values[plan->count] = value;
  return (Planned)plan->count++;
}

static Planned add_unary(BodyPlan *plan, OpKind kind, Type type, Planned operand) {
  return add_value(plan, (PlannedValue){.type = type, .kind = kind, .operand_count = 1, .operands = {operand}});
}

static Planned add_binary(BodyPlan *plan, OpKind kind, Type type, Planned left, Planned right) {
  return add_value(plan, (PlannedValue){.type = type, .kind = kind, .operand_count = 2, .operands = {left, right}});
}

static Planned add_constant(BodyPlan *plan, Attr constant) {
  return add_value(plan, (PlannedValue){.type = constant->type, .kind = OP_ARITH_CONSTANT, .constant = constant});
}

static Planned add_float(BodyPlan *plan, Type type, FloatBits (*number)(const FloatFormat *, bool negative)) {
  uint64_t words[2] = {0}; // no float is wider
  lane_set_float_bits(words, type->lane.width, number(type->lane.format, false));
  return add_constant(plan, attr_of_lane(plan->context, type, words));
}

static Planned refuse(BodyPlan *plan, const char *what, Type first, Type second) {
  if (plan->refused) return 0;
  plan->refused = what;
  plan->refused_types[0] = first;
  plan->refused_types[1] = second;
  return 0;
}

static bool is_float(Type type) { return type->kind == TYPE_FLOAT; }
static bool is_complex(Type type) { return type->kind == TYPE_COMPLEX && is_float(type->type); }

// 0 if no one op does it.
static OpKind cast_kind(Type from, Type to, CastKind cast) {
  bool is_signed = cast == CAST_SIGNED, widens = from->lane.width < to->lane.width;
  if (from->kind == TYPE_INDEX) return type_is_signless(to) ? OP_ARITH_INDEX_CAST : 0;
  if (is_float(from) && type_is_signless(to)) return is_signed ? OP_ARITH_FPTOSI : OP_ARITH_FPTOUI;
  if (type_is_signless(from) && is_float(to)) return is_signed ? OP_ARITH_SITOFP : OP_ARITH_UITOFP;
  if (from->lane.width == to->lane.width) return 0;
  if (is_float(from) && is_float(to)) return widens ? OP_ARITH_EXTF : OP_ARITH_TRUNCF;
  if (!type_is_signless(from) || !type_is_signless(to)) return 0;
  if (!widens) return OP_ARITH_TRUNCI;
  return is_signed ? OP_ARITH_EXTSI : OP_ARITH_EXTUI;
}

static Planned plan_cast(BodyPlan *plan, Planned value, Type to, CastKind cast) {
  Type from = type_of(plan, value);
  if (from == to) return value;
  if (!is_complex(to)) {
    OpKind kind = cast_kind(from, to, cast);
    return kind ? add_unary(plan, kind, to, value) : refuse(plan, "cast", from, to);
  }
  Planned real = is_complex(from) ? add_unary(plan, OP_COMPLEX_RE, from->type, value) : value;
  Planned imaginary = is_complex(from) ? add_unary(plan, OP_COMPLEX_IM, from->type, value) : 0;
  real = plan_cast(plan, real, to->type, cast);
  imaginary = is_complex(from) ? plan_cast(plan, imaginary, to->type, cast) : add_float(plan, to->type, float_zero);
  return add_binary(plan, OP_COMPLEX_CREATE, to, real, imaginary);
}

static Planned plan_select(BodyPlan *plan, const Planned *operands) {
  Type condition = type_of(plan, operands[0]), type = type_of(plan, operands[1]), other = type_of(plan, operands[2]);
  if (!type_is_bool(condition)) return refuse(plan, "select", condition, type);
  if (type != other) return refuse(plan, "select", type, other);
  PlannedValue select = {.type = type, .kind = OP_ARITH_SELECT, .operand_count = 3};
  memcpy(select.operands, operands, sizeof select.operands);
  return add_value(plan, select);
}

static OpKind function_kind(ScalarFunction function, Type type) {
  if (is_float(type)) return functions[function].on_floats;
  if (is_complex(type)) return functions[function].on_complex;
  if (type_is_bool(type)) return functions[function].on_bools;
  return type_is_signless(type) ? functions[function].on_integers : 0;
}

static Planned plan_call(BodyPlan *plan, ScalarFunction function, const Planned *operands) {
  if (function == FUNCTION_select) return plan_select(plan, operands);
  bool is_binary = functions[function].operand_count == 2;
  Planned first = operands[0], last = operands[is_binary];
  Type type = type_of(plan, first);
  OpKind kind = function_kind(function, type);
  if (!kind || type != type_of(plan, last))
    return refuse(plan, functions[function].name, type, is_binary ? type_of(plan, last) : NULL);
  if (function == FUNCTION_reciprocal) return add_binary(plan, kind, type, add_float(plan, type, float_one), first);
  if (is_binary || function == FUNCTION_square) return add_binary(plan, kind, type, first, last);
  return add_unary(plan, kind, type, first);
}

static Type output_type(const BodyPlan *plan) { return type_of(plan, (Planned)(plan->argument_count - 1)); }

static Planned plan_expression(BodyPlan *plan, const Expression *expression, CastKind cast) {
  Planned operands[MAX_PLANNED_OPERANDS] = {0};
  for (uint32_t i = 0; i < MAX_PLANNED_OPERANDS && expression->operands[i]; i++)
    operands[i] = plan_expression(plan, expression->operands[i], cast);
  const Term *term = expression->term;
  switch (expression->kind) {
  case EXPRESSION_ELEMENT: return (Planned)expression->number;
  case EXPRESSION_NUMBER: return add_constant(plan, term);
  case EXPRESSION_COUNTER:
    return add_value(plan,
                     (PlannedValue){.type = plan->context->index_type, .kind = OP_LINALG_INDEX, .properties = term});
  case EXPRESSION_CAST: return plan_cast(plan, operands[0], term ? term : output_type(plan), cast);
  case EXPRESSION_UNSIGNED_CAST: return plan_cast(plan, operands[0], output_type(plan), CAST_UNSIGNED);
  default: return plan_call(plan, (ScalarFunction)expression->number, operands);
  }
}

uint32_t body_argument_count(Context *context, OpKind kind, BodyChoice choice) {
  if (choice.function) return functions[choice.function->number].operand_count + 1U;
  return compiled_structure(context, kind)->body->argument_count;
}

bool plan_body(BodyPlan *plan, Context *context, OpKind kind, BodyChoice choice, const Type *elements) {
  plan->context = context;
  plan->refused = NULL;
  plan->count = 0;
  plan->argument_count = body_argument_count(context, kind, choice);
  for (uint32_t i = 0; i < plan->argument_count; i++) add_value(plan, (PlannedValue){.type = elements[i]});
  CastKind cast = choice.cast ? (CastKind)choice.cast->number : CAST_SIGNED;
  Planned result = choice.function ? plan_call(plan, (ScalarFunction)choice.function->number, (Planned[]){0, 1, 2})
                                   : plan_expression(plan, compiled_structure(context, kind)->body->result, cast);
  plan->yielded = type_of(plan, result);
  add_unary(plan, OP_LINALG_YIELD, NULL, result);
  return !plan->refused;
}

// Building and recognizing

void build_body(const Builder *outer, Region *region, const BodyPlan *plan) {
  Block *block = build_block(outer, region, NO_TYPES);
  Builder inside = builder_at_end(outer, block);
  Value made[MAX_PLANNED_VALUES];
  for (uint32_t i = 0; i < plan->count; i++) {
    const PlannedValue *value = &plan->values[i];
    if (i < plan->argument_count) {
      made[i] = block_add_argument(inside.body, block, value->type, inside.position);
      continue;
    }
    Value operands[MAX_PLANNED_OPERANDS];
    for (uint32_t j = 0; j < value->operand_count; j++) operands[j] = made[value->operands[j]];
    made[i] = build_spec(&inside, &(OpSpec){.kind = value->kind,
                                            .operand_count = value->operand_count,
                                            .operands = operands,
                                            .result_count = value->type != NULL,
                                            .result_types = &value->type,
                                            .value = value->constant,
                                            .properties = value->properties});
  }
}

static bool is_planned_op(const Body *body, Op op, const PlannedValue *planned, const Value *earlier) {
  if (!op || op_kind(body, op) != planned->kind || op_operand_count(body, op) != planned->operand_count) return false;
  for (uint32_t i = 0; i < planned->operand_count; i++)
    if (op_operand(body, op, i) != earlier[planned->operands[i]]) return false;
  return value_type(body, op) == planned->type && value_constant(body, op) == planned->constant &&
         op_stored_properties(body, op) == planned->properties && !op_flags(body, op) && !op_attributes(body, op);
}

bool has_planned_body(const Body *body, Op op) {
  const Block *block = op_region(body, op, 0)->first;
  Attr properties = op_stored_properties(body, op);
  BodyChoice choice = {dictionary_get(properties, SLICE("cast")), dictionary_get(properties, SLICE("kind"))};
  uint32_t count = block->arguments.count;
  if (count != body_argument_count(body->context, op_kind(body, op), choice)) return false;
  Value found[MAX_PLANNED_VALUES];
  Type elements[MOST_ARGUMENTS];
  for (uint32_t i = 0; i < count; i++) {
    found[i] = block->arguments.items[i];
    elements[i] = value_type(body, found[i]);
  }
  BodyPlan plan;
  if (!plan_body(&plan, body->context, op_kind(body, op), choice, elements)) return false;
  for (Op inner = block->first; count < plan.count; inner = op_next(body, inner)) {
    if (!is_planned_op(body, inner, &plan.values[count], found)) return false;
    found[count++] = inner;
  }
  return true;
}
