// The rule language's functions as formulas, for proofs. Each agrees with its evaluation in rule_functions.c on every
// argument, in its value and in where it is defined.
#include "rule/eval/symbolic.h"
#include "number/formula/algebra.h"

static Guarded total(Symbol value) { return (Guarded){.value = value}; }
static Guarded guarded(Symbol value, Symbol guard) { return (Guarded){.value = value, .guard = guard}; }
static Symbol integer(Algebra *m, Symbol like, int64_t value) { return algebra_integer(m, like.type, value); }

static Symbol test(Algebra *m, Symbol x, IntPredicate predicate, int64_t value) {
  return compare_integers(m, x, predicate, integer(m, x, value));
}

static Symbol bits_of(Algebra *m, Symbol x) {
  return x.type.format ? cast(m, MEANING_BITCAST, x, lane_integer(x.type.width)) : x;
}

static Symbol resized(Algebra *m, Symbol x, uint32_t width, bool is_signed) {
  return x.type.width == width ? x : cast(m, is_signed ? MEANING_CASTS : MEANING_CASTU, x, lane_integer(width));
}

static Symbol survives_cut(Algebra *m, Symbol x, uint32_t width, bool is_signed) {
  return compare_integers(m, x, CMPI_EQ, resized(m, resized(m, x, width, is_signed), x.type.width, is_signed));
}

static Symbol is_signed_minimum(Algebra *m, Symbol x) {
  return both(m, test(m, x, CMPI_NE, 0), compare_integers(m, x, CMPI_EQ, of(m, MEANING_NEG, x)));
}

// Whether the unsigned `x` is below a bound that its type may be too narrow for.
static Symbol is_below(Algebra *m, Symbol x, uint32_t bound) {
  return test(m, x.type.width < 32 ? resized(m, x, 32, false) : x, CMPI_ULT, bound);
}

// The meaning is that of add, sub or mul.
static Symbol wraps(Algebra *m, Meaning meaning, bool is_signed, Symbol a, Symbol b) {
  if (meaning == MEANING_MUL) {
    LaneOp op = {is_signed ? MEANING_MULS_EXTENDED : MEANING_MULU_EXTENDED, 0, {a.type, a.type}, {a.type, a.type}};
    Symbol halves[2];
    m->apply(m, &op, (Symbol[]){a, b}, halves);
    if (!is_signed) return test(m, halves[1], CMPI_NE, 0);
    return compare_integers(m, halves[1], CMPI_NE, resized(m, test(m, halves[0], CMPI_SLT, 0), a.type.width, true));
  }
  Symbol result = of2(m, meaning, a, b);
  Symbol moved_back = compare_integers(
      m, result, meaning == MEANING_ADD ? (is_signed ? CMPI_SLT : CMPI_ULT) : (is_signed ? CMPI_SGT : CMPI_UGT), a);
  return is_signed ? of2(m, MEANING_XOR, moved_back, test(m, b, CMPI_SLT, 0)) : moved_back;
}

// Ops

// Where an op has no UB. It has no width if that is everywhere.
static Symbol divisor_guard(Algebra *m, Meaning meaning, const Symbol *in) {
  switch (meaning) {
  case MEANING_DIVU:
  case MEANING_CEILDIVU:
  case MEANING_REMU: return test(m, in[1], CMPI_NE, 0);
  case MEANING_DIVS:
  case MEANING_CEILDIVS:
  case MEANING_FLOORDIVS:
  case MEANING_REMS:
  case MEANING_REMS_STRICT:
  case MEANING_MODS:
    return untrue(
        m, any(m, test(m, in[1], CMPI_EQ, 0), both(m, is_signed_minimum(m, in[0]), test(m, in[1], CMPI_EQ, -1))));
  case MEANING_POWI: return any(m, test(m, in[0], CMPI_NE, 0), test(m, in[1], CMPI_SGE, 0));
  default: return (Symbol){0};
  }
}

static bool is_shift(Meaning meaning) { return meaning_has(meaning, SHIFT); }

// Beyond a shift that goes too far. It errs toward yes.
static bool may_give_poison(const LaneOp *op) {
  Meaning meaning = op->meaning;
  if (op->flags & (FLAG_NSW | FLAG_NUW | FLAG_EXACT | FLAG_NNEG | FLAG_NNAN | FLAG_NINF)) return true;
  if (!meaning_has(meaning, ON_FLOATS)) return meaning_has(meaning, BIT_FIELD);
  if (meaning_has(meaning, TEST)) return false;
  if (meaning == MEANING_CLAMPF || meaning_has(meaning, STRICT_DIVISION)) return true;
  const FloatFormat *format = op->results[0].format;
  return !format || !format->has_infinity || meaning == MEANING_SCALING_EXTF || meaning == MEANING_SCALING_TRUNCF;
}

Guarded symbolic_op(Algebra *m, LaneOp op, const Symbol *operands, uint32_t result) {
  op.flags &= (OpFlags) ~(FLAG_NSZ | FLAG_FASTMATH_GIVEN); // the engine takes the zero that is computed
  Symbol in[LANE_MAX_OPERANDS] = {0};
  memcpy(in, operands, meaning_info[op.meaning].operand_count * sizeof *in);
  Symbol guard = divisor_guard(m, op.meaning, in);
  if (guard.type.width) {
    // In an i1, 1 is -1, and the only safe dividend is 0.
    in[0] = pick(m, guard, in[0], integer(m, in[0], op.meaning == MEANING_POWI));
    in[1] = pick(m, guard, in[1], integer(m, in[1], 1));
  } else if (is_shift(op.meaning)) {
    guard = is_below(m, in[1], in[0].type.width);
  }
  Symbol results[LANE_MAX_RESULTS];
  m->apply(m, &op, in, results);
  return (Guarded){results[result], guard, may_give_poison(&op)};
}

Guarded symbolic_to_lane(Algebra *m, Symbol value, LaneType lane) {
  if (lane.format) {
    Symbol converted = cast(m, MEANING_SITOFP, value, lane);
    Symbol exact = compare_integers(m, cast(m, MEANING_FPTOSI, converted, value.type), CMPI_EQ, value);
    return (Guarded){lane.format->has_zero
                         ? poison_if(m, untrue(m, exact), converted)
                         : poison_if(m, any(m, untrue(m, exact), test(m, value, CMPI_EQ, 0)), converted),
                     .may_be_poison = true};
  }
  Symbol cut = resized(m, value, lane.width, true);
  if (lane.width >= 64) return total(cut);
  return guarded(cut, any(m, survives_cut(m, value, lane.width, true), survives_cut(m, value, lane.width, false)));
}

// Numbers and booleans

static Guarded compare_by_relation(const SymbolicCall *call, int relation) {
  static const IntPredicate predicates[][2] = {[LESS] = {CMPI_ULT, CMPI_SLT},
                                               [LESS | EQUAL] = {CMPI_ULE, CMPI_SLE},
                                               [EQUAL] = {CMPI_EQ, CMPI_EQ},
                                               [GREATER] = {CMPI_UGT, CMPI_SGT},
                                               [GREATER | EQUAL] = {CMPI_UGE, CMPI_SGE}};
  IntPredicate predicate = predicates[relation & ORDERED][(relation & AS_SIGNED) != 0];
  return total(compare_integers(call->algebra, call->arguments[0], predicate, call->arguments[1]));
}

Guarded symbolic_compare_numbers(const SymbolicCall *call) {
  return compare_by_relation(call, call->variant | AS_SIGNED);
}

Guarded symbolic_number_binary(const SymbolicCall *call) {
  Algebra *m = call->algebra;
  Meaning meaning = (Meaning)call->variant;
  Symbol a = call->arguments[0], b = call->arguments[1];
  Guarded result = symbolic_op(m, (LaneOp){meaning, 0, {a.type, b.type}, {a.type}}, call->arguments, 0);
  if (meaning == MEANING_ADD || meaning == MEANING_SUB || meaning == MEANING_MUL)
    result.guard = untrue(m, wraps(m, meaning, true, a, b));
  if (meaning == MEANING_SHL) {
    Symbol keeps_bits = compare_integers(m, of2(m, MEANING_SHRS, result.value, b), CMPI_EQ, a);
    result.guard = pick(m, result.guard, keeps_bits, result.guard);
  }
  return result;
}

Guarded symbolic_number_unary(const SymbolicCall *call) {
  Algebra *m = call->algebra;
  Symbol value = of(m, (Meaning)call->variant, call->arguments[0]);
  return call->variant == MEANING_NOT ? total(value) : guarded(value, test(m, call->arguments[0], CMPI_NE, INT64_MIN));
}

Guarded symbolic_boolean_not(const SymbolicCall *call) { return total(untrue(call->algebra, call->arguments[0])); }

// Lanes

Guarded symbolic_lane_operator(const SymbolicCall *call) {
  LaneType lane = call->result;
  LaneOp op = {operator_meaning(call->variant, lane), 0, {lane, lane}, {lane}};
  return symbolic_op(call->algebra, op, call->arguments, 0);
}

Guarded symbolic_overflows(const SymbolicCall *call) {
  return total(wraps(call->algebra, (Meaning)(call->variant & 0xFF), call->variant >> 8 == FLAG_NSW, call->arguments[0],
                     call->arguments[1]));
}

Guarded symbolic_lanes_equal(const SymbolicCall *call) {
  Algebra *m = call->algebra;
  return total(compare_integers(m, bits_of(m, call->arguments[0]), CMPI_EQ, bits_of(m, call->arguments[1])));
}

Guarded symbolic_compare_integers(const SymbolicCall *call) { return compare_by_relation(call, call->variant); }

Guarded symbolic_compare_floats(const SymbolicCall *call) {
  static const FloatPredicate predicates[] = {
      [LESS] = CMPF_OLT, [LESS | EQUAL] = CMPF_OLE, [GREATER] = CMPF_OGT, [GREATER | EQUAL] = CMPF_OGE};
  return total(compare(call->algebra, call->arguments[0], predicates[call->variant], call->arguments[1]));
}

Guarded symbolic_lane_to_number(const SymbolicCall *call) {
  Algebra *m = call->algebra;
  Symbol x = call->arguments[0];
  bool is_signed = call->variant;
  uint32_t room = is_signed ? 64 : 63;
  Symbol value = resized(m, x, 64, is_signed);
  return x.type.width <= room ? total(value) : guarded(value, survives_cut(m, x, room, is_signed));
}

Guarded symbolic_resize(const SymbolicCall *call) {
  return total(resized(call->algebra, call->arguments[0], call->result.width, call->variant));
}

Guarded symbolic_is_power_of_two(const SymbolicCall *call) {
  Algebra *m = call->algebra;
  Symbol x = call->arguments[0];
  Symbol higher_bits = of2(m, MEANING_AND, x, of2(m, MEANING_SUB, x, integer(m, x, 1)));
  return total(both(m, test(m, x, CMPI_NE, 0), test(m, higher_bits, CMPI_EQ, 0)));
}

Guarded symbolic_is_negative(const SymbolicCall *call) {
  Algebra *m = call->algebra;
  Symbol x = call->arguments[0];
  const FloatFormat *format = x.type.format;
  if (format && !format->has_sign) return total(algebra_integer(m, call->result, 0));
  Symbol sign = test(m, bits_of(m, x), CMPI_SLT, 0);
  // The NaN that stands where -0 would has no sign.
  return total(format && !format->has_negative_zero ? both(m, sign, untrue(m, is_nan(m, x))) : sign);
}

Guarded symbolic_is_denormal(const SymbolicCall *call) {
  Algebra *m = call->algebra;
  Symbol x = call->arguments[0];
  return total(compare(m, x, CMPF_ONE, of(m, MEANING_FLUSH_DENORMALS, x)));
}

Guarded symbolic_exponent(const SymbolicCall *call) {
  Algebra *m = call->algebra;
  Symbol x = call->arguments[0], bits = bits_of(m, x);
  const FloatFormat *format = x.type.format;
  Symbol shifted = of2(m, MEANING_SHRU, bits, integer(m, bits, format->fraction_bits));
  Symbol field = resized(m, resized(m, shifted, format->exponent_bits, false), 64, false);
  Symbol normal = of2(m, MEANING_SUB, field, integer(m, field, format->bias));
  if (!format->has_zero) return guarded(normal, is_finite(m, x));
  Symbol zeros = resized(m, of(m, MEANING_CTLZ, resized(m, bits, format->fraction_bits, false)), 64, false);
  Symbol top = integer(m, field, format->min_exponent + format->fraction_bits - format->precision);
  return guarded(pick(m, test(m, field, CMPI_EQ, 0), of2(m, MEANING_SUB, top, zeros), normal),
                 both(m, is_finite(m, x), untrue(m, is_zero(m, x))));
}

Guarded symbolic_low_bits(const SymbolicCall *call) {
  Algebra *m = call->algebra;
  Symbol count = call->arguments[0], ones = algebra_integer(m, call->result, -1);
  Symbol some = of(m, MEANING_NOT, of2(m, MEANING_SHL, ones, count));
  return guarded(pick(m, test(m, count, CMPI_EQ, call->result.width), ones, some),
                 test(m, count, CMPI_ULE, call->result.width));
}
