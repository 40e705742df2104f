// Every bufferization op, in custom syntax and through generic form.
// RUN: pleat-opt %s | FileCheck %s
// RUN: pleat-opt %s --mlir-print-op-generic | pleat-opt | FileCheck %s

func.func @tensors(%t: tensor<?xf32>, %m: memref<?xf32>, %n: index) {
  // CHECK: %0 = bufferization.alloc_tensor(%arg2) {memory_space = 1 : i64} : tensor<?xf32>
  %a = bufferization.alloc_tensor(%n) {memory_space = 1} : tensor<?xf32>
  // CHECK: %1 = bufferization.alloc_tensor() copy(%arg0) size_hint=%arg2 : tensor<?xf32>
  %b = bufferization.alloc_tensor() copy(%t) size_hint = %n : tensor<?xf32>
  // CHECK: %2 = bufferization.materialize_in_destination %arg0 in %0 : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  %c = bufferization.materialize_in_destination %t in %a : (tensor<?xf32>, tensor<?xf32>) -> tensor<?xf32>
  // CHECK: bufferization.materialize_in_destination %arg0 in restrict writable %arg1 : (tensor<?xf32>, memref<?xf32>) -> ()
  bufferization.materialize_in_destination %t in restrict writable %m : (tensor<?xf32>, memref<?xf32>) -> ()
  // CHECK: bufferization.dealloc_tensor %2 : tensor<?xf32>
  bufferization.dealloc_tensor %c : tensor<?xf32>
  // CHECK: %3 = bufferization.to_tensor %arg1 restrict writable : memref<?xf32> to tensor<?xf32>
  %d = bufferization.to_tensor %m restrict writable : memref<?xf32> to tensor<?xf32>
  // CHECK: %4 = bufferization.to_buffer %arg0 read_only : tensor<?xf32> to memref<?xf32, strided<[?], offset: ?>, 2>
  %e = bufferization.to_buffer %t read_only : tensor<?xf32> to memref<?xf32, strided<[?], offset: ?>, 2>
  return
}

func.func @buffers(%m: memref<2xf32>, %u: memref<*xf32>, %c: i1) {
  // CHECK: %0 = bufferization.clone %arg0 : memref<2xf32> to memref<?xf32>
  %a = bufferization.clone %m : memref<2xf32> to memref<?xf32>
  // CHECK: %1:2 = bufferization.dealloc (%0 : memref<?xf32>) if (%arg2) retain (%arg0, %arg1 : memref<2xf32>, memref<*xf32>)
  %b:2 = bufferization.dealloc (%a : memref<?xf32>) if (%c) retain (%m, %u : memref<2xf32>, memref<*xf32>)
  // CHECK: %2 = bufferization.dealloc retain (%arg0 : memref<2xf32>)
  %d = bufferization.dealloc retain (%m : memref<2xf32>)
  // CHECK: bufferization.dealloc{{$}}
  bufferization.dealloc
  // CHECK: memref.dealloc %arg0 {bufferization.manual_deallocation}
  memref.dealloc %m {bufferization.manual_deallocation} : memref<2xf32>
  return
}

// CHECK: (%arg0: tensor<2xf32> {bufferization.access = "read", bufferization.buffer_layout = strided<[2]>, bufferization.writable = true})
func.func @attributes(%t: tensor<2xf32> {bufferization.writable = true, bufferization.access = "read",
                                         bufferization.buffer_layout = strided<[2]>}) {
  return
}
