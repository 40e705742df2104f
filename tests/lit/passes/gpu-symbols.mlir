// Passes that work across functions, on a module with kernels.
// RUN: pleat-opt %s --symbol-dce | FileCheck %s --check-prefix=DCE --implicit-check-not=@unused
// RUN: pleat-opt %s --sccp | FileCheck %s --check-prefix=SCCP
// RUN: pleat-opt %s --inline | FileCheck %s --check-prefix=INLINE

// DCE: gpu.module @kernels
// DCE: func.func private @sum
// DCE: gpu.func @launched

// A kernel's arguments and attributions are unknown, although its one launch is in sight.
// SCCP: gpu.func @launched
// SCCP: call @sum(%arg0)
// SCCP: memref.store %{{.*}}, %arg1[]

// INLINE:      gpu.func @launched
// INLINE-NEXT:   gpu.subgroup_reduce add %arg0
// INLINE:      gpu.launch_func @kernels::@launched
// INLINE-NEXT: gpu.launch blocks
// INLINE-NEXT:   gpu.lane_id
module attributes {gpu.container_module} {
  gpu.module @kernels attributes {sym_visibility = "private"} {
    func.func private @sum(%x: i32) -> i32 {
      %0 = gpu.subgroup_reduce add %x : (i32) -> i32
      return %0 : i32
    }
    gpu.func @launched(%x: i32) workgroup(%shared : memref<i32, 3>) kernel attributes {sym_visibility = "nested"} {
      %0 = func.call @sum(%x) : (i32) -> i32
      memref.store %0, %shared[] : memref<i32, 3>
      gpu.return
    }
    gpu.func @unused_kernel() kernel attributes {sym_visibility = "private"} {
      gpu.return
    }
  }
  gpu.module @unused_module attributes {sym_visibility = "private"} {
  }

  func.func private @lane() -> index {
    %0 = gpu.lane_id
    return %0 : index
  }
  func.func @host(%n: index) {
    %x = arith.constant 7 : i32
    gpu.launch_func @kernels::@launched blocks in (%n, %n, %n) threads in (%n, %n, %n) args(%x : i32)
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
               threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
      %0 = func.call @lane() : () -> index
      gpu.printf "", %0 : index
      gpu.terminator
    }
    return
  }
}
