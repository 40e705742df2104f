// The sign that nsz gives a zero is the same for all its uses, so one of them may not look through the op.
// RUN: pleat check %s -- pleat opt --canonicalize
// RUN: pleat check %s -- pleat opt --simplify
// RUN: pleat opt --canonicalize %s | FileCheck %s

func.func @twice(%x: f16) -> (f16, f16) {
  %n = arith.negf %x fastmath<nsz> : f16
  %r = arith.negf %n : f16
  return %n, %r : f16, f16
}

func.func @sums(%x: f16, %y: f16) -> (f16, f16, f16) {
  %n = arith.negf %x fastmath<nsz> : f16
  %a = arith.addf %y, %n : f16
  %s = arith.subf %y, %n : f16
  return %n, %a, %s : f16, f16, f16
}

func.func @conjugate(%z: complex<f32>) -> (complex<f32>, complex<f32>) {
  %n = complex.conj %z fastmath<nsz> : complex<f32>
  %r = complex.conj %n : complex<f32>
  return %n, %r : complex<f32>, complex<f32>
}

func.func @casts(%x: f16) -> (f32, f16, f8E5M2) {
  %wide = arith.extf %x fastmath<nsz> : f16 to f32
  %back = arith.truncf %wide : f32 to f16
  %narrow = arith.truncf %wide : f32 to f8E5M2
  return %wide, %back, %narrow : f32, f16, f8E5M2
}

func.func @extremum(%x: f16, %y: f16) -> (f32, f16) {
  %wide = arith.extf %x fastmath<nsz> : f16 to f32
  %other = arith.extf %y : f16 to f32
  %o = arith.maximumf %wide, %other : f32
  %r = arith.truncf %o : f32 to f16
  return %wide, %r : f32, f16
}

func.func @selected(%x: f16, %y: f16, %p: i1) -> (f32, f32) {
  %wide = arith.extf %x fastmath<nsz> : f16 to f32
  %other = arith.extf %y : f16 to f32
  %r = arith.select %p, %wide, %other : f32
  return %wide, %r : f32, f32
}

func.func @negated(%x: f16) -> (f32, f16) {
  %wide = arith.extf %x fastmath<nsz> : f16 to f32
  %o = arith.negf %wide : f32
  %r = arith.truncf %o : f32 to f16
  return %wide, %r : f32, f16
}

func.func @product(%x: f16, %y: f16) -> (f32, f16) {
  %wide = arith.extf %x fastmath<nsz> : f16 to f32
  %other = arith.extf %y : f16 to f32
  %o = arith.mulf %wide, %other : f32
  %r = arith.truncf %o : f32 to f16
  return %wide, %r : f32, f16
}

func.func @scaled(%x: f16) -> (f32, f16) {
  %wide = arith.extf %x fastmath<nsz> : f16 to f32
  %c = arith.constant 3.0 : f32
  %o = arith.mulf %wide, %c : f32
  %r = arith.truncf %o : f32 to f16
  return %wide, %r : f32, f16
}

func.func @root(%x: f16) -> (f32, f16) {
  %wide = arith.extf %x fastmath<nsz> : f16 to f32
  %o = math.sqrt %wide : f32
  %r = arith.truncf %o : f32 to f16
  return %wide, %r : f32, f16
}

func.func @shared_negation(%x: f16) -> (f32, f32, f16) {
  %wide = arith.extf %x : f16 to f32
  %o = arith.negf %wide fastmath<nsz> : f32
  %r = arith.truncf %o : f32 to f16
  return %wide, %o, %r : f32, f32, f16
}

// CHECK-LABEL: @only_use
// CHECK-NEXT: return %arg0
func.func @only_use(%x: f16) -> f16 {
  %n = arith.negf %x fastmath<nsz> : f16
  %r = arith.negf %n : f16
  return %r : f16
}
