// spirv's ops that are formulas: their values, and where they are undefined.
// RUN: pleat run %s --entry domains | FileCheck %s --match-full-lines --check-prefix=DOMAIN
// RUN: pleat run %s --entry floats | FileCheck %s --match-full-lines --check-prefix=FLOAT
// RUN: pleat run %s --entry exponents | FileCheck %s --match-full-lines --check-prefix=EXPONENT
// RUN: pleat run %s --entry integers | FileCheck %s --match-full-lines --check-prefix=INTEGER
// RUN: pleat run %s --entry dots | FileCheck %s --match-full-lines --check-prefix=DOT
// RUN: pleat run %s --entry geometry | FileCheck %s --match-full-lines --check-prefix=GEOMETRY
// RUN: pleat run %s --entry packing | FileCheck %s --match-full-lines --check-prefix=PACK

!f = vector<4xf32>
!i = vector<4xi32>

func.func @domains() -> (!f, !f, !f, !f, !f, !f, !f, !f) {
  %x = spirv.Constant dense<[-2.0, -0.0, 1.0, 4.0]> : !f
  %y = spirv.Constant dense<[2.0, 0.0, 0.0, 0.5]> : !f
  // DOMAIN: [poison, -0.0, 1.0, 2.0] : {{.*}}
  %0 = spirv.GL.Sqrt %x : !f
  // DOMAIN-NEXT: [poison, poison, 1.0, 0.5] : {{.*}}
  %1 = spirv.GL.InverseSqrt %x : !f
  // DOMAIN-NEXT: [poison, poison, 0.0, 1.3862944] : {{.*}}
  %2 = spirv.GL.Log %x : !f
  // DOMAIN-NEXT: [poison, -0.0, 1.5707964, poison] : {{.*}}
  %3 = spirv.GL.Asin %x : !f
  // DOMAIN-NEXT: [poison, 1.5707964, 0.0, poison] : {{.*}}
  %4 = spirv.GL.Acos %x : !f
  // DOMAIN-NEXT: [nan, -0.0, nan, nan] : {{.*}}
  %5 = spirv.GL.Atanh %x : !f
  // DOMAIN-NEXT: [poison, poison, 1.0, 2.0] : {{.*}}
  %6 = spirv.GL.Pow %x, %y : !f
  // DOMAIN-NEXT: [-0.7853982, poison, 1.5707964, 1.4464413] : {{.*}}
  %7 = spirv.GL.Atan2 %x, %y : !f
  return %0, %1, %2, %3, %4, %5, %6, %7 : !f, !f, !f, !f, !f, !f, !f, !f
}

func.func @floats() -> (!f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f) {
  %x = spirv.Constant dense<[-2.25, 0.5, 0x7FC00000, 3.0]> : !f
  %low = spirv.Constant dense<[-1.0, 0.0, 1.0, 5.0]> : !f
  %high = spirv.Constant dense<[1.0, 2.0, 2.0, 4.0]> : !f
  // FLOAT: [0.75, 0.5, nan, 0.0] : {{.*}}
  %0 = spirv.GL.Fract %x : !f
  // FLOAT-NEXT: [-1.0, 0.5, 1.0, poison] : {{.*}}
  %1 = spirv.GL.FClamp %x, %low, %high : !f
  // FLOAT-NEXT: [-1.0, 0.5, 1.0, poison] : {{.*}}
  %2 = spirv.GL.NClamp %x, %low, %high : !f
  // FLOAT-NEXT: [0.0, 1.0, 1.0, 0.0] : {{.*}}
  %3 = spirv.GL.Step %low, %x : !f
  // FLOAT-NEXT: [0.0, 0.15625, 0.0, poison] : {{.*}}
  %4 = spirv.GL.SmoothStep %low, %high, %x : !f
  // FLOAT-NEXT: [-5.5, 1.0, nan, 2.0] : {{.*}}
  %5 = spirv.GL.FMix %low : !f, %high : !f, %x : !f -> !f
  // FLOAT-NEXT: [poison, 1.0, nan, poison] : {{.*}}
  %6 = spirv.CL.mix %low, %high, %x : !f
  // FLOAT-NEXT: [0.0, 0.5, nan, 0.0] : {{.*}}
  %7 = spirv.CL.fdim %x, %low : !f
  // FLOAT-NEXT: [-1.0, 0.5, 1.0, 5.0] : {{.*}}
  %8 = spirv.CL.fmax %low, %x : !f
  // FLOAT-NEXT: [-57.29578, 0.0, 57.29578, 286.4789] : {{.*}}
  %9 = spirv.GL.Degrees %low : !f
  // FLOAT-NEXT: [0.017453292, 0.034906585, 0.034906585, 0.06981317] : {{.*}}
  %10 = spirv.GL.Radians %high : !f
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10 : !f, !f, !f, !f, !f, !f, !f, !f, !f, !f, !f
}

func.func @exponents() -> (!f, !f, !f, !f, !f, !i) {
  %x = spirv.Constant dense<[-8.0, 4.0, 0.0, 0x7F800000]> : !f
  %n = spirv.Constant dense<[3, 127, 129, -2]> : !i
  // EXPONENT: [-64.0, poison, poison, inf] : {{.*}}
  %0 = spirv.GL.Ldexp %x : !f, %n : !i -> !f
  // EXPONENT-NEXT: [-64.0, inf, 0.0, inf] : {{.*}}
  %1 = spirv.CL.ldexp %x, %n : !f, !i -> !f
  // EXPONENT-NEXT: [-512.0, inf, 0.0, 0.0] : {{.*}}
  %2 = spirv.CL.pown %x, %n : !f, !i -> !f
  // EXPONENT-NEXT: [-2.0, 1.0109755, 0.0, 0.0] : {{.*}}
  %3 = spirv.CL.rootn %x, %n : !f, !i -> !f
  // EXPONENT-NEXT: [-0.5, 0.5, 0.0, inf] : {{.*}}
  // EXPONENT-NEXT: [4, 3, 0, poison] : {{.*}}
  %parts = spirv.GL.FrexpStruct %x : !f -> !spirv.struct<(!f, !i)>
  %4 = spirv.CompositeExtract %parts[0 : i32] : !spirv.struct<(!f, !i)>
  %5 = spirv.CompositeExtract %parts[1 : i32] : !spirv.struct<(!f, !i)>
  return %0, %1, %2, %3, %4, %5 : !f, !f, !f, !f, !f, !i
}

!pair = !spirv.struct<(!i, !i)>

func.func @integers() -> (!i, !i, !i, !i, !i, !i, !i, !i, !i, !i, !i) {
  %x = spirv.Constant dense<[0, -1, 12, -8]> : !i
  %low = spirv.Constant dense<[1, -3, 0, 5]> : !i
  %high = spirv.Constant dense<[2, 3, -1, 7]> : !i
  // INTEGER: [0, -1, 1, -1] : {{.*}}
  %0 = spirv.GL.SSign %x : !i
  // INTEGER-NEXT: [-1, 0, 2, 3] : {{.*}}
  %1 = spirv.GL.FindILsb %x : !i
  // INTEGER-NEXT: [-1, 31, 3, 31] : {{.*}}
  %2 = spirv.GL.FindUMsb %x : !i
  // INTEGER-NEXT: [-1, -1, 3, 2] : {{.*}}
  %3 = spirv.GL.FindSMsb %x : !i
  // INTEGER-NEXT: [1, -1, poison, 5] : {{.*}}
  %4 = spirv.GL.SClamp %x, %low, %high : !i
  // INTEGER-NEXT: [1, poison, 12, 7] : {{.*}}
  %5 = spirv.GL.UClamp %x, %low, %high : !i
  %sum = spirv.IAddCarry %x, %high : !pair
  %difference = spirv.ISubBorrow %x, %high : !pair
  %signed = spirv.SMulExtended %x, %high : !pair
  %unsigned = spirv.UMulExtended %x, %high : !pair
  // INTEGER-NEXT: [2, 2, 11, -1] : {{.*}}
  %6 = spirv.CompositeExtract %sum[0 : i32] : !pair
  // INTEGER-NEXT: [0, 1, 1, 0] : {{.*}}
  %7 = spirv.CompositeExtract %sum[1 : i32] : !pair
  // INTEGER-NEXT: [1, 0, 1, 0] : {{.*}}
  %8 = spirv.CompositeExtract %difference[1 : i32] : !pair
  // INTEGER-NEXT: [0, -1, -1, -1] : {{.*}}
  %9 = spirv.CompositeExtract %signed[1 : i32] : !pair
  // INTEGER-NEXT: [0, 2, 11, 6] : {{.*}}
  %10 = spirv.CompositeExtract %unsigned[1 : i32] : !pair
  return %0, %1, %2, %3, %4, %5, %6, %7, %8, %9, %10 : !i, !i, !i, !i, !i, !i, !i, !i, !i, !i, !i
}

func.func @dots() -> (i32, i32, i32, i32, i32, i32, i32, i16) {
  %x = spirv.Constant 0x000002FF : i32
  %y = spirv.Constant 0x000003FE : i32
  %most = spirv.Constant 2147483645 : i32
  %least = spirv.Constant -2147483645 : i32
  %top = spirv.Constant -5 : i32
  // DOT: 8 : i32
  %0 = spirv.SDot %x, %y, <PackedVectorFormat4x8Bit> : i32 -> i32
  // DOT-NEXT: 64776 : i32
  %1 = spirv.UDot %x, %y, <PackedVectorFormat4x8Bit> : i32 -> i32
  // DOT-NEXT: -248 : i32
  %2 = spirv.SUDot %x, %y, <PackedVectorFormat4x8Bit> : i32 -> i32
  // DOT-NEXT: 2147483647 : i32
  %3 = spirv.SDotAccSat %x, %y, %most, <PackedVectorFormat4x8Bit> : i32 -> i32
  // DOT-NEXT: 3 : i32
  %4 = spirv.SDotAccSat %x, %y, %top, <PackedVectorFormat4x8Bit> : i32 -> i32
  // DOT-NEXT: -1 : i32
  %5 = spirv.UDotAccSat %x, %y, %top, <PackedVectorFormat4x8Bit> : i32 -> i32
  // DOT-NEXT: -2147483648 : i32
  %6 = spirv.SUDotAccSat %x, %y, %least, <PackedVectorFormat4x8Bit> : i32 -> i32
  %bytes = spirv.Constant dense<-128> : vector<2xi8>
  %zero = spirv.Constant 0 : i16
  // DOT-NEXT: poison : i16
  %7 = spirv.SDotAccSat %bytes, %bytes, %zero : vector<2xi8> -> i16
  return %0, %1, %2, %3, %4, %5, %6, %7 : i32, i32, i32, i32, i32, i32, i32, i16
}

!v = vector<3xf32>

func.func @geometry() -> (f32, f32, f32, !v, !v, !v) {
  %x = spirv.Constant dense<[3.0, -4.0, 0.0]> : !v
  %y = spirv.Constant dense<[1.0, 2.0, 3.0]> : !v
  %up = spirv.Constant dense<[0.0, 1.0, 0.0]> : !v
  // GEOMETRY: -5.0 : f32
  %0 = spirv.Dot %x, %y : !v -> f32
  // GEOMETRY-NEXT: 5.0 : f32
  %1 = spirv.GL.Length %x : !v -> f32
  // GEOMETRY-NEXT: 7.0 : f32
  %2 = spirv.GL.Distance %x, %y : !v, !v -> f32
  // GEOMETRY-NEXT: [0.6, -0.8, 0.0] : {{.*}}
  %3 = spirv.GL.Normalize %x : !v
  // GEOMETRY-NEXT: [-12.0, -9.0, 10.0] : {{.*}}
  %4 = spirv.GL.Cross %x, %y : !v
  // GEOMETRY-NEXT: [3.0, 4.0, 0.0] : {{.*}}
  %5 = spirv.GL.Reflect %x, %up : !v
  return %0, %1, %2, %3, %4, %5 : f32, f32, f32, !v, !v, !v
}

func.func @packing() -> (i32, vector<2xf32>, i32, !f, vector<4xi16>, vector<2xi32>) {
  %pair = spirv.Constant dense<[1.0, 2.0]> : vector<2xf32>
  %levels = spirv.Constant dense<[-3.0, 0.5, 0.0, 1.0]> : !f
  %bytes = spirv.Constant 0x7F008180 : i32
  // 0x40003C00
  // PACK: 1073757184 : i32
  %0 = spirv.GL.PackHalf2x16 %pair : vector<2xf32> -> i32
  // PACK-NEXT: [1.0, 2.0] : {{.*}}
  %1 = spirv.GL.UnpackHalf2x16 %0 : i32 -> vector<2xf32>
  // 0x7F004081
  // PACK-NEXT: 2130722945 : i32
  %2 = spirv.GL.PackSnorm4x8 %levels : !f -> i32
  // PACK-NEXT: [-1.0, -1.0, 0.0, 1.0] : {{.*}}
  %3 = spirv.GL.UnpackSnorm4x8 %bytes : i32 -> !f
  %undefined = spirv.Undef : i32
  %words = spirv.CompositeConstruct %0, %undefined : (i32, i32) -> vector<2xi32>
  // PACK-NEXT: [15360, 16384, undef, undef] : {{.*}}
  %4 = spirv.Bitcast %words : vector<2xi32> to vector<4xi16>
  // PACK-NEXT: [1073757184, undef] : {{.*}}
  %5 = spirv.Bitcast %4 : vector<4xi16> to vector<2xi32>
  return %0, %1, %2, %3, %4, %5 : i32, vector<2xf32>, i32, !f, vector<4xi16>, vector<2xi32>
}
