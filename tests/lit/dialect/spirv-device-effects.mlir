// RUN: pleat-opt %s --canonicalize --cse | FileCheck %s

// CHECK-LABEL: @unused
// CHECK-NEXT: spirv.AtomicIAdd
// CHECK-NEXT: spirv.AtomicIAdd
// CHECK-NEXT: spirv.ControlBarrier
// CHECK-NEXT: spirv.CL.printf
// CHECK-NEXT: return
func.func @unused(%p: !spirv.ptr<i32, Workgroup>, %i: i32) {
  %0 = spirv.AtomicIAdd <Device> <None> %p, %i : !spirv.ptr<i32, Workgroup>
  %1 = spirv.AtomicIAdd <Device> <None> %p, %i : !spirv.ptr<i32, Workgroup>
  spirv.ControlBarrier <Workgroup>, <Workgroup>, <None>
  %2 = spirv.CL.printf %p : !spirv.ptr<i32, Workgroup> -> i32
  %3 = spirv.GL.SAbs %i : i32
  %4 = spirv.GroupIAdd <Workgroup> <Reduce> %i : i32
  %5 = spirv.GroupNonUniformShuffle <Subgroup> %i, %i : i32, i32
  return
}

// Other invocations may be active inside the branch.
// CHECK-LABEL: @convergent
// CHECK-NEXT: spirv.GroupNonUniformShuffle
// CHECK-NEXT: scf.if
// CHECK-NEXT: spirv.GroupNonUniformShuffle
func.func @convergent(%b: i1, %i: i32) -> (i32, i32, i32) {
  %0 = spirv.GroupNonUniformShuffle <Subgroup> %i, %i : i32, i32
  %1 = spirv.GroupNonUniformShuffle <Subgroup> %i, %i : i32, i32
  %2 = scf.if %b -> i32 {
    %3 = spirv.GroupNonUniformShuffle <Subgroup> %i, %i : i32, i32
    scf.yield %3 : i32
  } else {
    scf.yield %i : i32
  }
  return %0, %1, %2 : i32, i32, i32
}

// CHECK-LABEL: @not_folded
// CHECK: spirv.GL.Floor
// CHECK: spirv.CL.exp
func.func @not_folded() -> (f32, f32) {
  %c = spirv.Constant 1.5 : f32
  %0 = spirv.GL.Floor %c : f32
  %1 = spirv.CL.exp %c : f32
  return %0, %1 : f32, f32
}
