// An id is below its upper bound, and a size is from 1 to its own.
// RUN: pleat-opt %s --int-range-optimizations --index-width 64 | FileCheck %s
// RUN: pleat-opt %s --int-range-optimizations | FileCheck %s --check-prefix=EITHER

// CHECK-LABEL: @bounds
// CHECK-DAG:   %[[LAST:.*]] = arith.cmpi ult, %thread_id_x, %c31
// CHECK-DAG:   %[[FULL:.*]] = arith.cmpi ult, %block_dim_x, %c32
// CHECK:       return %true, %[[LAST]], %[[FULL]], %true
func.func @bounds() -> (i1, i1, i1, i1) {
  %c0 = arith.constant 0 : index
  %c31 = arith.constant 31 : index
  %c32 = arith.constant 32 : index
  %id = gpu.thread_id x upper_bound 32
  %size = gpu.block_dim x upper_bound 32
  %0 = arith.cmpi ult, %id, %c32 : index
  %1 = arith.cmpi ult, %id, %c31 : index
  %2 = arith.cmpi ult, %size, %c32 : index
  %3 = arith.cmpi sgt, %size, %c0 : index
  return %0, %1, %2, %3 : i1, i1, i1, i1
}

// Without one, only a global id can pass 32 bits. An index of 32 bits may show any id as negative.
// CHECK-LABEL: @unbounded
// CHECK-DAG:   %[[GLOBAL:.*]] = arith.cmpi ult, %global_id_x
// CHECK:       return %true{{.*}}, %[[GLOBAL]], %true
// EITHER-LABEL: @unbounded
// EITHER:       index.cmp sge
func.func @unbounded() -> (i1, i1, i1) {
  %c0 = arith.constant 0 : index
  %limit = arith.constant 0x100000000 : index
  %block = gpu.block_id x
  %global = gpu.global_id x
  %0 = arith.cmpi ult, %block, %limit : index
  %1 = arith.cmpi ult, %global, %limit : index
  %2 = index.cmp sge(%block, %c0)
  return %0, %1, %2 : i1, i1, i1
}
