// Every memref op, in custom syntax and through generic form.
// RUN: pleat-opt %s | FileCheck %s
// RUN: pleat-opt %s --mlir-print-op-generic | pleat-opt | FileCheck %s

// CHECK: memref.global "private" constant @table : memref<2xf32> = dense<[1.000000e+00, 2.000000e+00]> {alignment = 8 : i64}
memref.global "private" constant @table : memref<2xf32> = dense<[1.0, 2.0]> {alignment = 8}
// CHECK: memref.global @scratch : memref<2xf32> = uninitialized
memref.global @scratch : memref<2xf32> = uninitialized
// CHECK: memref.global @outside : memref<i32>
memref.global @outside : memref<i32>

func.func @lifetime(%n: index, %x: f32) {
  // CHECK: %alloc = memref.alloc(%arg0) {alignment = 64 : i64} : memref<?xf32>
  %a = memref.alloc(%n) {alignment = 64} : memref<?xf32>
  // CHECK: %alloc_0 = memref.alloc()[%arg0] : memref<4xf32, strided<[1], offset: ?>>
  %b = memref.alloc()[%n] : memref<4xf32, strided<[1], offset: ?>>
  // CHECK: %alloca = memref.alloca() : memref<f32, 3>
  %c = memref.alloca() : memref<f32, 3>
  // CHECK: %0 = memref.realloc %alloc(%arg0) : memref<?xf32> to memref<?xf32>
  %d = memref.realloc %a(%n) : memref<?xf32> to memref<?xf32>
  // CHECK: %1 = memref.realloc %0 : memref<?xf32> to memref<8xf32>
  %e = memref.realloc %d : memref<?xf32> to memref<8xf32>
  // CHECK: memref.dealloc %1 : memref<8xf32>
  memref.dealloc %e : memref<8xf32>
  // CHECK: %2 = memref.get_global @table : memref<2xf32>
  %f = memref.get_global @table : memref<2xf32>
  // CHECK: %3 = memref.alloca_scope  -> (f32) {
  %g = memref.alloca_scope -> f32 {
    // CHECK: memref.alloca_scope.return %arg1 : f32
    memref.alloca_scope.return %x : f32
  }
  // CHECK: memref.alloca_scope  {
  memref.alloca_scope {
  } {note}
  return
}

func.func @access(%m: memref<4xf32>, %tag: memref<i32>, %i: index) {
  // CHECK: %0 = memref.load %arg0[%arg2] : memref<4xf32>
  %x = memref.load %m[%i] {nontemporal = false} : memref<4xf32>
  // CHECK: memref.store %0, %arg0[%arg2] {alignment = 4 : i64, nontemporal = true} : memref<4xf32>
  memref.store %x, %m[%i] {alignment = 4, nontemporal = true} : memref<4xf32>
  // CHECK: memref.copy %arg0, %arg0 : memref<4xf32> to memref<4xf32>
  memref.copy %m, %m : memref<4xf32> to memref<4xf32>
  // CHECK: %1 = memref.atomic_rmw maxnumf %0, %arg0[%arg2] : (f32, memref<4xf32>) -> f32
  %a = memref.atomic_rmw maxnumf %x, %m[%i] : (f32, memref<4xf32>) -> f32
  // CHECK: %2 = memref.generic_atomic_rmw %arg0[%arg2] : memref<4xf32> {
  %b = memref.generic_atomic_rmw %m[%i] : memref<4xf32> {
  ^bb0(%old: f32):
    // CHECK: memref.atomic_yield %arg3 : f32
    memref.atomic_yield %old : f32
  }
  // CHECK: memref.prefetch %arg0[%arg2], read, locality<3>, data : memref<4xf32>
  memref.prefetch %m[%i], read, locality<3>, data : memref<4xf32>
  // CHECK: memref.prefetch %arg0[%arg2], write, locality<0>, instr : memref<4xf32>
  memref.prefetch %m[%i], write, locality<0>, instr : memref<4xf32>
  // CHECK: memref.dma_start %arg0[%arg2], %arg0[%arg2], %arg2, %arg1[] : memref<4xf32>, memref<4xf32>, memref<i32>
  memref.dma_start %m[%i], %m[%i], %i, %tag[] : memref<4xf32>, memref<4xf32>, memref<i32>
  // CHECK: memref.dma_start %arg0[%arg2], %arg0[%arg2], %arg2, %arg1[], %arg2, %arg2 : memref<4xf32>, memref<4xf32>, memref<i32>
  memref.dma_start %m[%i], %m[%i], %i, %tag[], %i, %i : memref<4xf32>, memref<4xf32>, memref<i32>
  // CHECK: memref.dma_wait %arg1[], %arg2 : memref<i32>
  memref.dma_wait %tag[], %i : memref<i32>
  return
}

func.func @queries(%m: memref<4x?xf32>, %i: index) {
  // CHECK: %dim = memref.dim %arg0, %arg1 : memref<4x?xf32>
  %a = memref.dim %m, %i : memref<4x?xf32>
  // CHECK: %0 = memref.rank %arg0 : memref<4x?xf32>
  %b = memref.rank %m : memref<4x?xf32>
  // CHECK: %intptr = memref.extract_aligned_pointer_as_index %arg0 : memref<4x?xf32> -> index
  %c = memref.extract_aligned_pointer_as_index %m : memref<4x?xf32> -> index
  // CHECK: %base_buffer, %offset, %sizes:2, %strides:2 = memref.extract_strided_metadata %arg0 : memref<4x?xf32> -> memref<f32>, index, index, index, index, index
  %d:6 = memref.extract_strided_metadata %m : memref<4x?xf32> -> memref<f32>, index, index, index, index, index
  // CHECK: %assume_align = memref.assume_alignment %arg0, 16 : memref<4x?xf32>
  %e = memref.assume_alignment %m, 16 : memref<4x?xf32>
  // CHECK: %1:2 = memref.distinct_objects %arg0, %base_buffer : memref<4x?xf32>, memref<f32>
  %f:2 = memref.distinct_objects %m, %d#0 : memref<4x?xf32>, memref<f32>
  return
}

func.func @views(%m: memref<4x8xf32>, %bytes: memref<64xi8>, %shape: memref<1xi32>, %i: index) {
  // CHECK: %cast = memref.cast %arg0 : memref<4x8xf32> to memref<*xf32>
  %a = memref.cast %m : memref<4x8xf32> to memref<*xf32>
  // CHECK: %memspacecast = memref.memory_space_cast %arg0 : memref<4x8xf32> to memref<4x8xf32, 1>
  %b = memref.memory_space_cast %m : memref<4x8xf32> to memref<4x8xf32, 1>
  // CHECK: %reinterpret_cast = memref.reinterpret_cast %cast to offset: [0], sizes: [%arg3], strides: [1] : memref<*xf32> to memref<?xf32>
  %c = memref.reinterpret_cast %a to offset: [0], sizes: [%i], strides: [1] : memref<*xf32> to memref<?xf32>
  // CHECK: %subview = memref.subview %arg0[1, 2] [1, %arg3] [1, 2] : memref<4x8xf32> to memref<?xf32, strided<[2], offset: 10>>
  %d = memref.subview %m[1, 2] [1, %i] [1, 2] : memref<4x8xf32> to memref<?xf32, strided<[2], offset: 10>>
  // CHECK: %subview_0 = memref.subview %arg0[1, 0] [2, 8] [1, 1] : memref<4x8xf32> to memref<2x8xf32, #map>
  %e = memref.subview %m[1, 0] [2, 8] [1, 1] : memref<4x8xf32> to memref<2x8xf32, affine_map<(i, j) -> (i * 8 + j + 8)>>
  // CHECK: %view = memref.view %arg1[%arg3][%arg3] : memref<64xi8> to memref<?xf32>
  %f = memref.view %bytes[%i][%i] : memref<64xi8> to memref<?xf32>
  // CHECK: %transpose = memref.transpose %arg0 (d0, d1) -> (d1, d0) : memref<4x8xf32> to memref<8x4xf32, strided<[1, 8]>>
  %g = memref.transpose %m (i, j) -> (j, i) : memref<4x8xf32> to memref<8x4xf32, strided<[1, 8]>>
  // CHECK: %reshape = memref.reshape %arg0(%arg2) : (memref<4x8xf32>, memref<1xi32>) -> memref<32xf32>
  %h = memref.reshape %m(%shape) : (memref<4x8xf32>, memref<1xi32>) -> memref<32xf32>
  // CHECK: %expand_shape = memref.expand_shape %subview {{\[}}[0, 1]] output_shape [%arg3, 2] : memref<?xf32, strided<[2], offset: 10>> into memref<?x2xf32, strided<[4, 2], offset: 10>>
  %j = memref.expand_shape %d [[0, 1]] output_shape [%i, 2] : memref<?xf32, strided<[2], offset: 10>> into memref<?x2xf32, strided<[4, 2], offset: 10>>
  // CHECK: %collapse_shape = memref.collapse_shape %arg0 {{\[}}[0, 1]] : memref<4x8xf32> into memref<32xf32>
  %k = memref.collapse_shape %m [[0, 1]] : memref<4x8xf32> into memref<32xf32>
  return
}
