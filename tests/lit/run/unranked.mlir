// Unranked memrefs and tensors carry their rank at run time.

// RUN: pleat run %s --entry query '[[1, 2, 3], [4, 5, 6]]' 1 | FileCheck %s --check-prefix=QUERY
// RUN: not pleat run %s --entry query '[[1, 2, 3], [4, 5, 6]]' 2 2>&1 | FileCheck %s --check-prefix=DIMENSION
// RUN: not pleat run %s --entry query '[1, 2]' 0 2>&1 | FileCheck %s --check-prefix=RANK
// QUERY: 2 : index
// QUERY-NEXT: 3 : index
// QUERY-NEXT: {{\[}}[2, 4, 6], [8, 10, 12]] : tensor<?x3xi32>
// DIMENSION: undefined behaviour in 'tensor.dim': the dimension is out of range
// RANK: undefined behaviour in 'tensor.cast': the rank is not the type's
func.func @query(%t: tensor<*xi32>, %i: index) -> (index, index, tensor<?x3xi32>) {
  %rank = tensor.rank %t : tensor<*xi32>
  %size = tensor.dim %t, %i : tensor<*xi32>
  %sum = arith.addi %t, %t : tensor<*xi32>
  %ranked = tensor.cast %sum : tensor<*xi32> to tensor<?x3xi32>
  return %rank, %size, %ranked : index, index, tensor<?x3xi32>
}

// RUN: pleat run %s --entry reshape '[1, 2, 3, 4]' '[2, 1, 2]' | FileCheck %s --check-prefix=RESHAPE
// RUN: not pleat run %s --entry reshape 7 '[1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1,1]' 2>&1 | FileCheck %s --check-prefix=LIMIT
// RESHAPE: {{\[\[}}[1, 2]], {{\[}}[3, 4]]] : memref<*xi32>
// LIMIT: stopped in 'memref.reshape': its rank passes the limit of 16
func.func @reshape(%m: memref<*xi32>, %shape: memref<?xindex>) -> memref<*xi32> {
  %r = memref.reshape %m(%shape) : (memref<*xi32>, memref<?xindex>) -> memref<*xi32>
  return %r : memref<*xi32>
}

// Only the argument that changed is printed.
// RUN: pleat run %s --entry copy --print-changed '[[1], [2]]' '[[0], [0]]' | FileCheck %s --check-prefix=COPY --implicit-check-not=%from
// RUN: pleat run %s --entry copy --print-changed '[[1], [2]]' '[[1], [2]]' | count 0
// RUN: not pleat run %s --entry copy '[[1], [2]]' '[0, 0]' 2>&1 | FileCheck %s --check-prefix=SHAPES
// COPY: %to = {{\[}}[1], [2]] : memref<*xi32>
// SHAPES: undefined behaviour in 'memref.copy': the operands differ in shape
func.func @copy(%from: memref<?x1xi32, strided<[1, ?]>>, %to: memref<*xi32>) {
  memref.copy %from, %to : memref<?x1xi32, strided<[1, ?]>> to memref<*xi32>
  return
}

// RUN: pleat run %s --entry through_buffer '[[1, 2]]' | FileCheck %s --check-prefix=BUFFER
// BUFFER: {{\[}}[1, 2]] : tensor<*xi32>
func.func @through_buffer(%t: tensor<*xi32>) -> tensor<*xi32> {
  %m = bufferization.to_buffer %t : tensor<*xi32> to memref<*xi32>
  %u = bufferization.to_tensor %m : memref<*xi32> to tensor<*xi32>
  return %u : tensor<*xi32>
}
