// The GL and CL ops. The text below is what is printed, also by way of the generic form.
// RUN: grep -v '^//' %s > %t
// RUN: pleat-opt %s | diff %t -
// RUN: pleat-opt %s --mlir-print-op-generic | pleat-opt | diff %t -
module {
  func.func @release_22(%arg0: f32, %arg1: i32, %arg2: vector<2xf32>, %arg3: vector<3xf32>, %arg4: vector<4xf32>, %arg5: vector<2xi32>, %arg6: !spirv.ptr<i32, Workgroup>) {
    %0 = spirv.GL.Ceil %arg0 : f32
    %1 = spirv.GL.Floor %arg0 : f32
    %2 = spirv.GL.RoundEven %arg0 : f32
    %3 = spirv.GL.Round %arg0 : f32
    %4 = spirv.GL.Fract %arg0 : f32
    %5 = spirv.GL.FAbs %arg0 : f32
    %6 = spirv.GL.FSign %arg0 : f32
    %7 = spirv.GL.Sqrt %arg0 : f32
    %8 = spirv.GL.InverseSqrt %arg0 : f32
    %9 = spirv.GL.Sin %arg0 : f32
    %10 = spirv.GL.Cos %arg0 : f32
    %11 = spirv.GL.Tan %arg0 : f32
    %12 = spirv.GL.Asin %arg0 : f32
    %13 = spirv.GL.Acos %arg0 : f32
    %14 = spirv.GL.Atan %arg0 : f32
    %15 = spirv.GL.Sinh %arg0 : f32
    %16 = spirv.GL.Cosh %arg0 : f32
    %17 = spirv.GL.Tanh %arg0 : f32
    %18 = spirv.GL.Asinh %arg0 : f32
    %19 = spirv.GL.Acosh %arg0 : f32
    %20 = spirv.GL.Atanh %arg0 : f32
    %21 = spirv.GL.Exp %arg0 : f32
    %22 = spirv.GL.Exp2 %arg0 : f32
    %23 = spirv.GL.Log %arg0 : f32
    %24 = spirv.GL.Log2 %arg0 : f32
    %25 = spirv.GL.Pow %arg0, %arg0 : f32
    %26 = spirv.GL.FMax %arg0, %arg0 : f32
    %27 = spirv.GL.FMin %arg0, %arg0 : f32
    %28 = spirv.GL.FClamp %arg0, %arg0, %arg0 : f32
    %29 = spirv.GL.Fma %arg0, %arg0, %arg0 : f32
    %30 = spirv.GL.SAbs %arg1 : i32
    %31 = spirv.GL.SSign %arg1 : i32
    %32 = spirv.GL.FindILsb %arg1 : i32
    %33 = spirv.GL.FindSMsb %arg1 : i32
    %34 = spirv.GL.FindUMsb %arg1 : i32
    %35 = spirv.GL.SMax %arg1, %arg1 : i32
    %36 = spirv.GL.SMin %arg1, %arg1 : i32
    %37 = spirv.GL.UMax %arg1, %arg1 : i32
    %38 = spirv.GL.UMin %arg1, %arg1 : i32
    %39 = spirv.GL.SClamp %arg1, %arg1, %arg1 : i32
    %40 = spirv.GL.UClamp %arg1, %arg1, %arg1 : i32
    %41 = spirv.GL.Cross %arg3, %arg3 : vector<3xf32>
    %42 = spirv.GL.Reflect %arg3, %arg3 : vector<3xf32>
    %43 = spirv.CL.fabs %arg0 : f32
    %44 = spirv.CL.rint %arg0 : f32
    %45 = spirv.CL.ceil %arg0 : f32
    %46 = spirv.CL.floor %arg0 : f32
    %47 = spirv.CL.round %arg0 : f32
    %48 = spirv.CL.sqrt %arg0 : f32
    %49 = spirv.CL.rsqrt %arg0 : f32
    %50 = spirv.CL.sin %arg0 : f32
    %51 = spirv.CL.cos %arg0 : f32
    %52 = spirv.CL.tan %arg0 : f32
    %53 = spirv.CL.asin %arg0 : f32
    %54 = spirv.CL.acos %arg0 : f32
    %55 = spirv.CL.atan %arg0 : f32
    %56 = spirv.CL.sinh %arg0 : f32
    %57 = spirv.CL.cosh %arg0 : f32
    %58 = spirv.CL.tanh %arg0 : f32
    %59 = spirv.CL.asinh %arg0 : f32
    %60 = spirv.CL.acosh %arg0 : f32
    %61 = spirv.CL.atanh %arg0 : f32
    %62 = spirv.CL.exp %arg0 : f32
    %63 = spirv.CL.log %arg0 : f32
    %64 = spirv.CL.erf %arg0 : f32
    %65 = spirv.CL.atan2 %arg0, %arg0 : f32
    %66 = spirv.CL.pow %arg0, %arg0 : f32
    %67 = spirv.CL.fmax %arg0, %arg0 : f32
    %68 = spirv.CL.fmin %arg0, %arg0 : f32
    %69 = spirv.CL.fma %arg0, %arg0, %arg0 : f32
    %70 = spirv.CL.mix %arg0, %arg0, %arg0 : f32
    %71 = spirv.CL.s_abs %arg1 : i32
    %72 = spirv.CL.s_max %arg1, %arg1 : i32
    %73 = spirv.CL.s_min %arg1, %arg1 : i32
    %74 = spirv.CL.u_max %arg1, %arg1 : i32
    %75 = spirv.CL.u_min %arg1, %arg1 : i32
    %76 = spirv.GL.FMix %arg0 : f32, %arg0 : f32, %arg0 : f32 -> f32
    %77 = spirv.GL.Ldexp {a} %arg2 : vector<2xf32>, %arg5 : vector<2xi32> -> vector<2xf32>
    %78 = spirv.GL.Normalize %arg3 : vector<3xf32> {a}
    %79 = spirv.GL.Length %arg3 : vector<3xf32> -> f32
    %80 = spirv.GL.Distance %arg3, %arg3 : vector<3xf32>, vector<3xf32> -> f32
    %81 = spirv.GL.FrexpStruct %arg2 : vector<2xf32> -> !spirv.struct<(vector<2xf32>, vector<2xi32>)>
    %82 = spirv.GL.PackHalf2x16 %arg2 : vector<2xf32> -> i32
    %83 = spirv.GL.UnpackHalf2x16 %arg1 : i32 -> vector<2xf32>
    %84 = spirv.GL.PackSnorm4x8 %arg4 : vector<4xf32> -> i32
    %85 = spirv.GL.UnpackSnorm4x8 %arg1 : i32 -> vector<4xf32>
    %86 = spirv.GL.Fma %arg0, %arg0, %arg0 {a} : f32
    %87 = spirv.CL.printf %arg6 : !spirv.ptr<i32, Workgroup> -> i32
    %88 = spirv.CL.printf %arg6 %arg1, %arg0 : !spirv.ptr<i32, Workgroup>, i32, f32 -> i32
    return
  }
  func.func @newer(%arg0: f32, %arg1: i32, %arg2: vector<2xf32>, %arg3: vector<2xi32>) {
    %0 = spirv.GL.Trunc %arg0 : f32
    %1 = spirv.GL.Degrees %arg0 : f32
    %2 = spirv.GL.Radians %arg0 : f32
    %3 = spirv.GL.Atan2 %arg0, %arg0 : f32
    %4 = spirv.GL.NMax %arg0, %arg0 : f32
    %5 = spirv.GL.NMin %arg0, %arg0 : f32
    %6 = spirv.GL.Step %arg0, %arg0 : f32
    %7 = spirv.GL.NClamp %arg0, %arg0, %arg0 : f32
    %8 = spirv.GL.SmoothStep %arg0, %arg0, %arg0 : f32
    %9 = spirv.CL.trunc %arg0 : f32
    %10 = spirv.CL.cbrt %arg0 : f32
    %11 = spirv.CL.exp2 %arg0 : f32
    %12 = spirv.CL.expm1 %arg0 : f32
    %13 = spirv.CL.log2 %arg0 : f32
    %14 = spirv.CL.log10 %arg0 : f32
    %15 = spirv.CL.log1p %arg0 : f32
    %16 = spirv.CL.erfc %arg0 : f32
    %17 = spirv.CL.exp10 %arg0 : f32
    %18 = spirv.CL.copysign %arg0, %arg0 : f32
    %19 = spirv.CL.fmod %arg0, %arg0 : f32
    %20 = spirv.CL.fdim %arg0, %arg0 : f32
    %21 = spirv.CL.hypot %arg0, %arg0 : f32
    %22 = spirv.CL.ldexp %arg2, %arg3 : vector<2xf32>, vector<2xi32> -> vector<2xf32>
    %23 = spirv.CL.pown %arg2, %arg3 : vector<2xf32>, vector<2xi32> -> vector<2xf32>
    %24 = spirv.CL.rootn %arg2, %arg3 : vector<2xf32>, vector<2xi32> -> vector<2xf32>
    %25 = spirv.CL.clz %arg1 : i32
    return
  }
}

