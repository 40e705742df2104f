// Images, primitives and meshes. The text below is what is printed, also by way of the generic form.
// RUN: grep -v '^//' %s > %t
// RUN: pleat-opt %s | diff %t -
// RUN: pleat-opt %s --mlir-print-op-generic | pleat-opt | diff %t -
module {
  func.func @graphics(%arg0: f32, %arg1: i32, %arg2: vector<2xf32>, %arg3: vector<4xf32>, %arg4: vector<2xi32>, %arg5: vector<4xi32>, %arg6: !spirv.ptr<i32, TaskPayloadWorkgroupEXT>, %arg7: !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, %arg8: !spirv.image<f32, Dim3D, IsDepth, Arrayed, MultiSampled, NoSampler, Rgba8>, %arg9: !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>) {
    %0 = spirv.Image %arg9 : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>
    %1 = spirv.ImageQuerySize %arg8 : !spirv.image<f32, Dim3D, IsDepth, Arrayed, MultiSampled, NoSampler, Rgba8> -> vector<4xi32>
    %2 = spirv.ImageRead %arg8, %arg5  : !spirv.image<f32, Dim3D, IsDepth, Arrayed, MultiSampled, NoSampler, Rgba8>, vector<4xi32> -> vector<4xf32>
    %3 = spirv.ImageFetch %arg7, %arg4 ["Lod"], %arg1 : !spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>, vector<2xi32>, i32 -> vector<4xf32>
    %4 = spirv.ImageSampleExplicitLod %arg9, %arg2 ["Grad"], %arg2, %arg2 : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<2xf32>, vector<2xf32>, vector<2xf32> -> vector<4xf32>
    %5 = spirv.ImageSampleImplicitLod %arg9, %arg2 ["Bias|NonPrivateTexel"], %arg0 : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<2xf32>, f32 -> vector<4xf32>
    %6 = spirv.ImageSampleProjDrefImplicitLod %arg9, %arg3, %arg0  : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<4xf32>, f32 -> f32
    %7 = spirv.ImageDrefGather %arg9, %arg3, %arg0  {a} : !spirv.sampled_image<!spirv.image<f32, Dim2D, NoDepth, NonArrayed, SingleSampled, NeedSampler, Unknown>>, vector<4xf32>, f32 -> vector<4xf32>
    spirv.ImageWrite %arg8, %arg5, %arg3  : !spirv.image<f32, Dim3D, IsDepth, Arrayed, MultiSampled, NoSampler, Rgba8>, vector<4xi32>, vector<4xf32>
    spirv.ImageWrite %arg8, %arg5, %arg3 ["None"] : !spirv.image<f32, Dim3D, IsDepth, Arrayed, MultiSampled, NoSampler, Rgba8>, vector<4xi32>, vector<4xf32>
    spirv.EmitVertex
    spirv.EndPrimitive
    spirv.EXT.SetMeshOutputs %arg1, %arg1 : i32, i32
    spirv.EXT.EmitMeshTasks %arg1, %arg1, %arg1, %arg6 : i32, i32, i32, !spirv.ptr<i32, TaskPayloadWorkgroupEXT>
  }
}

