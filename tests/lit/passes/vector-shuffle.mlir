// The rewrites of vector.shuffle, and what stops them.
// RUN: pleat-opt %s --canonicalize | FileCheck %s
// RUN: pleat check %s --solver none -- pleat opt --canonicalize

// CHECK-LABEL: func.func @one_operand(
// CHECK-NEXT: return %arg1
func.func @one_operand(%a: vector<3xi8>, %b: vector<2xi8>) -> vector<2xi8> {
  %0 = vector.shuffle %a, %b [3, 4] : vector<3xi8>, vector<2xi8>
  return %0 : vector<2xi8>
}

// CHECK-LABEL: func.func @straddling_stays(
// CHECK-NEXT: %0 = vector.shuffle %arg0, %arg1 [2, 3] : vector<3xi8>, vector<2xi8>
// CHECK-NEXT: return %0
func.func @straddling_stays(%a: vector<3xi8>, %b: vector<2xi8>) -> vector<2xi8> {
  %0 = vector.shuffle %a, %b [2, 3] : vector<3xi8>, vector<2xi8>
  return %0 : vector<2xi8>
}

// CHECK-LABEL: func.func @of_constants(
// CHECK-NEXT: %cst = arith.constant dense<[7, 5, 6]> : vector<3xi8>
// CHECK-NEXT: return %cst
func.func @of_constants() -> vector<3xi8> {
  %0 = arith.constant dense<[5, 6]> : vector<2xi8>
  %1 = arith.constant dense<7> : vector<2xi8>
  %2 = vector.shuffle %0, %1 [3, -1, 1] : vector<2xi8>, vector<2xi8>
  return %2 : vector<3xi8>
}

// CHECK-LABEL: func.func @of_splats(
// CHECK-NEXT: %0 = vector.broadcast %arg0 : i8 to vector<3xi8>
// CHECK-NEXT: return %0
func.func @of_splats(%x: i8) -> vector<3xi8> {
  %0 = vector.broadcast %x : i8 to vector<2xi8>
  %1 = vector.shuffle %0, %0 [3, 0, 1] : vector<2xi8>, vector<2xi8>
  return %1 : vector<3xi8>
}

// CHECK-LABEL: func.func @interleaving(
// CHECK-NEXT: %0 = vector.interleave %arg0, %arg1 : vector<2xi8> -> vector<4xi8>
// CHECK-NEXT: return %0
func.func @interleaving(%a: vector<2xi8>, %b: vector<2xi8>) -> vector<4xi8> {
  %0 = vector.shuffle %a, %b [0, 2, 1, 3] : vector<2xi8>, vector<2xi8>
  return %0 : vector<4xi8>
}
