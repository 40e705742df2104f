// Pointer casts and vendor conversions. The text below is what is printed, also by way of the generic form.
// RUN: grep -v '^//' %s > %t
// RUN: pleat-opt %s | diff %t -
// RUN: pleat-opt %s --mlir-print-op-generic | pleat-opt | diff %t -
module {
  func.func @casts(%arg0: f32, %arg1: i32, %arg2: i1, %arg3: i16, %arg4: vector<2xf32>, %arg5: !spirv.ptr<i32, Workgroup>, %arg6: !spirv.ptr<i32, Generic>) {
    %0 = spirv.PtrCastToGeneric %arg5 : !spirv.ptr<i32, Workgroup> to !spirv.ptr<i32, Generic>
    %1 = spirv.GenericCastToPtr %arg6 : !spirv.ptr<i32, Generic> to !spirv.ptr<i32, Workgroup>
    %2 = spirv.GenericCastToPtrExplicit %arg6 : !spirv.ptr<i32, Generic> to !spirv.ptr<i32, Workgroup>
    %3 = spirv.ConvertPtrToU %arg5 : !spirv.ptr<i32, Workgroup> to i64
    %4 = spirv.ConvertUToPtr %arg1 : i32 to !spirv.ptr<i32, Workgroup>
    %5 = spirv.INTEL.ConvertBF16ToF %arg3 : i16 to f32
    %6 = spirv.INTEL.ConvertFToBF16 %arg4 : vector<2xf32> to vector<2xi16>
    %7 = spirv.INTEL.RoundFToTF32 %arg0 : f32 to f32
    spirv.KHR.AssumeTrue %arg2
    return
  }
}

