// The memref ops give what they give when compiled.
// RUN: pleat run %s | FileCheck %s --match-full-lines

memref.global "private" constant @table : memref<3x4xi32> = dense<[[0, 1, 2, 3], [4, 5, 6, 7], [8, 9, 10, 11]]>
memref.global "private" @counter : memref<i32> = dense<5>

func.func @hidden(%x: index) -> index {
  return %x : index
}

func.func @main() {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %one = call @hidden(%c1) : (index) -> index
  %two = call @hidden(%c2) : (index) -> index
  %three = call @hidden(%c3) : (index) -> index
  %table = memref.get_global @table : memref<3x4xi32>
  %part = memref.subview %table[%one, 1] [2, %two] [1, 2] : memref<3x4xi32> to memref<2x?xi32, strided<[4, 2], offset: ?>>
  %a = memref.load %part[%one, %one] : memref<2x?xi32, strided<[4, 2], offset: ?>>
  vector.print %a : i32
  %column = memref.subview %table[0, 2] [3, 1] [1, 1] : memref<3x4xi32> to memref<3xi32, strided<[4], offset: 2>>
  %b = memref.load %column[%two] : memref<3xi32, strided<[4], offset: 2>>
  vector.print %b : i32
  %heap = memref.alloc(%two) : memref<2x?xi32>
  memref.copy %part, %heap : memref<2x?xi32, strided<[4, 2], offset: ?>> to memref<2x?xi32>
  memref.store %b, %heap[%c0, %one] : memref<2x?xi32>
  %size = memref.dim %heap, %one : memref<2x?xi32>
  vector.print %size : index
  %rank = memref.rank %heap : memref<2x?xi32>
  vector.print %rank : index
  %flat = memref.collapse_shape %heap [[0, 1]] : memref<2x?xi32> into memref<?xi32>
  %four = memref.cast %flat : memref<?xi32> to memref<4xi32>
  %all = vector.load %four[%c0] : memref<4xi32>, vector<4xi32>
  vector.print %all : vector<4xi32>
  memref.dealloc %heap : memref<2x?xi32>
  %cube = memref.expand_shape %table [[0], [1, 2]] output_shape [3, 2, 2] : memref<3x4xi32> into memref<3x2x2xi32>
  %c = memref.load %cube[%one, %one, %c0] : memref<3x2x2xi32>
  vector.print %c : i32
  %merged = memref.collapse_shape %part [[0, 1]] : memref<2x?xi32, strided<[4, 2], offset: ?>> into memref<?xi32, strided<[?], offset: ?>>
  %d = memref.load %merged[%two] : memref<?xi32, strided<[?], offset: ?>>
  vector.print %d : i32
  %diagonal = memref.reinterpret_cast %table to offset: [0], sizes: [3], strides: [5] : memref<3x4xi32> to memref<3xi32, strided<[5]>>
  %e = memref.load %diagonal[%two] : memref<3xi32, strided<[5]>>
  vector.print %e : i32
  %turned = memref.transpose %table (i, j) -> (j, i) : memref<3x4xi32> to memref<4x3xi32, strided<[1, 4]>>
  %f = memref.load %turned[%three, %one] : memref<4x3xi32, strided<[1, 4]>>
  vector.print %f : i32
  %counter = memref.get_global @counter : memref<i32>
  %old = memref.atomic_rmw addi %f, %counter[] : (i32, memref<i32>) -> i32
  vector.print %old : i32
  %new = memref.load %counter[] : memref<i32>
  vector.print %new : i32
  return
}

// CHECK: 11
// CHECK-NEXT: 10
// CHECK-NEXT: 2
// CHECK-NEXT: 2
// CHECK-NEXT: ( 5, 10, 9, 11 )
// CHECK-NEXT: 6
// CHECK-NEXT: 9
// CHECK-NEXT: 10
// CHECK-NEXT: 7
// CHECK-NEXT: 5
// CHECK-NEXT: 12
