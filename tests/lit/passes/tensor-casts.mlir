// Static sizes move from casts and constants into the ops that make tensors.
// RUN: pleat-opt %s --canonicalize | FileCheck %s
// RUN: pleat check %s --solver none -- pleat opt --canonicalize

// CHECK-LABEL: @chain(
// CHECK-NEXT: return %arg0
func.func @chain(%t: tensor<4xi32>) -> tensor<4xi32> {
  %0 = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %1 = tensor.cast %0 : tensor<?xi32> to tensor<4xi32>
  return %1 : tensor<4xi32>
}

// CHECK-LABEL: @chain_that_claims(
// CHECK-NEXT: tensor.cast
// CHECK-NEXT: tensor.cast
func.func @chain_that_claims(%t: tensor<?x?xi32>) -> tensor<?x2xi32> {
  %0 = tensor.cast %t : tensor<?x?xi32> to tensor<3x?xi32>
  %1 = tensor.cast %0 : tensor<3x?xi32> to tensor<?x2xi32>
  return %1 : tensor<?x2xi32>
}

// CHECK-LABEL: @bitcasts(
// CHECK-NEXT: return %arg0
func.func @bitcasts(%t: tensor<4xi32>) -> tensor<4xi32> {
  %0 = tensor.bitcast %t : tensor<4xi32> to tensor<4xf32>
  %1 = tensor.bitcast %0 : tensor<4xf32> to tensor<4xi32>
  return %1 : tensor<4xi32>
}

// CHECK-LABEL: @empty(
// CHECK-NEXT: tensor.empty() : tensor<2x3xi32>
// CHECK-NEXT: return
func.func @empty(%n: index) -> tensor<2x3xi32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.empty(%c2, %n) : tensor<?x?xi32>
  %1 = tensor.cast %0 : tensor<?x?xi32> to tensor<2x3xi32>
  return %1 : tensor<2x3xi32>
}

// CHECK-LABEL: @slice(
// CHECK-NEXT: tensor.extract_slice %arg0[1] [2] [1]
// CHECK-NEXT: return
func.func @slice(%t: tensor<8xi32>, %n: index) -> tensor<2xi32> {
  %0 = tensor.extract_slice %t[1] [%n] [1] : tensor<8xi32> to tensor<?xi32>
  %1 = tensor.cast %0 : tensor<?xi32> to tensor<2xi32>
  return %1 : tensor<2xi32>
}

// CHECK-LABEL: @insert(
// CHECK: tensor.insert %arg1 into %arg0
// CHECK-NEXT: tensor.cast
func.func @insert(%t: tensor<4xi32>, %x: i32) -> tensor<?xi32> {
  %c1 = arith.constant 1 : index
  %0 = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %1 = tensor.insert %x into %0[%c1] : tensor<?xi32>
  return %1 : tensor<?xi32>
}

// CHECK-LABEL: @generate(
// CHECK: } : tensor<3xi32>
// CHECK-NEXT: tensor.cast
func.func @generate(%x: i32) -> tensor<?xi32> {
  %c3 = arith.constant 3 : index
  %0 = tensor.generate %c3 {
  ^bb0(%i: index):
    tensor.yield %x : i32
  } : tensor<?xi32>
  return %0 : tensor<?xi32>
}

// CHECK-LABEL: @concat(
// CHECK: (tensor<2x3xi32>, tensor<1x3xi32>) -> tensor<3x3xi32>
// CHECK-NEXT: tensor.cast
// CHECK-NEXT: return
func.func @concat(%a: tensor<2x?xi32>, %b: tensor<1x3xi32>) -> tensor<?x?xi32> {
  %0 = tensor.concat dim(0) %a, %b : (tensor<2x?xi32>, tensor<1x3xi32>) -> tensor<?x?xi32>
  %1 = tensor.concat dim(1) %0 : (tensor<?x?xi32>) -> tensor<?x?xi32>
  return %1 : tensor<?x?xi32>
}
