// What the passes may do to linalg's ops, and inside them.
// RUN: pleat-opt %s --canonicalize --cse | FileCheck %s
// RUN: pleat-opt %s --sccp --simplify --cse --loop-invariant-code-motion | FileCheck %s

!t = tensor<?xf32>
!b = memref<?xf32>
#id = affine_map<(i) -> (i)>
#one = {indexing_maps = [#id], iterator_types = ["parallel"]}

// CHECK-LABEL: @pure_on_tensors
// CHECK-NEXT: %0 = linalg.exp
// CHECK-NEXT: %1 = linalg.log
// CHECK-NEXT: return %0, %0, %1
func.func @pure_on_tensors(%t: !t) -> (!t, !t, !t) {
  %dead = linalg.softmax dimension(0) ins(%t : !t) outs(%t : !t) -> !t
  %unused = linalg.negf ins(%t : !t) outs(%t : !t) -> !t
  %a = linalg.exp ins(%t : !t) outs(%t : !t) -> !t
  %b = linalg.exp ins(%t : !t) outs(%t : !t) -> !t
  %c = linalg.log ins(%t : !t) outs(%t : !t) -> !t
  return %a, %b, %c : !t, !t, !t
}

// CHECK-LABEL: @writes_buffers
// CHECK-NEXT: memref.load
// CHECK-NEXT: linalg.exp
// CHECK-NEXT: linalg.exp
// CHECK-NEXT: memref.load
func.func @writes_buffers(%b: !b, %i: index) -> (f32, f32) {
  %before = memref.load %b[%i] : !b
  linalg.exp ins(%b : !b) outs(%b : !b)
  linalg.exp ins(%b : !b) outs(%b : !b)
  %after = memref.load %b[%i] : !b
  return %before, %after : f32, f32
}

// CHECK-LABEL: @effects_in_a_body
// CHECK: vector.print
func.func @effects_in_a_body(%t: !t) {
  %unused = linalg.generic #one outs(%t : !t) {
  ^bb0(%x: f32):
    vector.print %x : f32
    linalg.yield %x : f32
  } -> !t
  return
}

// CHECK-LABEL: @spelled_bodies_fold
// CHECK-NEXT: %cst = arith.constant 4.0
// CHECK-NEXT: linalg.generic
// CHECK-NEXT: ^bb0(%out: f32):
// CHECK-NEXT:   arith.addf %out, %cst
// CHECK: linalg.map ins(
// CHECK-NEXT: (%in: i32, %in_0: i32, %init: i32) {
// CHECK-NEXT:   linalg.yield %in : i32
func.func @spelled_bodies_fold(%b: !b, %i: memref<?xi32>) {
  linalg.generic #one outs(%b : !b) {
  ^bb0(%x: f32):
    %two = arith.constant 2.0 : f32
    %four = arith.mulf %two, %two : f32
    %sum = arith.addf %x, %four : f32
    linalg.yield %sum : f32
  }
  linalg.map ins(%i, %i : memref<?xi32>, memref<?xi32>) outs(%i : memref<?xi32>) (%x: i32, %y: i32, %old: i32) {
    %same = arith.andi %x, %x : i32
    linalg.yield %same : i32
  }
  return
}

// Both bodies hold constants, and one holds casts of them.
// CHECK-LABEL: @hidden_bodies_stay
// CHECK-NEXT: %cst = arith.constant 1.0
// CHECK-NEXT: linalg.reciprocal ins(
// CHECK-NEXT: linalg.fill_rng_2d ins(
// CHECK-NEXT: return %cst
func.func @hidden_bodies_stay(%b: !b, %m: memref<2x2xf32>, %x: f64, %seed: i32) -> f32 {
  %one = arith.constant 1.0 : f32
  linalg.reciprocal ins(%b : !b) outs(%b : !b)
  linalg.fill_rng_2d ins(%x, %x, %seed : f64, f64, i32) outs(%m : memref<2x2xf32>)
  return %one : f32
}

// CHECK-LABEL: @each_op_has_its_own_counters
// CHECK: %0 = linalg.index 0
// CHECK-NEXT: linalg.generic
// CHECK-NEXT: ^bb0
// CHECK-NEXT: %1 = linalg.index 0
// CHECK-NEXT: %2 = arith.subi %0, %1
// CHECK-NEXT: arith.muli %2, %1
func.func @each_op_has_its_own_counters(%b: memref<?xindex>, %c: memref<?xindex>) {
  linalg.generic #one outs(%b : memref<?xindex>) {
  ^bb0(%x: index):
    %outer = linalg.index 0 : index
    linalg.generic #one outs(%c : memref<?xindex>) {
    ^bb0(%y: index):
      %inner = linalg.index 0 : index
      %again = linalg.index 0 : index
      %difference = arith.subi %outer, %inner : index
      %product = arith.muli %difference, %again : index
      linalg.yield %product : index
    }
    linalg.yield %outer : index
  }
  return
}

// The sizes may disagree, and the loop may not run.
// CHECK-LABEL: @stays_in_its_loop
// CHECK-NEXT: scf.for
// CHECK-NEXT: linalg.copy
func.func @stays_in_its_loop(%a: !t, %b: !t, %low: index, %high: index, %step: index) -> !t {
  %r = scf.for %i = %low to %high step %step iter_args(%t = %a) -> !t {
    %copy = linalg.copy ins(%a : !t) outs(%b : !t) -> !t
    %sum = arith.addf %t, %copy : !t
    scf.yield %sum : !t
  }
  return %r : !t
}
