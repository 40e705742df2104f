// The greedy driver: the order of constants, dead code, regions and the fixed point.
// RUN: pleat-opt %s --allow-unregistered-dialect --canonicalize -o %t
// RUN: FileCheck %s < %t
// RUN: pleat-opt %t --allow-unregistered-dialect --canonicalize | diff %t -

// A leading run keeps its order, and the others pile up before it.
// CHECK-LABEL: @hoisting
// CHECK-NEXT: constant 4
// CHECK-NEXT: constant 3
// CHECK-NEXT: constant 1
// CHECK-NEXT: constant 2
// CHECK-NEXT: "test.op"
// CHECK-NEXT: "test.use"(%c1_i32, %c2_i32, %c3_i32, %c4_i32, %c1_i32)
func.func @hoisting() {
  %1 = arith.constant 1 : i32
  %2 = arith.constant 2 : i32
  "test.op"() : () -> ()
  %3 = arith.constant 3 : i32
  %4 = arith.constant 4 : i32
  %again = arith.constant 1 : i32
  "test.use"(%1, %2, %3, %4, %again) : (i32, i32, i32, i32, i32) -> ()
  return
}

// The first 4 is unused, and dies before the folded one could be merged with it.
// CHECK-LABEL: @made_by_a_fold
// CHECK-NEXT: constant 4
// CHECK-NEXT: constant 2
// CHECK-NEXT: "test.op"
func.func @made_by_a_fold() -> (i32, i32) {
  %2 = arith.constant 2 : i32
  %4 = arith.constant 4 : i32
  "test.op"() : () -> ()
  %sum = arith.addi %2, %2 : i32
  return %2, %sum : i32, i32
}

// CHECK-LABEL: @unknown_region_keeps_its_constants
// CHECK-NEXT: constant 1
// CHECK-NEXT: "test.region"
// CHECK-NEXT: %[[INNER:.*]] = arith.constant 1
// CHECK-NEXT: "test.op"
// CHECK-NEXT: "test.use"(%[[INNER]], %arg0)
func.func @unknown_region_keeps_its_constants(%x: i32) -> i32 {
  %outer = arith.constant 1 : i32
  "test.region"() ({
    "test.op"() : () -> ()
    %inner = arith.constant 1 : i32
    %same = arith.muli %x, %outer : i32
    "test.use"(%inner, %same) : (i32, i32) -> ()
  }) : () -> ()
  return %outer : i32
}

// CHECK-LABEL: @constants_right
// CHECK: arith.muli %arg0, %c3_i32
// CHECK-NEXT: arith.subi %c3_i32, %arg0
func.func @constants_right(%x: i32) -> (i32, i32) {
  %3 = arith.constant 3 : i32
  %0 = arith.muli %3, %x : i32
  %1 = arith.subi %3, %x : i32
  return %0, %1 : i32, i32
}

// CHECK-LABEL: @dead_chain
// CHECK-NEXT: "test.effect"
// CHECK-NEXT: return
func.func @dead_chain(%x: i32) {
  %0 = "test.effect"() : () -> i32
  %1 = arith.divsi %x, %0 : i32
  %2 = arith.muli %1, %1 : i32
  return
}

// The two divisors are one value only once the folded constant has been merged.
// CHECK-LABEL: @enabled_by_merging
// CHECK-NEXT: return %arg0
func.func @enabled_by_merging(%x: i32) -> i32 {
  %3 = arith.constant 3 : i32
  %6 = arith.constant 6 : i32
  %sum = arith.addi %3, %3 : i32
  %product = arith.muli %x, %sum overflow<nsw> : i32
  %0 = arith.divsi %product, %6 : i32
  return %0 : i32
}

// CHECK-LABEL: @enabled_by_a_later_death
// CHECK-NEXT: arith.addi %arg0, %arg1
// CHECK-NEXT: return
func.func @enabled_by_a_later_death(%x: i32, %y: i32) -> i32 {
  %sum, %carry = arith.addui_extended %x, %y : i32, i1
  %0 = arith.select %carry, %sum, %sum : i32
  return %0 : i32
}

// CHECK-LABEL: @blocks_out_of_order
// CHECK-NEXT: arith.constant 16
// CHECK-NEXT: "test.br"
// CHECK-NOT: test.unreachable
// CHECK: return %c16_i32
// CHECK-NOT: arith
// CHECK: "test.br"
func.func @blocks_out_of_order() -> i32 {
  "test.br"()[^first] : () -> ()
^never:
  "test.unreachable"()[^never] : () -> ()
^second:
  %16 = arith.muli %4, %4 : i32
  return %16 : i32
^first:
  %2 = arith.constant 2 : i32
  %4 = arith.addi %2, %2 : i32
  "test.br"()[^second] : () -> ()
}

// CHECK-LABEL: @cycles
// CHECK-NEXT: "test.graph"
// CHECK-NOT: arith.muli
// CHECK: arith.addi
// CHECK-NEXT: "test.use"
func.func @cycles(%x: i32) {
  "test.graph"() ({
    %zero = arith.constant 0 : i32
    %a = arith.muli %b, %x : i32
    %b = arith.muli %a, %x : i32
    %c = arith.addi %d, %zero : i32
    %d = arith.addi %c, %zero : i32
    "test.use"(%d) : (i32) -> ()
  }) : () -> ()
  return
}

// CHECK-LABEL: @casts_and_calls
// CHECK-NEXT: %[[A:.*]]:2 = builtin.unrealized_conversion_cast
// CHECK-NEXT: builtin.unrealized_conversion_cast %[[A]]#1, %[[A]]#0
// CHECK-NEXT: call @casts_and_calls(%arg0, %arg1)
func.func @casts_and_calls(%x: i32, %y: i64) -> i32 {
  %a:2 = builtin.unrealized_conversion_cast %x, %y : i32, i64 to f32, f32
  %back:2 = builtin.unrealized_conversion_cast %a#0, %a#1 : f32, f32 to i32, i64
  %swapped:2 = builtin.unrealized_conversion_cast %a#1, %a#0 : f32, f32 to i32, i64
  %same = builtin.unrealized_conversion_cast %back#0 : i32 to i32
  %f = constant @casts_and_calls : (i32, i64) -> i32
  %0 = call_indirect %f(%same, %back#1) : (i32, i64) -> i32
  return %swapped#0 : i32
}
