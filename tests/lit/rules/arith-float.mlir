// Float arithmetic, minimum and maximum.
// RUN: pleat-opt %s --canonicalize -o %t && FileCheck %s < %t
// RUN: pleat-opt %t --canonicalize | diff %t -

// CHECK-LABEL: @identities(
// CHECK-NEXT: %cst = arith.constant 1.000000e+00 : f32
// CHECK-NEXT: %0 = arith.divf %cst, %arg0 : f32
// CHECK-NEXT: return %arg0, %arg0, %arg1, %arg0, %arg1, %0 :
func.func @identities(%x: f32, %v: vector<2xf16>) -> (f32, f32, vector<2xf16>, f32, vector<2xf16>, f32) {
  %cm0 = arith.constant -0.0 : f32
  %c0 = arith.constant dense<0.0> : vector<2xf16>
  %c1 = arith.constant 1.0 : f32
  %c1_vf16 = arith.constant dense<1.0> : vector<2xf16>
  %0 = arith.negf %x : f32
  %1 = arith.negf %0 : f32
  %2 = arith.addf %x, %cm0 : f32
  %3 = arith.subf %v, %c0 : vector<2xf16>
  %4 = arith.mulf %c1, %x : f32
  %5 = arith.divf %v, %c1_vf16 : vector<2xf16>
  %6 = arith.divf %c1, %x : f32
  return %1, %2, %3, %4, %5, %6 : f32, f32, vector<2xf16>, f32, vector<2xf16>, f32
}

// CHECK-LABEL: @flush(
// CHECK-NEXT: %0 = arith.flush_denormals %arg0 : f32
// CHECK-NEXT: %1 = arith.flush_denormals %arg1 : vector<2xf16>
// CHECK-NEXT: return %0, %1, %arg2, %arg3 :
func.func @flush(%x: f32, %v: vector<2xf16>, %t: tensor<2xf8E8M0FNU>, %e: f8E8M0FNU) -> (f32, vector<2xf16>,
    tensor<2xf8E8M0FNU>, f8E8M0FNU) {
  %0 = arith.flush_denormals %x : f32
  %1 = arith.flush_denormals %0 : f32
  %2 = arith.flush_denormals %v : vector<2xf16>
  %3 = arith.flush_denormals %2 : vector<2xf16>
  %4 = arith.flush_denormals %t : tensor<2xf8E8M0FNU>
  %5 = arith.flush_denormals %e : f8E8M0FNU
  return %1, %3, %4, %5 : f32, vector<2xf16>, tensor<2xf8E8M0FNU>, f8E8M0FNU
}

// CHECK-LABEL: @flush_constants(
// CHECK-NEXT: %cst = arith.constant -0.000000e+00 : f32
// CHECK-NEXT: %cst_0 = arith.constant dense<[0.000000e+00, 1.000000e+00]> : vector<2xf16>
// CHECK-NEXT: %cst_1 = arith.constant dense<[-0.000000e+00, 1.000000e+00]> : tensor<2xf4E2M1FN>
// CHECK-NEXT: return %cst, %cst_0, %cst_1 :
func.func @flush_constants() -> (f32, vector<2xf16>, tensor<2xf4E2M1FN>) {
  %cm1.0em40 = arith.constant -1.0e-40 : f32
  %lanes = arith.constant dense<[1.0e-6, 1.0]> : vector<2xf16>
  %lanes_tf4E2M1FN = arith.constant dense<[-0.5, 1.0]> : tensor<2xf4E2M1FN>
  %0 = arith.flush_denormals %cm1.0em40 : f32
  %1 = arith.flush_denormals %lanes : vector<2xf16>
  %2 = arith.flush_denormals %lanes_tf4E2M1FN : tensor<2xf4E2M1FN>
  return %0, %1, %2 : f32, vector<2xf16>, tensor<2xf4E2M1FN>
}

// Rounding downward, +0 + -0 is -0.
// CHECK-LABEL: @zero_and_rounding(
// CHECK-NEXT: %cst = arith.constant -0.000000e+00 : f32
// CHECK-NEXT: %cst_0 = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %0 = arith.addf %arg0, %cst downward : f32
// CHECK-NEXT: %1 = arith.subf %arg0, %cst_0 downward : f32
// CHECK-NEXT: return %arg0, %arg0, %arg1, %0, %1 :
func.func @zero_and_rounding(%x: f32, %z: f8E4M3FNUZ) -> (f32, f32, f8E4M3FNUZ, f32, f32) {
  %cm0 = arith.constant -0.0 : f32
  %c0 = arith.constant 0.0 : f8E4M3FNUZ
  %c0_f32 = arith.constant 0.0 : f32
  %0 = arith.addf %x, %cm0 upward : f32
  %1 = arith.addf %x, %cm0 downward fastmath<nsz> : f32
  %2 = arith.subf %z, %c0 downward : f8E4M3FNUZ
  %3 = arith.addf %x, %cm0 downward : f32
  %4 = arith.subf %x, %c0_f32 downward : f32
  return %0, %1, %2, %3, %4 : f32, f32, f8E4M3FNUZ, f32, f32
}

// CHECK-LABEL: @other_zero(
// CHECK-NEXT: %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %cst_0 = arith.constant -0.000000e+00 : f32
// CHECK-NEXT: %0 = arith.addf %arg0, %cst : f32
// CHECK-NEXT: %1 = arith.subf %arg0, %cst_0 : f32
// CHECK-NEXT: return %arg0, %arg0, %0, %1, %cst :
func.func @other_zero(%x: f32) -> (f32, f32, f32, f32, f32) {
  %c0 = arith.constant 0.0 : f32
  %cm0 = arith.constant -0.0 : f32
  %0 = arith.addf %x, %c0 fastmath<nsz> : f32
  %1 = arith.subf %x, %cm0 fastmath<nsz> : f32
  %2 = arith.addf %x, %c0 : f32
  %3 = arith.subf %x, %cm0 : f32
  %4 = arith.addf %cm0, %c0 fastmath<nsz> : f32
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f32
}

// CHECK-LABEL: @product_with_zero(
// CHECK-NEXT: %cst = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %cst_0 = arith.constant -0.000000e+00 : f32
// CHECK-NEXT: %0 = arith.mulf %arg0, %cst fastmath<nnan> : f32
// CHECK-NEXT: %1 = arith.mulf %arg0, %cst fastmath<nsz> : f32
// CHECK-NEXT: return %cst, %cst_0, %0, %1, %cst_0 :
func.func @product_with_zero(%x: f32) -> (f32, f32, f32, f32, f32) {
  %c0 = arith.constant 0.0 : f32
  %cm0 = arith.constant -0.0 : f32
  %cm2 = arith.constant -2.0 : f32
  %0 = arith.mulf %x, %c0 fastmath<nnan,nsz> : f32
  %1 = arith.mulf %x, %cm0 fastmath<nnan,nsz> : f32
  %2 = arith.mulf %x, %c0 fastmath<nnan> : f32
  %3 = arith.mulf %x, %c0 fastmath<nsz> : f32
  %4 = arith.mulf %cm2, %c0 fastmath<nnan,nsz> : f32
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f32
}

// CHECK-LABEL: @negated_addend(
// CHECK-NEXT: %0 = arith.subf %arg0, %arg1 upward fastmath<nnan> : f32
// CHECK-NEXT: %1 = arith.subf %arg1, %arg0 : f32
// CHECK-NEXT: return %0, %1 :
func.func @negated_addend(%x: f32, %y: f32) -> (f32, f32) {
  %0 = arith.negf %y : f32
  %1 = arith.addf %x, %0 upward fastmath<nnan> : f32
  %2 = arith.negf %x : f32
  %3 = arith.addf %2, %y : f32
  return %1, %3 : f32, f32
}

// CHECK-LABEL: @subtract_from_zero(
// CHECK-NEXT: %cst = arith.constant -0.000000e+00 : f32
// CHECK-NEXT: %cst_0 = arith.constant 0.000000e+00 : f32
// CHECK-NEXT: %0 = arith.negf %arg0 fastmath<ninf> : f32
// CHECK-NEXT: %1 = arith.subf %cst, %arg0 downward : f32
// CHECK-NEXT: %2 = arith.subf %cst_0, %arg0 : f32
// CHECK-NEXT: return %0, %1, %2 :
func.func @subtract_from_zero(%x: f32) -> (f32, f32, f32) {
  %cm0 = arith.constant -0.0 : f32
  %c0 = arith.constant 0.0 : f32
  %0 = arith.subf %cm0, %x fastmath<ninf> : f32
  %1 = arith.subf %cm0, %x downward : f32
  %2 = arith.subf %c0, %x : f32
  return %0, %1, %2 : f32, f32, f32
}

// CHECK-LABEL: @negations_cancel(
// CHECK-NEXT: %0 = arith.negf %arg0 : f32
// CHECK-NEXT: %1 = arith.negf %arg1 : f32
// CHECK-NEXT: %2 = arith.mulf %arg0, %arg1 fastmath<arcp> : f32
// CHECK-NEXT: %3 = arith.divf %arg0, %arg1 : f32
// CHECK-NEXT: %4 = arith.mulf %0, %1 upward : f32
// CHECK-NEXT: return %2, %3, %4 :
func.func @negations_cancel(%x: f32, %y: f32) -> (f32, f32, f32) {
  %0 = arith.negf %x : f32
  %1 = arith.negf %y : f32
  %2 = arith.mulf %0, %1 fastmath<arcp> : f32
  %3 = arith.divf %0, %1 : f32
  %4 = arith.mulf %0, %1 upward : f32
  return %2, %3, %4 : f32, f32, f32
}

// CHECK-LABEL: @extremum_identities(
// CHECK-NEXT: return %arg0, %arg0, %arg0, %arg0, %arg0, %arg0 :
func.func @extremum_identities(%x: f32) -> (f32, f32, f32, f32, f32, f32) {
  %minf = arith.constant 0xFF800000 : f32
  %inf = arith.constant 0x7F800000 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %0 = arith.maximumf %x, %x : f32
  %1 = arith.minimumnumf %x, %x : f32
  %2 = arith.maximumf %x, %minf : f32
  %3 = arith.minimumf %x, %inf : f32
  %4 = arith.maxnumf %x, %nan : f32
  %5 = arith.minimumnumf %nan, %x : f32
  return %0, %1, %2, %3, %4, %5 : f32, f32, f32, f32, f32, f32
}

// A NaN on either side decides each of these.
// CHECK-LABEL: @extremum_stays(
// CHECK-NEXT: %cst = arith.constant 0xFF800000 : f32
// CHECK-NEXT: %cst_0 = arith.constant 0x7F800000 : f32
// CHECK-NEXT: %cst_1 = arith.constant 0x7FC00000 : f32
// CHECK-NEXT: %cst_2 = arith.constant 1.000000e+00 : f32
// CHECK-NEXT: %0 = arith.maxnumf %arg0, %cst : f32
// CHECK-NEXT: %1 = arith.maximumf %arg0, %cst_0 : f32
// CHECK-NEXT: %2 = arith.maximumf %arg0, %cst_1 : f32
// CHECK-NEXT: %3 = arith.minnumf %arg0, %cst_2 : f32
// CHECK-NEXT: return %0, %1, %2, %3 :
func.func @extremum_stays(%x: f32) -> (f32, f32, f32, f32) {
  %minf = arith.constant 0xFF800000 : f32
  %inf = arith.constant 0x7F800000 : f32
  %nan = arith.constant 0x7FC00000 : f32
  %c1 = arith.constant 1.0 : f32
  %0 = arith.maxnumf %x, %minf : f32
  %1 = arith.maximumf %x, %inf : f32
  %2 = arith.maximumf %x, %nan : f32
  %3 = arith.minnumf %x, %c1 : f32
  return %0, %1, %2, %3 : f32, f32, f32, f32
}
