// Transfers take the sources of casts. They cannot run, so they are not checked.
// RUN: pleat-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @transfer(
// CHECK-NEXT: memref.dma_start %arg0[%arg3], %arg1[%arg3], %arg3, %arg2[%arg3] : memref<4xi8>, memref<4xi8, 1>, memref<1xi32>
// CHECK-NEXT: memref.dma_wait %arg2[%arg3], %arg3 : memref<1xi32>
func.func @transfer(%from: memref<4xi8>, %to: memref<4xi8, 1>, %tag: memref<1xi32>, %i: index) {
  %f = memref.cast %from : memref<4xi8> to memref<?xi8>
  %t = memref.cast %tag : memref<1xi32> to memref<?xi32>
  memref.dma_start %f[%i], %to[%i], %i, %t[%i] : memref<?xi8>, memref<4xi8, 1>, memref<?xi32>
  memref.dma_wait %t[%i], %i : memref<?xi32>
  return
}
