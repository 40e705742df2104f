// What a caller may do with memory. Each counterexample keeps only what it needs.
// RUN: split-file %s %t && cd %t
// RUN: not pleat check --solver none before.mlir after.mlir | FileCheck %s
// CHECK-LABEL: @twice: refuted: wrong value in result 0
// CHECK-NEXT:    needs memrefs that overlap, which --assume no-alias leaves out
// CHECK:         %b is %a{{$}}
// CHECK-NOT:     $ pleat run
// CHECK-LABEL: @ahead: refuted
// CHECK:         %b is %a from element 1{{$}}
// CHECK-LABEL: @behind: refuted
// CHECK:         %a is %b from element 1{{$}}
// CHECK-LABEL: @in_global: refuted
// CHECK:         %a is @g{{$}}
// CHECK-LABEL: @remembers: refuted: wrong value in result 0
// CHECK-NEXT:    globals hold:
// CHECK-NEXT:      @g = [1]
// CHECK-LABEL: @strided: refuted: wrong value in result 0
// CHECK:         %a has offset 0 and strides [{{[2-9]}}]
// CHECK-LABEL: @longer: refuted
// CHECK:         the buffer of %a goes on for 1 more element{{$}}
// CHECK-LABEL: @wraps: refuted: wrong value in result 0
// CHECK:         %n = {{65536|65537|65538|65539}} : index
// CHECK-LABEL: @ranked: refuted: wrong value in result 0
// RUN: not pleat check --solver none --assume no-alias before.mlir after.mlir | FileCheck %s --check-prefix=APART
// APART-COUNT-4: assuming no-alias
// APART:         @remembers: refuted

//--- before.mlir
memref.global "private" @g : memref<i8> = dense<0>
func.func @twice(%a: memref<i8>, %b: memref<i8>, %x: i8) -> i8 {
  %r = memref.load %a[] : memref<i8>
  memref.store %x, %b[] : memref<i8>
  return %r : i8
}
func.func @ahead(%a: memref<2xi8>, %b: memref<2xi8>, %x: i8) -> i8 {
  %r = affine.load %a[1] : memref<2xi8>
  affine.store %x, %b[0] : memref<2xi8>
  return %r : i8
}
func.func @behind(%a: memref<2xi8>, %b: memref<2xi8>, %x: i8) -> i8 {
  %r = affine.load %a[0] : memref<2xi8>
  affine.store %x, %b[1] : memref<2xi8>
  return %r : i8
}
func.func @in_global(%a: memref<i8>, %x: i8) -> i8 {
  %g = memref.get_global @g : memref<i8>
  %r = memref.load %a[] : memref<i8>
  memref.store %x, %g[] : memref<i8>
  return %r : i8
}
func.func @remembers() -> i8 {
  %g = memref.get_global @g : memref<i8>
  %r = memref.load %g[] : memref<i8>
  return %r : i8
}
func.func @strided(%a: memref<2xi8, strided<[?]>>) -> index {
  %base, %offset, %size, %stride = memref.extract_strided_metadata %a
      : memref<2xi8, strided<[?]>> -> memref<i8>, index, index, index
  %c1 = arith.constant 1 : index
  %r = arith.maxui %stride, %c1 : index
  return %r : index
}
func.func @longer(%a: memref<1xi8>, %v: vector<2xi8>) {
  %c0 = arith.constant 0 : index
  vector.store %v, %a[%c0] : memref<1xi8>, vector<2xi8>
  return
}
func.func @wraps(%n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i32
  %one = arith.constant 1 : i32
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %zero) -> i32 {
    %t = arith.addi %s, %one : i32
    scf.yield %t : i32
  }
  return %r : i32
}
func.func @ranked(%t: tensor<*xi8>) -> index {
  %r = tensor.rank %t : tensor<*xi8>
  return %r : index
}

//--- after.mlir
memref.global "private" @g : memref<i8> = dense<0>
func.func @twice(%a: memref<i8>, %b: memref<i8>, %x: i8) -> i8 {
  memref.store %x, %b[] : memref<i8>
  %r = memref.load %a[] : memref<i8>
  return %r : i8
}
func.func @ahead(%a: memref<2xi8>, %b: memref<2xi8>, %x: i8) -> i8 {
  affine.store %x, %b[0] : memref<2xi8>
  %r = affine.load %a[1] : memref<2xi8>
  return %r : i8
}
func.func @behind(%a: memref<2xi8>, %b: memref<2xi8>, %x: i8) -> i8 {
  affine.store %x, %b[1] : memref<2xi8>
  %r = affine.load %a[0] : memref<2xi8>
  return %r : i8
}
func.func @in_global(%a: memref<i8>, %x: i8) -> i8 {
  %g = memref.get_global @g : memref<i8>
  memref.store %x, %g[] : memref<i8>
  %r = memref.load %a[] : memref<i8>
  return %r : i8
}
func.func @remembers() -> i8 {
  %r = arith.constant 0 : i8
  return %r : i8
}
func.func @strided(%a: memref<2xi8, strided<[?]>>) -> index {
  %r = arith.constant 1 : index
  return %r : index
}
func.func @longer(%a: memref<1xi8>, %v: vector<2xi8>) {
  %x = vector.extract %v[0] : i8 from vector<2xi8>
  affine.store %x, %a[0] : memref<1xi8>
  return
}
func.func @wraps(%n: index) -> i32 {
  %c0 = arith.constant 0 : index
  %c1 = arith.constant 1 : index
  %zero = arith.constant 0 : i16
  %one = arith.constant 1 : i16
  %r = scf.for %i = %c0 to %n step %c1 iter_args(%s = %zero) -> i16 {
    %t = arith.addi %s, %one : i16
    scf.yield %t : i16
  }
  %wide = arith.extui %r : i16 to i32
  return %wide : i32
}
func.func @ranked(%t: tensor<*xi8>) -> index {
  %c2 = arith.constant 2 : index
  %rank = tensor.rank %t : tensor<*xi8>
  %r = arith.minui %rank, %c2 : index
  return %r : index
}
