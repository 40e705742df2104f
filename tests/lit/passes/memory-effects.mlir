// What the effects of memref and tensor ops let the passes erase and merge.
// RUN: pleat-opt %s --canonicalize --cse | FileCheck %s

// CHECK-LABEL: @dead
// CHECK-NEXT: return
func.func @dead(%m: memref<4xf32>, %i: index) {
  %0 = memref.alloc() : memref<4xf32>
  %1 = memref.alloca() : memref<4xf32>
  %2 = memref.cast %m : memref<4xf32> to memref<?xf32>
  %3 = tensor.generate {
  ^bb0(%j: index):
    %x = memref.load %2[%j] : memref<?xf32>
    tensor.yield %x : f32
  } : tensor<4xf32>
  %4 = tensor.extract %3[%i] : tensor<4xf32>
  return
}

// CHECK-LABEL: @writes_stay
// CHECK-NEXT: memref.store
// CHECK-NEXT: memref.copy
// CHECK-NEXT: memref.atomic_rmw
// CHECK-NEXT: memref.prefetch
// CHECK-NEXT: tensor.pad
// CHECK: memref.realloc
// CHECK-NEXT: memref.dealloc
func.func @writes_stay(%m: memref<4xf32>, %n: memref<4xf32>, %t: tensor<2xf32>, %i: index, %x: f32) {
  memref.store %x, %m[%i] : memref<4xf32>
  memref.copy %m, %n : memref<4xf32> to memref<4xf32>
  %0 = memref.atomic_rmw addf %x, %m[%i] : (f32, memref<4xf32>) -> f32
  memref.prefetch %m[%i], read, locality<3>, data : memref<4xf32>
  %1 = tensor.pad %t low[1] high[1] {
  ^bb0(%j: index):
    memref.store %x, %m[%j] : memref<4xf32>
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<4xf32>
  %2 = memref.realloc %m : memref<4xf32> to memref<8xf32>
  memref.dealloc %n : memref<4xf32>
  return
}

// CHECK-LABEL: @loads_merge_up_to_a_write
// CHECK-NEXT: %[[A:.*]] = memref.load
// CHECK-NEXT: memref.store
// CHECK-NEXT: %[[B:.*]] = memref.load
// CHECK-NEXT: return %[[A]], %[[A]], %[[B]]
func.func @loads_merge_up_to_a_write(%m: memref<f32>, %x: f32) -> (f32, f32, f32) {
  %0 = memref.load %m[] : memref<f32>
  %1 = memref.load %m[] : memref<f32>
  memref.store %x, %m[] : memref<f32>
  %2 = memref.load %m[] : memref<f32>
  return %0, %1, %2 : f32, f32, f32
}

// CHECK-LABEL: @reshape_reads_its_shape
// CHECK-COUNT-2: memref.reshape
func.func @reshape_reads_its_shape(%m: memref<8xf32>, %shape: memref<2xindex>, %i: index)
    -> (memref<?x?xf32>, memref<?x?xf32>) {
  %0 = memref.reshape %m(%shape) : (memref<8xf32>, memref<2xindex>) -> memref<?x?xf32>
  memref.store %i, %shape[%i] : memref<2xindex>
  %1 = memref.reshape %m(%shape) : (memref<8xf32>, memref<2xindex>) -> memref<?x?xf32>
  return %0, %1 : memref<?x?xf32>, memref<?x?xf32>
}

// CHECK-LABEL: @allocations_stay_apart
// CHECK-COUNT-2: memref.alloc
func.func @allocations_stay_apart() -> (memref<f32>, memref<f32>) {
  %0 = memref.alloc() : memref<f32>
  %1 = memref.alloc() : memref<f32>
  return %0, %1 : memref<f32>, memref<f32>
}
