// A launch's body runs on other threads than the ops around it, and the host may have to wait for it.
// RUN: pleat-opt %s --loop-invariant-code-motion --canonicalize --cse | FileCheck %s
// RUN: pleat-opt %s --inline --sccp --int-range-optimizations --loop-invariant-code-motion --simplify | FileCheck %s

// CHECK-LABEL: @ids
// CHECK-NEXT:  %[[OUTER:.*]] = gpu.thread_id x
// CHECK-NEXT:  scf.for
// CHECK-NEXT:    gpu.launch
// CHECK-NEXT:      %[[FIRST:.*]] = gpu.thread_id x
// CHECK-NEXT:      gpu.printf "", %[[OUTER]], %[[FIRST]], %[[FIRST]]
// CHECK:         gpu.launch
// CHECK-NEXT:      %[[SECOND:.*]] = gpu.thread_id x
// CHECK-NEXT:      scf.for
// CHECK-NEXT:        gpu.printf "", %[[SECOND]]
func.func @ids(%low: index, %n: index) {
  %outer = gpu.thread_id x
  scf.for %i = %low to %n step %n {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
               threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
      %a = gpu.thread_id x
      %b = gpu.thread_id x
      gpu.printf "", %outer, %a, %b : index, index, index
      gpu.terminator
    }
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
               threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
      scf.for %j = %low to %n step %n {
        %a = gpu.thread_id x
        gpu.printf "", %a : index
      }
      gpu.terminator
    }
  }
  return
}

// CHECK-LABEL: @memory
// CHECK-NEXT:  memref.load
// CHECK-NEXT:  %[[TOKEN:.*]] = gpu.launch async
// CHECK:       gpu.wait [%[[TOKEN]]]
// CHECK-NEXT:  memref.load
// CHECK-NEXT:  gpu.memset
// CHECK-NEXT:  memref.load
func.func @memory(%n: index, %m: memref<index>) -> (index, index, index) {
  %before = memref.load %m[] : memref<index>
  %token = gpu.launch async blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
                            threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    memref.store %tx, %m[] : memref<index>
    gpu.terminator
  }
  gpu.wait [%token]
  %after = memref.load %m[] : memref<index>
  gpu.memset %m, %n : memref<index>, index
  %last = memref.load %m[] : memref<index>
  return %before, %after, %last : index, index, index
}

// What has no effect goes, unless the host waits there for other work.
// CHECK-LABEL: @idle
// CHECK-NEXT:  gpu.alloc [%arg1]
// CHECK-NEXT:  "gpu.launch"(%arg1,
// CHECK-NEXT:  ^bb0
// CHECK-NEXT:    gpu.terminator
// CHECK-NEXT:  }
// CHECK-NEXT:  return
func.func @idle(%n: index, %token: !gpu.async.token) {
  %a = gpu.alloc () : memref<f32>
  %b = gpu.alloc [%token] () : memref<f32>
  gpu.launch [%token] blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
                      threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.terminator
  }
  gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
             threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
    gpu.terminator
  }
  return
}

// Whatever a body captures is an affine symbol there, even the counter of a loop around the launch.
// CHECK-LABEL: @captures
// CHECK-NEXT:  affine.for %[[OUTER:.*]] = 0 to 8
// CHECK-NEXT:    gpu.launch
// CHECK-NEXT:      affine.for %[[INNER:.*]] = 0 to 8
// CHECK-NEXT:        affine.store %arg0, %arg1[%[[INNER]] + %[[OUTER]]]
func.func @captures(%n: index, %m: memref<?xindex>) {
  %zero = arith.constant 0 : index
  affine.for %i = 0 to 8 {
    gpu.launch blocks(%bx, %by, %bz) in (%gx = %n, %gy = %n, %gz = %n)
               threads(%tx, %ty, %tz) in (%sx = %n, %sy = %n, %sz = %n) {
      %same = arith.addi %i, %zero : index
      affine.for %j = 0 to 8 {
        %at = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%j)[%same]
        affine.store %n, %m[%at] : memref<?xindex>
      }
      gpu.terminator
    }
  }
  return
}
