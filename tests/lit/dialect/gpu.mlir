// Every gpu op, type and attribute, written as it prints. It comes back unchanged, and so it does through generic form.
// RUN: grep -v '^ *//' %s > %t
// RUN: pleat-opt %s | diff %t -
// RUN: pleat-opt %s --mlir-print-op-generic | pleat-opt | diff %t -
#map = affine_map<(d0) -> (d0 + 1)>
module attributes {gpu.container_module} {
  gpu.module @m<#gpu.select_object<1 : i64>> [#nvvm.target, #rocdl.target<chip = "gfx90a">] attributes {a} {
    gpu.func @k(%arg0: f32 {x.y}, %arg1: memref<4xf32>) workgroup(%arg2 : memref<32xf32, 3> {x.z = #map}, %arg3 : memref<1xf32, #gpu.address_space<workgroup>>) private(%arg4 : memref<1xf32, 5> {x.q}) kernel attributes {known_block_size = array<i32: 1, 2, 3>, qux = "quux", sym_visibility = "private"} {
      // Ids and sizes
      %thread_id_x = gpu.thread_id  x
      %block_dim_y = gpu.block_dim  y upper_bound 32 {a}
      %cluster_dim_blocks_z = gpu.cluster_dim_blocks  z
      %0 = gpu.lane_id
      %1 = gpu.lane_id upper_bound 4
      %2 = gpu.subgroup_id upper_bound 4 : index
      %3 = gpu.num_subgroups : index
      %4 = gpu.subgroup_size : index
      %global_id_x = gpu.global_id  x
      %5 = gpu.dynamic_shared_memory : memref<?xi8, #gpu.address_space<workgroup>>
      gpu.printf "a\0A" {a}, %arg0, %thread_id_x : f32, index
      gpu.printf "b"
      // What threads do together
      %6 = gpu.all_reduce  add %arg0 uniform {
      } : (f32) -> f32
      %7 = gpu.all_reduce  %arg0 {
      ^bb0(%arg5: f32, %arg6: f32):
        %22 = arith.addf %arg5, %arg6 : f32
        gpu.yield %22 : f32
      } {a} : (f32) -> f32
      %8 = gpu.subgroup_reduce  add %arg0 uniform cluster(size = 4, stride = 2) {a} : (f32) -> f32
      %9 = gpu.subgroup_reduce  mul %arg0 cluster(size = 4) : (f32) -> f32
      %10 = gpu.subgroup_reduce  maxnumf %arg0 : (f32) -> f32
      %c1_i32 = arith.constant 1 : i32
      %shuffleResult, %valid = gpu.shuffle  xor %arg0, %c1_i32, %c1_i32 : f32
      %rotateResult, %valid_0 = gpu.rotate %arg0, 1, 16 : f32
      %11 = gpu.subgroup_broadcast %arg0,  first_active_lane : f32
      %12 = gpu.subgroup_broadcast %arg0,  specific_lane %c1_i32 {a} : f32
      gpu.barrier {a}
      gpu.warp_execute_on_lane_0(%0)[32] {
      }
      %cst = arith.constant dense<1> : vector<4xi32>
      %13:2 = gpu.warp_execute_on_lane_0(%0)[32] args(%cst, %arg0 : vector<4xi32>, f32) -> (vector<4xi32>, f32) {
      ^bb0(%arg5: vector<128xi32>, %arg6: f32):
        gpu.yield %arg5, %arg6 : vector<128xi32>, f32
      } {a}
      %14 = gpu.warp_execute_on_lane_0(%0)[32] -> (f32) {
        gpu.yield %arg0 : f32
      }
      gpu.warp_execute_on_lane_0(%0)[32] args(%arg0 : f32) {
      ^bb0(%arg5: f32):
      }
      // Matrices
      %15 = gpu.subgroup_mma_load_matrix %arg1[%thread_id_x] {leadDimension = 32 : index, transpose} : memref<4xf32> -> !gpu.mma_matrix<16x8xf16, "AOp">
      %16 = gpu.subgroup_mma_load_matrix %arg1[] {leadDimension = 32 : index} : memref<4xf32> -> !gpu.mma_matrix<8x4xf16, "BOp">
      %17 = gpu.subgroup_mma_constant_matrix %arg0 : !gpu.mma_matrix<16x4xf32, "COp">
      %18 = gpu.subgroup_mma_compute %15, %16, %17 {a_transpose} : !gpu.mma_matrix<16x8xf16, "AOp">, !gpu.mma_matrix<8x4xf16, "BOp"> -> !gpu.mma_matrix<16x4xf32, "COp">
      %19 = gpu.subgroup_mma_elementwise  addf %18, %17 : (!gpu.mma_matrix<16x4xf32, "COp">, !gpu.mma_matrix<16x4xf32, "COp">) -> !gpu.mma_matrix<16x4xf32, "COp">
      %20 = gpu.subgroup_mma_extract_thread_local %19[%thread_id_x] : !gpu.mma_matrix<16x4xf32, "COp"> -> f32
      %21 = gpu.subgroup_mma_insert_thread_local %20, %19[%thread_id_x] : f32, !gpu.mma_matrix<16x4xf32, "COp"> -> !gpu.mma_matrix<16x4xf32, "COp">
      gpu.subgroup_mma_store_matrix %21, %arg1[%thread_id_x] {leadDimension = 32 : index} : !gpu.mma_matrix<16x4xf32, "COp">, memref<4xf32>
      gpu.return
    }
    gpu.func @d(%arg0: f32) -> (f32 {x.y}) {
      gpu.return {a} %arg0 : f32
    }
    gpu.func @e() kernel {
      gpu.return
    }
  }
  gpu.module @empty {
  }
  gpu.module @t [#nvvm.target] {
  }
  gpu.binary @b  [#gpu.object<#nvvm.target, "a\00">]
  gpu.binary @b2 <#gpu.select_object<#rocdl.target>> {a} [#gpu.object<#nvvm.target, properties = {O = 3 : i32}, kernels = <[#gpu.kernel_metadata<"b", () -> ()>, #gpu.kernel_metadata<"z", (i32) -> (), arg_attrs = [{x.y}], metadata = {a = 1 : i64}>]>, assembly = "x">, #gpu.object<#rocdl.target, "">, #gpu.object<#rocdl.target, kernels = <>, bin = "">]
  gpu.binary @b3  [#gpu.object<#nvvm.target, offload = "a">]
  func.func @host(%arg0: index, %arg1: i32, %arg2: i64, %arg3: f32, %arg4: memref<4xf32>, %arg5: memref<*xf32>, %arg6: !llvm.ptr) attributes {a = [#gpu.thread<x>, #gpu.block<linear_dim_3>, #gpu.warp<y>, #gpu.warpgroup<z>, #gpu.lane<linear_dim_0>, #gpu.mask<18446744073709551615>, #gpu.mask<3>, #gpu.memory_space<private>, #gpu.loop_dim_map<processor = thread_x, map = (d0)[s0] -> (d0 + s0), bound = (d0) -> (d0)>, #gpu<dim x>, #gpu<shuffle_mode up>, #gpu<all_reduce_op add>, #gpu<mma_element_wise addf>, #gpu<broadcast specific_lane>, #gpu<mat_transpose_mode TRANSPOSE>, #gpu<prune_2to4_spmat_flag NONE>, #gpu<spgemm_work_estimation_or_compute_kind COMPUTE>, #gpu.kernel_table<>, #gpu.address_space<global>, #gpu.select_object<0 : i32>]} {
    // Tokens and launches
    %0 = gpu.wait async
    %1 = gpu.wait async [%0, %0] {a}
    gpu.wait 
    gpu.wait [%0]
    gpu.wait 
    gpu.launch blocks(%arg7, %arg8, %arg9) in (%arg13 = %arg0, %arg14 = %arg0, %arg15 = %arg0) threads(%arg10, %arg11, %arg12) in (%arg16 = %arg0, %arg17 = %arg0, %arg18 = %arg0) {
      gpu.terminator
    }
    %2 = gpu.launch async [%0] clusters(%arg19, %arg20, %arg21) in (%arg22 = %arg0, %arg23 = %arg0, %arg24 = %arg0) blocks(%arg7, %arg8, %arg9) in (%arg13 = %arg0, %arg14 = %arg0, %arg15 = %arg0) threads(%arg10, %arg11, %arg12) in (%arg16 = %arg0, %arg17 = %arg0, %arg18 = %arg0) dynamic_shared_memory_size %arg1 module(@a) function(@b) workgroup(%arg25 : memref<2xf32, 3>) private(%arg26 : memref<1xf32>) {
      cf.br ^bb1
    ^bb1:  // pred: ^bb0
      gpu.terminator {a}
    } {a}
    gpu.launch_func  @m::@k blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)  args(%arg3 : f32, %arg4 : memref<4xf32>)
    %3 = gpu.launch_func async [%0] @m::@e clusters in (%arg2, %arg2, %arg2) blocks in (%arg2, %arg2, %arg2) threads in (%arg2, %arg2, %arg2) : i64 dynamic_shared_memory_size %arg1  {a}
    gpu.launch_func <%arg6 : !llvm.ptr> @b::@any blocks in (%arg1, %arg1, %arg1) threads in (%arg1, %arg1, %arg1) : i32 args(%arg3 : f32) {a}
    gpu.launch_func [%0] @m::@e blocks in (%arg0, %arg0, %arg0) threads in (%arg0, %arg0, %arg0)  
    // Memory
    gpu.host_register %arg5 : memref<*xf32>
    gpu.host_unregister %arg5 : memref<*xf32>
    %memref = gpu.alloc  () : memref<4xf32>
    %memref_0, %asyncToken = gpu.alloc async [%0] host_shared (%arg0)[%arg0] {a} : memref<?xf32, strided<[?]>>
    %memref_1 = gpu.alloc  host_shared () : memref<4xf32>
    gpu.dealloc  %memref : memref<4xf32>
    %4 = gpu.dealloc async %memref_1 : memref<4xf32>
    gpu.memcpy  %memref, %arg4 : memref<4xf32>, memref<4xf32> {a}
    gpu.memset [%0] %memref, %arg3 : memref<4xf32>, f32
    gpu.set_default_device {a} %arg1
    // Sparse matrices
    %dnTensor, %asyncToken_2 = gpu.create_dn_tensor async [%0] %arg4, %arg0, %arg0 : index, index into memref<4xf32>
    %spmat = gpu.create_coo  %arg0, %arg0, %arg0, %arg4, %arg4, %arg4 : memref<4xf32>, memref<4xf32>, memref<4xf32>
    %spmat_3 = gpu.create_coo_aos  %arg0, %arg0, %arg0, %arg4, %arg4 : memref<4xf32>, memref<4xf32>
    %spmat_4 = gpu.create_csr  %arg0, %arg0, %arg0, %arg4, %arg4, %arg4 : memref<4xf32>, memref<4xf32>, memref<4xf32>
    %spmat_5 = gpu.create_csc  %arg0, %arg0, %arg0, %arg4, %arg4, %arg4 : memref<4xf32>, memref<4xf32>, memref<4xf32>
    %spmat_6 = gpu.create_bsr  %arg0, %arg0, %arg0, %arg0, %arg0, %arg4, %arg4, %arg4 : memref<4xf32>, memref<4xf32>, memref<4xf32>
    %spMat, %asyncToken_7 = gpu.create_2to4_spmat async [%0]{ PRUNE_AND_CHECK} %arg0, %arg0, %arg4 : memref<4xf32>
    %spMat_8 = gpu.create_2to4_spmat { NONE} %arg0, %arg0, %arg4 : memref<4xf32>
    %bufferSz = gpu.spmv_buffer_size  %spmat{ TRANSPOSE}, %dnTensor, %dnTensor into f32
    gpu.spmv  %spmat, %dnTensor, %dnTensor, %arg4 : memref<4xf32> into f32
    %bufferSzs:3, %asyncToken_9 = gpu.spmm_buffer_size async [%0] %spmat, %dnTensor{ CONJUGATE_TRANSPOSE}, %dnTensor {a} : index, index, index into f32
    %bufferSzs_10 = gpu.spmm_buffer_size  %spmat, %dnTensor, %dnTensor : index into f32
    gpu.spmm  %spmat, %dnTensor, %dnTensor, %arg4, %arg4 : memref<4xf32>, memref<4xf32> into f32
    %bufferSz_11 = gpu.sddmm_buffer_size  %dnTensor, %dnTensor, %spmat into f32
    gpu.sddmm  %dnTensor, %dnTensor{ TRANSPOSE}, %spmat, %arg4 : memref<4xf32> into f32
    %desc = gpu.spgemm_create_descr 
    %bufferSzNew = gpu.spgemm_work_estimation_or_compute { COMPUTE} %spmat, %spmat, %spmat, %desc, %arg0, %arg4 : f32 into memref<4xf32>
    gpu.spgemm_copy  %spmat, %spmat, %spmat, %desc : f32
    %rows, %cols, %nnz, %asyncToken_12 = gpu.spmat_get_size async %spmat
    gpu.set_csr_pointers  %spmat, %arg4, %arg4, %arg4 : memref<4xf32>, memref<4xf32>, memref<4xf32>
    gpu.spgemm_destroy_descr  %desc
    gpu.destroy_sp_mat  %spmat
    gpu.destroy_dn_tensor  %dnTensor
    return
  }
}

