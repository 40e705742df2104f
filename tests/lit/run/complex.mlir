// What complex-lowering.test leaves out: comparisons, casts, poison and fast-math flags.
// RUN: pleat run %s --entry parts | FileCheck %s --check-prefix=PARTS
// RUN: pleat run %s --entry flags 0 0 | FileCheck %s --check-prefix=ZERO
// RUN: pleat run %s --entry flags 1 nan | FileCheck %s --check-prefix=NAN

!c = complex<f32>

func.func @parts() -> (i1, i1, i1, i64, f32, f32, f32) {
  %a = complex.constant [1.0 : f32, 0.0 : f32] : !c
  %b = complex.conj %a : !c
  %nan = complex.constant [1.0 : f32, 0x7FC00000 : f32] : !c
  // PARTS: true : i1
  %0 = complex.eq %a, %b : !c
  // PARTS-NEXT: false : i1
  %1 = complex.eq %nan, %nan : !c
  // PARTS-NEXT: true : i1
  %2 = complex.neq %nan, %nan : !c
  // PARTS-NEXT: 1065353216 : i64
  %3 = complex.bitcast %a : !c to i64
  %back = complex.bitcast %3 : i64 to !c
  // PARTS-NEXT: 1.0 : f32
  %4 = complex.re %back : !c
  %poison = ub.poison : f32
  %half = complex.create %4, %poison : !c
  %sum = complex.add %half, %a : !c
  // PARTS-NEXT: 2.0 : f32
  %5 = complex.re %sum : !c
  // PARTS-NEXT: poison : f32
  %6 = complex.im %sum : !c
  return %0, %1, %2, %3, %4, %5, %6 : i1, i1, i1, i64, f32, f32, f32
}

// The modulus of zero passes through 0 / 0, which the flag must not see.
// ZERO: 0.0 : f32
// NAN: poison : f32
func.func @flags(%x: f32, %y: f32) -> f32 {
  %z = complex.create %x, %y : !c
  %0 = complex.abs %z fastmath<nnan> : !c
  return %0 : f32
}
