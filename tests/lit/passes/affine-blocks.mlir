// Below the top of a function, a block argument is no affine dimension, so no rewrite may make one of a subscript.
// RUN: pleat-opt %s --canonicalize=region-simplify=aggressive | FileCheck %s

// CHECK-LABEL: func.func @nested
// CHECK: affine.store %arg3, %arg0[symbol(%arg1)]
// CHECK: affine.store %arg3, %arg0[symbol(%arg2)]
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

// CHECK-LABEL: func.func @if_stays_before_do
// CHECK: scf.if
// CHECK-NEXT: affine.store
// CHECK: } do {
func.func @if_stays_before_do(%m: memref<8xf32>, %n: index, %x: f32, %go: memref<i1>) {
  scf.while : () -> () {
    %c = affine.load %go[] : memref<i1>
    %square = arith.muli %n, %n : index
    scf.if %c {
      affine.store %x, %m[symbol(%square)] : memref<8xf32>
    }
    scf.condition(%c)
  } do {
    scf.yield
  }
  return
}
