// The bounds and conditions of affine control flow, and loops and branches that do nothing.
// RUN: pleat-opt %s --canonicalize --mlir-print-local-scope -o %t
// RUN: FileCheck %s < %t
// RUN: pleat-opt %t --canonicalize --mlir-print-local-scope | diff %t -
// RUN: pleat check %s %t --solver none --timeout 0.05

// CHECK-LABEL: func.func @bounds(
// CHECK: affine.for %arg2 = 0 to 16 step 8
// CHECK: to affine_map<(d0) -> (d0 + 8)>(%arg2) {
// CHECK: to min affine_map<(d0) -> (d0 + 8, 15)>(%arg2) {
// CHECK: affine.parallel (%arg2) = (0) to (16)
func.func @bounds(%m: memref<16xi8>, %x: i8) {
  %n = arith.constant 16 : index
  affine.for %i = 0 to %n step 8 {
    %end = affine.apply affine_map<(d0) -> (d0 + 8)>(%i)
    affine.for %j = 0 to min affine_map<(d0)[s0] -> (d0, s0)>(%end)[%n] {
      affine.store %x, %m[%j] : memref<16xi8>
    }
    affine.for %j = 0 to min affine_map<(d0) -> (d0, 15)>(%end) {
      affine.store %x, %m[%j] : memref<16xi8>
    }
  }
  affine.parallel (%i) = (0) to (%n) {
    affine.store %x, %m[%i] : memref<16xi8>
  }
  return
}

// Two trips undo a swap, and a loop that may not run may give its init.
// CHECK-LABEL: func.func @idle(
// CHECK: %0:2 = affine.for
// CHECK: %1 = affine.for
// CHECK: return %arg0, %arg1, %0#0, %1
func.func @idle(%x: i8, %y: i8, %n: index) -> (i8, i8, i8, i8) {
  %never = affine.for %i = 4 to 4 iter_args(%a = %x) -> i8 {
    %0 = arith.addi %a, %y : i8
    affine.yield %0 : i8
  }
  %once:2 = affine.for %i = 0 to 1 iter_args(%a = %x, %b = %y) -> (i8, i8) {
    affine.yield %b, %a : i8, i8
  }
  %twice:2 = affine.for %i = 0 to 2 iter_args(%a = %x, %b = %y) -> (i8, i8) {
    affine.yield %b, %a : i8, i8
  }
  %maybe = affine.for %i = 0 to %n iter_args(%a = %x) -> i8 {
    affine.yield %y : i8
  }
  return %never, %once#0, %twice#0, %maybe : i8, i8, i8, i8
}

// CHECK-LABEL: func.func @conditions(
// CHECK: affine.if affine_set<()[s0] : (s0 - 3 >= 0)>()[%arg2]
// CHECK-NOT: else
// CHECK-NOT: affine.if
// CHECK: affine.store %arg1, %arg0[2]
func.func @conditions(%m: memref<4xi8>, %x: i8, %n: index) {
  %one = arith.constant 1 : index
  %0 = affine.apply affine_map<(d0) -> (d0 - 3)>(%n)
  affine.if affine_set<(d0) : (d0 >= 0)>(%0) {
    affine.store %x, %m[0] : memref<4xi8>
  } else {
  }
  affine.if affine_set<(d0) : (d0 == 0)>(%one) {
    affine.store %x, %m[1] : memref<4xi8>
  } else {
    affine.store %x, %m[2] : memref<4xi8>
  }
  return
}
