// Rewrites of the ops that move lanes which would be right only if vscale were 1.
// RUN: pleat-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @scalable_rows_stay(
// CHECK-NEXT: %0 = vector.shape_cast %arg0 : vector<2x[2]xi8> to vector<[4]xi8>
// CHECK-NEXT: %1 = vector.extract %0[3] : i8 from vector<[4]xi8>
// CHECK-NEXT: return %1
func.func @scalable_rows_stay(%v: vector<2x[2]xi8>) -> i8 {
  %0 = vector.shape_cast %v : vector<2x[2]xi8> to vector<[4]xi8>
  %1 = vector.extract %0[3] : i8 from vector<[4]xi8>
  return %1 : i8
}

// CHECK-LABEL: func.func @scalable_row_stays(
// CHECK-NEXT: %0 = vector.insert %arg1, %arg0 [0] : vector<2xi8> into vector<[1]x2xi8>
// CHECK-NEXT: return %0
func.func @scalable_row_stays(%v: vector<[1]x2xi8>, %r: vector<2xi8>) -> vector<[1]x2xi8> {
  %0 = vector.insert %r, %v[0] : vector<2xi8> into vector<[1]x2xi8>
  return %0 : vector<[1]x2xi8>
}

// CHECK-LABEL: func.func @scalable_step_stays(
// CHECK-NEXT: %cst = arith.constant dense<4> : vector<[4]xindex>
// CHECK-NEXT: %0 = vector.step : vector<[4]xindex>
// CHECK-NEXT: %1 = arith.cmpi ult, %0, %cst : vector<[4]xindex>
// CHECK-NEXT: return %1
func.func @scalable_step_stays() -> vector<[4]xi1> {
  %0 = vector.step : vector<[4]xindex>
  %1 = arith.constant dense<4> : vector<[4]xindex>
  %2 = arith.cmpi ult, %0, %1 : vector<[4]xindex>
  return %2 : vector<[4]xi1>
}
