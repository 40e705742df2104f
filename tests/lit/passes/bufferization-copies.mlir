// Copies between tensors and buffers go where no write can tell.
// RUN: pleat-opt %s --canonicalize | FileCheck %s
// RUN: pleat check %s --solver none -- pleat opt --canonicalize

// CHECK-LABEL: @round_trip(
// CHECK-NEXT: return %arg0
func.func @round_trip(%t: tensor<4xi32>) -> tensor<4xi32> {
  %0 = bufferization.to_buffer %t : tensor<4xi32> to memref<4xi32>
  %1 = bufferization.to_tensor %0 : memref<4xi32> to tensor<4xi32>
  return %1 : tensor<4xi32>
}

// CHECK-LABEL: @read(
// CHECK-NOT: to_buffer
// CHECK: tensor.extract %arg0[%c1]
// CHECK-NEXT: tensor.dim %arg0
func.func @read(%t: tensor<?xi32>) -> (i32, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = bufferization.to_buffer %t : tensor<?xi32> to memref<?xi32>
  %1 = memref.load %0[%c1] : memref<?xi32>
  %2 = memref.dim %0, %c0 : memref<?xi32>
  return %1, %2 : i32, index
}

// CHECK-LABEL: @cast(
// CHECK-NEXT: to_buffer %arg0
// CHECK-NEXT: memref.cast
func.func @cast(%t: tensor<4xi32>) -> memref<?xi32> {
  %0 = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %1 = bufferization.to_buffer %0 : tensor<?xi32> to memref<?xi32>
  return %1 : memref<?xi32>
}

// CHECK-LABEL: @written(
// CHECK: memref.store
// CHECK-NEXT: memref.load
func.func @written(%t: tensor<4xi32>, %x: i32, %i: index) -> i32 {
  %c1 = arith.constant 1 : index
  %0 = bufferization.to_buffer %t : tensor<4xi32> to memref<4xi32>
  memref.store %x, %0[%i] : memref<4xi32>
  %1 = memref.load %0[%c1] : memref<4xi32>
  return %1 : i32
}

// CHECK-LABEL: @back_to_buffer(
// CHECK: memref.load %arg0
// CHECK-NEXT: memref.dim %arg0
func.func @back_to_buffer(%m: memref<?xi32>) -> (i32, index) {
  %c0 = arith.constant 0 : index
  %0 = bufferization.to_tensor %m : memref<?xi32> to tensor<?xi32>
  %1 = bufferization.to_buffer %0 : tensor<?xi32> to memref<?xi32>
  %2 = memref.load %1[%c0] : memref<?xi32>
  %3 = tensor.dim %0, %c0 : tensor<?xi32>
  return %2, %3 : i32, index
}

// CHECK-LABEL: @size_outlives_buffer(
// CHECK-NOT: to_tensor
// CHECK: return
func.func @size_outlives_buffer(%n: index) -> index {
  %c0 = arith.constant 0 : index
  %0 = memref.alloc(%n) : memref<?xi32>
  %1 = bufferization.to_tensor %0 : memref<?xi32> to tensor<?xi32>
  memref.dealloc %0 : memref<?xi32>
  %2 = tensor.dim %1, %c0 : tensor<?xi32>
  return %2 : index
}

// CHECK-LABEL: @source_written(
// CHECK: to_tensor
// CHECK: memref.store
// CHECK-NEXT: tensor.extract
func.func @source_written(%m: memref<4xi32>, %x: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %0 = bufferization.to_tensor %m : memref<4xi32> to tensor<4xi32>
  %1 = bufferization.to_buffer %0 : tensor<4xi32> to memref<4xi32>
  memref.store %x, %m[%c1] : memref<4xi32>
  %2 = memref.load %1[%c1] : memref<4xi32>
  return %2 : i32
}

// CHECK-LABEL: @clone(
// CHECK: memref.load %arg0
// CHECK-NEXT: return
func.func @clone(%m: memref<4xi32>) -> i32 {
  %c1 = arith.constant 1 : index
  %0 = bufferization.clone %m : memref<4xi32> to memref<4xi32>
  %1 = memref.load %0[%c1] : memref<4xi32>
  memref.dealloc %0 : memref<4xi32>
  return %1 : i32
}

// CHECK-LABEL: @source_freed(
// CHECK: memref.store
// CHECK-NEXT: memref.cast
// CHECK-NEXT: return
func.func @source_freed(%x: i32) -> memref<?xi32> {
  %c1 = arith.constant 1 : index
  %0 = memref.alloc() : memref<4xi32>
  memref.store %x, %0[%c1] : memref<4xi32>
  %1 = memref.cast %0 : memref<4xi32> to memref<?xi32>
  %2 = bufferization.clone %1 : memref<?xi32> to memref<?xi32>
  memref.dealloc %0 : memref<4xi32>
  return %2 : memref<?xi32>
}

// CHECK-LABEL: @argument_freed(
// CHECK-NEXT: bufferization.clone
func.func @argument_freed(%m: memref<4xi32>) -> memref<4xi32> {
  %0 = bufferization.clone %m : memref<4xi32> to memref<4xi32>
  memref.dealloc %m : memref<4xi32>
  return %0 : memref<4xi32>
}

// CHECK-LABEL: @materialize(
// CHECK-NEXT: materialize_in_destination %arg0 in %arg1
func.func @materialize(%t: tensor<4xi32>, %u: tensor<?xi32>) -> tensor<?xi32> {
  %0 = tensor.cast %t : tensor<4xi32> to tensor<?xi32>
  %1 = bufferization.materialize_in_destination %0 in %u : (tensor<?xi32>, tensor<?xi32>) -> tensor<?xi32>
  return %1 : tensor<?xi32>
}

// CHECK-LABEL: @clone_written(
// CHECK: bufferization.clone
func.func @clone_written(%m: memref<4xi32>, %x: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %0 = bufferization.clone %m : memref<4xi32> to memref<4xi32>
  memref.store %x, %m[%c1] : memref<4xi32>
  %1 = memref.load %0[%c1] : memref<4xi32>
  memref.dealloc %0 : memref<4xi32>
  return %1 : i32
}

// CHECK-LABEL: @alloc_tensor(
// CHECK-NEXT: alloc_tensor() : tensor<3xi32>
func.func @alloc_tensor() -> tensor<?xi32> {
  %c3 = arith.constant 3 : index
  %0 = bufferization.alloc_tensor(%c3) : tensor<?xi32>
  return %0 : tensor<?xi32>
}

// CHECK-LABEL: @dealloc(
// CHECK-NEXT: arith.constant false
// CHECK-NEXT: return %false, %false
func.func @dealloc(%m: memref<4xi32>, %free: i1) -> (i1, i1) {
  %false = arith.constant false
  %0 = memref.alloc() : memref<4xi32>
  %base, %offset, %size, %stride = memref.extract_strided_metadata %0 : memref<4xi32> -> memref<i32>, index, index, index
  %1:2 = bufferization.dealloc (%base, %base, %m : memref<i32>, memref<i32>, memref<4xi32>) if (%free, %free, %false)
    retain (%m, %m : memref<4xi32>, memref<4xi32>)
  return %1#0, %1#1 : i1, i1
}
