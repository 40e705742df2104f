// The formulas that rows name, by the file that defines them. docs/semantics.md says what each computes.
#pragma once
#include "number/formula/formula.h"

// formula.c
Formula formula_bitcast, formula_concatenate;

// complex.c
Formula formula_complex_create, formula_complex_re, formula_complex_im, formula_complex_eq, formula_complex_neq,
    formula_complex_abs, formula_complex_angle, formula_complex_add, formula_complex_sub, formula_complex_mul,
    formula_complex_div, formula_complex_pow, formula_complex_powi, formula_complex_atan2, formula_complex_conj,
    formula_complex_neg, formula_complex_sign, formula_complex_exp, formula_complex_expm1, formula_complex_log,
    formula_complex_log1p, formula_complex_sqrt, formula_complex_rsqrt, formula_complex_sin, formula_complex_cos,
    formula_complex_tan, formula_complex_tanh;

// spirv_float.c: on one lane
Formula formula_gl_round, formula_gl_fract, formula_gl_fabs, formula_gl_fsign, formula_gl_sqrt, formula_gl_inverse_sqrt,
    formula_gl_asin, formula_gl_acos, formula_gl_atanh, formula_gl_log, formula_gl_degrees, formula_gl_radians,
    formula_gl_atan2, formula_gl_pow, formula_gl_fmax, formula_gl_fmin, formula_gl_nmax, formula_gl_nmin,
    formula_gl_fclamp, formula_gl_nclamp, formula_gl_step, formula_gl_smooth_step, formula_gl_fma, formula_gl_fmix,
    formula_gl_ldexp, formula_cl_fdim, formula_cl_mix;
// and on whole vectors
Formula formula_matrix_product, formula_matrix_scaling, formula_gl_length, formula_gl_distance, formula_gl_normalize,
    formula_gl_reflect, formula_gl_cross, formula_gl_frexp, formula_gl_pack_half, formula_gl_unpack_half,
    formula_gl_pack_snorm, formula_gl_unpack_snorm;

// spirv_integer.c: on one lane
Formula formula_gl_ssign, formula_gl_find_lsb, formula_gl_find_smsb, formula_gl_find_umsb, formula_gl_sclamp,
    formula_gl_uclamp;
// and on whole vectors
Formula formula_add_carry, formula_sub_borrow, formula_smul_extended, formula_umul_extended, formula_sdot, formula_udot,
    formula_sudot, formula_sdot_saturating, formula_udot_saturating, formula_sudot_saturating;
