// Turns calls of the software-float runtime (runtime/apfloat.h) into the meanings that they compute, so that lowered
// code can be run and checked. A call whose formats, widths and modes are not constants stays a call.
#include "exec/library/library.h"
#include "number/formula/algebra.h"

// The arguments that come before the operands: a format, and then these.
typedef enum { ONLY_FORMAT, SECOND_FORMAT, INTEGER_RESULT, INTEGER_OPERAND } Prefix;

typedef struct {
  const char *name;
  Meaning meaning, if_unsigned;
  Prefix prefix;
  uint32_t result_width;
} Entry;

#define FLOATS(name, meaning)                                                                                          \
  { name, MEANING_##meaning, MEANING_NONE, ONLY_FORMAT, 64 }
#define TEST(name, meaning)                                                                                            \
  { name, MEANING_##meaning, MEANING_NONE, ONLY_FORMAT, 1 }
static const Entry entries[] = {
    FLOATS("add", ADDF),
    FLOATS("subtract", SUBF),
    FLOATS("multiply", MULF),
    FLOATS("divide", DIVF),
    FLOATS("fmod", REMF),
    FLOATS("fused_multiply_add", FMA),
    FLOATS("neg", NEGF),
    FLOATS("abs", ABSF),
    FLOATS("flush_denormals", FLUSH_DENORMALS),
    FLOATS("minimum", MINIMUMF),
    FLOATS("maximum", MAXIMUMF),
    FLOATS("minnum", MINNUMF),
    FLOATS("maxnum", MAXNUMF),
    FLOATS("minimumnum", MINIMUMNUMF),
    FLOATS("maximumnum", MAXIMUMNUMF),
    TEST("isnan", ISNAN),
    TEST("isinfinite", ISINF),
    TEST("isfinite", ISFINITE),
    TEST("isnormal", ISNORMAL),
    {"compare", MEANING_CMPF, MEANING_NONE, ONLY_FORMAT, 8},
    {"convert", MEANING_CONVERTF, MEANING_NONE, SECOND_FORMAT, 64},
    {"truncate_to_int", MEANING_FPTOSI, MEANING_FPTOUI, INTEGER_RESULT, 64},
    {"convert_from_int", MEANING_SITOFP, MEANING_UITOFP, INTEGER_OPERAND, 64},
};

static const Entry *entry_named(Slice name, bool *rounded) {
  const Slice prefix = SLICE("_mlir_apfloat_");
  if (!slice_starts_with(name, prefix)) return NULL;
  for (const Entry *entry = entries; entry < entries + COUNT_OF(entries); entry++) {
    Slice rest = {name.data + prefix.size, name.size - prefix.size}, own = slice_of(entry->name);
    if (!slice_starts_with(rest, own)) continue;
    rest = (Slice){rest.data + own.size, rest.size - own.size};
    *rounded = slice_is(rest, "_rounded");
    if (*rounded || rest.size == 0) return entry;
  }
  return NULL;
}

// -1 unless it is an integer constant.
static int64_t constant_argument(const Body *body, Op op, uint32_t index) {
  Attr value = value_constant(body, op_operand(body, op, index));
  return value && value->kind == ATTR_INTEGER ? attr_int64(value) : -1;
}

// The width is 0 if the runtime has no such format.
static LaneType format_argument(const Body *body, Op op, uint32_t index) {
  for (const FloatFormat *format = float_formats; format < float_formats + FLOAT_FORMAT_COUNT; format++)
    if (format->apfloat_number == constant_argument(body, op, index) && format->width <= 64) return lane_float(format);
  return (LaneType){0};
}

static uint32_t prefix_size(Prefix prefix) { return prefix == ONLY_FORMAT ? 1 : prefix == SECOND_FORMAT ? 2 : 3; }

static bool read_types(const Entry *entry, const Body *body, Op op, LaneOp *lane) {
  LaneType *in = lane->operands, *out = lane->results;
  *in = *out = format_argument(body, op, 0);
  if (entry->result_width == 1) *out = lane_integer(1);
  if (entry->prefix == SECOND_FORMAT) *out = format_argument(body, op, 1);
  if (entry->prefix >= INTEGER_RESULT) {
    int64_t width = constant_argument(body, op, 1), is_unsigned = constant_argument(body, op, 2);
    if (width < 1 || width > 64 || is_unsigned < 0) return false;
    *(entry->prefix == INTEGER_RESULT ? out : in) = lane_integer((uint32_t)width);
    if (is_unsigned) lane->meaning = entry->if_unsigned;
  }
  return in->width && out->width;
}

static bool is_integer_of(Type type, uint32_t width) { return type_is_signless(type) && integer_width(type) == width; }

// False if the call is not of the entry's form.
static bool read_call(const Entry *entry, bool rounded, const Body *body, Op op, LaneOp *lane) {
  uint32_t first = prefix_size(entry->prefix), end = first + meaning_info[entry->meaning].operand_count;
  if (op_operand_count(body, op) != end + rounded || op_result_count(body, op) != 1) return false;
  if (!is_integer_of(op_result_type(body, op, 0), entry->result_width)) return false;
  for (uint32_t i = first; i < end; i++)
    if (!is_integer_of(op_operand_type(body, op, i), 64)) return false;
  int64_t rounding = rounded ? constant_argument(body, op, end) : ROUND_NEAREST_EVEN;
  if (rounding < 0 || rounding >= ROUNDING_COUNT) return false;
  *lane = (LaneOp){.meaning = entry->meaning, .flags = flags_with_mode(0, rounded ? (unsigned)rounding + 1 : 0)};
  return read_types(entry, body, op, lane);
}

static Symbol order_of(Algebra *m, Symbol a, Symbol b) {
  static const FloatPredicate holds[] = {[FLOAT_LESS] = CMPF_OLT, [FLOAT_EQUAL] = CMPF_OEQ, [FLOAT_GREATER] = CMPF_OGT};
  Symbol order = algebra_integer(m, lane_integer(8), FLOAT_UNORDERED);
  for (size_t i = 0; i < COUNT_OF(holds); i++)
    order = pick(m, compare(m, a, holds[i], b), algebra_integer(m, order.type, (int64_t)i), order);
  return order;
}

bool emit_soft_float_call(Emitter *emitter, const Body *body, Op op, Slice callee) {
  bool rounded = false;
  const Entry *entry = entry_named(callee, &rounded);
  LaneOp lane;
  if (!entry || !read_call(entry, rounded, body, op, &lane)) return false;
  Algebra *m = emitter_algebra(emitter);
  Symbol operands[LANE_MAX_OPERANDS] = {0};
  for (uint32_t i = 0; i < meaning_info[lane.meaning].operand_count; i++) {
    Symbol word = emit_operand_symbol(emitter, prefix_size(entry->prefix) + i);
    Symbol bits = cast(m, MEANING_CASTU, word, lane_integer(lane.operands[0].width));
    operands[i] = cast(m, MEANING_BITCAST, bits, lane.operands[0]);
  }
  Symbol result = lane.meaning == MEANING_CMPF ? order_of(m, operands[0], operands[1])
                                               : algebra_apply(m, lane.meaning, lane.flags, lane.results[0], operands);
  Symbol bits = cast(m, MEANING_BITCAST, result, lane_integer(result.type.width));
  emit_set(emitter, emit_result(emitter, 0), cast(m, MEANING_CASTU, bits, lane_integer(entry->result_width)));
  return true;
}
