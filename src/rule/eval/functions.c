// The functions and operators of the rule language, each described once: a row gives its name, its signature
// (rule_eval.h) and its evaluation. To add one, add a row here and a line to docs/rules.md. If it takes a lane, a
// number or a boolean, its row is PROVABLE and rule_symbolic.c has its symbolic form.
#include "ir/term/type.h"
#include "rule/eval/symbolic.h"

static bool give(Datum *out, int64_t number) {
  out->number = number;
  return true;
}

static int64_t number_at(const Call *call, int index) { return call->arguments[index].number; }
static const uint64_t *words_at(const Call *call, int index) { return datum_words(&call->arguments[index]); }
static LaneType lane_at(const Call *call, int index) {
  return match_lane_type(call->match, call->arguments[index].type);
}
static const FloatFormat *format_at(const Call *call, int index) {
  return &float_formats[call->arguments[index].type->number];
}
static FloatBits bits_at(const Call *call, int index) {
  return lane_float_bits(words_at(call, index), lane_at(call, index).width);
}

// Numbers, booleans and flags

static bool give_order(const Call *call, Datum *out, int order) {
  return give(out, (call->variant & (order < 0 ? LESS : order > 0 ? GREATER : EQUAL)) != 0);
}

static bool compare_numbers(const Call *call, Datum *out) {
  return give_order(call, out, (number_at(call, 0) > number_at(call, 1)) - (number_at(call, 0) < number_at(call, 1)));
}

static bool shift_number(int64_t a, int64_t amount, bool left, Datum *out) {
  if (amount < 0 || amount > 63) return false;
  if (!left) return give(out, a >> amount);
  out->number = (int64_t)((uint64_t)a << amount);
  return out->number >> amount == a;
}

static bool number_binary(const Call *call, Datum *out) {
  int64_t a = number_at(call, 0);
  int64_t b = number_at(call, 1);
  bool divides = b != 0 && (a != INT64_MIN || b != -1);
  switch (call->variant) {
  case MEANING_ADD: return !__builtin_add_overflow(a, b, &out->number);
  case MEANING_SUB: return !__builtin_sub_overflow(a, b, &out->number);
  case MEANING_MUL: return !__builtin_mul_overflow(a, b, &out->number);
  case MEANING_DIVS: return divides && give(out, a / b);
  case MEANING_REMS: return divides && give(out, a % b);
  case MEANING_AND: return give(out, a & b);
  case MEANING_OR: return give(out, a | b);
  case MEANING_XOR: return give(out, a ^ b);
  case MEANING_MINS: return give(out, a < b ? a : b);
  case MEANING_MAXS: return give(out, a > b ? a : b);
  default: return shift_number(a, b, call->variant == MEANING_SHL, out);
  }
}

static bool number_unary(const Call *call, Datum *out) {
  int64_t a = number_at(call, 0);
  if (call->variant == MEANING_NOT) return give(out, ~a);
  return a != INT64_MIN && give(out, call->variant == MEANING_ABS && a > 0 ? a : -a);
}

static bool boolean_not(const Call *call, Datum *out) { return give(out, !number_at(call, 0)); }
static bool flags_without(const Call *call, Datum *out) { return give(out, number_at(call, 0) & ~number_at(call, 1)); }
static bool flags_have(const Call *call, Datum *out) {
  return give(out, !(number_at(call, 1) & ~number_at(call, 0) & ~FLAG_FASTMATH_GIVEN));
}
static bool flags_equal(const Call *call, Datum *out) {
  return give(out, !((number_at(call, 0) ^ number_at(call, 1)) & ~FLAG_FASTMATH_GIVEN));
}

// Lanes

static LaneStatus run_kernel(const Call *call, Meaning meaning, OpFlags flags, Datum *out) {
  LaneType lane = lane_at(call, 0);
  LaneOp op = {.meaning = meaning, .flags = flags, .operands = {lane, lane}, .results = {lane}};
  const uint64_t *operands[] = {words_at(call, 0), words_at(call, meaning_info[meaning].operand_count - 1)};
  uint64_t *results[] = {datum_make_words(call->match, out)};
  return lane_eval(&op, operands, results);
}

static bool lane_operator(const Call *call, Datum *out) {
  Meaning meaning = operator_meaning(call->variant, lane_at(call, 0));
  return !(run_kernel(call, meaning, 0, out) & LANE_NO_VALUE);
}

// The variant is a meaning, and above it the flag that the overflow would break.
static bool overflows(const Call *call, Datum *out) {
  Datum wrapped = {.type = call->arguments[0].type};
  LaneStatus status = run_kernel(call, (Meaning)(call->variant & 0xFF), (OpFlags)(call->variant >> 8), &wrapped);
  return give(out, (status & LANE_FLAG_POISON) != 0);
}

static bool lanes_equal(const Call *call, Datum *out) {
  return give(out, lanes_are_equal(words_at(call, 0), words_at(call, 1), lane_at(call, 0).width));
}

static bool compare_integers(const Call *call, Datum *out) {
  bool is_signed = call->variant & AS_SIGNED;
  return give_order(call, out,
                    integer_compare(words_at(call, 0), words_at(call, 1), lane_at(call, 0).width, is_signed));
}

static bool compare_floats(const Call *call, Datum *out) {
  FloatOrder order = float_compare(format_at(call, 0), bits_at(call, 0), bits_at(call, 1));
  return give(out, call->variant >> order & 1);
}

static bool lane_to_number(const Call *call, Datum *out) {
  return integer_to_int64(words_at(call, 0), lane_at(call, 0).width, call->variant, &out->number);
}

static bool resize(const Call *call, Datum *out) {
  integer_resize(datum_make_words(call->match, out), lane_at(call, 1).width, words_at(call, 0), lane_at(call, 0).width,
                 call->variant);
  return true;
}

static bool is_power_of_two(const Call *call, Datum *out) {
  return give(out, integer_is_power_of_two(words_at(call, 0), lane_at(call, 0).width));
}

static bool is_negative(const Call *call, Datum *out) {
  LaneType lane = lane_at(call, 0);
  return give(out, lane.format ? float_is_negative(lane.format, bits_at(call, 0))
                               : integer_is_negative(words_at(call, 0), lane.width));
}

static bool is_denormal(const Call *call, Datum *out) {
  return give(out, float_flush_denormals(format_at(call, 0), bits_at(call, 0)) != bits_at(call, 0));
}

static bool exponent(const Call *call, Datum *out) {
  const FloatFormat *format = format_at(call, 0);
  FloatBits bits = bits_at(call, 0);
  return float_is_finite(format, bits) && !float_is_zero(format, bits) && give(out, float_exponent(format, bits));
}

// Types

typedef enum { SMIN, SMAX, UMAX } IntegerLimit;

static bool integer_limit(const Call *call, Datum *out) {
  uint32_t width = lane_at(call, 0).width;
  uint64_t *words = datum_make_words(call->match, out);
  switch (call->variant) {
  case SMIN: integer_set_signed_min(words, width); break;
  case SMAX: integer_set_signed_max(words, width); break;
  default: integer_set_int64(words, width, -1);
  }
  return true;
}

static bool low_bits(const Call *call, Datum *out) {
  int64_t count = number_at(call, 0);
  if (count < 0 || count > lane_at(call, 1).width) return false;
  integer_set_int64(datum_make_words(call->match, out), (uint32_t)count, -1);
  return true;
}

typedef enum { LARGEST, SMALLEST_NORMAL, SIGN_MASK, EXPONENT_MASK, FRACTION_MASK } FloatPattern;

static bool float_pattern(const Call *call, Datum *out) {
  const FloatFormat *format = format_at(call, 0);
  const FloatBits patterns[] = {
      [LARGEST] = format->largest,
      [SMALLEST_NORMAL] = float_least_normal(format, false),
      [SIGN_MASK] = format->sign_bit,
      [EXPONENT_MASK] = (((FloatBits)1 << format->exponent_bits) - 1) << format->fraction_bits,
      [FRACTION_MASK] = ((FloatBits)1 << format->fraction_bits) - 1,
  };
  lane_set_float_bits(datum_make_words(call->match, out), format->width, patterns[call->variant]);
  return true;
}

typedef enum {
  PRECISION,
  FRACTION_WIDTH,
  BIAS,
  MIN_EXPONENT,
  MAX_EXPONENT,
  HAS_NAN,
  HAS_INFINITY,
  HAS_NEGATIVE_ZERO,
  HAS_ZERO,
  HAS_SIGN,
  HAS_DENORMALS
} FormatFact;

static bool format_fact(const Call *call, Datum *out) {
  const FloatFormat *format = format_at(call, 0);
  const int32_t facts[] = {
      [PRECISION] = format->precision,
      [FRACTION_WIDTH] = format->fraction_bits,
      [BIAS] = format->bias,
      [MIN_EXPONENT] = format->min_exponent,
      [MAX_EXPONENT] = format->max_exponent,
      [HAS_NAN] = format->has_nan,
      [HAS_INFINITY] = format->has_infinity,
      [HAS_NEGATIVE_ZERO] = format->has_negative_zero,
      [HAS_ZERO] = format->has_zero,
      [HAS_SIGN] = format->has_sign,
      [HAS_DENORMALS] = float_has_denormals(format),
  };
  return give(out, facts[call->variant]);
}

// The variant says whether NaN counts.
static bool embeds(const Call *call, Datum *out) {
  FloatFormat narrow = *format_at(call, 0);
  narrow.has_nan = narrow.has_nan && call->variant;
  return give(out, float_embeds(&narrow, format_at(call, 1)));
}

static bool width(const Call *call, Datum *out) {
  Type type = call->arguments[0].type;
  if (type->kind == TYPE_COMPLEX) return give(out, 2 * (int64_t)type->type->lane.width);
  return type_is_scalar_number(type) && give(out, lane_at(call, 0).width);
}

static bool type_has_kind(const Call *call, Datum *out) {
  return give(out, call->arguments[0].type->kind == call->variant);
}
static bool types_equal(const Call *call, Datum *out) {
  return give(out, call->arguments[0].type == call->arguments[1].type);
}

static bool same_type(const Call *call, Datum *out) {
  out->type = call->arguments[0].type;
  return true;
}

static bool integer_type(const Call *call, Datum *out) {
  int64_t bits = number_at(call, 0);
  if (bits < 1 || bits > MAX_INTEGER_WIDTH) return false;
  out->type = type_signless(call->match->body->context, (uint32_t)bits);
  return true;
}

static bool complex_type(const Call *call, Datum *out) {
  out->type = type_complex(call->match->body->context, call->arguments[0].type);
  return true;
}

static bool part_type(const Call *call, Datum *out) {
  out->type = call->arguments[0].type->type;
  return true;
}

// Predicates, by way of their relations

static const uint8_t int_relations[INT_PREDICATE_COUNT] = {
    [CMPI_EQ] = EQUAL,
    [CMPI_NE] = LESS | GREATER,
    [CMPI_SLT] = AS_SIGNED | LESS,
    [CMPI_SLE] = AS_SIGNED | LESS | EQUAL,
    [CMPI_SGT] = AS_SIGNED | GREATER,
    [CMPI_SGE] = AS_SIGNED | GREATER | EQUAL,
    [CMPI_ULT] = LESS,
    [CMPI_ULE] = LESS | EQUAL,
    [CMPI_UGT] = GREATER,
    [CMPI_UGE] = GREATER | EQUAL,
};

static const uint8_t float_relations[FLOAT_PREDICATE_COUNT] = {
    [CMPF_FALSE] = 0,
    [CMPF_OEQ] = EQUAL,
    [CMPF_OGT] = GREATER,
    [CMPF_OGE] = GREATER | EQUAL,
    [CMPF_OLT] = LESS,
    [CMPF_OLE] = LESS | EQUAL,
    [CMPF_ONE] = LESS | GREATER,
    [CMPF_ORD] = ORDERED,
    [CMPF_UEQ] = UNORDERED | EQUAL,
    [CMPF_UGT] = UNORDERED | GREATER,
    [CMPF_UGE] = UNORDERED | GREATER | EQUAL,
    [CMPF_ULT] = UNORDERED | LESS,
    [CMPF_ULE] = UNORDERED | LESS | EQUAL,
    [CMPF_UNE] = UNORDERED | LESS | GREATER,
    [CMPF_UNO] = UNORDERED,
    [CMPF_TRUE] = UNORDERED | ORDERED,
};

// In a variant: the predicate is a float one.
enum { OF_FLOATS = 32 };

static int relation_of(const Call *call) {
  return (call->variant & OF_FLOATS ? float_relations : int_relations)[number_at(call, 0)];
}

static bool give_predicate(Datum *out, bool of_floats, int relation) {
  const uint8_t *table = of_floats ? float_relations : int_relations;
  const uint8_t *found = memchr(table, relation, of_floats ? sizeof float_relations : sizeof int_relations);
  return found && give(out, found - table);
}

static bool predicate_swap(const Call *call, Datum *out) {
  int relation = relation_of(call);
  if (!(relation & LESS) != !(relation & GREATER)) relation ^= LESS | GREATER;
  return give_predicate(out, call->variant, relation);
}

static bool predicate_negate(const Call *call, Datum *out) {
  return give_predicate(out, call->variant, relation_of(call) ^ (call->variant ? UNORDERED | ORDERED : ORDERED));
}

// Equality has no signedness, so it is found on the second try.
static bool predicate_for_integers(const Call *call, Datum *out) {
  int relation = relation_of(call) & ORDERED;
  return give_predicate(out, false, relation | (call->variant & AS_SIGNED)) || give_predicate(out, false, relation);
}

static bool predicate_has(const Call *call, Datum *out) { return give(out, (relation_of(call) & call->variant) != 0); }
static bool predicate_is_unsigned(const Call *call, Datum *out) {
  return give(out, int_predicate_is_unsigned((IntPredicate)number_at(call, 0)));
}

// Matched values

static const Binding *binding_at(const Call *call) { return &call->match->slots[number_at(call, 0)]; }
static bool is_scalar(const Call *call, Datum *out) { return give(out, !type_is_shaped(binding_at(call)->type)); }
static bool is_constant(const Call *call, Datum *out) {
  return give(out, value_constant(call->match->body, binding_at(call)->value) != NULL);
}

// If the value has more uses than that, the driver comes back when they change.
static bool has_uses(const Match *match, Value value, uint32_t count) {
  if (value_uses(match->body, value) == count) return true;
  match_note_count(match, value);
  return false;
}

static bool one_use(const Call *call, Datum *out) {
  return give(out, has_uses(call->match, binding_at(call)->value, 1));
}

bool match_has_all_uses(const Match *match, Value value) {
  const Body *body = match->body;
  Op users[RULE_MAX_SLOTS];
  uint32_t user_count = 0;
  uint32_t uses = 0;
  for (uint64_t slots = match->op_slots; slots; slots &= slots - 1) {
    Op user = value_op(body, match->slots[__builtin_ctzll(slots)].value);
    bool counted = false;
    for (uint32_t i = 0; i < user_count; i++) counted |= users[i] == user;
    if (counted) continue;
    users[user_count++] = user;
    for (uint32_t i = 0; i < op_operand_count(body, user); i++) uses += op_operand(body, user, i) == value;
  }
  return has_uses(match, value, uses);
}

static bool dies(const Call *call, Datum *out) {
  return give(out, match_has_all_uses(call->match, binding_at(call)->value));
}

#define ROW(name, signature, evaluate, variant)                                                                        \
  { name, signature, evaluate, variant, READS_ARGUMENTS, NULL }
#define PROVABLE(name, signature, evaluate, variant)                                                                   \
  { name, signature, evaluate, variant, READS_ARGUMENTS, symbolic_##evaluate }
#define PREFERENCE(name, evaluate)                                                                                     \
  { name, "v>b", evaluate, 0, READS_USES, NULL }
#define COMPARISON(operator, signed_name, unsigned_name, relation)                                                     \
  PROVABLE(operator, "nn>b", compare_numbers, relation), PROVABLE(operator, "ff>b", compare_floats, relation),         \
      PROVABLE(signed_name, "ii>b", compare_integers, AS_SIGNED | (relation)),                                         \
      PROVABLE(unsigned_name, "ii>b", compare_integers, relation)
#define ON_PREDICATES(name, int_signature, float_signature, evaluate, variant)                                         \
  ROW(name, int_signature, evaluate, variant), ROW(name, float_signature, evaluate, OF_FLOATS | (variant))

const RuleFunction rule_functions[] = {
    PROVABLE("+", "nn>n", number_binary, MEANING_ADD),
    PROVABLE("+", "ll>l", lane_operator, ON(ADD, ADDF)),
    PROVABLE("-", "nn>n", number_binary, MEANING_SUB),
    PROVABLE("-", "ll>l", lane_operator, ON(SUB, SUBF)),
    ROW("-", "gg>g", flags_without, 0),
    PROVABLE("-", "n>n", number_unary, MEANING_NEG),
    PROVABLE("-", "l>l", lane_operator, ON(NEG, NEGF)),
    PROVABLE("*", "nn>n", number_binary, MEANING_MUL),
    PROVABLE("*", "ll>l", lane_operator, ON(MUL, MULF)),
    PROVABLE("/", "nn>n", number_binary, MEANING_DIVS),
    PROVABLE("/", "ff>f", lane_operator, ON(NONE, DIVF)),
    PROVABLE("%", "nn>n", number_binary, MEANING_REMS),
    PROVABLE("<<", "nn>n", number_binary, MEANING_SHL),
    PROVABLE("<<", "ii>i", lane_operator, ON(SHL, NONE)),
    PROVABLE(">>", "nn>n", number_binary, MEANING_SHRS),
    PROVABLE("&", "nn>n", number_binary, MEANING_AND),
    PROVABLE("&", "ii>i", lane_operator, ON(AND, NONE)),
    ROW("&", "gg>g", number_binary, MEANING_AND),
    PROVABLE("|", "nn>n", number_binary, MEANING_OR),
    PROVABLE("|", "ii>i", lane_operator, ON(OR, NONE)),
    ROW("|", "gg>g", number_binary, MEANING_OR),
    PROVABLE("^", "nn>n", number_binary, MEANING_XOR),
    PROVABLE("^", "ii>i", lane_operator, ON(XOR, NONE)),
    PROVABLE("~", "n>n", number_unary, MEANING_NOT),
    PROVABLE("~", "i>i", lane_operator, ON(NOT, NONE)),
    PROVABLE("min", "nn>n", number_binary, MEANING_MINS),
    PROVABLE("max", "nn>n", number_binary, MEANING_MAXS),
    PROVABLE("abs", "n>n", number_unary, MEANING_ABS),
    PROVABLE("not", "b>b", boolean_not, 0),
    ROW("has", "gg>b", flags_have, 0),

    PROVABLE("==", "nn>b", compare_numbers, EQUAL),
    PROVABLE("==", "ll>b", lanes_equal, 0),
    ROW("==", "pp>b", compare_numbers, EQUAL),
    ROW("==", "qq>b", compare_numbers, EQUAL),
    ROW("==", "rr>b", compare_numbers, EQUAL),
    ROW("==", "gg>b", flags_equal, 0),
    ROW("==", "tt>b", types_equal, 0),
    COMPARISON("<", "slt", "ult", LESS),
    COMPARISON("<=", "sle", "ule", LESS | EQUAL),
    COMPARISON(">", "sgt", "ugt", GREATER),
    COMPARISON(">=", "sge", "uge", GREATER | EQUAL),

    PROVABLE("sadd_overflows", "ii>b", overflows, MEANING_ADD | FLAG_NSW << 8),
    PROVABLE("uadd_overflows", "ii>b", overflows, MEANING_ADD | FLAG_NUW << 8),
    PROVABLE("ssub_overflows", "ii>b", overflows, MEANING_SUB | FLAG_NSW << 8),
    PROVABLE("usub_overflows", "ii>b", overflows, MEANING_SUB | FLAG_NUW << 8),
    PROVABLE("smul_overflows", "ii>b", overflows, MEANING_MUL | FLAG_NSW << 8),
    PROVABLE("umul_overflows", "ii>b", overflows, MEANING_MUL | FLAG_NUW << 8),
    PROVABLE("sint", "i>n", lane_to_number, true),
    PROVABLE("uint", "i>n", lane_to_number, false),
    PROVABLE("sext", "iI>i", resize, true),
    PROVABLE("zext", "iI>i", resize, false),
    PROVABLE("is_power_of_two", "i>b", is_power_of_two, 0),
    PROVABLE("is_negative", "l>b", is_negative, 0),
    PROVABLE("is_denormal", "f>b", is_denormal, 0),
    PROVABLE("exponent", "f>n", exponent, 0),

    ROW("smin", "I>i", integer_limit, SMIN),
    ROW("smax", "I>i", integer_limit, SMAX),
    ROW("umax", "I>i", integer_limit, UMAX),
    PROVABLE("low_bits", "nI>i", low_bits, 0),
    ROW("largest", "F>f", float_pattern, LARGEST),
    ROW("smallest_normal", "F>f", float_pattern, SMALLEST_NORMAL),
    ROW("sign_mask", "F>m", float_pattern, SIGN_MASK),
    ROW("exponent_mask", "F>m", float_pattern, EXPONENT_MASK),
    ROW("fraction_mask", "F>m", float_pattern, FRACTION_MASK),
    ROW("width", "t>n", width, 0),
    ROW("precision", "F>n", format_fact, PRECISION),
    ROW("fraction_width", "F>n", format_fact, FRACTION_WIDTH),
    ROW("bias", "F>n", format_fact, BIAS),
    ROW("min_exponent", "F>n", format_fact, MIN_EXPONENT),
    ROW("max_exponent", "F>n", format_fact, MAX_EXPONENT),
    ROW("has_nan", "F>b", format_fact, HAS_NAN),
    ROW("has_infinity", "F>b", format_fact, HAS_INFINITY),
    ROW("has_negative_zero", "F>b", format_fact, HAS_NEGATIVE_ZERO),
    ROW("has_zero", "F>b", format_fact, HAS_ZERO),
    ROW("has_sign", "F>b", format_fact, HAS_SIGN),
    ROW("has_denormals", "F>b", format_fact, HAS_DENORMALS),
    ROW("embeds", "FF>b", embeds, true),
    ROW("covers", "FF>b", embeds, false),
    ROW("is_integer", "t>b", type_has_kind, TYPE_INTEGER),
    ROW("is_index", "t>b", type_has_kind, TYPE_INDEX),
    ROW("is_float", "t>b", type_has_kind, TYPE_FLOAT),
    ROW("is_complex", "t>b", type_has_kind, TYPE_COMPLEX),
    ROW("type", "t>t", same_type, 0),
    ROW("int", "n>I", integer_type, 0),
    ROW("complex", "F>C", complex_type, 0),
    ROW("part", "C>t", part_type, 0),

    ON_PREDICATES("swap", "p>p", "q>q", predicate_swap, 0),
    ON_PREDICATES("negate", "p>p", "q>q", predicate_negate, 0),
    ON_PREDICATES("signed", "p>p", "q>p", predicate_for_integers, AS_SIGNED),
    ON_PREDICATES("unsigned", "p>p", "q>p", predicate_for_integers, 0),
    ON_PREDICATES("when_less", "p>b", "q>b", predicate_has, LESS),
    ON_PREDICATES("when_equal", "p>b", "q>b", predicate_has, EQUAL),
    ON_PREDICATES("when_greater", "p>b", "q>b", predicate_has, GREATER),
    ROW("when_unordered", "q>b", predicate_has, OF_FLOATS | UNORDERED),
    ROW("is_signed", "p>b", predicate_has, AS_SIGNED),
    ROW("is_unsigned", "p>b", predicate_is_unsigned, 0),

    {"is_scalar", "v>b", is_scalar, 0, READS_SHAPE, NULL},
    PREFERENCE("is_constant", is_constant),
    PREFERENCE("one_use", one_use),
    PREFERENCE("dies", dies),
};

const uint32_t rule_function_count = COUNT_OF(rule_functions);
