// The rewrites of allocations, scopes and accesses, and the conditions that stop them.
// RUN: pleat-opt %s --canonicalize -o %t
// RUN: FileCheck %s < %t
// RUN: pleat-opt %t --canonicalize | diff %t -
// RUN: pleat check %s --solver none -- pleat opt --canonicalize

// CHECK-LABEL: func.func @constant_sizes(
// CHECK-NEXT: %alloc = memref.alloc(%arg0) {alignment = 64 : i64} : memref<?x2xi8>
// CHECK-NEXT: %cast = memref.cast %alloc : memref<?x2xi8> to memref<?x?xi8>
// CHECK-NEXT: return %cast
func.func @constant_sizes(%n: index) -> memref<?x?xi8> {
  %c2 = arith.constant 2 : index
  %m = memref.alloc(%n, %c2) {alignment = 64} : memref<?x?xi8>
  return %m : memref<?x?xi8>
}

// CHECK-LABEL: func.func @never_read(
// CHECK-NEXT: return
func.func @never_read(%x: i8) {
  %c1 = arith.constant 1 : index
  %c2 = arith.constant 2 : index
  %m = memref.alloc(%c2) : memref<?xi8>
  %s = memref.alloca(%c2) : memref<?xi8>
  memref.store %x, %m[%c1] : memref<?xi8>
  memref.store %x, %s[%c1] : memref<?xi8>
  memref.dealloc %m : memref<?xi8>
  return
}

// A memref that is stored escapes, and keeps its type.
// CHECK-LABEL: func.func @stored_as_data(
// CHECK-NEXT: %c1 = arith.constant 1 : index
// CHECK-NEXT: %alloca = memref.alloca() : memref<memref<?xi8>>
// CHECK-NEXT: %alloca_0 = memref.alloca() : memref<2xi8>
// CHECK-NEXT: %cast = memref.cast %alloca_0 : memref<2xi8> to memref<?xi8>
// CHECK-NEXT: memref.store %cast, %alloca[] : memref<memref<?xi8>>
// CHECK-NEXT: memref.store %arg0, %alloca_0[%c1] : memref<2xi8>
// CHECK-NEXT: %0 = memref.load %alloca[] : memref<memref<?xi8>>
// CHECK-NEXT: %1 = memref.load %0[%c1] : memref<?xi8>
// CHECK-NEXT: return %1
func.func @stored_as_data(%x: i8) -> i8 {
  %c1 = arith.constant 1 : index
  %box = memref.alloca() : memref<memref<?xi8>>
  %m = memref.alloca() : memref<2xi8>
  %v = memref.cast %m : memref<2xi8> to memref<?xi8>
  memref.store %v, %box[] : memref<memref<?xi8>>
  memref.store %x, %v[%c1] : memref<?xi8>
  %w = memref.load %box[] : memref<memref<?xi8>>
  %r = memref.load %w[%c1] : memref<?xi8>
  return %r : i8
}

// CHECK-LABEL: func.func @accesses(
// CHECK-NEXT: memref.prefetch %arg0[%arg1], read, locality<3>, data : memref<4xi8>
// CHECK-NEXT: %0 = memref.load %arg0[%arg1] : memref<4xi8>
// CHECK-NEXT: %1 = memref.atomic_rmw addi %0, %arg0[%arg1] : (i8, memref<4xi8>) -> i8
// CHECK-NEXT: return %1
func.func @accesses(%m: memref<4xi8>, %i: index) -> i8 {
  %v = memref.cast %m : memref<4xi8> to memref<?xi8>
  memref.prefetch %v[%i], read, locality<3>, data : memref<?xi8>
  %x = memref.load %v[%i] : memref<?xi8>
  %y = memref.atomic_rmw addi %x, %v[%i] : (i8, memref<?xi8>) -> i8
  return %y : i8
}

// CHECK-LABEL: func.func @copies(
// CHECK-NEXT: memref.copy %arg0, %arg1 : memref<4xi8> to memref<4xi8>
// CHECK-NEXT: return
func.func @copies(%a: memref<4xi8>, %b: memref<4xi8>, %e: memref<0xi8>, %f: memref<?xi8>) {
  %v = memref.cast %a : memref<4xi8> to memref<?xi8>
  %w = memref.cast %b : memref<4xi8> to memref<?xi8>
  memref.copy %v, %w : memref<?xi8> to memref<?xi8>
  memref.copy %v, %a : memref<?xi8> to memref<4xi8>
  memref.copy %e, %f : memref<0xi8> to memref<?xi8>
  return
}

// The first scope frees its buffer early, the second has none, and the third ends with the function.
// CHECK-LABEL: func.func @scopes(
// CHECK-NEXT: memref.alloca_scope  {
// CHECK-NEXT: %alloca_0 = memref.alloca() : memref<i8>
// CHECK-NEXT: memref.copy %arg1, %alloca_0 : memref<i8> to memref<i8>
// CHECK-NEXT: memref.copy %alloca_0, %arg0 : memref<i8> to memref<i8>
// CHECK-NEXT: }
// CHECK-NEXT: memref.store %arg2, %arg1[] : memref<i8>
// CHECK-NEXT: %alloca = memref.alloca() : memref<i8>
// CHECK-NEXT: memref.copy %arg0, %alloca : memref<i8> to memref<i8>
// CHECK-NEXT: memref.copy %alloca, %arg1 : memref<i8> to memref<i8>
// CHECK-NEXT: return
func.func @scopes(%out: memref<i8>, %in: memref<i8>, %x: i8) {
  memref.alloca_scope {
    %s = memref.alloca() : memref<i8>
    memref.copy %in, %s : memref<i8> to memref<i8>
    memref.copy %s, %out : memref<i8> to memref<i8>
  }
  memref.alloca_scope {
    memref.store %x, %in[] : memref<i8>
  }
  memref.alloca_scope {
    %s = memref.alloca() : memref<i8>
    memref.copy %out, %s : memref<i8> to memref<i8>
    memref.copy %s, %in : memref<i8> to memref<i8>
  }
  return
}
