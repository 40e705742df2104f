// Sizes and trip counts come from the programs' constants, and a counterexample shrinks to the least of them.
// RUN: split-file %s %t && cd %t
// RUN: not pleat check --solver none before.mlir after.mlir | FileCheck %s
// CHECK-LABEL: @capped: refuted: wrong value in result 0
// CHECK:         %n = 101 : index
// CHECK-LABEL: @staged: refuted: new undefined behaviour
// CHECK:         %m = [0, 0, 0, 0, 0, 0, 0, 0, ...]
// CHECK:         %n = 49 : index
// CHECK-LABEL: @skips: refuted: wrong value in argument 0, element 40
// CHECK:         leaves %m = [1, 1, 1, 1, 1, 1, 1, 1, ...]
// CHECK-NEXT:      element 40 is 1
// CHECK:         leaves %m = [1, 1, 1, 1, 1, 1, 1, 1, ...]
// CHECK-NEXT:      element 40 is 0
// CHECK-LABEL: @square: refuted: wrong value in result 0

//--- before.mlir
func.func @capped(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %c0) -> index {
    %t = arith.addi %s, %i : index
    scf.yield %t : index
  }
  return %r : index
}
func.func @staged(%m: memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %n = memref.dim %m, %c0 : memref<?xi8>
  return
}
func.func @skips(%m: memref<?xi8>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i8
  scf.for %i = %c0 to %n step %c1 { memref.store %one, %m[%i] : memref<?xi8> }
  return
}
func.func @square(%t: tensor<?x?xi8>) -> index {
  %c0 = arith.constant 0 : index
  %r = tensor.dim %t, %c0 : tensor<?x?xi8>
  return %r : index
}

//--- after.mlir
func.func @capped(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %cap = arith.constant 100 : index
  %end = arith.minsi %n, %cap : index
  %r = scf.for %i = %c0 to %end step %c1 iter_args(%s = %c0) -> index {
    %t = arith.addi %s, %i : index
    scf.yield %t : index
  }
  return %r : index
}
func.func @staged(%m: memref<?xi8>) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %n = memref.dim %m, %c0 : memref<?xi8>
  %stage = memref.alloca() : memref<48xi8>
  scf.for %i = %c0 to %n step %c1 {
    %x = memref.load %m[%i] : memref<?xi8>
    memref.store %x, %stage[%i] : memref<48xi8>
  }
  return
}
func.func @skips(%m: memref<?xi8>, %n: index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %one = arith.constant 1 : i8
  %cap = arith.constant 40 : index
  %end = arith.minsi %n, %cap : index
  scf.for %i = %c0 to %end step %c1 { memref.store %one, %m[%i] : memref<?xi8> }
  return
}
func.func @square(%t: tensor<?x?xi8>) -> index {
  %c1 = arith.constant 1 : index
  %r = tensor.dim %t, %c1 : tensor<?x?xi8>
  return %r : index
}
