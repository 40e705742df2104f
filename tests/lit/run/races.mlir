// Two iterations of a parallel loop may not touch one element if one of them writes it without an atomic.
// DEFINE: %{run} = pleat run %s --entry
// DEFINE: %{race} = 2>&1 | FileCheck %s --check-prefix=RACE
// RACE: undefined behaviour in '{{.*}}': two iterations of a parallel loop touch one element

// RUN: %{run} shift '[1, 2, 3, 4]' 0 | FileCheck %s --check-prefix=SHIFT
// RUN: %{run} shift '[1, 2, 3, 4]' 2 | FileCheck %s --check-prefix=APART
// RUN: not %{run} shift '[1, 2, 3, 4]' 1 %{race}
// SHIFT: [2, 4, 3, 4]
// APART: [1, 2, 2, 4]
func.func @shift(%m: memref<4xi32>, %by: index) -> memref<4xi32> {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  scf.parallel (%i) = (%c0) to (%c2) step (%c1) {
    %x = memref.load %m[%i] : memref<4xi32>
    %y = arith.addi %x, %x : i32
    %j = arith.addi %i, %by : index
    memref.store %y, %m[%j] : memref<4xi32>
  }
  return %m : memref<4xi32>
}

// The last iteration writes what it and an earlier one have read.
// RUN: not %{run} read_then_written 5 %{race}
func.func @read_then_written(%m: memref<i32>) {
  affine.parallel (%i) = (0) to (3) {
    %x = affine.load %m[] : memref<i32>
    affine.if affine_set<(d) : (d - 2 == 0)>(%i) {
      affine.store %x, %m[] : memref<i32>
    }
  }
  return
}

// Atomics, an iteration's own buffers, and inner loops that follow one another are no races.
// RUN: %{run} orderly 0 | FileCheck %s --check-prefix=ORDERLY
// ORDERLY: 6 : memref<i32>
func.func @orderly(%total: memref<i32>) -> memref<i32> {
  %one = arith.constant 1 : i32
  scf.forall (%i) in (3) {
    %own = memref.alloca() : memref<2xi32>
    scf.forall (%j) in (2) {
      memref.store %one, %own[%j] : memref<2xi32>
    }
    scf.forall (%j) in (2) {
      %k = affine.apply affine_map<(d) -> (1 - d)>(%j)
      %x = memref.load %own[%k] : memref<2xi32>
      %old = memref.atomic_rmw addi %x, %total[] : (i32, memref<i32>) -> i32
    }
  }
  return %total : memref<i32>
}

// RUN: not %{run} outer_race 0 %{race}
func.func @outer_race(%m: memref<2xindex>) {
  scf.forall (%i) in (2) {
    scf.forall (%j) in (2) {
      memref.store %i, %m[%j] : memref<2xindex>
    }
  }
  return
}

// RUN: %{run} insertions 0 2 | FileCheck %s --check-prefix=INSERTED
// RUN: not %{run} insertions 0 1 %{race}
// INSERTED: [0, 0, 1, 1]
func.func @insertions(%t: tensor<4xindex>, %by: index) -> tensor<4xindex> {
  %r = scf.forall (%i) in (2) shared_outs(%out = %t) -> tensor<4xindex> {
    %part = tensor.splat %i : tensor<2xindex>
    %at = arith.muli %i, %by : index
    scf.forall.in_parallel {
      tensor.parallel_insert_slice %part into %out[%at] [2] [1] : tensor<2xindex> into tensor<4xindex>
    }
  }
  return %r : tensor<4xindex>
}

// The points race whichever loop is outermost.
// RUN: not %{run} convolves 1 0 %{race}
func.func @convolves(%in: memref<2x2xi32>, %out: memref<3xi32>) {
  linalg.generic {indexing_maps = [affine_map<(k, i) -> (k, i)>, affine_map<(k, i) -> (k + i)>],
                  iterator_types = ["reduction", "parallel"]} ins(%in : memref<2x2xi32>) outs(%out : memref<3xi32>) {
  ^bb0(%x: i32, %sum: i32):
    %s = arith.addi %sum, %x : i32
    linalg.yield %s : i32
  }
  return
}

// RUN: %{run} parallel_sum '[7]' 1 | FileCheck %s --check-prefix=ONE
// RUN: not %{run} parallel_sum '[7, 8]' 1 2>&1 | FileCheck %s --check-prefix=TWO
// ONE: 8 : tensor<i32>
// TWO: the points along a parallel dimension write one element
func.func @parallel_sum(%in: tensor<?xi32>, %out: tensor<i32>) -> tensor<i32> {
  %r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> ()>], iterator_types = ["parallel"]}
      ins(%in : tensor<?xi32>) outs(%out : tensor<i32>) {
  ^bb0(%x: i32, %sum: i32):
    %s = arith.addi %sum, %x : i32
    linalg.yield %s : i32
  } -> tensor<i32>
  return %r : tensor<i32>
}
