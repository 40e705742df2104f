// The rewrites of vector.insert, and what stops them.
// RUN: pleat-opt %s --canonicalize | FileCheck %s
// RUN: pleat check %s --solver none -- pleat opt --canonicalize

// CHECK-LABEL: func.func @whole(
// CHECK-NEXT: return %arg0
func.func @whole(%a: vector<2xi8>, %b: vector<2xi8>) -> vector<2xi8> {
  %0 = vector.insert %a, %b[] : vector<2xi8> into vector<2xi8>
  return %0 : vector<2xi8>
}

// CHECK-LABEL: func.func @at_constant(
// CHECK-NEXT: %0 = vector.insert %arg1, %arg0 [1] : i8 into vector<2xi8>
// CHECK-NEXT: return %0
func.func @at_constant(%v: vector<2xi8>, %x: i8) -> vector<2xi8> {
  %0 = arith.constant 1 : index
  %1 = vector.insert %x, %v[%0] : i8 into vector<2xi8>
  return %1 : vector<2xi8>
}

// CHECK-LABEL: func.func @over_insert(
// CHECK-NEXT: %0 = vector.insert %arg2, %arg0 [%arg3] : i8 into vector<3xi8>
// CHECK-NEXT: return %0
func.func @over_insert(%v: vector<3xi8>, %x: i8, %y: i8, %i: index) -> vector<3xi8> {
  %0 = vector.insert %x, %v[%i] : i8 into vector<3xi8>
  %1 = vector.insert %y, %0[%i] : i8 into vector<3xi8>
  return %1 : vector<3xi8>
}

// CHECK-LABEL: func.func @other_index_stays(
// CHECK-NEXT: %0 = vector.insert %arg1, %arg0 [%arg2] : i8 into vector<3xi8>
// CHECK-NEXT: %1 = vector.insert %arg1, %0 [%arg3] : i8 into vector<3xi8>
// CHECK-NEXT: return %1
func.func @other_index_stays(%v: vector<3xi8>, %x: i8, %i: index, %j: index) -> vector<3xi8> {
  %0 = vector.insert %x, %v[%i] : i8 into vector<3xi8>
  %1 = vector.insert %x, %0[%j] : i8 into vector<3xi8>
  return %1 : vector<3xi8>
}

// CHECK-LABEL: func.func @only_row(
// CHECK-NEXT: %0 = vector.broadcast %arg1 : vector<2xi8> to vector<1x2xi8>
// CHECK-NEXT: return %0
func.func @only_row(%v: vector<1x2xi8>, %r: vector<2xi8>) -> vector<1x2xi8> {
  %0 = vector.insert %r, %v[0] : vector<2xi8> into vector<1x2xi8>
  return %0 : vector<1x2xi8>
}

// CHECK-LABEL: func.func @splat_in_splat(
// CHECK-NEXT: %0 = vector.broadcast %arg0 : i8 to vector<3x2xi8>
// CHECK-NEXT: return %0
func.func @splat_in_splat(%x: i8) -> vector<3x2xi8> {
  %0 = vector.broadcast %x : i8 to vector<2xi8>
  %1 = vector.broadcast %x : i8 to vector<3x2xi8>
  %2 = vector.insert %0, %1[1] : vector<2xi8> into vector<3x2xi8>
  return %2 : vector<3x2xi8>
}

// CHECK-LABEL: func.func @every_lane(
// CHECK-NEXT: %0:2 = vector.to_elements %arg1 : vector<2xi8>
// CHECK-NEXT: %1 = vector.from_elements %0#0, %0#1, %arg3, %arg2 : vector<2x2xi8>
// CHECK-NEXT: return %1
func.func @every_lane(%v: vector<2x2xi8>, %r: vector<2xi8>, %x: i8, %y: i8) -> vector<2x2xi8> {
  %0 = vector.insert %x, %v[1, 1] : i8 into vector<2x2xi8>
  %1 = vector.insert %r, %0[0] : vector<2xi8> into vector<2x2xi8>
  %2 = vector.insert %y, %1[1, 0] : i8 into vector<2x2xi8>
  return %2 : vector<2x2xi8>
}

// CHECK-LABEL: func.func @one_lane_left_stays(
// CHECK-NEXT: %0 = vector.insert %arg1, %arg0 [0] : i8 into vector<3xi8>
// CHECK-NEXT: %1 = vector.insert %arg1, %0 [1] : i8 into vector<3xi8>
// CHECK-NEXT: %2 = vector.insert %arg2, %1 [0] : i8 into vector<3xi8>
// CHECK-NEXT: return %2
func.func @one_lane_left_stays(%v: vector<3xi8>, %x: i8, %y: i8) -> vector<3xi8> {
  %0 = vector.insert %x, %v[0] : i8 into vector<3xi8>
  %1 = vector.insert %x, %0[1] : i8 into vector<3xi8>
  %2 = vector.insert %y, %1[0] : i8 into vector<3xi8>
  return %2 : vector<3xi8>
}

// The constant that is passed on keeps its place among the others.
// CHECK-LABEL: func.func @whole_constant(
// CHECK-NEXT: %cst = arith.constant dense<[1, 2]>
// CHECK-NEXT: %cst_0 = arith.constant dense<[3, 4]>
// CHECK-NEXT: return %cst_0, %cst
func.func @whole_constant() -> (vector<2xi8>, vector<2xi8>) {
  %0 = arith.constant dense<[1, 2]> : vector<2xi8>
  %1 = arith.constant dense<[3, 4]> : vector<2xi8>
  %2 = vector.insert %1, %0[] : vector<2xi8> into vector<2xi8>
  return %2, %0 : vector<2xi8>, vector<2xi8>
}
