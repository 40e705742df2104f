// affine.linearize_index and affine.delinearize_index, whose first index may be negative.
// RUN: pleat-opt %s --canonicalize --mlir-print-local-scope -o %t
// RUN: FileCheck %s < %t
// RUN: pleat-opt %t --canonicalize --mlir-print-local-scope | diff %t -
// RUN: pleat check %s %t --solver none --timeout 0.05

// CHECK-LABEL: func.func @constants(
// CHECK: return %c-2, %c3, %c-7
func.func @constants() -> (index, index, index) {
  %x = arith.constant -5 : index
  %four = arith.constant 4 : index
  %0:2 = affine.delinearize_index %x into (%four) : index, index
  %1 = affine.linearize_index [%0#0, %0#1] by (5) : index
  return %0#0, %0#1, %1 : index, index, index
}

// CHECK-LABEL: func.func @units(
// CHECK: %0:2 = affine.delinearize_index %arg0 into (1, 4)
// CHECK: %1 = affine.linearize_index [%arg0, %arg1] by (3, 1)
// CHECK: return %0#0, %c0, %0#1, %arg0, %1
func.func @units(%x: index, %y: index) -> (index, index, index, index, index) {
  %zero = arith.constant 0 : index
  %0:3 = affine.delinearize_index %x into (1, 1, 4) : index, index, index
  %1 = affine.linearize_index disjoint [%zero, %x, %y] by (2, 3, 1) : index
  %2 = affine.linearize_index [%x, %y] by (3, 1) : index
  return %0#0, %0#1, %0#2, %1, %2 : index, index, index, index, index
}

// CHECK-LABEL: func.func @cancel(
// CHECK: %0:2 = affine.delinearize_index %arg1 into (2, 4)
// CHECK: %1 = affine.linearize_index [%arg0, %arg1] by (8)
// CHECK: %2:2 = affine.delinearize_index %1 into (8)
// CHECK: return %arg0, %arg1, %0#0, %2#1
func.func @cancel(%x: index, %y: index) -> (index, index, index, index) {
  %0 = affine.linearize_index disjoint [%x, %y] by (8) : index
  %1:2 = affine.delinearize_index %0 into (8) : index, index
  %2:3 = affine.delinearize_index %0 into (2, 4) : index, index, index
  %3 = affine.linearize_index [%x, %y] by (8) : index
  %4:2 = affine.delinearize_index %3 into (8) : index, index
  return %1#0, %1#1, %2#1, %4#1 : index, index, index, index
}

// CHECK-LABEL: func.func @run(
// CHECK: %0:2 = affine.delinearize_index %arg0 into (2, 12)
// CHECK: %1 = affine.linearize_index [%arg1, %0#1] by (5, 12)
func.func @run(%x: index, %y: index) -> index {
  %0:3 = affine.delinearize_index %x into (2, 3, 4) : index, index, index
  %1 = affine.linearize_index [%y, %0#1, %0#2] by (5, 3, 4) : index
  return %1 : index
}
