// The syntax of scf: it prints as written, and survives the generic form.
// RUN: pleat-opt %s -o %t
// RUN: FileCheck %s < %t
// RUN: pleat-opt %s --mlir-print-op-generic | pleat-opt | diff %t -

// CHECK-LABEL: func.func @loops(
// CHECK-NEXT: scf.for %arg3 = %arg0 to %arg0 step %arg0 {
// CHECK-NEXT: } {note}
// CHECK-NEXT: %0 = scf.for unsigned %arg3 = %arg1 to %arg1 step %arg1 iter_args(%arg4 = %arg2) -> (f32)  : i8 {
// CHECK-NEXT: scf.yield %arg4 : f32
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @loops(%n: index, %k: i8, %x: f32) {
  scf.for %i = %n to %n step %n {
  } {note}
  %r = scf.for unsigned %i = %k to %k step %k iter_args(%a = %x) -> f32 : i8 {
    scf.yield %a : f32
  }
  return
}

// CHECK-LABEL: func.func @conditionals(
// CHECK-NEXT: scf.if %arg0 {
// CHECK-NEXT: }
// CHECK-NEXT: %0 = scf.if %arg0 -> (f32) {
// CHECK-NEXT: scf.yield %arg2 : f32
// CHECK-NEXT: } else {
// CHECK-NEXT: scf.yield %arg2 : f32
// CHECK-NEXT: } {note}
// CHECK-NEXT: scf.index_switch %arg1 {note}
// CHECK-NEXT: case -1 {
// CHECK-NEXT: scf.yield
// CHECK-NEXT: }
// CHECK-NEXT: default {
// CHECK-NEXT: }
// CHECK-NEXT: %1:2 = scf.index_switch %arg1 -> f32, i1
// CHECK-NEXT: default {
// CHECK-NEXT: scf.yield %arg2, %arg0 : f32, i1
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @conditionals(%c: i1, %n: index, %x: f32) {
  scf.if %c {
  }
  %r = scf.if %c -> f32 {
    scf.yield %x : f32
  } else {
    scf.yield %x : f32
  } {note}
  scf.index_switch %n {note}
  case -1 { scf.yield }
  default { }
  %s:2 = scf.index_switch %n -> f32, i1
  default { scf.yield %x, %c : f32, i1 }
  return
}

// CHECK-LABEL: func.func @regions(
// CHECK-NEXT: %0 = scf.while (%arg2 = %arg0) : (i1) -> f32 {
// CHECK-NEXT: scf.condition(%arg2) {note} %arg1 : f32
// CHECK-NEXT: } do {
// CHECK-NEXT: ^bb0(%arg2: f32):
// CHECK-NEXT: scf.yield %arg0 : i1
// CHECK-NEXT: } attributes {note}
// CHECK-NEXT: %1 = scf.execute_region -> f32 no_inline {
// CHECK-NEXT: scf.yield %arg1 : f32
// CHECK-NEXT: } {note}
// CHECK-NEXT: return
func.func @regions(%c: i1, %x: f32) {
  %r = scf.while (%a = %c) : (i1) -> f32 {
    scf.condition(%a) {note} %x : f32
  } do {
  ^bb0(%b: f32):
    scf.yield %c : i1
  } attributes {note}
  %s = scf.execute_region -> f32 no_inline {
    scf.yield %x : f32
  } {note}
  return
}

// CHECK-LABEL: func.func @parallel(
// CHECK-NEXT: scf.parallel (%arg2, %arg3) = (%arg0, %arg0) to (%arg0, %arg0) step (%arg0, %arg0) {
// CHECK-NEXT: scf.reduce
// CHECK-NEXT: }
// CHECK-NEXT: %0:2 = scf.parallel (%arg2) = (%arg0) to (%arg0) step (%arg0) init (%arg1, %arg0) -> (f32, index) {
// CHECK-NEXT: scf.reduce(%arg1, %arg2 : f32, index) {
// CHECK-NEXT: ^bb0(%arg3: f32, %arg4: f32):
// CHECK-NEXT: scf.reduce.return %arg3 : f32
// CHECK-NEXT: }, {
// CHECK-NEXT: ^bb0(%arg3: index, %arg4: index):
// CHECK-NEXT: scf.reduce.return %arg4 : index
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @parallel(%n: index, %x: f32) {
  scf.parallel (%i, %j) = (%n, %n) to (%n, %n) step (%n, %n) {
  }
  %r:2 = scf.parallel (%i) = (%n) to (%n) step (%n) init (%x, %n) -> (f32, index) {
    scf.reduce(%x, %i : f32, index) {
    ^bb0(%a: f32, %b: f32):
      scf.reduce.return %a : f32
    }, {
    ^bb0(%a: index, %b: index):
      scf.reduce.return %b : index
    }
  }
  return
}

// CHECK-LABEL: func.func @forall(
// CHECK-NEXT: scf.forall (%arg2, %arg3) in (%arg0, 4) {
// CHECK-NEXT: }
// CHECK-NEXT: %0 = scf.forall (%arg2) = (1) to (%arg0) step (%arg0) shared_outs(%arg3 = %arg1) -> (tensor<4xf32>) {
// CHECK-NEXT: scf.forall.in_parallel {
// CHECK-NEXT: tensor.parallel_insert_slice %arg1 into %arg3[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
// CHECK-NEXT: }
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @forall(%n: index, %t: tensor<4xf32>) {
  scf.forall (%i, %j) = (0, 0) to (%n, 4) step (1, 1) {
  }
  %r = scf.forall (%i) = (1) to (%n) step (%n) shared_outs(%o = %t) -> tensor<4xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %t into %o[0] [4] [1] : tensor<4xf32> into tensor<4xf32>
    }
  }
  return
}
