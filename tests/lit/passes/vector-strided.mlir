// The rewrites of vector.extract_strided_slice and insert_strided_slice, and what stops them.
// RUN: pleat-opt %s --canonicalize | FileCheck %s
// RUN: pleat check %s --solver none -- pleat opt --canonicalize

// CHECK-LABEL: func.func @whole(
// CHECK-NEXT: return %arg0
func.func @whole(%a: vector<2xi8>, %b: vector<2xi8>) -> vector<2xi8> {
  %0 = vector.insert_strided_slice %a, %b {offsets = [0], strides = [1]}
    : vector<2xi8> into vector<2xi8>
  %1 = vector.extract_strided_slice %0 {offsets = [0], sizes = [2], strides = [1]}
    : vector<2xi8> to vector<2xi8>
  return %1 : vector<2xi8>
}

// CHECK-LABEL: func.func @of_inserted(
// CHECK-NEXT: %0 = vector.extract_strided_slice %arg1 {offsets = [1], sizes = [2], strides = [1]}
// CHECK-NEXT: return %0
func.func @of_inserted(%v: vector<6xi8>, %p: vector<3xi8>) -> vector<2xi8> {
  %0 = vector.insert_strided_slice %p, %v {offsets = [2], strides = [1]}
    : vector<3xi8> into vector<6xi8>
  %1 = vector.extract_strided_slice %0 {offsets = [3], sizes = [2], strides = [1]}
    : vector<6xi8> to vector<2xi8>
  return %1 : vector<2xi8>
}

// CHECK-LABEL: func.func @overlap_stays(
// CHECK-NEXT: %0 = vector.insert_strided_slice %arg1, %arg0 {offsets = [0], strides = [1]}
// CHECK-NEXT: %1 = vector.insert_strided_slice %arg2, %0 {offsets = [1], strides = [1]}
// CHECK-NEXT: %2 = vector.extract_strided_slice %1 {offsets = [0], sizes = [2], strides = [1]}
// CHECK-NEXT: return %2
func.func @overlap_stays(%v: vector<4xi8>, %p: vector<3xi8>, %q: vector<2xi8>) -> vector<2xi8> {
  %0 = vector.insert_strided_slice %p, %v {offsets = [0], strides = [1]}
    : vector<3xi8> into vector<4xi8>
  %1 = vector.insert_strided_slice %q, %0 {offsets = [1], strides = [1]}
    : vector<2xi8> into vector<4xi8>
  %2 = vector.extract_strided_slice %1 {offsets = [0], sizes = [2], strides = [1]}
    : vector<4xi8> to vector<2xi8>
  return %2 : vector<2xi8>
}

// CHECK-LABEL: func.func @of_broadcast(
// CHECK-NEXT: %0 = vector.extract_strided_slice %arg0 {offsets = [2], sizes = [2], strides = [1]}
// CHECK-NEXT: %1 = vector.broadcast %0 : vector<2xi8> to vector<2x2xi8>
// CHECK-NEXT: return %1
func.func @of_broadcast(%v: vector<4xi8>) -> vector<2x2xi8> {
  %0 = vector.broadcast %v : vector<4xi8> to vector<3x4xi8>
  %1 = vector.extract_strided_slice %0 {offsets = [1, 2], sizes = [2, 2], strides = [1, 1]}
    : vector<3x4xi8> to vector<2x2xi8>
  return %1 : vector<2x2xi8>
}

// CHECK-LABEL: func.func @one_row(
// CHECK-NEXT: %0 = vector.extract %arg0[1] : vector<2xi8> from vector<3x2xi8>
// CHECK-NEXT: %1 = vector.shape_cast %0 : vector<2xi8> to vector<1x2xi8>
// CHECK-NEXT: return %1
func.func @one_row(%v: vector<3x2xi8>) -> vector<1x2xi8> {
  %0 = vector.extract_strided_slice %v {offsets = [1], sizes = [1], strides = [1]}
    : vector<3x2xi8> to vector<1x2xi8>
  return %0 : vector<1x2xi8>
}

// CHECK-LABEL: func.func @put_back(
// CHECK-NEXT: return %arg0
func.func @put_back(%v: vector<4xi8>) -> vector<4xi8> {
  %0 = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]}
    : vector<4xi8> to vector<2xi8>
  %1 = vector.insert_strided_slice %0, %v {offsets = [1], strides = [1]}
    : vector<2xi8> into vector<4xi8>
  return %1 : vector<4xi8>
}

// CHECK-LABEL: func.func @put_elsewhere_stays(
// CHECK-NEXT: %0 = vector.extract_strided_slice %arg0 {offsets = [1], sizes = [2], strides = [1]}
// CHECK-NEXT: %1 = vector.insert_strided_slice %0, %arg0 {offsets = [2], strides = [1]}
// CHECK-NEXT: return %1
func.func @put_elsewhere_stays(%v: vector<4xi8>) -> vector<4xi8> {
  %0 = vector.extract_strided_slice %v {offsets = [1], sizes = [2], strides = [1]}
    : vector<4xi8> to vector<2xi8>
  %1 = vector.insert_strided_slice %0, %v {offsets = [2], strides = [1]}
    : vector<2xi8> into vector<4xi8>
  return %1 : vector<4xi8>
}

// CHECK-LABEL: func.func @constants(
// CHECK-NEXT: %cst = arith.constant dense<[1, 2, 1, 2]> : vector<4xi8>
// CHECK-NEXT: return %cst
func.func @constants() -> vector<4xi8> {
  %0 = arith.constant dense<[1, 2, 3, 4]> : vector<4xi8>
  %1 = vector.extract_strided_slice %0 {offsets = [0], sizes = [2], strides = [1]}
    : vector<4xi8> to vector<2xi8>
  %2 = vector.insert_strided_slice %1, %0 {offsets = [2], strides = [1]}
    : vector<2xi8> into vector<4xi8>
  return %2 : vector<4xi8>
}
