// The folds that a dialect's own hooks make or forbid.
// RUN: pleat-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @index_same_at_both_widths
// CHECK: index.constant -3
func.func @index_same_at_both_widths() -> index {
  %a = index.constant -7
  %b = index.constant 2
  %0 = index.divs %a, %b
  return %0 : index
}

// At 32 bits: 0 / 2 is not 2^31, the divisor is 0, the shift is too far, and the operands are equal.
// CHECK-LABEL: @index_differs_at_32_bits
// CHECK: index.divu
// CHECK: index.remu
// CHECK: index.shl
// CHECK: index.cmp
func.func @index_differs_at_32_bits() -> (index, index, index, i1) {
  %big = index.constant 0x100000000
  %zero = index.constant 0
  %two = index.constant 2
  %width = index.constant 32
  %0 = index.divu %big, %two
  %1 = index.remu %two, %big
  %2 = index.shl %two, %width
  %3 = index.cmp eq(%big, %zero)
  return %0, %1, %2, %3 : index, index, index, i1
}

// CHECK-LABEL: @complex_parts
// CHECK-DAG: %[[RE:.*]] = arith.constant 1.0
// CHECK-DAG: %[[IM:.*]] = arith.constant 2.0
// CHECK: return %[[RE]], %[[IM]]
func.func @complex_parts() -> (f64, f64) {
  %z = complex.constant [1.0, 2.0] : complex<f64>
  %0 = complex.re %z : complex<f64>
  %1 = complex.im %z : complex<f64>
  return %0, %1 : f64, f64
}

// (NaN, 1) over zero is (NaN, inf), so an unknown divisor stops the fold.
// CHECK-LABEL: @complex_nan_dividend
// CHECK: %[[NAN:.*]] = complex.constant [0x7FC00000 : f32, 0x7FC00000 : f32]
// CHECK: %[[KEPT:.*]] = complex.div %{{.*}}, %arg0
// CHECK: return %[[NAN]], %[[KEPT]]
func.func @complex_nan_dividend(%unknown: complex<f32>) -> (complex<f32>, complex<f32>) {
  %a = complex.constant [0x7FC00000 : f32, 1.0 : f32] : complex<f32>
  %b = complex.constant [0.0 : f32, 2.0 : f32] : complex<f32>
  %0 = complex.div %a, %b : complex<f32>
  %1 = complex.div %a, %unknown : complex<f32>
  return %0, %1 : complex<f32>, complex<f32>
}

// CHECK-LABEL: @composite_members
// CHECK: return %cst4_i32, %cst7_i32, %cst_vec_2xi32
func.func @composite_members() -> (i32, i32, vector<2xi32>) {
  %flat = spirv.Constant dense<[1, 2, 3, 4, 5, 6]> : tensor<6xi32> : !spirv.array<2 x !spirv.array<3 x i32>>
  %rows = spirv.Constant [dense<[7, 8]> : vector<2xi32>] : !spirv.array<1 x vector<2xi32>>
  %0 = spirv.CompositeExtract %flat[1 : i32, 0 : i32] : !spirv.array<2 x !spirv.array<3 x i32>>
  %1 = spirv.CompositeExtract %rows[0 : i32, 0 : i32] : !spirv.array<1 x vector<2xi32>>
  %2 = spirv.CompositeExtract %rows[0 : i32] : !spirv.array<1 x vector<2xi32>>
  return %0, %1, %2 : i32, i32, vector<2xi32>
}
