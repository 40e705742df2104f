// Spellings that print otherwise, and ops whose usual syntax would lose something.
// RUN: pleat-opt %s --allow-unregistered-dialect | FileCheck %s
// RUN: pleat-opt %s --allow-unregistered-dialect | pleat-opt --allow-unregistered-dialect | FileCheck %s

// CHECK: t.map = #gpu.loop_dim_map<processor = block_y, map = (d0) -> (d0), bound = (d0) -> (d0 * 2)>
// CHECK-SAME: t.mask = #gpu.mask<255>
// CHECK-SAME: t.newer = [#gpu.address_space<constant>, #gpu.other<1>, !gpu.other]
// CHECK-SAME: t.table = #gpu.kernel_table<[#gpu.kernel_metadata<"a", () -> ()>, #gpu.kernel_metadata<"b", () -> ()>]>
module attributes {
  gpu.container_module,
  t.map = #gpu.loop_dim_map<bound = (i) -> (2 * i), processor = block_y, map = (i) -> (i)>,
  t.mask = #gpu.mask<0xFF>,
  t.newer = [#gpu.address_space<constant>, #gpu.other<1>, !gpu.other],
  t.table = #gpu.kernel_table<[#gpu.kernel_metadata<"b", () -> ()>, #gpu.kernel_metadata<"a", () -> ()>]>
} {
  // CHECK: gpu.binary @binary [#gpu.object<#nvvm.target, "bytes">]
  "gpu.binary"() <{sym_name = "binary", objects = [#gpu.object<#nvvm.target, fatbin = "bytes">]}> : () -> ()

  gpu.module @kernels {
    // CHECK: gpu.func @marked() kernel {
    gpu.func @marked() workgroup() attributes {gpu.kernel} {
      // CHECK: "gpu.newer"() : () -> ()
      "gpu.newer"() : () -> ()
      gpu.return
    }
    // CHECK: gpu.func @unmarked() attributes {gpu.kernel = false} {
    gpu.func @unmarked() attributes {gpu.kernel = false} {
      gpu.return
    }
  }

  func.func @host(%n: index, %i: i32, %token: !gpu.async.token) {
    // MLIR cannot read this in custom syntax.
    // CHECK: "gpu.launch"(%arg2,
    gpu.launch [%token] blocks(%a, %b, %c) in (%d = %n, %e = %n, %f = %n)
                        threads(%g, %h, %j) in (%k = %n, %l = %n, %m = %n) {
      gpu.warp_execute_on_lane_0(%g)[32] {
        // CHECK: gpu.yield {t.note}
        gpu.yield {t.note}
      }
      gpu.terminator
    }
    // The custom syntax has one type for all the sizes.
    // CHECK: "gpu.launch_func"
    "gpu.launch_func"(%n, %n, %n, %n, %n, %n, %i, %i, %i)
        <{kernel = @kernels::@marked, operandSegmentSizes = array<i32: 0, 1, 1, 1, 1, 1, 1, 1, 1, 1, 0, 0, 0>}>
        : (index, index, index, index, index, index, i32, i32, i32) -> ()
    return
  }
}
