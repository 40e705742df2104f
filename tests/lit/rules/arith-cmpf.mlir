// Float comparisons with a constant, above all of a converted integer.
// RUN: pleat-opt %s --canonicalize -o %t && FileCheck %s < %t
// RUN: pleat-opt %t --canonicalize | diff %t -

// CHECK-LABEL: @with_nan(
// CHECK-NEXT: %cst = arith.constant 0x7F800000 : f32
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %0 = arith.cmpf oeq, %arg0, %cst : f32
// CHECK-NEXT: return %false, %true, %false, %true, %0 :
func.func @with_nan(%x: f32) -> (i1, i1, i1, i1, i1) {
  %nan = arith.constant 0x7FC00000 : f32
  %inf = arith.constant 0x7F800000 : f32
  %0 = arith.cmpf oeq, %x, %nan : f32
  %1 = arith.cmpf ult, %nan, %x : f32
  %2 = arith.cmpf ord, %x, %nan : f32
  %3 = arith.cmpf true, %x, %nan : f32
  %4 = arith.cmpf oeq, %x, %inf : f32
  return %0, %1, %2, %3, %4 : i1, i1, i1, i1, i1
}

// CHECK-LABEL: @ordered_predicates(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: %c3_i8 = arith.constant 3 : i8
// CHECK-NEXT: %0 = arith.cmpi eq, %arg0, %c3_i8 : i8
// CHECK-NEXT: %1 = arith.cmpi sgt, %arg0, %c3_i8 : i8
// CHECK-NEXT: %2 = arith.cmpi sge, %arg0, %c3_i8 : i8
// CHECK-NEXT: %3 = arith.cmpi slt, %arg0, %c3_i8 : i8
// CHECK-NEXT: %4 = arith.cmpi sle, %arg0, %c3_i8 : i8
// CHECK-NEXT: %5 = arith.cmpi ne, %arg0, %c3_i8 : i8
// CHECK-NEXT: return %false, %0, %1, %2, %3, %4, %5, %true :
func.func @ordered_predicates(%x: i8) -> (i1, i1, i1, i1, i1, i1, i1, i1) {
  %c3 = arith.constant 3.0 : f32
  %0 = arith.sitofp %x : i8 to f32
  %1 = arith.cmpf false, %0, %c3 : f32
  %2 = arith.cmpf oeq, %0, %c3 : f32
  %3 = arith.cmpf ogt, %0, %c3 : f32
  %4 = arith.cmpf oge, %0, %c3 : f32
  %5 = arith.cmpf olt, %0, %c3 : f32
  %6 = arith.cmpf ole, %0, %c3 : f32
  %7 = arith.cmpf one, %0, %c3 : f32
  %8 = arith.cmpf ord, %0, %c3 : f32
  return %1, %2, %3, %4, %5, %6, %7, %8 : i1, i1, i1, i1, i1, i1, i1, i1
}

// CHECK-LABEL: @unordered_predicates(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: %c3_i8 = arith.constant 3 : i8
// CHECK-NEXT: %0 = arith.cmpi eq, %arg0, %c3_i8 : i8
// CHECK-NEXT: %1 = arith.cmpi ugt, %arg0, %c3_i8 : i8
// CHECK-NEXT: %2 = arith.cmpi uge, %arg0, %c3_i8 : i8
// CHECK-NEXT: %3 = arith.cmpi ult, %arg0, %c3_i8 : i8
// CHECK-NEXT: %4 = arith.cmpi ule, %arg0, %c3_i8 : i8
// CHECK-NEXT: %5 = arith.cmpi ne, %arg0, %c3_i8 : i8
// CHECK-NEXT: return %0, %1, %2, %3, %4, %5, %false, %true :
func.func @unordered_predicates(%x: i8) -> (i1, i1, i1, i1, i1, i1, i1, i1) {
  %c3 = arith.constant 3.0 : f32
  %0 = arith.uitofp %x : i8 to f32
  %1 = arith.cmpf ueq, %0, %c3 : f32
  %2 = arith.cmpf ugt, %0, %c3 : f32
  %3 = arith.cmpf uge, %0, %c3 : f32
  %4 = arith.cmpf ult, %0, %c3 : f32
  %5 = arith.cmpf ule, %0, %c3 : f32
  %6 = arith.cmpf une, %0, %c3 : f32
  %7 = arith.cmpf uno, %0, %c3 : f32
  %8 = arith.cmpf true, %0, %c3 : f32
  return %1, %2, %3, %4, %5, %6, %7, %8 : i1, i1, i1, i1, i1, i1, i1, i1
}

// CHECK-LABEL: @positive_fraction(
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %c3_i8 = arith.constant 3 : i8
// CHECK-NEXT: %0 = arith.cmpi sle, %arg0, %c3_i8 : i8
// CHECK-NEXT: %1 = arith.cmpi sle, %arg0, %c3_i8 : i8
// CHECK-NEXT: %2 = arith.cmpi sgt, %arg0, %c3_i8 : i8
// CHECK-NEXT: %3 = arith.cmpi sgt, %arg0, %c3_i8 : i8
// CHECK-NEXT: return %false, %true, %0, %1, %2, %3 :
func.func @positive_fraction(%x: i8) -> (i1, i1, i1, i1, i1, i1) {
  %c3.5 = arith.constant 3.5 : f32
  %0 = arith.sitofp %x : i8 to f32
  %1 = arith.cmpf oeq, %0, %c3.5 : f32
  %2 = arith.cmpf one, %0, %c3.5 : f32
  %3 = arith.cmpf olt, %0, %c3.5 : f32
  %4 = arith.cmpf ole, %0, %c3.5 : f32
  %5 = arith.cmpf ogt, %0, %c3.5 : f32
  %6 = arith.cmpf oge, %0, %c3.5 : f32
  return %1, %2, %3, %4, %5, %6 : i1, i1, i1, i1, i1, i1
}

// CHECK-LABEL: @negative_fraction(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %c-3_i8 = arith.constant -3 : i8
// CHECK-NEXT: %0 = arith.cmpi slt, %arg0, %c-3_i8 : i8
// CHECK-NEXT: %1 = arith.cmpi slt, %arg0, %c-3_i8 : i8
// CHECK-NEXT: %2 = arith.cmpi sge, %arg0, %c-3_i8 : i8
// CHECK-NEXT: %3 = arith.cmpi sge, %arg0, %c-3_i8 : i8
// CHECK-NEXT: return %0, %1, %2, %3, %true :
func.func @negative_fraction(%x: i8) -> (i1, i1, i1, i1, i1) {
  %cm3.5 = arith.constant -3.5 : f32
  %cm0.5 = arith.constant -0.5 : f32
  %0 = arith.sitofp %x : i8 to f32
  %1 = arith.cmpf olt, %0, %cm3.5 : f32
  %2 = arith.cmpf ole, %0, %cm3.5 : f32
  %3 = arith.cmpf ogt, %0, %cm3.5 : f32
  %4 = arith.cmpf oge, %0, %cm3.5 : f32
  %5 = arith.uitofp %x : i8 to f32
  %6 = arith.cmpf ogt, %5, %cm0.5 : f32
  return %1, %2, %3, %4, %6 : i1, i1, i1, i1, i1
}

// CHECK-LABEL: @out_of_range(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: return %true, %false, %true, %false :
func.func @out_of_range(%x: i8) -> (i1, i1, i1, i1) {
  %c127.5 = arith.constant 127.5 : f32
  %inf = arith.constant 0x7F800000 : f32
  %cm129 = arith.constant -129.0 : f32
  %c256 = arith.constant 256.0 : f32
  %0 = arith.sitofp %x : i8 to f32
  %1 = arith.cmpf olt, %0, %c127.5 : f32
  %2 = arith.cmpf oge, %0, %inf : f32
  %3 = arith.cmpf ogt, %0, %cm129 : f32
  %4 = arith.uitofp %x : i8 to f32
  %5 = arith.cmpf ueq, %4, %c256 : f32
  return %1, %2, %3, %5 : i1, i1, i1, i1
}

// CHECK-LABEL: @edge_of_range(
// CHECK-NEXT: %false = arith.constant false
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %c-128_i8 = arith.constant -128 : i8
// CHECK-NEXT: %c127_i8 = arith.constant 127 : i8
// CHECK-NEXT: %0 = arith.cmpi slt, %arg0, %c127_i8 : i8
// CHECK-NEXT: %1 = arith.cmpi sgt, %arg0, %c-128_i8 : i8
// CHECK-NEXT: %2 = arith.cmpi eq, %arg0, %c0_i8 : i8
// CHECK-NEXT: %3 = arith.cmpi slt, %arg1, %false : i1
// CHECK-NEXT: return %0, %1, %2, %3 :
func.func @edge_of_range(%x: i8, %p: i1) -> (i1, i1, i1, i1) {
  %c127 = arith.constant 127.0 : f32
  %cm128 = arith.constant -128.0 : f32
  %cm0 = arith.constant -0.0 : f32
  %cm0.5 = arith.constant -0.5 : f32
  %0 = arith.sitofp %x : i8 to f32
  %1 = arith.cmpf olt, %0, %c127 : f32
  %2 = arith.cmpf ogt, %0, %cm128 : f32
  %3 = arith.uitofp %x : i8 to f32
  %4 = arith.cmpf oeq, %3, %cm0 : f32
  %5 = arith.sitofp %p : i1 to f32
  %6 = arith.cmpf olt, %5, %cm0.5 : f32
  return %1, %2, %4, %6 : i1, i1, i1, i1
}

// 2^24 + 1 rounds to 2^24, and 65520 to infinity in f16.
// CHECK-LABEL: @conversion_rounds(
// CHECK-NEXT: %true = arith.constant true
// CHECK-NEXT: %c16777215_i32 = arith.constant 16777215 : i32
// CHECK-NEXT: %cst = arith.constant 0x4B800000 : f32
// CHECK-NEXT: %cst_0 = arith.constant 0x7C00 : f16
// CHECK-NEXT: %0 = arith.sitofp %arg0 : i32 to f32
// CHECK-NEXT: %1 = arith.cmpi eq, %arg0, %c16777215_i32 : i32
// CHECK-NEXT: %2 = arith.cmpf oeq, %0, %cst : f32
// CHECK-NEXT: %3 = arith.sitofp %arg0 : i32 to f16
// CHECK-NEXT: %4 = arith.cmpf olt, %3, %cst_0 : f16
// CHECK-NEXT: return %1, %2, %true, %4 :
func.func @conversion_rounds(%x: i32) -> (i1, i1, i1, i1) {
  %c16777215 = arith.constant 16777215.0 : f32
  %c16777216 = arith.constant 16777216.0 : f32
  %inf = arith.constant 0x7F800000 : f32
  %c0x7C00 = arith.constant 0x7C00 : f16
  %0 = arith.sitofp %x : i32 to f32
  %1 = arith.cmpf oeq, %0, %c16777215 : f32
  %2 = arith.cmpf oeq, %0, %c16777216 : f32
  %3 = arith.cmpf olt, %0, %inf : f32
  %4 = arith.sitofp %x : i32 to f16
  %5 = arith.cmpf olt, %4, %c0x7C00 : f16
  return %1, %2, %3, %5 : i1, i1, i1, i1
}

// 1000 converts to NaN, which only olt takes for a large number.
// CHECK-LABEL: @conversion_overflows_to_nan(
// CHECK-NEXT: %c2_i32 = arith.constant 2 : i32
// CHECK-NEXT: %cst = arith.constant 2.000000e+00 : f8E4M3FN
// CHECK-NEXT: %0 = arith.uitofp %arg0 : i32 to f8E4M3FN
// CHECK-NEXT: %1 = arith.cmpi ult, %arg0, %c2_i32 : i32
// CHECK-NEXT: %2 = arith.cmpf ult, %0, %cst : f8E4M3FN
// CHECK-NEXT: %3 = arith.sitofp %arg0 : i32 to f8E4M3FN
// CHECK-NEXT: %4 = arith.cmpf olt, %3, %cst : f8E4M3FN
// CHECK-NEXT: %5 = arith.cmpf ord, %3, %cst : f8E4M3FN
// CHECK-NEXT: return %1, %2, %4, %5 :
func.func @conversion_overflows_to_nan(%x: i32) -> (i1, i1, i1, i1) {
  %c2 = arith.constant 2.0 : f8E4M3FN
  %0 = arith.uitofp %x : i32 to f8E4M3FN
  %1 = arith.cmpf olt, %0, %c2 : f8E4M3FN
  %2 = arith.cmpf ult, %0, %c2 : f8E4M3FN
  %3 = arith.sitofp %x : i32 to f8E4M3FN
  %4 = arith.cmpf olt, %3, %c2 : f8E4M3FN
  %5 = arith.cmpf ord, %3, %c2 : f8E4M3FN
  return %1, %2, %4, %5 : i1, i1, i1, i1
}

// 8 converts to 7.5, the largest value.
// CHECK-LABEL: @conversion_saturates(
// CHECK-NEXT: %c7_i8 = arith.constant 7 : i8
// CHECK-NEXT: %cst = arith.constant 7.500000e+00 : f6E2M3FN
// CHECK-NEXT: %0 = arith.sitofp %arg0 : i8 to f6E2M3FN
// CHECK-NEXT: %1 = arith.cmpi eq, %arg0, %c7_i8 : i8
// CHECK-NEXT: %2 = arith.cmpf oeq, %0, %cst : f6E2M3FN
// CHECK-NEXT: return %1, %2 :
func.func @conversion_saturates(%x: i8) -> (i1, i1) {
  %c7 = arith.constant 7.0 : f6E2M3FN
  %c7.5 = arith.constant 7.5 : f6E2M3FN
  %0 = arith.sitofp %x : i8 to f6E2M3FN
  %1 = arith.cmpf oeq, %0, %c7 : f6E2M3FN
  %2 = arith.cmpf oeq, %0, %c7.5 : f6E2M3FN
  return %1, %2 : i1, i1
}

// CHECK-LABEL: @without_negative_zero(
// CHECK-NEXT: %c2_i8 = arith.constant 2 : i8
// CHECK-NEXT: %0 = arith.cmpi sgt, %arg0, %c2_i8 : i8
// CHECK-NEXT: return %0 :
func.func @without_negative_zero(%x: i8) -> i1 {
  %c2 = arith.constant 2.0 : f8E4M3FNUZ
  %0 = arith.sitofp %x : i8 to f8E4M3FNUZ
  %1 = arith.cmpf ogt, %0, %c2 : f8E4M3FNUZ
  return %1 : i1
}

// CHECK-LABEL: @not_scalar(
// CHECK-NEXT: %cst = arith.constant dense<3.000000e+00> : vector<2xf32>
// CHECK-NEXT: %cst_0 = arith.constant dense<3.000000e+02> : tensor<2xf32>
// CHECK-NEXT: %cst_1 = arith.constant dense<0x7FC00000> : vector<2xf32>
// CHECK-NEXT: %0 = arith.sitofp %arg0 : vector<2xi8> to vector<2xf32>
// CHECK-NEXT: %1 = arith.cmpf olt, %0, %cst : vector<2xf32>
// CHECK-NEXT: %2 = arith.uitofp %arg1 : tensor<2xi8> to tensor<2xf32>
// CHECK-NEXT: %3 = arith.cmpf olt, %2, %cst_0 : tensor<2xf32>
// CHECK-NEXT: %4 = arith.cmpf oeq, %arg2, %cst_1 : vector<2xf32>
// CHECK-NEXT: return %1, %3, %4 :
func.func @not_scalar(%v: vector<2xi8>, %t: tensor<2xi8>, %f: vector<2xf32>) -> (vector<2xi1>, tensor<2xi1>,
    vector<2xi1>) {
  %c3 = arith.constant dense<3.0> : vector<2xf32>
  %c300 = arith.constant dense<300.0> : tensor<2xf32>
  %nan = arith.constant dense<0x7FC00000> : vector<2xf32>
  %0 = arith.sitofp %v : vector<2xi8> to vector<2xf32>
  %1 = arith.cmpf olt, %0, %c3 : vector<2xf32>
  %2 = arith.uitofp %t : tensor<2xi8> to tensor<2xf32>
  %3 = arith.cmpf olt, %2, %c300 : tensor<2xf32>
  %4 = arith.cmpf oeq, %f, %nan : vector<2xf32>
  return %1, %3, %4 : vector<2xi1>, tensor<2xi1>, vector<2xi1>
}
