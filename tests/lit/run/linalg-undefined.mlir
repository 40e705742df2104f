// Dynamic sizes that make linalg's ops undefined, each beside some that do not.

!t = tensor<?xi32>

func.func private @ones(%size: index) -> !t {
  %one = arith.constant 1 : i32
  %room = tensor.empty(%size) : !t
  %ones = linalg.fill ins(%one : i32) outs(%room : !t) -> !t
  return %ones : !t
}

// RUN: pleat run %s --entry dot 3 3 | FileCheck %s --check-prefix=DOT
// RUN: pleat run %s --entry dot 0 0 | FileCheck %s --check-prefix=EMPTY
// RUN: not pleat run %s --entry dot 3 4 2>&1 | FileCheck %s --check-prefix=SIZES
// DOT: 10 : i32
// EMPTY: 7 : i32
// SIZES: undefined behaviour in 'linalg.dot': the operands' sizes disagree
func.func @dot(%m: index, %n: index) -> i32 {
  %a = call @ones(%m) : (index) -> !t
  %b = call @ones(%n) : (index) -> !t
  %start = arith.constant dense<7> : tensor<i32>
  %r = linalg.dot ins(%a, %b : !t, !t) outs(%start : tensor<i32>) -> tensor<i32>
  %sum = tensor.extract %r[] : tensor<i32>
  return %sum : i32
}

// The image may be longer than is needed, and with an empty filter none of it is.
// RUN: pleat run %s --entry window 5 2 | FileCheck %s --check-prefix=WINDOW
// RUN: pleat run %s --entry window 0 0 | FileCheck %s --check-prefix=NO-WINDOW
// RUN: not pleat run %s --entry window 2 2 2>&1 | FileCheck %s --check-prefix=BOUNDS
// WINDOW: [2, 2]
// NO-WINDOW: [0, 0]
// BOUNDS: undefined behaviour in 'linalg.conv_1d': an index is out of bounds
func.func @window(%m: index, %n: index) -> tensor<2xi32> {
  %image = call @ones(%m) : (index) -> !t
  %filter = call @ones(%n) : (index) -> !t
  %zeros = arith.constant dense<0> : tensor<2xi32>
  %r = linalg.conv_1d ins(%image, %filter : !t, !t) outs(%zeros : tensor<2xi32>) -> tensor<2xi32>
  return %r : tensor<2xi32>
}

// RUN: pleat run %s --entry padded 3 2 | FileCheck %s --check-prefix=PADDED
// RUN: not pleat run %s --entry padded 2 2 2>&1 | FileCheck %s --check-prefix=TILES
// RUN: not pleat run %s --entry padded 5 2 2>&1 | FileCheck %s --check-prefix=TILES
// RUN: not pleat run %s --entry padded 3 3 2>&1 | FileCheck %s --check-prefix=TILE-SIZE
// PADDED: {{\[}}[1, 1], [1, 0]]
// TILES: undefined behaviour in 'linalg.pack': the tiles do not fit the unpacked tensor
// TILE-SIZE: undefined behaviour in 'linalg.pack': a tile size is not that of the packed tensor
func.func @padded(%size: index, %tile: index) -> tensor<2x2xi32> {
  %a = call @ones(%size) : (index) -> !t
  %zero = arith.constant 0 : i32
  %c2 = arith.constant 2 : index
  %room = tensor.empty(%c2) : tensor<2x?xi32>
  %r = linalg.pack %a padding_value(%zero : i32) inner_dims_pos = [0] inner_tiles = [%tile]
       into %room : !t -> tensor<2x?xi32>
  %known = tensor.cast %r : tensor<2x?xi32> to tensor<2x2xi32>
  return %known : tensor<2x2xi32>
}

// RUN: pleat run %s --entry unpadded 4 | FileCheck %s --check-prefix=WHOLE
// RUN: not pleat run %s --entry unpadded 3 2>&1 | FileCheck %s --check-prefix=TILES
// WHOLE: {{\[}}[1, 1], [1, 1]]
func.func @unpadded(%size: index) -> tensor<2x2xi32> {
  %a = call @ones(%size) : (index) -> !t
  %room = tensor.empty() : tensor<2x2xi32>
  %r = linalg.pack %a inner_dims_pos = [0] inner_tiles = [2] into %room : !t -> tensor<2x2xi32>
  return %r : tensor<2x2xi32>
}
