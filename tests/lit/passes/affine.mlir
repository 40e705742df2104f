// The effects of affine ops, and what keeps them acceptable to mlir-opt once their operands have been replaced.
// RUN: pleat-opt %s --canonicalize --cse --mlir-print-local-scope -o %t
// RUN: FileCheck %s < %t
// RUN: pleat-opt %t --canonicalize --mlir-print-local-scope | diff %t -
// RUN: pleat-opt %s --canonicalize --disable-rule=compose_map | FileCheck %s --check-prefix=UNCOMPOSED

// CHECK-LABEL: func.func @dead
// CHECK-NEXT: return
func.func @dead(%m: memref<8xf32>, %n: index) {
  %0 = affine.apply affine_map<(d0) -> (d0 + 1)>(%n)
  %1:2 = affine.delinearize_index %0 into (2, 4) : index, index
  %2 = affine.linearize_index [%1#1, %1#0] by (4, 2) : index
  %3 = affine.min affine_map<(d0) -> (d0, 3)>(%2)
  affine.for %i = 0 to %3 {
    affine.if affine_set<(d0) : (d0 == 0)>(%i) {
      %4 = affine.load %m[%i] : memref<8xf32>
    }
  }
  affine.parallel (%i) = (0) to (2) {
    %5 = affine.vector_load %m[%i] : memref<8xf32>, vector<2xf32>
  }
  return
}

// CHECK-LABEL: func.func @effects_stay
// CHECK: affine.for
// CHECK-NEXT: affine.if
// CHECK-NEXT: } else {
// CHECK-NEXT: affine.store
// CHECK: affine.parallel
// CHECK-NEXT: affine.vector_store
// CHECK: affine.prefetch
// CHECK-NEXT: affine.dma_start
// CHECK-NEXT: affine.dma_wait
func.func @effects_stay(%m: memref<8xf32>, %tag: memref<i32>, %x: f32, %v: vector<2xf32>, %n: index) {
  %0 = affine.for %i = 0 to 8 iter_args(%y = %x) -> f32 {
    affine.if affine_set<(d0) : (d0 == 0)>(%i) {
    } else {
      affine.store %y, %m[%i] : memref<8xf32>
    }
    affine.yield %y : f32
  }
  affine.parallel (%i) = (0) to (2) {
    affine.vector_store %v, %m[%i * 2] : memref<8xf32>, vector<2xf32>
  }
  affine.prefetch %m[0], read, locality<1>, data : memref<8xf32>
  affine.dma_start %m[0], %m[4], %tag[], %n : memref<8xf32>, memref<8xf32>, memref<i32>
  affine.dma_wait %tag[], %n : memref<i32>
  return
}

// CHECK-LABEL: func.func @loads_merge_until_a_write
// CHECK: return %0, %0, %1, %2, %3
func.func @loads_merge_until_a_write(%m: memref<8xf32>, %tag: memref<i32>, %n: index) -> (f32, f32, f32, f32, f32) {
  %0 = affine.load %m[1] : memref<8xf32>
  %1 = affine.load %m[1] : memref<8xf32>
  %2 = affine.load %m[2] : memref<8xf32>
  affine.for %i = 0 to 8 {
    affine.store %2, %m[%i] : memref<8xf32>
  }
  %3 = affine.load %m[1] : memref<8xf32>
  affine.dma_wait %tag[], %n : memref<i32>
  %4 = affine.load %m[1] : memref<8xf32>
  return %0, %1, %2, %3, %4 : f32, f32, f32, f32, f32
}

// CHECK-LABEL: func.func @dimension_as_symbol
// CHECK: %0 = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%arg2)[%arg1]
// CHECK-NEXT: %1 = affine.min affine_map<(d0)[s0] -> (d0 * s0)>(%arg2)[%0]
// CHECK-NEXT: %2 = affine.apply affine_map<(d0) -> (d0 + 1)>(%1)
func.func @dimension_as_symbol(%m: memref<8xindex>, %n: index) {
  %zero = arith.constant 0 : index
  affine.for %i = 0 to 8 {
    %0 = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%i)[%n]
    %1 = arith.addi %0, %zero : index
    %2 = affine.apply affine_map<(d0)[s0] -> (d0 * s0)>(%i)[%1]
    %3 = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%2]
    affine.store %3, %m[%0] : memref<8xindex>
  }
  return
}

// CHECK-LABEL: func.func @results_of_one_op
// CHECK: "affine.parallel"(
// CHECK: "affine.store"(
// CHECK: "affine.dma_wait"(
func.func @results_of_one_op(%m: memref<8x8xf32>, %n: index, %x: f32) {
  %zero = arith.constant 0 : index
  %0:2 = affine.delinearize_index %n into (8, 8) : index, index
  %1 = arith.addi %0#1, %zero : index
  affine.parallel (%i, %j) = (%0#0, %1) to (8, min(%0#0, %1)) {
    affine.store %x, %m[%0#0, symbol(%1)] : memref<8x8xf32>
  }
  affine.dma_wait %m[%0#0, %1], %1 : memref<8x8xf32>
  return
}

// CHECK-LABEL: func.func @value_in_both_roles
// CHECK: affine.store %arg2, %arg0[symbol(%arg1), %arg3 mod symbol(%arg1)]
// UNCOMPOSED: "affine.store"(%arg2, %arg0, %arg1, %arg3, %arg1)
func.func @value_in_both_roles(%m: memref<8x8xf32>, %n: index, %x: f32) {
  %zero = arith.constant 0 : index
  %0 = arith.addi %n, %zero : index
  affine.for %i = 0 to 8 {
    affine.store %x, %m[%n, %i mod symbol(%0)] : memref<8x8xf32>
  }
  return
}
