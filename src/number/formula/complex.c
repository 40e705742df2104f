// Complex arithmetic. Each function rounds at the same steps as MLIR's default lowering and has the same special
// cases, so the order of operations here is part of the meaning.
#include "number/formula/algebra.h"

#include <math.h>

typedef struct {
  Symbol re, im;
} Complex;

static Complex constant(Algebra *m, Complex like, double re, double im) {
  return (Complex){number(m, like.re, re), number(m, like.re, im)};
}

static Complex choose(Algebra *m, Symbol condition, Complex then, Complex otherwise) {
  return (Complex){pick(m, condition, then.re, otherwise.re), pick(m, condition, then.im, otherwise.im)};
}

static Complex stretched(Algebra *m, Complex z, Symbol factor) {
  return (Complex){times(m, factor, z.re), times(m, factor, z.im)};
}

static Complex shrunk(Algebra *m, Complex z, Symbol divisor) {
  return (Complex){over(m, z.re, divisor), over(m, z.im, divisor)};
}

static Symbol is_origin(Algebra *m, Complex z) { return both(m, is_zero(m, z.re), is_zero(m, z.im)); }
static Symbol has_infinity(Algebra *m, Complex z) { return any(m, is_infinite(m, z.re), is_infinite(m, z.im)); }
static Symbol all_finite(Algebra *m, Complex z) { return both(m, is_finite(m, z.re), is_finite(m, z.im)); }
static Symbol all_nan(Algebra *m, Complex z) { return both(m, is_nan(m, z.re), is_nan(m, z.im)); }
static Symbol is_plus_infinity(Algebra *m, Symbol x) { return both(m, is_infinite(m, x), is(m, x, CMPF_OGT, 0)); }

// Field operations

static Complex sum(Algebra *m, Complex a, Complex b) { return (Complex){plus(m, a.re, b.re), plus(m, a.im, b.im)}; }

static Complex difference(Algebra *m, Complex a, Complex b) {
  return (Complex){minus(m, a.re, b.re), minus(m, a.im, b.im)};
}

static Complex opposite(Algebra *m, Complex z) { return (Complex){negated(m, z.re), negated(m, z.im)}; }
static Complex conjugate(Algebra *m, Complex z) { return (Complex){z.re, negated(m, z.im)}; }

static Complex product(Algebra *m, Complex a, Complex b) {
  return (Complex){minus(m, times(m, a.re, b.re), times(m, a.im, b.im)),
                   plus(m, times(m, a.im, b.re), times(m, a.re, b.im))};
}

// Smith's method: the divisor is scaled so that its larger part is 1.
static Complex plain_quotient(Algebra *m, Complex a, Complex b) {
  Symbol steep = compare(m, magnitude(m, b.re), CMPF_OLT, magnitude(m, b.im));
  Symbol small = pick(m, steep, b.re, b.im), large = pick(m, steep, b.im, b.re);
  Symbol ratio = over(m, small, large);
  Complex part = stretched(m, a, ratio);
  Complex numerator = choose(m, steep, (Complex){plus(m, part.re, a.im), minus(m, part.im, a.re)},
                             (Complex){plus(m, a.re, part.im), minus(m, a.im, part.re)});
  return shrunk(m, numerator, plus(m, large, times(m, ratio, small)));
}

// 1 for an infinity and 0 for anything else, with its sign.
static Symbol infinite_unit(Algebra *m, Symbol x) {
  return signed_as(m, pick_number(m, is_infinite(m, x), 1, number(m, x, 0)), x);
}

static Complex direction(Algebra *m, Complex z) { return (Complex){infinite_unit(m, z.re), infinite_unit(m, z.im)}; }

static Complex quotient(Algebra *m, Complex a, Complex b) {
  Complex plain = plain_quotient(m, a, b);
  Symbol infinity = number(m, a.re, INFINITY);
  Complex vanishing = stretched(m, product(m, a, conjugate(m, direction(m, b))), number(m, a.re, 0));
  Complex unbounded = stretched(m, product(m, direction(m, a), conjugate(m, b)), infinity);
  Complex by_zero = stretched(m, a, signed_as(m, infinity, b.re));
  Complex rescued = choose(m, both(m, all_finite(m, a), has_infinity(m, b)), vanishing, plain);
  rescued = choose(m, both(m, has_infinity(m, a), all_finite(m, b)), unbounded, rescued);
  rescued = choose(m, both(m, untrue(m, all_nan(m, a)), is_origin(m, b)), by_zero, rescued);
  return choose(m, all_nan(m, plain), rescued, plain);
}

// Polar form

// |z| = large * sqrt(1 + slope2), which overflows only if |z| does. With two zeros or two infinities slope2 is NaN,
// and `small` stands in for the result.
typedef struct {
  Symbol small, large, slope2;
} Sides;

static Sides sides_of(Algebra *m, Complex z) {
  Symbol x = magnitude(m, z.re), y = magnitude(m, z.im);
  Symbol small = of2(m, MEANING_MINIMUMF, x, y), large = of2(m, MEANING_MAXIMUMF, x, y);
  return (Sides){small, large, squared(m, over(m, small, large))};
}

static Symbol unless_nan(Algebra *m, Symbol value, Symbol stand_in) {
  return pick(m, is_nan(m, value), stand_in, value);
}

static Symbol modulus(Algebra *m, Complex z) {
  Sides sides = sides_of(m, z);
  return unless_nan(m, times(m, sides.large, of(m, MEANING_SQRT, offset(m, sides.slope2, 1))), sides.small);
}

static Symbol angle(Algebra *m, Complex z) { return of2(m, MEANING_ATAN2, z.im, z.re); }
static Complex turn(Algebra *m, Symbol by) { return (Complex){of(m, MEANING_COS, by), of(m, MEANING_SIN, by)}; }
static Complex unit(Algebra *m, Complex z) { return choose(m, is_origin(m, z), z, shrunk(m, z, modulus(m, z))); }

static Complex root(Algebra *m, Complex z) {
  Sides sides = sides_of(m, z);
  Symbol stretch = of2(m, MEANING_POWF, offset(m, sides.slope2, 1), number(m, z.re, 0.25));
  Symbol radius = unless_nan(m, times(m, of(m, MEANING_SQRT, sides.large), stretch), sides.small);
  Complex half = turn(m, scaled(m, angle(m, z), 0.5)), w = stretched(m, half, radius);
  Symbol far_left = is_plus_infinity(m, negated(m, z.re)), far_off_axis = is_infinite(m, z.im);
  w.re = pick_number(m, both(m, far_left, is_finite(m, z.im)), 0, w.re);
  w.re = pick_number(m, any(m, far_off_axis, is_plus_infinity(m, z.re)), INFINITY, w.re);
  w.im = pick_number(m, is_nan(m, radius), NAN, pick_number(m, is_zero(m, half.im), 0, w.im));
  w.im = pick(m, any(m, far_off_axis, far_left), signed_as(m, number(m, z.re, INFINITY), z.im), w.im);
  return choose(m, is_zero(m, radius), constant(m, z, 0, 0), w);
}

static Complex inverse_root(Algebra *m, Complex z) {
  Sides sides = sides_of(m, z);
  Symbol stretch = of(m, MEANING_SQRT, of(m, MEANING_RSQRT, offset(m, sides.slope2, 1)));
  Symbol radius = times(m, of(m, MEANING_RSQRT, sides.large), stretch), zero = number(m, z.re, 0);
  radius = unless_nan(m, radius, of(m, MEANING_RSQRT, sides.small));
  Complex w = stretched(m, turn(m, scaled(m, angle(m, z), -0.5)), radius);
  Symbol far = any(m, is_infinite(m, z.re), both(m, is_nan(m, z.re), is_infinite(m, z.im)));
  w = choose(m, far, conjugate(m, (Complex){signed_as(m, zero, z.re), signed_as(m, zero, z.im)}), w);
  return choose(m, is_origin(m, z), constant(m, z, INFINITY, NAN), w);
}

// Exponentials and logarithms

// Where e^x overflows the result may not, so it is then applied in two halves.
static Complex exponential(Algebra *m, Complex z) {
  Symbol whole = of(m, MEANING_EXP, z.re), half = of(m, MEANING_EXP, scaled(m, z.re, 0.5));
  Complex phase = turn(m, z.im);
  Complex w =
      choose(m, is_infinite(m, whole), stretched(m, stretched(m, phase, half), half), stretched(m, phase, whole));
  return (Complex){w.re, pick_number(m, is_zero(m, z.im), 0, w.im)};
}

// cos(y) - 1. Below pi/4 the subtraction would cancel, and it is y^4 P(y^2) - y^2 / 2 with Cephes' coefficients.
static Symbol cosine_less_one(Algebra *m, Symbol y) {
  static const double coefficients[] = {4.7377507964246208e-14, -1.147028484342536e-11, 2.087675428708152e-9,
                                        -2.755731921499979e-7,  2.4801587301570551e-5,  -0.0013888888888888872,
                                        0.041666666666666664};
  Symbol y2 = squared(m, y), p = number(m, y, coefficients[0]);
  for (size_t i = 1; i < sizeof coefficients / sizeof *coefficients; i++)
    p = fused(m, p, y2, number(m, y, coefficients[i]));
  Symbol near_zero = plus(m, times(m, squared(m, y2), p), scaled(m, y2, -0.5));
  return pick(m, is(m, y2, CMPF_OGE, 0.61685), offset(m, of(m, MEANING_COS, y), -1), near_zero);
}

static Complex exponential_less_one(Algebra *m, Complex z) {
  Symbol growth = of(m, MEANING_EXPM1, z.re), dip = cosine_less_one(m, z.im);
  Symbol im = times(m, offset(m, growth, 1), of(m, MEANING_SIN, z.im));
  return (Complex){plus(m, times(m, growth, offset(m, dip, 1)), dip), pick_number(m, is_zero(m, z.im), 0, im)};
}

static Complex logarithm(Algebra *m, Complex z) { return (Complex){of(m, MEANING_LOG, modulus(m, z)), angle(m, z)}; }

static Complex logarithm_of_one_more(Algebra *m, Complex z) {
  Complex w = {offset(m, z.re, 1), z.im};
  Sides sides = sides_of(m, w);
  Symbol large_less_one = pick(m, compare(m, w.re, CMPF_OGT, magnitude(m, w.im)), z.re, offset(m, sides.large, -1));
  Symbol re = plus(m, scaled(m, of(m, MEANING_LOG1P, sides.slope2), 0.5), of(m, MEANING_LOG1P, large_less_one));
  return (Complex){unless_nan(m, re, sides.small), angle(m, w)};
}

static Complex power(Algebra *m, Complex z, Complex p) {
  Symbol r = modulus(m, z), theta = angle(m, z);
  Symbol radius = times(m, of2(m, MEANING_POWF, r, p.re), of(m, MEANING_EXP, times(m, negated(m, p.im), theta)));
  Complex w = stretched(m, turn(m, plus(m, times(m, p.re, theta), times(m, p.im, of(m, MEANING_LOG, r)))), radius);
  Symbol real_base = is_zero(m, z.im), real_power = is_zero(m, p.im);
  Symbol positive = both(m, real_power, is(m, p.re, CMPF_OGT, 0));
  Symbol negative = both(m, real_power, is(m, p.re, CMPF_OLT, 0));
  Symbol infinite_base = both(m, real_base, is_plus_infinity(m, z.re));
  Symbol gives_zero = any(m, both(m, is_zero(m, r), positive), both(m, infinite_base, negative));
  Symbol gives_one = any(m, is_origin(m, p), both(m, real_base, is(m, z.re, CMPF_OEQ, 1)));
  w = choose(m, both(m, infinite_base, positive), constant(m, z, INFINITY, 0), w);
  return choose(m, gives_one, constant(m, z, 1, 0), choose(m, gives_zero, constant(m, z, 0, 0), w));
}

// Trigonometry

// e^y / 2 and e^-y / 2, whose sum and difference are cosh y and sinh y.
typedef struct {
  Symbol rising, falling;
} Halves;

static Halves halves_of(Algebra *m, Symbol y) {
  Symbol e = of(m, MEANING_EXP, y);
  return (Halves){scaled(m, e, 0.5), over(m, number(m, y, 0.5), e)};
}

static Complex sine(Algebra *m, Complex z) {
  Halves e = halves_of(m, z.im);
  Complex phase = turn(m, z.re);
  return (Complex){times(m, plus(m, e.rising, e.falling), phase.im), times(m, minus(m, e.rising, e.falling), phase.re)};
}

static Complex cosine(Algebra *m, Complex z) {
  Halves e = halves_of(m, z.im);
  Complex phase = turn(m, z.re);
  return (Complex){times(m, plus(m, e.falling, e.rising), phase.re), times(m, minus(m, e.falling, e.rising), phase.im)};
}

// (2 sinh 2x + 4i cos y sin y) / (2 cosh 2x - 2 + 4 cos^2 y)
static Complex hyperbolic_tangent(Algebra *m, Complex z) {
  Symbol twice = plus(m, z.re, z.re);
  Symbol up = of(m, MEANING_EXPM1, twice), down = of(m, MEANING_EXPM1, negated(m, twice)), growth = plus(m, up, down);
  Complex phase = turn(m, z.im);
  Complex numerator = {minus(m, up, down), scaled(m, times(m, phase.re, phase.im), 4)};
  Complex w = shrunk(m, numerator, plus(m, growth, scaled(m, squared(m, phase.re), 4)));
  Symbol far = is_infinite(m, z.re), no_phase = is_nan(m, numerator.im);
  w.re = pick(m, is_infinite(m, growth), signed_as(m, number(m, z.re, 1), z.re), w.re);
  return (Complex){pick_number(m, both(m, no_phase, untrue(m, far)), NAN, w.re),
                   pick_number(m, any(m, is_zero(m, z.im), both(m, no_phase, far)), 0, w.im)};
}

// -i tanh(iz)
static Complex tangent(Algebra *m, Complex z) {
  Complex w = hyperbolic_tangent(m, (Complex){negated(m, z.im), z.re});
  return (Complex){w.im, negated(m, w.re)};
}

// -i log((b + ia) / sqrt(b^2 + a^2)), where the factors of i are whole products.
static Complex arctangent(Algebra *m, Complex a, Complex b) {
  Complex point = sum(m, b, product(m, constant(m, a, 0, 1), a));
  Complex distance = root(m, sum(m, product(m, b, b), product(m, a, a)));
  return product(m, constant(m, a, 0, -1), logarithm(m, quotient(m, point, distance)));
}

// The ops. Their flags speak of operands and results alone: a step between may well be NaN when neither is.

static Symbol flagged(Algebra *m, OpFlags flags, Symbol x) {
  flags &= FLAG_NNAN | FLAG_NINF | FLAG_NSZ;
  return flags ? algebra_apply(m, MEANING_COPYSIGN, flags, x.type, (Symbol[]){x, x}) : x;
}

static Complex take(Algebra *m, OpFlags flags, Symbols operand) {
  return (Complex){flagged(m, flags, operand.lanes[0]), flagged(m, flags, operand.lanes[1])};
}

static void give(Algebra *m, OpFlags flags, const Symbols *result, Complex z) {
  result->lanes[0] = flagged(m, flags, z.re);
  result->lanes[1] = flagged(m, flags, z.im);
}

#define TO_REAL(name, f)                                                                                               \
  FORMULA(complex_##name) { out->lanes[0] = flagged(m, flags, f(m, take(m, flags, in[0]))); }
#define UNARY(name, f)                                                                                                 \
  FORMULA(complex_##name) { give(m, flags, out, f(m, take(m, flags, in[0]))); }
#define BINARY(name, f)                                                                                                \
  FORMULA(complex_##name) { give(m, flags, out, f(m, take(m, flags, in[0]), take(m, flags, in[1]))); }

TO_REAL(abs, modulus)
TO_REAL(angle, angle)
UNARY(conj, conjugate)
UNARY(neg, opposite)
UNARY(sign, unit)
UNARY(exp, exponential)
UNARY(expm1, exponential_less_one)
UNARY(log, logarithm)
UNARY(log1p, logarithm_of_one_more)
UNARY(sqrt, root)
UNARY(rsqrt, inverse_root)
UNARY(sin, sine)
UNARY(cos, cosine)
UNARY(tan, tangent)
UNARY(tanh, hyperbolic_tangent)
BINARY(add, sum)
BINARY(sub, difference)
BINARY(mul, product)
BINARY(div, quotient)
BINARY(pow, power)
BINARY(atan2, arctangent)

FORMULA(complex_powi) {
  Complex z = take(m, flags, in[0]);
  Complex exponent = {cast(m, MEANING_SITOFP, in[1].lanes[0], z.re.type), number(m, z.re, 0)};
  give(m, flags, out, power(m, z, exponent));
}

FORMULA(complex_create) { give(m, 0, out, (Complex){in[0].lanes[0], in[1].lanes[0]}); }
FORMULA(complex_re) { out->lanes[0] = in->lanes[0]; }
FORMULA(complex_im) { out->lanes[0] = in->lanes[1]; }

static Symbol are_equal(Algebra *m, const Symbol *a, const Symbol *b) {
  return both(m, compare(m, a[0], CMPF_OEQ, b[0]), compare(m, a[1], CMPF_OEQ, b[1]));
}

FORMULA(complex_eq) { out->lanes[0] = are_equal(m, in[0].lanes, in[1].lanes); }
FORMULA(complex_neq) { out->lanes[0] = untrue(m, are_equal(m, in[0].lanes, in[1].lanes)); }
