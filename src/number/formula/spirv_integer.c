// SPIR-V's integer ops that no one meaning gives. No integer of SPIR-V is wider than a word.
#include "number/formula/algebra.h"

static Symbol integer(Algebra *m, Symbol like, int64_t value) { return algebra_integer(m, like.type, value); }

static Symbol signed_clamp(Algebra *m, Symbol x, Symbol low, Symbol high) {
  return of2(m, MEANING_MINS, of2(m, MEANING_MAXS, x, low), high);
}

// -1 for 0.
static Symbol highest_one(Algebra *m, Symbol x) {
  return of2(m, MEANING_SUB, integer(m, x, x.type.width - 1), of(m, MEANING_CTLZ, x));
}

FORMULA(gl_ssign) {
  Symbol x = in->lanes[0];
  out->lanes[0] = signed_clamp(m, x, integer(m, x, -1), integer(m, x, 1));
}

FORMULA(gl_find_lsb) {
  Symbol x = in->lanes[0];
  out->lanes[0] = pick(m, compare_integers(m, x, CMPI_EQ, integer(m, x, 0)), integer(m, x, -1), of(m, MEANING_CTTZ, x));
}

FORMULA(gl_find_umsb) { out->lanes[0] = highest_one(m, in->lanes[0]); }

// Of a negative number, the highest 0.
FORMULA(gl_find_smsb) {
  Symbol x = in->lanes[0];
  out->lanes[0] = highest_one(m, of2(m, MEANING_MAXS, x, of(m, MEANING_NOT, x)));
}

FORMULA(gl_sclamp) {
  Symbol x = in[0].lanes[0], low = in[1].lanes[0], high = in[2].lanes[0];
  out->lanes[0] = poison_if(m, compare_integers(m, low, CMPI_SGT, high), signed_clamp(m, x, low, high));
}

FORMULA(gl_uclamp) {
  Symbol x = in[0].lanes[0], low = in[1].lanes[0], high = in[2].lanes[0];
  Symbol clamped = of2(m, MEANING_MINU, of2(m, MEANING_MAXU, x, low), high);
  out->lanes[0] = poison_if(m, compare_integers(m, low, CMPI_UGT, high), clamped);
}

// A struct of each lane's first result, and then of each lane's second.
static void pairs(Algebra *m, Meaning meaning, const Symbols *in, const Symbols *out) {
  LaneType type = in->lanes[0].type;
  LaneOp op = {.meaning = meaning, .operands = {type, type}, .results = {type, type}};
  for (uint32_t i = 0; i < in->count; i++) {
    Symbol results[] = {{.type = type}, {.type = type}};
    m->apply(m, &op, (Symbol[]){in[0].lanes[i], in[1].lanes[i]}, results);
    out->lanes[i] = results[0];
    out->lanes[in->count + i] = results[1];
  }
}

FORMULA(add_carry) { pairs(m, MEANING_ADD_CARRY, in, out); }
FORMULA(sub_borrow) { pairs(m, MEANING_SUB_BORROW, in, out); }
FORMULA(smul_extended) { pairs(m, MEANING_MULS_EXTENDED, in, out); }
FORMULA(umul_extended) { pairs(m, MEANING_MULU_EXTENDED, in, out); }

// Dot products

enum { PACKED_COMPONENTS = 4 };

// A scalar operand is a packed vector of bytes.
static Symbols components(Algebra *m, Symbols operand, Symbol bytes[PACKED_COMPONENTS]) {
  if (operand.count > 1) return operand;
  for (uint32_t i = 0; i < PACKED_COMPONENTS; i++) bytes[i].type = lane_integer(8);
  Symbols unpacked = {bytes, PACKED_COMPONENTS};
  algebra_repack(m, operand, unpacked);
  return unpacked;
}

// `left` and `right` extend the two operands. The type is at least as wide as a whole operand, so nothing overflows
// but a sum of two products, which `overflow` may make poison.
static Symbol dot(Algebra *m, const Symbols *in, Meaning left, Meaning right, LaneType type, OpFlags overflow) {
  Symbol bytes[2][PACKED_COMPONENTS];
  Symbols x = components(m, in[0], bytes[0]), y = components(m, in[1], bytes[1]);
  Symbol total = algebra_integer(m, type, 0);
  for (uint32_t i = 0; i < x.count; i++) {
    Symbol term = of2(m, MEANING_MUL, cast(m, left, x.lanes[i], type), cast(m, right, y.lanes[i], type));
    total = algebra_apply(m, MEANING_ADD, overflow, type, (Symbol[]){total, term});
  }
  return total;
}

// y is first brought into the range in which the sum fits.
static Symbol signed_saturating_sum(Algebra *m, Symbol x, Symbol y) {
  int64_t most = (int64_t)word_mask(x.type.width - 1);
  Symbol zero = integer(m, x, 0);
  Symbol low = of2(m, MEANING_SUB, integer(m, x, -most - 1), of2(m, MEANING_MINS, x, zero));
  Symbol high = of2(m, MEANING_SUB, integer(m, x, most), of2(m, MEANING_MAXS, x, zero));
  return of2(m, MEANING_ADD, x, signed_clamp(m, y, low, high));
}

FORMULA(sdot) { out->lanes[0] = dot(m, in, MEANING_CASTS, MEANING_CASTS, out->lanes->type, 0); }
FORMULA(udot) { out->lanes[0] = dot(m, in, MEANING_CASTU, MEANING_CASTU, out->lanes->type, 0); }
FORMULA(sudot) { out->lanes[0] = dot(m, in, MEANING_CASTS, MEANING_CASTU, out->lanes->type, 0); }

FORMULA(sdot_saturating) {
  Symbol total = dot(m, in, MEANING_CASTS, MEANING_CASTS, out->lanes->type, FLAG_NSW);
  out->lanes[0] = signed_saturating_sum(m, total, in[2].lanes[0]);
}

FORMULA(sudot_saturating) {
  Symbol total = dot(m, in, MEANING_CASTS, MEANING_CASTU, out->lanes->type, FLAG_NSW);
  out->lanes[0] = signed_saturating_sum(m, total, in[2].lanes[0]);
}

FORMULA(udot_saturating) {
  Symbol total = dot(m, in, MEANING_CASTU, MEANING_CASTU, out->lanes->type, FLAG_NUW);
  out->lanes[0] = of2(m, MEANING_ADD, total, of2(m, MEANING_MINU, in[2].lanes[0], of(m, MEANING_NOT, total)));
}
