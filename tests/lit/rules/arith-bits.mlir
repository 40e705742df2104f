// Bitwise logic, shifts, and integer minimum and maximum.
// RUN: pleat-opt %s --canonicalize -o %t && FileCheck %s < %t
// RUN: pleat-opt %t --canonicalize | diff %t -

// CHECK-LABEL: @identities(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: %cst = arith.constant dense<0> : vector<2xi8>
// CHECK-NEXT: return %c0_i8, %arg1, %arg0, %c-1_i8, %arg0, %cst, %arg0, %arg0 :
func.func @identities(%x: i8, %v: vector<2xi8>) -> (i8, vector<2xi8>, i8, i8, i8, vector<2xi8>, i8, i8) {
  %c0 = arith.constant 0 : i8
  %cm1 = arith.constant dense<-1> : vector<2xi8>
  %cm1_i8 = arith.constant -1 : i8
  %0 = arith.andi %x, %c0 : i8
  %1 = arith.andi %v, %cm1 : vector<2xi8>
  %2 = arith.ori %x, %c0 : i8
  %3 = arith.ori %cm1_i8, %x : i8
  %4 = arith.xori %x, %c0 : i8
  %5 = arith.xori %v, %v : vector<2xi8>
  %6 = arith.andi %x, %x : i8
  %7 = arith.maxui %x, %x : i8
  return %0, %1, %2, %3, %4, %5, %6, %7 : i8, vector<2xi8>, i8, i8, i8, vector<2xi8>, i8, i8
}

// As in MLIR, the first two folds make new constants, so 3 comes to stand first.
// CHECK-LABEL: @constant_order(
// CHECK-NEXT: %c3_i8 = arith.constant 3 : i8
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: %c5_i8 = arith.constant 5 : i8
// CHECK-NEXT: %0 = arith.shli %arg0, %c3_i8 : i8
// CHECK-NEXT: return %c-1_i8, %c5_i8, %0 :
func.func @constant_order(%x: i8) -> (i8, i8, i8) {
  %cm1 = arith.constant -1 : i8
  %c5 = arith.constant 5 : i8
  %c3 = arith.constant 3 : i8
  %0 = arith.ori %x, %cm1 : i8
  %1 = arith.andi %c5, %c5 : i8
  %2 = arith.shli %x, %c3 : i8
  return %0, %1, %2 : i8, i8, i8
}

// CHECK-LABEL: @complement(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: %c1_i8 = arith.constant 1 : i8
// CHECK-NEXT: %0 = arith.xori %arg0, %c-1_i8 : i8
// CHECK-NEXT: %1 = arith.andi %arg1, %0 : i8
// CHECK-NEXT: %2 = arith.xori %arg0, %c1_i8 : i8
// CHECK-NEXT: %3 = arith.ori %arg0, %2 : i8
// CHECK-NEXT: return %c0_i8, %c-1_i8, %1, %3 :
func.func @complement(%x: i8, %y: i8) -> (i8, i8, i8, i8) {
  %cm1 = arith.constant -1 : i8
  %c1 = arith.constant 1 : i8
  %0 = arith.xori %x, %cm1 : i8
  %1 = arith.andi %0, %x : i8
  %2 = arith.ori %x, %0 : i8
  %3 = arith.andi %y, %0 : i8
  %4 = arith.xori %x, %c1 : i8
  %5 = arith.ori %x, %4 : i8
  return %1, %2, %3, %5 : i8, i8, i8, i8
}

// CHECK-LABEL: @repeated_operand(
// CHECK-NEXT: %0 = arith.andi %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.ori %arg1, %arg0 : i8
// CHECK-NEXT: %2 = arith.andi %arg0, %1 : i8
// CHECK-NEXT: return %0, %1, %arg1, %2 :
func.func @repeated_operand(%x: i8, %y: i8) -> (i8, i8, i8, i8) {
  %0 = arith.andi %x, %y : i8
  %1 = arith.andi %0, %y : i8
  %2 = arith.ori %y, %x : i8
  %3 = arith.ori %x, %2 : i8
  %4 = arith.xori %x, %y : i8
  %5 = arith.xori %x, %4 : i8
  %6 = arith.andi %x, %2 : i8
  return %1, %3, %5, %6 : i8, i8, i8, i8
}

// CHECK-LABEL: @merge_constants(
// CHECK-NEXT: %c6_i8 = arith.constant 6 : i8
// CHECK-NEXT: %c14_i8 = arith.constant 14 : i8
// CHECK-NEXT: %c8_i8 = arith.constant 8 : i8
// CHECK-NEXT: %c12_i8 = arith.constant 12 : i8
// CHECK-NEXT: %c10_i8 = arith.constant 10 : i8
// CHECK-NEXT: %cst = arith.constant dense<12> : vector<2xi8>
// CHECK-NEXT: %cst_0 = arith.constant dense<10> : vector<2xi8>
// CHECK-NEXT: %0 = arith.andi %arg0, %c12_i8 : i8
// CHECK-NEXT: %1 = arith.andi %arg0, %c8_i8 : i8
// CHECK-NEXT: %2 = arith.ori %arg0, %c14_i8 : i8
// CHECK-NEXT: %3 = arith.xori %arg0, %c6_i8 : i8
// CHECK-NEXT: %4 = arith.ori %0, %c10_i8 : i8
// CHECK-NEXT: %5 = arith.andi %arg1, %cst : vector<2xi8>
// CHECK-NEXT: %6 = arith.andi %5, %cst_0 : vector<2xi8>
// CHECK-NEXT: return %1, %2, %3, %4, %6 :
func.func @merge_constants(%x: i8, %v: vector<2xi8>) -> (i8, i8, i8, i8, vector<2xi8>) {
  %c12 = arith.constant 12 : i8
  %c10 = arith.constant 10 : i8
  %c12_vi8 = arith.constant dense<12> : vector<2xi8>
  %c10_vi8 = arith.constant dense<10> : vector<2xi8>
  %0 = arith.andi %x, %c12 : i8
  %1 = arith.andi %0, %c10 : i8
  %2 = arith.ori %x, %c12 : i8
  %3 = arith.ori %2, %c10 : i8
  %4 = arith.xori %x, %c12 : i8
  %5 = arith.xori %4, %c10 : i8
  %6 = arith.ori %0, %c10 : i8
  %7 = arith.andi %v, %c12_vi8 : vector<2xi8>
  %8 = arith.andi %7, %c10_vi8 : vector<2xi8>
  return %1, %3, %5, %6, %8 : i8, i8, i8, i8, vector<2xi8>
}

// CHECK-LABEL: @negated_comparison(
// CHECK-NEXT: %cst = arith.constant dense<true> : vector<2xi1>
// CHECK-NEXT: %0 = arith.cmpi uge, %arg0, %arg1 : i8
// CHECK-NEXT: %1 = arith.cmpi ult, %arg2, %arg3 : vector<2xi8>
// CHECK-NEXT: %2 = arith.xori %1, %cst : vector<2xi1>
// CHECK-NEXT: return %0, %2 :
func.func @negated_comparison(%x: i8, %y: i8, %v: vector<2xi8>, %w: vector<2xi8>) -> (i1, vector<2xi1>) {
  %true = arith.constant true
  %true_vi1 = arith.constant dense<true> : vector<2xi1>
  %0 = arith.cmpi ult, %x, %y : i8
  %1 = arith.xori %0, %true : i1
  %2 = arith.cmpi ult, %v, %w : vector<2xi8>
  %3 = arith.xori %2, %true_vi1 : vector<2xi1>
  return %1, %3 : i1, vector<2xi1>
}

// CHECK-LABEL: @before_extsi(
// CHECK-NEXT: %0 = arith.extsi %arg0 : i8 to i32
// CHECK-NEXT: %1 = arith.ori %arg0, %arg1 : i8
// CHECK-NEXT: %2 = arith.extsi %1 : i8 to i32
// CHECK-NEXT: %3 = arith.extsi %arg2 : i4 to i32
// CHECK-NEXT: %4 = arith.andi %0, %3 : i32
// CHECK-NEXT: %5 = arith.extui %arg1 : i8 to i32
// CHECK-NEXT: %6 = arith.xori %0, %5 : i32
// CHECK-NEXT: return %2, %4, %6 :
func.func @before_extsi(%x: i8, %y: i8, %z: i4) -> (i32, i32, i32) {
  %0 = arith.extsi %x : i8 to i32
  %1 = arith.extsi %y : i8 to i32
  %2 = arith.ori %0, %1 : i32
  %3 = arith.extsi %z : i4 to i32
  %4 = arith.andi %0, %3 : i32
  %5 = arith.extui %y : i8 to i32
  %6 = arith.xori %0, %5 : i32
  return %2, %4, %6 : i32, i32, i32
}

// CHECK-LABEL: @before_extui(
// CHECK-NEXT: %0 = arith.extui %arg1 : i8 to i32
// CHECK-NEXT: %1 = arith.andi %arg0, %arg1 : i8
// CHECK-NEXT: %2 = arith.extui %1 nneg : i8 to i32
// CHECK-NEXT: %3 = arith.ori %arg0, %arg1 : i8
// CHECK-NEXT: %4 = arith.extui %3 : i8 to i32
// CHECK-NEXT: %5 = arith.xori %arg0, %arg1 : i8
// CHECK-NEXT: %6 = arith.extui %5 nneg : i8 to i32
// CHECK-NEXT: %7 = arith.extui %arg2 : i4 to i32
// CHECK-NEXT: %8 = arith.ori %0, %7 : i32
// CHECK-NEXT: return %2, %4, %6, %8 :
func.func @before_extui(%x: i8, %y: i8, %z: i4) -> (i32, i32, i32, i32) {
  %0 = arith.extui %x nneg : i8 to i32
  %1 = arith.extui %y : i8 to i32
  %2 = arith.andi %0, %1 : i32
  %3 = arith.ori %0, %1 : i32
  %4 = arith.extui %y nneg : i8 to i32
  %5 = arith.xori %0, %4 : i32
  %6 = arith.extui %z : i4 to i32
  %7 = arith.ori %1, %6 : i32
  return %2, %3, %5, %7 : i32, i32, i32, i32
}

// CHECK-LABEL: @shifts(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: %0 = arith.shli %arg0, %arg0 : i8
// CHECK-NEXT: %1 = arith.shrui %c-1_i8, %arg0 : i8
// CHECK-NEXT: return %arg0, %c0_i8, %c0_i8, %c0_i8, %c-1_i8, %0, %1 :
func.func @shifts(%x: i8) -> (i8, i8, i8, i8, i8, i8, i8) {
  %c0 = arith.constant 0 : i8
  %cm1 = arith.constant -1 : i8
  %0 = arith.shli %x, %c0 : i8
  %1 = arith.shrui %c0, %x : i8
  %2 = arith.shrui %x, %x : i8
  %3 = arith.shrsi %x, %x : i8
  %4 = arith.shrsi %cm1, %x : i8
  %5 = arith.shli %x, %x : i8
  %6 = arith.shrui %cm1, %x : i8
  return %0, %1, %2, %3, %4, %5, %6 : i8, i8, i8, i8, i8, i8, i8
}

// CHECK-LABEL: @extremum_absorbed(
// CHECK-NEXT: %c127_i8 = arith.constant 127 : i8
// CHECK-NEXT: %c-128_i8 = arith.constant -128 : i8
// CHECK-NEXT: %c-1_i8 = arith.constant -1 : i8
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %0 = arith.maxui %arg0, %c127_i8 : i8
// CHECK-NEXT: return %c127_i8, %c-128_i8, %c-1_i8, %c0_i8, %0 :
func.func @extremum_absorbed(%x: i8) -> (i8, i8, i8, i8, i8) {
  %c127 = arith.constant 127 : i8
  %cm128 = arith.constant -128 : i8
  %cm1 = arith.constant -1 : i8
  %c0 = arith.constant 0 : i8
  %0 = arith.maxsi %x, %c127 : i8
  %1 = arith.minsi %x, %cm128 : i8
  %2 = arith.maxui %x, %cm1 : i8
  %3 = arith.minui %x, %c0 : i8
  %4 = arith.maxui %x, %c127 : i8
  return %0, %1, %2, %3, %4 : i8, i8, i8, i8, i8
}

// CHECK-LABEL: @extremum_neutral(
// CHECK-NEXT: %c0_i8 = arith.constant 0 : i8
// CHECK-NEXT: %0 = arith.maxsi %arg0, %c0_i8 : i8
// CHECK-NEXT: return %arg0, %arg0, %arg0, %arg0, %arg1, %0 :
func.func @extremum_neutral(%x: i8, %p: i1) -> (i8, i8, i8, i8, i1, i8) {
  %cm128 = arith.constant -128 : i8
  %c127 = arith.constant 127 : i8
  %c0 = arith.constant 0 : i8
  %cm1 = arith.constant -1 : i8
  %true = arith.constant true
  %0 = arith.maxsi %x, %cm128 : i8
  %1 = arith.minsi %x, %c127 : i8
  %2 = arith.maxui %x, %c0 : i8
  %3 = arith.minui %x, %cm1 : i8
  %4 = arith.maxsi %p, %true : i1
  %5 = arith.maxsi %x, %c0 : i8
  return %0, %1, %2, %3, %4, %5 : i8, i8, i8, i8, i1, i8
}
