// The rewrites of the casts and views of memrefs, and the conditions that stop them.
// RUN: pleat-opt %s --canonicalize -o %t
// RUN: FileCheck %s < %t
// RUN: pleat-opt %t --canonicalize | diff %t -
// RUN: pleat check %s --solver none -- pleat opt --canonicalize

// CHECK-LABEL: func.func @casts(
// CHECK-NEXT: return %arg0, %arg0
func.func @casts(%m: memref<4xi8>) -> (memref<4xi8>, memref<4xi8>) {
  %a = memref.cast %m : memref<4xi8> to memref<?xi8>
  %b = memref.cast %a : memref<?xi8> to memref<4xi8>
  %u = memref.cast %m : memref<4xi8> to memref<*xi8>
  %c = memref.cast %u : memref<*xi8> to memref<4xi8>
  return %b, %c : memref<4xi8>, memref<4xi8>
}

// One cast between these types would not verify.
// CHECK-LABEL: func.func @casts_that_disagree(
// CHECK-NEXT: %cast = memref.cast %arg0 : memref<4xi8> to memref<?xi8>
// CHECK-NEXT: %cast_0 = memref.cast %cast : memref<?xi8> to memref<5xi8>
// CHECK-NEXT: return %cast_0
func.func @casts_that_disagree(%m: memref<4xi8>) -> memref<5xi8> {
  %a = memref.cast %m : memref<4xi8> to memref<?xi8>
  %b = memref.cast %a : memref<?xi8> to memref<5xi8>
  return %b : memref<5xi8>
}

// CHECK-LABEL: func.func @spaces(
// CHECK-NEXT: return %arg0
func.func @spaces(%m: memref<4xi8>) -> memref<4xi8> {
  %a = memref.memory_space_cast %m : memref<4xi8> to memref<4xi8, 1>
  %b = memref.memory_space_cast %a : memref<4xi8, 1> to memref<4xi8>
  return %b : memref<4xi8>
}

// CHECK-LABEL: func.func @alignments(
// CHECK-NEXT: %assume_align = memref.assume_alignment %arg0, 4 : memref<4xi8>
// CHECK-NEXT: %assume_align_0 = memref.assume_alignment %assume_align, 8 : memref<4xi8>
// CHECK-NEXT: return %assume_align_0
func.func @alignments(%m: memref<4xi8>) -> memref<4xi8> {
  %a = memref.assume_alignment %m, 4 : memref<4xi8>
  %b = memref.assume_alignment %a, 4 : memref<4xi8>
  %c = memref.assume_alignment %b, 8 : memref<4xi8>
  return %c : memref<4xi8>
}

// CHECK-LABEL: func.func @subview(
// CHECK-NEXT: %subview = memref.subview %arg0[1, 1, 0] [1, 1, 2] [1, 1, 2]
// CHECK-NEXT: %cast = memref.cast %subview
// CHECK-NEXT: return %cast
func.func @subview(%m: memref<4x4x4xi8>) -> memref<?x?xi8, strided<[?, ?], offset: ?>> {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %v = memref.cast %m : memref<4x4x4xi8> to memref<?x?x?xi8>
  %s = memref.subview %v[%c1, 1, 0] [%c1, 1, %c2] [1, 1, %c2] : memref<?x?x?xi8> to memref<?x?xi8, strided<[?, ?], offset: ?>>
  return %s : memref<?x?xi8, strided<[?, ?], offset: ?>>
}

// CHECK-LABEL: func.func @whole_subviews(
// CHECK-NEXT: %cast = memref.cast %arg0 : memref<4xi8> to memref<4xi8, strided<[1]>>
// CHECK-NEXT: %subview = memref.subview %arg0[0] [%arg1] [1] : memref<4xi8> to memref<?xi8, strided<[1]>>
// CHECK-NEXT: return %cast, %subview
func.func @whole_subviews(%m: memref<4xi8>, %n: index) -> (memref<4xi8, strided<[1]>>, memref<?xi8, strided<[1]>>) {
  %a = memref.subview %m[0] [4] [1] : memref<4xi8> to memref<4xi8, strided<[1]>>
  %b = memref.subview %m[0] [%n] [1] : memref<4xi8> to memref<?xi8, strided<[1]>>
  %c = memref.subview %b[0] [%n] [1] : memref<?xi8, strided<[1]>> to memref<?xi8, strided<[1]>>
  return %a, %c : memref<4xi8, strided<[1]>>, memref<?xi8, strided<[1]>>
}

// CHECK-LABEL: func.func @reinterpret_twice(
// CHECK-NEXT: return %arg0
func.func @reinterpret_twice(%m: memref<8xi8>) -> memref<8xi8> {
  %s = memref.subview %m[0] [4] [1] : memref<8xi8> to memref<4xi8, strided<[1]>>
  %a = memref.reinterpret_cast %s to offset: [0], sizes: [2, 2], strides: [2, 1] : memref<4xi8, strided<[1]>> to memref<2x2xi8>
  %b = memref.reinterpret_cast %a to offset: [0], sizes: [8], strides: [1] : memref<2x2xi8> to memref<8xi8>
  return %b : memref<8xi8>
}

// The type is the same, but the stride need not be.
// CHECK-LABEL: func.func @reinterpret_stride(
// CHECK-NEXT: %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [2], strides: [%arg1]
// CHECK-NEXT: return %reinterpret_cast
func.func @reinterpret_stride(%m: memref<2xi8, strided<[?]>>, %s: index) -> memref<2xi8, strided<[?]>> {
  %a = memref.reinterpret_cast %m to offset: [0], sizes: [2], strides: [%s] : memref<2xi8, strided<[?]>> to memref<2xi8, strided<[?]>>
  return %a : memref<2xi8, strided<[?]>>
}

// CHECK-LABEL: func.func @reinterpret_metadata(
// CHECK-NEXT: %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0
// CHECK-NEXT: %reinterpret_cast = memref.reinterpret_cast %arg0 to offset: [0], sizes: [%sizes#0], strides: [2]
// CHECK-NEXT: %cast = memref.cast %reinterpret_cast
// CHECK-NEXT: return %arg0, %cast
func.func @reinterpret_metadata(%m: memref<?x2xi8>) -> (memref<?x2xi8>, memref<?xi8, strided<[?], offset: ?>>) {
  %base, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %m : memref<?x2xi8> -> memref<i8>, index, index, index, index, index
  %a = memref.reinterpret_cast %base to offset: [0], sizes: [%sizes#0, 2], strides: [2, 1] : memref<i8> to memref<?x2xi8>
  %b = memref.reinterpret_cast %base to offset: [%offset], sizes: [%sizes#0], strides: [%strides#0] : memref<i8> to memref<?xi8, strided<[?], offset: ?>>
  return %a, %b : memref<?x2xi8>, memref<?xi8, strided<[?], offset: ?>>
}

// CHECK-LABEL: func.func @transposes(
// CHECK-NEXT: %transpose = memref.transpose %arg0 (d0, d1, d2) -> (d1, d2, d0)
// CHECK-NEXT: return %transpose, %arg0
func.func @transposes(%m: memref<2x3x4xi8>) -> (memref<3x4x2xi8, strided<[4, 1, 12]>>, memref<2x3x4xi8>) {
  %a = memref.transpose %m (i, j, k) -> (j, i, k) : memref<2x3x4xi8> to memref<3x2x4xi8, strided<[4, 12, 1]>>
  %b = memref.transpose %a (i, j, k) -> (i, k, j) : memref<3x2x4xi8, strided<[4, 12, 1]>> to memref<3x4x2xi8, strided<[4, 1, 12]>>
  %c = memref.transpose %a (i, j, k) -> (j, i, k) : memref<3x2x4xi8, strided<[4, 12, 1]>> to memref<2x3x4xi8>
  return %b, %c : memref<3x4x2xi8, strided<[4, 1, 12]>>, memref<2x3x4xi8>
}

// CHECK-LABEL: func.func @views(
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %view = memref.view %arg0[%c2][] : memref<8xi8> to memref<2xi16>
// CHECK-NEXT: %cast = memref.cast %view : memref<2xi16> to memref<?xi16>
// CHECK-NEXT: return %arg0, %cast
func.func @views(%m: memref<8xi8>) -> (memref<8xi8>, memref<?xi16>) {
  %c0 = arith.constant 0 : index
  %c2 = arith.constant 2 : index
  %a = memref.view %m[%c0][] : memref<8xi8> to memref<8xi8>
  %v = memref.cast %m : memref<8xi8> to memref<?xi8>
  %b = memref.view %v[%c2][%c2] : memref<?xi8> to memref<?xi16>
  return %a, %b : memref<8xi8>, memref<?xi16>
}
