// Composing and simplifying the maps of affine.apply, affine.min, affine.max and accesses.
// RUN: pleat-opt %s --canonicalize --mlir-print-local-scope -o %t
// RUN: FileCheck %s < %t
// RUN: pleat-opt %t --canonicalize --mlir-print-local-scope | diff %t -
// RUN: pleat check %s %t --solver none --timeout 0.05

// CHECK-LABEL: func.func @compose(
// CHECK: affine.apply affine_map<()[s0] -> (s0 + 1)>()[%arg0]
// CHECK: return %0, %arg0, %c-3
func.func @compose(%n: index) -> (index, index, index) {
  %c = arith.constant -9 : index
  %0 = affine.apply affine_map<(d0) -> (d0 * 4 + 6)>(%n)
  %1 = affine.apply affine_map<(d0) -> ((d0 - 2) floordiv 4)>(%0)
  %2 = affine.apply affine_map<(d0, d1) -> (d0 - d1 * 3 - 6)>(%0, %n)
  %3 = affine.apply affine_map<(d0) -> (d0 floordiv 4)>(%c)
  return %1, %2, %3 : index, index, index
}

// A ceiling division by a symbol does not pass through a sum.
// CHECK-LABEL: func.func @by_symbols(
// CHECK: ceildiv s0)>
// CHECK: return %c0, %arg0, %0
func.func @by_symbols(%x: index, %n: index) -> (index, index, index) {
  %0 = affine.apply affine_map<()[x, n] -> ((x - x mod n) mod n)>()[%x, %n]
  %1 = affine.apply affine_map<()[x, n] -> ((x * n) floordiv n)>()[%x, %n]
  %2 = affine.apply affine_map<()[n] -> (((n ceildiv 5) * 2 + n * 3) ceildiv n)>()[%n]
  return %0, %1, %2 : index, index, index
}

// CHECK-LABEL: func.func @coefficient_would_overflow(
// CHECK: ((s0 * 4611686018427387904 + s1) * 4)
func.func @coefficient_would_overflow(%x: index, %y: index) -> index {
  %0 = affine.apply affine_map<()[x, y] -> ((x * 4611686018427387904 + y) * 4)>()[%x, %y]
  return %0 : index
}

// CHECK-LABEL: func.func @by_zero(
// CHECK: ub.poison
func.func @by_zero(%p: i1, %m: memref<index>) {
  %zero = arith.constant 0 : index
  scf.if %p {
    %0 = affine.apply affine_map<()[s0] -> (5 mod s0)>()[%zero]
    memref.store %0, %m[] : memref<index>
  }
  return
}

// CHECK-LABEL: func.func @extrema(
// CHECK: affine.min affine_map<()[s0, s1] -> (8, s1, s0)>
// CHECK: affine.max affine_map<()[s0] -> (0, s0)>
// CHECK: affine.apply affine_map<()[s0] -> (s0 + 1)>
func.func @extrema(%x: index, %y: index) -> (index, index) {
  %0 = affine.min affine_map<(d0) -> (d0, 8)>(%x)
  %1 = affine.min affine_map<(d0, d1) -> (d0, d1, 8)>(%0, %y)
  %2 = affine.max affine_map<(d0) -> (d0, 0)>(%1)
  %3 = affine.max affine_map<(d0, d1) -> (d0 + 1, d1 + 1)>(%x, %x)
  return %2, %3 : index, index
}

// CHECK-LABEL: func.func @counters(
// CHECK: affine.store %arg1, %arg0[%arg2 floordiv 4, %arg3]
// CHECK: affine.store %arg1, %arg0[0, (%arg2 + %arg3) mod 3]
func.func @counters(%m: memref<4x4xi8>, %x: i8) {
  affine.for %i = 0 to 16 step 4 {
    affine.for %j = 0 to 4 {
      %0 = affine.apply affine_map<(d0, d1) -> (d0 + d1)>(%i, %j)
      affine.store %x, %m[%0 floordiv 4, %0 mod 4] : memref<4x4xi8>
      affine.store %x, %m[%0 floordiv 16, %0 mod 3] : memref<4x4xi8>
    }
  }
  return
}

// CHECK-LABEL: func.func @rejoin(
// CHECK: affine.apply affine_map<()[s0] -> (s0 + 7)>()[%arg0]
// CHECK: (s0 * 5 + s1)
func.func @rejoin(%x: index) -> (index, index) {
  %0:2 = affine.delinearize_index %x into (4) : index, index
  %1 = affine.apply affine_map<(d0, d1) -> (d0 * 4 + d1 + 7)>(%0#0, %0#1)
  %2 = affine.apply affine_map<(d0, d1) -> (d0 * 5 + d1)>(%0#0, %0#1)
  return %1, %2 : index, index
}
