// Lowers float ops to calls of the software-float runtime (runtime/apfloat.h), a lane at a time. Tensors, scalable
// vectors and types of more than 64 bits stay as they are. Nothing is folded, merged or hoisted.
#include "analysis/symbol_graph.h"
#include "dialect/ops.h"
#include "ir/schema.h"
#include "pass/pass.h"
#include <stdio.h>

enum { MOST_LANES = 1 << 16, MOST_ARGUMENTS = 5 };

// What a call takes besides its operands, and what it gives.
typedef enum { CALL_FLOATS, CALL_TEST, CALL_COMPARE, CALL_CONVERT, CALL_TO_INTEGER, CALL_FROM_INTEGER } CallForm;

typedef struct {
  OpKind kind;
  bool is_unsigned;
  CallForm form;
  const char *name; // after "_mlir_apfloat_"
} Entry;

static const Entry arith_entries[] = {
    {OP_ARITH_ADDF, false, CALL_FLOATS, "add"},
    {OP_ARITH_SUBF, false, CALL_FLOATS, "subtract"},
    {OP_ARITH_MULF, false, CALL_FLOATS, "multiply"},
    {OP_ARITH_DIVF, false, CALL_FLOATS, "divide"},
    {OP_ARITH_REMF, false, CALL_FLOATS, "fmod"},
    {OP_ARITH_NEGF, false, CALL_FLOATS, "neg"},
    {OP_ARITH_FLUSH_DENORMALS, false, CALL_FLOATS, "flush_denormals"},
    {OP_ARITH_MINIMUMF, false, CALL_FLOATS, "minimum"},
    {OP_ARITH_MAXIMUMF, false, CALL_FLOATS, "maximum"},
    {OP_ARITH_MINNUMF, false, CALL_FLOATS, "minnum"},
    {OP_ARITH_MAXNUMF, false, CALL_FLOATS, "maxnum"},
    {OP_ARITH_MINIMUMNUMF, false, CALL_FLOATS, "minimumnum"},
    {OP_ARITH_MAXIMUMNUMF, false, CALL_FLOATS, "maximumnum"},
    {OP_ARITH_CMPF, false, CALL_COMPARE, "compare"},
    {OP_ARITH_EXTF, false, CALL_CONVERT, "convert"},
    {OP_ARITH_TRUNCF, false, CALL_CONVERT, "convert"},
    {OP_ARITH_CONVERTF, false, CALL_CONVERT, "convert"},
    {OP_ARITH_FPTOSI, false, CALL_TO_INTEGER, "truncate_to_int"},
    {OP_ARITH_FPTOUI, true, CALL_TO_INTEGER, "truncate_to_int"},
    {OP_ARITH_SITOFP, false, CALL_FROM_INTEGER, "convert_from_int"},
    {OP_ARITH_UITOFP, true, CALL_FROM_INTEGER, "convert_from_int"},
    {0},
};

static const Entry math_entries[] = {
    {OP_MATH_ABSF, false, CALL_FLOATS, "abs"},
    {OP_MATH_FMA, false, CALL_FLOATS, "fused_multiply_add"},
    {OP_MATH_ISNAN, false, CALL_TEST, "isnan"},
    {OP_MATH_ISINF, false, CALL_TEST, "isinfinite"},
    {OP_MATH_ISFINITE, false, CALL_TEST, "isfinite"},
    {OP_MATH_ISNORMAL, false, CALL_TEST, "isnormal"},
    {0},
};

// The symbol table that gets the declarations.
typedef struct {
  OpRef op;
  NumberTable declared; // each function's type, by its name
} Table;

typedef struct {
  PassRun *run;
  const Entry *entries;
  SymbolIndex symbols;
  Table table;
  // The op being lowered, before which the new ones go.
  Body *body;
  Op op;
  const Entry *entry;
} RunMode;

// Building ops

static Type integer(const RunMode *mode, uint32_t width) { return type_signless(mode->run->context, width); }

static Op build(const RunMode *mode, OpSpec spec) {
  spec.position = op_position(mode->body, mode->op);
  Op op = op_create(mode->body, &spec);
  op_insert(mode->body, op, op_block(mode->body, mode->op), mode->op);
  return op;
}

static Value build_value(const RunMode *mode, OpSpec spec, Type type) {
  spec.result_count = 1;
  spec.result_types = &type;
  return build(mode, spec);
}

static Value constant(const RunMode *mode, uint32_t width, int64_t number) {
  Attr value = attr_integer(mode->run->context, integer(mode, width), number);
  return build_value(mode, (OpSpec){.kind = OP_ARITH_CONSTANT, .value = value}, value->type);
}

static Value cast(const RunMode *mode, OpKind kind, Value value, Type type) {
  if (value_type(mode->body, value) == type) return value;
  return build_value(mode, (OpSpec){.kind = kind, .operand_count = 1, .operands = &value}, type);
}

static Value boolean(const RunMode *mode, OpKind kind, Value a, Value b) {
  // No flags is the predicate `eq`.
  return build_value(mode, (OpSpec){.kind = kind, .operand_count = 2, .operands = (Value[]){a, b}}, integer(mode, 1));
}

// Calls

static void add_declaration(const RunMode *mode, Attr name, Type type) {
  Context *context = mode->run->context;
  OpRef table = mode->table.op;
  Block *block = op_region(table.body, table.op, 0)->first;
  Body *body = block->region->body;
  Attr properties = dictionary_with(context, NULL, SLICE("function_type"), type);
  properties = dictionary_with(context, properties, SLICE("sym_name"), name);
  properties = dictionary_with(context, properties, SLICE("sym_visibility"), attr_string(context, SLICE("private")));
  Region *region = region_new(body_new(body));
  OpSpec spec = {.kind = OP_FUNC_FUNC, .region_count = 1, .regions = &region, .properties = properties};
  spec.position = op_position(table.body, table.op);
  op_insert(body, op_create(body, &spec), block, block->first);
}

static void declare(RunMode *mode, Attr name, Type type) {
  TableValue *declared = number_table_slot(mode->run->scratch, &mode->table.declared, (uintptr_t)name);
  if (declared->constant) return;
  declared->constant = type;
  OpRef known = symbol_in_table(&mode->symbols, mode->table.op, name);
  if (!known.op)
    add_declaration(mode, name, type);
  else if (op_kind(known.body, known.op) != OP_FUNC_FUNC || op_property(known.body, known.op, "function_type") != type)
    fail_at(op_position(known.body, known.op), "@%.*s is needed for the runtime's function, which has another type",
            SLICE_ARGS(term_bytes(name)));
}

static Value call(RunMode *mode, const Value *arguments, uint32_t count, bool rounded, Type result) {
  Context *context = mode->run->context;
  char text[64];
  int size = snprintf(text, sizeof text, "_mlir_apfloat_%s%s", mode->entry->name, rounded ? "_rounded" : "");
  Attr name = attr_string(context, (Slice){text, (size_t)size});
  Type inputs[MOST_ARGUMENTS];
  for (uint32_t i = 0; i < count; i++) inputs[i] = value_type(mode->body, arguments[i]);
  declare(mode, name, type_function(context, inputs, count, &result, 1));
  Attr properties = dictionary_with(context, NULL, SLICE("callee"), attr_symbol(context, name));
  OpSpec spec = {.kind = OP_FUNC_CALL, .operand_count = count, .operands = arguments, .properties = properties};
  return build_value(mode, spec, result);
}

// One lane

static Value as_argument(const RunMode *mode, Value value) {
  LaneType lane = value_type(mode->body, value)->lane;
  Value bits = cast(mode, OP_ARITH_BITCAST, value, integer(mode, lane.width));
  bool by_sign = !lane.format && !mode->entry->is_unsigned;
  return cast(mode, by_sign ? OP_ARITH_EXTSI : OP_ARITH_EXTUI, bits, integer(mode, 64));
}

// Whether the order is one of those listed, by their digits as FloatOrder numbers them.
static Value order_is_among(const RunMode *mode, Value order, const char *listed) {
  Value first = boolean(mode, OP_ARITH_CMPI, order, constant(mode, 8, *listed - '0'));
  return listed[1] ? boolean(mode, OP_ARITH_ORI, first, order_is_among(mode, order, listed + 1)) : first;
}

static Value predicate_of(const RunMode *mode, Value order) {
  static const char *const orders[FLOAT_PREDICATE_COUNT] = {
      [CMPF_OEQ] = "1",  [CMPF_OGT] = "2",   [CMPF_OGE] = "21",  [CMPF_OLT] = "0",  [CMPF_OLE] = "01",
      [CMPF_ONE] = "02", [CMPF_ORD] = "021", [CMPF_UEQ] = "31",  [CMPF_UGT] = "32", [CMPF_UGE] = "321",
      [CMPF_ULT] = "30", [CMPF_ULE] = "301", [CMPF_UNE] = "023", [CMPF_UNO] = "3"};
  unsigned predicate = flags_mode(op_flags(mode->body, mode->op));
  return orders[predicate] ? order_is_among(mode, order, orders[predicate]) : constant(mode, 1, predicate == CMPF_TRUE);
}

// The arguments that name the types. Returns how many.
static uint32_t describe_types(const RunMode *mode, LaneType in, LaneType out, Value *arguments) {
  CallForm form = mode->entry->form;
  arguments[0] = constant(mode, 32, (in.format ? in.format : out.format)->apfloat_number);
  if (form < CALL_CONVERT) return 1;
  if (form == CALL_CONVERT) {
    arguments[1] = constant(mode, 32, out.format->apfloat_number);
    return 2;
  }
  arguments[1] = constant(mode, 32, form == CALL_TO_INTEGER ? out.width : in.width);
  arguments[2] = constant(mode, 1, mode->entry->is_unsigned);
  return 3;
}

static Value lower_lane(RunMode *mode, const Value *operands, uint32_t operand_count, Type result) {
  CallForm form = mode->entry->form;
  Value bits[INLINE_OPERANDS] = {0}, arguments[MOST_ARGUMENTS];
  for (uint32_t i = 0; i < operand_count; i++) bits[i] = as_argument(mode, operands[i]);
  uint32_t count = describe_types(mode, value_type(mode->body, operands[0])->lane, result->lane, arguments);
  for (uint32_t i = 0; i < operand_count; i++) arguments[count++] = bits[i];
  if (form == CALL_TEST) return call(mode, arguments, count, false, result);
  if (form == CALL_COMPARE) return predicate_of(mode, call(mode, arguments, count, false, integer(mode, 8)));

  Rounding rounding = flags_rounding(op_flags(mode->body, mode->op));
  if (rounding != ROUND_NEAREST_EVEN) arguments[count++] = constant(mode, 32, rounding);
  Value wide = call(mode, arguments, count, rounding != ROUND_NEAREST_EVEN, integer(mode, 64));
  return cast(mode, OP_ARITH_BITCAST, cast(mode, OP_ARITH_TRUNCI, wide, integer(mode, result->lane.width)), result);
}

// One op

static Op elements_of(const RunMode *mode, Value vector, uint32_t lanes) {
  Type *types = ARENA_NEW(mode->run->scratch, Type, lanes);
  for (uint32_t i = 0; i < lanes; i++) types[i] = value_type(mode->body, vector)->type;
  OpSpec spec = {.kind = OP_VECTOR_TO_ELEMENTS, .operand_count = 1, .operands = &vector};
  spec.result_count = lanes;
  spec.result_types = types;
  return build(mode, spec);
}

static Value lower_vector(RunMode *mode, const Value *operands, uint32_t operand_count, Type result) {
  if (type_element_count(result) > MOST_LANES)
    fail_at(op_position(mode->body, mode->op), "a vector lowered to calls may have at most %d lanes", MOST_LANES);
  uint32_t lanes = (uint32_t)type_element_count(result);
  Value next[INLINE_OPERANDS] = {0};
  for (uint32_t i = 0; i < operand_count; i++) next[i] = elements_of(mode, operands[i], lanes);
  Value *elements = ARENA_NEW(mode->run->scratch, Value, lanes);
  for (uint32_t lane = 0; lane < lanes; lane++) {
    elements[lane] = lower_lane(mode, next, operand_count, result->type);
    for (uint32_t i = 0; i < operand_count; i++) next[i] = op_result(next[i], 1);
  }
  return build_value(mode, (OpSpec){.kind = OP_VECTOR_FROM_ELEMENTS, .operand_count = lanes, .operands = elements},
                     result);
}

static bool is_served(Type type) {
  return type->kind != TYPE_TENSOR && !type_is_scalable(type) && type->lane.width <= 64;
}

static void lower_op(RunMode *mode, Body *body, Op op) {
  const Entry *entry = mode->entries;
  while (entry->kind && entry->kind != op_kind(body, op)) entry++;
  Type result = op_result_type(body, op, 0);
  if (!entry->kind || !is_served(result) || !is_served(op_operand_type(body, op, 0))) return;
  mode->body = body;
  mode->op = op;
  mode->entry = entry;
  PassRun *run = mode->run;
  if (run->explain) run->explain(run->explain_state, op_position(body, op), "call_apfloat");
  OpSpec old = op_spec(body, op, run->scratch);
  value_replace(body, op,
                (type_is_shaped(result) ? lower_vector : lower_lane)(mode, old.operands, old.operand_count, result));
  op_erase(body, op);
}

// The walk

// An unknown op that holds symbols, such as gpu.module in generic form, is taken to be their table.
static bool is_table(const Body *body, Op op) {
  if (op_kind(body, op) != OP_UNREGISTERED) return op_has(body, op, SYMBOL_TABLE);
  const Block *block = op_region_count(body, op) == 1 ? op_region(body, op, 0)->first : NULL;
  for (Op inner = block ? block->first : 0; inner; inner = op_next(body, inner))
    if (op_symbol_name(body, inner)) return true;
  return false;
}

static bool may_hold_calls(const Body *body, Op op) {
  return op_kind(body, op) != OP_MEMREF_GENERIC_ATOMIC_RMW && !op_has(body, op, MASKING);
}

static void lower_within(RunMode *mode, OpRef parent) {
  if (!may_hold_calls(parent.body, parent.op)) return;
  Table outer = mode->table;
  bool has_own_table = is_table(parent.body, parent.op);
  if (has_own_table) mode->table = (Table){.op = parent};
  for (uint32_t i = 0; i < op_region_count(parent.body, parent.op); i++) {
    const Region *region = op_region(parent.body, parent.op, i);
    FOR_EACH_BLOCK (block, region) {
      FOR_EACH_OP (op, region->body, block) {
        if (atomic_load_explicit(mode->run->cancelled, memory_order_relaxed)) break;
        if (op_region_count(region->body, op))
          lower_within(mode, (OpRef){region->body, op});
        else
          lower_op(mode, region->body, op);
      }
    }
  }
  if (has_own_table) mode->table = outer;
}

static void lower(PassRun *run, OpRef op, const Pass *pass, const Entry *entries) {
  require_symbol_table(op, pass->name);
  lower_within(&(RunMode){.run = run, .entries = entries, .symbols = {.arena = run->scratch}}, op);
}

static void lower_arith(PassRun *run, OpRef op) { lower(run, op, &arith_to_apfloat_pass, arith_entries); }
static void lower_math(PassRun *run, OpRef op) { lower(run, op, &math_to_apfloat_pass, math_entries); }

const Pass arith_to_apfloat_pass = {
    .name = "convert-arith-to-apfloat",
    .title = "ArithToAPFloatConversionPass",
    .summary = "Turn arith's float ops into calls of libpleat_apfloat",
    .run_op = lower_arith,
};

const Pass math_to_apfloat_pass = {
    .name = "convert-math-to-apfloat",
    .title = "MathToAPFloatConversionPass",
    .summary = "Turn math.absf, math.fma and the classifications into calls of libpleat_apfloat",
    .run_op = lower_math,
};
