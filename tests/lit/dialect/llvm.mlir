// The llvm dialect reads back as it is written, in both forms.
// RUN: grep -v '^//' %s > %t
// RUN: pleat opt %s | grep . | diff - %t
// RUN: pleat opt %s --mlir-print-op-generic | pleat opt | grep . | diff - %t
module attributes {llvm.data_layout = "e", llvm.target_triple = "x86_64"} {
  llvm.mlir.global internal constant @s("hi\0A\00") {addr_space = 0 : i32}
  llvm.mlir.global private thread_local unnamed_addr @g() {addr_space = 1 : i32, alignment = 8 : i64, dso_local, section = "a"} : !llvm.array<2 x f32> {
    %0 = llvm.mlir.undef : !llvm.array<2 x f32>
    llvm.return %0 : !llvm.array<2 x f32>
  }
  llvm.mlir.global external hidden @e() {addr_space = 0 : i32} : i32
  llvm.func @printf(!llvm.ptr, ...) -> i32
  llvm.func internal hidden local_unnamed_addr fastcc @v(%arg0: !llvm.ptr {llvm.align = 8 : i64, llvm.noalias}) -> (i8 {llvm.signext}) attributes {dso_local, no_inline, no_unwind, passthrough = ["a"], sym_visibility = "private"} {
    llvm.unreachable
  }
  llvm.func @f(%arg0: !llvm.ptr, %arg1: i32, %arg2: f32, %arg3: vector<4xf32>, %arg4: vector<4xi1>, %arg5: vector<4x!llvm.ptr>, %arg6: !llvm.struct<"n", packed (i32, ptr<1>)>, %arg7: !llvm.struct<"o", opaque>, %arg8: vector<[4]xf32>, %arg9: f64, %arg10: vector<4xi32>) {
    %0 = llvm.call @printf(%arg0, %arg1) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, i32) -> i32
    %1 = llvm.call fastcc tail %arg0(%arg1) {fastmathFlags = #llvm.fastmath<nnan>, no_unwind} : !llvm.ptr, (i32 {llvm.noundef}) -> f32
    %2 = llvm.alloca inalloca %arg1 x f32 {alignment = 8 : i64} : (i32) -> !llvm.ptr
    %3 = llvm.load volatile %arg0 atomic syncscope("a") acquire invariant {alignment = 4 : i64, nontemporal} : !llvm.ptr -> i32
    llvm.store volatile %arg1, %arg0 atomic release {alignment = 4 : i64} : i32, !llvm.ptr
    %4 = llvm.atomicrmw volatile add %arg0, %arg1 syncscope("a") acq_rel {alignment = 4 : i64} : !llvm.ptr, i32
    %5 = llvm.cmpxchg weak volatile %arg0, %arg1, %arg1 acq_rel monotonic : !llvm.ptr, i32
    llvm.fence seq_cst
    %6 = llvm.inline_asm has_side_effects is_align_stack asm_dialect = intel operand_attrs = [{elementtype = i32}] "a", "=r,r" %arg1 : (i32) -> i32
    llvm.inline_asm tail_call_kind = <tail> "a", ""  : () -> ()
    %7 = llvm.or disjoint %arg1, %arg1 : i32
    %8 = llvm.lshr exact %arg1, %arg1 : i32
    %9 = llvm.zext nneg %arg1 : i32 to i64
    %10 = llvm.trunc %arg1 overflow<nsw> : i32 to i8
    %11 = llvm.uitofp nneg %arg1 : i32 to f32
    %12 = llvm.freeze %arg1 : i32
    %13 = llvm.getelementptr nusw|nuw %arg0[%arg1, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<(i8, i8)>
    %14 = llvm.getelementptr inbounds %arg0[%arg10] : (!llvm.ptr, vector<4xi32>) -> vector<4x!llvm.ptr>, f32
    %15 = llvm.icmp "eq" %arg0, %arg0 : !llvm.ptr
    %16 = llvm.fcmp "_false" %arg3, %arg3 : vector<4xf32>
    %17 = llvm.select %arg4, %arg3, %arg3 {fastmathFlags = #llvm.fastmath<nnan>} : vector<4xi1>, vector<4xf32>
    %18 = llvm.fpext %arg2 : f32 to f64
    %19 = llvm.call_intrinsic "llvm.foo"(%arg1) : (i32) -> i32
    llvm.intr.masked.scatter %arg3, %arg5, %arg4 {alignment = 4 : i32} : vector<4xf32>, vector<4xi1> into vector<4x!llvm.ptr>
    %20 = "llvm.intr.masked.expandload"(%arg0, %arg4, %arg3) : (!llvm.ptr, vector<4xi1>, vector<4xf32>) -> vector<4xf32>
    "llvm.intr.masked.compressstore"(%arg3, %arg0, %arg4) <{arg_attrs = [{}, {llvm.align = 8 : i32}, {}]}> : (vector<4xf32>, !llvm.ptr, vector<4xi1>) -> ()
    "llvm.intr.prefetch"(%arg0) <{cache = 1 : i32, hint = 3 : i32, rw = 0 : i32}> : (!llvm.ptr) -> ()
    llvm.intr.assume %15 ["align"(%arg0, %arg1 : !llvm.ptr, i32)] : i1
    llvm.intr.assume %15 : i1
    %21 = "llvm.intr.is.fpclass"(%arg2) <{bit = 3 : i32}> : (f32) -> i1
    %22 = llvm.intr.ctpop(%arg1) : (i32) -> i32
    %23 = "llvm.intr.vscale"() : () -> i64
    %24 = llvm.intr.stepvector : vector<[4]xi32>
    %25 = llvm.intr.vector.insert %arg3, %arg8[0] : vector<4xf32> into vector<[4]xf32>
    %26 = llvm.intr.vector.extract %arg8[0] : vector<4xf32> from vector<[4]xf32>
    %27 = "llvm.intr.vector.interleave2"(%arg8, %arg8) : (vector<[4]xf32>, vector<[4]xf32>) -> vector<[8]xf32>
    %28 = llvm.intr.sincos(%arg2) : (f32) -> !llvm.struct<(f32, f32)>
    %29 = "llvm.intr.vector.reduce.add"(%arg10) : (vector<4xi32>) -> i32
    %30 = llvm.intr.get.active.lane.mask %arg1, %arg1 : i32, i32 to vector<[4]xi1>
    %31 = llvm.intr.fshl(%arg1, %arg1, %arg1) : (i32, i32, i32) -> i32
    "llvm.intr.memset"(%arg0, %10, %arg1) <{isVolatile = false}> : (!llvm.ptr, i8, i32) -> ()
    llvm.intr.trap
    %32 = llvm.intr.masked.load %arg0, %arg4 {alignment = 4 : i32, nontemporal} : (!llvm.ptr, vector<4xi1>) -> vector<4xf32>
    %33 = llvm.intr.experimental.constrained.fptrunc %arg9 towardzero ignore : f64 to f32
    %34 = llvm.mlir.constant("ab") : !llvm.array<2 x i8>
    %35 = llvm.intr.vector.reduce.fmax(%arg3) : (vector<4xf32>) -> f32
    %36 = llvm.intr.bitreverse(%arg1) : (i32) -> i32
    %37 = llvm.intr.sadd.sat(%arg1, %arg1) : (i32, i32) -> i32
    %38 = llvm.intr.powi(%arg2, %arg1) : (f32, i32) -> f32
    llvm.intr.lifetime.start %arg0 : !llvm.ptr
    %39 = "llvm.intr.vp.reduce.add"(%arg1, %arg10, %arg4, %arg1) : (i32, vector<4xi32>, vector<4xi1>, i32) -> i32
    %40 = llvm.shufflevector %arg3, %arg3 [0, -1] : vector<4xf32> 
    %41 = llvm.ptrtoint %arg5 : vector<4x!llvm.ptr> to vector<4xi64>
    llvm.cond_br %15 weights([1, 2]), ^bb1, ^bb2(%arg1 : i32)
  ^bb1:  // 2 preds: ^bb0, ^bb1
    llvm.switch %arg1 : i32, ^bb1 [
      -1: ^bb2(%arg1 : i32),
      2: ^bb3
    ] {branch_weights = array<i32: 1, 2, 3>}
  ^bb2(%42: i32):  // 3 preds: ^bb0, ^bb1, ^bb2
    llvm.switch %arg1 : i32, ^bb2(%arg1 : i32) [
    ]
  ^bb3:  // pred: ^bb1
    llvm.return
  }
}
