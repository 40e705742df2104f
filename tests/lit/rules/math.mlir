// Powers with a constant exponent, and quotients of exponentials.
// RUN: pleat-opt %s --math-algebraic-simplification -o %t && FileCheck %s < %t
// RUN: pleat-opt %t --math-algebraic-simplification | diff %t -

// CHECK-LABEL: @whole_powers(
// CHECK-NEXT: %cst = arith.constant 1.000000e+00 : f32
// CHECK-NEXT: %cst_0 = arith.constant 4.000000e+00 : f32
// CHECK-NEXT: %0 = arith.mulf %arg1, %arg1 fastmath<nnan> : vector<2xf32>
// CHECK-NEXT: %1 = arith.mulf %arg0, %arg0 : f32
// CHECK-NEXT: %2 = arith.mulf %arg0, %1 : f32
// CHECK-NEXT: %3 = arith.divf %cst, %arg0 : f32
// CHECK-NEXT: %4 = math.powf %arg0, %cst_0 : f32
// CHECK-NEXT: return %arg0, %0, %2, %3, %4 :
func.func @whole_powers(%x: f32, %v: vector<2xf32>) -> (f32, vector<2xf32>, f32, f32, f32) {
  %c1 = arith.constant 1.0 : f32
  %c2 = arith.constant dense<2.0> : vector<2xf32>
  %c3 = arith.constant 3.0 : f32
  %cm1 = arith.constant -1.0 : f32
  %c4 = arith.constant 4.0 : f32
  %0 = math.powf %x, %c1 : f32
  %1 = math.powf %v, %c2 fastmath<nnan> : vector<2xf32>
  %2 = math.powf %x, %c3 : f32
  %3 = math.powf %x, %cm1 : f32
  %4 = math.powf %x, %c4 : f32
  return %0, %1, %2, %3, %4 : f32, vector<2xf32>, f32, f32, f32
}

// CHECK-LABEL: @roots(
// CHECK-NEXT: %0 = math.sqrt %arg0 fastmath<ninf,nsz> : f32
// CHECK-NEXT: %1 = math.sqrt %arg1 : f8E4M3FNUZ
// CHECK-NEXT: %2 = math.rsqrt %arg0 fastmath<ninf> : f32
// CHECK-NEXT: %3 = math.sqrt %arg0 fastmath<ninf> : f32
// CHECK-NEXT: %4 = math.sqrt %3 fastmath<ninf> : f32
// CHECK-NEXT: %5 = arith.mulf %3, %4 fastmath<ninf> : f32
// CHECK-NEXT: return %0, %1, %2, %5 :
func.func @roots(%x: f32, %z: f8E4M3FNUZ) -> (f32, f8E4M3FNUZ, f32, f32) {
  %c0.5 = arith.constant 0.5 : f32
  %c0.5_f8E4M3FNUZ = arith.constant 0.5 : f8E4M3FNUZ
  %cm0.5 = arith.constant -0.5 : f32
  %c0.75 = arith.constant 0.75 : f32
  %0 = math.powf %x, %c0.5 fastmath<ninf,nsz> : f32
  %1 = math.powf %z, %c0.5_f8E4M3FNUZ : f8E4M3FNUZ
  %2 = math.powf %x, %cm0.5 fastmath<ninf> : f32
  %3 = math.powf %x, %c0.75 fastmath<ninf> : f32
  return %0, %1, %2, %3 : f32, f8E4M3FNUZ, f32, f32
}

// pow and sqrt disagree at -0 and -inf.
// CHECK-LABEL: @roots_without_flags(
// CHECK-NEXT: %cst = arith.constant 5.000000e-01 : f32
// CHECK-NEXT: %cst_0 = arith.constant -5.000000e-01 : f32
// CHECK-NEXT: %cst_1 = arith.constant 7.500000e-01 : f32
// CHECK-NEXT: %0 = math.powf %arg0, %cst fastmath<ninf> : f32
// CHECK-NEXT: %1 = math.powf %arg0, %cst fastmath<nsz> : f32
// CHECK-NEXT: %2 = math.powf %arg0, %cst_0 fastmath<nsz> : f32
// CHECK-NEXT: %3 = math.powf %arg0, %cst_1 fastmath<nsz> : f32
// CHECK-NEXT: return %0, %1, %2, %3 :
func.func @roots_without_flags(%x: f32) -> (f32, f32, f32, f32) {
  %c0.5 = arith.constant 0.5 : f32
  %cm0.5 = arith.constant -0.5 : f32
  %c0.75 = arith.constant 0.75 : f32
  %0 = math.powf %x, %c0.5 fastmath<ninf> : f32
  %1 = math.powf %x, %c0.5 fastmath<nsz> : f32
  %2 = math.powf %x, %cm0.5 fastmath<nsz> : f32
  %3 = math.powf %x, %c0.75 fastmath<nsz> : f32
  return %0, %1, %2, %3 : f32, f32, f32, f32
}

// CHECK-LABEL: @zeroth_power(
// CHECK-NEXT: %cst = arith.constant 1.000000e+00 : f32
// CHECK-NEXT: %c1_i8 = arith.constant 1 : i8
// CHECK-NEXT: %cst_0 = complex.constant [1.000000e+00 : f32, 0.000000e+00 : f32] : complex<f32>
// CHECK-NEXT: return %cst, %c1_i8, %cst_0 :
func.func @zeroth_power(%x: f32, %n: i8, %z: complex<f32>) -> (f32, i8, complex<f32>) {
  %c0 = arith.constant 0 : i32
  %c0_i8 = arith.constant 0 : i8
  %0 = math.fpowi %x, %c0 : f32, i32
  %1 = math.ipowi %n, %c0_i8 : i8
  %2 = complex.powi %z, %c0 : complex<f32>, i32
  return %0, %1, %2 : f32, i8, complex<f32>
}

// CHECK-LABEL: @float_powers(
// CHECK-NEXT: %cst = arith.constant 1.000000e+00 : f32
// CHECK-NEXT: %c9_i32 = arith.constant 9 : i32
// CHECK-NEXT: %c-9_i32 = arith.constant -9 : i32
// CHECK-NEXT: %0 = arith.mulf %arg1, %arg1 : vector<2xf32>
// CHECK-NEXT: %1 = arith.mulf %0, %arg1 : vector<2xf32>
// CHECK-NEXT: %2 = arith.mulf %arg0, %arg0 : f32
// CHECK-NEXT: %3 = arith.divf %cst, %2 : f32
// CHECK-NEXT: %4 = math.fpowi %arg0, %c9_i32 : f32, i32
// CHECK-NEXT: %5 = math.fpowi %arg0, %c-9_i32 : f32, i32
// CHECK-NEXT: return %arg0, %1, %3, %4, %5 :
func.func @float_powers(%x: f32, %v: vector<2xf32>) -> (f32, vector<2xf32>, f32, f32, f32) {
  %c1 = arith.constant 1 : i32
  %c3 = arith.constant dense<3> : vector<2xi32>
  %cm2 = arith.constant -2 : i32
  %c9 = arith.constant 9 : i32
  %cm9 = arith.constant -9 : i32
  %0 = math.fpowi %x, %c1 : f32, i32
  %1 = math.fpowi %v, %c3 fastmath<fast> : vector<2xf32>, vector<2xi32>
  %2 = math.fpowi %x, %cm2 : f32, i32
  %3 = math.fpowi %x, %c9 : f32, i32
  %4 = math.fpowi %x, %cm9 : f32, i32
  return %0, %1, %2, %3, %4 : f32, vector<2xf32>, f32, f32, f32
}

// CHECK-LABEL: @integer_powers(
// CHECK-NEXT: %c1_i8 = arith.constant 1 : i8
// CHECK-NEXT: %c-2_i8 = arith.constant -2 : i8
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %0 = arith.muli %arg0, %arg0 : i8
// CHECK-NEXT: %1 = arith.muli %0, %arg0 : i8
// CHECK-NEXT: %2 = arith.muli %1, %arg0 : i8
// CHECK-NEXT: %3 = arith.muli %2, %arg0 : i8
// CHECK-NEXT: %4 = arith.muli %3, %arg0 : i8
// CHECK-NEXT: %5 = arith.muli %4, %arg0 : i8
// CHECK-NEXT: %6 = arith.muli %5, %arg0 : i8
// CHECK-NEXT: %7 = arith.divsi %c1_i8, %arg0 : i8
// CHECK-NEXT: %8 = math.ipowi %arg0, %c-2_i8 : i8
// CHECK-NEXT: %9 = math.ipowi %arg1, %true : i1
// CHECK-NEXT: return %6, %7, %8, %9 :
func.func @integer_powers(%n: i8, %p: i1) -> (i8, i8, i8, i1) {
  %c8 = arith.constant 8 : i8
  %cm1 = arith.constant -1 : i8
  %cm2 = arith.constant -2 : i8
  %true = arith.constant true
  %0 = math.ipowi %n, %c8 : i8
  %1 = math.ipowi %n, %cm1 : i8
  %2 = math.ipowi %n, %cm2 : i8
  %3 = math.ipowi %p, %true : i1
  return %0, %1, %2, %3 : i8, i8, i8, i1
}

// nnan and ninf are kept only together.
// CHECK-LABEL: @complex_powers(
// CHECK-NEXT: %cst = complex.constant [1.000000e+00 : f32, 0.000000e+00 : f32] : complex<f32>
// CHECK-NEXT: %0 = complex.mul %arg0, %arg0 fastmath<nnan,ninf> : complex<f32>
// CHECK-NEXT: %1 = complex.mul %arg0, %arg0 fastmath<nsz> : complex<f32>
// CHECK-NEXT: %2 = complex.div %cst, %1 fastmath<nsz> : complex<f32>
// CHECK-NEXT: return %0, %2 :
func.func @complex_powers(%z: complex<f32>) -> (complex<f32>, complex<f32>) {
  %c2 = arith.constant 2 : i32
  %cm2 = arith.constant -2 : i32
  %0 = complex.powi %z, %c2 fastmath<nnan,ninf> : complex<f32>, i32
  %1 = complex.powi %z, %cm2 fastmath<nnan,nsz> : complex<f32>, i32
  return %0, %1 : complex<f32>, complex<f32>
}

// CHECK-LABEL: @exp_quotient(
// CHECK-NEXT: %0 = arith.subf %arg0, %arg1 fastmath<reassoc,arcp> : f32
// CHECK-NEXT: %1 = math.exp %0 fastmath<afn> : f32
// CHECK-NEXT: %2 = arith.subf %arg2, %arg3 fastmath<fast> : vector<2xf32>
// CHECK-NEXT: %3 = math.exp2 %2 fastmath<fast> : vector<2xf32>
// CHECK-NEXT: %4 = arith.subf %arg4, %arg5 fastmath<reassoc,arcp> : tensor<2xf16>
// CHECK-NEXT: %5 = math.exp %4 fastmath<afn> : tensor<2xf16>
// CHECK-NEXT: return %1, %3, %5 :
func.func @exp_quotient(%a: f32, %b: f32, %v: vector<2xf32>, %w: vector<2xf32>, %s: tensor<2xf16>,
    %t: tensor<2xf16>) -> (f32, vector<2xf32>, tensor<2xf16>) {
  %0 = math.exp %a fastmath<afn,nsz> : f32
  %1 = math.exp %b fastmath<afn> : f32
  %2 = arith.divf %0, %1 fastmath<arcp,reassoc> : f32
  %3 = math.exp2 %v fastmath<fast> : vector<2xf32>
  %4 = math.exp2 %w fastmath<fast> : vector<2xf32>
  %5 = arith.divf %3, %4 fastmath<fast> : vector<2xf32>
  %6 = math.exp %s fastmath<afn> : tensor<2xf16>
  %7 = math.exp %t fastmath<afn> : tensor<2xf16>
  %8 = arith.divf %6, %7 fastmath<arcp,reassoc> : tensor<2xf16>
  return %2, %5, %8 : f32, vector<2xf32>, tensor<2xf16>
}

// exp(-inf) is 0, so a promise of the division alone, or of the exponentials alone, says too little.
// CHECK-LABEL: @exp_quotient_promises(
// CHECK-NEXT: %0 = arith.subf %arg0, %arg1 fastmath<reassoc,nnan,nsz,arcp,contract,afn> : f32
// CHECK-NEXT: %1 = math.exp %0 fastmath<nnan,afn> : f32
// CHECK-NEXT: %2 = arith.subf %arg0, %arg1 fastmath<reassoc,arcp> : f32
// CHECK-NEXT: %3 = math.exp2 %2 fastmath<afn> : f32
// CHECK-NEXT: return %1, %3 :
func.func @exp_quotient_promises(%a: f32, %b: f32) -> (f32, f32) {
  %0 = math.exp %a fastmath<nnan,afn> : f32
  %1 = math.exp %b fastmath<nnan,afn> : f32
  %2 = arith.divf %0, %1 fastmath<fast> : f32
  %3 = math.exp2 %a fastmath<nnan,ninf,afn> : f32
  %4 = math.exp2 %b fastmath<nnan,ninf,afn> : f32
  %5 = arith.divf %3, %4 fastmath<arcp,reassoc> : f32
  return %2, %5 : f32, f32
}

// CHECK-LABEL: @one_exponential_dies(
// CHECK-NEXT: %0 = math.exp %arg0 fastmath<afn> : f32
// CHECK-NEXT: %1 = arith.subf %arg0, %arg1 fastmath<reassoc,arcp> : f32
// CHECK-NEXT: %2 = math.exp %1 fastmath<afn> : f32
// CHECK-NEXT: %3 = arith.subf %arg2, %arg2 fastmath<reassoc,arcp> : f32
// CHECK-NEXT: %4 = math.exp %3 fastmath<afn> : f32
// CHECK-NEXT: return %2, %0, %4 :
func.func @one_exponential_dies(%a: f32, %b: f32, %c: f32) -> (f32, f32, f32) {
  %0 = math.exp %a fastmath<afn> : f32
  %1 = math.exp %b fastmath<afn> : f32
  %2 = arith.divf %0, %1 fastmath<arcp,reassoc> : f32
  %3 = math.exp %c fastmath<afn> : f32
  %4 = arith.divf %3, %3 fastmath<arcp,reassoc> : f32
  return %2, %0, %4 : f32, f32, f32
}

// CHECK-LABEL: @no_exponential_dies(
// CHECK-NEXT: %0 = math.exp %arg0 fastmath<afn> : f32
// CHECK-NEXT: %1 = math.exp %arg1 fastmath<afn> : f32
// CHECK-NEXT: %2 = arith.divf %0, %1 fastmath<fast> : f32
// CHECK-NEXT: return %2, %0, %1 :
func.func @no_exponential_dies(%a: f32, %b: f32) -> (f32, f32, f32) {
  %0 = math.exp %a fastmath<afn> : f32
  %1 = math.exp %b fastmath<afn> : f32
  %2 = arith.divf %0, %1 fastmath<fast> : f32
  return %2, %0, %1 : f32, f32, f32
}

// No arcp, no reassoc, two bases, a rounding mode.
// CHECK-LABEL: @exp_quotient_stays(
// CHECK-NEXT: %0 = math.exp %arg0 fastmath<afn> : f32
// CHECK-NEXT: %1 = arith.divf %0, %0 fastmath<reassoc> : f32
// CHECK-NEXT: %2 = math.exp %arg1 fastmath<afn> : f32
// CHECK-NEXT: %3 = arith.divf %2, %2 fastmath<arcp> : f32
// CHECK-NEXT: %4 = math.exp %arg2 fastmath<afn> : f32
// CHECK-NEXT: %5 = math.exp2 %arg2 fastmath<afn> : f32
// CHECK-NEXT: %6 = arith.divf %4, %5 fastmath<fast> : f32
// CHECK-NEXT: %7 = math.exp %arg3 fastmath<afn> : f32
// CHECK-NEXT: %8 = arith.divf %7, %7 upward fastmath<fast> : f32
// CHECK-NEXT: return %1, %3, %6, %8 :
func.func @exp_quotient_stays(%a: f32, %b: f32, %c: f32, %d: f32) -> (f32, f32, f32, f32) {
  %0 = math.exp %a fastmath<afn> : f32
  %1 = arith.divf %0, %0 fastmath<reassoc> : f32
  %2 = math.exp %b fastmath<afn> : f32
  %3 = arith.divf %2, %2 fastmath<arcp> : f32
  %4 = math.exp %c fastmath<afn> : f32
  %5 = math.exp2 %c fastmath<afn> : f32
  %6 = arith.divf %4, %5 fastmath<fast> : f32
  %7 = math.exp %d fastmath<afn> : f32
  %8 = arith.divf %7, %7 upward fastmath<fast> : f32
  return %1, %3, %6, %8 : f32, f32, f32, f32
}

// Exponentials that give no licence are not taken apart.
// CHECK-LABEL: @exp_quotient_of_exact(
// CHECK: arith.divf
func.func @exp_quotient_of_exact(%a: f32, %b: f32) -> f32 {
  %0 = math.exp %a fastmath<fast> : f32
  %1 = math.exp %b : f32
  %2 = arith.divf %0, %1 fastmath<fast> : f32
  return %2 : f32
}

// The difference of the exponents may be zero or negative, which this format cannot hold.
// CHECK-LABEL: @exp_quotient_unsigned(
// CHECK: arith.divf
func.func @exp_quotient_unsigned(%a: f8E8M0FNU, %b: f8E8M0FNU) -> f8E8M0FNU {
  %0 = math.exp %a fastmath<afn> : f8E8M0FNU
  %1 = math.exp %b fastmath<afn> : f8E8M0FNU
  %2 = arith.divf %0, %1 fastmath<reassoc,arcp> : f8E8M0FNU
  return %2 : f8E8M0FNU
}

// The square of 0.5 underflows, and this format has nothing for a quotient by zero.
// CHECK-LABEL: @complex_inverse_power_stays(
// CHECK: complex.powi
func.func @complex_inverse_power_stays(%z: complex<f4E2M1FN>) -> complex<f4E2M1FN> {
  %cm2 = arith.constant -2 : i32
  %0 = complex.powi %z, %cm2 : complex<f4E2M1FN>, i32
  return %0 : complex<f4E2M1FN>
}

// The square's real part may be negative, which this format cannot hold.
// CHECK-LABEL: @unsigned_complex_cube
// CHECK: complex.powi
func.func @unsigned_complex_cube(%z: complex<f8E5M3FNU>) -> complex<f8E5M3FNU> {
  %n = arith.constant 3 : i8
  %r = complex.powi %z, %n : complex<f8E5M3FNU>, i8
  return %r : complex<f8E5M3FNU>
}

// CHECK-LABEL: @inverse_power_stays
// CHECK: math.fpowi
func.func @inverse_power_stays(%x: f6E3M2FN) -> f6E3M2FN {
  %n = arith.constant -4 : i8
  %r = math.fpowi %x, %n : f6E3M2FN, i8
  return %r : f6E3M2FN
}
