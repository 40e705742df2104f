// Sizes and elements of a tensor come from the op that makes it.
// RUN: pleat-opt %s --canonicalize | FileCheck %s
// RUN: pleat check %s --solver none -- pleat opt --canonicalize

// CHECK-LABEL: @sizes(
// CHECK-NOT: tensor.insert
// CHECK: tensor.dim %arg0, %c0
// CHECK-NEXT: return %dim, %c5, %c2
func.func @sizes(%t: tensor<?x5xi32>, %x: i32) -> (index, index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.insert %x into %t[%c0, %c0] : tensor<?x5xi32>
  %1 = tensor.dim %0, %c0 : tensor<?x5xi32>
  %2 = tensor.dim %0, %c1 : tensor<?x5xi32>
  %3 = tensor.rank %0 : tensor<?x5xi32>
  return %1, %2, %3 : index, index, index
}

// CHECK-LABEL: @given_sizes(
// CHECK-NEXT: return %arg1, %arg1
func.func @given_sizes(%t: tensor<8xi32>, %n: index) -> (index, index) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.empty(%n) : tensor<2x?xi32>
  %1 = tensor.dim %0, %c1 : tensor<2x?xi32>
  %2 = tensor.extract_slice %t[0] [%n] [1] : tensor<8xi32> to tensor<?xi32>
  %3 = tensor.dim %2, %c0 : tensor<?xi32>
  return %1, %3 : index, index
}

// CHECK-LABEL: @size_of_reshape(
// CHECK: tensor.extract %arg1[%c0]
func.func @size_of_reshape(%t: tensor<?x?xi32>, %shape: tensor<1xindex>) -> index {
  %c0 = arith.constant 0 : index
  %0 = tensor.reshape %t(%shape) : (tensor<?x?xi32>, tensor<1xindex>) -> tensor<?xi32>
  %1 = tensor.dim %0, %c0 : tensor<?xi32>
  return %1 : index
}

// CHECK-LABEL: @elements(
// CHECK-NEXT: return %arg1, %arg0
func.func @elements(%x: i32, %y: i32) -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = tensor.from_elements %x, %x, %y, %x : tensor<2x2xi32>
  %1 = tensor.cast %0 : tensor<2x2xi32> to tensor<?x2xi32>
  %2 = tensor.extract %1[%c1, %c0] : tensor<?x2xi32>
  %3 = tensor.insert %x into %0[%c1, %c0] : tensor<2x2xi32>
  %4 = tensor.extract %3[%c1, %c0] : tensor<2x2xi32>
  return %2, %4 : i32, i32
}

// CHECK-LABEL: @other_element(
// CHECK: tensor.insert
// CHECK-NEXT: tensor.extract
func.func @other_element(%t: tensor<4xi32>, %x: i32, %i: index) -> i32 {
  %c1 = arith.constant 1 : index
  %0 = tensor.insert %x into %t[%i] : tensor<4xi32>
  %1 = tensor.extract %0[%c1] : tensor<4xi32>
  return %1 : i32
}

// CHECK-LABEL: @generated(
// CHECK: arith.addi %arg0, %c3
// CHECK-NEXT: arith.index_cast
// CHECK-NEXT: return
func.func @generated(%n: index) -> i32 {
  %c3 = arith.constant 3 : index
  %0 = tensor.generate {
  ^bb0(%i: index):
  %sum = arith.addi %i, %n : index
    tensor.yield %sum : index
  } : tensor<4xindex>
  %1 = arith.index_cast %0 : tensor<4xindex> to tensor<4xi32>
  %2 = tensor.extract %1[%c3] : tensor<4xi32>
  return %2 : i32
}

// CHECK-LABEL: @generated_from_memory(
// CHECK: tensor.generate
// CHECK: memref.store
// CHECK-NEXT: tensor.extract
func.func @generated_from_memory(%m: memref<4xi32>, %x: i32) -> i32 {
  %c1 = arith.constant 1 : index
  %0 = tensor.generate {
  ^bb0(%i: index):
  %v = memref.load %m[%i] : memref<4xi32>
    tensor.yield %v : i32
  } : tensor<4xi32>
  memref.store %x, %m[%c1] : memref<4xi32>
  %1 = tensor.extract %0[%c1] : tensor<4xi32>
  return %1 : i32
}

// CHECK-LABEL: @sparse(
// CHECK: return %c6_i32, %c0_i32
func.func @sparse() -> (i32, i32) {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %0 = arith.constant sparse<[[0, 1], [1, 1]], [5, 6]> : tensor<2x2xi32>
  %1 = tensor.extract %0[%c1, %c1] : tensor<2x2xi32>
  %2 = tensor.extract %0[%c1, %c0] : tensor<2x2xi32>
  return %1, %2 : i32, i32
}

// CHECK-LABEL: @gather(
// CHECK-NEXT: dense<7> : tensor<2x1xi32>
func.func @gather(%at: tensor<2x1xindex>) -> tensor<2x1xi32> {
  %0 = arith.constant dense<7> : tensor<4xi32>
  %1 = tensor.gather %0[%at] gather_dims([0]) : (tensor<4xi32>, tensor<2x1xindex>) -> tensor<2x1xi32>
  return %1 : tensor<2x1xi32>
}
