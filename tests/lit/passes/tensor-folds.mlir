// Constants pass through the tensor ops that move elements.
// RUN: pleat-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: @splat_stays_one
// CHECK-NEXT: %[[C:.*]] = arith.constant dense<3> : tensor<1000000x1000000xi8>
// CHECK-NEXT: return %[[C]]
func.func @splat_stays_one() -> tensor<1000000x1000000xi8> {
  %x = arith.constant 3 : i8
  %i = arith.constant 5 : index
  %0 = tensor.splat %x : tensor<1000000x1000000xi8>
  %1 = tensor.insert %x into %0[%i, %i] : tensor<1000000x1000000xi8>
  return %1 : tensor<1000000x1000000xi8>
}

// CHECK-LABEL: @from_elements
// CHECK-NEXT: %[[C:.*]] = arith.constant dense<[-1, 2]> : tensor<2xi65>
// CHECK-NEXT: return %[[C]]
func.func @from_elements() -> tensor<2xi65> {
  %a = arith.constant -1 : i65
  %b = arith.constant 2 : i65
  %0 = tensor.from_elements %a, %b : tensor<2xi65>
  return %0 : tensor<2xi65>
}

// CHECK-LABEL: @extract
// CHECK-DAG: %[[A:.*]] = arith.constant 4 : i32
// CHECK-DAG: %[[B:.*]] = arith.constant 9 : i32
// CHECK-DAG: %[[Z:.*]] = complex.constant [3.000000e+00 : f32, 4.000000e+00 : f32]
// CHECK: return %[[A]], %[[B]], %[[Z]]
func.func @extract(%i: index) -> (i32, i32, complex<f32>) {
  %table = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %nines = arith.constant dense<9> : tensor<4xi32>
  %pairs = arith.constant dense<[(1.0, 2.0), (3.0, 4.0)]> : tensor<2xcomplex<f32>>
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.extract %table[%c1, %c0] : tensor<2x3xi32>
  %1 = tensor.extract %nines[%i] : tensor<4xi32>
  %2 = tensor.extract %pairs[%c1] : tensor<2xcomplex<f32>>
  return %0, %1, %2 : i32, i32, complex<f32>
}

// CHECK-LABEL: @unfolded
// CHECK: tensor.extract
// CHECK-NEXT: tensor.extract
// CHECK-NEXT: tensor.insert
// CHECK-NEXT: tensor.splat
// CHECK-NEXT: tensor.from_elements
func.func @unfolded(%i: index) -> (f32, f32, tensor<4xf32>, tensor<?xf32>, tensor<2xf32>) {
  %table = arith.constant dense<[1.0, 2.0]> : tensor<2xf32>
  %zeros = arith.constant dense<0.0> : tensor<4xf32>
  %minus_zero = arith.constant -0.0 : f32
  %poison = ub.poison : f32
  %c2 = arith.constant 2 : index
  %0 = tensor.extract %table[%c2] : tensor<2xf32>
  %1 = tensor.extract %table[%i] : tensor<2xf32>
  %2 = tensor.insert %minus_zero into %zeros[%c2] : tensor<4xf32>
  %3 = tensor.splat %minus_zero[%i] : tensor<?xf32>
  %4 = tensor.from_elements %poison, %minus_zero : tensor<2xf32>
  return %0, %1, %2, %3, %4 : f32, f32, tensor<4xf32>, tensor<?xf32>, tensor<2xf32>
}
