// The rewrites of the ops that make masks, and of vector.mask.
// RUN: pleat-opt %s --canonicalize | FileCheck %s
// RUN: pleat check %s --solver none -- pleat opt --canonicalize

// CHECK-LABEL: func.func @constant_bounds(
// CHECK-DAG: %[[NONE:.*]] = arith.constant dense<false> : vector<4x3xi1>
// CHECK-DAG: %[[ALL:.*]] = arith.constant dense<true> : vector<4x3xi1>
// CHECK: %[[SOME:.*]] = vector.constant_mask [2, 3]
// CHECK: %[[OPEN:.*]] = vector.create_mask %c2, %arg0
// CHECK: return %[[SOME]], %[[NONE]], %[[ALL]], %[[OPEN]]
func.func @constant_bounds(%n: index) -> (vector<4x3xi1>, vector<4x3xi1>, vector<4x3xi1>, vector<4x3xi1>) {
  %below = arith.constant -1 : index
  %c2 = arith.constant 2 : index
  %c9 = arith.constant 9 : index
  %some = vector.create_mask %c2, %c9 : vector<4x3xi1>
  %none = vector.create_mask %c2, %below : vector<4x3xi1>
  %all = vector.create_mask %c9, %c9 : vector<4x3xi1>
  %open = vector.create_mask %c2, %n : vector<4x3xi1>
  return %some, %none, %all, %open : vector<4x3xi1>, vector<4x3xi1>, vector<4x3xi1>, vector<4x3xi1>
}

// CHECK-LABEL: func.func @rows(
// CHECK: %[[NONE:.*]] = arith.constant dense<false>
// CHECK: %[[INSIDE:.*]] = vector.create_mask %arg0 : vector<3xi1>
// CHECK: %[[ANY:.*]] = vector.extract
// CHECK: return %[[INSIDE]], %[[NONE]], %[[ANY]]
func.func @rows(%n: index, %i: index) -> (vector<3xi1>, vector<3xi1>, vector<3xi1>) {
  %c2 = arith.constant 2 : index
  %m = vector.create_mask %c2, %n : vector<4x3xi1>
  %inside = vector.extract %m[1] : vector<3xi1> from vector<4x3xi1>
  %outside = vector.extract %m[2] : vector<3xi1> from vector<4x3xi1>
  %any = vector.extract %m[%i] : vector<3xi1> from vector<4x3xi1>
  return %inside, %outside, %any : vector<3xi1>, vector<3xi1>, vector<3xi1>
}

// CHECK-LABEL: func.func @reshaped(
// CHECK: vector.create_mask %arg1, %arg0 : vector<3x4xi1>
// CHECK: vector.create_mask %arg0 : vector<4xi1>
// CHECK: vector.shape_cast
func.func @reshaped(%n: index, %k: index) -> (vector<3x4xi1>, vector<4xi1>, vector<4xi1>) {
  %c1 = arith.constant 1 : index
  %m = vector.create_mask %n, %k : vector<4x3xi1>
  %t = vector.transpose %m, [1, 0] : vector<4x3xi1> to vector<3x4xi1>
  %column = vector.create_mask %n, %c1 : vector<4x1xi1>
  %flat = vector.shape_cast %column : vector<4x1xi1> to vector<4xi1>
  %maybe = vector.create_mask %n, %k : vector<4x1xi1>
  %stays = vector.shape_cast %maybe : vector<4x1xi1> to vector<4xi1>
  return %t, %flat, %stays : vector<3x4xi1>, vector<4xi1>, vector<4xi1>
}

// An unknown bound less an offset could wrap.
// CHECK-LABEL: func.func @slices(
// CHECK: vector.constant_mask [2] : vector<4xi1>
// CHECK: vector.create_mask %arg0 : vector<4xi1>
// CHECK: vector.extract_strided_slice
func.func @slices(%n: index) -> (vector<4xi1>, vector<4xi1>, vector<4xi1>) {
  %known = vector.constant_mask [5] : vector<8xi1>
  %a = vector.extract_strided_slice %known {offsets = [3], sizes = [4], strides = [1]} : vector<8xi1> to vector<4xi1>
  %m = vector.create_mask %n : vector<8xi1>
  %b = vector.extract_strided_slice %m {offsets = [0], sizes = [4], strides = [1]} : vector<8xi1> to vector<4xi1>
  %c = vector.extract_strided_slice %m {offsets = [3], sizes = [4], strides = [1]} : vector<8xi1> to vector<4xi1>
  return %a, %b, %c : vector<4xi1>, vector<4xi1>, vector<4xi1>
}

// CHECK-LABEL: func.func @regions(
// CHECK-NEXT: %0 = vector.reduction <add>, %arg0
// CHECK-NEXT: %1 = vector.mask %arg1 { vector.reduction <add>, %arg0
// CHECK-NEXT: return %0, %1, %arg0
func.func @regions(%v: vector<4xi32>, %m: vector<4xi1>) -> (i32, i32, vector<4xi32>) {
  %all = vector.constant_mask [4] : vector<4xi1>
  %a = vector.mask %all { vector.reduction <add>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  %b = vector.mask %m { vector.reduction <add>, %v : vector<4xi32> into i32 } : vector<4xi1> -> i32
  %c = vector.mask %m { vector.yield %v : vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %a, %b, %c : i32, i32, vector<4xi32>
}

// CHECK-LABEL: func.func @passthru(
// CHECK-NEXT: arith.select %arg2, %arg0, %arg1
func.func @passthru(%v: vector<4xi32>, %else: vector<4xi32>, %m: vector<4xi1>) -> vector<4xi32> {
  %r = vector.mask %m, %else { vector.yield %v : vector<4xi32> } : vector<4xi1> -> vector<4xi32>
  return %r : vector<4xi32>
}

// No cast goes into the region.
// CHECK-LABEL: func.func @one_op_under_a_mask(
// CHECK-NEXT: %0 = vector.mask %arg2 { vector.transfer_write %arg0, %arg1[%arg3] : vector<4xi32>, tensor<4xi32> }
// CHECK-NEXT: tensor.cast %0
func.func @one_op_under_a_mask(%v: vector<4xi32>, %t: tensor<4xi32>, %m: vector<4xi1>, %i: index) -> tensor<?xi32> {
  %hidden = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %w = vector.mask %m { vector.transfer_write %v, %hidden[%i] : vector<4xi32>, tensor<?xi32> } : vector<4xi1> -> tensor<?xi32>
  return %w : tensor<?xi32>
}
