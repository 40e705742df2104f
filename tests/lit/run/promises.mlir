// A broken promise is undefined behaviour, or gives poison.
// DEFINE: %{run} = pleat run %s --entry
// DEFINE: %{misaligned} = 2>&1 | FileCheck %s --check-prefix=MISALIGNED
// MISALIGNED: undefined behaviour in '{{.*}}': the address is not aligned as the op promises

// RUN: %{run} aligned_access 8 0 4 0
// RUN: not %{run} aligned_access 4 0 4 0 %{misaligned}
// RUN: not %{run} aligned_access 8 1 4 0 %{misaligned}
// RUN: not %{run} aligned_access 8 0 2 0 %{misaligned}
// RUN: not %{run} aligned_access 8 0 4 1 %{misaligned}
func.func @aligned_access(%i: index, %j: index, %k: index, %l: index) {
  %c0 = arith.constant 0 : index
  %all = arith.constant dense<true> : vector<2xi1>
  %m = memref.alloc() {alignment = 32} : memref<16xf32>
  %v = vector.load %m[%i] {alignment = 32} : memref<16xf32>, vector<2xf32>
  %x = memref.load %m[%j] {alignment = 8} : memref<16xf32>
  vector.maskedstore %m[%k], %all, %v {alignment = 16} : memref<16xf32>, vector<2xi1>, vector<2xf32>
  %lanes = vector.from_elements %c0, %l : vector<2xindex>
  %g = vector.gather %m[%c0][%lanes], %all, %v {alignment = 8}
      : memref<16xf32>, vector<2xindex>, vector<2xi1>, vector<2xf32> into vector<2xf32>
  return
}

// A buffer is aligned to no more than it is promised, but `pleat run` aligns its arguments to anything.
// RUN: %{run} assumed 7 | FileCheck %s --check-prefix=ASSUMED
// ASSUMED: [7]
// ASSUMED-NEXT: [undef]
// ASSUMED-NEXT: poison
// ASSUMED-NEXT: [3]
func.func @assumed(%given: memref<1xi32>) -> (memref<1xi32>, memref<1xi32>, memref<1xi32>, memref<1xi32>) {
  %m = memref.alloc() : memref<1xi32>
  %table = memref.get_global @table : memref<1xi32>
  %a = memref.assume_alignment %given, 4096 : memref<1xi32>
  %b = memref.assume_alignment %m, 16 : memref<1xi32>
  %c = memref.assume_alignment %m, 32 : memref<1xi32>
  %d = memref.assume_alignment %table, 64 : memref<1xi32>
  return %a, %b, %c, %d : memref<1xi32>, memref<1xi32>, memref<1xi32>, memref<1xi32>
}
memref.global "private" constant @table : memref<1xi32> = dense<3> {alignment = 64}

!part = memref<2xi32, strided<[?], offset: ?>>

// RUN: %{run} distinct '[1, 2, 3, 4]' 2 | FileCheck %s --check-prefix=DISTINCT
// RUN: %{run} distinct '[1, 2, 3, 4]' 1 | FileCheck %s --check-prefix=ALIASED
// DISTINCT: [3, 4]
// ALIASED: poison
func.func @distinct(%m: memref<4xi32>, %at: index) -> !part {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %a = memref.subview %m[%c0] [2] [%c1] : memref<4xi32> to !part
  %b = memref.subview %m[%at] [2] [%c1] : memref<4xi32> to !part
  %p, %q = memref.distinct_objects %a, %b : !part, !part
  return %q : !part
}

// A copy may interleave with its source, or be onto it, but not be shifted along it.
// RUN: %{run} copies '[1, 2, 3, 4]' 1 2 | FileCheck %s --check-prefix=INTERLEAVED
// RUN: %{run} copies '[1, 2, 3, 4]' 0 1 | FileCheck %s --check-prefix=ITSELF
// RUN: not %{run} copies '[1, 2, 3, 4]' 1 1 2>&1 | FileCheck %s --check-prefix=OVERLAP
// INTERLEAVED: [1, 1, 3, 3]
// ITSELF: [1, 2, 3, 4]
// OVERLAP: undefined behaviour in 'memref.copy': the source and target overlap
func.func @copies(%m: memref<4xi32>, %at: index, %step: index) -> memref<4xi32> {
  %c0 = arith.constant 0 : index
  %a = memref.subview %m[%c0] [2] [%step] : memref<4xi32> to !part
  %b = memref.subview %m[%at] [2] [%step] : memref<4xi32> to !part
  memref.copy %a, %b : !part to !part
  return %m : memref<4xi32>
}

// RUN: %{run} in_bounds '[1, 2, 3]' 1
// RUN: not %{run} in_bounds '[1, 2, 3]' 2 2>&1 | FileCheck %s --check-prefix=BOUNDS
// BOUNDS: undefined behaviour in 'vector.transfer_read': an index is out of bounds
func.func @in_bounds(%m: memref<?xi32>, %i: index) {
  %pad = arith.constant 0 : i32
  %v = vector.transfer_read %m[%i], %pad {in_bounds = [true]} : memref<?xi32>, vector<2xi32>
  return
}

// RUN: %{run} disjoint -- -1 7 | FileCheck %s --check-prefix=DISJOINT
// RUN: %{run} disjoint 1 8 | FileCheck %s --check-prefix=CARRIED
// RUN: %{run} disjoint 4 0 | FileCheck %s --check-prefix=OUTER
// DISJOINT-COUNT-3: -1 : index
// CARRIED: poison
// CARRIED-NEXT: 16 : index
// CARRIED-NEXT: 2 : index
// OUTER: poison
// OUTER-NEXT: 32 : index
// OUTER-NEXT: poison
func.func @disjoint(%i: index, %j: index) -> (index, index, index) {
  %promised = affine.linearize_index disjoint [%i, %j] by (4, 8) : index
  %plain = affine.linearize_index [%i, %j] by (4, 8) : index
  %parts:2 = affine.delinearize_index %plain into (4, 8) : index, index
  return %promised, %plain, %parts#0 : index, index, index
}
