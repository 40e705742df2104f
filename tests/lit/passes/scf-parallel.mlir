// The rewrites of scf.parallel and scf.forall, the conditions that stop them, and that a second run changes nothing.
// RUN: pleat-opt %s --allow-unregistered-dialect --canonicalize -o %t
// RUN: FileCheck %s < %t
// RUN: pleat-opt %t --allow-unregistered-dialect --canonicalize | diff %t -

func.func private @visit(index, index)

// CHECK-LABEL: func.func @dimensions(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: scf.parallel (%arg1) = (%c0) to (%arg0) step (%c1) {
// CHECK-NEXT: func.call @visit(%c0, %arg1) : (index, index) -> ()
// CHECK-NEXT: scf.reduce
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @dimensions(%n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.parallel (%i, %j) = (%c0, %c0) to (%c1, %n) step (%c1, %c1) {
    func.call @visit(%i, %j) : (index, index) -> ()
  }
  scf.parallel (%i, %j) = (%c0, %c1) to (%n, %c0) step (%c1, %c1) {
    func.call @visit(%i, %j) : (index, index) -> ()
  }
  return
}

// CHECK-LABEL: func.func @one_reduction(
// CHECK-NEXT: %c2 = arith.constant 2 : index
// CHECK-NEXT: %0 = arith.muli %arg1, %c2 : index
// CHECK-NEXT: %1 = arith.subi %arg0, %0 : index
// CHECK-NEXT: return %1 : index
func.func @one_reduction(%x: index, %y: index) -> index {
  %c2 = arith.constant 2 : index
  %c3 = arith.constant 3 : index
  %r = scf.parallel (%i) = (%c2) to (%c3) step (%c2) init (%x) -> index {
    %v = arith.muli %y, %i : index
    scf.reduce(%v : index) {
    ^bb0(%a: index, %b: index):
      %s = arith.subi %a, %b : index
      scf.reduce.return %s : index
    }
  }
  return %r : index
}

// CHECK-LABEL: func.func @nested(
// CHECK-NEXT: scf.parallel (%arg3, %arg4) = (%arg0, %arg2) to (%arg1, %arg1) step (%arg2, %arg0) {
// CHECK-NEXT: func.call @visit(%arg3, %arg4) : (index, index) -> ()
// CHECK-NEXT: scf.reduce
// CHECK-NEXT: }
// CHECK-NEXT: scf.parallel (%arg3) = (%arg0) to (%arg1) step (%arg2) {
// CHECK-NEXT: scf.parallel (%arg4) = (%arg0) to (%arg3) step (%arg2) {
// CHECK-NEXT: func.call @visit(%arg3, %arg4) : (index, index) -> ()
// CHECK-NEXT: scf.reduce
// CHECK-NEXT: }
// CHECK-NEXT: scf.reduce
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @nested(%l: index, %u: index, %s: index) {
  scf.parallel (%i) = (%l) to (%u) step (%s) {
    scf.parallel (%j) = (%s) to (%u) step (%l) {
      func.call @visit(%i, %j) : (index, index) -> ()
    }
  }
  scf.parallel (%i) = (%l) to (%u) step (%s) {
    scf.parallel (%j) = (%l) to (%i) step (%s) {
      func.call @visit(%i, %j) : (index, index) -> ()
    }
  }
  return
}

// CHECK-LABEL: func.func @forall_dimensions(
// CHECK-NEXT: %c3 = arith.constant 3 : index
// CHECK-NEXT: scf.forall (%arg1, %arg2) in (8, %arg0) {
// CHECK-NEXT: func.call @visit(%c3, %arg1) : (index, index) -> ()
// CHECK-NEXT: }
// CHECK-NEXT: return
func.func @forall_dimensions(%n: index) {
  %c8 = arith.constant 8 : index
  scf.forall (%i, %j, %k) = (3, 0, 0) to (4, %c8, %n) step (1, 1, 1) {
    func.call @visit(%i, %j) : (index, index) -> ()
  }
  scf.forall (%i, %j) in (%n, 0) {
    func.call @visit(%i, %j) : (index, index) -> ()
  }
  return
}

// CHECK-LABEL: func.func @forall_once(
// CHECK-NEXT: %inserted_slice = tensor.insert_slice %arg0 into %arg1[2] [2] [1] : tensor<2xf32> into tensor<8xf32>
// CHECK-NEXT: return %inserted_slice : tensor<8xf32>
func.func @forall_once(%part: tensor<2xf32>, %whole: tensor<8xf32>) -> tensor<8xf32> {
  %r = scf.forall (%i) = (2) to (3) step (1) shared_outs(%o = %whole) -> tensor<8xf32> {
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %o[%i] [2] [1] : tensor<2xf32> into tensor<8xf32>
    }
  }
  return %r : tensor<8xf32>
}

// CHECK-LABEL: func.func @forall_mapped(
// CHECK-NEXT: %c0 = arith.constant 0 : index
// CHECK-NEXT: scf.forall (%arg1, %arg2) in (1, %arg0) {
// CHECK-NEXT: func.call @visit(%c0, %arg2) : (index, index) -> ()
// CHECK-NEXT: } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
// CHECK-NEXT: return
func.func @forall_mapped(%n: index) {
  scf.forall (%i, %j) in (1, %n) {
    func.call @visit(%i, %j) : (index, index) -> ()
  } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}
  return
}
