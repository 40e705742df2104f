// Every tensor op, in custom syntax and through generic form.
// RUN: pleat-opt %s | FileCheck %s
// RUN: pleat-opt %s --mlir-print-op-generic | pleat-opt | FileCheck %s

func.func @making(%x: f32, %n: index) {
  // CHECK: %0 = tensor.empty(%arg1) : tensor<?x2xf32>
  %a = tensor.empty(%n) : tensor<?x2xf32>
  // CHECK: %splat = tensor.splat %arg0 : tensor<2xf32>
  %b = tensor.splat %x : tensor<2xf32>
  // CHECK: %splat_0 = tensor.splat %arg0[%arg1] : tensor<?xf32>
  %c = tensor.splat %x[%n] : tensor<?xf32>
  // CHECK: %from_elements = tensor.from_elements %arg0, %arg0 : tensor<2xf32>
  %d = tensor.from_elements %x, %x : tensor<2xf32>
  // CHECK: %generated = tensor.generate %arg1 {
  %e = tensor.generate %n {
  ^bb0(%i: index):
    // CHECK: tensor.yield %arg0 : f32
    tensor.yield %x : f32
  } : tensor<?xf32>
  // CHECK: %padded = tensor.pad %from_elements nofold low[1] high[%arg1] {
  %f = tensor.pad %d nofold low[1] high[%n] {
  ^bb0(%i: index):
    // CHECK: tensor.yield %arg0 : f32
    tensor.yield %x : f32
  } : tensor<2xf32> to tensor<?xf32>
  // CHECK: %concat = tensor.concat dim(0) %splat, %from_elements : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  %g = tensor.concat dim(0) %b, %d : (tensor<2xf32>, tensor<2xf32>) -> tensor<4xf32>
  return
}

func.func @parts(%t: tensor<4x8xf32>, %at: tensor<3x1xindex>, %i: index) {
  // CHECK: %extracted = tensor.extract %arg0[%arg2, %arg2] : tensor<4x8xf32>
  %a = tensor.extract %t[%i, %i] : tensor<4x8xf32>
  // CHECK: %inserted = tensor.insert %extracted into %arg0[%arg2, %arg2] : tensor<4x8xf32>
  %b = tensor.insert %a into %t[%i, %i] : tensor<4x8xf32>
  // CHECK: %extracted_slice = tensor.extract_slice %arg0[%arg2, 0] [1, 4] [1, 2] : tensor<4x8xf32> to tensor<4xf32>
  %c = tensor.extract_slice %t[%i, 0] [1, 4] [1, 2] : tensor<4x8xf32> to tensor<4xf32>
  // CHECK: %inserted_slice = tensor.insert_slice %extracted_slice into %arg0[0, %arg2] [4, 1] [1, 1] : tensor<4xf32> into tensor<4x8xf32>
  %d = tensor.insert_slice %c into %t[0, %i] [4, 1] [1, 1] : tensor<4xf32> into tensor<4x8xf32>
  // CHECK: %gather = tensor.gather %arg0[%arg1] gather_dims([0]) : (tensor<4x8xf32>, tensor<3x1xindex>) -> tensor<3x8xf32>
  %e = tensor.gather %t[%at] gather_dims([0]) : (tensor<4x8xf32>, tensor<3x1xindex>) -> tensor<3x8xf32>
  // CHECK: %scatter = tensor.scatter %gather into %arg0[%arg1] scatter_dims([0]) unique : (tensor<3x8xf32>, tensor<4x8xf32>, tensor<3x1xindex>) -> tensor<4x8xf32>
  %f = tensor.scatter %e into %t[%at] scatter_dims([0]) unique : (tensor<3x8xf32>, tensor<4x8xf32>, tensor<3x1xindex>) -> tensor<4x8xf32>
  %g = scf.forall (%j) in (8) shared_outs(%out = %t) -> tensor<4x8xf32> {
    scf.forall.in_parallel {
      // CHECK: tensor.parallel_insert_slice %extracted_slice into %arg4[0, %arg3] [4, 1] [1, 1] : tensor<4xf32> into tensor<4x8xf32>
      tensor.parallel_insert_slice %c into %out[0, %j] [4, 1] [1, 1] : tensor<4xf32> into tensor<4x8xf32>
    }
  }
  return
}

func.func @shapes(%t: tensor<?x8xf32>, %shape: tensor<1xindex>, %i: index) {
  // CHECK: %dim = tensor.dim %arg0, %arg2 : tensor<?x8xf32>
  %a = tensor.dim %t, %i : tensor<?x8xf32>
  // CHECK: %rank = tensor.rank %arg0 : tensor<?x8xf32>
  %b = tensor.rank %t : tensor<?x8xf32>
  // CHECK: %cast = tensor.cast %arg0 : tensor<?x8xf32> to tensor<*xf32>
  %c = tensor.cast %t : tensor<?x8xf32> to tensor<*xf32>
  // CHECK: %0 = tensor.bitcast %arg0 : tensor<?x8xf32> to tensor<?x8xui32>
  %d = tensor.bitcast %t : tensor<?x8xf32> to tensor<?x8xui32>
  // CHECK: %reshape = tensor.reshape %arg0(%arg1) : (tensor<?x8xf32>, tensor<1xindex>) -> tensor<?xf32>
  %e = tensor.reshape %t(%shape) : (tensor<?x8xf32>, tensor<1xindex>) -> tensor<?xf32>
  // CHECK: %expanded = tensor.expand_shape %arg0 {{\[}}[0], [1, 2]] output_shape [%arg2, 2, 4] : tensor<?x8xf32> into tensor<?x2x4xf32>
  %f = tensor.expand_shape %t [[0], [1, 2]] output_shape [%i, 2, 4] : tensor<?x8xf32> into tensor<?x2x4xf32>
  // CHECK: %collapsed = tensor.collapse_shape %arg0 {{\[}}[0, 1]] : tensor<?x8xf32> into tensor<?xf32>
  %g = tensor.collapse_shape %t [[0, 1]] : tensor<?x8xf32> into tensor<?xf32>
  return
}
