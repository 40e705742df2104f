// A callee's stack buffers end when it returns. A call stays wherever those of its copy would pile up.
// RUN: pleat opt %s --inline=default-pipeline= | FileCheck %s

func.func @scratch(%m: memref<i32>) {
  %buffer = memref.alloca() : memref<i32>
  memref.copy %m, %buffer : memref<i32> to memref<i32>
  return
}
func.func @through(%m: memref<i32>) {
  call @scratch(%m) : (memref<i32>) -> ()
  return
}
func.func @scoped(%m: memref<i32>) {
  memref.alloca_scope {
    %buffer = memref.alloca() : memref<i32>
  }
  return
}
func.func @large() {
  %buffer = memref.alloca() : memref<100000xi32>
  return
}

// CHECK-LABEL: func.func @once
// CHECK-NOT: call
// CHECK: return
func.func @once(%m: memref<i32>, %go: i1, %n: index) {
  call @through(%m) : (memref<i32>) -> ()
  scf.if %go {
    func.call @scratch(%m) : (memref<i32>) -> ()
  }
  affine.for %i = 0 to %n {
    func.call @scoped(%m) : (memref<i32>) -> ()
    memref.alloca_scope {
      func.call @scratch(%m) : (memref<i32>) -> ()
    }
  }
  return
}

// CHECK-LABEL: func.func @in_loops
// CHECK-NOT: alloca
// CHECK: return
func.func @in_loops(%m: memref<i32>, %go: i1, %n: index) {
  scf.for %i = %n to %n step %n {
    scf.if %go {
      func.call @through(%m) : (memref<i32>) -> ()
    }
  }
  scf.while : () -> () {
    func.call @scratch(%m) : (memref<i32>) -> ()
    scf.condition(%go)
  } do {
    scf.yield
  }
  scf.forall (%i) in (%n) {
    func.call @scratch(%m) : (memref<i32>) -> ()
  }
  %t = tensor.generate %n {
  ^bb0(%i: index):
    func.call @scratch(%m) : (memref<i32>) -> ()
    tensor.yield %go : i1
  } : tensor<?xi1>
  cf.br ^again
^again:
  call @scratch(%m) : (memref<i32>) -> ()
  cf.cond_br %go, ^again, ^out
^out:
  return
}

// CHECK-LABEL: func.func @recursive
// CHECK-NEXT: call @scratch
func.func @recursive(%m: memref<i32>) {
  call @scratch(%m) : (memref<i32>) -> ()
  call @recursive(%m) : (memref<i32>) -> ()
  return
}

// CHECK-LABEL: func.func @in_a_row
// CHECK-COUNT-2: call @large
// CHECK-NEXT: memref.alloca
func.func @in_a_row() {
  call @large() : () -> ()
  call @large() : () -> ()
  call @large() : () -> ()
  return
}
