// tensor.gather and tensor.scatter move one slice for each point in a batch of coordinates.

// RUN: pleat run %s --entry gather '[[1, 2, 3], [4, 5, 6]]' '[[2], [0]]' | FileCheck %s --check-prefix=GATHER
// RUN: not pleat run %s --entry gather '[[1, 2, 3], [4, 5, 6]]' '[[2], [2]]' 2>&1 | FileCheck %s --check-prefix=TWICE
// RUN: not pleat run %s --entry gather '[[1, 2, 3], [4, 5, 6]]' '[[3]]' 2>&1 | FileCheck %s --check-prefix=OUTSIDE
// GATHER: {{\[}}[3, 6], [1, 4]] : tensor<?x2xi32>
// GATHER-NEXT: {{\[\[}}[3], [6]], {{\[}}[1], [4]]] : tensor<?x2x1xi32>
// TWICE: undefined behaviour in 'tensor.{{gather|scatter}}': the coordinates are not unique
// OUTSIDE: undefined behaviour in 'tensor.gather': an index is out of bounds
func.func @gather(%t: tensor<2x3xi32>, %at: tensor<?x1xi8>) -> (tensor<?x2xi32>, tensor<?x2x1xi32>) {
  %dropped = tensor.gather %t[%at] gather_dims([1]) : (tensor<2x3xi32>, tensor<?x1xi8>) -> tensor<?x2xi32>
  %kept = tensor.gather %t[%at] gather_dims([1]) unique : (tensor<2x3xi32>, tensor<?x1xi8>) -> tensor<?x2x1xi32>
  return %dropped, %kept : tensor<?x2xi32>, tensor<?x2x1xi32>
}

// RUN: pleat run %s --entry scatter '[[1, 2], [0, 1]]' | FileCheck %s --check-prefix=SCATTER
// RUN: not pleat run %s --entry scatter '[[1, 2], [1, 2]]' 2>&1 | FileCheck %s --check-prefix=TWICE
// SCATTER: {{\[}}[0, 8, 0], [0, 0, 7]] : tensor<2x3xi32>
func.func @scatter(%at: tensor<2x2xindex>) -> tensor<2x3xi32> {
  %zeros = arith.constant dense<0> : tensor<2x3xi32>
  %values = arith.constant dense<[7, 8]> : tensor<2xi32>
  %t = tensor.scatter %values into %zeros[%at] scatter_dims([0, 1]) unique
      : (tensor<2xi32>, tensor<2x3xi32>, tensor<2x2xindex>) -> tensor<2x3xi32>
  return %t : tensor<2x3xi32>
}
