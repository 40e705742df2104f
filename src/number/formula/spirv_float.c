// SPIR-V's float ops that no one meaning gives. What the specification leaves undefined is poison, and what it leaves
// to the device is MEANING_EITHER, whose two operands differ only where the result is open.
#include "number/formula/algebra.h"

#include <math.h>

#define DEGREES_IN_A_RADIAN 57.295779513082320877

// Defines a formula on one lane by an expression in its operands.
#define UNARY(name, value)                                                                                             \
  FORMULA(name) {                                                                                                      \
    Symbol x = in[0].lanes[0];                                                                                         \
    out->lanes[0] = (value);                                                                                           \
  }
#define BINARY(name, value)                                                                                            \
  FORMULA(name) {                                                                                                      \
    Symbol x = in[0].lanes[0], y = in[1].lanes[0];                                                                     \
    out->lanes[0] = (value);                                                                                           \
  }
#define TERNARY(name, value)                                                                                           \
  FORMULA(name) {                                                                                                      \
    Symbol x = in[0].lanes[0], y = in[1].lanes[0], z = in[2].lanes[0];                                                 \
    out->lanes[0] = (value);                                                                                           \
  }

static Symbol either(Algebra *m, Symbol usual, Symbol other) { return of2(m, MEANING_EITHER, usual, other); }

static Symbol open_if(Algebra *m, Symbol condition, Symbol usual, Symbol other) {
  return either(m, usual, pick(m, condition, other, usual));
}

static Symbol rounded(Algebra *m, Symbol x) {
  Symbol inward = of(m, MEANING_TRUNC, x);
  return open_if(m, is(m, magnitude(m, minus(m, x, inward)), CMPF_OEQ, 0.5), of(m, MEANING_ROUND, x), inward);
}

static Symbol sign_of(Algebra *m, Symbol x) {
  Symbol sign = pick_number(m, is(m, x, CMPF_OGT, 0), 1, pick_number(m, is(m, x, CMPF_OLT, 0), -1, number(m, x, 0)));
  sign = open_if(m, is_nan(m, x), sign, number(m, x, 1));
  return either(m, sign, pick(m, is_nan(m, x), negated(m, sign), signed_as(m, sign, x)));
}

static Symbol outside_power_domain(Algebra *m, Symbol x, Symbol y) {
  return any(m, is(m, x, CMPF_OLT, 0), both(m, is_zero(m, x), is(m, y, CMPF_OLE, 0)));
}

UNARY(gl_round, rounded(m, x))
UNARY(gl_fract, minus(m, x, of(m, MEANING_FLOOR, x)))
UNARY(gl_fabs, open_if(m, is_zero(m, x), magnitude(m, x), x))
UNARY(gl_fsign, sign_of(m, x))
UNARY(gl_sqrt, poison_if(m, is(m, x, CMPF_OLT, 0), of(m, MEANING_SQRT, x)))
UNARY(gl_inverse_sqrt, poison_if(m, is(m, x, CMPF_OLE, 0), of(m, MEANING_RSQRT, x)))
UNARY(gl_log, poison_if(m, is(m, x, CMPF_OLE, 0), of(m, MEANING_LOG, x)))
UNARY(gl_asin, poison_if(m, is(m, magnitude(m, x), CMPF_OGT, 1), of(m, MEANING_ASIN, x)))
UNARY(gl_acos, poison_if(m, is(m, magnitude(m, x), CMPF_OGT, 1), of(m, MEANING_ACOS, x)))
UNARY(gl_atanh, pick_number(m, is(m, magnitude(m, x), CMPF_OGE, 1), NAN, of(m, MEANING_ATANH, x)))
UNARY(gl_degrees, scaled(m, x, DEGREES_IN_A_RADIAN))
UNARY(gl_radians, scaled(m, x, 1 / DEGREES_IN_A_RADIAN))
BINARY(gl_atan2, poison_if(m, both(m, is_zero(m, x), is_zero(m, y)), of2(m, MEANING_ATAN2, x, y)))
BINARY(gl_pow, poison_if(m, outside_power_domain(m, x, y), of2(m, MEANING_POWF, x, y)))
BINARY(cl_fdim, pick_number(m, compare(m, x, CMPF_OLE, y), 0, minus(m, x, y)))

// Extrema. `loses` is the comparison under which x gives way to y.

typedef Symbol Extremum(Algebra *m, Symbol x, FloatPredicate loses, Symbol y);

static Symbol number_extremum(Algebra *m, Symbol x, FloatPredicate loses, Symbol y) {
  return pick(m, any(m, compare(m, x, loses, y), is_nan(m, x)), y, x);
}

static Symbol open_extremum(Algebra *m, Symbol x, FloatPredicate loses, Symbol y) {
  return either(m, number_extremum(m, x, loses, y), pick(m, any(m, compare(m, x, loses, y), is_nan(m, y)), y, x));
}

static Symbol clamped(Algebra *m, Extremum *extremum, Symbol x, Symbol low, Symbol high) {
  return poison_if(m, compare(m, low, CMPF_OGT, high), extremum(m, extremum(m, x, CMPF_OLT, low), CMPF_OGT, high));
}

// A NaN stays.
static Symbol limited(Algebra *m, Symbol x, double low, double high) {
  return algebra_apply(m, MEANING_CLAMPF, 0, x.type, (Symbol[]){x, number(m, x, low), number(m, x, high)});
}

BINARY(gl_fmax, open_extremum(m, x, CMPF_OLT, y))
BINARY(gl_fmin, open_extremum(m, x, CMPF_OGT, y))
BINARY(gl_nmax, number_extremum(m, x, CMPF_OLT, y))
BINARY(gl_nmin, number_extremum(m, x, CMPF_OGT, y))
TERNARY(gl_fclamp, clamped(m, open_extremum, x, y, z))
TERNARY(gl_nclamp, clamped(m, number_extremum, x, y, z))

// Interpolation

static Symbol smooth_step(Algebra *m, Symbol low, Symbol high, Symbol x) {
  Symbol t = over(m, minus(m, x, low), minus(m, high, low));
  t = clamped(m, open_extremum, t, number(m, t, 0), number(m, t, 1));
  return poison_if(m, compare(m, low, CMPF_OGE, high), times(m, squared(m, t), offset(m, scaled(m, t, -2), 3)));
}

static Symbol opencl_mix(Algebra *m, Symbol x, Symbol y, Symbol share) {
  Symbol span = minus(m, y, x);
  Symbol mix = either(m, plus(m, x, times(m, span, share)), fused(m, span, share, x));
  return poison_if(m, any(m, is(m, share, CMPF_OLT, 0), is(m, share, CMPF_OGT, 1)), mix);
}

BINARY(gl_step, pick_number(m, compare(m, y, CMPF_OLT, x), 0, number(m, x, 1)))
TERNARY(gl_smooth_step, smooth_step(m, x, y, z))
TERNARY(gl_fma, either(m, fused(m, x, y, z), plus(m, times(m, x, y), z)))
TERNARY(gl_fmix, plus(m, times(m, x, minus(m, number(m, z, 1), z)), times(m, y, z)))
TERNARY(cl_mix, opencl_mix(m, x, y, z))

// Exponents

FORMULA(gl_ldexp) {
  Symbol x = in[0].lanes[0], n = cast(m, MEANING_CASTS, in[1].lanes[0], lane_integer(64));
  Symbol value = of2(m, MEANING_LDEXP, x, n);
  Symbol tiny = compare_integers(m, n, CMPI_SLT, algebra_integer(m, n.type, x.type.format->min_exponent));
  Symbol huge = compare_integers(m, n, CMPI_SGT, algebra_integer(m, n.type, x.type.format->max_exponent + 1));
  Symbol finite = is_finite(m, x), overflows = both(m, finite, is_infinite(m, value));
  value = open_if(m, both(m, finite, tiny), value, signed_as(m, number(m, x, 0), x));
  out->lanes[0] = poison_if(m, any(m, huge, overflows), value);
}

FORMULA(gl_frexp) {
  for (uint32_t i = 0; i < in->count; i++) {
    Symbol x = in->lanes[i], *exponent = &out->lanes[in->count + i], parts[] = {x, *exponent};
    m->apply(m, &(LaneOp){.meaning = MEANING_FREXP, .operands = {x.type}, .results = {x.type, exponent->type}}, &x,
             parts);
    out->lanes[i] = parts[0];
    *exponent = poison_if(m, untrue(m, is_finite(m, x)), parts[1]);
  }
}

// Geometry

// x's lanes are `stride` apart.
static Symbol dot(Algebra *m, const Symbol *x, size_t stride, const Symbol *y, uint32_t count) {
  Symbol total = times(m, x[0], y[0]);
  for (uint32_t i = 1; i < count; i++) total = plus(m, total, times(m, x[i * stride], y[i]));
  return total;
}

static Symbol length(Algebra *m, Symbols x) { return of(m, MEANING_SQRT, dot(m, x.lanes, 1, x.lanes, x.count)); }

// Matrices are stored by columns, and a vector is one row on the left or one column on the right. The sizes follow
// from the counts of lanes: (rows * inner) * (inner * columns) = (rows * columns) * inner^2.
FORMULA(matrix_product) {
  uint32_t inner = 1;
  while (inner * inner * out->count < in[0].count * in[1].count) inner++;
  size_t rows = in[0].count / inner, columns = in[1].count / inner;
  for (size_t column = 0; column < columns; column++)
    for (size_t row = 0; row < rows; row++)
      out->lanes[column * rows + row] = dot(m, &in[0].lanes[row], rows, &in[1].lanes[column * inner], inner);
}

FORMULA(matrix_scaling) {
  for (uint32_t i = 0; i < out->count; i++) out->lanes[i] = times(m, in[0].lanes[i], in[1].lanes[0]);
}

FORMULA(gl_length) { out->lanes[0] = length(m, in[0]); }

FORMULA(gl_distance) {
  Symbol total = squared(m, minus(m, in[0].lanes[0], in[1].lanes[0]));
  for (uint32_t i = 1; i < in->count; i++) total = plus(m, total, squared(m, minus(m, in[0].lanes[i], in[1].lanes[i])));
  out->lanes[0] = of(m, MEANING_SQRT, total);
}

FORMULA(gl_normalize) {
  Symbol size = length(m, in[0]);
  for (uint32_t i = 0; i < out->count; i++) out->lanes[i] = over(m, in->lanes[i], size);
}

FORMULA(gl_reflect) {
  const Symbol *ray = in[0].lanes, *normal = in[1].lanes;
  Symbol depth = scaled(m, dot(m, normal, 1, ray, out->count), 2);
  for (uint32_t i = 0; i < out->count; i++) out->lanes[i] = minus(m, ray[i], times(m, depth, normal[i]));
}

FORMULA(gl_cross) {
  const Symbol *x = in[0].lanes, *y = in[1].lanes;
  for (uint32_t i = 0; i < out->count; i++) {
    uint32_t j = (i + 1) % 3, k = (i + 2) % 3;
    out->lanes[i] = out->count == 3 ? minus(m, times(m, x[j], y[k]), times(m, y[j], x[k])) : poison(m, x->type);
  }
}

// Packing

enum { HALVES_IN_A_WORD = 2, BYTES_IN_A_WORD = 4, SNORM_SCALE = 127 };

FORMULA(gl_pack_half) {
  Symbol halves[HALVES_IN_A_WORD];
  for (uint32_t i = 0; i < HALVES_IN_A_WORD; i++)
    halves[i] = cast(m, MEANING_CONVERTF, in->lanes[i], lane_float(&float_formats[FLOAT_F16]));
  algebra_repack(m, (Symbols){halves, HALVES_IN_A_WORD}, *out);
}

FORMULA(gl_unpack_half) {
  Symbol half = {.type = lane_float(&float_formats[FLOAT_F16])}, halves[HALVES_IN_A_WORD] = {half, half};
  algebra_repack(m, *in, (Symbols){halves, HALVES_IN_A_WORD});
  for (uint32_t i = 0; i < HALVES_IN_A_WORD; i++)
    out->lanes[i] = cast(m, MEANING_CONVERTF, halves[i], out->lanes[i].type);
}

FORMULA(gl_pack_snorm) {
  Symbol bytes[BYTES_IN_A_WORD];
  for (uint32_t i = 0; i < BYTES_IN_A_WORD; i++) {
    Symbol level = rounded(m, scaled(m, limited(m, in->lanes[i], -1, 1), SNORM_SCALE));
    bytes[i] = cast(m, MEANING_FPTOSI, level, lane_integer(8));
  }
  algebra_repack(m, (Symbols){bytes, BYTES_IN_A_WORD}, *out);
}

FORMULA(gl_unpack_snorm) {
  Symbol byte = {.type = lane_integer(8)}, bytes[BYTES_IN_A_WORD] = {byte, byte, byte, byte};
  algebra_repack(m, *in, (Symbols){bytes, BYTES_IN_A_WORD});
  for (uint32_t i = 0; i < BYTES_IN_A_WORD; i++) {
    Symbol level = cast(m, MEANING_SITOFP, bytes[i], out->lanes[i].type);
    out->lanes[i] = limited(m, over(m, level, number(m, level, SNORM_SCALE)), -1, 1);
  }
}
