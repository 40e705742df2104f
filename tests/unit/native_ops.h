// The types and ops that native_programs.c draws on. Each that is left out, here or in release 22, says why.
#pragma once
#include "native_programs.h"

enum {
  I1 = 1 << 0,
  SHORT_INT = 1 << 1,
  I32 = 1 << 2,
  LONG_INT = 1 << 3,
  INDEX = 1 << 4,
  HALF = 1 << 5,
  FULL_FLOAT = 1 << 6,
  SCALE = 1 << 7,
  COMPLEX = 1 << 8,
  INT = I1 | SHORT_INT | I32 | LONG_INT,
  INT_OR_INDEX = INT | INDEX,
  FLOAT = HALF | FULL_FLOAT,
  NO_VECTORS = 1 << 9, // beside the kinds that a form takes
};

// clang-format off
#define INTEGER_ELEMENT(width, kind) {"i" #width, "vector<4xi" #width ">", kind, {width, NULL}}
#define FLOAT_ELEMENT(name, kind, width, format) {name, "vector<4x" name ">", kind, {width, &float_formats[format]}}
// bf16 is left out: whether its conversions flush denormals depends on the processor.
static const Element elements[] = {
    INTEGER_ELEMENT(1, I1), INTEGER_ELEMENT(5, SHORT_INT), INTEGER_ELEMENT(8, SHORT_INT),
    INTEGER_ELEMENT(16, SHORT_INT), INTEGER_ELEMENT(32, I32), INTEGER_ELEMENT(47, LONG_INT),
    INTEGER_ELEMENT(64, LONG_INT),
    {"index", "vector<4xindex>", INDEX, {64, NULL}},
    FLOAT_ELEMENT("f16", HALF, 16, FLOAT_F16),
    FLOAT_ELEMENT("f32", FULL_FLOAT, 32, FLOAT_F32),
    FLOAT_ELEMENT("f64", FULL_FLOAT, 64, FLOAT_F64),
    FLOAT_ELEMENT("f8E8M0FNU", SCALE, 8, FLOAT_F8E8M0FNU),
    {"complex<f32>", NULL, COMPLEX, {32, &float_formats[FLOAT_F32]}},
    {"complex<f64>", NULL, COMPLEX, {64, &float_formats[FLOAT_F64]}},
};
// clang-format on

// Of B's lanes to A's.
typedef enum { ANY_WIDTH, WIDER, NARROWER, SAME_WIDTH } Relation;

// Ops of one syntax, in two types A and B of one shape. C is i1 in that shape, and S is the type of scales.
typedef struct {
  const char *names; // joined by |
  // $A is the type and $a an operand of it, and likewise for the others. $k is a literal of A.
  // $o, $e and $f may each give flags: of overflow, exactness and fast math. $i and $p are predicates.
  const char *syntax;
  const char *results;
  unsigned a_kinds, b_kinds;
  Relation relation;
  OpFamily family;
  bool shows_nan_bits;
} Form;

#define FORM(ops, text, gives, ...)                                                                                    \
  { .names = ops, .syntax = text, .results = gives, .a_kinds = __VA_ARGS__ }
#define CAST "$a : $A to $B"

static const Form forms[] = {
    FORM("arith.constant", "$k : $A", "A", (INT_OR_INDEX | FLOAT) & ~I1),
    FORM("arith.addi|arith.subi|arith.muli|arith.shli", "$a, $a $o : $A", "A", INT_OR_INDEX),
    FORM("arith.divsi|arith.divui|arith.shrsi|arith.shrui", "$a, $a $e : $A", "A", INT_OR_INDEX),
    FORM("arith.ceildivsi|arith.ceildivui|arith.floordivsi|arith.remsi|arith.remui|arith.andi|arith.ori|arith.xori|"
         "arith.maxsi|arith.maxui|arith.minsi|arith.minui",
         "$a, $a : $A", "A", INT_OR_INDEX),
    FORM("arith.addui_extended", "$a, $a : $A, $C", "AC", INT),
    FORM("arith.mulsi_extended|arith.mului_extended", "$a, $a : $A", "AA", INT_OR_INDEX),
    FORM("arith.cmpi", "$i, $a, $a : $A", "C", INT_OR_INDEX),
    FORM("arith.cmpf", "$p, $a, $a $f : $A", "C", FLOAT),
    FORM("arith.select", "$c, $a, $a : $C, $A", "A", INT_OR_INDEX | FLOAT),
    FORM("arith.negf|math.absf|math.ceil|math.floor|math.round|math.roundeven|math.trunc|math.sqrt", "$a $f : $A", "A",
         FLOAT),
    FORM("arith.addf|arith.subf|arith.mulf|arith.divf|arith.remf|arith.maximumf|arith.minimumf|arith.maxnumf|"
         "arith.minnumf",
         "$a, $a $f : $A", "A", FLOAT),
    FORM("arith.extsi|arith.extui", CAST, "B", INT, .b_kinds = INT, WIDER),
    FORM("arith.trunci", "$a $o : $A to $B", "B", INT, .b_kinds = INT, NARROWER),
    // These have no flags, which the lowering leaves in a form that the runner cannot read, and no rounding mode, which
    // LLVM takes as a promise about the processor's state.
    FORM("arith.extf", CAST, "B", FLOAT, .b_kinds = FLOAT, WIDER),
    FORM("arith.truncf", CAST, "B", FLOAT, .b_kinds = FLOAT, NARROWER),
    FORM("arith.scaling_extf", "$a, $s : $A, $S to $B", "B", FLOAT, .b_kinds = FLOAT, WIDER),
    FORM("arith.scaling_truncf", "$a, $s : $A, $S to $B", "B", FLOAT, .b_kinds = FLOAT, NARROWER),
    FORM("arith.sitofp|arith.uitofp", CAST, "B", INT, .b_kinds = FLOAT),
    FORM("arith.fptosi|arith.fptoui", CAST, "B", FLOAT, .b_kinds = INT),
    FORM("arith.index_cast|arith.index_castui", CAST, "B", INT, .b_kinds = INDEX),
    FORM("arith.index_cast|arith.index_castui", CAST, "B", INDEX, .b_kinds = INT),
    FORM("arith.bitcast", CAST, "B", INT, .b_kinds = FLOAT, SAME_WIDTH),
    FORM("arith.bitcast", CAST, "B", FLOAT, .b_kinds = INT, SAME_WIDTH, .shows_nan_bits = true),

    FORM("math.absi|math.ctlz|math.cttz|math.ctpop", "$a : $A", "A", INT),
    FORM("math.ipowi", "$a, $a : $A", "A", INT),
    // An i32 exponent goes to LLVM's powi, which takes no vector of them, and which computes f16 in f32.
    FORM("math.fpowi", "$a, $b $f : $A, $B", "A", FULL_FLOAT | NO_VECTORS, .b_kinds = I32),
    FORM("math.fpowi", "$a, $b $f : $A, $B", "A", FLOAT, .b_kinds = LONG_INT),
    FORM("math.copysign", "$a, $a $f : $A", "A", FLOAT, .shows_nan_bits = true),
    FORM("math.fma", "$a, $a, $a $f : $A", "A", FLOAT),
    FORM("math.clampf", "$a to [$a, $a] $f : $A", "A", FLOAT),
    FORM("math.isnan|math.isfinite", "$a : $A", "C", FLOAT),
    FORM("math.acos|math.acosh|math.asin|math.asinh|math.atan|math.atanh|math.cbrt|math.cos|math.cosh|math.erf|"
         "math.erfc|math.exp|math.exp2|math.expm1|math.log|math.log10|math.log1p|math.log2|math.rsqrt|math.sin|"
         "math.sinh|math.tan|math.tanh",
         "$a $f : $A", "A", FLOAT, .family = LIBRARY_OPS),
    FORM("math.atan2|math.powf", "$a, $a $f : $A", "A", FLOAT, .family = LIBRARY_OPS),
    FORM("math.sincos", "$a $f : $A", "AA", FLOAT, .family = SINCOS_OP),

    FORM("index.constant", "$k", "A", INDEX | NO_VECTORS),
    FORM("index.bool.constant", "$k", "A", I1 | NO_VECTORS),
    FORM("index.sizeof", "", "A", INDEX | NO_VECTORS),
    FORM("index.add|index.sub|index.mul|index.divs|index.divu|index.ceildivs|index.ceildivu|index.floordivs|index.rems|"
         "index.remu|index.maxs|index.maxu|index.mins|index.minu|index.shl|index.shrs|index.shru|index.and|index.or|"
         "index.xor",
         "$a, $a", "A", INDEX | NO_VECTORS),
    FORM("index.cmp", "$i($a, $a)", "C", INDEX | NO_VECTORS),
    FORM("index.casts|index.castu", CAST, "B", INT | NO_VECTORS, .b_kinds = INDEX),
    FORM("index.casts|index.castu", CAST, "B", INDEX | NO_VECTORS, .b_kinds = INT),

    // These have no fast-math flags: the lowering puts them on each step, so that an unused NaN would be poison.
    FORM("complex.constant", "[$k : $B, $k : $B] : $A", "A", COMPLEX, .b_kinds = FLOAT, SAME_WIDTH),
    FORM("complex.create", "$a, $a : $B", "B", FLOAT | NO_VECTORS, .b_kinds = COMPLEX, SAME_WIDTH),
    FORM("complex.re|complex.im|complex.abs", "$a : $A", "B", COMPLEX, .b_kinds = FLOAT, SAME_WIDTH),
    FORM("complex.eq|complex.neq", "$a, $a : $A", "C", COMPLEX),
    FORM("complex.neg|complex.conj|complex.sign", "$a : $A", "A", COMPLEX),
    FORM("complex.add|complex.sub|complex.mul|complex.div", "$a, $a : $A", "A", COMPLEX),
    FORM("complex.angle", "$a : $A", "B", COMPLEX, .b_kinds = FLOAT, SAME_WIDTH, FORMULA_OPS),
    FORM("complex.cos|complex.exp|complex.expm1|complex.log|complex.log1p|complex.rsqrt|complex.sin|complex.sqrt|"
         "complex.tan|complex.tanh",
         "$a : $A", "A", COMPLEX, .family = FORMULA_OPS),
    FORM("complex.pow|complex.atan2", "$a, $a : $A", "A", COMPLEX, .family = FORMULA_OPS),
    FORM("complex.powi", "$a, $b : $A, $B", "A", COMPLEX, .b_kinds = I32, .family = FORMULA_OPS),
};
