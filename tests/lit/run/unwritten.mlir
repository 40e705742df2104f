// What was never written is arbitrary bits, which masking makes defined.
// DEFINE: %{run} = pleat run %s --entry

// RUN: %{run} nibble 5 | FileCheck %s --check-prefix=NIBBLE
// NIBBLE: 0
// NIBBLE-NEXT: undef : i8
// NIBBLE-NEXT: 5 : i8
// NIBBLE-NEXT: true : i1
func.func @nibble(%x: i8) -> (i8, i8, i1) {
  %low = arith.constant 15 : i8
  %high = arith.constant -16 : i8
  %m = memref.alloca() : memref<i8>
  %old = memref.load %m[] : memref<i8>
  vector.print %old : i8
  %kept = arith.andi %old, %high : i8
  %byte = arith.ori %kept, %x : i8
  %back = arith.andi %byte, %low : i8
  %differs = arith.cmpi ne, %byte, %low : i8
  return %byte, %back, %differs : i8, i8, i1
}

// The mask follows bits through bytes, casts and the sign of a float.
// RUN: %{run} bytes 171 | FileCheck %s --check-prefix=BYTES
// BYTES: undef : i32
// BYTES-NEXT: 171 : i32
// BYTES-NEXT: 0 : i32
func.func @bytes(%x: i8) -> (i32, i32, i32) {
  %c0 = arith.constant 0 : index
  %c3 = arith.constant 3 : index
  %c24 = arith.constant 24 : i32
  %c31 = arith.constant 31 : i32
  %m = memref.alloca() : memref<4xi8>
  memref.store %x, %m[%c3] : memref<4xi8>
  %floats = memref.view %m[%c0][] : memref<4xi8> to memref<f32>
  %f = memref.load %floats[] : memref<f32>
  %word = arith.bitcast %f : f32 to i32
  %top = arith.shrui %word, %c24 : i32
  %square = arith.mulf %f, %f : f32
  %size = math.absf %square : f32
  %bits = arith.bitcast %size : f32 to i32
  %sign = arith.shrui %bits, %c31 : i32
  return %word, %top, %sign : i32, i32, i32
}

// RUN: %{run} sources undef | FileCheck %s --check-prefix=SOURCES
// SOURCES: [undef, undef]
// SOURCES-NEXT: [(undef, undef)]
// SOURCES-NEXT: undef : i32
// SOURCES-NEXT: 0 : i32
func.func @sources(%x: i32) -> (tensor<2xf32>, tensor<1xcomplex<f32>>, i32, i32) {
  %zero = arith.constant 0 : i32
  %a = tensor.empty() : tensor<2xf32>
  %b = bufferization.alloc_tensor() : tensor<1xcomplex<f32>>
  %c = spirv.Undef : i32
  %d = arith.muli %x, %zero : i32
  return %a, %b, %c, %d : tensor<2xf32>, tensor<1xcomplex<f32>>, i32, i32
}

// A vector goes on past a row, and a load even past the buffer.
// RUN: %{run} loads '[[1, 2], [3, 4]]' 0 | FileCheck %s --check-prefix=ROW
// RUN: %{run} loads '[[1, 2], [3, 4]]' 1 | FileCheck %s --check-prefix=END
// ROW: [2, 3, 4]
// ROW-NEXT: [2, 3, 9]
// END: [4, undef, undef]
// END-NEXT: [4, undef, 9]
func.func @loads(%m: memref<2x2xi8>, %i: index) -> (vector<3xi8>, vector<3xi8>) {
  %c1 = arith.constant 1 : index
  %mask = vector.constant_mask [2] : vector<3xi1>
  %nines = arith.constant dense<9> : vector<3xi8>
  %v = vector.load %m[%i, %c1] : memref<2x2xi8>, vector<3xi8>
  %w = vector.maskedload %m[%i, %c1], %mask, %nines : memref<2x2xi8>, vector<3xi1>, vector<3xi8> into vector<3xi8>
  return %v, %w : vector<3xi8>, vector<3xi8>
}

// RUN: %{run} stores 0 0 '[7, 8]' | FileCheck %s --check-prefix=STORED
// RUN: not %{run} stores 0 1 '[7, 8]' 2>&1 | FileCheck %s --check-prefix=PAST
// STORED: {{\[}}[0, 7], [8, 0]]
// PAST: undefined behaviour in 'vector.store': the access is out of bounds
func.func @stores(%m: memref<2x2xi8>, %i: index, %v: vector<2xi8>) -> memref<2x2xi8> {
  %c1 = arith.constant 1 : index
  vector.store %v, %m[%i, %c1] : memref<2x2xi8>, vector<2xi8>
  return %m : memref<2x2xi8>
}

// RUN: %{run} assigns 1 | FileCheck %s --check-prefix=ONCE
// RUN: %{run} assigns 2 | FileCheck %s --check-prefix=TWICE
// ONCE: 1 : index
// TWICE: poison : index
func.func @assigns(%n: index) -> index {
  %r = affine.parallel (%i) = (0) to (symbol(%n)) reduce ("assign") -> index {
    affine.yield %n : index
  }
  return %r : index
}
