// Poison and undefined behaviour in vector, memref, tensor and affine ops, each beside an input that is defined.

// RUN: pleat run %s --entry position 0 2 | FileCheck %s --check-prefix=INSIDE
// RUN: pleat run %s --entry position 0 3 | FileCheck %s --check-prefix=OUTSIDE
// RUN: pleat run %s --entry position -- 1 -1 | FileCheck %s --check-prefix=OUTSIDE
// RUN: pleat run %s --entry position poison 0 | FileCheck %s --check-prefix=OUTSIDE
// INSIDE: 3 : i32
// INSIDE-NEXT: 1 : i32
// INSIDE-NEXT: poison : i32
// OUTSIDE-COUNT-3: poison : i32
func.func @position(%i: index, %j: index) -> (i32, i32, i32) {
  %m = arith.constant dense<[[1, 2, 3], [4, 5, 6]]> : vector<2x3xi32>
  %lane = vector.extract %m[%i, %j] : i32 from vector<2x3xi32>
  %k = arith.constant 9 : i32
  %put = vector.insert %k, %m[%i, %j] : i32 into vector<2x3xi32>
  %first = vector.extract %put[0, 0] : i32 from vector<2x3xi32>
  %none = vector.extract %m[1, -1] : i32 from vector<2x3xi32>
  return %lane, %first, %none : i32, i32, i32
}

// RUN: pleat run %s --entry load 2 | FileCheck %s --check-prefix=UNWRITTEN
// RUN: not pleat run %s --entry load 3 2>&1 | FileCheck %s --check-prefix=BOUNDS
// RUN: not pleat run %s --entry load poison 2>&1 | FileCheck %s --check-prefix=POISON
// UNWRITTEN: undef : i32
// BOUNDS: undefined behaviour in '{{.*}}': an index is out of bounds
// POISON: undefined behaviour in '{{.*}}': {{.*}}poison
func.func @load(%j: index) -> i32 {
  %c0 = arith.constant 0 : index
  %m = memref.alloca() : memref<2x3xi32>
  %x = memref.load %m[%c0, %j] : memref<2x3xi32>
  return %x : i32
}

// RUN: not pleat run %s --entry after_free true 2>&1 | FileCheck %s --check-prefix=FREED
// RUN: not pleat run %s --entry after_free false 2>&1 | FileCheck %s --check-prefix=FREED
// FREED: undefined behaviour in '{{.*}}': {{.*}}free
func.func @after_free(%twice: i1) {
  %m = memref.alloc() : memref<i32>
  memref.dealloc %m : memref<i32>
  scf.if %twice {
    memref.dealloc %m : memref<i32>
  } else {
    %x = memref.load %m[] : memref<i32>
  }
  return
}

// RUN: not pleat run %s --entry write_constant 1 2>&1 | FileCheck %s --check-prefix=CONSTANT
// CONSTANT: undefined behaviour in '{{.*}}': {{.*}}constant
memref.global constant @fixed : memref<i32> = dense<5>
func.func @write_constant(%x: i32) {
  %m = memref.get_global @fixed : memref<i32>
  memref.store %x, %m[] : memref<i32>
  return
}

// RUN: pleat run %s --entry slice 1 3
// RUN: pleat run %s --entry slice 6 0
// RUN: not pleat run %s --entry slice 2 3 2>&1 | FileCheck %s --check-prefix=SLICE
// RUN: not pleat run %s --entry slice -- 4 -1 2>&1 | FileCheck %s --check-prefix=NEGATIVE
// SLICE: undefined behaviour in '{{.*}}': the slice is out of bounds
// NEGATIVE: undefined behaviour in '{{.*}}': a size is negative
func.func @slice(%offset: index, %size: index) {
  %t = tensor.empty() : tensor<6xi8>
  %s = tensor.extract_slice %t[%offset] [%size] [2] : tensor<6xi8> to tensor<?xi8>
  return
}

// RUN: pleat run %s --entry shapes 6 6 3
// RUN: not pleat run %s --entry shapes 6 5 3 2>&1 | FileCheck %s --check-prefix=DIFFER
// RUN: not pleat run %s --entry shapes 6 6 2 2>&1 | FileCheck %s --check-prefix=ELEMENTS
// RUN: not pleat run %s --entry shapes 8 8 4 2>&1 | FileCheck %s --check-prefix=TYPE
// DIFFER: undefined behaviour in '{{.*}}': the operands differ in shape
// ELEMENTS: undefined behaviour in '{{.*}}': the new shape has another number of elements
// TYPE: undefined behaviour in '{{.*}}': a size is not the one in the result's type
func.func @shapes(%m: index, %n: index, %rows: index) {
  %a = tensor.empty(%m) : tensor<?xf32>
  %b = tensor.empty(%n) : tensor<?xf32>
  %sum = arith.addf %a, %b : tensor<?xf32>
  %grid = tensor.expand_shape %sum [[0, 1]] output_shape [%rows, 2] : tensor<?xf32> into tensor<?x2xf32>
  %fixed = tensor.cast %grid : tensor<?x2xf32> to tensor<3x2xf32>
  return
}

// RUN: pleat run %s --entry collapse 4
// RUN: not pleat run %s --entry collapse 3 2>&1 | FileCheck %s --check-prefix=GAPS
// GAPS: undefined behaviour in '{{.*}}': the dimensions are not contiguous
func.func @collapse(%n: index) {
  %m = memref.alloca() : memref<2x4xi8>
  %part = memref.subview %m[0, 0] [2, %n] [1, 1] : memref<2x4xi8> to memref<2x?xi8, strided<[4, 1]>>
  %flat = memref.collapse_shape %part [[0, 1]] : memref<2x?xi8, strided<[4, 1]>> into memref<?xi8, strided<[?]>>
  return
}

// RUN: not pleat run %s --entry no_step 2>&1 | FileCheck %s --check-prefix=STEP
// STEP: undefined behaviour in '{{.*}}': the step is not positive
func.func @no_step() {
  affine.parallel (%i) = (0) to (4) step (0) {
  }
  return
}

// RUN: pleat run %s --entry identities | FileCheck %s --check-prefix=IDENTITIES
// IDENTITIES: 127 : i8
// IDENTITIES-NEXT: -128 : i8
// IDENTITIES-NEXT: -1 : i8
// IDENTITIES-NEXT: inf : f32
func.func @identities() -> (i8, i8, i8, f32) {
  %x = arith.constant 0 : i8
  %y = arith.constant 0.0 : f32
  %r:4 = affine.parallel (%i) = (0) to (0) reduce ("mins", "maxs", "minu", "minimumf") -> (i8, i8, i8, f32) {
    affine.yield %x, %x, %x, %y : i8, i8, i8, f32
  }
  return %r#0, %r#1, %r#2, %r#3 : i8, i8, i8, f32
}

// RUN: not pleat run %s --entry scalable 2>&1 | FileCheck %s --check-prefix=SCALABLE
// SCALABLE: 'vector.step' cannot be run: {{.*}}vector<[4]xindex>
func.func @scalable() {
  %v = vector.step : vector<[4]xindex>
  return
}
