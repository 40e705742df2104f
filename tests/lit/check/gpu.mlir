// A device's function is checked as any other, with a barrier as a call. One with attributions is unknown.
// RUN: pleat-opt %s --canonicalize -o %t
// RUN: not pleat check %s %t | FileCheck %s

gpu.module @kernels {
  // CHECK: @kernels::@alone: proved
  gpu.func @alone(%x: i8) -> i8 {
    %zero = arith.constant 0 : i8
    %0 = arith.addi %x, %zero : i8
    gpu.return %0 : i8
  }

  // CHECK: @kernels::@with_attribution: unknown
  gpu.func @with_attribution(%x: i8) workgroup(%shared : memref<i8, 3>) kernel {
    %zero = arith.constant 0 : i8
    %0 = arith.addi %x, %zero : i8
    memref.store %0, %shared[] : memref<i8, 3>
    gpu.return
  }

  // CHECK: @kernels::@with_barrier: proved
  gpu.func @with_barrier(%x: i8, %m: memref<i8>) kernel {
    %zero = arith.constant 0 : i8
    %0 = arith.addi %x, %zero : i8
    memref.store %0, %m[] : memref<i8>
    gpu.barrier
    gpu.return
  }
}
