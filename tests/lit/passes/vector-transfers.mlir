// The rewrites of transfer_read and transfer_write.
// RUN: pleat-opt %s --canonicalize | FileCheck %s
// RUN: pleat check %s --solver none -- pleat opt --canonicalize

// CHECK-LABEL: func.func @bounds_masks_and_casts(
// CHECK: vector.transfer_read %arg0[%c1, %c1], %arg1 {in_bounds = [true, false]} : memref<3x3xi8>
// CHECK-NEXT: vector.transfer_write %0, %arg0[%c0, %c0] {in_bounds = [true, true]} : vector<2x3xi8>, memref<3x3xi8>
func.func @bounds_masks_and_casts(%b: memref<3x3xi8>, %pad: i8) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %all = arith.constant dense<true> : vector<2x3xi1>
  %hidden = memref.cast %b : memref<3x3xi8> to memref<?x?xi8>
  %v = vector.transfer_read %hidden[%c1, %c1], %pad, %all : memref<?x?xi8>, vector<2x3xi8>
  vector.transfer_write %v, %hidden[%c0, %c0], %all : vector<2x3xi8>, memref<?x?xi8>
  return
}

// CHECK-LABEL: func.func @write_to_tensor_cast(
// CHECK-NEXT: %0 = vector.transfer_write %arg1, %arg0[%arg2] : vector<2xi8>, tensor<4xi8>
// CHECK-NEXT: tensor.cast %0
func.func @write_to_tensor_cast(%t: tensor<4xi8>, %v: vector<2xi8>, %i: index) -> tensor<?xi8> {
  %hidden = tensor.cast %t : tensor<4xi8> to tensor<?xi8>
  %w = vector.transfer_write %v, %hidden[%i] : vector<2xi8>, tensor<?xi8>
  return %w : tensor<?xi8>
}

// CHECK-LABEL: func.func @read_of_write(
// CHECK: %[[OVERLAPPED:.*]] = vector.transfer_read
// CHECK: %[[PADDED:.*]] = vector.mask
// CHECK: return %arg1, %[[OVERLAPPED]], %[[PADDED]], %arg1
func.func @read_of_write(%t: tensor<4xi8>, %v: vector<2xi8>, %u: vector<2xi8>, %pad: i8, %m: vector<2xi1>)
    -> (vector<2xi8>, vector<2xi8>, vector<2xi8>, vector<2xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %poison = ub.poison : i8
  %w = vector.transfer_write %v, %t[%c0] : vector<2xi8>, tensor<4xi8>
  %apart = vector.transfer_write %u, %w[%c2] : vector<2xi8>, tensor<4xi8>
  %a = vector.transfer_read %apart[%c0], %pad : tensor<4xi8>, vector<2xi8>
  %over = vector.transfer_write %u, %w[%c1] : vector<2xi8>, tensor<4xi8>
  %b = vector.transfer_read %over[%c0], %pad : tensor<4xi8>, vector<2xi8>
  %c = vector.mask %m { vector.transfer_read %w[%c0], %pad : tensor<4xi8>, vector<2xi8> } : vector<2xi1> -> vector<2xi8>
  %d = vector.mask %m { vector.transfer_read %w[%c0], %poison : tensor<4xi8>, vector<2xi8> } : vector<2xi1> -> vector<2xi8>
  return %a, %b, %c, %d : vector<2xi8>, vector<2xi8>, vector<2xi8>, vector<2xi8>
}

#swap = affine_map<(i, j) -> (j, i)>

// The second write is three rows high, so it reaches the first.
// CHECK-LABEL: func.func @permuted_overlap(
// CHECK: vector.transfer_read
func.func @permuted_overlap(%t: tensor<5x2xi8>, %v: vector<2x3xi8>, %u: vector<2x3xi8>, %pad: i8) -> vector<2x3xi8> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %w = vector.transfer_write %v, %t[%c2, %c0] {permutation_map = #swap} : vector<2x3xi8>, tensor<5x2xi8>
  %x = vector.transfer_write %u, %w[%c0, %c0] {permutation_map = #swap} : vector<2x3xi8>, tensor<5x2xi8>
  %r = vector.transfer_read %x[%c2, %c0], %pad {permutation_map = #swap} : tensor<5x2xi8>, vector<2x3xi8>
  return %r : vector<2x3xi8>
}

// CHECK-LABEL: func.func @rearranged(
// CHECK-NEXT: %0 = vector.broadcast %arg1 : vector<2x3xi8> to vector<4x2x3xi8>
// CHECK-NEXT: %1 = vector.transpose %0, [2, 0, 1]
func.func @rearranged(%t: tensor<2x3xi8>, %v: vector<2x3xi8>, %pad: i8) -> vector<3x4x2xi8> {
  %c0 = arith.constant 0 : index
  %w = vector.transfer_write %v, %t[%c0, %c0] : vector<2x3xi8>, tensor<2x3xi8>
  %r = vector.transfer_read %w[%c0, %c0], %pad {permutation_map = affine_map<(i, j) -> (j, 0, i)>} : tensor<2x3xi8>, vector<3x4x2xi8>
  return %r : vector<3x4x2xi8>
}

// CHECK-LABEL: func.func @write_of_read(
// CHECK: %[[PADDED:.*]] = vector.transfer_write
// CHECK: %[[PARTLY:.*]] = vector.transfer_write
// CHECK: return %arg0, %arg0, %[[PADDED]], %[[PARTLY]]
func.func @write_of_read(%t: tensor<4xi8>, %other: tensor<4xi8>, %i: index, %pad: i8, %m: vector<4xi1>)
    -> (tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>) {
  %c0 = arith.constant 0 : index
  %part = vector.transfer_read %t[%i], %pad : tensor<4xi8>, vector<2xi8>
  %back = vector.transfer_write %part, %t[%i] : vector<2xi8>, tensor<4xi8>
  %whole = vector.transfer_read %t[%c0], %pad : tensor<4xi8>, vector<4xi8>
  %copy = vector.transfer_write %whole, %other[%c0] : vector<4xi8>, tensor<4xi8>
  %masked = vector.transfer_read %t[%c0], %pad, %m : tensor<4xi8>, vector<4xi8>
  %padded = vector.transfer_write %masked, %other[%c0] : vector<4xi8>, tensor<4xi8>
  %partly = vector.transfer_write %whole, %other[%c0], %m : vector<4xi8>, tensor<4xi8>
  return %back, %copy, %padded, %partly : tensor<4xi8>, tensor<4xi8>, tensor<4xi8>, tensor<4xi8>
}

// CHECK-LABEL: func.func @masked_copy_in_place(
// CHECK-NEXT: return %arg0
func.func @masked_copy_in_place(%t: tensor<4xi8>, %pad: i8, %m: vector<4xi1>) -> tensor<4xi8> {
  %c0 = arith.constant 0 : index
  %v = vector.transfer_read %t[%c0], %pad, %m : tensor<4xi8>, vector<4xi8>
  %w = vector.transfer_write %v, %t[%c0], %m : vector<4xi8>, tensor<4xi8>
  return %w : tensor<4xi8>
}

// CHECK-LABEL: func.func @overwrite(
// CHECK: %0 = vector.transfer_write %arg2, %arg0[%c2]
// CHECK-NEXT: %1 = vector.transfer_write %arg2, %0[%c0]
// CHECK-NEXT: %2 = vector.mask %arg3 { vector.transfer_write %arg1, %1[%c0]
func.func @overwrite(%t: tensor<4xi8>, %v: vector<2xi8>, %u: vector<2xi8>, %m: vector<2xi1>) -> tensor<4xi8> {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %a = vector.transfer_write %v, %t[%c0] : vector<2xi8>, tensor<4xi8>
  %b = vector.transfer_write %u, %a[%c2] : vector<2xi8>, tensor<4xi8>
  %c = vector.transfer_write %u, %b[%c0] : vector<2xi8>, tensor<4xi8>
  %d = vector.mask %m { vector.transfer_write %v, %c[%c0] : vector<2xi8>, tensor<4xi8> } : vector<2xi1> -> tensor<4xi8>
  return %d : tensor<4xi8>
}

// CHECK-LABEL: func.func @sliced_write(
// CHECK: %[[PART:.*]] = tensor.extract_slice %arg0[2] [%arg3] [1]
// CHECK-NEXT: %0 = vector.transfer_write %arg2, %[[PART]][%c0] : vector<4xi8>, tensor<?xi8>
// CHECK-NEXT: tensor.insert_slice %0 into %arg0[2] [%arg3] [1]
func.func @sliced_write(%t: tensor<8xi8>, %tile: tensor<4xi8>, %v: vector<4xi8>, %n: index) -> tensor<8xi8> {
  %c0 = arith.constant 0 : index
  %w = vector.transfer_write %v, %tile[%c0] : vector<4xi8>, tensor<4xi8>
  %part = tensor.extract_slice %w[0] [%n] [1] : tensor<4xi8> to tensor<?xi8>
  %r = tensor.insert_slice %part into %t[2] [%n] [1] : tensor<?xi8> into tensor<8xi8>
  return %r : tensor<8xi8>
}
