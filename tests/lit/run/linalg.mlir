// What linalg's ops compute, on tensors and on buffers.

!t22 = tensor<2x2xi32>
!t23 = tensor<2x3xi32>
!t2 = tensor<2xi32>

// RUN: pleat run %s --entry products '[[1, 2], [3, -1]]' | FileCheck %s --check-prefix=PRODUCTS
// PRODUCTS: {{\[}}[107, 100], [100, 107]]
// PRODUCTS-NEXT: {{\[}}[110, 867], [867, 65129]]
func.func @products(%a: tensor<2x2xi8>) -> (!t22, !t22) {
  %start = arith.constant dense<100> : !t22
  %signed = linalg.matmul ins(%a, %a : tensor<2x2xi8>, tensor<2x2xi8>) outs(%start : !t22) -> !t22
  %gram = linalg.matmul indexing_maps = [affine_map<(m, n, k) -> (k, m)>, affine_map<(m, n, k) -> (k, n)>,
                                         affine_map<(m, n, k) -> (m, n)>] {cast = #linalg.type_fn<cast_unsigned>}
          ins(%a, %a : tensor<2x2xi8>, tensor<2x2xi8>) outs(%start : !t22) -> !t22
  return %signed, %gram : !t22, !t22
}

// RUN: pleat run %s --entry moves '[[1, 2, 3], [4, 5, 6]]' | FileCheck %s --check-prefix=MOVES
// MOVES: {{\[}}[1, 4], [2, 5], [3, 6]]
// MOVES-NEXT: [-6, -15]
// MOVES-NEXT: {{\[}}[-6, -6, -6], [-15, -15, -15]]
func.func @moves(%a: !t23) -> (tensor<3x2xi32>, !t2, !t23) {
  %room = tensor.empty() : tensor<3x2xi32>
  %turned = linalg.transpose ins(%a : !t23) outs(%room : tensor<3x2xi32>) permutation = [1, 0]
  %zeros = arith.constant dense<0> : !t2
  %rows = linalg.reduce {arith.subi} ins(%a : !t23) outs(%zeros : !t2) dimensions = [1]
  %spread = linalg.broadcast ins(%rows : !t2) outs(%a : !t23) dimensions = [1]
  return %turned, %rows, %spread : tensor<3x2xi32>, !t2, !t23
}

// RUN: pleat run %s --entry windows | FileCheck %s --check-prefix=WINDOWS
// WINDOWS: {{\[\[}}[14], [36]]]
// WINDOWS-NEXT: {{\[\[}}[2], [4]]]
func.func @windows() -> (tensor<1x2x1xi32>, tensor<1x2x1xi32>) {
  %image = arith.constant dense<[[[1], [2], [3], [4], [5], [6]]]> : tensor<1x6x1xi32>
  %filter = arith.constant dense<[[[10]], [[1]]]> : tensor<2x1x1xi32>
  %zeros = arith.constant dense<0> : tensor<1x2x1xi32>
  %conv = linalg.conv_1d_nwc_wcf {strides = dense<2> : vector<1xi64>, dilations = dense<3> : vector<1xi64>}
          ins(%image, %filter : tensor<1x6x1xi32>, tensor<2x1x1xi32>) outs(%zeros : tensor<1x2x1xi32>) -> tensor<1x2x1xi32>
  %window = tensor.empty() : !t2
  %pool = linalg.pooling_nwc_max {strides = dense<2> : vector<1xi64>}
          ins(%image, %window : tensor<1x6x1xi32>, !t2) outs(%zeros : tensor<1x2x1xi32>) -> tensor<1x2x1xi32>
  return %conv, %pool : tensor<1x2x1xi32>, tensor<1x2x1xi32>
}

// The first loop is outermost, and what is yielded replaces all the outputs at once.
// RUN: pleat run %s --entry order | FileCheck %s --check-prefix=ORDER
// ORDER: 1201 : index
// ORDER-NEXT: 120 : index
func.func @order() -> (index, index) {
  %shape = tensor.empty() : !t22
  %zero = arith.constant dense<0> : tensor<index>
  %ten = arith.constant 10 : index
  %digits = arith.constant dense<[[1, 2], [0, 1]]> : tensor<2x2xindex>
  %r:2 = linalg.generic {indexing_maps = [affine_map<(i, j) -> (j, i)>, affine_map<(i, j) -> ()>, affine_map<(i, j) -> ()>],
                         iterator_types = ["reduction", "reduction"]}
         ins(%shape : !t22) outs(%zero, %zero : tensor<index>, tensor<index>) {
  ^bb0(%unused: i32, %number: index, %before: index):
    %i = linalg.index 0 : index
    %j = linalg.index 1 : index
    %digit = tensor.extract %digits[%i, %j] : tensor<2x2xindex>
    %shifted = arith.muli %number, %ten : index
    %next = arith.addi %shifted, %digit : index
    linalg.yield %next, %number : index, index
  } -> (tensor<index>, tensor<index>)
  %last = tensor.extract %r#0[] : tensor<index>
  %previous = tensor.extract %r#1[] : tensor<index>
  return %last, %previous : index, index
}

// An input that is also the output sees each write: 2 + 2 * 3, and then 8 + 8 * 3.
// RUN: pleat run %s --entry overlap | FileCheck %s --check-prefix=OVERLAP
// OVERLAP: 32 : i32
func.func @overlap() -> i32 {
  %c0 = arith.constant 0 : index
  %two = arith.constant 2 : i32
  %three = arith.constant 3 : i32
  %cell = memref.alloca() : memref<1xi32>
  %factors = memref.alloca() : memref<2xi32>
  linalg.fill ins(%two : i32) outs(%cell : memref<1xi32>)
  linalg.fill ins(%three : i32) outs(%factors : memref<2xi32>)
  linalg.generic {indexing_maps = [affine_map<(i, k) -> (i)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>],
                  iterator_types = ["parallel", "reduction"]}
    ins(%cell, %factors : memref<1xi32>, memref<2xi32>) outs(%cell : memref<1xi32>) {
  ^bb0(%a: i32, %b: i32, %sum: i32):
    %product = arith.muli %a, %b : i32
    %next = arith.addi %sum, %product : i32
    linalg.yield %next : i32
  }
  %result = memref.load %cell[%c0] : memref<1xi32>
  return %result : i32
}

// RUN: pleat run %s --entry random | FileCheck %s --check-prefix=RANDOM
// RANDOM: {{\[}}[-480, 33], [-959, -445]]
func.func @random() -> !t22 {
  %low = arith.constant -1000.0 : f64
  %high = arith.constant 1000.0 : f64
  %seed = arith.constant 42 : i32
  %room = tensor.empty() : !t22
  %r = linalg.fill_rng_2d ins(%low, %high, %seed : f64, f64, i32) outs(%room : !t22) -> !t22
  return %r : !t22
}

// Large arguments do not overflow.
// RUN: pleat run %s --entry softmax '[[1000.0, 0.0], [1000.0, -inf]]' | FileCheck %s --check-prefix=SOFTMAX
// SOFTMAX: {{\[}}[0.5, 1.0], [0.5, 0.0]]
func.func @softmax(%a: tensor<2x2xf32>) -> tensor<2x2xf32> {
  %r = linalg.softmax dimension(0) ins(%a : tensor<2x2xf32>) outs(%a : tensor<2x2xf32>) -> tensor<2x2xf32>
  return %r : tensor<2x2xf32>
}

// RUN: pleat run %s --entry tiles '[[1, 2, 3], [4, 5, 6]]' | FileCheck %s --check-prefix=TILES
// TILES: {{\[\[}}[1, 2], [4, 5]], {{\[}}[3, 9], [6, 9]]]
// TILES-NEXT: {{\[}}[1, 2, 3], [4, 5, 6]]
func.func @tiles(%a: !t23) -> (tensor<2x2x2xi32>, !t23) {
  %pad = arith.constant 9 : i32
  %room = tensor.empty() : tensor<2x2x2xi32>
  %packed = linalg.pack %a padding_value(%pad : i32) outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]
            into %room : !t23 -> tensor<2x2x2xi32>
  %other = tensor.empty() : !t23
  %back = linalg.unpack %packed outer_dims_perm = [1, 0] inner_dims_pos = [1] inner_tiles = [2]
          into %other : tensor<2x2x2xi32> -> !t23
  return %packed, %back : tensor<2x2x2xi32>, !t23
}
