// Kernels are optimized in place, and what their threads do together stays as it is.
// RUN: pleat-opt %s --loop-invariant-code-motion --canonicalize --cse | FileCheck %s
// RUN: pleat-opt %s --inline --sccp --int-range-optimizations --loop-invariant-code-motion --simplify | FileCheck %s

!matrix = !gpu.mma_matrix<16x16xf16, "COp">

gpu.module @kernels {
  // CHECK-LABEL: @arithmetic
  // CHECK-NEXT:  %[[ID:.*]] = gpu.thread_id x
  // CHECK-NEXT:  scf.for
  // CHECK-NEXT:    memref.store %[[ID]], %arg0[%[[ID]]]
  gpu.func @arithmetic(%m: memref<?xindex>, %low: index, %n: index) kernel {
    %unused = gpu.block_id y
    scf.for %i = %low to %n step %n {
      %zero = arith.constant 0 : index
      %a = gpu.thread_id x
      %b = gpu.thread_id x
      %sum = arith.addi %b, %zero : index
      memref.store %a, %m[%sum] : memref<?xindex>
    }
    gpu.return
  }

  // CHECK-LABEL: @barrier
  // CHECK-NEXT:  %[[BEFORE:.*]] = memref.load
  // CHECK-NEXT:  gpu.barrier
  // CHECK-NEXT:  %[[AFTER:.*]] = memref.load
  // CHECK-NEXT:  scf.for
  // CHECK-NEXT:    gpu.barrier
  // CHECK-NEXT:    %[[AGAIN:.*]] = memref.load
  // CHECK-NEXT:    gpu.printf "", %[[BEFORE]], %[[BEFORE]], %[[AFTER]], %[[AGAIN]]
  gpu.func @barrier(%low: index, %n: index) workgroup(%shared : memref<f32, 3>) kernel {
    %a = memref.load %shared[] : memref<f32, 3>
    %b = memref.load %shared[] : memref<f32, 3>
    gpu.barrier
    %c = memref.load %shared[] : memref<f32, 3>
    scf.for %i = %low to %n step %n {
      gpu.barrier
      %d = memref.load %shared[] : memref<f32, 3>
      gpu.printf "", %a, %b, %c, %d : f32, f32, f32, f32
    }
    gpu.return
  }

  // None is erased, hoisted or merged, and no constant passes through one.
  // CHECK-LABEL: @collectives
  // CHECK:       scf.for
  // CHECK-COUNT-2: gpu.shuffle
  // CHECK-NEXT:    gpu.rotate
  // CHECK-NEXT:    gpu.subgroup_broadcast
  // CHECK-NEXT:    gpu.subgroup_reduce
  // CHECK-NEXT:    %[[SUM:.*]] = gpu.all_reduce
  // CHECK:         gpu.warp_execute_on_lane_0
  // CHECK:         gpu.subgroup_mma_load_matrix
  // CHECK-NEXT:    gpu.subgroup_mma_compute
  // CHECK-NEXT:    gpu.printf "", %[[SUM]]
  gpu.func @collectives(%low: index, %n: index, %m: memref<256xf16>, %a: !gpu.mma_matrix<16x16xf16, "AOp">,
                        %b: !gpu.mma_matrix<16x16xf16, "BOp">, %c: !matrix) kernel {
    %x = arith.constant 1 : i32
    scf.for %i = %low to %n step %n {
      %0:2 = gpu.shuffle xor %x, %x, %x : i32
      %1:2 = gpu.shuffle xor %x, %x, %x : i32
      %2:2 = gpu.rotate %x, 1, 2 : i32
      %3 = gpu.subgroup_broadcast %x, first_active_lane : i32
      %4 = gpu.subgroup_reduce add %x : (i32) -> i32
      %5 = gpu.all_reduce add %x {} : (i32) -> i32
      %6 = gpu.warp_execute_on_lane_0(%n)[32] -> (i32) {
        gpu.yield %x : i32
      }
      %7 = gpu.subgroup_mma_load_matrix %m[%n] {leadDimension = 16 : index} : memref<256xf16> -> !matrix
      %8 = gpu.subgroup_mma_compute %a, %b, %c
          : !gpu.mma_matrix<16x16xf16, "AOp">, !gpu.mma_matrix<16x16xf16, "BOp"> -> !matrix
      %9 = gpu.subgroup_mma_elementwise addf %c, %c : (!matrix, !matrix) -> !matrix
      gpu.printf "", %5 : i32
    }
    gpu.return
  }

  // Fewer threads take part in the inner ones.
  // CHECK-LABEL: @divergence
  // CHECK-NEXT:  gpu.subgroup_reduce
  // CHECK-NEXT:  scf.if
  // CHECK-NEXT:    gpu.subgroup_reduce
  // CHECK:       else
  // CHECK-NEXT:    gpu.subgroup_reduce
  gpu.func @divergence(%c: i1, %x: f32) -> (f32, f32) {
    %all = gpu.subgroup_reduce add %x : (f32) -> f32
    %some = scf.if %c -> f32 {
      %0 = gpu.subgroup_reduce add %x : (f32) -> f32
      scf.yield %0 : f32
    } else {
      %0 = gpu.subgroup_reduce add %x : (f32) -> f32
      scf.yield %0 : f32
    }
    gpu.return %all, %some : f32, f32
  }

  // The values that a warp's body takes and gives are not its operands and results.
  // CHECK-LABEL: @regions
  // CHECK:       %[[LANE_0:.*]] = gpu.warp_execute_on_lane_0
  // CHECK-NEXT:  ^bb0(%[[TAKEN:.*]]: i32):
  // CHECK-NEXT:    gpu.yield %[[TAKEN]]
  // CHECK:       gpu.all_reduce %[[LANE_0]] {
  // CHECK-NEXT:  ^bb0(%[[A:.*]]: i32, %[[B:.*]]: i32):
  // CHECK-NEXT:    arith.addi %[[A]], %[[B]]
  gpu.func @regions(%lane: index, %x: i32) -> i32 {
    %0 = gpu.warp_execute_on_lane_0(%lane)[32] args(%x : i32) -> (i32) {
    ^bb0(%y: i32):
      gpu.yield %y : i32
    }
    %1 = gpu.all_reduce %0 {
    ^bb0(%a: i32, %b: i32):
      %one = arith.constant 1 : i32
      %same = arith.muli %b, %one : i32
      %sum = arith.addi %a, %same : i32
      gpu.yield %sum : i32
    } : (i32) -> i32
    gpu.return %1 : i32
  }
}
