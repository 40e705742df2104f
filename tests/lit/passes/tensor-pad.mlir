// Padding becomes static, is joined, or goes.
// RUN: pleat-opt %s --canonicalize | FileCheck %s
// RUN: pleat check %s --solver none -- pleat opt --canonicalize

// CHECK-LABEL: @nothing(
// CHECK-NEXT: return %arg0
func.func @nothing(%t: tensor<?xi32>, %x: i32) -> tensor<?xi32> {
  %c0 = arith.constant 0 : index
  %0 = tensor.pad %t low[0] high[%c0] {
  ^bb0(%i0: index):
    tensor.yield %x : i32
  } : tensor<?xi32> to tensor<?xi32>
  return %0 : tensor<?xi32>
}

// CHECK-LABEL: @nofold(
// CHECK-NEXT: tensor.pad
func.func @nofold(%t: tensor<4xi32>, %x: i32) -> tensor<4xi32> {
  %0 = tensor.pad %t nofold low[0] high[0] {
  ^bb0(%i0: index):
    tensor.yield %x : i32
  } : tensor<4xi32> to tensor<4xi32>
  return %0 : tensor<4xi32>
}

// CHECK-LABEL: @static(
// CHECK-NEXT: tensor.pad %arg0 low[1] high[2]
// CHECK: tensor<4xi32> to tensor<7xi32>
func.func @static(%t: tensor<4xi32>, %x: i32) -> tensor<?xi32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %1 = tensor.pad %0 low[1] high[%c2] {
  ^bb0(%i0: index):
    tensor.yield %x : i32
  } : tensor<?xi32> to tensor<?xi32>
  return %1 : tensor<?xi32>
}

// CHECK-LABEL: @claimed(
// CHECK: } : tensor<?xi32> to tensor<4xi32>
// CHECK-NEXT: return
func.func @claimed(%t: tensor<?xi32>, %x: i32) -> tensor<4xi32> {
  %0 = tensor.pad %t low[1] high[2] {
  ^bb0(%i0: index):
    tensor.yield %x : i32
  } : tensor<?xi32> to tensor<?xi32>
  %1 = tensor.cast %0 : tensor<?xi32> to tensor<4xi32>
  return %1 : tensor<4xi32>
}

// CHECK-LABEL: @twice(
// CHECK-NEXT: tensor.pad %arg0 low[4] high[2]
func.func @twice(%t: tensor<2xi32>, %x: i32) -> tensor<8xi32> {
  %0 = tensor.pad %t low[1] high[2] {
  ^bb0(%i0: index):
    tensor.yield %x : i32
  } : tensor<2xi32> to tensor<5xi32>
  %1 = tensor.pad %0 low[3] high[0] {
  ^bb0(%i0: index):
    tensor.yield %x : i32
  } : tensor<5xi32> to tensor<8xi32>
  return %1 : tensor<8xi32>
}

// CHECK-LABEL: @two_values(
// CHECK: tensor.pad
// CHECK: tensor.pad
func.func @two_values(%t: tensor<2xi32>, %x: i32, %y: i32) -> tensor<8xi32> {
  %0 = tensor.pad %t low[1] high[2] {
  ^bb0(%i0: index):
    tensor.yield %x : i32
  } : tensor<2xi32> to tensor<5xi32>
  %1 = tensor.pad %0 low[3] high[0] {
  ^bb0(%i0: index):
    tensor.yield %y : i32
  } : tensor<5xi32> to tensor<8xi32>
  return %1 : tensor<8xi32>
}

// CHECK-LABEL: @orthogonal(
// CHECK: tensor.extract_slice %arg0[1, 2] [2, 1]
// CHECK-NEXT: high[1, 2]
func.func @orthogonal(%t: tensor<4x4xi32>) -> tensor<3x3xi32> {
  %x = arith.constant 7 : i32
  %0 = tensor.extract_slice %t[1, 0] [2, 4] [1, 1] : tensor<4x4xi32> to tensor<2x4xi32>
  %1 = tensor.pad %0 low[0, 0] high[1, 0] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %x : i32
  } : tensor<2x4xi32> to tensor<3x4xi32>
  %2 = tensor.extract_slice %1[0, 2] [3, 1] [1, 1] : tensor<3x4xi32> to tensor<3x1xi32>
  %3 = tensor.pad %2 low[0, 0] high[0, 2] {
  ^bb0(%i0: index, %i1: index):
    tensor.yield %x : i32
  } : tensor<3x1xi32> to tensor<3x3xi32>
  return %3 : tensor<3x3xi32>
}
