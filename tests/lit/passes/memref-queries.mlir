// The answers to questions about a memref, and the conditions that stop them.
// RUN: pleat-opt %s --canonicalize -o %t
// RUN: FileCheck %s < %t
// RUN: pleat-opt %t --canonicalize | diff %t -
// RUN: pleat check %s --solver none -- pleat opt --canonicalize

// CHECK-LABEL: func.func @from_type(
// CHECK-NEXT: %c3 = arith.constant 3 : index
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %dim = memref.dim %arg0, %c0 : memref<?x3xi8>
// CHECK-NEXT: return %c2, %dim, %c3
func.func @from_type(%m: memref<?x3xi8>) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %v = memref.cast %m : memref<?x3xi8> to memref<?x?xi8>
  %r = memref.rank %v : memref<?x?xi8>
  %a = memref.dim %v, %c0 : memref<?x?xi8>
  %b = memref.dim %v, %c1 : memref<?x?xi8>
  return %r, %a, %b : index, index, index
}

// CHECK-LABEL: func.func @from_maker(
// CHECK-NEXT: return %arg2, %arg1
func.func @from_maker(%m: memref<4x4xi8>, %n: index, %k: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %b = memref.alloca(%n, %k) : memref<?x2x?xi8>
  %s = memref.subview %m[0, 0] [1, %n] [1, 1] : memref<4x4xi8> to memref<?xi8, strided<[1]>>
  %x = memref.dim %b, %c2 : memref<?x2x?xi8>
  %y = memref.dim %s, %c0 : memref<?xi8, strided<[1]>>
  return %x, %y : index, index
}

// CHECK-LABEL: func.func @no_such_dimension(
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %dim = memref.dim %arg0, %c1 : memref<4xi8>
// CHECK-NEXT: return %dim
func.func @no_such_dimension(%m: memref<4xi8>) -> index {
  %c1 = arith.constant 1 : index
  %x = memref.dim %m, %c1 : memref<4xi8>
  return %x : index
}

// The shape is read before it changes.
// CHECK-LABEL: func.func @reshaped(
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %0 = memref.load %arg1[%c1] : memref<2xi32>
// CHECK-NEXT: %1 = arith.index_cast %0 : i32 to index
// CHECK-NEXT: memref.store %arg2, %arg1[%c1] : memref<2xi32>
// CHECK-NEXT: return %1
func.func @reshaped(%m: memref<4xi8>, %shape: memref<2xi32>, %x: i32) -> index {
  %c1 = arith.constant 1 : index
  %r = memref.reshape %m(%shape) : (memref<4xi8>, memref<2xi32>) -> memref<?x?xi8>
  memref.store %x, %shape[%c1] : memref<2xi32>
  %d = memref.dim %r, %c1 : memref<?x?xi8>
  return %d : index
}

// The index may be out of bounds where the question is not asked.
// CHECK-LABEL: func.func @reshaped_if(
// CHECK-NEXT: %reshape = memref.reshape %arg0(%arg1) : (memref<4xi8>, memref<2xindex>) -> memref<?x?xi8>
// CHECK-NEXT: %0 = scf.if %arg3 -> (index) {
// CHECK-NEXT: %dim = memref.dim %reshape, %arg2 : memref<?x?xi8>
// CHECK-NEXT: scf.yield %dim : index
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %arg2 : index
// CHECK-NEXT: }
// CHECK-NEXT: return %0
func.func @reshaped_if(%m: memref<4xi8>, %shape: memref<2xindex>, %i: index, %c: i1) -> index {
  %r = memref.reshape %m(%shape) : (memref<4xi8>, memref<2xindex>) -> memref<?x?xi8>
  %d = scf.if %c -> index {
    %size = memref.dim %r, %i : memref<?x?xi8>
    scf.yield %size : index
  } else {
    scf.yield %i : index
  }
  return %d : index
}

// CHECK-LABEL: func.func @metadata(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0
// CHECK-NEXT: return %c0, %sizes#0, %c2, %c2
func.func @metadata(%m: memref<?x2xi8>) -> (index, index, index, index) {
  %v = memref.cast %m : memref<?x2xi8> to memref<?x?xi8>
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %v : memref<?x?xi8> -> memref<i8>, index, index, index, index, index
  return %offset, %sizes#0, %sizes#1, %strides#0 : index, index, index, index
}
