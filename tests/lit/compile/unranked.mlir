// An unranked result is a copy, with the sizes of what it copies.
// REQUIRES: clang
// RUN: pleat compile %s | %S/../Inputs/run-natively | FileCheck %s
// CHECK: {{^}}2{{$}}
// CHECK-NEXT: {{^}}6{{$}}

func.func @same(%t: tensor<*xi32>) -> tensor<*xi32> {
  return %t : tensor<*xi32>
}

func.func @main() -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %all = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : tensor<2x3xi32>
  %part = tensor.extract_slice %all[0, 1] [2, 2] [1, 1] : tensor<2x3xi32> to tensor<2x2xi32>
  %hidden = tensor.cast %part : tensor<2x2xi32> to tensor<*xi32>
  %copy = call @same(%hidden) : (tensor<*xi32>) -> tensor<*xi32>
  %shown = tensor.cast %copy : tensor<*xi32> to tensor<?x?xi32>
  %rows = tensor.dim %shown, %c0 : tensor<?x?xi32>
  %last = tensor.extract %shown[%c1, %c1] : tensor<?x?xi32>
  vector.print %rows : index
  vector.print %last : i32
  %status = arith.constant 0 : i32
  return %status : i32
}
