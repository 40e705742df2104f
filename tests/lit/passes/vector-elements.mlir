// The rewrites of vector.from_elements, to_elements and step, and what stops them.
// RUN: pleat-opt %s --canonicalize | FileCheck %s
// RUN: pleat check %s --solver none -- pleat opt --canonicalize

// CHECK-LABEL: func.func @split_and_joined(
// CHECK-NEXT: return %arg0
func.func @split_and_joined(%v: vector<2xi8>) -> vector<2xi8> {
  %0:2 = vector.to_elements %v : vector<2xi8>
  %1 = vector.from_elements %0#0, %0#1 : vector<2xi8>
  return %1 : vector<2xi8>
}

// CHECK-LABEL: func.func @swapped_stays(
// CHECK-NEXT: %0:2 = vector.to_elements %arg0 : vector<2xi8>
// CHECK-NEXT: %1 = vector.from_elements %0#1, %0#0 : vector<2xi8>
// CHECK-NEXT: return %1
func.func @swapped_stays(%v: vector<2xi8>) -> vector<2xi8> {
  %0:2 = vector.to_elements %v : vector<2xi8>
  %1 = vector.from_elements %0#1, %0#0 : vector<2xi8>
  return %1 : vector<2xi8>
}

// CHECK-LABEL: func.func @all_alike(
// CHECK-NEXT: %0 = vector.broadcast %arg0 : i8 to vector<2xi8>
// CHECK-NEXT: return %0
func.func @all_alike(%x: i8) -> vector<2xi8> {
  %0 = vector.from_elements %x, %x : vector<2xi8>
  return %0 : vector<2xi8>
}

// CHECK-LABEL: func.func @one_row(
// CHECK-NEXT: %0 = vector.extract %arg0[1] : vector<2xi8> from vector<2x2xi8>
// CHECK-NEXT: %1 = vector.shape_cast %0 : vector<2xi8> to vector<2x1xi8>
// CHECK-NEXT: return %1
func.func @one_row(%v: vector<2x2xi8>) -> vector<2x1xi8> {
  %0 = vector.extract %v[1, 0] : i8 from vector<2x2xi8>
  %1 = vector.extract %v[1, 1] : i8 from vector<2x2xi8>
  %2 = vector.from_elements %0, %1 : vector<2x1xi8>
  return %2 : vector<2x1xi8>
}

// CHECK-LABEL: func.func @across_rows_stays(
// CHECK-NEXT: %0 = vector.extract %arg0[0, 1] : i8 from vector<2x2xi8>
// CHECK-NEXT: %1 = vector.extract %arg0[1, 0] : i8 from vector<2x2xi8>
// CHECK-NEXT: %2 = vector.from_elements %0, %1 : vector<2xi8>
// CHECK-NEXT: return %2
func.func @across_rows_stays(%v: vector<2x2xi8>) -> vector<2xi8> {
  %0 = vector.extract %v[0, 1] : i8 from vector<2x2xi8>
  %1 = vector.extract %v[1, 0] : i8 from vector<2x2xi8>
  %2 = vector.from_elements %0, %1 : vector<2xi8>
  return %2 : vector<2xi8>
}

// CHECK-LABEL: func.func @joined_and_split(
// CHECK-NEXT: %0 = arith.subi %arg1, %arg0 : i8
// CHECK-NEXT: return %0
func.func @joined_and_split(%x: i8, %y: i8) -> i8 {
  %0 = vector.from_elements %x, %y : vector<2xi8>
  %1:2 = vector.to_elements %0 : vector<2xi8>
  %2 = arith.subi %1#1, %1#0 : i8
  return %2 : i8
}

// CHECK-LABEL: func.func @split_broadcast(
// CHECK-NEXT: %0:2 = vector.to_elements %arg0 : vector<2x1xi8>
// CHECK-NEXT: %1 = arith.subi %0#0, %0#1 : i8
// CHECK-NEXT: return %1
func.func @split_broadcast(%v: vector<2x1xi8>) -> i8 {
  %0 = vector.broadcast %v : vector<2x1xi8> to vector<2x2xi8>
  %1:4 = vector.to_elements %0 : vector<2x2xi8>
  %2 = arith.subi %1#1, %1#2 : i8
  return %2 : i8
}

// CHECK-LABEL: func.func @step_below(
// CHECK-NEXT: %cst = arith.constant dense<true> : vector<4xi1>
// CHECK-NEXT: return %cst
func.func @step_below() -> vector<4xi1> {
  %0 = vector.step : vector<4xindex>
  %1 = arith.constant dense<4> : vector<4xindex>
  %2 = arith.cmpi ult, %0, %1 : vector<4xindex>
  return %2 : vector<4xi1>
}

// CHECK-LABEL: func.func @step_reaching_stays(
// CHECK-NEXT: %cst = arith.constant dense<3> : vector<4xindex>
// CHECK-NEXT: %0 = vector.step : vector<4xindex>
// CHECK-NEXT: %1 = arith.cmpi ult, %0, %cst : vector<4xindex>
// CHECK-NEXT: return %1
func.func @step_reaching_stays() -> vector<4xi1> {
  %0 = vector.step : vector<4xindex>
  %1 = arith.constant dense<3> : vector<4xindex>
  %2 = arith.cmpi ult, %0, %1 : vector<4xindex>
  return %2 : vector<4xi1>
}
