// The folds that --simplify has and --canonicalize lacks.
// RUN: pleat-opt %s --simplify -o %t && FileCheck %s < %t
// RUN: pleat-opt %t --simplify | diff %t -

// CHECK-LABEL: @narrow_math(
// CHECK-NEXT: %cst = arith.constant 2.718750e+00 : f16
// CHECK-NEXT: %cst_0 = arith.constant 1.414060e+00 : bf16
// CHECK-NEXT: %cst_1 = arith.constant 7.000000e+00 : f32
// CHECK-NEXT: return %cst, %cst_0, %cst_1 : f16, bf16, f32
func.func @narrow_math() -> (f16, bf16, f32) {
  %0 = arith.constant 1.0 : f16
  %1 = math.exp %0 : f16
  %2 = arith.constant 2.0 : bf16
  %3 = math.sqrt %2 : bf16
  %4 = arith.constant 2.0 : f32
  %5 = arith.constant 3.0 : f32
  %6 = arith.constant 1.0 : f32
  %7 = math.fma %4, %5, %6 : f32
  return %1, %3, %7 : f16, bf16, f32
}

// CHECK-LABEL: @inexact_truncf(
// CHECK-NEXT: %cst = arith.constant dense<[3.125000e-01, 9.600000e+01]> : vector<2xf8E4M3FN>
// CHECK-NEXT: return %cst : vector<2xf8E4M3FN>
func.func @inexact_truncf() -> vector<2xf8E4M3FN> {
  %0 = arith.constant dense<[0.3,100.0]> : vector<2xf32>
  %1 = arith.truncf %0 : vector<2xf32> to vector<2xf8E4M3FN>
  return %1 : vector<2xf8E4M3FN>
}

// CHECK-LABEL: @vector_cmpf(
// CHECK-NEXT: %cst = arith.constant dense<[true, false]> : vector<2xi1>
// CHECK-NEXT: return %cst : vector<2xi1>
func.func @vector_cmpf() -> vector<2xi1> {
  %0 = arith.constant dense<[1.0,3.0]> : vector<2xf32>
  %1 = arith.constant dense<2.0> : vector<2xf32>
  %2 = arith.cmpf olt, %0, %1 : vector<2xf32>
  return %2 : vector<2xi1>
}

// CHECK-LABEL: @complex_product(
// CHECK-NEXT: %cst = complex.constant [-7.000000e+00 : f32, 2.400000e+01 : f32] : complex<f32>
// CHECK-NEXT: %cst_0 = arith.constant 5.000000e+00 : f32
// CHECK-NEXT: return %cst, %cst_0 : complex<f32>, f32
func.func @complex_product() -> (complex<f32>, f32) {
  %three = arith.constant 3.0 : f32
  %four = arith.constant 4.0 : f32
  %z = complex.create %three, %four : complex<f32>
  %square = complex.mul %z, %z : complex<f32>
  %length = complex.abs %z : complex<f32>
  return %square, %length : complex<f32>, f32
}

// CHECK-LABEL: @spirv_floats(
// CHECK-NEXT: %cst_f32 = spirv.Constant 5.000000e+00 : f32
// CHECK-NEXT: %cst_vec_2xf32 = spirv.Constant dense<[1.000000e+00, -1.000000e+00]> : vector<2xf32>
// CHECK-NEXT: %cst10_i32 = spirv.Constant 10 : i32
// CHECK-NEXT: %cst-4575657220330487808_i64 = spirv.Constant -4575657220330487808 : i64
// CHECK-NEXT: return %cst_f32, %cst_vec_2xf32, %cst10_i32, %cst-4575657220330487808_i64 : f32, vector<2xf32>, i32, i64
func.func @spirv_floats() -> (f32, vector<2xf32>, i32, i64) {
  %v = spirv.Constant dense<[3.0, -4.0]> : vector<2xf32>
  %length = spirv.GL.Length %v : vector<2xf32> -> f32
  %signs = spirv.GL.FSign %v : vector<2xf32>
  %sum = spirv.FAdd %length, %length : f32
  %whole = spirv.ConvertFToS %sum : f32 to i32
  %bits = spirv.Bitcast %v : vector<2xf32> to i64
  return %length, %signs, %whole, %bits : f32, vector<2xf32>, i32, i64
}

// CHECK-LABEL: @poison_lane_stays(
// CHECK-NEXT: %cst_vec_2xf32 = spirv.Constant dense<[4.000000e+00, -4.000000e+00]> : vector<2xf32>
// CHECK-NEXT: %0 = spirv.GL.Sqrt %cst_vec_2xf32 : vector<2xf32>
// CHECK-NEXT: return %0 : vector<2xf32>
func.func @poison_lane_stays() -> vector<2xf32> {
  %v = spirv.Constant dense<[4.0, -4.0]> : vector<2xf32>
  %root = spirv.GL.Sqrt %v : vector<2xf32>
  return %root : vector<2xf32>
}

// CHECK-LABEL: @index_width_stays(
// CHECK-NEXT: %idx4294967296 = index.constant 4294967296
// CHECK-NEXT: %idx2 = index.constant 2
// CHECK-NEXT: %0 = index.divu %idx4294967296, %idx2
// CHECK-NEXT: return %0 : index
func.func @index_width_stays() -> index {
  %big = index.constant 4294967296
  %two = index.constant 2
  %half = index.divu %big, %two
  return %half : index
}
