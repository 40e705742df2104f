// Blocks that talk to other threads are not merged, since threads that took different ways would then meet.
// RUN: pleat-opt %s --canonicalize=region-simplify=aggressive | FileCheck %s

// CHECK-LABEL: @reduces
// CHECK-COUNT-2: gpu.subgroup_reduce
func.func @reduces(%c: i1, %x: f32) -> f32 {
  cf.cond_br %c, ^a, ^b
^a:
  %0 = gpu.subgroup_reduce add %x : (f32) -> f32
  return %0 : f32
^b:
  %1 = gpu.subgroup_reduce add %x : (f32) -> f32
  return %1 : f32
}

gpu.module @kernels {
  func.func private @anything()

  // CHECK-LABEL: @calls
  // CHECK-COUNT-2: call @anything
  gpu.func @calls(%c: i1) kernel {
    cf.cond_br %c, ^a, ^b
  ^a:
    func.call @anything() : () -> ()
    gpu.return
  ^b:
    func.call @anything() : () -> ()
    gpu.return
  }

  // CHECK-LABEL: @stores
  // CHECK-NEXT:  memref.store
  // CHECK-NEXT:  gpu.return
  gpu.func @stores(%c: i1, %m: memref<i1>) kernel {
    cf.cond_br %c, ^a, ^b
  ^a:
    memref.store %c, %m[] : memref<i1>
    gpu.return
  ^b:
    memref.store %c, %m[] : memref<i1>
    gpu.return
  }
}
