// The rewrites of vector.extract, and what stops them.
// RUN: pleat-opt %s --canonicalize | FileCheck %s
// RUN: pleat check %s --solver none -- pleat opt --canonicalize

// CHECK-LABEL: func.func @at_constant(
// CHECK-NEXT: %0 = vector.extract %arg0[1, %arg1] : i8 from vector<2x3xi8>
// CHECK-NEXT: return %0
func.func @at_constant(%v: vector<2x3xi8>, %i: index) -> i8 {
  %0 = arith.constant 1 : index
  %1 = vector.extract %v[%0, %i] : i8 from vector<2x3xi8>
  return %1 : i8
}

// CHECK-LABEL: func.func @at_constant_outside(
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %0 = vector.extract %arg0[%c2] : i8 from vector<2xi8>
// CHECK-NEXT: return %0
func.func @at_constant_outside(%v: vector<2xi8>) -> i8 {
  %0 = arith.constant 2 : index
  %1 = vector.extract %v[%0] : i8 from vector<2xi8>
  return %1 : i8
}

// CHECK-LABEL: func.func @of_extract_of_transpose(
// CHECK-NEXT: %0 = vector.extract %arg0[1, 2] : i8 from vector<2x3xi8>
// CHECK-NEXT: return %0
func.func @of_extract_of_transpose(%v: vector<2x3xi8>) -> i8 {
  %0 = vector.transpose %v, [1, 0] : vector<2x3xi8> to vector<3x2xi8>
  %1 = vector.extract %0[2] : vector<2xi8> from vector<3x2xi8>
  %2 = vector.extract %1[1] : i8 from vector<2xi8>
  return %2 : i8
}

// CHECK-LABEL: func.func @column_stays(
// CHECK-NEXT: %0 = vector.transpose %arg0, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
// CHECK-NEXT: %1 = vector.extract %0[1] : vector<2xi8> from vector<2x2xi8>
// CHECK-NEXT: return %1
func.func @column_stays(%v: vector<2x2xi8>) -> vector<2xi8> {
  %0 = vector.transpose %v, [1, 0] : vector<2x2xi8> to vector<2x2xi8>
  %1 = vector.extract %0[1] : vector<2xi8> from vector<2x2xi8>
  return %1 : vector<2xi8>
}

// CHECK-LABEL: func.func @past_insert(
// CHECK-NEXT: %0 = vector.extract %arg1[2] : i8 from vector<3xi8>
// CHECK-NEXT: return %0
func.func @past_insert(%v: vector<2x3xi8>, %r: vector<3xi8>, %x: i8, %i: index) -> i8 {
  %0 = vector.insert %r, %v[1] : vector<3xi8> into vector<2x3xi8>
  %1 = vector.insert %x, %0[0, %i] : i8 into vector<2x3xi8>
  %2 = vector.extract %1[1, 2] : i8 from vector<2x3xi8>
  return %2 : i8
}

// CHECK-LABEL: func.func @dynamic_insert_stays(
// CHECK-NEXT: %0 = vector.insert %arg1, %arg0 [%arg2] : i8 into vector<3xi8>
// CHECK-NEXT: %1 = vector.extract %0[2] : i8 from vector<3xi8>
// CHECK-NEXT: return %1
func.func @dynamic_insert_stays(%v: vector<3xi8>, %x: i8, %i: index) -> i8 {
  %0 = vector.insert %x, %v[%i] : i8 into vector<3xi8>
  %1 = vector.extract %0[2] : i8 from vector<3xi8>
  return %1 : i8
}

// CHECK-LABEL: func.func @partly_inserted_stays(
// CHECK-NEXT: %0 = vector.insert %arg1, %arg0 [1, 1] : i8 into vector<2x3xi8>
// CHECK-NEXT: %1 = vector.extract %0[1] : vector<3xi8> from vector<2x3xi8>
// CHECK-NEXT: return %1
func.func @partly_inserted_stays(%v: vector<2x3xi8>, %x: i8) -> vector<3xi8> {
  %0 = vector.insert %x, %v[1, 1] : i8 into vector<2x3xi8>
  %1 = vector.extract %0[1] : vector<3xi8> from vector<2x3xi8>
  return %1 : vector<3xi8>
}

// CHECK-LABEL: func.func @of_broadcast(
// CHECK-NEXT: %0 = vector.extract %arg0[%arg1, 0] : i8 from vector<2x1xi8>
// CHECK-NEXT: return %0
func.func @of_broadcast(%v: vector<2x1xi8>, %i: index) -> i8 {
  %0 = vector.broadcast %v : vector<2x1xi8> to vector<3x2x4xi8>
  %1 = vector.extract %0[2, %i, 3] : i8 from vector<3x2x4xi8>
  return %1 : i8
}

// CHECK-LABEL: func.func @row_of_broadcast(
// CHECK-NEXT: %0 = vector.broadcast %arg0 : i8 to vector<4xi8>
// CHECK-NEXT: return %0
func.func @row_of_broadcast(%x: i8) -> vector<4xi8> {
  %0 = vector.broadcast %x : i8 to vector<2x4xi8>
  %1 = vector.extract %0[1] : vector<4xi8> from vector<2x4xi8>
  return %1 : vector<4xi8>
}

// CHECK-LABEL: func.func @of_shuffle(
// CHECK-NEXT: %0 = vector.extract %arg1[2] : i8 from vector<3xi8>
// CHECK-NEXT: return %0
func.func @of_shuffle(%a: vector<2xi8>, %b: vector<3xi8>) -> i8 {
  %0 = vector.shuffle %a, %b [0, 4] : vector<2xi8>, vector<3xi8>
  %1 = vector.extract %0[1] : i8 from vector<2xi8>
  return %1 : i8
}

// CHECK-LABEL: func.func @of_shape_cast(
// CHECK-NEXT: %0 = vector.extract %arg0[1, 1] : i8 from vector<3x2xi8>
// CHECK-NEXT: return %0
func.func @of_shape_cast(%v: vector<3x2xi8>) -> i8 {
  %0 = vector.shape_cast %v : vector<3x2xi8> to vector<2x3xi8>
  %1 = vector.extract %0[1, 0] : i8 from vector<2x3xi8>
  return %1 : i8
}

// CHECK-LABEL: func.func @all_of_shape_cast(
// CHECK-NEXT: %0 = vector.shape_cast %arg0 : vector<3x2xi8> to vector<6xi8>
// CHECK-NEXT: return %0
func.func @all_of_shape_cast(%v: vector<3x2xi8>) -> vector<6xi8> {
  %0 = vector.shape_cast %v : vector<3x2xi8> to vector<1x6xi8>
  %1 = vector.extract %0[0] : vector<6xi8> from vector<1x6xi8>
  return %1 : vector<6xi8>
}

// CHECK-LABEL: func.func @of_slice(
// CHECK-NEXT: %0 = vector.extract %arg0[2] : vector<2xi8> from vector<4x2xi8>
// CHECK-NEXT: return %0
func.func @of_slice(%v: vector<4x2xi8>) -> vector<2xi8> {
  %0 = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]}
    : vector<4x2xi8> to vector<2x2xi8>
  %1 = vector.extract %0[1] : vector<2xi8> from vector<2x2xi8>
  return %1 : vector<2xi8>
}

// CHECK-LABEL: func.func @of_inserted_slice(
// CHECK-NEXT: %0 = vector.extract %arg1[1] : i8 from vector<2xi8>
// CHECK-NEXT: return %0
func.func @of_inserted_slice(%v: vector<5xi8>, %p: vector<2xi8>) -> i8 {
  %0 = vector.insert_strided_slice %p, %v {offsets = [1], strides = [1]}
    : vector<2xi8> into vector<5xi8>
  %1 = vector.insert_strided_slice %p, %0 {offsets = [3], strides = [1]}
    : vector<2xi8> into vector<5xi8>
  %2 = vector.extract %1[2] : i8 from vector<5xi8>
  return %2 : i8
}

// CHECK-LABEL: func.func @row_of_from_elements(
// CHECK-NEXT: %0 = vector.from_elements %arg1, %arg0 : vector<2xi8>
// CHECK-NEXT: return %0
func.func @row_of_from_elements(%x: i8, %y: i8) -> vector<2xi8> {
  %0 = vector.from_elements %x, %x, %y, %x : vector<2x2xi8>
  %1 = vector.extract %0[1] : vector<2xi8> from vector<2x2xi8>
  return %1 : vector<2xi8>
}
