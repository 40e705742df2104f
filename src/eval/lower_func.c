// Lowers calls and returns, and index.sizeof. A call of one of mlir-runner's printing functions, if the module only
// declares it, prints as that would.
#include "eval/lowerings.h"
#include "ir/schema.h"

typedef enum { PRINTS_NOTHING, PRINTS_AS_IS, PRINTS_UNSIGNED, PRINTS_F16, PRINTS_BF16 } Printed;

static const struct {
  const char *name;
  Printed printed;
  const char *text;
} runner_functions[] = {
    {"printI64", PRINTS_AS_IS, ""},         {"printU64", PRINTS_UNSIGNED, ""},    {"printF16", PRINTS_F16, ""},
    {"printBF16", PRINTS_BF16, ""},         {"printF32", PRINTS_AS_IS, ""},       {"printF64", PRINTS_AS_IS, ""},
    {"printOpen", PRINTS_NOTHING, "( "},    {"printClose", PRINTS_NOTHING, " )"}, {"printComma", PRINTS_NOTHING, ", "},
    {"printNewline", PRINTS_NOTHING, "\n"},
};

// The functions for 16-bit floats are given the bits, as an integer.
static Type printed_type(Context *context, Printed printed, Type given) {
  if (given->lane.format) return given;
  if (given->lane.width == 16 && (printed == PRINTS_F16 || printed == PRINTS_BF16))
    return type_float(context, &float_formats[printed == PRINTS_F16 ? FLOAT_F16 : FLOAT_BF16]);
  return type_integer(context, given->lane.width, printed == PRINTS_UNSIGNED ? UNSIGNED : SIGNED);
}

static bool lower_runner_call(Emitter *emitter, const Body *body, Op op, Slice name) {
  if (op_result_count(body, op)) return false;
  for (size_t i = 0; i < COUNT_OF(runner_functions); i++) {
    Printed printed = runner_functions[i].printed;
    if (!slice_is(name, runner_functions[i].name) || op_operand_count(body, op) != (printed != PRINTS_NOTHING))
      continue;
    Instruction print = {.kind = DO_PRINT, .text = slice_of(runner_functions[i].text)};
    if (printed != PRINTS_NOTHING) {
      Place value = emit_operand(emitter, 0);
      if (!type_is_scalar_number(value.type)) return false;
      print.in[0] = value.cell;
      print.type = printed_type(body->context, printed, value.type);
    }
    emit(emitter, print);
    return true;
  }
  return false;
}

// Without a callee, the first operand is the function.
static void emit_call(Emitter *emitter, const Body *body, Op op, const Function *callee) {
  uint32_t first = callee ? 0 : 1, count = op_operand_count(body, op) - first;
  CallSite *call = ARENA_NEW(emitter_arena(emitter), CallSite, 1);
  call->callee = callee;
  call->arguments = (Places){emit_operand_places(emitter, op, first, count), count};
  call->results = (Places){emit_result_places(emitter, op), op_result_count(body, op)};
  emit(emitter, (Instruction){.kind = DO_CALL, .call = call, .in = {callee ? 0 : emit_operand(emitter, 0).cell}});
}

static bool lower_library_call(Emitter *emitter, const Body *body, Op op, OpRef callee) {
  if (!op_is_runnable_function(callee.body, callee.op) || op_region(callee.body, callee.op, 0)->first) return false;
  Slice name = term_bytes(op_symbol_name(callee.body, callee.op));
  return lower_runner_call(emitter, body, op, name) || lower_runtime_call(emitter, body, op, name);
}

void lower_call(Emitter *emitter, const Body *body, Op op) {
  Attr name = op_property(body, op, "callee");
  if (lower_library_call(emitter, body, op, emit_symbol_target(emitter, name))) return;
  uint32_t number;
  emit_call(emitter, body, op, emit_function(emitter, name, &number));
}

static void lower_indirect_call(Emitter *emitter, const Body *body, Op op) { emit_call(emitter, body, op, NULL); }

static void lower_function_constant(Emitter *emitter, const Body *body, Op op) {
  uint32_t number;
  emit_function(emitter, value_constant(body, op), &number);
  emit_set(emitter, emit_result(emitter, 0), emit_index(emitter, number));
}

void lower_return(Emitter *emitter, const Body *body, Op op) {
  (void)body, (void)op;
  emit_return(emitter);
}

static void lower_sizeof(Emitter *emitter, const Body *body, Op op) {
  (void)body, (void)op;
  emit_set(emitter, emit_result(emitter, 0), emit_index(emitter, emitter_lowering(emitter).index_width));
}

const OpLowering func_lowerings[] = {
    {OP_FUNC_CALL, lower_call},
    {OP_FUNC_CALL_INDIRECT, lower_indirect_call},
    {OP_FUNC_CONSTANT, lower_function_constant},
    {OP_FUNC_RETURN, lower_return},
    {OP_INDEX_SIZEOF, lower_sizeof},
    {0},
};
