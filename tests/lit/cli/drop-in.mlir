// A test as one writes it for mlir-opt, with the tool bound to pleat-opt.
// DEFINE: %{opt} = pleat-opt
// RUN: %{opt} %s -pass-pipeline='builtin.module(func.func(canonicalize{test-convergence},cse))' \
// RUN:   -split-input-file -allow-unregistered-dialect | FileCheck %s
// RUN: %{opt} %s -split-input-file -allow-unregistered-dialect -mlir-print-op-generic \
// RUN:   | %{opt} -split-input-file -allow-unregistered-dialect -canonicalize -cse | FileCheck %s

// CHECK-LABEL: func @scale(
//  CHECK-SAME:     %[[BUFFER:.*]]: memref<?xf32>, %[[N:.*]]: index)
//   CHECK-DAG:   %[[SIX:.*]] = arith.constant 6.000000e+00 : f32
//   CHECK-DAG:   %[[C0:.*]] = arith.constant 0 : index
//       CHECK:   scf.for %[[I:.*]] = %[[C0]] to %[[N]]
//  CHECK-NEXT:     %[[X:.*]] = memref.load %[[BUFFER]][%[[I]]]
//  CHECK-NEXT:     %[[Y:.*]] = arith.mulf %[[X]], %[[SIX]]
//  CHECK-NEXT:     memref.store %[[Y]], %[[BUFFER]][%[[I]]]
func.func @scale(%buffer: memref<?xf32>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  scf.for %i = %c0 to %n step %c1 {
    %two = arith.constant 2.0 : f32
    %three = arith.constant 3.0 : f32
    %six = arith.mulf %two, %three : f32
    %at = arith.addi %i, %c0 : index
    %x = memref.load %buffer[%at] : memref<?xf32>
    %y = arith.mulf %six, %x : f32
    memref.store %y, %buffer[%i] : memref<?xf32>
  }
  return
}

// -----

// CHECK-LABEL: func @known_branch
//  CHECK-NEXT:   "test.taken"()
//  CHECK-NEXT:   return
func.func @known_branch() {
  %true = arith.constant true
  cf.cond_br %true, ^taken, ^other
^taken:
  "test.taken"() : () -> ()
  return
^other:
  "test.other"() : () -> ()
  return
}
