// A line that differs from an earlier one only in its names is read and printed from memory. That changes nothing.
// RUN: pleat opt %s --split-input-file --verify-diagnostics --allow-unregistered-dialect | FileCheck %s

// CHECK-LABEL: @operand_order
// CHECK-NEXT: %0 = arith.subi %arg0, %arg0 : i32
// CHECK-NEXT: %1 = arith.subi %arg0, %arg1 : i32
// CHECK-NEXT: %2 = arith.subi %1, %0 : i32
// CHECK-NEXT: %3 = arith.subi %2, %2 : i32
// CHECK-NEXT: %4 = arith.subi %arg1, %3 overflow<nsw> : i32
// CHECK-NEXT: %5 = arith.subi %4, %arg0 : i32
func.func @operand_order(%a: i32, %a_name_of_many_letters: i32) -> i32 {
  %0 = arith.subi %a, %a : i32
  %007 = arith.subi %a, %a_name_of_many_letters : i32
  %7 = arith.subi %007, %0 : i32
  %123456789 = arith.subi %7, %7 : i32
  %4 = arith.subi %a_name_of_many_letters, %123456789 overflow<nsw> : i32
  %5 = arith.subi %4, %a : i32
  return %5 : i32
}

// CHECK-LABEL: @results_and_comments
// CHECK: %0 = arith.subi %low, %high
// CHECK-NEXT: %1 = arith.subi %low, %high
// CHECK-NEXT: %2 = math.absi %0
// CHECK-NEXT: %3 = math.absi %1
func.func @results_and_comments(%a: i32) -> i32 {
  %p:2 = arith.mulsi_extended %a, %a : i32
  %0 = arith.subi %p#0, %p#1 : i32
  %1 = arith.subi %p#0, %p#1 : i32
  %2 = math.absi %0 : i32 // %1
  %3 = math.absi %1 : i32 // %nothing
  %4 = math.absi %3 : i32
  return %4 : i32
}

// CHECK-LABEL: @line_goes_on
// CHECK-NEXT: arith.constant 1 : i64
// CHECK-NEXT: arith.constant 1 : i8
func.func @line_goes_on() {
  %0 = arith.constant 1
  %1 = arith.constant 1
    : i8
  return
}

// -----

func.func @other_type(%a: i32, %b: i32, %c: i8) {
  %0 = arith.subi %a, %b : i32
  // expected-error @+1 {{'%c' has type i32 here, but i8 earlier}}
  %1 = arith.subi %a, %c : i32
  %2 = arith.subi %a, %b : i32
  return
}

// -----

func.func @defined_twice(%a: i32, %b: i32) {
  %0 = arith.subi %a, %b : i32
  // expected-error @+1 {{'%0' is already defined}}
  %0 = arith.subi %a, %b : i32
  %1 = arith.subi %a, %b : i32
  return
}

// -----

func.func @used_too_early(%a: i32, %b: i32) {
  %0 = arith.subi %a, %b : i32
  // expected-error @+1 {{operand #1 is not defined on every path}}
  %1 = arith.subi %a, %2 : i32
  %2 = arith.subi %a, %b : i32
  %3 = arith.subi %a, %b : i32
  return
}

// -----

// CHECK-LABEL: @short_name
// CHECK: = constant @short_name
// CHECK: = func.constant @short_name
func.func @short_name() {
  %0 = constant @short_name : () -> ()
  %1 = constant @short_name : () -> ()
  "other.region"() ({
    %2 = func.constant @short_name : () -> ()
  }) : () -> ()
  return
}
