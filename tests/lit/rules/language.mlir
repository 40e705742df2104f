// Patterns, replacements and clauses. The rules here show the language; they are not meant to be right.
// RUN: rm -rf %t && split-file %s %t
// RUN: pleat opt --canonicalize --rules %t/test.rules %t/input.mlir | FileCheck %s

// A byte-order mark, tabs and CRLF are read, and a rule of another group is left out.
// RUN: printf '\357\273\277rule a:\tmath.tan(x) => x # why\r\ngroup math\r\nrule b: math.cos(x) => x\r\n' > %t/dos.rules
// RUN: pleat opt --canonicalize --rules %t/dos.rules %t/groups.mlir | FileCheck %s --check-prefix=GROUPS

//--- groups.mlir
// GROUPS: math.cos %arg0
func.func @groups(%x: f32) -> f32 {
  %0 = math.tan %x : f32
  %1 = math.cos %0 : f32
  return %1 : f32
}

//--- test.rules
rule absorb for (OUTER, INNER) in {(andi, ori), (ori, andi)}: OUTER(x, INNER(x, _)) => x
rule written_order: maxsi(x, minsi(x, _)) => x not commuted
rule big_literal: maxui(x, 300) => x
rule float_literals for C in {0.75, -0.0}: remf(x, C) => x
rule computed: subi(x, #(smin(T))):T => xori(x, #(smin(T)))
rule same_bits: remsi(shli(x, #c), #c) => x
rule concrete: math.ctpop(x:i1) => x
rule scalar: math.absi(math.absi(x)) => x scalar only
rule of_poison: shli(poison, _) => poison
rule predicates: andi(cmpi<P>(x, y), cmpi<negate(P)>(x, y)) => false
rule mirrored: ori(cmpi<P>(x, y), cmpi<eq>(x, y)) => cmpi<swap(P)>(y, x) if P in {sle, sge}
rule high_half: math.ctlz(mului_extended(x, y).1) => (lo, hi) = mulsi_extended(x, y); subi(hi, lo)
rule only_carry: addui_extended(x, y) => (_, cmpi<ult>(xori(x, -1), y))
rule flags: o:shli(x, 1) => addi[o.flags - nuw, nuw if width(x) == 8](x, x)
rule mode: o:divf(x, 2.0) => mulf[o.flags & (nnan | nsz), o.rounding](x, 0.5)
rule licence: o:math.log(e:math.exp(x)) => x needs o has reassoc, afn prefer dies(e)
rule shared: math.cbrt(x) => two = 2.0; s = math.sqrt(x); divf(mulf(s, two), subf(s, two))
rule through_bits: math.absf(x:F) => bitcast(andi(bitcast(x):int(width(F)), #(~sign_mask(F))))
rule narrower: math.cttz(extui(x)) => extui(trunci(x):i8)
rule choice: math.ipowi(x, #n) => if is_negative(n) then 0 else muli(x, n)
rule conjugate: complex.conj(complex.mul(z, #[a, 0.0])) => complex.div(z, #[1.0 / a, -0.0])
rule lanes: remui(muli(x, #a), #b) => x if remui(a, b) == 0 every lane

//--- input.mlir
// CHECK-LABEL: @commuted
// CHECK: %[[KEPT:.*]] = arith.maxsi %{{[0-9]+}}, %arg0
// CHECK-NEXT: return %arg0, %arg0, %arg0, %[[KEPT]]
func.func @commuted(%x: i8, %y: i8) -> (i8, i8, i8, i8) {
  %o = arith.ori %y, %x : i8
  %0 = arith.andi %o, %x : i8
  %a = arith.andi %x, %y : i8
  %1 = arith.ori %x, %a : i8
  %m = arith.minsi %x, %y : i8
  %2 = arith.maxsi %x, %m : i8
  %3 = arith.maxsi %m, %x : i8
  return %0, %1, %2, %3 : i8, i8, i8, i8
}

// 300 is no i8, 0.75 is no f4, and 0.0 is not -0.0.
// CHECK-LABEL: @literals
// CHECK: return %arg0, %0, %arg2, %1, %2
func.func @literals(%a: i200, %b: i8, %c: vector<2xf16>, %d: f4E2M1FN, %e: f32) -> (i200, i8, vector<2xf16>, f4E2M1FN, f32) {
  %ca = arith.constant 300 : i200
  %cb = arith.constant 44 : i8
  %cc = arith.constant dense<0.75> : vector<2xf16>
  %cd = arith.constant 1.0 : f4E2M1FN
  %ce = arith.constant 0.0 : f32
  %0 = arith.maxui %a, %ca : i200
  %1 = arith.maxui %b, %cb : i8
  %2 = arith.remf %c, %cc : vector<2xf16>
  %3 = arith.remf %d, %cd : f4E2M1FN
  %4 = arith.remf %e, %ce : f32
  return %0, %1, %2, %3, %4 : i200, i8, vector<2xf16>, f4E2M1FN, f32
}

// CHECK-LABEL: @constants
// CHECK: %[[MIN:.*]] = arith.constant dense<-128> : vector<2xi8>
// CHECK: %[[X:.*]] = arith.xori %arg0, %[[MIN]]
// CHECK: %[[R:.*]] = arith.remsi
// CHECK-NEXT: return %[[X]], %arg1, %[[R]]
func.func @constants(%v: vector<2xi8>, %x: i8) -> (vector<2xi8>, i8, i8) {
  %min = arith.constant dense<-128> : vector<2xi8>
  %c3 = arith.constant 3 : i8
  %c5 = arith.constant 5 : i8
  %0 = arith.subi %v, %min : vector<2xi8>
  %s = arith.shli %x, %c3 : i8
  %1 = arith.remsi %s, %c3 : i8
  %2 = arith.remsi %s, %c5 : i8
  return %0, %1, %2 : vector<2xi8>, i8, i8
}

// CHECK-LABEL: @types
// CHECK: %[[P:.*]] = ub.poison : i8
// CHECK: return %arg0, %{{[0-9]}}, %arg1, %{{[0-9]}}, %[[P]]
func.func @types(%p: i1, %x: i8, %v: vector<2xi8>) -> (i1, i8, i8, vector<2xi8>, i8) {
  %poison = ub.poison : i8
  %0 = math.ctpop %p : i1
  %1 = math.ctpop %x : i8
  %a = math.absi %x : i8
  %2 = math.absi %a : i8
  %b = math.absi %v : vector<2xi8>
  %3 = math.absi %b : vector<2xi8>
  %4 = arith.shli %poison, %x : i8
  return %0, %1, %2, %3, %4 : i1, i8, i8, vector<2xi8>, i8
}

// CHECK-LABEL: @predicates
// CHECK: %[[AND:.*]] = arith.andi
// CHECK: %[[GE:.*]] = arith.cmpi sge, %arg1, %arg0
// CHECK: return %false, %[[AND]], %[[GE]]
func.func @predicates(%x: i8, %y: i8) -> (i1, i1, i1) {
  %le = arith.cmpi sle, %x, %y : i8
  %gt = arith.cmpi sgt, %x, %y : i8
  %eq = arith.cmpi eq, %x, %y : i8
  %0 = arith.andi %le, %gt : i1
  %1 = arith.andi %le, %eq : i1
  %2 = arith.ori %eq, %le : i1
  return %0, %1, %2 : i1, i1, i1
}

// CHECK-LABEL: @no_dynamic_constant
// CHECK: arith.andi
func.func @no_dynamic_constant(%x: tensor<?xi8>, %y: tensor<?xi8>) -> tensor<?xi1> {
  %le = arith.cmpi sle, %x, %y : tensor<?xi8>
  %gt = arith.cmpi sgt, %x, %y : tensor<?xi8>
  %0 = arith.andi %le, %gt : tensor<?xi1>
  return %0 : tensor<?xi1>
}

// CHECK-LABEL: @two_results
// CHECK: %[[LO:.*]], %[[HI:.*]] = arith.mulsi_extended %arg0, %arg1
// CHECK-NEXT: arith.subi %[[HI]], %[[LO]]
// CHECK-NEXT: math.ctlz %low
// CHECK-NEXT: arith.xori
// CHECK-NEXT: arith.cmpi ult
// CHECK-NEXT: arith.addui_extended
func.func @two_results(%x: i8, %y: i8) -> (i8, i8, i8, i1, i8, i1) {
  %lo, %hi = arith.mului_extended %x, %y : i8
  %0 = math.ctlz %hi : i8
  %1 = math.ctlz %lo : i8
  %s, %c = arith.addui_extended %x, %y : i8, i1
  %t, %d = arith.addui_extended %y, %x : i8, i1
  return %0, %1, %hi, %c, %t, %d : i8, i8, i8, i1, i8, i1
}

// CHECK-LABEL: @flags
// CHECK: arith.addi %arg0, %arg0 overflow<nuw> : i8
// CHECK: arith.addi %arg1, %arg1 overflow<nsw> : i16
// CHECK: arith.mulf %arg2, %cst upward fastmath<nnan> : f32
func.func @flags(%x: i8, %y: i16, %f: f32) -> (i8, i16, f32) {
  %a = arith.constant 1 : i8
  %b = arith.constant 1 : i16
  %two = arith.constant 2.0 : f32
  %0 = arith.shli %x, %a : i8
  %1 = arith.shli %y, %b overflow<nsw, nuw> : i16
  %2 = arith.divf %f, %two upward fastmath<nnan,arcp> : f32
  return %0, %1, %2 : i8, i16, f32
}

// CHECK-LABEL: @clauses
// CHECK-COUNT-2: math.log
// CHECK-NEXT: return %arg0
func.func @clauses(%x: f32) -> (f32, f32, f32, f32) {
  %a = math.exp %x : f32
  %0 = math.log %a fastmath<reassoc,afn> : f32
  %b = math.exp %x : f32
  %1 = math.log %b fastmath<reassoc> : f32
  %c = math.exp %x : f32
  %2 = math.log %c fastmath<fast> : f32
  return %0, %1, %2, %c : f32, f32, f32, f32
}

// CHECK-LABEL: @named_values
// CHECK-NEXT: %cst = arith.constant dense<2.000000e+00> : tensor<3xf32>
// CHECK-NEXT: %0 = math.sqrt %arg0
// CHECK-NEXT: %1 = arith.mulf %0, %cst
// CHECK-NEXT: %2 = arith.subf %0, %cst
// CHECK-NEXT: %3 = arith.divf %1, %2
func.func @named_values(%x: tensor<3xf32>) -> tensor<3xf32> {
  %0 = math.cbrt %x : tensor<3xf32>
  return %0 : tensor<3xf32>
}

// CHECK-LABEL: @new_types
// CHECK-NEXT: %cst = arith.constant dense<32767> : vector<2xi16>
// CHECK-NEXT: %0 = arith.bitcast %arg0 : vector<2xbf16> to vector<2xi16>
// CHECK-NEXT: %1 = arith.andi %0, %cst
// CHECK-NEXT: %2 = arith.bitcast %1 : vector<2xi16> to vector<2xbf16>
func.func @new_types(%x: vector<2xbf16>) -> vector<2xbf16> {
  %0 = math.absf %x : vector<2xbf16>
  return %0 : vector<2xbf16>
}

// trunci cannot go from i4 to i8.
// CHECK-LABEL: @refused_op
// CHECK-NEXT: arith.trunci %arg0 : i16 to i8
// CHECK-NEXT: arith.extui
// CHECK-NEXT: arith.extui %arg1
// CHECK-NEXT: math.cttz
func.func @refused_op(%x: i16, %y: i4) -> (i32, i32) {
  %a = arith.extui %x : i16 to i32
  %0 = math.cttz %a : i32
  %b = arith.extui %y : i4 to i32
  %1 = math.cttz %b : i32
  return %0, %1 : i32, i32
}

// CHECK-LABEL: @choice
// CHECK: %0 = arith.muli %arg0, %c3_i8
// CHECK-NEXT: return %c0_i8, %0
func.func @choice(%x: i8) -> (i8, i8) {
  %a = arith.constant -3 : i8
  %b = arith.constant 3 : i8
  %0 = math.ipowi %x, %a : i8
  %1 = math.ipowi %x, %b : i8
  return %0, %1 : i8, i8
}

// CHECK-LABEL: @complex_constants
// CHECK-NEXT: %cst = complex.constant [2.500000e-01 : f32, -0.000000e+00 : f32]
// CHECK-NEXT: complex.div %arg0, %cst
func.func @complex_constants(%z: complex<f32>) -> complex<f32> {
  %c = complex.constant [4.0 : f32, 0.0 : f32] : complex<f32>
  %m = complex.mul %z, %c : complex<f32>
  %0 = complex.conj %m : complex<f32>
  return %0 : complex<f32>
}

// CHECK-LABEL: @every_lane
// CHECK-COUNT-2: arith.remui
// CHECK-NEXT: return %arg0
func.func @every_lane(%x: vector<2xi8>) -> (vector<2xi8>, vector<2xi8>, vector<2xi8>) {
  %a = arith.constant dense<[4, 9]> : vector<2xi8>
  %divides = arith.constant dense<[2, 3]> : vector<2xi8>
  %first_only = arith.constant dense<2> : vector<2xi8>
  %undefined = arith.constant dense<[0, 3]> : vector<2xi8>
  %m = arith.muli %x, %a : vector<2xi8>
  %0 = arith.remui %m, %divides : vector<2xi8>
  %1 = arith.remui %m, %first_only : vector<2xi8>
  %2 = arith.remui %m, %undefined : vector<2xi8>
  return %0, %1, %2 : vector<2xi8>, vector<2xi8>, vector<2xi8>
}
