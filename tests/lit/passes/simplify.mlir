// How --simplify orders its steps.
// RUN: pleat-opt %s --simplify -o %t && FileCheck %s < %t
// RUN: pleat-opt %t --simplify | diff %t -

// Each exponential seems to die with the quotient, until equal ops are merged.
// CHECK-LABEL: @merges_first(
// CHECK-NEXT: %0 = math.exp %arg0
// CHECK-NEXT: %1 = math.exp %arg1
// CHECK-NEXT: %2 = arith.divf %0, %1
// CHECK-NEXT: return %2, %0, %1 :
func.func @merges_first(%x: f32, %y: f32) -> (f32, f32, f32) {
  %0 = math.exp %x : f32
  %1 = math.exp %y : f32
  %2 = arith.divf %0, %1 fastmath<fast> : f32
  %3 = math.exp %x : f32
  %4 = math.exp %y : f32
  return %2, %3, %4 : f32, f32, f32
}

// A rule makes two ops equal, and merging them lets another apply.
// CHECK-LABEL: @takes_turns(
// CHECK-NEXT: %0 = arith.mulf %arg0, %arg0
// CHECK-NEXT: return %0 :
func.func @takes_turns(%x: f32) -> f32 {
  %two = arith.constant 2.0 : f32
  %0 = math.powf %x, %two : f32
  %1 = arith.mulf %x, %x : f32
  %2 = arith.maximumf %0, %1 : f32
  return %2 : f32
}

// The divisor is also an exponent, so neither exponential would go.
// CHECK-LABEL: @adds_no_op(
// CHECK-NOT: arith.subf
// CHECK: return
func.func @adds_no_op(%x: f32) -> (f32, f32) {
  %0 = math.exp %x : f32
  %1 = math.exp %0 : f32
  %2 = arith.divf %1, %0 fastmath<fast> : f32
  return %2, %1 : f32, f32
}

// A value that the facts decide becomes a constant, even one result of two.
// CHECK-LABEL: @decided_values(
// CHECK-DAG: %[[ZERO:.*]] = arith.constant 0 : i8
// CHECK-DAG: %[[HIGH:.*]] = arith.constant 0 : i16
// CHECK: %[[LOW:.*]] = arith.muli
// CHECK-NEXT: return %[[LOW]], %[[HIGH]], %[[ZERO]] :
func.func @decided_values(%x: i4) -> (i16, i16, i8) {
  %wide = arith.extui %x : i4 to i16
  %byte = arith.extui %x : i4 to i8
  %four = arith.constant 4 : i8
  %top = arith.shrui %byte, %four : i8
  %low, %high = arith.mului_extended %wide, %wide : i16
  return %low, %high, %top : i16, i16, i8
}
