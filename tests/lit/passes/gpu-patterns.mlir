// The rewrites of waits, barriers, launches and the gpu ops on memory.
// RUN: pleat-opt %s --canonicalize | FileCheck %s

// CHECK-LABEL: func.func @waits(
// CHECK-NEXT: %[[BOTH:.*]] = gpu.wait async [%arg0, %arg1]
// CHECK-NEXT: gpu.wait [%[[BOTH]], %arg0]
// CHECK-NEXT: return
func.func @waits(%a: !gpu.async.token, %b: !gpu.async.token) {
  %ready = gpu.wait async
  gpu.wait [%ready]
  %same = gpu.wait async [%a]
  %unused = gpu.wait async [%a, %b]
  %both = gpu.wait async [%a, %b]
  gpu.wait [%both, %ready, %same]
  return
}

// CHECK-LABEL: func.func @launch(
// CHECK: gpu.launch blocks(%{{[^,]*}}, %[[Y:[^,]*]],
// CHECK-NEXT: gpu.barrier
// CHECK-NEXT: gpu.printf "%d %d %d", %c0, %[[Y]], %c0
// CHECK-NEXT: gpu.barrier
func.func @launch(%n: index) {
  %c1 = arith.constant 1 : index
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %c1, %gy = %n, %gz = %c1)
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %c1, %sz = %c1) {
    gpu.barrier
    gpu.barrier
    gpu.printf "%d %d %d", %bx, %by, %ty : index, index, index
    gpu.barrier
    gpu.terminator
  }
  return
}

// CHECK-LABEL: func.func @size_of_alloc(
// CHECK-NEXT: return %arg1
func.func @size_of_alloc(%m: index, %n: index) -> index {
  %c2 = arith.constant 2 : index
  %buffer = gpu.alloc (%m, %n) : memref<?x4x?xf32>
  %size = memref.dim %buffer, %c2 : memref<?x4x?xf32>
  return %size : index
}

// CHECK-LABEL: func.func @casts(
// CHECK: gpu.memset %arg0, %arg3
// CHECK-NEXT: gpu.memcpy %arg0, %arg2
// CHECK-NEXT: gpu.memcpy %cast, %cast_0
func.func @casts(%four: memref<4xf32>, %five: memref<5xf32>, %any: memref<?xf32>, %x: f32) {
  %a = memref.cast %four : memref<4xf32> to memref<?xf32>
  %b = memref.cast %five : memref<5xf32> to memref<?xf32>
  gpu.memset %a, %x : memref<?xf32>, f32
  gpu.memcpy %a, %any : memref<?xf32>, memref<?xf32>
  gpu.memcpy %a, %b : memref<?xf32>, memref<?xf32>
  return
}
