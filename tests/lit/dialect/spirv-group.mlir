// Atomics, barriers and group ops. The text below is what is printed, also by way of the generic form.
// RUN: grep -v '^//' %s > %t
// RUN: pleat-opt %s | diff %t -
// RUN: pleat-opt %s --mlir-print-op-generic | pleat-opt | diff %t -
module {
  func.func @group(%arg0: f32, %arg1: i32, %arg2: i1, %arg3: vector<2xf32>, %arg4: vector<2xi32>, %arg5: vector<4xi32>, %arg6: !spirv.ptr<i32, Workgroup>, %arg7: !spirv.ptr<f32, StorageBuffer>) {
    %cst4_i32 = spirv.Constant 4 : i32
    %0 = spirv.AtomicAnd <Device> <Acquire|UniformMemory> %arg6, %arg1 : !spirv.ptr<i32, Workgroup>
    %1 = spirv.AtomicOr <Device> <Acquire|UniformMemory> %arg6, %arg1 : !spirv.ptr<i32, Workgroup>
    %2 = spirv.AtomicXor <Device> <Acquire|UniformMemory> %arg6, %arg1 : !spirv.ptr<i32, Workgroup>
    %3 = spirv.AtomicIAdd <Device> <Acquire|UniformMemory> %arg6, %arg1 : !spirv.ptr<i32, Workgroup>
    %4 = spirv.AtomicISub <Device> <Acquire|UniformMemory> %arg6, %arg1 : !spirv.ptr<i32, Workgroup>
    %5 = spirv.AtomicSMax <Device> <Acquire|UniformMemory> %arg6, %arg1 : !spirv.ptr<i32, Workgroup>
    %6 = spirv.AtomicSMin <Device> <Acquire|UniformMemory> %arg6, %arg1 : !spirv.ptr<i32, Workgroup>
    %7 = spirv.AtomicUMax <Device> <Acquire|UniformMemory> %arg6, %arg1 : !spirv.ptr<i32, Workgroup>
    %8 = spirv.AtomicUMin <Device> <Acquire|UniformMemory> %arg6, %arg1 : !spirv.ptr<i32, Workgroup>
    %9 = spirv.AtomicExchange <Device> <Acquire|UniformMemory> %arg7, %arg0 : !spirv.ptr<f32, StorageBuffer>
    %10 = spirv.EXT.AtomicFAdd <Device> <Acquire|UniformMemory> %arg7, %arg0 : !spirv.ptr<f32, StorageBuffer>
    %11 = spirv.AtomicIIncrement <Device> <None> %arg6 : !spirv.ptr<i32, Workgroup>
    %12 = spirv.AtomicIDecrement <Device> <None> %arg6 : !spirv.ptr<i32, Workgroup>
    %13 = spirv.AtomicCompareExchange <Workgroup> <Release> <Acquire> %arg6, %arg1, %arg1 : !spirv.ptr<i32, Workgroup>
    %14 = spirv.AtomicCompareExchangeWeak <Workgroup> <Release> <Acquire> %arg6, %arg1, %arg1 : !spirv.ptr<i32, Workgroup>
    %15 = spirv.GroupFAdd <Workgroup> <InclusiveScan> %arg0 : f32
    %16 = spirv.GroupFMax <Workgroup> <InclusiveScan> %arg0 : f32
    %17 = spirv.GroupFMin <Workgroup> <InclusiveScan> %arg0 : f32
    %18 = spirv.KHR.GroupFMul <Workgroup> <InclusiveScan> %arg0 : f32
    %19 = spirv.GroupIAdd <Workgroup> <InclusiveScan> %arg1 : i32
    %20 = spirv.GroupSMax <Workgroup> <InclusiveScan> %arg1 : i32
    %21 = spirv.GroupSMin <Workgroup> <InclusiveScan> %arg1 : i32
    %22 = spirv.GroupUMax <Workgroup> <InclusiveScan> %arg1 : i32
    %23 = spirv.GroupUMin <Workgroup> <InclusiveScan> %arg1 : i32
    %24 = spirv.KHR.GroupIMul <Workgroup> <InclusiveScan> %arg1 : i32
    %25 = spirv.GroupNonUniformFAdd <Subgroup> <Reduce> %arg0 : f32 -> f32
    %26 = spirv.GroupNonUniformFMul <Subgroup> <Reduce> %arg0 : f32 -> f32
    %27 = spirv.GroupNonUniformFMax <Subgroup> <Reduce> %arg0 : f32 -> f32
    %28 = spirv.GroupNonUniformFMin <Subgroup> <Reduce> %arg0 : f32 -> f32
    %29 = spirv.GroupNonUniformIAdd <Subgroup> <Reduce> %arg1 : i32 -> i32
    %30 = spirv.GroupNonUniformIMul <Subgroup> <Reduce> %arg1 : i32 -> i32
    %31 = spirv.GroupNonUniformSMax <Subgroup> <Reduce> %arg1 : i32 -> i32
    %32 = spirv.GroupNonUniformSMin <Subgroup> <Reduce> %arg1 : i32 -> i32
    %33 = spirv.GroupNonUniformUMax <Subgroup> <Reduce> %arg1 : i32 -> i32
    %34 = spirv.GroupNonUniformUMin <Subgroup> <Reduce> %arg1 : i32 -> i32
    %35 = spirv.GroupNonUniformBitwiseAnd <Subgroup> <Reduce> %arg1 : i32 -> i32
    %36 = spirv.GroupNonUniformBitwiseOr <Subgroup> <Reduce> %arg1 : i32 -> i32
    %37 = spirv.GroupNonUniformBitwiseXor <Subgroup> <Reduce> %arg1 : i32 -> i32
    %38 = spirv.GroupNonUniformLogicalAnd <Subgroup> <Reduce> %arg2 : i1 -> i1
    %39 = spirv.GroupNonUniformLogicalOr <Subgroup> <Reduce> %arg2 : i1 -> i1
    %40 = spirv.GroupNonUniformLogicalXor <Subgroup> <Reduce> %arg2 : i1 -> i1
    %41 = spirv.GroupNonUniformShuffle <Subgroup> %arg3, %arg1 : vector<2xf32>, i32
    %42 = spirv.GroupNonUniformShuffleUp <Subgroup> %arg3, %arg1 : vector<2xf32>, i32
    %43 = spirv.GroupNonUniformShuffleDown <Subgroup> %arg3, %arg1 : vector<2xf32>, i32
    %44 = spirv.GroupNonUniformShuffleXor <Subgroup> %arg3, %arg1 : vector<2xf32>, i32
    spirv.ControlBarrier <Workgroup>, <Device>, <AcquireRelease|WorkgroupMemory>
    spirv.MemoryBarrier <Device>, <None>
    spirv.INTEL.ControlBarrierArrive <Workgroup> <Device> <Acquire>
    spirv.INTEL.ControlBarrierWait <Workgroup> <Device> <Acquire>
    %45 = spirv.GroupBroadcast <Workgroup> %arg0, %arg4 : f32, vector<2xi32>
    %46 = spirv.GroupNonUniformBroadcast <Subgroup> %arg0, %cst4_i32 : f32, i32
    %47 = spirv.GroupNonUniformFAdd <Subgroup> <ClusteredReduce> %arg0 cluster_size(%cst4_i32) : f32, i32 -> f32
    %48 = spirv.GroupNonUniformQuadSwap <Subgroup> %arg0 %cst4_i32 : f32, i32
    %49 = spirv.GroupNonUniformRotateKHR <Subgroup> %arg0, %arg1 : f32, i32 -> f32
    %50 = spirv.GroupNonUniformRotateKHR <Subgroup> %arg0, %arg1, cluster_size(%cst4_i32) : f32, i32, i32 -> f32
    %51 = spirv.GroupNonUniformElect <Workgroup> : i1
    %52 = spirv.GroupNonUniformAll <Subgroup> %arg2 : i1
    %53 = spirv.GroupNonUniformAny <Subgroup> %arg2 : i1
    %54 = spirv.GroupNonUniformAllEqual <Subgroup> %arg3 : vector<2xf32>, i1
    %55 = spirv.GroupNonUniformBallot <Subgroup> %arg2 : vector<4xi32>
    %56 = spirv.GroupNonUniformBallotFindLSB <Subgroup> %arg5 : vector<4xi32>, i32
    %57 = spirv.GroupNonUniformBallotFindMSB <Subgroup> %arg5 : vector<4xi32>, i32
    %58 = spirv.GroupNonUniformBallotBitCount <Subgroup> <Reduce> %arg5 : vector<4xi32> -> i32
    %59 = spirv.KHR.SubgroupBallot %arg2 : vector<4xi32>
    %60 = spirv.INTEL.SubgroupBlockRead %arg6 : !spirv.ptr<i32, Workgroup> -> vector<2xi32>
    spirv.INTEL.SubgroupBlockWrite "Workgroup" %arg6, %arg4 : vector<2xi32>
    return
  }
}

