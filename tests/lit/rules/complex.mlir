// Each rewrite of complex fires, and each condition stops it.
// RUN: pleat-opt %s --canonicalize -o %t
// RUN: FileCheck %s < %t
// RUN: pleat-opt %t --canonicalize | diff %t -

!c = complex<f32>

// CHECK-LABEL: @parts
// CHECK-NEXT: %[[RE:.*]] = arith.negf %arg1
// CHECK-NEXT: %[[IM:.*]] = arith.negf %arg2
// CHECK-NEXT: return %arg0, %arg1, %arg2, %[[RE]], %[[IM]]
func.func @parts(%z: !c, %x: f32, %y: f32) -> (!c, f32, f32, f32, f32) {
  %re = complex.re %z : !c
  %im = complex.im %z : !c
  %0 = complex.create %re, %im : !c
  %w = complex.create %x, %y : !c
  %1 = complex.re %w : !c
  %2 = complex.im %w : !c
  %negated = complex.neg %w : !c
  %3 = complex.re %negated : !c
  %4 = complex.im %negated : !c
  return %0, %1, %2, %3, %4 : !c, f32, f32, f32, f32
}

// CHECK-LABEL: @exact_identities
// CHECK-NEXT: return %arg0
func.func @exact_identities(%z: !c) -> !c {
  %minus = complex.constant [-0.0 : f32, -0.0 : f32] : !c
  %plus = complex.constant [0.0 : f32, 0.0 : f32] : !c
  %0 = complex.neg %z : !c
  %1 = complex.neg %0 : !c
  %2 = complex.conj %1 : !c
  %3 = complex.conj %2 : !c
  %4 = complex.add %3, %minus : !c
  %5 = complex.sub %4, %plus : !c
  return %5 : !c
}

// CHECK-LABEL: @with_flags
// CHECK-NEXT: return %arg0
func.func @with_flags(%z: !c, %y: !c) -> !c {
  %zero = complex.constant [0.0 : f32, -0.0 : f32] : !c
  %one = complex.constant [1.0 : f32, 0.0 : f32] : !c
  %0 = complex.add %z, %zero fastmath<nsz> : !c
  %1 = complex.sub %0, %zero fastmath<nsz> : !c
  %2 = complex.mul %1, %one fastmath<nnan,nsz> : !c
  %3 = complex.div %2, %one fastmath<nnan,nsz> : !c
  %4 = complex.sub %3, %y fastmath<reassoc> : !c
  %5 = complex.add %4, %y fastmath<reassoc,nsz> : !c
  %6 = complex.sub %5, %y fastmath<reassoc> : !c
  %7 = complex.add %y, %6 fastmath<reassoc,nsz> : !c
  %8 = complex.add %7, %y fastmath<reassoc> : !c
  %9 = complex.sub %8, %y fastmath<reassoc,nsz> : !c
  %10 = complex.log %9 fastmath<reassoc> : !c
  %11 = complex.exp %10 fastmath<reassoc,afn> : !c
  return %11 : !c
}

// CHECK-LABEL: @without_flags
// CHECK-COUNT-2: complex.constant
// CHECK-NEXT: complex.add
// CHECK-NEXT: complex.sub
// CHECK-NEXT: complex.mul
// CHECK-NEXT: complex.div
// CHECK-NEXT: complex.sub
// CHECK-NEXT: complex.add
// CHECK-NEXT: complex.sub
// CHECK-NEXT: complex.add
// CHECK-NEXT: complex.log
// CHECK-NEXT: complex.exp
// CHECK-NEXT: complex.log
func.func @without_flags(%z: !c, %y: !c) -> !c {
  %zero = complex.constant [0.0 : f32, -0.0 : f32] : !c
  %one = complex.constant [1.0 : f32, 0.0 : f32] : !c
  %0 = complex.add %z, %zero : !c
  %1 = complex.sub %0, %zero : !c
  %2 = complex.mul %1, %one fastmath<nsz> : !c
  %3 = complex.div %2, %one fastmath<nnan> : !c
  %4 = complex.sub %3, %y fastmath<reassoc> : !c
  %5 = complex.add %4, %y fastmath<nsz> : !c
  %6 = complex.sub %5, %y fastmath<reassoc> : !c
  %7 = complex.add %y, %6 fastmath<reassoc> : !c
  %8 = complex.log %7 : !c
  %9 = complex.exp %8 : !c
  %10 = complex.log %9 fastmath<fast> : !c
  return %10 : !c
}

// CHECK-LABEL: @constants_without_flags
// CHECK: %[[PLAIN:.*]] = complex.constant [2.0
// CHECK: complex.add
// CHECK-NEXT: complex.mul
// CHECK-NEXT: complex.div
// CHECK-NEXT: return %[[PLAIN]], %[[PLAIN]],
func.func @constants_without_flags() -> (!c, !c, !c, !c, !c) {
  %plain = complex.constant [2.0 : f32, 0.0 : f32] : !c
  %signed = complex.constant [-0.0 : f32, -1.0 : f32] : !c
  %infinite = complex.constant [1.0 : f32, 0x7F800000 : f32] : !c
  %zero = complex.constant [0.0 : f32, 0.0 : f32] : !c
  %one = complex.constant [1.0 : f32, 0.0 : f32] : !c
  %0 = complex.add %plain, %zero : !c
  %1 = complex.div %plain, %one : !c
  %2 = complex.add %signed, %zero : !c
  %3 = complex.mul %signed, %one : !c
  %4 = complex.div %infinite, %one : !c
  return %0, %1, %2, %3, %4 : !c, !c, !c, !c, !c
}

// CHECK-LABEL: @bitcasts
// CHECK-NEXT: %[[F:.*]] = arith.bitcast %arg0 : i64 to f64
// CHECK-NEXT: %[[C:.*]] = complex.bitcast %arg0 : i64 to complex<f32>
// CHECK-NEXT: %[[G:.*]] = complex.bitcast %arg1 : complex<f32> to f64
// CHECK-NEXT: return %arg0, %[[F]], %[[C]], %[[G]], %arg1
func.func @bitcasts(%x: i64, %z: !c) -> (i64, f64, !c, f64, !c) {
  %as_complex = complex.bitcast %x : i64 to !c
  %0 = complex.bitcast %as_complex : !c to i64
  %1 = complex.bitcast %as_complex : !c to f64
  %2 = complex.bitcast %1 : f64 to !c
  %as_integer = complex.bitcast %z : !c to i64
  %3 = arith.bitcast %as_integer : i64 to f64
  %4 = complex.bitcast %z : !c to !c
  return %0, %1, %2, %3, %4 : i64, f64, !c, f64, !c
}

// CHECK-LABEL: @bitcast_between_complex_types
// CHECK-COUNT-2: complex.bitcast
func.func @bitcast_between_complex_types(%z: complex<f16>) -> complex<bf16> {
  %0 = complex.bitcast %z : complex<f16> to i32
  %1 = complex.bitcast %0 : i32 to complex<bf16>
  return %1 : complex<bf16>
}
