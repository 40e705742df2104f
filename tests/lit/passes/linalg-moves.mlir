// Copies, transposes and broadcasts are joined, or go.
// RUN: pleat-opt %s --canonicalize | FileCheck %s
// RUN: pleat check %s --solver none -- pleat opt --canonicalize

// CHECK-LABEL: @identity(
// CHECK-NEXT: return %arg0
func.func @identity(%a: tensor<3xi32>, %b: tensor<3xi32>) -> tensor<3xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>],
    iterator_types = ["parallel"]} ins(%a : tensor<3xi32>) outs(%b : tensor<3xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<3xi32>
  return %0 : tensor<3xi32>
}

// CHECK-LABEL: @diagonal(
// CHECK-NEXT: linalg.generic
func.func @diagonal(%a: tensor<3x3xi32>, %b: tensor<3x3xi32>) -> tensor<3x3xi32> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i) -> (i, i)>, affine_map<(i) -> (i, i)>],
    iterator_types = ["parallel"]} ins(%a : tensor<3x3xi32>) outs(%b : tensor<3x3xi32>) {
  ^bb0(%in: i32, %out: i32):
    linalg.yield %in : i32
  } -> tensor<3x3xi32>
  return %0 : tensor<3x3xi32>
}

// CHECK-LABEL: @copy(
// CHECK-NEXT: return
func.func @copy(%m: memref<3xi32>) {
  linalg.copy ins(%m : memref<3xi32>) outs(%m : memref<3xi32>)
  return
}

// CHECK-LABEL: @transposes(
// CHECK-NEXT: return %arg0
func.func @transposes(%a: tensor<2x3xi32>, %b: tensor<3x2xi32>, %c: tensor<2x3xi32>) -> tensor<2x3xi32> {
  %0 = linalg.transpose ins(%a : tensor<2x3xi32>) outs(%b : tensor<3x2xi32>) permutation = [1, 0]
  %1 = linalg.transpose ins(%0 : tensor<3x2xi32>) outs(%c : tensor<2x3xi32>) permutation = [1, 0]
  %2 = linalg.broadcast ins(%1 : tensor<2x3xi32>) outs(%c : tensor<2x3xi32>) dimensions = []
  return %2 : tensor<2x3xi32>
}

// CHECK-LABEL: @broadcasts(
// CHECK-NEXT: dimensions = [0, 2]
// CHECK-NEXT: return
func.func @broadcasts(%a: tensor<2xi32>, %b: tensor<3x2xi32>, %c: tensor<3x2x4xi32>) -> tensor<3x2x4xi32> {
  %0 = linalg.broadcast ins(%a : tensor<2xi32>) outs(%b : tensor<3x2xi32>) dimensions = [0]
  %1 = linalg.broadcast ins(%0 : tensor<3x2xi32>) outs(%c : tensor<3x2x4xi32>) dimensions = [2]
  return %1 : tensor<3x2x4xi32>
}

// CHECK-LABEL: @transposed_broadcast(
// CHECK: permutation = [1, 0]
// CHECK-NEXT: dimensions = [0]
func.func @transposed_broadcast(%a: tensor<2x3xi32>, %b: tensor<2x4x3xi32>, %c: tensor<4x3x2xi32>) -> tensor<4x3x2xi32> {
  %0 = linalg.broadcast ins(%a : tensor<2x3xi32>) outs(%b : tensor<2x4x3xi32>) dimensions = [1]
  %1 = linalg.transpose ins(%0 : tensor<2x4x3xi32>) outs(%c : tensor<4x3x2xi32>) permutation = [1, 2, 0]
  return %1 : tensor<4x3x2xi32>
}
