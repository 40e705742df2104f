// Static sizes flow through structured ops.
// RUN: pleat-opt %s --canonicalize | FileCheck %s
// RUN: pleat check %s --solver none -- pleat opt --canonicalize

// CHECK-LABEL: @across_maps(
// CHECK: linalg.matmul ins(%arg0, %{{.*}} : tensor<2x3xi32>, tensor<3x2xi32>) outs(%{{.*}} : tensor<2x2xi32>)
func.func @across_maps(%a: tensor<2x3xi32>, %b: tensor<?x?xi32>, %c: tensor<?x?xi32>) -> tensor<2x2xi32> {
  %0 = tensor.cast %a : tensor<2x3xi32> to tensor<?x?xi32>
  %1 = linalg.matmul ins(%0, %b : tensor<?x?xi32>, tensor<?x?xi32>) outs(%c : tensor<?x?xi32>) -> tensor<?x?xi32>
  %2 = tensor.cast %1 : tensor<?x?xi32> to tensor<2x2xi32>
  return %2 : tensor<2x2xi32>
}

// CHECK-LABEL: @claim_after_assertion(
// CHECK-NEXT: linalg.fill
// CHECK-NEXT: cf.assert
// CHECK-NEXT: tensor.cast
func.func @claim_after_assertion(%t: tensor<?xi32>, %x: i32, %fits: i1) -> tensor<2xi32> {
  %0 = linalg.fill ins(%x : i32) outs(%t : tensor<?xi32>) -> tensor<?xi32>
  cf.assert %fits, "wrong size"
  %1 = tensor.cast %0 : tensor<?xi32> to tensor<2xi32>
  return %1 : tensor<2xi32>
}

// CHECK-LABEL: @equal_sizes(
// CHECK: linalg.transpose ins(%arg0 : tensor<2x3xi32>) outs(%{{.*}} : tensor<3x2xi32>)
func.func @equal_sizes(%a: tensor<2x3xi32>, %b: tensor<?x?xi32>) -> tensor<?x?xi32> {
  %0 = tensor.cast %a : tensor<2x3xi32> to tensor<?x?xi32>
  %1 = linalg.transpose ins(%0 : tensor<?x?xi32>) outs(%b : tensor<?x?xi32>) permutation = [1, 0]
  return %1 : tensor<?x?xi32>
}

// CHECK-LABEL: @sizes_that_clash(
// CHECK: tensor.cast
// CHECK: linalg.add
func.func @sizes_that_clash(%a: tensor<2xi32>, %b: tensor<3xi32>, %run: i1) -> tensor<3xi32> {
  %0 = scf.if %run -> tensor<3xi32> {
  %1 = tensor.cast %a : tensor<2xi32> to tensor<?xi32>
  %2 = linalg.add ins(%b, %1 : tensor<3xi32>, tensor<?xi32>) outs(%b : tensor<3xi32>) -> tensor<3xi32>
    scf.yield %2 : tensor<3xi32>
  } else {
    scf.yield %b : tensor<3xi32>
  }
  return %0 : tensor<3xi32>
}

// CHECK-LABEL: @buffers(
// CHECK-NEXT: outs(%arg0 : memref<4xi32>)
// CHECK-NEXT: return
func.func @buffers(%m: memref<4xi32>, %none: memref<0xi32>, %x: i32) {
  %0 = memref.cast %m : memref<4xi32> to memref<?xi32>
  linalg.fill ins(%x : i32) outs(%0 : memref<?xi32>)
  linalg.fill ins(%x : i32) outs(%none : memref<0xi32>)
  return
}

// CHECK-LABEL: @softmax(
// CHECK-NEXT: linalg.softmax dimension(0) ins(%arg0
func.func @softmax(%a: tensor<2xf32>, %b: tensor<?xf32>) -> tensor<?xf32> {
  %0 = tensor.cast %a : tensor<2xf32> to tensor<?xf32>
  %1 = linalg.softmax dimension(0) ins(%0 : tensor<?xf32>) outs(%b : tensor<?xf32>) -> tensor<?xf32>
  return %1 : tensor<?xf32>
}

// CHECK-LABEL: @unit_loop(
// CHECK: ^bb0
// CHECK-NEXT: linalg.index 1
// CHECK-NEXT: linalg.yield
func.func @unit_loop(%t: tensor<1x3xindex>) -> tensor<1x3xindex> {
  %0 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (i, j)>], iterator_types = ["parallel", "parallel"]}
    outs(%t : tensor<1x3xindex>) {
  ^bb0(%out: index):
  %i = linalg.index 0 : index
  %j = linalg.index 1 : index
  %sum = arith.addi %i, %j : index
    linalg.yield %sum : index
  } -> tensor<1x3xindex>
  return %0 : tensor<1x3xindex>
}
