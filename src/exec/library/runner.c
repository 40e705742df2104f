// The utilities of mlir-runner that print a number or a mark. A call of one that the module only declares prints as
// that would.
#include "exec/library/library.h"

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

static bool emit_runner_call(Emitter *emitter, const Body *body, Op op, Slice name) {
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

bool emit_library_call(Emitter *emitter, const Body *body, Op op, OpRef callee) {
  if (!op_has(callee.body, callee.op, FUNCTION) || op_region(callee.body, callee.op, 0)->first) return false;
  Slice name = term_bytes(op_symbol_name(callee.body, callee.op));
  return emit_runner_call(emitter, body, op, name) || emit_libm_call(emitter, body, op, name) ||
         emit_soft_float_call(emitter, body, op, name);
}
