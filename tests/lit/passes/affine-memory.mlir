// Affine accesses to casts and to constant globals.
// RUN: pleat-opt %s --canonicalize --mlir-print-local-scope -o %t
// RUN: FileCheck %s < %t
// RUN: pleat-opt %t --canonicalize --mlir-print-local-scope | diff %t -
// RUN: pleat check %s %t --solver none --timeout 0.05

// CHECK-LABEL: func.func @casts(
// CHECK-NOT: memref.cast
// CHECK: affine.load %arg0[1] : memref<4xi8>
// CHECK: affine.store %0, %arg0[2] : memref<4xi8>
func.func @casts(%m: memref<4xi8>) {
  %0 = memref.cast %m : memref<4xi8> to memref<?xi8>
  %1 = affine.load %0[1] : memref<?xi8>
  affine.store %1, %0[2] : memref<?xi8>
  return
}

// CHECK-LABEL: func.func @globals(
// CHECK: return %c4_i8, %{{[0-9]}}, %{{[0-9]}}
func.func @globals(%i: index) -> (i8, i8, i8) {
  %fixed = memref.get_global @fixed : memref<2x3xi8>
  %open = memref.get_global @open : memref<2xi8>
  %0 = affine.load %fixed[1, 0] : memref<2x3xi8>
  %1 = affine.load %fixed[1, %i] : memref<2x3xi8>
  %2 = affine.load %open[1] : memref<2xi8>
  return %0, %1, %2 : i8, i8, i8
}
memref.global "private" constant @fixed : memref<2x3xi8> = dense<[[1, 2, 3], [4, 5, 6]]>
memref.global @open : memref<2xi8> = dense<7>
