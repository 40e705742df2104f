// What may be merged, hoisted and erased among the bufferization ops.
// RUN: pleat-opt %s --cse --loop-invariant-code-motion --canonicalize | FileCheck %s

func.func private @use(memref<2xf32>, memref<2xf32>)

// CHECK-LABEL: @to_tensor_reads
// CHECK-NEXT:  %[[BEFORE:.*]] = bufferization.to_tensor
// CHECK-NEXT:  bufferization.materialize_in_destination
// CHECK-NEXT:  %[[AFTER:.*]] = bufferization.to_tensor
// CHECK-NEXT:  return %[[BEFORE]], %[[BEFORE]], %[[AFTER]]
func.func @to_tensor_reads(%m: memref<2xf32>, %t: tensor<2xf32>) -> (tensor<2xf32>, tensor<2xf32>, tensor<2xf32>) {
  %a = bufferization.to_tensor %m : memref<2xf32> to tensor<2xf32>
  %b = bufferization.to_tensor %m : memref<2xf32> to tensor<2xf32>
  bufferization.materialize_in_destination %t in writable %m : (tensor<2xf32>, memref<2xf32>) -> ()
  %c = bufferization.to_tensor %m : memref<2xf32> to tensor<2xf32>
  return %a, %b, %c : tensor<2xf32>, tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: @only_read_only_buffers_are_shared
// CHECK-NEXT:  %[[SHARED:.*]] = bufferization.to_buffer %arg0 read_only
// CHECK-NEXT:  scf.for
// CHECK-NEXT:    call @use(%[[SHARED]], %[[SHARED]])
// CHECK-COUNT-2: bufferization.to_buffer %arg0 :
// CHECK-NEXT:    call @use
// CHECK-COUNT-2: bufferization.clone
func.func @only_read_only_buffers_are_shared(%t: tensor<2xf32>, %m: memref<2xf32>, %low: index, %n: index) {
  scf.for %i = %low to %n step %n {
    %a = bufferization.to_buffer %t read_only : tensor<2xf32> to memref<2xf32>
    %b = bufferization.to_buffer %t read_only : tensor<2xf32> to memref<2xf32>
    func.call @use(%a, %b) : (memref<2xf32>, memref<2xf32>) -> ()
    %c = bufferization.to_buffer %t : tensor<2xf32> to memref<2xf32>
    %d = bufferization.to_buffer %t : tensor<2xf32> to memref<2xf32>
    func.call @use(%c, %d) : (memref<2xf32>, memref<2xf32>) -> ()
    %e = bufferization.clone %m : memref<2xf32> to memref<2xf32>
    %f = bufferization.clone %m : memref<2xf32> to memref<2xf32>
    func.call @use(%e, %f) : (memref<2xf32>, memref<2xf32>) -> ()
  }
  return
}

// CHECK-LABEL: @each_tensor_has_its_own_buffer
// CHECK-COUNT-2: bufferization.alloc_tensor
func.func @each_tensor_has_its_own_buffer() -> (tensor<2xf32>, tensor<2xf32>) {
  %a = bufferization.alloc_tensor() : tensor<2xf32>
  %b = bufferization.alloc_tensor() : tensor<2xf32>
  return %a, %b : tensor<2xf32>, tensor<2xf32>
}

// CHECK-LABEL: @only_frees_stay_unused
// CHECK-NEXT:  bufferization.dealloc (
// CHECK-NEXT:  bufferization.dealloc_tensor
// CHECK-NEXT:  return
func.func @only_frees_stay_unused(%m: memref<2xf32>, %t: tensor<2xf32>, %c: i1) {
  %0 = bufferization.alloc_tensor() : tensor<2xf32>
  %1 = bufferization.materialize_in_destination %t in %0 : (tensor<2xf32>, tensor<2xf32>) -> tensor<2xf32>
  %2 = bufferization.to_tensor %m : memref<2xf32> to tensor<2xf32>
  %3 = bufferization.to_buffer %t : tensor<2xf32> to memref<2xf32>
  %4 = bufferization.clone %m : memref<2xf32> to memref<2xf32>
  bufferization.dealloc (%m : memref<2xf32>) if (%c)
  bufferization.dealloc_tensor %t : tensor<2xf32>
  return
}
