// Packing and unpacking cancel, and their sizes become static.
// RUN: pleat-opt %s --canonicalize | FileCheck %s
// RUN: pleat check %s --solver none -- pleat opt --canonicalize

// CHECK-LABEL: @round_trip(
// CHECK-NEXT: return %arg0
func.func @round_trip(%t: tensor<4xi32>, %p: tensor<2x2xi32>, %u: tensor<4xi32>) -> tensor<4xi32> {
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [2] into %p : tensor<4xi32> -> tensor<2x2xi32>
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [2] into %u : tensor<2x2xi32> -> tensor<4xi32>
  return %1 : tensor<4xi32>
}

// CHECK-LABEL: @round_trip_may_shrink(
// CHECK-NEXT: linalg.pack
// CHECK-NEXT: linalg.unpack
func.func @round_trip_may_shrink(%t: tensor<?xi32>, %p: tensor<2x2xi32>, %u: tensor<?xi32>) -> tensor<?xi32> {
  %0 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [2] into %p : tensor<?xi32> -> tensor<2x2xi32>
  %1 = linalg.unpack %0 inner_dims_pos = [0] inner_tiles = [2] into %u : tensor<2x2xi32> -> tensor<?xi32>
  return %1 : tensor<?xi32>
}

// CHECK-LABEL: @back_again(
// CHECK-NEXT: return %arg1
func.func @back_again(%t: tensor<4xi32>, %p: tensor<2x2xi32>, %q: tensor<2x2xi32>, %x: i32) -> tensor<2x2xi32> {
  %0 = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [2] into %t : tensor<2x2xi32> -> tensor<4xi32>
  %1 = linalg.pack %0 padding_value(%x : i32) inner_dims_pos = [0] inner_tiles = [2] into %q : tensor<4xi32> -> tensor<2x2xi32>
  return %1 : tensor<2x2xi32>
}

// CHECK-LABEL: @sizes(
// CHECK: inner_tiles = [2] into %{{.*}} : tensor<4x3xi32> -> tensor<2x3x2xi32>
func.func @sizes(%t: tensor<4x3xi32>, %p: tensor<2x?x2xi32>) -> tensor<2x?x?xi32> {
  %c2 = arith.constant 2 : index
  %0 = tensor.cast %p : tensor<2x?x2xi32> to tensor<2x?x?xi32>
  %1 = linalg.pack %t inner_dims_pos = [0] inner_tiles = [%c2] into %0 : tensor<4x3xi32> -> tensor<2x?x?xi32>
  return %1 : tensor<2x?x?xi32>
}

// CHECK-LABEL: @splats(
// CHECK-NEXT: dense<5> : tensor<3xi32>
func.func @splats(%p: tensor<2x2xi32>, %t: tensor<3xi32>) -> tensor<3xi32> {
  %0 = arith.constant dense<5> : tensor<4xi32>
  %1 = linalg.pack %0 inner_dims_pos = [0] inner_tiles = [2] into %p : tensor<4xi32> -> tensor<2x2xi32>
  %2 = linalg.unpack %1 inner_dims_pos = [0] inner_tiles = [2] into %t : tensor<2x2xi32> -> tensor<3xi32>
  return %2 : tensor<3xi32>
}

// CHECK-LABEL: @sliced(
// CHECK-NEXT: tensor.extract_slice %arg1
// CHECK-NEXT: tensor<2x2xi32> -> tensor<3xi32>
func.func @sliced(%p: tensor<2x2xi32>, %t: tensor<4xi32>, %x: i32) -> tensor<3xi32> {
  %0 = linalg.fill ins(%x : i32) outs(%t : tensor<4xi32>) -> tensor<4xi32>
  %1 = linalg.unpack %p inner_dims_pos = [0] inner_tiles = [2] into %0 : tensor<2x2xi32> -> tensor<4xi32>
  %2 = tensor.extract_slice %1[0] [3] [1] : tensor<4xi32> to tensor<3xi32>
  return %2 : tensor<3xi32>
}
