// An op that moves the elements of a fill is a fill.
// RUN: pleat-opt %s --canonicalize | FileCheck %s
// RUN: pleat check %s --solver none -- pleat opt --canonicalize

// CHECK-LABEL: @moved(
// CHECK-NEXT: return %arg3
func.func @moved(%t: tensor<6xi32>, %u: tensor<3x2xi32>, %v: tensor<3x2xi32>, %x: i32) -> i32 {
  %c7 = arith.constant 7 : index
  %0 = linalg.fill ins(%x : i32) outs(%t : tensor<6xi32>) -> tensor<6xi32>
  %1 = tensor.expand_shape %0 [[0, 1]] output_shape [2, 3] : tensor<6xi32> into tensor<2x3xi32>
  %2 = linalg.transpose ins(%1 : tensor<2x3xi32>) outs(%u : tensor<3x2xi32>) permutation = [1, 0]
  %3 = linalg.copy ins(%2 : tensor<3x2xi32>) outs(%v : tensor<3x2xi32>) -> tensor<3x2xi32>
  %4 = tensor.collapse_shape %3 [[0, 1]] : tensor<3x2xi32> into tensor<6xi32>
  %5 = tensor.concat dim(0) %4, %0 : (tensor<6xi32>, tensor<6xi32>) -> tensor<12xi32>
  %6 = tensor.extract %5[%c7] : tensor<12xi32>
  return %6 : i32
}

// CHECK-LABEL: @padded(
// CHECK: tensor.empty
// CHECK-NEXT: linalg.fill
// CHECK-NEXT: return
func.func @padded(%t: tensor<?xi32>, %x: i32) -> tensor<?xi32> {
  %0 = linalg.fill ins(%x : i32) outs(%t : tensor<?xi32>) -> tensor<?xi32>
  %1 = tensor.pad %0 low[1] high[2] {
  ^bb0(%i0: index):
    tensor.yield %x : i32
  } : tensor<?xi32> to tensor<?xi32>
  return %1 : tensor<?xi32>
}

// CHECK-LABEL: @padded_with_another(
// CHECK: tensor.pad
func.func @padded_with_another(%t: tensor<2xi32>, %x: i32, %y: i32) -> tensor<5xi32> {
  %0 = linalg.fill ins(%x : i32) outs(%t : tensor<2xi32>) -> tensor<2xi32>
  %1 = tensor.pad %0 low[1] high[2] {
  ^bb0(%i0: index):
    tensor.yield %y : i32
  } : tensor<2xi32> to tensor<5xi32>
  return %1 : tensor<5xi32>
}

// CHECK-LABEL: @overwritten(
// CHECK-NEXT: linalg.copy ins(%arg1 : tensor<2xi32>) outs(%arg0
func.func @overwritten(%t: tensor<2xi32>, %u: tensor<2xi32>, %x: i32) -> tensor<2xi32> {
  %0 = linalg.fill ins(%x : i32) outs(%t : tensor<2xi32>) -> tensor<2xi32>
  %1 = linalg.copy ins(%u : tensor<2xi32>) outs(%0 : tensor<2xi32>) -> tensor<2xi32>
  return %1 : tensor<2xi32>
}

// CHECK-LABEL: @packed(
// CHECK-NEXT: outs(%arg1
// CHECK-NEXT: return
func.func @packed(%t: tensor<4xi32>, %u: tensor<2x2xi32>, %x: i32) -> tensor<2x2xi32> {
  %0 = linalg.fill ins(%x : i32) outs(%t : tensor<4xi32>) -> tensor<4xi32>
  %1 = linalg.pack %0 inner_dims_pos = [0] inner_tiles = [2] into %u : tensor<4xi32> -> tensor<2x2xi32>
  return %1 : tensor<2x2xi32>
}

// CHECK-LABEL: @inserted(
// CHECK: tensor.insert_slice %arg1 into %0[2] [2] [1]
func.func @inserted(%t: tensor<9xi32>, %u: tensor<2xi32>, %x: i32) -> tensor<9xi32> {
  %0 = linalg.fill ins(%x : i32) outs(%t : tensor<9xi32>) -> tensor<9xi32>
  %1 = tensor.pad %u low[1] high[1] {
  ^bb0(%i0: index):
    tensor.yield %x : i32
  } : tensor<2xi32> to tensor<4xi32>
  %2 = tensor.insert_slice %1 into %0[1] [4] [1] : tensor<4xi32> into tensor<9xi32>
  return %2 : tensor<9xi32>
}

// CHECK-LABEL: @inserted_with_stride(
// CHECK: tensor.pad
func.func @inserted_with_stride(%t: tensor<9xi32>, %u: tensor<2xi32>, %x: i32) -> tensor<9xi32> {
  %0 = linalg.fill ins(%x : i32) outs(%t : tensor<9xi32>) -> tensor<9xi32>
  %1 = tensor.pad %u low[1] high[1] {
  ^bb0(%i0: index):
    tensor.yield %x : i32
  } : tensor<2xi32> to tensor<4xi32>
  %2 = tensor.insert_slice %1 into %0[1] [4] [2] : tensor<4xi32> into tensor<9xi32>
  return %2 : tensor<9xi32>
}
