// What CSE merges, and what it keeps apart.
// RUN: pleat-opt %s --allow-unregistered-dialect --cse -o %t
// RUN: FileCheck %s < %t
// RUN: pleat-opt %t --allow-unregistered-dialect --cse | diff %t -

// CHECK-LABEL: @equal_ops
// CHECK-NEXT: %[[A:.*]] = arith.addi %arg0, %arg1
// CHECK-NEXT: %[[B:.*]] = arith.subi %[[A]], %arg0
// CHECK-NEXT: return %[[B]], %[[B]]
func.func @equal_ops(%x: i32, %y: i32) -> (i32, i32) {
  %0 = arith.addi %x, %y : i32
  %1 = arith.subi %0, %x : i32
  %2 = arith.addi %y, %x : i32
  %3 = arith.subi %2, %x : i32
  return %1, %3 : i32, i32
}

// CHECK-LABEL: @different_ops
// CHECK: "test.use"(%0, %1, %2, %3, %4, %5, %6, %7)
func.func @different_ops(%x: i32, %y: i32) {
  %0 = arith.subi %x, %y : i32
  %1 = arith.subi %y, %x : i32
  %2 = arith.subi %x, %y overflow<nsw> : i32
  %3 = arith.subi %x, %y {tag} : i32
  %4 = arith.trunci %x : i32 to i8
  %5 = arith.trunci %x : i32 to i16
  %6 = "test.effect"(%x) : (i32) -> i32
  %7 = "test.effect"(%x) : (i32) -> i32
  "test.use"(%0, %1, %2, %3, %4, %5, %6, %7) : (i32, i32, i32, i32, i8, i16, i32, i32) -> ()
  return
}

// CHECK-LABEL: @dead_chain
// CHECK-NEXT: return
func.func @dead_chain(%x: i32) {
  %0 = arith.muli %x, %x : i32
  %1 = arith.addi %0, %x : i32
  return
}

// CHECK-LABEL: @dominance
// CHECK-NEXT: %[[TOP:.*]] = arith.muli
// CHECK: %[[LEFT:.*]] = arith.addi %[[TOP]], %[[TOP]]
// CHECK-NEXT: return %[[LEFT]]
// CHECK: %[[RIGHT:.*]] = arith.addi %[[TOP]], %[[TOP]]
// CHECK-NEXT: return %[[RIGHT]]
func.func @dominance(%x: i32) -> i32 {
  %top = arith.muli %x, %x : i32
  "test.br"()[^left, ^right] : () -> ()
^left:
  %again = arith.muli %x, %x : i32
  %0 = arith.addi %top, %again : i32
  return %0 : i32
^right:
  %1 = arith.addi %top, %top : i32
  return %1 : i32
}

// CHECK-LABEL: @unknown_region
// CHECK-NEXT: %[[OUTER:.*]] = arith.muli
// CHECK-NEXT: "test.region"
// CHECK-NEXT: %[[INNER:.*]] = arith.muli
// CHECK-NEXT: "test.use"(%[[INNER]], %[[INNER]])
// CHECK: return %[[OUTER]], %[[OUTER]]
func.func @unknown_region(%x: i32) -> (i32, i32) {
  %before = arith.muli %x, %x : i32
  "test.region"() ({
    %0 = arith.muli %x, %x : i32
    %1 = arith.muli %x, %x : i32
    "test.use"(%0, %1) : (i32, i32) -> ()
  }) : () -> ()
  %after = arith.muli %x, %x : i32
  return %before, %after : i32, i32
}
