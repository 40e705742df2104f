// The rewrites of memref.expand_shape and memref.collapse_shape, and the conditions that stop them.
// RUN: pleat-opt %s --canonicalize -o %t
// RUN: FileCheck %s < %t
// RUN: pleat-opt %t --canonicalize | diff %t -
// RUN: pleat check %s --solver none -- pleat opt --canonicalize

// CHECK-LABEL: func.func @same_type(
// CHECK-NEXT: return %arg0
func.func @same_type(%t: memref<2x3xi8>) -> memref<2x3xi8> {
  %e = memref.expand_shape %t [[0], [1]] output_shape [2, 3] : memref<2x3xi8> into memref<2x3xi8>
  %c = memref.collapse_shape %e [[0], [1]] : memref<2x3xi8> into memref<2x3xi8>
  return %c : memref<2x3xi8>
}

// CHECK-LABEL: func.func @undone(
// CHECK-NEXT: return %arg0
func.func @undone(%t: memref<?x2xi8>, %n: index) -> memref<?x2xi8> {
  %c = memref.collapse_shape %t [[0, 1]] : memref<?x2xi8> into memref<?xi8>
  %e = memref.expand_shape %c [[0, 1]] output_shape [%n, 2] : memref<?xi8> into memref<?x2xi8>
  return %e : memref<?x2xi8>
}

// The new sizes may differ from the old.
// CHECK-LABEL: func.func @not_undone(
// CHECK-NEXT: %collapse_shape = memref.collapse_shape %arg0 {{\[\[}}0, 1]] : memref<?x?xi8> into memref<?xi8>
// CHECK-NEXT: %expand_shape = memref.expand_shape %collapse_shape {{\[\[}}0, 1]] output_shape [%arg1, %arg2]
// CHECK-NEXT: return %expand_shape
func.func @not_undone(%t: memref<?x?xi8>, %m: index, %n: index) -> memref<?x?xi8> {
  %c = memref.collapse_shape %t [[0, 1]] : memref<?x?xi8> into memref<?xi8>
  %e = memref.expand_shape %c [[0, 1]] output_shape [%m, %n] : memref<?xi8> into memref<?x?xi8>
  return %e : memref<?x?xi8>
}

// CHECK-LABEL: func.func @like_reshapes(
// CHECK-NEXT: %expand_shape = memref.expand_shape %arg0 {{\[\[}}0, 1, 2]] output_shape [2, 3, 2]
// CHECK-NEXT: %collapse_shape = memref.collapse_shape %arg1 {{\[\[}}0, 1, 2]] : memref<2x3x2xi8> into memref<12xi8>
// CHECK-NEXT: return %expand_shape, %collapse_shape
func.func @like_reshapes(%t: memref<12xi8>, %u: memref<2x3x2xi8>) -> (memref<2x3x2xi8>, memref<12xi8>) {
  %a = memref.expand_shape %t [[0, 1]] output_shape [6, 2] : memref<12xi8> into memref<6x2xi8>
  %b = memref.expand_shape %a [[0, 1], [2]] output_shape [2, 3, 2] : memref<6x2xi8> into memref<2x3x2xi8>
  %c = memref.collapse_shape %u [[0], [1, 2]] : memref<2x3x2xi8> into memref<2x6xi8>
  %d = memref.collapse_shape %c [[0, 1]] : memref<2x6xi8> into memref<12xi8>
  return %b, %d : memref<2x3x2xi8>, memref<12xi8>
}

// CHECK-LABEL: func.func @product_of_sizes(
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %0 = arith.muli %arg1, %arg2 : index
// CHECK-NEXT: %1 = arith.muli %0, %c2 : index
// CHECK-NEXT: %expand_shape = memref.expand_shape %arg0 {{\[\[}}0, 1]] output_shape [%1, 3]
// CHECK-NEXT: return %expand_shape
func.func @product_of_sizes(%t: memref<?xi8>, %m: index, %n: index) -> memref<?x3xi8> {
  %e = memref.expand_shape %t [[0, 1, 2, 3]] output_shape [%m, 2, %n, 3] : memref<?xi8> into memref<?x2x?x3xi8>
  %c = memref.collapse_shape %e [[0, 1, 2], [3]] : memref<?x2x?x3xi8> into memref<?x3xi8>
  return %c : memref<?x3xi8>
}

// If %n is 0, twice %m may overflow.
// CHECK-LABEL: func.func @product_that_may_overflow(
// CHECK-NEXT: %expand_shape = memref.expand_shape %arg0 {{\[\[}}0, 1, 2]] output_shape [%arg1, 2, %arg2]
// CHECK-NEXT: %collapse_shape = memref.collapse_shape %expand_shape {{\[\[}}0, 1], [2]]
// CHECK-NEXT: return %collapse_shape
func.func @product_that_may_overflow(%t: memref<?xi8>, %m: index, %n: index) -> memref<?x?xi8> {
  %e = memref.expand_shape %t [[0, 1, 2]] output_shape [%m, 2, %n] : memref<?xi8> into memref<?x2x?xi8>
  %c = memref.collapse_shape %e [[0, 1], [2]] : memref<?x2x?xi8> into memref<?x?xi8>
  return %c : memref<?x?xi8>
}

// CHECK-LABEL: func.func @groups_that_cross(
// CHECK-NEXT: %expand_shape = memref.expand_shape %arg0 {{\[\[}}0, 1], [2]] output_shape [2, 2, 3]
// CHECK-NEXT: %collapse_shape = memref.collapse_shape %expand_shape {{\[\[}}0], [1, 2]]
// CHECK-NEXT: return %collapse_shape
func.func @groups_that_cross(%t: memref<4x3xi8>) -> memref<2x6xi8> {
  %e = memref.expand_shape %t [[0, 1], [2]] output_shape [2, 2, 3] : memref<4x3xi8> into memref<2x2x3xi8>
  %c = memref.collapse_shape %e [[0], [1, 2]] : memref<2x2x3xi8> into memref<2x6xi8>
  return %c : memref<2x6xi8>
}

// CHECK-LABEL: func.func @expand_of_collapse(
// CHECK-NEXT: %collapse_shape = memref.collapse_shape %arg0 {{\[\[}}0], [1, 2], [3, 4]]
// CHECK-NEXT: return %collapse_shape
func.func @expand_of_collapse(%t: memref<2x?x3x1x2xi8>, %n: index) -> memref<2x?x2xi8> {
  %c = memref.collapse_shape %t [[0, 1, 2, 3, 4]] : memref<2x?x3x1x2xi8> into memref<?xi8>
  %e = memref.expand_shape %c [[0, 1, 2]] output_shape [2, %n, 2] : memref<?xi8> into memref<2x?x2xi8>
  return %e : memref<2x?x2xi8>
}

// CHECK-LABEL: func.func @sizes_that_cross(
// CHECK-NEXT: %collapse_shape = memref.collapse_shape %arg0 {{\[\[}}0, 1, 2]] : memref<2x3x2xi8> into memref<12xi8>
// CHECK-NEXT: %expand_shape = memref.expand_shape %collapse_shape {{\[\[}}0, 1]] output_shape [3, 4]
// CHECK-NEXT: return %expand_shape
func.func @sizes_that_cross(%t: memref<2x3x2xi8>) -> memref<3x4xi8> {
  %c = memref.collapse_shape %t [[0, 1, 2]] : memref<2x3x2xi8> into memref<12xi8>
  %e = memref.expand_shape %c [[0, 1]] output_shape [3, 4] : memref<12xi8> into memref<3x4xi8>
  return %e : memref<3x4xi8>
}

// CHECK-LABEL: func.func @through_rank_zero(
// CHECK-NEXT: %collapse_shape = memref.collapse_shape %arg0 {{\[\[}}0], [1, 2]] : memref<1x1x1xi8> into memref<1x1xi8>
// CHECK-NEXT: return %collapse_shape
func.func @through_rank_zero(%t: memref<1x1x1xi8>) -> memref<1x1xi8> {
  %c = memref.collapse_shape %t [] : memref<1x1x1xi8> into memref<i8>
  %e = memref.expand_shape %c [] output_shape [1, 1] : memref<i8> into memref<1x1xi8>
  return %e : memref<1x1xi8>
}

// CHECK-LABEL: func.func @casts(
// CHECK-NEXT: %collapse_shape = memref.collapse_shape %arg0 {{\[\[}}0, 1]] : memref<2x4xi8> into memref<8xi8>
// CHECK-NEXT: %cast = memref.cast %collapse_shape : memref<8xi8> to memref<?xi8>
// CHECK-NEXT: %expand_shape = memref.expand_shape %arg0 {{\[\[}}0], [1, 2]] output_shape [2, 2, 2]
// CHECK-NEXT: %cast_0 = memref.cast %expand_shape : memref<2x2x2xi8> to memref<?x?x2xi8>
// CHECK-NEXT: return %cast, %cast_0
func.func @casts(%t: memref<2x4xi8>) -> (memref<?xi8>, memref<?x?x2xi8>) {
  %c2 = arith.constant 2 : index
  %v = memref.cast %t : memref<2x4xi8> to memref<?x?xi8>
  %c = memref.collapse_shape %v [[0, 1]] : memref<?x?xi8> into memref<?xi8>
  %e = memref.expand_shape %v [[0], [1, 2]] output_shape [%c2, %c2, 2] : memref<?x?xi8> into memref<?x?x2xi8>
  return %c, %e : memref<?xi8>, memref<?x?x2xi8>
}

// CHECK-LABEL: func.func @cast_of_unknown_factors(
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %cast = memref.cast %arg0 : memref<2x4xi8> to memref<?x?xi8>
// CHECK-NEXT: %expand_shape = memref.expand_shape %cast {{\[\[}}0], [1, 2]] output_shape [%c2, %arg1, 2]
// CHECK-NEXT: return %expand_shape
func.func @cast_of_unknown_factors(%t: memref<2x4xi8>, %n: index) -> memref<?x?x2xi8> {
  %c2 = arith.constant 2 : index
  %v = memref.cast %t : memref<2x4xi8> to memref<?x?xi8>
  %e = memref.expand_shape %v [[0], [1, 2]] output_shape [%c2, %n, 2] : memref<?x?xi8> into memref<?x?x2xi8>
  return %e : memref<?x?x2xi8>
}

// CHECK-LABEL: func.func @cast_of_layout(
// CHECK-NEXT: %collapse_shape = memref.collapse_shape %arg0 {{\[\[}}0, 1]]
// CHECK-NEXT: %cast = memref.cast %collapse_shape
// CHECK-NEXT: return %cast
func.func @cast_of_layout(%m: memref<2x2xi8, strided<[2, 1], offset: 4>>) -> memref<?xi8, strided<[?], offset: ?>> {
  %v = memref.cast %m : memref<2x2xi8, strided<[2, 1], offset: 4>> to memref<?x?xi8, strided<[?, 1], offset: ?>>
  %c = memref.collapse_shape %v [[0, 1]] : memref<?x?xi8, strided<[?, 1], offset: ?>> into memref<?xi8, strided<[?], offset: ?>>
  return %c : memref<?xi8, strided<[?], offset: ?>>
}
