// Below the top of a function, a block argument is no affine dimension, so merging must not make one of a subscript.
// RUN: pleat-opt %s --canonicalize=region-simplify=aggressive | FileCheck %s

// CHECK-LABEL: func.func @nested
// CHECK: affine.store %arg3, %arg0[%arg1]
// CHECK: affine.store %arg3, %arg0[%arg2]
func.func @nested(%m: memref<8xf32>, %a: index, %b: index, %x: f32, %c: i1) {
  affine.for %i = 0 to 8 {
    scf.execute_region {
      cf.cond_br %c, ^left, ^right
    ^left:
      affine.store %x, %m[%a] : memref<8xf32>
      scf.yield
    ^right:
      affine.store %x, %m[%b] : memref<8xf32>
      scf.yield
    }
  }
  return
}

// CHECK-LABEL: func.func @top
// CHECK: affine.store
// CHECK-NOT: affine.store
func.func @top(%m: memref<8xf32>, %a: index, %b: index, %x: f32, %c: i1) {
  cf.cond_br %c, ^left, ^right
^left:
  affine.store %x, %m[%a] : memref<8xf32>
  return
^right:
  affine.store %x, %m[%b] : memref<8xf32>
  return
}
